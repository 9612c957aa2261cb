package values

import (
	"context"

	"hypergame/games/conway"
	"hypergame/games/game"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

var kinds = []bind.Builtin{{
	Signature: "is_number(g)",
	Doc:       "Whether the value is a number.",
	Example: `[is_number(game(x)) for x in ["{0|1}", "{1|0}"]]
# => [True, False]`,
	Impl: isStopperWith(func(v *conway.Value) bool { _, ok := v.Number(); return ok }),
}, {
	Signature: "is_integer(g)",
	Doc:       "Whether the value is an integer.",
	Example: `[is_integer(game(x)) for x in ["{0|3}", "{0|1}"]]
# => [True, False]`,
	Impl: isStopperWith(func(v *conway.Value) bool { x, ok := v.Number(); return ok && x.IsInt() }),
}, {
	Signature: "is_nimber(g)",
	Doc:       "Whether the value is 0, `*`, `*2`, …",
	Example: `[is_nimber(game(x)) for x in ["{^|^}", "{^|v}"]]
# => [False, True]`,
	Impl: isStopperWith(func(v *conway.Value) bool { _, ok := v.Nimber(); return ok }),
}, {
	Signature: "is_infinitesimal(g)",
	Doc:       "Whether the value lies between every negative number and every positive one. That includes 0 and `over`.",
	Example: `[is_infinitesimal(game(x)) for x in ["Tiny(1)", "over", "{1|0}"]]
# => [True, True, False]`,
	Impl: func(_ context.Context, g sidesArg) (bool, error) {
		if g.On != nil && !g.On.IsInfinitesimal() || g.Off != nil && !g.Off.IsInfinitesimal() {
			return false, nil
		}
		if g.On == nil || g.Off == nil {
			return false, object.Errorf("ValueError", "cannot tell, as a side of %s is not a stopper", game.Brief(g.form, 60))
		}
		return true, nil
	},
}, {
	Signature: "is_all_small(g)",
	Doc:       "Whether every position of the canonical form is infinitesimal. The game must end or be a stopper.",
	Example: `[is_all_small(game(x)) for x in ["^*", "Tiny(1)"]]
# => [True, False]`,
	Impl: func(ctx context.Context, g StopperArg) (bool, error) {
		return new(conway.Calculator).IsAllSmall(ctx, g.Value)
	},
}, {
	Signature: "is_stopper(g)",
	Doc:       "Whether the game is equal to one in which no position starts an endless alternating play. Every game that ends is.",
	Example: `[is_stopper(game(x)) for x in ["over", "dud"]]
# => [True, False]`,
	Impl: isStopperWith(func(*conway.Value) bool { return true }),
}}

// isStopperWith returns the Impl of a built-in that tests whether a game's value is a stopper with
// a property.
func isStopperWith(property func(*conway.Value) bool) any {
	return func(_ context.Context, g sidesArg) (bool, error) {
		return g.stopper() != nil && property(g.stopper()), nil
	}
}
