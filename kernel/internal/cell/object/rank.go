package object

import (
	"math"
	"math/bits"
	"slices"
)

// Most keys that are sorted fit in a word: a number, a short string, or a tuple of a few small
// ints. Words are far quicker to sort than values.

// A numbered is the rank of a key, with the index of its item.
type numbered struct {
	rank  uint64
	index int
}

// sortByRanks sorts items stably if their keys are alike and have ranks, and reports whether they do.
func sortByRanks[Item any](items []Item, key func(i int) Value, reverse bool) bool {
	const most = 1 << 22 // items, which keeps no interrupt waiting
	if len(items) == 0 || len(items) > most {
		return len(items) == 0
	}
	var room [32]numbered
	all := room[:0]
	first := key(0)
	for i := range items {
		rank, ok := rankLike(key(i), first)
		if !ok {
			return false
		}
		if i == len(room) {
			all = slices.Grow(all, len(items)-i)
		}
		if reverse {
			rank = ^rank
		}
		all = append(all, numbered{rank, i})
	}
	permute(items, sortNumbered(all))
	return true
}

// rankLike returns a word that is ordered as a key is, among keys of the type and length of a sample.
func rankLike(key, sample Value) (rank uint64, ok bool) {
	const signBit = 1 << 63
	switch k := key.(type) {
	case Int:
		return uint64(k) ^ signBit, is[Int](sample)
	case Float:
		rank = math.Float64bits(float64(k)) | signBit
		if k < 0 {
			rank = ^rank
		}
		return rank, is[Float](sample) && !math.IsNaN(float64(k))
	case String:
		if len(k) > 7 {
			return 0, false
		}
		for i := range len(k) {
			rank |= uint64(k[i]) << (56 - 8*i)
		}
		return rank | uint64(len(k)), is[String](sample)
	case Tuple:
		other, _ := sample.(Tuple)
		if len(k) != len(other) || len(k) == 0 || len(k) > 16 {
			return 0, false
		}
		width := 64 / len(k)
		for _, item := range k {
			n, ok := item.(Int)
			field := uint64(n) + 1<<(width-1)
			if !ok || bits.Len64(field) > width {
				return 0, false
			}
			rank = rank<<width | field
		}
		return rank, true
	}
	return 0, false
}

// sortNumbered sorts stably, in place or into a new slice. For many it is a radix sort from the
// lowest byte, which leaves out the bytes in which all ranks agree.
func sortNumbered(from []numbered) []numbered {
	const few = 48
	if len(from) <= few {
		for i := 1; i < len(from); i++ {
			x := from[i]
			j := i
			for ; j > 0 && from[j-1].rank > x.rank; j-- {
				from[j] = from[j-1]
			}
			from[j] = x
		}
		return from
	}
	var differing uint64
	for _, x := range from {
		differing |= x.rank ^ from[0].rank
	}
	to := make([]numbered, len(from))
	for shift := 0; shift < 64; shift += 8 {
		if byte(differing>>shift) == 0 {
			continue
		}
		var next [257]int32 // where the next item with each byte goes
		for _, x := range from {
			next[1+int(byte(x.rank>>shift))]++
		}
		for b := range 256 {
			next[b+1] += next[b]
		}
		for _, x := range from {
			b := byte(x.rank >> shift)
			to[next[b]] = x
			next[b]++
		}
		from, to = to, from
	}
	return from
}

// permute moves the item at order[i].index to i, cycle by cycle. It uses up the order.
func permute[Item any](items []Item, order []numbered) {
	for start := range order {
		if order[start].index == start {
			continue
		}
		first := items[start]
		i := start
		for order[i].index != start {
			next := order[i].index
			items[i] = items[next]
			order[i].index = i
			i = next
		}
		items[i] = first
		order[i].index = i
	}
}
