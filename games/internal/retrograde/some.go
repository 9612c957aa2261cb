package retrograde

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/internal/parallel"
)

// Some returns the nodes with a move into a set: the Boolean product of the
// move matrix and a vector.
func Some(ctx context.Context, r graph.Relation, set bitset.Set) (bitset.Set, error) {
	hit := bitset.New(r.Len())
	return hit, parallel.For(ctx, r.Len(), block, func(lo, hi int) { some(r, set, hit, lo, hi) })
}

// some is Some for a block of nodes.
func some(r graph.Relation, set, hit bitset.Set, lo, hi int) {
	// A loop for each short row would mispredict its end. Instead we count hits
	// along 64 rows at once, and see in which rows the count went up.
	var counts [2048]uint32
	for i := lo; i < hi; i += 64 {
		if i%512 == 0 {
			ahead := r.To[r.First[i]:r.First[min(i+512, hi)]]
			warm(ahead[:min(len(ahead), 4096)])
		}
		first := r.First[i : min(i+64, hi)+1]
		base := first[0]
		options := r.To[base:first[len(first)-1]]
		var word uint64
		if len(options) < len(counts) {
			countHits(options, set, counts[1:])
			before := uint32(0)
			for k, end := range first[1:] {
				after := counts[(end-base)%uint32(len(counts))]
				word |= uint64(oneIf(after > before)) << (k & 63)
				before = after
			}
		} else {
			for k := range len(first) - 1 {
				for _, w := range r.From(graph.Node(i + k)) {
					if set.Has(w) {
						word |= 1 << k
						break
					}
				}
			}
		}
		hit[i/64] = word
	}
}

// countHits sets counts[i] to the number of nodes up to the i-th in the set.
func countHits(nodes []graph.Node, set bitset.Set, counts []uint32) {
	counts = counts[:len(nodes)]
	count := uint32(0)
	for i, v := range nodes {
		count += uint32(set.Bit(v))
		counts[i] = count
	}
}
