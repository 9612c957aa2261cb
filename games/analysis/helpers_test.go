package analysis_test

import (
	"context"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/nim"
	"hypergame/games/notation"
	"hypergame/games/rules"
	"hypergame/games/solve"
)

var ctx = context.Background()

func parse(text string) game.Game { return gametest.Must(notation.Parse(ctx, text)) }

func add(games ...game.Game) game.Game { return gametest.Must(game.Add(games...)) }

func show(g game.Game) string { return game.Brief(g, 2000) }

// splitter is a graph whose options come as sums of one part.
type splitter struct{ *graph.Graph }

func (splitter) Splits() bool { return true }

func (s splitter) Moves(_ context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		for _, option := range gametest.Must(graph.OptionsOf(ctx, s.Graph, player, p)) {
			out.Add(graph.Tuple(option))
		}
		out.Next()
	}
	return nil
}

// draw returns a small game of the shape, as any of the kinds of term.
func draw(rng *rand.Rand, shape gametest.Shape) game.Game {
	g := shape.Draw(rng)
	start := graph.Node(g.Len() - 1)
	switch rng.IntN(9) {
	case 0, 1:
		return game.Ruled{Rules: graph.NewExplorer(g), At: g.Position(start)}
	case 2:
		return game.Ruled{Rules: graph.NewExplorer(splitter{g}), At: g.Position(start)}
	case 3:
		forms := make([]*game.Form, g.Len())
		for v := range forms {
			forms[v] = game.Declare("n" + g.Position(graph.Node(v)).String())
		}
		for v, f := range forms {
			var options [2][]game.Game
			for player := range options {
				for _, w := range g.Relation(graph.Player(player)).From(graph.Node(v)) {
					options[player] = append(options[player], forms[w])
				}
			}
			gametest.Must(0, f.Define(ctx, options[0], options[1]))
		}
		game.Tie(forms...)
		return forms[start]
	case 4:
		return game.Neg(game.Vertex{Graph: g, Node: start})
	case 5:
		return named(rng, shape)
	}
	return game.Vertex{Graph: g, Node: start}
}

func named(rng *rand.Rand, shape gametest.Shape) game.Game {
	n := int64(rng.IntN(5))
	choices := []game.Game{
		game.Heap(big.NewInt(n)),
		game.Ruled{Rules: graph.NewExplorer(rules.Nim), At: graph.Int(n)},
		game.Ruled{Rules: graph.NewExplorer(gametest.Must(rules.Octal("0.77"))), At: graph.Int(n)},
		game.Ruled{Rules: graph.NewExplorer(rules.Wythoff()), At: graph.Ints(n/2, 1)},
		parse("{*2,*+*|*2,*+*}"),
	}
	if shape.Partizan {
		choices = append(choices, parse("-3/4"), parse("^*"), parse("{1|*+1/2}"), parse("+-1"),
			game.Ruled{Rules: graph.NewExplorer(rules.Domineering()), At: graph.String("..|.#|..")})
	}
	if !shape.Ends {
		choices = append(choices, game.Star(nim.Infinity(big.NewInt(n))), game.Dud)
	}
	if shape.Partizan && !shape.Ends {
		choices = append(choices, parse("on"), parse("under"), parse("tis"), parse("1 & -1"), parse("upon"), parse("{0|off}"))
	}
	return choices[rng.IntN(len(choices))]
}

// each calls test with a generator for each of some seeds.
func each(seeds uint64, test func(*rand.Rand)) {
	for seed := range seeds {
		test(rand.New(rand.NewPCG(seed, 2)))
	}
}

// A referee solves a game by listing its options and nothing else.
type referee struct {
	index map[turn]graph.Node
	won   []bool
	depth []int
}

type turn struct {
	key    string
	toMove graph.Player
}

func newReferee(g game.Game, misere bool) *referee {
	r := &referee{index: map[turn]graph.Node{}}
	var games []game.Game
	var toMove []graph.Player
	node := func(g game.Game, player graph.Player) graph.Node {
		if _, ok := r.index[turn{g.Key(), player}]; !ok {
			r.index[turn{g.Key(), player}] = graph.Node(len(games))
			games, toMove = append(games, g), append(toMove, player)
		}
		return r.index[turn{g.Key(), player}]
	}
	node(g, graph.Left)
	node(g, graph.Right)
	var rows [][]graph.Node
	for v := 0; v < len(games); v++ {
		var row []graph.Node
		for _, option := range gametest.Must(games[v].Options(ctx, toMove[v])) {
			row = append(row, node(option, toMove[v].Opponent()))
		}
		rows = append(rows, row)
	}
	r.won, r.depth = gametest.Minimax(gametest.Rows(rows), misere)
	return r
}

func (r *referee) outcome(g game.Game, toMove graph.Player) solve.Outcome {
	switch v := r.index[turn{g.Key(), toMove}]; {
	case r.depth[v] < 0:
		return solve.Draw
	case r.won[v]:
		return solve.Win
	}
	return solve.Lose
}

// checkPlay holds the outcome against a referee's. Then it follows the best moves
// against every reply: they must keep the outcome, and a win must have no cycle.
func checkPlay(t *testing.T, g game.Game, play analysis.Play) {
	t.Helper()
	var a analysis.Analyzer
	r := newReferee(g, play.Misere)
	want := r.outcome(g, play.First)
	if got, err := a.Outcome(ctx, g, play); got != want || err != nil {
		t.Fatalf("%s with %+v: got %v, %v, want %v", show(g), play, got, err, want)
	}
	const open, done = 1, 2
	state := map[string]int{}
	var follow func(g game.Game)
	follow = func(g game.Game) {
		if state[g.Key()] == open && want == solve.Win {
			t.Fatalf("best play goes round at %s", show(g))
		}
		if state[g.Key()] != 0 {
			return
		}
		state[g.Key()] = open
		defer func() { state[g.Key()] = done }()
		move, options := gametest.Must(a.BestMove(ctx, g, play)), gametest.Must(g.Options(ctx, play.First))
		if move == nil && len(options) == 0 {
			return
		}
		if move == nil || !slices.ContainsFunc(options, func(o game.Game) bool { return o.Key() == move.Key() }) {
			t.Fatalf("the best move in %s with %+v is not an option", show(g), play)
		}
		if r.outcome(move, play.First.Opponent()) != solve.Win+solve.Lose-r.outcome(g, play.First) {
			t.Fatalf("%s is not best in %s with %+v", show(move), show(g), play)
		}
		for _, reply := range gametest.Must(move.Options(ctx, play.First.Opponent())) {
			follow(reply)
		}
	}
	follow(g)
}
