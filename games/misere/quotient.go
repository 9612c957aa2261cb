package misere

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/job"
)

// A Quotient is the misère quotient of Plambeck and Siegel: the monoid of the sums of
// some heaps, in which two are the same if no third gives them different outcomes.
// It is immutable.
//
// Its elements are numbered from the identity, 0, in the order of their shortest
// words. Its generators are the games that are no products of earlier ones, among the
// heaps in order, each after all that it can move to.
type Quotient struct {
	heaps []int   // the pretending function
	times [][]int // by element and generator
	words []word
	lost  []bool
}

// Len returns the number of elements.
func (q *Quotient) Len() int { return len(q.words) }

// Heaps returns the element of each heap, which is the pretending function.
func (q *Quotient) Heaps() []int { return slices.Clone(q.heaps) }

// Lost reports whether the player to move loses the sums of an element.
func (q *Quotient) Lost(x int) bool { return q.lost[x] }

// Mul returns the product of two elements.
func (q *Quotient) Mul(x, y int) int {
	for _, generator := range q.words[y] {
		x = q.times[x][generator]
	}
	return x
}

// Quotient returns the quotient of the heaps 0 to n and all that they can move to. It holds
// for all sums of them. If it is infinite, this goes on until the context ends or the
// memory does; the error then says how far it got, and the next call goes on from there.
//
// heap gives the form of a heap, and then those of all its followers that no smaller heap
// has. A form alone does not show them, as it leaves out the options that are reversible.
func (c *Calculator) Quotient(ctx context.Context, n int, heap func(int) ([]*Form, error)) (*Quotient, error) {
	if c.quotient == nil {
		c.quotient = newSolver()
	}
	b := builder{Calculator: c, solver: c.quotient, levelOf: map[*Form]int{}}
	b.ctx = ctx
	defer func() { b.ctx, b.meter = nil, nil }()
	var heaps [][]int // each as the levels of its parts
	var lost set
	var top int // the level of lost
	for h := 0; h <= n; h++ {
		b.meter = job.Start(ctx, fmt.Sprintf("adding heap %d to the quotient", h), "cases")
		levels, next, err := b.addHeap(heap, h)
		if err != nil && h > 0 && (ctx.Err() != nil || job.OverBudget(err)) {
			return nil, fmt.Errorf("the quotient has %s elements up to heap %d, and may be infinite from heap %d on: %w",
				job.Count(b.quotientOf(top, lost, heaps).Len()), h-1, h, b.meter.Explain(err))
		}
		if err != nil {
			return nil, err
		}
		heaps = append(heaps, levels)
		lost = next
		top = len(b.levelOf)
	}
	return b.quotientOf(top, lost, heaps), nil
}

// A builder gives each form that is no sum a level of the solver.
type builder struct {
	*Calculator
	*solver
	levelOf map[*Form]int
}

// addHeap gives levels to heap h and its followers. It returns the levels of its parts, and the
// set of all lost sums so far.
func (b *builder) addHeap(heap func(int) ([]*Form, error), h int) (levels []int, lost set, err error) {
	forms, err := heap(h)
	if err != nil {
		return nil, empty, err
	}
	levels = b.levelsOf(forms[0])
	for _, follower := range forms[1:] {
		b.levelsOf(follower)
	}
	lost, _, err = b.solve(len(b.levelOf), family{1 << origin}) // in misère play the empty sum is won
	return levels, lost, err
}

// levelsOf returns the level of each copy of each of f's parts. It gives new levels to those
// that have none, after the parts of their options.
func (b *builder) levelsOf(f *Form) (levels []int) {
	for _, p := range b.appendParts(nil, f) {
		if b.levelOf[p.form] == 0 {
			options := make([][]int, len(p.form.options))
			for i, option := range p.form.options {
				options[i] = b.levelsOf(option)
			}
			j := len(b.levelOf) + 1
			b.levelOf[p.form] = j
			b.setLevel(j, p.form, options)
		}
		levels = append(levels, slices.Repeat([]int{b.levelOf[p.form]}, p.copies)...)
	}
	return levels
}

// quotientOf returns the monoid of the shifts of the lost set of level j, with the
// elements of some heaps.
func (s *solver) quotientOf(j int, lost set, heaps [][]int) *Quotient {
	generators := s.generators(j, lost)

	// Number the elements breadth first, which is in the order of their shortest words.
	q := &Quotient{words: []word{nil}}
	elements := []set{lost}
	number := map[set]int{lost: 0}
	for i := 0; i < len(elements); i++ {
		row := make([]int, len(generators))
		for g, level := range generators {
			x := s.shift(j, elements[i], level)
			if _, known := number[x]; !known {
				number[x] = len(elements)
				elements = append(elements, x)
				q.words = append(q.words, append(slices.Clone(q.words[i]), g))
			}
			row[g] = number[x]
		}
		q.times = append(q.times, row)
		q.lost = append(q.lost, s.meets(j, elements[i], origin))
	}
	for _, levels := range heaps {
		q.heaps = append(q.heaps, number[s.shiftAll(j, lost, levels)])
	}
	return q
}

// generators returns the levels whose heaps are no products of earlier ones, in the quotient
// with a lost set of level j.
func (s *solver) generators(j int, lost set) (levels []int) {
	elements := []set{lost} // all the products so far
	known := map[set]bool{lost: true}
	for level := 1; level <= j; level++ {
		if known[s.shift(j, lost, level)] {
			continue
		}
		levels = append(levels, level)
		for i := 0; i < len(elements); i++ {
			if x := s.shift(j, elements[i], level); !known[x] {
				known[x] = true
				elements = append(elements, x)
			}
		}
	}
	return levels
}
