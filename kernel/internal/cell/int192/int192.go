// Package int192 has signed integers of 192 bits. They hold a board of 128 bits with its
// sign and its shifts, and unlike a [big.Int] need no allocation.
package int192

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"
)

// An Int is in two's complement.
type Int struct{ Low, Middle, High uint64 }

// MaxBits is the most bits that the magnitude of an Int may have.
const MaxBits = 191

// FromInt64 returns n.
func FromInt64(n int64) Int { return Int{uint64(n), uint64(n >> 63), uint64(n >> 63)} }

// FromFloat rounds towards zero. It fails for what is too large, or no number.
func FromFloat(f float64) (n Int, ok bool) {
	if math.Abs(f) < 1<<63 {
		return FromInt64(int64(f)), true
	}
	fraction, exponent := math.Frexp(f)
	return FromInt64(int64(fraction * (1 << 53))).ShiftLeft(uint(exponent - 53)), math.Abs(f) < 1<<MaxBits
}

// FromBytes reads a magnitude whose highest byte is first. It fails if that is too large.
func FromBytes(data []byte, negative bool) (n Int, ok bool) {
	if 8*len(data) > MaxBits+1 {
		return n, false
	}
	for _, c := range data {
		n = Int{n.Low<<8 | uint64(c), n.Middle<<8 | n.Low>>56, n.High<<8 | n.Middle>>56}
	}
	return n.negatedIf(negative), !n.Negative()
}

// Bytes returns the magnitude, with the highest byte first.
func (a Int) Bytes() (all [24]byte) {
	a = a.Abs()
	binary.BigEndian.PutUint64(all[:], a.High)
	binary.BigEndian.PutUint64(all[8:], a.Middle)
	binary.BigEndian.PutUint64(all[16:], a.Low)
	return all
}

// Big returns a.
func (a Int) Big() *big.Int {
	magnitude := a.Bytes()
	n := new(big.Int).SetBytes(magnitude[:])
	if a.Negative() {
		n.Neg(n)
	}
	return n
}

// IsInt64 reports whether a is its low limb, with a sign.
func (a Int) IsInt64() bool { return a == FromInt64(int64(a.Low)) }

// Negative reports whether a < 0.
func (a Int) Negative() bool { return int64(a.High) < 0 }

// Not returns ~a.
func (a Int) Not() Int { return Int{^a.Low, ^a.Middle, ^a.High} }

// And returns a & b.
func (a Int) And(b Int) Int { return Int{a.Low & b.Low, a.Middle & b.Middle, a.High & b.High} }

// Or returns a | b.
func (a Int) Or(b Int) Int { return Int{a.Low | b.Low, a.Middle | b.Middle, a.High | b.High} }

// Xor returns a ^ b.
func (a Int) Xor(b Int) Int { return Int{a.Low ^ b.Low, a.Middle ^ b.Middle, a.High ^ b.High} }

// Neg returns -a.
func (a Int) Neg() Int { return Int{}.Sub(a) }

// Abs returns the magnitude of a.
func (a Int) Abs() Int { return a.negatedIf(a.Negative()) }

func (a Int) negatedIf(condition bool) Int {
	if condition {
		return a.Neg()
	}
	return a
}

// Add returns a + b + carry, which may wrap around.
func (a Int) Add(b Int, carry uint64) (sum Int) {
	sum.Low, carry = bits.Add64(a.Low, b.Low, carry)
	sum.Middle, carry = bits.Add64(a.Middle, b.Middle, carry)
	sum.High, _ = bits.Add64(a.High, b.High, carry)
	return sum
}

// Sub returns a - b, which may wrap around.
func (a Int) Sub(b Int) (difference Int) {
	var borrow uint64
	difference.Low, borrow = bits.Sub64(a.Low, b.Low, 0)
	difference.Middle, borrow = bits.Sub64(a.Middle, b.Middle, borrow)
	difference.High, _ = bits.Sub64(a.High, b.High, borrow)
	return difference
}

// Compare returns the sign of a - b.
func (a Int) Compare(b Int) int {
	return cmp.Or(cmp.Compare(int64(a.High), int64(b.High)), cmp.Compare(a.Middle, b.Middle), cmp.Compare(a.Low, b.Low))
}

// BitLength returns the number of bits in the magnitude of a.
func (a Int) BitLength() int {
	a = a.Abs()
	switch {
	case a.High != 0:
		return 128 + bits.Len64(a.High)
	case a.Middle != 0:
		return 64 + bits.Len64(a.Middle)
	}
	return bits.Len64(a.Low)
}

// BitCount returns the number of ones in the magnitude of a.
func (a Int) BitCount() int {
	a = a.Abs()
	return bits.OnesCount64(a.Low) + bits.OnesCount64(a.Middle) + bits.OnesCount64(a.High)
}

// ShiftLeft drops the bits that leave at the top.
func (a Int) ShiftLeft(n uint) Int {
	for n = min(n, 192); n >= 64; n -= 64 {
		a = Int{0, a.Low, a.Middle}
	}
	return Int{a.Low << n, a.Middle<<n | a.Low>>(64-n), a.High<<n | a.Middle>>(64-n)}
}

// ShiftRight keeps the sign.
func (a Int) ShiftRight(n uint) Int {
	for n = min(n, 192); n >= 64; n -= 64 {
		a = Int{a.Middle, a.High, uint64(int64(a.High) >> 63)}
	}
	return Int{a.Low>>n | a.Middle<<(64-n), a.Middle>>n | a.High<<(64-n), uint64(int64(a.High) >> n)}
}

// Mul returns a * b, and fails if that may be too large. It is long multiplication, which
// needs no care for signs, as the product is right modulo 2¹⁹².
func (a Int) Mul(b Int) (product Int, ok bool) {
	for i, part := range [...]uint64{b.Low, b.Middle, b.High} {
		high0, low0 := bits.Mul64(a.Low, part)
		high1, low1 := bits.Mul64(a.Middle, part)
		row := Int{low0, low1, a.High * part}.Add(Int{0, high0, high1}, 0)
		product = product.Add(row.ShiftLeft(64*uint(i)), 0)
	}
	return product, a.BitLength()+b.BitLength() <= MaxBits
}

// Pow returns a power by repeated squaring, and fails if that may be too large.
func (a Int) Pow(exponent uint64) (result Int, ok bool) {
	result = Int{Low: 1}
	ok = true
	for i := bits.Len64(exponent) - 1; i >= 0 && ok; i-- {
		result, ok = result.Mul(result)
		if ok && exponent>>i&1 != 0 {
			result, ok = result.Mul(a)
		}
	}
	return result, ok
}

// DivMod is Python's divmod. It works only for a positive divisor that has at most 64 bits or is a power of 2.
func (a Int) DivMod(b Int) (quotient, rest Int, ok bool) {
	switch {
	case b.Negative() || b == Int{}:
		return quotient, rest, false
	case b.BitCount() == 1:
		places := uint(b.BitLength() - 1)
		quotient = a.ShiftRight(places)
		return quotient, a.Sub(quotient.ShiftLeft(places)), true
	case b.Middle|b.High != 0:
		return quotient, rest, false
	case a.Negative(): // then a // b is ~(~a // b)
		quotient, rest, _ = a.Not().DivMod(b)
		return quotient.Not(), Int{Low: b.Low - 1 - rest.Low}, true
	}
	quotient.High, rest.Low = bits.Div64(0, a.High, b.Low)
	quotient.Middle, rest.Low = bits.Div64(rest.Low, a.Middle, b.Low)
	quotient.Low, rest.Low = bits.Div64(rest.Low, a.Low, b.Low)
	return quotient, rest, true
}
