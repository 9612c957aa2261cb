package values

import (
	"context"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

var infinitesimals = []bind.Builtin{{
	Signature: "atomic_weight(g)",
	Doc: "The game w for which `g` is like `norton(w, game(\"^\"))` beside a remote star. Every all-small game that ends " +
		"has one, and so do some other infinitesimals; for the rest it is an error.",
	Example: `[atomic_weight(game(x)) for x in ["^^*", "{^3|0}", "Tiny(1)"]]
# => [2, 3/2, 0]`,
	Impl: func(ctx context.Context, g shortArg) (*core.Game, error) {
		weight, err := new(conway.Calculator).AtomicWeight(ctx, g.Value)
		if err != nil {
			return nil, err
		}
		return newNumeric(weight), nil
	},
}, {
	Signature: "norton(g, u)",
	Doc:       "The Norton product of the canonical forms of `g` and a unit `u`, which must both end. For a positive unit it preserves sums and order.",
	Example: `norton(1/2, game("^"))
# => {^^*|v*}`,
	Impl: func(ctx context.Context, g, unit shortArg) (*core.Game, error) {
		return valueResult(new(conway.Calculator).Norton(ctx, g.Value, unit.Value))
	},
}, {
	Signature: "uptimal(g)",
	Doc: "The value in uptimal notation, or None if it is no sum of a number, a nimber and multiples of ↑, ↑², ↑³, … " +
		"Those multiples are the digits after the point, in brackets unless they are from 0 to 9.",
	Example: `[uptimal(game(x)) for x in ["^[3] + ^[2]", "1 + ^* - ^<2>", "Tiny(1)"]]
# => ['0.221', '1 + 0.1(-1)*', None]`,
	Impl: func(ctx context.Context, g sidesArg) (object.Value, error) {
		if g.stopper() == nil {
			return object.None, nil
		}
		text, err := new(conway.Calculator).Uptimal(ctx, g.stopper())
		if text == "" {
			return object.None, err
		}
		return object.String(text), err
	},
}, {
	Signature: "ordinal_sum(g, h)",
	Doc: "The game g : h, in which a move is one in either, but a move in `g` also takes away `h`. Its value depends on " +
		"the form of `g`, so `value(g)` in its place may give another.",
	Example: `[value(ordinal_sum(g, 1)) for g in [star(1), 0, game("{-1|1}")]]
# => [^*, 1, 1/2]`,
	Impl: func(_ context.Context, g, h core.GameArg) (*core.Game, error) {
		sum := game.OrdinalSum(g.Game, h.Game)
		return core.NewGame(sum), game.Check(sum)
	},
}}
