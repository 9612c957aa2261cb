// Package laws has the cell functions that list all small games, test a conjectured law on them,
// and give certificates that a reader can check: a game that shows g ≥ h to be false, or a
// Φ-bisimulation that proves x ≳ y.
package laws

import (
	"context"

	"hypergame/games/conway"
	"hypergame/games/enumerate"
	"hypergame/games/game"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// Topic returns the functions of this subject.
func Topic() bind.Topic {
	return bind.Topic{Name: "Laws and certificates", Builtins: []bind.Builtin{hypergames, gamesBorn, refute, distinguish, witness}}
}

var hypergames = bind.Builtin{
	Signature: "hypergames(n, impartial=False)",
	Doc: "A list with one game for each hypergame of at most `n` positions, so that no two are `bisimilar`. It is in order " +
		"of positions and then of moves. `n` may be up to 3, which gives 48,568 games, or for impartial ones up to 5.",
	Example: `hypergames(1), len(hypergames(2))
# => ([0, on, off, dud], 112)`,
	Impl: func(ctx context.Context, n int, impartial bool) (*object.List, error) {
		games, err := enumerate.Hypergames(ctx, n, impartial)
		return core.GameList(games), err
	},
}

var gamesBorn = bind.Builtin{
	Signature: "games_born(day, misere=False)",
	Doc: "The values born by a day, oldest first. The day may be up to 3, which gives 1,474. With a universe of `compare` as `misere`, " +
		"they are its canonical forms: the dicots up to day 3, and the others up to day 2.",
	Example: `games_born(1)
# => [0, 1, -1, *]`,
	Impl: func(ctx context.Context, day int, misere core.MisereArg) (*object.List, error) {
		universe, err := misere.OnlyUniverse()
		if err != nil {
			return nil, err
		}
		if universe != nil {
			return bornIn(ctx, universe, day)
		}
		values, err := enumerate.Born(ctx, day)
		return object.NewList(core.Map(values, func(v *conway.Value) object.Value { return core.NewValue(game.Canonical{Value: v}) })), err
	},
}
