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

// Canonical forms add up over a sum of short games, and the outcome is the comparison of
// the total with 0.
var canonicalForms = theorem{
	name:    "the sum of canonical forms",
	source:  onag + ", chapters 7 and 10",
	applies: func(x *question) bool { return isAdditive(x) && !x.game.Impartial() },
	settle:  (*query).byCanonicalForms,
}

func (q *query) byCanonicalForms(x *question) (verdict, error) {
	// A nim value may stand for a loopy part, in which a move to a won value need not make progress.
	byNim := !q.forMove
	r, err := q.reduceApart(x.game, byNim)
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

// A reduction is a game written as short + atom + the loopy parts, which have no canonical form.
type reduction struct {
	short  *conway.Value // the total of the parts that end
	atom   *conway.Value // 0, unless reduceApart has kept the numbers, ups and nimbers here
	values []PartValue   // of the parts that add up to short and atom
	loopy  []summand
}

// reduce values the parts of g that end. With byNim it also values each impartial part whose
// nim value n is finite: the second player wins such a game plus *n, so it is *n in every sum.
func (q *query) reduce(g game.Game, byNim bool) (reduction, error) {
	r, err := q.reduceApart(g, byNim)
	if err != nil {
		return r, err
	}
	r.short, err = q.calculator.Add(q.ctx, r.short, r.atom)
	r.atom = conway.Integer(0)
	return r, err
}

// reduceApart is reduce, but adds up the numbers, ups and nimbers by themselves. It is
// quick to compare a value with *5000, while their sum can have millions of options.
func (q *query) reduceApart(g game.Game, byNim bool) (reduction, error) {
	r := reduction{short: conway.Integer(0), atom: conway.Integer(0)}
	parts, err := q.summands(g)
	if err != nil {
		return r, err
	}
	for _, s := range parts {
		v, err := q.shortPart(s, byNim)
		switch {
		case errors.Is(err, graph.ErrLoopy):
			r.loopy = append(r.loopy, s)
			continue
		case err != nil:
			return r, err
		case q.ctx.Err() != nil:
			return r, context.Cause(q.ctx)
		}
		r.values = append(r.values, PartValue{s.game, game.Canonical{Value: v}, s.count})
		total := &r.short
		if _, _, _, isAtom := v.Atom(); isAtom {
			total = &r.atom
		}
		allCopies, err := q.calculator.Times(q.ctx, s.count, v)
		if err != nil {
			return r, err
		}
		*total, err = q.calculator.Add(q.ctx, *total, allCopies)
		if err != nil {
			return r, err
		}
	}
	return r, nil
}

// shortPart returns the value of one copy of a summand, or [graph.ErrLoopy].
func (q *query) shortPart(s summand, byNim bool) (*conway.Value, error) {
	if byNim && s.game.Impartial() {
		info, err := q.nimInfo(s.game)
		if err != nil {
			return nil, err
		}
		n, finite := info.Value.Finite()
		if !finite {
			return nil, graph.ErrLoopy
		}
		return game.Heap(n).Value, nil
	}
	v, err := s.part.short(q)
	if errors.Is(err, errNoShortcut) {
		return fromOptions(q, s.game, shortKey{}, false, q.calculator.Algebra(), part.short)
	}
	return v, err
}

// short returns the value of any game that ends, and otherwise [graph.ErrLoopy].
func (q *query) short(g game.Game) (*conway.Value, error) {
	r, err := q.reduce(g, false)
	if err == nil && len(r.loopy) > 0 {
		err = graph.ErrLoopy
	}
	return r.short, err
}

// winningOption returns the first winning move in a game that ends, whose reduction is r.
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
