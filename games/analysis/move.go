package analysis

import (
	"context"
	"math/big"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
)

// BestMove returns an option of g for the player to move, or nil if there is
// none. Following one analyzer's moves wins a won game in finitely many moves and
// never loses a drawn one.
func (a *Analyzer) BestMove(ctx context.Context, g game.Game, play Play) (game.Game, error) {
	return ask(ctx, a, func(q *query) (game.Game, error) { return q.bestMove(g, play) })
}

func (q *query) bestMove(g game.Game, play Play) (game.Game, error) {
	if negative, ok := g.(game.Negative); ok {
		return verdict{move: func() (game.Game, error) { return q.bestMove(negative.Of, play.Next()) }}.then(game.Neg).move()
	}
	if len(q.plans) > 0 {
		if planned, ok := q.plans[nameOf(leaves(g), play)]; ok {
			return q.optionNamed(g, play, planned)
		}
	}
	v, err := q.settle(g, play, effort{limit: graph.MaxNodes, forMove: true})
	if err != nil {
		return nil, err
	}
	return v.move()
}

// Playout returns the games along a line of best play, from g on. A drawn line
// ends with the first game that it has met before with the same player to move.
func (a *Analyzer) Playout(ctx context.Context, g game.Game, play Play) ([]game.Game, error) {
	type turn struct {
		key    string
		toMove graph.Player
	}
	var line []game.Game
	met, impartial := map[turn]bool{}, g.Impartial()
	meter := job.Start(ctx, "playing", "moves")
	for ; g != nil; play = play.Next() {
		line = append(line, g)
		now := turn{key: g.Key()}
		if !impartial {
			now.toMove = play.First
		}
		if met[now] {
			break
		}
		met[now] = true
		var err error
		if g, err = a.BestMove(ctx, g, play); err == nil {
			err = meter.Step(1)
		}
		if err != nil {
			return nil, meter.Explain(err)
		}
	}
	return line, nil
}

// withPart returns the sum or compound g after a move in its i-th part.
func withPart(g game.Game, i int, option game.Game) game.Game {
	switch g := g.(type) {
	case *game.Sum:
		return g.With(i, option)
	case *game.Compound:
		parts := slices.Clone(game.Parts(g))
		parts[i] = option
		move, ending := g.Rule()
		return game.Combine(parts, move, ending)
	}
	return option
}

// A place is a part of a sum, however deeply nested, with the way to move there.
type place struct {
	game game.Game
	move func(option game.Game) game.Game // returns the whole sum
}

// places returns a place for each of leaves(g).
func places(g game.Game) []place {
	if !isSum(g) {
		return []place{{g, func(option game.Game) game.Game { return option }}}
	}
	var all []place
	for i, part := range game.Parts(g) {
		for _, inner := range places(part) {
			all = append(all, place{inner.game, func(option game.Game) game.Game { return withPart(g, i, inner.move(option)) }})
		}
	}
	return all
}

// anyOption returns some option of g, or nil, without listing those of a sum or a
// huge heap.
func (q *query) anyOption(g game.Game, player graph.Player) (game.Game, error) {
	for _, at := range places(g) {
		option, closed, err := q.optionWorth(at.game, big.NewInt(-1))
		if !closed {
			var options []game.Game
			if options, err = at.game.Options(q.ctx, player); len(options) > 0 {
				option = options[0]
			}
		}
		if err != nil {
			return nil, err
		}
		if option != nil {
			return at.move(option), nil
		}
	}
	return nil, nil
}
