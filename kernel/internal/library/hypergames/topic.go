// Package hypergames has the cell functions for games as Conway defined them and for hypergames, in
// which play may be endless: notation, compounds, the order of games, the operator Φ, and
// bisimilarity.
package hypergames

import (
	"context"
	"fmt"

	"hypergame/games/game"
	"hypergame/games/hyper"
	"hypergame/games/notation"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/fixedpoints"
)

// Topic returns the functions of this subject.
func Topic() bind.Topic {
	return bind.Topic{Name: "Conway games and hypergames", Builtins: []bind.Builtin{{
		Signature: "game(x=None, *, left=None, right=None)",
		Doc: "A game from its notation, such as `\"{0|*}\"`; from a number; or from lists of options. It keeps the form " +
			"as written. Whatever takes a game also takes an int, or a float such as `3/4` whose denominator is at " +
			"most 2³².\n\nA game has `.left`, `.right`, `.options` (if impartial), `.position`, `.parts` and " +
			"`.impartial`. `g + h`, `-g`, `g - h`, `n * g` and `sum(games)` make sums, which are flat and keep their " +
			"parts. `==`, `>=` and the like are the order that holds in every sum.\n\n`.equations` is text that `equations` " +
			"reads, in which the position `\"g\"` is bisimilar to the game, and `.tex` is a definition for a paper.",
		Example: `game("{0|*}") + game("^")
# => {0|*} + ^ = ^^`,
		Makes: core.GameType,
		Impl:  makeGame,
	}, {
		Signature: `compound(games, move="one", end="long")`,
		Doc: "Games played side by side. A turn moves in `\"one\"` part, in `\"some\"`, or in `\"all\"` where the player has " +
			"a move. With a `\"long\"` end play goes on while the player has a move in any part; with a `\"short\"` one " +
			"it stops as soon as there is a part where the player has none. Impartial compounds are answered from " +
			"their parts wherever one of Conway's rules applies.",
		Example: `outcome(compound([star(2), star(2)], move="some"))
# => 'win'`,
		Impl: func(_ context.Context, games []core.GameArg, move, end string) (*core.Game, error) {
			m, err := core.Choose("move", move, "one", "some", "all")
			if err != nil {
				return nil, err
			}
			e, err := core.Choose("end", end, "long", "short")
			return core.NewGame(game.Combine(core.GamesOf(games), game.Move(m), game.Ending(e))), err
		},
	}, {
		Signature: "compare(g, h, misere=False)",
		Doc: "`\">\"`, `\"<\"`, `\"=\"` or `\"||\"`, in the order that holds in every sum. It is exact for every finite " +
			"hypergame. With `misere`, for impartial games that end, it is `\"=\"` if they have the same misère outcome beside " +
			"every such game, and otherwise `\"||\"`.\n\nFor partizan games that end, `misere` names the universe of the games that may " +
			"stand beside them: `\"dicot\"`, where both players can move or neither can; `\"dead-ending\"`, where a player who has no " +
			"move never gets one; or `\"all\"`. A game outside it is an error. Notation is taken as the form that is written.",
		Example: `[compare(game(x), 0) for x in ["^", "*", "over", "dud"]]
# => ['>', '||', '>', '||']`,
		Impl: compare,
	}, {
		Signature: "gtrsim(x, y)",
		Doc: "The slides' x ≳ y: whether Left, moving second in `x - y`, need not lose. On games that end it is `>=`, " +
			"but on hypergames it is not transitive.",
		Example: `c = game("dud")
gtrsim(0, c), gtrsim(c, 1), gtrsim(0, 1)
# => (True, True, False)`,
		Impl: func(ctx context.Context, x, y core.GameArg) (bool, error) {
			holds, _, err := core.Analyzer(ctx).Relations(ctx, x.Game, y.Game)
			return holds, err
		},
	}, {
		Signature: "ngtrsim(x, y)",
		Doc: "The slides' negated relation: whether Right, moving first in `x - y`, need not lose. On hypergames it " +
			"can hold together with `gtrsim`.",
		Example: `gtrsim(game("dud"), 0), ngtrsim(game("dud"), 0)
# => (True, True)`,
		Impl: func(ctx context.Context, x, y core.GameArg) (bool, error) {
			_, holds, err := core.Analyzer(ctx).Relations(ctx, x.Game, y.Game)
			return holds, err
		},
	}, {
		Signature: "phi(G)",
		Doc: "The iteration of Φ down from the full pair of relations, on gonum's matrices. It has `.steps`, `.sizes`, " +
			"`.period` and `.limit` as for `iterate`. A step has `.r1` and `.r2`, which answer `(p, q) in` and fall " +
			"to `gtrsim` and `ngtrsim`.",
		Example: `limit = phi(equations("zero = {|}; one = {zero|}")).limit
("one", "zero") in limit.r1, ("zero", "one") in limit.r1
# => (True, False)`,
		Impl: func(ctx context.Context, g core.WholeGraph) (*fixedpoints.Iteration, error) {
			d, err := hyper.Phi(ctx, g.Graph)
			if err != nil {
				return nil, err
			}
			return newDescent(d), nil
		},
	}, {
		Signature: "is_phi_bisimulation(G, r1, r2)",
		Doc: "Whether two lists of pairs lie within their image under Φ. By coinduction, `gtrsim` then holds of all in " +
			"`r1` and `ngtrsim` of all in `r2`.",
		Example: `is_phi_bisimulation(equations("c = {c|c}"), [("c", "c")], [("c", "c")])
# => True`,
		Impl: func(ctx context.Context, g core.WholeGraph, r1, r2 object.Value) (bool, error) {
			first, err := toPairs(ctx, g.Graph, r1)
			if err != nil {
				return false, fmt.Errorf("r1: %w", err)
			}
			second, err := toPairs(ctx, g.Graph, r2)
			if err != nil {
				return false, fmt.Errorf("r2: %w", err)
			}
			return hyper.IsPhiBisimulation(ctx, g.Graph, first, second)
		},
	}, {
		Signature: "bisimilar(g, h)",
		Doc: "Whether two games are the same hypergame. This is finer than `==`. Of two states or transition " +
			"systems, whether they are strongly bisimilar.",
		Example: `bisimilar(game("a{{a|}|}"), game("on")), bisimilar(game("{*|*}"), 0)
# => (True, False)`,
		Impl: bisimilar,
	}, {
		Signature: "minimize(G)",
		Doc: "The quotient of a graph or a transition system by bisimilarity, which keeps each class's first position. " +
			"It takes time O(m log n).",
		Example: `minimize(graph({"a": ["b"], "b": ["a"]})).moves
# => [('a', 'a')]`,
		Gives: new(core.Graph).AttrNames(),
		Impl:  minimize,
	}, {
		Signature: "is_bisimulation(G, pairs)",
		Doc: "Whether in each pair every option on either side is matched by one on the other. By coinduction, all the " +
			"pairs are then `bisimilar`.",
		Example: `is_bisimulation(equations("x = {x|}; y = {y|}"), [("x", "y")])
# => True`,
		Impl: func(ctx context.Context, g core.WholeGraph, pairs object.Value) (bool, error) {
			related, err := toPairs(ctx, g.Graph, pairs)
			if err != nil {
				return false, err
			}
			return hyper.IsBisimulation(ctx, g.Graph, related)
		},
	}}}
}

func makeGame(ctx context.Context, x object.Value, left, right *[]core.GameArg) (*core.Game, error) {
	if (x == object.None) == (left == nil && right == nil) {
		return nil, object.Errorf("TypeError", "want either notation or a number, or left= and right=")
	}
	if x == object.None {
		return core.GameResult(game.Braces(ctx, core.GamesOf(core.OrZero(left)), core.GamesOf(core.OrZero(right))))
	}
	if text, ok := object.AsString(x); ok {
		return core.GameResult(notation.Parse(ctx, text))
	}
	return core.ToGame(x)
}
