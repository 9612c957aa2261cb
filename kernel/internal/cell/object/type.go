package object

import (
	"slices"
	"strings"
	"sync/atomic"
)

// A Type is a built-in type, one of another package, or a class that was written in Python.
type Type struct {
	// Attributes are its own, without those that it inherits. Change them with [Thread.SetAttr].
	Attributes Dict

	// Foreign is nil unless it mirrors a class of another process.
	Foreign *Foreign

	name, qualifiedName, module string

	bases      []*Type
	mro        []*Type // itself, and then all that it inherits from, in the order of search
	subclasses []*Type // of a class
	meta       *Type   // nil for type
	isClass    bool    // whether it was written in Python

	traits     traits
	salt       int64 // see newSalt
	unfinished bool  // whether it is a class that has yet to be given its attributes
	manyFields bool  // whether an instance has had more attributes than a small one has room for

	construction atomic.Pointer[construction] // or nil

	// slots, unless nil, are the only attributes that an instance may have.
	slots []string

	constructor atomic.Pointer[Callable]
}

// The traits of a class say what it may have or inherit. Without one, a search for that is spared.
type traits uint8

const (
	guarded    traits = 1 << iota // a data descriptor, which comes before an instance's own attribute
	intercepts                    // __setattr__
	describes                     // __get__
)

// gainTraits gives a class and its subclasses the traits that a new attribute brings.
func (typ *Type) gainTraits(name string, member Value) {
	before := typ.traits
	if isDataDescriptor(member) {
		typ.traits |= guarded
	}
	switch name {
	case "__setattr__":
		typ.traits |= intercepts
	case "__get__":
		typ.traits |= describes
	}
	if typ.traits == before {
		return
	}
	for _, subclass := range typ.subclasses {
		subclass.gainTraits(name, member)
	}
}

// The roots of the hierarchy.
var (
	ObjectType = func() *Type {
		object := &Type{name: "object", qualifiedName: "object", module: "builtins", slots: []string{}}
		object.mro = []*Type{object}
		return object
	}()
	TypeType = NewType("type")
)

// NewType returns a type whose values are Go's. The name may start with a module and a dot.
// It inherits from object, or from one base. Call it once for each, as in a package's variable.
func NewType(name string, base ...*Type) *Type {
	if base == nil {
		base = []*Type{ObjectType}
	}
	module, own, dotted := strings.Cut(name, ".")
	if !dotted {
		module = "builtins"
		own = name
	}
	typ := &Type{name: own, qualifiedName: own, module: module, bases: base, traits: guarded, salt: newSalt()}
	typ.mro = append([]*Type{typ}, base[0].mro...)
	return typ
}

// Type implements [Value].
func (typ *Type) Type() *Type {
	if typ.meta != nil {
		return typ.meta
	}
	return TypeType
}

// Name implements [Callable].
func (typ *Type) Name() string { return typ.name }

// String returns the bare name, for messages.
func (typ *Type) String() string { return typ.name }

// FullName returns the name that a repr shows.
func (typ *Type) FullName() string {
	if typ.module == "builtins" {
		return typ.qualifiedName
	}
	return typ.module + "." + typ.qualifiedName
}

// Module returns the name of the module that defines the type.
func (typ *Type) Module() string { return typ.module }

// IsClass reports whether the type was written in Python.
func (typ *Type) IsClass() bool { return typ.isClass }

// Bases returns the types that it inherits from directly. They must not be changed.
func (typ *Type) Bases() []*Type { return typ.bases }

// MRO returns the type and all that it inherits from, in the order of search. They must not be changed.
func (typ *Type) MRO() []*Type { return typ.mro }

// IsSubtype reports whether the type is another, or inherits from it.
func (typ *Type) IsSubtype(of *Type) bool { return typ == of || slices.Contains(typ.mro, of) }

// Held implements [Holder].
func (typ *Type) Held() []Value {
	if !typ.isClass {
		return nil
	}
	held := []Value{&typ.Attributes, typ.Type()}
	for _, base := range typ.bases {
		held = append(held, base)
	}
	return held
}

// SetConstructor has a function answer the calls of a type that is no class. Any goroutine
// may call it, but always with a function that does the same.
func (typ *Type) SetConstructor(f Callable) { typ.constructor.CompareAndSwap(nil, &f) }

// Constructor returns that function, or nil.
func (typ *Type) Constructor() Callable {
	if f := typ.constructor.Load(); f != nil {
		return *f
	}
	return nil
}

// Call implements [Callable].
func (typ *Type) Call(t *Thread, args Tuple, kwargs []Keyword) (Value, error) {
	if f := typ.Constructor(); f != nil {
		return f.Call(t, args, kwargs)
	}
	if call := t.special(typ, specialCall); call != nil {
		return t.callAttribute(call, typ, args, kwargs)
	}
	return t.instantiate(typ, args, kwargs)
}

// members are attributes of a built-in type, by name.
type members map[string]Value

// define gives a built-in type some attributes. It is for init functions.
func (typ *Type) define(all members) {
	for name, member := range all {
		if m, ok := member.(*Method); ok {
			own := *m
			own.name = name
			own.owner = typ
			member = &own
		}
		typ.Attributes.setNamed(Select(name), member)
	}
}

func typesAsTuple(types []*Type) Tuple {
	all := make(Tuple, len(types))
	for i, typ := range types {
		all[i] = typ
	}
	return all
}

// typeName makes an attribute of types that is a string, which a class can change.
func typeName(field func(*Type) *string) *Getter {
	return &Getter{
		get: func(_ *Thread, typ Value) (Value, error) { return String(*field(typ.(*Type))), nil },
		set: func(_ *Thread, typ, value Value) error {
			text, err := toText(orNone(value))
			if err == nil {
				*field(typ.(*Type)) = text
			}
			return err
		},
	}
}

func init() {
	TypeType.define(members{
		"__name__":     typeName(func(typ *Type) *string { return &typ.name }),
		"__qualname__": typeName(func(typ *Type) *string { return &typ.qualifiedName }),
		"__module__":   typeName(func(typ *Type) *string { return &typ.module }),
		"__bases__":    getter(func(typ *Type) Value { return typesAsTuple(typ.bases) }),
		"__mro__":      getter(func(typ *Type) Value { return typesAsTuple(typ.mro) }),
		"__dict__": getter(func(typ *Type) Value {
			return &Dict{table: typ.Attributes.cloneTable(), Kind: MappingProxyType}
		}),
		"mro": method(0, 0, func(_ *Thread, typ *Type, _ Tuple) (Value, error) { return NewList(typesAsTuple(typ.mro)), nil }),
		"__subclasses__": method(0, 0, func(_ *Thread, typ *Type, _ Tuple) (Value, error) {
			if !typ.isClass {
				return nil, Errorf("NotImplementedError", "the subclasses of a built-in type are not kept")
			}
			return NewList(typesAsTuple(typ.subclasses)), nil
		}),
		"__repr__": method(0, 0, func(_ *Thread, typ *Type, _ Tuple) (Value, error) { return String(typ.repr()), nil }),
		"__new__":  allocator(allocateClass),
		"__init__": variadic(func(*Thread, *Type, Tuple, []Keyword) (Value, error) { return nil, nil }),
		"__call__": variadic(func(t *Thread, typ *Type, args Tuple, kwargs []Keyword) (Value, error) {
			return t.instantiate(typ, args, kwargs)
		}),
		"__setattr__": method(2, 2, func(t *Thread, typ *Type, args Tuple) (Value, error) {
			return nil, t.withName(args[0], func(name *Selector) error { return t.setClassAttr(typ, name, args[1]) })
		}),
	})
}

func (typ *Type) repr() string { return "<class '" + typ.FullName() + "'>" }
