package object

import (
	"errors"
	"math"
	"math/bits"
	"slices"

	"hypergame/games/job"
)

// A table is the hash table of a dict or a set. Its entries stand in the order of insertion,
// and an open-addressed index leads to them.
type table struct {
	entries []entry  // with a nil key where one was removed
	slots   []uint32 // see index; nil while the entries are few

	first   int32  // no entry before it is in use
	live    int32  // how many are
	filled  int32  // slots that are not 0
	version uint32 // counts the keys that came and went
}

type entry struct {
	key, value Value
	hash       int64
}

const (
	maxUnindexed = 16 // entries
	entrySize    = 56 // bytes, with its slots
)

// Len returns the number of keys.
func (t *table) Len() int { return int(t.live) }

// each yields each key with its value.
func (t *table) each(yield func(key, value Value) bool) {
	for i := int(t.first); i < len(t.entries); i++ {
		if e := t.entries[i]; e.key != nil && !yield(e.key, e.value) {
			return
		}
	}
}

func (t *table) keys() []Value {
	keys := make([]Value, 0, t.live)
	for key := range t.each {
		keys = append(keys, key)
	}
	return keys
}

// locate returns the index of a key's entry or -1, and the key's hash.
func (t *Thread) locate(in *table, key Value) (i int, hash int64, err error) {
	parts := 0
	switch k := key.(type) {
	case Int:
		hash = hashInt(int64(k))
	case Tuple:
		hash, err = t.hashItems(k, &parts)
	default:
		hash, err = t.hash(key, &parts)
	}
	if err != nil {
		return -1, 0, err
	}
	i, err = t.find(in, key, hash)
	return i, hash, err
}

// find returns the index of a key's entry, or -1. It probes linearly.
func (t *Thread) find(in *table, key Value, hash int64) (int, error) {
	if in.slots == nil {
		for i := 0; i < len(in.entries); i++ {
			if in.entries[i].hash != hash {
				continue
			}
			if sameBox(in.entries[i].key, key) {
				return i, nil
			}
			if found, err := t.hasKey(in, i, key); found || err != nil {
				return foundAt(i, err)
			}
		}
		return -1, nil
	}
	slots := in.slots
	slot, tag, mask := in.probe(hash)
	for ; slots[slot&mask] != 0; slot++ {
		i := int(slots[slot&mask]&mask) - 1
		if slots[slot&mask]&^mask != tag || i >= len(in.entries) || in.entries[i].hash != hash {
			continue
		}
		if sameBox(in.entries[i].key, key) {
			return i, nil
		}
		if found, err := t.hasKey(in, i, key); found || err != nil {
			return foundAt(i, err)
		}
	}
	return -1, nil
}

func foundAt(i int, err error) (int, error) {
	if err != nil {
		return -1, err
	}
	return i, nil
}

// hasKey reports whether the key of the i-th entry equals another.
func (t *Thread) hasKey(in *table, i int, key Value) (bool, error) {
	own := in.entries[i].key
	if own == nil {
		return false, nil
	}
	if sign, ok := compareSimple(own, key, true); ok {
		return sign == 0, nil
	}
	if t.lentKey != nil {
		return false, errNotSimple
	}
	version := in.version
	equal, err := t.equal(own, key, 0)
	if err == nil && in.version != version {
		err = Errorf("RuntimeError", "a dict or a set was changed while its keys were compared")
	}
	return equal, err
}

var errNotSimple = errors.New("a key that is only lent must not reach any code")

// FindItems looks in a dict or a set for the tuple of some ints and strings, without making
// that. For other containers and items, and if it meets a key of another sort, nothing is known.
func (t *Thread) FindItems(container Value, items Tuple) (value Value, found, known bool) {
	var in *table
	switch c := container.(type) {
	case *Dict:
		in = &c.table
	case *Set:
		in = &c.table
	default:
		return nil, false, false
	}
	for _, item := range items {
		if !is[Int](item) && !is[String](item) {
			return nil, false, false
		}
	}
	t.lentKey = items
	i, _, err := t.locate(in, tupleAt(&t.lentKey))
	t.lentKey = nil
	if i < 0 {
		return nil, false, err == nil
	}
	return in.entries[i].value, true, true
}

// findNamed is find for the name of an attribute.
func (t *table) findNamed(name *Selector) int {
	if t.slots == nil {
		for i := range t.entries {
			if e := &t.entries[i]; e.hash == name.hash && e.isNamed(name) {
				return i
			}
		}
		return -1
	}
	slot, _, mask := t.probe(name.hash)
	for ; t.slots[slot&mask] != 0; slot++ {
		i := int(t.slots[slot&mask]&mask) - 1
		if i < len(t.entries) && t.entries[i].hash == name.hash && t.entries[i].isNamed(name) {
			return i
		}
	}
	return -1
}

func (e *entry) isNamed(name *Selector) bool {
	key, ok := e.key.(String)
	return ok && string(key) == name.Name
}

// push adds an entry whose key is not there. The thread may be nil for a table that is sure to be small.
func (t *table) push(thread *Thread, e entry) error {
	if len(t.entries) == cap(t.entries) || t.slots != nil && int(t.filled) >= cap(t.entries) {
		if err := t.rebuild(thread, max(4, 2*t.Len())); err != nil {
			return err
		}
	}
	t.entries = append(t.entries, e)
	t.live++
	t.version++
	t.index(len(t.entries) - 1)
	return nil
}

// rebuild moves the entries to a new array with some room, and closes their gaps.
func (t *table) rebuild(thread *Thread, room int) error {
	if room > math.MaxInt32/2 {
		return Errorf("OverflowError", "a dict or a set may have at most %s keys", job.Count(math.MaxInt32/4))
	}
	if thread != nil {
		if err := thread.Reserve(room, entrySize); err != nil {
			return stoppedAfter(t.Len(), err)
		}
	}
	entries := make([]entry, 0, room)
	for rest := t.entries; len(rest) > 0; { // a run without gaps is copied at once
		n := 0
		for n < len(rest) && rest[n].key != nil {
			n++
		}
		entries = append(entries, rest[:n]...)
		rest = rest[min(n+1, len(rest)):]
	}
	t.entries = entries
	t.slots = nil
	if room > maxUnindexed {
		t.slots = make([]uint32, 1<<bits.Len(uint(room+room/2)))
	}
	t.indexAll()
	return nil
}

// indexAll fills empty slots, for entries without gaps.
func (t *table) indexAll() {
	t.first = 0
	t.filled = 0
	for i := range t.entries {
		t.index(i)
	}
}

// probe returns the slot at which the search for a hash begins, the hash's tag, and the mask of a slot's number.
func (t *table) probe(hash int64) (slot, tag, mask uint32) {
	spread := scatter(hash)
	mask = uint32(len(t.slots) - 1)
	return uint32(spread), uint32(spread>>32) &^ mask, mask
}

// index gives the i-th entry a slot. That holds i + 1, and in its spare high bits a tag from
// the hash, so that a search passes over most other entries without a miss in the cache.
func (t *table) index(i int) {
	if t.slots == nil {
		return
	}
	slot, tag, mask := t.probe(t.entries[i].hash)
	for t.slots[slot&mask] != 0 {
		slot++
	}
	t.slots[slot&mask] = tag | uint32(i+1)
	t.filled++
}

// remove leaves the entry's slot as it is, so that searches go on past it.
func (t *table) remove(i int) entry {
	e := t.entries[i]
	t.entries[i] = entry{}
	t.live--
	t.version++
	for int(t.first) < len(t.entries) && t.entries[t.first].key == nil {
		t.first++
	}
	return e
}

// last returns the index of the newest entry, of which there must be one.
func (t *table) last() int {
	for t.entries[len(t.entries)-1].key == nil {
		t.entries = t.entries[:len(t.entries)-1]
	}
	return len(t.entries) - 1
}

func (t *table) clear() { *t = table{version: t.version + 1} }

// fill makes an empty table a copy of another.
func (t *table) fill(thread *Thread, from *table) error {
	t.entries = from.entries
	t.live = from.live
	return t.rebuild(thread, from.Len()+1)
}

func (t *table) cloneTable() table {
	copied := *t
	copied.entries = append(make([]entry, 0, cap(t.entries)), t.entries...)
	copied.slots = slices.Clone(t.slots)
	return copied
}

// ShallowCopy returns a container of the same kind with the same items, which nothing watches.
func ShallowCopy(c Mutable) Mutable {
	switch c := c.(type) {
	case *Dict:
		return &Dict{table: c.cloneTable(), Kind: c.Kind, Factory: c.Factory}
	case *Set:
		return &Set{table: c.cloneTable(), Frozen: c.Frozen}
	}
	list := c.(*List)
	return list.like(slices.Clone(list.Items))
}

// SwapContents exchanges the items of two containers of one kind, and tells no watcher.
func SwapContents(a, b Mutable) {
	switch a := a.(type) {
	case *Dict:
		b := b.(*Dict)
		layoutEpoch.Add(1) // either may be the attributes of a class
		a.table, b.table = b.table, a.table
	case *Set:
		b := b.(*Set)
		a.table, b.table = b.table, a.table
		a.order, b.order = b.order, a.order
	case *List:
		b := b.(*List)
		a.Items, b.Items = b.Items, a.Items
		a.Deque, b.Deque = b.Deque, a.Deque
	}
}
