package object

import (
	"cmp"
	"context"
	"math"
	"math/big"
)

// A number is an int, a float or a fraction. Callers turn bools into ints first.
func isNumber(x Value) bool {
	switch x.(type) {
	case Int, Float, *BigInt, Fraction:
		return true
	}
	return false
}

// IsPlainNumber reports whether x is an int of 64 bits, a bool or a float. It costs no call.
func IsPlainNumber(x Value) bool {
	switch x.(type) {
	case Int, Bool, Float:
		return true
	}
	return false
}

// exactInts is the bound below which every int is a float.
const exactInts = 1 << 53

// AsFloat returns the float nearest to an int, a float or a fraction.
func AsFloat(x Value) (f float64, ok bool) {
	switch x := x.(type) {
	case Int:
		return float64(x), true
	case Float:
		return float64(x), true
	case *BigInt:
		f, _ = x.Big().Float64()
		return f, true
	case Fraction:
		f, _ = x.Rat.Float64()
		return f, true
	}
	return 0, false
}

// ToFloat is AsFloat that also takes bools, a [Floater] and an instance that has __float__ or
// __index__. It explains a failure.
func ToFloat(ctx context.Context, x Value) (float64, error) {
	switch x := x.(type) {
	case Float:
		return float64(x), nil
	case Int:
		return float64(x), nil
	case *Instance:
		return From(ctx).instanceToFloat(x)
	case Floater:
		return x.Float(ctx)
	}
	f, ok := AsFloat(BoolAsInt(x))
	if !ok {
		return 0, Want("a number", x)
	}
	if math.IsInf(f, 0) {
		return 0, Errorf("OverflowError", "%s too large to convert to float", x.Type())
	}
	return f, nil
}

func (t *Thread) instanceToFloat(x *Instance) (float64, error) {
	result, err := t.CallSpecial(x, specialFloat)
	switch {
	case err != nil:
	case result != nil && !is[Float](Unwrap(result)):
		err = Want("a float from __float__", result)
	case result == nil && Special(x, specialIndex) == nil:
		err = Want("a number", x)
	case result == nil:
		result, err = t.AsIndex(x)
	}
	if err != nil {
		return 0, err
	}
	return ToFloat(t.ctx, Unwrap(result))
}

// ToRat returns a finite number exactly, and otherwise nil. It must not be changed.
func ToRat(x Value) *big.Rat {
	switch x := x.(type) {
	case Int, *BigInt:
		return new(big.Rat).SetInt(ToBig(x))
	case Float:
		return new(big.Rat).SetFloat64(float64(x))
	case Fraction:
		return x.Rat
	}
	return nil
}

// compareNumbers compares exactly. With a NaN there is no order.
func compareNumbers(x, y Value) (sign int, ordered bool) {
	if IsInt(x) && IsInt(y) {
		return compareInts(x, y), true
	}
	p, xIsSmall := asSmallRatio(x)
	q, yIsSmall := asSmallRatio(y)
	if xIsSmall && yIsSmall {
		return cmp.Compare(p.above*q.below, q.above*p.below), true
	}
	a, _ := AsFloat(x)
	b, _ := AsFloat(y)
	exact := math.Abs(a) < exactInts && !is[Fraction](x) && !is[Fraction](y) || is[Float](x) && is[Float](y)
	if a != b || exact { // rounding keeps the order
		return cmp.Compare(a, b), !math.IsNaN(a) && !math.IsNaN(b)
	}
	left, right := ToRat(x), ToRat(y)
	switch {
	case left == nil: // infinite, beside what is only huge
		return cmp.Compare(a, 0), true
	case right == nil:
		return -cmp.Compare(b, 0), true
	}
	return left.Cmp(right), true
}

func compareInts(x, y Value) int {
	a, xIsBig := x.(*BigInt)
	b, yIsBig := y.(*BigInt)
	switch {
	case xIsBig && yIsBig:
		return a.Big().Cmp(b.Big())
	case xIsBig:
		return a.Big().Sign()
	case yIsBig:
		return -b.Big().Sign()
	}
	return cmp.Compare(x.(Int), y.(Int))
}

// unaryNumber is op x. It returns nil if x is no number, or does not have the operation.
func unaryNumber(op Op, x Value) Value {
	if !isNumber(x) {
		return nil
	}
	n, isInt := x.(Int)
	switch {
	case op == Pos:
		return x
	case op == Invert && isInt:
		return MakeInt(^n)
	case op == Invert && IsInt(x):
		return MakeBigInt(new(big.Int).Not(ToBig(x)))
	case op == Invert:
		return nil
	case isInt && n != math.MinInt64:
		return MakeInt(-n)
	case IsInt(x):
		return MakeBigInt(new(big.Int).Neg(ToBig(x)))
	case is[Float](x):
		return -x.(Float)
	}
	return Fraction{new(big.Rat).Neg(ToRat(x))}
}

// Abs is abs(x).
func (t *Thread) Abs(x Value) (Value, error) {
	if f, ok := x.(Float); ok {
		return Float(math.Abs(float64(f))), nil
	}
	n := BoolAsInt(x)
	if !isNumber(n) {
		result, err := t.CallSpecial(x, specialAbs)
		if result == nil && err == nil {
			err = Want("a number", x)
		}
		return result, err
	}
	if negative, _ := t.Compare(Lt, n, Int(0)); negative { // which cannot fail
		return unaryNumber(Neg, n), nil
	}
	return n, nil
}

var errByZero = Errorf("ZeroDivisionError", "division by zero")

// arithmetic is x op y for two numbers. It returns nil for an unknown operation.
func (t *Thread) arithmetic(op Op, x, y Value) (Value, error) {
	if z := t.quickArithmetic(op, x, y); z != nil {
		return z, nil
	}
	if op == DivMod {
		return t.divMod(x, y)
	}
	if op == Div || op == FloorDiv || op == Mod {
		if nonzero, _ := t.Truth(y); !nonzero { // which cannot fail
			return nil, errByZero
		}
	}
	bothInts := IsInt(x) && IsInt(y)
	exact := !is[Float](x) && !is[Float](y)
	switch {
	case bothInts && op != Pow:
		return t.bigArithmetic(op, t.operand(0, x), t.operand(1, y))
	case bothInts && ToBig(y).Sign() >= 0: // a power may outlive an interrupt, and so has operands of its own
		return t.bigArithmetic(op, ToBig(x), ToBig(y))
	case exact && !bothInts && (op != Pow || ToRat(y).IsInt()):
		return t.ratArithmetic(op, x, y)
	}
	f, errX := ToFloat(t.ctx, x)
	g, errY := ToFloat(t.ctx, y)
	if errX != nil || errY != nil {
		return nil, cmp.Or(errX, errY)
	}
	return t.floatArithmetic(op, f, g)
}

func (t *Thread) divMod(x, y Value) (Value, error) {
	quotient, err := t.arithmetic(FloorDiv, x, y)
	if err != nil {
		return nil, err
	}
	rest, err := t.arithmetic(Mod, x, y)
	return t.CopyTuple(quotient, rest), err
}

// floatArithmetic is f op g, where a divisor is not zero. It returns nil for an unknown operation.
func (t *Thread) floatArithmetic(op Op, f, g float64) (_ Value, err error) {
	switch op {
	case Add:
		f += g
	case Sub:
		f -= g
	case Mul:
		f *= g
	case Div:
		f /= g
	case FloorDiv:
		f, _ = FloatDivMod(f, g)
	case Mod:
		_, f = FloatDivMod(f, g)
	case Pow:
		f, err = PowFloat(f, g)
	default:
		return nil, nil
	}
	return t.Float(Float(f)), err
}

// FloatDivMod divides by a float that is not zero as Python does, which takes
// the quotient from the exact remainder: 1 // 0.1 is 9, as 0.1 is a little over
// a tenth.
func FloatDivMod(x, y float64) (quotient, rest float64) {
	rest = math.Mod(x, y)
	quotient = (x - rest) / y
	if rest != 0 && rest < 0 != (y < 0) {
		rest += y
		quotient--
	}
	switch whole := math.Floor(quotient); {
	case quotient == 0:
		quotient = math.Copysign(0, x/y)
	case quotient-whole > 0.5:
		quotient = whole + 1
	default:
		quotient = whole
	}
	return quotient, math.Copysign(rest, y)
}

// receiverRat returns the receiver of a method of numbers exactly, or nil.
func receiverRat(x Value) *big.Rat { return ToRat(BoolAsInt(Unwrap(x))) }

func asIntegerRatio(_ *Thread, x Value, _ Tuple) (Value, error) {
	q := receiverRat(x)
	if f, _ := AsFloat(Unwrap(x)); q == nil && math.IsNaN(f) {
		return nil, Errorf("ValueError", "nan is no ratio")
	}
	if q == nil {
		return nil, Errorf("OverflowError", "%s is no ratio", Brief(x))
	}
	return Tuple{MakeBigInt(q.Num()), MakeBigInt(q.Denom())}, nil
}

func init() {
	for _, typ := range []*Type{IntType, FloatType, FractionType} {
		typ.define(members{
			"as_integer_ratio": method(0, 0, asIntegerRatio),
			"is_integer": method(0, 0, func(_ *Thread, x Value, _ Tuple) (Value, error) {
				q := receiverRat(x)
				return Bool(q != nil && q.IsInt()), nil
			}),
		})
	}
	for _, typ := range []*Type{IntType, FractionType} {
		typ.define(members{
			"numerator":   getter(func(x Value) Value { return MakeBigInt(receiverRat(x).Num()) }),
			"denominator": getter(func(x Value) Value { return MakeBigInt(receiverRat(x).Denom()) }),
		})
	}
}
