package edgelist_test

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"hypergame/games/format/internal/formattest"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
)

func TestAnEdgeListNeedsNoLonePositions(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for i := range 300 {
		var b graph.Builder
		for range 1 + rng.IntN(12) {
			if err := b.Move(context.Background(), graph.Player(rng.IntN(1+i%2)), graph.Int(rng.Int64N(9)), graph.Int(rng.Int64N(9))); err != nil {
				t.Fatal(err)
			}
		}
		g := gametest.Must(b.Graph(context.Background(), i%2 == 0))
		formattest.CheckRoundTrip(t, ".csv", g)
		if text := gametest.Must(formattest.Encode(".csv", g, nil)); strings.Count(text, "\n") != 1+g.MoveCount() {
			t.Fatalf("%s is written as\n%s", formattest.Show(g), text)
		}
	}
}

func TestNoFormulas(t *testing.T) {
	labels := formattest.AwkwardLabels()
	g := formattest.Relabel(gametest.Rows(make([][]graph.Node, len(labels))), labels)
	for _, ext := range formattest.Extensions[:3] {
		text := gametest.Must(formattest.Encode(ext, g, nil))
		for _, cell := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(",;\t\n\"", r) }) {
			cell = strings.TrimSpace(cell)
			if strings.IndexAny(cell, "=+-@") == 0 && strings.Trim(cell[1:], "0123456789)") != "" {
				t.Errorf("%s has the cell %s", ext, cell)
			}
		}
	}
}
