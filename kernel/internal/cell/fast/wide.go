package fast

import (
	"cmp"
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"

	"hypergame/kernel/internal/cell/code"
)

// A wide is an int in two's complement. It has room for a
// board of 128 bits with its sign, and for the shifts of such a board. An int that fits in
// a word is never stored as a wide.
type wide struct{ low, middle, high uint64 }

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
	if 8*len(data) > wideBits+1 {
		return n, false
	}
	for _, c := range data {
		n = wide{n.low<<8 | uint64(c), n.middle<<8 | n.low>>56, n.high<<8 | n.middle>>56}
	}
	return n.negatedIf(negative), !n.negative()
}

// bytes returns the magnitude, with the highest byte first.
func (a wide) bytes() (all [24]byte) {
	a = a.abs()
	binary.BigEndian.PutUint64(all[:], a.high)
	binary.BigEndian.PutUint64(all[8:], a.middle)
	binary.BigEndian.PutUint64(all[16:], a.low)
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
	if n.isInt64() && fits(int64(n.low)) {
		return integer(int(n.low))
	}
	at := m.alloc(3)
	m.heap[at], m.heap[at+1], m.heap[at+2] = word(n.low), word(n.middle), word(n.high)
	return ref(wideKind, at, 0)
}

func (a wide) isInt64() bool  { return a == wideOfInt(int64(a.low)) }
func (a wide) negative() bool { return int64(a.high) < 0 }
func (a wide) not() wide      { return wide{^a.low, ^a.middle, ^a.high} }
func (a wide) abs() wide      { return a.negatedIf(a.negative()) }

func (a wide) negatedIf(condition bool) wide {
	if condition {
		return a.not().add(wide{}, 1)
	}
	return a
}

// add returns a + b + carry, which may wrap around.
func (a wide) add(b wide, carry uint64) (sum wide) {
	sum.low, carry = bits.Add64(a.low, b.low, carry)
	sum.middle, carry = bits.Add64(a.middle, b.middle, carry)
	sum.high, _ = bits.Add64(a.high, b.high, carry)
	return sum
}

func (a wide) compare(b wide) int {
	return cmp.Or(cmp.Compare(int64(a.high), int64(b.high)), cmp.Compare(a.middle, b.middle), cmp.Compare(a.low, b.low))
}

func (a wide) bitLength() int {
	a = a.abs()
	switch {
	case a.high != 0:
		return 128 + bits.Len64(a.high)
	case a.middle != 0:
		return 64 + bits.Len64(a.middle)
	}
	return bits.Len64(a.low)
}

func (a wide) bitCount() int {
	a = a.abs()
	return bits.OnesCount64(a.low) + bits.OnesCount64(a.middle) + bits.OnesCount64(a.high)
}

// shiftLeft drops the bits that leave at the top.
func (a wide) shiftLeft(n uint) wide {
	for n = min(n, 192); n >= 64; n -= 64 {
		a = wide{0, a.low, a.middle}
	}
	return wide{a.low << n, a.middle<<n | a.low>>(64-n), a.high<<n | a.middle>>(64-n)}
}

func (a wide) shiftRight(n uint) wide {
	for n = min(n, 192); n >= 64; n -= 64 {
		a = wide{a.middle, a.high, uint64(int64(a.high) >> 63)}
	}
	return wide{a.low>>n | a.middle<<(64-n), a.middle>>n | a.high<<(64-n), uint64(int64(a.high) >> n)}
}

// multiply needs no care for signs, as the product is right modulo 2¹⁹².
func (a wide) multiply(b wide) (product wide, ok bool) {
	for i, part := range [...]uint64{b.low, b.middle, b.high} {
		high0, low0 := bits.Mul64(a.low, part)
		high1, low1 := bits.Mul64(a.middle, part)
		row := wide{low0, low1, a.high * part}.add(wide{0, high0, high1}, 0)
		product = product.add(row.shiftLeft(64*uint(i)), 0)
	}
	return product, a.bitLength()+b.bitLength() <= wideBits
}

// power works by repeated squaring.
func (a wide) power(exponent uint64) (result wide, ok bool) {
	result = wide{low: 1}
	ok = true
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
	case b.middle|b.high != 0:
		return quotient, rest, false
	case a.negative(): // then a // b is ~(~a // b)
		quotient, rest, _ = a.not().divide(b)
		return quotient.not(), wide{low: b.low - 1 - rest.low}, true
	}
	quotient.high, rest.low = bits.Div64(0, a.high, b.low)
	quotient.middle, rest.low = bits.Div64(rest.low, a.middle, b.low)
	quotient.low, rest.low = bits.Div64(rest.low, a.low, b.low)
	return quotient, rest, true
}

// wideArithmetic is a op b. It fails for an error, and may for a result that is large or rare.
func wideArithmetic(op code.Op, a, b wide) (c wide, ok bool) {
	isCount := b.middle|b.high == 0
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
		c, ok = a.power(b.low)
		return c, ok && isCount
	case code.And:
		return wide{a.low & b.low, a.middle & b.middle, a.high & b.high}, true
	case code.Or:
		return wide{a.low | b.low, a.middle | b.middle, a.high | b.high}, true
	case code.Xor:
		return wide{a.low ^ b.low, a.middle ^ b.middle, a.high ^ b.high}, true
	case code.Shl:
		return a.shiftLeft(uint(b.low)), isCount && b.low <= wideBits && a.bitLength()+int(b.low) <= wideBits
	case code.Shr:
		return a.shiftRight(uint(b.low)), isCount
	}
	return c, ok
}
