package object

import (
	"math"
	"math/big"
	"sync"
)

// Go's trigonometric functions are often off in the last place, and its Acos in half of all
// places near 1. Those of C, which CPython calls, nearly always give the nearest float. So do
// these, which work in about 64 bits.

// π is the sum of three floats.
const (
	piHigh   = 0x1.921fb54442d18p+1
	piMiddle = 0x1.1a62633145c07p-53
	piLow    = math.Pi - piHigh - piMiddle
)

// steps is the number of angles from 0 up to π whose sines are in a table.
const steps = 64

// sines has sin(kπ/steps) for a whole turn, from the series.
var sines = sync.OnceValue(func() *[2 * steps]wide {
	var all [2 * steps]wide
	for k := 1; k <= steps/2; k++ {
		x := wide{piHigh, piMiddle}.times(wide{high: float64(k) / steps})
		sum := x
		for n, term := 2.0, x; n < 36; n += 2 {
			term = term.times(x).times(x).over(wide{high: -n * (n + 1)})
			sum = sum.plus(term)
		}
		all[k], all[steps-k] = sum, sum
		all[steps+k], all[2*steps-k] = sum.negated(), sum.negated()
	}
	return &all
})

// longPi has enough bits to reduce any float. It is Machin's 16 atan(1/5) − 4 atan(1/239).
var longPi = sync.OnceValue(func() *big.Rat {
	unit := new(big.Int).Lsh(big.NewInt(1), 1300)
	sum := new(big.Int)
	for _, part := range [][2]int64{{16, 5}, {-4, 239}} {
		power := new(big.Int).Mul(unit, big.NewInt(part[0]))
		power.Quo(power, big.NewInt(part[1]))
		for n := int64(1); power.Sign() != 0; n += 2 {
			sum.Add(sum, new(big.Int).Quo(power, big.NewInt(n)))
			power.Quo(power, big.NewInt(-part[1]*part[1]))
		}
	}
	return new(big.Rat).SetFrac(sum, unit)
})

// reduceAngle writes a finite x as kπ/steps + rest, with the least rest. It gives k modulo a turn.
func reduceAngle(x float64) (k int, rest wide) {
	if math.Abs(x) < 1<<30 {
		n := math.RoundToEven(x * (steps / math.Pi))
		middle := product(-n, piMiddle/steps)
		middle.low -= n * (piLow / steps)
		rest = wide{high: math.FMA(-n, piHigh/steps, x)}.plus(middle) // the first is exact
		return int(int64(n) & (2*steps - 1)), rest
	}
	step := new(big.Rat).Quo(longPi(), big.NewRat(steps, 1))
	exact := new(big.Rat).SetFloat64(x)
	n := RoundTo(new(big.Rat).Quo(exact, step), 0)
	exact.Sub(exact, step.Mul(step, n))
	rest.high, _ = exact.Float64()
	rest.low, _ = exact.Sub(exact, new(big.Rat).SetFloat64(rest.high)).Float64()
	return int(new(big.Int).Mod(n.Num(), big.NewInt(2*steps)).Int64()), rest
}

// sine returns that of kπ/steps + r, by the formula for a sum of two angles: one from the table,
// and one so small that its series are short.
func sine(k int, r wide) wide {
	table := sines()
	sin := table[k%(2*steps)]
	cos := table[(k+steps/2)%(2*steps)]
	square := r.high * r.high
	sinTail := r.low + r.high*square*(-1.0/6+square*(1.0/120+square*(-1.0/5040+square/362880)))
	cosTail := square*(-1.0/2+square*(1.0/24+square*(-1.0/720+square/40320))) - r.high*r.low
	first := product(cos.high, r.high)
	first.low += cos.low*r.high + cos.high*sinTail + sin.high*cosTail
	return sin.plus(first)
}

func sinCos(x float64) (sin, cos wide) {
	k, r := reduceAngle(x)
	return sine(k, r), sine(k+steps/2, r)
}

// Sin returns the sine of x.
func Sin(x float64) float64 {
	if x == 0 || !IsFinite(x) {
		return math.Sin(x)
	}
	return sine(reduceAngle(x)).high
}

// Cos returns the cosine of x.
func Cos(x float64) float64 {
	if !IsFinite(x) {
		return math.NaN()
	}
	k, r := reduceAngle(x)
	return sine(k+steps/2, r).high
}

// Tan returns the tangent of x.
func Tan(x float64) float64 {
	if x == 0 || !IsFinite(x) {
		return math.Tan(x)
	}
	sin, cos := sinCos(x)
	return sin.over(cos).high
}

// angleOf turns the point (x, y) back by Go's angle for it, and adds the little that remains.
func angleOf(y, x wide) float64 {
	guess := math.Copysign(math.Atan2(y.high, x.high), y.high)
	if !(math.Abs(guess) > 1e-100) {
		return guess
	}
	sin, cos := sinCos(guess)
	return guess + y.times(cos).plus(x.times(sin).negated()).high/(x.high*cos.high+y.high*sin.high)
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	if x == 0 || y == 0 || !IsFinite(x) || !IsFinite(y) {
		return math.Atan2(y, x)
	}
	if x > 0 && math.Abs(y/x) < 1e-100 {
		return y / x
	}
	_, exponent := math.Frexp(max(math.Abs(x), math.Abs(y)))
	return angleOf(wide{high: math.Ldexp(y, -exponent)}, wide{high: math.Ldexp(x, -exponent)})
}

// otherLeg returns √(1 − x²), for |x| ≤ 1.
func otherLeg(x float64) wide {
	one := wide{high: 1}
	return one.plus(wide{high: x}).times(one.plus(wide{high: -x})).sqrt()
}

// Asin returns the angle whose sine is x.
func Asin(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return angleOf(wide{high: x}, otherLeg(x))
}

// Acos returns the angle whose cosine is x.
func Acos(x float64) float64 {
	if !(math.Abs(x) <= 1) {
		return math.NaN()
	}
	return angleOf(otherLeg(x), wide{high: x})
}

// Hypot returns the length of a vector.
func Hypot(coordinates []float64) float64 {
	if len(coordinates) == 2 && isShortInt(coordinates[0]) && isShortInt(coordinates[1]) { // the sum is exact
		return math.Sqrt(coordinates[0]*coordinates[0] + coordinates[1]*coordinates[1])
	}
	largest := 0.0
	for _, x := range coordinates {
		if math.IsInf(x, 0) {
			return math.Inf(1)
		}
		largest = max(largest, math.Abs(x))
	}
	_, exponent := math.Frexp(largest)
	var sum wide
	for _, x := range coordinates {
		scaled := wide{high: math.Ldexp(x, -exponent)}
		sum = sum.plus(scaled.times(scaled))
	}
	return math.Ldexp(sum.sqrt().high, exponent)
}

func isShortInt(x float64) bool { return math.Abs(x) <= 1<<25 && x == float64(int32(x)) }
