package rules_test

import (
	"math/big"
	"slices"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/rules"
)

func TestWythoffPublishedValues(t *testing.T) {
	w := rules.Wythoff()
	for b, want := range []int64{3, 4, 5, 6, 2, 0, 1, 9, 10, 12} { // row 3 of OEIS A004481
		if got := must(w.NimValue(t.Context(), graph.Ints(3, int64(b)))); got.Int64() != want {
			t.Errorf("(3, %d) has value %v, want %d", b, got, want)
		}
	}
}

func TestWythoffValuerAgreesWithMoves(t *testing.T) {
	w := rules.Wythoff()
	for i := range int64(15 * 15) {
		checkNimValuer(t, w, graph.Ints(i/15, i%15))
	}
}

// The thin tables are long enough for their windows to slide many times.
func TestWythoffFollowsTheDefinition(t *testing.T) {
	w := rules.Wythoff()
	for _, size := range [][2]int{{2, 500}, {12, 300}, {80, 80}, {300, 5}} {
		g := make([][]int, size[0])
		for a := range size[0] {
			for b := range size[1] {
				seen := make([]bool, 2*(a+b)+1)
				for k := 1; k <= max(a, b); k++ {
					if k <= a {
						seen[g[a-k][b]] = true
					}
					if k <= b {
						seen[g[a][b-k]] = true
					}
					if k <= min(a, b) {
						seen[g[a-k][b-k]] = true
					}
				}
				g[a] = append(g[a], slices.Index(seen, false))
				p := graph.Ints(int64(a), int64(b))
				if got := must(w.NimValue(t.Context(), p)); got.Int64() != int64(g[a][b]) {
					t.Fatalf("%v has value %v, want %d", p, got, g[a][b])
				}
				if must(w.Lost(p)) != (g[a][b] == 0) {
					t.Fatalf("%v has value %d, but Lost disagrees", p, g[a][b])
				}
			}
		}
	}
}

// The Fibonacci pairs (1, 2), (3, 5), (8, 13), … are lost, and their ratios come
// too close to φ for floating point.
func TestHugeWythoff(t *testing.T) {
	w := rules.Wythoff()
	at := func(a, b *big.Int, da, db int64) graph.Position {
		return graph.Tuple(graph.BigInt(new(big.Int).Add(a, big.NewInt(da))), graph.BigInt(new(big.Int).Add(b, big.NewInt(db))))
	}
	a, b := big.NewInt(1), big.NewInt(2)
	for range 100 {
		b.Add(b, a.Add(a, b))
		if !must(w.Lost(at(a, b, 0, 0))) || !must(w.Lost(at(b, a, 0, 0))) {
			t.Errorf("(%v, %v) is not lost", a, b)
		}
		for _, step := range [][2]int64{{0, 1}, {1, 1}} {
			if got, ok, err := w.WinningMove(at(a, b, step[0], step[1])); !ok || err != nil || got != at(a, b, 0, 0) {
				t.Errorf("from (%v, %v) + %v: %v, %v, %v", a, b, step, got, ok, err)
			}
		}
	}
	if got := must(w.NimValue(t.Context(), at(a, b, 0, 0))); got.Sign() != 0 {
		t.Errorf("a lost pair has value %v", got)
	}
	if got := must(w.NimValue(t.Context(), at(a, new(big.Int), 0, 0))); got.Cmp(a) != 0 {
		t.Errorf("(%v, 0) has value %v", a, got)
	}
	wantError(t, errorOf(w.NimValue(t.Context(), at(a, b, 1, 1))), "out of reach")
	wantError(t, errorOf(w.NimValue(t.Context(), graph.Ints(10_001, 10_000))), "100,000,000")
	wantError(t, errorOf(w.Lost(graph.Ints(1, -1))), "negative")
}

func BenchmarkWythoff(b *testing.B) {
	for _, p := range []graph.Position{graph.Ints(4000, 4000), graph.Ints(10, 1_000_000)} {
		b.Run(p.String(), func(b *testing.B) {
			for b.Loop() {
				must(rules.Wythoff().NimValue(b.Context(), p))
			}
		})
	}
}
