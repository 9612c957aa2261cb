package values

import (
	"context"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// sidesArg is an argument that is any game, with its onside and its offside.
type sidesArg struct {
	conway.Sides
	form game.Game
}

func (a *sidesArg) Unpack(ctx context.Context, v object.Value) error {
	g, err := core.ToGame(v)
	if err != nil {
		return err
	}
	a.form = g.Game
	a.Sides, err = core.Analyzer(ctx).Sides(ctx, g.Game)
	return err
}

// stopper returns the game's value if that is a stopper, which means that both sides are the same,
// and otherwise nil.
func (a sidesArg) stopper() *conway.Value {
	if a.On != a.Off {
		return nil
	}
	return a.On
}

// StopperArg is an argument that is a game whose value is a stopper.
type StopperArg struct {
	*conway.Value
	Form game.Game
}

// Unpack implements [bind.Unpacker].
func (a *StopperArg) Unpack(ctx context.Context, v object.Value) error {
	g, err := bind.Unpack[sidesArg](ctx, v)
	if err != nil {
		return err
	}
	a.Value = g.stopper()
	a.Form = g.form
	if a.Value == nil {
		return object.Errorf("ValueError", "want a game that ends or a stopper, but %s is loopy and equal to none: try its onside and offside", game.Brief(g.form, 60))
	}
	return nil
}

// shortArg is an argument that is a game whose value ends.
type shortArg StopperArg

// Unpack implements [bind.Unpacker].
func (a *shortArg) Unpack(ctx context.Context, v object.Value) error {
	g, err := bind.Unpack[sidesArg](ctx, v)
	if err != nil {
		return err
	}
	a.Value = g.stopper()
	a.Form = g.form
	if a.Value == nil || !a.Ends() {
		return object.Errorf("ValueError", "want a game that ends, but %s is loopy", game.Brief(g.form, 60))
	}
	return nil
}

func newValue(v *conway.Value) *core.Game {
	return core.NewValue(game.Canonical{Value: v})
}

// valueResult wraps the results of a method of [conway.Calculator].
func valueResult(v *conway.Value, err error) (*core.Game, error) {
	return newValue(v), err
}

// newNumeric wraps a result that is usually a number, such as a stop. If it is one, it behaves as a
// number in the cell.
func newNumeric(v *conway.Value) *core.Game {
	if x, ok := v.Number(); ok {
		return core.NewNumber(x)
	}
	return newValue(v)
}
