package stdlib

import (
	"math"
	"slices"

	"hypergame/kernel/internal/cell/object"
)

// CPython takes gamma and lgamma from no library, but from Lanczos's approximation
//
//	Γ(x) = L(x) · yˣ⁻½ / eʸ,  where y = x + g − ½,
//
// with L a ratio of two polynomials of degree 12. That is some units off in the last place, and
// the same on all systems. So this file has the same g, and rounds in the same order. The
// conversions to float64 keep a product from being fused with a sum.
const lanczosG = 6.024680040776729583740234375

// The coefficients of L, from the constant term. The denominator is x(x+1)…(x+11), and the
// numerator makes the formula exact for x = 1, 2, …, 13.
var (
	lanczosAbove = []float64{
		23531376880.41076, 42919803642.6491, 35711959237.35567, 17921034426.03721, 6039542586.352028, 1439720407.3117216,
		248874557.86205417, 31426415.585400194, 2876370.6289353725, 186056.26539522348, 8071.672002365816, 210.82427775157936,
		2.5066282746310002,
	}
	lanczosBelow = []float64{0, 39916800, 120543840, 150917976, 105258076, 45995730, 13339535, 2637558, 357423, 32670, 1925, 66, 1}
)

// lanczos returns L(x) for x > 0 by Horner's rule, in 1/x where x itself might overflow.
func lanczos(x float64) float64 {
	var above, below float64
	if x < 5 {
		for i := range slices.Backward(lanczosAbove) {
			above = float64(above*x) + lanczosAbove[i]
			below = float64(below*x) + lanczosBelow[i]
		}
		return above / below
	}
	for i := range lanczosAbove {
		above = above/x + lanczosAbove[i]
		below = below/x + lanczosBelow[i]
	}
	return above / below
}

// sinPi returns sin(πx) for x > 0, from the nearest multiple of ½.
func sinPi(x float64) float64 {
	x = math.Mod(x, 2)
	switch math.Round(2 * x) {
	case 0:
		return object.Sin(math.Pi * x)
	case 1:
		return object.Cos(math.Pi * (x - 0.5))
	case 2:
		return object.Sin(math.Pi * (1 - x))
	case 3:
		return -object.Cos(math.Pi * (x - 1.5))
	}
	return object.Sin(math.Pi * (x - 2))
}

// gamma returns NaN at a pole.
func gamma(x float64) float64 {
	const exactUpTo, overflowsFrom = 23, 200
	size := math.Abs(x)
	switch {
	case isWholeBelow(x) || math.IsNaN(x):
		return math.NaN()
	case x == math.Trunc(x) && x <= exactUpTo:
		factorial := 1.0
		for k := 2.0; k < x; k++ {
			factorial *= k
		}
		return factorial
	case size < 1e-20:
		return 1 / x
	case x > overflowsFrom:
		return math.Inf(1)
	case x < -overflowsFrom:
		return math.Copysign(0, -sinPi(size))
	}
	const shift = lanczosG - 0.5
	y := size + shift
	correction := (y - max(size, shift) - min(size, shift)) * lanczosG / y // for the rounding of y

	// A large power is taken as two equal factors, neither of which overflows.
	factors := 1.0
	if size >= 140 {
		factors = 2
	}
	power, _ := object.PowFloat(y, (size-0.5)/factors)
	if x > 0 {
		result := lanczos(size) / object.Exp(y)
		result += float64(correction * result)
		for range int(factors) {
			result *= power
		}
		return result
	}
	result := -math.Pi / sinPi(size) / size * object.Exp(y) / lanczos(size) // by Euler's reflection formula
	result -= float64(correction * result)
	for range int(factors) {
		result /= power
	}
	return result
}

// lgamma returns infinity at a pole.
func lgamma(x float64) float64 {
	size := math.Abs(x)
	switch {
	case !object.IsFinite(x):
		return size
	case isWholeBelow(x):
		return math.Inf(1)
	case x == 1 || x == 2:
		return 0
	case size < 1e-20:
		return -object.Log(size, 0)
	}
	result := object.Log(lanczos(size), 0) - lanczosG
	result += float64((size - 0.5) * (object.Log(size+lanczosG-0.5, 0) - 1))
	if x > 0 {
		return result
	}
	const logPi = 1.1447298858494001741
	return logPi - object.Log(math.Abs(sinPi(size)), 0) - object.Log(size, 0) - result
}
