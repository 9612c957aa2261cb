// Package graphs makes graphs and rulesets, from cells and from files.
package graphs

import (
	"context"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/notation"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// Topic returns the functions of this subject.
func Topic() bind.Topic {
	return bind.Topic{Name: "Graphs and rules", Builtins: []bind.Builtin{{
		Signature: "graph(moves=None, *, left=None, right=None)",
		Doc: "A finite graph, from a dict of each position's options or a list of pairs `(p, q)`, or from a NetworkX graph. With `left=` and " +
			"`right=`, or with triples `(p, q, \"L\")`, it is partizan. A position is None, a bool, an int, a string, a member of an enum, or " +
			"a tuple, named tuple, frozenset or frozen dataclass of positions. `True` and `1` are one position. One that is only a target is a dead end, and a repeated move counts once.\n\nA graph " +
			"has `len(G)`, `p in G`, `.positions` (in order of first mention), `.moves`, `.move_count` and " +
			"`.impartial`. `G[p]` is the game that starts at `p`. Whatever takes a graph also takes a game, meaning " +
			"all that it can reach.",
		Example: `G = graph({"a": ["b", "c"], "b": ["a"]})
G.moves
# => [('a', 'b'), ('a', 'c'), ('b', 'a')]`,
		Makes: core.GraphType,
		Impl:  makeGraph,
	}, {
		Signature: "equations(text)",
		Doc: "The partizan graph that some equations define. A `;` or a new line separates them, and each may use the " +
			"whole notation of `game`.",
		Example: `equations("a = {b|}; b = {|a}").moves
# => [('a', 'b', 'L'), ('b', 'a', 'R')]`,
		Impl: func(ctx context.Context, text string) (*core.Graph, error) {
			return core.GraphResult(notation.Equations(ctx, text))
		},
	}, {
		Signature: "random_graph(n, mean_moves=None, seed=0, *, degrees=None)",
		Doc: "An impartial graph on 0 to n − 1, with a Poisson number of moves from each position to uniform targets. " +
			"With `degrees=[p0, p1, …]` in place of the mean, it draws k moves with probability pk. Moves to the same target count once. " +
			"A seed gives the same graph in every release.",
		Example: `len(random_graph(1000, 2.5, seed=1))
# => 1000`,
		Impl: func(ctx context.Context, n int, meanMoves *float64, seed int64, degrees *[]float64) (*core.Graph, error) {
			switch {
			case (meanMoves == nil) == (degrees == nil):
				return nil, object.Errorf("TypeError", "give either mean_moves or degrees")
			case degrees != nil:
				return core.GraphResult(graph.RandomWithDegrees(ctx, n, *degrees, uint64(seed)))
			}
			return core.GraphResult(graph.Random(ctx, n, *meanMoves, uint64(seed)))
		},
	}, {
		Signature: "ruleset(moves=None, *, left=None, right=None, splits=False, canonical=None, parts=None, board=None, order=None, unmoves=None)",
		Doc: "Rules, perhaps with infinitely many positions, as a function from a position to the list of its options. " +
			"With `left=` and `right=` they are partizan. `R(p)` is the game at `p`, and `R(a, b)` that at the tuple " +
			"`(a, b)`.\n\nIn place of a list a rule may return `\"lose\"` (no moves), `\"draw\"` (one move, to the same " +
			"position) or `\"win\"` (one move, to the dead end None). With `splits=True` each option is a list of " +
			"positions, meaning their sum. `canonical` maps every position, starts and look-ups included, to its " +
			"representative under a symmetry.\n\n`parts(p)` lists the positions whose sum is `p`, so that values are added up " +
			"from theirs; `canonical` then applies to the parts alone. A game among the options or the parts is a known " +
			"value. Both hints are checked on small positions. `board(p)` gives rows of text, which `display` and `play` draw. A search tries the options with the " +
			"least `order(option)` first, which changes no outcome. `unmoves(p)` lists the positions that have a move to `p`, so that " +
			"`solve` in a box can work back from the lost positions alone; a partizan game has a pair of such functions. See [Rules](rules.md).\n\nA ruleset keeps the variables as they stood when it was made, and " +
			"remembers what it has explored, also after an interrupt.",
		Example: `R = ruleset(lambda n: [n - k for k in [1, 2] if k <= n])
[outcome(R(n)) for n in range(4)]
# => ['lose', 'win', 'win', 'lose']`,
		Makes: core.RulesetType,
		Impl:  makeRuleset,
	}, components, {
		Signature: "explore(g, starts=None, limit=None)",
		Doc: "The graph of all that a game can reach, breadth first; or that a ruleset can, from a list of `starts`. A " +
			"sum gives the product of its parts. More than `limit` positions, by default what memory allows, are an " +
			"error and never a truncated graph.",
		Example: `explore(nim(1, 1)).positions
# => [(1, 1), (0, 1), (1, 0), (0, 0)]`,
		Impl: explore,
	}, {
		Signature: "read(path, format=None, columns=None, undirected=None, invisible=None, action=None, header=None)",
		Doc: "The graph in a file: an edge list (`.csv`, `.tsv`, `.txt`, `.edgelist`), an adjacency list (`.adjlist`), " +
			"graph6 or digraph6 (`.g6`, `.d6`; several graphs come as a list), Graphviz (`.dot`, `.gv`) or " +
			"NetworkX node-link data (`.json`), each perhaps with `.gz`; or `.hgame`. A `.hgame` file that holds a solution " +
			"or nim values gives those; the solution of a graph serves as that graph too. `.pg` and `.gm` give a parity game, and `.aut` a transition " +
			"system. The folder of a `sweep` gives a dict for each stored result, with `\"function\"`, `\"item\"` and " +
			"`\"result\"`.\n\nThe other arguments say what a file leaves open. " +
			"`format=\"csv\"` stands in for the extension. `columns=(\"from\", \"to\")` or `(0, 1)` gives the source and " +
			"the target, and a third the player. `header=True` or `False` says whether the first row is a header. " +
			"`undirected=True` makes each edge two moves, and `False` one. " +
			"`invisible` says whether Graphviz's invisible edges are moves. `action=\"label\"` names the column or attribute " +
			"of the actions, and gives a transition system. A note is printed for a column that is left out.",
		Example: `write(graph({1: [2]}), "tiny.csv")
read("tiny.csv").moves
# => [(1, 2)]`,
		Gives: new(core.Graph).AttrNames(),
		Impl:  readFile,
	}, {
		Signature: "write(G, path)",
		Doc: "Saves a graph in the format that the extension names, as for `read`; a solution or nim values, of a graph or a box, as `.hgame`; a parity " +
			"game as `.pg` or `.gm`; or a transition system as `.aut`. A file that is there already is replaced whole or not at all.",
		Example: `write(solve(nim(1, 2)), "nim.hgame")
read("nim.hgame")[1, 2]
# => 'win'`,
		Impl: writeFile,
	}}}
}

// byPlayer returns the one argument of an impartial game, or the two of a partizan one.
func byPlayer(moves, left, right object.Value) ([]object.Value, error) {
	switch sides := left != object.None || right != object.None; {
	case moves != object.None && !sides:
		return []object.Value{moves}, nil
	case moves == object.None && sides:
		return []object.Value{left, right}, nil
	}
	return nil, object.Errorf("TypeError", "want either the moves of both players, or left= and right=")
}

func makeGraph(ctx context.Context, moves, left, right object.Value) (*core.Graph, error) {
	sides, err := byPlayer(moves, left, right)
	if err != nil {
		return nil, err
	}
	return core.GraphResult(core.ToGraph(ctx, sides...))
}

func makeRuleset(ctx context.Context, moves, left, right object.Value, o ruleOptions) (*core.Ruleset, error) {
	if o.Splits && o.Parts != nil {
		return nil, object.Errorf("TypeError", "want splits=True or parts=, not both: with parts= each option is one position")
	}
	if o.Splits && o.Order != nil {
		return nil, object.Errorf("TypeError", "order= takes a position, and with splits=True an option is a list of them: give parts= instead")
	}
	sides, err := byPlayer(moves, left, right)
	if err != nil {
		return nil, err
	}
	if err := core.OrZero(o.Unmoves).check(len(sides), o.Splits); err != nil {
		return nil, err
	}
	var rules []object.Callable
	for _, side := range sides {
		if !object.IsCallable(side) {
			return nil, object.Want("a function from a position to a list of positions, for each player", side)
		}
		if fn, ok := side.(*interp.Function); ok && fn.Positional > 1 && fn.Default(1) == nil {
			return nil, object.Errorf("TypeError", "a rule takes one position, which for R(a, b) is a tuple: write def moves(p), and in it a, b = p")
		}
		rules = append(rules, side.(object.Callable))
	}
	return newCellRules(ctx, rules, o), nil
}

func explore(ctx context.Context, what, starts object.Value, limit core.LimitArg) (*core.Graph, error) {
	if starts == object.None {
		a, err := bind.Unpack[core.GraphArg](ctx, what)
		if err != nil {
			return nil, err
		}
		return core.GraphResult(a.Within(ctx, int(limit)))
	}
	switch object.Unwrap(starts).(type) {
	case object.Tuple, object.Int, *object.BigInt, object.String:
		return nil, object.Errorf("TypeError", "starts: want a list of positions: for one start write [%s]", object.Brief(starts))
	}
	args, err := core.Argument[[]core.PositionArg](ctx, "starts", starts)
	if err != nil {
		return nil, err
	}
	switch what := what.(type) {
	case *core.Ruleset:
		return core.GraphResult(game.ExploreRules(ctx, what.Rules, core.PositionsOf(args), int(limit)))
	case *core.Graph:
		nodes := make([]graph.Node, len(args))
		for i, a := range args {
			if nodes[i], err = what.Graph.Node(ctx, a.Position); err != nil {
				return nil, err
			}
		}
		return core.GraphResult(what.Graph.Reachable(ctx, nodes, int(limit)))
	}
	return nil, object.Want("a ruleset or a graph to go with the starts", what)
}
