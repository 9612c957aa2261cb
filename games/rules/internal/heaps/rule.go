// Package heaps computes the nim values of take-and-break games, and proves
// their periods.
//
// A [Rule] says how many counters may be taken from a heap and what may be
// left. A [Sequence] holds the values of heaps 0, 1, 2, … under a rule. It
// grows on demand, by the sparse-space method, until it has proved a period.
package heaps

import "iter"

// A Rule lists the numbers of counters that a move may take, in increasing
// order.
type Rule struct {
	Takes   []Take
	Unequal bool // the two parts of a split must differ
}

// A Take allows Count counters to be taken from a heap.
type Take struct {
	Count int
	Digit Digit
}

// A Digit of an octal code says what may be left of the heap.
type Digit uint8

// The bits of a digit.
const (
	LeaveNone Digit = 1 << iota
	LeaveOne
	LeaveTwo
)

// A Move takes some counters, and splits off Part of the rest, which is at most
// half. Part is 0 if the move does not split.
type Move struct{ Take, Part int }

// Reach returns the most counters that a move takes.
func (r Rule) Reach() int {
	if len(r.Takes) == 0 {
		return 0
	}
	return r.Takes[len(r.Takes)-1].Count
}

// Splits reports whether a move can leave two heaps.
func (r Rule) Splits() bool { return len(r.splitting()) > 0 }

// splitting returns the numbers of counters that a split may take.
func (r Rule) splitting() []int {
	var counts []int
	for _, t := range r.Takes {
		if t.Digit&LeaveTwo != 0 {
			counts = append(counts, t.Count)
		}
	}
	return counts
}

// Moves yields the moves from a heap of n, by counters taken and then by part.
func (r Rule) Moves(n int) iter.Seq[Move] {
	return func(yield func(Move) bool) {
		for _, t := range r.Takes {
			first, last := r.parts(t.Digit, n-t.Count)
			for part := first; part <= last; part++ {
				if !yield(Move{t.Count, part}) {
					return
				}
			}
		}
	}
}

// Count returns the number of moves from a heap of n.
func (r Rule) Count(n int) int {
	count := 0
	for _, t := range r.Takes {
		first, last := r.parts(t.Digit, n-t.Count)
		count += last - first + 1
	}
	return count
}

// parts returns the range of [Move.Part] when rest counters are left.
func (r Rule) parts(d Digit, rest int) (first, last int) {
	if !d.keepsWhole(rest) {
		first = 1
	}
	if d&LeaveTwo != 0 {
		last = r.lastPart(rest)
	}
	return first, last
}

// lastPart returns the greatest size of the smaller part when rest is split.
func (r Rule) lastPart(rest int) int {
	if r.Unequal {
		rest--
	}
	return max(rest/2, 0)
}

// keepsWhole reports whether rest counters may be left without a split.
func (d Digit) keepsWhole(rest int) bool {
	return rest == 0 && d&LeaveNone != 0 || rest > 0 && d&LeaveOne != 0
}
