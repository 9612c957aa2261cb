package convenience

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hypergame/kernel/internal/cell"
)

var gcdBuiltin = cell.Builtin{
	Signature: "gcd(*integers)",
	Doc:       "The greatest common divisor.",
	Example:   "gcd(12, -18)\n# => 6",
	Impl:      gcd,
}

var isqrtBuiltin = cell.Builtin{
	Signature: "isqrt(n)",
	Doc:       "The square root of an int, rounded down. It is exact at any size.",
	Example:   "isqrt(99)\n# => 9",
	Impl:      isqrt,
}

// compute does work on ints of so many bits, apart from the cell if it could
// keep an interrupt waiting.
func compute(ctx context.Context, bits float64, work func() *big.Int) (*big.Int, error) {
	if err := cell.CheckIntBits(bits); err != nil {
		return nil, err
	}
	if bits < 1<<16 {
		return work(), nil
	}
	return cell.Detach(ctx, func() (*big.Int, error) { return work(), nil })
}

// number returns v as an Int or a Float.
func number(ctx context.Context, v starlark.Value) (starlark.Value, error) {
	if n, ok := cell.BoolAsInt(v).(starlark.Int); ok {
		return n, nil
	}
	f, err := cell.Unpack[float64](ctx, v)
	return starlark.Float(f), err
}

// integers returns x and y if both are ints or bools.
func integers(x, y starlark.Value) (a, b starlark.Int, ok bool) {
	a, okA := cell.BoolAsInt(x).(starlark.Int)
	b, okB := cell.BoolAsInt(y).(starlark.Int)
	return a, b, okA && okB
}

func floats(ctx context.Context, x, y starlark.Value) (a, b float64, err error) {
	if a, err = cell.Unpack[float64](ctx, cell.BoolAsInt(x)); err == nil {
		b, err = cell.Unpack[float64](ctx, cell.BoolAsInt(y))
	}
	return a, b, err
}

func sum(ctx context.Context, iterable, start starlark.Value) (starlark.Value, error) {
	if _, ok := start.(starlark.String); ok {
		return nil, cell.Errorf("TypeError", `to join strings, write "".join(items)`)
	}
	summer, _ := start.(cell.Summer)
	if summer == nil && iterable.Type() == "range" {
		return add(ctx, iterable, start) // it may be too long to hold
	}
	items, err := cell.Collect(ctx, iterable)
	if err != nil {
		return nil, err
	}
	for i := 0; summer == nil && i < len(items); i++ {
		summer, _ = items[i].(cell.Summer)
	}
	if summer == nil {
		return add(ctx, starlark.Tuple(items), start)
	}
	if start != nil {
		items = slices.Insert(items, 0, start)
	}
	return summer.Sum(ctx, items)
}

// add adds from left to right. Like Python since 3.12, it makes up for the
// rounding of floats by Neumaier's method.
func add(ctx context.Context, items, total starlark.Value) (starlark.Value, error) {
	if total == nil {
		total = starlark.MakeInt(0)
	}
	total, lost := cell.BoolAsInt(total), 0.0
	err := cell.Each(ctx, items, func(item starlark.Value) error {
		if a, b, ok := integers(total, item); ok {
			total = a.Add(b)
			return nil
		}
		next, err := cell.Operate(ctx, syntax.PLUS, total, cell.BoolAsInt(item))
		if err != nil {
			return err
		}
		before, wasFloat := total.(starlark.Float)
		if rounded, ok := next.(starlark.Float); ok && wasFloat {
			large := float64(before)
			small, _ := starlark.AsFloat(cell.BoolAsInt(item))
			if math.Abs(large) < math.Abs(small) {
				large, small = small, large
			}
			lost += large - float64(rounded) + small
		}
		total = next
		return context.Cause(ctx) // joining lists can be slow
	})
	if f, ok := total.(starlark.Float); ok && lost != 0 && isFinite(lost) {
		total = f + starlark.Float(lost)
	}
	return total, err
}

func isFinite(f float64) bool { return math.Abs(f) <= math.MaxFloat64 }

func pow(ctx context.Context, base, exp, mod starlark.Value) (starlark.Value, error) {
	b, e, exact := integers(base, exp)
	var (
		power *big.Int
		err   error
	)
	switch m, isInt := mod.(starlark.Int); {
	case exact && isInt:
		power, err = powMod(ctx, b.BigInt(), e.BigInt(), m.BigInt())
	case mod != starlark.None:
		err = cell.Errorf("TypeError", "with a modulus, all three arguments must be ints")
	case exact && e.Sign() >= 0:
		power, err = powInt(ctx, b.BigInt(), e.BigInt())
	default:
		x, y, err := floats(ctx, base, exp)
		if err != nil {
			return nil, err
		}
		f, err := powFloat(ctx, x, y)
		return starlark.Float(f), err
	}
	if err != nil {
		return nil, err
	}
	return starlark.MakeBigInt(power), nil
}

// log2 returns the binary logarithm of the size of n, which may be past any float.
func log2(n *big.Int) float64 {
	excess := max(n.BitLen()-1000, 0)
	top, _ := new(big.Int).Rsh(n, uint(excess)).Float64()
	return math.Log2(math.Abs(top)) + float64(excess)
}

func powInt(ctx context.Context, base, exp *big.Int) (*big.Int, error) {
	bits := 0.0
	if base.BitLen() > 1 {
		times, _ := exp.Float64()
		bits = log2(base) * times
	} else if exp.Sign() > 0 {
		exp = big.NewInt(2 - int64(exp.Bit(0))) // for 0, 1 and -1 only its parity counts
	}
	return compute(ctx, bits, func() *big.Int { return new(big.Int).Exp(base, exp, nil) })
}

func powMod(ctx context.Context, base, exp, mod *big.Int) (*big.Int, error) {
	if mod.Sign() == 0 {
		return nil, errors.New("the modulus cannot be 0")
	}
	m := new(big.Int).Abs(mod)
	base.Mod(base, m)
	if exp.Sign() < 0 {
		inverse, err := compute(ctx, float64(m.BitLen()), func() *big.Int { return new(big.Int).ModInverse(base, m) })
		if err != nil {
			return nil, err
		}
		if inverse == nil {
			return nil, errors.New("the base has no inverse for this modulus")
		}
		base = inverse
		exp.Neg(exp)
	}
	power := new(big.Int)
	if exp.BitLen() <= 2048 && m.BitLen() <= 2048 {
		power.Exp(base, exp, m)
	} else { // by steps that can be interrupted
		power.Mod(big.NewInt(1), m)
		for i := exp.BitLen() - 1; i >= 0; i-- {
			if power.Mod(power.Mul(power, power), m); exp.Bit(i) == 1 {
				power.Mod(power.Mul(power, base), m)
			}
			if err := context.Cause(ctx); err != nil {
				return nil, err
			}
		}
	}
	if mod.Sign() < 0 && power.Sign() != 0 {
		power.Add(power, mod)
	}
	return power, nil
}

func powFloat(_ context.Context, x, y float64) (float64, error) {
	power := math.Pow(x, y)
	switch {
	case !isFinite(x) || !isFinite(y):
	case x == 0 && y < 0:
		return 0, cell.Errorf("ZeroDivisionError", "zero cannot be raised to a negative power")
	case math.IsNaN(power):
		return 0, errors.New("a negative number has no real fractional power")
	case math.IsInf(power, 0):
		return 0, cell.Errorf("OverflowError", "the result is too large for a float")
	case power != 0 && y == math.Trunc(y) && math.Abs(y) < 1<<62:
		// math.Pow squares repeatedly in 53 bits, and so loses about |y| units in
		// the last place.
		exact, square := big.NewFloat(1).SetPrec(200), big.NewFloat(x).SetPrec(200)
		for n := int64(math.Abs(y)); n > 0; n /= 2 {
			if n%2 == 1 {
				exact.Mul(exact, square)
			}
			square.Mul(square, square)
		}
		if y < 0 {
			exact.Quo(big.NewFloat(1), exact)
		}
		power, _ = exact.Float64()
	}
	return power, nil
}

func round(ctx context.Context, v starlark.Value, digits *int) (starlark.Value, error) {
	v, err := number(ctx, v)
	if err != nil {
		return nil, err
	}
	f, isFloat := v.(starlark.Float)
	switch {
	case isFloat && digits == nil:
		return starlark.NumberToInt(starlark.Float(math.RoundToEven(float64(f))))
	case isFloat && isFinite(float64(f)):
		places := min(max(*digits, -400), 400) // a float has no digits that count beyond these
		rounded, _ := roundTo(new(big.Rat).SetFloat64(float64(f)), places).Float64()
		if !isFinite(rounded) {
			return nil, cell.Errorf("OverflowError", "the result is too large for a float")
		}
		return starlark.Float(math.Copysign(rounded, float64(f))), nil
	case isFloat || digits == nil || *digits >= 0:
		return v, nil
	}
	n := v.(starlark.Int).BigInt()
	rounded, err := compute(ctx, float64(n.BitLen()), func() *big.Int {
		return roundTo(new(big.Rat).SetInt(n), max(*digits, -n.BitLen()/3-2)).Num()
	})
	if err != nil {
		return nil, err
	}
	return starlark.MakeBigInt(rounded), nil
}

// roundTo rounds x exactly to so many decimal places, ties to even.
func roundTo(x *big.Rat, places int) *big.Rat {
	scale := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(places, -places))), nil))
	if places < 0 {
		scale.Inv(scale)
	}
	x.Mul(x, scale)
	whole, rest := new(big.Int).DivMod(x.Num(), x.Denom(), new(big.Int))
	if side := rest.Lsh(rest, 1).Cmp(x.Denom()); side > 0 || side == 0 && whole.Bit(0) == 1 {
		whole.Add(whole, big.NewInt(1))
	}
	return x.Quo(x.SetInt(whole), scale)
}

func divmod(ctx context.Context, x, y starlark.Value) (starlark.Value, error) {
	byZero := func() error { return cell.Errorf("ZeroDivisionError", "division by zero") }
	if a, b, ok := integers(x, y); ok {
		if b.Sign() == 0 {
			return nil, byZero()
		}
		return starlark.Tuple{a.Div(b), a.Mod(b)}, nil
	}
	a, b, err := floats(ctx, x, y)
	if err != nil {
		return nil, err
	}
	if b == 0 {
		return nil, byZero()
	}
	quotient, rest := cell.FloatDivMod(a, b)
	return starlark.Tuple{starlark.Float(quotient), starlark.Float(rest)}, nil
}

func gcd(ctx context.Context, integers []*big.Int) (*big.Int, error) {
	divisor := new(big.Int)
	for _, n := range integers {
		previous := divisor
		var err error
		if divisor, err = compute(ctx, float64(min(n.BitLen(), previous.BitLen())), func() *big.Int { return new(big.Int).GCD(nil, nil, previous, n) }); err != nil {
			return nil, err
		}
	}
	return divisor, nil
}

func isqrt(ctx context.Context, n *big.Int) (*big.Int, error) {
	if n.Sign() < 0 {
		return nil, errors.New("n must not be negative")
	}
	return compute(ctx, float64(n.BitLen()), func() *big.Int { return n.Sqrt(n) })
}
