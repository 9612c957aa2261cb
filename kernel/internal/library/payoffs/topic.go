// Package payoffs offers games with scores and chance.
//
// It has one function of its own. Its types reach solve, iterate, play and the figures
// through small interfaces, which those subjects declare.
package payoffs

import (
	"context"

	"hypergame/games/payoff"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/graphs"
)

// Topic returns the functions of this subject.
func Topic() bind.Topic {
	return bind.Topic{Name: "Scores and chance", Builtins: []bind.Builtin{{
		Signature: "payoff_game(step, start, discount=1)",
		Doc: "The game with scores and chance that a rule reaches from `start`. `step(p)` is a number, which ends the game and is " +
			"paid to Left, or a pair `(who, options)`. `who` is `\"L\"`, who maximises, `\"R\"`, who minimises, or `\"chance\"`. " +
			"`options` is a list of positions, or a dict that gives what each move pays Left or, for chance, its weight. In " +
			"chance's list each entry is equally likely, and repeats count. A move is worth what it pays, plus `discount` times " +
			"the value that it leads to. In a game with cycles and no discount only ends may pay.\n\n" +
			"`solve(P, endless=None, exact=None, tolerance=1e-9)` gives the value `s[p]` and an optimal move `s.move(p)`. Values are " +
			"ints or fractions with `exact=True`, and by default if the game has no cycle and no float. Otherwise they are floats " +
			"within `s.error`, which is proved. Endless play is paid the least of the ends' payoffs in `s.lower`, which is μ, and the " +
			"greatest in `s.upper`, which is ν. `endless=\"R\"` or `\"L\"` chooses one; without it, `s[p]` is an error where they " +
			"differ.\n\n`iterate(P, start)` is plain value iteration from a number or a mapping, with `.steps`, `.limit` and `.rate`. " +
			"`play`, `plot_convergence`, `plot_graph`, `plot_grid` and `plot_distribution` take these games too. See [Scores and chance](scores.md).",
		Example: `def step(p):
    if p == "offer":
        return "L", {"keep": 3, "throw": 0}
    if p == "throw":
        return "chance", [1, 2, 3, 4, 5, 6]
    return 0 if p == "keep" else p
s = solve(payoff_game(step, "offer"))
s["offer"], s.move("offer")
# => (Fraction(7, 2), 'throw')`,
		Makes: gameType,
		Impl:  makeGame,
	}}}
}

func makeGame(ctx context.Context, step object.Callable, start core.PositionArg, discount object.Value) (*Game, error) {
	factor, err := core.Argument[core.NumberArg](ctx, "discount", discount)
	if err != nil {
		return nil, err
	}
	rules, err := graphs.StepRules(ctx, step, start.Position)
	if err != nil {
		return nil, err
	}
	g, err := payoff.Explore(ctx, rules, start.Position, factor.Number)
	if err != nil {
		return nil, err
	}
	return &Game{Positioned: core.Positioned{Graph: g.Graph()}, game: g}, nil
}
