package stdlib

import (
	"context"
	"errors"
	"math"
	"math/big"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

var gcdBuiltin = pure("gcd(*integers)", "The greatest common divisor.", "gcd(12, -18)\n# => 6", gcd)

var isqrtBuiltin = pure("isqrt(n)", "The square root of an int, rounded down. It is exact at any size.", "isqrt(99)\n# => 9", isqrt)

func numbers() []bind.Builtin {
	based := func(spec string) bind.Direct {
		return unary(func(t *object.Thread, x object.Value) (object.Value, error) {
			n, err := t.AsIndex(x)
			if err != nil {
				return nil, err
			}
			text, err := t.Format(n, spec)
			return object.String(text), err
		})
	}
	return []bind.Builtin{
		pure("abs(x)", "The absolute value of a number.", "abs(-3)\n# => 3", unary((*object.Thread).Abs)),
		pure("bin(n)", "An int as a binary numeral.", "bin(5)\n# => '0b101'", based("#b")),
		pure("divmod(a, b)", "The quotient, rounded down, and the remainder.", "divmod(-7, 2)\n# => (-4, 1)", bind.Direct(divmod)),
		maker(object.FloatType, pure("float(x=0.0)", "A number or a numeral as a float.", "float(\"0.75\")\n# => 0.75", unary(toFloat))),
		gcdBuiltin,
		pure("hex(n)", "An int as a hexadecimal numeral.", "hex(255)\n# => '0xff'", based("#x")),
		maker(object.IntType, pure("int(x=0, base=...)", "A numeral as an int, or a number rounded towards zero.", "int(\"101\", 2)\n# => 5", bind.Direct(toInt))),
		isqrtBuiltin,
		pure("oct(n)", "An int as an octal numeral.", "oct(8)\n# => '0o10'", based("#o")),
		pure("pow(base, exp, mod=None)", "`base ** exp`, modulo `mod` if that is given. With `mod`, a negative power is one of the inverse.",
			"pow(2, 70), pow(2, -2), pow(3, -1, 7)\n# => (1180591620717411303424, 0.25, 5)", bind.Direct(pow)),
		pure("round(number, ndigits=None)", "The nearest int, or the nearest number with so many decimal places. A tie goes to the even neighbour.",
			"round(2.5), round(3.14159, 2)\n# => (2, 3.14)", bind.Direct(round)),
		pure("sum(items, start=...)", "The sum of numbers or of games. With a start such as `[]` it joins lists.", "sum(n * n for n in range(4))\n# => 14", bind.Direct(sum)),
	}
}

// number returns v as an int, a float or a fraction.
func number(ctx context.Context, v object.Value) (object.Value, error) {
	switch v := object.BoolAsInt(object.Unwrap(v)).(type) {
	case object.Int, *object.BigInt, object.Fraction:
		return v, nil
	}
	f, err := object.ToFloat(ctx, v)
	return object.Float(f), err
}

func divmod(t *object.Thread, args bind.Args) (object.Value, error) {
	return t.Binary(object.DivMod, args.At(0), args.At(1))
}

// exactly returns a finite number, or a game that is one.
func exactly(ctx context.Context, x object.Value) (*big.Rat, error) {
	if number, ok := x.(object.Rationaler); ok {
		return number.Rational(ctx)
	}
	x, err := number(ctx, x)
	if err != nil {
		return nil, err
	}
	q := object.ToRat(x)
	if f, _ := object.AsFloat(x); q == nil && math.IsNaN(f) {
		return nil, errors.New("nan has no exact value")
	}
	if q == nil {
		return nil, object.Errorf("OverflowError", "infinity has no exact value")
	}
	return q, nil
}

var (
	powName   = object.Select("__pow__")
	roundName = object.Select("__round__")
)

func pow(t *object.Thread, args bind.Args) (object.Value, error) {
	base, exp, mod := args.At(0), args.At(1), args.At(2)
	if mod == object.None {
		return t.Binary(object.Pow, base, exp)
	}
	if power, ok := smallPowMod(base, exp, mod); ok {
		return t.Int(power), nil
	}
	if own := object.Special(base, powName); own != nil && !is[*object.Method](own) {
		return t.CallSpecial(base, powName, exp, mod)
	}
	var operands [3]*big.Int
	for i, x := range [3]object.Value{base, exp, mod} {
		n := object.ToBig(object.BoolAsInt(object.Unwrap(x)))
		if n == nil {
			return nil, object.Errorf("TypeError", "with a modulus, all three arguments must be ints")
		}
		operands[i] = new(big.Int).Set(n)
	}
	power, err := powMod(t.Context(), operands[0], operands[1], operands[2])
	if err != nil {
		return nil, err
	}
	return object.MakeBigInt(power), nil
}

func round(t *object.Thread, args bind.Args) (object.Value, error) {
	x, digits := args.At(0), args.At(1)
	switch {
	case object.Special(x, roundName) != nil && digits == object.None:
		return t.CallSpecial(x, roundName)
	case object.Special(x, roundName) != nil:
		return t.CallSpecial(x, roundName, digits)
	case is[*object.Instance](object.Unwrap(x)):
		return nil, object.Want("a number, or a value that has __round__", x)
	}
	x, err := number(t.Context(), x)
	if err != nil {
		return nil, err
	}
	if digits != object.None {
		places, err := toShortInt(t, digits)
		if err != nil {
			return nil, err
		}
		return roundToPlaces(t.Context(), x, places)
	}
	q, err := exactly(t.Context(), x)
	if err == nil {
		q, err = roundRat(t.Context(), q, 0)
	}
	if err != nil {
		return nil, err
	}
	return object.MakeBigInt(q.Num()), nil
}

func roundRat(ctx context.Context, q *big.Rat, places int) (*big.Rat, error) {
	size := q.Num().BitLen() + q.Denom().BitLen()
	places = max(places, -size/3-2) // it has no digits before these
	return object.Compute(ctx, float64(size)+3.33*float64(max(places, 0)), func() *big.Rat { return object.RoundTo(q, places) })
}

// roundToPlaces keeps the type of an int, a float or a fraction.
func roundToPlaces(ctx context.Context, x object.Value, places int) (object.Value, error) {
	q := object.ToRat(x)
	if q == nil { // it is not finite
		return x, nil
	}
	if !is[object.Fraction](x) {
		places = min(places, q.Denom().BitLen()) // it has no digits after these
	}
	q, err := roundRat(ctx, q, places)
	switch {
	case err != nil:
		return nil, err
	case object.IsInt(x):
		return object.MakeBigInt(q.Num()), nil
	case is[object.Fraction](x):
		return object.Fraction{Rat: q}, nil
	}
	rounded, err := object.ToFloat(ctx, object.Fraction{Rat: q})
	return object.Float(math.Copysign(rounded, float64(x.(object.Float)))), err
}
