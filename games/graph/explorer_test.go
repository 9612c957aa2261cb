package graph_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/job"
)

// counted is a graph as rules that note what they are asked.
type counted struct {
	*graph.Graph
	asked  map[graph.Position]int
	before func() error
}

func (c *counted) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	if c.before != nil {
		if err := c.before(); err != nil {
			return err
		}
	}
	for _, p := range from {
		c.asked[p] += int(1 - player)
	}
	return c.Graph.Moves(ctx, player, from, out)
}

// listing writes the first n positions of g with their options.
func listing(g *graph.Graph, n int) string {
	var text strings.Builder
	for v := range graph.Node(g.Len()) {
		fmt.Fprint(&text, g.Position(v), ":")
		for _, player := range graph.Players(g.Impartial()) {
			for _, w := range g.Relation(player).From(v) {
				if int(v) < n {
					fmt.Fprint(&text, " ", player, g.Position(w))
				}
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}

// breadthFirst is the listing that a search of n positions should give.
func breadthFirst(g *graph.Graph, start graph.Node, n int) string {
	var text strings.Builder
	order := []graph.Node{start}
	for i := 0; i < len(order); i++ {
		fmt.Fprint(&text, order[i], ":")
		for _, player := range graph.Players(g.Impartial()) {
			for _, w := range g.Relation(player).From(order[i]) {
				if i < n {
					fmt.Fprint(&text, " ", player, w)
					if !slices.Contains(order, w) {
						order = append(order, w)
					}
				}
			}
		}
		text.WriteString("\n")
	}
	return text.String()
}

func TestWalksDoNotDependOnEarlierOnes(t *testing.T) {
	for _, partizan := range []bool{false, true} {
		for g, rng := range (gametest.Shape{Size: 40, Partizan: partizan}).Graphs(200) {
			rules := &counted{Graph: g, asked: map[graph.Position]int{}}
			e := graph.NewExplorer(rules)
			start := rng.Int32N(int32(g.Len()))
			for range 6 {
				if rng.IntN(3) == 0 {
					start = rng.Int32N(int32(g.Len()))
				}
				if rng.IntN(4) == 0 {
					gametest.Must(graph.OptionsOf(t.Context(), e, graph.Right, g.Position(rng.Int32N(int32(g.Len())))))
				}
				n := 1 + rng.IntN(50)
				part := gametest.Must(e.Search(t.Context(), []graph.Position{g.Position(start)}, n))
				if got, want := listing(part, g.Len()), breadthFirst(g, start, n); got != want {
					t.Fatalf("got\n%swant\n%s", got, want)
				}
			}
			if got := gametest.Must(g.Reachable(t.Context(), []graph.Node{start}, g.Len())); listing(got, g.Len()) != breadthFirst(g, start, g.Len()) {
				t.Fatalf("Reachable gives\n%s", listing(got, g.Len()))
			}
			for p, times := range rules.asked {
				if times > 1 {
					t.Fatalf("the rules were asked about %v %d times", p, times)
				}
			}
		}
	}
}

func TestInterruptedWalkGoesOn(t *testing.T) {
	g := gametest.Must(graph.Random(t.Context(), 30_000, 3, 1))
	starts := []graph.Position{graph.Int(0), graph.Int(1), graph.Int(2)}
	want := gametest.Must(graph.NewExplorer(g).Explore(t.Context(), starts, graph.MaxNodes))

	rules := &counted{Graph: g, asked: map[graph.Position]int{}}
	e := graph.NewExplorer(rules)
	for stops := 0; ; stops++ {
		ctx, cancel := context.WithCancel(t.Context())
		batches := 0
		rules.before = func() error {
			batches++
			if batches == 4 {
				cancel()
			}
			return ctx.Err()
		}
		got, err := e.Explore(ctx, starts, graph.MaxNodes)
		cancel()
		if errors.Is(err, context.Canceled) {
			continue
		}
		if err != nil || stops == 0 || listing(got, got.Len()) != listing(want, want.Len()) {
			t.Fatalf("after %d stops: %v", stops, err)
		}
		break
	}
	for p, times := range rules.asked {
		if times > 1 {
			t.Fatalf("the rules were asked about %v %d times", p, times)
		}
	}
}

// tree is the infinite binary tree.
type tree struct{}

func (tree) Impartial() bool { return true }

func (tree) Moves(_ context.Context, _ graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		n, _ := p.Int()
		out.AddInt(2 * n)
		out.AddInt(2*n + 1)
		out.AddInt(2 * n)
		out.Next()
	}
	return nil
}

func TestInfiniteGamesFail(t *testing.T) {
	e, root := graph.NewExplorer(tree{}), []graph.Position{graph.Int(1)}
	if _, err := e.Explore(t.Context(), root, 1000); err == nil || err.Error() != "the game has more than the limit of 1,000 positions" {
		t.Errorf("with a limit: %v", err)
	}
	ctx := job.WithBudget(t.Context(), job.InUse()+30<<20)
	if _, err := e.Explore(ctx, root, graph.MaxNodes); !job.OverBudget(err) || !strings.Contains(err.Error(), "stopped exploring after") {
		t.Errorf("with a budget: %v", err)
	}
	if part, err := e.Search(ctx, root, 100_000); err != nil || part.MoveCount() != 200_000 {
		t.Errorf("afterwards: %v", err)
	}
}

func TestLimitIsExact(t *testing.T) {
	g := gametest.Rows([][]graph.Node{{1}, {2}, {}})
	for limit, fits := range map[int]bool{2: false, 3: true} {
		if _, err := graph.NewExplorer(g).Explore(t.Context(), []graph.Position{graph.Int(0)}, limit); (err == nil) != fits {
			t.Errorf("limit %d: %v", limit, err)
		}
	}
}
