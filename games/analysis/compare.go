package analysis

import (
	"context"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/hyper"
	"hypergame/games/solve"
)

// AtLeast reports whether g ≥ h: whether Left does at least as well in g + z as in
// h + z for every z.
func (a *Analyzer) AtLeast(ctx context.Context, g, h game.Game) (bool, error) {
	if g.Key() == h.Key() {
		return true, nil
	}
	both := game.Combine([]game.Game{g, h}, game.One, game.Long) // so that the hints of both are checked
	return askHinted(ctx, a, both, nil, func(q *query) (bool, error) {
		if isShortValue(g) || isShortValue(h) { // then h − h or g − g is 0, and can be added
			o, err := q.difference(g, h)
			return o == solve.Lose, err
		}
		return q.atLeast(g, h)
	})
}

// atLeast races the values of g and h against a depth-first search of g − h. If that is won or
// lost in finitely many moves, it settles the matter even for games that need not end.
func (q *query) atLeast(g, h game.Game) (holds bool, err error) {
	c := contest{firstRound: quickLimit.Positions, limit: graph.MaxNodes}
	if endsOnBoards(g) || endsOnBoards(h) {
		c.firstRound = firstDepthFirstRound
	}
	var x, y reduction
	c.rival = func(int) (done bool, err error) {
		x, err = q.reduce(g, true)
		if err == nil {
			y, err = q.reduce(h, true)
		}
		return rivalResult(q, err)
	}
	if difference, err := game.Add(g, game.Neg(h)); err == nil { // unless it has too many parts
		c.newDepthFirst = func() *depthFirstSearch {
			d := q.newDepthFirst(difference, Play{First: graph.Right}, nil)
			d.decisive = true
			return d
		}
	}
	d, err := q.race(c)
	if err != nil {
		return false, err
	}
	if d != nil {
		return d.outcome == solve.Lose, nil
	}

	same := func(s, t summand) bool { return s.game.Key() == t.game.Key() && s.count.Cmp(t.count) == 0 }
	if slices.EqualFunc(x.loopy, y.loopy, same) {
		// Sums preserve the order, so a yes is final. A no is not: a loopy part may absorb the difference.
		holds, err := q.calculator.AtLeast(q.ctx, x.short, y.short)
		if holds || err != nil || len(x.loopy) == 0 {
			return holds, err
		}
	}
	return q.loopyAtLeast(x, y)
}

// isShortValue reports whether g is a canonical form that ends.
func isShortValue(g game.Game) bool {
	c, ok := g.(game.Canonical)
	return ok && c.Value.Ends()
}

// loopyAtLeast compares two games with loopy parts: by their sides, or else on their whole graphs.
func (q *query) loopyAtLeast(x, y reduction) (bool, error) {
	useSides, err := q.shouldUseSides(x, y)
	if err != nil {
		return false, err
	}
	if useSides {
		a, err := q.sides(x)
		if err != nil {
			return false, err
		}
		b, err := q.sides(y)
		if err != nil {
			return false, err
		}
		return q.calculator.SidesAtLeast(q.ctx, a, b)
	}
	var graphs [2]*graph.Graph
	for i, r := range []reduction{x, y} {
		g, err := r.game()
		if err != nil {
			return false, err
		}
		graphs[i], err = game.Explore(q.ctx, g, graph.MaxNodes)
		if err != nil {
			return false, err
		}
	}
	return hyper.AtLeast(q.ctx, graphs[0], 0, graphs[1], 0)
}

// difference returns the outcome of g − h for Right, moving first.
func (q *query) difference(g, h game.Game) (solve.Outcome, error) {
	switch { // a game that is no sum is left as it is, since more theorems apply to it
	case h == game.Zero:
	case g == game.Zero:
		g = game.Neg(h)
	default:
		sum, err := game.Add(g, game.Neg(h))
		if err != nil {
			return solve.Unknown, err
		}
		g = sum
	}
	v, err := q.decide(g, Play{First: graph.Right}, graph.MaxNodes)
	return v.outcome, err
}

// Relations returns the two halves of Φ's greatest fixed point for a pair: x ≳ y,
// which is that Left, moving second in x − y, need not lose; and its negated
// companion, that Right, moving first, need not. In a draw both hold.
func (a *Analyzer) Relations(ctx context.Context, x, y game.Game) (gtrsim, ngtrsim bool, err error) {
	o, err := ask(ctx, a, func(q *query) (solve.Outcome, error) { return q.difference(x, y) })
	return o != solve.Win, o != solve.Lose, err
}

// Bisimilar reports whether g and h are the same hypergame.
func Bisimilar(ctx context.Context, g, h game.Game) (bool, error) {
	if g.Key() == h.Key() {
		return true, nil
	}
	x, xCanonical := g.(game.Canonical)
	y, yCanonical := h.(game.Canonical)
	if xCanonical && yCanonical {
		return x == y, nil
	}
	var graphs [2]*graph.Graph
	for i, g := range []game.Game{g, h} {
		var err error
		if graphs[i], err = game.Explore(ctx, g, graph.MaxNodes); err != nil {
			return false, err
		}
	}
	return hyper.Bisimilar(ctx, graphs[0], 0, graphs[1], 0)
}
