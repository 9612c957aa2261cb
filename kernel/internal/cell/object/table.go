package object

import (
	"math"
	"math/bits"
	"slices"

	"hypergame/games/job"
)

// A table is the hash table of a dict or a set. Its entries stand in the order of insertion,
// and an open-addressed index leads to them.
type table struct {
	entries []entry // with a nil key where one was removed
	slots   []int32 // indices of entries, plus 1; nil while the entries are few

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
	maxUnindexed = 8  // entries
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
	if n, ok := key.(Int); ok {
		hash = hashInt(int64(n))
	} else if hash, err = t.Hash(key); err != nil {
		return -1, 0, err
	}
	i, err = t.find(in, key, hash)
	return i, hash, err
}

// find returns the index of a key's entry, or -1.
func (t *Thread) find(in *table, key Value, hash int64) (int, error) {
	slot := scatter(hash)
	for step := 0; ; step++ {
		i := step
		if in.slots != nil {
			i = int(in.slots[(slot+uint64(step))&uint64(len(in.slots)-1)]) - 1
		} else if i >= len(in.entries) {
			i = -1
		}
		if i < 0 {
			return -1, nil
		}
		if i >= len(in.entries) || in.entries[i].hash != hash || in.entries[i].key == nil {
			continue
		}
		if sign, ok := compareFlat(in.entries[i].key, key); ok && sign == 0 {
			return i, nil
		}
		version := in.version
		equal, err := t.equal(in.entries[i].key, key, 0)
		switch {
		case err != nil:
			return -1, err
		case in.version != version:
			return -1, Errorf("RuntimeError", "a dict or a set was changed while its keys were compared")
		case equal:
			return i, nil
		}
	}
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
	mask := uint64(len(t.slots) - 1)
	for slot := scatter(name.hash); t.slots[slot&mask] != 0; slot++ {
		i := int(t.slots[slot&mask] - 1)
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
	old := t.entries
	t.entries = make([]entry, 0, room)
	for _, e := range old {
		if e.key != nil {
			t.entries = append(t.entries, e)
		}
	}
	t.slots = nil
	if room > maxUnindexed {
		t.slots = make([]int32, 1<<bits.Len(uint(room+room/2)))
	}
	t.indexAll()
	return nil
}

// indexAll fills empty slots, for entries without gaps.
func (t *table) indexAll() {
	t.first, t.filled = 0, 0
	for i := range t.entries {
		t.index(i)
	}
}

func (t *table) index(i int) {
	if t.slots == nil {
		return
	}
	slot := scatter(t.entries[i].hash)
	mask := uint64(len(t.slots) - 1)
	for t.slots[slot&mask] != 0 {
		slot++
	}
	t.slots[slot&mask] = int32(i + 1)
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
	t.entries, t.live = from.entries, from.live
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
