package values

import (
	"context"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

var sensible = bind.Builtin{
	Signature: "sensible(g, side)",
	Doc: "The options of `g` that are at least as good for `\"L\"` or `\"R\"` as an option of its canonical form. These are " +
		"the moves on the board behind those of the value.",
	Example: `sensible(game("{0, 1, 2 | -1}"), "L")
# => [2]`,
	Impl: sensibleOptions,
}

func sensibleOptions(ctx context.Context, g core.GameArg, side string) (*object.List, error) {
	player, err := core.ToPlayer("side", side)
	if err != nil {
		return nil, err
	}
	a := core.Analyzer(ctx)
	v, err := a.Value(ctx, g.Game)
	if err != nil {
		return nil, err
	}
	if _, ok := v.(game.Canonical); !ok {
		return nil, object.Errorf("ValueError", "the value %s is not a stopper, so it has no canonical options", game.Brief(v, 60))
	}
	canonical, err := v.Options(ctx, player)
	if err != nil {
		return nil, err
	}
	options, err := g.Options(ctx, player)
	if err != nil {
		return nil, err
	}
	values, err := a.Values(ctx, options)
	if err != nil {
		return nil, err
	}
	var kept []game.Game
	for i, own := range values {
		for _, rival := range canonical {
			greater, lesser := own, rival
			if player == graph.Right { // who prefers lesser games
				greater, lesser = rival, own
			}
			good, err := a.AtLeast(ctx, greater, lesser)
			if err != nil {
				return nil, err
			}
			if good {
				kept = append(kept, options[i])
				break
			}
		}
	}
	return core.GameList(kept), nil
}
