package arena

import (
	"math/bits"

	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
)

// newTable returns an empty table with room for at least n keys.
func (m *Machine) newTable(k word.Kind, n int) word.Word {
	n = max(n, word.SmallTable)
	at := m.alloc(word.TableHeader + 3*n)
	h := (*[word.TableHeader]word.Word)(m.Heap[at:])
	*h = word.EmptyTable
	h[word.Contents], h[word.Room] = word.Ref(word.TupleKind, at+word.TableHeader, 0), word.Word(n)
	return word.Ref(k, at, 0)
}

func (m *Machine) table(w word.Word) *[word.TableHeader]word.Word {
	return (*[word.TableHeader]word.Word)(m.Heap[w.Offset():])
}

// find returns the index of a key, or -1.
func (m *Machine) find(table, key word.Word) int {
	return m.probe(table, key, m.hash(key))
}

// inFilter reports whether a table may have a key with some hash. For a dense key that is sure.
func inFilter(h *[word.TableHeader]word.Word, hash word.Word) bool {
	index, bit := word.FilterBit(hash)
	return h[index]&bit != 0
}

func addToFilter(h *[word.TableHeader]word.Word, hash word.Word) {
	index, bit := word.FilterBit(hash)
	h[index] |= bit
}

// has reports whether a table has a key, whose hash is given.
func (m *Machine) has(table, key, hash word.Word) bool {
	return inFilter(m.table(table), hash) && (hash >= 0 || m.probe(table, key, hash) >= 0)
}

// probe is find with the hash.
func (m *Machine) probe(table, key, hash word.Word) int {
	h := m.table(table)
	if !inFilter(h, hash) {
		return -1
	}
	if h[word.Slots] == 0 && table.Offset() >= m.Floor { // an index must not be dropped before its table
		m.addIndex(h)
	}
	return m.findEntry(h, key, hash)
}

// addIndex gives a table an index, if it has many keys.
func (m *Machine) addIndex(h *[word.TableHeader]word.Word) {
	if h[word.Contents].Length() > word.SmallTable {
		h[word.Slots] = m.newIndex(int(h[word.Room]))
		m.fillIndex(h)
		m.indexTop = m.Top
	}
}

// findEntry is probe with or without an index.
func (m *Machine) findEntry(h *[word.TableHeader]word.Word, key, hash word.Word) int {
	heap := m.Heap
	keys := h[word.Contents].Offset()
	hashes := h[word.Contents].Offset() + int(h[word.Room])
	if h[word.Slots] == 0 {
		for i, other := range heap[hashes:][:h[word.Contents].Length()] {
			if other == hash && m.sameKey(heap[keys+i], key) {
				return i
			}
		}
		return -1
	}
	for index, at, mask := h[word.Slots].Offset(), int(hash), h[word.Slots].Length()-1; ; at++ {
		i := int(heap[index+at&mask] - 1)
		if i < 0 || heap[hashes+i] == hash && m.sameKey(heap[keys+i], key) {
			return i
		}
	}
}

func (m *Machine) value(table word.Word, i int) *word.Word {
	h := m.table(table)
	return &m.Heap[h[word.Contents].Offset()+2*int(h[word.Room])+i]
}

func (m *Machine) hashAt(table word.Word, i int) word.Word {
	h := m.table(table)
	return m.Heap[h[word.Contents].Offset()+int(h[word.Room])+i]
}

// appendEntry adds a key that is not there.
func (m *Machine) appendEntry(table, key, hash, value word.Word) {
	h := m.table(table)
	heap := m.Heap
	if h[word.Capacity] == word.ReadOnly {
		Bail(writesConstant)
	} else if word.Word(h[word.Contents].Length()) == h[word.Room] {
		m.rebuild(table, 4*int(h[word.Live]))
	}
	i := h[word.Contents].Length()
	step := int(h[word.Room])
	at := h[word.Contents].Offset() + i
	heap[at], heap[at+step], heap[at+2*step] = key, hash, value
	h[word.Contents] += 1 << 8
	h[word.Live]++
	addToFilter(h, hash)
	if !key.IsSimpleKey() && !key.Is(word.TextKind) {
		h[word.MixedKeys] = 1
	}
	h[word.Version]++
	if h[word.Slots] != 0 {
		addToIndex(m.Items(h[word.Slots]), hash, i)
	}
}

// addToIndex puts the i-th key in an index.
func addToIndex(index []word.Word, hash word.Word, i int) {
	at := int(hash) & (len(index) - 1)
	for index[at] != 0 {
		at = (at + 1) & (len(index) - 1)
	}
	index[at] = word.Word(i + 1)
}

// newIndex returns the slots for a table with room for n keys, which fillIndex must fill.
func (m *Machine) newIndex(n int) word.Word {
	index, _ := m.NewArray(word.TupleKind, 1<<bits.Len(uint(n+n/2)))
	return index
}

func (m *Machine) fillIndex(h *[word.TableHeader]word.Word) {
	index := m.Items(h[word.Slots])
	clear(index)
	for i, hash := range m.Heap[h[word.Contents].Offset()+int(h[word.Room]):][:h[word.Contents].Length()] {
		addToIndex(index, hash, i)
	}
}

// popLast removes the newest entry of a dict, and returns its key and its value.
func (m *Machine) popLast(dict word.Word) word.Word {
	h := m.writable(dict)
	Require(h[word.Live] > 0)
	for {
		last := h[word.Contents].Length() - 1
		key := m.listed(dict)[last]
		if key != word.Unbound {
			m.remove(dict, last)
			return m.tuple(key, *m.value(dict, last))
		}
		// A gap at the end is dropped. Its slot was the last to be filled, so no search goes past it.
		h[word.Contents] = h[word.Contents].Slice(0, last) // a key is left before it, so FirstLive needs no change
		if h[word.Slots] == 0 {
			continue
		}
		index := m.Items(h[word.Slots])
		at := int(m.hashAt(dict, last))
		for index[at&(len(index)-1)] != word.Word(last+1) {
			at++
		}
		index[at&(len(index)-1)] = 0
	}
}

// Members returns the keys of a table as a new array, in the order of its entries.
func (m *Machine) Members(table word.Word) word.Word {
	array, items := m.NewArray(word.TupleKind, int(m.table(table)[word.Live]))
	keys := m.listed(table)
	if len(keys) == len(items) {
		copy(items, keys)
		return array
	}
	n := 0
	for _, key := range keys {
		if key != word.Unbound {
			items[n] = key
			n++
		}
	}
	return array
}

// viewItem returns what a table or a view shows of its i-th entry.
func (m *Machine) viewItem(table word.Word, i int) word.Word {
	key := m.listed(table)[i]
	switch table.Kind() {
	case word.ValuesKind:
		return *m.value(table, i)
	case word.ItemsKind:
		return m.tuple(key, *m.value(table, i))
	default:
		return key
	}
}

// rebuild moves a table to room for n keys. If the heap is full it stays as it was.
func (m *Machine) rebuild(table word.Word, n int) {
	n = max(n, word.SmallTable)
	array, entries := m.NewArray(word.TupleKind, 3*n)
	h := m.table(table)
	var index word.Word
	if n > word.SmallTable && (!table.IsSet() || h[word.HashedFilter] != 0) { // for dense members the filter is enough
		index = m.newIndex(n)
	}
	old := m.Heap[h[word.Contents].Offset():]
	step := int(h[word.Room])
	kept := 0
	for i, key := range old[:h[word.Contents].Length()] {
		if key != word.Unbound {
			entries[kept], entries[n+kept], entries[2*n+kept] = key, old[step+i], old[2*step+i]
			kept++
		}
	}
	h[word.Contents], h[word.Room], h[word.Slots], h[word.FirstLive] = array.Slice(0, kept), word.Word(n), index, min(h[word.FirstLive], 0)
	h[word.Ordered] = 0
	if index != 0 {
		m.fillIndex(h)
	}
}

func (m *Machine) remove(table word.Word, i int) {
	h := m.writable(table)
	keys := m.Items(h[word.Contents])
	keys[i] = word.Unbound
	if hash := m.hashAt(table, i); hash >= 0 {
		index, bit := word.FilterBit(hash)
		h[index] &^= bit
	}
	for int(h[word.FirstLive]) < len(keys) && keys[h[word.FirstLive]] == word.Unbound {
		h[word.FirstLive]++
	}
	h[word.Live]--
	h[word.Version]++
}

func (m *Machine) insert(set, member word.Word) {
	if hash := m.hash(member); !m.has(set, member, hash) {
		m.appendEntry(set, member, hash, word.None)
	}
}

func (m *Machine) insertAll(set, iterable word.Word) {
	if iterable.IsIterator() {
		m.Each(iterable, func(item word.Word) bool {
			m.insert(set, item)
			return true
		})
		return
	}
	if iterable.IsSet() { // whose order does not matter
		for i, member := range m.listed(iterable) {
			if hash := m.hashAt(iterable, i); member != word.Unbound && !m.has(set, member, hash) {
				m.appendEntry(set, member, hash, word.None)
			}
		}
		m.spend(m.Len(iterable))
		return
	}
	items := m.View(iterable)
	if h := m.writable(set); h[word.Live] == 0 && len(items) > word.SmallTable {
		m.rebuild(set, len(items))
	}
	for _, item := range items {
		m.insert(set, item)
	}
	m.spend(len(items))
}

func (m *Machine) put(dict, key, value word.Word) {
	hash := m.hash(key)
	if i := m.probe(dict, key, hash); i < 0 {
		m.appendEntry(dict, key, hash, value)
	} else {
		m.writable(dict)
		*m.value(dict, i) = value
	}
}

// get returns the value for a key, or else the fallback.
func (m *Machine) get(dict, key, fallback word.Word) word.Word {
	if i := m.find(dict, key); i >= 0 {
		return *m.value(dict, i)
	}
	return fallback
}

// lookUp is dict[key].
func (m *Machine) lookUp(dict, key word.Word) word.Word {
	if i := m.find(dict, key); i >= 0 {
		return *m.value(dict, i)
	}
	maker := m.table(dict)[word.Factory]
	if maker == word.CounterFactory {
		return 0
	}
	Require(maker != word.Unbound)
	value := m.call(maker, nil, nil)
	m.put(dict, key, value)
	return value
}

func (m *Machine) eachEntry(table word.Word, f func(key, value word.Word)) {
	for i, key := range m.listed(table) {
		if key != word.Unbound {
			f(key, *m.value(table, i))
		}
	}
}

// update puts in a dict the entries of another, or an iterable's pairs.
func (m *Machine) update(dict, from word.Word) {
	if from.Is(word.DictKind) {
		m.eachEntry(from, func(key, value word.Word) { m.put(dict, key, value) })
		return
	}
	m.refuseMapping(from)
	m.Each(from, func(item word.Word) bool {
		var pair [2]word.Word
		m.unpack(item, pair[:], -1)
		m.put(dict, pair[0], pair[1])
		return true
	})
}

// clone returns a copy of a table, of a given kind.
func (m *Machine) clone(k word.Kind, table word.Word) word.Word {
	h := m.header(table)
	step := int(h[word.Room])
	n := h[word.Contents].Length()
	at := m.alloc(word.TableHeader + 3*step)
	copied := m.Heap[at:]
	copy(copied, h[:word.TableHeader])
	copied[word.Contents], copied[word.Capacity] = word.Ref(word.TupleKind, at+word.TableHeader, n), 0
	if k == word.DictKind { // a set's values are never read
		n += step
	}
	copy(copied[word.TableHeader:], m.Heap[h[word.Contents].Offset():][:step+n])
	if h[word.Slots] != 0 {
		copied[word.Slots], _ = m.NewArray(word.TupleKind, h[word.Slots].Length())
		copy(m.Items(copied[word.Slots]), m.Items(h[word.Slots]))
	}
	return word.Ref(k, at, 0)
}

// newSet returns the set of an iterable's items.
func (m *Machine) newSet(k word.Kind, iterable word.Word) word.Word {
	if iterable.IsSet() {
		return m.clone(k, iterable)
	}
	if array := m.contents(iterable); array.IsArray() && word.Ascending(m.Items(array)) { // as a position often is
		return m.setOfDistinct(k, m.Items(array), true)
	}
	set := m.newTable(k, 0)
	m.insertAll(set, iterable)
	return set
}

// asSet returns an iterable as a set that must not be changed.
func (m *Machine) asSet(w word.Word) word.Word {
	if w.IsSet() {
		return w
	}
	return m.newSet(word.SetKind, w)
}

// filterSet returns the set of the members of x whose being in y is as wanted.
func (m *Machine) filterSet(k word.Kind, x, y word.Word, want bool) word.Word {
	from, other := m.table(x), m.table(y)
	members := m.Items(from[word.Contents])
	hashes := m.Heap[from[word.Contents].Offset()+int(from[word.Room]):][:len(members)]
	set := m.newTable(k, len(members)+word.SpareRoom)
	h := m.table(set)
	entries := m.Heap[h[word.Contents].Offset():]
	keptMembers, keptHashes := entries[:len(members)], entries[h[word.Room]:][:len(members)]
	n := 0
	if from[word.HashedFilter] == 0 && int(from[word.Live]) == len(members) {
		for i := word.Filter; i < word.HashedFilter; i++ {
			h[i] = from[i] &^ other[i]
			if want {
				h[i] = from[i] & other[i]
			}
		}
		filter := [2]word.Word(h[word.Filter:])
		for i, hash := range hashes { // without a branch, which could not be predicted
			keptMembers[n], keptHashes[n] = members[i], hash
			n += int(filter[hash>>62&1] >> (hash >> 56 & 63) & 1)
		}
	} else {
		for i, member := range members {
			if member != word.Unbound && m.has(y, member, hashes[i]) == want {
				keptMembers[n], keptHashes[n] = member, hashes[i]
				addToFilter(h, hashes[i])
				n++
			}
		}
	}
	h[word.Contents], h[word.Live] = h[word.Contents].Slice(0, n), word.Word(n)
	h[word.MixedKeys] = from[word.MixedKeys]
	if int(from[word.Ordered]) == len(members) {
		h[word.Ordered] = word.Word(n)
	}
	m.spend(len(members) >> 2)
	return set
}

func (m *Machine) subset(x, y word.Word) bool {
	for i, member := range m.listed(x) {
		if member != word.Unbound && !m.has(y, member, m.hashAt(x, i)) {
			return false
		}
	}
	return true
}

// combineSets is x op y. Of two equal members, such as 1 and True, it keeps the one that the interpreter does.
func (m *Machine) combineSets(op code.Op, x, y word.Word) word.Word {
	switch op {
	case code.And:
		if m.Len(y) > m.Len(x) {
			return m.filterSet(word.Kind(x), x, y, true)
		}
		return m.filterSet(word.Kind(x), y, x, true)
	case code.Sub:
		return m.filterSet(word.Kind(x), x, y, false)
	}
	set := m.clone(word.Kind(x), x)
	if op == code.Or && m.Len(y) <= word.SpareRoom { // a linear search for so few is cheaper than building an index
		for i, member := range m.listed(y) {
			if hash := m.hashAt(y, i); member != word.Unbound && (!inFilter(m.table(set), hash) || m.findEntry(m.table(set), member, hash) < 0) {
				m.appendEntry(set, member, hash, word.None)
			}
		}
		return set
	}
	m.updateSet(op, set, y)
	return set
}

// replaceMembers replaces each member of x that equals one of y by that one, as the interpreter does.
func (m *Machine) replaceMembers(x, y word.Word) {
	for k, member := range m.listed(y) {
		if member == word.Unbound {
			continue
		}
		if i := m.probe(x, member, m.hashAt(y, k)); i >= 0 {
			m.Items(m.writable(x)[word.Contents])[i] = member
			m.table(x)[word.MixedKeys] |= m.table(y)[word.MixedKeys]
		}
	}
}

// updateSet is x op= y.
func (m *Machine) updateSet(op code.Op, x, y word.Word) {
	switch op {
	case code.Or:
		m.insertAll(x, y)
		return
	case code.And:
		if m.Len(y) <= m.Len(x) {
			m.replaceMembers(x, y)
		}
		y = m.combineSets(code.Sub, x, y)
	}
	for k, member := range m.listed(y) {
		if member == word.Unbound {
			continue
		}
		hash := m.hashAt(y, k)
		if i := m.probe(x, member, hash); i >= 0 {
			m.remove(x, i)
		} else if op == code.Xor {
			m.appendEntry(x, member, hash, word.None)
		}
	}
}

// NewFrozenSet returns the frozenset of some members, which must be distinct.
func (m *Machine) NewFrozenSet(members []word.Word) word.Word {
	return m.setOfDistinct(word.FrozenSetKind, members, word.Ascending(members))
}

func (m *Machine) setOfDistinct(k word.Kind, members []word.Word, ordered bool) word.Word {
	set := m.newTable(k, len(members)+word.SpareRoom)
	h := m.table(set)
	entries := m.Heap[h[word.Contents].Offset():]
	copy(entries, members)
	hashes := entries[h[word.Room]:][:len(members)]
	for i, member := range members {
		if !member.IsSimpleKey() {
			if !member.Is(word.TextKind) {
				h[word.MixedKeys] = 1
			}
			member = m.reduceKey(member)
		}
		hashes[i] = word.Hash(member)
		addToFilter(h, hashes[i])
	}
	h[word.Contents], h[word.Live] = h[word.Contents].Slice(0, len(members)), word.Word(len(members))
	if ordered {
		h[word.Ordered] = h[word.Live]
	}
	m.spend(len(members))
	return set
}
