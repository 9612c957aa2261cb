package object

import (
	"math"
	"math/bits"
	"slices"

	"hypergame/games/job"
)

// A table is the hash table of a dict or a set, whose V is empty. Its entries stand in the order
// of insertion, and an open-addressed index leads to them.
type table[V any] struct {
	entries []entry[V] // with a nil key where one was removed
	slots   []uint32   // see index; nil while the entries are few

	// filter has the bit hash mod 64 of each key, so a small table mostly knows at once that it lacks one.
	filter uint64

	first   int32  // no entry before it is in use
	live    int32  // how many are
	filled  int32  // slots that are not 0
	version uint32 // counts the keys that came and went
}

type entry[V any] struct {
	value V
	key   Value
	hash  int64
}

// The entries of a dict and of a set.
type (
	dictEntry = entry[Value]
	setEntry  = entry[struct{}]
)

const (
	maxUnindexed = 16 // entries
	entrySize    = 56 // bytes at most, with its slots
)

// Len returns the number of keys.
func (in *table[V]) Len() int { return int(in.live) }

// each yields each key with its value.
func (in *table[V]) each(yield func(key Value, value V) bool) {
	for i := int(in.first); i < len(in.entries); i++ {
		if e := in.entries[i]; e.key != nil && !yield(e.key, e.value) {
			return
		}
	}
}

// appendKeys appends the keys to a slice.
func (in *table[V]) appendKeys(keys []Value) []Value {
	for i := int(in.first); i < len(in.entries); i++ {
		if key := in.entries[i].key; key != nil {
			keys = append(keys, key)
		}
	}
	return keys
}

func (in *table[V]) keys() []Value { return in.appendKeys(make([]Value, 0, in.live)) }

// locate returns the index of a key's entry or -1, and the key's hash.
func (in *table[V]) locate(t *Thread, key Value) (i int, hash int64, err error) {
	switch k := key.(type) {
	case Int:
		hash = hashInt(int64(k))
	case String:
		hash = hashString(string(k))
	case Tuple:
		hash, err = t.hashItems(k, new(int))
	default:
		hash, err = t.hash(key, new(int))
	}
	if err != nil || !in.mayHave(hash) {
		return -1, hash, err
	}
	i, _ = in.candidate(hash, 0)
	if i < 0 || SameBox(in.entries[i].key, key) {
		return i, hash, nil
	}
	if equal, known := EqualSimple(in.entries[i].key, key); equal && known {
		return i, hash, nil
	}
	i, err = in.find(t, key, hash)
	return i, hash, err
}

func (in *table[V]) mayHave(hash int64) bool { return in.filter>>(hash&63)&1 != 0 }

// find is locate for a key whose hash is known.
func (in *table[V]) find(t *Thread, key Value, hash int64) (int, error) {
	if !in.mayHave(hash) {
		return -1, nil
	}
	for i, tried := in.candidate(hash, 0); i >= 0; i, tried = in.candidate(hash, tried) {
		own := in.entries[i].key
		if SameBox(own, key) {
			return i, nil
		}
		equal, known := EqualSimple(own, key)
		if !known && own != nil {
			var err error
			equal, err = in.equalKeys(t, own, key)
			if err != nil {
				return -1, err
			}
		}
		if equal {
			return i, nil
		}
	}
	return -1, nil
}

// candidate returns the index of the next entry with a hash or -1, after some places have been
// tried, and how many have been then.
func (in *table[V]) candidate(hash int64, tried uint32) (i int, _ uint32) {
	entries := in.entries
	if in.slots == nil {
		for i := int(tried); i < len(entries); i++ {
			if entries[i].hash == hash {
				return i, uint32(i + 1)
			}
		}
		return -1, 0
	}
	first, stride, tag, mask := in.probe(hash)
	for ; ; tried++ {
		slot := in.slots[(first+tried*stride)&mask]
		if slot == 0 {
			return -1, 0
		}
		if i := int(slot&mask) - 1; slot&^mask == tag && uint(i) < uint(len(entries)) && entries[i].hash == hash {
			return i, tried + 1
		}
	}
}

// equalKeys compares keys whose classes may have a say.
func (in *table[V]) equalKeys(t *Thread, own, key Value) (bool, error) {
	version := in.version
	equal, err := t.equal(own, key, 0)
	if err == nil && in.version != version {
		err = Errorf("RuntimeError", "a dict or a set was changed while its keys were compared")
	}
	return equal, err
}

// FindItems looks in a dict or a set for the tuple of some items that hash plainly, without
// making it. For other containers and items, and if it meets a key of another sort, nothing is known.
func (t *Thread) FindItems(container Value, items Tuple) (value Value, found, known bool) {
	for _, item := range items {
		if !is[Int](item) && !HashesPlainly(item) {
			return nil, false, false
		}
	}
	hash, err := t.hashItems(items, new(int))
	if err != nil {
		return nil, false, false
	}
	switch c := container.(type) {
	case *Dict:
		e, known := c.findItems(items, hash)
		if e == nil {
			return nil, false, known
		}
		return e.value, true, true
	case *Set:
		e, known := c.findItems(items, hash)
		return nil, e != nil, known
	}
	return nil, false, false
}

// findItems looks only at the first entry with the hash, and so knows nothing after a collision.
func (in *table[V]) findItems(items Tuple, hash int64) (_ *entry[V], known bool) {
	i, _ := in.candidate(hash, 0)
	if i < 0 {
		return nil, true
	}
	key, _ := in.entries[i].key.(Tuple)
	if equal, _ := equalItems(key, items, simpleDepth); equal && len(key) > 0 {
		return &in.entries[i], true
	}
	return nil, false
}

// push adds an entry whose key is not there. The thread may be nil for a table that is sure to be small.
func (in *table[V]) push(t *Thread, e entry[V]) error {
	if len(in.entries) == cap(in.entries) || int(in.filled) >= cap(in.entries) {
		if err := in.rebuild(t, t.roomAfter(in.Len())); err != nil {
			return err
		}
	}
	in.pushUnindexed(e)
	if in.slots != nil {
		in.index(len(in.entries) - 1)
	}
	return nil
}

// pushUnindexed is push for a table that has room, but gives the entry no slot.
func (in *table[V]) pushUnindexed(e entry[V]) {
	n := len(in.entries)
	in.entries = in.entries[:n+1]
	in.entries[n].value = e.value // a copy of the whole would wait for the stores that made it
	in.entries[n].key = e.key
	in.entries[n].hash = e.hash
	in.filter |= 1 << (e.hash & 63)
	in.live++
	in.version++
}

// rebuild moves the entries to a new array with some room, and closes their gaps.
func (in *table[V]) rebuild(t *Thread, room int) error { return in.fill(t, in, room) }

// fill gives a table the entries of another in place of its own, in a new array with some room.
func (in *table[V]) fill(t *Thread, from *table[V], room int) error {
	if room > math.MaxInt32/2 {
		return Errorf("OverflowError", "a dict or a set may have at most %s keys", job.Count(math.MaxInt32/4))
	}
	if t != nil {
		if err := t.Reserve(room, entrySize); err != nil {
			return stoppedAfter(from.Len(), err)
		}
	}
	in.entries = from.appendEntries(make([]entry[V], 0, room))
	in.makeIndex()
	return nil
}

// appendEntries appends those that are in use to a slice.
func (in *table[V]) appendEntries(entries []entry[V]) []entry[V] {
	if in.Len() == len(in.entries) {
		return append(entries, in.entries...)
	}
	for _, e := range in.entries[in.first:] {
		if e.key != nil {
			entries = append(entries, e)
		}
	}
	return entries
}

// makeIndex gives new entries, which have no gaps, the slots that their room needs.
func (in *table[V]) makeIndex() {
	in.slots = nil
	if room := cap(in.entries); room > maxUnindexed {
		in.slots = make([]uint32, 1<<bits.Len(uint(room+room/2)))
	}
	in.indexAll()
}

// indexAll fills the filter and empty slots, for entries without gaps.
func (in *table[V]) indexAll() {
	in.first = 0
	in.filled = 0
	in.live = int32(len(in.entries))
	in.filter = 0
	for i := range in.entries {
		in.filter |= 1 << (in.entries[i].hash & 63)
		if in.slots != nil {
			in.index(i)
		}
	}
}

// probe returns the slot at which the search for a hash begins, the distance to each next one, the
// hash's tag, and the mask of a slot's number.
//
// The probing is linear. Ints mostly come in runs, so hashes that differ only in their last bits
// begin side by side, in one line of the cache. Small ones then go a whole line further after a
// collision, or two runs would have to pass each other slot by slot.
func (in *table[V]) probe(hash int64) (slot, stride, tag, mask uint32) {
	const lineBits, line = 4, 16 // of slots
	spread := scatter(hash >> lineBits)
	last := uint32(hash) % line
	isSmall := hash>>32 == 0
	mask = uint32(len(in.slots) - 1)
	tag = uint32(spread>>32) ^ last<<(32-lineBits)
	return uint32(spread) ^ last, 1 + line*uint32(count(isSmall)), tag &^ mask, mask
}

// index gives a slot to the i-th entry; no later entry may have one. The slot holds i + 1, and in its spare high
// bits a tag from the hash, so that a search passes over most other entries without a miss in the cache.
func (in *table[V]) index(i int) {
	place, stride, tag, mask := in.probe(in.entries[i].hash)
	for ; ; place += stride {
		slot := &in.slots[place&mask]
		if *slot == 0 {
			in.filled++
		} else if old := int(*slot&mask) - 1; *slot&^mask != tag || old < i && in.entries[old].key != nil {
			continue
		}
		*slot = tag | uint32(i+1) // which may be that of a key that has gone and come again
		return
	}
}

// remove leaves the entry's slot as it is, so that searches go on past it.
func (in *table[V]) remove(i int) entry[V] {
	e := in.entries[i]
	in.entries[i] = entry[V]{}
	in.live--
	in.version++
	for int(in.first) < len(in.entries) && in.entries[in.first].key == nil {
		in.first++
	}
	return e
}

// trim drops the gaps after the last entry.
func (in *table[V]) trim() {
	n := len(in.entries)
	for n > 0 && in.entries[n-1].key == nil {
		n--
	}
	in.entries = in.entries[:n]
	in.first = min(in.first, int32(n))
}

func (in *table[V]) clear() { *in = table[V]{version: in.version + 1} }

func (in *table[V]) cloneTable() table[V] {
	copied := *in
	copied.entries = append(make([]entry[V], 0, cap(in.entries)), in.entries...)
	copied.slots = slices.Clone(in.slots)
	return copied
}
