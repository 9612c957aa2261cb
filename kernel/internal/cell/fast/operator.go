package fast

import (
	"cmp"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

func (m *machine) truth(w word) bool {
	switch w.kind() {
	case intKind, boolKind:
		return w.int() != 0
	case noneKind:
		return false
	case numberKind:
		holds, _ := m.thread.Truth(m.boxed[w.offset()]) // it cannot fail
		return holds
	case opaqueKind, tuplesKind:
		bail(anObject)
	}
	return kind(w) > rangeKind || m.length(w) > 0
}

func (m *machine) unary(op code.Op, x word) word {
	if op == code.Plus && x&1 == 0 || op == code.Neg && x == 0 {
		return x
	}
	return m.across([]word{x}, func(t *object.Thread, v object.Tuple) (object.Value, error) {
		return t.Unary(interp.Operators[op], v[0])
	})
}

func isSetOp(op code.Op) bool { return op == code.Sub || code.And <= op && op <= code.Xor }

func (m *machine) binary(op code.Op, x, y word) word {
	switch {
	case x.isWhole() && y.isWhole():
		if z, ok := object.IntArithmetic(interp.Operators[op], int64(x.int()), int64(y.int())); ok && fits(z) {
			if x&y&1 != 0 && code.And <= op && op <= code.Xor {
				return boolean(z != 0)
			}
			return integer(int(z))
		}
	case op == code.Add && (x.isTuple() && y.isTuple() || x.isText() && y.isText()):
		return m.concatenate(x, y)
	case op == code.Add && x.is(listKind) && y.is(listKind):
		z := m.newList(listKind, m.listed(x), m.length(x)+m.length(y))
		m.extend(z, y)
		return z
	case op == code.Mul && y.isWhole() && (x.isTuple() || x.isText() || x.is(listKind)):
		return m.repeat(x, y)
	case op == code.Mul && x.isWhole() && (y.isTuple() || y.isText() || y.is(listKind)):
		return m.repeat(y, x)
	case isSetOp(op) && (x.isSet() || x.is(viewKind)) && (y.isSet() || y.is(viewKind)):
		return m.combineSets(op, m.asSet(x), m.asSet(y))
	case op == code.Or && m.isPlainDict(x) && y.is(dictKind):
		z := m.clone(dictKind, x)
		m.update(z, y)
		return z
	}
	return m.across([]word{x, y}, func(t *object.Thread, v object.Tuple) (object.Value, error) {
		return t.Binary(interp.Operators[op], v[0], v[1])
	})
}

// concatenate returns two tuples or two strings as a new one.
func (m *machine) concatenate(x, y word) word {
	a, b := m.view(x), m.view(y)
	z, items := m.array(tupleKind, len(a)+len(b))
	if x.isText() {
		z = z.as(textKind)
	}
	copyFew(items, a)
	copyFew(items[len(a):], b)
	return m.finish(z)
}

func (m *machine) isPlainDict(w word) bool { return w.is(dictKind) && m.header(w)[factory] == unbound }

func (m *machine) repeat(x, times word) word {
	from := m.view(x)
	z, items := m.array(tupleKind, min(max(times.int(), 0), maxLength+1)*len(from))
	for at := 0; at < len(items); at += len(from) {
		for i, item := range from {
			items[at+i] = item
		}
	}
	switch {
	case x.isText():
		return m.finish(z.as(textKind))
	case x.isList():
		return m.wrap(listKind, z)
	}
	return m.finish(z)
}

func (m *machine) inPlace(op code.Op, x, y word) word {
	switch {
	case x.isList() && op == code.Add, m.isPlainDict(x) && op == code.Or:
		m.extend(x, y)
	case x.is(listKind) && op == code.Mul:
		m.splice(x, 0, m.length(x), m.listed(m.repeat(x, y)))
	case x.is(setKind) && y.isSet() && isSetOp(op):
		m.updateSet(op, x, y)
	default:
		require(!x.isList() && !x.is(dictKind))
		return m.binary(op, x, y)
	}
	return x
}

func (m *machine) sliceAcross(x word, bounds [3]word) word {
	return m.across(append([]word{x}, bounds[:]...), func(t *object.Thread, v object.Tuple) (object.Value, error) {
		return t.Slice(v[0], v[1], v[2], v[3])
	})
}

func (m *machine) compareAcross(op code.Op, x, y word) bool {
	return trueWord == m.across([]word{x, y}, func(t *object.Thread, v object.Tuple) (object.Value, error) {
		holds, err := t.Compare(interp.Operators[op], v[0], v[1])
		return object.Bool(holds), err
	})
}

func (m *machine) equal(x, y word) bool {
	a, b := x.kind(), y.kind()
	switch {
	case a == b && (a == tupleKind || a == textKind):
		return uint32(x) == uint32(y) && m.equalItems(m.items(x), m.items(y))
	case x.isWhole() && y.isWhole():
		return x.int() == y.int()
	case a != b && x.isTuple() && y.isTuple(): // (1, True) is no point, but equals one
		return m.length(x) == m.length(y) && m.equalItems(m.view(x), m.view(y))
	case a != b:
		// Beyond these, values of two kinds can be equal, or refuse to say.
		if max(a, b) <= listKind || min(a, b) <= tupleKind && max(a, b) <= rangeKind || min(a, b) == noneKind && max(a, b) < opaqueKind {
			return false
		}
	case a <= charKind:
		return x == y
	case a == listKind && x == y:
		return true
	case a == listKind:
		return m.equalItems(m.listed(x), m.listed(y))
	case m.isPlainDict(x) && m.isPlainDict(y):
		same := m.length(x) == m.length(y)
		m.eachEntry(x, func(key, value word) {
			other := m.get(y, key, unbound)
			same = same && other != unbound && (value == other || m.equalWithin(value, other))
		})
		return same
	}
	if x.isSet() && y.isSet() {
		return m.length(x) == m.length(y) && m.subset(x, y)
	}
	require(!x.isLazy() && !y.isLazy()) // which are known by an identity that the bridge loses
	return m.compareAcross(code.Eq, x, y)
}

func (m *machine) equalItems(xs, ys []word) bool {
	if len(xs) != len(ys) {
		return false
	}
	for i, x := range xs {
		if y := ys[i]; x != y && (alike(x, y) || !m.equalWithin(x, y)) {
			return false
		}
	}
	return true
}

// equalWithin is equal for the items of containers.
func (m *machine) equalWithin(x, y word) bool {
	if x.is(numberKind) && y.is(numberKind) && object.Identical(m.boxed[x.offset()], m.boxed[y.offset()]) {
		return true
	}
	m.descend(4)
	same := m.equal(x, y)
	m.depth--
	return same
}

// compare returns the sign of x - y, if they are of a type that has a total order.
func (m *machine) compare(x, y word) (sign int, ok bool) {
	switch {
	case alike(x, y):
		return cmp.Compare(x, y), true
	case x.isTuple() && y.isTuple(), x.is(listKind) && y.is(listKind) && x != y, x.isText() && y.isText():
		xs, ys := m.view(x), m.view(y)
		for i := range min(len(xs), len(ys)) {
			if a, b := xs[i], ys[i]; alike(a, b) {
				if a != b {
					return cmp.Compare(a, b), true
				}
			} else if a != b {
				m.descend(4)
				sign, ok = m.compare(a, b)
				if m.depth--; sign != 0 || !ok {
					return sign, ok
				}
			}
		}
		return cmp.Compare(len(xs), len(ys)), true
	case x.isWhole() && y.isWhole():
		return cmp.Compare(x.int(), y.int()), true
	}
	return 0, false
}

// ordered is x op y, for one of < <= > >=.
func (m *machine) ordered(op code.Op, x, y word) bool {
	if op >= code.Gt {
		op, x, y = op-code.Gt+code.Lt, y, x
	}
	if sign, ok := m.compare(x, y); ok {
		return sign < 0 || sign == 0 && op == code.Le
	}
	if x.isSet() && y.isSet() {
		return (op == code.Le || m.length(x) < m.length(y)) && m.subset(x, y)
	}
	return m.compareAcross(op, x, y)
}

// order is compare for sorting, to which two values that are not related are an error.
func (m *machine) order(x, y word) int {
	sign, ok := m.compare(x, y)
	if ok {
		return sign
	}
	switch below, above := m.ordered(code.Le, x, y), m.ordered(code.Ge, x, y); {
	case below && above:
		return 0
	case below:
		return -1
	default:
		require(above)
		return 1
	}
}

// precedes reports whether x may stay before y.
func (m *machine) precedes(x, y word, reverse bool) bool {
	if reverse {
		x, y = y, x
	}
	return m.order(x, y) <= 0
}

func (m *machine) contains(container, x word) bool {
	switch container.kind() {
	case pointKind, tupleKind:
		return m.search(m.view(container), x) >= 0
	case listKind, viewKind, dequeKind:
		return m.search(m.listed(container), x) >= 0
	case setKind, frozenKind:
		if x.is(setKind) {
			x = x.as(frozenKind)
		}
		return m.find(container, x) >= 0
	case dictKind:
		return m.find(container, x) >= 0
	case charKind, textKind:
		require(x.isText())
		return m.locate(m.view(container), m.view(x), 0) >= 0
	case rangeKind:
		return new(m.rangeOf(container)).Holds(x.int())
	}
	found := false
	m.each(container, func(item word) bool {
		found = m.equalWithin(item, x)
		return !found
	})
	return found
}

func (m *machine) identical(x, y word) bool {
	switch a, b := x.kind(), y.kind(); {
	case x.isText() && y.isText():
		return m.equal(x, y)
	case x.isTuple() && y.isTuple():
	case min(a, b) <= boolKind, a == b && listKind <= a && a <= dictKind, a != b && max(a, b) <= dictKind:
		return x == y
	}
	// Only the interpreter knows which tuples and the like are one object.
	require(x.isList() || y.isList())
	return false
}
