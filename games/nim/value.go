// Package nim finds the nim values of impartial games that may never end.
//
// Every such game behaves, in sums with impartial games, either like a nim heap
// or like ∞{K}: a game from which one can draw, or move to a heap of any size in
// the set K. [OfGraph] finds the values of a graph by Smith's marking, and
// [Algebra] those of rules, also where a position splits into a sum. The value of
// a sum is the [Value.Xor] of its parts' values. See Honsell and Lenisa,
// "Understanding Games", and Conway, "On Numbers and Games", chapter 11.
package nim

import (
	"math/big"
	"slices"
	"strings"

	"hypergame/games/solve"
)

// A Value is a natural number or an infinite value ∞{K}. It is immutable, and
// the zero value is 0.
type Value struct {
	infinite bool
	n        *big.Int   // if finite; nil is 0
	exits    []*big.Int // K, in increasing order
}

// Int returns the value n, which must not be negative.
func Int(n int) Value {
	if 0 <= n && n < len(small) {
		return Value{n: &small[n]}
	}
	return Value{n: big.NewInt(int64(n))}
}

// small spares the common values an allocation.
var small = func() []big.Int {
	ints := make([]big.Int, 1<<10)
	for n := range ints {
		ints[n].SetInt64(int64(n))
	}
	return ints
}()

// Finite returns the value n, which must not be negative, nor change afterwards.
func Finite(n *big.Int) Value { return Value{n: n} }

// Infinity returns ∞{exits}. They must not be negative, nor change afterwards.
func Infinity(exits ...*big.Int) Value {
	exits = slices.SortedFunc(slices.Values(exits), (*big.Int).Cmp)
	return Value{infinite: true, exits: slices.CompactFunc(exits, equal)}
}

func equal(a, b *big.Int) bool { return a.Cmp(b) == 0 }

// Finite returns v as a number, if it is one. The caller must not change it.
func (v Value) Finite() (*big.Int, bool) {
	if v.n == nil && !v.infinite {
		return &small[0], true
	}
	return v.n, !v.infinite
}

// Exits returns the set K of an infinite value, sorted. The caller must not
// change it.
func (v Value) Exits() []*big.Int { return v.exits }

// Equal reports whether v and w are the same value.
func (v Value) Equal(w Value) bool {
	a, finite := v.Finite()
	b, _ := w.Finite()
	return v.infinite == w.infinite && (!finite || equal(a, b)) && slices.EqualFunc(v.exits, w.exits, equal)
}

// Xor returns the generalised nim sum: n ⊕ ∞{K} = ∞{n ⊕ k : k in K}, and two
// infinite values give ∞.
func (v Value) Xor(w Value) Value {
	if v.infinite {
		v, w = w, v
	}
	n, finite := v.Finite()
	if !finite {
		return Infinity()
	}
	if m, finite := w.Finite(); finite {
		if n.IsInt64() && m.IsInt64() {
			return Int(int(n.Int64() ^ m.Int64()))
		}
		return Finite(new(big.Int).Xor(n, m))
	}
	exits := make([]*big.Int, len(w.exits))
	for i, k := range w.exits {
		exits[i] = new(big.Int).Xor(n, k)
	}
	return Infinity(exits...)
}

// Outcome returns the outcome in normal play of any game with value v.
func (v Value) Outcome() solve.Outcome {
	n, finite := v.Finite()
	switch {
	case finite && n.Sign() == 0:
		return solve.Lose
	case finite || len(v.exits) > 0 && v.exits[0].Sign() == 0:
		return solve.Win
	}
	return solve.Draw
}

// String returns a number, "∞" or such as "∞{1,2}".
func (v Value) String() string {
	if n, finite := v.Finite(); finite {
		return n.String()
	}
	if len(v.exits) == 0 {
		return "∞"
	}
	exits := make([]string, len(v.exits))
	for i, k := range v.exits {
		exits[i] = k.String()
	}
	return "∞{" + strings.Join(exits, ",") + "}"
}

// Mex returns the least natural number that is not among the values.
func Mex(values []Value) int {
	taken := make([]bool, len(values)+1)
	for _, v := range values {
		if n, finite := v.Finite(); finite && n.IsInt64() && n.Int64() < int64(len(taken)) {
			taken[n.Int64()] = true
		}
	}
	return slices.Index(taken, false)
}

// ofOptions returns the value of a position whose options have the given values
// and cannot lead back to it. That is their mex, unless an infinite option has
// no way back to the mex.
func ofOptions(options []Value) Value {
	mex := Int(Mex(options)).n
	escapes := slices.ContainsFunc(options, func(v Value) bool { return v.infinite && !v.hasExit(mex) })
	if !escapes {
		return Finite(mex)
	}
	return infinityOver(options)
}

func (v Value) hasExit(k *big.Int) bool {
	_, found := slices.BinarySearchFunc(v.exits, k, (*big.Int).Cmp)
	return found
}

// infinityOver returns the value of an infinite position with the given options.
func infinityOver(options []Value) Value {
	var exits []*big.Int
	for _, v := range options {
		if n, finite := v.Finite(); finite {
			exits = append(exits, n)
		}
	}
	return Infinity(exits...)
}
