package arena

import "hypergame/kernel/internal/cell/arena/word"

// alloc returns the offset of n words, which are not cleared.
func (m *Machine) alloc(n int) int {
	at := m.Top
	m.Top += n
	if m.Top > len(m.Heap) {
		m.Top = at
		Bail(heapFull)
	}
	return at
}

// NewArray returns a new array, and its items to fill in.
func (m *Machine) NewArray(k word.Kind, n int) (word.Word, []word.Word) {
	if n > word.MaxLength {
		Bail(TooLarge)
	}
	at := m.alloc(n)
	return word.Ref(k, at, n), m.Heap[at : at+n]
}

// Items returns the items of an array, where they lie in the heap.
func (m *Machine) Items(array word.Word) []word.Word {
	return m.Heap[array.Offset() : array.Offset()+array.Length()]
}

// pack returns a new array of the items.
func (m *Machine) pack(k word.Kind, items ...word.Word) word.Word {
	w, to := m.NewArray(k, len(items))
	copyShort(to, items)
	return w
}

// copyShort is copy for slices that are mostly too short to repay its call.
func copyShort(to, from []word.Word) {
	for i, item := range from { //nolint:staticcheck // as the comment says
		to[i] = item
	}
}

// tuple returns a tuple of items. A pair of small ints is always a point, so equal pairs are equal words.
func (m *Machine) tuple(items ...word.Word) word.Word {
	return m.Normalize(m.pack(word.TupleKind, items...))
}

// push returns n words of the stack, which the caller gives back through SP.
func (m *Machine) push(n int) []word.Word {
	m.SP += n
	if m.SP > len(m.Stack) {
		Bail(stackFull)
	}
	return m.Stack[m.SP-n : m.SP]
}

// descend counts a level of a nested value. The caller lowers depth again.
func (m *Machine) descend(items int) {
	m.depth++
	if m.depth > maxDepth {
		Bail(tooDeep)
	}
	m.spend(items)
}

// Normalize returns a new array in its standard form. That is a character for a string of
// length 1, and a point for a pair of small ints.
func (m *Machine) Normalize(array word.Word) word.Word {
	switch uint32(array) {
	case uint32(word.TextKind) | 1<<8:
		return m.Heap[array.Offset()]
	case word.PairTag:
		if w, ok := word.Point(m.Heap[array.Offset()], m.Heap[array.Offset()+1]); ok {
			return w
		}
	}
	return array
}
