package analysis

import (
	"cmp"
	"context"
	"errors"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/solve"
)

// The onsides of loopy parts add up, and so do their offsides. The two totals give the outcome.
var sidesOfSums = theorem{
	name:    "the onside and offside of a sum",
	source:  "Berlekamp, Conway and Guy, Winning Ways, chapter 11",
	applies: func(x *question) bool { return canonicalForms.applies(x) && x.moves == 0 },
	settle:  (*query).bySides,
}

// bySides finds the outcome from the sides. Where those are too costly or are no stoppers, it
// leaves the outcome to the breadth-first search, but gives that a simpler equal game.
func (q *query) bySides(x *question) (verdict, error) {
	searchInstead := func(simpler game.Game, err error) (verdict, error) {
		if err == nil {
			x.search = q.newBreadthFirst(simpler, x)
		}
		return verdict{}, err
	}
	r, err := q.reduce(x.game, true)
	if err != nil {
		return verdict{}, err
	}
	useSides, err := q.shouldUseSides(r)
	if err != nil {
		return verdict{}, err
	}
	if !useSides {
		return searchInstead(r.game())
	}
	sides, err := q.sides(r)
	if err != nil {
		return verdict{}, err
	}
	if sides.On == nil || sides.Off == nil {
		return searchInstead(game.OfSides(q.ctx, sides))
	}

	v := verdict{parts: r.values}
	for _, s := range r.loopy {
		own, _ := q.sidesOfPart(s.game) // it has just succeeded, and is remembered
		value, err := game.OfSides(q.ctx, own)
		if err != nil {
			return verdict{}, err
		}
		v.parts = append(v.parts, PartValue{s.game, value, s.count})
	}
	v.outcome, err = q.outcomeOfSides(sides.On, sides.Off, r.atom, x.play.First)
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
			if err == nil {
				err = meter.Step(1)
			}
			if err != nil {
				return nil, meter.Explain(err)
			}
			reductions[i].values = nil
			for _, s := range reductions[i].loopy {
				if q.needsOptions(s) {
					open = append(open, s.game)
				}
			}
		}
		if len(open) > 0 {
			// This only fills the cache. Together they may pass a limit that none does alone.
			_, err := q.simplify(open, q.loopy)
			if ctx.Err() != nil || job.OverBudget(err) {
				return nil, cmp.Or(err, context.Cause(ctx))
			}
		}
		values := make([]game.Game, len(games))
		for i, r := range reductions {
			sides, err := q.sides(r)
			if err != nil {
				return nil, err
			}
			values[i], err = game.OfSides(ctx, sides)
			if err != nil {
				return nil, err
			}
		}
		return values, nil
	})
}

// needsOptions reports whether s has no shortcut to its sides. It ignores errors, which
// come up again when the sides are asked for.
func (q *query) needsOptions(s summand) bool {
	_, err := s.part.sides(q)
	pieces, split, _ := q.pieces(s.game)
	return errors.Is(err, errNoShortcut) && (!split || len(pieces) == 1)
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
	if r.short != conway.Integer(0) || len(r.loopy) == 0 {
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

// sides returns the sides of a reduced game. It adds the copies of a part by repeated doubling.
func (q *query) sides(r reduction) (conway.Sides, error) {
	total := conway.Sides{On: r.short, Off: r.short}
	for _, s := range r.loopy {
		power, err := q.sidesOfPart(s.game) // of 2^bit copies
		if err != nil {
			return total, err
		}
		for bit := range s.count.BitLen() {
			if bit > 0 {
				power, err = q.calculator.AddSides(q.ctx, power, power)
			}
			if err == nil && s.count.Bit(bit) == 1 {
				total, err = q.calculator.AddSides(q.ctx, total, power)
			}
			if err != nil {
				return total, err
			}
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
	if sides, err := classify(g).sides(q); !errors.Is(err, errNoShortcut) {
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

// outcomeOfSides returns the outcome of (on & off) + plus, where plus ends. Moving second, Left
// wins if the offside is at least 0, and survives if the onside is.
func (q *query) outcomeOfSides(on, off, plus *conway.Value, first graph.Player) (solve.Outcome, error) {
	if first == graph.Left { // then take the negative, in which Right is first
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
