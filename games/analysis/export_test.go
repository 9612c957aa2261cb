package analysis

import (
	"context"
	"math"
	"testing"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

// LimitMoves lowers the limit on working out a move, for the length of a test.
func LimitMoves(t *testing.T, positions int) {
	outer, quick := moveLimit, quickLimit
	quickLimit = graph.Limit{Positions: positions/4 + 1, Work: 16 * (positions/4 + 1)}
	moveLimit = graph.Limit{Positions: positions, Work: 16 * positions}
	t.Cleanup(func() { moveLimit, quickLimit = outer, quick })
}

// Theorems returns the names in the table, in order.
func Theorems() (names []string) {
	for _, t := range theorems {
		names = append(names, t.name)
	}
	return names
}

// ByDepthFirst finds an outcome by the depth-first search alone.
func ByDepthFirst(ctx context.Context, g game.Game, play Play) (solve.Outcome, error) {
	return ask(ctx, new(Analyzer), func(q *query) (solve.Outcome, error) {
		d := q.newDepthFirst(g, play, nil)
		q.run(d, graph.MaxNodes, func() bool { return true })
		return d.outcome, d.err
	})
}

// Playout returns the whole of [Analyzer.Line].
func (a *Analyzer) Playout(ctx context.Context, g game.Game, play Play) ([]game.Game, error) {
	line, _, err := a.Line(ctx, g, play, math.MaxInt)
	return line, err
}
