package arena

import (
	"math"
	"slices"

	"hypergame/kernel/internal/cell/arena/jit"
	"hypergame/kernel/internal/cell/arena/word"
)

// zip, enumerate and reversed are iterators that see changes to their lists. Over sequences
// they need only an index, so a loop is quick, and what is left can be listed at once.

func (m *Machine) zip(iterables []word.Word, strict bool) word.Word {
	isColumn := func(w word.Word) bool { return w.Within(word.PointKind, word.ListKind) || w.Is(word.RangeKind) }
	if slices.ContainsFunc(iterables, func(w word.Word) bool { return !isColumn(w) }) {
		Require(!strict)
		it, sources := m.NewArray(word.ZipKind, len(iterables))
		for i, iterable := range iterables {
			sources[i] = m.iterator(iterable)
		}
		return it
	}
	it, state := m.NewArray(word.SequenceZipKind, word.ZipColumns+len(iterables))
	state[word.ZipIndex], state[word.ZipStrict] = 0, word.Word(word.Bool(strict).Int())
	for i, column := range iterables {
		if column.Within(word.PointKind, word.CharKind) {
			column = m.snapshot(column)
		}
		state[word.ZipColumns+i] = column
	}
	return it.Slice(0, len(iterables))
}

func (m *Machine) columns(rows word.Word) []word.Word {
	return m.header(rows)[word.ZipColumns:][:rows.Length()]
}

// columnItem returns an item of a column.
func (m *Machine) columnItem(column word.Word, i int) word.Word {
	if column.Is(word.RangeKind) {
		h := m.header(column)
		return h[0] + word.Word(i)*h[2]
	}
	return m.Heap[m.contents(column).Offset()+i]
}

// rowsLeft returns how many rows a zip would still give if no list changed.
func (m *Machine) rowsLeft(rows word.Word) int {
	state := m.header(rows)
	shortest := math.MaxInt
	longest := 0
	if state[word.ZipIndex] == word.ZipEnded || rows.Length() == 0 {
		return 0
	}
	for _, column := range m.columns(rows) {
		n := m.columnLength(column)
		shortest = min(shortest, n)
		longest = max(longest, n)
	}
	Require(state[word.ZipStrict] == 0 || shortest == longest)
	return max(shortest-int(state[word.ZipIndex]), 0)
}

func (m *Machine) columnLength(column word.Word) int {
	if column.Is(word.RangeKind) {
		return new(m.rangeOf(column)).Len()
	}
	return m.contents(column).Length()
}

// nextRow returns the next tuple of a zip of sequences, or Unbound.
func (m *Machine) nextRow(rows word.Word) word.Word {
	state := m.header(rows)
	if m.rowsLeft(rows) == 0 {
		state[word.ZipIndex] = word.ZipEnded
		return word.Unbound
	}
	row, items := m.NewArray(word.TupleKind, rows.Length())
	for k, column := range m.columns(rows) {
		items[k] = m.columnItem(column, int(state[word.ZipIndex]))
	}
	state[word.ZipIndex]++
	return m.Normalize(row)
}

// allRows uses up a zip of sequences, and returns its tuples as an array.
func (m *Machine) allRows(rows word.Word) word.Word {
	state := m.header(rows)
	width := rows.Length()
	all, items := m.NewArray(word.TupleKind, m.rowsLeft(rows))
	at := m.alloc(len(items) * width)
	cells := m.Heap[at:]
	first := int(state[word.ZipIndex])
	for k, column := range m.columns(rows) {
		for i := range items {
			cells[i*width+k] = m.columnItem(column, first+i)
		}
	}
	for i := range items {
		items[i] = m.Normalize(word.Ref(word.TupleKind, at+i*width, width))
	}
	state[word.ZipIndex] = word.ZipEnded
	return all
}

func enumerate(m *Machine, args []word.Word, named keywordValues) word.Word {
	Require(len(args) == 1 || named[0] == word.Unbound)
	start := optional(args, 1, named[0])
	if start == word.Unbound {
		start = 0
	}
	Require(start&1 == 0 && word.Word(int32(start)) == start)
	return m.zip([]word.Word{m.pack(word.RangeKind, start, 1<<62, word.Int(1)), args[0]}, false)
}

func reversed(m *Machine, args []word.Word) word.Word {
	x := args[0]
	if x.Is(word.RecordKind) && m.ClassOf(x).ActsAsTuple {
		x = m.Unwrap(x)
	}
	if x.IsList() {
		return m.pack(word.ReversedKind, x.As(word.ListKind), word.Word(m.Len(x)))
	}
	Require(x.Within(word.PointKind, word.TupleKind) || x.Is(word.RangeKind) && m.Len(x) <= jit.FuelQuantum)
	x = m.snapshot(x)
	return m.pack(word.ReversedKind, x, word.Word(x.Length()))
}

// nextBackward returns the next item of reversed, or Unbound.
func (m *Machine) nextBackward(it word.Word) word.Word {
	state := m.header(it)
	items := m.View(state[0])
	left := int(state[1])
	if left == 0 || left > len(items) {
		state[1] = 0
		return word.Unbound
	}
	state[1]--
	return items[left-1]
}
