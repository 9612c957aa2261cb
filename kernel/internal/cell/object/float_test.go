package object

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

// The functions of floats are held against their Maclaurin series, in arithmetic of 900 bits.

func long(x float64) *big.Float { return big.NewFloat(x).SetPrec(900) }

// series sums weight(n) · xⁿ/n! until the terms no longer count.
func series(x *big.Float, weight func(n float64) *big.Float) *big.Float {
	sum := long(0)
	term := long(1)
	for n := 0.0; term.Sign() != 0 && term.MantExp(nil) > -600; n++ {
		sum.Add(sum, long(0).Mul(term, weight(n)))
		term.Mul(term, x).Quo(term, long(n+1))
	}
	return sum
}

func longExp(x *big.Float) *big.Float { return series(x, func(float64) *big.Float { return long(1) }) }

// longLog takes steps of Newton's.
func longLog(x float64) *big.Float {
	y := long(math.Log(x))
	for range 2 {
		ratio := long(x).Quo(long(x), longExp(y))
		y.Add(y, ratio.Sub(ratio, long(1)))
	}
	return y
}

func longErf(x float64) *big.Float {
	sum := series(long(0).Mul(long(x), long(-x)), func(n float64) *big.Float { return long(0).Quo(long(2*x), long(2*n+1)) })
	return sum.Quo(sum, long(0).Sqrt(long(0).SetRat(longPi())))
}

func TestFunctionsGiveTheNearestFloat(t *testing.T) {
	periodic := func(x float64, weights ...float64) *big.Float {
		return series(long(x), func(n float64) *big.Float { return long(weights[int(n)%4]) })
	}
	random := rand.New(rand.NewPCG(1, 2))
	for name, c := range map[string]struct {
		from, to float64
		ours     func(float64) float64
		exact    func(float64) *big.Float
	}{
		"exp":        {-60, 60, Exp, func(x float64) *big.Float { return longExp(long(x)) }},
		"log":        {0, 1000, func(x float64) float64 { return Log(x, 0) }, longLog},
		"log near 1": {0.98, 1.02, func(x float64) float64 { return Log(x, 0) }, longLog},
		"log10":      {0, 1e6, func(x float64) float64 { return Log(x, 10) }, func(x float64) *big.Float { return long(0).Quo(longLog(x), longLog(10)) }},
		"pow": {0, 50, func(x float64) float64 { return must(PowFloat(x, 7.3)) },
			func(x float64) *big.Float { return longExp(long(0).Mul(longLog(x), long(7.3))) }},
		"cbrt": {0, 1e9, Cbrt, func(x float64) *big.Float { return longExp(long(0).Quo(longLog(x), long(3))) }},
		"sin":  {-20, 20, Sin, func(x float64) *big.Float { return periodic(x, 0, 1, 0, -1) }},
		"cos":  {-20, 20, Cos, func(x float64) *big.Float { return periodic(x, 1, 0, -1, 0) }},
		"erf":  {-4, 4, Erf, longErf},
		"erfc": {-4, 10, Erfc, func(x float64) *big.Float { return long(0).Sub(long(1), longErf(x)) }},
	} {
		for range 100 {
			x := c.from + (c.to-c.from)*random.Float64()
			if want, _ := c.exact(x).Float64(); c.ours(x) != want {
				t.Errorf("%s(%v) is %v, want %v", name, x, c.ours(x), want)
			}
		}
	}
}

func TestExactRootsAndLogarithms(t *testing.T) {
	for n := -2000.0; n <= 2000; n++ {
		for _, scale := range []float64{1, 0x1p-340, 0x1p330} {
			if root := n * scale; Cbrt(root*root*root) != root {
				t.Errorf("the cube root of %v³ is %v", root, Cbrt(root*root*root))
			}
		}
	}
	for n := -300; n <= 300; n++ {
		power, _ := powerOfTen(n).Float64()
		if Log(power, 10) != float64(n) || Log(math.Ldexp(1, n), 2) != float64(n) {
			t.Errorf("log10(%v) is %v, and log2(2 ** %d) is %v", power, Log(power, 10), n, Log(math.Ldexp(1, n), 2))
		}
	}
}
