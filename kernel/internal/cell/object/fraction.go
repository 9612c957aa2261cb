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

// A smallRatio has terms of 31 bits, so that a sum of two products of them fits in 64.
type smallRatio struct{ above, below int64 }

func asSmallRatio(x Value) (q smallRatio, ok bool) {
	switch x := x.(type) {
	case Int:
		return smallRatio{int64(x), 1}, -1<<31 < x && x < 1<<31
	case Fraction:
		above, below := x.Rat.Num(), x.Rat.Denom()
		return smallRatio{above.Int64(), below.Int64()}, above.BitLen() < 32 && below.BitLen() < 32
	}
	return q, false
}

// GCD is Euclid's algorithm. Neither number may be the least int64.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// newFraction reduces a ratio itself, as math/big takes ten times as long over small terms.
func newFraction(above, below int64) Fraction {
	divisor := GCD(above, below)
	if below < 0 {
		divisor = -divisor
	}
	q := new(big.Rat).SetInt64(above / divisor)
	q.Denom().SetInt64(below / divisor) // which is a reference
	return Fraction{q}
}

// MakeFraction returns a / b as a fraction, for ints or fractions.
func (t *Thread) MakeFraction(a, b Value) (Value, error) {
	if nonzero, _ := t.Truth(b); !nonzero { // which cannot fail
		return nil, errByZero
	}
	return t.ratArithmetic(Div, a, b)
}

// ratArithmetic is a op b as a fraction, where a divisor is not zero. It returns nil for an unknown operation.
func (t *Thread) ratArithmetic(op Op, a, b Value) (Value, error) {
	p, aIsSmall := asSmallRatio(a)
	q, bIsSmall := asSmallRatio(b)
	if aIsSmall && bIsSmall {
		switch op {
		case Add:
			return newFraction(p.above*q.below+q.above*p.below, p.below*q.below), nil
		case Sub:
			return newFraction(p.above*q.below-q.above*p.below, p.below*q.below), nil
		case Mul:
			return newFraction(p.above*q.above, p.below*q.below), nil
		case Div:
			return newFraction(p.above*q.below, p.below*q.above), nil
		}
	}
	x, y := ToRat(a), ToRat(b)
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
		older, last = last, next
		n, d = d, rest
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
	scale := powerOfTen(places)
	x = new(big.Rat).Mul(x, scale)
	whole, rest := new(big.Int).DivMod(x.Num(), x.Denom(), new(big.Int))
	if side := rest.Lsh(rest, 1).Cmp(x.Denom()); side > 0 || side == 0 && whole.Bit(0) == 1 {
		whole.Add(whole, big.NewInt(1))
	}
	return x.Quo(x.SetInt(whole), scale)
}

// Truncate returns x rounded towards zero.
func Truncate(x *big.Rat) *big.Int { return new(big.Int).Quo(x.Num(), x.Denom()) }

func powerOfTen(n int) *big.Rat {
	power := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(n, -n))), nil))
	if n < 0 {
		power.Inv(power)
	}
	return power
}
