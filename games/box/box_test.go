package box_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hypergame/games/box"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/job"
	"hypergame/games/nim"
	"hypergame/games/rules"
	"hypergame/games/solve"
)

func ExampleSolve() {
	s, err := box.Solve(context.Background(), rules.Wythoff(), graph.Ints(5, 8), false)
	if err != nil {
		panic(err)
	}
	for v := range graph.Node(s.Positions().Len()) {
		if s.Outcome(v) == solve.Lose {
			fmt.Print(s.Positions().Position(v), " ")
		}
	}
	// Output: (0, 0) (1, 2) (2, 1) (3, 5) (4, 7)
}

// listed is a ruleset that is written out, for each player.
type listed struct {
	options []map[graph.Position][]graph.Position
	splits  bool
	asked   int
	onAsk   func()
}

func (r *listed) Impartial() bool { return len(r.options) == 1 }
func (r *listed) Splits() bool    { return r.splits }

func (r *listed) Moves(_ context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		for _, q := range r.options[player][p] {
			out.Add(q)
		}
		out.Next()
		r.asked++
		if r.onAsk != nil {
			r.onAsk()
		}
	}
	return nil
}

// generate returns a box, its positions in order, and rules in which a share of the
// moves may lead upwards.
func generate(rng *rand.Rand, players int, upwards float64) (graph.Position, []graph.Position, *listed) {
	sides := [][]int64{{7}, {3, 4}, {2, 3, 5}, {1, 260}, {250, 2}}[rng.IntN(5)]
	tuples := [][]int64{nil}
	for _, side := range sides {
		var longer [][]int64
		for _, tuple := range tuples {
			for x := range side {
				longer = append(longer, append(slices.Clone(tuple), x))
			}
		}
		tuples = longer
	}
	pack := graph.Ints
	if len(sides) == 1 && rng.IntN(2) == 0 {
		pack = func(x ...int64) graph.Position { return graph.Int(x[0]) }
	}
	var all []graph.Position
	for _, tuple := range tuples {
		all = append(all, pack(tuple...))
	}
	r, most := new(listed), []int{3, 6, 60}[rng.IntN(3)]
	for range players {
		options := map[graph.Position][]graph.Position{}
		for i, p := range all {
			for range rng.IntN(most) {
				switch {
				case rng.Float64() < upwards:
					options[p] = append(options[p], all[rng.IntN(len(all))])
				case i > 0 && rng.IntN(20) > 0:
					options[p] = append(options[p], all[rng.IntN(i)])
				default:
					options[p] = append(options[p], graph.Position{})
				}
			}
		}
		r.options = append(r.options, options)
	}
	return pack(sides...), all, r
}

var shares = []float64{0, 0.01, 0.1, 1}

func TestSolveAgainstTheGraph(t *testing.T) {
	rng, ctx := rand.New(rand.NewPCG(1, 2)), t.Context()
	for range 150 {
		misere, upwards := rng.IntN(2) == 0, shares[rng.IntN(4)]
		sides, all, r := generate(rng, 1+rng.IntN(2), upwards)
		got := gametest.Must(box.Solve(ctx, r, sides, misere))
		n := len(all) * len(r.options)
		if got.Positions().Len() != n || upwards == 0 && r.asked > n+2 {
			t.Fatalf("%d positions in the box %v, and %d questions", got.Positions().Len(), sides, r.asked)
		}
		g := gametest.Must(graph.NewExplorer(r).Explore(ctx, all, graph.MaxNodes))
		if !r.Impartial() {
			g = gametest.Must(g.Turns(ctx))
		}
		want, census := gametest.Must(solve.Graph(ctx, g, misere)), map[solve.Outcome]int{}
		for v := range graph.Node(n) {
			p, depth := g.Position(v), int(want.Depths()[v])
			if got.Positions().Position(v) != p || gametest.Must(got.Positions().Find(ctx, p)) != v {
				t.Fatalf("node %d of the box %v is not %v", v, sides, p)
			}
			if d, err := got.DepthAt(int(v)); got.Outcome(v) != want.Outcome(v) || d != depth || err != nil {
				t.Fatalf("%v: %v in %d, want %v in %d", p, got.Outcome(v), d, want.Outcome(v), depth)
			}
			if move, ok, err := solve.BestMove(ctx, got, int(v)); err != nil || ok != (want.Move(v) != graph.NoNode) || ok && move != g.Position(want.Move(v)) {
				t.Fatalf("%v: the move to %v is not the first best; %v", p, move, err)
			}
			census[want.Outcome(v)]++
		}
		if c := got.Census(); c.Win != census[solve.Win] || c.Lose != census[solve.Lose] || c.Draw != census[solve.Draw] {
			t.Fatalf("counted %v, want %v", c, census)
		}
	}
}

func TestNimValuesAgainstTheGraph(t *testing.T) {
	rng, ctx := rand.New(rand.NewPCG(3, 4)), t.Context()
	for range 200 {
		sides, all, r := generate(rng, 1, shares[rng.IntN(4)])
		got := gametest.Must(box.NimValues(ctx, r, sides))
		want := gametest.Must(nim.OfGraph(ctx, gametest.Must(graph.NewExplorer(r).Explore(ctx, all, graph.MaxNodes))))
		var census nim.Census
		for v := range graph.Node(len(all)) {
			census.Add(want.At(v), 1)
			if !got.At(v).Equal(want.At(v)) {
				t.Fatalf("%v in the box %v: %v, want %v", all[v], sides, got.At(v), want.At(v))
			}
		}
		if tallies := gametest.Must(got.Census(ctx)); fmt.Sprint(tallies) != fmt.Sprint(census.Tallies()) {
			t.Fatalf("counted %v, want %v", tallies, census.Tallies())
		}
	}
}

// From Winning Ways: Kayles has period 12 from heap 71 on.
func TestSplits(t *testing.T) {
	kayles := gametest.Must(box.NimValues(t.Context(), gametest.Must(rules.Octal("0.77")), graph.Int(300)))
	for heap := graph.Node(71); heap < 300; heap++ {
		if want := nim.Int([]int{4, 1, 2, 8, 1, 4, 7, 2, 1, 8, 2, 7}[heap%12]); !kayles.At(heap).Equal(want) {
			t.Fatalf("heap %d has the value %v, want %v", heap, kayles.At(heap), want)
		}
	}
}

// With n ↦ n−1 the depth is n, so each page is wider than the one before.
func TestManyPages(t *testing.T) {
	const n = 300_000
	s := gametest.Must(box.Solve(t.Context(), gametest.Must(rules.Subtraction([]int{1})), graph.Int(n), false))
	for v := range graph.Node(n) {
		if depth, _ := s.DepthAt(int(v)); depth != int(v) {
			t.Fatalf("%d has the depth %d", v, depth)
		}
	}
	_, err := box.Solve(job.WithBudget(t.Context(), job.InUse()/2), gametest.Must(rules.Subtraction([]int{1})), graph.Int(1<<30), false)
	if !job.OverBudget(err) {
		t.Errorf("with too small a budget: %v", err)
	}
}

func TestRefusals(t *testing.T) {
	one, none := graph.Ints(0, 1), graph.Position{}
	type moves = map[graph.Position][]graph.Position
	for want, test := range map[string]struct {
		box     graph.Position
		options moves
		splits  bool
	}{
		"from (0, 1) to (0, 2) leaves the box (2, 2)": {graph.Ints(2, 2), moves{one: {none, one, graph.Ints(0, 2)}}, false},
		"to (1, -1) leaves":                           {graph.Ints(2, 2), moves{one: {graph.Ints(1, -1)}}, false},
		"to (0, 0, 0) leaves":                         {graph.Ints(2, 2), moves{one: {graph.Ints(0, 0, 0)}}, false},
		"to (2, True) leaves":                         {graph.Ints(2, 2), moves{one: {graph.Tuple(graph.Int(2), graph.Bool(true))}}, false},
		"to 0 leaves":                                 {graph.Ints(2, 2), moves{one: {graph.Int(0)}}, false},
		"to None leaves":                              {graph.Ints(2, 2), moves{one: {none}, none: {one}}, false},
		"from 1 to 5 leaves the box 2":                {graph.Int(2), moves{graph.Int(1): {graph.Ints(0, 5)}}, true},
		"part that may never end":                     {graph.Int(2), moves{graph.Int(1): {graph.Ints(1, 1)}}, true},
		"each at least 1":                             {box: graph.Ints(3, 0)},
		"not ()":                                      {box: graph.Ints()},
		`not "a"`:                                     {box: graph.String("a")},
		"at most 2,147,483,646":                       {box: graph.Ints(1<<32, 1<<32)},
	} {
		_, err := box.NimValues(t.Context(), &listed{options: []moves{test.options}, splits: test.splits}, test.box)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestGoesOnAfterAnInterrupt(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	for range 30 {
		sides, all, r := generate(rng, 1, 0.1)
		want, e, whole := gametest.Must(box.NimValues(t.Context(), r, sides)), graph.NewExplorer(r), r.asked
		ctx, cancel := context.WithCancel(t.Context())
		r.asked, r.onAsk = 0, func() {
			if r.asked > whole/2 {
				cancel()
			}
		}
		if _, err := box.NimValues(ctx, e, sides); !errors.Is(err, context.Canceled) {
			t.Fatalf("got %v", err)
		}
		got := gametest.Must(box.NimValues(t.Context(), e, sides))
		if r.asked > whole+whole/4+1 {
			t.Errorf("%d questions with an interrupt, and %d without", r.asked, whole)
		}
		for v := range graph.Node(len(all)) {
			if !got.At(v).Equal(want.At(v)) {
				t.Fatalf("%v: %v, want %v", all[v], got.At(v), want.At(v))
			}
		}
	}
}

func TestOptionsInAnySpelling(t *testing.T) {
	options := map[graph.Position][]graph.Position{
		graph.Ints(0, 1): {graph.Alias("Pair", graph.Tuple(graph.Bool(false), graph.Int(0)))},
		graph.Ints(1, 1): {graph.Tuple(graph.Int(0), graph.Alias("Level", graph.Int(1)))},
	}
	s, err := box.Solve(t.Context(), &listed{options: []map[graph.Position][]graph.Position{options}}, graph.Ints(2, 2), false)
	if err != nil {
		t.Fatal(err)
	}
	v, _ := s.Positions().Find(t.Context(), graph.Tuple(graph.Bool(true), graph.Bool(true)))
	if depth, _ := s.DepthAt(int(v)); depth != 2 {
		t.Errorf("the depth is %d", depth)
	}
}
