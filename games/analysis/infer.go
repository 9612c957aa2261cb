package analysis

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/internal/memo"
)

// maxInferred bounds the new positions, and so the recursion, of one inference.
const maxInferred = 1 << 14

// infer works out the result at p from those of its options, down to positions
// whose results are known, and remembers it under a key. So a loop over ever
// larger positions takes linear time, and does not start over for each.
//
// It gives up at a cycle, and once starting over would be about as quick, given
// how many positions are known.
func infer[T any](ctx context.Context, rules *graph.Explorer, key any, p graph.Position, size int,
	known func(graph.Position) (T, bool, error), combine func(options []T) T,
) (result T, ok bool, err error) {
	results, _ := memo.Get(rules.Memo(), key, func() (map[graph.Position]T, error) { return map[graph.Position]T{}, nil })
	entered := map[graph.Position]bool{}
	most := min((size+len(results))/8, maxInferred)
	var visit func(p graph.Position) (T, bool)
	visit = func(p graph.Position) (result T, ok bool) {
		if result, ok = results[p]; ok {
			return result, true
		}
		if result, ok, err = known(p); ok || err != nil || entered[p] || len(entered) >= most {
			return result, ok
		}
		entered[p] = true
		options, failure := graph.OptionsOf(ctx, rules, graph.Left, p)
		if failure != nil { // the caller's own search will meet it, if it matters
			err = context.Cause(ctx)
			return result, false
		}
		below := make([]T, len(options))
		for i, option := range options {
			if below[i], ok = visit(option); !ok {
				return result, false
			}
		}
		results[p] = combine(below)
		return results[p], true
	}
	if found, ok := visit(p); ok && err == nil {
		return found, true, nil
	}
	return result, false, err
}
