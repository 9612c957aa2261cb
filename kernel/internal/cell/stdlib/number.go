package stdlib

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

var gcdBuiltin = bind.Builtin{Signature: "gcd(*integers)", Doc: "The greatest common divisor.", Example: "gcd(12, -18)\n# => 6", Impl: gcd, Pure: true}

var isqrtBuiltin = pure("isqrt(n)", "The square root of an int, rounded down. It is exact at any size.", "isqrt(99)\n# => 9", isqrt)

func numbers() []bind.Builtin {
	based := func(spec string) bind.Direct {
		return unary(func(t *object.Thread, x object.Value) (object.Value, error) {
			if _, _, ok := integers(x, x); !ok {
				return nil, object.Want("an int", x)
			}
			text, err := t.Format(x, spec)
			return object.String(text), err
		})
	}
	return []bind.Builtin{
		pure("abs(x)", "The absolute value of a number.", "abs(-3)\n# => 3", unary((*object.Thread).Abs)),
		pure("bin(n)", "An int as a binary numeral.", "bin(5)\n# => \"0b101\"", based("#b")),
		pure("divmod(a, b)", "The quotient, rounded down, and the remainder.", "divmod(-7, 2)\n# => (-4, 1)", bind.Direct(divmod)),
		maker(object.FloatType, pure("float(x=0.0)", "A number or a numeral as a float.", "float(\"0.75\")\n# => 0.75", unary(toFloat))),
		gcdBuiltin,
		pure("hex(n)", "An int as a hexadecimal numeral.", "hex(255)\n# => \"0xff\"", based("#x")),
		maker(object.IntType, pure("int(x=0, base=...)", "A numeral as an int, or a number rounded towards zero.", "int(\"101\", 2)\n# => 5", bind.Direct(toInt))),
		isqrtBuiltin,
		pure("oct(n)", "An int as an octal numeral.", "oct(8)\n# => \"0o10\"", based("#o")),
		pure("pow(base, exp, mod=None)", "`base ** exp`, modulo `mod` if that is given. With `mod`, a negative power is one of the inverse.",
			"pow(2, 70), pow(2, -2), pow(3, -1, 7)\n# => (1180591620717411303424, 0.25, 5)", pow),
		pure("round(number, ndigits=None)", "The nearest int, or the nearest number with so many decimal places. A tie goes to the even neighbour.",
			"round(2.5), round(3.14159, 2)\n# => (2, 3.14)", round),
		pure("sum(items, start=...)", "The sum of numbers or of games. With a start such as `[]` it joins lists.", "sum(n * n for n in range(4))\n# => 14", bind.Direct(sum)),
	}
}

// number returns v as an int, a float or a fraction.
func number(ctx context.Context, v object.Value) (object.Value, error) {
	switch v := object.BoolAsInt(v).(type) {
	case object.Int, *object.BigInt, object.Fraction:
		return v, nil
	}
	f, err := object.ToFloat(ctx, v)
	return object.Float(f), err
}

func divmod(t *object.Thread, args bind.Args) (object.Value, error) {
	return t.Binary(object.DivMod, args.At(0), args.At(1))
}

func toFloat(t *object.Thread, x object.Value) (object.Value, error) {
	if text, ok := object.AsString(x); ok {
		f, err := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(text), "_", ""), 64)
		if err != nil && !errors.Is(err, strconv.ErrRange) {
			return nil, fmt.Errorf("%s is not a numeral", object.Brief(x))
		}
		return object.Float(f), nil
	}
	f, err := object.ToFloat(t.Context(), x)
	return object.Float(f), err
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
	} else if q == nil {
		return nil, object.Errorf("OverflowError", "infinity has no exact value")
	}
	return q, nil
}

func toInt(t *object.Thread, args bind.Args) (object.Value, error) {
	x, base := object.BoolAsInt(args.At(0)), args.At(1)
	text, isText := object.AsString(x)
	switch isInt := object.IsInt(x); {
	case !isText && base != nil:
		return nil, object.Want("a string beside a base", x)
	case isInt:
		return x, nil
	case !isText:
		q, err := exactly(t.Context(), x)
		if err != nil {
			return nil, err
		}
		return object.MakeBigInt(object.Truncate(q)), nil
	case base == nil:
		if n, err := strconv.Atoi(text); err == nil {
			return object.MakeInt(n), nil
		}
		base = object.MakeInt(10)
	}
	if err := object.CheckIntBits(float64(len(text)) * math.Log2(10)); err != nil {
		return nil, err
	}
	parse := func() (object.Value, error) {
		radix, _ := base.(object.Int)
		if radix < 0 || radix == 1 || radix > 36 {
			return nil, errors.New("the base must be from 2 to 36, or 0")
		}
		n, ok := new(big.Int).SetString(strings.ReplaceAll(strings.TrimSpace(text), "_", ""), int(radix))
		if !ok {
			return nil, fmt.Errorf("%s is not a numeral", object.Brief(x))
		}
		return object.MakeBigInt(n), nil
	}
	if len(text) > 10_000 {
		return object.Detach(t.Context(), parse)
	}
	return parse()
}

func newFraction(ctx context.Context, above, below object.Value) (object.Value, error) {
	if text, ok := object.AsString(above); ok && below == object.None {
		q, ok := new(big.Rat), fractionPattern().MatchString(text)
		if p, d, found := strings.Cut(strings.Join(strings.Fields(text), ""), "/"); ok && found {
			a, _ := new(big.Int).SetString(p, 10)
			b, _ := new(big.Int).SetString(d, 10)
			return newFraction(ctx, object.MakeBigInt(a), object.MakeBigInt(b))
		} else if ok {
			_, ok = q.SetString(p)
		}
		if !ok {
			return nil, fmt.Errorf(`want a numeral such as "3/4" or "0.75", got %s`, object.Brief(above))
		}
		return object.Fraction{Rat: q}, nil
	}
	p, err := exactly(ctx, above)
	if err != nil || below == object.None {
		return object.Fraction{Rat: p}, err
	}
	if is[object.Float](above) || is[object.Float](below) {
		return nil, object.Errorf("TypeError", "the numerator and the denominator must be ints or fractions")
	}
	return object.From(ctx).Binary(object.Div, object.Fraction{Rat: p}, below)
}

func fractionsPrimitives(context.Context) bind.Members {
	return bind.Members{maker(object.FractionType, pure("Fraction(numerator=0, denominator=None)",
		"An exact rational number: from two ints, a number, a numeral or a game that is a number.", "", newFraction))}
}

var fractionPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\s*[-+]?(\d{1,1000}\s*/\s*\d{1,1000}|(\d{1,1000}\.?\d{0,1000}|\.\d{1,1000})([eE][-+]?\d{1,4})?)\s*$`)
})

// A summation adds from left to right. Like Python since 3.12, it makes up for the
// rounding of floats by Neumaier's method.
type summation struct {
	total object.Value
	lost  float64
}

func (s *summation) add(t *object.Thread, items []object.Value) error {
	for _, item := range items {
		next, err := t.Binary(object.Add, s.total, item)
		if err = cmp.Or(err, t.Poll()); err != nil {
			return err
		}
		before, wasFloat := s.total.(object.Float)
		if rounded, ok := next.(object.Float); ok && wasFloat {
			large := float64(before)
			small, _ := object.AsFloat(object.BoolAsInt(item))
			if math.Abs(large) < math.Abs(small) {
				large, small = small, large
			}
			s.lost += large - float64(rounded) + small
		}
		s.total = next
	}
	return nil
}

func sum(t *object.Thread, args bind.Args) (object.Value, error) {
	iterable, start := args.At(0), args.At(1)
	if is[object.String](start) {
		return nil, object.Errorf("TypeError", `to join strings, write "".join(items)`)
	}
	s := summation{total: object.MakeInt(0)}
	if start != nil {
		s.total = start
	}
	// A Summer is given the numbers before it too, so they wait; but not without end.
	const mostWaiting = 1 << 16
	waiting := object.MakeList(4)
	waiting.Items = waiting.Items[:0]
	summer, _ := start.(object.Summer)
	err := t.Each(iterable, func(item object.Value) (err error) {
		if _, isSmall := small(item); isSmall && len(waiting.Items) < mostWaiting && waiting.Push(item) {
			return nil
		} else if summer == nil {
			summer, _ = item.(object.Summer)
		}
		if summer == nil && len(waiting.Items) == mostWaiting {
			err = s.add(t, waiting.Items)
			start, waiting.Items = s.total, waiting.Items[:0]
		}
		return cmp.Or(err, t.Append(waiting, item))
	})
	switch {
	case err != nil:
		return nil, err
	case summer != nil && start != nil:
		return summer.Sum(t.Context(), slices.Insert(waiting.Items, 0, start))
	case summer != nil:
		return summer.Sum(t.Context(), waiting.Items)
	}
	err = s.add(t, waiting.Items)
	if f, ok := s.total.(object.Float); ok && s.lost != 0 && object.IsFinite(s.lost) {
		return f + object.Float(s.lost), err
	}
	return s.total, err
}

func pow(ctx context.Context, base, exp, mod object.Value) (object.Value, error) {
	if mod == object.None {
		return object.From(ctx).Binary(object.Pow, base, exp)
	}
	b, e, exact := integers(base, exp)
	m := object.ToBig(mod)
	if !exact || m == nil {
		return nil, object.Errorf("TypeError", "with a modulus, all three arguments must be ints")
	}
	power, err := powMod(ctx, new(big.Int).Set(b), new(big.Int).Set(e), m)
	if err != nil {
		return nil, err
	}
	return object.MakeBigInt(power), nil
}

func round(ctx context.Context, v object.Value, digits *int) (object.Value, error) {
	v, err := number(ctx, v)
	f, isFloat := v.(object.Float)
	if err != nil || isFloat && digits != nil && !object.IsFinite(float64(f)) {
		return v, err
	}
	q, err := exactly(ctx, v)
	if err != nil {
		return nil, err
	}
	size, places := q.Num().BitLen()+q.Denom().BitLen(), 0
	if digits != nil { // an int or a float has no digits beyond these
		if places = max(*digits, -size/3-2); !is[object.Fraction](v) {
			places = min(places, q.Denom().BitLen())
		}
	}
	switch q, err = object.Compute(ctx, float64(size)+3.33*float64(max(places, 0)), func() *big.Rat { return object.RoundTo(q, places) }); {
	case err != nil:
		return nil, err
	case digits == nil || object.IsInt(v):
		return object.MakeBigInt(q.Num()), nil
	case !isFloat:
		return object.Fraction{Rat: q}, nil
	}
	rounded, err := object.ToFloat(ctx, object.Fraction{Rat: q})
	return object.Float(math.Copysign(rounded, float64(f))), err
}

// integers returns x and y if both are ints or bools.
func integers(x, y object.Value) (a, b *big.Int, ok bool) {
	a, b = object.ToBig(object.BoolAsInt(x)), object.ToBig(object.BoolAsInt(y))
	return a, b, a != nil && b != nil
}

func powMod(ctx context.Context, base, exp, mod *big.Int) (*big.Int, error) {
	if mod.Sign() == 0 {
		return nil, errors.New("the modulus cannot be 0")
	}
	m := new(big.Int).Abs(mod)
	base.Mod(base, m)
	if exp.Sign() < 0 {
		inverse, err := object.Compute(ctx, float64(m.BitLen()), func() *big.Int { return new(big.Int).ModInverse(base, m) })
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

func gcd(ctx context.Context, integers []*big.Int) (*big.Int, error) {
	divisor := new(big.Int)
	for _, n := range integers {
		previous := divisor
		var err error
		if divisor, err = object.Compute(ctx, float64(min(n.BitLen(), previous.BitLen())), func() *big.Int { return new(big.Int).GCD(nil, nil, previous, n) }); err != nil {
			return nil, err
		}
	}
	return divisor, nil
}

func isqrt(ctx context.Context, n *big.Int) (*big.Int, error) {
	if n.Sign() < 0 {
		return nil, errors.New("n must not be negative")
	}
	return object.Compute(ctx, float64(n.BitLen()), func() *big.Int { return n.Sqrt(n) })
}
