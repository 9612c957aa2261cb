package search

import (
	"context"
	"encoding/binary"
	"math/bits"
	"slices"

	"hypergame/games/job"
	"hypergame/games/solve"
	"hypergame/internal/hugepage"
)

// A table is a transposition table: bounds on the outcomes of positions, by their whole
// keys. It is a hash table with buckets of four slots, and grows while the budget allows. After
// that a new entry replaces the one in its bucket that took the least effort, so a full table
// only makes a search slower.
//
// Keys differ in length, so there is a subtable for each size of slot. A slot is the key,
// the byte 1, zeros, and in its last byte the entry.
type table struct {
	subtables [32]subtable
	maxBytes  int // unless it is 0, a limit below the budget
	bytes     int

	slot []uint64 // scratch
	sink uint64   // keeps the compiler from dropping a prefetch
}

// A subtable holds the slots of one size.
type subtable struct {
	words   []uint64
	buckets uint64
	stored  uint64 // new keys
	growAt  uint64 // how many of those make it try to grow
}

const (
	bucketSlots = 4
	entryShift  = 56
	keyMask     = 1<<entryShift - 1 // of a slot's last word
)

// An entry is what is known of a position.
type entry struct {
	bounds
	effort uint8
}

// effortOf returns a logarithm of a number of positions, from 0 to 15.
func effortOf(positions int64) uint8 {
	n := bits.Len64(uint64(positions))
	return uint8(min(n, n/2+3, 15))
}

func (e entry) pack() byte { return byte(e.lower) | byte(e.upper)<<2 | e.effort<<4 }

func unpack(b byte) entry {
	return entry{bounds{solve.Outcome(b & 3), solve.Outcome(b >> 2 & 3)}, b >> 4}
}

// sizeOf returns the subtable for keys of a length, and the words in its slots. Those are the
// fewest of 1, 2, 3, 4, 6, 8, 12, 16, … that hold the key and two more bytes.
func sizeOf(length int) (subtable, words int) {
	words = (length + 2 + 7) / 8
	if words <= 4 {
		return words - 1, words
	}
	shift := bits.Len(uint(words-1)) - 2
	high := (words-1)>>shift + 1 // 3 or 4
	return 2*shift + high - 1, high << shift
}

// hash is the same in every process, so that the number of positions that a search visits is too.
func hash(key []byte) uint64 {
	h := uint64(len(key))
	for ; len(key) > 8; key = key[8:] {
		h = mix(h ^ binary.LittleEndian.Uint64(key))
	}
	return mix(mix(h ^ lastWord(key)))
}

func mix(x uint64) uint64 {
	high, low := bits.Mul64(x^0xA0761D6478BD642F, 0x9E3779B97F4A7C15)
	return high ^ low
}

// lastWord returns up to eight bytes as a word.
func lastWord(b []byte) (word uint64) {
	if cap(b) >= 8 {
		return binary.LittleEndian.Uint64(b[:8]) & (1<<(8*len(b)) - 1)
	}
	for i, c := range b {
		word |= uint64(c) << (8 * i)
	}
	return word
}

// slotOf returns a slot with a key and no entry, which is valid until the next call.
func (t *table) slotOf(key []byte, words int) []uint64 {
	slot := t.slot[:0]
	for ; len(key) >= 8; key = key[8:] {
		slot = append(slot, binary.LittleEndian.Uint64(key))
	}
	slot = append(slot, lastWord(key)|1<<(8*len(key)))
	for len(slot) < words {
		slot = append(slot, 0)
	}
	t.slot = slot
	return slot
}

// keyOf is the inverse of slotOf.
func keyOf(key []byte, slot []uint64) []byte {
	for _, word := range slot {
		key = binary.LittleEndian.AppendUint64(key, word)
	}
	end := len(key) - 2
	for key[end] == 0 {
		end--
	}
	return key[:end]
}

// bucket returns the slots in which a key with some hash may be.
func (s *subtable) bucket(hash uint64, words int) []uint64 {
	i, _ := bits.Mul64(hash, s.buckets)
	return s.words[int(i)*bucketSlots*words:][:bucketSlots*words]
}

func sameKey(slot, key []uint64) bool {
	last := len(key) - 1
	for i, word := range key[:last] {
		if slot[i] != word {
			return false
		}
	}
	return slot[last]&keyMask == key[last]&keyMask
}

// prefetch starts to load the bucket of a key.
func (t *table) prefetch(length int, hash uint64) {
	i, words := sizeOf(length)
	if i < len(t.subtables) && t.subtables[i].buckets > 0 {
		bucket := t.subtables[i].bucket(hash, words)
		t.sink += bucket[0] + bucket[len(bucket)-1]
	}
}

// find returns what is known of a key.
func (t *table) find(key []byte, hash uint64) entry {
	i, words := sizeOf(len(key))
	if i >= len(t.subtables) || t.subtables[i].buckets == 0 {
		return entry{bounds: unknown}
	}
	want := t.slotOf(key, words)
	for bucket := t.subtables[i].bucket(hash, words); len(bucket) > 0; bucket = bucket[words:] {
		if sameKey(bucket, want) {
			return unpack(byte(bucket[words-1] >> entryShift))
		}
	}
	return entry{bounds: unknown}
}

// store adds to what is known of a key.
func (t *table) store(ctx context.Context, key []byte, hash uint64, e entry) {
	i, words := sizeOf(len(key))
	if i >= len(t.subtables) {
		return
	}
	s := &t.subtables[i]
	if s.stored >= s.growAt {
		t.grow(ctx, s, words)
	}
	if s.buckets > 0 {
		s.put(t.slotOf(key, words), hash, e)
	}
}

// put merges an entry with the one for its key, or else overwrites the slot of least effort.
func (s *subtable) put(key []uint64, hash uint64, e entry) {
	words := len(key)
	bucket := s.bucket(hash, words)
	target := bucket
	for ; len(bucket) > 0; bucket = bucket[words:] {
		if sameKey(bucket, key) {
			old := unpack(byte(bucket[words-1] >> entryShift))
			e = entry{e.intersect(old.bounds), max(e.effort, old.effort)}
			target = bucket
			s.stored--
			break
		}
		if bucket[words-1]>>entryShift < target[words-1]>>entryShift { // an empty slot is least of all
			target = bucket
		}
	}
	s.stored++
	copy(target, key)
	target[words-1] = key[words-1]&keyMask | uint64(e.pack())<<entryShift
}

// grow moves a subtable to a larger array, if that fits beside the old one in three quarters of the budget.
func (t *table) grow(ctx context.Context, s *subtable, words int) {
	const small = 16 << 20 // bytes, below which it grows faster
	bucketBytes := 8 * bucketSlots * words
	old := 8 * len(s.words)
	size := max(2*old, min(4*old, small), 64*bucketBytes)
	if t.maxBytes > 0 {
		size = min(size, t.maxBytes-t.bytes+old)
	}
	share := job.WithBudget(ctx, job.Budget(ctx)/4*3)
	for size > old+old/4 && job.Reserve(share, size, 1) != nil {
		size = size / 4 * 3
	}
	s.growAt = 2*s.stored + 1
	if size < bucketBytes || size <= old+old/4 {
		return
	}
	larger := subtable{buckets: uint64(size / bucketBytes)}
	larger.words = hugepage.Make[uint64](int(larger.buckets) * bucketSlots * words)
	larger.growAt = larger.buckets * bucketSlots / 2
	var key []byte
	for block := range slices.Chunk(s.words, words<<16) {
		if ctx.Err() != nil {
			return
		}
		for slot := range slices.Chunk(block, words) {
			if packed := byte(slot[words-1] >> entryShift); packed != 0 {
				key = keyOf(key[:0], slot)
				larger.put(slot, hash(key), unpack(packed))
			}
		}
	}
	t.bytes += 8*len(larger.words) - old
	*s = larger
}

// LimitTable keeps the table within so many bytes, however large the budget is.
func (s *Searcher) LimitTable(bytes int) { s.table.maxBytes = bytes }
