package object

import (
	"cmp"
	"errors"
	"fmt"
	"math/big"
)

// A Fraction is a rational number. Its Rat never changes.
type Fraction struct{ Rat *big.Rat }

// FractionType is the type of a [Fraction].
var FractionType = NewType("fractions.Fraction")

func (q Fraction) String() string { return fmt.Sprintf("Fraction(%s, %s)", q.Rat.Num(), q.Rat.Denom()) }

// Type implements [Value].
func (Fraction) Type() *Type { return FractionType }

// TeX implements [Texer].
func (q Fraction) TeX() string { return "$" + q.Rat.RatString() + "$" }

// Floor returns the greatest int that is at most x.
func Floor(x *big.Rat) *big.Int { return new(big.Int).Div(x.Num(), x.Denom()) }

func (t *Thread) ratArithmetic(op Op, x, y *big.Rat) (Value, error) {
	if op == Pow {
		return t.powRat(x, y.Num())
	}
	size := max(x.Num().BitLen(), x.Denom().BitLen()) + max(y.Num().BitLen(), y.Denom().BitLen())
	return Compute(t.ctx, float64(size), func() Value {
		z := new(big.Rat)
		switch op {
		case Add:
			return Fraction{z.Add(x, y)}
		case Sub:
			return Fraction{z.Sub(x, y)}
		case Mul:
			return Fraction{z.Mul(x, y)}
		case Div:
			return Fraction{z.Quo(x, y)}
		case FloorDiv:
			return MakeBigInt(Floor(z.Quo(x, y)))
		case Mod:
			return Fraction{z.Sub(x, z.Mul(z.SetInt(Floor(z.Quo(x, y))), y))}
		}
		return nil
	})
}

func (t *Thread) powRat(x *big.Rat, exp *big.Int) (Value, error) {
	if exp.Sign() < 0 {
		if x.Sign() == 0 {
			return nil, errByZero
		}
		x = new(big.Rat).Inv(x)
		exp = new(big.Int).Neg(exp)
	}
	above, errAbove := powInt(t.ctx, x.Num(), exp)
	below, errBelow := powInt(t.ctx, x.Denom(), exp)
	if err := cmp.Or(errAbove, errBelow); err != nil {
		return nil, err
	}
	return Compute(t.ctx, float64(min(above.BitLen(), below.BitLen())), func() Value { return Fraction{new(big.Rat).SetFrac(above, below)} })
}

func init() {
	FractionType.define(members{"limit_denominator": method(0, 1, limitDenominator).named("max_denominator")})
}

// limitDenominator finds the best approximation, which is the last convergent of
// the continued fraction that is small enough, or a semiconvergent after it.
func limitDenominator(t *Thread, x Fraction, args Tuple) (Value, error) {
	most := ToBig(argument(args, 0, Int(1_000_000)))
	if most == nil || most.Sign() <= 0 {
		return nil, errors.New("the greatest denominator must be an int, at least 1")
	}
	if x.Rat.Denom().Cmp(most) <= 0 {
		return x, nil
	}
	type ratio struct{ p, q *big.Int }
	step := func(older, last ratio, k *big.Int) ratio {
		p, q := new(big.Int).Mul(k, last.p), new(big.Int).Mul(k, last.q)
		return ratio{p.Add(p, older.p), q.Add(q, older.q)}
	}
	older := ratio{big.NewInt(0), big.NewInt(1)}
	last := ratio{big.NewInt(1), big.NewInt(0)}
	for n, d := x.Rat.Num(), x.Rat.Denom(); ; {
		k, rest := new(big.Int).DivMod(n, d, new(big.Int))
		next := step(older, last, k)
		if next.q.Cmp(most) > 0 {
			break
		}
		older, last, n, d = last, next, d, rest
		if t.Poll() != nil {
			return nil, t.Poll()
		}
	}
	k := new(big.Int).Sub(most, older.q)
	semi := step(older, last, k.Div(k, last.q))
	a := new(big.Rat).SetFrac(last.p, last.q)
	b := new(big.Rat).SetFrac(semi.p, semi.q)
	miss := func(y *big.Rat) *big.Rat { return new(big.Rat).Abs(new(big.Rat).Sub(y, x.Rat)) }
	if miss(b).Cmp(miss(a)) < 0 {
		return Fraction{b}, nil
	}
	return Fraction{a}, nil
}

// RoundTo rounds x exactly to so many decimal places, ties to even.
func RoundTo(x *big.Rat, places int) *big.Rat {
	scale := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(places, -places))), nil))
	if places < 0 {
		scale.Inv(scale)
	}
	x = new(big.Rat).Mul(x, scale)
	whole, rest := new(big.Int).DivMod(x.Num(), x.Denom(), new(big.Int))
	if side := rest.Lsh(rest, 1).Cmp(x.Denom()); side > 0 || side == 0 && whole.Bit(0) == 1 {
		whole.Add(whole, big.NewInt(1))
	}
	return x.Quo(x.SetInt(whole), scale)
}

// Truncate returns x rounded towards zero.
func Truncate(x *big.Rat) *big.Int { return new(big.Int).Quo(x.Num(), x.Denom()) }
