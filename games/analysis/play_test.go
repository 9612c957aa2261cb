package analysis_test

import (
	"context"
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/nim"
	"hypergame/games/notation"
	"hypergame/games/rules"
	"hypergame/games/solve"
)

func Example() {
	ctx := context.Background()
	g, err := notation.Parse(ctx, "over + under + 1")
	if err != nil {
		panic(err)
	}
	var a analysis.Analyzer
	value, err := a.Value(ctx, g)
	if err != nil {
		panic(err)
	}
	outcome, err := a.Outcome(ctx, g, analysis.Play{First: graph.Right})
	if err != nil {
		panic(err)
	}
	fmt.Println(game.Brief(value, 80), "and Right, moving first, will", outcome)
	// Output: 1over & 1under and Right, moving first, will lose
}

func drawParts(rng *rand.Rand, shape gametest.Shape, most int) []game.Game {
	parts := make([]game.Game, 1+rng.IntN(most))
	for i := range parts {
		parts[i] = draw(rng, shape)
		if i > 0 && rng.IntN(5) == 0 {
			parts[i] = parts[0]
		}
	}
	return parts
}

func TestSumsAgainstTheProduct(t *testing.T) {
	for _, shape := range []gametest.Shape{{Size: 6}, {Size: 6, Ends: true}, {Size: 4, Partizan: true}, {Size: 5, Partizan: true, Ends: true}} {
		each(300, func(rng *rand.Rand) {
			parts := drawParts(rng, shape, 3)
			g := add(parts...)
			if len(parts) == 1 {
				g = parts[0]
			}
			checkPlay(t, g, analysis.Play{First: graph.Player(rng.IntN(2)), Misere: rng.IntN(4) == 0})
		})
	}
}

// Finite values on cycles are where a move to 0 can fail to make progress.
func TestWonLoopySumsFinish(t *testing.T) {
	each(400, func(rng *rand.Rand) {
		rows := make([][]graph.Node, 9)
		for v := range rows {
			for _, w := range rng.Perm(len(rows)) {
				if w < v && rng.IntN(5) < 2 || w > v && v > 1 && rng.IntN(7) == 0 {
					rows[v] = append(rows[v], graph.Node(w))
				}
			}
		}
		g := gametest.Rows(rows)
		plain, split := graph.NewExplorer(g), graph.NewExplorer(splitter{g})
		var parts []game.Game
		for range 2 {
			v := 3 + rng.Int32N(6)
			parts = append(parts, []game.Game{
				game.Vertex{Graph: g, Node: v}, game.Ruled{Rules: plain, At: g.Position(v)}, game.Ruled{Rules: split, At: g.Position(v)},
			}[rng.IntN(3)])
		}
		checkPlay(t, add(append(parts, game.Heap(big.NewInt(rng.Int64N(3))))...), analysis.Play{})
	})
}

func TestCompoundsAgainstTheProduct(t *testing.T) {
	for _, move := range []game.Move{game.One, game.Some, game.All} {
		for _, ending := range []game.Ending{game.Long, game.Short} {
			for shape, seeds := range map[gametest.Shape]uint64{{Size: 7, Ends: true}: 120, {Size: 4}: 50, {Size: 3, Partizan: true}: 15} {
				each(seeds, func(rng *rand.Rand) {
					g := game.Combine(drawParts(rng, shape, 3), move, ending)
					checkPlay(t, g, analysis.Play{First: graph.Player(rng.IntN(2)), Misere: rng.IntN(2) == 0})
				})
			}
		}
	}
}

func TestGamesBehaveLikeTheirStars(t *testing.T) {
	each(300, func(rng *rand.Rand) {
		var a analysis.Analyzer
		g, z := add(drawParts(rng, gametest.Shape{Size: 5}, 2)...), draw(rng, gametest.Shape{Size: 5})
		v := gametest.Must(a.NimValue(ctx, g))
		if product := gametest.Must(nim.OfGraph(ctx, gametest.Must(game.Explore(ctx, g, 1000)))); !product.At(0).Equal(v) {
			t.Fatalf("%s: %v from the parts and %v from the product", show(g), v, product.At(0))
		}
		x, y := add(g, z), add(game.Star(v), z)
		if newReferee(x, false).outcome(x, graph.Left) != newReferee(y, false).outcome(y, graph.Left) {
			t.Fatalf("%s and %s differ", show(x), show(y))
		}
	})
}

// rule is an impartial ruleset on the integers.
type rule func(n int64) []int64

func (rule) Impartial() bool { return true }

func (r rule) Moves(_ context.Context, _ graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		n, _ := p.Int()
		for _, option := range r(n) {
			out.AddInt(option)
		}
		out.Next()
	}
	return nil
}

func (r rule) at(n int64) game.Game { return game.Ruled{Rules: graph.NewExplorer(r), At: graph.Int(n)} }

var epstein rule = func(n int64) []int64 {
	if n == 0 {
		return nil
	}
	root := new(big.Int).Sqrt(big.NewInt(n)).Int64()
	return []int64{n - root*root, n + root*root}
}

func TestInfiniteGames(t *testing.T) {
	ray := rule(func(n int64) []int64 { return []int64{n + 1} })
	// From 0 one can pass, or move to a position that is won whatever lies beyond.
	shelter := rule(func(n int64) []int64 {
		return map[bool][]int64{true: {0, 1}, false: {-1, n + 1}}[n == 0][:min(2, 2*(n+1))]
	})
	for _, c := range []struct {
		game game.Game
		want solve.Outcome
	}{
		{ray.at(0), solve.Unknown},
		{shelter.at(0), solve.Draw},
		{add(shelter.at(1), game.Zero), solve.Win},
		// OEIS A005240 and A005241.
		{epstein.at(5), solve.Lose}, {epstein.at(92), solve.Win}, {epstein.at(404), solve.Lose}, {epstein.at(2), solve.Draw},
	} {
		var a analysis.Analyzer
		got := gametest.Must(a.Decide(ctx, c.game, analysis.Play{}, 100_000))
		if got.Outcome != c.want || got.Explored > 100_000 || c.want == solve.Draw && got.Explored > 100 {
			t.Errorf("%s: got %+v, want %v", show(c.game), got, c.want)
		}
	}
}

// A search that stops at its first proof need not find the quickest win.
func TestCutOffSearchesStillFinish(t *testing.T) {
	for seed := range uint64(12) {
		g := gametest.Must(graph.Random(ctx, 400, 2.2, seed))
		for v := range graph.Node(4) {
			checkPlay(t, game.Ruled{Rules: graph.NewExplorer(g), At: g.Position(v)}, analysis.Play{Misere: v%2 == 0})
		}
	}
	var a analysis.Analyzer
	if line := gametest.Must(a.Playout(ctx, epstein.at(92), analysis.Play{})); len(line)%2 != 0 || line[len(line)-1].Position() != graph.Int(0) {
		t.Errorf("the line has %d games", len(line))
	}
}

func TestHugeSumsNeedNoProduct(t *testing.T) {
	var a analysis.Analyzer
	towns := gametest.Must(graph.Random(ctx, 100_000, 1.1, 1))
	values := gametest.Must(nim.OfGraph(ctx, towns))
	var vehicles []game.Game
	for v := graph.Node(0); len(vehicles) < 100; v++ {
		if n, finite := values.At(v).Finite(); finite && n.Sign() > 0 {
			vehicles = append(vehicles, game.Vertex{Graph: towns, Node: v})
		}
	}
	heap := game.Ruled{Rules: graph.NewExplorer(rules.Nim), At: graph.BigInt(new(big.Int).Lsh(big.NewInt(1), 100))}
	g := add(append(vehicles, heap)...)
	line := gametest.Must(a.Playout(ctx, g, analysis.Play{}))
	if last := line[len(line)-1]; len(line)%2 != 0 || len(gametest.Must(last.Options(ctx, graph.Left))) > 0 {
		t.Errorf("the first player does not win in %d moves", len(line)-1)
	}
	for _, move := range []game.Move{game.Some, game.All} {
		c := game.Combine(slices.Repeat([]game.Game{game.Heap(big.NewInt(9))}, 50), move, game.Long)
		if next := gametest.Must(a.BestMove(ctx, c, analysis.Play{Misere: true})); gametest.Must(a.Outcome(ctx, next, analysis.Play{Misere: true})) != solve.Lose {
			t.Errorf("%v: the move does not win", move)
		}
	}
}

func TestEndlessPlayCanBeGivenAway(t *testing.T) {
	var a analysis.Analyzer
	for first, want := range map[graph.Player]solve.Outcome{graph.Left: solve.Lose, graph.Right: solve.Win} {
		if got := gametest.Must(a.Outcome(ctx, game.Dud, analysis.Play{First: first, Fixed: true, Endless: graph.Right})); got != want {
			t.Errorf("%v first: got %v", first, got)
		}
	}
}

// Each answer may be inferred from the last, across cycles that are already known.
func TestQuestionsInTurnAgreeWithTheWholeGraph(t *testing.T) {
	each(20, func(rng *rand.Rand) {
		rows := make([][]graph.Node, 600)
		for v := 1; v < len(rows); v++ {
			for range rng.IntN(5) {
				w := max(v-1-rng.IntN(20), 0)
				if rng.IntN(60) == 0 {
					w = min(v+rng.IntN(3), len(rows)-1)
				}
				if !slices.Contains(rows[v], graph.Node(w)) {
					rows[v] = append(rows[v], graph.Node(w))
				}
			}
		}
		whole := gametest.Rows(rows)
		rules := graph.NewExplorer(whole)
		var a analysis.Analyzer
		for v := range graph.Node(len(rows)) {
			ruled, vertex := game.Ruled{Rules: rules, At: whole.Position(v)}, game.Vertex{Graph: whole, Node: v}
			if got, want := gametest.Must(a.NimValue(ctx, ruled)), gametest.Must(a.NimValue(ctx, vertex)); !got.Equal(want) {
				t.Fatalf("node %d has the value %v, want %v", v, got, want)
			}
			for _, play := range []analysis.Play{{}, {Misere: true}} {
				if got, want := gametest.Must(a.Outcome(ctx, ruled, play)), gametest.Must(a.Outcome(ctx, vertex, play)); got != want {
					t.Fatalf("node %d with %+v is a %v, want %v", v, play, got, want)
				}
			}
		}
	})
}

// pairs is a sum of positions of a graph as one position, which says what its parts are.
type pairs struct{ *graph.Graph }

func (s pairs) Moves(_ context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		nodes, _ := p.AppendInts(nil)
		for i, v := range nodes {
			for _, w := range s.Relation(player).From(graph.Node(v)) {
				out.AddInts(slices.Replace(slices.Clone(nodes), i, i+1, int64(w))...)
			}
		}
		out.Next()
	}
	return nil
}

func (pairs) Parts(_ context.Context, from []graph.Position, out *graph.Sums) error {
	for _, p := range from {
		nodes, _ := p.AppendInts(nil)
		for _, v := range nodes {
			out.AddInts(v)
		}
		out.Next()
	}
	return nil
}

func TestPositionsWithPartsAgainstTheProduct(t *testing.T) {
	for _, shape := range []gametest.Shape{{Size: 7}, {Size: 7, Ends: true}, {Size: 4, Partizan: true}, {Size: 5, Partizan: true, Ends: true}} {
		for g, rng := range shape.Graphs(200) {
			u, v := rng.Int32N(int32(g.Len())), graph.Node(g.Len()-1)
			whole := game.Ruled{Rules: graph.NewExplorer(pairs{g}), At: graph.Ints(int64(u), int64(v))}
			checkPlay(t, add(whole, draw(rng, shape)), analysis.Play{First: graph.Player(rng.IntN(2)), Misere: rng.IntN(4) == 0})
			value := gametest.Must(new(analysis.Analyzer).Value(ctx, whole))
			if !equal(value, add(game.Vertex{Graph: g, Node: u}, game.Vertex{Graph: g, Node: v})) {
				t.Fatalf("%s has the value %s", show(whole), show(value))
			}
		}
	}
}
