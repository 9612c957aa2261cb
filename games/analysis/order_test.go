package analysis_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/hyper"
	"hypergame/games/internal/gametest"
	"hypergame/games/solve"
)

var (
	short = gametest.Shape{Size: 5, Partizan: true, Ends: true}
	loopy = gametest.Shape{Size: 3, Partizan: true}
)

func anyGame(rng *rand.Rand) game.Game {
	return draw(rng, []gametest.Shape{short, loopy, loopy, {Size: 4}}[rng.IntN(4)])
}

// atLeast is the order on whole graphs, with none of the analyzer's short cuts.
func atLeast(g, h game.Game) bool {
	x, y := gametest.Must(game.Explore(ctx, g, 10_000)), gametest.Must(game.Explore(ctx, h, 10_000))
	return gametest.Must(hyper.AtLeast(ctx, x, 0, y, 0))
}

func equal(g, h game.Game) bool { return atLeast(g, h) && atLeast(h, g) }

func TestOrderIsAPreorderThatSumsPreserve(t *testing.T) {
	chains := 0
	each(1000, func(rng *rand.Rand) {
		var a analysis.Analyzer
		geq := func(g, h game.Game) bool {
			got := gametest.Must(a.AtLeast(ctx, g, h))
			if got != atLeast(g, h) {
				t.Fatalf("%s >= %s: got %v", show(g), show(h), got)
			}
			return got
		}
		g, h, k := anyGame(rng), anyGame(rng), anyGame(rng)
		if !geq(add(g, game.Zero), g) {
			t.Fatalf("%s is not at least itself", show(g))
		}
		if !geq(g, h) {
			return
		}
		x, y := add(g, k), add(h, k)
		if !geq(x, y) {
			t.Fatalf("%s >= %s is lost", show(x), show(y))
		}
		rx, ry := newReferee(x, false), newReferee(y, false)
		if rx.outcome(x, graph.Left) < ry.outcome(y, graph.Left) || rx.outcome(x, graph.Right) > ry.outcome(y, graph.Right) {
			t.Fatalf("Left does worse in %s than in %s", show(x), show(y))
		}
		if geq(h, k) {
			chains++
			if !geq(g, k) {
				t.Fatalf("%s >= %s >= %s is not transitive", show(g), show(h), show(k))
			}
		}
	})
	if chains < 50 {
		t.Errorf("only %d chains", chains)
	}
}

func TestSumLaws(t *testing.T) {
	each(200, func(rng *rand.Rand) {
		var a analysis.Analyzer
		g, h, k := anyGame(rng), anyGame(rng), anyGame(rng)
		// A compound is not flattened, so it keeps the brackets.
		bracket := func(g, h game.Game) game.Game { return game.Combine([]game.Game{g, h}, game.One, game.Long) }
		if !gametest.Must(analysis.Bisimilar(ctx, add(g, h), add(h, g))) ||
			!gametest.Must(analysis.Bisimilar(ctx, add(bracket(g, h), k), add(g, bracket(h, k)))) {
			t.Fatalf("the sum of %s, %s and %s depends on its order", show(g), show(h), show(k))
		}
		s := draw(rng, short)
		if zero := add(s, game.Neg(s)); !equal(zero, game.Zero) || gametest.Must(a.Value(ctx, zero)) != game.Zero {
			t.Fatalf("%s is not 0", show(zero))
		}
	})
}

func TestValuesAreEqualAndReadBack(t *testing.T) {
	each(1000, func(rng *rand.Rand) {
		var a analysis.Analyzer
		g := anyGame(rng)
		if rng.IntN(2) == 0 {
			g = add(g, anyGame(rng))
		}
		v := gametest.Must(a.Value(ctx, g))
		read := parse(show(v))
		if !equal(v, g) || !equal(read, g) {
			t.Fatalf("%s is not equal to %s", show(g), show(v))
		}
		if again := gametest.Must(a.Value(ctx, read)); show(again) != show(v) {
			t.Fatalf("%s reads back as %s", show(v), show(again))
		}
	})
}

func TestPhiAgreesWithPlay(t *testing.T) {
	for g := range (gametest.Shape{Size: 5, Partizan: true}).Graphs(100) {
		var a analysis.Analyzer
		d := gametest.Must(hyper.Phi(ctx, g))
		for x := range graph.Node(g.Len()) {
			for y := range graph.Node(g.Len()) {
				gtrsim, ngtrsim, err := a.Relations(ctx, game.Vertex{Graph: g, Node: x}, game.Vertex{Graph: g, Node: y})
				if p := (hyper.Pair{X: x, Y: y}); err != nil || gtrsim != d.Holds(0, d.Len()-1, p) || ngtrsim != d.Holds(1, d.Len()-1, p) {
					t.Fatalf("%v: got %v and %v, %v", p, gtrsim, ngtrsim, err)
				}
			}
		}
	}
}

func TestLargeTermsStayInClosedForm(t *testing.T) {
	var a analysis.Analyzer
	trillion := big.NewInt(1e12)
	for _, c := range []struct {
		game game.Game
		want string
	}{
		{gametest.Must(game.Times(big.NewInt(1000), parse("^"))), "^1000"},
		{gametest.Must(game.Times(trillion, parse("^* + 1"))), "1000000000000^1000000000000"},
		{gametest.Must(game.Times(trillion, parse("over"))), "over"},
		{parse("1000000000000 + over"), "1000000000000over"},
		{parse("{1000000000000|pass}"), "1000000000000over"},
		{parse("*100000 + {0|0}"), "*100001"},
	} {
		if got := show(gametest.Must(a.Value(ctx, c.game))); got != c.want {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
	if got := gametest.Must(a.Outcome(ctx, parse("1000000000000 + dud"), analysis.Play{})); got != solve.Draw {
		t.Errorf("got %v", got)
	}
	deep := game.Zero
	for range 50_000 {
		deep = gametest.Must(game.Braces(ctx, []game.Game{deep}, nil))
	}
	if got := show(gametest.Must(a.Value(ctx, deep))); got != "50000" {
		t.Errorf("got %s", got)
	}
}

// Both are ∞{1}, but that does not make them equal beside a partizan game.
func TestInfiniteNimValuesProveNoEquality(t *testing.T) {
	var a analysis.Analyzer
	p, q := parse("{pass,*|pass,*}"), parse("*∞{1}")
	if !gametest.Must(a.NimValue(ctx, p)).Equal(gametest.Must(a.NimValue(ctx, q))) ||
		gametest.Must(a.AtLeast(ctx, p, q)) && gametest.Must(a.AtLeast(ctx, q, p)) {
		t.Error("want the same nim value, and unequal games")
	}
}
