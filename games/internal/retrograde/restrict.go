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

// Restrict returns the game on the kept nodes, renumbered in order, with the
// moves between them, and the old number of each. It takes linear time, on all cores.
func Restrict(ctx context.Context, g Game, keep bitset.Set) (Game, []graph.Node, error) {
	n := keep.Count()
	if err := job.Reserve(ctx, n, 8); err != nil {
		return Game{}, nil, err
	}
	r := &restriction{
		moves:  g.Relation,
		keep:   keep,
		ranks:  newRanks(keep),
		nodes:  hugepage.Make[graph.Node](n),
		rest:   graph.Relation{First: hugepage.Make[uint32](n + 1)},
		blocks: make([]extent, (g.Len()+block-1)/block),
	}
	if err := r.build(ctx); err != nil {
		return Game{}, nil, err
	}
	rest := Game{Relation: r.rest}
	if g.Safe != nil {
		rest.Safe = bitset.New(n)
		for i, v := range r.nodes {
			rest.Safe[i/64] |= g.Safe.Bit(v) << (i & 63)
		}
	}
	return rest, r.nodes, nil
}

// A restriction is the work of [Restrict]. It is not known beforehand how many moves will stay.
// So each block of nodes gets room for all the moves from those that it keeps, and afterwards
// the gaps are closed.
type restriction struct {
	moves  graph.Relation
	keep   bitset.Set
	ranks  ranks
	nodes  []graph.Node // the old number of each that is kept
	rest   graph.Relation
	blocks []extent // of each block's moves in rest
}

type extent struct{ start, size uint32 }

func (r *restriction) build(ctx context.Context) error {
	if err := parallel.For(ctx, r.moves.Len(), block, r.listNodes); err != nil {
		return err
	}
	room := uint32(0)
	for i := range r.blocks {
		r.blocks[i].start = room
		room += r.blocks[i].size
	}
	if err := job.Reserve(ctx, int(room), 4); err != nil {
		return err
	}
	r.rest.To = hugepage.Make[graph.Node](int(room))
	if err := parallel.For(ctx, r.moves.Len(), block, r.copyMoves); err != nil {
		return err
	}
	if err := r.closeGaps(ctx); err != nil {
		return err
	}
	return parallel.For(ctx, r.moves.Len(), block, r.shiftRows)
}

// renumbered returns the range of the new numbers in a block.
func (r *restriction) renumbered(lo, hi int) (start, end graph.Node) {
	return r.ranks[lo/64].before, r.ranks[(hi+63)/64].before
}

// listNodes notes the kept nodes of a block, and counts the moves from them.
func (r *restriction) listNodes(lo, hi int) {
	i, _ := r.renumbered(lo, hi)
	first := r.moves.First
	room := uint32(0)
	for offset := range r.keep[lo/64 : (hi+63)/64].All() {
		v := graph.Node(lo) + offset
		r.nodes[i] = v
		i++
		room += first[v+1] - first[v]
	}
	r.blocks[lo/block].size = room
}

// copyMoves fills the room of a block. The ends of its rows count from the start of that room.
func (r *restriction) copyMoves(lo, hi int) {
	start, end := r.renumbered(lo, hi)
	b := &r.blocks[lo/block]
	room := r.rest.To[b.start:][:b.size]
	ends := r.rest.First[start+1 : end+1]
	gather(r.moves, r.nodes[start:end], room, ends)
	b.size = r.ranks.renumber(room, ends)
}

func (r *restriction) closeGaps(ctx context.Context) error {
	size := uint32(0)
	for i, b := range r.blocks {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		copy(r.rest.To[size:], r.rest.To[b.start:][:b.size])
		r.blocks[i].start = size
		size += b.size
	}
	r.rest.To = r.rest.To[:size]
	return nil
}

// shiftRows makes the ends of a block's rows count from the start of all moves.
func (r *restriction) shiftRows(lo, hi int) {
	start, end := r.renumbered(lo, hi)
	offset := r.blocks[lo/block].start
	ends := r.rest.First[start+1 : end+1]
	for i := range ends {
		ends[i] += offset
	}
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
		r[i].members = word
		r[i+1].before = r[i].before + graph.Node(bits.OnesCount64(word))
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
	var kept [chunk + 1]uint32 // the count before each move of a chunk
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
			ends[0] = kept[int(ends[0])-start]
			ends = ends[1:]
		}
	}
	return count
}
