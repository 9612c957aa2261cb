package core

import (
	"math/rand/v2"
	"testing"

	"hypergame/games/graph"
)

// randomPosition draws from few atoms, so that sets often meet two spellings of a member.
func randomPosition(rng *rand.Rand, depth int) graph.Position {
	atoms := []graph.Position{
		{}, graph.Bool(true), graph.Bool(false), graph.Int(0), graph.Int(1), graph.Int(-1), graph.Int(300),
		graph.String("b"), graph.String("aa"),
	}
	if depth == 0 || rng.IntN(4) == 0 {
		return atoms[rng.IntN(len(atoms))]
	}
	items := make([]graph.Position, rng.IntN(5))
	for i := range items {
		items[i] = randomPosition(rng, depth-1)
	}
	if rng.IntN(2) == 0 {
		return graph.Set(items...)
	}
	return graph.Tuple(items...)
}

func TestBothConversionsBringAPositionBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for range 5000 {
		p := randomPosition(rng, 3)
		v := FromPosition(p)
		if back, err := ToPosition(v); back != p {
			t.Fatalf("%v came back as %v, %v", p, back, err)
		}
		if code, ok := AppendSmall([]byte("before"), v); !ok || string(code) != "before"+p.Code() {
			t.Fatalf("%v has the code %x", p, code)
		}
	}
}
