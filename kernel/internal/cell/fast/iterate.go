package fast

import (
	"slices"

	"hypergame/kernel/internal/cell/stdlib"
)

// A cursor is what a loop goes through, and two words that depend on its kind:
//
//	a tuple      the offsets of the next item and of the end
//	a list       the next index
//	a deque      the next index, and its length
//	a range      the next item, and how many are left
//	an int       the same, for a range with that step whose work has been counted
//	a table      the next index, and its version; likewise a view
//	an iterator  nothing
const cursorSize = 3

func (m *machine) start(cursor *[cursorSize]word, x word) {
	switch x.kind() {
	case charKind, pointKind:
		x = m.snapshot(x)
		fallthrough
	case tupleKind, textKind:
		m.spend(x.length())
		cursor[0], cursor[1], cursor[2] = word(tupleKind), word(x.offset()), word(x.offset()+x.length())
	case listKind:
		m.spend(m.length(x))
		cursor[0], cursor[1] = x, 0
	case dequeKind:
		cursor[0], cursor[1], cursor[2] = x, 0, word(m.length(x))
	case rangeKind:
		r := m.rangeOf(x)
		cursor[0], cursor[1], cursor[2] = x, integer(r.Start), word(r.Len())
		if r.Len() <= refill {
			cursor[0] = integer(r.Step)
			m.spend(r.Len())
		}
	case setKind, frozenKind:
		m.sortSet(x)
		fallthrough
	case dictKind, keysKind, valuesKind, itemsKind:
		cursor[0], cursor[1], cursor[2] = x, 0, m.header(x)[version]
	case objectKind, recordKind:
		m.start(cursor, m.iterable(x))
	default:
		cursor[0] = x
		if !x.isLazy() {
			bail(anObject)
		}
	}
}

// advance returns a cursor's next item, or unbound.
func (m *machine) advance(cursor *[cursorSize]word) word {
	m.spend(1)
	x, at := cursor[0], cursor[1]
	switch x.kind() {
	case tupleKind:
		if at < cursor[2] {
			cursor[1]++
			return m.heap[at]
		}
	case dequeKind:
		require(word(m.length(x)) == cursor[2])
		fallthrough
	case listKind:
		if items := m.listed(x); int(at) < len(items) {
			cursor[1]++
			return items[at]
		}
	case rangeKind:
		x = m.header(x)[2]
		fallthrough
	case intKind:
		if cursor[2] > 0 {
			cursor[1], cursor[2] = at+x, cursor[2]-1
			return at
		}
	case setKind, frozenKind, dictKind, keysKind, valuesKind, itemsKind:
		require(m.header(x)[version] == cursor[2])
		at = max(at, m.header(x)[oldest])
		for keys := m.listed(x); int(at) < len(keys); at++ {
			if keys[at] != unbound {
				cursor[1] = at + 1
				return m.shown(x, int(at))
			}
		}
	case selectionKind:
		return m.selected(&m.selections[x.offset()])
	case generatorKind:
		return m.resume(x)
	default:
		return m.next(x)
	}
	cursor[0], cursor[1], cursor[2] = word(tupleKind), 0, 0 // it stays at its end, though a list grows
	return unbound
}

// each calls f for the items of an iterable while it returns true.
func (m *machine) each(iterable word, f func(word) bool) {
	var cursor [cursorSize]word
	m.start(&cursor, iterable)
	for item := m.advance(&cursor); item != unbound && f(item); {
		item = m.advance(&cursor)
	}
}

// iterator is iter(x).
func (m *machine) iterator(x word) word {
	if x.isLazy() {
		return x
	}
	it, cursor := m.array(cursorKind, cursorSize)
	m.start((*[cursorSize]word)(cursor), x)
	return it
}

// next returns an iterator's next item, or unbound.
func (m *machine) next(it word) word {
	switch it.kind() {
	case generatorKind:
		return m.resume(it)
	case cursorKind:
		return m.advance((*[cursorSize]word)(m.items(it)))
	case rowsKind:
		return m.nextRow(it)
	case reversedKind:
		return m.nextBackward(it)
	case zipKind:
		row, items := m.array(tupleKind, it.length())
		for i, source := range m.items(it) {
			items[i] = m.next(source)
			if items[i] == unbound {
				return unbound
			}
		}
		return m.finish(row)
	}
	return m.selected(&m.selections[it.offset()])
}

// selected returns the next tuple of a selection, or unbound.
func (m *machine) selected(s *selection) word {
	if s.ended {
		return unbound
	}
	row, items := m.array(tupleKind, len(s.Sizes))
	for i, pool := range m.items(s.pools) {
		items[i] = m.heap[pool.offset()+s.indices[i]]
	}
	s.ended = !s.Next(s.indices)
	return m.finish(row)
}

const (
	running, ended = -1, -2 // in place of where a generator resumes
	generatorDepth = 8      // words of stack, so that generators within generators meet the limit on depth
)

// resume runs a generator, on its registers where they lie in the heap.
func (m *machine) resume(g word) word {
	state := m.heap[g.offset():]
	pc, blame := int(state[0]), m.pc
	require(pc != running)
	if pc == ended {
		return unbound
	}
	state[0] = running
	m.push(generatorDepth)
	item, next := m.run((*registers)(state[1:1+frameSize]), m.instrs[pc])
	m.sp, m.pc = m.sp-generatorDepth, blame
	if next == nil {
		state[0] = ended
		return unbound
	}
	state[0] = word(next.id)
	return item
}

// A selection is an iterator over a product, or the like.
type selection struct {
	stdlib.Selection
	pools   word
	indices []int
	ended   bool
}

var selectionKinds = []string{"product", "combinations", "permutations", "combinations_with_replacement"}

func (m *machine) newSelection(name string, pools word) word {
	m.alloc(16) // so that selections meet the heap's limit too
	n := len(m.selections)
	m.selections = slices.Grow(m.selections, 1)[:n+1] // with the slices of an earlier call
	s := &m.selections[n]
	s.Kind = name
	s.Sizes = s.Sizes[:0]
	s.pools = pools
	for _, pool := range m.items(s.pools) {
		s.Sizes = append(s.Sizes, pool.length())
	}
	s.indices = s.First(s.indices)
	s.ended = s.indices == nil
	return ref(selectionKind, n, 0)
}

// selecting returns the native for a function of itertools.
func selecting(name string) *native {
	n := &native{least: 1, most: 2, keywords: []string{"r"}}
	if name == "product" {
		n = &native{most: frameSize, keywords: []string{"repeat"}}
	}
	n.run = func(m *machine, args []word, named options) word {
		times := named[0]
		if name != "product" {
			require(len(args) == 1 || times == unbound)
			args, times = args[:1], optional(args, 1, times)
		}
		pools, all := m.array(tupleKind, len(args))
		for i, arg := range args {
			all[i] = m.snapshot(arg)
		}
		switch {
		case name == "permutations" && (times == unbound || times == none):
			times = integer(all[0].length())
		case name == "product" && times == unbound:
			times = integer(1)
		}
		require(times.int() >= 0)
		if times != integer(1) {
			pools = m.repeat(pools, times)
		}
		return m.newSelection(name, pools)
	}
	return n
}
