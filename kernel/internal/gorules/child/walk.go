package child

import (
	"encoding/binary"
	"runtime/debug"
	"sync"
)

const (
	blockSize  = 1 << 14 // options in a block: enough to be worth waking another core
	reportSize = 1 << 14 // nodes in one part of the answer
)

// A block is the options of some positions, with a count for each position and player.
type block[P any] struct {
	options []P
	counts  []int32
}

// walk explores breadth first. It numbers the positions as the kernel would,
// which for each position is Left's options and then Right's.
//
// Numbering costs as much as most rules do, so another goroutine numbers one block
// while the rules fill the next. Only this one writes to the pipe, since a rule's
// println would not wait for the end of a frame.
func (s *server[P]) walk(r Request, known []P) {
	t := table[P]{positions: known}
	t.index()
	var numbering sync.WaitGroup
	var rows []int32
	number := func(b block[P]) {
		defer numbering.Done()
		nodes := t.number(b.options)
		for _, count := range b.counts {
			rows = append(rows, count)
			rows = append(rows, nodes[:count]...)
			nodes = nodes[count:]
		}
	}
	// waiting returns the positions from v on that are numbered and are still to be expanded.
	waiting := func(v int64) []P {
		if int64(len(known)) > r.Limit {
			return nil
		}
		return known[v:max(v, min(int64(len(known)), r.End))]
	}
	var other block[P]
	yield := s.yield
	reported := len(known)
	report := func() {
		s.report(rows, t.positions[reported:])
		rows = rows[:0]
		reported = len(t.positions)
	}
	for v := r.First; len(waiting(v)) > 0; {
		v += s.expand(waiting(v), yield)
		numbering.Wait()
		known = t.positions
		s.block, other = other, s.block
		small := len(other.options) < blockSize
		// Slow rules report with each pulse, so that an interrupt loses little.
		slow := small && reportDue.Load()
		// Number the block here if it is not worth another core, or if nothing can be expanded without it.
		inline := small || len(waiting(v)) == 0
		numbering.Add(1)
		if inline {
			number(other)
			known = t.positions
		}
		ready := slow || len(rows) >= reportSize
		if ready {
			reportDue.Store(false)
			report()
		}
		if !inline {
			go number(other)
		}
		if ready {
			s.answer = send(Part, s.answer)
		}
	}
	report()
	s.block = (block[P]{})
	if len(t.positions) > 1<<20 {
		go debug.FreeOSMemory()
	}
}

// expand fills the server's block with the options of a prefix of positions, and returns the length
// of that prefix.
func (s *server[P]) expand(positions []P, yield func(P)) (count int64) {
	first, last := Moves, Moves
	if s.moves[Moves] == nil {
		first, last = Left, Right
	}
	s.options = s.options[:0]
	s.counts = s.counts[:0]
	for _, s.at = range positions[:min(len(positions), blockSize)] {
		for s.function = first; s.function <= last; s.function++ {
			before := len(s.options)
			s.moves[s.function](s.at, yield)
			s.counts = append(s.counts, int32(len(s.options)-before))
		}
		count++
		if len(s.options) >= blockSize || reportDue.Load() {
			break
		}
	}
	return count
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
