package bitboard

import (
	"encoding/binary"
	"math/bits"
)

// A set is some of 128 squares.
type set struct{ low, high uint64 }

func square(i int) set {
	if i < 64 {
		return set{1 << (i & 63), 0}
	}
	return set{0, 1 << (i & 63)}
}

func (s set) and(t set) set     { return set{s.low & t.low, s.high & t.high} }
func (s set) or(t set) set      { return set{s.low | t.low, s.high | t.high} }
func (s set) xor(t set) set     { return set{s.low ^ t.low, s.high ^ t.high} }
func (s set) without(t set) set { return set{s.low &^ t.low, s.high &^ t.high} }
func (s set) isEmpty() bool     { return s.low|s.high == 0 }
func (s set) count() int        { return bits.OnesCount64(s.low) + bits.OnesCount64(s.high) }

func (s set) less(t set) bool { return s.high < t.high || s.high == t.high && s.low < t.low }

// up moves each square to the one n later, for n from 1 to 63.
func (s set) up(n uint) set { return set{s.low << (n & 63), s.high<<(n&63) | s.low>>(-n&63)} }

// down is the inverse of up.
func (s set) down(n uint) set { return set{s.low>>(n&63) | s.high<<(-n&63), s.high >> (n & 63)} }

// around returns the squares that are n before or after one of s.
func (s set) around(n uint) set { return s.up(n).or(s.down(n)) }

// lower is down for any n below 128.
func (s set) lower(n uint) set {
	return set{s.low>>n | s.high<<(64-n) | s.high>>(n-64), s.high >> n}
}

// first returns the least square as a set.
func (s set) first() set {
	if s.low != 0 {
		return set{s.low & -s.low, 0}
	}
	return set{0, s.high & -s.high}
}

// start returns the number of the least square.
func (s set) start() int {
	if s.low != 0 {
		return bits.TrailingZeros64(s.low)
	}
	return 64 + bits.TrailingZeros64(s.high)
}

// end returns the number after that of the greatest square.
func (s set) end() int {
	if s.high != 0 {
		return 64 + bits.Len64(s.high)
	}
	return bits.Len64(s.low)
}

// reverse returns the first n squares, which are all that s has, in the opposite order.
func (s set) reverse(n int) set {
	if n <= 64 {
		return set{bits.Reverse64(s.low) >> (uint(-n) & 63), 0}
	}
	return set{bits.Reverse64(s.high), bits.Reverse64(s.low)}.lower(uint(128 - n))
}

// appendTo appends the first n bytes.
func (s set) appendTo(code []byte, n int) []byte {
	end := len(code) + n
	code = binary.LittleEndian.AppendUint64(code, s.low)
	code = binary.LittleEndian.AppendUint64(code, s.high)
	return code[:end]
}

// readSet is the inverse of appendTo.
func readSet(code []byte) set {
	if cap(code) >= 16 {
		n := uint(8 * len(code))
		all := code[:16]
		s := set{binary.LittleEndian.Uint64(all), binary.LittleEndian.Uint64(all[8:])}
		if n <= 64 {
			return set{s.low & (1<<n - 1), 0}
		}
		return set{s.low, s.high & (1<<(n-64) - 1)}
	}
	var padded [16]byte
	copy(padded[:], code)
	return set{binary.LittleEndian.Uint64(padded[:]), binary.LittleEndian.Uint64(padded[8:])}
}
