package retrograde

import (
	"context"
	"math/bits"
	"sort"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/internal/parallel"
	"hypergame/games/job"
)

// patience is how many rounds may neither decide much nor be dying out before
// the counters take over. With it the number of rounds on one graph is bounded
// by a constant, which keeps the whole linear.
const patience = 12

// A sweeper decides positions one depth at a time.
type sweeper struct {
	Game
	depth []int32
	open  bitset.Set // not yet decided
	won   bitset.Set
	lost  bitset.Set // at the latest depth only
	hit   bitset.Set // scratch

	// An open node watches an option that was not won when it last looked, and
	// need not look again until that is. Others watch node Len, never won.
	watch []graph.Node
}

func sweep(ctx context.Context, meter *job.Meter, g Game, depth []int32) error {
	n := g.Len()
	s := sweeper{
		Game: g, depth: depth, watch: make([]graph.Node, n),
		open: bitset.Full(n), won: bitset.New(n + 1), lost: bitset.New(n), hit: bitset.New(n),
	}
	if err := parallel.For(ctx, n, block, s.findDeadEnds); err != nil {
		return err
	}
	open, fewest, idle := n, n, 0
	for d := int32(1); ; d += 2 {
		losses := s.lost.Count()
		if losses == 0 {
			return nil
		}
		if err := s.findWins(ctx, d, losses); err != nil {
			return err
		}
		decided := open - s.open.Count()
		if decided < open/64 && decided > fewest/4*3 {
			idle++
		}
		open, fewest = open-decided, min(fewest, decided)
		if err := meter.Step(decided); err != nil {
			return err
		}
		switch {
		case open <= n/5*2:
			return solveRest(ctx, meter, g, s.open, d+1, depth, solve)
		case idle > patience:
			return solveRest(ctx, meter, g, s.open, d+1, depth, countDown)
		}
		if err := parallel.For(ctx, n, block, func(lo, hi int) { s.findLosses(lo, hi, d+1) }); err != nil {
			return err
		}
	}
}

func (s *sweeper) findDeadEnds(lo, hi int) {
	first, last := s.First, uint32(max(len(s.To), 1)-1)
	for i := lo; i < hi; i += 64 {
		var dead uint64
		for v := i; v < min(i+64, hi); v++ {
			dead |= (uint64(first[v+1]-first[v]) - 1) >> 63 << (v & 63)
			s.depth[v] = Draw
			if len(s.To) > 0 {
				s.watch[v] = s.To[min(first[v], last)]
			}
		}
		if s.Safe != nil {
			for safe := s.Safe[i/64]; safe != 0; safe &= safe - 1 {
				s.watch[i+bits.TrailingZeros64(safe)] = graph.Node(s.Len())
			}
			dead &^= s.Safe[i/64]
		}
		s.lost[i/64] = dead
		s.decide(i/64, dead, 0)
	}
}

// decide gives a depth to the nodes in one word of a bitset.
func (s *sweeper) decide(word int, nodes uint64, d int32) {
	s.open[word] &^= nodes
	for nobody := graph.Node(s.Len()); nodes != 0; nodes &= nodes - 1 {
		v := word*64 + bits.TrailingZeros64(nodes)
		s.depth[v], s.watch[v] = d, nobody
	}
}

// findWins decides the open nodes with a move to one of the latest losses.
func (s *sweeper) findWins(ctx context.Context, d int32, losses int) error {
	var sieve *sieve
	if losses < min(s.Len()/64, sieveBits/64) {
		sieve = newSieve(s.lost)
	}
	return parallel.For(ctx, s.Len(), block, func(lo, hi int) {
		if sieve != nil {
			s.findFewHits(lo, hi, sieve)
		} else {
			some(s.Relation, s.lost, s.hit, lo, hi)
		}
		for word := lo / 64; word*64 < hi; word++ {
			wins := s.hit[word] & s.open[word]
			s.won[word] |= wins
			s.decide(word, wins, d)
		}
	})
}

// A sieve is a set folded small enough for the fast caches. It has no false
// negatives.
type sieve [sieveBits / 64]uint64

const sieveBits = 1 << 20

func newSieve(set bitset.Set) *sieve {
	var s sieve
	for i, word := range set {
		s[i%len(s)] |= word
	}
	return &s
}

// next returns the index of the first node that may be in the set, or len(nodes).
func (s *sieve) next(nodes []graph.Node) int {
	for i, v := range nodes {
		if s[uint32(v)/64%uint32(len(s))]&(1<<(v&63)) != 0 {
			return i
		}
	}
	return len(nodes)
}

// findFewHits is some for rare losses. It runs over the moves with no regard
// for rows, and works out whose move it is only at a hit.
func (s *sweeper) findFewHits(lo, hi int, sieve *sieve) {
	end := s.First[hi]
	for move := s.First[lo]; ; move++ {
		if move += uint32(sieve.next(s.To[move:end])); move == end {
			return
		}
		if s.lost.Has(s.To[move]) {
			lo += sort.Search(hi-lo, func(i int) bool { return s.First[lo+i+1] > move })
			s.hit.Add(graph.Node(lo))
		}
	}
}

// findLosses decides the open nodes whose options are all won.
func (s *sweeper) findLosses(lo, hi int, d int32) {
	won := s.won
	for i := lo; i < hi; i += 64 {
		var stale, lost uint64
		for k, w := range s.watch[i:min(i+64, hi)] {
			stale |= won.Bit(w) << (k & 63)
		}
	nodes:
		for ; stale != 0; stale &= stale - 1 {
			v := graph.Node(i + bits.TrailingZeros64(stale))
			for _, w := range s.From(v) {
				if !won.Has(w) {
					s.watch[v] = w
					continue nodes
				}
			}
			lost |= stale & -stale
		}
		s.lost[i/64] = lost
		s.decide(i/64, lost, d)
	}
}
