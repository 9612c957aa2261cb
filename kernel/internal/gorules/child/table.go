package child

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"
)

// A table numbers positions in the order in which they first occur. It is a hash table with open
// addressing and linear probing. A Go map would take twice the memory, and could not look up a
// batch of keys with overlapping cache misses.
type table[P any] struct {
	positions []P
	slots     []slot // open-addressed
	shift     uint   // the high half of a hash, shifted by this, is the index of its first slot

	// A direct-mapped cache of slots, small enough to stay in the processor's cache.
	// A walk mostly meets positions that it has met lately.
	recent []slot

	nodes []int32 // scratch
	sink  int32   // receives prefetched data, so that the compiler keeps the reads
}

// A slot holds a whole 64-bit hash, in two halves so that the slot takes 12 bytes.
type slot struct {
	high, low uint32
	number    int32 // the position's number plus 1, or 0 if the slot is free
}

func (s *slot) hash() uint64 { return uint64(s.high)<<32 | uint64(s.low) }

const (
	lookahead  = 256 // options that are looked up together
	recentSize = 1 << 17
)

// advise asks for huge pages, where the system has them.
var advise = func([]byte) {}

// hash is one-to-one on positions of up to 8 bytes. For those a look-up need not
// compare the position itself, which would be a second cache miss.
func hash[P any](p *P) uint64 {
	b := bytesOf(p, 1)
	h := uint64(0)
	for ; len(b) >= 8; b = b[8:] {
		h = mix(h ^ binary.LittleEndian.Uint64(b))
	}
	if len(b) == 0 {
		return h
	}
	if len(b) >= 4 {
		h = h ^ uint64(binary.LittleEndian.Uint32(b))
		b = b[4:]
	}
	for _, c := range b {
		h = bits.RotateLeft64(h, 8) ^ uint64(c)
	}
	return mix(h)
}

// mix is a bijection on 64-bit words, since each of its steps is.
func mix(h uint64) uint64 {
	const golden = 0x9e3779b97f4a7c15
	h = (h ^ h>>32) * golden
	return (h ^ h>>29) * golden
}

// index enters the positions that the table starts with.
func (t *table[P]) index() {
	t.reserve(len(t.positions))
	for v := range t.positions {
		h := hash(&t.positions[v])
		t.place(slot{uint32(h >> 32), uint32(h), int32(v + 1)})
	}
}

// reserve keeps the slots at most three quarters full with n positions.
func (t *table[P]) reserve(n int) {
	if n < len(t.slots)/4*3 {
		return
	}
	old := t.slots
	size := uint(bits.Len(uint(n/3*4 + 8)))
	t.slots = make([]slot, 1<<size)
	t.shift = 32 - size
	t.recent = make([]slot, min(len(t.slots), recentSize))
	if size >= 20 {
		advise(bytesOf(&t.slots[0], len(t.slots)))
	}
	for _, s := range old {
		if s.number != 0 {
			t.place(s)
		}
	}
}

func (t *table[P]) place(s slot) {
	i := int(s.high >> t.shift)
	for t.slots[i].number != 0 {
		i = (i + 1) & (len(t.slots) - 1)
	}
	t.slots[i] = s
}

// number returns the numbers of some positions, valid until the next call. It adds
// those that are new.
func (t *table[P]) number(options []P) []int32 {
	t.nodes = slices.Grow(t.nodes[:0], len(options))[:len(options)]
	for at := 0; at < len(options); at += lookahead {
		t.numberSome(options[at:min(at+lookahead, len(options))], t.nodes[at:])
	}
	return t.nodes
}

// numberSome numbers at most lookahead options. It works in separate passes so that the cache
// misses of each pass overlap: hash all, try the cache of recent slots, prefetch the slots of the
// rest, and look those up.
func (t *table[P]) numberSome(options []P, nodes []int32) {
	t.reserve(len(t.positions) + len(options))
	var hashes [lookahead]uint64
	var unknown [lookahead]int
	recent := t.recent
	mask := uint64(len(recent) - 1)
	count := 0 // of the options that recent lacks, which move to the front of hashes and unknown
	for k := range options {
		hashes[k] = hash(&options[k])
	}
	for _, h := range hashes[:len(options)] {
		t.sink += recent[h&mask].number
	}
	for k, h := range hashes[:len(options)] {
		s := &recent[h&mask]
		nodes[k] = s.number - 1
		hashes[count] = h
		unknown[count] = k
		if s.hash() != h || s.number == 0 || !t.holds(s, &options[k]) {
			count++
		}
	}
	t.readAhead(hashes[:count])
	for i, h := range hashes[:count] {
		s := t.intern(&options[unknown[i]], h)
		nodes[unknown[i]] = s.number - 1
		recent[h&mask] = *s
	}
}

// holds reports whether a slot that has the hash of p really holds p.
func (t *table[P]) holds(s *slot, p *P) bool {
	return unsafe.Sizeof(*p) <= 8 || string(bytesOf(&t.positions[s.number-1], 1)) == string(bytesOf(p, 1))
}

// intern returns the slot of p, whose hash is h. It adds p if that is new.
func (t *table[P]) intern(p *P, h uint64) *slot {
	i := int(h >> 32 >> (t.shift & 31))
	for {
		i = t.find(h, i)
		s := &t.slots[i]
		if s.number == 0 {
			t.positions = append(t.positions, *p)
			*s = slot{uint32(h >> 32), uint32(h), int32(len(t.positions))}
		}
		if t.holds(s, p) {
			return s
		}
		i = (i + 1) & (len(t.slots) - 1)
	}
}

// find returns the first slot from the i-th on that is free or has the hash h.
func (t *table[P]) find(h uint64, i int) int {
	slots := t.slots
	for slots[i].hash() != h && slots[i].number != 0 {
		i = (i + 1) & (len(slots) - 1)
	}
	return i
}

// readAhead prefetches the memory that the look-ups of some hashes will need. Its loops do little
// else, so that the cache misses overlap.
func (t *table[P]) readAhead(hashes []uint64) {
	slots := t.slots
	shift := t.shift & 31
	sink := int32(0)
	for _, h := range hashes {
		i := int(h >> 32 >> shift)
		sink += int32(slots[i].high) + slots[(i+2)&(len(slots)-1)].number
	}
	if unsafe.Sizeof(t.positions[0]) > 8 {
		var numbers [lookahead]int32
		for k, h := range hashes {
			numbers[k] = max(slots[t.find(h, int(h>>32>>shift))].number, 1)
		}
		for _, number := range numbers[:len(hashes)] {
			sink += int32(bytesOf(&t.positions[number-1], 1)[0])
		}
	}
	t.sink = sink
}
