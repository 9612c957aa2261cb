// Package codec is the registry of file formats, and what they share:
// collecting moves, and the order in which to write them.
package codec

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"hypergame/games/box"
	"hypergame/games/graph"
	"hypergame/games/lts"
	"hypergame/games/nim"
	"hypergame/games/parity"
	"hypergame/games/solve"
	"hypergame/internal/textfile"
)

// Contents are those of package format, which describes them.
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

// A Kind is what a format can hold.
type Kind uint8

// The kinds.
const (
	Graphs Kind = iota
	ParityGames
	Systems
)

func (k Kind) String() string {
	return [...]string{"a graph", "a parity game", "a transition system"}[k]
}

// Kind returns the kind of format that c needs.
func (c Contents) Kind() Kind {
	switch {
	case c.Parity != nil:
		return ParityGames
	case c.System != nil:
		return Systems
	}
	return Graphs
}

// Options are those of package format, which describes them.
type Options struct {
	Format                string
	Columns               []any
	Undirected, Invisible *bool
	Note                  func(text string)
	Action                string
	Header                *bool
}

// Notef tells the user of something that is no error.
func (o Options) Notef(format string, args ...any) {
	if o.Note != nil {
		o.Note(fmt.Sprintf(format, args...))
	}
}

// A Format is a way to keep a graph in a file.
type Format struct {
	Read      func(ctx context.Context, r io.Reader, size int64, o Options) (Contents, error)
	Write     func(ctx context.Context, w io.Writer, c Contents) error
	Kind      Kind
	Text      bool // so it may be gzipped
	Solutions bool // it can hold one
}

var formats = map[string]Format{}

// Register makes a format known by its extensions, without the dot. It is for init functions.
func Register(f Format, names ...string) {
	for _, name := range names {
		formats[name] = f
	}
}

// Lookup returns the format with a name.
func Lookup(name string) (Format, bool) {
	f, ok := formats[name]
	return f, ok
}

// Names returns the names of the formats of some kinds, or else of all, sorted.
func Names(kinds ...Kind) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(formats)), func(name string) bool {
		return kinds != nil && !slices.Contains(kinds, formats[name].Kind)
	})
}

// Text returns a text format for graphs, whose reader hands what it finds to a [Collector].
func Text(read func(*Collector, string) (*graph.Graph, error), write func(context.Context, *bufio.Writer, *graph.Graph) error) Format {
	return Decoded(Graphs, func(ctx context.Context, text string, o Options) (c Contents, err error) {
		if err := checkColumns(o.Columns); err != nil {
			return c, err
		}
		collector := newCollector(ctx, o)
		c.Graph, err = read(collector, text)
		if err == nil && o.Action != "" {
			c.System, err = collector.transitions.System(ctx, c.Graph.Labels(), 0)
		}
		return c, err
	}, func(ctx context.Context, w *bufio.Writer, c Contents) error { return write(ctx, w, c.Graph) })
}

// Special is like [Decoded] for a format that has one meaning, so it refuses the options.
func Special(kind Kind, read func(context.Context, string, Options) (Contents, error), write func(context.Context, *bufio.Writer, Contents) error) Format {
	return Decoded(kind, func(ctx context.Context, text string, o Options) (Contents, error) {
		if o.Columns != nil || o.Action != "" || o.Undirected != nil && *o.Undirected {
			return Contents{}, fmt.Errorf("this format holds %v as it is: columns, action and undirected do not apply", kind)
		}
		return read(ctx, text, o)
	}, write)
}

// Decoded returns a format whose reader is given the whole file as text, unpacked and decoded.
// Its writer need not check each write, as the buffer keeps the first error.
func Decoded(kind Kind, read func(context.Context, string, Options) (Contents, error), write func(context.Context, *bufio.Writer, Contents) error) Format {
	return Format{
		Kind: kind, Text: true,
		Read: func(ctx context.Context, r io.Reader, size int64, o Options) (Contents, error) {
			text, err := textfile.Read(ctx, r, size)
			if err == nil && strings.TrimSpace(text) == "" {
				err = errors.New("the file is empty")
			}
			if err != nil {
				return Contents{}, err
			}
			return read(ctx, text, o)
		},
		Write: func(ctx context.Context, w io.Writer, c Contents) error {
			buffer := bufio.NewWriterSize(w, 1<<16)
			return cmp.Or(write(ctx, buffer, c), buffer.Flush())
		},
	}
}
