// Package formattest has what the tests of the formats share.
package formattest

import (
	"context"
	"fmt"
	"slices"
	"strings"

	_ "hypergame/games/format" // which registers them all
	"hypergame/games/format/internal/codec"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

// Extensions has one for each way in which any graph can be written.
var Extensions = []string{".csv", ".tsv", ".txt", ".dot", ".json", ".hgame"}

// Rows lists each position with its options, Left's and Right's apart.
func Rows(g *graph.Graph) (rows []string) {
	for v := range graph.Node(g.Len()) {
		var sides []string
		for _, player := range graph.Players(g.Impartial()) {
			var options []string
			for _, w := range g.Relation(player).From(v) {
				options = append(options, g.Position(w).String())
			}
			sides = append(sides, strings.Join(options, ","))
		}
		rows = append(rows, fmt.Sprintf("%v{%s}", g.Position(v), strings.Join(sides, "|")))
	}
	return rows
}

// Show returns the rows of a graph as one line.
func Show(g *graph.Graph) string { return strings.Join(Rows(g), " ") }

// Describe returns a parity game or a transition system as one line.
func Describe(c codec.Contents) string {
	if g := c.Parity; g != nil {
		text := fmt.Sprintf("%s %v %v", Show(g.Graph), g.Priority, g.Owner)
		if g.Graph.Len() > 0 {
			text += fmt.Sprint(" from ", g.Graph.Position(g.Start))
		}
		if slices.ContainsFunc(g.Names, func(name string) bool { return name != "" }) {
			text += fmt.Sprintf(" %q", g.Names)
		}
		return text
	}
	s, name := c.System, c.System.Graph().Position
	var transitions []string
	for v := range graph.Node(s.Graph().Len()) {
		for _, step := range s.From(v) {
			transitions = append(transitions, fmt.Sprintf("%v-%s-%v", name(v), s.Actions()[step.Action], name(step.To)))
		}
	}
	slices.Sort(transitions)
	return fmt.Sprintf("%s from %v of %d", strings.Join(transitions, " "), name(s.Initial()), s.Graph().Len())
}

// ReadContents returns all that a text holds, in the format with a name.
func ReadContents(ctx context.Context, name, data string, o codec.Options) (codec.Contents, error) {
	f, _ := codec.Lookup(name)
	return f.Read(ctx, strings.NewReader(data), int64(len(data)), o)
}

// Read returns the graph that a file with an extension holds.
func Read(ctx context.Context, ext, data string) (*graph.Graph, error) {
	c, err := ReadContents(ctx, ext[1:], data, codec.Options{})
	return c.Graph, err
}

// Write returns the file for a graph, and for its solution unless that is nil.
func Write(ctx context.Context, ext string, g *graph.Graph, s *solve.Solution) (string, error) {
	var b strings.Builder
	f, _ := codec.Lookup(ext[1:])
	err := f.Write(ctx, &b, codec.Contents{Graph: g, Solution: s})
	return b.String(), err
}

// Decode is Read without a context.
func Decode(ext, data string) (*graph.Graph, error) { return Read(context.Background(), ext, data) }

// Encode is Write without a context.
func Encode(ext string, g *graph.Graph, s *solve.Solution) (string, error) {
	return Write(context.Background(), ext, g, s)
}
