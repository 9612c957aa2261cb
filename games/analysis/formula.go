package analysis

import (
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

// Some rulesets know their lost positions in closed form: see [graph.WinningMover].
var formula = theorem{
	name:   "a formula for the lost positions",
	source: "Wythoff, A modification of the game of nim, or another ruleset's own",
	applies: func(x *question) bool {
		_, ok := rulesAs[graph.WinningMover](x.game)
		return ok && !x.play.Misere
	},
	settle: func(q *query, x *question) (verdict, error) {
		rules, _ := rulesAs[graph.WinningMover](x.game)
		option, won, err := rules.WinningMove(x.game.Position())
		if !won {
			return q.lost(x), err
		}
		move := func() (game.Game, error) { return x.game.(game.Ruled).Option(option), nil }
		return verdict{outcome: solve.Win, move: move}, err
	},
}
