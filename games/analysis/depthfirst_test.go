package analysis_test

import (
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/rules"
	"hypergame/games/solve"
)

func onBoard(g rules.BoardGame, text string) game.Game {
	return game.Ruled{Rules: graph.NewExplorer(g), At: graph.String(text)}
}

func emptyBoard(g rules.BoardGame, rows, cols int) game.Game {
	return game.Ruled{Rules: graph.NewExplorer(g), At: gametest.Must(rules.EmptyBoard(rows, cols))}
}

// From Breuker, Uiterwijk and van den Herik, Solving 8 × 8 Domineering. L is the player who
// places dominoes along a column, and the rows here are those of boards with 2 to 7 rows.
func TestPublishedDomineering(t *testing.T) {
	for i, row := range []string{
		"1 1 R L 1 1",
		"1 1 R R R R",
		"L L 1 L 1 L",
		"R L R 2 R R",
		"1 L 1 L 1 L",
		"1 L R L R 1",
	} {
		for j, want := range strings.Fields(row) {
			prospects := gametest.Must(new(analysis.Analyzer).Prospects(ctx, emptyBoard(rules.Domineering(), i+2, j+2)))
			if prospects[strings.Index("LR12", want)] != solve.Win {
				t.Errorf("%d × %d: got %v, want the winner %s", i+2, j+2, prospects, want)
			}
		}
	}
}

// The first player wins (xo)ⁿ unless n is 3 (Albert, Grossman, Nowakowski and Wolfe, An
// Introduction to Clobber), and the nim values are from Lemoine and Viennot, Nimbers are inevitable.
func TestPublishedClobberAndCram(t *testing.T) {
	var a analysis.Analyzer
	for n := 1; n <= 18; n++ {
		got := gametest.Must(a.Outcome(ctx, onBoard(rules.Clobber(), strings.Repeat("xo", n)), analysis.Play{}))
		if (got == solve.Win) != (n != 3) {
			t.Errorf("(xo)^%d: got %v", n, got)
		}
	}
	for size, want := range map[[2]int]string{{4, 7}: "3", {5, 5}: "0"} {
		if got := gametest.Must(a.NimValue(ctx, emptyBoard(rules.Cram(), size[0], size[1]))); got.String() != want {
			t.Errorf("Cram %v: got %v, want %s", size, got, want)
		}
	}
}

func TestDescentAgreesWithListing(t *testing.T) {
	each(1500, func(rng *rand.Rand) {
		shape := gametest.Shape{Size: 5, Partizan: rng.IntN(2) == 0, Ends: rng.IntN(3) > 0}
		g := draw(rng, shape)
		for range rng.IntN(3) {
			shape.Ends = true // sums of many cycles are slow to search depth first
			g = add(g, draw(rng, shape))
		}
		play := analysis.Play{First: graph.Player(rng.IntN(2)), Misere: rng.IntN(3) == 0}
		want := newReferee(g, play.Misere).outcome(g, play.First)
		if got, err := analysis.ByDepthFirst(ctx, g, play); got != want || err != nil {
			t.Fatalf("%s, %+v: got %v, %v; want %v", show(g), play, got, err, want)
		}
	})
}

// Whatever the loser tries, the winner's moves end the game.
func TestLargeBoardsCanBePlayed(t *testing.T) {
	mixed := func(rows, cols int) game.Game {
		return add(game.Neg(emptyBoard(rules.Domineering(), rows, cols)), onBoard(rules.Clobber(), "xoxo|oxox"), game.Heap(big.NewInt(2)))
	}
	clobber := onBoard(rules.Clobber(), "xxoxxxx|xoxxxox|ooxoxxx")
	for misere, starts := range map[bool][]game.Game{
		false: {emptyBoard(rules.Domineering(), 6, 6), mixed(6, 5), clobber},
		true:  {emptyBoard(rules.Domineering(), 5, 5), mixed(2, 8), clobber},
	} {
		for _, start := range starts {
			var a analysis.Analyzer
			rng := rand.New(rand.NewPCG(1, 2))
			g, play := start, analysis.Play{Misere: misere}
			winner := play.First
			if gametest.Must(a.Outcome(ctx, g, play)) == solve.Lose {
				winner = winner.Opponent()
			}
			for ; ; play = play.Next() {
				options := gametest.Must(g.Options(ctx, play.First))
				if len(options) == 0 {
					break
				}
				if play.First == winner {
					g = gametest.Must(a.BestMove(ctx, g, play))
				} else {
					g = options[rng.IntN(len(options))]
				}
			}
			if (play.First == winner) != misere {
				t.Errorf("%s, misère %v: %v was to win, and ended at %s", show(start), misere, winner, show(g))
			}
		}
	}
}
