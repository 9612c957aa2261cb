package analysis

import (
	"cmp"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

// With moves in some parts, one wins by a winning move in each part that has one.
// That needs only their outcomes, so it takes heaps of any size.
var selective = theorem{
	name:    "the rule for selective compounds",
	source:  conwaysRules,
	applies: isCompound(game.Some, game.Long, game.Short),
	settle:  (*query).bySelection,
}

func (q *query) bySelection(x *question) (verdict, error) {
	games := game.Parts(x.game)
	if err := q.checkAllEnd(games); err != nil {
		return verdict{}, err
	}
	unfinished, err := q.unfinished(x.game)
	if err != nil {
		return verdict{}, err
	}
	// In misère play until all parts end, only the last part is played as misère.
	_, ending := x.part.(compound).Rule()
	onlyLast := x.play.Misere && ending == game.Long
	won := selection{}
	for _, i := range unfinished {
		if err := won.try(q, games, i, Play{Misere: x.play.Misere && !onlyLast}); err != nil {
			return verdict{}, err
		}
	}
	if onlyLast {
		if err := won.leaveOneLost(q, games, unfinished); err != nil {
			return verdict{}, err
		}
	}

	v := verdict{outcome: solve.Lose}
	v.move = turn(x, func(i int, part game.Game) (game.Game, error) {
		if len(won) == 0 && i == unfinished[0] {
			return q.anyOption(part, graph.Left)
		}
		return won.move(q, i, part)
	})
	for _, i := range unfinished {
		outcome := solve.Lose
		if _, ok := won[i]; ok {
			outcome = solve.Win
			v.outcome = solve.Win
		}
		v.parts = append(v.parts, PartValue{Part: games[i], Value: outcome})
	}
	return v, nil
}

// checkAllEnd returns [graph.ErrLoopy] unless every play of some games ends.
func (q *query) checkAllEnd(games []game.Game) error {
	for _, g := range games {
		for at := range places(g) {
			if _, ok := classify(at.game).(heap); ok {
				continue
			}
			// The suspense is defined exactly for the games that end.
			if _, err := q.measuring(at.game, suspense(false)).of(at.game, graph.Left); err != nil {
				return err
			}
		}
	}
	return nil
}

// A selection has the indices of the parts to move in, each with the play in which it is won.
type selection map[int]Play

// try selects the i-th part if it is won, and otherwise drops it.
func (s selection) try(q *query, games []game.Game, i int, play Play) error {
	inner := *q
	inner.forMove = false
	limit := q.limit.Positions
	if q.forMove { // how far this goes depends on what is known, and the move must not
		limit = graph.MaxNodes
	}
	v, err := inner.decide(games[i], play, limit)
	delete(s, i)
	if v.outcome == solve.Win {
		s[i] = play
	} else if v.outcome == solve.Unknown && err == nil {
		return &graph.LimitError{Limit: q.limit.Positions}
	}
	return err
}

// move returns the winning move in the i-th part, or nil if that is not selected.
func (s selection) move(q *query, i int, part game.Game) (game.Game, error) {
	if play, ok := s[i]; ok {
		return q.bestMove(part, play)
	}
	return nil, nil
}

// leaveOneLost corrects a selection made for normal play, for misère play until all parts
// end. Its moves will do if they leave two parts unfinished. Otherwise one part stays,
// and must be left lost as a misère game.
func (s selection) leaveOneLost(q *query, games []game.Game, unfinished []int) error {
	var surviving []int
	for _, i := range unfinished {
		after, err := s.move(q, i, games[i])
		if err != nil {
			return err
		}
		reply, err := q.anyOption(cmp.Or(after, games[i]), graph.Left)
		if err != nil {
			return err
		}
		if reply != nil {
			surviving = append(surviving, i)
		}
		if len(surviving) == 2 {
			return nil
		}
	}
	stays := unfinished[0]
	if len(surviving) == 1 {
		stays = surviving[0]
	}
	return s.try(q, games, stays, Play{Misere: true})
}
