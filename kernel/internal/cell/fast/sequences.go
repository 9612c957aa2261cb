package fast

import (
	"math"
	"slices"
)

// zip, enumerate and reversed are iterators that see changes to their lists. Over sequences
// they need only an index, so a loop is quick, and what is left can be listed at once.

// The layout of a zip of sequences. The length of its word is the number of its columns.
const (
	rowIndex   = iota // of the next row
	rowsStrict        // 1 if the columns must be equally long, and otherwise 0
	rowColumns        // each an array, a list or a range

	pastAllRows = 1 << 40 // as the index, once it has ended, though a list may grow
)

func (m *machine) zip(iterables []word, strict bool) word {
	isColumn := func(w word) bool { return w.within(pointKind, listKind) || w.is(rangeKind) }
	if slices.ContainsFunc(iterables, func(w word) bool { return !isColumn(w) }) {
		require(!strict)
		it, sources := m.array(zipKind, len(iterables))
		for i, iterable := range iterables {
			sources[i] = m.iterator(iterable)
		}
		return it
	}
	it, state := m.array(rowsKind, rowColumns+len(iterables))
	state[rowIndex], state[rowsStrict] = 0, word(boolean(strict).int())
	for i, column := range iterables {
		if column.within(pointKind, charKind) {
			column = m.snapshot(column)
		}
		state[rowColumns+i] = column
	}
	return it.slice(0, len(iterables))
}

func (m *machine) columns(rows word) []word { return m.header(rows)[rowColumns:][:rows.length()] }

// cell returns an item of a column.
func (m *machine) cell(column word, i int) word {
	if column.is(rangeKind) {
		h := m.header(column)
		return h[0] + word(i)*h[2]
	}
	return m.heap[m.contents(column).offset()+i]
}

// rowsLeft returns how many rows a zip would still give if no list changed.
func (m *machine) rowsLeft(rows word) int {
	state := m.header(rows)
	shortest := math.MaxInt
	longest := 0
	if state[rowIndex] == pastAllRows || rows.length() == 0 {
		return 0
	}
	for _, column := range m.columns(rows) {
		n := m.columnLength(column)
		shortest = min(shortest, n)
		longest = max(longest, n)
	}
	require(state[rowsStrict] == 0 || shortest == longest)
	return max(shortest-int(state[rowIndex]), 0)
}

func (m *machine) columnLength(column word) int {
	if column.is(rangeKind) {
		return new(m.rangeOf(column)).Len()
	}
	return m.contents(column).length()
}

// nextRow returns the next tuple of a zip of sequences, or unbound.
func (m *machine) nextRow(rows word) word {
	state := m.header(rows)
	if m.rowsLeft(rows) == 0 {
		state[rowIndex] = pastAllRows
		return unbound
	}
	row, items := m.array(tupleKind, rows.length())
	for k, column := range m.columns(rows) {
		items[k] = m.cell(column, int(state[rowIndex]))
	}
	state[rowIndex]++
	return m.finish(row)
}

// allRows uses up a zip of sequences, and returns its tuples as an array.
func (m *machine) allRows(rows word) word {
	state := m.header(rows)
	width := rows.length()
	all, items := m.array(tupleKind, m.rowsLeft(rows))
	at := m.alloc(len(items) * width)
	cells := m.heap[at:]
	first := int(state[rowIndex])
	for k, column := range m.columns(rows) {
		for i := range items {
			cells[i*width+k] = m.cell(column, first+i)
		}
	}
	for i := range items {
		items[i] = m.finish(ref(tupleKind, at+i*width, width))
	}
	state[rowIndex] = pastAllRows
	return all
}

func enumerate(m *machine, args []word, named options) word {
	require(len(args) == 1 || named[0] == unbound)
	start := optional(args, 1, named[0])
	if start == unbound {
		start = 0
	}
	require(start&1 == 0 && word(int32(start)) == start)
	return m.zip([]word{m.pack(rangeKind, start, 1<<62, integer(1)), args[0]}, false)
}

func reversed(m *machine, args []word) word {
	x := args[0]
	if x.is(recordKind) && m.classOf(x).isPlainTuple {
		x = m.unwrap(x)
	}
	if x.isList() {
		return m.pack(reversedKind, x.as(listKind), word(m.length(x)))
	}
	require(x.within(pointKind, tupleKind) || x.is(rangeKind) && m.length(x) <= refill)
	x = m.snapshot(x)
	return m.pack(reversedKind, x, word(x.length()))
}

// nextBackward returns the next item of reversed, or unbound.
func (m *machine) nextBackward(it word) word {
	state := m.header(it)
	items := m.view(state[0])
	left := int(state[1])
	if left == 0 || left > len(items) {
		state[1] = 0
		return unbound
	}
	state[1]--
	return items[left-1]
}
