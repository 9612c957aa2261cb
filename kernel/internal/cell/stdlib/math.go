package stdlib

import (
	"context"
	"errors"
	"math"
	"math/big"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// This file has the module math. Its functions of ints are in integer.go, and its sums in sum.go.

func mathPrimitives(context.Context) bind.Members {
	members := bind.Members{
		gcdBuiltin, isqrtBuiltin,
		{Signature: "lcm(*integers)", Doc: "The least common multiple.", Impl: lcm},
		{Signature: "factorial(n)", Doc: "The product of 1 to `n`.", Impl: func(ctx context.Context, n integer) (*big.Int, error) { return perm(ctx, n, nil) }},
		{Signature: "perm(n, k=None)", Doc: "The number of ways to arrange `k` of `n` items, or all.", Impl: perm},
		{Signature: "comb(n, k)", Doc: "The number of ways to choose `k` of `n` items.", Impl: comb},
		{Signature: "prod(items, *, start=1)", Doc: "The product of numbers.", Impl: bind.Direct(prod)},
		{Signature: "fsum(items)", Doc: "The sum of floats, rounded once.", Impl: fsum},
		{Signature: "sumprod(p, q)", Doc: "The sum of the products of corresponding items.", Impl: sumOfProducts},
		{Signature: "pow(x, y)", Doc: "`x` to the power `y`, as a float.", Impl: ofTwoFloats(powFloat)},
		{Signature: "log(x, base=...)", Doc: "The logarithm, by default the natural one.", Impl: bind.Direct(log)},
		{Signature: "log2(x)", Doc: "The logarithm to base 2.", Impl: logarithmTo(2)},
		{Signature: "log10(x)", Doc: "The logarithm to base 10.", Impl: logarithmTo(10)},
		{Signature: "isnan(x)", Doc: "Whether `x` is NaN.", Impl: floatTest(math.IsNaN)},
		{Signature: "isinf(x)", Doc: "Whether `x` is infinite.", Impl: floatTest(func(x float64) bool { return math.IsInf(x, 0) })},
		{Signature: "isfinite(x)", Doc: "Whether `x` is neither infinite nor NaN.", Impl: floatTest(object.IsFinite)},
		{Signature: "isclose(a, b, *, rel_tol=1e-9, abs_tol=0.0)", Doc: "Whether two numbers are nearly equal.", Impl: isClose},
		{Signature: "floor(x)", Doc: "The greatest int that is at most `x`.", Impl: rounding("__floor__", object.Floor)},
		{Signature: "ceil(x)", Doc: "The least int that is at least `x`.", Impl: rounding("__ceil__", ceiling)},
		{Signature: "trunc(x)", Doc: "`x` rounded towards zero.", Impl: rounding("__trunc__", object.Truncate)},
		{Signature: "hypot(*coordinates)", Doc: "The length of a vector.", Impl: bind.Direct(hypot)},
		{Signature: "dist(p, q)", Doc: "The distance between two points.", Impl: dist},
		{Signature: "fma(x, y, z)", Doc: "`x * y + z`, rounded once.", Impl: fma},
		{Signature: "frexp(x)", Doc: "The pair `m, e` for which `x` is `m * 2 ** e`, with `abs(m)` from 0.5 up to 1.", Impl: frexp},
		{Signature: "ldexp(x, i)", Doc: "`x * 2 ** i`.", Impl: ldexp},
		{Signature: "modf(x)", Doc: "The fractional and the whole part of `x`.", Impl: modf},
	}
	for name, f := range floatFunctions {
		members = append(members, bind.Builtin{Signature: name + "(x)", Doc: "As in Python.", Impl: ofFloat(f), Shortcut: finite(f.of)})
	}
	for name, f := range map[string]func(x, y float64) float64{
		"atan2": object.Atan2, "copysign": math.Copysign, "fmod": math.Mod, "remainder": math.Remainder, "nextafter": nextAfter,
	} {
		members = append(members, bind.Builtin{Signature: name + "(x, y)", Doc: "As in Python.", Impl: ofTwoFloats(func(x, y float64) (float64, error) {
			z := f(x, y)
			if math.IsNaN(z) && !math.IsNaN(x) && !math.IsNaN(y) {
				return 0, errDomain
			}
			return z, nil
		})})
	}
	for i := range members {
		members[i].Pure = true
		if shortcut, ok := shortcuts[members[i].Name()]; ok {
			members[i].Shortcut = shortcut
		}
	}
	nan := math.Float64frombits(0x7FF8 << 48)
	for name, x := range map[string]float64{"e": math.E, "pi": math.Pi, "tau": 2 * math.Pi, "inf": math.Inf(1), "nan": nan} {
		members = append(members, bind.Builtin{Signature: name, Impl: object.Float(x)})
	}
	return members
}

// A floatFunction is one of a float. Where it is infinite and its argument is not, it has a pole
// or else has overflowed.
type floatFunction struct {
	of       func(float64) float64
	isPole   func(float64) bool // may be nil
	mayBeInf bool               // whether an overflow is no error
}

func isOne(x float64) bool        { return math.Abs(x) == 1 }
func isWholeBelow(x float64) bool { return x <= 0 && x == math.Trunc(x) }

var floatFunctions = map[string]floatFunction{
	"fabs": {of: math.Abs}, "sqrt": {of: math.Sqrt}, "cbrt": {of: object.Cbrt}, "ulp": {of: ulp},
	"exp": {of: object.Exp}, "exp2": {of: exp2}, "expm1": {of: math.Expm1}, "log1p": {of: math.Log1p, isPole: isOne},
	"sin": {of: object.Sin}, "cos": {of: object.Cos}, "tan": {of: object.Tan},
	"asin": {of: object.Asin}, "acos": {of: object.Acos}, "atan": {of: func(x float64) float64 { return object.Atan2(x, 1) }},
	"sinh": {of: sinh}, "cosh": {of: cosh}, "tanh": {of: tanh},
	"asinh": {of: math.Asinh}, "acosh": {of: math.Acosh}, "atanh": {of: math.Atanh, isPole: isOne},
	"erf": {of: object.Erf}, "erfc": {of: object.Erfc}, "gamma": {of: gamma, isPole: isWholeBelow}, "lgamma": {of: lgamma, isPole: isWholeBelow},
	"degrees": {of: func(x float64) float64 { return x * (180 / math.Pi) }, mayBeInf: true},
	"radians": {of: func(x float64) float64 { return x * (math.Pi / 180) }},
}

var (
	errDomain   = errors.New("the argument is outside the function's domain")
	errOverflow = object.Errorf("OverflowError", "the result is too large for a float")
)

func ofFloat(f floatFunction) bind.Direct {
	return func(t *object.Thread, args bind.Args) (object.Value, error) {
		x, err := object.ToFloat(t.Context(), args.At(0))
		if err != nil {
			return nil, err
		}
		y := f.of(x)
		switch {
		case object.IsFinite(y) || math.IsNaN(x):
		case math.IsNaN(y) || object.IsFinite(x) && f.isPole != nil && f.isPole(x):
			return nil, errDomain
		case object.IsFinite(x) && !f.mayBeInf:
			return nil, errOverflow
		}
		return t.Float(object.Float(y)), nil
	}
}

func ofTwoFloats(f func(x, y float64) (float64, error)) bind.Direct {
	return func(t *object.Thread, args bind.Args) (object.Value, error) {
		x, err := object.ToFloat(t.Context(), args.At(0))
		if err != nil {
			return nil, err
		}
		y, err := object.ToFloat(t.Context(), args.At(1))
		if err != nil {
			return nil, err
		}
		z, err := f(x, y)
		return object.Float(z), err
	}
}

func floatTest(holds func(float64) bool) bind.Direct {
	return unary(func(t *object.Thread, v object.Value) (object.Value, error) {
		x, err := object.ToFloat(t.Context(), v)
		return object.Bool(holds(x)), err
	})
}

func powFloat(x, y float64) (float64, error) {
	if x == 0 && y < 0 && object.IsFinite(y) {
		return 0, errDomain
	}
	return object.PowFloat(x, y)
}

func exp2(x float64) float64 {
	power, err := object.PowFloat(2, x)
	if err != nil {
		return math.Inf(1)
	}
	return power
}

// The hyperbolic functions go by eˣ − 1 where eˣ would lose digits. From these sizes of x,
// e⁻ˣ no longer counts, and eˣ itself might overflow.
const largeExponent, hugeExponent = 22, 709

func cosh(x float64) float64 {
	x = math.Abs(x)
	switch {
	case x < math.Ln2/2:
		m := math.Expm1(x)
		return 1 + m*m/(2*(1+m))
	case x > hugeExponent:
		root := object.Exp(x / 2)
		return root / 2 * root
	}
	power := object.Exp(x)
	return power/2 + 0.5/power
}

func sinh(x float64) float64 {
	m := math.Expm1(math.Abs(x))
	switch {
	case math.Abs(x) < 1:
		return math.Copysign((2*m-m*m/(m+1))/2, x)
	case math.Abs(x) < largeExponent:
		return math.Copysign((m+m/(m+1))/2, x)
	}
	return math.Copysign(cosh(x), x)
}

func tanh(x float64) float64 {
	if math.Abs(x) < 1 {
		m := math.Expm1(-2 * math.Abs(x))
		return math.Copysign(m/(m+2), x)
	}
	return math.Copysign(1-2/(math.Expm1(2*math.Abs(x))+2), x)
}

func ulp(x float64) float64 {
	x = math.Abs(x)
	switch {
	case !object.IsFinite(x):
		return x
	case x == math.MaxFloat64:
		return x - math.Nextafter(x, 0)
	}
	return math.Nextafter(x, math.Inf(1)) - x
}

func nextAfter(x, y float64) float64 {
	if x == y {
		return y
	}
	return math.Nextafter(x, y)
}

func fma(_ context.Context, x, y, z realNumber) (float64, error) {
	a := float64(x)
	b := float64(y)
	c := float64(z)
	result := math.FMA(a, b, c)
	switch {
	case math.IsNaN(result) && !math.IsNaN(a) && !math.IsNaN(b) && !math.IsNaN(c):
		return 0, errDomain
	case math.IsInf(result, 0) && object.IsFinite(a) && object.IsFinite(b) && object.IsFinite(c):
		return 0, errOverflow
	}
	return result, nil
}

func frexp(_ context.Context, x realNumber) (object.Tuple, error) {
	fraction, exponent := math.Frexp(float64(x))
	return object.Tuple{object.Float(fraction), object.MakeInt(exponent)}, nil
}

func ldexp(_ context.Context, x realNumber, exponent integer) (float64, error) {
	near, _ := exponent.Float64()
	y := math.Ldexp(float64(x), int(min(max(near, -1e4), 1e4)))
	if math.IsInf(y, 0) && object.IsFinite(float64(x)) {
		return 0, errOverflow
	}
	return y, nil
}

func modf(_ context.Context, x realNumber) (object.Tuple, error) {
	whole, fraction := math.Modf(float64(x))
	if math.IsInf(whole, 0) {
		fraction = 0
	}
	return object.Tuple{object.Float(math.Copysign(fraction, float64(x))), object.Float(whole)}, nil
}

func hypot(t *object.Thread, args bind.Args) (_ object.Value, err error) {
	coordinates := make([]float64, len(args.Rest()))
	for i, x := range args.Rest() {
		coordinates[i], err = object.ToFloat(t.Context(), x)
		if err != nil {
			return nil, err
		}
	}
	return object.Float(object.Hypot(coordinates)), nil
}

func dist(_ context.Context, p, q []realNumber) (float64, error) {
	if len(p) != len(q) {
		return 0, errors.New("the points must have as many coordinates")
	}
	differences := make([]float64, len(p))
	for i := range p {
		differences[i] = float64(p[i] - q[i])
	}
	return object.Hypot(differences), nil
}

func ceiling(x *big.Rat) *big.Int { return new(big.Int).Neg(object.Floor(new(big.Rat).Neg(x))) }

// rounding makes floor, ceil or trunc, which a class can answer by a special method.
func rounding(special string, f func(*big.Rat) *big.Int) bind.Direct {
	method := object.Select(special)
	return unary(func(t *object.Thread, x object.Value) (object.Value, error) {
		if own, err := t.CallSpecial(x, method); own != nil || err != nil {
			return own, err
		}
		q, err := exactly(t.Context(), x)
		if err != nil {
			return nil, err
		}
		return object.MakeBigInt(f(q)), nil
	})
}

// logarithm extends [object.Log] to ints that no float can hold.
func logarithm(t *object.Thread, v object.Value, base int) (float64, error) {
	n, isBig := v.(*object.BigInt)
	if isBig && n.Big().Sign() < 0 {
		return 0, errDomain
	}
	if near, _ := object.AsFloat(v); isBig && math.IsInf(near, 0) {
		mantissa := new(big.Float)
		exponent := new(big.Float).SetPrec(53).SetInt(n.Big()).MantExp(mantissa)
		fraction, _ := mantissa.Float64()
		return object.Log(fraction, base) + float64(object.Log(2, base)*float64(exponent)), nil // as CPython rounds it
	}
	x, err := object.ToFloat(t.Context(), v)
	if x <= 0 && err == nil {
		err = errDomain
	}
	if err != nil {
		return 0, err
	}
	return object.Log(x, base), nil
}

func logarithmTo(base int) bind.Direct {
	return unary(func(t *object.Thread, x object.Value) (object.Value, error) {
		y, err := logarithm(t, x, base)
		return object.Float(y), err
	})
}

func log(t *object.Thread, args bind.Args) (object.Value, error) {
	above, err := logarithm(t, args.At(0), 0)
	if args.At(1) == nil || err != nil {
		return object.Float(above), err
	}
	below, err := logarithm(t, args.At(1), 0)
	if below == 0 && err == nil {
		err = object.Errorf("ZeroDivisionError", "the base cannot be 1")
	}
	return object.Float(above / below), err
}

func isClose(_ context.Context, x, y, relative, absolute realNumber) (bool, error) {
	if relative < 0 || absolute < 0 {
		return false, errors.New("a tolerance must not be negative")
	}
	a, b := float64(x), float64(y)
	gap := realNumber(math.Abs(a - b))
	near := gap <= relative*realNumber(max(math.Abs(a), math.Abs(b))) || gap <= absolute
	return a == b || object.IsFinite(a) && object.IsFinite(b) && near, nil
}
