package graph

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"

	"hypergame/internal/packed"
)

// Most codes have only a few bytes, and for those a call of hash/maphash or of bytes.Equal costs
// more than the work. The functions here take eight bytes at a time, and are inlined.

// padding is how many bytes must follow a code, in a slice from which it is read by words.
const padding = 8

// hashSeed differs between processes, so that no input is always slow.
var hashSeed = rand.Uint64()

// hashPadded returns 32 bits for the code from start to end. Each step folds the halves of a
// 128-bit product together.
func hashPadded(codes []byte, start, end int) uint64 {
	const multiplier = 0x9E3779B97F4A7C15 // 2⁶⁴ divided by the golden ratio
	h := hashSeed
	for ; start < end; start += 8 {
		high, low := bits.Mul64(h^binary.LittleEndian.Uint64(codes[start:])<<excessBits(end-start), multiplier)
		h = high ^ low
	}
	return h * multiplier >> 32
}

// excessBits returns how many bits of a word lie after the first n > 0 bytes.
func excessBits(n int) int { return max(64-8*n, 0) & 63 }

// difference is 0 if the code from start to end is also the one at an offset in other codes.
// That needs no second length, as no code is a prefix of another.
func difference(codes []byte, start, end int, others []byte, offset int) (bits uint64) {
	for ; start < end; start += 8 {
		bits |= (binary.LittleEndian.Uint64(codes[start:]) ^ binary.LittleEndian.Uint64(others[offset:])) << excessBits(end-start)
		offset += 8
	}
	return bits
}

// hash is [hashPadded] for any code.
func hash(code string) uint64 { return hashCopy(append(make([]byte, 0, 128), code...)) }

// plainHash is the same for all spellings of a position.
func plainHash(code string) uint64 {
	plain, _ := packed.AppendPlain(make([]byte, 0, 128), code)
	return hashCopy(plain)
}

func hashCopy(code []byte) uint64 {
	return hashPadded(binary.LittleEndian.AppendUint64(code, 0), 0, len(code))
}
