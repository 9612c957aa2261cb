package arena

import (
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

func (m *Machine) header(w word.Word) []word.Word { return m.Heap[w.Offset():] }

// writable returns the header of a container that is about to change.
func (m *Machine) writable(w word.Word) []word.Word {
	h := m.header(w)
	if h[word.Capacity] == word.ReadOnly {
		Bail(writesConstant)
	}
	return h
}

// newList returns a list of some items, with room for at least n.
func (m *Machine) newList(k word.Kind, items []word.Word, n int) word.Word {
	n = max(n, len(items))
	if n > word.MaxLength {
		Bail(TooLarge)
	}
	at := m.alloc(word.ListHeader + n)
	h := m.Heap[at:]
	h[word.Contents], h[word.Capacity] = word.Ref(word.TupleKind, at+word.ListHeader, len(items)), word.Word(n)
	for i, item := range items {
		h[word.ListHeader+i] = item
	}
	return word.Ref(k, at, 0)
}

// listOf returns a list that takes a new array for its own.
func (m *Machine) listOf(k word.Kind, array word.Word) word.Word {
	return word.Ref(k, m.pack(k, array.As(word.TupleKind), word.Word(array.Length())).Offset(), 0)
}

func (m *Machine) listed(list word.Word) []word.Word { return m.Items(m.Heap[list.Offset()]) }

// push appends to a list if there is room.
func push(heap []word.Word, list, item word.Word) bool {
	items := &heap[list.Offset()]
	n := items.Length()
	if word.Word(n) >= heap[list.Offset()+word.Capacity] {
		return false
	}
	heap[items.Offset()+n] = item
	*items += 1 << 8
	return true
}

// resize gives a list a new length, and returns its items.
func (m *Machine) resize(list word.Word, n int) []word.Word {
	h := m.writable(list)
	if word.Word(n) > h[word.Capacity] {
		grown, room := m.NewArray(word.TupleKind, max(n, min(2*n+4, word.MaxLength)))
		copy(room, m.Items(h[word.Contents]))
		h[word.Contents], h[word.Capacity] = grown, word.Word(len(room))
	}
	h[word.Contents] = h[word.Contents].Slice(0, n)
	return m.Items(h[word.Contents])
}

// splice replaces the items of a list from one index to another. The new ones
// must not be its own.
func (m *Machine) splice(list word.Word, from, to int, items []word.Word) {
	old := m.listed(list)
	all := m.resize(list, len(old)-(to-from)+len(items))
	copy(all[from+len(items):], old[to:])
	copy(all[from:], items)
	m.spend(len(all) >> 4)
}

// add adds an item to a list or a set.
func (m *Machine) add(container, item word.Word) {
	if !container.IsList() {
		m.insert(container, item)
	} else if !push(m.Heap, container, item) {
		all := m.resize(container, len(m.listed(container))+1)
		all[len(all)-1] = item
	}
}

// extend adds items to a list, a set or a dict.
func (m *Machine) extend(container, iterable word.Word) {
	switch {
	case container.Is(word.DictKind):
		m.update(container, iterable)
	case container.IsSet():
		m.insertAll(container, iterable)
	case iterable.IsIterator() && !iterable.Is(word.SelectionKind): // it may look at the list as that grows
		m.Each(iterable, func(item word.Word) bool {
			m.add(container, item)
			return true
		})
	default:
		items := m.View(iterable)
		n := len(m.listed(container))
		copy(m.resize(container, n+len(items))[n:], items)
	}
}

// Array returns the items of an iterable as an array, which may be its own.
func (m *Machine) Array(w word.Word) word.Word {
	w = m.contents(w)
	if w.IsArray() {
		return w
	}
	return m.snapshot(w)
}

// View returns the items of an iterable, in a slice that may be its own.
func (m *Machine) View(w word.Word) []word.Word { return m.Items(m.Array(w)) }

// snapshot returns the items of an iterable as an array, of the kind of a tuple.
func (m *Machine) snapshot(w word.Word) word.Word {
	switch w.Kind() {
	case word.TupleKind, word.TextKind:
		return w.As(word.TupleKind)
	case word.CharKind:
		return m.pack(word.TupleKind, w)
	case word.PointKind:
		x, y := w.Coordinates()
		return m.pack(word.TupleKind, x, y)
	case word.ListKind, word.DequeKind:
		return m.pack(word.TupleKind, m.listed(w)...)
	case word.RangeKind:
		r := m.rangeOf(w)
		tuple, items := m.NewArray(word.TupleKind, r.Len())
		for i := range items {
			items[i] = word.Int(r.Start + i*r.Step)
		}
		return tuple
	case word.SetKind, word.FrozenSetKind:
		m.sortSet(w)
		return m.Members(w)
	case word.DictKind, word.KeysKind:
		return m.Members(w)
	case word.ValuesKind, word.ItemsKind:
		array, items := m.NewArray(word.TupleKind, m.Len(w))
		for i, key := range m.listed(w) {
			if key != word.Unbound {
				items[0], items = m.viewItem(w, i), items[1:]
			}
		}
		return array
	case word.GeneratorKind:
		sp, pc := m.SP, m.pc
		r := m.pushFrame(m.drain, 0)
		r[0] = w
		all, _ := m.run(r, m.drain.Entry)
		m.SP, m.pc = sp, pc
		return m.contents(all)
	case word.SequenceZipKind:
		return m.allRows(w)
	case word.ObjectKind, word.RecordKind:
		return m.snapshot(m.iterable(w))
	}
	all := m.newList(word.ListKind, nil, 8)
	m.Each(w, func(item word.Word) bool {
		m.add(all, item)
		return true
	})
	return m.Heap[all.Offset()]
}

// copyItems is snapshot in an array that nothing else holds.
func (m *Machine) copyItems(w word.Word) word.Word {
	if w.HasClass() {
		w = m.iterable(w)
	}
	if w.IsArray() {
		return m.pack(word.TupleKind, m.Items(w)...)
	}
	return m.snapshot(w)
}

func (m *Machine) rangeOf(w word.Word) object.Range {
	h := m.header(w)
	return object.Range{Start: int(h[0] >> 1), Stop: int(h[1] >> 1), Step: int(h[2] >> 1)}
}

// Len is len(w).
func (m *Machine) Len(w word.Word) int {
	switch w.Kind() {
	case word.CharKind:
		return 1
	case word.PointKind:
		return 2
	case word.TextKind, word.TupleKind:
		return w.Length()
	case word.ListKind, word.DequeKind:
		return m.Heap[w.Offset()].Length()
	case word.SetKind, word.FrozenSetKind, word.DictKind, word.KeysKind, word.ValuesKind, word.ItemsKind:
		return int(m.header(w)[word.Live])
	case word.ObjectKind, word.RecordKind:
		return m.lengthOfInstance(w)
	}
	Require(w.Is(word.RangeKind))
	n := new(m.rangeOf(w)).Len()
	Require(word.Fits(int64(n)))
	return n
}

// itemIndex returns the index that a key names among n items.
func (m *Machine) itemIndex(key word.Word, n int) int {
	if key.Is(word.RecordKind) {
		Require(m.ClassOf(key).ActsAsInt)
		key = m.Unwrap(key)
	}
	i := key.Int()
	if i < 0 {
		i += n
	}
	Require(uint(i) < uint(n))
	return i
}

func (m *Machine) index(x, key word.Word) word.Word {
	switch {
	case x.Is(word.RangeKind):
		r := m.rangeOf(x)
		return word.Int(r.Start + r.Step*m.itemIndex(key, r.Len()))
	case x.HasClass():
		return m.indexInstance(x, key)
	case x.Is(word.OpaqueKind):
		Bail(NotPlainData)
	}
	Require(x.IsTuple() || x.IsText() || x.IsList())
	items := m.View(x)
	return items[m.itemIndex(key, len(items))]
}

func (m *Machine) setIndex(x, key, value word.Word) {
	if x.Is(word.DictKind) {
		m.put(x, key, value)
		return
	}
	Require(x.IsList())
	items := m.Items(m.writable(x)[word.Contents])
	items[m.itemIndex(key, len(items))] = value
}

// pop removes an item of a list or an entry of a dict, and returns it. A key that
// is missing gives the fallback, if that is not unbound.
func (m *Machine) pop(x, key, fallback word.Word) word.Word {
	if x.Is(word.DictKind) {
		i := m.find(x, key)
		Require(i >= 0 || fallback != word.Unbound)
		if i < 0 {
			return fallback
		}
		m.remove(x, i)
		return *m.value(x, i)
	}
	Require(x.IsList())
	h := m.writable(x)
	i := m.itemIndex(key, h[word.Contents].Length())
	item := m.Items(h[word.Contents])[i]
	if i == 0 {
		h[word.Contents], h[word.Capacity] = h[word.Contents].Slice(1, h[word.Contents].Length()), h[word.Capacity]-1
	} else {
		m.splice(x, i, i+1, nil)
	}
	return item
}

func sliceBound(w word.Word, fallback int) int {
	if w == word.None {
		return fallback
	}
	return w.Int()
}

func clamp(i, n int) int {
	if i < 0 {
		i += n
	}
	return min(max(i, 0), n)
}

// sliceIndices returns the indices of a slice of n items.
func sliceIndices(bounds [3]word.Word, n int) object.Range {
	switch step := sliceBound(bounds[2], 1); {
	case step == 1:
		from := clamp(sliceBound(bounds[0], 0), n)
		return object.Range{Start: from, Stop: max(from, clamp(sliceBound(bounds[1], n), n)), Step: 1}
	case step < 0:
		return object.Range{Start: sliceBound(bounds[0], n), Stop: sliceBound(bounds[1], -n-1), Step: step}.Within(n)
	default:
		Require(step != 0)
		return object.Range{Start: sliceBound(bounds[0], 0), Stop: sliceBound(bounds[1], n), Step: step}.Within(n)
	}
}

func (m *Machine) slice(x word.Word, bounds [3]word.Word) word.Word {
	array := x
	switch {
	case x.Is(word.RangeKind):
		return m.sliceBoxed(x, bounds)
	case x.Is(word.CharKind):
		array = m.pack(word.TextKind, x)
	case x.Is(word.PointKind):
		array = m.snapshot(x)
	case x.Is(word.ListKind):
		array = m.Heap[x.Offset()]
	case x.HasClass():
		return m.slice(m.baseFor(x, code.Index), bounds)
	default:
		Require(x.IsArray())
	}
	r := sliceIndices(bounds, array.Length())
	if r.Step == 1 && !x.IsList() {
		return m.Normalize(array.Slice(r.Start, r.Stop))
	}
	from := m.Items(array)
	if r.Step == 1 {
		return m.newList(word.ListKind, from[r.Start:r.Stop], 0)
	}
	part, items := m.NewArray(word.Kind(array), r.Len())
	for i := range items {
		items[i] = from[r.Start+i*r.Step]
	}
	if x.IsList() {
		return m.listOf(word.ListKind, part)
	}
	return m.Normalize(part)
}

// setSlice assigns a tuple's items to a slice, or for Unbound deletes it.
func (m *Machine) setSlice(list word.Word, bounds [3]word.Word, tuple word.Word) {
	Require(list.Is(word.ListKind))
	var items []word.Word
	if tuple != word.Unbound {
		items = m.Items(tuple)
	}
	all := m.Items(m.writable(list)[word.Contents])
	r := sliceIndices(bounds, len(all))
	if sliceBound(bounds[2], 1) == 1 {
		m.splice(list, r.Start, r.Stop, items)
		return
	}
	Require(tuple != word.Unbound && len(items) == r.Len())
	for i, item := range items {
		all[r.Start+i*r.Step] = item
	}
}

// unpack fills the targets of a, b, … = x. The one at star, if any, takes a list.
func (m *Machine) unpack(x word.Word, targets []word.Word, star int) {
	if x.IsIterator() && star < 0 { // it may have no end
		for i := range targets {
			targets[i] = m.next(x)
			Require(targets[i] != word.Unbound)
		}
		Require(m.next(x) == word.Unbound)
		return
	}
	items := m.View(x)
	if star < 0 {
		Require(len(items) == len(targets))
		copy(targets, items)
		return
	}
	end := len(items) - (len(targets) - star - 1)
	Require(end >= star)
	copy(targets, items[:star])
	targets[star] = m.newList(word.ListKind, items[star:end], 0)
	copy(targets[star+1:], items[end:])
}

// search returns the first index of an item equal to x, or -1.
func (m *Machine) search(items []word.Word, x word.Word) int {
	m.spend(len(items) >> 2)
	for i, item := range items {
		switch {
		case item == x:
			return i
		case word.Alike(item, x):
		case item.Is(word.TupleKind) && x.Is(word.TupleKind):
			if uint32(item) == uint32(x) && m.equalItems(m.Items(item), m.Items(x)) {
				return i
			}
		case m.equalItem(item, x):
			return i
		}
	}
	return -1
}
