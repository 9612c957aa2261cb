package payoff

import (
	"context"
	"math/big"
	"math/rand/v2"
	"testing"

	"hypergame/games/graph"
)

// A table gives the step of each of the positions 0, 1, 2, ….
type table []Step

func to(options ...int) (positions []graph.Position) {
	for _, option := range options {
		positions = append(positions, graph.Int(int64(option)))
	}
	return positions
}

func ints(amounts ...int64) (numbers []Number) {
	for _, n := range amounts {
		numbers = append(numbers, Int(n))
	}
	return numbers
}

func end(payoff int64) Step { return Step{Owner: End, Amounts: ints(payoff)} }

func ratio(a, b int64) Number { return Fraction(big.NewRat(a, b)) }

func rulesOf(step func(graph.Position) Step) Rules {
	return func(_ context.Context, from []graph.Position, out *graph.Options) error {
		for _, p := range from {
			step(p).AddTo(out)
			out.Next()
		}
		return nil
	}
}

func (steps table) explore(ctx context.Context, discount Number) (*Game, error) {
	return Explore(ctx, rulesOf(func(p graph.Position) Step { return steps[index(p)] }), graph.Int(0), discount)
}

func index(p graph.Position) int {
	i, _ := p.Int()
	return int(i)
}

func (steps table) game(t *testing.T, discount Number) *Game {
	t.Helper()
	g, err := steps.explore(t.Context(), discount)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func mustSolve(t *testing.T, g *Game, arithmetic Arithmetic) *Solution {
	t.Helper()
	s, err := Solve(t.Context(), g, arithmetic, 1e-9)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

// isWithin reports whether a number is at most some distance from a fraction.
func isWithin(got Number, want *big.Rat, distance float64) bool {
	difference := new(big.Rat).Sub(got.Rat(), want)
	return difference.Abs(difference).Cmp(Float(distance).Rat()) <= 0
}

// haddadMonmege returns their chain, whose value is 1/2. The odd positions lead to the end that pays 1.
func haddadMonmege(n int) table {
	steps := table{{Owner: Chance, Options: to(1, 2)}}
	for i := 1; i <= 2*n; i++ {
		steps = append(steps, Step{Owner: Chance, Options: to(i+2, 0)})
	}
	return append(steps, end(1), end(0))
}

// ruin returns the gambler's ruin from 1 of n coins, with weights for a loss and a gain. Position i
// has i + 1 coins, and position n none.
func ruin(n int, loss, gain int64) table {
	var steps table
	for i := range n - 1 {
		steps = append(steps, Step{Owner: Chance, Options: to((i+n)%(n+1), i+1), Amounts: ints(loss, gain)})
	}
	return append(steps, end(1), end(0))
}

// randomTable returns a small game, mostly with cycles and often with ties. Some weights are
// lopsided enough to make iteration slow. Players' moves pay only if they may.
func randomTable(random *rand.Rand, mayPay, acyclic bool) table {
	inner := 2 + random.IntN(6)
	steps := make(table, inner, inner+3)
	for range 3 {
		steps = append(steps, Step{Owner: End, Amounts: []Number{ratio(random.Int64N(7)-3, 1+random.Int64N(3))}})
	}
	for v := range inner {
		s := Step{Owner: Owner(random.IntN(3))}
		first := 0
		if acyclic {
			first = v + 1
		}
		for _, w := range random.Perm(len(steps) - first)[:1+random.IntN(3)] {
			s.Options = append(s.Options, graph.Int(int64(first+w)))
			switch {
			case s.Owner == Chance:
				s.Amounts = append(s.Amounts, Int([]int64{1, 1, 2, 3, 1e4, 1e13}[random.IntN(6)]))
			case mayPay:
				s.Amounts = append(s.Amounts, Int(random.Int64N(5)-2))
			}
		}
		if s.Owner == Chance && random.IntN(3) == 0 {
			s.Options = append(s.Options, s.Options[0])
			s.Amounts = nil
		}
		steps[v] = s
	}
	return steps
}
