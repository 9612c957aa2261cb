package arena

import (
	"slices"

	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/jit"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/stdlib"
)

func (m *Machine) startCursor(cursor *[word.CursorSize]word.Word, x word.Word) {
	switch x.Kind() {
	case word.CharKind, word.PointKind:
		x = m.snapshot(x)
		fallthrough
	case word.TupleKind, word.TextKind:
		m.spend(x.Length())
		cursor[0], cursor[1], cursor[2] = word.Word(word.TupleKind), word.Word(x.Offset()), word.Word(x.Offset()+x.Length())
	case word.ListKind:
		m.spend(m.Len(x))
		cursor[0], cursor[1] = x, 0
	case word.DequeKind:
		cursor[0], cursor[1], cursor[2] = x, 0, word.Word(m.Len(x))
	case word.RangeKind:
		r := m.rangeOf(x)
		cursor[0], cursor[1], cursor[2] = x, word.Int(r.Start), word.Word(r.Len())
		if r.Len() <= jit.FuelQuantum {
			cursor[0] = word.Int(r.Step)
			m.spend(r.Len())
		}
	case word.SetKind, word.FrozenSetKind:
		m.sortSet(x)
		fallthrough
	case word.DictKind, word.KeysKind, word.ValuesKind, word.ItemsKind:
		cursor[0], cursor[1], cursor[2] = x, 0, m.header(x)[word.Version]
	case word.ObjectKind, word.RecordKind:
		m.startCursor(cursor, m.iterable(x))
	default:
		cursor[0] = x
		if !x.IsIterator() {
			Bail(NotPlainData)
		}
	}
}

// advanceCursor returns a cursor's next item, or Unbound.
func (m *Machine) advanceCursor(cursor *[word.CursorSize]word.Word) word.Word {
	m.spend(1)
	x, at := cursor[0], cursor[1]
	switch x.Kind() {
	case word.TupleKind:
		if at < cursor[2] {
			cursor[1]++
			return m.Heap[at]
		}
	case word.DequeKind:
		Require(word.Word(m.Len(x)) == cursor[2])
		fallthrough
	case word.ListKind:
		if items := m.listed(x); int(at) < len(items) {
			cursor[1]++
			return items[at]
		}
	case word.RangeKind:
		x = m.header(x)[2]
		fallthrough
	case word.IntKind:
		if cursor[2] > 0 {
			cursor[1], cursor[2] = at+x, cursor[2]-1
			return at
		}
	case word.SetKind, word.FrozenSetKind, word.DictKind, word.KeysKind, word.ValuesKind, word.ItemsKind:
		Require(m.header(x)[word.Version] == cursor[2])
		at = max(at, m.header(x)[word.FirstLive])
		for keys := m.listed(x); int(at) < len(keys); at++ {
			if keys[at] != word.Unbound {
				cursor[1] = at + 1
				return m.viewItem(x, int(at))
			}
		}
	case word.SelectionKind:
		return m.nextSelection(&m.selections[x.Offset()])
	case word.GeneratorKind:
		return m.resume(x)
	default:
		return m.next(x)
	}
	cursor[0], cursor[1], cursor[2] = word.Word(word.TupleKind), 0, 0 // it stays at its end, though a list grows
	return word.Unbound
}

// Each calls f for the items of an iterable while it returns true.
func (m *Machine) Each(iterable word.Word, f func(word.Word) bool) {
	var cursor [word.CursorSize]word.Word
	m.startCursor(&cursor, iterable)
	for item := m.advanceCursor(&cursor); item != word.Unbound && f(item); {
		item = m.advanceCursor(&cursor)
	}
}

// iterator is iter(x).
func (m *Machine) iterator(x word.Word) word.Word {
	if x.IsIterator() {
		return x
	}
	it, cursor := m.NewArray(word.CursorKind, word.CursorSize)
	m.startCursor((*[word.CursorSize]word.Word)(cursor), x)
	return it
}

// next returns an iterator's next item, or Unbound.
func (m *Machine) next(it word.Word) word.Word {
	switch it.Kind() {
	case word.GeneratorKind:
		return m.resume(it)
	case word.CursorKind:
		return m.advanceCursor((*[word.CursorSize]word.Word)(m.Items(it)))
	case word.SequenceZipKind:
		return m.nextRow(it)
	case word.ReversedKind:
		return m.nextBackward(it)
	case word.ZipKind:
		row, items := m.NewArray(word.TupleKind, it.Length())
		for i, source := range m.Items(it) {
			items[i] = m.next(source)
			if items[i] == word.Unbound {
				return word.Unbound
			}
		}
		return m.Normalize(row)
	}
	return m.nextSelection(&m.selections[it.Offset()])
}

// nextSelection returns the next tuple of a selection, or Unbound.
func (m *Machine) nextSelection(s *selection) word.Word {
	if s.ended {
		return word.Unbound
	}
	row, items := m.NewArray(word.TupleKind, len(s.Sizes))
	for i, pool := range m.Items(s.pools) {
		items[i] = m.Heap[pool.Offset()+s.indices[i]]
	}
	s.ended = !s.Next(s.indices)
	return m.Normalize(row)
}

// resume runs a generator, on its registers where they lie in the heap.
func (m *Machine) resume(g word.Word) word.Word {
	state := m.Heap[g.Offset():]
	pc, blame := int(state[0]), m.pc
	Require(pc != word.Running)
	if pc == word.Ended {
		return word.Unbound
	}
	state[0] = word.Running
	m.push(word.GeneratorDepth)
	item, next := m.run((*ir.Registers)(state[1:1+ir.MaxRegisters]), m.instrs[pc])
	m.SP, m.pc = m.SP-word.GeneratorDepth, blame
	if next == nil {
		state[0] = word.Ended
		return word.Unbound
	}
	state[0] = word.Word(next.ID)
	return item
}

// A selection is an iterator over a product, or the like.
type selection struct {
	stdlib.Selection
	pools   word.Word
	indices []int
	ended   bool
}

var selectionKinds = []string{"product", "combinations", "permutations", "combinations_with_replacement"}

func (m *Machine) newSelection(name string, pools word.Word) word.Word {
	m.alloc(16) // so that selections meet the heap's limit too
	n := len(m.selections)
	m.selections = slices.Grow(m.selections, 1)[:n+1] // which reuses the slices of an earlier call
	s := &m.selections[n]
	s.Kind = name
	s.Sizes = s.Sizes[:0]
	s.pools = pools
	for _, pool := range m.Items(s.pools) {
		s.Sizes = append(s.Sizes, pool.Length())
	}
	s.indices = s.First(s.indices)
	s.ended = s.indices == nil
	if rows := s.bound(); rows <= fewRows {
		return m.listSelection(s, rows)
	}
	return word.Ref(word.SelectionKind, n, 0)
}

// fewRows is how many tuples of a selection are made at once, though a loop may not want them all.
const fewRows = 128

// bound returns the size of the whole product, or a number above fewRows.
func (s *selection) bound() int {
	rows := 1
	for _, size := range s.Sizes {
		rows = min(rows*size, fewRows+1)
	}
	return rows
}

// listSelection returns an iterator that machine code can advance: that of reversed, over
// the tuples from last to first. There are at most so many.
func (m *Machine) listSelection(s *selection, most int) word.Word {
	array, rows := m.NewArray(word.TupleKind, most)
	first := most
	for !s.ended {
		first--
		rows[first] = m.nextSelection(s)
	}
	return m.pack(word.ReversedKind, array.Slice(first, most), word.Word(most-first))
}

// selectionNative returns the native for a function of itertools.
func selectionNative(name string) *native {
	n := &native{least: 1, most: 2, keywords: []string{"r"}}
	if name == "product" {
		n = &native{most: ir.MaxRegisters, keywords: []string{"repeat"}}
	}
	n.run = func(m *Machine, args []word.Word, named keywordValues) word.Word {
		times := named[0]
		if name != "product" {
			Require(len(args) == 1 || times == word.Unbound)
			args, times = args[:1], optional(args, 1, times)
		}
		pools, all := m.NewArray(word.TupleKind, len(args))
		for i, arg := range args {
			all[i] = m.snapshot(arg)
		}
		switch {
		case name == "permutations" && (times == word.Unbound || times == word.None):
			times = word.Int(all[0].Length())
		case name == "product" && times == word.Unbound:
			times = word.Int(1)
		}
		Require(times.Int() >= 0)
		if times != word.Int(1) {
			pools = m.repeat(pools, times)
		}
		return m.newSelection(name, pools)
	}
	return n
}
