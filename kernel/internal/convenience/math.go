package convenience

import (
	"context"
	"errors"
	"math"
	"math/big"

	starlarkmath "go.starlark.net/lib/math"
	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"
	"go.starlark.net/syntax"

	"hypergame/kernel/internal/cell"
)

func module(name string, functions methods) *starlarkstruct.Module {
	m := &starlarkstruct.Module{Name: name, Members: starlark.StringDict{}}
	for _, b := range functions {
		m.Members[b.Name()] = cell.Method(name+"."+b.Name(), b)
	}
	return m
}

// mathModule is Starlark's math with Python's errors, where that would give a
// NaN or an infinity, and with the functions of ints that it lacks.
func mathModule(context.Context) starlark.Value {
	m := module("math", methods{
		gcdBuiltin, isqrtBuiltin,
		{Signature: "lcm(*integers)", Doc: "The least common multiple.", Impl: lcm},
		{Signature: "factorial(n)", Doc: "The product of 1 to `n`.", Impl: func(ctx context.Context, n int64) (*big.Int, error) { return perm(ctx, n, n) }},
		{Signature: "perm(n, k)", Doc: "The number of ways to arrange `k` of `n` items.", Impl: perm},
		{Signature: "comb(n, k)", Doc: "The number of ways to choose `k` of `n` items.", Impl: comb},
		{Signature: "prod(items, start=1)", Doc: "The product of numbers.", Impl: prod},
		{Signature: "pow(x, y)", Doc: "`x` to the power `y`, as a float.", Impl: powFloat},
		{Signature: "log(x, base=...)", Doc: "The logarithm, by default the natural one.", Impl: log},
		{Signature: "log2(x)", Doc: "The logarithm to base 2.", Impl: logarithm(math.Log2)},
		{Signature: "log10(x)", Doc: "The logarithm to base 10.", Impl: logarithm(log10)},
		{Signature: "isnan(x)", Doc: "Whether `x` is NaN.", Impl: func(_ context.Context, x float64) (bool, error) { return math.IsNaN(x), nil }},
		{Signature: "isinf(x)", Doc: "Whether `x` is infinite.", Impl: func(_ context.Context, x float64) (bool, error) { return math.IsInf(x, 0), nil }},
		{Signature: "isclose(a, b, *, rel_tol=1e-9, abs_tol=0.0)", Doc: "Whether two numbers are nearly equal.", Impl: isClose},
	})
	m.Members["inf"], m.Members["nan"] = starlark.Float(math.Inf(1)), starlark.Float(math.NaN())
	for name, member := range starlarkmath.Module.Members {
		if fn, ok := member.(*starlark.Builtin); ok {
			member = cell.Method("math."+name, cell.Builtin{Signature: name + "(*numbers)", Doc: "As in Python.", Impl: checked(fn)})
		}
		// Python's math has neither round nor mod, and these differ from its round and %.
		if !m.Members.Has(name) && name != "round" && name != "mod" {
			m.Members[name] = member
		}
	}
	return m
}

var errDomain = errors.New("the argument is outside the function's domain")

func checked(fn *starlark.Builtin) func(context.Context, []starlark.Value) (starlark.Value, error) {
	return func(ctx context.Context, args []starlark.Value) (result starlark.Value, err error) {
		finite := true
		for i := range args {
			if args[i], err = number(ctx, args[i]); err != nil {
				return nil, err
			}
			if f, ok := args[i].(starlark.Float); ok {
				finite = finite && isFinite(float64(f))
			}
		}
		result, err = fn.CallInternal(nil, args, nil)
		switch f, _ := result.(starlark.Float); {
		case finite && math.IsNaN(float64(f)):
			return nil, errDomain
		case finite && math.IsInf(float64(f), 0):
			return nil, cell.Errorf("OverflowError", "the argument or the result is too large for a float")
		}
		return result, err
	}
}

// logarithm extends a logarithm to ints that no float can hold.
func logarithm(f func(float64) float64) func(context.Context, starlark.Value) (float64, error) {
	return func(ctx context.Context, v starlark.Value) (float64, error) {
		v, err := number(ctx, v)
		if err != nil {
			return 0, err
		}
		x, _ := starlark.AsFloat(v)
		if x <= 0 {
			return 0, errDomain
		}
		if n, ok := v.(starlark.Int); ok && !isFinite(x) {
			return log2(n.BigInt()) * f(2), nil
		}
		return f(x), nil
	}
}

// log10 is exact at the powers of ten, where Go's can fall short and so
// miscount digits.
func log10(x float64) float64 {
	l := math.Log10(x)
	if whole := math.Round(l); isFinite(l) && math.Pow10(int(whole)) == x {
		return whole
	}
	return l
}

func log(ctx context.Context, x, base starlark.Value) (float64, error) {
	above, err := logarithm(math.Log)(ctx, x)
	if base == nil || err != nil {
		return above, err
	}
	below, err := logarithm(math.Log)(ctx, base)
	if below == 0 && err == nil {
		err = errors.New("the base cannot be 1")
	}
	return above / below, err
}

func isClose(_ context.Context, a, b, relative, absolute float64) (bool, error) {
	return a == b || isFinite(a) && isFinite(b) && math.Abs(a-b) <= max(relative*max(math.Abs(a), math.Abs(b)), absolute), nil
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
		if err := errors.Join(cell.CheckIntBits(float64(multiple.BitLen()+n.BitLen())), context.Cause(ctx)); err != nil {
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
	return compute(ctx, bits, func() *big.Int { return new(big.Int).MulRange(n-k+1, n) })
}

func comb(ctx context.Context, n, k int64) (*big.Int, error) {
	if 0 <= k && k <= n {
		k = min(k, n-k)
	}
	ordered, err := perm(ctx, n, k)
	if err != nil || ordered.Sign() == 0 {
		return ordered, err
	}
	return compute(ctx, float64(ordered.BitLen()), func() *big.Int { return ordered.Quo(ordered, new(big.Int).MulRange(1, k)) })
}

func prod(ctx context.Context, items, total starlark.Value) (starlark.Value, error) {
	err := cell.Each(ctx, items, func(item starlark.Value) (err error) {
		if total, err = cell.Operate(ctx, syntax.STAR, total, cell.BoolAsInt(item)); err != nil {
			return err
		}
		return context.Cause(ctx)
	})
	return total, err
}
