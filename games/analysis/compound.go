package analysis

import (
	"cmp"
	"context"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
)

// The theorems on impartial compounds are Conway's rules, which all come from here.
const conwaysRules = onag + ", chapter 14"

var endedCompound = theorem{
	name:    "the end of a compound",
	source:  conwaysRules,
	applies: func(x *question) bool { return is[compound](x) && x.game.Impartial() },
	settle: func(q *query, x *question) (verdict, error) {
		unfinished, err := q.unfinished(x.game)
		if _, ending := x.part.(compound).Rule(); len(unfinished) > 0 && (ending == game.Long || len(unfinished) == len(game.Parts(x.game))) {
			return verdict{}, nil
		}
		return verdict{outcome: outcomeAtDepth(0, x.play.Misere)}, err
	},
}

// isCompound returns the test for an impartial compound with a rule.
func isCompound(move game.Move, endings ...game.Ending) func(*question) bool {
	return func(x *question) bool {
		if !endedCompound.applies(x) {
			return false
		}
		m, ending := x.part.(compound).Rule()
		return m == move && slices.Contains(endings, ending)
	}
}

// unfinished returns the indices of the parts of a compound that have a move.
func (q *query) unfinished(g game.Game) (parts []int, err error) {
	if err := game.Check(g); err != nil {
		return nil, err
	}
	for i, part := range game.Parts(g) {
		if option, err := q.anyOption(part, graph.Left); err != nil {
			return nil, err
		} else if option != nil {
			parts = append(parts, i)
		}
	}
	return parts, nil
}

// turn returns the move in a compound in which each part goes to the option chosen
// for it, or stays for nil.
func turn(x *question, choose func(i int, part game.Game) (game.Game, error)) func() (game.Game, error) {
	return func() (game.Game, error) {
		parts := slices.Clone(game.Parts(x.game))
		for i, part := range parts {
			option, err := choose(i, part)
			if err != nil {
				return nil, err
			}
			parts[i] = cmp.Or(option, part)
		}
		move, ending := x.part.(compound).Rule()
		return game.Combine(parts, move, ending), nil
	}
}

// A measure numbers whole games from the numbers of their options.
type measure struct {
	key     measureKey
	algebra graph.Algebra[int]
}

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
	arena
	q *query
}

func (q *query) measuring(g game.Game, m measure) measuring {
	return measuring{m, arenaOf(g, &q.terms), q}
}

func (m measuring) of(g game.Game, toMove graph.Player) (int, error) {
	p, err := m.position(m.q.ctx, g, toMove)
	if err != nil {
		return 0, err
	}
	return evaluate(m.q, m.rules, m.store, m.key, m.algebra, p)
}

// option returns the first option of g with a number, or nil.
func (m measuring) option(g game.Game, toMove graph.Player, want int) (game.Game, error) {
	options, err := g.Options(m.q.ctx, toMove)
	for _, option := range options {
		if n, err := m.of(option, toMove.Opponent()); n == want || err != nil {
			return option, err
		}
	}
	return nil, err
}

// measureParts returns the number of each part of a compound, and those as values.
func (q *query) measureParts(x *question, m measure) (numbers []int, values []PartValue, err error) {
	for _, part := range game.Parts(x.game) {
		n, err := q.measuring(part, m).of(part, graph.Left)
		if err = cmp.Or(err, context.Cause(q.ctx)); err != nil {
			return nil, nil, err
		}
		numbers = append(numbers, n)
		values = append(values, PartValue{Part: part})
		if n >= 0 {
			values[len(values)-1].Value = n
		}
	}
	return numbers, values, nil
}

// byLength settles a compound in which a turn moves in all parts. Each is played so
// that its measure falls by 1, and the part that pick chooses decides.
func (q *query) byLength(x *question, m measure, pick func([]int) int) (verdict, error) {
	lengths, values, err := q.measureParts(x, m)
	if err != nil {
		return verdict{}, err
	}
	return verdict{outcome: outcomeAtDepth(pick(lengths), x.play.Misere), parts: values, move: turn(x, func(i int, part game.Game) (game.Game, error) {
		return q.measuring(part, m).option(part, graph.Left, max(lengths[i]-1, endless))
	})}, nil
}
