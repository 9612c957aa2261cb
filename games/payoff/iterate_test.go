package payoff

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"hypergame/games/graph"
)

func iterateFrom(t *testing.T, g *Game, start float64) *Iteration {
	t.Helper()
	it, err := Iterate(t.Context(), g, slices.Repeat([]float64{start}, g.Graph().Len()))
	if err != nil {
		t.Fatal(err)
	}
	return it
}

func rateOf(t *testing.T, it *Iteration) float64 {
	t.Helper()
	rate, err := it.Rate(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return rate
}

// The matrix of a walk is tridiagonal, with the spectral radius 2√(pq)·cos(π/n). With a
// bias it is far from normal, which defeats a general routine for eigenvalues.
func TestRateOfAWalk(t *testing.T) {
	for _, c := range []struct{ n, loss, gain int64 }{{3, 1, 1}, {40, 1, 1}, {120, 1, 9}} {
		it := iterateFrom(t, ruin(int(c.n), c.loss, c.gain).game(t, Int(1)), 0)
		want := 2 * math.Sqrt(float64(c.loss*c.gain)) / float64(c.loss+c.gain) * math.Cos(math.Pi/float64(c.n))
		if got := rateOf(t, it); math.Abs(got-want) > 1e-9 {
			t.Errorf("%v: got %v, want %v", c, got, want)
		}
	}
}

func TestSmallStepsAreNotTakenForTheLimit(t *testing.T) {
	it := iterateFrom(t, haddadMonmege(30).game(t, Int(1)), 0)
	if it.Len() != MaxSteps+1 || it.Values[MaxSteps] > 1e-4 || it.Limit.Value(Start) != Float(0.5) {
		t.Errorf("after %d steps it is at %v, with the limit %v", it.Len(), it.Values[it.Len()-1], it.Limit.Value(Start))
	}
	// An excursion from the middle takes 3 moves on average, and 1 in 2³⁰ reaches an end.
	if got, want := 1-rateOf(t, it), 0x1p-30/3; math.Abs(got/want-1) > 1e-3 {
		t.Errorf("the rate is 1 − %v, want 1 − %v", got, want)
	}
}

// Left's two moves tie. From below she takes the one that converges sooner, and from above the other.
func TestRateBreaksTiesAsTheStepsDo(t *testing.T) {
	g := table{{Left, to(1, 2), nil}, {Chance, to(0, 3), ints(1, 3)}, {Chance, to(0, 3), ints(9, 7)}, end(1)}.game(t, Int(1))
	for start, want := range map[float64]float64{0: 0.5, 2: 0.75} {
		if got := rateOf(t, iterateFrom(t, g, start)); math.Abs(got-want) > 1e-9 {
			t.Errorf("from %v: got %v, want %v", start, got, want)
		}
	}
}

// Staying shrinks the error by 9/10, and going round by 81/10000 in two steps. At every other
// step the two moves are worth the same.
func TestRateLooksPastATieInTheLastStep(t *testing.T) {
	g := table{{Left, to(0, 1), nil}, {Chance, to(0, 2), ints(1, 99)}, end(0)}.game(t, Fraction(big.NewRat(9, 10)))
	for start, want := range map[float64]float64{-1: 0.09, -7.3: 0.09, -100: 0.09, 1: 0.9} {
		if got := rateOf(t, iterateFrom(t, g, start)); math.Abs(got-want) > 1e-9 {
			t.Errorf("from %v: got %v, want %v", start, got, want)
		}
	}
}

func TestLimitDependsOnTheStart(t *testing.T) {
	// Right may stay for ever or take 2. The other end only makes 1 the least payoff.
	g := table{{Chance, to(1, 3), nil}, {Right, to(1, 2), nil}, end(2), end(1)}.game(t, Int(1))
	for start, want := range map[float64]float64{-3: -1, 1: 1, 1.5: 1.25, 2: 1.5, 7: 1.5} {
		it := iterateFrom(t, g, start)
		if got := it.Values[it.Len()-1]; !it.HasLimit() || got != want || (it.Limit == nil) != (start == 1.5) {
			t.Errorf("from %v: got %v, want %v", start, got, want)
		}
		if it.Limit != nil && it.Limit.Value(Start) != Float(want) {
			t.Errorf("from %v: the limit is %v, want %v", start, it.Limit.Value(Start), want)
		}
	}
	g = table{{Left, to(1, 2), nil}, {Right, to(0, 3), nil}, end(0), end(1)}.game(t, Int(1))
	it, err := Iterate(t.Context(), g, []float64{0.25, 0.75, 0, 1})
	if err != nil || it.HasLimit() || it.Period != 2 {
		t.Errorf("two values that swap places have the period %d (%v)", it.Period, err)
	}
}

func TestStepsReachTheirLimitAtTheirRate(t *testing.T) {
	compared := 0
	eachRandomGame(t, 280, func(name string, g *Game, mu, nu *oracle) {
		least, greatest := mustSolve(t, g, Exact).Range()
		for side, start := range []float64{least, greatest} {
			it := iterateFrom(t, g, start)
			last, _ := it.Step(t.Context(), it.Len()-1)
			for v, x := range last {
				want := []*oracle{mu, nu}[side].value(index(g.Graph().Position(graph.Node(v))))
				isFinished := it.Len() <= MaxSteps && it.Period == 0
				if !isWithin(it.Limit.Value(graph.Node(v)), want, it.Limit.Error()+1e-15) || isFinished && !isWithin(Float(x), want, 2e-9) {
					t.Fatalf("%s: from %v, node %d goes to %v with the limit %v, want %v", name, start, v, x, it.Limit.Value(graph.Node(v)), want)
				}
			}
			if n := it.Len() - 1; n > 100 && n < MaxSteps && it.Period == 0 {
				compared++
				errors := [][]float64{it.Below, it.Above}[side]
				observed := math.Pow(errors[n-12]/errors[n-60], 1.0/48)
				if rate := rateOf(t, it); observed > rate+0.01 {
					t.Errorf("%s: the rate is %v, but %v is observed", name, rate, observed)
				}
			}
		}
	})
	if compared < 20 {
		t.Errorf("only %d rates were compared", compared)
	}
}

func TestDroppedStepsAreWorkedOutAgain(t *testing.T) {
	it := iterateFrom(t, ruin(400, 1, 1).game(t, Int(1)), 1)
	if it.stride == 1 {
		t.Fatal("all the steps were kept")
	}
	for _, k := range []int{7, 5, 6, it.Len() - 1, 0, 1001} {
		if step, _ := it.Step(t.Context(), k); step[Start] != it.Values[k] {
			t.Errorf("step %d is %v, and was %v", k, step[Start], it.Values[k])
		}
	}
}
