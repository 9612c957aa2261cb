package heaps

import (
	"context"
	"math/bits"
	"slices"

	"hypergame/games/job"
)

// A sieve finds the value of the next heap by the sparse-space method (Winning
// Ways, chapter 4).
//
// A mask sorts values into rare ones, with an even number of bits under it, and
// common ones. Two common values add up to a rare one, so every split with a
// common value has a rare part, and the few rare heaps give all such splits. A
// rare value is looked for among the other splits only until it turns up, which
// is soon unless it is the mex. Any mask gives the right values; a good one
// gives them in time proportional to the number of rare heaps.
//
// If all splits take an odd number of counters, or all an even number, the size
// of what is split has a parity that adds up like a bit of the value, and the
// mask may cover that too.
type sieve struct {
	rule      Rule
	splitting []int // counters that a split may take
	steps     int64 // work done

	mask uint32     // over keys; 0 makes every value rare, which is the plain mex
	rare []rareHeap // in order; empty if the mask is 0

	width   int       // a power of two above every value
	unsplit []int32   // for each value, 1 + the last heap that reaches it without a split in two
	ring    []splits  // those of m are at m modulo the length
	current []*splits // those open to the heap in hand
	triples triples
}

type rareHeap struct{ size, value int32 }

// splits is what is known about the splits of one number of counters. Heaps
// that leave this number by different moves share it.
type splits struct {
	total   int    // 0 if not in use
	seen    []bool // by value; complete for the common ones
	scanned int    // complete for smaller parts up to this
}

const (
	scanBlock = 128 // splits tried between looks at the result
	heapSteps = 64  // the cost of a heap, apart from its options
)

func newSieve(r Rule) sieve {
	s := sieve{rule: r, splitting: r.taking(LeaveTwo), triples: triples{taking: r.taking(LeaveThree)}}
	if n := len(s.splitting); n > 0 {
		s.ring = make([]splits, s.splitting[n-1]-s.splitting[0]+1)
	}
	return s
}

// key joins a value of heap n to the parity of what a split of n leaves.
func (s *sieve) key(n int, value int32) uint32 {
	return uint32(value)<<1 | uint32(n-s.splitting[0])&1
}

func (s *sieve) common(n int, value int32) bool {
	return s.mask != 0 && bits.OnesCount32(s.key(n, value)&s.mask)&1 != 0
}

// next returns the value of the heap that follows those with the values g.
func (s *sieve) next(ctx context.Context, g []int32) (int32, error) {
	n := len(g)
	if err := s.open(ctx, g); err != nil {
		return 0, err
	}
	value := int32(0)
	for ; int(value) < s.width; value++ {
		if int(s.unsplit[value]) == n+1 || s.seen(value) {
			continue
		}
		if s.common(n, value) {
			break
		}
		found, err := s.search(ctx, g, value)
		if err != nil {
			return 0, err
		}
		if !found {
			break
		}
	}
	s.steps += heapSteps + int64(len(s.rule.Takes)) + int64(value)
	return value, s.record(ctx, n, value)
}

// open marks the values of the next heap's options, but for the splits in two that
// have no rare part.
func (s *sieve) open(ctx context.Context, g []int32) error {
	n := len(g)
	for _, t := range s.rule.Takes {
		if rest := n - t.Count; t.Digit.keepsWhole(rest) {
			s.unsplit[g[rest]] = int32(n + 1)
		}
	}
	if err := s.markTriples(ctx, g); err != nil {
		return err
	}
	s.current = s.current[:0]
	for _, count := range s.splitting {
		total := n - count
		if total < 2 {
			break
		}
		row := &s.ring[total%len(s.ring)]
		if row.total != total {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			s.begin(row, g[:total])
		}
		s.current = append(s.current, row)
	}
	return nil
}

// begin makes row the splits of len(g) counters that have a rare part.
func (s *sieve) begin(row *splits, g []int32) {
	row.total = len(g)
	row.scanned = 0
	clear(row.seen)
	rare := s.rare
	for len(rare) > 0 && int(rare[len(rare)-1].size) >= len(g) {
		rare = rare[:len(rare)-1]
	}
	markRare(row.seen, g, rare)
	if s.rule.Unequal && len(g)%2 == 0 {
		row.seen[0] = false // perhaps from equal parts; here 0 is rare, so a search will settle it
	}
	s.steps += int64(len(rare))
}

func (s *sieve) seen(value int32) bool {
	for _, row := range s.current {
		if row.seen[value] {
			return true
		}
	}
	return false
}

// search tries further splits until one has the value, or none is left.
func (s *sieve) search(ctx context.Context, g []int32, value int32) (bool, error) {
	for more := true; more; {
		more = false
		for _, row := range s.current {
			from := row.scanned + 1
			row.scanned = min(row.scanned+scanBlock, s.rule.lastPart(row.total))
			if from > row.scanned {
				continue
			}
			markPairs(row.seen, g[from:row.scanned+1], g[row.total-row.scanned:row.total-from+1])
			s.steps += scanBlock
			if row.seen[value] {
				return true, nil
			}
			more = true
			if row.scanned%(256*scanBlock) == 0 && ctx.Err() != nil {
				return false, context.Cause(ctx)
			}
		}
	}
	return false, nil
}

// markRare marks the splits of len(g) counters into a rare heap and the rest.
// Nearly all the time goes here and in markPairs; inlined, they lose their
// registers.
//
//go:noinline
func markRare(seen []bool, g []int32, rare []rareHeap) {
	for _, r := range rare {
		seen[r.value^g[len(g)-int(r.size)]] = true
	}
}

// markPairs marks the sums of small, read forwards, and large, read backwards.
//
//go:noinline
func markPairs(seen []bool, small, large []int32) {
	for i, j := 0, len(large)-1; i < len(small) && j >= 0; i, j = i+1, j-1 {
		seen[small[i]^large[j]] = true
	}
}

// record notes the value of heap n, and lists the heap if that is rare.
func (s *sieve) record(ctx context.Context, n int, value int32) (err error) {
	if int(value) == s.width {
		if err := s.widen(ctx); err != nil {
			return err
		}
	}
	if s.mask != 0 && n > 0 && !s.common(n, value) {
		if s.rare, err = job.Grow(ctx, s.rare, 1); err != nil {
			return err
		}
		s.rare = append(s.rare, rareHeap{int32(n), value})
	}
	return nil
}

// widen doubles the range of values, and forgets the splits that were known.
func (s *sieve) widen(ctx context.Context) error {
	width := max(2*s.width, 1)
	if err := job.Reserve(ctx, width, 4+len(s.ring)); err != nil {
		return err
	}
	s.width = width
	s.unsplit = make([]int32, width)
	for i := range s.ring {
		s.ring[i] = splits{seen: make([]bool, width)}
	}
	return nil
}

// tune changes to the mask that suits the values g best.
func (s *sieve) tune(ctx context.Context, g []int32) error {
	if len(s.splitting) == 0 || len(g) == 0 {
		return nil
	}
	mask, count, err := s.bestMask(ctx, g)
	if err != nil || mask == s.mask {
		return err
	}
	if err := job.Reserve(ctx, count, 8); err != nil {
		return err
	}
	tuned := *s
	tuned.mask = mask
	tuned.rare = make([]rareHeap, 0, count)
	meter := job.Start(ctx, "listing rare values", "heaps")
	for n, value := range g {
		if err := tuned.record(ctx, n, value); err != nil {
			return err
		}
		if err := meter.Add(1); err != nil {
			return err
		}
	}
	*s = tuned
	for i := range s.ring {
		s.ring[i].total = 0
	}
	return nil
}

// bestMask returns the mask that makes the fewest heaps rare, and their number; or 0 if even those
// are too many to pay. A Walsh–Hadamard transform counts them for all masks at once.
func (s *sieve) bestMask(ctx context.Context, g []int32) (mask uint32, count int, err error) {
	if err := job.Reserve(ctx, 2*s.width, 8); err != nil {
		return 0, 0, err
	}
	excess := make([]int, 2*s.width) // how often a key occurs; then, by mask, rare heaps less common ones
	meter := job.Start(ctx, "counting rare values", "heaps")
	for n, value := range g {
		excess[s.key(n, value)]++
		if err := meter.Add(1); err != nil {
			return 0, 0, err
		}
	}
	hadamard(excess)
	stride := 1
	if slices.ContainsFunc(s.splitting, func(k int) bool { return (k-s.splitting[0])%2 != 0 }) {
		stride = 2 // leave out the bit for parity
	}
	best := 0
	for m := 0; m < len(excess); m += stride {
		if excess[m] < excess[best] {
			best = m
		}
	}
	count = (len(g) + excess[best]) / 2
	if count > len(g)/4 {
		return 0, 0, nil
	}
	return uint32(best), count, nil
}

// hadamard replaces x by its Walsh–Hadamard transform.
func hadamard(x []int) {
	for bit := 1; bit < len(x); bit *= 2 {
		for i := range x {
			if i&bit == 0 {
				x[i], x[i|bit] = x[i]+x[i|bit], x[i]-x[i|bit]
			}
		}
	}
}
