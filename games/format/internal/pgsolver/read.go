// Package pgsolver is PGSolver's format for parity games, which Oink and mCRL2
// also write:
//
//	parity 2;
//	start 0;
//	0 3 1 1,2 "a name";
//
// That vertex has priority 3, belongs to player 1, and has moves to 1 and 2. The
// first two lines and the names are optional.
package pgsolver

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
	"hypergame/games/job"
)

func init() { codec.Register(codec.Special(codec.ParityGames, read, write), "pg", "gm") }

// A file is a game as it is listed, with numbers where there will be nodes.
type file struct {
	vertices
	body codec.Scanner // at the first vertex
}

func read(ctx context.Context, text string, o codec.Options) (c codec.Contents, err error) {
	s := codec.Scanner{Text: text}
	declared := header(&s, "parity")
	start := header(&s, "start")
	f := &file{body: s}
	if f.vertices, err = readVertices(ctx, s); err != nil {
		return c, err
	}
	// The header may give the greatest number or the count.
	greatest := -1
	if len(f.numbers) > 0 {
		greatest = int(slices.Max(f.numbers))
	}
	if declared >= 0 && greatest > declared && len(f.numbers) != declared {
		return c, f.at(slices.Index(f.numbers, graph.Node(greatest)), "vertex %d is beyond the %d of the header", greatest, declared)
	}
	if greatest < declared-1 {
		o.Notef("the header says %d, but the greatest vertex is %d: the file may be cut short", declared, greatest)
	}
	labels, err := f.renumber(ctx, start)
	if err == nil {
		labels, err = f.positions(ctx, labels)
	}
	if err == nil {
		f.Graph, err = graph.FromRows(ctx, labels, f.moves)
	}
	game := f.Game
	return codec.Contents{Graph: f.Graph, Parity: &game}, err
}

// header reads a line such as "parity 3;" if it comes next, and otherwise returns -1.
func header(s *codec.Scanner, word string) int {
	if !s.AcceptWord(word) {
		return -1
	}
	n := s.Number("a number", graph.MaxNodes)
	s.Require(';')
	return int(n)
}

// at returns an error about the i-th vertex, whose line it finds by reading again.
func (f *file) at(i int, format string, args ...any) error {
	body := f.body
	for range i {
		new(vertices).read(&body)
	}
	body.Peek()
	body.Failf(format, args...)
	return body.Err
}

// renumber turns the numbers in the file into nodes, and returns them as labels.
// The nodes are in the order of the file, which may skip numbers.
func (f *file) renumber(ctx context.Context, start int) (labels *graph.Labels, err error) {
	n := len(f.numbers)
	plain := true
	for v, number := range f.numbers {
		plain = plain && int(number) == v
	}
	find := func(number graph.Node) (graph.Node, bool) { return number, int(number) < n }
	labels = graph.Numbered(n)
	if !plain {
		if labels, find, err = f.index(ctx); err != nil {
			return nil, err
		}
	}
	if !plain || slices.ContainsFunc(f.moves.To, func(number graph.Node) bool { return int(number) >= n }) {
		meter := job.Start(ctx, "renumbering", "moves")
		for i, number := range f.moves.To {
			w, ok := find(number)
			if !ok {
				next, _ := slices.BinarySearch(f.moves.First, uint32(i+1))
				return nil, f.at(next-1, "the successor %d is not defined: the file may be cut short", number)
			}
			f.moves.To[i] = w
			if err := meter.Add(1); err != nil {
				return nil, err
			}
		}
	}
	if v, ok := find(graph.Node(max(start, 0))); ok {
		f.Start = v
	} else if start >= 0 {
		return nil, fmt.Errorf("the start, %d, is not a vertex", start)
	}
	return labels, nil
}

// index returns the numbers as labels, and a function from a number to its node.
func (f *file) index(ctx context.Context) (*graph.Labels, func(graph.Node) (graph.Node, bool), error) {
	n := len(f.numbers)
	if err := job.Reserve(ctx, n, 64); err != nil {
		return nil, nil, err
	}
	// Small numbers index a slice and large ones a map. Each holds the node plus 1, or 0 for none.
	low := make([]graph.Node, 2*n)
	high := map[graph.Node]graph.Node{}
	find := func(number graph.Node) (graph.Node, bool) {
		if int(number) < len(low) {
			return low[number] - 1, low[number] > 0
		}
		return high[number] - 1, high[number] > 0
	}
	var codes []byte
	meter := job.Start(ctx, "renumbering", "vertices")
	for v, number := range f.numbers {
		if _, again := find(number); again {
			return nil, nil, f.at(v, "vertex %d is defined twice", number)
		}
		if int(number) < len(low) {
			low[number] = graph.Node(v + 1)
		} else {
			high[number] = graph.Node(v + 1)
		}
		codes, _ = graph.Int(int64(number)).AppendBinary(codes)
		if err := meter.Add(1); err != nil {
			return nil, nil, err
		}
	}
	labels, err := graph.UnpackLabels(ctx, codes, n)
	return labels, find, err
}

// positions returns the positions that write put in the names, or else the numbers.
func (f *file) positions(ctx context.Context, numbers *graph.Labels) (*graph.Labels, error) {
	if f.Names == nil || slices.ContainsFunc(f.Names, func(name string) bool { return !strings.HasPrefix(name, positionMark) }) {
		return numbers, nil
	}
	b := graph.Builder{Exact: true}
	for v, name := range f.Names {
		p, err := label.Parse(name[len(positionMark):])
		if err != nil {
			return numbers, nil //nolint:nilerr // then they are someone else's names
		}
		if w, err := b.Add(ctx, p); err != nil || int(w) != v {
			return numbers, err
		}
	}
	f.Names = nil
	g, err := b.Graph(ctx, true)
	if err != nil {
		return nil, err
	}
	return g.Labels(), nil
}
