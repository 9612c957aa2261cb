// Package format reads and writes graphs, parity games and transition systems.
//
// A path's extension, in any letter case, chooses the format:
//
//	.csv .tsv .txt .edgelist  an edge list: a source, a target and perhaps a player in each row
//	.adjlist                  an adjacency list: a position and its options in each row
//	.g6 .d6                   graph6 and digraph6, with one graph or several
//	.dot .gv                  a Graphviz digraph
//	.json                     node-link data, as NetworkX has it
//	.hgame                    binary, with a checksum, and perhaps a solution or nim values
//	.pg .gm                   a parity game, as PGSolver has it
//	.aut                      a transition system, as CADP and mCRL2 have it
//
// All but .hgame may be followed by .gz.
//
// Writing a graph and then reading it gives the same positions and the same options, each
// in the same order, except that records come back as their [graph.Position.Flat] forms,
// and that .g6, .d6 and .aut have only numbers for positions.
// The readers also take what other programs and people write,
// and refuse what could be meant in two ways until [Options] settle it.
package format

import (
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"hypergame/games/box"
	"hypergame/games/format/internal/codec"
	"hypergame/games/graph"
	"hypergame/games/lts"
	"hypergame/games/nim"
	"hypergame/games/parity"
	"hypergame/games/solve"
	"hypergame/internal/atomicfile"

	// Each format registers itself.
	_ "hypergame/games/format/internal/adjlist"
	_ "hypergame/games/format/internal/aldebaran"
	_ "hypergame/games/format/internal/dot"
	_ "hypergame/games/format/internal/edgelist"
	_ "hypergame/games/format/internal/graph6"
	_ "hypergame/games/format/internal/hgame"
	_ "hypergame/games/format/internal/nodelink"
	_ "hypergame/games/format/internal/pgsolver"
)

// Options say what a file leaves open. The zero value says nothing.
type Options struct {
	// Format stands in for the extension, as in "csv".
	Format string

	// Columns are where a move has its source, its target and perhaps its
	// player: each a name, as a string, or a place from 0, as an int.
	Columns []any

	// Undirected says whether each edge is two moves or one.
	Undirected *bool

	// Invisible says whether the invisible edges of a DOT file are moves.
	Invisible *bool

	// Note is told of what was left out or may have been misread.
	Note func(text string)

	// Action names the column or attribute that holds the action of each move, which
	// makes the file a transition system. Its first state is the initial one.
	Action string

	// Header says whether the first row of an edge list or an adjacency list is a header.
	Header *bool
}

// Contents are what a file holds: a graph, and at most one thing that is built on it.
type Contents struct {
	Graph     *graph.Graph
	Solution  *solve.Solution
	Parity    *parity.Game
	System    *lts.System
	NimValues *nim.Values

	// These have no graph.
	BoxSolution *box.Solution
	BoxValues   *box.Values
	Graphs      []*graph.Graph // if the file has more than one
}

// Read returns the graph in a file. The solution is nil unless the file is a
// .hgame that holds one.
func Read(ctx context.Context, path string) (*graph.Graph, *solve.Solution, error) {
	return Options{}.Read(ctx, path)
}

// Read is like the function [Read], with options.
func (o Options) Read(ctx context.Context, path string) (*graph.Graph, *solve.Solution, error) {
	c, err := o.ReadContents(ctx, path)
	if c.Graphs != nil {
		return nil, nil, fmt.Errorf("%s holds %d graphs, which ReadContents returns", path, len(c.Graphs))
	}
	if err == nil && c.Graph == nil {
		err = fmt.Errorf("%s holds the answers for a box, and no graph", path)
	}
	return c.Graph, c.Solution, err
}

// ReadContents is like [Options.Read], but returns all that a file holds.
func (o Options) ReadContents(ctx context.Context, path string) (none Contents, _ error) {
	f, err := o.format(path)
	if err != nil {
		return none, err
	}
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() { // opening a pipe could wait for ever
		return none, fmt.Errorf("%s is not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return none, err
	}
	defer file.Close()
	if info, err = file.Stat(); err != nil {
		return none, err
	}
	c, err := f.Read(ctx, file, info.Size(), codec.Options(o))
	if err != nil {
		return none, fmt.Errorf("%s: %w", path, err)
	}
	return Contents(c), nil
}

// format returns the format that the options name, or else the path.
func (o Options) format(path string) (codec.Format, error) {
	if o.Format != "" {
		f, _, err := formatOf("." + o.Format)
		if err != nil {
			return f, fmt.Errorf("format must be one of %s, not %.60q", strings.Join(codec.Names(), ", "), o.Format)
		}
		return f, nil
	}
	f, _, err := formatOf(path)
	if err != nil {
		return f, fmt.Errorf(`%w; or give the format, as in format="csv"`, err)
	}
	return f, nil
}

// Write saves a graph. If it fails, a file that was there is unchanged.
func Write(ctx context.Context, path string, g *graph.Graph) error {
	return save(ctx, path, codec.Contents{Graph: g})
}

// WriteSolution is like [Write] for a solution together with its graph, which
// only a .hgame can hold.
func WriteSolution(ctx context.Context, path string, s *solve.Solution) error {
	return saveAnswers(ctx, path, "a solution", codec.Contents{Graph: s.Graph(), Solution: s})
}

// WriteNimValues is like [WriteSolution] for nim values.
func WriteNimValues(ctx context.Context, path string, values *nim.Values) error {
	return saveAnswers(ctx, path, "nim values", codec.Contents{Graph: values.Graph(), NimValues: values})
}

// WriteBoxSolution is like [WriteSolution] for a box. The rules are not saved.
func WriteBoxSolution(ctx context.Context, path string, s *box.Solution) error {
	return saveAnswers(ctx, path, "a solution", codec.Contents{BoxSolution: s})
}

// WriteBoxValues is like [WriteBoxSolution] for nim values.
func WriteBoxValues(ctx context.Context, path string, values *box.Values) error {
	return saveAnswers(ctx, path, "nim values", codec.Contents{BoxValues: values})
}

func saveAnswers(ctx context.Context, path, what string, c codec.Contents) error {
	if f, _, _ := formatOf(path); !f.Solutions {
		return fmt.Errorf("%s: only a .hgame file can hold %s", path, what)
	}
	return save(ctx, path, c)
}

// WriteParity is like [Write] for a parity game. Positions that are not numbers go
// in the vertices' names, from which they are read again.
func WriteParity(ctx context.Context, path string, g *parity.Game) error {
	return save(ctx, path, codec.Contents{Parity: g})
}

// WriteSystem is like [Write] for a transition system. The format has only numbers
// for states: any others are written as their nodes.
func WriteSystem(ctx context.Context, path string, s *lts.System) error {
	return save(ctx, path, codec.Contents{System: s})
}

func save(ctx context.Context, path string, c codec.Contents) error {
	f, zipped, err := formatOf(path)
	if err != nil {
		return err
	}
	if f.Kind != c.Kind() {
		return fmt.Errorf("%s: this format holds %v, but for %v the name must end in .%s", path, f.Kind, c.Kind(), strings.Join(codec.Names(c.Kind()), ", ."))
	}
	c, err = flatten(ctx, c)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		if !zipped {
			return f.Write(ctx, w, c)
		}
		z := gzip.NewWriter(w)
		return cmp.Or(f.Write(ctx, z, c), z.Close())
	})
}

// flatten takes the classes out of the positions that are to be written.
func flatten(ctx context.Context, c codec.Contents) (_ codec.Contents, err error) {
	switch {
	case c.Parity != nil:
		game := *c.Parity
		game.Graph, err = game.Graph.Flat(ctx)
		c.Parity = &game
	case c.Graph != nil:
		c.Graph, err = c.Graph.Flat(ctx)
	}
	return c, err
}

// formatOf returns the format that a path names, and whether .gz follows.
func formatOf(path string) (f codec.Format, zipped bool, err error) {
	name, zipped := strings.CutSuffix(strings.ToLower(path), ".gz")
	f, ok := codec.Lookup(strings.TrimPrefix(filepath.Ext(name), "."))
	if !ok || zipped && !f.Text {
		err = fmt.Errorf("%s: the name must end in .%s, and only a text format may add .gz", path, strings.Join(codec.Names(), ", ."))
	}
	return f, zipped, err
}
