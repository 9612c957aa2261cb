package payoffs

import (
	"context"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/payoff"
	"hypergame/kernel/internal/library/core"
	"hypergame/viz/play"
)

// Scored returns the solution as play needs it. Whoever wins endless play may be nil.
func (s *Solution) Scored(_ context.Context, endless *graph.Player) (play.Scored, error) {
	if err := s.game.game.CheckAmounts(); err != nil {
		return play.Scored{}, err
	}
	return play.Scored{
		States: s.Len(), Moves: s.Graph.MoveCount(), Discount: s.game.game.Discount().Float(), State: s.withWinner(endless).state,
	}, nil
}

// Scored is that of the solution.
func (g *Game) Scored(ctx context.Context, endless *graph.Player) (play.Scored, error) {
	s, err := g.solve(ctx, defaultMethod)
	if err != nil {
		return play.Scored{}, err
	}
	return s.Scored(ctx, endless)
}

func (s *Solution) state(n int) play.ScoredState {
	v := graph.Node(n)
	lower, upper := s.extremes(v)
	options := s.game.options(v)
	return play.ScoredState{
		Label:   s.Graph.Position(v).Label(),
		Owner:   s.game.game.Owner(v).String(),
		Lower:   lower.Float(),
		Upper:   upper.Float(),
		Options: core.Map(options, func(w graph.Node) int { return int(w) }),
		Amounts: core.Map(s.game.amounts(v), payoff.Number.Float),
		Best:    slices.Index(options, s.solution.Move(v)),
	}
}
