package laws

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"hypergame/games/analysis"
	"hypergame/games/certificate"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/hyper"
	"hypergame/games/notation"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

var distinguish = bind.Builtin{
	Signature: "distinguish(g, h, misere=False)",
	Doc: "None if `g >= h`, and otherwise a small game `z` such that, for some first player, Left fares worse in `g + z` " +
		"than in `h + z`. Both outcomes are found again before it is returned, and it displays them with a line of best " +
		"play in each sum. Only where a side of `g` or `h` is no stopper can the search fail, which is an error. " +
		"With a universe of `compare` as `misere`, it is about misère play, and `z` is a game of that universe.",
	Example: `z = distinguish(game("over"), 1/1024)
outcome(game("over") + z, first="R"), outcome(1/1024 + z, first="R")
# => ('draw', 'lose')`,
	Impl: func(ctx context.Context, g, h core.GameArg, misere core.MisereArg) (*core.Game, error) {
		universe, err := misere.OnlyUniverse()
		if err != nil {
			return nil, err
		}
		if universe != nil {
			return distinguishIn(ctx, universe, g.Game, h.Game)
		}
		d, err := certificate.Distinguish(ctx, core.Analyzer(ctx), g.Game, h.Game)
		if d == nil || err != nil {
			return nil, err
		}
		z := core.NewGame(d.Z)
		z.Remark = func(ctx context.Context) (string, error) {
			return explain(ctx, d.Z, analysis.Play{First: d.First}, d.Outcomes, g.Game, h.Game)
		}
		return z, nil
	},
}

// shownMoves is how much of a line of play is displayed.
const shownMoves = 10

// explain shows a line of play in the sum of z with each of two games, which has the given outcome.
func explain(ctx context.Context, z game.Game, convention analysis.Play, outcomes [2]solve.Outcome, games ...game.Game) (string, error) {
	results := map[solve.Outcome]string{solve.Win: "wins", solve.Draw: "draws", solve.Lose: "loses"}
	if convention.First == graph.Right {
		results[solve.Win], results[solve.Lose] = results[solve.Lose], results[solve.Win]
	}
	lines := []string{fmt.Sprintf("With this as z and %s to move first,", [...]string{"Left", "Right"}[convention.First])}
	for i, g := range games {
		sum, err := game.Add(g, z)
		if err != nil {
			return "", err
		}
		play, _, err := core.Analyzer(ctx).Line(ctx, sum, convention, shownMoves+1)
		if err != nil {
			return "", err
		}
		line := core.FormatPlay(play[:min(len(play), shownMoves+1)])
		if len(play) > shownMoves+1 || outcomes[i] == solve.Draw {
			line += " → …"
		}
		lines = append(lines, fmt.Sprintf("Left %s %c + z:  %s", results[outcomes[i]], "gh"[i], line))
	}
	return strings.Join(lines, "\n"), nil
}

var witness = bind.Builtin{
	Signature: "witness(x, y)",
	Doc: "None unless `gtrsim(x, y)`, and otherwise a proof of it by coinduction: a `.graph` and lists of pairs `.r1` and " +
		"`.r2` that have passed `is_phi_bisimulation`, with `.pair` in `.r1`. The graph is that of `x` and `y` if they are " +
		"positions of the same, and else one in which they are called `\"x\"` and `\"y\"`.",
	Example: `w = witness(0, game("tis"))
w.r1, w.r2, is_phi_bisimulation(w.graph, w.r1, w.r2)
# => ([('x', 'y')], [('a', 'x')], True)`,
	Gives: []string{"graph", "r1", "r2", "pair"},
	Makes: core.RecordType("witness"),
	Impl: func(ctx context.Context, x, y core.GameArg) (*core.Record, error) {
		holds, _, err := core.Analyzer(ctx).Relations(ctx, x.Game, y.Game)
		if err != nil || !holds {
			return nil, err
		}
		g, pair, where, err := commonGraph(ctx, x.Game, y.Game)
		if err != nil {
			return nil, err
		}
		r1, r2, err := certificate.Witness(ctx, g, pair)
		if err != nil {
			return nil, err
		}
		if r1 == nil {
			return nil, errors.New("gtrsim holds but has no witness, which is a fault in hypergame")
		}
		toTuple := func(p hyper.Pair) object.Value {
			return object.Tuple{core.FromPosition(g.Position(p.X)), core.FromPosition(g.Position(p.Y))}
		}
		first := object.NewList(core.Map(r1, toTuple))
		second := object.NewList(core.Map(r2, toTuple))
		w := core.NewRecord("witness", core.Constant("graph", core.NewGraph(g)),
			core.Constant("r1", first), core.Constant("r2", second), core.Constant("pair", toTuple(pair)))
		text := fmt.Sprintf("a Φ-bisimulation for %s%s\nr1 = [%s]\nr2 = [%s]", core.Text(toTuple(pair)), where,
			core.Excerpt(first, shownPairs), core.Excerpt(second, shownPairs))
		w.Text = func() string { return text }
		w.True = true
		return w, nil
	},
}

const shownPairs = 20

// commonGraph returns a graph that holds both games, with their nodes. If it had to make a
// new graph and that is small, where is a phrase that gives its equations.
func commonGraph(ctx context.Context, x, y game.Game) (g *graph.Graph, pair hyper.Pair, where string, err error) {
	v, xIsVertex := x.(game.Vertex)
	w, yIsVertex := y.(game.Vertex)
	if xIsVertex && yIsVertex && v.Graph == w.Graph {
		return v.Graph, hyper.Pair{X: v.Node, Y: w.Node}, "", nil
	}
	system, err := core.Define(ctx, []string{"x", "y"}, x, y)
	if err != nil {
		return nil, pair, "", err
	}
	g, err = notation.Equations(ctx, system.String())
	if err != nil {
		return nil, pair, "", err
	}
	if g.Len() <= core.MaxShownSystem {
		where = fmt.Sprintf(" on equations(%q)", system)
	}
	pair.Y, err = g.Node(ctx, graph.String("y")) // x is defined first, so it is node 0
	return g, pair, where, err
}
