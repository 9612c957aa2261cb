package analysis

import (
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

// With moves in one part until one ends, the parts add like nim heaps, once the
// moves are left out that would lose at once.
var diminishedDisjunctive = theorem{
	name:    "foreclosed nim values",
	source:  conwaysRules,
	applies: isCompound(game.One, game.Short),
	settle:  (*query).byForeclosure,
}

// The foreclosed value of a game is its nim value once the moves that would lose at once are
// forbidden. Two kinds of game have none.
const (
	ended   = -1 // it has no move
	endable = -2 // it can be ended in one move, which wins in normal play
)

// foreclosed returns the measure that is the mex of the options' foreclosed values.
func foreclosed(misere bool) measure {
	return newMeasure("foreclosed", misere, func(options []int) int {
		switch {
		case len(options) == 0:
			return ended
		case !misere && slices.Contains(options, ended):
			return endable
		}
		taken := make([]bool, len(options)+1)
		for _, n := range options {
			if 0 <= n && n < len(taken) {
				taken[n] = true
			}
		}
		return slices.Index(taken, false)
	})
}

func (q *query) byForeclosure(x *question) (verdict, error) {
	m := foreclosed(x.play.Misere)
	values, parts, err := q.measureParts(x, m)
	if err != nil {
		return verdict{}, err
	}
	at, want := foreclosedMove(values)
	v := verdict{outcome: solve.Win, parts: parts}
	if at < 0 {
		v.outcome = solve.Lose
	}
	v.move = turn(x, func(i int, part game.Game) (game.Game, error) {
		switch {
		case i == at:
			return q.measuring(part, m).option(part, graph.Left, want)
		case i == 0 && at < 0: // any move will do, and no part has ended
			options, err := part.Options(q.ctx, graph.Left)
			if len(options) == 0 {
				return nil, err
			}
			return options[0], err
		}
		return nil, nil
	})
	return v, nil
}

// foreclosedMove returns the index of a part with a winning move, or -1, and the value to
// move to. It ends a part if it can, and otherwise plays Nim.
func foreclosedMove(values []int) (at, want int) {
	if i := slices.Index(values, endable); i >= 0 {
		return i, ended
	}
	total := 0
	for _, n := range values {
		total ^= n
	}
	for i, n := range values {
		if n^total < n {
			return i, n ^ total
		}
	}
	return -1, 0
}
