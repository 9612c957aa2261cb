package graph

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"hypergame/games/job"
)

// MaxNesting is the deepest that tuples and sets may nest in a position that comes from
// a file or a cell.
const MaxNesting = 1000

// Labels are the positions of a graph, in the order of its nodes. They are stored or computed in
// one of three ways. With none of those, the label of v is the integer v.
type Labels struct {
	n       int
	packed  *table    // if set, it stores them
	formula Numbering // if set, it computes them
	turnsOf *Labels   // if set, node 2v+s is the turn (label v, player s)

	indexing sync.Mutex   // guards the indexes, which are built at the first look-up
	records  *recordIndex // nil until a look-up has missed
}

// Numbered returns the labels 0..n-1, which take no memory.
func Numbered(n int) *Labels { return &Labels{n: n} }

// A Numbering gives labels by a formula.
type Numbering interface {
	Len() int
	At(v Node) Position

	// Find is the inverse of At, and gives [NoNode] for any other position.
	Find(ctx context.Context, p Position) (Node, error)
}

// Unexplored returns a graph that has positions but does not know their moves, so that
// it takes no memory. It serves to look positions up, and for sets of them. Its
// [Graph.Relation] has no rows, and it must not be given to what follows moves.
func Unexplored(positions Numbering) *Graph {
	return &Graph{labels: &Labels{n: positions.Len(), formula: positions}, moves: []Relation{{}}}
}

// IsNumbered reports whether l came from [Numbered].
func (l *Labels) IsNumbered() bool { return l.packed == nil && l.formula == nil && l.turnsOf == nil }

// Len returns the number of labels.
func (l *Labels) Len() int { return l.n }

// At returns the label of v.
func (l *Labels) At(v Node) Position {
	switch {
	case l.packed != nil:
		return l.packed.at(v)
	case l.formula != nil:
		return l.formula.At(v)
	case l.turnsOf != nil:
		return TurnPosition(l.turnsOf.At(v/2), Player(v%2))
	}
	return Int(int64(v))
}

// Find returns the node labelled p, however it is spelt, or [NoNode]. The first call may
// take time linear in the labels.
func (l *Labels) Find(ctx context.Context, p Position) (Node, error) {
	switch {
	case l.packed != nil:
		l.indexing.Lock()
		defer l.indexing.Unlock()
		if err := l.packed.reindex(ctx, l.n); err != nil {
			return NoNode, err
		}
		return l.packed.find(p.bytes()), nil
	case l.formula != nil:
		return l.formula.Find(ctx, p)
	case l.turnsOf != nil:
		return findTurn(ctx, p, l.turnsOf.Find)
	}
	if v, ok := p.Int(); ok && 0 <= v && v < int64(l.n) {
		return Node(v), nil
	}
	return NoNode, nil
}

// findTurn returns the node of a turn, given what finds that of its position.
func findTurn(ctx context.Context, turn Position, find func(context.Context, Position) (Node, error)) (Node, error) {
	p, player, ok := SplitTurn(turn)
	if !ok {
		return NoNode, nil
	}
	v, err := find(ctx, p)
	if v == NoNode {
		return NoNode, err
	}
	return TurnNode(v, player), nil
}

// Exact reports whether two labels may be spellings of one position. See [Exacter].
func (l *Labels) Exact() bool { return l.spelling().exact }

func (l *Labels) spelling() spelling {
	switch {
	case l.packed != nil:
		return l.packed.spelling
	case l.turnsOf != nil:
		return l.turnsOf.spelling()
	}
	return spelling{}
}

// UnpackLabels reads n positions that [Position.AppendBinary] wrote end to
// end, and keeps data, which must not change afterwards. It checks each code,
// but not that they are distinct.
func UnpackLabels(ctx context.Context, data []byte, n int) (*Labels, error) {
	if n < 0 || n > min(len(data), MaxNodes) {
		return nil, fmt.Errorf("%d bytes cannot hold %d positions", len(data), n)
	}
	if err := job.Reserve(ctx, n, 8); err != nil {
		return nil, err
	}
	t := &table{codes: data, ends: make([]int, n)}
	meter := job.Start(ctx, "reading", "positions")
	var c checker
	at := 0
	for v := range t.ends {
		size, err := c.check(data[at:], 0)
		if err != nil {
			return nil, fmt.Errorf("position %d: %w", v, err)
		}
		at += size
		t.ends[v] = at
		if err := meter.Add(1); err != nil {
			return nil, err
		}
	}
	if at != len(data) {
		return nil, errors.New("bytes follow the last position")
	}
	t.spelling = spelling{varied: c.varied, exact: c.varied}
	return &Labels{n: n, packed: t}, nil
}
