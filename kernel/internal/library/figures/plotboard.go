package figures

import (
	"context"

	"hypergame/games/game"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/viz"
)

func plotBoard(ctx context.Context, g core.GameArg, o FrameOptions) (*Figure, error) {
	boards, err := core.Boards(g.Game)
	if err != nil {
		return nil, err
	}
	if boards == nil {
		return nil, errNoBoard(g.Game)
	}
	return figureResult(viz.Board(ctx, boards, game.Diagrams(g.Game), o.options()))
}

// errNoBoard names the first part of g that has no board.
func errNoBoard(g game.Game) error {
	for _, part := range game.Parts(g) {
		if boards, _ := core.Boards(part); boards == nil {
			g = part
			break
		}
	}
	return object.Errorf("ValueError", "%s has no board, or one too large to draw: "+
		"rules of your own get one from ruleset(..., board=f), and plot_graph draws a game's moves", game.Brief(g, 60))
}
