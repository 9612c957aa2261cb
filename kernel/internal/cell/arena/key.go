package arena

import (
	"math"

	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/int192"
)

func (m *Machine) hash(key word.Word) word.Word {
	if !key.IsSimpleKey() {
		key = m.reduceKey(key)
	}
	return word.Hash(key)
}

// reduceKey reduces a key that is not simple. If it equals a simple one, as True and 1.0 equal 1,
// the result is that. Otherwise it is a hash that cannot be taken for a simple key.
func (m *Machine) reduceKey(key word.Word) word.Word {
	switch key.Kind() {
	case word.TextKind, word.TupleKind:
		return m.reduceItems(m.Items(key))
	case word.BoolKind:
		return word.Int(key.Int())
	case word.WideKind:
		return reduceInt(m.Wide(key))
	case word.FloatKind:
		f := m.float(key)
		if n, ok := int192.FromFloat(f); ok && f == math.Trunc(f) {
			return reduceInt(n)
		}
		if f == -(1 << int192.MaxBits) {
			return reduceInt(int192.Int{High: 1 << 63})
		}
		return word.Mix(m.Heap[key.Offset()], 1).As(word.FloatKind)
	case word.FrozenSetKind:
		var sum word.Word
		for i, member := range m.listed(key) {
			if member != word.Unbound {
				sum += word.Mix(m.hashAt(key, i), 1)
			}
		}
		return sum.As(word.FrozenSetKind)
	case word.RecordKind:
		base := m.Unwrap(key)
		if base == key {
			return m.reduceItems(m.Fields(key)).As(word.RecordKind)
		}
		return m.reduceItem(base)
	case word.NumberKind:
		Bail(unhashableNumber)
	}
	if key != keywordMark {
		Bail(NotPlainData)
	}
	return key
}

func reduceInt(n int192.Int) word.Word {
	if n.IsInt64() && word.Fits(int64(n.Low)) {
		return word.Int(int(n.Low))
	}
	return word.Mix(word.Mix(word.Word(n.Low), word.Word(n.Middle)), word.Word(n.High)).As(word.WideKind)
}

func (m *Machine) reduceItem(item word.Word) word.Word {
	if item.IsSimpleKey() {
		return item
	}
	m.descend(4)
	item = m.reduceKey(item)
	m.depth--
	return item
}

func (m *Machine) reduceItems(items []word.Word) word.Word {
	if len(items) == 2 {
		x, y := m.reduceItem(items[0]), m.reduceItem(items[1])
		if w, ok := word.Point(x, y); ok {
			return w
		}
		return word.Mix(x, y).As(word.TupleKind)
	}
	var sum word.Word
	for _, item := range items {
		if !item.IsSimpleKey() {
			item = m.reduceItem(item)
		}
		sum = (sum^item)*0x2545F4914F6CDD1D + sum>>29
	}
	return word.Mix(sum, word.Word(len(items))).As(word.TupleKind)
}

// sameKey reports whether a table's key, which may have been removed, equals another.
func (m *Machine) sameKey(own, key word.Word) bool {
	return own == key || own != word.Unbound && m.equalItem(own, key)
}
