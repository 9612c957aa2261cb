package object

import (
	"math"
	"sync"
)

// Go's Pow, Exp and Log can be a few units off in the last place, and far more at the
// ends of their range. Then int(8 ** (1/3)) is 1. These work in about 70 bits and round once.
// Both use Tang's method: a table brings the argument so near 0 that a short series will do.

var (
	ln2  = wide{math.Ln2, math.Ln2 - 0x1.62e42fefa39efp-1}
	ln10 = wide{math.Ln10, math.Ln10 - 0x1.26bb1bbb55516p+1}
)

// tableSteps is the number of entries for a unit in each of the two tables.
const tableSteps = 128

// expm1BySeries returns eˣ − 1 for |x| < 1, by its series at x/64 and then by doubling. It is slow.
func (x wide) expm1BySeries() wide {
	x = wide{x.high / 64, x.low / 64}
	sum := x
	term := x
	for k := 2.0; k < 13; k++ {
		term = term.times(x).over(wide{high: k})
		sum = sum.plus(term)
	}
	for range 6 {
		sum = sum.times(sum.plus(wide{high: 2}))
	}
	return sum
}

// rootsOfTwo has 2 to the power i/tableSteps.
var rootsOfTwo = sync.OnceValue(func() *[tableSteps]wide {
	var all [tableSteps]wide
	for i := range all {
		all[i] = ln2.times(wide{high: float64(i) / tableSteps}).expm1BySeries().plus(wide{high: 1})
	}
	return &all
})

// expParts returns eˣ as mantissa · 2^exponent. It needs |x| < 800.
func (x wide) expParts() (mantissa wide, exponent int) {
	k := math.RoundToEven(x.high * (tableSteps / math.Ln2))
	h := math.FMA(-k, ln2.high/tableSteps, x.high) // which is exact
	low := x.low - k*(ln2.low/tableSteps)
	tail := h * h * (1.0/2 + h*(1.0/6+h*(1.0/24+h*(1.0/120+h*(1.0/720+h/5040)))))
	tail += low * (1 + h + tail)

	root := rootsOfTwo()[int(k)&(tableSteps-1)]
	first := product(root.high, h)
	sum := normalized(root.high, first.high)
	return normalized(sum.high, sum.low+(first.low+root.low*(1+h)+root.high*tail)), int(math.Floor(k / tableSteps))
}

func (x wide) exp() float64 {
	if !(math.Abs(x.high) < 800) {
		return math.Exp(x.high)
	}
	mantissa, exponent := x.expParts()
	return math.Ldexp(mantissa.high, exponent)
}

// A reciprocal is a float near 1/c, with the logarithm of just the c whose reciprocal it is.
type reciprocal struct {
	value     float64
	logarithm wide
}

// reciprocals has one for each c = i/tableSteps from 1/2 to 3/2. A step of Newton's improves Go's logarithm.
var reciprocals = sync.OnceValue(func() *[3 * tableSteps / 2]reciprocal {
	var all [3 * tableSteps / 2]reciprocal
	for i := tableSteps / 2; i < len(all); i++ {
		value := tableSteps / float64(i)
		guess := wide{high: -math.Log(value)}
		miss := guess.expm1BySeries().times(wide{high: value}).plus(wide{high: value - 1})
		all[i] = reciprocal{value, guess.plus(miss.negated())}
	}
	return &all
})

// logarithm needs 0 < x < ∞.
func logarithm(x float64) wide {
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction *= 2
		exponent--
	}
	near := &reciprocals()[int(fraction*tableSteps+0.5)]
	ratio := product(fraction, near.value)
	h := ratio.high - 1 // which is exact
	square := product(h, h)
	tail := square.high * h * (1.0/3 + h*(-1.0/4+h*(1.0/5+h*(-1.0/6+h*(1.0/7+h*(-1.0/8+h/9))))))
	series := normalized(h, -square.high/2)
	series.low += tail - square.low/2 + ratio.low*(1-h+square.high)
	return ln2.times(wide{high: float64(exponent)}).plus(near.logarithm).plus(series)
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
func PowFloat(x, y float64) (power float64, err error) {
	switch {
	case !IsFinite(x) || !IsFinite(y):
		return math.Pow(x, y), nil
	case y == 2:
		power = x * x
	case x == 0 && y < 0:
		return 0, Errorf("ZeroDivisionError", "zero cannot be raised to a negative power")
	case x < 0 && y != math.Trunc(y):
		return 0, Errorf("ValueError", "a negative number has no real fractional power")
	case x == 0 || y == 0.5 || math.Abs(y) >= 1e300:
		power = math.Pow(x, y)
	default:
		power = logarithm(math.Abs(x)).times(wide{high: y}).exp()
		if isOdd := y/2 != math.Trunc(y/2); x < 0 && isOdd {
			power = -power
		}
	}
	if math.IsInf(power, 0) {
		return 0, Errorf("OverflowError", "the result is too large for a float")
	}
	return power, nil
}

// Cbrt returns the float nearest to the cube root, by a step of Newton's from Go's.
func Cbrt(x float64) float64 {
	if x == 0 || !IsFinite(x) {
		return x
	}
	_, exponent := math.Frexp(x)
	x = math.Ldexp(x, -exponent/3*3) // so that no cube overflows
	root := math.Cbrt(x)
	miss := wide{high: x}.plus(product(root, root).times(wide{high: -root}))
	return math.Ldexp(root+miss.high/(3*root*root), exponent/3)
}
