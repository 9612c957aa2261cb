package analysis

import (
	"context"

	"hypergame/games/game"
	"hypergame/games/graph"
)

// Depth returns the number of moves in best play, in which the winner hurries and the
// loser delays, or false for a draw. Like [Analyzer.Outcome] it searches until it has
// a proof. It leaves endless play a draw, whatever play says.
func (a *Analyzer) Depth(ctx context.Context, g game.Game, play Play) (moves int, ends bool, err error) {
	if negative, ok := g.(game.Negative); ok {
		g = negative.Of
		play = play.Next()
	}
	moves, err = askHinted(ctx, a, g, append(play.needs(g), lengthOfPlay), func(q *query) (int, error) {
		if v, ok := classify(g).(vertex); ok {
			s, err := Solve(ctx, v.Graph, play.Misere)
			if err != nil {
				return 0, err
			}
			if depth, ends := s.Depth(v.turn(play.First)); ends {
				return depth, nil
			}
			return endless, nil
		}
		return q.depth(g, play)
	})
	return moves, moves != endless && err == nil, err
}

// depth tries two methods by turns, under a growing limit: a fold, which remembers its results
// but needs the whole game, and a breadth-first search, which needs only enough for a proof.
func (q *query) depth(g game.Game, play Play) (int, error) {
	s := q.newBreadthFirst(g, &question{play: play})
	start, err := s.position(q.ctx, g, play.First)
	if err != nil {
		return 0, err
	}
	for n := firstLimit; ; n = min(4*n, graph.MaxNodes) {
		// The fold is slower than a search, and may meet errors that a search would not.
		q.limit.Positions = n
		if n <= moveLimit.Positions {
			depth, err := q.measuring(g, remoteness(play.Misere)).of(g, play.First)
			if err == nil || q.ctx.Err() != nil {
				return depth, context.Cause(q.ctx)
			}
		}
		proof, err := prove(q.ctx, s.explorer, start, n, play.Misere)
		if err != nil {
			return 0, err
		}
		if depth, proved := proof.Depth(0); proved {
			return depth, nil
		}
	}
}
