package analysis

import (
	"context"
	"errors"
	"slices"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/games/graph"
)

// A fold adds up the parts of positions that end. This file does so for loopy positions. It
// calls their parts pieces, to tell them from the parts of a sum of games.

// pieces returns the games whose sum g is. It reports false unless g is a position of rules
// with a [graph.Decomposer] and no other shortcut.
func (q *query) pieces(g game.Game) (pieces []game.Game, ok bool, err error) {
	r, ok := classify(g).(ruled)
	if !ok || r.Embedded() != nil {
		return nil, false, nil
	}
	// In this algebra the value of a position is the list of its parts. All parts are
	// known, so the fold never asks for a move.
	lists := graph.Algebra[[]game.Game]{
		Make: func(context.Context, [][]game.Game, [][]game.Game) ([]game.Game, error) { return nil, nil },
		Add:  func(_ context.Context, a, b []game.Game) ([]game.Game, error) { return slices.Concat(a, b), nil },
		Neg:  func(one []game.Game) []game.Game { return []game.Game{game.Neg(one[0])} },
		Known: func(_ context.Context, p graph.Position) ([]game.Game, bool, error) {
			return []game.Game{game.Ruled{Rules: r.Rules, At: p}}, true, nil
		},
	}
	pieces, err = new(graph.Fold[[]game.Game]).Value(q.ctx, r.rules(), lists, r.At, unlimited)
	return pieces, true, err
}

// addSides returns the sides of a sum of pieces, with loopy for those that need not end. If
// that returns the zero Sides for one, so does addSides.
func (q *query) addSides(pieces []game.Game, loopy func(game.Game) (conway.Sides, error)) (conway.Sides, error) {
	total := conway.Sides{On: conway.Integer(0), Off: conway.Integer(0)}
	for _, piece := range pieces {
		v, err := q.short(piece)
		sides := conway.Sides{On: v, Off: v}
		if errors.Is(err, graph.ErrLoopy) {
			sides, err = loopy(piece)
		}
		if err != nil || sides == (conway.Sides{}) {
			return conway.Sides{}, err
		}
		if total, err = q.calculator.AddSides(q.ctx, total, sides); err != nil {
			return conway.Sides{}, err
		}
	}
	return total, nil
}

// obviousSides returns the sides of g if they are one stopper that needs no simplification: if
// each piece of g ends or is written as a value. Otherwise it returns the zero Sides.
func (q *query) obviousSides(g game.Game) (conway.Sides, error) {
	written := func(g game.Game) (conway.Sides, error) {
		if r, ok := g.(game.Ruled); ok {
			g = r.Embedded()
		}
		c, _ := g.(game.Canonical)
		return conway.Sides{On: c.Value, Off: c.Value}, nil
	}
	sides, _ := written(g)
	pieces, ok, err := q.pieces(g)
	if ok && err == nil {
		sides, err = q.addSides(pieces, written)
	}
	if sides.On != sides.Off {
		return conway.Sides{}, err
	}
	return conway.Sides{On: sides.On, Off: sides.Off}, err
}
