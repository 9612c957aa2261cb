package fast

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"

	"hypergame/kernel/internal/cell/code"
)

// A wide is an int in two's complement, with the lowest 64 bits first. It has room for a
// board of 128 bits with its sign, and for the shifts of such a board. An int that fits in
// a word is never stored as a wide.
type wide [3]uint64

// wideBits is the most bits that the magnitude of a wide may have.
const wideBits = 191

func wideOfInt(n int64) wide { return wide{uint64(n), uint64(n >> 63), uint64(n >> 63)} }

// wideOfFloat rounds towards zero. It fails for what is too large, or no number.
func wideOfFloat(f float64) (n wide, ok bool) {
	if math.Abs(f) < 1<<63 {
		return wideOfInt(int64(f)), true
	}
	fraction, exponent := math.Frexp(f)
	return wideOfInt(int64(fraction * (1 << 53))).shiftLeft(uint(exponent - 53)), math.Abs(f) < 1<<wideBits
}

// wideOfBytes reads a magnitude whose highest byte is first. It fails if that is too large.
func wideOfBytes(data []byte, negative bool) (n wide, ok bool) {
	var all [24]byte
	if len(data) > len(all) {
		return n, false
	}
	copy(all[len(all)-len(data):], data)
	n = wide{binary.BigEndian.Uint64(all[16:]), binary.BigEndian.Uint64(all[8:]), binary.BigEndian.Uint64(all[:])}
	return n.negatedIf(negative), !n.negative()
}

// bytes returns the magnitude, with the highest byte first.
func (a wide) bytes() (all [24]byte) {
	for i, part := range a.abs() {
		binary.BigEndian.PutUint64(all[16-8*i:], part)
	}
	return all
}

func (a wide) big() *big.Int {
	magnitude := a.bytes()
	n := new(big.Int).SetBytes(magnitude[:])
	if a.negative() {
		n.Neg(n)
	}
	return n
}

// wide returns an int of either size, or a bool.
func (m *machine) wide(w word) wide {
	if !w.is(wideKind) {
		return wideOfInt(int64(w.int()))
	}
	parts := m.heap[w.offset():][:3]
	return wide{uint64(parts[0]), uint64(parts[1]), uint64(parts[2])}
}

// newInt returns an int in its one form.
func (m *machine) newInt(n wide) word {
	if n.isInt64() && fits(int64(n[0])) {
		return integer(int(n[0]))
	}
	at := m.alloc(len(n))
	*(*[3]word)(m.heap[at:]) = [3]word{word(n[0]), word(n[1]), word(n[2])}
	return ref(wideKind, at, 0)
}

func (a wide) isInt64() bool  { return a == wideOfInt(int64(a[0])) }
func (a wide) negative() bool { return int64(a[2]) < 0 }
func (a wide) not() wide      { return wide{^a[0], ^a[1], ^a[2]} }
func (a wide) abs() wide      { return a.negatedIf(a.negative()) }

func (a wide) negatedIf(condition bool) wide {
	if condition {
		return a.not().add(wide{}, 1)
	}
	return a
}

// add returns a + b + carry, which may wrap around.
func (a wide) add(b wide, carry uint64) (sum wide) {
	sum[0], carry = bits.Add64(a[0], b[0], carry)
	sum[1], carry = bits.Add64(a[1], b[1], carry)
	sum[2], _ = bits.Add64(a[2], b[2], carry)
	return sum
}

func (a wide) compare(b wide) int {
	return cmp.Or(cmp.Compare(int64(a[2]), int64(b[2])), cmp.Compare(a[1], b[1]), cmp.Compare(a[0], b[0]))
}

func (a wide) bitLength() int {
	a = a.abs()
	switch {
	case a[2] != 0:
		return 128 + bits.Len64(a[2])
	case a[1] != 0:
		return 64 + bits.Len64(a[1])
	}
	return bits.Len64(a[0])
}

func (a wide) bitCount() int {
	a = a.abs()
	return bits.OnesCount64(a[0]) + bits.OnesCount64(a[1]) + bits.OnesCount64(a[2])
}

// shiftLeft drops the bits that leave at the top.
func (a wide) shiftLeft(n uint) wide {
	for n = min(n, 192); n >= 64; n -= 64 {
		a = wide{0, a[0], a[1]}
	}
	return wide{a[0] << n, a[1]<<n | a[0]>>(64-n), a[2]<<n | a[1]>>(64-n)}
}

func (a wide) shiftRight(n uint) wide {
	for n = min(n, 192); n >= 64; n -= 64 {
		a = wide{a[1], a[2], uint64(int64(a[2]) >> 63)}
	}
	return wide{a[0]>>n | a[1]<<(64-n), a[1]>>n | a[2]<<(64-n), uint64(int64(a[2]) >> n)}
}

// multiply needs no care for signs, as the product is right modulo 2¹⁹².
func (a wide) multiply(b wide) (product wide, ok bool) {
	for i, part := range b {
		high0, low0 := bits.Mul64(a[0], part)
		high1, low1 := bits.Mul64(a[1], part)
		row := wide{low0, low1, a[2] * part}.add(wide{0, high0, high1}, 0)
		product = product.add(row.shiftLeft(64*uint(i)), 0)
	}
	return product, a.bitLength()+b.bitLength() <= wideBits
}

// power works by repeated squaring.
func (a wide) power(exponent uint64) (result wide, ok bool) {
	result, ok = wide{1}, true
	for i := bits.Len64(exponent) - 1; i >= 0 && ok; i-- {
		result, ok = result.multiply(result)
		if ok && exponent>>i&1 != 0 {
			result, ok = result.multiply(a)
		}
	}
	return result, ok
}

// divide is divmod, for a positive divisor that has at most 64 bits or is a power of 2.
func (a wide) divide(b wide) (quotient, rest wide, ok bool) {
	switch {
	case b.negative() || b == wide{}:
		return quotient, rest, false
	case b.bitCount() == 1:
		places := uint(b.bitLength() - 1)
		quotient = a.shiftRight(places)
		return quotient, a.add(quotient.shiftLeft(places).not(), 1), true
	case b[1]|b[2] != 0:
		return quotient, rest, false
	case a.negative(): // then a // b is ~(~a // b)
		quotient, rest, _ = a.not().divide(b)
		return quotient.not(), wide{b[0] - 1 - rest[0]}, true
	}
	for i := len(a) - 1; i >= 0; i-- {
		quotient[i], rest[0] = bits.Div64(rest[0], a[i], b[0])
	}
	return quotient, rest, true
}

// wideArithmetic is a op b. It fails for an error, and may for a result that is large or rare.
func wideArithmetic(op code.Op, a, b wide) (c wide, ok bool) {
	isCount := b[1]|b[2] == 0
	switch op {
	case code.Add:
		c = a.add(b, 0)
		return c, a.negative() != b.negative() || c.negative() == a.negative()
	case code.Sub:
		c = a.add(b.not(), 1)
		return c, a.negative() == b.negative() || c.negative() == a.negative()
	case code.Mul:
		return a.multiply(b)
	case code.FloorDiv:
		c, _, ok = a.divide(b)
	case code.Mod:
		_, c, ok = a.divide(b)
	case code.Pow:
		c, ok = a.power(b[0])
		return c, ok && isCount
	case code.And:
		return wide{a[0] & b[0], a[1] & b[1], a[2] & b[2]}, true
	case code.Or:
		return wide{a[0] | b[0], a[1] | b[1], a[2] | b[2]}, true
	case code.Xor:
		return wide{a[0] ^ b[0], a[1] ^ b[1], a[2] ^ b[2]}, true
	case code.Shl:
		return a.shiftLeft(uint(b[0])), isCount && b[0] <= wideBits && a.bitLength()+int(b[0]) <= wideBits
	case code.Shr:
		return a.shiftRight(uint(b[0])), isCount
	}
	return c, ok
}
