package retrograde

import (
	"math/rand/v2"
	"slices"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
)

// The set is so large that many nodes share each bit of the sieve.
func TestSieve(t *testing.T) {
	const n = 40 * maxSieve
	rng := rand.New(rand.NewPCG(7, 8))
	var s sieve
	for _, count := range []int{500_000, 1, 300, 20_000} {
		set := bitset.New(n)
		for range count {
			set.Add(rng.Int32N(n))
		}
		if !s.load(set, count) {
			t.Fatalf("%d members are too many", count)
		}
		all := slices.Collect(set.All())
		var nodes []graph.Node
		var want []chunkIndex
		for i := range sieveChunk - 3 {
			v := (all[rng.IntN(len(all))] + rng.Int32N(9)*maxSieve) % n
			nodes = append(nodes, v)
			if set.Has(v) {
				want = append(want, chunkIndex(i))
			}
		}
		if got := s.members(nodes, new([sieveChunk]chunkIndex)); !slices.Equal(got, want) {
			t.Errorf("of %d members it found %v, want %v", count, got, want)
		}
	}
}
