package core

import (
	"context"
	"slices"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/misere/universe"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// UniverseArg is an argument that names a universe of partizan misère play.
type UniverseArg struct{ universe.Universe }

// Unpack implements [bind.Unpacker].
func (a *UniverseArg) Unpack(_ context.Context, v object.Value) error {
	name, _ := object.AsString(v)
	i := slices.Index(universe.Names, name)
	if i < 0 {
		return object.Errorf("ValueError", `want the name of a universe, which is "dicot", "dead-ending" or "all", got %s`, object.Brief(v))
	}
	a.Universe = universe.Universe(i)
	return nil
}

// MisereArg is an argument that is False for normal play, True for misère play among impartial games, or a universe.
type MisereArg struct {
	Impartial bool
	Universe  *UniverseArg // nil unless one was named
}

// Unpack implements [bind.Unpacker].
func (a *MisereArg) Unpack(ctx context.Context, v object.Value) (err error) {
	if _, isName := object.AsString(v); isName {
		a.Universe = new(UniverseArg)
		return a.Universe.Unpack(ctx, v)
	}
	a.Impartial, err = bind.Unpack[bool](ctx, v)
	return err
}

// OnlyUniverse returns the universe or nil, for a function that does not take True.
func (a MisereArg) OnlyUniverse() (*UniverseArg, error) {
	if a.Impartial {
		return nil, object.Errorf("ValueError", `misere: name the universe, which is "dicot", "dead-ending" or "all"`)
	}
	return a.Universe, nil
}

// maxRemembered is the size of a calculator past which the next question starts afresh.
const maxRemembered = 1 << 22

// Forms returns the session's calculator for the universe, and the canonical forms of some games in it.
func (a UniverseArg) Forms(ctx context.Context, games ...game.Game) (*universe.Calculator, []*universe.Form, error) {
	calculators := cell.Local[[universe.All + 1]*universe.Calculator](cell.From(ctx))
	c := calculators[a.Universe]
	if c == nil || c.Failed() || c.Size() > maxRemembered {
		c = universe.New(a.Universe)
		calculators[a.Universe] = c
	}
	forms := make([]*universe.Form, len(games))
	for i, g := range games {
		if err := analysis.MisereHintErrorIn(g); err != nil {
			return nil, nil, err
		}
		form, err := c.Of(ctx, g)
		if err != nil {
			return nil, nil, err
		}
		forms[i] = form
	}
	return c, forms, nil
}

// Wrap returns canonical forms of the universe as values of a cell.
func (a UniverseArg) Wrap(ctx context.Context, forms ...*universe.Form) ([]*Game, error) {
	games, err := universe.Games(ctx, forms...)
	return Map(games, func(g game.Game) *Game { return &Game{Game: g, universe: a.String()} }), err
}

// compareInUniverse is a comparison with a canonical form of a universe. Two of one universe are equal if
// they are the same. Any other comparison would be about normal play, and would mislead.
func compareInUniverse(op object.Op, g, h *Game) (bool, error) {
	if op == object.Eq && g.universe == h.universe {
		return g.Game.Key() == h.Game.Key(), nil
	}
	return false, object.Errorf("ValueError", "this is a canonical form of misère play, and the operators are about normal play: "+
		"write compare(g, h, misere=%q), or compare(g, h)", max(g.universe, h.universe))
}
