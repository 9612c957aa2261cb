package layout

import (
	"context"
	"errors"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
)

var room = vg.Point{X: 680, Y: 790}

// samples returns graphs with and without cycles, with nodes of mixed shapes.
func samples() (graphs []Graph) {
	r := rand.New(rand.NewPCG(3, 4))
	for k := range 24 {
		g := Graph{Start: k%3 - 1}
		n := 2 + r.IntN(40)
		for range n {
			g.Nodes = append(g.Nodes, []Node{{vg.Point{X: 23, Y: 23}, 11.5}, {vg.Point{X: 70, Y: 20}, 6}}[r.IntN(1+k%2)])
		}
		for i := range n * (k % 3) {
			e := [2]int{r.IntN(n), r.IntN(n)}
			if k%4 == 0 {
				e = [2]int{i % n, min(i%n+1+i/n, n-1)}
			}
			g.Edges = append(g.Edges, e)
		}
		graphs = append(graphs, g)
	}
	return graphs
}

// check wants nodes apart and in the box, and each curve from its tail to its head.
func check(t *testing.T, g Graph, l Layout) {
	t.Helper()
	for v, a := range g.Nodes {
		lo, hi := l.Centres[v].Sub(a.Size.Scale(0.5)), l.Centres[v].Add(a.Size.Scale(0.5))
		if !(min(lo.X, lo.Y, l.Size.X-hi.X, l.Size.Y-hi.Y) >= 0) {
			t.Fatalf("node %d at %v is outside %v", v, l.Centres[v], l.Size)
		}
		for u, b := range g.Nodes[:v] {
			if (Node{a.Size.Add(b.Size), a.Radius + b.Radius}).distance(l.Centres[u].Sub(l.Centres[v])) < 8 {
				t.Fatalf("nodes %d and %d touch", u, v)
			}
		}
	}
	for i, e := range g.Edges {
		for k, end := range []vg.Point{l.Curves[i][0], l.Curves[i].End()} {
			if d := g.Nodes[e[k]].distance(end.Sub(l.Centres[e[k]])); !(-0.1 < d && d < 3) {
				t.Fatalf("end %d of the edge %v is %v from its node", k, e, d)
			}
		}
	}
}

func TestWithoutGraphviz(t *testing.T) {
	t.Setenv("PATH", "")
	for _, g := range samples() {
		l, err := Arrange(t.Context(), g, room)
		if err != nil {
			t.Fatal(err)
		}
		check(t, g, l)
		if again, _ := Arrange(t.Context(), g, room); !reflect.DeepEqual(l, again) {
			t.Fatal("two runs differ")
		}
	}
}

func TestLongChainIsFolded(t *testing.T) {
	t.Setenv("PATH", "")
	g := Graph{Start: -1}
	for v := range 100 {
		g.Nodes, g.Edges = append(g.Nodes, Node{vg.Point{X: 23, Y: 23}, 11.5}), append(g.Edges, [2]int{v, max(v-1, 0)})
	}
	l, _ := Arrange(t.Context(), g, room)
	check(t, g, l)
	if l.Size.X > room.X || l.Size.Y > room.Y {
		t.Errorf("the chain takes %v", l.Size)
	}
}

// crowd is the hardest kind of graph to part: nodes of very different sizes, all
// at one distance from a hub.
func crowd(n int) Graph {
	g := Graph{Start: -1}
	for v := range n {
		g.Nodes = append(g.Nodes, []Node{{vg.Point{X: 23, Y: 23}, 11.5}, {vg.Point{X: 180, Y: 140}, 6}}[v%2])
		g.Edges = append(g.Edges, [2]int{0, v}, [2]int{v, 0})
	}
	return g
}

func TestCrowdIsPartedWithinTheLimit(t *testing.T) {
	t.Setenv("PATH", "")
	g := crowd(300)
	l, _ := Arrange(t.Context(), g, room)
	check(t, g, l)
}

// A fuse is a context that ends once it has been asked so many times.
type fuse struct {
	context.Context
	blow func()
	left int
}

func (f *fuse) Err() error {
	f.left--
	if f.left < 0 {
		f.blow()
	}
	return f.Context.Err()
}

func TestInterruptAtEveryStage(t *testing.T) {
	t.Setenv("PATH", "")
	g := crowd(12)
	g.Nodes = append(g.Nodes, g.Nodes...) // and some that stand alone
	for asked := 0; ; asked++ {
		ctx, cancel := context.WithCancel(t.Context())
		f := &fuse{ctx, cancel, asked}
		_, err := Arrange(f, g, room)
		cancel()
		if f.left >= 0 {
			if err != nil || asked < stressRounds {
				t.Errorf("a whole layout asks %d times, and gives %v", asked, err)
			}
			return
		}
		if !errors.Is(err, context.Canceled) || f.left < -12 {
			t.Fatalf("interrupted after %d steps, it takes %d more and gives %v", asked, -f.left, err)
		}
	}
}

func TestBrokenPlainIsRefused(t *testing.T) {
	g := Graph{Nodes: make([]Node, 2), Edges: [][2]int{{0, 1}}}
	const nodes = "node 0 1 1 1 1\nnode 1 2 2 1 1\n"
	for _, plain := range []string{"", "node", nodes, nodes + "edge 0 1 4 1 1 1 1 2 2", nodes + "edge 0 1 4 1 1 1 1 NaN 2 2 2"} {
		if g.parsePlain(plain).Centres != nil {
			t.Errorf("%q was accepted", plain)
		}
	}
	if l := g.parsePlain(nodes + "edge 0 1 4 2 2 2 2 1 1 1 1 solid black\n"); l.Centres == nil || l.Curves[0].End() != l.Centres[1] {
		t.Errorf("a curve given from head to tail gives %v", l)
	}
}

func TestEdgeLabelsAreApart(t *testing.T) {
	t.Setenv("PATH", "") // Graphviz makes its own room for them
	label := vg.Point{X: 40, Y: 11}
	g := Graph{Nodes: slices.Repeat([]Node{{Size: vg.Point{X: 23, Y: 23}, Radius: 11.5}}, 8)}
	for v := range 8 {
		g.Edges = append(g.Edges, [2]int{v, (v + 1) % 8}, [2]int{(v + 1) % 8, v}, [2]int{v, (v + 3) % 8})
	}
	g.Labels = slices.Repeat([]vg.Point{label}, len(g.Edges))
	for side, fits := range map[vg.Length]bool{700: true, 100: false} {
		l, err := Arrange(t.Context(), g, vg.Point{X: side, Y: side})
		if err != nil {
			t.Fatal(err)
		}
		apart := true
		for i, p := range l.LabelCentres {
			for _, q := range l.LabelCentres[:i] {
				apart = apart && (max(p.X-q.X, q.X-p.X) > label.X || max(p.Y-q.Y, q.Y-p.Y) > label.Y-2)
			}
		}
		if apart != fits || l.Crowded == fits {
			t.Errorf("in a room of %v, apart is %v and Crowded is %v", side, apart, l.Crowded)
		}
	}
}
