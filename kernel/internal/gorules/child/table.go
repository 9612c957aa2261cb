package child

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"
)

// A table numbers positions in order of first mention. A Go map would take twice
// the memory, and could not overlap its cache misses.
type table[P any] struct {
	positions []P
	slots     []slot // open-addressed
	shift     uint   // takes the high half of a hash to its first slot

	// Copies of slots. A walk mostly meets positions that it has lately met, and this
	// much stays in the cache.
	recent []slot

	nodes []int32 // scratch
	sink  int32   // keeps the compiler from dropping reads ahead
}

// A slot has a whole hash, in halves so that it takes 12 bytes.
type slot struct {
	high, low uint32
	number    int32 // plus 1, or 0 if the slot is free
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

// mix is a permutation, as each of its steps is.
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

func (t *table[P]) numberSome(options []P, nodes []int32) {
	t.reserve(len(t.positions) + len(options))
	var hashes [lookahead]uint64
	var unknown [lookahead]int
	recent, mask, count := t.recent, uint64(len(t.recent)-1), 0
	for k := range options {
		hashes[k] = hash(&options[k])
	}
	for _, h := range hashes[:len(options)] {
		t.sink += recent[h&mask].number
	}
	for k, h := range hashes[:len(options)] {
		s := &recent[h&mask]
		nodes[k], hashes[count], unknown[count] = s.number-1, h, k
		if s.hash() != h || s.number == 0 || !t.holds(s, &options[k]) {
			count++
		}
	}
	t.readAhead(hashes[:count])
	for i, h := range hashes[:count] {
		s := t.intern(&options[unknown[i]], h)
		nodes[unknown[i]], recent[h&mask] = s.number-1, *s
	}
}

// holds reports whether a slot with the hash of p is that of p.
func (t *table[P]) holds(s *slot, p *P) bool {
	return unsafe.Sizeof(*p) <= 8 || string(bytesOf(&t.positions[s.number-1], 1)) == string(bytesOf(p, 1))
}

func (t *table[P]) intern(p *P, h uint64) *slot {
	for i := t.find(h, int(h>>32>>(t.shift&31))); ; i = t.find(h, (i+1)&(len(t.slots)-1)) {
		s := &t.slots[i]
		if s.number == 0 {
			t.positions = append(t.positions, *p)
			*s = slot{uint32(h >> 32), uint32(h), int32(len(t.positions))}
		}
		if t.holds(s, p) {
			return s
		}
	}
}

// find returns the first slot from the i-th on that is free or has a hash.
func (t *table[P]) find(h uint64, i int) int {
	for slots := t.slots; slots[i].hash() != h && slots[i].number != 0; {
		i = (i + 1) & (len(slots) - 1)
	}
	return i
}

// readAhead reads what some look-ups will need, in loops that do little else, so
// that the cache misses overlap.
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
