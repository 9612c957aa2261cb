package graph

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"hypergame/games/internal/bitset"
	"hypergame/games/job"
)

// A Node is the index of a position in a graph.
type Node = int32

// NoNode stands for a position that is missing.
const NoNode Node = -1

// The limits that 32-bit indices set on one graph.
const (
	MaxNodes = math.MaxInt32 - 1
	MaxMoves = math.MaxUint32 - 1 // for each player
)

// A Relation is one player's moves as compressed sparse rows: the options of v are
// To[First[v]:First[v+1]]. Once a graph holds it, it must not change.
type Relation struct {
	First []uint32
	To    []Node
}

// Len returns the number of nodes.
func (r Relation) Len() int { return len(r.First) - 1 }

// From returns the options of v.
func (r Relation) From(v Node) []Node { return r.To[r.First[v]:r.First[v+1]] }

// Filter returns the moves for which keep holds.
func (r Relation) Filter(ctx context.Context, keep func(from, to Node) bool) (Relation, error) {
	if err := job.Reserve(ctx, r.Len()+len(r.To), 4); err != nil {
		return Relation{}, err
	}
	kept := Relation{make([]uint32, len(r.First)), make([]Node, 0, len(r.To))}
	meter := job.Start(ctx, "selecting", "moves")
	for v := range Node(r.Len()) {
		options := r.From(v)
		for _, w := range options {
			if keep(v, w) {
				kept.To = append(kept.To, w)
			}
		}
		kept.First[v+1] = uint32(len(kept.To))
		if err := meter.Add(len(options) + 1); err != nil {
			return Relation{}, err
		}
	}
	return kept, nil
}

// checkRange returns an error unless r has rows for n nodes, which lead to no others.
func (r Relation) checkRange(n int) error {
	if r.Len() != n || r.First[0] != 0 || int(r.First[n]) != len(r.To) || !slices.IsSorted(r.First) {
		return errors.New("the rows of moves do not match the positions")
	}
	if i := slices.IndexFunc(r.To, func(w Node) bool { return w < 0 || int(w) >= n }); i >= 0 {
		next, _ := slices.BinarySearch(r.First, uint32(i+1))
		return fmt.Errorf("node %d has a move to %d, which is no node", next-1, r.To[i])
	}
	return nil
}

// check returns an error unless r is a relation on n nodes with no move repeated.
func (r Relation) check(ctx context.Context, n int) error {
	if err := r.checkRange(n); err != nil {
		return err
	}
	meter := job.Start(ctx, "checking", "moves")
	var rows rowWriter
	var row []Node
	for v := range Node(n) {
		row = append(row[:0], r.From(v)...)
		if len(rows.distinct(row)) != len(row) {
			return fmt.Errorf("node %d has a repeated move", v)
		}
		if err := meter.Add(len(row) + 1); err != nil {
			return err
		}
	}
	return nil
}

// A rowWriter makes a relation one node at a time: reserve, append options to
// To, and end the row.
type rowWriter struct {
	Relation
	seen bitset.Set // empty between calls of distinct
}

// reserve makes room for so many more rows and moves.
func (w *rowWriter) reserve(ctx context.Context, rows, moves int) (err error) {
	if int64(len(w.To))+int64(moves) > MaxMoves {
		return fmt.Errorf("a graph can have at most %s moves for each player", job.Count(int64(MaxMoves)))
	}
	if w.First == nil {
		w.First = []uint32{0}
	}
	if w.First, err = job.Grow(ctx, w.First, rows); err != nil {
		return err
	}
	w.To, err = job.Grow(ctx, w.To, moves)
	return err
}

func (w *rowWriter) endRow() { w.First = append(w.First, uint32(len(w.To))) }

// endDistinctRow is endRow for options that may repeat.
func (w *rowWriter) endDistinctRow() {
	start := int(w.First[w.Len()])
	w.To = w.To[:start+len(w.distinct(w.To[start:]))]
	w.endRow()
}

// distinct keeps the first of each node, in place. A short row is searched, behind a one-word
// Bloom filter, which has no cache misses. A long one is checked against a set of bits.
func (w *rowWriter) distinct(row []Node) []Node {
	kept := row[:0]
	if len(row) <= 32 {
		var met uint64 // a bit for each hash
		for _, v := range row {
			bit := uint64(1) << (uint32(v) * 0x9E3779B1 >> 26)
			if met&bit == 0 || !slices.Contains(kept, v) {
				kept = append(kept, v)
				met |= bit
			}
		}
		return kept
	}
	if n := int(slices.Max(row)) + 1; n > 64*len(w.seen) {
		w.seen = bitset.New(2 * n)
	}
	for _, v := range row {
		if !w.seen.Has(v) {
			w.seen.Add(v)
			kept = append(kept, v)
		}
	}
	for _, v := range kept {
		w.seen.Remove(v)
	}
	return kept
}
