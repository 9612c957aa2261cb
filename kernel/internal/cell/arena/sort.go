package arena

import (
	"cmp"
	"slices"

	"hypergame/kernel/internal/cell/arena/word"
)

// sort sorts items in place, stably, by their keys if there is a function for them.
func (m *Machine) sort(items []word.Word, key word.Word, reverse bool) {
	m.spend(len(items))
	keys := items
	if key != word.None && key != word.Unbound {
		keys = m.Items(m.pack(word.TupleKind, items...))
		for i, item := range keys {
			keys[i] = m.Call(key, item)
		}
	} else if word.AllAlike(items) {
		// Flipping the bits, unlike reversing the result, keeps insertion quick for items that come nearly in order.
		flipIf(reverse, items)
		word.Sort(items)
		flipIf(reverse, items)
		return
	}
	if len(items) < 2 {
		return
	}
	_, ranks := m.NewArray(word.TupleKind, len(items))
	if m.packKeys(ranks, keys, reverse) {
		word.Sort(ranks)
		for i, rank := range ranks {
			ranks[i] = items[rank&(1<<indexBits-1)]
		}
	} else {
		for i := range ranks {
			ranks[i] = word.Word(i)
		}
		slices.SortFunc(ranks, func(i, j word.Word) int {
			if reverse {
				return cmp.Or(m.order(keys[j], keys[i]), int(i-j))
			}
			return cmp.Or(m.order(keys[i], keys[j]), int(i-j))
		})
		for i, rank := range ranks {
			ranks[i] = items[rank]
		}
	}
	copyShort(items, ranks)
}

const indexBits = 10

// packKeys packs each key above its index, into a word that sorts as the key does. It
// can if all are small ints, or all are tuples of the same few small ints.
func (m *Machine) packKeys(ranks, keys []word.Word, reverse bool) bool {
	flat := func(key word.Word) []word.Word { // its ints; anything else is caught by spill
		if key.IsTuple() {
			return m.View(key)
		}
		return m.Items(m.pack(word.TupleKind, key))
	}
	width := len(flat(keys[0]))
	isTuple := keys[0].IsTuple()
	if len(keys) > 1<<indexBits || width == 0 || width > 10 {
		return false
	}
	bits := (62 - indexBits) / width & 63
	bias := word.Word(1) << bits >> 1
	spill := word.Word(0)
	flip := word.Word(0)
	if reverse {
		flip = 1<<(62-indexBits) - 1
	}
	for i, key := range keys {
		digits := flat(key)
		packed := word.Word(0)
		for _, digit := range digits {
			packed = packed<<bits | (digit>>1 + bias)
			spill = spill | digit&1 | (digit>>1+bias)>>bits
		}
		if spill != 0 || len(digits) != width || key.IsTuple() != isTuple {
			return false
		}
		ranks[i] = (packed^flip)<<indexBits | word.Word(i)
	}
	return true
}

// flipIf reverses the order of words as numbers.
func flipIf(reverse bool, items []word.Word) {
	for i := 0; reverse && i < len(items); i++ {
		items[i] = ^items[i]
	}
}
