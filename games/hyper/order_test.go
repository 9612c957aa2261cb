package hyper_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/hyper"
	"hypergame/games/job"
)

// An orderGame lists Left's and Right's options for each position. It starts at 0.
type orderGame [][2][]int

func (g orderGame) graph() *graph.Graph {
	moves := []graph.Relation{{First: []uint32{0}}, {First: []uint32{0}}}
	for _, options := range g {
		for player := range moves {
			r := &moves[player]
			for _, w := range slices.Compact(slices.Sorted(slices.Values(options[player]))) {
				r.To = append(r.To, graph.Node(w))
			}
			r.First = append(r.First, uint32(len(r.To)))
		}
	}
	built, err := graph.New(context.Background(), graph.Numbered(len(g)), moves...)
	if err != nil {
		panic(err)
	}
	return built
}

func randomOrderGame(rng *rand.Rand, size int) orderGame {
	g := make(orderGame, 1+rng.IntN(size))
	for v := range g {
		for player := range 2 {
			for range rng.IntN(3) {
				g[v][player] = append(g[v][player], rng.IntN(len(g)))
			}
		}
	}
	return g
}

func (g orderGame) plus(h orderGame) orderGame {
	sum := make(orderGame, len(g)*len(h))
	for v := range sum {
		x, y := v/len(h), v%len(h)
		for player := range 2 {
			for _, w := range g[x][player] {
				sum[v][player] = append(sum[v][player], w*len(h)+y)
			}
			for _, w := range h[y][player] {
				sum[v][player] = append(sum[v][player], x*len(h)+w)
			}
		}
	}
	return sum
}

// scores returns 1, 0 or -1 as Left wins, draws or loses, for each first player.
func (g orderGame) scores() [2]int {
	score := make([][2]int, len(g))
	for changed := true; changed; {
		changed = false
		for v, options := range g {
			next := [2]int{-1, 1}
			for _, w := range options[graph.Left] {
				next[graph.Left] = max(next[graph.Left], score[w][graph.Right])
			}
			for _, w := range options[graph.Right] {
				next[graph.Right] = min(next[graph.Right], score[w][graph.Left])
			}
			score[v], changed = next, changed || next != score[v]
		}
	}
	return score[0]
}

// survivesByDefinition evaluates the nested fixed point of one Büchi game, in
// which moves in g are progress if inG, and else moves in h.
func (g orderGame) survivesByDefinition(h orderGame, inG bool) bool {
	type state struct{ x, y, mover int }
	var outer map[state]bool // nil stands for all states
	for {
		inner := map[state]bool{}
		good := func(s state, progress bool) bool { return inner[s] || progress && (outer == nil || outer[s]) }
		for size := -1; size != len(inner); {
			size = len(inner)
			for i := range 2 * len(g) * len(h) {
				s := state{i / 2 / len(h), i / 2 % len(h), i % 2}
				var results []bool
				for _, x := range g[s.x][s.mover] {
					results = append(results, good(state{x, s.y, 1 - s.mover}, inG))
				}
				for _, y := range h[s.y][1-s.mover] {
					results = append(results, good(state{s.x, y, 1 - s.mover}, !inG))
				}
				if s.mover == 0 && slices.Contains(results, true) || s.mover == 1 && !slices.Contains(results, false) {
					inner[s] = true
				}
			}
		}
		if outer != nil && len(inner) == len(outer) {
			return inner[state{0, 0, 1}]
		}
		outer = inner
	}
}

func (g orderGame) atLeast(h orderGame) bool {
	holds, err := hyper.AtLeast(context.Background(), g.graph(), 0, h.graph(), 0)
	if err != nil {
		panic(err)
	}
	return holds
}

func TestAtLeastSolvesBothBuchiGames(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		g, h := randomOrderGame(rng, 6), randomOrderGame(rng, 6)
		if want := g.survivesByDefinition(h, true) && g.survivesByDefinition(h, false); g.atLeast(h) != want {
			t.Fatalf("%v >= %v should be %v", g, h, want)
		}
	}
}

// Either no third game tells against g >= h, or one does.
func TestAtLeastIsTheOrderOfAllSums(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 600 {
		g, h := randomOrderGame(rng, 3), randomOrderGame(rng, 3)
		holds, refuted := g.atLeast(h), false
		tries := map[bool]int{true: 60, false: 100_000}[holds]
		for try := 0; try < tries && !refuted; try++ {
			z := randomOrderGame(rng, 6)
			with, without := g.plus(z).scores(), h.plus(z).scores()
			refuted = with[0] < without[0] || with[1] < without[1]
		}
		if holds == refuted {
			t.Fatalf("%v >= %v is said to be %v", g, h, holds)
		}
	}
}

func TestAtLeastIsAPreorderThatSumsPreserve(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 2000 {
		f, g, h := randomOrderGame(rng, 5), randomOrderGame(rng, 5), randomOrderGame(rng, 5)
		if !f.atLeast(f) || f.atLeast(g) && (g.atLeast(h) && !f.atLeast(h) || !f.plus(h).atLeast(h.plus(g))) {
			t.Fatalf("a law fails for %v, %v and %v", f, g, h)
		}
	}
}

func TestAtLeastWithinOneGraph(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 2000 {
		game := randomOrderGame(rng, 6)
		g, y := game.graph(), graph.Node(len(game)-1)
		got, _ := hyper.AtLeast(t.Context(), g, 0, g, y)
		if want, _ := hyper.AtLeast(t.Context(), g, 0, game.graph(), y); got != want {
			t.Fatalf("in %v, 0 >= %d should be %v", game, y, want)
		}
	}
}

func TestAtLeastStops(t *testing.T) {
	ring := make(orderGame, 2000)
	for v := range ring {
		ring[v] = [2][]int{{(v + 1) % len(ring)}, {(v + 7) % len(ring)}}
	}
	g, h := ring.graph(), ring.graph()
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := hyper.AtLeast(cancelled, g, 0, h, 0); !errors.Is(err, context.Canceled) {
		t.Errorf("after an interrupt: %v", err)
	}
	if _, err := hyper.AtLeast(job.WithBudget(t.Context(), 1<<20), g, 0, h, 0); !job.OverBudget(err) {
		t.Errorf("with no memory: %v", err)
	}
	if _, err := hyper.AtLeast(t.Context(), g, 0, h, 2000); err == nil {
		t.Error("a missing node is accepted")
	}
}

func ExampleAtLeast() {
	// Position 0 is on = {on|}, 1 is dud = {dud|dud}, and 2 is zero.
	ctx := context.Background()
	g, _ := graph.New(ctx, graph.Numbered(3),
		graph.Relation{First: []uint32{0, 1, 2, 2}, To: []graph.Node{0, 1}},
		graph.Relation{First: []uint32{0, 0, 1, 1}, To: []graph.Node{1}})
	fmt.Println(hyper.AtLeast(ctx, g, 0, g, 1))
	fmt.Println(hyper.AtLeast(ctx, g, 1, g, 2))
	// Output:
	// true <nil>
	// false <nil>
}
