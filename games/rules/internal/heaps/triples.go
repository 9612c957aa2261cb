package heaps

import (
	"context"

	"hypergame/games/job"
)

// triples serves the moves of a hexadecimal game that leave three heaps. Those are
// a least heap and a split of the rest in two, and the splits have few values.
type triples struct {
	taking []int     // counters that such a move may take
	pairs  [][]int32 // the distinct values of the splits in two, by the number split
}

// markTriples marks the values of the next heap's options that have three parts.
func (s *sieve) markTriples(ctx context.Context, g []int32) error {
	t := &s.triples
	n := len(g)
	if t.taking == nil {
		return nil
	}
	for total := len(t.pairs); total < n; total++ {
		seen := make([]bool, s.width)
		markPairs(seen, g[1:total/2+1], g[total-total/2:total])
		var values []int32
		for value, ok := range seen {
			if ok {
				values = append(values, int32(value))
			}
		}
		if total%256 == 0 {
			if err := job.Reserve(ctx, 256, 4*s.width); err != nil {
				return err
			}
		}
		t.pairs = append(t.pairs, values)
		s.steps += int64(total/2 + s.width)
	}
	for _, count := range t.taking {
		for least := 1; 3*least <= n-count; least++ {
			values := t.pairs[n-count-least]
			for _, value := range values {
				s.unsplit[value^g[least]] = int32(n + 1)
			}
			s.steps += int64(len(values))
		}
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
	}
	return nil
}
