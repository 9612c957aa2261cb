package fast

import (
	"math"
	"math/bits"
)

const mixFirst, mixSecond word = 0x1E3779B97F4A7C15, 0x56E8FEB86659FD93

func mix(a, b word) word {
	high, low := bits.Mul64(uint64(a^mixFirst), uint64(b^mixSecond))
	return word(high ^ low)
}

func (m *machine) hash(key word) word {
	if !key.plain() {
		key = m.digest(key)
	}
	return mix(key, 0)
}

// digest reduces a key that is not plain. If it equals a plain one, as True and 1.0 equal 1,
// the result is that. Otherwise it is a hash that cannot be taken for a plain key.
func (m *machine) digest(key word) word {
	switch key.kind() {
	case textKind, tupleKind:
		return m.digestItems(m.items(key))
	case boolKind:
		return integer(key.int())
	case wideKind:
		return digestInt(m.wide(key))
	case floatKind:
		f := m.float(key)
		if n, ok := wideOfFloat(f); ok && f == math.Trunc(f) {
			return digestInt(n)
		}
		if f == -(1 << wideBits) {
			return digestInt(wide{high: 1 << 63})
		}
		return mix(m.heap[key.offset()], 1).as(floatKind)
	case frozenKind:
		var sum word
		for i, member := range m.listed(key) {
			if member != unbound {
				sum += m.hashAt(key, i)
			}
		}
		return sum.as(frozenKind)
	case recordKind:
		base := m.unwrap(key)
		if base == key {
			return m.digestItems(m.fields(key)).as(recordKind)
		}
		return m.digestItem(base)
	case numberKind:
		bail(aKey)
	}
	if key != keywordMark {
		bail(anObject)
	}
	return key
}

func digestInt(n wide) word {
	if n.isInt64() && fits(int64(n.low)) {
		return integer(int(n.low))
	}
	return mix(mix(word(n.low), word(n.middle)), word(n.high)).as(wideKind)
}

func (m *machine) digestItem(item word) word {
	if item.plain() {
		return item
	}
	m.descend(4)
	item = m.digest(item)
	m.depth--
	return item
}

func (m *machine) digestItems(items []word) word {
	if len(items) == 2 {
		x, y := m.digestItem(items[0]), m.digestItem(items[1])
		if w, ok := point(x, y); ok {
			return w
		}
		return mix(x, y).as(tupleKind)
	}
	var sum word
	for _, item := range items {
		if !item.plain() {
			item = m.digestItem(item)
		}
		sum = (sum^item)*0x2545F4914F6CDD1D + sum>>29
	}
	return mix(sum, word(len(items))).as(tupleKind)
}

// sameKey reports whether a table's key, which may have been removed, equals another.
func (m *machine) sameKey(own, key word) bool {
	return own == key || own != unbound && m.equalWithin(own, key)
}
