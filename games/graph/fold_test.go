package graph_test

import (
	"context"
	"errors"
	"slices"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
)

var noLimit = graph.Limit{Positions: graph.MaxNodes}

// tallied rules note what they are asked.
type tallied struct {
	graph.Ruleset
	calls, positions int
	onCall           func()
}

func (c *tallied) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	c.calls, c.positions = c.calls+1, c.positions+len(from)
	if c.onCall != nil {
		c.onCall()
	}
	return c.Ruleset.Moves(ctx, player, from, out)
}

// longest is the algebra of the length of the longest play, by Left and Right in any order.
var longest = graph.Algebra[int]{
	Make: func(_ context.Context, left, right []int) (int, error) {
		return 1 + slices.Max(slices.Concat(left, right, []int{-1})), nil
	},
	Add: func(_ context.Context, a, b int) (int, error) { return a + b, nil },
}

// longestWithin is the definition, which gives up after so many moves.
func longestWithin(g *graph.Graph, moves int) []int {
	lengths := make([]int, g.Len())
	for range moves {
		for v := range graph.Node(g.Len()) {
			for _, w := range slices.Concat(g.Relation(graph.Left).From(v), g.Relation(graph.Right).From(v)) {
				lengths[v] = max(lengths[v], lengths[w]+1)
			}
		}
	}
	return lengths
}

func TestAFoldFollowsTheDefinition(t *testing.T) {
	for _, ends := range []bool{true, false} {
		for g, rng := range (gametest.Shape{Size: 12, Partizan: true, Ends: ends}).Graphs(300) {
			var fold graph.Fold[int]
			want := longestWithin(g, 2*g.Len())
			for _, v := range rng.Perm(g.Len()) {
				got, err := fold.Value(t.Context(), g, longest, graph.Int(int64(v)), noLimit)
				if loopy := want[v] >= g.Len(); loopy != errors.Is(err, graph.ErrLoopy) || !loopy && got != want[v] {
					t.Fatalf("node %d: got %d, %v; want %d", v, got, err, want[v])
				}
			}
		}
	}
}

func TestAFoldFindsTheStrongComponents(t *testing.T) {
	for g, rng := range (gametest.Shape{Size: 12}).Graphs(300) {
		components := 0
		algebra := graph.Algebra[int]{
			Make: func(context.Context, []int, []int) (int, error) { components++; return components, nil },
			Cycle: func(_ context.Context, members []graph.Member[int]) ([]int, error) {
				components++
				return slices.Repeat([]int{components}, len(members)), nil
			},
		}
		var fold graph.Fold[int]
		component := make([]int, g.Len())
		for _, v := range rng.Perm(g.Len()) {
			component[v] = gametest.Must(fold.Value(t.Context(), g, algebra, graph.Int(int64(v)), noLimit))
		}
		reaches := func(v, w int) bool {
			reached := gametest.Must(g.Reachable(t.Context(), []graph.Node{graph.Node(v)}, g.Len()))
			return gametest.Must(reached.Find(t.Context(), graph.Int(int64(w)))) != graph.NoNode
		}
		for v := range component {
			for w := range v {
				if (component[v] == component[w]) != (reaches(v, w) && reaches(w, v)) {
					t.Fatalf("nodes %d and %d are in components %d and %d", v, w, component[v], component[w])
				}
			}
		}
	}
}

// grid is the game of a king that goes down or left.
type grid struct{}

func (grid) Impartial() bool { return true }

func (grid) Moves(_ context.Context, _ graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		xy, _ := p.AppendInts(nil)
		if xy[0] > 0 {
			out.AddInts(xy[0]-1, xy[1])
		}
		if xy[1] > 0 {
			out.AddInts(xy[0], xy[1]-1)
		}
		out.Next()
	}
	return nil
}

func TestAFoldAsksOnceAndInBatchesAcrossInterrupts(t *testing.T) {
	var fold graph.Fold[int]
	rules, interrupts := &tallied{Ruleset: grid{}}, 0
	for ; ; interrupts++ {
		ctx, cancel := context.WithCancel(t.Context())
		rules.onCall = func() {
			if rules.calls%50 == 0 {
				cancel()
			}
		}
		got, err := fold.Value(ctx, rules, longest, graph.Ints(199, 199), noLimit)
		cancel()
		if !errors.Is(err, context.Canceled) {
			if got != 398 || err != nil {
				t.Errorf("got %d, %v", got, err)
			}
			break
		}
	}
	if interrupts < 5 || rules.positions != 40_000 || rules.calls > 1000 {
		t.Errorf("%d calls about %d positions, with %d interrupts", rules.calls, rules.positions, interrupts)
	}
}

func TestAFoldKeepsItsLimits(t *testing.T) {
	for limit, fits := range map[graph.Limit]bool{
		{Positions: 100}: true, {Positions: 99}: false, {Positions: 100, Work: 1800}: true, {Positions: 100, Work: 1700}: false,
	} {
		_, err := new(graph.Fold[int]).Value(t.Context(), grid{}, longest, graph.Ints(9, 9), limit)
		if _, over := errors.AsType[*graph.LimitError](err); over == fits {
			t.Errorf("%+v: got %v", limit, err)
		}
	}
}

// pins is Kayles with one pin at a time, as a splitter.
type pins struct{}

func (pins) Impartial() bool { return true }
func (pins) Splits() bool    { return true }

func (pins) Moves(_ context.Context, _ graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		n, _ := p.Int()
		for left := range n {
			out.AddInts(left, n-1-left)
		}
		out.Next()
	}
	return nil
}

// The rows of these heaps are too many to hold at once.
func TestAFoldAddsTheParts(t *testing.T) {
	if got, err := new(graph.Fold[int]).Value(t.Context(), pins{}, longest, graph.Int(2500), noLimit); got != 2500 || err != nil {
		t.Errorf("got %d, %v", got, err)
	}
}

func TestSumsAreNotTakenForPositions(t *testing.T) {
	e := graph.NewExplorer(graph.NewExplorer(pins{}))
	if got, err := new(graph.Fold[int]).Value(t.Context(), e, longest, graph.Int(9), noLimit); got != 9 || err != nil {
		t.Errorf("through explorers: got %d, %v", got, err)
	}
	if _, err := e.Explore(t.Context(), []graph.Position{graph.Int(3)}, 100); err == nil {
		t.Error("an explorer walked from sum to sum")
	}
	turn := graph.TurnPosition(graph.Int(3), graph.Left)
	if options, err := graph.OptionsOf(t.Context(), e.Turns(), graph.Left, turn); err == nil {
		t.Errorf("sums became turns: %v", options)
	}
}

// The rules here cost next to nothing, so this is the fold's own cost.
func BenchmarkFold(b *testing.B) {
	sum := graph.Algebra[int]{Make: func(_ context.Context, left, _ []int) (int, error) { return len(left), nil }, Add: longest.Add}
	for name, c := range map[string]struct {
		rules   graph.Ruleset
		start   graph.Position
		options float64
	}{
		"narrow": {grid{}, graph.Ints(699, 699), 2 * 700 * 699},
		"splits": {pins{}, graph.Int(2000), 2000 * 2001 / 2},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				gametest.Must(new(graph.Fold[int]).Value(b.Context(), c.rules, sum, c.start, noLimit))
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N)/c.options, "ns/option")
		})
	}
}
