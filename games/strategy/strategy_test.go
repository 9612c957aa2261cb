package strategy_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/notation"
	"hypergame/games/solve"
	"hypergame/games/strategy"
)

var ctx = context.Background()

func ExampleCopycat() {
	for _, text := range []string{"{1|*}", "over"} {
		g, err := notation.Parse(context.Background(), text)
		if err != nil {
			panic(err)
		}
		s, err := strategy.Copycat(g)
		if err != nil {
			panic(err)
		}
		report, err := strategy.Verify(context.Background(), s, graph.MaxNodes)
		if err != nil {
			panic(err)
		}
		fmt.Println(text, report.Verdict)
	}
	// Output:
	// {1|*} winning
	// over non-losing
}

func last(g *graph.Graph) game.Game { return game.Vertex{Graph: g, Node: graph.Node(g.Len() - 1)} }

func verify(s *strategy.Strategy) strategy.Report {
	return gametest.Must(strategy.Verify(ctx, s, graph.MaxNodes))
}

func TestTheSolversStrategyDoesAllThatCanBeDone(t *testing.T) {
	for _, shape := range []gametest.Shape{{Size: 6}, {Size: 4, Partizan: true}, {Size: 6, Partizan: true, Ends: true}} {
		for g, rng := range shape.Graphs(150) {
			var a analysis.Analyzer
			sum := gametest.Must(game.Add(last(g), last(shape.Draw(rng))))
			for role, prospect := range gametest.Must(a.Prospects(ctx, sum)) {
				s := gametest.Must(strategy.Best(ctx, &a, sum, analysis.Role(role), nil))
				if (s == nil) != (prospect == solve.Lose) || s != nil && (verify(s).Verdict == strategy.Winning) != (prospect == solve.Win) ||
					s != nil && verify(s).Verdict == strategy.Losing {
					t.Fatalf("%v can make sure of a %v, which the strategy does not", analysis.Role(role), prospect)
				}
			}
		}
	}
}

func TestThePlayShowsTheFault(t *testing.T) {
	verdicts := map[strategy.Verdict]int{}
	for g, rng := range (gametest.Shape{Size: 6, Partizan: true}).Graphs(500) {
		role, pick := analysis.Role(rng.IntN(4)), rng.IntN(6)
		s := strategy.Positional(last(g), role, func(ctx context.Context, g game.Game, side graph.Player) (game.Game, error) {
			options, err := g.Options(ctx, side)
			return options[pick%len(options)], err
		})
		r := verify(s)
		verdicts[r.Verdict]++
		if prospect := gametest.Must(new(analysis.Analyzer).Prospects(ctx, last(g)))[role]; int(r.Verdict) > int(prospect-solve.Lose) {
			t.Fatalf("%v, where only a %v is possible", r.Verdict, prospect)
		}
		if r.Verdict == strategy.Winning {
			continue
		}
		side, toMove := role.Side(r.First), r.First
		for i := 1; i <= len(r.Play); i, toMove = i+1, toMove.Opponent() {
			if toMove != side {
				continue
			}
			move := gametest.Must(s.Move(ctx, r.Play[:i], side))
			if i < len(r.Play) && move != r.Play[i] || i == len(r.Play) && (move == nil) != (r.Verdict == strategy.Losing) {
				t.Fatalf("the play leaves the strategy at move %d", i)
			}
		}
		if end := len(r.Play) - 1; r.Verdict == strategy.NonLosing && !slices.Contains(r.Play[:end], r.Play[end]) ||
			r.Verdict == strategy.Losing && toMove == side {
			t.Fatalf("the play does not show that it is %v", r.Verdict)
		}
	}
	if len(verdicts) != 3 {
		t.Errorf("only %v", verdicts)
	}
}

func TestCopycatWinsExactlyWhenTheGameEnds(t *testing.T) {
	for _, shape := range []gametest.Shape{{Size: 5}, {Size: 4, Partizan: true}, {Size: 7, Partizan: true, Ends: true}} {
		for g := range shape.Graphs(150) {
			_, ends, _ := gametest.Must(game.Explore(ctx, last(g), 100)).Postorder(ctx)
			if got := verify(gametest.Must(strategy.Copycat(last(g)))).Verdict; got == strategy.Losing || (got == strategy.Winning) != ends {
				t.Fatalf("%v, though ends = %v", got, ends)
			}
		}
	}
}

func second(a *analysis.Analyzer, y, x game.Game) *strategy.Strategy {
	difference := gametest.Must(game.Add(y, game.Neg(x)))
	return strategy.Positional(difference, analysis.L, func(ctx context.Context, g game.Game, side graph.Player) (game.Game, error) {
		return a.BestMove(ctx, g, analysis.Play{First: side})
	})
}

func TestCompositesProveTransitivity(t *testing.T) {
	shape, rng, proofs := gametest.Shape{Size: 5, Partizan: true, Ends: true}, rand.New(rand.NewPCG(1, 1)), 0
	for proofs < 100 {
		var a analysis.Analyzer
		x, y, z := last(shape.Draw(rng)), game.Game(gametest.Must(game.Add(last(shape.Draw(rng)), last(shape.Draw(rng))))), last(shape.Draw(rng))
		if !gametest.Must(a.AtLeast(ctx, y, x)) || !gametest.Must(a.AtLeast(ctx, z, y)) {
			continue
		}
		proofs++
		composite := gametest.Must(strategy.Compose(second(&a, y, x), second(&a, z, y)))
		withIdentity := gametest.Must(strategy.Compose(composite, gametest.Must(strategy.Copycat(z))))
		if verify(composite).Verdict != strategy.Winning || verify(withIdentity).Verdict != strategy.Winning {
			t.Fatalf("the composite in %s does not win", game.Brief(composite.Game(), 80))
		}
	}
}

func TestChatterIsReported(t *testing.T) {
	var a analysis.Analyzer
	one := gametest.Must(notation.Parse(ctx, "1"))
	composite := gametest.Must(strategy.Compose(second(&a, game.Dud, one), second(&a, game.Zero, game.Dud)))
	play, err := strategy.FindChatter(ctx, composite, 100)
	if _, ok := errors.AsType[*strategy.ChatterError](err); !ok || len(play) != 2 || verify(composite).Verdict != strategy.Losing {
		t.Errorf("got %d games and %v", len(play), err)
	}
	if _, err := strategy.Compose(second(&a, one, one), second(&a, one, game.Dud)); err == nil {
		t.Error("different middle games were composed")
	}
}
