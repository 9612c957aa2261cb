package fast

import (
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// The header of a list. That of a table starts in the same way.
const (
	contents = iota // an array
	capacity        // how far that may grow in place
	listHeader

	readOnly word = -1 // as a capacity

)

const listRoom = 32 // the capacity of a list that starts empty

func (m *machine) header(w word) []word { return m.heap[w.offset():] }

// writable returns the header of a container that is about to change.
func (m *machine) writable(w word) []word {
	h := m.header(w)
	if h[capacity] == readOnly {
		bail(aWrite)
	}
	return h
}

// newList returns a list of some items, with room for at least n.
func (m *machine) newList(k kind, items []word, n int) word {
	n = max(n, len(items))
	if n > maxLength {
		bail(tooLarge)
	}
	at := m.alloc(listHeader + n)
	h := m.heap[at:]
	h[contents], h[capacity] = ref(tupleKind, at+listHeader, len(items)), word(n)
	for i, item := range items {
		h[listHeader+i] = item
	}
	return ref(k, at, 0)
}

// wrap returns a list that takes a new array for its own.
func (m *machine) wrap(k kind, array word) word {
	return ref(k, m.pack(k, array.as(tupleKind), word(array.length())).offset(), 0)
}

func (m *machine) listed(list word) []word { return m.items(m.heap[list.offset()]) }

// push appends to a list if there is room.
func push(heap []word, list, item word) bool {
	items := &heap[list.offset()]
	n := items.length()
	if word(n) >= heap[list.offset()+capacity] {
		return false
	}
	heap[items.offset()+n] = item
	*items += 1 << 8
	return true
}

// resize gives a list a new length, and returns its items.
func (m *machine) resize(list word, n int) []word {
	h := m.writable(list)
	if word(n) > h[capacity] {
		grown, room := m.array(tupleKind, max(n, min(2*n+4, maxLength)))
		copy(room, m.items(h[contents]))
		h[contents], h[capacity] = grown, word(len(room))
	}
	h[contents] = h[contents].slice(0, n)
	return m.items(h[contents])
}

// splice replaces the items of a list from one index to another. The new ones
// must not be its own.
func (m *machine) splice(list word, from, to int, items []word) {
	old := m.listed(list)
	all := m.resize(list, len(old)-(to-from)+len(items))
	copy(all[from+len(items):], old[to:])
	copy(all[from:], items)
	m.spend(len(all) >> 4)
}

// add adds an item to a list or a set.
func (m *machine) add(container, item word) {
	if !container.isList() {
		m.insert(container, item)
	} else if !push(m.heap, container, item) {
		all := m.resize(container, len(m.listed(container))+1)
		all[len(all)-1] = item
	}
}

// extend adds items to a list, a set or a dict.
func (m *machine) extend(container, iterable word) {
	switch {
	case container.is(dictKind):
		m.update(container, iterable)
	case container.isSet():
		m.insertAll(container, iterable)
	case iterable.isLazy() && !iterable.is(selectionKind): // it may look at the list as that grows
		m.each(iterable, func(item word) bool {
			m.add(container, item)
			return true
		})
	default:
		items := m.view(iterable)
		n := len(m.listed(container))
		copy(m.resize(container, n+len(items))[n:], items)
	}
}

// view returns the items of an iterable, in a slice that may be its own.
func (m *machine) view(w word) []word {
	w = m.contents(w)
	if !w.isArray() {
		w = m.snapshot(w)
	}
	return m.items(w)
}

// snapshot returns the items of an iterable as an array, of the kind of a tuple.
func (m *machine) snapshot(w word) word {
	switch w.kind() {
	case tupleKind, textKind:
		return w.as(tupleKind)
	case charKind:
		return m.pack(tupleKind, w)
	case pointKind:
		x, y := w.coordinates()
		return m.pack(tupleKind, x, y)
	case listKind, dequeKind:
		return m.pack(tupleKind, m.listed(w)...)
	case rangeKind:
		r := m.rangeOf(w)
		tuple, items := m.array(tupleKind, r.Len())
		for i := range items {
			items[i] = integer(r.Start + i*r.Step)
		}
		return tuple
	case setKind, frozenKind:
		m.sortSet(w)
		return m.members(w)
	case dictKind, keysKind:
		return m.members(w)
	case valuesKind, itemsKind:
		array, items := m.array(tupleKind, m.length(w))
		for i, key := range m.listed(w) {
			if key != unbound {
				items[0], items = m.shown(w, i), items[1:]
			}
		}
		return array
	case rowsKind:
		return m.allRows(w)
	case objectKind, recordKind:
		return m.snapshot(m.iterable(w))
	}
	all := m.newList(listKind, nil, 8)
	m.each(w, func(item word) bool {
		m.add(all, item)
		return true
	})
	return m.heap[all.offset()]
}

// fresh is snapshot in an array that nothing else holds.
func (m *machine) fresh(w word) word {
	if w.hasClass() {
		w = m.iterable(w)
	}
	if w.isArray() {
		return m.pack(tupleKind, m.items(w)...)
	}
	return m.snapshot(w)
}

func (m *machine) rangeOf(w word) object.Range {
	h := m.header(w)
	return object.Range{Start: int(h[0] >> 1), Stop: int(h[1] >> 1), Step: int(h[2] >> 1)}
}

func (m *machine) length(w word) int {
	switch w.kind() {
	case charKind:
		return 1
	case pointKind:
		return 2
	case textKind, tupleKind:
		return w.length()
	case listKind, dequeKind:
		return m.heap[w.offset()].length()
	case setKind, frozenKind, dictKind, keysKind, valuesKind, itemsKind:
		return int(m.header(w)[live])
	case objectKind, recordKind:
		return m.lengthOfInstance(w)
	}
	require(w.is(rangeKind))
	n := new(m.rangeOf(w)).Len()
	require(fits(int64(n)))
	return n
}

// itemIndex returns the index that a key names among n items.
func (m *machine) itemIndex(key word, n int) int {
	if key.is(recordKind) {
		require(m.classOf(key).isPlainInt)
		key = m.unwrap(key)
	}
	i := key.int()
	if i < 0 {
		i += n
	}
	require(uint(i) < uint(n))
	return i
}

func (m *machine) index(x, key word) word {
	switch {
	case x.is(rangeKind):
		r := m.rangeOf(x)
		return integer(r.Start + r.Step*m.itemIndex(key, r.Len()))
	case x.hasClass():
		return m.indexInstance(x, key)
	case x.is(opaqueKind):
		bail(anObject)
	}
	require(x.isTuple() || x.isText() || x.isList())
	items := m.view(x)
	return items[m.itemIndex(key, len(items))]
}

func (m *machine) setIndex(x, key, value word) {
	if x.is(dictKind) {
		m.put(x, key, value)
		return
	}
	require(x.isList())
	items := m.items(m.writable(x)[contents])
	items[m.itemIndex(key, len(items))] = value
}

// pop removes an item of a list or an entry of a dict, and returns it. A key that
// is missing gives the fallback, if that is not unbound.
func (m *machine) pop(x, key, fallback word) word {
	if x.is(dictKind) {
		i := m.find(x, key)
		require(i >= 0 || fallback != unbound)
		if i < 0 {
			return fallback
		}
		m.remove(x, i)
		return *m.value(x, i)
	}
	require(x.isList())
	h := m.writable(x)
	i := m.itemIndex(key, h[contents].length())
	item := m.items(h[contents])[i]
	if i == 0 {
		h[contents], h[capacity] = h[contents].slice(1, h[contents].length()), h[capacity]-1
	} else {
		m.splice(x, i, i+1, nil)
	}
	return item
}

func bound(w word, fallback int) int {
	if w == none {
		return fallback
	}
	return w.int()
}

func clamp(i, n int) int {
	if i < 0 {
		i += n
	}
	return min(max(i, 0), n)
}

// selected returns the indices of a slice of n items.
func selected(bounds [3]word, n int) object.Range {
	switch step := bound(bounds[2], 1); {
	case step == 1:
		from := clamp(bound(bounds[0], 0), n)
		return object.Range{Start: from, Stop: max(from, clamp(bound(bounds[1], n), n)), Step: 1}
	case step < 0:
		return object.Range{Start: bound(bounds[0], n), Stop: bound(bounds[1], -n-1), Step: step}.Within(n)
	default:
		require(step != 0)
		return object.Range{Start: bound(bounds[0], 0), Stop: bound(bounds[1], n), Step: step}.Within(n)
	}
}

func (m *machine) slice(x word, bounds [3]word) word {
	array := x
	switch {
	case x.is(rangeKind):
		return m.sliceAcross(x, bounds)
	case x.is(charKind):
		array = m.pack(textKind, x)
	case x.is(pointKind):
		array = m.snapshot(x)
	case x.is(listKind):
		array = m.heap[x.offset()]
	case x.hasClass():
		return m.slice(m.inherit(x, code.Index), bounds)
	default:
		require(x.isArray())
	}
	r := selected(bounds, array.length())
	if r.Step == 1 && !x.isList() {
		return m.finish(array.slice(r.Start, r.Stop))
	}
	from := m.items(array)
	if r.Step == 1 {
		return m.newList(listKind, from[r.Start:r.Stop], 0)
	}
	part, items := m.array(kind(array), r.Len())
	for i := range items {
		items[i] = from[r.Start+i*r.Step]
	}
	if x.isList() {
		return m.wrap(listKind, part)
	}
	return m.finish(part)
}

// setSlice assigns a tuple's items to a slice, or for unbound deletes it.
func (m *machine) setSlice(list word, bounds [3]word, tuple word) {
	require(list.is(listKind))
	var items []word
	if tuple != unbound {
		items = m.items(tuple)
	}
	all := m.items(m.writable(list)[contents])
	r := selected(bounds, len(all))
	if bound(bounds[2], 1) == 1 {
		m.splice(list, r.Start, r.Stop, items)
		return
	}
	require(tuple != unbound && len(items) == r.Len())
	for i, item := range items {
		all[r.Start+i*r.Step] = item
	}
}

// unpack fills the targets of a, b, … = x. The one at star, if any, takes a list.
func (m *machine) unpack(x word, targets []word, star int) {
	if x.isLazy() && star < 0 { // it may have no end
		for i := range targets {
			targets[i] = m.next(x)
			require(targets[i] != unbound)
		}
		require(m.next(x) == unbound)
		return
	}
	items := m.view(x)
	if star < 0 {
		require(len(items) == len(targets))
		copy(targets, items)
		return
	}
	end := len(items) - (len(targets) - star - 1)
	require(end >= star)
	copy(targets, items[:star])
	targets[star] = m.newList(listKind, items[star:end], 0)
	copy(targets[star+1:], items[end:])
}

// search returns the first index of an item equal to x, or -1.
func (m *machine) search(items []word, x word) int {
	m.spend(len(items) >> 2)
	for i, item := range items {
		switch {
		case item == x:
			return i
		case alike(item, x):
		case item.is(tupleKind) && x.is(tupleKind):
			if uint32(item) == uint32(x) && m.equalItems(m.items(item), m.items(x)) {
				return i
			}
		case m.equalWithin(item, x):
			return i
		}
	}
	return -1
}
