package analysis

import (
	"errors"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/misere"
	"hypergame/games/solve"
)

// A part can be replaced by its simplified misère form in any impartial sum.
var misereForms = theorem{
	name:   "the sum of misère forms",
	source: onag + ", chapter 12",
	applies: func(x *question) bool {
		_, multiple := x.part.(multiple)
		r, isRuled := x.game.(game.Ruled)
		hasParts := isRuled && graph.Decomposes(r.Rules) && !hasTrustedParts(r)
		return x.play.Misere && x.game.Impartial() && (isSum(x.game) || multiple || hasParts)
	},
	settle: func(q *query, x *question) (verdict, error) {
		q.limitMisere()
		total, err := q.misereForm(x.game)
		var lost bool
		if err == nil {
			lost, err = q.misere.Lost(q.ctx, total)
		}
		switch {
		case errors.Is(err, misere.ErrDeep):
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
		for i := 0; err == nil && i < len(options); i++ {
			var lost bool
			lost, err = q.lostBeside(rest, options[i])
			if lost {
				return at.move(options[i]), nil
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (q *query) lostBeside(rest *misere.Form, g game.Game) (bool, error) {
	f, err := q.misereForm(g)
	if err == nil {
		f, err = q.misere.Add(q.ctx, f, rest)
	}
	if err != nil {
		return false, err
	}
	return q.misere.Lost(q.ctx, f)
}
