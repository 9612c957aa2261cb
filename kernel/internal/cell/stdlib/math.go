package stdlib

import (
	"cmp"
	"context"
	"errors"
	"math"
	"math/big"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

func mathPrimitives(context.Context) bind.Members {
	members := bind.Members{
		gcdBuiltin, isqrtBuiltin,
		{Signature: "lcm(*integers)", Doc: "The least common multiple.", Impl: lcm},
		{Signature: "factorial(n)", Doc: "The product of 1 to `n`.", Impl: func(ctx context.Context, n int64) (*big.Int, error) { return perm(ctx, n, n) }},
		{Signature: "perm(n, k=None)", Doc: "The number of ways to arrange `k` of `n` items, or all.", Impl: func(ctx context.Context, n int64, k *int64) (*big.Int, error) {
			return perm(ctx, n, *cmp.Or(k, &n))
		}},
		{Signature: "comb(n, k)", Doc: "The number of ways to choose `k` of `n` items.", Impl: comb},
		{Signature: "prod(items, start=1)", Doc: "The product of numbers.", Impl: prod},
		{Signature: "pow(x, y)", Doc: "`x` to the power `y`, as a float.", Impl: func(_ context.Context, x, y float64) (float64, error) { return object.PowFloat(x, y) }},
		{Signature: "log(x, base=...)", Doc: "The logarithm, by default the natural one.", Impl: log},
		{Signature: "log2(x)", Doc: "The logarithm to base 2.", Impl: logarithm(2)},
		{Signature: "log10(x)", Doc: "The logarithm to base 10.", Impl: logarithm(10)},
		{Signature: "isnan(x)", Doc: "Whether `x` is NaN.", Impl: func(_ context.Context, x float64) (bool, error) { return math.IsNaN(x), nil }},
		{Signature: "isinf(x)", Doc: "Whether `x` is infinite.", Impl: func(_ context.Context, x float64) (bool, error) { return math.IsInf(x, 0), nil }},
		{Signature: "isclose(a, b, *, rel_tol=1e-9, abs_tol=0.0)", Doc: "Whether two numbers are nearly equal.", Impl: isClose},
		{Signature: "isfinite(x)", Doc: "Whether `x` is neither infinite nor NaN.", Impl: func(_ context.Context, x float64) (bool, error) { return object.IsFinite(x), nil }},
		{Signature: "floor(x)", Doc: "The greatest int that is at most `x`.", Impl: rounding(object.Floor)},
		{Signature: "ceil(x)", Doc: "The least int that is at least `x`.", Impl: rounding(func(x *big.Rat) *big.Int { return new(big.Int).Neg(object.Floor(new(big.Rat).Neg(x))) })},
		{Signature: "trunc(x)", Doc: "`x` rounded towards zero.", Impl: rounding(object.Truncate)},
		{Signature: "fsum(items)", Doc: "The sum of floats, rounded once.", Impl: fsum},
	}
	for name, f := range map[string]func(float64) float64{
		"fabs": math.Abs, "sqrt": math.Sqrt, "cbrt": math.Cbrt, "exp": object.Exp, "exp2": math.Exp2, "expm1": math.Expm1, "log1p": math.Log1p,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh, "asinh": math.Asinh, "acosh": math.Acosh, "atanh": math.Atanh,
		"erf": math.Erf, "erfc": math.Erfc, "gamma": math.Gamma, "lgamma": func(x float64) float64 { x, _ = math.Lgamma(x); return x },
		"degrees": func(x float64) float64 { return x * (180 / math.Pi) }, "radians": func(x float64) float64 { return x * (math.Pi / 180) },
	} {
		members = append(members, bind.Builtin{Signature: name + "(x)", Doc: "As in Python.", Impl: checked(func(x, _ float64) float64 { return f(x) }, 0)})
	}
	for name, f := range map[string]func(x, y float64) float64{
		"atan2": math.Atan2, "copysign": math.Copysign, "fmod": math.Mod, "hypot": math.Hypot, "remainder": math.Remainder,
	} {
		members = append(members, bind.Builtin{Signature: name + "(x, y)", Doc: "As in Python.", Impl: checked(f, 1)})
	}
	for i := range members {
		members[i].Pure, members[i].Shortcut = true, shortcuts[members[i].Name()]
	}
	for name, x := range map[string]float64{"e": math.E, "pi": math.Pi, "tau": 2 * math.Pi, "inf": math.Inf(1), "nan": math.NaN()} {
		members = append(members, bind.Builtin{Signature: name, Impl: object.Float(x)})
	}
	return members
}

// checked gives a function of the first and the last argument Python's errors, where
// it would make a NaN or an infinity.
func checked(f func(x, y float64) float64, last int) bind.Direct {
	return func(t *object.Thread, args bind.Args) (object.Value, error) {
		x, errX := object.ToFloat(t.Context(), args.At(0))
		y, errY := object.ToFloat(t.Context(), args.At(last))
		switch z := f(x, y); {
		case errX != nil || errY != nil:
			return nil, cmp.Or(errX, errY)
		case object.IsFinite(z) || !object.IsFinite(x) || !object.IsFinite(y):
			return object.Float(z), nil
		case math.IsNaN(z):
			return nil, errDomain
		}
		return nil, object.Errorf("OverflowError", "the result is too large for a float")
	}
}

func rounding(f func(*big.Rat) *big.Int) func(context.Context, object.Value) (*big.Int, error) {
	return func(ctx context.Context, x object.Value) (*big.Int, error) {
		q, err := exactly(ctx, x)
		if err != nil {
			return nil, err
		}
		return f(q), nil
	}
}

func fsum(ctx context.Context, items object.Value) (float64, error) {
	exact, special := new(big.Float).SetPrec(2200), 0.0 // wide enough for any sum of floats
	err := object.From(ctx).Each(items, func(item object.Value) error {
		f, err := object.ToFloat(ctx, item)
		if object.IsFinite(f) {
			exact.Add(exact, big.NewFloat(f))
		} else {
			special += f
		}
		return err
	})
	total, _ := exact.Float64()
	return total + special, err
}

var errDomain = errors.New("the argument is outside the function's domain")

// logarithm extends [object.Log] to ints that no float can hold.
func logarithm(base int) func(context.Context, object.Value) (float64, error) {
	return func(ctx context.Context, v object.Value) (float64, error) {
		v, err := number(ctx, v)
		if err != nil {
			return 0, err
		}
		x, _ := object.AsFloat(v)
		if x <= 0 {
			return 0, errDomain
		}
		if n, ok := v.(*object.BigInt); ok && !object.IsFinite(x) {
			return object.Log2(n.Big()) * object.Log(2, base), nil
		}
		return object.Log(x, base), nil
	}
}

func log(ctx context.Context, x, base object.Value) (float64, error) {
	above, err := logarithm(0)(ctx, x)
	if base == nil || err != nil {
		return above, err
	}
	below, err := logarithm(0)(ctx, base)
	if below == 0 && err == nil {
		err = errors.New("the base cannot be 1")
	}
	return above / below, err
}

func isClose(_ context.Context, a, b, relative, absolute float64) (bool, error) {
	return a == b || object.IsFinite(a) && object.IsFinite(b) && math.Abs(a-b) <= max(relative*max(math.Abs(a), math.Abs(b)), absolute), nil
}

func lcm(ctx context.Context, integers []*big.Int) (*big.Int, error) {
	multiple := big.NewInt(1)
	for _, n := range integers {
		if n.Sign() == 0 {
			return n, nil
		}
		divisor, err := gcd(ctx, []*big.Int{multiple, n})
		if err != nil {
			return nil, err
		}
		n = new(big.Int).Quo(n, divisor)
		if err := errors.Join(object.CheckIntBits(float64(multiple.BitLen()+n.BitLen())), context.Cause(ctx)); err != nil {
			return nil, err
		}
		multiple.Mul(multiple, n.Abs(n))
	}
	return multiple, nil
}

func perm(ctx context.Context, n, k int64) (*big.Int, error) {
	if n < 0 || k < 0 {
		return nil, errors.New("the arguments must not be negative")
	}
	if k > n {
		return new(big.Int), nil
	}
	bits := float64(k) * math.Log2(float64(n-k/2+1)) // a little over, by the inequality of the means
	return object.Compute(ctx, bits, func() *big.Int { return new(big.Int).MulRange(n-k+1, n) })
}

func comb(ctx context.Context, n, k int64) (*big.Int, error) {
	if 0 <= k && k <= n {
		k = min(k, n-k)
	}
	ordered, err := perm(ctx, n, k)
	if err != nil || ordered.Sign() == 0 {
		return ordered, err
	}
	return object.Compute(ctx, float64(ordered.BitLen()), func() *big.Int { return ordered.Quo(ordered, new(big.Int).MulRange(1, k)) })
}

func prod(ctx context.Context, items, total object.Value) (object.Value, error) {
	err := object.From(ctx).Each(items, func(item object.Value) (err error) {
		if total, err = object.From(ctx).Binary(object.Mul, total, item); err != nil {
			return err
		}
		return context.Cause(ctx)
	})
	return total, err
}
