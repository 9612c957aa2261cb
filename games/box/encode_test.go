package box_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"hypergame/games/box"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/rules"
)

func TestEncodingRoundTrip(t *testing.T) {
	rng := rand.New(rand.NewPCG(13, 14))
	ctx := t.Context()
	for range 100 {
		sides, all, r := generate(rng, 1+rng.IntN(2), shares[rng.IntN(4)])
		s := gametest.Must(box.Solve(ctx, r, sides, rng.IntN(2) == 0))
		back := gametest.Must(s.Encode().Solution(ctx))
		last := graph.Node(s.Len() - 1)
		if !slices.Equal(depthsOf(back), depthsOf(s)) || !reflect.DeepEqual(back.Census(), s.Census()) || back.Positions().Position(last) != s.Positions().Position(last) {
			t.Fatalf("another solution of the box %v came back", sides)
		}
		if !r.Impartial() {
			continue
		}
		values := gametest.Must(box.NimValues(ctx, r, sides))
		decoded := gametest.Must(values.Encode().Values(ctx))
		for v := range graph.Node(len(all)) {
			if !decoded.At(v).Equal(values.At(v)) {
				t.Fatalf("%v came back as %v", values.At(v), decoded.At(v))
			}
		}
	}
}

// With n ↦ n−1 the depth is n and the nim value is its parity. The sizes are round the end of a page.
func TestEncodingOfManyPages(t *testing.T) {
	const page = 65_472
	r := gametest.Must(rules.Subtraction([]int{1}))
	for _, n := range []int64{2 * page, 2*page + 1} {
		s := gametest.Must(gametest.Must(box.Solve(t.Context(), r, graph.Int(n), false)).Encode().Solution(t.Context()))
		for v, depth := range depthsOf(s) {
			if depth != v {
				t.Fatalf("%d has the depth %d", v, depth)
			}
		}
		values := gametest.Must(box.NimValues(t.Context(), r, graph.Int(n))).Encode()
		if size := len(slices.Concat(values.Table...)); size > int(n)/4+10 {
			t.Errorf("%d nim values, each 0 or 1, take %d bytes", n, size)
		}
	}
}

func TestMalformedEncodings(t *testing.T) {
	for name, table := range map[string][]byte{
		"empty":                      {},
		"cut short":                  {2},
		"too long":                   {2, 0xFF, 0},
		"deeper than it is large":    {4, 0xFF, 0xFF},
		"wider than any page can be": {200, 0xFF},
	} {
		if _, err := (box.Encoding{Box: graph.Int(4), Table: [][]byte{table}}).Solution(t.Context()); err == nil {
			t.Errorf("a solution that is %s was decoded", name)
		}
	}
	for name, table := range map[string][]byte{
		"empty":                 {},
		"short of a set":        {2, 0},
		"cut within a set":      {1, 9, 1},
		"of a value not listed": {1, 0, 2, 0b01_10_01_00},
	} {
		if _, err := (box.Encoding{Box: graph.Int(4), Table: [][]byte{table}}).Values(t.Context()); err == nil {
			t.Errorf("nim values that are %s were decoded", name)
		}
	}
}
