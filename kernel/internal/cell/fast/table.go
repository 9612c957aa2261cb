package fast

import (
	"math/bits"

	"hypergame/kernel/internal/cell/code"
)

// The header of a set or a dict. Its contents are the keys in order of insertion,
// with unbound where one was removed. The hashes and the values lie room and twice
// room words after them.
const (
	room    = listHeader + iota
	slots   // an open-addressed index of the keys, plus 1; empty while they are few, or none is sought
	filter  // has the bit of each key's hash, and so spares most searches that would fail
	live    // how many keys there are
	version // counts the keys that came and went
	factory // of a defaultdict; counts for a Counter; or unbound
	ordered // how many entries of a set, from the first, are known to be in order
	mixed   // 1 if a key that is not plain may equal one that is, and otherwise 0
	tableHeader

	// Where a list has its capacity, a table that may change has an index before which no key is left.
	oldest = capacity

	counts = word(cellKind)
	few    = 8

	// A set that is made from another, or from a position, is likely to gain a member or two.
	spareRoom = 2
)

var emptyTable = [tableHeader]word{room: few, factory: unbound}

// newTable returns an empty table with room for at least n keys.
func (m *machine) newTable(k kind, n int) word {
	n = max(n, few)
	at := m.alloc(tableHeader + 3*n)
	h := (*[tableHeader]word)(m.heap[at:])
	*h = emptyTable
	h[contents], h[room] = ref(tupleKind, at+tableHeader, 0), word(n)
	return ref(k, at, 0)
}

func (m *machine) table(w word) *[tableHeader]word { return (*[tableHeader]word)(m.heap[w.offset():]) }

// find returns the index of a key, or -1.
func (m *machine) find(table, key word) int {
	return m.probe(table, key, m.hash(key))
}

func bit(hash word) word { return 1 << (uint64(hash) >> 58) }

// probe is find with the hash. It gives the table an index if that has many keys.
func (m *machine) probe(table, key, hash word) int {
	h := m.table(table)
	if h[filter]&bit(hash) == 0 {
		return -1
	}
	if h[slots] == 0 && h[contents].length() > few && table.offset() >= m.floor { // an index must not be swept before its table
		m.reindex(h, int(h[room]))
	}
	return m.seek(h, key, hash)
}

// seek is probe with or without an index.
func (m *machine) seek(h *[tableHeader]word, key, hash word) int {
	heap := m.heap
	keys := h[contents].offset()
	hashes := h[contents].offset() + int(h[room])
	if h[slots] == 0 {
		for i, other := range heap[hashes:][:h[contents].length()] {
			if other == hash && m.sameKey(heap[keys+i], key) {
				return i
			}
		}
		return -1
	}
	for index, at, mask := h[slots].offset(), int(hash), h[slots].length()-1; ; at++ {
		i := int(heap[index+at&mask] - 1)
		if i < 0 || heap[hashes+i] == hash && m.sameKey(heap[keys+i], key) {
			return i
		}
	}
}

func (m *machine) value(table word, i int) *word {
	h := m.table(table)
	return &m.heap[h[contents].offset()+2*int(h[room])+i]
}

func (m *machine) hashAt(table word, i int) word {
	h := m.table(table)
	return m.heap[h[contents].offset()+int(h[room])+i]
}

// enlist adds a key that is not there.
func (m *machine) enlist(table, key, hash, value word) {
	h := m.table(table)
	heap := m.heap
	if h[capacity] == readOnly {
		bail(aWrite)
	} else if word(h[contents].length()) == h[room] {
		m.rebuild(table, 4*int(h[live]))
	}
	i := h[contents].length()
	step := int(h[room])
	at := h[contents].offset() + i
	heap[at], heap[at+step], heap[at+2*step] = key, hash, value
	h[contents] += 1 << 8
	h[live]++
	h[filter] |= bit(hash)
	if !key.plain() && !key.is(textKind) {
		h[mixed] = 1
	}
	h[version]++
	if h[slots] != 0 {
		place(m.items(h[slots]), hash, i)
	}
}

// place puts the i-th key in an index.
func place(index []word, hash word, i int) {
	at := int(hash) & (len(index) - 1)
	for index[at] != 0 {
		at = (at + 1) & (len(index) - 1)
	}
	index[at] = word(i + 1)
}

// reindex gives a table an index with room for n keys.
func (m *machine) reindex(h *[tableHeader]word, n int) {
	h[slots], _ = m.array(tupleKind, 1<<bits.Len(uint(n+n/2)))
	m.fillIndex(h)
}

func (m *machine) fillIndex(h *[tableHeader]word) {
	index := m.items(h[slots])
	clear(index)
	for i, hash := range m.heap[h[contents].offset()+int(h[room]):][:h[contents].length()] {
		place(index, hash, i)
	}
}

// popLast removes the newest entry of a dict, and returns its key and its value.
func (m *machine) popLast(dict word) word {
	h := m.writable(dict)
	require(h[live] > 0)
	for {
		last := h[contents].length() - 1
		key := m.listed(dict)[last]
		if key != unbound {
			m.remove(dict, last)
			return m.tuple(key, *m.value(dict, last))
		}
		// A gap at the end is dropped. Its slot was the last to be filled, so no search goes past it.
		h[contents] = h[contents].slice(0, last) // a key is left before it, so oldest is too
		if h[slots] == 0 {
			continue
		}
		index := m.items(h[slots])
		at := int(m.hashAt(dict, last))
		for index[at&(len(index)-1)] != word(last+1) {
			at++
		}
		index[at&(len(index)-1)] = 0
	}
}

// members returns the keys of a table as a new array, in the order of its entries.
func (m *machine) members(table word) word {
	array, items := m.array(tupleKind, int(m.table(table)[live]))
	n := 0
	for _, key := range m.listed(table) {
		if key != unbound {
			items[n] = key
			n++
		}
	}
	return array
}

// shown returns what a table or a view shows of its i-th entry.
func (m *machine) shown(table word, i int) word {
	key := m.listed(table)[i]
	switch table.kind() {
	case valuesKind:
		return *m.value(table, i)
	case itemsKind:
		return m.tuple(key, *m.value(table, i))
	default:
		return key
	}
}

// rebuild moves a table to room for n keys. If the heap is full it is left without an index.
func (m *machine) rebuild(table word, n int) {
	n = max(n, few)
	array, entries := m.array(tupleKind, 3*n)
	h := m.table(table)
	old := m.heap[h[contents].offset():]
	step := int(h[room])
	kept := 0
	for i, key := range old[:h[contents].length()] {
		if key != unbound {
			entries[kept], entries[n+kept], entries[2*n+kept] = key, old[step+i], old[2*step+i]
			kept++
		}
	}
	h[contents], h[room], h[slots], h[oldest] = array.slice(0, kept), word(n), 0, min(h[oldest], 0)
	h[ordered] = 0
	if n > few {
		m.reindex(h, n)
	}
}

func (m *machine) remove(table word, i int) {
	h := m.writable(table)
	keys := m.items(h[contents])
	keys[i] = unbound
	for int(h[oldest]) < len(keys) && keys[h[oldest]] == unbound {
		h[oldest]++
	}
	h[live]--
	h[version]++
}

func (m *machine) insert(set, member word) {
	if hash := m.hash(member); m.probe(set, member, hash) < 0 {
		m.enlist(set, member, hash, none)
	}
}

func (m *machine) insertAll(set, iterable word) {
	if iterable.isLazy() {
		m.each(iterable, func(item word) bool {
			m.insert(set, item)
			return true
		})
		return
	}
	if iterable.isSet() { // whose order does not matter
		for i, member := range m.listed(iterable) {
			if hash := m.hashAt(iterable, i); member != unbound && m.probe(set, member, hash) < 0 {
				m.enlist(set, member, hash, none)
			}
		}
		m.spend(m.length(iterable))
		return
	}
	items := m.view(iterable)
	if h := m.writable(set); h[live] == 0 && len(items) > few {
		m.rebuild(set, len(items))
		if isAscending(items) { // as a position often is, so they are distinct and in order
			for _, item := range items {
				m.enlist(set, item, m.hash(item), none)
			}
			h[ordered] = h[live]
			m.spend(len(items))
			return
		}
	}
	for _, item := range items {
		m.insert(set, item)
	}
	m.spend(len(items))
}

// isAscending reports whether each item is alike the one before, and greater.
func isAscending(items []word) bool {
	for i := 1; i < len(items); i++ {
		if !alike(items[i-1], items[i]) || items[i-1] >= items[i] {
			return false
		}
	}
	return true
}

func (m *machine) put(dict, key, value word) {
	hash := m.hash(key)
	if i := m.probe(dict, key, hash); i < 0 {
		m.enlist(dict, key, hash, value)
	} else {
		m.writable(dict)
		*m.value(dict, i) = value
	}
}

// get returns the value for a key, or else the fallback.
func (m *machine) get(dict, key, fallback word) word {
	if i := m.find(dict, key); i >= 0 {
		return *m.value(dict, i)
	}
	return fallback
}

// lookUp is dict[key].
func (m *machine) lookUp(dict, key word) word {
	if i := m.find(dict, key); i >= 0 {
		return *m.value(dict, i)
	}
	maker := m.table(dict)[factory]
	if maker == counts {
		return 0
	}
	require(maker != unbound)
	value := m.call(maker, nil, nil)
	m.put(dict, key, value)
	return value
}

func (m *machine) eachEntry(table word, f func(key, value word)) {
	for i, key := range m.listed(table) {
		if key != unbound {
			f(key, *m.value(table, i))
		}
	}
}

// update puts in a dict the entries of another, or an iterable's pairs.
func (m *machine) update(dict, from word) {
	if from.is(dictKind) {
		m.eachEntry(from, func(key, value word) { m.put(dict, key, value) })
		return
	}
	m.refuseMapping(from)
	m.each(from, func(item word) bool {
		var pair [2]word
		m.unpack(item, pair[:], -1)
		m.put(dict, pair[0], pair[1])
		return true
	})
}

// clone returns a copy of a table, of a given kind.
func (m *machine) clone(k kind, table word) word {
	h := m.header(table)
	step := int(h[room])
	n := h[contents].length()
	at := m.alloc(tableHeader + 3*step)
	copied := m.heap[at:]
	copy(copied, h[:tableHeader])
	copied[contents], copied[capacity] = ref(tupleKind, at+tableHeader, n), 0
	if k == dictKind { // a set's values are never read
		n += step
	}
	copy(copied[tableHeader:], m.heap[h[contents].offset():][:step+n])
	if h[slots] != 0 {
		copied[slots], _ = m.array(tupleKind, h[slots].length())
		copy(m.items(copied[slots]), m.items(h[slots]))
	}
	return ref(k, at, 0)
}

// newSet returns the set of an iterable's items.
func (m *machine) newSet(k kind, iterable word) word {
	if iterable.isSet() {
		return m.clone(k, iterable)
	}
	set := m.newTable(k, 0)
	m.insertAll(set, iterable)
	return set
}

// asSet returns an iterable as a set that must not be changed.
func (m *machine) asSet(w word) word {
	if w.isSet() {
		return w
	}
	return m.newSet(setKind, w)
}

// sift returns the set of the members of x whose being in y is as wanted.
func (m *machine) sift(k kind, x, y word, want bool) word {
	from := m.table(x)
	others := m.table(y)[filter]
	members := m.items(from[contents])
	hashes := m.heap[from[contents].offset()+int(from[room]):][:len(members)]
	set := m.newTable(k, len(members)+spareRoom)
	n := 0
	bits := word(0)
	h := m.table(set)
	entries := m.heap[h[contents].offset():]
	step := int(h[room])
	for i, member := range members {
		if hash := hashes[i]; member != unbound && (others&bit(hash) != 0 && m.probe(y, member, hash) >= 0) == want {
			entries[n], entries[step+n] = member, hash
			n = n + 1
			bits = bits | bit(hash)
		}
	}
	h[contents], h[live], h[filter] = h[contents].slice(0, n), word(n), bits
	h[mixed] = from[mixed]
	if int(from[ordered]) == len(members) {
		h[ordered] = word(n)
	}
	m.spend(len(members) >> 2)
	return set
}

func (m *machine) subset(x, y word) bool {
	for i, member := range m.listed(x) {
		if member != unbound && m.probe(y, member, m.hashAt(x, i)) < 0 {
			return false
		}
	}
	return true
}

// combineSets is x op y. Of two equal members, such as 1 and True, it keeps the one that the interpreter does.
func (m *machine) combineSets(op code.Op, x, y word) word {
	switch op {
	case code.And:
		if m.length(y) > m.length(x) {
			return m.sift(kind(x), x, y, true)
		}
		return m.sift(kind(x), y, x, true)
	case code.Sub:
		return m.sift(kind(x), x, y, false)
	}
	set := m.clone(kind(x), x)
	if op == code.Or && m.length(y) <= spareRoom { // so few do not repay an index
		for i, member := range m.listed(y) {
			if hash := m.hashAt(y, i); member != unbound && m.seek(m.table(set), member, hash) < 0 {
				m.enlist(set, member, hash, none)
			}
		}
		return set
	}
	m.updateSet(op, set, y)
	return set
}

// adoptMembers replaces each member of x that equals one of y by that one, as the interpreter does.
func (m *machine) adoptMembers(x, y word) {
	for k, member := range m.listed(y) {
		if member == unbound {
			continue
		}
		if i := m.probe(x, member, m.hashAt(y, k)); i >= 0 {
			m.items(m.writable(x)[contents])[i] = member
		}
	}
}

// updateSet is x op= y.
func (m *machine) updateSet(op code.Op, x, y word) {
	switch op {
	case code.Or:
		m.insertAll(x, y)
		return
	case code.And:
		if m.length(y) <= m.length(x) {
			m.adoptMembers(x, y)
		}
		y = m.combineSets(code.Sub, x, y)
	}
	for k, member := range m.listed(y) {
		if member == unbound {
			continue
		}
		hash := m.hashAt(y, k)
		if i := m.probe(x, member, hash); i >= 0 {
			m.remove(x, i)
		} else if op == code.Xor {
			m.enlist(x, member, hash, none)
		}
	}
}
