package gorules

import (
	"testing"

	"hypergame/games/graph"
	"hypergame/games/solve"
)

// A token steps like a knight towards the corner, or one square away from it.
const knight = `type Position [2]int32

const n = 1000

var steps = [...]Position{{-2, 1}, {-2, -1}, {-1, -2}, {1, -2}, {0, 1}, {1, 0}}

func Moves(p Position, yield func(Position)) {
	if (p[0]*7+p[1]*3)%11 == 5 {
		return
	}
	for _, s := range steps {
		if a, b := p[0]+s[0], p[1]+s[1]; 0 <= a && a < n && 0 <= b && b < n {
			yield(Position{a, b})
		}
	}
}`

func BenchmarkExploreAndSolve(b *testing.B) {
	r := compile(b, knight)
	var census solve.Census
	for b.Loop() {
		g := must(graph.NewExplorer(r).Explore(b.Context(), []graph.Position{graph.Ints(0, 0)}, graph.MaxNodes))
		census = must(solve.Graph(b.Context(), g, false)).Census()
	}
	b.ReportMetric(float64(census.Win+census.Lose+census.Draw), "positions")
	b.ReportMetric(float64(census.Win), "wins")
}

// BenchmarkRoundTrip is the cost of a position where the game is too narrow
// for batches.
func BenchmarkRoundTrip(b *testing.B) {
	r := compile(b, knight)
	for b.Loop() {
		must(graph.OptionsOf(b.Context(), r, graph.Left, graph.Ints(0, 0)))
	}
}
