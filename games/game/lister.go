package game

import (
	"context"

	"hypergame/games/graph"
)

// A lister finds the options of a term. It remembers those of the terms within it, so that a
// shared part is listed only once.
type lister map[turn][]Game

// A nested game is made of others, and lists its options from theirs.
type nested interface {
	list(context.Context, lister, graph.Player) ([]Game, error)
}

type turn struct {
	game   Game
	player graph.Player
}

func (l lister) options(ctx context.Context, g Game, player graph.Player) ([]Game, error) {
	n, ok := g.(nested)
	if !ok {
		return g.Options(ctx, player)
	}
	if options, ok := l[turn{g, player}]; ok {
		return options, nil
	}
	options, err := n.list(ctx, l, player)
	l[turn{g, player}] = options
	return options, err
}

// byPart returns a player's options in each of some parts.
func (l lister) byPart(ctx context.Context, parts []Game, player graph.Player) (byPart [][]Game, err error) {
	byPart = make([][]Game, len(parts))
	for i, part := range parts {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if byPart[i], err = l.options(ctx, part, player); err != nil {
			return nil, err
		}
	}
	return byPart, nil
}
