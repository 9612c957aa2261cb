package strategy

import (
	"context"
	"slices"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
)

// OnPlays returns the strategy that sees the whole play, as the games from g on, and
// chooses an option of the last or nil. It does not call choose where there is no move.
func OnPlays(g game.Game, role analysis.Role, choose func(ctx context.Context, play []game.Game, side graph.Player) (game.Game, error)) *Strategy {
	return &Strategy{game: g, role: role, onPlays: true, start: &history{choose: choose, game: g}}
}

// A history is a machine that remembers the whole play, as a list from its last game back.
type history struct {
	choose func(context.Context, []game.Game, graph.Player) (game.Game, error)
	game   game.Game
	before *history
	digest string
}

// then returns the history after a move to g.
func (h *history) then(g game.Game) *history {
	return &history{h.choose, g, h, digest(h.digest, g.Key())}
}

func (h *history) memory() string { return h.digest }

func (h *history) respond(ctx context.Context, last move, side graph.Player) (move, machine, error) {
	if last.part != opening {
		h = h.then(last.to)
	}
	var play []game.Game
	for earlier := h; earlier != nil; earlier = earlier.before {
		play = append(play, earlier.game)
	}
	slices.Reverse(play)
	option, err := h.answer(ctx, play, side)
	if option == nil || err != nil {
		return move{}, nil, err
	}
	return move{option, somewhere}, h.then(option), nil
}

// answer returns the side's move after a play.
func (h *history) answer(ctx context.Context, play []game.Game, side graph.Player) (game.Game, error) {
	return chooseLegally(ctx, play[len(play)-1], side, func() (game.Game, error) { return h.choose(ctx, play, side) })
}
