package hyper_test

import (
	"slices"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/hyper"
	"hypergame/games/internal/gametest"
)

// greatestBisimulation drops pairs from the full relation until none has to go.
func greatestBisimulation(g *graph.Graph) map[hyper.Pair]bool {
	related := map[hyper.Pair]bool{}
	for x := range graph.Node(g.Len()) {
		for y := range graph.Node(g.Len()) {
			related[hyper.Pair{X: x, Y: y}] = true
		}
	}
	for changed := true; changed; {
		changed = false
		for p := range related {
			for _, player := range graph.Players(false) {
				for _, x := range g.Relation(player).From(p.X) {
					if !slices.ContainsFunc(g.Relation(player).From(p.Y), func(y graph.Node) bool { return related[hyper.Pair{X: x, Y: y}] }) {
						delete(related, p)
						delete(related, hyper.Pair{X: p.Y, Y: p.X})
						changed = true
					}
				}
			}
		}
	}
	return related
}

func TestBisimilarityIsTheGreatestBisimulation(t *testing.T) {
	ctx := t.Context()
	for _, shape := range []gametest.Shape{{Size: 25}, {Size: 25, Ends: true}, {Size: 6, Partizan: true}, {Size: 20, Partizan: true, Ends: true}} {
		for g, rng := range shape.Graphs(200) {
			want, class := greatestBisimulation(g), gametest.Must(hyper.Classes(ctx, g))
			var pairs, others []hyper.Pair
			for x := range graph.Node(g.Len()) {
				for y := range graph.Node(g.Len()) {
					p := hyper.Pair{X: x, Y: y}
					if want[p] != (class[x] == class[y]) {
						t.Fatalf("%v: want %v", p, want[p])
					} else if want[p] {
						pairs = append(pairs, p)
					} else {
						others = append(others, p)
					}
				}
			}
			if !gametest.Must(hyper.IsBisimulation(ctx, g, pairs)) ||
				len(others) > 0 && gametest.Must(hyper.IsBisimulation(ctx, g, append(pairs, others[rng.IntN(len(others))]))) {
				t.Fatal("IsBisimulation is wrong")
			}
			small, x := gametest.Must(hyper.Minimize(ctx, g)), rng.Int32N(int32(g.Len()))
			for y := range graph.Node(small.Len()) {
				if gametest.Must(hyper.Bisimilar(ctx, g, x, small, y)) != (class[x] == y) || small.Position(y) != g.Position(graph.Node(slices.Index(class, y))) {
					t.Fatalf("node %d and class %d", x, y)
				}
			}
		}
	}
}

// Refining round by round would take a pass for each link.
func TestDeepChainsMerge(t *testing.T) {
	rows := make([][]graph.Node, 400_000)
	for v := 2; v < len(rows); v++ {
		rows[v] = []graph.Node{graph.Node(v - 2)}
	}
	if got := gametest.Must(hyper.Minimize(t.Context(), gametest.Rows(rows))).Len(); got != len(rows)/2 {
		t.Errorf("got %d classes", got)
	}
}

func TestPhiStepsAsDefined(t *testing.T) {
	ctx := t.Context()
	for g, rng := range (gametest.Shape{Size: 7, Partizan: true}).Graphs(200) {
		d := gametest.Must(hyper.Phi(ctx, g))
		var limit [2][]hyper.Pair
		var outside []hyper.Pair
		for k := range d.Len() {
			next, sizes := min(k+1, d.Len()-1), [2]int{}
			for x := range graph.Node(g.Len()) {
				for y := range graph.Node(g.Len()) {
					looks := []hyper.Pair{}
					for _, xR := range g.Relation(graph.Right).From(x) {
						looks = append(looks, hyper.Pair{X: y, Y: xR})
					}
					for _, yL := range g.Relation(graph.Left).From(y) {
						looks = append(looks, hyper.Pair{X: yL, Y: x})
					}
					p := hyper.Pair{X: x, Y: y}
					for r, want := range []bool{
						!slices.ContainsFunc(looks, func(q hyper.Pair) bool { return !d.Holds(1, k, q) }),
						slices.ContainsFunc(looks, func(q hyper.Pair) bool { return d.Holds(0, k, q) }),
					} {
						if d.Holds(r, next, p) != want || !d.Holds(r, 0, p) {
							t.Fatalf("R%d of %v after step %d", r+1, p, k)
						}
						if d.Holds(r, k, p) {
							sizes[r]++
						}
						if k == next && want {
							limit[r] = append(limit[r], p)
						} else if k == next && r == 0 {
							outside = append(outside, p)
						}
					}
				}
			}
			if sizes != [2]int{d.Sizes(0)[k], d.Sizes(1)[k]} {
				t.Fatalf("the sizes at step %d are %v", k, sizes)
			}
		}
		if !gametest.Must(hyper.IsPhiBisimulation(ctx, g, limit[0], limit[1])) ||
			len(outside) > 0 && gametest.Must(hyper.IsPhiBisimulation(ctx, g, append(limit[0], outside[rng.IntN(len(outside))]), limit[1])) {
			t.Fatal("IsPhiBisimulation is wrong")
		}
	}
}
