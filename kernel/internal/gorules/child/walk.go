package child

import (
	"encoding/binary"
	"math/bits"
	"runtime/debug"
)

const (
	blockSize  = 256 // options that are looked up together
	recentSize = 1 << 15
	reportSize = 1 << 14 // nodes in one part of the answer
)

// walk explores breadth first. It numbers the positions as the kernel would,
// which for each position is Left's options and then Right's.
func (s *server[P]) walk(r Request, known []P) {
	functions := []int{Moves}
	if s.moves[Moves] == nil {
		functions = []int{Left, Right}
	}
	t := table[P]{positions: known}
	t.index()
	var counts, nodes, rows []int32
	yield, reported := s.yield, len(known)
	for v := r.First; v < min(int64(len(t.positions)), r.End) && int64(len(t.positions)) <= r.Limit; {
		counts, s.options = counts[:0], s.options[:0]
		for end := min(int64(len(t.positions)), r.End, v+blockSize); v < end && len(s.options) < blockSize; {
			s.at = t.positions[v]
			for _, s.function = range functions {
				before := len(s.options)
				s.moves[s.function](s.at, yield)
				counts = append(counts, int32(len(s.options)-before))
			}
			if v++; due.Load() {
				break
			}
		}
		nodes = t.number(nodes, s.options)
		at := int32(0)
		for _, count := range counts {
			rows, at = append(append(rows, count), nodes[at:at+count]...), at+count
		}
		// Slow rules report with each pulse, so that an interrupt loses little.
		if len(rows) >= reportSize || due.Load() {
			due.Store(false)
			s.report(rows, t.positions[reported:])
			s.answer = send(Part, s.answer)
			rows, reported = rows[:0], len(t.positions)
		}
	}
	s.report(rows, t.positions[reported:])
	if s.options = nil; len(t.positions) > 1<<20 {
		go debug.FreeOSMemory()
	}
}

// report writes a part of a walk: the number of 32-bit words in the rows; the
// rows, each a count and that many nodes; and the new positions as options.
func (s *server[P]) report(rows []int32, fresh []P) {
	s.answer = binary.NativeEndian.AppendUint64(s.answer, uint64(len(rows)))
	if len(rows) > 0 {
		s.answer = append(s.answer, bytesOf(&rows[0], len(rows))...)
	}
	for i := range fresh {
		s.answer = appendOption(s.answer, &fresh[i])
	}
}

// A table numbers positions in order of first mention. A Go map would take three
// times the memory, and could not overlap its cache misses.
type table[P any] struct {
	positions []P
	slots     []uint64 // open-addressed: a 32-bit hash above the number plus 1, or 0
	shift     int      // takes a hash to its first slot

	// Copies of slots. A walk mostly meets positions that it has just met, and
	// this much stays in the cache.
	recent [recentSize]uint64

	unknown []query // scratch
	sink    byte    // keeps the compiler from dropping reads ahead
}

// A query is an option that has to be looked up in the whole table.
type query struct {
	option int
	hash   uint64
}

// hash gives 32 bits. For a few bytes of fixed size, maphash takes twice as long.
func hash[P any](p *P) uint64 {
	const golden = 0x9e3779b97f4a7c15
	mix := func(h uint64) uint64 {
		high, low := bits.Mul64(h^golden, golden)
		return high ^ low
	}
	b, h := bytesOf(p, 1), uint64(0)
	for ; len(b) >= 8; b = b[8:] {
		h = mix(h ^ binary.LittleEndian.Uint64(b))
	}
	for _, c := range b {
		h = bits.RotateLeft64(h, 8) ^ uint64(c)
	}
	return mix(h) * golden >> 32
}

// index enters the positions that the table starts with.
func (t *table[P]) index() {
	t.reserve(len(t.positions))
	for v := range t.positions {
		t.place(hash(&t.positions[v])<<32 | uint64(v+1))
	}
}

// reserve keeps the slots at most three quarters full with n positions.
func (t *table[P]) reserve(n int) {
	if n < len(t.slots)/4*3 {
		return
	}
	old, size := t.slots, bits.Len(uint(n/3*4+8))
	t.slots, t.shift = make([]uint64, 1<<size), 32-size
	for _, slot := range old {
		if slot != 0 {
			t.place(slot)
		}
	}
}

func (t *table[P]) place(slot uint64) {
	i := slot >> 32 >> t.shift
	for t.slots[i] != 0 {
		i = (i + 1) & uint64(len(t.slots)-1)
	}
	t.slots[i] = slot
}

// number returns, in nodes, the numbers of some positions. It adds those that are new.
func (t *table[P]) number(nodes []int32, options []P) []int32 {
	nodes, t.unknown = nodes[:0], t.unknown[:0]
	for k := range options {
		h := hash(&options[k])
		slot := t.recent[h%recentSize]
		if !t.holds(slot, h, &options[k]) {
			t.unknown = append(t.unknown, query{k, h})
		}
		nodes = append(nodes, int32(slot)-1)
	}
	t.reserve(len(t.positions) + len(t.unknown))
	t.readAhead()
	slots := t.slots
	for _, q := range t.unknown {
		i := q.hash >> t.shift
		for slots[i] != 0 && !t.holds(slots[i], q.hash, &options[q.option]) {
			i = (i + 1) & uint64(len(slots)-1)
		}
		if slots[i] == 0 {
			t.positions = append(t.positions, options[q.option])
			slots[i] = q.hash<<32 | uint64(len(t.positions))
		}
		nodes[q.option], t.recent[q.hash%recentSize] = int32(slots[i])-1, slots[i]
	}
	return nodes
}

func (t *table[P]) holds(slot, h uint64, p *P) bool {
	return slot>>32 == h && slot != 0 && string(bytesOf(&t.positions[uint32(slot)-1], 1)) == string(bytesOf(p, 1))
}

// readAhead reads what the unknown options will need, in loops with no branches,
// so that the cache misses overlap.
func (t *table[P]) readAhead() {
	slots, shift, sink := t.slots, t.shift&63, byte(0)
	for _, q := range t.unknown {
		sink += byte(slots[q.hash>>shift])
	}
	for _, q := range t.unknown {
		v, slot := uint32(0), slots[q.hash>>shift]
		if slot>>32 == q.hash {
			v = max(uint32(slot), 1) - 1
		}
		sink += bytesOf(&t.positions[v], 1)[0]
	}
	t.sink = sink
}
