package object

// The special methods and attributes. Those of operators are in operator.go.
var (
	specialAbs             = Select("__abs__")
	specialAbstractMethods = Select("__abstractmethods__")
	specialBool            = Select("__bool__")
	specialBytes           = Select("__bytes__")
	specialCall            = Select("__call__")
	specialClassGetItem    = Select("__class_getitem__")
	specialContains        = Select("__contains__")
	specialDelAttr         = Select("__delattr__")
	specialDelete          = Select("__delete__")
	specialDelItem         = Select("__delitem__")
	specialDoc             = Select("__doc__")
	specialEq              = Select("__eq__")
	specialFloat           = Select("__float__")
	specialFormat          = Select("__format__")
	specialGet             = Select("__get__")
	specialGetAttr         = Select("__getattr__")
	specialGetItem         = Select("__getitem__")
	specialHash            = Select("__hash__")
	specialIndex           = Select("__index__")
	specialInit            = Select("__init__")
	specialInitSubclass    = Select("__init_subclass__")
	specialInstanceCheck   = Select("__instancecheck__")
	specialInt             = Select("__int__")
	specialIter            = Select("__iter__")
	specialLen             = Select("__len__")
	specialMROEntries      = Select("__mro_entries__")
	specialName            = Select("__name__")
	specialNew             = Select("__new__")
	specialNext            = Select("__next__")
	specialPrepare         = Select("__prepare__")
	specialRepr            = Select("__repr__")
	specialReversed        = Select("__reversed__")
	specialSet             = Select("__set__")
	specialSetAttr         = Select("__setattr__")
	specialSetItem         = Select("__setitem__")
	specialSetName         = Select("__set_name__")
	specialSlots           = Select("__slots__")
	specialStr             = Select("__str__")
	specialSubclassCheck   = Select("__subclasscheck__")
	specialTypeParams      = Select("__type_params__")
)

// CallSpecial calls the method that [Special] finds. It returns nil if there is none.
func (t *Thread) CallSpecial(x Value, name *Selector, args ...Value) (Value, error) {
	class := classWithSpecials(x)
	if class == nil {
		return nil, nil
	}
	member := t.Lookup(class, name)
	if f, ok := member.(ShortCaller); ok && len(args) <= 1 {
		return f.CallShort(x, argument(args, 0, nil))
	}
	if member == nil {
		return nil, nil
	}
	if member == None {
		return nil, Errorf("TypeError", "%s has set %s to None", x.Type(), name.Name)
	}
	lent := t.Arguments.Push(len(args))
	copyFew(lent, args)
	result, err := t.callAttribute(member, x, lent, nil)
	t.Arguments.Pop(lent)
	return result, err
}

// A ShortCaller is a [Binder] that can take one or two arguments without a slice. The second may be nil.
type ShortCaller interface {
	CallShort(x, y Value) (Value, error)
}

// The built-in types get their special methods from the operations, and not the other way
// round. They serve calls such as d.__getitem__(k), and instances that have a Base.

// operation makes a special method from an operation on the receiver's Base.
func operation(arguments int, f func(t *Thread, x Value, args Tuple) (Value, error)) *Method {
	return method(arguments, arguments, func(t *Thread, x Value, args Tuple) (Value, error) { return f(t, Unwrap(x), args) })
}

func textOperation(f func(*Thread, Value) (string, error)) *Method {
	return operation(0, func(t *Thread, x Value, _ Tuple) (Value, error) {
		text, err := f(t, x)
		return String(text), err
	})
}

func defineBasics(typ *Type, hashable bool) {
	var hash Value = None
	if hashable {
		hash = operation(0, func(t *Thread, x Value, _ Tuple) (Value, error) {
			h, err := t.Hash(x)
			return Int(h), err
		})
	}
	typ.define(members{"__repr__": textOperation((*Thread).Repr), "__hash__": hash})
	for op := Eq; op <= Ge; op++ {
		typ.define(members{operators[op].method.Name: operation(1, func(t *Thread, x Value, args Tuple) (Value, error) {
			holds, handled, err := t.compareBuiltin(op, x, Unwrap(args[0]), 0)
			if !handled {
				return NotImplemented, err
			}
			return Bool(holds), err
		})})
	}
}

func defineArithmetic(typ *Type, ops ...Op) {
	orNotImplemented := func(z Value, err error) (Value, error) {
		if z == nil && err == nil {
			z = NotImplemented
		}
		return z, err
	}
	for _, op := range ops {
		typ.define(members{
			operators[op].method.Name: operation(1, func(t *Thread, x Value, args Tuple) (Value, error) {
				return orNotImplemented(t.binaryBuiltin(op, x, Unwrap(args[0])))
			}),
			operators[op].reflected.Name: operation(1, func(t *Thread, x Value, args Tuple) (Value, error) {
				return orNotImplemented(t.binaryBuiltin(op, Unwrap(args[0]), x))
			}),
		})
	}
}

func defineNumber(typ *Type, unary ...Op) {
	defineBasics(typ, true)
	defineArithmetic(typ, Add, Sub, Mul, Div, FloorDiv, Mod, Pow, DivMod)
	for _, op := range unary {
		typ.define(members{operators[op].method.Name: operation(0, func(t *Thread, x Value, _ Tuple) (Value, error) { return t.Unary(op, x) })})
	}
	typ.define(members{
		"__abs__": operation(0, func(t *Thread, x Value, _ Tuple) (Value, error) { return t.Abs(x) }),
		"__bool__": operation(0, func(t *Thread, x Value, _ Tuple) (Value, error) {
			holds, err := t.Truth(x)
			return Bool(holds), err
		}),
		"__float__": operation(0, func(t *Thread, x Value, _ Tuple) (Value, error) {
			f, err := ToFloat(t.ctx, x)
			return Float(f), err
		}),
		"__format__": method(1, 1, formatBase),
	})
}

// formatBase is __format__ for numbers and strings. With no format, a class's own __str__ counts.
func formatBase(t *Thread, x Value, args Tuple) (Value, error) {
	spec, err := toText(args[0])
	if err != nil {
		return nil, err
	}
	if spec == "" {
		return objectFormat(t, x, args)
	}
	text, err := t.Format(Unwrap(x), spec)
	return String(text), err
}

func defineCollection(typ *Type) {
	typ.define(members{
		"__len__": operation(0, func(t *Thread, x Value, _ Tuple) (Value, error) {
			n, err := t.Len(x)
			return MakeInt(n), err
		}),
		"__iter__": operation(0, func(t *Thread, x Value, _ Tuple) (Value, error) { return t.Iter(x) }),
		"__contains__": operation(1, func(t *Thread, x Value, args Tuple) (Value, error) {
			found, err := t.Contains(x, args[0])
			return Bool(found), err
		}),
	})
}

func init() {
	defineNumber(IntType, Neg, Pos, Invert)
	defineNumber(FloatType, Neg, Pos)
	defineNumber(FractionType, Neg, Pos)
	defineArithmetic(IntType, And, Or, Xor, Shl, Shr)
	asInt := operation(0, func(_ *Thread, x Value, _ Tuple) (Value, error) { return BoolAsInt(x), nil })
	IntType.define(members{"__index__": asInt, "__int__": asInt})

	for _, typ := range []*Type{StringType, BytesType, TupleType, RangeType, FrozenSetType} {
		defineBasics(typ, true)
		defineCollection(typ)
	}
	for _, typ := range []*Type{ListType, DequeType, DictType, SetType, KeysType, ValuesType, ItemsType, MappingProxyType} {
		defineBasics(typ, false)
		defineCollection(typ)
	}
	for _, typ := range []*Type{StringType, BytesType, TupleType, ListType, DequeType} {
		defineArithmetic(typ, Add, Mul)
	}
	defineArithmetic(StringType, Mod)
	defineArithmetic(SetType, And, Or, Xor, Sub)
	defineArithmetic(FrozenSetType, And, Or, Xor, Sub)
	StringType.define(members{"__str__": textOperation((*Thread).Str), "__format__": method(1, 1, formatBase)})

	for _, typ := range []*Type{StringType, BytesType, TupleType, RangeType, ListType, DequeType, DictType, MappingProxyType} {
		typ.define(members{"__getitem__": operation(1, func(t *Thread, x Value, args Tuple) (Value, error) { return t.Index(x, args[0]) })})
	}
	for _, typ := range []*Type{ListType, DequeType, DictType} {
		typ.define(members{
			"__setitem__": operation(2, func(t *Thread, x Value, args Tuple) (Value, error) { return nil, t.SetIndex(x, args[0], args[1]) }),
			"__delitem__": operation(1, func(t *Thread, x Value, args Tuple) (Value, error) { return nil, t.DelIndex(x, args[0]) }),
		})
	}
}
