package retrograde

import (
	"cmp"
	"context"
	"math/bits"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/internal/parallel"
	"hypergame/games/job"
	"hypergame/internal/hugepage"
)

// Restrict returns the game on the kept nodes, renumbered in order, with the
// moves between them, and the old number of each.
func Restrict(ctx context.Context, g Game, keep bitset.Set) (Game, []graph.Node, error) {
	ranks := newRanks(keep)
	n := keep.Count()
	if err := job.Reserve(ctx, n, 8); err != nil {
		return Game{}, nil, err
	}
	nodes := hugepage.Make[graph.Node](n)
	first := hugepage.Make[uint32](n + 1)

	// Each block gets room for all the moves from its nodes, as it is not yet
	// known how many will stay.
	blocks := (g.Len() + block - 1) / block
	starts, sizes := make([]uint32, blocks+1), make([]uint32, blocks)
	span := func(lo, hi int) (start, end graph.Node) { return ranks[lo/64].before, ranks[(hi+63)/64].before }
	err := parallel.For(ctx, g.Len(), block, func(lo, hi int) {
		i, _ := span(lo, hi)
		room := uint32(0)
		for v := range keep[lo/64 : (hi+63)/64].All() {
			v += graph.Node(lo)
			nodes[i], i, room = v, i+1, room+g.First[v+1]-g.First[v]
		}
		starts[lo/block+1] = room
	})
	for i := range blocks {
		starts[i+1] += starts[i]
	}
	if err = cmp.Or(err, job.Reserve(ctx, int(starts[blocks]), 4)); err != nil {
		return Game{}, nil, err
	}
	to := hugepage.Make[graph.Node](int(starts[blocks]))
	err = parallel.For(ctx, g.Len(), block, func(lo, hi int) {
		start, end := span(lo, hi)
		room := to[starts[lo/block]:starts[lo/block+1]]
		ends := first[start+1 : end+1]
		gather(g.Relation, nodes[start:end], room, ends)
		sizes[lo/block] = ranks.renumber(room, ends)
	})
	if err != nil {
		return Game{}, nil, err
	}
	size := uint32(0)
	for i, start := range starts[:blocks] {
		if ctx.Err() != nil {
			return Game{}, nil, context.Cause(ctx)
		}
		copy(to[size:], to[start:start+sizes[i]])
		starts[i], size = size, size+sizes[i]
	}
	rest := Game{Relation: graph.Relation{First: first, To: to[:size]}}
	err = parallel.For(ctx, g.Len(), block, func(lo, hi int) {
		start, end := span(lo, hi)
		for i, offset := start, starts[lo/block]; i < end; i++ {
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

// gather copies the rows of some nodes to a slice of just their size, and notes
// where each ends.
func gather(moves graph.Relation, nodes, to []graph.Node, ends []uint32) {
	size := 0
	for i, v := range nodes {
		row := moves.From(v)
		if len(row) <= len(short{}) && min(cap(row), len(to)-size) >= len(short{}) {
			copyShort(to[size:], row[:len(short{})])
		} else {
			copy(to[size:], row)
		}
		size += len(row)
		ends[i] = uint32(size)
	}
}

// renumber keeps the members among some rows, in place and by rank, and returns
// how many they are. It moves the rows' ends to match.
func (r ranks) renumber(to []graph.Node, ends []uint32) (count uint32) {
	const chunk = 1 << 10
	var kept [chunk + 1]uint32
	for start := 0; start < len(to); start += chunk {
		nodes := to[start:min(start+chunk, len(to))]
		r.warm(nodes)
		for i, w := range nodes { // it knows no rows, and has no branches
			rank := r[uint32(w)>>6]
			to[count] = rank.before + graph.Node(bits.OnesCount64(rank.members&(1<<(w&63)-1)))
			count += uint32(rank.members >> (w & 63) & 1)
			kept[i+1] = count
		}
		for len(ends) > 0 && int(ends[0]) <= start+chunk {
			ends[0], ends = kept[int(ends[0])-start], ends[1:]
		}
	}
	return count
}
