package solve_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/solve"
)

func ExampleGraph() {
	// 0 can move to the dead end 2, and 1 only to 0 or to itself.
	moves := graph.Relation{First: []uint32{0, 2, 4, 4}, To: []graph.Node{1, 2, 0, 1}}
	g, err := graph.New(context.Background(), graph.Numbered(3), moves)
	if err != nil {
		panic(err)
	}
	s, err := solve.Graph(context.Background(), g, false)
	if err != nil {
		panic(err)
	}
	fmt.Println(s.Outcome(0), s.Outcome(1), s.Outcome(2), "best move:", s.Move(0))
	// Output: win draw lose best move: 2
}

func TestAgainstMinimax(t *testing.T) {
	for _, shape := range []gametest.Shape{{Size: 7}, {Size: 60}, {Size: 30, Ends: true}} {
		for g, rng := range shape.Graphs(300) {
			misere := rng.IntN(2) == 0
			s := gametest.Must(solve.Graph(t.Context(), g, misere))
			won, depths := gametest.Minimax(g, misere)
			for v := range graph.Node(g.Len()) {
				want := map[bool]solve.Outcome{true: solve.Win, false: solve.Lose}[won[v]]
				if depths[v] < 0 {
					want = solve.Draw
				}
				if depth, _ := s.Depth(v); s.Outcome(v) != want || depth != depths[v] {
					t.Fatalf("node %d: %v in %d, want %v in %d", v, s.Outcome(v), depth, want, depths[v])
				}
				w, options := s.Move(v), g.Relation(graph.Left).From(v)
				if len(options) == 0 && w == graph.NoNode {
					continue
				}
				if !slices.Contains(options, w) || depths[w] != max(depths[v]-1, -1) {
					t.Fatalf("node %d: the move to %d is not best", v, w)
				}
			}
		}
	}
}

func TestRestoreTakesOnlyTheTruth(t *testing.T) {
	for g, rng := range (gametest.Shape{Size: 10}).Graphs(500) {
		misere := rng.IntN(2) == 0
		depths := slices.Clone(gametest.Must(solve.Graph(t.Context(), g, misere)).Depths())
		if _, err := solve.Restore(t.Context(), g, misere, depths); err != nil {
			t.Fatal(err)
		}
		v := rng.IntN(g.Len())
		depths[v] = (depths[v]+3+rng.Int32N(11))%12 - 2
		if _, err := solve.Restore(t.Context(), g, misere, depths); err == nil {
			t.Fatalf("accepted %v", depths)
		}
	}
}

func TestPartClaimsOnlyWhatIsTrue(t *testing.T) {
	claims := map[solve.Outcome]int{}
	for g, rng := range (gametest.Shape{Size: 16}).Graphs(3000) {
		misere, known := rng.IntN(2) == 0, 1+rng.IntN(g.Len())
		whole := gametest.Must(solve.Graph(t.Context(), g, misere))
		part := gametest.Must(graph.NewExplorer(g).Search(t.Context(), []graph.Position{g.Position(0)}, known))
		p := gametest.Must(solve.Part(t.Context(), part, known, misere))
		inWhole := func(v graph.Node) solve.Outcome {
			return whole.Outcome(gametest.Must(g.Node(t.Context(), part.Position(v))))
		}
		for v := range graph.Node(part.Len()) {
			o := p.Outcome(v)
			if !p.Complete() {
				claims[o]++
			} else if o == solve.Unknown {
				t.Fatal("unknown in a whole graph")
			}
			if o == solve.Unknown {
				continue
			}
			if w := p.Move(v); o != inWhole(v) || w != graph.NoNode && inWhole(w) != solve.Win+solve.Lose-o {
				t.Fatalf("node %d: claimed %v by a move to %d, but it is %v", v, o, w, inWhole(v))
			}
		}
	}
	if len(claims) != 4 {
		t.Errorf("the cut-off searches gave only %v", claims)
	}
}

// The cycle keeps the chain from being solved in one pass.
func TestChainOfTenMillion(t *testing.T) {
	const n = 10_000_000
	r := graph.Relation{First: make([]uint32, n+1), To: make([]graph.Node, n)}
	for v := 1; v < n; v++ {
		r.First[v+1], r.To[v-1] = uint32(v), graph.Node(v-1)
	}
	r.First[n], r.To[n-1] = n, n-1
	s := gametest.Must(solve.Graph(t.Context(), gametest.Must(graph.New(t.Context(), graph.Numbered(n), r)), false))
	if depth, _ := s.Depth(n - 1); depth != n-1 || s.Census().Win != n/2 {
		t.Errorf("depth %d with %d wins", depth, s.Census().Win)
	}
}

// With Poisson(λ) moves the shares tend to the least solution of
// W = 1 − exp(−λL), L = exp(−λ(1 − W)).
func TestRandomGraphsFollowTheLimit(t *testing.T) {
	const n = 300_000
	for _, mean := range []float64{1, 2, 4} {
		var w, l float64
		for range 1000 {
			w, l = 1-math.Exp(-mean*l), math.Exp(-mean*(1-w))
		}
		c := gametest.Must(solve.Graph(t.Context(), gametest.Must(graph.Random(t.Context(), n, mean, 1)), false)).Census()
		if math.Abs(float64(c.Win)/n-w) > 0.01 || math.Abs(float64(c.Lose)/n-l) > 0.01 {
			t.Errorf("mean %g: %d won and %d lost, want shares %.3f and %.3f", mean, c.Win, c.Lose, w, l)
		}
	}
}
