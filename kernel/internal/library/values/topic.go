// Package values has the cell functions for the values of partizan games: canonical forms, the
// sides of loopy games, temperature, and infinitesimals.
//
// Many of them apply only to some games. The type of a parameter says which: a [shortArg] must end,
// a [StopperArg] may be a stopper, and a sidesArg is any game. Unpacking computes the value.
package values

import (
	"context"
	"math/big"
	"slices"

	"hypergame/games/conway"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/library/core"
)

// Topic returns the functions of this subject.
func Topic() bind.Topic {
	return bind.Topic{Name: "Values and temperature", Builtins: slices.Concat(forms, kinds, sides, temperatures, infinitesimals)}
}

var forms = []bind.Builtin{{
	Signature: "value(g)",
	Doc: "The simplest form of a game: its canonical form if it ends, and otherwise a canonical stopper or `onside " +
		"& offside`. Always `value(g) == g`. It prints as in CGSuite, and `game` reads that back. Only such " +
		"results, with their sums, multiples and negatives, can be dict keys or set members.",
	Example: `[value(game(x)) for x in ["{0,1|3}", "^ + ^ + *", "on + off", "tis"]]
# => [2, ^^*, dud, 1 & 0]`,
	Impl: func(ctx context.Context, g core.GameArg) (*core.Game, error) {
		v, err := core.Analyzer(ctx).Value(ctx, g.Game)
		return core.NewValue(v), err
	},
}, table, sensible, {
	Signature: "birthday(g)",
	Doc: "The day on which the value of a game that ends is born: the length of the longest play of its canonical " +
		"form.",
	Example: `birthday(game("^*"))
# => 2`,
	Impl: func(ctx context.Context, g shortArg) (*big.Int, error) {
		return new(conway.Calculator).Birthday(ctx, g.Value)
	},
}}
