package analysis

import (
	"cmp"
	"context"
	"errors"
	"math/big"
	"slices"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/solve"
)

var sidesOfSums = theorem{
	name:    "the onside and offside of a sum",
	source:  "Berlekamp, Conway and Guy, Winning Ways, chapter 11",
	applies: func(x *question) bool { return canonicalForms.applies(x) && x.moves == 0 },
	settle:  (*query).bySides,
}

// bySides may leave the outcome to a search, but then of a simpler equal game.
func (q *query) bySides(x *question) (v verdict, err error) {
	r, err := q.reduce(x.game, true)
	if err != nil {
		return v, err
	}
	sides := conway.Sides{}
	pay := false
	simpler := x.game
	if pay, err = q.sidesPay(r); pay && err == nil {
		sides, err = q.sides(r)
	}
	switch {
	case err != nil:
	case !pay:
		simpler, err = r.game()
	case sides.On == nil || sides.Off == nil:
		simpler, err = game.OfSides(q.ctx, sides)
	default:
		v.parts = r.values
		for _, s := range r.loopy {
			own, _ := q.sidesOfPart(s.game) // which is remembered
			value, err := game.OfSides(q.ctx, own)
			v.parts = append(v.parts, PartValue{s.game, value, s.count})
			if err != nil {
				return v, err
			}
		}
		v.outcome, err = q.outcomeOfSides(sides.On, sides.Off, r.atom, x.play.First)
		return v, err
	}
	if err == nil {
		x.search = q.newSearch(simpler, x)
	}
	return v, err
}

// Value returns the simplest game that we know to be equal to g: a
// [game.Canonical] or a [game.Sided] one.
func (a *Analyzer) Value(ctx context.Context, g game.Game) (game.Game, error) {
	sides, err := a.Sides(ctx, g)
	if err != nil {
		return nil, err
	}
	return game.OfSides(ctx, sides)
}

// Values returns the [Analyzer.Value] of each game. What they can reach is simplified
// in one pass.
func (a *Analyzer) Values(ctx context.Context, games []game.Game) ([]game.Game, error) {
	return ask(ctx, a, func(q *query) (_ []game.Game, err error) {
		reductions := make([]reduction, len(games))
		meter := job.Start(ctx, "valuing", "positions")
		var open []game.Game
		for i, g := range games {
			reductions[i], err = q.reduce(g, true)
			if err = cmp.Or(err, meter.Step(1)); err != nil {
				return nil, meter.Explain(err)
			}
			reductions[i].values = nil
			for _, s := range reductions[i].loopy {
				if q.needsOptions(s) {
					open = append(open, s.game)
				}
			}
		}
		if len(open) > 0 { // together they may pass a limit that none does alone
			if _, err := q.simplify(open, q.loopy); ctx.Err() != nil || job.OverBudget(err) {
				return nil, cmp.Or(err, context.Cause(ctx))
			}
		}
		values := make([]game.Game, len(games))
		for i, r := range reductions {
			sides, err := q.sides(r)
			if err == nil {
				values[i], err = game.OfSides(ctx, sides)
			}
			if err != nil {
				return nil, err
			}
		}
		return values, nil
	})
}

// needsOptions reports whether s has no way to its sides but its options. An error
// is left for that way to meet.
func (q *query) needsOptions(s summand) bool {
	_, err := s.part.sides(q)
	pieces, split, _ := q.pieces(s.game)
	return errors.Is(err, errByOptions) && (!split || len(pieces) == 1)
}

// Sides returns the onside and offside of g, which are the same if it ends.
func (a *Analyzer) Sides(ctx context.Context, g game.Game) (conway.Sides, error) {
	return askHinted(ctx, a, g, nil, func(q *query) (conway.Sides, error) {
		r, err := q.reduce(g, true)
		if err != nil {
			return conway.Sides{}, err
		}
		return q.sides(r)
	})
}

// game returns the reduction as a sum.
func (r reduction) game() (game.Game, error) {
	var parts []game.Game
	if zero := conway.Integer(0); r.short != zero || len(r.loopy) == 0 {
		parts = append(parts, game.Canonical{Value: r.short})
	}
	for _, s := range r.loopy {
		copies, err := game.Times(s.count, s.game)
		if err != nil {
			return nil, err
		}
		parts = append(parts, copies)
	}
	sum, err := game.Add(parts...)
	if err == nil && len(game.Parts(sum)) == 1 {
		return game.Parts(sum)[0], nil
	}
	return sum, err
}

func (q *query) sides(r reduction) (conway.Sides, error) {
	total := conway.Sides{On: r.short, Off: r.short}
	for _, s := range r.loopy {
		power, err := q.sidesOfPart(s.game)
		for bit := 0; err == nil && bit < s.count.BitLen(); bit++ {
			if bit > 0 {
				power, err = q.calculator.AddSides(q.ctx, power, power)
			}
			if err == nil && s.count.Bit(bit) == 1 {
				total, err = q.calculator.AddSides(q.ctx, total, power)
			}
		}
		if err != nil {
			return total, err
		}
	}
	return total, nil
}

// sidesOfPart returns the sides of a game that is no sum.
func (q *query) sidesOfPart(g game.Game) (conway.Sides, error) {
	if negative, ok := g.(game.Negative); ok {
		sides, err := q.sidesOfPart(negative.Of)
		return sides.Neg(), err
	}
	if sides, err := classify(g).sides(q); !errors.Is(err, errByOptions) {
		return sides, err
	}
	pieces, ok, err := q.pieces(g)
	switch {
	case err != nil:
		return conway.Sides{}, err
	case ok:
		return q.addSides(pieces, q.sidesFromOptions)
	}
	return q.sidesFromOptions(g)
}

// sidesFromOptions does not look into the games whose sides are remembered, unless a
// side then turns out to be no stopper: what stands for that would depend on them.
func (q *query) sidesFromOptions(g game.Game) (conway.Sides, error) {
	if sides, ok := q.loopy[g.Key()]; ok {
		return sides, nil
	}
	first := len(q.loopy) == 0
	sides, err := q.simplify([]game.Game{g}, q.loopy)
	if remembered, ok := q.loopy[g.Key()]; ok || first || err != nil {
		return cmp.Or(remembered, sides), err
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
	differ := false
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
		if sides := (conway.Sides{On: on[v].On, Off: off[v].Off}); sides.On != nil && sides.Off != nil {
			q.loopy[s.key(v)] = sides
		}
	}
	return on[0], nil
}

// A skeleton is what some games can reach, short of those whose sides are at hand.
type skeleton struct {
	*graph.Graph
	catalog *game.Catalog
	leaves  map[string]conway.Sides // by key
}

func (s skeleton) key(v graph.Node) string { return s.catalog.Game(s.Position(v)).Key() }

// skeleton stops at the games that are known, and at values that are written in the
// games, which may be huge.
func (q *query) skeleton(games []game.Game, known map[string]conway.Sides, limit int) (s skeleton, err error) {
	s = skeleton{catalog: game.NewCatalog(false), leaves: map[string]conway.Sides{}}
	var failure error
	s.catalog.Leaf = func(g game.Game) bool {
		key := g.Key()
		sides := cmp.Or(s.leaves[key], known[key])
		if sides.On == nil && failure == nil {
			sides, failure = q.evident(g)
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

// sidesPay reports whether to work with the sides of some reductions rather than
// on the product of their parts.
func (q *query) sidesPay(reductions ...reduction) (bool, error) {
	if !slices.ContainsFunc(reductions, func(r reduction) bool { return !q.remembers(r) }) {
		return true, nil
	}
	product := 1.0
	for _, r := range reductions {
		for _, s := range append([]summand{{game: game.Canonical{Value: r.short}, count: big.NewInt(1)}}, r.loopy...) {
			if _, isValue := s.game.(game.Sided); !isValue {
				if _, err := q.skeleton([]game.Game{s.game}, nil, smallPart); overLimit(err) {
					return false, nil
				} else if err != nil {
					return false, err
				}
			}
			// A heap too large to list fails too, and counts as what it is.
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

// remembers reports whether the sides of r take just one addition of a value that ends.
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

// outcomeOfSides returns the outcome of on & off, plus a value that ends. Moving
// second, Left wins a side that is at least 0.
func (q *query) outcomeOfSides(on, off, plus *conway.Value, first graph.Player) (solve.Outcome, error) {
	if first == graph.Left {
		on, off, plus = off.Neg(), on.Neg(), plus.Neg()
	}
	if wins, err := q.calculator.AtLeast(q.ctx, off, plus.Neg()); wins || err != nil {
		return solve.Lose, err
	}
	if survives, err := q.calculator.AtLeast(q.ctx, on, plus.Neg()); survives || err != nil {
		return solve.Draw, err
	}
	return solve.Win, nil
}
