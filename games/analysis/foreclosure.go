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

// These games have no foreclosed value. The second are those that can be ended in
// one move, in normal play.
const ended, endable = -1, -2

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
	at := slices.Index(values, endable)
	want := ended
	outcome := solve.Win
	if at < 0 {
		total := 0
		for _, n := range values {
			total ^= n
		}
		at = slices.IndexFunc(values, func(n int) bool { return n^total < n })
		if at >= 0 {
			want = values[at] ^ total
		} else {
			outcome = solve.Lose
		}
	}
	return verdict{outcome: outcome, parts: parts, move: turn(x, func(i int, part game.Game) (game.Game, error) {
		switch {
		case i == at:
			return q.measuring(part, m).option(part, graph.Left, want)
		case i == 0 && at < 0: // any move will do, and no part has ended
			options, err := part.Options(q.ctx, graph.Left)
			return append(options, nil)[0], err
		}
		return nil, nil
	})}, err
}
