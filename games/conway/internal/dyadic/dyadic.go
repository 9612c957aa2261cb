// Package dyadic has the numbers of short games, and the sections between them.
package dyadic

import (
	"cmp"
	"fmt"
	"math/big"
	"math/bits"
)

// A Number is an exact fraction whose denominator is a power of two. Those of
// everyday size are fixed-point numbers, whose arithmetic allocates nothing. The
// zero value is 0, and == is right if either side is of everyday size.
type Number struct {
	fixed int64 // the number times 2^fixedExp; 0 if wide is set
	wide  *wide // only for a number that does not fit
}

// A wide is num / 2^exp in lowest terms. It is never changed.
type wide struct {
	num *big.Int
	exp int
}

const (
	fixedExp  = 20
	fixedBits = 61 // so that a sum cannot overflow
)

// One is the number 1.
var One = Int(1)

// Int returns n.
func Int(n int64) Number {
	if bound := int64(1) << (fixedBits - fixedExp); -bound < n && n < bound {
		return Number{fixed: n << fixedExp}
	}
	return New(big.NewInt(n), 0)
}

// New returns num / 2^exp. It does not keep num.
func New(num *big.Int, exp int) Number {
	if num.Sign() == 0 {
		return Number{}
	}
	spare := min(exp, int(num.TrailingZeroBits()))
	num = new(big.Int).Rsh(num, uint(spare))
	exp -= spare
	if exp <= fixedExp && num.BitLen()+fixedExp-exp <= fixedBits {
		return Number{fixed: num.Int64() << (fixedExp - exp)}
	}
	return Number{wide: &wide{num, exp}}
}

// FromRat returns x, whose denominator must be a power of 2.
func FromRat(x *big.Rat) (Number, error) {
	exp := x.Denom().BitLen() - 1
	if int(x.Denom().TrailingZeroBits()) != exp {
		return Number{}, fmt.Errorf("%.40s is not a finite game: its denominator is not a power of 2", x.RatString())
	}
	return New(x.Num(), exp), nil
}

// Unit returns 2^-exp.
func Unit(exp int) Number {
	if exp <= fixedExp {
		return Number{fixed: 1 << (fixedExp - exp)}
	}
	return New(big.NewInt(1), exp)
}

// Exp returns the logarithm of the denominator.
func (x Number) Exp() int {
	if x.wide != nil {
		return x.wide.exp
	}
	return max(0, fixedExp-bits.TrailingZeros64(uint64(x.fixed)))
}

// Scaled returns x * 2^exp, rounded down, as a new integer.
func (x Number) Scaled(exp int) *big.Int {
	num := big.NewInt(x.fixed)
	shift := exp - fixedExp
	if x.wide != nil {
		num = num.Set(x.wide.num)
		shift = exp - x.wide.exp
	}
	if shift < 0 {
		return num.Rsh(num, uint(-shift))
	}
	return num.Lsh(num, uint(shift))
}

// Rat returns x as a new fraction.
func (x Number) Rat() *big.Rat {
	r := new(big.Rat).SetInt(x.Scaled(x.Exp()))
	r.Denom().Lsh(r.Denom(), uint(x.Exp())) // in lowest terms already: spare the gcd
	return r
}

// Small returns a whole number as an int, if it is from 0 to limit.
func (x Number) Small(limit int) (int, bool) {
	n := x.fixed >> fixedExp
	return int(n), x.wide == nil && 0 <= n && n <= int64(limit)
}

// IsZero reports whether x is 0.
func (x Number) IsZero() bool { return x == Number{} }

// Sign returns -1, 0 or 1.
func (x Number) Sign() int {
	if x.wide != nil {
		return x.wide.num.Sign()
	}
	return cmp.Compare(x.fixed, 0)
}

// Cmp returns the sign of x - y.
func (x Number) Cmp(y Number) int {
	if x.wide == y.wide {
		return cmp.Compare(x.fixed, y.fixed)
	}
	exp := max(x.Exp(), y.Exp())
	return x.Scaled(exp).Cmp(y.Scaled(exp))
}

// Neg returns -x.
func (x Number) Neg() Number {
	if x.wide != nil {
		return Number{wide: &wide{new(big.Int).Neg(x.wide.num), x.wide.exp}}
	}
	return Number{fixed: -x.fixed}
}

// Abs returns |x|.
func (x Number) Abs() Number {
	if x.Sign() < 0 {
		return x.Neg()
	}
	return x
}

// Add returns x + y.
func (x Number) Add(y Number) Number {
	sum := x.fixed + y.fixed
	if x.wide == nil && y.wide == nil && -1<<fixedBits < sum && sum < 1<<fixedBits {
		return Number{fixed: sum}
	}
	exp := max(x.Exp(), y.Exp())
	num := x.Scaled(exp)
	return New(num.Add(num, y.Scaled(exp)), exp)
}

// Sub returns x - y.
func (x Number) Sub(y Number) Number { return x.Add(y.Neg()) }

// Times returns n·x.
func (x Number) Times(n *big.Int) Number {
	num := x.Scaled(x.Exp())
	return New(num.Mul(num, n), x.Exp())
}

// Half returns x/2.
func (x Number) Half() Number {
	if x.wide == nil && x.fixed%2 == 0 {
		return Number{fixed: x.fixed / 2}
	}
	return New(x.Scaled(x.Exp()), x.Exp()+1)
}

// Xor is the nim sum of two natural numbers.
func (x Number) Xor(y Number) Number {
	if x.wide == nil && y.wide == nil {
		return Number{fixed: x.fixed ^ y.fixed}
	}
	num := x.Scaled(0)
	return New(num.Xor(num, y.Scaled(0)), 0)
}

// RoundDown returns the greatest multiple of 2^-exp that is at most x.
func (x Number) RoundDown(exp int) Number {
	if x.wide == nil && x.fixed >= 0 && exp <= fixedExp {
		return Number{fixed: x.fixed &^ (1<<(fixedExp-exp) - 1)}
	}
	return New(x.Scaled(exp), exp)
}

// Hash returns a hash that depends on the number alone. mix adds a word to one.
func (x Number) Hash(mix func(hash, word uint64) uint64) uint64 {
	if x.wide == nil {
		return uint64(x.fixed)
	}
	h := mix(uint64(x.wide.exp), uint64(x.Sign()))
	for _, b := range x.wide.num.Bytes() {
		h = mix(h, uint64(b))
	}
	return h
}

// Size returns how many bits x takes to write, or 0 if it is of everyday size.
func (x Number) Size() int {
	if x.wide == nil {
		return 0
	}
	return x.wide.num.BitLen() + x.wide.exp
}
