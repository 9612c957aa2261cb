package analysis

import (
	"context"

	"hypergame/games/game"
	"hypergame/games/graph"
)

// A measure gives each game a number that follows from the numbers of its options, as its
// depth does. It does not add up over sums, so it is a fold over whole games.
type measure struct {
	key     measureKey
	algebra graph.Algebra[int]
}

// A measureKey names the fold of a measure in a store.
type measureKey struct {
	name   string
	misere bool
}

func newMeasure(name string, misere bool, of func(options []int) int) measure {
	return measure{measureKey{name, misere}, graph.Algebra[int]{
		Make: func(_ context.Context, options, _ []int) (int, error) { return of(options), nil },
	}}
}

// A measuring applies a measure to one game and what it can reach.
type measuring struct {
	measure
	searchSpace
	q *query
}

func (q *query) measuring(g game.Game, m measure) measuring {
	return measuring{m, searchSpaceOf(g, &q.terms), q}
}

// of returns the measure of g with a player to move.
func (m measuring) of(g game.Game, toMove graph.Player) (int, error) {
	p, err := m.position(m.q.ctx, g, toMove)
	if err != nil {
		return 0, err
	}
	return evaluate(m.q, m.rules, m.store, m.key, m.algebra, p)
}

// option returns the first option of g whose measure is want, or nil.
func (m measuring) option(g game.Game, toMove graph.Player, want int) (game.Game, error) {
	options, err := g.Options(m.q.ctx, toMove)
	for _, option := range options {
		if n, err := m.of(option, toMove.Opponent()); n == want || err != nil {
			return option, err
		}
	}
	return nil, err
}
