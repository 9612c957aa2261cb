package retrograde

import (
	"context"
	"math/bits"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/internal/parallel"
	"hypergame/games/job"
)

// Restrict returns the game on the kept nodes, renumbered in order, with the
// moves between them, and the old number of each.
func Restrict(ctx context.Context, g Game, keep bitset.Set) (Game, []graph.Node, error) {
	ranks := newRanks(keep)
	n := keep.Count()
	if err := job.Reserve(ctx, n, 8); err != nil {
		return Game{}, nil, err
	}
	nodes, first := make([]graph.Node, n), make([]uint32, n+1)

	// Each block collects its own moves, as their place in the whole is not yet known.
	pieces := make([][]graph.Node, (g.Len()+block-1)/block)
	if err := job.Reserve(ctx, int(float64(len(g.To))*float64(n)/float64(max(g.Len(), 1))), 8); err != nil {
		return Game{}, nil, err
	}
	err := parallel.For(ctx, g.Len(), block, func(lo, hi int) {
		start, end := ranks[lo/64].before, ranks[(hi+63)/64].before
		kept, size := nodes[start:start:end], 0
		for v := range keep[lo/64 : (hi+63)/64].All() {
			v += graph.Node(lo)
			kept, size = append(kept, v), size+len(g.From(v))
		}
		pieces[lo/block] = ranks.renumberRows(g.Relation, kept, size, first[start+1:end+1])
	})
	if err != nil {
		return Game{}, nil, err
	}

	offsets := make([]uint32, len(pieces)+1)
	for i, piece := range pieces {
		offsets[i+1] = offsets[i] + uint32(len(piece))
	}
	if err := job.Reserve(ctx, int(offsets[len(pieces)]), 4); err != nil {
		return Game{}, nil, err
	}
	rest := Game{Relation: graph.Relation{First: first, To: make([]graph.Node, offsets[len(pieces)])}}
	err = parallel.For(ctx, g.Len(), block, func(lo, hi int) {
		offset := offsets[lo/block]
		copy(rest.To[offset:], pieces[lo/block])
		for i := ranks[lo/64].before; i < ranks[(hi+63)/64].before; i++ {
			first[i+1] += offset
		}
	})
	if g.Safe != nil {
		rest.Safe = bitset.New(n)
		for i, v := range nodes {
			rest.Safe[i/64] |= g.Safe.Bit(v) << (i & 63)
		}
	}
	return rest, nodes, err
}

// ranks is a bitset that also knows how many members precede each word. A
// look-up stays in the cache, where an array of new numbers would not.
type ranks []struct {
	members uint64
	before  graph.Node
}

func newRanks(set bitset.Set) ranks {
	r := make(ranks, len(set)+1)
	for i, word := range set {
		r[i].members, r[i+1].before = word, r[i].before+graph.Node(bits.OnesCount64(word))
	}
	return r
}

// renumberRows returns the members among the options of some nodes, which have
// size options in all, by rank. It sets ends[i] to where the i-th row ends.
func (r ranks) renumberRows(moves graph.Relation, nodes []graph.Node, size int, ends []uint32) []graph.Node {
	// Gathering first leaves the second loop free of branches, so that its cache
	// misses overlap.
	to := make([]graph.Node, 0, size)
	for i, v := range nodes {
		to = append(to, moves.From(v)...)
		ends[i] = uint32(len(to))
	}
	kept := make([]uint32, size+1)
	count := uint32(0)
	for i, w := range to {
		rank := r[w>>6]
		to[count] = rank.before + graph.Node(bits.OnesCount64(rank.members&(1<<(w&63)-1)))
		count += uint32(rank.members >> (w & 63) & 1)
		kept[i+1] = count
	}
	for i, end := range ends {
		ends[i] = kept[end]
	}
	return to[:count]
}
