// Package bitset holds sets of graph nodes, a bit each. The words are open to
// callers, whose inner loops work on 64 nodes at a time.
package bitset

import (
	"iter"
	"math/bits"
)

// A Set has bit i%64 of word i/64 set for each member i.
type Set []uint64

// New returns the empty set with room for 0..n-1.
func New(n int) Set { return make(Set, (n+63)/64) }

// Full returns the set 0..n-1.
func Full(n int) Set { return New(n).Complement(n) }

// Has reports whether i is a member.
func (s Set) Has(i int32) bool { return s[i>>6]&(1<<(i&63)) != 0 }

// Bit returns 1 for a member and 0 otherwise, for loops that avoid branches.
func (s Set) Bit(i int32) uint64 { return s[uint32(i)>>6] >> (i & 63) & 1 }

// Add makes i a member.
func (s Set) Add(i int32) { s[i>>6] |= 1 << (i & 63) }

// Remove makes i no member.
func (s Set) Remove(i int32) { s[i>>6] &^= 1 << (i & 63) }

// Flip adds i if it is missing and removes it otherwise.
func (s Set) Flip(i int32) { s[i>>6] ^= 1 << (i & 63) }

// Count returns the number of members.
func (s Set) Count() int {
	n := 0
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// Complement returns those of 0..n-1 that are not members.
func (s Set) Complement(n int) Set {
	c := make(Set, len(s))
	for i, word := range s {
		c[i] = ^word
	}
	if n%64 != 0 {
		c[len(c)-1] &= 1<<(n%64) - 1
	}
	return c
}

// Zip returns the set whose words are op of those of s and t.
func (s Set) Zip(t Set, op func(a, b uint64) uint64) Set {
	z := make(Set, len(s))
	for i := range z {
		z[i] = op(s[i], t[i])
	}
	return z
}

// All yields the members in increasing order.
func (s Set) All() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(int32(i<<6 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
