package arena

import (
	"cmp"

	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

func (m *Machine) truth(w word.Word) bool {
	switch w.Kind() {
	case word.IntKind, word.BoolKind:
		return w.Int() != 0
	case word.NoneKind:
		return false
	case word.FloatKind:
		return m.float(w) != 0
	case word.NumberKind:
		holds, _ := m.thread.Truth(m.boxed[w.Offset()]) // it cannot fail
		return holds
	case word.ObjectKind, word.RecordKind:
		return m.truthOfInstance(w)
	case word.OpaqueKind:
		Bail(NotPlainData)
	}
	return word.Kind(w) > word.RangeKind || m.Len(w) > 0
}

func (m *Machine) unary(op code.Op, x word.Word) word.Word {
	if z := m.unaryNumber(op, x); z != word.Unbound {
		return z
	}
	if x.HasClass() {
		return m.unaryOfInstance(op, x)
	}
	return m.runBoxed([]word.Word{x}, func(t *object.Thread, v object.Tuple) (object.Value, error) {
		return t.Unary(interp.Operators[op], v[0])
	})
}

func isSetOp(op code.Op) bool { return op == code.Sub || code.And <= op && op <= code.Xor }

func isSetLike(w word.Word) bool { return w.IsSet() || w.Is(word.KeysKind) || w.Is(word.ItemsKind) }

func (m *Machine) binary(op code.Op, x, y word.Word) word.Word {
	switch {
	case x.IsReal() && y.IsReal():
		if z := m.arithmetic(op, x, y); z != word.Unbound {
			return z
		}
	case x.HasClass() || y.HasClass():
		return m.binaryOfInstances(op, x, y)
	case op == code.Add && (x.IsTuple() && y.IsTuple() || x.IsText() && y.IsText()):
		return m.concatenate(x, y)
	case op == code.Add && x.Is(word.ListKind) && y.Is(word.ListKind):
		z := m.newList(word.ListKind, m.listed(x), m.Len(x)+m.Len(y))
		m.extend(z, y)
		return z
	case op == code.Mul && y.IsSmallInt() && (x.IsTuple() || x.IsText() || x.Is(word.ListKind)):
		return m.repeat(x, y)
	case op == code.Mul && x.IsSmallInt() && (y.IsTuple() || y.IsText() || y.Is(word.ListKind)):
		return m.repeat(y, x)
	case isSetOp(op) && x.IsSet() && y.IsSet():
		return m.combineSets(op, x, y)
	case isSetOp(op) && isSetLike(x) && isSetLike(y):
		return m.combineSets(op, m.asSet(x), m.asSet(y)).As(word.SetKind)
	case op == code.Or && m.isPlainDict(x) && m.isPlainDict(y):
		z := m.clone(word.DictKind, x)
		m.update(z, y)
		return z
	}
	return m.runBoxed([]word.Word{x, y}, func(t *object.Thread, v object.Tuple) (object.Value, error) {
		return t.Binary(interp.Operators[op], v[0], v[1])
	})
}

// concatenate returns two tuples or two strings as a new one.
func (m *Machine) concatenate(x, y word.Word) word.Word {
	a, b := m.View(x), m.View(y)
	z, items := m.NewArray(word.TupleKind, len(a)+len(b))
	if x.IsText() {
		z = z.As(word.TextKind)
	}
	copyShort(items, a)
	copyShort(items[len(a):], b)
	return m.Normalize(z)
}

func (m *Machine) isPlainDict(w word.Word) bool {
	return w.Is(word.DictKind) && m.header(w)[word.Factory] == word.Unbound
}

func (m *Machine) repeat(x, times word.Word) word.Word {
	from := m.View(x)
	z, items := m.NewArray(word.TupleKind, min(max(times.Int(), 0), word.MaxLength+1)*len(from))
	for at := 0; at < len(items); at += len(from) {
		for i, item := range from {
			items[at+i] = item
		}
	}
	switch {
	case x.IsText():
		return m.Normalize(z.As(word.TextKind))
	case x.IsList():
		return m.listOf(word.ListKind, z)
	}
	return m.Normalize(z)
}

func (m *Machine) inPlace(op code.Op, x, y word.Word) word.Word {
	switch {
	case x.IsList() && op == code.Add, m.isPlainDict(x) && op == code.Or:
		m.extend(x, y)
	case x.Is(word.ListKind) && op == code.Mul:
		m.splice(x, 0, m.Len(x), m.listed(m.repeat(x, y)))
	case x.Is(word.SetKind) && y.IsSet() && isSetOp(op):
		m.updateSet(op, x, y)
	case x.HasClass() && m.ClassOf(x).InPlace[op] != ir.Absent:
		return m.callSpecial(m.ClassOf(x).InPlace[op], x, y)
	default:
		Require(!x.IsList() && !x.Is(word.DictKind))
		return m.binary(op, x, y)
	}
	return x
}

func (m *Machine) sliceBoxed(x word.Word, bounds [3]word.Word) word.Word {
	return m.runBoxed(append([]word.Word{x}, bounds[:]...), func(t *object.Thread, v object.Tuple) (object.Value, error) {
		return t.Slice(v[0], v[1], v[2], v[3])
	})
}

func (m *Machine) compareBoxed(op code.Op, x, y word.Word) bool {
	return word.True == m.runBoxed([]word.Word{x, y}, func(t *object.Thread, v object.Tuple) (object.Value, error) {
		holds, err := t.Compare(interp.Operators[op], v[0], v[1])
		return object.Bool(holds), err
	})
}

func (m *Machine) equal(x, y word.Word) bool {
	a, b := x.Kind(), y.Kind()
	switch {
	case a == b && (a == word.TupleKind || a == word.TextKind):
		return uint32(x) == uint32(y) && m.equalItems(m.Items(x), m.Items(y))
	case x.IsReal() && y.IsReal():
		sign, ordered := m.compareReals(x, y)
		return ordered && sign == 0
	case a != b && x.IsTuple() && y.IsTuple(): // (1, True) is no point, but equals one
		return m.Len(x) == m.Len(y) && m.equalItems(m.View(x), m.View(y))
	case max(a, b) == word.RecordKind:
		return m.equalRecords(x, y)
	case a != b:
		// In all other cases, values of two kinds may be equal, or their comparison may fail.
		least := min(a, b)
		most := max(a, b)
		if least <= word.DequeKind && most < word.NumberKind || least != word.IntKind && least <= word.NoneKind && most < word.OpaqueKind {
			return false
		}
	case a <= word.CharKind:
		return x == y
	case a == word.ListKind && x == y:
		return true
	case a == word.ListKind:
		return m.equalItems(m.listed(x), m.listed(y))
	case m.isPlainDict(x) && m.isPlainDict(y):
		same := m.Len(x) == m.Len(y)
		m.eachEntry(x, func(key, value word.Word) {
			other := m.get(y, key, word.Unbound)
			same = same && other != word.Unbound && (value == other || m.equalItem(value, other))
		})
		return same
	}
	if x.IsSet() && y.IsSet() {
		return m.Len(x) == m.Len(y) && m.subset(x, y)
	}
	Require(!x.IsIterator() && !y.IsIterator()) // they compare by identity, which boxing loses
	return m.compareBoxed(code.Eq, x, y)
}

func (m *Machine) equalItems(xs, ys []word.Word) bool {
	if len(xs) != len(ys) {
		return false
	}
	for i, x := range xs {
		if y := ys[i]; x != y && (word.Alike(x, y) || !m.equalItem(x, y)) {
			return false
		}
	}
	return true
}

// equalItem is equal for the items of containers.
func (m *Machine) equalItem(x, y word.Word) bool {
	if x == y || x.Is(word.FloatKind) && y.Is(word.FloatKind) && m.Heap[x.Offset()] == m.Heap[y.Offset()] { // even a NaN
		return true
	}
	m.descend(4)
	same := m.equal(x, y)
	m.depth--
	return same
}

// compare returns the sign of x - y, if they are of a type that has a total order.
func (m *Machine) compare(x, y word.Word) (sign int, ok bool) {
	switch {
	case word.Alike(x, y):
		return cmp.Compare(x, y), true
	case x.IsTuple() && y.IsTuple(), x.Is(word.ListKind) && y.Is(word.ListKind) && x != y, x.IsText() && y.IsText():
		return m.compareItems(m.View(x), m.View(y))
	case x.IsReal() && y.IsReal():
		return m.compareReals(x, y)
	case x.Is(word.RecordKind) || y.Is(word.RecordKind):
		return m.compareRecords(x, y)
	}
	return 0, false
}

func (m *Machine) compareItems(xs, ys []word.Word) (sign int, ok bool) {
	for i := range min(len(xs), len(ys)) {
		a, b := xs[i], ys[i]
		if a == b {
			continue
		}
		if word.Alike(a, b) {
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
func (m *Machine) ordered(op code.Op, x, y word.Word) bool {
	if sign, ok := m.compare(x, y); ok {
		return interp.Operators[op].Holds(sign)
	}
	switch {
	case x.HasClass() || y.HasClass():
		return m.orderedInstances(op, x, y)
	case !x.IsSet() || !y.IsSet():
		return m.compareBoxed(op, x, y)
	case op >= code.Gt:
		op, x, y = mirror(op), y, x
	}
	return (op == code.Le || m.Len(x) < m.Len(y)) && m.subset(x, y)
}

// mirror returns the order that holds with the operands exchanged.
func mirror(op code.Op) code.Op {
	if op >= code.Gt {
		return op - code.Gt + code.Lt
	}
	return op - code.Lt + code.Gt
}

// order is compare for sorting. It bails out if neither value is at most the other.
func (m *Machine) order(x, y word.Word) int {
	sign, ok := m.compare(x, y)
	if ok {
		return sign
	}
	if x.HasClass() || y.HasClass() { // if its methods are no order, the result depends on the algorithm
		Bail(Reason("sorts by a method of a class: give key= instead"))
	}
	below, above := m.ordered(code.Le, x, y), m.ordered(code.Ge, x, y)
	switch {
	case below && above:
		return 0
	case below:
		return -1
	default:
		Require(above)
		return 1
	}
}

// isBetter reports whether x is to replace the least or the greatest so far.
func (m *Machine) isBetter(x, best word.Word, greatest bool) bool {
	if greatest {
		return m.ordered(code.Gt, x, best)
	}
	return m.ordered(code.Lt, x, best)
}

func (m *Machine) contains(container, x word.Word) bool {
	switch container.Kind() {
	case word.PointKind, word.TupleKind:
		return m.search(m.View(container), x) >= 0
	case word.ListKind, word.DequeKind:
		return m.search(m.listed(container), x) >= 0
	case word.SetKind, word.FrozenSetKind:
		if x.Is(word.SetKind) {
			x = x.As(word.FrozenSetKind)
		}
		return m.has(container, x, m.hash(x))
	case word.DictKind, word.KeysKind:
		return m.has(container, x, m.hash(x))
	case word.ItemsKind:
		Require(x.IsTuple() && m.Len(x) == 2)
		pair := m.View(x)
		value := m.get(container, pair[0], word.Unbound)
		return value != word.Unbound && m.equalItem(value, pair[1])
	case word.ObjectKind, word.RecordKind:
		if method := m.ClassOf(container).Special[code.In]; method == ir.Inherited {
			return m.contains(m.baseFor(container, code.In), x)
		} else if method != ir.Absent {
			return m.truth(m.callSpecial(method, container, x))
		}
	case word.CharKind, word.TextKind:
		Require(x.IsText())
		return m.locate(m.View(container), m.View(x), 0) >= 0
	case word.RangeKind:
		return new(m.rangeOf(container)).Holds(x.Int())
	}
	found := false
	m.Each(container, func(item word.Word) bool {
		found = m.equalItem(item, x)
		return !found
	})
	return found
}

func (m *Machine) identical(x, y word.Word) bool {
	a, b := x.Kind(), y.Kind()
	switch {
	case min(a, b) <= word.BoolKind:
		return x == y
	case x.IsText() && y.IsText():
		return m.equal(x, y)
	case x.IsTuple() && y.IsTuple(), max(a, b) == word.OpaqueKind && x != y && !x.IsList() && !y.IsList():
	case a != b, word.ListKind <= a && a <= word.DictKind, a == word.RecordKind && m.ClassOf(x).RecordKind == object.Enum:
		return x == y
	case a == word.FloatKind:
		return m.Heap[x.Offset()] == m.Heap[y.Offset()]
	}
	// Only the interpreter knows which tuples and the like are one object.
	Bail(Unsupported)
	return false
}
