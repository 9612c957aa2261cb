package misere

import (
	"context"
	"slices"

	"hypergame/games/job"
)

// A solver finds the set of all lost sums of some heaps, by induction on the heaps.
//
// Among the sums with k copies of the last heap, some are won by a move in one of
// those copies, and which they are follows from the lost sums with k − 1 copies.
// What is left is the same problem with one heap fewer, and more sums given as won.
// So the slices of the lost set come one from another, and once one recurs they
// repeat for ever. That proves the result for all sums, with nothing guessed. Each
// slice is the lost set seen from some position, so they recur if and only if the
// quotient is finite.
type solver struct {
	levels []*level // each heap comes after the parts of its options
	size   int

	ctx   context.Context
	meter *job.Meter
}

// A solution is the lost set of some problems of one level, where a problem is a family of sets
// that are given as won. It solves any other problem that gives none of its sums as won, and
// includes one of its reasons.
type solution struct {
	lost    set
	reasons []family
}

func newSolver() *solver {
	return &solver{levels: []*level{{sets: []*setInfo{empty: {}, origin: {}}}}}
}

// setLevel makes f the heap of level j, and drops what was known of another there.
func (s *solver) setLevel(j int, f *Form, options [][]int) {
	if j < len(s.levels) && s.levels[j].heap == f {
		return
	}
	for _, info := range s.levels[j-1].sets {
		info.winnable = nil
	}
	s.levels = append(s.levels[:j], &level{heap: f, options: options, index: map[string]set{}})
	s.intern(j, lasso{[]set{empty}, 0})
	s.intern(j, lasso{[]set{origin, empty}, 1})
}

// solve returns the lost sums of the first j heaps, if the sums in the sets of won are won
// whatever their options. The reason is a part of won that would give the same result.
func (s *solver) solve(j int, won family) (lost set, reason family, err error) {
	if j == 0 {
		if won.has(origin) {
			return empty, family{1 << origin}, nil
		}
		return origin, nil, nil
	}
	at := s.levels[j]
	if err := s.meter.Work(0, 1+len(at.solved)); err != nil {
		return empty, nil, err
	}
	for _, known := range at.solved {
		if !s.avoids(j, known.lost, won) {
			continue
		}
		for _, reason := range known.reasons {
			if reason.within(won) {
				return known.lost, reason, nil
			}
		}
	}
	if lost, reason, err = s.induct(j, won); err != nil {
		return empty, nil, err
	}
	i := slices.IndexFunc(at.solved, func(known *solution) bool { return known.lost == lost })
	if i < 0 {
		if err := job.Reserve(s.ctx, 1<<20, 1); err != nil {
			return empty, nil, err
		}
		i = len(at.solved)
		at.solved = append(at.solved, &solution{lost: lost})
	}
	known := at.solved[i]
	known.reasons = slices.DeleteFunc(known.reasons, reason.within) // those that ask for more are no longer needed
	known.reasons = append(known.reasons, reason)
	return lost, reason, s.meter.Step(1)
}

// avoids reports whether x meets no set of a family.
func (s *solver) avoids(j int, x set, f family) bool {
	info := s.levels[j].sets[x]
	if info.met.overlaps(f) {
		return false
	}
	for y := range f.without(info.compared) {
		if s.meets(j, x, y) {
			return false
		}
	}
	return true
}

// induct is solve for a new problem. It finds the slices of the lost set for 0, 1, 2, … copies of
// heap j, until they repeat. Each depends only on the slice before and on the slices of won. So it
// is enough that a slice recurs at the same point in the period of won.
func (s *solver) induct(j int, won family) (_ set, reason family, _ error) {
	sets := s.levels[j].sets
	members := slices.Collect(won.without(nil))
	start, period := 0, 1 // of all that is given as won
	for _, x := range members {
		start = max(start, sets[x].start)
		period = lcm(period, sets[x].period())
	}
	var lost []set
	var given family
	met := map[set]int{}
	previous := empty
	for k := 0; ; k++ {
		if k >= start && (k-start)%period == 0 {
			if first, ok := met[previous]; ok {
				return s.intern(j, lasso{lost, first}), reason, nil
			}
			met[previous] = k
		}
		own := s.winnable(j, previous)
		given = append(given[:0], own...)
		for _, x := range members {
			given.add(sets[x].at(k))
		}
		slice, needed, err := s.solve(j-1, given)
		if err != nil {
			return empty, nil, err
		}
		for y := range needed.without(own) { // the reason needs a member of won that gives each
			gives := func(x set) bool { return sets[x].at(k) == y }
			if !slices.ContainsFunc(members, func(x set) bool { return reason.has(x) && gives(x) }) {
				reason.add(members[slices.IndexFunc(members, gives)])
			}
		}
		lost = append(lost, slice)
		previous = slice
	}
}

// winnable returns the sums of lesser heaps that a move in one copy of heap j wins, given the
// lost ones with a copy fewer. There is a set for each option of the heap.
func (s *solver) winnable(j int, lost set) family {
	info := s.levels[j-1].sets[lost]
	if info.winnable == nil {
		for _, option := range s.levels[j].options {
			info.winnable.add(s.shiftAll(j-1, lost, option))
		}
	}
	return info.winnable
}
