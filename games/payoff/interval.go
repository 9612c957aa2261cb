package payoff

import (
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"

	"hypergame/games/graph"
)

// An interval is two floats between which a value is proved to lie.
type interval struct{ low, high float64 }

// The model of rounding: an operation on floats is off by at most roundoff times its result,
// unless it underflows. No amount is above maxFloat, nor any value above maxFloat·maxHorizon,
// so nothing overflows, and all that underflow can lose in one sum is far below tiny.
const (
	roundoff   = 0x1p-53
	maxFloat   = 1e100
	maxHorizon = 1e20 // of 1/(1 − discount)
	tiny       = 1e-180
)

func (b interval) width() float64  { return b.high - b.low }
func (b interval) middle() float64 { return (b.low + b.high) / 2 }

func (b interval) negative() interval { return interval{-b.high, -b.low} }

// join returns the narrowest interval that holds both.
func (b interval) join(c interval) interval {
	if c.low < b.low {
		b.low = c.low
	}
	if c.high > b.high {
		b.high = c.high
	}
	return b
}

// shortest returns the float in b that has the fewest decimal digits.
func (b interval) shortest() float64 {
	if b.low <= 0 && 0 <= b.high {
		return 0
	}
	middle := b.middle()
	if b.low == b.high {
		return middle
	}
	// With this many decimals after the first digit, at most one number lies in the interval.
	decimals := max(0, int(math.Log10(math.Abs(middle)/b.width()))-2)
	for ; ; decimals++ {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(middle, 'e', decimals, 64), 64) // it is well formed
		if b.low <= rounded && rounded <= b.high {
			return rounded
		}
	}
}

// horizon returns 1/(1 − discount), for a discount below 1.
func (g *Game) horizon() float64 {
	rest := new(big.Rat).Sub(big.NewRat(1, 1), g.discount.Rat())
	horizon, _ := rest.Inv(rest).Float64()
	return horizon
}

// checkRange returns an error unless the game's numbers suit the model of rounding.
func (g *Game) checkRange() error {
	if g.isDiscounted() && g.horizon() > maxHorizon {
		return fmt.Errorf("the discount is within %g of 1, which is too near for floats: ask for exact values", 1/maxHorizon)
	}
	if err := g.CheckAmounts(); err != nil {
		return fmt.Errorf("%w: ask for exact values", err)
	}
	return nil
}

// CheckAmounts returns an error if a payoff or a payment is too large to work with as a float.
func (g *Game) CheckAmounts() error {
	if !slices.ContainsFunc(g.numbers, func(x Number) bool { return math.Abs(x.float) > maxFloat }) {
		return nil
	}
	if v, largest := g.largestPaid(); largest > maxFloat { // a weight may be larger
		return fmt.Errorf("at %.200v: an amount above %g is too large for floats", g.graph.Position(v), maxFloat)
	}
	return nil
}

// scale returns the greatest magnitude of any payoff or payment, or 1 if that is above 1 or is 0.
func (g *Game) scale() float64 {
	_, largest := g.largestPaid()
	if largest == 0 {
		return 1
	}
	return min(1, largest)
}

// largestPaid returns the greatest magnitude of any payoff or payment, and where that is.
func (g *Game) largestPaid() (at graph.Node, largest float64) {
	for v, owner := range g.owners {
		if owner == Chance {
			continue
		}
		for i := g.firstAmount[v]; i < g.firstAmount[v+1]; i++ {
			if size := math.Abs(g.numbers[g.indices.at(int(i))].float); size > largest {
				at = graph.Node(v)
				largest = size
			}
		}
	}
	return at, largest
}
