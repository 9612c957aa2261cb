package object

import (
	"encoding/binary"
	"math"
	"math/big"
	"math/bits"

	"hypergame/games/job"
)

// Numbers and tuples hash as in CPython, which "Hashing of numeric types" in Python's
// documentation describes: a number is reduced modulo a prime, so equal ones of any types agree.

const hashModulus = 1<<61 - 1

// maxKeyParts bounds the work of one hash. Tuples that share their parts can be
// far larger than the memory they take.
const maxKeyParts = 4_000_000

// Hash is hash(x).
func (t *Thread) Hash(x Value) (int64, error) { return t.hash(x, new(int)) }

// HashesPlainly reports whether x is a number, a string, None, a frozenset or a short tuple of such.
// Its hash then takes no code of a class, and little time.
func HashesPlainly(x Value) bool {
	const depth = 2 // of the tuples within a tuple
	return hashesPlainly(x, depth)
}

func hashesPlainly(x Value, depth int) bool {
	switch x := x.(type) {
	case Int, String, Bool, Float, Constant, *BigInt:
		return true
	case *Set:
		return x.Frozen
	case Tuple:
		for _, item := range x {
			if !is[Int](item) && (depth == 0 || !hashesPlainly(item, depth-1)) {
				return false
			}
		}
		return len(x) <= simpleWidth
	}
	return false
}

// hash counts in parts the items of the tuples that it meets.
func (t *Thread) hash(x Value, parts *int) (int64, error) {
	switch k := x.(type) {
	case Int:
		return hashInt(int64(k)), nil
	case String:
		return hashString(string(k)), nil
	case Tuple:
		return t.hashItems(k, parts)
	case Bool:
		return int64(count(bool(k))), nil
	case Constant:
		return 0xFCA86420 + int64(k), nil
	case *Instance, *Type:
		return t.hashInstance(k, parts)
	case Float:
		return hashFloat(float64(k)), nil
	case *BigInt:
		return hashBig(k.Big()), nil
	case Fraction:
		return hashRatio(k.Rat.Num(), k.Rat.Denom()), nil
	case Bytes:
		return hashString(string(k)), nil
	case *Range:
		return hashInt(int64(k.Len())), nil
	case *Set:
		if k.Frozen {
			return k.hash(), nil
		}
		return 0, Errorf("TypeError", "unhashable type: set; write frozenset(s) to make a key of it")
	case *List:
		return 0, Errorf("TypeError", "unhashable type: %s; write tuple(xs) to make a key of it", k.Type())
	case *Dict:
		return 0, Errorf("TypeError", "unhashable type: %s; write frozenset(d.items()) to make a key of it", k.Type())
	case Hasher:
		return k.Hash(t.ctx)
	case *View:
		if k.kind != ValuesType {
			return 0, Errorf("TypeError", "unhashable type: %s", x.Type())
		}
	case Comparer:
		return 0, Errorf("TypeError", "unhashable type: %s", x.Type())
	}
	return hashAddress(x), nil
}

func hashInt(n int64) int64 {
	if uint64(n) < hashModulus {
		return n
	}
	if -hashModulus < n && n < 0 {
		return avoidMinusOne(n)
	}
	return avoidMinusOne(n % hashModulus)
}

// avoidMinusOne follows CPython, in which that hash would signal an error.
func avoidMinusOne(h int64) int64 {
	if h == -1 {
		return -2
	}
	return h
}

const hashOfInfinity = 314159

func hashBig(n *big.Int) int64 {
	return avoidMinusOne(int64(remainder(n, hashModulus)) * int64(n.Sign()))
}

// hashRatio hashes p / q.
func hashRatio(p, q *big.Int) int64 {
	inverse := new(big.Int).ModInverse(q, big.NewInt(hashModulus))
	if inverse == nil {
		return hashOfInfinity * int64(p.Sign())
	}
	return hashBig(inverse.Mul(inverse, p))
}

func hashFloat(f float64) int64 {
	switch {
	case math.IsNaN(f):
		return 0
	case math.IsInf(f, 0):
		return int64(math.Copysign(hashOfInfinity, f))
	}
	// Modulo 2⁶¹ − 1, to multiply by a power of 2 is to rotate 61 bits.
	fraction, exponent := math.Frexp(math.Abs(f))
	mantissa := uint64(fraction * (1 << 53))
	shift := uint(((exponent-53)%61 + 61) % 61)
	h := int64(mantissa<<shift&hashModulus | mantissa>>(61-shift))
	if f < 0 {
		h = -h
	}
	return avoidMinusOne(h)
}

// hashString takes eight bytes at a time. It is the same in every process, unlike CPython's.
func hashString(s string) int64 {
	h := uint64(len(s))
	for ; len(s) > 8; s = s[8:] {
		h = scatter(int64(h ^ binary.LittleEndian.Uint64([]byte(s[:8]))))
	}
	return int64(scatter(int64(h*0x9E3779B97F4A7C15^firstBytes(s))) >> 3) // so that it is its own hash as an int
}

// firstBytes packs a string of at most eight bytes into a word, in which some may stand twice.
func firstBytes(s string) uint64 {
	switch n := len(s); {
	case n >= 4:
		return uint64(binary.LittleEndian.Uint32([]byte(s[:4]))) | uint64(binary.LittleEndian.Uint32([]byte(s[n-4:])))<<32
	case n > 0:
		return uint64(s[0]) | uint64(s[n/2])<<8 | uint64(s[n-1])<<16
	}
	return 0
}

func hashAddress(x Value) int64 { return int64(Address(x) >> 4) }

// hashItems uses the rounds of xxHash.
func (t *Thread) hashItems(items Tuple, parts *int) (int64, error) {
	const prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
	*parts += len(items)
	if *parts > maxKeyParts {
		return 0, Errorf("ValueError", "a tuple of more than %s parts is too large for a key", job.Count(maxKeyParts))
	}
	sum := uint64(prime5)
	for _, item := range items {
		var h int64
		if n, ok := item.(Int); ok {
			h = hashInt(int64(n))
		} else if text, ok := item.(String); ok {
			h = hashString(string(text))
		} else {
			if t.depth >= MaxDepth {
				return 0, TooDeep()
			}
			var err error
			t.depth++
			h, err = t.hash(item, parts)
			t.depth--
			if err != nil {
				return 0, err
			}
		}
		sum = bits.RotateLeft64(sum+uint64(h)*prime2, 31) * prime1
	}
	sum += uint64(len(items)) ^ (prime5 ^ 3527539)
	return avoidMinusOne(int64(sum)), nil
}

func (t *Thread) hashInstance(x Value, parts *int) (int64, error) {
	switch method := t.special(x, specialHash); {
	case method == nil || SameBox(method, objectHash):
		return hashAddress(x), nil
	case SameBox(method, fieldsHash) && is[*Instance](x):
		return t.hashDataclass(x.(*Instance), parts)
	case method == None:
		return 0, Errorf("TypeError", "unhashable type: %s; a class with __eq__ needs __hash__ too, and a dataclass frozen=True", x.Type())
	case is[*Method](method) && method.(*Method).owner == TupleType:
		return t.hash(Unwrap(x), parts)
	}
	result, err := t.CallSpecial(x, specialHash)
	if err != nil {
		return 0, err
	}
	switch h := BoolAsInt(Unwrap(result)).(type) {
	case Int:
		return avoidMinusOne(int64(h)), nil
	case *BigInt:
		return hashBig(h.Big()), nil
	}
	return 0, Want("an int from __hash__", result)
}

// hash does not depend on the order of the members. A frozenset keeps it.
func (s *Set) hash() int64 {
	if s.frozenHash != 0 {
		return s.frozenHash
	}
	sum := uint64(s.live)
	for i := range s.entries {
		if e := &s.entries[i]; e.key != nil {
			sum += scatter(e.hash)
		}
	}
	if s.Frozen {
		s.frozenHash = int64(sum >> 3)
	}
	return int64(sum >> 3)
}

// scatter spreads a hash over all bits, as those of ints are not.
func scatter(hash int64) uint64 {
	high, low := bits.Mul64(uint64(hash)^0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93)
	return high ^ low
}
