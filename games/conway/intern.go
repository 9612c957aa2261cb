package conway

import (
	"slices"
	"sync"
	"sync/atomic"
	"weak"
)

// interned is the process's table of values, which makes equal values one pointer (hash
// consing). It finds a value by a key that its form determines. Its pointers are weak, so it
// keeps no value alive. A value and its negative enter together, and keep each other alive.
var interned struct {
	sync.Mutex
	shards [256]shard // many, so that rebuilding one is no long pause
}

var lastID atomic.Uint64

// A shard is a hash table with linear probing. Entries whose values have been
// freed are dropped when it fills.
type shard struct {
	entries []entry
	used    int
}

type entry struct {
	key   uint64
	value weak.Pointer[Value]
}

func (e entry) isEmpty() bool { return e == entry{} }

// mix adds x to the hash h.
func mix(h, x uint64) uint64 {
	h = (h ^ h>>29 + x + 1) * 0x9E3779B97F4A7C15
	return (h ^ h>>32) * 0xD6E8FEB86659FD93
}

// findInterned returns the value under key that matches, or nil. The caller holds the lock.
func findInterned(key uint64, matches func(*Value) bool) *Value {
	s := &interned.shards[key>>56]
	if s.used == 0 {
		return nil
	}
	for i := s.home(key); !s.entries[i].isEmpty(); i = s.next(i) {
		if s.entries[i].key == key {
			if v := s.entries[i].value.Value(); v != nil && matches(v) {
				return v
			}
		}
	}
	return nil
}

// addInterned adds v under key. The caller holds the lock.
func addInterned(key uint64, v *Value) {
	s := &interned.shards[key>>56]
	if 2*s.used >= len(s.entries) {
		live := slices.DeleteFunc(s.entries, func(e entry) bool { return e.value.Value() == nil })
		*s = shard{entries: make([]entry, 4*len(live)+8)}
		for _, e := range live {
			s.put(e)
		}
	}
	s.put(entry{key, weak.Make(v)})
}

func (s *shard) home(key uint64) int {
	return int(uint64(uint32(key>>24)) * uint64(len(s.entries)) >> 32)
}

func (s *shard) next(i int) int { return (i + 1) % len(s.entries) }

func (s *shard) put(e entry) {
	i := s.home(e.key)
	for !s.entries[i].isEmpty() {
		i = s.next(i)
	}
	s.entries[i] = e
	s.used++
}

// addInternedPair makes v and neg each other's negatives, gives them IDs, and adds them under
// their hashes. They may be the same.
func addInternedPair(v, neg *Value) {
	v.neg, neg.neg = neg, v
	v.id = lastID.Add(1)
	addInterned(v.hash, v)
	if neg != v {
		neg.id = lastID.Add(1)
		addInterned(neg.hash, neg)
	}
}

// key returns the hash of a form with these sorted options.
func (o options) key() uint64 {
	h := uint64(len(o[left]))
	for v := range all(o) {
		h = mix(h, v.hash)
	}
	return h
}

// intern returns the value that has these canonical options and is no number.
// It sorts the options and does not keep them.
func (c *Calculator) intern(o options) *Value {
	o.sort()
	if a, ok := recognize(o); ok {
		return a.value()
	}
	interned.Lock()
	defer interned.Unlock()
	if v := findInterned(o.key(), func(v *Value) bool { return v.atom == nil && v.options.equal(o) }); v != nil {
		return v
	}
	v := newValue(options{slices.Clone(o[left]), slices.Clone(o[right])})
	if v.depth > MaxDepth {
		fail(errTooDeep)
	}
	c.steps += valueCost
	neg := v
	negated := o.neg()
	negated.sort()
	if !negated.equal(o) {
		neg = newValue(negated)
	}
	addInternedPair(v, neg)
	nameUptimal(v)
	return v
}

// newValue fills in what follows from the options of a game that is no number.
func newValue(o options) *Value {
	v := &Value{options: o, hash: o.key(), bounds: o.bounds()}
	for w := range all(o) {
		v.depth = max(v.depth, w.depth+1)
		v.loopy = v.loopy || w.loopy
	}
	return v
}
