package object

import (
	"math"
	"sync"
)

// Go's Pow, Exp and Log can be a few units off in the last place, and far more at the
// ends of their range. Then int(8 ** (1/3)) is 1. These work in about 70 bits and round once.

// A wide is the sum of a float and one that is too small to change it.
type wide struct{ high, low float64 }

var (
	ln2  = wide{math.Ln2, math.Ln2 - 0x1.62e42fefa39efp-1}
	ln10 = wide{math.Ln10, math.Ln10 - 0x1.26bb1bbb55516p+1}
)

func (x wide) plus(y wide) wide {
	sum := x.high + y.high
	part := sum - x.high
	low := (x.high - (sum - part)) + (y.high - part) + x.low + y.low
	high := sum + low
	return wide{high, low - (high - sum)}
}

func (x wide) times(y wide) wide {
	product := float64(x.high * y.high) // the conversion keeps it from being fused
	return wide{high: product}.plus(wide{high: math.FMA(x.high, y.high, -product) + x.high*y.low + x.low*y.high})
}

func (x wide) over(y wide) wide {
	q := x.high / y.high
	return wide{high: q}.plus(wide{high: x.plus(y.times(wide{high: -q})).high / y.high})
}

// expSteps is the number of entries in expTable from 0 up to 1.
const expSteps = 128

// expTable has eˣ - 1 for the multiples of 1/expSteps from -1/2 to 1/2.
var expTable = sync.OnceValue(func() *[expSteps + 1]wide {
	var all [expSteps + 1]wide
	for i := range all {
		all[i] = wide{high: float64(i)/expSteps - 0.5}.expm1BySeries()
	}
	return &all
})

// expm1 returns eˣ - 1 for |x| ≤ 1/2: from the nearest entry of the table, and a short series for the rest.
func (x wide) expm1() wide {
	k := math.Round(x.high * expSteps)
	r := x.plus(wide{high: -k / expSteps})
	square := r.times(r)
	h := r.high
	tail := square.high * h * (1.0/6 + h*(1.0/24+h*(1.0/120+h*(1.0/720+h*(1.0/5040+h/40320)))))
	rest := r.plus(wide{square.high / 2, square.low/2 + tail})
	near := expTable()[int(k)+expSteps/2]
	return near.plus(rest).plus(near.times(rest))
}

// expm1BySeries is expm1 by its series at x/64, and then by doubling.
func (x wide) expm1BySeries() wide {
	x = wide{x.high / 64, x.low / 64}
	sum := x
	for k, term := 2.0, x; k < 12; k++ {
		term = term.times(x).over(wide{high: k})
		sum = sum.plus(term)
	}
	for range 6 {
		sum = sum.times(sum.plus(wide{high: 2}))
	}
	return sum
}

func (x wide) exp() float64 {
	if !(math.Abs(x.high) < 800) {
		return math.Exp(x.high)
	}
	k := math.Round(x.high / math.Ln2)
	return math.Ldexp(x.plus(ln2.times(wide{high: -k})).expm1().plus(wide{high: 1}).high, int(k))
}

// logarithm takes a step of Newton's from Go's. It needs 0 < x < ∞.
func logarithm(x float64) wide {
	if r := x - 1; math.Abs(r) < 0x1p-26 { // where three terms of the series do better
		return wide{high: r}.plus(wide{high: r * r * (r/3 - 0.5)})
	}
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = 2*fraction, exponent-1
	}
	guess := math.Log(fraction)
	miss := wide{high: -guess}.expm1().times(wide{high: fraction}).plus(wide{high: fraction - 1})
	return ln2.times(wide{high: float64(exponent)}).plus(wide{high: guess}).plus(miss)
}

// Exp returns eˣ.
func Exp(x float64) float64 { return wide{high: x}.exp() }

// Log returns the logarithm of x > 0 to the base 2 or 10, or else e.
func Log(x float64, base int) float64 {
	switch {
	case !IsFinite(x):
		return x
	case base == 2:
		return logarithm(x).over(ln2).high
	case base == 10:
		return logarithm(x).over(ln10).high
	}
	return logarithm(x).high
}

// IsFinite reports whether f is neither infinite nor NaN.
func IsFinite(f float64) bool { return math.Abs(f) <= math.MaxFloat64 }

// PowFloat is x ** y.
func PowFloat(x, y float64) (float64, error) {
	power := math.Pow(x, y)
	switch {
	case !IsFinite(x) || !IsFinite(y):
		return power, nil
	case x == 0 && y < 0:
		return 0, Errorf("ZeroDivisionError", "zero cannot be raised to a negative power")
	case math.IsNaN(power):
		return 0, Errorf("ValueError", "a negative number has no real fractional power")
	case y == 2:
		power = x * x
	case x != 0 && y != 0.5 && math.Abs(y) < 1e300:
		power = math.Copysign(logarithm(math.Abs(x)).times(wide{high: y}).exp(), power)
	}
	if math.IsInf(power, 0) {
		return 0, Errorf("OverflowError", "the result is too large for a float")
	}
	return power, nil
}
