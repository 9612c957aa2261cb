package fast

import (
	"cmp"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/object"
)

// A set gives its members in the order of [object.CompareMembers]. They are sorted in place,
// and only when that order is about to be seen.

// sortSet puts the members of a set in order. No cursor notices, as a set that has one is sorted.
func (m *machine) sortSet(set word) {
	h := m.table(set)
	keys := m.items(h[contents])
	if m.extendOrder(h) == len(keys) {
		return
	}
	hashes := m.heap[h[contents].offset()+int(h[room]):]
	members := m.items(m.members(set))
	m.spend(len(members))
	if allAlike(members) {
		sortInts(members)
		for i, member := range members {
			keys[i], hashes[i] = member, m.hash(member)
		}
	} else {
		_, order := m.array(tupleKind, len(members))
		m.sortEntries(order, keys)
		for to, from := range order {
			members[to], order[to] = keys[from], hashes[from]
		}
		copy(keys, members)
		copy(hashes, order)
	}
	h[contents], h[ordered], h[oldest] = h[contents].slice(0, len(members)), h[live], min(h[oldest], 0)
	if h[slots] != 0 {
		m.fillIndex(h)
	}
}

// sortEntries fills order with the indices of the keys that have not been removed, from the
// least key. Comparisons are costly here, so a few keys are sorted by binary insertion.
func (m *machine) sortEntries(order, keys []word) {
	const short = 64
	n := 0
	for i, key := range keys {
		if key == unbound {
			continue
		}
		low, high := 0, n
		if len(order) > short {
			low = n
		}
		for low < high {
			middle := (low + high) / 2
			if m.compareDistinct(keys[order[middle]], key) < 0 {
				low = middle + 1
			} else {
				high = middle
			}
		}
		for j := n; j > low; j-- {
			order[j] = order[j-1]
		}
		order[low] = word(i)
		n++
	}
	if len(order) > short {
		slices.SortFunc(order, func(i, j word) int { return m.compareDistinct(keys[i], keys[j]) })
	}
}

// extendOrder looks at the entries that are not yet known to be in order, and returns how many are.
func (m *machine) extendOrder(h *[tableHeader]word) int {
	keys := m.items(h[contents])
	n := int(h[ordered])
	previous := unbound
	if n == len(keys) {
		return n
	}
	for i := n - 1; i >= max(int(h[oldest]), 0) && previous == unbound; i-- {
		previous = keys[i]
	}
	for ; n < len(keys); n++ {
		key := keys[n]
		if key == unbound {
			continue
		}
		if ascends := alike(previous, key) && previous < key; !ascends && previous != unbound && m.compareDistinct(previous, key) > 0 {
			break
		}
		previous = key
	}
	h[ordered] = word(n)
	return n
}

// popLeast removes the least member of a set, and returns it.
func (m *machine) popLeast(set word) word {
	const (
		fewUnsorted = 64  // are searched each time
		smallSet    = 512 // may be sorted again after those
	)
	h := (*[tableHeader]word)(m.writable(set))
	require(h[live] > 0)
	if unsorted := h[contents].length() - m.extendOrder(h); unsorted > fewUnsorted {
		if h[live] > smallSet && 8*unsorted < int(h[live]) {
			bail(aQueue) // the interpreter keeps a heap
		}
		m.sortSet(set)
	}
	keys := m.listed(set)
	for keys[h[oldest]] == unbound {
		h[oldest]++
	}
	least := int(h[oldest])
	for i := max(least+1, int(h[ordered])); i < len(keys); i++ {
		if keys[i] != unbound && m.compareDistinct(keys[i], keys[least]) < 0 {
			least = i
		}
	}
	member := keys[least]
	m.remove(set, least)
	return member
}

// compareDistinct compares two members of one set. Only the interpreter knows how to break a tie.
func (m *machine) compareDistinct(x, y word) (sign int) {
	if x.is(tupleKind) && y.is(tupleKind) {
		sign = m.compareMemberItems(m.items(x), m.items(y))
	} else {
		sign = m.compareMembers(x, y)
	}
	if sign == 0 && x != y {
		bail(aTie)
	}
	return sign
}

// The ranks of the sorts of member.
const (
	noneRank = iota
	numberRank
	stringRank
	tupleRank
	frozenSetRank
	dataclassRank
	enumRank
)

func (m *machine) rankOf(w word) int {
	switch {
	case w.isTuple():
		return tupleRank
	case w.isText():
		return stringRank
	case w.isReal():
		return numberRank
	case w == none:
		return noneRank
	case w.is(frozenKind):
		return frozenSetRank
	case w.is(recordKind):
		return dataclassRank
	case !w.is(objectKind) || !slices.Contains(m.classOf(w).members, w):
		bail(aTie)
	}
	return enumRank
}

// compareMembers is [object.CompareMembers].
func (m *machine) compareMembers(x, y word) int {
	if alike(x, y) || x == y {
		return cmp.Compare(x, y)
	}
	x, y = m.unwrap(x), m.unwrap(y)
	rank, other := m.rankOf(x), m.rankOf(y)
	switch {
	case rank != other || rank == noneRank:
		return rank - other
	case rank == numberRank:
		sign, ordered := m.compareReals(x, y)
		if !ordered {
			bail(aTie)
		}
		return sign
	case alike(x, y):
		return cmp.Compare(x, y)
	case rank < dataclassRank:
		return m.compareMemberItems(m.view(x), m.view(y))
	}
	a, b := m.classOf(x), m.classOf(y)
	if a.Type != b.Type && a.Name() != b.Name() {
		return strings.Compare(a.Name(), b.Name())
	}
	if a.record == object.Enum {
		return slices.Index(a.members, x) - slices.Index(b.members, y)
	}
	return m.compareMemberItems(m.fields(x), m.fields(y))
}

func (m *machine) compareMemberItems(xs, ys []word) int {
	for i := range min(len(xs), len(ys)) {
		x, y := xs[i], ys[i]
		if x == y {
			continue
		}
		if alike(x, y) {
			return cmp.Compare(x, y)
		}
		m.descend(4)
		sign := m.compareMembers(x, y)
		m.depth--
		if sign != 0 {
			return sign
		}
	}
	return len(xs) - len(ys)
}
