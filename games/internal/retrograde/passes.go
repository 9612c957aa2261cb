package retrograde

import (
	"context"
	"math/bits"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/internal/parallel"
	"hypergame/games/job"
	"hypergame/internal/hugepage"
)

// An iteration is that of Backhouse and Michaelis, which needs no reversed moves. Each round
// decides two depths. One pass over the moves finds the nodes with a move to the latest
// losses, which are won. Another, over the nodes, finds those whose options are now all won.
//
// A round costs O(n + m), but it reads memory in order, and so takes a small part of the
// time that reversing does.
type iteration struct {
	Game
	open  bitset.Set // not yet decided
	won   bitset.Set
	wins  bitset.Set // at the latest depth only
	lost  bitset.Set // likewise
	sieve sieve

	// An open node watches an option that was not won when it last looked, and need not
	// look again until that is, like a clause with its watched literal in a SAT solver.
	// The others watch a number past the nodes, which is never won: Len if they are safe,
	// and otherwise Len+1 plus their depth. So this one array ends up as the depths.
	watch []graph.Node
}

// A plan bounds an iteration, so that the whole stays linear.
type plan struct {
	rounds int32 // after which the game is left to the counters
	share  int   // once one node in so many is decided, the rest is solved as a smaller game
}

// iterate fills in the depths by passes, as far as a plan allows.
func iterate(ctx context.Context, meter *job.Meter, g Game, depth []int32, p plan) error {
	n := g.Len()
	it := iteration{
		Game:  g,
		open:  bitset.Full(n),
		won:   largeSet(n),
		wins:  largeSet(n + 2 + 2*int(p.rounds)), // for all that can be watched
		lost:  largeSet(n),
		watch: depth,
	}
	if err := parallel.For(ctx, n, block, it.findDeadEnds); err != nil {
		return err
	}
	open := n
	for d := int32(1); d < 2*p.rounds; d += 2 {
		losses := it.lost.Count()
		if losses == 0 {
			return it.finish(ctx)
		}
		if err := it.findWins(ctx, d, losses); err != nil {
			return err
		}
		decided := open - it.open.Count()
		if err := meter.Step(decided); err != nil {
			return err
		}
		open -= decided
		if n-open >= n/p.share {
			if err := it.finish(ctx); err != nil {
				return err
			}
			return solveRest(ctx, meter, g, it.open, d+1, depth)
		}
		if err := it.findLosses(ctx, d+1, decided-losses); err != nil {
			return err
		}
	}
	return countDown(ctx, meter, g, depth)
}

// largeSet is [bitset.New] for a set that is read at random.
func largeSet(n int) bitset.Set { return hugepage.Make[uint64]((n + 63) / 64) }

// finish turns what the nodes watch into their depths. An open node gets Draw.
func (it *iteration) finish(ctx context.Context) error {
	n := uint32(it.Len())
	return parallel.For(ctx, it.Len(), block, func(lo, hi int) {
		for v, w := range it.watch[lo:hi] {
			it.watch[lo+v] = int32(max(uint32(w), n) - n - 1)
		}
	})
}

// findDeadEnds decides those of a block, and has the other nodes watch their first options.
func (it *iteration) findDeadEnds(lo, hi int) {
	first := it.First
	last := uint32(max(len(it.To), 1) - 1)
	for i := lo; i < hi; i += 64 {
		var dead uint64
		for v := i; v < min(i+64, hi); v++ {
			dead |= uint64(oneIf(first[v] == first[v+1])) << (v & 63)
			if len(it.To) > 0 {
				it.watch[v] = it.To[min(first[v], last)]
			}
		}
		if it.Safe != nil {
			for safe := it.Safe[i/64]; safe != 0; safe &= safe - 1 {
				it.watch[i+bits.TrailingZeros64(safe)] = graph.Node(it.Len())
			}
			dead &^= it.Safe[i/64]
		}
		it.lost[i/64] = dead
		it.decide(i/64, dead, 0)
	}
}

// decide gives a depth to the nodes in one word of a bitset.
func (it *iteration) decide(word int, nodes uint64, d int32) {
	it.open[word] &^= nodes
	for mark := graph.Node(it.Len()) + 1 + d; nodes != 0; nodes &= nodes - 1 {
		it.watch[word*64+bits.TrailingZeros64(nodes)] = mark
	}
}

// findWins decides the open nodes with a move to one of the latest losses.
func (it *iteration) findWins(ctx context.Context, d int32, losses int) error {
	few := it.sieve.load(it.lost, losses)
	return parallel.For(ctx, it.Len(), block, func(lo, hi int) {
		if few {
			it.findFewHits(lo, hi)
		} else {
			some(it.Relation, it.lost, it.wins, lo, hi)
		}
		for word := lo / 64; word*64 < hi; word++ {
			it.wins[word] &= it.open[word]
			it.won[word] |= it.wins[word]
			it.decide(word, it.wins[word], d)
		}
	})
}

// findFewHits is some for rare losses. It runs over the moves with no regard
// for rows, and works out whose move it is only at a hit.
func (it *iteration) findFewHits(lo, hi int) {
	clear(it.wins[lo/64 : (hi+63)/64])
	var space [sieveChunk]chunkIndex
	for start := it.First[lo]; start < it.First[hi]; {
		moves := it.To[start:it.First[hi]]
		moves = moves[:min(len(moves), sieveChunk)]
		for _, i := range it.sieve.members(moves, &space) {
			move := start + uint32(i) // lo catches up with its node, by strides and then by steps
			for lo+16 < hi && it.First[lo+16] <= move {
				lo += 16
			}
			for it.First[lo+1] <= move {
				lo++
			}
			it.wins.Add(graph.Node(lo))
		}
		start += uint32(len(moves))
	}
}

// findLosses decides the open nodes whose options are all won.
func (it *iteration) findLosses(ctx context.Context, d int32, wins int) error {
	few := it.sieve.load(it.wins, wins)
	return parallel.For(ctx, it.Len(), block, func(lo, hi int) {
		clear(it.lost[lo/64 : (hi+63)/64])
		var space [sieveChunk]chunkIndex
		for start := lo; start < hi; start += sieveChunk {
			watch := it.watch[start:min(start+sieveChunk, hi)]
			if few {
				it.lookAgain(start, it.sieve.members(watch, &space))
			} else {
				it.lookAgain(start, members(it.wins, watch, &space))
			}
		}
		for word := lo / 64; word*64 < hi; word++ {
			it.decide(word, it.lost[word], d)
		}
	})
}

// lookAgain has some nodes, counted from start, watch another option. Those
// with none are lost.
func (it *iteration) lookAgain(start int, stale []chunkIndex) {
	first := it.First[start:]
	watch := it.watch[start:]
	won := it.won
	// First fetch the last option of each, in a loop whose cache misses overlap.
	// Most of them will do.
	for _, i := range stale {
		watch[i] = it.To[first[i+1]-1]
	}
	left := 0
	for _, i := range stale {
		stale[left] = i
		left += int(won.Bit(watch[i]))
	}
nodes:
	for _, i := range stale[:left] {
		for _, w := range it.To[first[i] : first[i+1]-1] {
			if !won.Has(w) {
				watch[i] = w
				continue nodes
			}
		}
		it.lost.Add(graph.Node(start + int(i)))
	}
}
