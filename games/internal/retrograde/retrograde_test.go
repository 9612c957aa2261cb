package retrograde

import (
	"context"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/internal/gametest"
	"hypergame/games/job"
)

// expected solves g naively, with a real move to itself at each safe node.
func expected(g Game) []int32 {
	rows := make([][]graph.Node, g.Len())
	for v := range graph.Node(g.Len()) {
		rows[v] = slices.Clone(g.From(v))
		if g.safe(v) && !slices.Contains(rows[v], v) {
			rows[v] = append(rows[v], v)
		}
	}
	_, depths := gametest.Minimax(gametest.Rows(rows), false)
	want := make([]int32, len(depths))
	for v, d := range depths {
		want[v] = int32(d)
	}
	return want
}

func someSafe(rng *rand.Rand, n int) bitset.Set {
	if rng.IntN(2) == 0 {
		return nil
	}
	safe := bitset.New(n)
	for range n / 8 {
		safe.Add(rng.Int32N(int32(n)))
	}
	return safe
}

func checkMethods(t *testing.T, g Game) {
	t.Helper()
	want := expected(g)
	type method func(context.Context, *job.Meter, Game, []int32) error
	passes := func(p plan) method {
		return func(ctx context.Context, meter *job.Meter, g Game, depth []int32) error {
			return iterate(ctx, meter, g, depth, p)
		}
	}
	for name, by := range map[string]method{"solve": solve, "two rounds": passes(plan{2, 3}), "passes": passes(plan{1000, 2}), "countDown": countDown} {
		got := make([]int32, g.Len())
		if err := by(t.Context(), job.Start(t.Context(), "", ""), g, got); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%s differs from the definition on %d positions, %d moves", name, g.Len(), len(g.To))
		}
	}
}

func TestMethodsOnSmallGraphs(t *testing.T) {
	for _, shape := range []gametest.Shape{{Size: 8}, {Size: 150}, {Size: 40, Ends: true}} {
		for g, rng := range shape.Graphs(200) {
			checkMethods(t, Game{g.Relation(graph.Left), someSafe(rng, g.Len())})
		}
	}
}

func TestMethodsOnManyBlocks(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, cores := range []int{1, 4} {
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
		for _, mean := range []float64{0, 0.5, 2.5, 2.72, 4, 8} {
			g := gametest.Must(graph.Random(t.Context(), 5*block+17, mean, rng.Uint64()))
			checkMethods(t, Game{g.Relation(graph.Left), someSafe(rng, g.Len())})
		}
	}
}

func TestLongRows(t *testing.T) {
	g := gametest.Must(graph.Random(t.Context(), 600, 40, 1))
	g = gametest.Must(g.Filter(t.Context(), func(from, _ graph.Node) bool { return from%37 != 0 }))
	checkMethods(t, Game{Relation: g.Relation(graph.Left)})
}

// A deep game in no useful order has to go from passes to counters.
func TestShuffledChain(t *testing.T) {
	const n = 4 * block
	node := rand.New(rand.NewPCG(3, 4)).Perm(n)
	rows := make([][]graph.Node, n)
	for k := 1; k < n; k++ {
		rows[node[k]] = []graph.Node{graph.Node(node[k-1])}
	}
	depth := gametest.Must(Depths(context.Background(), Game{Relation: gametest.Rows(rows).Relation(graph.Left)}))
	for k, v := range node {
		if int(depth[v]) != k {
			t.Fatalf("link %d has depth %d", k, depth[v])
		}
	}
}

// Layers of every thickness, with rows that are longer than a batch has room for.
func TestHubs(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	rows := make([][]graph.Node, 3*block)
	for v := 50; v < len(rows); v++ {
		rows[v] = []graph.Node{rng.Int32N(3) + 48, rng.Int32N(int32(len(rows)-51)) + 51}[rng.IntN(2):]
	}
	checkMethods(t, Game{Relation: gametest.Rows(rows).Relation(graph.Left)})
}

func TestPassesSaveMemory(t *testing.T) {
	g := Game{Relation: gametest.Must(graph.Random(t.Context(), 300_000, 4, 1)).Relation(graph.Left)}
	want := gametest.Must(Depths(t.Context(), g))
	runtime.GC()
	tight := job.WithBudget(t.Context(), job.InUse()+4*int64(len(g.To)))
	if got, err := Depths(tight, g); err != nil || !slices.Equal(got, want) {
		t.Errorf("with no room for the reversed moves: %v", err)
	}
}
