package nim_test

import (
	"context"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/nim"
)

func ExampleValue_Xor() {
	v := nim.Infinity(big.NewInt(1), big.NewInt(2))
	fmt.Println(v.Outcome(), v.Xor(nim.Int(2)), v.Xor(nim.Int(2)).Outcome(), v.Xor(v))
	// Output: draw ∞{0,3} win ∞
}

// markable returns the number that the slides' rule gives v now, or -1.
func markable(g *graph.Graph, marks []int, v graph.Node) int {
	options := g.Relation(graph.Left).From
	hasOption := func(v graph.Node, n int) bool {
		return slices.ContainsFunc(options(v), func(w graph.Node) bool { return marks[w] == n })
	}
	n := 0
	for hasOption(v, n) {
		n++
	}
	for _, w := range options(v) {
		if (marks[w] < 0 || marks[w] > n) && !hasOption(w, n) {
			return -1
		}
	}
	return n
}

func byTheSlides(g *graph.Graph) []string {
	marks := slices.Repeat([]int{-1}, g.Len())
	for range g.Len() {
		for v := range graph.Node(g.Len()) {
			if marks[v] < 0 {
				marks[v] = markable(g, marks, v)
			}
		}
	}
	values := make([]string, g.Len())
	for v, mark := range marks {
		var exits []*big.Int
		for _, w := range g.Relation(graph.Left).From(graph.Node(v)) {
			if marks[w] >= 0 {
				exits = append(exits, big.NewInt(int64(marks[w])))
			}
		}
		values[v] = fmt.Sprint(mark)
		if mark < 0 {
			values[v] = nim.Infinity(exits...).String()
		}
	}
	return values
}

// tangled adds a few moves back to a graph that ends, which gives large finite
// values on cycles.
func tangled(count int, test func(*graph.Graph)) {
	for _, shape := range []gametest.Shape{{Size: 8}, {Size: 50}, {Size: 25, Ends: true}} {
		for g, rng := range shape.Graphs(count) {
			test(g)
			rows := make([][]graph.Node, g.Len())
			for v := range graph.Node(g.Len()) {
				rows[v] = slices.Clone(g.Relation(graph.Left).From(v))
				if w := rng.Int32N(int32(g.Len())); rng.IntN(6) == 0 && !slices.Contains(rows[v], w) {
					rows[v] = append(rows[v], w)
				}
			}
			test(gametest.Rows(rows))
		}
	}
}

func TestValuesFollowTheSlides(t *testing.T) {
	tangled(300, func(g *graph.Graph) {
		want := byTheSlides(g)
		values, marking := gametest.Must(nim.OfGraph(t.Context(), g)), gametest.Must(nim.Mark(t.Context(), g))
		counts := map[string]int{}
		for v := range graph.Node(g.Len()) {
			counts[want[v]]++
			if values.At(v).String() != want[v] || marking.At(v).String() != want[v] {
				t.Fatalf("node %d: got %v and %v, want %s", v, values.At(v), marking.At(v), want[v])
			}
		}
		for _, tally := range gametest.Must(values.Census(t.Context())) {
			counts[tally.Value.String()] -= tally.Count
		}
		for value, missed := range counts {
			if missed != 0 {
				t.Fatalf("the census misses %d of %s", missed, value)
			}
		}
		marks := slices.Repeat([]int{-1}, g.Len())
		for _, v := range gametest.Must(marking.Order(t.Context())) {
			marks[v] = markable(g, marks, v)
			if marks[v] >= 0 != !strings.HasPrefix(want[v], "∞") || marks[v] >= 0 && fmt.Sprint(marks[v]) != want[v] {
				t.Fatalf("node %d comes when the rule gives it %d", v, marks[v])
			}
		}
	})
}

func TestLargeGraphsSatisfyTheRule(t *testing.T) {
	for _, mean := range []float64{1.2, 2.5, 4} {
		g := gametest.Must(graph.Random(t.Context(), 30_000, mean, 1))
		m := gametest.Must(nim.Mark(t.Context(), g))
		marks := slices.Repeat([]int{-1}, g.Len())
		for _, v := range gametest.Must(m.Order(t.Context())) {
			marks[v] = markable(g, marks, v)
			if n, finite := m.At(v).Finite(); finite != (marks[v] >= 0) || finite && n.Int64() != int64(marks[v]) {
				t.Fatalf("mean %g, node %d: %v, but the rule gives %d", mean, v, m.At(v), marks[v])
			}
		}
	}
}

// splitter gives each heap's options as sums.
type splitter func(heap int64) [][]int64

func (splitter) Impartial() bool { return true }
func (splitter) Splits() bool    { return true }

// valuer returns a function that gives the value of a heap, all from one fold.
func (s splitter) valuer(t *testing.T) func(heap int64) (nim.Entry, error) {
	var fold graph.Fold[nim.Entry]
	return func(heap int64) (nim.Entry, error) {
		return fold.Value(t.Context(), s, nim.Algebra(), graph.Int(heap), graph.Limit{Positions: 1000})
	}
}

func (s splitter) Moves(_ context.Context, _ graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		heap, _ := p.Int()
		for _, sum := range s(heap) {
			out.AddInts(sum...)
		}
		out.Next()
	}
	return nil
}

func TestHeapsWithCycles(t *testing.T) {
	tangled(300, func(g *graph.Graph) {
		want := byTheSlides(g)
		valueOf := splitter(func(heap int64) (sums [][]int64) {
			for _, w := range g.Relation(graph.Left).From(graph.Node(heap)) {
				sums = append(sums, []int64{int64(w)})
			}
			return sums
		}).valuer(t)
		for v := g.Len() - 1; v >= 0; v-- {
			if got := gametest.Must(valueOf(int64(v))); got.Value.String() != want[v] {
				t.Fatalf("heap %d: got %v, want %s", v, got.Value, want[v])
			}
		}
	})
}

func TestHeapsThatSplit(t *testing.T) {
	kayles := splitter(func(heap int64) (sums [][]int64) {
		for take := int64(1); take <= 2; take++ {
			for left := range heap - take + 1 {
				sums = append(sums, []int64{left, heap - take - left})
			}
		}
		return sums
	}).valuer(t)
	// Winning Ways, chapter 4: 70 is the last exception to the period.
	for heap, want := range map[int64]string{70: "6", 82: "2", 27: "8", 5: "4"} {
		if got := gametest.Must(kayles(heap)); got.Value.String() != want {
			t.Errorf("Kayles %d: got %v, want %s", heap, got.Value, want)
		}
	}
	hydra := splitter(func(heap int64) [][]int64 { return [][]int64{{1 - heap, 1 - heap}} }).valuer(t)
	if _, err := hydra(0); err == nil || !strings.Contains(err.Error(), "cycle passes through a split") {
		t.Errorf("got %v", err)
	}
}
