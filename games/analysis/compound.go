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

// A compound that is over has the outcome of a game with no move. The rules that follow
// may then assume that it is not.
var endedCompound = theorem{
	name:    "the end of a compound",
	source:  conwaysRules,
	applies: func(x *question) bool { return is[compound](x) && x.game.Impartial() },
	settle: func(q *query, x *question) (verdict, error) {
		unfinished, err := q.unfinished(x.game)
		_, ending := x.part.(compound).Rule()
		goesOn := len(unfinished) > 0 && (ending == game.Long || len(unfinished) == len(game.Parts(x.game)))
		if goesOn {
			return verdict{}, nil
		}
		return verdict{outcome: outcomeAtDepth(0, x.play.Misere)}, err
	},
}

// isCompound returns the test whether a question is about an impartial compound with a kind
// of move and one of some endings.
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
		option, err := q.anyOption(part, graph.Left)
		if err != nil {
			return nil, err
		}
		if option != nil {
			parts = append(parts, i)
		}
	}
	return parts, nil
}

// turn returns a verdict's move in a compound. Each part goes to the option that choose
// gives for it, or stays as it is if that is nil.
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

// measureParts returns the measure of each part of a compound, as numbers and for an [Explanation].
func (q *query) measureParts(x *question, m measure) (numbers []int, values []PartValue, err error) {
	for _, part := range game.Parts(x.game) {
		n, err := q.measuring(part, m).of(part, graph.Left)
		if err != nil {
			return nil, nil, err
		}
		if q.ctx.Err() != nil {
			return nil, nil, context.Cause(q.ctx)
		}
		value := PartValue{Part: part}
		if n >= 0 { // a negative number stands for none
			value.Value = n
		}
		numbers = append(numbers, n)
		values = append(values, value)
	}
	return numbers, values, nil
}

// byLength settles a compound in which a turn moves in all parts. The measure is how long a
// part lasts in best play, so each is played to make it fall by 1. Of the parts' lengths, pick
// returns the one that decides.
func (q *query) byLength(x *question, m measure, pick func([]int) int) (verdict, error) {
	lengths, values, err := q.measureParts(x, m)
	if err != nil {
		return verdict{}, err
	}
	move := turn(x, func(i int, part game.Game) (game.Game, error) {
		return q.measuring(part, m).option(part, graph.Left, max(lengths[i]-1, endless))
	})
	return verdict{outcome: outcomeAtDepth(pick(lengths), x.play.Misere), parts: values, move: move}, nil
}
