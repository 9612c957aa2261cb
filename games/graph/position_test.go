package graph_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"hypergame/games/graph"
)

func randomPosition(rng *rand.Rand, depth int) graph.Position {
	switch rng.IntN(5 + 2*min(depth, 2)) {
	case 0:
		return []graph.Position{{}, graph.Bool(true), graph.Bool(false)}[rng.IntN(3)]
	case 1:
		return graph.Int(rng.Int64N(600) - 300)
	case 2:
		return graph.Int([]int64{math.MinInt64, math.MaxInt64, 1 << 32, 239, 240}[rng.IntN(5)])
	case 3:
		return graph.BigInt(new(big.Int).Lsh(big.NewInt(rng.Int64N(5)-2), uint(rng.IntN(200))))
	case 4:
		return graph.String([]string{"", "1", "None", "é\xf0", string(make([]byte, 200))}[rng.IntN(5)])
	}
	items := make([]graph.Position, rng.IntN(4))
	for i := range items {
		items[i] = randomPosition(rng, depth-1)
	}
	class := []string{"A", "B"}[rng.IntN(2)]
	switch rng.IntN(8) {
	case 0, 1:
		return graph.Set(items...)
	case 2:
		return graph.Record(class, graph.Tuple(items...))
	case 3:
		return graph.Alias("Named"+class, graph.Tuple(items...))
	case 4:
		return []graph.Position{graph.Record("Colour", graph.String(class)), graph.Alias("Level", graph.Int(1)), graph.Int(1), graph.Int(0)}[len(items)]
	}
	return graph.Tuple(items...)
}

func TestPositionsAreEqualWhenTheyPrintAlike(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	byText := map[string]graph.Position{}
	byPosition := map[graph.Position]bool{}
	for range 5000 {
		p := randomPosition(rng, 3)
		byText[p.String()], byPosition[p] = p, true
		if items, ok := p.Items(); ok && !graph.Tuple(items...).Same(p) {
			t.Fatalf("%v has the items %v", p, items)
		}
		if n, ok := p.BigInt(); ok && graph.BigInt(n) != p.Plain() {
			t.Fatalf("%v is the integer %v", p, n)
		}
	}
	if len(byText) != len(byPosition) {
		t.Errorf("%d texts for %d positions", len(byText), len(byPosition))
	}
}

func TestPositionText(t *testing.T) {
	p := graph.Tuple(graph.Position{}, graph.Bool(true), graph.Ints(-1), graph.Ints(), graph.String("a"), graph.Ints(1000, 2))
	if want := `(None, True, (-1,), (), "a", (1000, 2))`; p.String() != want {
		t.Errorf("got %v, want %s", p, want)
	}
	if ints, ok := graph.Ints(1000, -2).AppendInts(nil); !ok || !slices.Equal(ints, []int64{1000, -2}) {
		t.Errorf("got %v, %v", ints, ok)
	}
}

// Whatever UnpackLabels accepts must be the one way to write that position.
func FuzzUnpackLabels(f *testing.F) {
	rng := rand.New(rand.NewPCG(2, 2))
	for range 30 {
		code, _ := randomPosition(rng, 3).AppendBinary(nil)
		f.Add(code)
	}
	f.Add([]byte{0xF3, 0x02})             // 1, the long way
	f.Add([]byte{0xF4, 0x01, 0x05})       // 5 as a big integer
	f.Add([]byte{0xF8, 0x02, 0x02, 0x01}) // a set out of order
	f.Add([]byte{0xF8, 0x02, 0x01, 0xF2}) // a set of 1 and True
	var rebuild func(p graph.Position) graph.Position
	rebuild = func(p graph.Position) graph.Position {
		if class, content, ok := p.Instance(); ok && p.Kind() == graph.AliasKind {
			return graph.Alias(class, rebuild(content))
		} else if ok {
			return graph.Record(class, rebuild(content))
		}
		if members, ok := p.Members(); ok {
			for i := range members {
				members[i] = rebuild(members[i])
			}
			return graph.Set(members...)
		}
		if n, ok := p.BigInt(); ok && p.Kind() == graph.IntKind {
			return graph.BigInt(n)
		}
		if text, ok := p.Text(); ok {
			return graph.String(text)
		}
		if items, ok := p.Items(); ok {
			for i := range items {
				items[i] = rebuild(items[i])
			}
			return graph.Tuple(items...)
		}
		return p
	}
	f.Fuzz(func(t *testing.T, code []byte) {
		if labels, err := graph.UnpackLabels(t.Context(), code, 1); err == nil && rebuild(labels.At(0)) != labels.At(0) {
			t.Errorf("%x is not the canonical code of %v", code, labels.At(0))
		}
	})
}
