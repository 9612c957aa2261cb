package payoff

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/job"
)

func TestHaddadAndMonmege(t *testing.T) {
	for _, n := range []int{1, 10, 20, 30, 60, 200} {
		g := haddadMonmege(n).game(t, Int(1))
		for _, arithmetic := range []Arithmetic{Automatic, Exact} {
			s := mustSolve(t, g, arithmetic)
			if s.Error() > 1e-9 || !isWithin(s.Value(Start), big.NewRat(1, 2), s.Error()) || s.IsExact() != (arithmetic == Exact) {
				t.Errorf("n = %d: got %v ± %v", n, s.Value(Start), s.Error())
			}
		}
	}
}

// At n = 30 a play takes 2³² moves, so no residual that floats could measure would prove 9 digits.
func TestRefinementOutdoesFloats(t *testing.T) {
	ctx := t.Context()
	g := haddadMonmege(30).game(t, Int(1))
	s := newSubgame(g, side{Right, g.least}, make([]graph.Node, len(g.owners)))
	meter := job.Start(ctx, "solving", "positions")
	component := g.components.From(graph.Node(g.components.Len() - 1))
	if err := s.load(ctx, meter, component, func(v graph.Node) interval { return g.Payoff(v).enclosure() }); err != nil {
		t.Fatal(err)
	}
	if err := s.improveBounds(&effort{ctx: ctx, meter: meter, allowance: 1e9}, Float(1e-28).Rat(), s.start()); err != nil {
		t.Fatal(err)
	}
	if b := s.bounds[slices.Index(s.nodes, Start)]; !(b.low < 0.5 && 0.5 < b.high && b.width() < 1e-15) {
		t.Errorf("the middle has the bounds %v", b)
	}
}

func TestGamblersRuin(t *testing.T) {
	for _, n := range []int{2, 50, 3000} {
		s := mustSolve(t, ruin(n, 1, 1).game(t, Int(1)), Automatic)
		if !isWithin(s.Value(Start), big.NewRat(1, int64(n)), s.Error()) || s.Error() > 1e-9 {
			t.Errorf("with %d coins: got %v ± %v", n, s.Value(Start), s.Error())
		}
	}
	if got := mustSolve(t, ruin(20, 2, 1).game(t, Int(1)), Exact).Value(Start).String(); got != "1/1048575" {
		t.Errorf("against odds of 2 to 1: got %s, want 1/(2²⁰ − 1)", got)
	}
}

// Left can stay for ever, so the upper bounds fall only if they are deflated, and staying keeps the value.
func TestEndComponent(t *testing.T) {
	g := table{{Owner: Left, Options: to(1, 2)}, {Owner: Left, Options: to(0)}, {Owner: Chance, Options: to(0, 3, 4)}, end(1), end(0)}.game(t, Int(1))
	s := mustSolve(t, g, Automatic)
	if s.HasValue(Start) || s.Lower().Value(Start) != Float(0.5) || s.Upper().Value(Start) != Float(1) {
		t.Errorf("got μ = %v and ν = %v", s.Lower().Value(Start), s.Upper().Value(Start))
	}
	if s.Move(Start) != 2 || s.Upper().Move(Start) != 1 {
		t.Errorf("Left moves to %d, and to %d if she wins endless play", s.Move(Start), s.Upper().Move(Start))
	}
}

func TestIntsDoNotOverflow(t *testing.T) {
	var steps table
	for v := range 5 {
		steps = append(steps, Step{Owner: Owner(v % 2), Options: to(v + 1), Amounts: ints(1<<62 - 1)})
	}
	got := mustSolve(t, append(steps, end(5)).game(t, Int(1)), Automatic).Value(Start)
	if want := new(big.Int).Lsh(big.NewInt(5), 62); got.String() != want.String() {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestManyDifferentAmounts(t *testing.T) {
	const n = 1000
	var steps table
	for v := range n {
		steps = append(steps, Step{Owner: Left, Options: to(v + 1), Amounts: ints(int64(v) - 300)})
	}
	if got := mustSolve(t, append(steps, end(0)).game(t, Int(1)), Automatic).Value(Start); got.String() != "199500" {
		t.Errorf("got %v", got)
	}
}

func TestChanceCountsRepeatsInAnySpelling(t *testing.T) {
	for _, copies := range []int{1, 20} {
		options := []graph.Position{graph.Int(2)}
		for range copies {
			options = append(options, graph.Int(1), graph.Bool(true))
		}
		got := mustSolve(t, table{{Owner: Chance, Options: options}, end(0), end(1)}.game(t, Int(1)), Automatic).Value(Start)
		if got.Cmp(ratio(1, int64(2*copies+1))) != 0 {
			t.Errorf("with %d copies: got %v", copies, got)
		}
	}
}

func TestWeightsBeyondFloats(t *testing.T) {
	huge := new(big.Rat).SetInt(new(big.Int).Lsh(big.NewInt(1), 5000))
	for _, unit := range []*big.Rat{huge, new(big.Rat).Inv(huge)} {
		weights := []Number{Fraction(unit), Fraction(new(big.Rat).Mul(unit, big.NewRat(3, 1))), zero}
		g := table{{Owner: Chance, Options: to(1, 2, 99), Amounts: weights}, end(1), end(0)}.game(t, Int(1))
		if got := mustSolve(t, g, Floats).Value(Start); got != Float(0.25) {
			t.Errorf("got %v", got)
		}
	}
}

func TestBadGames(t *testing.T) {
	for want, steps := range map[string]table{
		"at 0: the weight of 2 is negative: -1":          {{Chance, to(1, 2), ints(2, -1)}},
		"at 1: the weights are all zero":                 {{Left, to(1), nil}, {Chance, to(0), ints(0)}},
		"at 0: a weight must be a finite number, not Na": {{Chance, to(1), []Number{Float(math.NaN())}}},
		"at 0: a payoff must be a finite number":         {{End, nil, []Number{Float(math.Inf(1))}}},
		`at 0: "R" has no options`:                       {{Right, nil, nil}},
		"at 0: the options must be distinct":             {{Left, to(1, 1), ints(1, 2)}, end(0)},
		"from 1 to 1 pays 3 and lies on a cycle":         {{Left, to(1), ints(2)}, {Left, to(1, 2), ints(3, 0)}, end(0)},
		"from 0 to 1 pays 2, but in a game with cycles":  {{Left, to(1), ints(2)}, {Left, to(1, 2), nil}, end(0)},
		"no end and no discount":                         {{Left, to(0), nil}},
	} {
		if _, err := steps.explore(t.Context(), Int(1)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
	for _, discount := range []Number{Int(2), ratio(-1, 2), Float(math.NaN())} {
		if _, err := (table{end(0)}).explore(t.Context(), discount); err == nil {
			t.Errorf("the discount %v is taken", discount)
		}
	}
}

func TestToleranceIsKeptOrRefused(t *testing.T) {
	g := ruin(3, 1, 1).game(t, Int(1))
	for _, tolerance := range []float64{1e-3, 1e-14} {
		if s, err := Solve(t.Context(), g, Floats, tolerance); err != nil || s.Error() > tolerance {
			t.Errorf("for the tolerance %v: %v", tolerance, err)
		}
	}
	for _, tolerance := range []float64{1e-20, 0, math.NaN()} {
		if _, err := Solve(t.Context(), g, Floats, tolerance); err == nil {
			t.Errorf("the tolerance %v is taken", tolerance)
		}
	}
}

func TestShortestLiesWithin(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		x := random.NormFloat64() * math.Pow(10, float64(random.IntN(40)-20))
		b := interval{x, x + math.Abs(x)*math.Pow(10, -18*random.Float64())}
		if got := b.shortest(); got < b.low || got > b.high {
			t.Fatalf("%v is not in %v", got, b)
		}
	}
	if got := (interval{0.12499999999, 0.1250000004}).shortest(); got != 0.125 {
		t.Errorf("got %v", got)
	}
}

func TestInterrupt(t *testing.T) {
	g := ruin(50_000, 1, 1).game(t, Int(1))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, arithmetic := range []Arithmetic{Exact, Floats} {
		if _, err := Solve(ctx, g, arithmetic, 1e-9); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
	}
}

// Without leaps, a discount of 0.999 needs some 10,000 passes.
func TestLeapsShortenIteration(t *testing.T) {
	const n = 300
	random := rand.New(rand.NewPCG(3, 4))
	var steps table
	for v := range n {
		owner := []Owner{Left, Chance, Right, Chance}[v%4]
		steps = append(steps, Step{owner, to((v+1)%n, (v+3+2*random.IntN(n/2-1))%n), ints(1+random.Int64N(3), 1+random.Int64N(3))})
	}
	g := steps.game(t, Float(0.999))
	meter := job.Start(t.Context(), "solving", "positions")
	s := newSubgame(g, side{winner: Right}, make([]graph.Node, n))
	if err := s.load(t.Context(), meter, g.components.From(0), nil); err != nil {
		t.Fatal(err)
	}
	s.start()
	it := intervalIteration{subgame: s, margin: 1e-7}
	if err := it.run(t.Context(), meter, 1000, 1e-6); err != nil || it.width > 1e-6 {
		t.Fatalf("after %d passes the bounds are %v apart (%v)", it.passes, it.width, err)
	}
	plain := iterateFrom(t, g, 0)
	last, _ := plain.Step(t.Context(), plain.Len()-1)
	for i, v := range s.nodes {
		if b := s.bounds[i]; last[v] < b.low-1e-8 || last[v] > b.high+1e-8 {
			t.Fatalf("plain iteration reaches %v, outside %v", last[v], b)
		}
	}
}
