// Package winning has the cell functions that say who wins and how: solutions, outcomes, best play,
// and boards to play on.
//
// A question about one game goes to the session's analyzer, which picks a theorem or a search.
// solve returns a [Solution] for a graph, and a table with the same interface for a box or a
// folder. play returns a board: a page that embeds the whole solved game if that fits
// (embedded.go), and otherwise one that asks the running kernel for each move (live.go).
package winning

import (
	"context"
	"math"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/logic"
)

// playKeywords are the keyword parameters that all questions about best play share.
const playKeywords = `first=None, misere=False, endless="draw"`

// Topic returns the functions of this subject.
func Topic(scope Scope) bind.Topic {
	return bind.Topic{Name: "Winning, losing and drawing", Builtins: []bind.Builtin{{
		Signature: "solve(G, misere=False, box=None, folder=None, layer=None, slurm=None, *, endless=None, exact=None, tolerance=1e-9)",
		Doc: "Solves every position of a graph, in time linear in its moves. For a partizan graph it solves " +
			"`turns(G)`.\n\n`s[p]` is `\"win\"`, `\"lose\"` or `\"draw\"`, for the player about to move, and `s.win`, " +
			"`s.lose` and `s.draw` are predicates. `s.depth(p)` is the number of moves to the end under best play, " +
			"and `s.by_depth` counts the positions of each depth. `s.move(p)` is a best next position, and " +
			"`s.play(p)` a board to play from `p`. A solution has the attributes of its graph, `s.graph`, too.\n\n" +
			"`solve(R, box=(a, b, …))` solves a ruleset on all tuples with 0 ≤ p[i] < box[i], and `box=n` on the ints below " +
			"`n`. It stores no move, so the solution has no graph. A move out of the box is an error.\n\n" +
			"`solve(R(p), folder=\"name\")` solves all that a game can reach on disk, and goes on from there if it is run again. " +
			"`layer(p)` is an int, the stage, or a tuple that starts with it: a move must stay in its layer or go to a later " +
			"stage, and only a layer has to fit in memory. `slurm` is as for `sweep`. See [Large games](large-games.md).\n\n" +
			"For the solution of a parity game, see `parity_game`. `endless`, `exact` and `tolerance` are for a `payoff_game`.",
		Example: `s = solve(graph({"a": ["b", "c"], "b": ["b"]}))
s["a"], s["b"], s.move("a"), s.depth("a")
# => ('win', 'draw', 'c', 1)`,
		Gives: new(Solution).AttrNames(),
		Impl:  scope.solve,
	}, {
		Signature: "turns(G)",
		Doc: "The impartial graph on pairs `(p, \"L\")` and `(p, \"R\")` of a position and the player to move. For a game " +
			"it has only those that alternating play reaches, whoever starts.",
		Example: `turns(game(1)).moves
# => [((1, 'L'), (0, 'R'))]`,
		Impl: func(ctx context.Context, g core.GraphArg) (*core.Graph, error) {
			return core.GraphResult(g.Turns(ctx))
		},
	}, {
		Signature: "outcome(g, " + playKeywords + ", folder=None)",
		Doc: "`\"win\"`, `\"lose\"` or `\"draw\"`, for the player about to move. A partizan game needs `first`, which is " +
			"`\"L\"` or `\"R\"`. With `misere` a player who cannot move wins, and `endless=\"L\"` or `\"R\"` gives endless " +
			"play to that player. `endless=f` gives it to Left if the greatest priority `f(position)` that is met endlessly " +
			"often is even, and else to Right. On an infinite game it searches as `decide` does, for as long as memory allows, and " +
			"fails rather than guess.\n\nA large game is searched depth first. With `folder`, what that proves is kept " +
			"there as it goes, and the same call goes on from there, also in a new process. See [Who wins](solving.md#who-wins).",
		Example: `outcome(nim(1, 1)), outcome(nim(1, 1), misere=True), outcome(game("^"), first="R")
# => ('lose', 'win', 'lose')`,
		Impl: scope.outcome,
	}, {
		Signature: "decide(g, limit=1000000, " + playKeywords + ")",
		Doc: "Looks for a proof of the outcome of a game that may be infinite. The search grows until it has one, or " +
			"has looked at the options of `limit` positions. The result has `.outcome`, which is then `\"unknown\"`, " +
			"and `.explored`. A draw is proved too, never inferred from the limit.",
		Example: `decide(ruleset(lambda n: [n + 1])(0), limit=100)
# => decision(outcome='unknown', explored=100)`,
		Gives: []string{"outcome", "explored"},
		Impl: func(ctx context.Context, g core.GameArg, limit core.LimitArg, o playOptions) (*core.Record, error) {
			play, err := o.play(g.Game, true)
			if err != nil {
				return nil, err
			}
			d, err := core.Analyzer(ctx).Decide(ctx, g.Game, play, int(limit))
			return core.NewRecord("decision", core.Constant("outcome", object.String(d.Outcome.String())), core.Constant("explored", object.MakeInt(d.Explored))), err
		},
	}, {
		Signature: "explain(g, " + playKeywords + ")",
		Doc: "How `outcome` gets its answer, worked out afresh. The result has `.outcome`, and the `.theorem` that gave it " +
			"with its `.source`. `.values` pairs the parts with what the theorem needed of them, `.copies` says how often " +
			"each occurs, and `.explored` counts the positions whose options were needed, as in `decide`.",
		Example: `e = explain(nim(3, 5, 3))
e.outcome, e.theorem, [v for part, v in e.values], e.copies
# => ('win', 'the Sprague–Grundy theorem', [3, 5], [2, 1])`,
		Gives: []string{"outcome", "theorem", "source", "values", "copies", "explored"},
		Impl:  withPlay(explain),
	}, {
		Signature: "non_losing(g, misere=False)",
		Doc: "Those of `[\"L\", \"R\", \"I\", \"II\"]` who have a non-losing strategy: Left, Right, the first player and the " +
			"second.",
		Example: `non_losing(equations("a = {b|}; b = {|a}")["a"])
# => ['L', 'II']`,
		Impl: func(ctx context.Context, g core.GameArg, misere bool) ([]string, error) {
			return rolesWith(ctx, g.Game, misere, solve.Draw)
		},
	}, {
		Signature: "winner(g, misere=False)",
		Doc:       "The one of `\"L\"`, `\"R\"`, `\"I\"` and `\"II\"` who has a winning strategy, or None.",
		Example: `[winner(game(x)) for x in ["1", "*", "0", "dud"]]
# => ['L', 'I', 'II', None]`,
		Impl: func(ctx context.Context, g core.GameArg, misere bool) (object.Value, error) {
			winners, err := rolesWith(ctx, g.Game, misere, solve.Win)
			if len(winners) == 0 {
				return object.None, err
			}
			return object.String(winners[0]), nil
		},
	}, {
		Signature: "best_move(g, " + playKeywords + ")",
		Doc: "A best option, or None if there is no move. Where a theorem answers, as for most sums, following it wins " +
			"a won game in finitely many moves and never loses a drawn one. Otherwise it is the quickest win, else a draw, " +
			"else the slowest loss. If a million positions do not prove that, it still keeps the outcome, and prints a note.",
		Example: `best_move(nim(1, 2, 4)).position
# => (1, 2, 3)`,
		Impl: withPlay(func(ctx context.Context, g game.Game, play analysis.Play) (*core.Game, error) {
			line, err := bestLine(ctx, g, play, 1)
			if len(line) < 2 {
				return nil, err
			}
			return core.NewGame(line[1]), nil
		}),
	}, {
		Signature: "depth(g, first=None, misere=False)",
		Doc: "The number of moves in best play, in which the winner hurries and the loser delays, or None for a draw. " +
			"It takes a search, also of a sum. On an infinite game the number is proved, or it is an error.",
		Example: `depth(nim(2, 2)), depth(game("dud"))
# => (4, None)`,
		Impl: depth,
	}, {
		Signature: "playout(g, " + playKeywords + ")",
		Doc:       "The games along a line of best play, from `g` on. A drawn line ends with its first repeat.",
		Example: `[g.position for g in playout(nim(1, 2))]
# => [(1, 2), (1, 1), (0, 1), (0, 0)]`,
		Impl: withPlay(func(ctx context.Context, g game.Game, play analysis.Play) (*object.List, error) {
			line, err := bestLine(ctx, g, play, math.MaxInt)
			return core.GameList(line), err
		}),
	}, {
		Signature: "play(g, " + playKeywords + ")",
		Doc: "A board to click through against the solver, with undo and hints. In a partizan game `first` fixes who starts. " +
			"A game of up to 100,000 positions needs no kernel, so it also works in an exported page, and `.save(path)` writes it " +
			"as one. A larger game is played in JupyterLab against the running kernel, which moves as `best_move` does. " +
			"In a `payoff_game` the page throws the dice. See [Playing on a board](boards.md).",
		Example: `play(nim(1, 2))
# => <a board to play nim(1, 2) on: 6 positions>`,
		Impl: playAny,
	}}}
}

// solveOptions are the keywords of solve that follow the box.
type solveOptions struct {
	FolderOptions
	ValueOptions
}

func (scope Scope) solve(ctx context.Context, what object.Value, misere bool, sides *core.BoxArg, o solveOptions) (object.Value, error) {
	solver, hasValues := what.(valueSolver)
	switch {
	case hasValues && (misere || sides != nil || o.FolderOptions != FolderOptions{}):
		return nil, object.Errorf("ValueError", "a payoff game is solved with only the keywords endless=, exact= and tolerance=")
	case hasValues:
		return solver.SolveValues(ctx, o.Endless, o.Exact, o.Tolerance)
	case o.ValueOptions != defaultValueOptions:
		return nil, object.Errorf("ValueError", "endless=, exact= and tolerance= are for a payoff_game; outcome takes endless= for other games")
	case o.Folder != nil && sides != nil:
		return nil, object.Errorf("ValueError", "give a box or a folder, not both; write(s, path) saves the solution of a box")
	case o.Folder != nil:
		return scope.solveInFolder(ctx, what, misere, o.FolderOptions)
	case o.Layer != nil || o.Slurm != nil:
		return nil, object.Errorf("ValueError", `with layer= or slurm= give a folder for the work, as in folder="solved"`)
	case sides != nil:
		return solveBox(ctx, what, sides, misere)
	}
	if p, ok := what.(*logic.ParityGame); ok {
		if misere {
			return nil, object.Errorf("ValueError", "a parity game has no misère play: the owner of a dead end loses")
		}
		return p.Solve(ctx)
	}
	g, err := core.Argument[core.MoveGraph](ctx, "G", what)
	if err != nil {
		return nil, err
	}
	s, err := analysis.Solve(ctx, g.Graph, misere)
	if err != nil {
		return nil, err
	}
	return NewSolution(s), nil
}

func depth(ctx context.Context, g core.GameArg, first *string, misere bool) (object.Value, error) {
	play, err := playOptions{First: first, Misere: misere}.play(g.Game, true)
	if err != nil {
		return nil, err
	}
	moves, ends, err := core.Analyzer(ctx).Depth(ctx, g.Game, play)
	if !ends {
		return object.None, err
	}
	return object.MakeInt(moves), nil
}

// bestLine returns a line of play of at most so many moves, and prints a note if it is not proved
// to be the best.
func bestLine(ctx context.Context, g game.Game, play analysis.Play, moves int) ([]game.Game, error) {
	line, unproved, err := core.Analyzer(ctx).Line(ctx, g, play, moves)
	if unproved && err == nil {
		core.NoteUnproved(ctx, g)
	}
	return line, err
}

// playOptions are the arguments for [playKeywords].
type playOptions struct {
	First   *string
	Misere  bool
	Endless endlessArg
}

// endlessArg is the argument that says who wins endless play: a player, nobody, or whom a parity
// condition picks.
type endlessArg struct {
	play analysis.Play
	text string
}

func (e *endlessArg) Unpack(ctx context.Context, v object.Value) error {
	name, ok := object.AsString(v)
	e.text = object.Brief(v)
	if ok {
		i, err := core.Choose("endless", name, "L", "R", "draw")
		if name != "draw" {
			e.play = analysis.Play{Fixed: true, Endless: graph.Player(i)}
		}
		return err
	}
	priorities, err := bind.Unpack[logic.Priorities](ctx, v)
	if err != nil {
		return object.Want(`"L", "R", "draw", or a function or dict that gives priorities`, v)
	}
	e.play.Parity = &analysis.Parity{Priority: func(ctx context.Context, g game.Game) (int32, error) { return priorities.Of(ctx, g.Position()) }}
	return nil
}

// play checks the options and converts them. With needFirst, it is an error not to say who moves
// first in a game where that matters.
func (o playOptions) play(g game.Game, needFirst bool) (play analysis.Play, err error) {
	play = o.Endless.play
	play.Misere = o.Misere
	switch {
	case o.First != nil:
		play.First, err = core.ToPlayer("first", *o.First)
	case needFirst && !g.Impartial():
		err = object.Errorf("ValueError", `the game is partizan, so say who moves: first="L" or first="R"`)
	case needFirst && (play.Fixed || play.Parity != nil):
		err = object.Errorf("ValueError", `with endless=%s it matters who moves: give first="L" or first="R"`, o.Endless.text)
	}
	return play, err
}

// withPlay adapts f to be the Impl of a built-in whose parameters are a game and the
// [playKeywords].
func withPlay[T any](f func(context.Context, game.Game, analysis.Play) (T, error)) any {
	return func(ctx context.Context, g core.GameArg, o playOptions) (result T, err error) {
		play, err := o.play(g.Game, true)
		if err != nil {
			return result, err
		}
		return f(ctx, g.Game, play)
	}
}

// rolesWith returns those of "L", "R", "I" and "II" who can force an outcome at least as good as
// least.
func rolesWith(ctx context.Context, g game.Game, misere bool, least solve.Outcome) ([]string, error) {
	prospects, err := core.Analyzer(ctx).ProspectsIn(ctx, g, analysis.Play{Misere: misere})
	if err != nil {
		return nil, err
	}
	roles := []string{}
	for role, prospect := range prospects {
		if prospect >= least {
			roles = append(roles, analysis.Role(role).String())
		}
	}
	return roles, nil
}
