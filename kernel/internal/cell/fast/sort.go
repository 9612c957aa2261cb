package fast

import (
	"cmp"
	"slices"
)

// sort sorts items in place, stably, by their keys if there is a function for them.
func (m *machine) sort(items []word, key word, reverse bool) {
	m.spend(len(items))
	keys := items
	if key != none && key != unbound {
		keys = m.items(m.pack(tupleKind, items...))
		for i, item := range keys {
			keys[i] = m.callOn(key, item)
		}
	} else if allAlike(items) {
		// Those that come nearly in order are then quick to sort, either way.
		flipIf(reverse, items)
		sortInts(items)
		flipIf(reverse, items)
		return
	}
	if len(items) < 2 {
		return
	}
	_, ranks := m.array(tupleKind, len(items))
	if m.rank(ranks, keys, reverse) {
		sortInts(ranks)
		for i, rank := range ranks {
			ranks[i] = items[rank&(1<<indexBits-1)]
		}
	} else {
		for i := range ranks {
			ranks[i] = word(i)
		}
		slices.SortFunc(ranks, func(i, j word) int {
			if reverse {
				return cmp.Or(m.order(keys[j], keys[i]), int(i-j))
			}
			return cmp.Or(m.order(keys[i], keys[j]), int(i-j))
		})
		for i, rank := range ranks {
			ranks[i] = items[rank]
		}
	}
	copyFew(items, ranks)
}

func allAlike(items []word) bool {
	var differences word
	for _, item := range items {
		differences |= item ^ items[0]
	}
	return len(items) == 0 || alike(items[0], items[0]^differences)
}

const indexBits = 10

// rank packs each key above its index, into a word that sorts as the key does. It
// can if all are small ints, or all are tuples of the same few small ints.
func (m *machine) rank(ranks, keys []word, reverse bool) bool {
	flat := func(key word) []word { // its ints, or others that will spill
		if key.isTuple() {
			return m.view(key)
		}
		return m.items(m.pack(tupleKind, key))
	}
	width := len(flat(keys[0]))
	isTuple := keys[0].isTuple()
	if len(keys) > 1<<indexBits || width == 0 || width > 10 {
		return false
	}
	bits := (62 - indexBits) / width & 63
	bias := word(1) << bits >> 1
	spill := word(0)
	flip := word(0)
	if reverse {
		flip = 1<<(62-indexBits) - 1
	}
	for i, key := range keys {
		digits := flat(key)
		packed := word(0)
		for _, digit := range digits {
			packed = packed<<bits | (digit>>1 + bias)
			spill = spill | digit&1 | (digit>>1+bias)>>bits
		}
		if spill != 0 || len(digits) != width || key.isTuple() != isTuple {
			return false
		}
		ranks[i] = (packed^flip)<<indexBits | word(i)
	}
	return true
}

// flipIf reverses the order of words as numbers.
func flipIf(reverse bool, items []word) {
	for i := 0; reverse && i < len(items); i++ {
		items[i] = ^items[i]
	}
}

// network is how many items are sorted without branches, which on so few would mostly be mispredicted.
const network = 6

func sortInts(items []word) {
	switch {
	case len(items) <= network:
		for i := 1; i < len(items); i++ {
			item := items[i]
			for j := i; j > 0; j-- {
				items[j], item = max(items[j-1], item), min(items[j-1], item)
			}
			items[0] = item
		}
	case len(items) <= 32:
		for i, item := range items {
			for ; i > 0 && items[i-1] > item; i-- {
				items[i] = items[i-1]
			}
			items[i] = item
		}
	default:
		slices.Sort(items)
	}
}
