package object

import "math"

// The error function and its complement, as the nearest floats. Below erfSplit, erf is summed from
// the series (2/√π) e^(−x²) Σ 2ⁿ x²ⁿ⁺¹ / (2n+1)!!, whose terms are all positive. From there, erfc
// is Laplace's continued fraction (e^(−x²)/√π) / (x + ½/(x + 1/(x + …))). Each takes at most 110 terms.
const erfSplit = 2

// Erf returns the error function of x.
func Erf(x float64) float64 {
	switch size := math.Abs(x); {
	case !(size > 1e-290 && size < 6): // it is 2x/√π or ±1, or x is NaN
		return math.Erf(x)
	case size < erfSplit:
		return erfBySeries(x).high
	default:
		return math.Copysign(wide{high: 1}.plus(erfcByFraction(size).negated()).high, x)
	}
}

// Erfc returns 1 − erf(x).
func Erfc(x float64) float64 {
	switch size := math.Abs(x); {
	case !(size < 28): // it is 0 or 2, or x is NaN
		return math.Erfc(x)
	case size < erfSplit:
		return wide{high: 1}.plus(erfBySeries(x).negated()).high
	case x < 0:
		return wide{high: 2}.plus(erfcByFraction(size).negated()).high
	}
	return erfcByFraction(x).high
}

// gaussian returns e^(−x²)/√π as mantissa · 2^exponent.
func gaussian(x float64) (mantissa wide, exponent int) {
	mantissa, exponent = product(x, -x).expParts()
	return mantissa.over(wide{piHigh, piMiddle}.sqrt()), exponent
}

func erfBySeries(x float64) wide {
	ratio := product(x, 2*x)
	term := wide{high: x}
	sum := term
	for odd := 3.0; math.Abs(term.high) > 0x1p-75*math.Abs(sum.high); odd += 2 {
		term = term.times(ratio).over(wide{high: odd})
		sum = sum.plus(term)
	}
	mantissa, exponent := gaussian(x)
	return sum.times(mantissa).times(wide{high: math.Ldexp(2, exponent)})
}

func erfcByFraction(x float64) wide {
	below := wide{high: x}
	for n := math.Floor(10 + 400/(x*x)); n > 0; n-- {
		below = wide{high: x}.plus(wide{high: n / 2}.over(below))
	}
	mantissa, exponent := gaussian(x)
	ratio := mantissa.over(below)
	return wide{math.Ldexp(ratio.high, exponent), math.Ldexp(ratio.low, exponent)}
}
