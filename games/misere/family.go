package misere

import (
	"iter"
	"math/bits"
)

// A family is a set of sets of one level, with a bit for each. It grows as the level does, and its
// last word is never 0.
type family []uint64

func (f family) has(x set) bool { return int(x/64) < len(f) && f[x/64]>>(x%64)&1 != 0 }

func (f *family) add(x set) {
	for len(*f) <= int(x/64) {
		*f = append(*f, 0)
	}
	(*f)[x/64] |= 1 << (x % 64)
}

// within reports whether each member of f is in g.
func (f family) within(g family) bool {
	if len(f) > len(g) {
		return false
	}
	for i, word := range f {
		if word&^g[i] != 0 {
			return false
		}
	}
	return true
}

// overlaps reports whether f and g have a member in common.
func (f family) overlaps(g family) bool {
	for i := range min(len(f), len(g)) {
		if f[i]&g[i] != 0 {
			return true
		}
	}
	return false
}

// without yields the members of f that are not in g.
func (f family) without(g family) iter.Seq[set] {
	return func(yield func(set) bool) {
		for i, word := range f {
			if i < len(g) {
				word &^= g[i]
			}
			for ; word != 0; word &= word - 1 {
				if !yield(set(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
