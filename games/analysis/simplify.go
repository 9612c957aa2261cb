package analysis

import (
	"cmp"
	"context"
	"math/big"
	"slices"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
)

// This file finds the sides of loopy games that have no shortcut, by simplifying their graphs.

// sidesFromOptions returns the sides of g. It does not look into the followers whose sides are
// remembered. But if a side turns out to be no stopper, it starts again without them: the game
// that stands for such a side would otherwise depend on earlier questions.
func (q *query) sidesFromOptions(g game.Game) (conway.Sides, error) {
	if sides, ok := q.loopy[g.Key()]; ok {
		return sides, nil
	}
	knewNothing := len(q.loopy) == 0
	sides, err := q.simplify([]game.Game{g}, q.loopy)
	if stoppers, ok := q.loopy[g.Key()]; ok {
		return stoppers, err
	}
	if knewNothing || err != nil {
		return sides, err
	}
	return q.simplify([]game.Game{g}, nil)
}

// simplify works out the sides of all that some games can reach, and remembers those
// that are stoppers. It returns the first game's, with those known replaced by their onsides.
func (q *query) simplify(games []game.Game, known map[string]conway.Sides) (conway.Sides, error) {
	s, err := q.skeleton(games, known, q.limit.Positions)
	if err != nil {
		return conway.Sides{}, err
	}
	differ := false // whether some leaf has two different sides, which takes a second pass
	on, err := q.calculator.SimplifyAll(q.ctx, s.Graph, func(v graph.Node) *conway.Value {
		leaf := s.leaves[s.key(v)]
		differ = differ || leaf.On != leaf.Off
		return leaf.On
	})
	off := on
	if differ && err == nil {
		off, err = q.calculator.SimplifyAll(q.ctx, s.Graph, func(v graph.Node) *conway.Value { return s.leaves[s.key(v)].Off })
	}
	if err != nil {
		return conway.Sides{}, err
	}
	if q.loopy == nil {
		q.loopy = map[string]conway.Sides{}
	}
	for v := range graph.Node(s.Len()) {
		sides := conway.Sides{On: on[v].On, Off: off[v].Off}
		if sides.On != nil && sides.Off != nil {
			q.loopy[s.key(v)] = sides
		}
	}
	return on[0], nil
}

// A skeleton is the graph of what some games can reach, with the games whose sides are known
// left as dead ends.
type skeleton struct {
	*graph.Graph
	catalog *game.Catalog
	leaves  map[string]conway.Sides // by key
}

func (s skeleton) key(v graph.Node) string { return s.catalog.Game(s.Position(v)).Key() }

// skeleton explores from some games. It stops at those that are known, and at values that are
// written in the games, which may be huge.
func (q *query) skeleton(games []game.Game, known map[string]conway.Sides, limit int) (s skeleton, err error) {
	s = skeleton{catalog: game.NewCatalog(false), leaves: map[string]conway.Sides{}}
	var failure error
	s.catalog.Leaf = func(g game.Game) bool {
		key := g.Key()
		sides := cmp.Or(s.leaves[key], known[key])
		if sides.On == nil && failure == nil {
			sides, failure = q.obviousSides(g)
		}
		if sides.On != nil {
			s.leaves[key] = sides
		}
		return sides.On != nil || failure != nil
	}
	s.Graph, err = s.catalog.Explore(q.ctx, games, limit)
	return s, cmp.Or(failure, err)
}

// Simplifying a loopy game costs far more for each position than solving it,
// but spares the product. It pays when the parts are small and the product is not.
const (
	smallPart    = 64
	smallProduct = 1 << 12
)

// shouldUseSides reports whether it is quicker to work with the sides of some reductions than
// on the product of their parts.
func (q *query) shouldUseSides(reductions ...reduction) (bool, error) {
	if !slices.ContainsFunc(reductions, func(r reduction) bool { return !q.remembers(r) }) {
		return true, nil
	}
	product := 1.0
	for _, r := range reductions {
		short := summand{game: game.Canonical{Value: r.short}, count: big.NewInt(1)}
		for _, s := range append([]summand{short}, r.loopy...) {
			if _, isValue := s.game.(game.Sided); !isValue {
				_, err := q.skeleton([]game.Game{s.game}, nil, smallPart)
				if overLimit(err) {
					return false, nil
				}
				if err != nil {
					return false, err
				}
			}
			// A part that cannot be explored, such as a huge heap, counts as large.
			size := smallProduct + 1
			if reached, err := game.Explore(q.ctx, s.game, smallPart); err == nil {
				size = reached.Len()
			}
			for copies := int64(0); product <= smallProduct && s.count.Cmp(big.NewInt(copies)) > 0; copies++ {
				product *= float64(max(size, 2))
			}
		}
	}
	return product > smallProduct, context.Cause(q.ctx)
}

// remembers reports whether r has at most one loopy part, once, and its sides are remembered.
// The sides of r then take just one addition of a value that ends.
func (q *query) remembers(r reduction) bool {
	if len(r.loopy) != 1 || r.loopy[0].count.BitLen() != 1 {
		return len(r.loopy) == 0
	}
	g := r.loopy[0].game
	if negative, ok := g.(game.Negative); ok {
		g = negative.Of
	}
	return q.loopy[g.Key()].On != nil
}
