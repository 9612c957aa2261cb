package child

import (
	"encoding/binary"
	"hash/maphash"
	"math/bits"
	"runtime/debug"
)

const (
	blockSize  = 256     // options that are looked up together
	reportSize = 1 << 14 // nodes in one part of the answer
)

// walk explores breadth first. It numbers the positions as the kernel would,
// which for each position is Left's options and then Right's.
func (s *server[P]) walk(r Request, known []P) {
	functions := []int{Moves}
	if s.moves[Moves] == nil {
		functions = []int{Left, Right}
	}
	t := table[P]{positions: known, seed: maphash.MakeSeed()}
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
		nodes = t.number(nodes[:0], s.options)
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
	seed      maphash.Seed
	hashes    []uint64 // scratch
	sink      byte     // keeps the compiler from dropping reads ahead
}

func (t *table[P]) hash(p *P) uint64 { return maphash.Bytes(t.seed, bytesOf(p, 1)) >> 32 }

// index enters the positions that the table starts with.
func (t *table[P]) index() {
	t.reserve(len(t.positions))
	for v := range t.positions {
		t.place(t.hash(&t.positions[v])<<32 | uint64(v+1))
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

// number appends the numbers of some positions, and adds those that are new.
func (t *table[P]) number(nodes []int32, options []P) []int32 {
	t.reserve(len(t.positions) + len(options))
	hashes, slots, shift, sink := t.hashes[:0], t.slots, t.shift&63, byte(0)
	for i := range options {
		hashes = append(hashes, t.hash(&options[i]))
	}
	// Read ahead in loops with no branches, so that the cache misses overlap.
	for _, h := range hashes {
		sink += byte(slots[h>>shift])
	}
	for _, h := range hashes {
		v, slot := uint32(0), slots[h>>shift]
		if slot>>32 == h {
			v = max(uint32(slot), 1) - 1
		}
		sink += bytesOf(&t.positions[v], 1)[0]
	}
	t.hashes, t.sink = hashes, sink
	for k, h := range hashes {
		for i := h >> shift; ; i = (i + 1) & uint64(len(slots)-1) {
			if slots[i] == 0 {
				t.positions = append(t.positions, options[k])
				slots[i] = h<<32 | uint64(len(t.positions))
			} else if slots[i]>>32 != h || string(bytesOf(&t.positions[uint32(slots[i])-1], 1)) != string(bytesOf(&options[k], 1)) {
				continue
			}
			nodes = append(nodes, int32(slots[i])-1)
			break
		}
	}
	return nodes
}
