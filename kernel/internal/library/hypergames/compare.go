package hypergames

import (
	"context"

	"hypergame/games/game"
	"hypergame/kernel/internal/library/core"
)

func compare(ctx context.Context, g, h core.GameArg, misere core.MisereArg) (string, error) {
	switch {
	case misere.Universe != nil:
		c, forms, err := misere.Universe.Forms(ctx, g.Game, h.Game)
		if err != nil {
			return "", err
		}
		return order(ctx, c.AtLeast, forms[0], forms[1])
	case misere.Impartial: // such games are equal, or cannot be compared
		equal, err := core.Analyzer(ctx).MisereEqual(ctx, g.Game, h.Game)
		return symbol(equal, equal), err
	}
	return order[game.Game](ctx, core.Analyzer(ctx).AtLeast, g.Game, h.Game)
}

// order returns the symbol for how g and h stand in a partial order.
func order[G any](ctx context.Context, atLeast func(ctx context.Context, g, h G) (bool, error), g, h G) (string, error) {
	above, err := atLeast(ctx, g, h)
	if err != nil {
		return "", err
	}
	below, err := atLeast(ctx, h, g)
	return symbol(above, below), err
}

func symbol(atLeast, atMost bool) string {
	switch {
	case atLeast && atMost:
		return "="
	case atLeast:
		return ">"
	case atMost:
		return "<"
	}
	return "||"
}
