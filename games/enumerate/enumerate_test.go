package enumerate_test

import (
	"context"
	"slices"
	"testing"

	"hypergame/games/analysis"
	"hypergame/games/enumerate"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/hyper"
	"hypergame/games/internal/gametest"
	"hypergame/games/notation"
)

var ctx = context.Background()

// classes returns the class of each game under bisimilarity.
func classes(games []game.Game) []int32 {
	catalog := game.NewCatalog(false)
	union := gametest.Must(catalog.Explore(ctx, games, graph.MaxNodes))
	class, result := gametest.Must(hyper.Classes(ctx, union)), make([]int32, len(games))
	for i, g := range games {
		result[i] = class[gametest.Must(union.Node(ctx, catalog.Label(g)))]
	}
	return result
}

// everyGraph returns the games at node 0 of all labelled graphs on n positions.
func everyGraph(n int, impartial bool) (games []game.Game) {
	players := len(graph.Players(impartial))
	for bits := range 1 << (players * n * n) {
		rows := make([][][]graph.Node, players)
		for i := range players * n * n {
			if i%(n*n) == 0 {
				rows[i/(n*n)] = make([][]graph.Node, n)
			}
			row := &rows[i/(n*n)][i/n%n]
			if bits>>i&1 == 1 {
				*row = append(*row, graph.Node(i%n))
			}
		}
		games = append(games, game.Vertex{Graph: gametest.Rows(rows...)})
	}
	return games
}

func TestEachHypergameIsListedOnce(t *testing.T) {
	for _, c := range []struct {
		n         int
		impartial bool
	}{{1, false}, {2, false}, {1, true}, {2, true}, {3, true}} {
		listed := gametest.Must(enumerate.Hypergames(ctx, c.n, c.impartial))
		class := classes(slices.Concat(listed, everyGraph(c.n, c.impartial)))
		own, all := slices.Sorted(slices.Values(class[:len(listed)])), slices.Sorted(slices.Values(class[len(listed):]))
		if !slices.Equal(own, slices.Compact(all)) {
			t.Errorf("%+v: the list has the classes %v", c, own)
		}
	}
}

// The counts come from other programs, which minimise every labelled graph.
func TestCountsAndOrder(t *testing.T) {
	for _, c := range []struct {
		impartial bool
		counts    []int
	}{{false, []int{0, 4, 112, 48_568}}, {true, []int{0, 2, 4, 20, 524, 53_468}}} {
		games := gametest.Must(enumerate.Hypergames(ctx, len(c.counts)-1, c.impartial))
		if len(games) != c.counts[len(c.counts)-1] {
			t.Fatalf("got %d games, want %v", len(games), c.counts)
		}
		var last []int
		for i := 0; i < len(games); i += 1 + i/200 {
			g := gametest.Must(hyper.Minimize(ctx, gametest.Must(game.Explore(ctx, games[i], 10))))
			size := []int{g.Len(), len(g.Relation(graph.Left).To) + len(g.Relation(graph.Right).To)}
			if i < c.counts[g.Len()-1] || i >= c.counts[g.Len()] || slices.Compare(size, last) < 0 || c.impartial && !games[i].Impartial() {
				t.Fatalf("game %d has %v positions and moves, after %v", i, size, last)
			}
			last = size
		}
		if _, err := enumerate.Hypergames(ctx, len(c.counts), c.impartial); err == nil {
			t.Error("one more position was not refused")
		}
	}
}

func TestWhatIsPrintedReadsBack(t *testing.T) {
	var a analysis.Analyzer
	games := gametest.Must(enumerate.Hypergames(ctx, 3, false))
	for i := 0; i < len(games); i += 1 + i/100 {
		g := games[i]
		system := gametest.Must(notation.Define(ctx, []string{"g"}, []game.Game{g}, 10))
		for _, copied := range []game.Game{
			gametest.Must(notation.Parse(ctx, gametest.Must(game.Text(ctx, g)))),
			game.Vertex{Graph: gametest.Must(notation.Equations(ctx, system.String()))},
		} {
			if !gametest.Must(analysis.Bisimilar(ctx, g, copied)) {
				t.Fatalf("%s, or %v, does not read back", game.Brief(g, 200), system)
			}
		}
		value := gametest.Must(a.Value(ctx, g))
		copied := gametest.Must(notation.Parse(ctx, gametest.Must(game.Text(ctx, value))))
		if !gametest.Must(a.AtLeast(ctx, g, copied)) || !gametest.Must(a.AtLeast(ctx, copied, g)) {
			t.Fatalf("the value %s does not read back", game.Brief(value, 200))
		}
	}
}

// The counts are in Siegel, Combinatorial Game Theory.
func TestBorn(t *testing.T) {
	for day, count := range []int{1, 4, 22, 1474} {
		if values := gametest.Must(enumerate.Born(ctx, day)); len(values) != count {
			t.Errorf("day %d has %d values, want %d", day, len(values), count)
		}
	}
}

func BenchmarkValues(b *testing.B) {
	for b.Loop() {
		var a analysis.Analyzer
		for _, g := range gametest.Must(enumerate.Hypergames(ctx, 3, false)) {
			gametest.Must(a.Value(ctx, g))
		}
	}
}
