package core

import (
	"context"
	"math/big"

	"hypergame/games/payoff"
	"hypergame/kernel/internal/cell/object"
)

// NumberArg is an argument that is an int, a fraction or a float, and stays what it is.
type NumberArg struct{ payoff.Number }

// Unpack implements [bind.Unpacker].
func (a *NumberArg) Unpack(_ context.Context, v object.Value) error {
	number, ok := ToNumber(v)
	if !ok {
		return object.Want("an int, a fraction or a float", v)
	}
	a.Number = number
	return nil
}

// ToNumber returns v if it is an int, a fraction or a float.
func ToNumber(v object.Value) (x payoff.Number, ok bool) {
	switch v := object.Unwrap(v).(type) {
	case object.Float:
		return payoff.Float(float64(v)), true
	case object.Fraction:
		return payoff.Fraction(v.Rat), true
	case object.Int:
		return payoff.Int(int64(v)), true
	case *object.BigInt:
		return payoff.Fraction(new(big.Rat).SetInt(v.Big())), true
	case object.Bool:
		if v {
			return payoff.Int(1), true
		}
		return payoff.Int(0), true
	}
	return x, false
}

// FromNumber is the inverse of [ToNumber]. A whole fraction becomes an int.
func FromNumber(x payoff.Number) object.Value {
	switch {
	case x.IsFloat():
		return object.Float(x.Float())
	case x.Rat().IsInt():
		return object.MakeBigInt(x.Rat().Num())
	}
	return object.Fraction{Rat: x.Rat()}
}
