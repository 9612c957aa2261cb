package analysis

import (
	"context"

	"hypergame/games/game"
	"hypergame/games/graph"
)

// The search for a cycle that parts may hide goes no further than this.
const (
	cycleLookPositions = 1 << 12
	cycleLookMoves     = 1 << 14
)

// An endsKey names the set of a ruleset's positions from which every play is known to end.
type endsKey struct{}

// hidesCycle reports whether a move from r must be chosen among whole positions. Parts
// that are a hint can have the right value and end, while the game itself goes round.
func (r ruled) hidesCycle(q *query) (bool, error) {
	if !q.forMove || !hasHintedParts(r.Ruled) {
		return false, nil
	}
	return q.hasNearCycle(r.Ruled)
}

// hasNearCycle looks for a cycle among the positions nearest to r. Those depend on r alone,
// so the answer does not depend on earlier questions.
func (q *query) hasNearCycle(r game.Ruled) (bool, error) {
	ends := cached[map[graph.Position]bool](q, r.Rules.Memo(), endsKey{})
	if (*ends)[r.At] {
		return false, nil
	}
	for n := firstLimit; ; n *= 4 {
		near, err := r.Rules.Search(q.ctx, []graph.Position{r.At}, n)
		if err != nil {
			return false, context.Cause(q.ctx) // the choice of a move will report any other error, if it meets it
		}
		_, acyclic, err := near.Postorder(q.ctx)
		if !acyclic || err != nil {
			return true, err
		}
		if near.Len() <= n { // the whole game
			if *ends == nil {
				*ends = map[graph.Position]bool{}
			}
			for v := range graph.Node(near.Len()) {
				(*ends)[near.Position(v)] = true
			}
			return false, nil
		}
		if n >= cycleLookPositions || 4*near.MoveCount() > cycleLookMoves {
			return false, nil
		}
	}
}
