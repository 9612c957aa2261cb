package object

import "math"

// A wide is the sum of a float and one that is too small to change it: the double-double
// arithmetic of Dekker, with about 100 bits. The functions of floats work in it and round once.
type wide struct{ high, low float64 }

// product is exact.
func product(x, y float64) wide {
	high := float64(x * y) // the conversion keeps it from being fused
	return wide{high, math.FMA(x, y, -high)}
}

// normalized needs |high| ≥ |low|, or else high = 0.
func normalized(high, low float64) wide {
	sum := high + low
	return wide{sum, low - (sum - high)}
}

func (x wide) negated() wide { return wide{-x.high, -x.low} }

// plus begins with Knuth's exact sum of two floats.
func (x wide) plus(y wide) wide {
	sum := x.high + y.high
	part := sum - x.high
	return normalized(sum, (x.high-(sum-part))+(y.high-part)+(x.low+y.low))
}

func (x wide) times(y wide) wide {
	p := product(x.high, y.high)
	return normalized(p.high, p.low+(x.high*y.low+x.low*y.high))
}

func (x wide) over(y wide) wide {
	q := x.high / y.high
	return normalized(q, x.plus(y.times(wide{high: -q})).high/y.high)
}

// sqrt takes a step of Newton's from Go's. It needs x ≥ 0.
func (x wide) sqrt() wide {
	root := math.Sqrt(x.high)
	if root == 0 {
		return wide{}
	}
	return normalized(root, x.plus(product(root, -root)).high/(2*root))
}
