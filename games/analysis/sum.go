package analysis

import (
	"context"
	"errors"
	"iter"
	"math/big"
	"slices"

	"hypergame/games/game"
)

// A summand is a game that is no sum, and how often it occurs in one.
type summand struct {
	game  game.Game
	part  part
	count *big.Int
}

// summands returns the distinct parts of g, in order, with how often each occurs. It opens sums,
// multiples and the compounds that play as sums, however deeply they nest.
//
// It works breadth first and merges equal terms, so a term that g shares is opened once for each
// depth at which it stands, and not once for each occurrence.
func (q *query) summands(g game.Game) ([]summand, error) {
	if err := game.Check(g); errors.Is(err, game.ErrDeep) {
		return nil, err
	}
	all := []summand{{game: g, count: big.NewInt(1)}}
	index := map[string]int{} // in all, by key, of the terms that have not been opened
	var found []summand
	for i := 0; i < len(all); i++ {
		parts := game.Parts(all[i].game)
		count := all[i].count
		if m, ok := all[i].game.(game.Multiple); ok {
			parts = []game.Game{m.Of}
			count = new(big.Int).Mul(m.N, count)
		} else if !isSum(all[i].game) { // it shares its count with all[i], where that may yet grow
			found = append(found, summand{all[i].game, classify(all[i].game), count})
			continue
		}
		if i > 0 {
			delete(index, all[i].game.Key())
		}
		for _, part := range parts {
			if q.ctx.Err() != nil {
				return nil, context.Cause(q.ctx)
			}
			key := part.Key()
			if _, ok := index[key]; !ok {
				index[key] = len(all)
				all = append(all, summand{game: part, count: new(big.Int)})
			}
			total := all[index[key]].count
			total.Add(total, count)
		}
	}
	return found, nil
}

// isSum reports whether g plays as a disjunctive sum of its [game.Parts].
func isSum(g game.Game) bool {
	if c, ok := g.(*game.Compound); ok {
		move, ending := c.Rule()
		return move == game.One && ending == game.Long
	}
	_, ok := g.(*game.Sum)
	return ok
}

// withPart returns g, which must pass isSum, after a move in its i-th part.
func withPart(g game.Game, i int, option game.Game) game.Game {
	if s, ok := g.(*game.Sum); ok {
		return s.With(i, option)
	}
	parts := slices.Clone(game.Parts(g))
	parts[i] = option
	return game.Combine(parts, game.One, game.Long)
}

// A place is one occurrence of a part in a sum, however deeply nested.
type place struct {
	game game.Game
	move func(option game.Game) game.Game // returns the whole sum, with the part replaced by an option
}

// places yields each occurrence of a part in g, from left to right. g must pass [game.Check].
func places(g game.Game) iter.Seq[place] {
	whole := place{g, func(option game.Game) game.Game { return option }}
	return func(yield func(place) bool) { whole.open(yield) }
}

// open yields the places within at, and reports whether to go on.
func (at place) open(yield func(place) bool) bool {
	if !isSum(at.game) {
		return yield(at)
	}
	for i, part := range game.Parts(at.game) {
		inner := place{part, func(option game.Game) game.Game { return at.move(withPart(at.game, i, option)) }}
		if !inner.open(yield) {
			return false
		}
	}
	return true
}
