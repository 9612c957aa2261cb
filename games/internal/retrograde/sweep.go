package retrograde

import (
	"context"
	"math/bits"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/internal/parallel"
	"hypergame/games/job"
)

// A sweeper decides positions one depth at a time.
type sweeper struct {
	Game
	open  bitset.Set // not yet decided
	won   bitset.Set
	wins  bitset.Set // at the latest depth only
	lost  bitset.Set // likewise
	sieve sieve

	// An open node watches an option that was not won when it last looked, and
	// need not look again until that is. The others watch a number past the
	// nodes, which is never won: Len if they are safe, and otherwise Len+1 plus
	// their depth. So this one array ends up as the depths.
	watch []graph.Node
}

// sweep decides two depths in a round. It drops the decided positions once they are
// half, and leaves a game that outlasts the rounds to the counters. Both keep the
// whole linear.
func sweep(ctx context.Context, meter *job.Meter, g Game, depth []int32, rounds int32) error {
	n := g.Len()
	s := sweeper{Game: g, watch: depth, open: bitset.Full(n), won: bitset.New(n), wins: bitset.New(n), lost: bitset.New(n)}
	if err := parallel.For(ctx, n, block, s.findDeadEnds); err != nil {
		return err
	}
	for d, open := int32(1), n; d < 2*rounds; d += 2 {
		losses := s.lost.Count()
		if losses == 0 {
			return s.finish(ctx)
		}
		if err := s.findWins(ctx, d, losses); err != nil {
			return err
		}
		decided := open - s.open.Count()
		if err := meter.Step(decided); err != nil {
			return err
		}
		open -= decided
		if open <= n/2 {
			if err := s.finish(ctx); err != nil {
				return err
			}
			return solveRest(ctx, meter, g, s.open, d+1, depth)
		}
		if err := s.findLosses(ctx, d+1, decided-losses); err != nil {
			return err
		}
	}
	return countDown(ctx, meter, g, depth)
}

// finish turns what the nodes watch into their depths. An open node gets Draw.
func (s *sweeper) finish(ctx context.Context) error {
	n := uint32(s.Len())
	return parallel.For(ctx, s.Len(), block, func(lo, hi int) {
		for v, w := range s.watch[lo:hi] {
			s.watch[lo+v] = int32(max(uint32(w), n) - n - 1)
		}
	})
}

func (s *sweeper) findDeadEnds(lo, hi int) {
	first := s.First
	last := uint32(max(len(s.To), 1) - 1)
	for i := lo; i < hi; i += 64 {
		var dead uint64
		for v := i; v < min(i+64, hi); v++ {
			dead |= (uint64(first[v+1]-first[v]) - 1) >> 63 << (v & 63)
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
	for mark := graph.Node(s.Len()) + 1 + d; nodes != 0; nodes &= nodes - 1 {
		s.watch[word*64+bits.TrailingZeros64(nodes)] = mark
	}
}

// findWins decides the open nodes with a move to one of the latest losses.
func (s *sweeper) findWins(ctx context.Context, d int32, losses int) error {
	few := s.sieve.load(s.lost, losses)
	return parallel.For(ctx, s.Len(), block, func(lo, hi int) {
		if few {
			s.findFewHits(lo, hi)
		} else {
			some(s.Relation, s.lost, s.wins, lo, hi)
		}
		for word := lo / 64; word*64 < hi; word++ {
			s.wins[word] &= s.open[word]
			s.won[word] |= s.wins[word]
			s.decide(word, s.wins[word], d)
		}
	})
}

// findFewHits is some for rare losses. It runs over the moves with no regard
// for rows, and works out whose move it is only at a hit.
func (s *sweeper) findFewHits(lo, hi int) {
	clear(s.wins[lo/64 : (hi+63)/64])
	var space [sieveChunk]uint16
	for start := s.First[lo]; start < s.First[hi]; {
		moves := s.To[start:s.First[hi]]
		moves = moves[:min(len(moves), sieveChunk)]
		for _, i := range s.sieve.members(moves, &space) {
			move := start + uint32(i)
			for lo+16 < hi && s.First[lo+16] <= move {
				lo += 16
			}
			for s.First[lo+1] <= move {
				lo++
			}
			s.wins.Add(graph.Node(lo))
		}
		start += uint32(len(moves))
	}
}

// findLosses decides the open nodes whose options are all won.
func (s *sweeper) findLosses(ctx context.Context, d int32, wins int) error {
	for 64*len(s.wins) <= s.Len()+1+int(d) {
		s.wins = append(s.wins, 0) // for all that can be watched
	}
	few := s.sieve.load(s.wins, wins)
	return parallel.For(ctx, s.Len(), block, func(lo, hi int) {
		clear(s.lost[lo/64 : (hi+63)/64])
		var space [sieveChunk]uint16
		for start := lo; start < hi; start += sieveChunk {
			watch := s.watch[start:min(start+sieveChunk, hi)]
			if few {
				s.lookAgain(start, s.sieve.members(watch, &space))
			} else {
				s.lookAgain(start, members(s.wins, watch, &space))
			}
		}
		for word := lo / 64; word*64 < hi; word++ {
			s.decide(word, s.lost[word], d)
		}
	})
}

// lookAgain has some nodes, counted from start, watch another option. Those
// with none are lost.
func (s *sweeper) lookAgain(start int, stale []uint16) {
	first := s.First[start:]
	watch := s.watch[start:]
	won := s.won
	// First fetch the last option of each, in a loop whose cache misses overlap.
	// Most of them will do.
	for _, i := range stale {
		watch[i] = s.To[first[i+1]-1]
	}
	left := 0
	for _, i := range stale {
		stale[left] = i
		left += int(won.Bit(watch[i]))
	}
nodes:
	for _, i := range stale[:left] {
		for _, w := range s.To[first[i] : first[i+1]-1] {
			if !won.Has(w) {
				watch[i] = w
				continue nodes
			}
		}
		s.lost.Add(graph.Node(start + int(i)))
	}
}
