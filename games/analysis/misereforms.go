package analysis

import (
	"errors"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/misere"
	"hypergame/games/solve"
)

// A part can be replaced by its simplified misère form in any impartial sum. The sums of
// those forms are then searched, and are far fewer than the sums of positions.
var misereForms = theorem{
	name:   "the sum of misère forms",
	source: onag + ", chapter 12",
	applies: func(x *question) bool {
		r, isRuled := x.game.(game.Ruled)
		hasExactParts := isRuled && graph.Decomposes(r.Rules) && !hasHintedParts(r)
		return x.play.Misere && x.game.Impartial() && (isSum(x.game) || is[multiple](x) || hasExactParts)
	},
	settle: func(q *query, x *question) (verdict, error) {
		q.limitMisere()
		total, err := q.misereForm(x.game)
		var lost bool
		if err == nil {
			lost, err = q.misere.Lost(q.ctx, total)
		}
		switch {
		case errors.Is(err, misere.ErrDeep): // which leaves it to a search
			return verdict{}, nil
		case lost:
			return q.lost(x), err
		}
		return verdict{outcome: solve.Win, move: func() (game.Game, error) { return q.misereMove(x.game) }}, err
	},
}

// misereMove returns the first option of g that is lost.
func (q *query) misereMove(g game.Game) (game.Game, error) {
	q.limitMisere()
	tried := map[string]bool{}
	for at := range places(g) {
		if tried[at.game.Key()] {
			continue
		}
		tried[at.game.Key()] = true
		options, err := at.game.Options(q.ctx, graph.Left)
		if err != nil {
			return nil, err
		}
		rest, err := q.misereForm(at.move(game.Zero))
		if err != nil {
			return nil, err
		}
		for _, option := range options {
			lost, err := q.lostBeside(rest, option)
			if err != nil {
				return nil, err
			}
			if lost {
				return at.move(option), nil
			}
		}
	}
	return nil, nil
}

// lostBeside reports whether g + rest is lost in misère play.
func (q *query) lostBeside(rest *misere.Form, g game.Game) (bool, error) {
	f, err := q.misereForm(g)
	if err != nil {
		return false, err
	}
	sum, err := q.misere.Add(q.ctx, f, rest)
	if err != nil {
		return false, err
	}
	return q.misere.Lost(q.ctx, sum)
}
