package analysis

import (
	"context"
	"math/big"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

// Value returns the simplest game that we know to be equal to g: a
// [game.Canonical] or a [game.Sided] one.
func (a *Analyzer) Value(ctx context.Context, g game.Game) (game.Game, error) {
	sides, err := a.Sides(ctx, g)
	if err != nil {
		return nil, err
	}
	return game.OfSides(ctx, sides)
}

// Sides returns the onside and offside of g, which are the same if it ends.
func (a *Analyzer) Sides(ctx context.Context, g game.Game) (conway.Sides, error) {
	return ask(ctx, a, func(q *query) (conway.Sides, error) {
		r, err := q.reduce(g)
		if err != nil {
			return conway.Sides{}, err
		}
		return q.sides(r)
	})
}

// A reduction is a game as a value that ends plus the parts that have none.
type reduction struct {
	short *conway.Value
	loopy []summand
}

func (q *query) reduce(g game.Game) (r reduction, err error) {
	r.short = conway.Integer(0)
	for _, s := range summands(g) {
		v, err := q.shortEqual(s.game)
		if v != nil {
			r.short, err = q.addCopies(r.short, s, v)
		} else {
			r.loopy = append(r.loopy, s)
		}
		if err != nil {
			return r, err
		}
	}
	return r, nil
}

// shortEqual is short, but also takes an impartial game with cycles whose nim
// value n is finite. The second player wins g + *n, so g = *n in every sum.
func (q *query) shortEqual(g game.Game) (*conway.Value, error) {
	if !g.Impartial() {
		return q.short(g)
	}
	m, err := q.mark(g)
	if n, finite := m.Value.Finite(); finite && err == nil {
		return game.Heap(n).Value, nil
	}
	return nil, err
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

func (q *query) sidesOfPart(g game.Game) (conway.Sides, error) {
	switch g := g.(type) {
	case game.Canonical:
		return conway.Sides{On: g.Value, Off: g.Value}, nil
	case game.Sided:
		return g.Sides(), nil
	case game.Negative:
		sides, err := q.sidesOfPart(g.Of)
		if err != nil {
			return sides, err
		}
		return sides.Neg(), nil
	}
	reached, leaves, err := q.skeleton(g, q.limit)
	if err != nil {
		return conway.Sides{}, err
	}
	return q.calculator.Simplify(q.ctx, reached, 0, leaves)
}

// skeleton explores g, but not into values that are written in it, which may be
// huge. It returns the values of the nodes that stand for those.
func (q *query) skeleton(g game.Game, limit int) (*graph.Graph, func(graph.Node) *conway.Value, error) {
	if isPlain(g) {
		reached, err := game.Explore(q.ctx, g, limit)
		return reached, nil, err
	}
	catalog := game.NewCatalog(false)
	catalog.Leaf = func(g game.Game) bool { _, ok := g.(game.Canonical); return ok }
	reached, err := catalog.Explore(q.ctx, []game.Game{g}, limit)
	return reached, func(v graph.Node) *conway.Value {
		leaf, _ := catalog.Game(reached.Position(v)).(game.Canonical)
		return leaf.Value
	}, err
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
	product := 1.0
	for _, r := range reductions {
		for _, s := range append([]summand{{game.Canonical{Value: r.short}, big.NewInt(1)}}, r.loopy...) {
			if _, isValue := s.game.(game.Sided); !isValue {
				if _, _, err := q.skeleton(s.game, smallPart); overLimit(err) {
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

// byValues settles a partizan game in normal play from the values of its parts.
func (q *query) byValues(g game.Game, first graph.Player, forMove bool) (v verdict, simpler game.Game, err error) {
	if forMove { // only where all plays end is any move to a won value progress
		total, err := q.short(g)
		if total == nil {
			return v, nil, err
		}
		v.outcome, err = q.outcomeOfSides(total, total, first)
		v.move = func() (game.Game, error) { return q.moveByValues(g, total, first, v.outcome) }
		return v, nil, err
	}
	r, err := q.reduce(g)
	if err != nil {
		return v, nil, err
	}
	pay := len(r.loopy) == 0
	if !pay {
		if pay, err = q.sidesPay(r); err != nil {
			return v, nil, err
		}
	}
	if !pay {
		simpler, err = r.game()
		return v, simpler, err
	}
	sides, err := q.sides(r)
	switch {
	case err != nil:
	case sides.On == nil || sides.Off == nil:
		simpler, err = game.OfSides(q.ctx, sides)
	default:
		v.outcome, err = q.outcomeOfSides(sides.On, sides.Off, first)
	}
	return v, simpler, err
}

// outcomeOfSides returns the outcome of on & off. Moving second, Left wins a side
// that is at least 0.
func (q *query) outcomeOfSides(on, off *conway.Value, first graph.Player) (solve.Outcome, error) {
	if first == graph.Left {
		on, off = off.Neg(), on.Neg()
	}
	if wins, err := q.calculator.AtLeast(q.ctx, off, conway.Integer(0)); wins || err != nil {
		return solve.Lose, err
	}
	if survives, err := q.calculator.AtLeast(q.ctx, on, conway.Integer(0)); survives || err != nil {
		return solve.Draw, err
	}
	return solve.Win, nil
}

// moveByValues returns a best move in a game that ends and has the value total.
func (q *query) moveByValues(g game.Game, total *conway.Value, player graph.Player, outcome solve.Outcome) (game.Game, error) {
	if outcome == solve.Lose {
		return q.anyOption(g, player)
	}
	var unlisted error // a part too large to list matters only if no other will do
	for _, at := range places(g) {
		own, err := q.short(at.game)
		if err != nil {
			return nil, err
		}
		rest, err := q.calculator.Add(q.ctx, total, own.Neg())
		if err != nil {
			return nil, err
		}
		options, err := at.game.Options(q.ctx, player)
		if err != nil {
			unlisted = err
		}
		for _, option := range options {
			if wins, err := q.winsBeside(rest, option, player); wins || err != nil {
				return at.move(option), err
			}
		}
	}
	return nil, unlisted
}

// winsBeside reports whether a player wins by moving to option + rest.
func (q *query) winsBeside(rest *conway.Value, option game.Game, player graph.Player) (bool, error) {
	v, err := q.short(option)
	if err != nil {
		return false, err
	}
	if player == graph.Left {
		return q.calculator.AtLeast(q.ctx, v, rest.Neg())
	}
	return q.calculator.AtLeast(q.ctx, rest.Neg(), v)
}
