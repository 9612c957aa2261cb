package object

import (
	"cmp"
	"container/heap"
	"slices"
)

// A set gives its members in ascending order, and pop takes the least. So equal sets behave
// alike, however they were built, and tuple(s) can be a position. The entries are sorted only
// when that is needed, and pop keeps a heap instead, so that a work list stays quick.

// A setOrder is what is known about the order of a set's entries.
type setOrder struct {
	sorted int        // so many entries, from the first, are in order
	queue  *entryHeap // nil unless pop has needed one
}

// add is push for a set, whose entries may move.
func (s *Set) add(t *Thread, e setEntry) error {
	before := len(s.entries)
	s.frozenHash = 0
	err := s.push(t, e)
	if len(s.entries) != before+1 { // gaps were closed
		s.order = setOrder{}
	}
	return err
}

// take is remove for a set. One that is used as a stack is left without gaps.
func (s *Set) take(i int) Value {
	member := s.remove(i).key
	if s.order.queue == nil {
		s.trim()
		s.order.sorted = min(s.order.sorted, len(s.entries))
	}
	return member
}

// sort puts the entries in order.
func (s *Set) sort() {
	if s.isSorted() {
		return
	}
	if s.Len() < len(s.entries) {
		s.entries = slices.DeleteFunc(s.entries, func(e setEntry) bool { return e.key == nil })
	}
	if !sortByRanks(s.entries, func(i int) Value { return s.entries[i].key }, false) {
		order := make([]numbered, len(s.entries))
		for i := range order {
			order[i].index = i
		}
		slices.SortFunc(order, func(a, b numbered) int {
			return cmp.Or(CompareMembers(s.entries[a.index].key, s.entries[b.index].key), a.index-b.index)
		})
		permute(s.entries, order)
	}
	clear(s.slots)
	s.indexAll()
	s.order = setOrder{sorted: len(s.entries)}
}

// isSorted looks at the entries that are not yet known to be in order.
func (s *Set) isSorted() bool {
	if s.order.sorted == len(s.entries) {
		return true
	}
	var previous Value
	for i := s.order.sorted - 1; i >= int(s.first) && previous == nil; i-- {
		previous = s.entries[i].key
	}
	for i := s.order.sorted; i < len(s.entries); i++ {
		key := s.entries[i].key
		if key == nil {
			continue
		}
		if previous != nil && CompareMembers(previous, key) > 0 {
			return false
		}
		previous = key
		s.order.sorted = i + 1
	}
	s.order.sorted = len(s.entries)
	return true
}

// least returns the index of the least member, of which there must be one.
func (s *Set) least() int {
	if s.order.queue == nil && s.isSorted() {
		return int(s.first)
	}
	if s.order.queue == nil {
		s.order.queue = new(entryHeap)
	}
	q := s.order.queue
	for ; q.seen < len(s.entries); q.seen++ {
		if key := s.entries[q.seen].key; key != nil {
			heap.Push(q, queued{key, q.seen})
		}
	}
	for {
		if i := heap.Pop(q).(queued).index; s.entries[i].key != nil {
			return i
		}
	}
}

// An entryHeap has the first so many entries of a set, of which some may have been removed since.
type entryHeap struct {
	items []queued
	seen  int
}

type queued struct {
	key   Value
	index int
}

func (h *entryHeap) Len() int      { return len(h.items) }
func (h *entryHeap) Swap(i, j int) { h.items[i], h.items[j] = h.items[j], h.items[i] }
func (h *entryHeap) Push(x any)    { h.items = append(h.items, x.(queued)) }

func (h *entryHeap) Less(i, j int) bool {
	a, b := h.items[i], h.items[j]
	return cmp.Or(CompareMembers(a.key, b.key), a.index-b.index) < 0
}

func (h *entryHeap) Pop() any {
	last := h.items[len(h.items)-1]
	h.items = h.items[:len(h.items)-1]
	return last
}

// The ranks of the sorts of member.
const (
	noneRank = iota
	numberRank
	stringRank
	bytesRank
	tupleRank
	frozenSetRank
	dataclassRank
	enumRank
	otherRank
)

// CompareMembers is the order of a set. None comes first, and then numbers, strings, bytes,
// tuples, frozensets, frozen dataclasses and members of enums, each sort in its own order. All
// other values count as equal, and so stay as they were added. It runs no Python code.
func CompareMembers(x, y Value) int {
	if sign, ok := CompareSimple(x, y); ok {
		return sign
	}
	rank, a := rankOf(x)
	otherSort, b := rankOf(y)
	if rank != otherSort {
		return rank - otherSort
	}
	switch a := a.(type) {
	case nil:
		return 0
	case String:
		return cmp.Compare(a, b.(String))
	case Bytes:
		return cmp.Compare(a, b.(Bytes))
	case Tuple:
		if Identical(a, b) {
			return 0
		}
		return slices.CompareFunc(a, b.(Tuple), CompareMembers)
	}
	sign, _ := compareNumbers(a, b)
	return sign
}

// rankOf returns the rank of a member's sort, and the number, text or tuple by which it is
// ordered within that, or nil.
func rankOf(x Value) (rank int, key Value) {
	switch v := Unwrap(x).(type) {
	case Constant:
		return noneRank, nil
	case Int, *BigInt, Bool, Float, Fraction:
		return numberRank, BoolAsInt(v)
	case String:
		return stringRank, v
	case Bytes:
		return bytesRank, v
	case Tuple:
		return tupleRank, v
	case *Set:
		return frozenSetRank, Tuple(v.Keys())
	case *Instance:
		if fields, ok := v.Fields(); ok {
			return dataclassRank, Tuple{String(v.class.name), fields}
		}
		if kind, members := v.class.Record(); kind == Enum {
			return enumRank, Tuple{String(v.class.name), MakeInt(slices.Index(members, x))}
		}
	}
	return otherRank, nil
}
