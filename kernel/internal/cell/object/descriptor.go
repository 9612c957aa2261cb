package object

// A descriptor is an attribute of a class that has a say in how it is read or written. See
// "Descriptor Guide" in Python's documentation.

type (
	// A Getter is a computed attribute of a built-in type.
	Getter struct {
		get func(t *Thread, x Value) (Value, error)
		set func(t *Thread, x, value Value) error // may be nil; a nil value deletes
	}

	// A Property has functions to get, set and delete an attribute. Each may be None.
	Property struct{ Get, Set, Delete, Doc Value }

	// A StaticMethod is a function that takes no receiver.
	StaticMethod struct{ Function Value }

	// A ClassMethod is a function whose receiver is the class.
	ClassMethod struct{ Function Value }

	// An ItemGetter is the attribute of a named tuple that gives the item at an index.
	ItemGetter int
)

// Their types.
var (
	getterType       = NewType("getset_descriptor")
	PropertyType     = NewType("property")
	StaticMethodType = NewType("staticmethod")
	ClassMethodType  = NewType("classmethod")
	ItemGetterType   = NewType("collections._tuplegetter")
)

// getter makes an attribute that cannot fail or be set.
func getter[T Value](get func(T) Value) *Getter {
	return &Getter{get: func(_ *Thread, x Value) (Value, error) {
		self, err := receiverAs[T](x)
		if err != nil {
			return nil, err
		}
		return get(self), nil
	}}
}

// Type implements [Value].
func (*Getter) Type() *Type { return getterType }

// Type implements [Value].
func (*Property) Type() *Type { return PropertyType }

// Type implements [Value].
func (*StaticMethod) Type() *Type { return StaticMethodType }

// Type implements [Value].
func (*ClassMethod) Type() *Type { return ClassMethodType }

// Type implements [Value].
func (ItemGetter) Type() *Type { return ItemGetterType }

// Held implements [Holder].
func (p *Property) Held() []Value { return []Value{p.Get, p.Set, p.Delete} }

// Held implements [Holder].
func (m *StaticMethod) Held() []Value { return []Value{m.Function} }

// Held implements [Holder].
func (m *ClassMethod) Held() []Value { return []Value{m.Function} }

// Name implements [Callable].
func (*StaticMethod) Name() string { return "staticmethod" }

// Call implements [Callable].
func (m *StaticMethod) Call(t *Thread, args Tuple, kwargs []Keyword) (Value, error) {
	return t.Apply(m.Function, args, kwargs)
}

// isDataDescriptor reports whether an attribute of a class comes before an instance's own.
func isDataDescriptor(member Value) bool {
	switch member.(type) {
	case *Getter, *Property, ItemGetter:
		return true
	case *Instance:
		return Special(member, specialSet) != nil || Special(member, specialDelete) != nil
	}
	return false
}

// bind returns an attribute of a class as it is seen from self, or if that is nil from the class.
func (t *Thread) bind(member, self Value, class *Type) (Value, error) {
	switch m := member.(type) {
	case *StaticMethod:
		return m.Function, nil
	case *ClassMethod:
		return &Bound{m.Function, class}, nil
	case *Instance:
		if m.class.traits&describes == 0 {
			return m, nil
		}
		if get := Special(m, specialGet); get != nil {
			return t.callAttribute(get, m, Tuple{orNone(self), class}, nil)
		}
	}
	if self == nil {
		return member, nil
	}
	switch m := member.(type) {
	case *Getter:
		return m.get(t, self)
	case ItemGetter:
		return t.Index(Unwrap(self), MakeInt(int(m)))
	case *Property:
		if m.Get == None {
			return nil, Errorf("AttributeError", "this property of %s cannot be read", class)
		}
		return t.Call(m.Get, self)
	case Binder:
		return &Bound{m, self}, nil
	}
	return member, nil
}

// callAttribute calls an attribute of self's class as a method.
func (t *Thread) callAttribute(member, self Value, args Tuple, kwargs []Keyword) (Value, error) {
	switch f := member.(type) {
	case *Method:
		if f.owner == nil || self.Type().IsSubtype(f.owner) {
			return f.CallOn(t, self, args, kwargs)
		}
	case Binder:
		return t.applyAfter(member, self, args, kwargs)
	}
	// Instances can call each other for ever without passing through a function, which would count.
	if t.depth >= MaxDepth {
		return nil, TooDeep()
	}
	t.depth++
	defer func() { t.depth-- }()
	bound, err := t.bind(member, self, self.Type())
	if err != nil {
		return nil, err
	}
	return t.Apply(bound, args, kwargs)
}

// setThrough assigns to a data descriptor, or with a nil value deletes it.
func (t *Thread) setThrough(member, self Value, name string, value Value) (err error) {
	var function Value = None
	switch m := member.(type) {
	case *Getter:
		if m.set != nil {
			return m.set(t, self, value)
		}
	case *Property:
		function = m.Set
		if value == nil {
			function = m.Delete
		}
	case *Instance:
		special := specialSet
		if value == nil {
			special = specialDelete
		}
		if own := Special(m, special); own != nil {
			function = &Bound{own, m}
		}
	}
	switch {
	case function == None:
		return Errorf("AttributeError", "the attribute %s of %s cannot be changed", name, self.Type())
	case value == nil:
		_, err = t.Call(function, self)
	default:
		_, err = t.Call(function, self, value)
	}
	return err
}

// replacing makes a decorator such as property.setter.
func replacing(field func(*Property) *Value) *Method {
	return method(1, 1, func(_ *Thread, p *Property, args Tuple) (Value, error) {
		copied := *p
		*field(&copied) = args[0]
		return &copied, nil
	})
}

func init() {
	PropertyType.define(members{
		"getter":  replacing(func(p *Property) *Value { return &p.Get }),
		"setter":  replacing(func(p *Property) *Value { return &p.Set }),
		"deleter": replacing(func(p *Property) *Value { return &p.Delete }),
		"fget":    getter(func(p *Property) Value { return p.Get }),
		"fset":    getter(func(p *Property) Value { return p.Set }),
		"fdel":    getter(func(p *Property) Value { return p.Delete }),
		"__doc__": &Getter{get: func(t *Thread, x Value) (Value, error) {
			p := x.(*Property)
			if p.Doc != None {
				return p.Doc, nil
			}
			doc, err := t.OptionalAttr(p.Get, specialDoc)
			return orNone(doc), err
		}},
	})
	StaticMethodType.define(members{"__func__": getter(func(m *StaticMethod) Value { return m.Function })})
	ClassMethodType.define(members{"__func__": getter(func(m *ClassMethod) Value { return m.Function })})
}
