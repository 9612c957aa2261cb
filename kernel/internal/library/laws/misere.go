package laws

import (
	"context"
	"errors"
	"fmt"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// This file has games_born and distinguish for a universe of misère play.

func bornIn(ctx context.Context, u *core.UniverseArg, day int) (*object.List, error) {
	c, _, err := u.Forms(ctx)
	if err != nil {
		return nil, err
	}
	forms, err := c.Born(ctx, day)
	if err != nil {
		return nil, err
	}
	games, err := u.Wrap(ctx, forms...)
	return object.NewList(core.Map(games, func(g *core.Game) object.Value { return g })), err
}

func distinguishIn(ctx context.Context, u *core.UniverseArg, g, h game.Game) (*core.Game, error) {
	c, forms, err := u.Forms(ctx, g, h)
	if err != nil {
		return nil, err
	}
	form, first, err := c.Distinguish(ctx, forms[0], forms[1])
	if form == nil || err != nil {
		return nil, err
	}
	wrapped, err := u.Wrap(ctx, form)
	if err != nil {
		return nil, err
	}
	z := wrapped[0]
	play := analysis.Play{First: first, Misere: true}
	outcomes, err := confirm(ctx, z.Game, play, g, h)
	if err != nil {
		return nil, err
	}
	z.Remark = func(ctx context.Context) (string, error) { return explain(ctx, z.Game, play, outcomes, g, h) }
	return z, nil
}

// confirm plays g + z and h + z as they are, apart from the theory, and returns their outcomes. It is an
// error unless Left loses the first and wins the second.
func confirm(ctx context.Context, z game.Game, play analysis.Play, g, h game.Game) (outcomes [2]solve.Outcome, err error) {
	for i, part := range []game.Game{g, h} {
		sum, err := game.Add(part, z)
		if err != nil {
			return outcomes, err
		}
		outcomes[i], err = core.Analyzer(ctx).Outcome(ctx, sum, play)
		if err != nil {
			return outcomes, fmt.Errorf("in confirming the game that was found: %w", err)
		}
	}
	want := [2]solve.Outcome{solve.Lose, solve.Win}
	if play.First == graph.Right {
		want = [2]solve.Outcome{solve.Win, solve.Lose}
	}
	if outcomes != want {
		return outcomes, errors.New("the game that was found does not tell the two apart, which is a fault in hypergame")
	}
	return outcomes, nil
}
