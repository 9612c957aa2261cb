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
	case floatKind:
		return m.float(w) != 0
	case numberKind:
		holds, _ := m.thread.Truth(m.boxed[w.offset()]) // it cannot fail
		return holds
	case objectKind, recordKind:
		return m.truthOfInstance(w)
	case opaqueKind:
		bail(anObject)
	}
	return kind(w) > rangeKind || m.length(w) > 0
}

func (m *machine) unary(op code.Op, x word) word {
	if z := m.unaryNumber(op, x); z != unbound {
		return z
	}
	if x.hasClass() {
		return m.unaryOfInstance(op, x)
	}
	return m.across([]word{x}, func(t *object.Thread, v object.Tuple) (object.Value, error) {
		return t.Unary(interp.Operators[op], v[0])
	})
}

func isSetOp(op code.Op) bool { return op == code.Sub || code.And <= op && op <= code.Xor }

func isSetLike(w word) bool { return w.isSet() || w.is(keysKind) || w.is(itemsKind) }

func (m *machine) binary(op code.Op, x, y word) word {
	switch {
	case x.isReal() && y.isReal():
		if z := m.arithmetic(op, x, y); z != unbound {
			return z
		}
	case x.hasClass() || y.hasClass():
		return m.binaryOfInstances(op, x, y)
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
	case isSetOp(op) && x.isSet() && y.isSet():
		return m.combineSets(op, x, y)
	case isSetOp(op) && isSetLike(x) && isSetLike(y):
		return m.combineSets(op, m.asSet(x), m.asSet(y)).as(setKind)
	case op == code.Or && m.isPlainDict(x) && m.isPlainDict(y):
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
	case x.hasClass() && m.classOf(x).inPlace[op] != absent:
		return m.callSpecial(m.classOf(x).inPlace[op], x, y)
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
	case x.isReal() && y.isReal():
		sign, ordered := m.compareReals(x, y)
		return ordered && sign == 0
	case a != b && x.isTuple() && y.isTuple(): // (1, True) is no point, but equals one
		return m.length(x) == m.length(y) && m.equalItems(m.view(x), m.view(y))
	case max(a, b) == recordKind:
		return m.equalRecords(x, y)
	case a != b:
		// Beyond these, values of two kinds can be equal, or refuse to say.
		least := min(a, b)
		most := max(a, b)
		if least <= dequeKind && most < numberKind || least != intKind && least <= noneKind && most < opaqueKind {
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
	if x == y || x.is(floatKind) && y.is(floatKind) && m.heap[x.offset()] == m.heap[y.offset()] { // even a NaN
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
		return m.compareItems(m.view(x), m.view(y))
	case x.isReal() && y.isReal():
		return m.compareReals(x, y)
	case x.is(recordKind) || y.is(recordKind):
		return m.compareRecords(x, y)
	}
	return 0, false
}

func (m *machine) compareItems(xs, ys []word) (sign int, ok bool) {
	for i := range min(len(xs), len(ys)) {
		a, b := xs[i], ys[i]
		if a == b {
			continue
		}
		if alike(a, b) {
			return cmp.Compare(a, b), true
		}
		m.descend(4)
		sign, ok = m.compare(a, b)
		m.depth--
		if sign != 0 || !ok {
			return sign, ok
		}
	}
	return cmp.Compare(len(xs), len(ys)), true
}

// ordered is x op y, for one of < <= > >=.
func (m *machine) ordered(op code.Op, x, y word) bool {
	if sign, ok := m.compare(x, y); ok {
		return interp.Operators[op].Holds(sign)
	}
	switch {
	case x.hasClass() || y.hasClass():
		return m.orderedInstances(op, x, y)
	case !x.isSet() || !y.isSet():
		return m.compareAcross(op, x, y)
	case op >= code.Gt:
		op, x, y = mirror(op), y, x
	}
	return (op == code.Le || m.length(x) < m.length(y)) && m.subset(x, y)
}

// mirror returns the order that holds with the operands exchanged.
func mirror(op code.Op) code.Op {
	if op >= code.Gt {
		return op - code.Gt + code.Lt
	}
	return op - code.Lt + code.Gt
}

// order is compare for sorting, to which two values that are not related are an error.
func (m *machine) order(x, y word) int {
	sign, ok := m.compare(x, y)
	if ok {
		return sign
	}
	if x.hasClass() || y.hasClass() { // if its methods are no order, the result depends on the algorithm
		bail(reason("sorts by a method of a class: give key= instead"))
	}
	below, above := m.ordered(code.Le, x, y), m.ordered(code.Ge, x, y)
	switch {
	case below && above:
		return 0
	case below:
		return -1
	default:
		require(above)
		return 1
	}
}

// outdoes reports whether x is to replace the least or the greatest so far.
func (m *machine) outdoes(x, best word, greatest bool) bool {
	if greatest {
		return m.ordered(code.Gt, x, best)
	}
	return m.ordered(code.Lt, x, best)
}

func (m *machine) contains(container, x word) bool {
	switch container.kind() {
	case pointKind, tupleKind:
		return m.search(m.view(container), x) >= 0
	case listKind, dequeKind:
		return m.search(m.listed(container), x) >= 0
	case setKind, frozenKind:
		if x.is(setKind) {
			x = x.as(frozenKind)
		}
		return m.find(container, x) >= 0
	case dictKind, keysKind:
		return m.find(container, x) >= 0
	case itemsKind:
		require(x.isTuple() && m.length(x) == 2)
		pair := m.view(x)
		value := m.get(container, pair[0], unbound)
		return value != unbound && m.equalWithin(value, pair[1])
	case objectKind, recordKind:
		if method := m.classOf(container).special[code.In]; method == inherited {
			return m.contains(m.inherit(container, code.In), x)
		} else if method != absent {
			return m.truth(m.callSpecial(method, container, x))
		}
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
	a, b := x.kind(), y.kind()
	switch {
	case min(a, b) <= boolKind:
		return x == y
	case x.isText() && y.isText():
		return m.equal(x, y)
	case x.isTuple() && y.isTuple(), max(a, b) == opaqueKind && x != y && !x.isList() && !y.isList():
	case a != b, listKind <= a && a <= dictKind, a == recordKind && m.classOf(x).record == object.Enum:
		return x == y
	case a == floatKind:
		return m.heap[x.offset()] == m.heap[y.offset()]
	}
	// Only the interpreter knows which tuples and the like are one object.
	bail(anError)
	return false
}
