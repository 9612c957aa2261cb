package fixpoint_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"hypergame/games/fixpoint"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
)

func must[T any](v T, err error) T { return gametest.Must(v, err) }

func anyRelation(g *graph.Graph, rng *rand.Rand) fixpoint.Relation {
	pairs := make([][2]graph.Node, rng.IntN(3*g.Len()))
	for i := range pairs {
		pairs[i] = [2]graph.Node{rng.Int32N(int32(g.Len())), rng.Int32N(int32(g.Len()))}
	}
	return must(fixpoint.Pairs(ctx, g, pairs))
}

// agrees compares a relation with its definition, entry by entry.
func agrees(r fixpoint.Relation, holds func(i, j int) bool) bool {
	n, count := r.Graph().Len(), 0
	for k := range n * n {
		if holds(k/n, k%n) != (r.At(k/n, k%n) == 1) {
			return false
		}
		count += int(r.At(k/n, k%n))
	}
	return count == r.Len()
}

func TestTheCalculusOfRelations(t *testing.T) {
	for g, rng := range (gametest.Shape{Size: 20}).Graphs(200) {
		engine := []fixpoint.Engine{fixpoint.Dense, fixpoint.Sparse}[rng.IntN(2)]
		r, s, q, x := fixpoint.Moves(g), anyRelation(g, rng), anyRelation(g, rng), anyPredicate(g, rng)
		then := func(a, b fixpoint.Relation) fixpoint.Relation { return must(a.Compose(ctx, b, engine)) }
		within := func(a, b fixpoint.Relation) bool { return must(a.Without(ctx, b)).Len() == 0 }
		some := func(a fixpoint.Relation) fixpoint.Transformer { return must(a.Some(ctx)) }
		converse := func(a fixpoint.Relation) fixpoint.Relation { return must(a.Converse(ctx)) }
		var paths mat.Dense
		paths.Mul(r, s)
		reach := must(fixpoint.Least(ctx, must(fixpoint.Always(x).Or(ctx, some(r)))))
		y := anyPredicate(g, rng).Or(apply(some(converse(r)), x.And(anyPredicate(g, rng).Or(anyPredicate(g, rng)))))
		for law, holds := range map[string]bool{
			"union":        agrees(must(r.Or(ctx, s)), func(i, j int) bool { return r.At(i, j)+s.At(i, j) > 0 }),
			"intersection": agrees(must(r.And(ctx, s)), func(i, j int) bool { return r.At(i, j)*s.At(i, j) > 0 }),
			"difference":   agrees(must(r.Without(ctx, s)), func(i, j int) bool { return r.At(i, j) > s.At(i, j) }),
			"complement":   agrees(must(r.Not(ctx)), func(i, j int) bool { return r.At(i, j) == 0 }),
			"converse":     mat.Equal(converse(r), r.T()),
			"composition":  agrees(then(r, s), func(i, j int) bool { return paths.At(i, j) > 0 }),
			"closure": agrees(must(r.Closure(ctx)), func(i, j int) bool {
				return must(fixpoint.Least(ctx, must(fixpoint.Always(fixpoint.Of(g, graph.Node(j))).Or(ctx, fixpoint.Some(g))))).Holds(graph.Node(i))
			}),

			"associativity":  mat.Equal(then(then(r, s), q), then(r, then(s, q))),
			"contravariance": mat.Equal(converse(then(r, s)), then(converse(s), converse(r))),
			"Dedekind":       within(must(then(r, s).And(ctx, q)), then(r, must(s.And(ctx, then(converse(r), q))))),
			"Schröder":       within(then(converse(r), must(then(r, s).Not(ctx))), must(s.Not(ctx))),

			"Some of a composition": apply(some(then(r, s)), x).Equal(apply(some(r), apply(some(s), x))),
			"Some of a union":       apply(some(must(r.Or(ctx, s))), x).Equal(apply(must(some(r).Or(ctx, some(s))), x)),
			"All of a union": apply(some(must(r.Or(ctx, s))).Conjugate(), x).Equal(
				apply(must(some(r).Conjugate().And(ctx, some(s).Conjugate())), x)),
			"Some of a closure": apply(some(must(r.Closure(ctx))), x).Equal(reach),
			"Galois connection": apply(some(converse(r)), x).Implies(y) == x.Implies(apply(some(r).Conjugate(), y)),
		} {
			if !holds {
				t.Fatalf("%s fails on %v", law, g.Relation(graph.Left))
			}
		}
	}
}

func TestRelationsAreRenumbered(t *testing.T) {
	var b graph.Builder
	for _, p := range []int64{2, 0, 1} {
		must(b.Add(ctx, graph.Int(p)))
	}
	r := fixpoint.Moves(gametest.Rows([][]graph.Node{{1}, {2}, {}}))
	if got := must(r.On(ctx, must(b.Graph(ctx, true)))); !mat.Equal(got, mat.NewDense(3, 3, []float64{0, 0, 0, 0, 0, 1, 1, 0, 0})) {
		t.Errorf("got\n%v", mat.Formatted(got))
	}
	if _, err := r.On(ctx, gametest.Rows([][]graph.Node{{}})); err == nil {
		t.Error("other positions were accepted")
	}
}

func TestKernelsAreTheSolutions(t *testing.T) {
	for g := range (gametest.Shape{Size: 9}).Graphs(500) {
		p := newPaper(g)
		var got, want []int
		for bits := range 1 << g.Len() {
			if l := where(g, func(v graph.Node) bool { return bits>>v&1 == 1 }); l.Not().Equal(apply(p.some, l)) {
				want = append(want, bits)
			}
		}
		for _, l := range must(fixpoint.Kernels(ctx, g, math.MaxInt)) {
			bits := 0
			for v := range l.Nodes() {
				bits |= 1 << v
			}
			got = append(got, bits)
			if !p.l.Implies(l) || !l.Implies(p.nuL) {
				t.Fatalf("%b is not between μ and ν", bits)
			}
		}
		slices.Sort(got)
		if !slices.Equal(got, want) || len(must(fixpoint.Kernels(ctx, g, 1))) != min(len(want), 1) {
			t.Fatalf("got %b, want %b, on %v", got, want, g.Relation(graph.Left))
		}
	}
}

func TestKernelsOfManyCycles(t *testing.T) {
	cycles := func(last int) *graph.Graph {
		rows := make([][]graph.Node, 200+last)
		for v := range rows {
			rows[v] = []graph.Node{graph.Node(v ^ 1)}
			if v >= 200 {
				rows[v][0] = graph.Node(200 + (v-199)%last)
			}
		}
		return gametest.Rows(rows)
	}
	for last, want := range map[int]int{100_000: 5, 100_001: 0} {
		if got := len(must(fixpoint.Kernels(ctx, cycles(last), 5))); got != want {
			t.Errorf("with a cycle of %d: got %d, want %d", last, got, want)
		}
	}
}

func TestWatch(t *testing.T) {
	// Only from 2 can one come to {1, 2} again and again.
	g := gametest.Rows([][]graph.Node{{1}, {}, {2}})
	all, whole := fixpoint.Watch(ctx)
	var inner *fixpoint.Record
	must(fixpoint.Greatest(all, fixpoint.Func(g, func(ctx context.Context, x fixpoint.Predicate) (fixpoint.Predicate, error) {
		ctx, inner = fixpoint.Watch(ctx)
		again := fixpoint.Of(g, 1, 2).And(apply(fixpoint.Some(g), x))
		return fixpoint.Least(ctx, must(fixpoint.Always(again).Or(ctx, fixpoint.Some(g))))
	})))
	show := func(r *fixpoint.Record) (text string) {
		for _, s := range r.Steps {
			text += fmt.Sprintf("%c%d.%d=%d ", []rune("?μν")[s.Operator], s.Level, s.Run, s.Size)
		}
		return text
	}
	if show(whole) != "ν0.0=3 μ1.1=0 μ1.1=1 ν0.0=1 μ1.2=0 μ1.2=1 " || show(inner) != "μ0.0=0 μ0.0=1 " {
		t.Errorf("got %s and %s", show(whole), show(inner))
	}
}

func TestAUnionIteratesInLinearTime(t *testing.T) {
	rows := make([][]graph.Node, 300_000) // whole steps would take minutes
	for v := range rows[1:] {
		rows[v] = []graph.Node{graph.Node(v + 1)}
	}
	g := gametest.Rows(rows)
	end := fixpoint.Always(fixpoint.Of(g, graph.Node(g.Len()-1)))
	step := must(fixpoint.Some(g).And(ctx, fixpoint.Always(fixpoint.Of(g, 7).Not())))
	if got := must(fixpoint.Least(ctx, must(end.Or(ctx, step)))).Len(); got != g.Len()-8 {
		t.Errorf("got %d", got)
	}
}
