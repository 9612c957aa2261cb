package figures

import (
	"cmp"
	"context"

	"hypergame/games/conway"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/values"
	"hypergame/viz"
)

func plotThermograph(ctx context.Context, args []object.Value, o AxesOptions) (*Figure, error) {
	all, err := subjects(ctx, args, noData)
	if err != nil {
		return nil, err
	}
	points := func(corners []conway.Corner) []viz.Point {
		return core.Map(corners, func(c conway.Corner) (p viz.Point) {
			p.Value, _ = c.X.Float64()
			p.Temperature, _ = c.T.Float64()
			return p
		})
	}
	walls := make([]viz.Wall, len(all))
	for i, s := range all {
		g, err := bind.Unpack[values.StopperArg](ctx, s.value)
		if err != nil {
			return nil, err
		}
		t, err := new(conway.Calculator).Thermograph(ctx, g.Value)
		if err != nil {
			return nil, err
		}
		name, err := bind.Unpack[label](ctx, core.NewGame(g.Form))
		if err != nil {
			return nil, err
		}
		walls[i] = viz.Wall{Name: cmp.Or(s.name, string(name)), Left: points(t.Left), Right: points(t.Right)}
	}
	return figureResult(viz.Thermograph(ctx, walls, o.options()))
}
