package arena

import (
	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// No instance is boxed, since Python code that it led to there would run in the
// interpreter, on the wrong goroutine. So each operation on one is done here, or bails out.

// ClassOf returns the class of a word that has one.
func (m *Machine) ClassOf(w word.Word) *ir.Class { return m.classes[w.Length()] }

// Fields returns the fields of an instance, where they lie in the heap.
func (m *Machine) Fields(w word.Word) []word.Word { return m.header(w)[:len(m.ClassOf(w).Fields)] }

// Unwrap is [object.Unwrap].
func (m *Machine) Unwrap(w word.Word) word.Word {
	if !w.Is(word.RecordKind) {
		return w
	}
	switch c := m.ClassOf(w); {
	case c.HasBase:
		return m.header(w)[len(c.Fields)]
	case c.RecordKind == object.NamedTuple:
		return m.Normalize(word.Ref(word.TupleKind, w.Offset(), len(c.Fields)))
	}
	return w
}

// baseFor returns the int, string or tuple that an instance is. It bails out unless the class inherits the operation from that.
func (m *Machine) baseFor(w word.Word, op code.Op) word.Word {
	base := m.Unwrap(w)
	if base == w || m.ClassOf(w).Special[op] != ir.Inherited {
		Bail(NotPlainData)
	}
	return base
}

// callSpecial calls a special method that is written in Python. NotImplemented is opaque, and
// so is left to the interpreter.
func (m *Machine) callSpecial(function, self word.Word, others ...word.Word) word.Word {
	sp := m.SP
	result := m.call(function, m.prepend(self, others), nil)
	if result.Is(word.OpaqueKind) {
		Bail(NotPlainData)
	}
	m.SP = sp
	return result
}

func (m *Machine) truthOfInstance(w word.Word) bool {
	switch special := &m.ClassOf(w).Special; {
	case ir.IsWritten(special[code.True]):
		result := m.callSpecial(special[code.True], w)
		Require(result.Is(word.BoolKind))
		return result == word.True
	case special[code.True] == ir.Inherited:
		return m.truth(m.baseFor(w, code.True))
	default:
		return special[code.Len] == ir.Absent || m.lengthOfInstance(w) > 0
	}
}

func (m *Machine) lengthOfInstance(w word.Word) int {
	method := m.ClassOf(w).Special[code.Len]
	if !ir.IsWritten(method) {
		return m.Len(m.baseFor(w, code.Len))
	}
	n := m.callSpecial(method, w)
	Require(n&1 == 0 && n >= 0)
	return n.Int()
}

// iterable returns a built-in value with the items of an instance.
func (m *Machine) iterable(w word.Word) word.Word {
	method := m.ClassOf(w).Special[code.Iter]
	if !ir.IsWritten(method) {
		return m.baseFor(w, code.Iter)
	}
	it := m.callSpecial(method, w)
	if !it.IsIterator() {
		Bail(NotPlainData)
	}
	return it
}

// refuseMapping bails out for an instance that dict would ask for its keys.
func (m *Machine) refuseMapping(w word.Word) {
	if w.HasClass() && (!m.ClassOf(w).ActsAsTuple || lookUp(m.ClassOf(w).Type, "keys") != nil) {
		Bail(NotPlainData)
	}
}

func (m *Machine) indexInstance(w, key word.Word) word.Word {
	if method := m.ClassOf(w).Special[code.Index]; ir.IsWritten(method) {
		return m.callSpecial(method, w, key)
	}
	return m.index(m.baseFor(w, code.Index), key)
}

func (m *Machine) unaryOfInstance(op code.Op, x word.Word) word.Word {
	if method := m.ClassOf(x).Special[op]; ir.IsWritten(method) {
		return m.callSpecial(method, x)
	}
	return m.unary(op, m.baseFor(x, op))
}

// methodsFor returns the special method of x for an operation, and the reflected one of y.
func (m *Machine) methodsFor(op code.Op, x, y word.Word) (own, reflected word.Word) {
	if x.HasClass() {
		own = m.ClassOf(x).Special[op]
	}
	if !y.HasClass() {
		return own, ir.Absent
	}
	c := m.ClassOf(y)
	if x.HasClass() && c.Type != m.ClassOf(x).Type && c.IsSubtype(m.ClassOf(x).Type) { // a subclass may go first
		Bail(NotPlainData)
	}
	if code.Lt <= op && op <= code.Ge {
		return own, c.Special[mirror(op)]
	}
	return own, c.Reflected[op]
}

func (m *Machine) binaryOfInstances(op code.Op, x, y word.Word) word.Word {
	own, reflected := m.methodsFor(op, x, y)
	switch {
	case ir.IsWritten(own):
		return m.callSpecial(own, x, y)
	case x.Is(word.OpaqueKind), x.IsText() && op == code.Mod, x.IsView():
		// These take any operand, and so y is not asked.
	case own == ir.Absent && ir.IsWritten(reflected) && (!x.HasClass() || m.ClassOf(x).Type != m.ClassOf(y).Type):
		return m.callSpecial(reflected, y, x)
	case own == ir.Inherited && !m.Unwrap(y).HasClass(), !x.HasClass() && reflected == ir.Inherited:
		a, b := m.Unwrap(x), m.Unwrap(y)
		if !a.HasClass() && !b.HasClass() && (!a.IsText() || op != code.Mod) {
			return m.binary(op, a, b)
		}
	}
	Bail(NotPlainData)
	return word.Unbound
}

func (m *Machine) equalRecords(x, y word.Word) bool {
	a, b := m.Unwrap(x), m.Unwrap(y)
	if a != x || b != y {
		return m.equal(a, b)
	}
	return uint32(x) == uint32(y) && m.equalItems(m.Fields(x), m.Fields(y))
}

// compareRecords is [Machine.compare] if x or y is a record.
func (m *Machine) compareRecords(x, y word.Word) (sign int, ok bool) {
	if x.Is(word.RecordKind) && !m.ClassOf(x).HasBuiltinOrder || y.Is(word.RecordKind) && !m.ClassOf(y).HasBuiltinOrder {
		return 0, false
	}
	a, b := m.Unwrap(x), m.Unwrap(y)
	if a != x || b != y {
		return m.compare(a, b)
	}
	if uint32(x) != uint32(y) {
		return 0, false
	}
	return m.compareItems(m.Fields(x), m.Fields(y))
}

// orderedInstances is x op y, by a special method that is written in Python.
func (m *Machine) orderedInstances(op code.Op, x, y word.Word) bool {
	var result word.Word
	switch own, reflected := m.methodsFor(op, x, y); {
	case ir.IsWritten(own):
		result = m.callSpecial(own, x, y)
	case own == ir.Absent && ir.IsWritten(reflected) && !x.Is(word.OpaqueKind):
		result = m.callSpecial(reflected, y, x)
	default:
		Bail(NotPlainData)
	}
	Require(result.Is(word.BoolKind))
	return result == word.True
}

func (m *Machine) attributeOfInstance(x word.Word, s *selector) word.Word {
	switch found := &s.members[x.Length()]; found.Access {
	case ir.Field:
		if value := m.header(x)[found.Index]; value != word.Unbound {
			return value
		}
	case ir.Constant:
		return found.Value
	case ir.Method:
		return m.pack(word.BoundKind, found.Value, x)
	case ir.Property:
		return m.Call(found.Value, x)
	case ir.BaseMethod, ir.Replacer:
		return word.Ref(word.MethodKind, m.pack(word.MethodKind, x).Offset(), s.index)
	}
	Bail(Reason("reads the attribute " + s.Name))
	return word.Unbound
}

// callMember calls an attribute of the instance that is the first argument.
func (m *Machine) callMember(s *selector, args []word.Word, keywords []string) word.Word {
	switch found := &s.members[args[0].Length()]; found.Access {
	case ir.Method:
		return m.call(found.Value, args, keywords)
	case ir.BaseMethod:
		return m.callMethod(s, m.prepend(m.Unwrap(args[0]), args[1:]), keywords)
	case ir.Replacer:
		return m.replace(args[0], args[1:], keywords)
	}
	return m.call(m.attributeOfInstance(args[0], s), args[1:], keywords)
}

// callInstance calls a type, or an instance that has __call__.
func (m *Machine) callInstance(fn word.Word, args []word.Word, keywords []string) word.Word {
	switch c := m.ClassOf(fn); {
	case c.Builtin != ir.Absent:
		return m.call(c.Builtin, args, keywords)
	case ir.IsWritten(c.Special[code.Call]):
		return m.call(c.Special[code.Call], m.prepend(fn, args), keywords)
	case c.Maker != nil:
		return m.construct(c.Maker, args, keywords)
	case c.Instances != nil:
		return m.instantiate(c, args, keywords)
	case is[*object.Type](c.Subject):
		Bail(Reason("calls " + c.Subject.(*object.Type).Name()))
	}
	Bail(NotPlainData)
	return word.Unbound
}

// formatInstance is [Machine.format] by a special method that is written in Python.
func (m *Machine) formatInstance(x word.Word, conversion byte, spec word.Word) (text word.Word) {
	c := m.ClassOf(x)
	bare := m.Len(spec) == 0
	switch {
	case conversion == 0 && ir.IsWritten(c.Format):
		text = m.callSpecial(c.Format, x, spec)
	case bare && ir.IsWritten(c.Str) && (conversion == 0 || conversion == 's'):
		text = m.callSpecial(c.Str, x)
	default:
		Bail(Reason("writes a " + c.Name() + " as text"))
	}
	Require(text.IsText())
	return text
}

// builtinTypes has the type of each kind that has only one.
var builtinTypes = [word.Kinds]*object.Type{
	word.IntKind: object.IntType, word.WideKind: object.IntType, word.BoolKind: object.BoolType, word.FloatKind: object.FloatType, word.NoneKind: object.None.Type(),
	word.CharKind: object.StringType, word.TextKind: object.StringType, word.PointKind: object.TupleType, word.TupleKind: object.TupleType,
	word.ListKind: object.ListType, word.DequeKind: object.DequeType, word.SetKind: object.SetType, word.FrozenSetKind: object.FrozenSetType, word.DictKind: object.DictType,
	word.KeysKind: object.KeysType, word.ValuesKind: object.ValuesType, word.ItemsKind: object.ItemsType, word.RangeKind: object.RangeType,
	word.FunctionKind: interp.FunctionType, word.BuiltinKind: object.BuiltinFunctionType,
}

func (m *Machine) typeOf(w word.Word) *object.Type {
	switch {
	case w.HasClass():
		return m.ClassOf(w).Type
	case w.Is(word.NumberKind), w.Is(word.OpaqueKind):
		return m.boxed[w.Offset()].Type()
	case w.Is(word.DictKind) && m.header(w)[word.Factory] == word.CounterFactory:
		return object.CounterType
	case w.Is(word.DictKind) && !m.isPlainDict(w):
		return object.DefaultDictType
	case builtinTypes[w.Kind()] == nil:
		Bail(NotPlainData)
	}
	return builtinTypes[w.Kind()]
}

// constantOf returns the word of a type, which the program must have laid out.
func (m *Machine) constantOf(typ *object.Type) word.Word {
	w, known := m.words[typ]
	if !known {
		Bail(NotPlainData)
	}
	return w
}

// isInstance is isinstance(x, types).
func (m *Machine) isInstance(x, types word.Word) bool {
	if types.Is(word.TupleKind) {
		m.descend(1)
		defer func() { m.depth-- }()
		for _, one := range m.Items(types) {
			if m.isInstance(x, one) {
				return true
			}
		}
		return false
	}
	Require(types.Is(word.ObjectKind))
	c := m.ClassOf(types)
	typ, isType := c.Subject.(*object.Type)
	Require(isType)
	own := m.typeOf(x)
	if own == typ || c.InstanceCheck == ir.Absent {
		return own.IsSubtype(typ)
	}
	return m.truth(m.callSpecial(c.InstanceCheck, types, x))
}

// MemberIndex returns the index of an instance of an enum among its members, or -1 if it is
// none of them, as a combination of flags is not.
func (m *Machine) MemberIndex(w word.Word) int { return int(*m.memberIndex(w)) }

// memberIndex returns where that lies: after the fields and the base.
func (m *Machine) memberIndex(w word.Word) *word.Word {
	return &m.Heap[w.Offset()+len(m.ClassOf(w).Fields)+1]
}
