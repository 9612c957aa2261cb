package misere

import (
	"encoding/binary"
	"slices"
)

// A set is a set of sums of the first j heaps, given by its number among those of level j. Equal
// sets have the same number, so a set of lost sums can stand for its element of the quotient.
type set int32

// These have the same numbers at every level, and are all that level 0 has.
const (
	empty  set = iota
	origin     // the sum of no heaps
)

// A lasso gives a set of level j as an ultimately periodic sequence of slices, which are sets of
// level j−1. Slice k holds the sums that are in the set when k copies of heap j are added.
// The slices from start on repeat for ever.
type lasso struct {
	slices []set
	start  int
}

func (l lasso) period() int { return len(l.slices) - l.start }

func (l lasso) at(k int) set {
	if k >= len(l.slices) {
		k = l.start + (k-l.start)%l.period()
	}
	return l.slices[k]
}

// shortest returns the same sequence with the least period and start.
func (l lasso) shortest() lasso {
	cycle := l.slices[l.start:]
	p := 1
	for len(cycle)%p != 0 || !slices.Equal(cycle[p:], cycle[:len(cycle)-p]) {
		p++
	}
	for l.start > 0 && l.slices[l.start-1] == l.slices[l.start-1+p] {
		l.start--
	}
	return lasso{l.slices[:l.start+p], l.start}
}

func lcm(a, b int) int {
	multiple := a
	for multiple%b != 0 {
		multiple += a
	}
	return multiple
}

// A level holds sets of sums of the heaps up to its own.
type level struct {
	sets  []*setInfo     // by number
	index map[string]set // by the encoded lasso

	heap    *Form
	options [][]int // of the heap, each as the levels of its parts
	solved  []*solution
}

// A setInfo is a set, with the memoised results of operations on it.
type setInfo struct {
	lasso
	shifts        []set  // by the level of the heap added: 1 + the result of shift, or 0
	compared, met family // the sets that meets was asked about, and those that it does meet
	winnable      family // the result of winnable, for the heap of the level above
}

// intern returns the number of a set at level j.
func (s *solver) intern(j int, l lasso) set {
	l = l.shortest()
	key := binary.AppendUvarint(nil, uint64(l.start))
	for _, x := range l.slices {
		key = binary.AppendUvarint(key, uint64(x))
	}
	at := s.levels[j]
	x, ok := at.index[string(key)]
	if !ok {
		x = set(len(at.sets))
		s.size += 1 + j/16
		at.index[string(key)] = x
		at.sets = append(at.sets, &setInfo{lasso: l, shifts: make([]set, j+1)})
	}
	return x
}

// shift returns the set of level j of the sums that are in x once the heap of level i is added.
func (s *solver) shift(j int, x set, i int) set {
	info := s.levels[j].sets[x]
	if info.shifts[i] == 0 {
		l := lasso{make([]set, len(info.slices)), info.start}
		for k := range l.slices {
			if i == j {
				l.slices[k] = info.at(k + 1)
			} else {
				l.slices[k] = s.shift(j-1, info.slices[k], i)
			}
		}
		info.shifts[i] = 1 + s.intern(j, l)
	}
	return info.shifts[i] - 1
}

// shiftAll is shift for a sum of heaps.
func (s *solver) shiftAll(j int, x set, heaps []int) set {
	for _, i := range heaps {
		x = s.shift(j, x, i)
	}
	return x
}

// meets reports whether two sets of level j have a sum in common.
func (s *solver) meets(j int, x, y set) bool {
	if x == empty || y == empty || x == y {
		return x != empty && y != empty
	}
	a, b := s.levels[j].sets[x], s.levels[j].sets[y]
	if !a.compared.has(y) {
		for k := range max(a.start, b.start) + lcm(a.period(), b.period()) {
			if s.meets(j-1, a.at(k), b.at(k)) {
				a.met.add(y)
				break
			}
		}
		a.compared.add(y)
	}
	return a.met.has(y)
}
