package arena

import (
	"cmp"
	"math/bits"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/object"
)

// A set gives its members in the order of [object.CompareMembers]. They are sorted in place,
// and only when that order is about to be seen.

// sortSet puts the members of a set in order. No cursor notices, as a set that has one is sorted.
func (m *Machine) sortSet(set word.Word) {
	h := m.table(set)
	keys := m.Items(h[word.Contents])
	dense := h[word.HashedFilter]|h[word.MixedKeys] == 0
	if int(h[word.Ordered]) == len(keys) || !dense && m.extendOrder(h) == len(keys) {
		return
	}
	hashes := m.Heap[h[word.Contents].Offset()+int(h[word.Room]):]
	m.spend(len(keys))
	if dense {
		listFilter(h, keys, hashes)
	} else {
		m.sortKeys(m.Items(m.Members(set)), keys, hashes)
	}
	h[word.Contents], h[word.Ordered], h[word.FirstLive] = h[word.Contents].Slice(0, int(h[word.Live])), h[word.Live], min(h[word.FirstLive], 0)
	if h[word.Slots] != 0 {
		m.fillIndex(h)
	}
}

// listFilter writes the dense keys of a table and their hashes, in the order of their bits, which is sorted order.
func listFilter(h *[word.TableHeader]word.Word, keys, hashes []word.Word) {
	n := 0
	for i, filter := range h[word.Filter:word.HashedFilter] {
		for ; filter != 0; filter &= filter - 1 {
			index := 64*i + bits.TrailingZeros64(uint64(filter))
			keys[n], hashes[n] = word.DenseKey(index), word.Word(index)*word.DenseHash
			n++
		}
	}
}

// sortKeys sorts the keys of a table with their hashes, and closes the gaps. It is given a copy of those that are left.
func (m *Machine) sortKeys(members, keys, hashes []word.Word) {
	if word.AllAlike(members) {
		word.Sort(members)
		for i, member := range members {
			keys[i], hashes[i] = member, m.hash(member)
		}
	} else {
		_, order := m.NewArray(word.TupleKind, len(members))
		m.sortEntries(order, keys)
		for to, from := range order {
			members[to], order[to] = keys[from], hashes[from]
		}
		copy(keys, members)
		copy(hashes, order)
	}
}

// sortEntries fills order with the indices of the keys that have not been removed, from the
// least key. Comparisons are costly here, so a few keys are sorted by binary insertion.
func (m *Machine) sortEntries(order, keys []word.Word) {
	const short = 64
	n := 0
	for i, key := range keys {
		if key == word.Unbound {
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
		order[low] = word.Word(i)
		n++
	}
	if len(order) > short {
		slices.SortFunc(order, func(i, j word.Word) int { return m.compareDistinct(keys[i], keys[j]) })
	}
}

// extendOrder looks at the entries that are not yet known to be in order, and returns how many are.
func (m *Machine) extendOrder(h *[word.TableHeader]word.Word) int {
	keys := m.Items(h[word.Contents])
	n := int(h[word.Ordered])
	previous := word.Unbound
	if n == len(keys) {
		return n
	}
	for i := n - 1; i >= max(int(h[word.FirstLive]), 0) && previous == word.Unbound; i-- {
		previous = keys[i]
	}
	for ; n < len(keys); n++ {
		key := keys[n]
		if key == word.Unbound {
			continue
		}
		if ascends := word.Alike(previous, key) && previous < key; !ascends && previous != word.Unbound && m.compareDistinct(previous, key) > 0 {
			break
		}
		previous = key
	}
	h[word.Ordered] = word.Word(n)
	return n
}

// popLeast removes the least member of a set, and returns it.
func (m *Machine) popLeast(set word.Word) word.Word {
	const (
		fewUnsorted = 64  // are searched each time
		smallSet    = 512 // may be sorted again after those
	)
	h := (*[word.TableHeader]word.Word)(m.writable(set))
	Require(h[word.Live] > 0)
	if unsorted := h[word.Contents].Length() - m.extendOrder(h); unsorted > fewUnsorted {
		if h[word.Live] > smallSet && 8*unsorted < int(h[word.Live]) {
			Bail(setAsQueue) // the interpreter keeps a heap
		}
		m.sortSet(set)
	}
	keys := m.listed(set)
	for keys[h[word.FirstLive]] == word.Unbound {
		h[word.FirstLive]++
	}
	least := int(h[word.FirstLive])
	for i := max(least+1, int(h[word.Ordered])); i < len(keys); i++ {
		if keys[i] != word.Unbound && m.compareDistinct(keys[i], keys[least]) < 0 {
			least = i
		}
	}
	member := keys[least]
	m.remove(set, least)
	return member
}

// compareDistinct compares two members of one set. Only the interpreter knows how to break a tie.
func (m *Machine) compareDistinct(x, y word.Word) (sign int) {
	if x.Is(word.TupleKind) && y.Is(word.TupleKind) {
		sign = m.compareMemberItems(m.Items(x), m.Items(y))
	} else {
		sign = m.compareMembers(x, y)
	}
	if sign == 0 && x != y {
		Bail(unorderedSet)
	}
	return sign
}

// Members of different types are ordered by these ranks.
const (
	noneRank = iota
	numberRank
	stringRank
	tupleRank
	frozenSetRank
	dataclassRank
	enumRank
)

func (m *Machine) rankOf(w word.Word) int {
	switch {
	case w.IsTuple():
		return tupleRank
	case w.IsText():
		return stringRank
	case w.IsReal():
		return numberRank
	case w == word.None:
		return noneRank
	case w.Is(word.FrozenSetKind):
		return frozenSetRank
	case w.Is(word.RecordKind):
		return dataclassRank
	case !w.Is(word.ObjectKind) || m.ClassOf(w).RecordKind != object.Enum || m.MemberIndex(w) < 0:
		Bail(unorderedSet)
	}
	return enumRank
}

// compareMembers is [object.CompareMembers].
func (m *Machine) compareMembers(x, y word.Word) int {
	if word.Alike(x, y) || x == y {
		return cmp.Compare(x, y)
	}
	x, y = m.Unwrap(x), m.Unwrap(y)
	rank, other := m.rankOf(x), m.rankOf(y)
	switch {
	case rank != other || rank == noneRank:
		return rank - other
	case rank == numberRank:
		sign, ordered := m.compareReals(x, y)
		if !ordered {
			Bail(unorderedSet)
		}
		return sign
	case word.Alike(x, y):
		return cmp.Compare(x, y)
	case rank < dataclassRank:
		return m.compareMemberItems(m.View(x), m.View(y))
	}
	a, b := m.ClassOf(x), m.ClassOf(y)
	if a.Type != b.Type && a.Name() != b.Name() {
		return strings.Compare(a.Name(), b.Name())
	}
	if a.RecordKind == object.Enum {
		return m.MemberIndex(x) - m.MemberIndex(y)
	}
	return m.compareMemberItems(m.Fields(x), m.Fields(y))
}

func (m *Machine) compareMemberItems(xs, ys []word.Word) int {
	for i := range min(len(xs), len(ys)) {
		x, y := xs[i], ys[i]
		if x == y {
			continue
		}
		if word.Alike(x, y) {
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
