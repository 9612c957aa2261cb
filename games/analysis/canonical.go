package analysis

import (
	"cmp"
	"context"
	"errors"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

var canonicalForms = theorem{
	name:    "the sum of canonical forms",
	source:  onag + ", chapters 7 and 10",
	applies: func(x *question) bool { return isAdditive(x) && !x.game.Impartial() },
	settle:  (*query).byCanonicalForms,
}

func (q *query) byCanonicalForms(x *question) (verdict, error) {
	r, err := q.reduceApart(x.game, !q.forMove) // only where all plays end is any move to a won value progress
	if err != nil || len(r.loopy) > 0 {
		return verdict{}, err
	}
	v := q.lost(x)
	v.parts = r.values
	v.outcome, err = q.outcomeOfSides(r.short, r.short, r.atom, x.play.First)
	if v.outcome == solve.Win {
		v.move = func() (game.Game, error) { return q.winningOption(x.game, r, x.play.First) }
	}
	return v, err
}

// A reduction is a game as a value that ends plus the parts that have none.
type reduction struct {
	short  *conway.Value
	atom   *conway.Value // which is 0 unless it was kept apart
	values []PartValue   // that add up to short and atom
	loopy  []summand
}

// reduce values the parts of g that end, and with byNim also the impartial ones
// whose nim value n is finite. The second player wins such a game plus *n, so it is
// *n in every sum.
func (q *query) reduce(g game.Game, byNim bool) (r reduction, err error) {
	if r, err = q.reduceApart(g, byNim); err == nil {
		r.short, err = q.calculator.Add(q.ctx, r.short, r.atom)
	}
	r.atom = conway.Integer(0)
	return r, err
}

// reduceApart is reduce, but adds up the numbers, ups and nimbers by themselves. It is
// quick to compare a value with *5000, while their sum can have millions of options.
func (q *query) reduceApart(g game.Game, byNim bool) (r reduction, err error) {
	parts, err := q.summands(g)
	r.short, r.atom = conway.Integer(0), conway.Integer(0)
	for i := 0; err == nil && i < len(parts); i++ {
		s := parts[i]
		var v *conway.Value
		if v, err = q.shortPart(s, byNim); errors.Is(err, graph.ErrLoopy) {
			r.loopy = append(r.loopy, s)
			err = nil
		} else if err = cmp.Or(err, context.Cause(q.ctx)); err == nil {
			r.values = append(r.values, PartValue{s.game, game.Canonical{Value: v}, s.count})
			total := &r.short
			if _, _, _, isAtom := v.Atom(); isAtom {
				total = &r.atom
			}
			if v, err = q.calculator.Times(q.ctx, s.count, v); err == nil {
				*total, err = q.calculator.Add(q.ctx, *total, v)
			}
		}
	}
	return r, err
}

func (q *query) shortPart(s summand, byNim bool) (*conway.Value, error) {
	if byNim && s.game.Impartial() {
		m, err := q.mark(s.game)
		if n, finite := m.Value.Finite(); finite && err == nil {
			return game.Heap(n).Value, nil
		}
		return nil, cmp.Or(err, graph.ErrLoopy)
	}
	if v, err := s.part.short(q); !errors.Is(err, errByOptions) {
		return v, err
	}
	return fromOptions(q, s.game, shortKey{}, false, q.calculator.Algebra(), part.short)
}

// short returns the value of any game that ends, and otherwise [graph.ErrLoopy].
func (q *query) short(g game.Game) (*conway.Value, error) {
	r, err := q.reduce(g, false)
	if err == nil && len(r.loopy) > 0 {
		err = graph.ErrLoopy
	}
	return r.short, err
}

// winningOption returns a winning move in a game that ends.
func (q *query) winningOption(g game.Game, r reduction, player graph.Player) (game.Game, error) {
	var unlisted error // a part too large to list matters only if no other will do
	tried := map[string]bool{}
	for at := range places(g) {
		if tried[at.game.Key()] {
			continue
		}
		tried[at.game.Key()] = true
		rest, err := q.without(r, at)
		if err != nil {
			return nil, err
		}
		options, err := at.game.Options(q.ctx, player)
		unlisted = cmp.Or(err, unlisted)
		for _, option := range options {
			if wins, err := q.winsBeside(rest, option, player); wins || err != nil {
				return at.move(option), err
			}
		}
	}
	return nil, unlisted
}

// without returns the value of a sum without one part. Adding up a few parts again is
// far cheaper than subtracting a large form.
func (q *query) without(r reduction, at place) (*conway.Value, error) {
	if len(r.values) <= 8 {
		return q.short(at.move(game.Zero))
	}
	own, err := q.short(at.game)
	if err != nil {
		return nil, err
	}
	rest, err := q.calculator.Add(q.ctx, r.short, own.Neg())
	if err != nil {
		return nil, err
	}
	return q.calculator.Add(q.ctx, rest, r.atom)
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
