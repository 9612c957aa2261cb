// Package queens computes the nim values of Wythoff's game, in which a queen
// moves towards the corner of a board.
package queens

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"hypergame/games/job"
)

// A Table holds the values of the pairs (a, b) with a ≤ b and a below its
// height, for as many b as have been asked for.
//
// A value is the first bit missing from three sets: of the values so far with a
// heap of a, with a heap of b, and with the difference b-a. The sets keep only a
// window of values, some three times the height, so that a long thin table costs
// time and memory in proportion to its area.
type Table struct {
	height, width int
	values        []int32 // by b, then by a

	// There is a set for each heap below the height, then one for a larger b, then
	// one for each difference, modulo the height. Their first bit stands for base.
	sets [][]uint64
	base int
}

// NewTable returns an empty table for smaller heaps below height.
func NewTable(height int) *Table {
	return &Table{height: height, sets: make([][]uint64, 2*height+1)}
}

// Has reports whether the table holds (a, b), for a ≤ b. It then holds all its
// options too.
func (t *Table) Has(a, b int) bool { return a < t.height && b < t.width }

// At returns the value of a pair that the table holds, in either order.
func (t *Table) At(a, b int) int { return int(t.values[t.area(max(a, b))+min(a, b)]) }

// area returns the number of pairs whose larger heap is below b.
func (t *Table) area(b int) int {
	side := min(b, t.height)
	return side*(side+1)/2 + (b-side)*t.height
}

// Extend fills in the table up to and including b. An error leaves it whole.
func (t *Table) Extend(ctx context.Context, b int) (err error) {
	if t.values, err = job.Grow(ctx, t.values, t.area(b+1)-len(t.values)); err != nil {
		return err
	}
	meter := job.Start(ctx, "computing nim values", "positions")
	for t.width <= b {
		if err := t.slide(ctx); err != nil {
			return meter.Explain(err)
		}
		t.addColumn()
		if err := meter.Add(min(t.width, t.height)); err != nil {
			return err
		}
	}
	return nil
}

func (t *Table) addColumn() {
	b := t.width
	column := t.sets[min(b, t.height)]
	diagonals := t.sets[t.height+1:]
	clear(column)
	clear(diagonals[b%t.height])
	for a := range min(b+1, t.height) {
		row := t.sets[a][:len(column)]
		diagonal := diagonals[(b-a)%t.height][:len(column)]
		i := 0
		for row[i]|column[i]|diagonal[i] == math.MaxUint64 {
			i++
		}
		bit := bits.TrailingZeros64(^(row[i] | column[i] | diagonal[i]))
		row[i] |= 1 << bit
		column[i] |= 1 << bit
		diagonal[i] |= 1 << bit
		t.values = append(t.values, int32(t.base+64*i+bit))
	}
	t.width++
}

// slide moves the window to hold the values of the next column. It drops values
// that every row has had, and makes room up to the number of options, which no
// mex can pass.
func (t *Table) slide(ctx context.Context) error {
	b := t.width
	if b+2*min(b, t.height) < t.base+64*len(t.sets[0]) {
		return nil
	}
	if len(t.sets[0]) == cap(t.sets[0]) {
		if err := job.Reserve(ctx, len(t.sets), 16*(len(t.sets[0])+1)); err != nil {
			return err
		}
	}
	open := func(row []uint64) bool { return len(row) == 0 || row[0] != math.MaxUint64 }
	drop := 0
	if !slices.ContainsFunc(t.sets[:t.height], open) {
		drop = 1
	}
	for i, set := range t.sets {
		t.sets[i] = append(slices.Delete(set, 0, drop), 0)
	}
	t.base += 64 * drop
	return nil
}
