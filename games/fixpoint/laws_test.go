package fixpoint_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"hypergame/games/fixpoint"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/solve"
)

func ExampleLeast() {
	ctx := context.Background()
	g, err := graph.New(ctx, graph.Numbered(4), graph.Relation{First: []uint32{0, 1, 2, 2, 3}, To: []graph.Node{1, 2, 3}})
	if err != nil {
		panic(err)
	}
	allSome, err := fixpoint.All(g).Compose(ctx, fixpoint.Some(g))
	if err != nil {
		panic(err)
	}
	lost, err := fixpoint.Least(ctx, allSome)
	if err != nil {
		panic(err)
	}
	fmt.Println(slices.Collect(lost.Nodes()))
	// Output: [0 2]
}

var ctx = context.Background()

func apply(f fixpoint.Transformer, p fixpoint.Predicate) fixpoint.Predicate {
	return gametest.Must(f.Apply(ctx, p))
}

func where(g *graph.Graph, holds func(graph.Node) bool) fixpoint.Predicate {
	return gametest.Must(fixpoint.Where(ctx, g, func(v graph.Node) (bool, error) { return holds(v), nil }))
}

func anyPredicate(g *graph.Graph, rng *rand.Rand) fixpoint.Predicate {
	return where(g, func(graph.Node) bool { return rng.IntN(2) == 0 })
}

// paper holds the names of Backhouse and Michaelis for one graph.
type paper struct {
	some, all, someAll, allSome fixpoint.Transformer
	w, l, nuW, nuL, u           fixpoint.Predicate
}

func newPaper(g *graph.Graph) (p paper) {
	p.some, p.all = fixpoint.Some(g), fixpoint.All(g)
	p.someAll, p.allSome = gametest.Must(p.some.Compose(ctx, p.all)), gametest.Must(p.all.Compose(ctx, p.some))
	p.w, p.l = gametest.Must(fixpoint.Least(ctx, p.someAll)), gametest.Must(fixpoint.Least(ctx, p.allSome))
	p.nuW, p.nuL = gametest.Must(fixpoint.Greatest(ctx, p.someAll)), gametest.Must(fixpoint.Greatest(ctx, p.allSome))
	p.u = p.w.Or(p.l)
	return p
}

func TestTheLawsOfThePaper(t *testing.T) {
	for _, shape := range []gametest.Shape{{Size: 8}, {Size: 150}} { // for each engine
		for g, rng := range shape.Graphs(200) {
			p, x := newPaper(g), anyPredicate(g, rng)
			s := gametest.Must(solve.Graph(ctx, g, false))
			tr := newPaper(gametest.Must(fixpoint.Truncate(ctx, g)))
			options := g.Relation(graph.Left).From
			stalemate := p.nuW.And(p.nuL)
			founded := gametest.Must(fixpoint.Least(ctx, p.all))
			_, ends, _ := g.Postorder(ctx)
			for law, holds := range map[string]bool{
				"(1) and (2)": p.w.Implies(apply(p.some, p.l)) && p.l.Implies(apply(p.all, p.w)),

				"(3)": apply(p.some, x).Equal(where(g, func(v graph.Node) bool { return slices.ContainsFunc(options(v), x.Holds) })),
				"(4)": apply(p.all, x).Equal(where(g, func(v graph.Node) bool { return !slices.ContainsFunc(options(v), x.Not().Holds) })),
				"(5)": apply(p.all, x).Equal(apply(p.some, x.Not()).Not()) && apply(p.someAll.Conjugate(), x).Equal(apply(p.allSome, x)),
				"(6)": apply(p.allSome, x).Not().Equal(apply(p.someAll, x.Not())) && apply(p.someAll, x).Not().Equal(apply(p.allSome, x.Not())),
				"(7)": p.w.Not().Equal(p.nuL) && p.l.Not().Equal(p.nuW),

				"Lemma 8": p.w.Len()+p.l.Len()+stalemate.Len() == g.Len() && p.u.Or(stalemate).Everywhere(),
				"(9) μ":   p.w.Equal(apply(p.some, p.l)) && p.l.Equal(apply(p.all, p.w)),
				"(9) ν":   p.nuW.Equal(apply(p.some, p.nuL)) && p.nuL.Equal(apply(p.all, p.nuW)),
				"(10)":    p.u.Equal(where(g, func(v graph.Node) bool { return p.w.Holds(v) == p.nuW.Holds(v) && p.l.Holds(v) == p.nuL.Holds(v) })),
				"(11)":    p.u.Equal(p.w.Xor(p.nuW).Not()),
				"(12)":    p.u.Everywhere() == p.w.Equal(p.nuW),
				"(13)":    p.u.Not().Equal(stalemate),

				"Lemma 14": stalemate.Implies(apply(p.some, stalemate)) && stalemate.Implies(apply(p.all, stalemate.Or(p.w))) &&
					p.l.Implies(apply(p.all, p.w)),
				"Theorem 15": p.w.Equal(where(g, func(v graph.Node) bool { return s.Outcome(v) == solve.Win })) &&
					p.l.Equal(where(g, func(v graph.Node) bool { return s.Outcome(v) == solve.Lose })),
				"well-founded": founded.Implies(p.u) && founded.Everywhere() == ends,
				"truncation":   tr.w.Equal(p.w) && tr.l.Equal(p.l) && apply(tr.some, p.u).Implies(p.u) && apply(tr.some, stalemate).Implies(stalemate),
			} {
				if !holds {
					t.Fatalf("%s fails on %v", law, g.Relation(graph.Left))
				}
			}
		}
	}
}

func TestSolutionKnowsTheIterates(t *testing.T) {
	for g := range (gametest.Shape{Size: 40}).Graphs(300) {
		p := newPaper(g)
		win, lose := solve.Iterates(gametest.Must(solve.Graph(ctx, g, false)))
		for i, f := range []fixpoint.Transformer{p.someAll, p.allSome} {
			want := gametest.Must(fixpoint.Iterate(ctx, f, fixpoint.BySize, fixpoint.Constant(g, false)))[0].Sizes()
			if got := slices.Compact([][]int{win, lose}[i]); !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	}
}

// The algorithm runs here as it is printed, with the one assignment added.
func TestRoundsFollowThePaper(t *testing.T) {
	for g := range (gametest.Shape{Size: 30}).Graphs(300) {
		p, h := newPaper(g), gametest.Must(fixpoint.Rounds(ctx, g))
		l, w, m := fixpoint.Constant(g, false), fixpoint.Constant(g, false), g
		b := apply(p.all, w)
		for k := 0; ; k++ {
			sizeL, sizeW, sizeB := h.Sizes(k)
			if !h.L(k).Equal(l) || !h.W(k).Equal(w) || !h.B(k).Equal(b) || !gametest.Must(graph.Equal(ctx, m, gametest.Must(h.M(ctx, k)))) ||
				sizeL != l.Len() || sizeW != w.Len() || sizeB != b.Len() {
				t.Fatalf("state %d differs", k)
			}
			if !l.Implies(b) || !w.Equal(apply(p.some, l)) || !b.Equal(apply(p.all, w)) || !l.Implies(p.l) {
				t.Fatalf("the invariant fails in state %d", k)
			}
			if b.Implies(l) {
				if k != h.Len()-1 || !l.Equal(p.l) || !w.Equal(p.w) {
					t.Fatalf("wrong end after %d rounds", k)
				}
				break
			}
			x := apply(p.some, l.Not().And(b))
			l, w, b = b, w.Or(x), apply(fixpoint.All(m), x)
			m = gametest.Must(m.Filter(ctx, func(_, to graph.Node) bool { return !x.Holds(to) }))
		}
	}
}
