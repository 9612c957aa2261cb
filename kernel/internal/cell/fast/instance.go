package fast

import (
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// No instance crosses the bridge, since Python code that it led to there would run in the
// interpreter, on the wrong goroutine. So each operation on one is done here, or bails out.

func (m *machine) classOf(w word) *class { return m.classes[w.length()] }

func (m *machine) fields(w word) []word { return m.header(w)[:len(m.classOf(w).fields)] }

// unwrap is [object.Unwrap].
func (m *machine) unwrap(w word) word {
	if !w.is(recordKind) {
		return w
	}
	switch c := m.classOf(w); {
	case c.hasBase:
		return m.header(w)[len(c.fields)]
	case c.record == object.NamedTuple:
		return m.finish(ref(tupleKind, w.offset(), len(c.fields)))
	}
	return w
}

// inherit returns the base of an instance, whose class must leave an operation to that.
func (m *machine) inherit(w word, op code.Op) word {
	base := m.unwrap(w)
	if base == w || m.classOf(w).special[op] != inherited {
		bail(anObject)
	}
	return base
}

// callSpecial calls a special method that is written in Python. NotImplemented is opaque, and
// so is left to the interpreter.
func (m *machine) callSpecial(function, self word, others ...word) word {
	sp := m.sp
	result := m.call(function, m.prepend(self, others), nil)
	if result.is(opaqueKind) {
		bail(anObject)
	}
	m.sp = sp
	return result
}

func isWritten(method word) bool { return method != absent && method != inherited }

func (m *machine) truthOfInstance(w word) bool {
	switch special := &m.classOf(w).special; {
	case isWritten(special[code.True]):
		result := m.callSpecial(special[code.True], w)
		require(result.is(boolKind))
		return result == trueWord
	case special[code.True] == inherited:
		return m.truth(m.inherit(w, code.True))
	default:
		return special[code.Len] == absent || m.lengthOfInstance(w) > 0
	}
}

func (m *machine) lengthOfInstance(w word) int {
	method := m.classOf(w).special[code.Len]
	if !isWritten(method) {
		return m.length(m.inherit(w, code.Len))
	}
	n := m.callSpecial(method, w)
	require(n&1 == 0 && n >= 0)
	return n.int()
}

// iterable returns a built-in value with the items of an instance.
func (m *machine) iterable(w word) word {
	method := m.classOf(w).special[code.Iter]
	if !isWritten(method) {
		return m.inherit(w, code.Iter)
	}
	it := m.callSpecial(method, w)
	if !it.isLazy() {
		bail(anObject)
	}
	return it
}

// refuseMapping bails out for an instance that dict would ask for its keys.
func (m *machine) refuseMapping(w word) {
	if w.hasClass() && (!m.classOf(w).isPlainTuple || lookUp(m.classOf(w).Type, "keys") != nil) {
		bail(anObject)
	}
}

func (m *machine) indexInstance(w, key word) word {
	if method := m.classOf(w).special[code.Index]; isWritten(method) {
		return m.callSpecial(method, w, key)
	}
	return m.index(m.inherit(w, code.Index), key)
}

func (m *machine) unaryOfInstance(op code.Op, x word) word {
	if method := m.classOf(x).special[op]; isWritten(method) {
		return m.callSpecial(method, x)
	}
	return m.unary(op, m.inherit(x, op))
}

// methodsFor returns the special method of x for an operation, and the reflected one of y.
func (m *machine) methodsFor(op code.Op, x, y word) (own, reflected word) {
	if x.hasClass() {
		own = m.classOf(x).special[op]
	}
	if !y.hasClass() {
		return own, absent
	}
	c := m.classOf(y)
	if x.hasClass() && c.Type != m.classOf(x).Type && c.IsSubtype(m.classOf(x).Type) { // a subclass may go first
		bail(anObject)
	}
	if code.Lt <= op && op <= code.Ge {
		return own, c.special[mirror(op)]
	}
	return own, c.reflected[op]
}

func (m *machine) binaryOfInstances(op code.Op, x, y word) word {
	own, reflected := m.methodsFor(op, x, y)
	switch {
	case isWritten(own):
		return m.callSpecial(own, x, y)
	case x.is(opaqueKind), x.isText() && op == code.Mod, x.isView():
		// These take any operand, and so y is not asked.
	case own == absent && isWritten(reflected) && (!x.hasClass() || m.classOf(x).Type != m.classOf(y).Type):
		return m.callSpecial(reflected, y, x)
	case own == inherited && !m.unwrap(y).hasClass(), !x.hasClass() && reflected == inherited:
		a, b := m.unwrap(x), m.unwrap(y)
		if !a.hasClass() && !b.hasClass() && (!a.isText() || op != code.Mod) {
			return m.binary(op, a, b)
		}
	}
	bail(anObject)
	return unbound
}

func (m *machine) equalRecords(x, y word) bool {
	a, b := m.unwrap(x), m.unwrap(y)
	if a != x || b != y {
		return m.equal(a, b)
	}
	return uint32(x) == uint32(y) && m.equalItems(m.fields(x), m.fields(y))
}

// compareRecords is [machine.compare] if x or y is a record.
func (m *machine) compareRecords(x, y word) (sign int, ok bool) {
	if x.is(recordKind) && !m.classOf(x).hasBuiltinOrder || y.is(recordKind) && !m.classOf(y).hasBuiltinOrder {
		return 0, false
	}
	a, b := m.unwrap(x), m.unwrap(y)
	if a != x || b != y {
		return m.compare(a, b)
	}
	if uint32(x) != uint32(y) {
		return 0, false
	}
	return m.compareItems(m.fields(x), m.fields(y))
}

// orderedInstances is x op y, by a special method that is written in Python.
func (m *machine) orderedInstances(op code.Op, x, y word) bool {
	var result word
	switch own, reflected := m.methodsFor(op, x, y); {
	case isWritten(own):
		result = m.callSpecial(own, x, y)
	case own == absent && isWritten(reflected) && !x.is(opaqueKind):
		result = m.callSpecial(reflected, y, x)
	default:
		bail(anObject)
	}
	require(result.is(boolKind))
	return result == trueWord
}

func (m *machine) attributeOfInstance(x word, s *selector) word {
	switch found := &s.members[x.length()]; found.access {
	case field:
		if value := m.header(x)[found.index]; value != unbound {
			return value
		}
	case constant:
		return found.value
	case method:
		return m.pack(boundKind, found.value, x)
	case property:
		return m.callOn(found.value, x)
	case baseMethod, replacer:
		return ref(methodKind, m.pack(methodKind, x).offset(), s.index)
	}
	bail(reason("reads the attribute " + s.Name))
	return unbound
}

// callMember calls an attribute of the instance that is the first argument.
func (m *machine) callMember(s *selector, args []word, keywords []string) word {
	switch found := &s.members[args[0].length()]; found.access {
	case method:
		return m.call(found.value, args, keywords)
	case baseMethod:
		return m.callMethod(s, m.prepend(m.unwrap(args[0]), args[1:]), keywords)
	case replacer:
		return m.replace(args[0], args[1:], keywords)
	}
	return m.call(m.attributeOfInstance(args[0], s), args[1:], keywords)
}

// callInstance calls a type, or an instance that has __call__.
func (m *machine) callInstance(fn word, args []word, keywords []string) word {
	switch c := m.classOf(fn); {
	case c.constructor != absent:
		return m.call(c.constructor, args, keywords)
	case isWritten(c.special[code.Call]):
		return m.call(c.special[code.Call], m.prepend(fn, args), keywords)
	case c.maker != nil:
		return m.construct(c.maker, args, keywords)
	case c.ordinary != nil:
		return m.instantiate(c, args, keywords)
	case is[*object.Type](c.subject):
		bail(reason("calls " + c.subject.(*object.Type).Name()))
	}
	bail(anObject)
	return unbound
}

// formatInstance is [machine.format] by a special method that is written in Python.
func (m *machine) formatInstance(x word, conversion byte, spec word) (text word) {
	c := m.classOf(x)
	bare := m.length(spec) == 0
	switch {
	case conversion == 0 && isWritten(c.format):
		text = m.callSpecial(c.format, x, spec)
	case bare && isWritten(c.toText) && (conversion == 0 || conversion == 's'):
		text = m.callSpecial(c.toText, x)
	default:
		bail(reason("writes a " + c.Name() + " as text"))
	}
	require(text.isText())
	return text
}

// builtinTypes has the type of each kind that has only one.
var builtinTypes = [kinds]*object.Type{
	intKind: object.IntType, wideKind: object.IntType, boolKind: object.BoolType, floatKind: object.FloatType, noneKind: object.None.Type(),
	charKind: object.StringType, textKind: object.StringType, pointKind: object.TupleType, tupleKind: object.TupleType,
	listKind: object.ListType, dequeKind: object.DequeType, setKind: object.SetType, frozenKind: object.FrozenSetType, dictKind: object.DictType,
	keysKind: object.KeysType, valuesKind: object.ValuesType, itemsKind: object.ItemsType, rangeKind: object.RangeType,
	functionKind: interp.FunctionType, builtinKind: object.BuiltinFunctionType,
}

func (m *machine) typeOf(w word) *object.Type {
	switch {
	case w.hasClass():
		return m.classOf(w).Type
	case w.is(numberKind), w.is(opaqueKind):
		return m.boxed[w.offset()].Type()
	case w.is(dictKind) && m.header(w)[factory] == counts:
		return object.CounterType
	case w.is(dictKind) && !m.isPlainDict(w):
		return object.DefaultDictType
	case builtinTypes[w.kind()] == nil:
		bail(anObject)
	}
	return builtinTypes[w.kind()]
}

// constantOf returns the word of a type, which the program must have laid out.
func (m *machine) constantOf(typ *object.Type) word {
	w, known := m.words[typ]
	if !known {
		bail(anObject)
	}
	return w
}

// isInstance is isinstance(x, types).
func (m *machine) isInstance(x, types word) bool {
	if types.is(tupleKind) {
		m.descend(1)
		defer func() { m.depth-- }()
		for _, one := range m.items(types) {
			if m.isInstance(x, one) {
				return true
			}
		}
		return false
	}
	require(types.is(objectKind))
	c := m.classOf(types)
	typ, isType := c.subject.(*object.Type)
	require(isType)
	own := m.typeOf(x)
	if own == typ || c.instanceCheck == absent {
		return own.IsSubtype(typ)
	}
	return m.truth(m.callSpecial(c.instanceCheck, types, x))
}
