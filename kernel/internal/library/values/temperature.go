package values

import (
	"context"
	"fmt"
	"math/big"

	"hypergame/games/conway"
	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

var temperatures = []bind.Builtin{{
	Signature: "stops(g)",
	Doc: "The numbers that best play reaches when Left starts and when Right does. In a stopper they may also be `on`, " +
		"`off`, or a number plus `over` or `under`.",
	Example: `(stops(game("{3||2|1}")), stops(game("{2over|1}")))
# => ((3, 2), (2over, 1))`,
	Impl: func(ctx context.Context, g StopperArg) (stops object.Tuple, err error) {
		for _, first := range graph.Players(false) {
			stop, err := new(conway.Calculator).Stop(ctx, g.Value, first)
			if err != nil {
				return nil, err
			}
			stops = append(stops, newNumeric(stop))
		}
		return stops, nil
	},
}, {
	Signature: "mean(g)",
	Doc:       "The mean value of a game that has a `thermograph`. Like all numbers here it is exact and a game, and `float` takes it.",
	Example: `mean(game("{3|1/2}"))
# => 7/4`,
	Impl: numberOfValue((*conway.Calculator).Mean),
}, {
	Signature: "temperature(g)",
	Doc:       "The temperature of a game that has a `thermograph`. For a number with the denominator d it is −1/d.",
	Example: `float(temperature(game("{3|1/2}")))
# => 1.25`,
	Impl: numberOfValue((*conway.Calculator).Temperature),
}, {
	Signature: "thermograph(g)",
	Doc: "The stops of a game as it is cooled. `.left` and `.right` list the corners `(t, x)` of its walls, from t = −1 up " +
		"to the mast.\n\nThose of a loopy stopper start at t = 0. It has none if its walls never meet, as in `{on|0}`, and " +
		"it is refused if a cycle that is longer than a pass is hot.",
	Example: `thermograph(game("{2over|1}"))
# => thermograph(left=[(0, 2), (1/2, 3/2)], right=[(0, 1), (1/2, 3/2)])`,
	Gives: []string{"left", "right"},
	Makes: core.RecordType("thermograph"),
	Impl: func(ctx context.Context, g StopperArg) (*core.Record, error) {
		t, err := new(conway.Calculator).Thermograph(ctx, g.Value)
		wall := func(name string, corners []conway.Corner) core.Field {
			return core.Constant(name, object.NewList(core.Map(corners, func(c conway.Corner) object.Value {
				return object.Tuple{core.NewNumber(c.T), core.NewNumber(c.X)}
			})))
		}
		return core.NewRecord("thermograph", wall("left", t.Left), wall("right", t.Right)), err
	},
}, {
	Signature: "cool(g, t)",
	Doc:       "The value of a game that ends, with a tax of `t` on every move. `t` must be more than −1.",
	Example: `cool(game("{3|-1}"), 1/2)
# => {5/2|-1/2}`,
	Impl: func(ctx context.Context, g shortArg, tax core.GameArg) (*core.Game, error) {
		t, err := core.NumberOf(ctx, tax.Game)
		if err != nil {
			return nil, fmt.Errorf("t: %w", err)
		}
		return valueResult(new(conway.Calculator).Cool(ctx, g.Value, t))
	},
}, {
	Signature: "heat(g, t)",
	Doc:       "The canonical form of `g` with a bonus of `t` on every move until a number is reached. Both must end, and `t` need not be a number.",
	Example: `heat(game("^"), 1)
# => {1||0|-2}`,
	Impl: func(ctx context.Context, g, t shortArg) (*core.Game, error) {
		return valueResult(new(conway.Calculator).Heat(ctx, g.Value, t.Value))
	},
}, {
	Signature: "overheat(g, s, t)",
	Doc:       "The canonical form of `g` overheated from `s` to `t`: an integer n becomes n·s, and every move before that has a bonus of `t`.",
	Example: `overheat(1/2, game("1*"), 1)
# => {1|*}`,
	Impl: func(ctx context.Context, g, s, t shortArg) (*core.Game, error) {
		return valueResult(new(conway.Calculator).Overheat(ctx, g.Value, s.Value, t.Value))
	},
}, {
	Signature: "reduced(g)",
	Doc:       "The reduced canonical form of a game that ends: the simplest game that differs from it by an infinitesimal.",
	Example: `reduced(game("{2*|0,1v}"))
# => {2|0}`,
	Impl: func(ctx context.Context, g shortArg) (*core.Game, error) {
		return valueResult(new(conway.Calculator).Reduced(ctx, g.Value))
	},
}, {
	Signature: "incentives(g)",
	Doc:       "The maximal ones among all gᴸ − g and g − gᴿ, in the canonical form of a game that ends.",
	Example: `incentives(game("{3|1}"))
# => [{2|0}]`,
	Impl: func(ctx context.Context, g shortArg) (*object.List, error) {
		list, err := new(conway.Calculator).Incentives(ctx, g.Value)
		return object.NewList(core.Map(list, func(v *conway.Value) object.Value { return newValue(v) })), err
	},
}}

// numberOfValue returns the Impl of a built-in that computes a number from a stopper.
func numberOfValue(f func(*conway.Calculator, context.Context, *conway.Value) (*big.Rat, error)) any {
	return func(ctx context.Context, g StopperArg) (*core.Game, error) {
		x, err := f(new(conway.Calculator), ctx, g.Value)
		if err != nil {
			return nil, err
		}
		return core.NewNumber(x), nil
	}
}
