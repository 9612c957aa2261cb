package fixpoint_test

import (
	"context"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"hypergame/games/fixpoint"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/job"
)

// rings returns cycles of the given lengths, with a few more moves.
func rings(rng *rand.Rand, lengths ...int) *graph.Graph {
	var rows [][]graph.Node
	for _, length := range lengths {
		base := len(rows)
		for i := range length {
			rows = append(rows, []graph.Node{graph.Node(base + (i+1)%length)})
		}
	}
	for range rng.IntN(3) {
		rows = append(rows, []graph.Node{rng.Int32N(3), 3 + rng.Int32N(int32(len(rows)-3))})
	}
	return gametest.Rows(rows)
}

func TestEnginesGiveTheStepsOfTheDefinition(t *testing.T) {
	long := 0
	for g, rng := range (gametest.Shape{Size: 40}).Graphs(150) {
		if rng.IntN(3) == 0 {
			g = rings(rng, 3, 5, 7)
		}
		p := newPaper(g)
		not := gametest.Must(p.some.Compose(ctx, fixpoint.Func(g, func(_ context.Context, x fixpoint.Predicate) (fixpoint.Predicate, error) {
			return x.Not(), nil
		})))
		f := []fixpoint.Transformer{p.some, p.all, p.someAll, p.allSome, not}[rng.IntN(5)]
		if rng.IntN(2) == 0 {
			f = gametest.Must(f.Or(ctx, gametest.Must(p.allSome.And(ctx, fixpoint.Always(fixpoint.Of(g, 0))))))
		}
		starts := make([]fixpoint.Predicate, []int{1, 2, 3, 66}[rng.IntN(4)])
		for i := range starts {
			starts[i] = anyPredicate(g, rng)
		}
		dense := gametest.Must(fixpoint.Iterate(ctx, f, fixpoint.Dense, starts...))
		sparse := gametest.Must(fixpoint.Iterate(ctx, f, fixpoint.Sparse, starts...))
		for i, x := range starts {
			var steps []fixpoint.Predicate
			for ; !slices.ContainsFunc(steps, x.Equal); x = apply(f, x) {
				steps = append(steps, x)
			}
			if len(steps) > 40 {
				long++
			}
			for _, it := range []*fixpoint.Iteration{dense[i], sparse[i]} {
				if period := len(steps) - slices.IndexFunc(steps, x.Equal); it.Len() != len(steps) || it.Period() != period {
					t.Fatalf("%d steps with period %d, want %d with %d", it.Len(), it.Period(), len(steps), period)
				}
				for _, k := range rng.Perm(len(steps)) {
					if !it.Step(k).Equal(steps[k]) || it.Sizes()[k] != steps[k].Len() {
						t.Fatalf("step %d differs", k)
					}
				}
			}
		}
	}
	if long == 0 {
		t.Error("no run was long enough to go by updates")
	}
}

// Whole products or whole steps would take 10¹¹ operations or 30 GB.
func TestDeepMonotoneRunIsLinear(t *testing.T) {
	rows := make([][]graph.Node, 500_000)
	for v := 1; v < len(rows); v++ {
		rows[v] = []graph.Node{graph.Node(v - 1)}
	}
	g := gametest.Rows(rows)
	f := gametest.Must(fixpoint.Some(g).Compose(ctx, fixpoint.All(g)))
	its, err := fixpoint.Iterate(job.WithBudget(ctx, job.InUse()+200<<20), f, fixpoint.BySize, fixpoint.Constant(g, false))
	if err != nil || its[0].Len() != 250_001 || its[0].Step(1000).Len() != 1000 {
		t.Fatal(err)
	}
	if _, err := fixpoint.Iterate(ctx, f, fixpoint.Dense, fixpoint.Constant(g, false)); err == nil || !strings.Contains(err.Error(), "does not fit") {
		t.Errorf("dense: %v", err)
	}
}

func TestFixedPointsNeedMonotony(t *testing.T) {
	g := gametest.Rows([][]graph.Node{{0}})
	not := fixpoint.Func(g, func(_ context.Context, x fixpoint.Predicate) (fixpoint.Predicate, error) { return x.Not(), nil })
	for _, find := range []func(context.Context, fixpoint.Transformer) (fixpoint.Predicate, error){fixpoint.Least, fixpoint.Greatest} {
		if _, err := find(ctx, not); err == nil || !strings.Contains(err.Error(), "not monotone") {
			t.Errorf("got %v", err)
		}
	}
}

func TestPredicatesCrossBetweenOrders(t *testing.T) {
	g := gametest.Rows([][]graph.Node{{1}, {2}, {}})
	h := gametest.Must(g.Reachable(ctx, []graph.Node{2, 1, 0}, 3))
	twice := gametest.Must(fixpoint.Some(g).Compose(ctx, fixpoint.Some(h)))
	if got := apply(twice, fixpoint.Of(h, 0)); !got.Equal(fixpoint.Of(g, 0)) {
		t.Errorf("got %v", slices.Collect(got.Nodes()))
	}
	if _, err := fixpoint.Of(g, 0).On(ctx, gametest.Rows([][]graph.Node{{}})); err == nil {
		t.Error("other positions were accepted")
	}
}

func TestSpectralRadius(t *testing.T) {
	radius := func(g *graph.Graph) float64 {
		return gametest.Must(fixpoint.Moves(g).SpectralRadius(ctx))
	}
	for g := range (gametest.Shape{Size: 12}).Graphs(300) {
		var eigen mat.Eigen
		eigen.Factorize(fixpoint.Moves(g), mat.EigenNone)
		want := 0.0
		for _, value := range eigen.Values(nil) {
			want = max(want, cmplx.Abs(value))
		}
		if got := radius(g); math.Abs(got-want) > 1e-3 { // a repeated root costs gonum digits
			t.Fatalf("got %v, want %v", got, want)
		}
	}
	// Two nodes with every move between them, and a way round so long that the
	// eigenvector underflows.
	rows := [][]graph.Node{{0, 1, 2}, {0, 1}}
	for v := range graph.Node(1200) {
		rows = append(rows, []graph.Node{(v + 3) % 1202})
	}
	if got := radius(gametest.Rows(rows)); got != 2 {
		t.Errorf("got %v, want 2", got)
	}
}
