package core

import (
	"context"
	"fmt"
	"slices"
	"sort"
	"strings"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// A Graph is the cell value for a finite graph.
type Graph struct{ Positioned }

// NewGraph wraps a graph.
func NewGraph(g *graph.Graph) *Graph {
	return &Graph{Positioned{g}}
}

// GraphResult wraps the results of a function of the games packages.
func GraphResult(g *graph.Graph, err error) (*Graph, error) {
	return NewGraph(g), err
}

// GraphType is the type of a [Graph] in a cell.
var GraphType = object.NewType("graph")

// Type implements [object.Value].
func (*Graph) Type() *object.Type { return GraphType }

// CacheKey implements [object.Keyer].
func (g *Graph) CacheKey() string { return fmt.Sprintf("%p", g.Graph) }

func (g *Graph) String() string {
	return fmt.Sprintf("<%s graph: %s, %s>", kindOf(g.Graph.Impartial()), Plural(g.Len(), "position"), Plural(g.Graph.MoveCount(), "move"))
}

// Display implements [object.Displayer].
func (g *Graph) Display(context.Context) (*repl.Bundle, error) {
	lines := []string{strings.Trim(g.String(), "<>")}
	for v := range graph.Node(min(g.Len(), SummaryRows)) {
		var sides []string
		for _, player := range graph.Players(g.Graph.Impartial()) {
			options := g.Graph.Relation(player).From(v)
			labels := Map(options[:min(len(options), SummaryOptions)], g.label)
			if len(options) > SummaryOptions {
				labels = append(labels, "…")
			}
			sides = append(sides, strings.Join(labels, ", "))
		}
		switch {
		case !g.Graph.Impartial():
			lines = append(lines, fmt.Sprintf("  %s = {%s}", g.label(v), strings.Join(sides, " | ")))
		case sides[0] == "":
			lines = append(lines, fmt.Sprintf("  %s (no moves)", g.label(v)))
		default:
			lines = append(lines, fmt.Sprintf("  %s → %s", g.label(v), sides[0]))
		}
	}
	if g.Len() > SummaryRows {
		lines = append(lines, "  … "+job.Count(g.Len()-SummaryRows)+" more")
	}
	return repl.Text(strings.Join(lines, "\n")), nil
}

func (g *Graph) label(v graph.Node) string { return Shorten(g.Graph.Position(v).String()) }

// Get implements [object.Mapping].
func (g *Graph) Get(ctx context.Context, position object.Value) (object.Value, bool, error) {
	return g.Lookup(ctx, position, func(v graph.Node) object.Value {
		return NewGame(game.Vertex{Graph: g.Graph, Node: v})
	})
}

// Sample returns a value of the type of G[p], for completion.
func (g *Graph) Sample() object.Value { return new(Game) }

// AttrNames implements [object.Attributer].
func (g *Graph) AttrNames() []string {
	return []string{"impartial", "move_count", "moves", "positions"}
}

// Attr implements [object.Attributer].
func (g *Graph) Attr(_ context.Context, name string) (object.Value, error) {
	switch name {
	case "impartial":
		return object.Bool(g.Graph.Impartial()), nil
	case "move_count":
		return object.MakeInt(g.Graph.MoveCount()), nil
	case "moves":
		moves := NewSequence(g.Graph.MoveCount(), g.move)
		moves.has = g.hasMove
		return moves, nil
	case "positions":
		return g.positions(), nil
	}
	return nil, nil
}

// hasMove reports whether a tuple is in G.moves: (p, q) in an impartial graph,
// and (p, q, "L") or (p, q, "R") in a partizan one.
func (g *Graph) hasMove(ctx context.Context, move graph.Position) (bool, error) {
	items, _ := move.Items()
	var player graph.Player
	switch {
	case g.Graph.Impartial() && len(items) == 2:
		player = graph.Left
	case g.Graph.Impartial() || len(items) != 3:
		return false, nil
	case items[2] == graph.String(graph.Left.String()):
		player = graph.Left
	case items[2] == graph.String(graph.Right.String()):
		player = graph.Right
	default:
		return false, nil
	}
	v, err := g.Graph.Labels().Find(ctx, items[0])
	if v == graph.NoNode {
		return false, err
	}
	w, err := g.Graph.Labels().Find(ctx, items[1])
	return slices.Contains(g.Graph.Relation(player).From(v), w), err
}

// move returns G.moves[i]. The moves are in the order of the nodes that they leave, with
// Left's before Right's. It finds the node by binary search, in O(log n) time.
func (g *Graph) move(i int) object.Value {
	movesBefore := func(v int) (moves int) {
		for _, player := range graph.Players(g.Graph.Impartial()) {
			moves += int(g.Graph.Relation(player).First[v])
		}
		return moves
	}
	from := graph.Node(sort.Search(g.Len(), func(v int) bool { return movesBefore(v+1) > i }))
	i -= movesBefore(int(from))
	player := graph.Left
	if left := len(g.Graph.Relation(graph.Left).From(from)); i >= left {
		i -= left
		player = graph.Right
	}
	to := g.Graph.Relation(player).From(from)[i]
	if g.Graph.Impartial() {
		return object.Tuple{g.Position(from), g.Position(to)}
	}
	return object.Tuple{g.Position(from), g.Position(to), object.String(player.String())}
}

// Compare implements [object.Comparer]. Graphs are equal if they have the same positions and moves,
// in any order.
func (g *Graph) Compare(ctx context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	switch h := other.(type) {
	case *Graph:
		if op == object.Eq {
			same, err := graph.Equal(ctx, g.Graph, h.Graph)
			return same, true, err
		}
	case *object.Dict, *object.List, *object.Set, *object.View, *Sequence:
		return Refuse(g, op, other, "write G == graph(...), or compare G.moves or G.positions")
	}
	return false, false, nil
}
