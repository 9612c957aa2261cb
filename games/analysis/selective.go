package analysis

import (
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

// bySelection is byConwaysRule for moves in some parts, given which parts are
// unfinished. It needs only their outcomes, so it takes heaps of any size.
func (q *query) bySelection(c *game.Compound, unfinished []int, misere bool) (verdict, error) {
	games := game.Parts(c)
	open := slices.DeleteFunc(leaves(games...), isClosed)
	if _, ends, err := q.components(open); !ends {
		return verdict{}, err
	}
	move, ending := c.Rule()
	last := misere && ending == game.Long // then only the last part is played as misère
	moves, err := q.winEach(games, unfinished, misere && !last)
	if err == nil && last {
		err = q.leaveOneLost(games, unfinished, moves)
	}
	if err != nil {
		return verdict{}, err
	}
	outcome := solve.Win
	if len(moves) == 0 {
		outcome = solve.Lose
		moves[unfinished[0]] = func() (game.Game, error) { return q.anyOption(games[unfinished[0]], graph.Left) }
	}
	return verdict{outcome, func() (_ game.Game, err error) {
		after := slices.Clone(games)
		for _, i := range unfinished {
			if moves[i] != nil && err == nil {
				after[i], err = moves[i]()
			}
		}
		if err != nil {
			return nil, err
		}
		return game.Combine(after, move, ending), nil
	}}, nil
}

// A selection gives the move to make in some of the parts.
type selection map[int]func() (game.Game, error)

// winEach selects a winning move in each of some parts that has one.
func (q *query) winEach(games []game.Game, parts []int, misere bool) (selection, error) {
	moves := selection{}
	for _, i := range parts {
		explored := q.explored
		v, err := q.settle(games[i], Play{Misere: misere}, effort{limit: q.limit, forMove: true})
		switch q.explored += explored; {
		case err != nil:
			return nil, err
		case v.outcome == solve.Unknown:
			return nil, &graph.LimitError{Limit: q.limit}
		case v.outcome == solve.Win:
			moves[i] = v.move
		}
	}
	return moves, nil
}

// leaveOneLost mends the moves of normal play for misère play until all parts
// end. They will do if they leave two parts unfinished. Otherwise one part stays,
// and must be left lost as a misère game.
func (q *query) leaveOneLost(games []game.Game, unfinished []int, moves selection) error {
	var surviving []int
	for _, i := range unfinished {
		after := games[i]
		if moves[i] != nil {
			var err error
			if after, err = moves[i](); err != nil {
				return err
			}
		}
		if option, err := q.anyOption(after, graph.Left); err != nil {
			return err
		} else if option != nil {
			surviving = append(surviving, i)
		}
		if len(surviving) == 2 {
			return nil
		}
	}
	last := append(surviving, unfinished...)[0]
	alone, err := q.winEach(games, []int{last}, true)
	if moves[last] = alone[last]; alone[last] == nil {
		delete(moves, last)
	}
	return err
}
