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

var (
	room = vg.Point{X: 680, Y: 790}
	disc = Node{Size: vg.Point{X: 23, Y: 23}, Radius: 11.5}
)

// samples returns graphs with and without cycles, with nodes of mixed shapes.
func samples() (graphs []Graph) {
	r := rand.New(rand.NewPCG(3, 4))
	for k := range 24 {
		var g Graph
		n := 2 + r.IntN(40)
		for range n {
			g.Nodes = append(g.Nodes, []Node{disc, {vg.Point{X: 70, Y: 20}, 6}}[r.IntN(1+k%2)])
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
			if gap(a, b, l.Centres[u].Sub(l.Centres[v])) < 8 {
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

func TestArrange(t *testing.T) {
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
	var g Graph
	for v := range 100 {
		g.Nodes = append(g.Nodes, disc)
		g.Edges = append(g.Edges, [2]int{v, max(v-1, 0)})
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
	var g Graph
	for v := range n {
		g.Nodes = append(g.Nodes, []Node{disc, {vg.Point{X: 180, Y: 140}, 6}}[v%2])
		g.Edges = append(g.Edges, [2]int{0, v}, [2]int{v, 0})
	}
	return g
}

func TestCrowdIsPartedWithinTheLimit(t *testing.T) {
	g := crowd(300)
	l, _ := Arrange(t.Context(), g, room)
	check(t, g, l)
}

func TestWideLayerIsParted(t *testing.T) {
	g := Graph{Nodes: slices.Repeat([]Node{disc}, 150)}
	for v := 1; v < len(g.Nodes); v++ {
		g.Edges = append(g.Edges, [2]int{0, v})
	}
	l, _ := Standing(t.Context(), g, []int{0})
	check(t, g, l)
	if l.Size.Y > 200 {
		t.Errorf("two layers take %v", l.Size)
	}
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
	g := crowd(5)
	g.Nodes = append(g.Nodes, g.Nodes...) // and some that stand alone
	g.Labels = slices.Repeat([]vg.Point{{X: 8, Y: 8}}, len(g.Edges))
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

func TestAcyclicEdgesPointOneWay(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 6))
	for range 20 {
		g := Graph{Nodes: slices.Repeat([]Node{disc}, 3+r.IntN(12))}
		for v := 1; v < len(g.Nodes); v++ {
			g.Edges = append(g.Edges, [2]int{r.IntN(v), v}, [2]int{r.IntN(v), v})
		}
		l, _ := Arrange(t.Context(), g, room)
		check(t, g, l)
		down, across := true, true
		for _, e := range g.Edges {
			step := l.Centres[e[1]].Sub(l.Centres[e[0]])
			down = down && step.Y < -disc.Size.Y
			across = across && step.X > disc.Size.X
		}
		if !down && !across {
			t.Errorf("the edges %v have their nodes at %v", g.Edges, l.Centres)
		}
	}
}

// crossings counts the pairs of edges that would cross if they were straight.
func crossings(g Graph, l Layout) (n int) {
	straddles := func(e, f [2]int) bool {
		from := l.Centres[f[0]]
		normal := leftOf(l.Centres[f[1]].Sub(from))
		return normal.Dot(l.Centres[e[0]].Sub(from))*normal.Dot(l.Centres[e[1]].Sub(from)) < -1e-3
	}
	for i, e := range g.Edges {
		for _, f := range g.Edges[:i] {
			if straddles(e, f) && straddles(f, e) {
				n++
			}
		}
	}
	return n
}

func TestTreesGridsAndCyclesHaveNoCrossings(t *testing.T) {
	const n = 20
	edges := map[string][][2]int{}
	for v := range n {
		edges["cycle"] = append(edges["cycle"], [2]int{v, (v + 1) % n})
		if v > 0 {
			edges["binary tree"] = append(edges["binary tree"], [2]int{(v - 1) / 2, v})
			edges["ternary tree"] = append(edges["ternary tree"], [2]int{(v - 1) / 3, v})
		}
		if v%4 > 0 {
			edges["grid"] = append(edges["grid"], [2]int{v - 1, v})
		}
		if v >= 4 {
			edges["grid"] = append(edges["grid"], [2]int{v - 4, v})
		}
	}
	for name := range edges {
		g := Graph{Nodes: slices.Repeat([]Node{disc}, n), Edges: edges[name]}
		directed, _ := Arrange(t.Context(), g, room)
		undirected, _ := Undirected(t.Context(), g, room)
		if a, b := crossings(g, directed), crossings(g, undirected); a+b > 0 {
			t.Errorf("the %s has %d crossings, and %d if undirected", name, a, b)
		}
	}
}

func TestStandingStaysAboveTheGround(t *testing.T) {
	foot := Node{Size: vg.Point{X: 2, Y: 2}, Radius: 1}
	// An arch on the feet 0 and 1 with a stalk on top, and a loop on the foot 2.
	g := Graph{
		Nodes: []Node{foot, foot, foot, disc, disc, disc},
		Edges: [][2]int{{0, 3}, {4, 1}, {3, 4}, {5, 4}, {5, 5}, {2, 2}},
	}
	l, err := Standing(t.Context(), g, []int{0, 1, 2})
	if err != nil {
		t.Fatal(err)
	}
	check(t, g, l)
	y := func(v int) vg.Length { return l.Centres[v].Y }
	if !(abs(y(0)-y(1))+abs(y(0)-y(2)) < 0.01 && y(0) < y(3) && abs(y(3)-y(4)) < 0.01 && y(4) < y(5)) {
		t.Errorf("the nodes are at %v", l.Centres)
	}
	for i, c := range l.Curves {
		if c.at(0.5).Y < y(0)+10 {
			t.Errorf("the edge %v lies on the ground", g.Edges[i])
		}
	}
}

func TestEdgeLabelsAreApart(t *testing.T) {
	label := vg.Point{X: 40, Y: 11}
	g := Graph{Nodes: slices.Repeat([]Node{disc}, 8)}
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
