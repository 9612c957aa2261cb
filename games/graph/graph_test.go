package graph_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
)

func ExampleBuilder() {
	ctx := context.Background()
	var b graph.Builder
	for _, move := range [][2]string{{"a", "b"}, {"b", "a"}, {"a", "end"}, {"a", "b"}} {
		if err := b.Move(ctx, graph.Left, graph.String(move[0]), graph.String(move[1])); err != nil {
			panic(err)
		}
	}
	g, err := b.Graph(ctx, true)
	if err != nil {
		panic(err)
	}
	fmt.Println(g.Len(), "positions,", g.MoveCount(), "moves; from a:", g.Relation(graph.Left).From(0))
	// Output: 3 positions, 3 moves; from a: [1 2]
}

func TestBuilderKeepsFirstMentions(t *testing.T) {
	var b graph.Builder
	var want []graph.Node
	for i := range int64(300) { // a long row, which is told apart another way
		if err := b.Move(t.Context(), graph.Left, graph.Int(-1), graph.Int(i*7%100)); err != nil {
			t.Fatal(err)
		}
		if i < 100 {
			want = append(want, graph.Node(i+1))
		}
	}
	if got := gametest.Must(b.Graph(t.Context(), true)).Relation(graph.Left).From(0); !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestNewRefusesBadRelations(t *testing.T) {
	for name, r := range map[string]graph.Relation{
		"no rows":      {},
		"too few rows": {First: []uint32{0, 0}},
		"no such node": {First: []uint32{0, 1, 1}, To: []graph.Node{2}},
		"repeat":       {First: []uint32{0, 2, 2}, To: []graph.Node{1, 1}},
		"out of order": {First: []uint32{0, 2, 1}, To: []graph.Node{1}},
	} {
		if _, err := graph.New(t.Context(), graph.Numbered(2), r); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}

func TestPostorderFindsExactlyTheCycles(t *testing.T) {
	for _, shape := range []gametest.Shape{{Size: 4, Partizan: true}, {Size: 6}, {Size: 30, Partizan: true, Ends: true}} {
		for g := range shape.Graphs(300) {
			options := func(v graph.Node) []graph.Node {
				return slices.Concat(g.Relation(graph.Left).From(v), g.Relation(graph.Right).From(v))
			}
			done := map[graph.Node]bool{}
			ready := func(v graph.Node) bool {
				return !slices.ContainsFunc(options(v), func(w graph.Node) bool { return !done[w] })
			}
			for range g.Len() {
				for v := range graph.Node(g.Len()) {
					if ready(v) {
						done[v] = true
					}
				}
			}
			order, ok, err := g.Postorder(t.Context())
			if err != nil || ok != (len(done) == g.Len()) {
				t.Fatalf("ok = %v, %v for\n%s", ok, err, listing(g, g.Len()))
			}
			clear(done)
			for _, v := range order {
				done[v] = ready(v)
				if !done[v] {
					t.Fatalf("%d comes too early in %v", v, order)
				}
			}
		}
	}
}

func TestTurnsOfGraphsAndOfRulesAgree(t *testing.T) {
	for g := range (gametest.Shape{Size: 12, Partizan: true}).Graphs(100) {
		turns := gametest.Must(g.Turns(t.Context()))
		var starts []graph.Position
		for v := range graph.Node(turns.Len()) {
			starts = append(starts, turns.Position(v))
			if found := gametest.Must(turns.Find(t.Context(), starts[v])); found != v {
				t.Fatalf("%v is found at %d, not %d", starts[v], found, v)
			}
		}
		slices.Reverse(starts)
		explored := gametest.Must(graph.NewExplorer(graph.Turns(g)).Explore(t.Context(), starts, graph.MaxNodes))
		if !gametest.Must(graph.Equal(t.Context(), turns, explored)) {
			t.Fatalf("they differ on\n%s", listing(g, g.Len()))
		}
	}
}

func TestEqualSeesOneMove(t *testing.T) {
	g, h := gametest.Rows([][]graph.Node{{1}, {0}}), gametest.Rows([][]graph.Node{{1}, {1}})
	if gametest.Must(graph.Equal(t.Context(), g, h)) {
		t.Error("equal")
	}
}

func TestRandomWithDegrees(t *testing.T) {
	const n = 100_000
	probabilities := []float64{0.2, 0, 0.5, 0.3}
	g, counts := gametest.Must(graph.RandomWithDegrees(t.Context(), n, probabilities, 7)), make([]float64, 4)
	for v := range graph.Node(n) {
		counts[len(g.Relation(graph.Left).From(v))]++
	}
	for k, p := range probabilities {
		if math.Abs(counts[k]/n-p) > 0.005 {
			t.Errorf("%v positions have %d moves, and the probability is %v", counts[k], k, p)
		}
	}
	for _, bad := range [][]float64{nil, {0.5}, {2, -1}, {math.NaN()}} {
		if _, err := graph.RandomWithDegrees(t.Context(), 10, bad, 0); err == nil {
			t.Errorf("%v: no error", bad)
		}
	}
}

func TestRandomIsPoissonAndStable(t *testing.T) {
	const n = 100_000
	g := gametest.Must(graph.Random(t.Context(), n, 2, 7))
	dead := 0
	for v := range graph.Node(n) {
		if len(g.Relation(graph.Left).From(v)) == 0 {
			dead++
		}
	}
	if math.Abs(float64(g.MoveCount())/n-2) > 0.02 || math.Abs(float64(dead)/n-math.Exp(-2)) > 0.005 {
		t.Errorf("%d moves and %d dead ends", g.MoveCount(), dead)
	}
	// Notebooks rely on the stream, which a new gonum or Go could change.
	for mean, want := range map[float64]string{2: "2015 [23 701 306]", 30: "29511 [715 23 701]"} {
		r := gametest.Must(graph.Random(t.Context(), 1000, mean, 1)).Relation(graph.Left)
		if got := fmt.Sprint(len(r.To), r.To[:3]); got != want {
			t.Errorf("mean %g: got %s, want %s", mean, got, want)
		}
	}
	for _, mean := range []float64{-1, math.NaN(), math.Inf(1), 1e18} {
		if _, err := graph.Random(t.Context(), 10, mean, 0); err == nil {
			t.Errorf("mean %g: no error", mean)
		}
	}
}
