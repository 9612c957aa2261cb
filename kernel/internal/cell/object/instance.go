package object

import (
	"fmt"
	"slices"
	"strings"
)

// An Instance is a value whose class was written in Python, an exception, or a bare object.
type Instance struct {
	// Attributes is its __dict__.
	Attributes Dict

	// Base is the tuple, int, float or str that it is, if its class inherits from one of those.
	// The methods of that type work on this.
	Base Value

	class *Type
}

// fewFields is how many attributes a small instance has room for. A large one has twice that.
const fewFields = 2

// NewInstance returns an instance without attributes, and runs no code of the class.
func NewInstance(class *Type, base Value) *Instance {
	x := newInstanceWithRoom(class, 2*fewFields)
	x.Base = base
	return x
}

// newInstanceWithRoom is [NewInstance] for one that is likely to get so many attributes.
func newInstanceWithRoom(class *Type, n int) *Instance {
	var x *Instance
	var room []dictEntry
	if n <= fewFields {
		x, room = allocateWith[Instance, dictEntry, [fewFields]dictEntry](0)
	} else {
		x, room = allocateWith[Instance, dictEntry, [2 * fewFields]dictEntry](0)
	}
	x.class = class
	x.Attributes.entries = room
	return x
}

// Wrap is [NewInstance] without room for attributes, for one that is likely to get none.
func Wrap(class *Type, base Value) *Instance { return &Instance{class: class, Base: base} }

// Type implements [Value].
func (x *Instance) Type() *Type { return x.class }

// Held implements [Holder].
func (x *Instance) Held() []Value { return []Value{&x.Attributes, x.Base, x.class} }

// Name implements [Callable].
func (x *Instance) Name() string {
	if name, ok := x.Attributes.Named(specialName).(String); ok {
		return string(name)
	}
	return x.class.name
}

// Call implements [Callable].
func (x *Instance) Call(t *Thread, args Tuple, kwargs []Keyword) (Value, error) {
	call := Special(x, specialCall)
	if call == nil {
		return nil, notCallable(x)
	}
	return t.callAttribute(call, x, args, kwargs)
}

// Unwrap returns the Base of an instance that has one, such as the items of a named tuple.
// It returns any other value as it is.
func Unwrap(v Value) Value {
	if x, ok := v.(*Instance); ok && x.Base != nil {
		return x.Base
	}
	return v
}

// instantiate is type.__call__.
func (t *Thread) instantiate(class *Type, args Tuple, kwargs []Keyword) (x Value, err error) {
	if how := t.constructionOf(class); len(kwargs) == 0 && len(args) == how.arity {
		return t.storeFields(class, how, args), nil
	}
	allocate := t.Lookup(class, specialNew)
	if SameBox(allocate, objectNew) {
		x, err = allocateObject(t, class, args, kwargs)
	} else {
		allocate, err = t.bind(allocate, nil, class)
		if err == nil {
			err = t.Poll() // __new__ may be a class, whose call passes through no function
		}
		if err == nil {
			x, err = t.applyAfter(allocate, class, args, kwargs)
		}
	}
	if err != nil || !x.Type().IsSubtype(class) {
		return x, err
	}
	initialize := t.Lookup(x.Type(), specialInit)
	if SameBox(initialize, objectInit) {
		return x, nil
	}
	return x, CheckInitialized(t.callAttribute(initialize, x, args, kwargs))
}

// CheckInitialized returns the error, if any, of a call of __init__.
func CheckInitialized(result Value, err error) error {
	if err == nil && !isNone(result) {
		return Want("None from __init__", result)
	}
	return err
}

// Allocate returns an instance of a class, with room for the attributes that it is likely to get.
func Allocate(class *Type) *Instance {
	if class.manyFields {
		return newInstanceWithRoom(class, 2*fewFields)
	}
	return newInstanceWithRoom(class, fewFields)
}

// allocateObject is object.__new__.
func allocateObject(t *Thread, class *Type, args Tuple, kwargs []Keyword) (Value, error) {
	if !class.isClass && class != ObjectType {
		return nil, Errorf("TypeError", "a value of type %s cannot be made in this way", class)
	}
	if len(args)+len(kwargs) > 0 && (SameBox(t.Lookup(class, specialInit), objectInit) || !SameBox(t.Lookup(class, specialNew), objectNew)) {
		return nil, Errorf("TypeError", "%s takes no arguments", class)
	}
	if class.meta != nil {
		if err := t.refuseAbstract(class); err != nil {
			return nil, err
		}
	}
	return Allocate(class), nil
}

func (t *Thread) refuseAbstract(class *Type) error {
	missing, ok := class.Attributes.Named(specialAbstractMethods).(*Set)
	if !ok || missing.Len() == 0 {
		return nil
	}
	names, err := t.Join(", ", missing.Keys())
	if err != nil {
		return err
	}
	return Errorf("TypeError", "the class %s is abstract: it lacks %s", class, names)
}

// wrapping makes __new__ for a built-in type whose values an instance can have as its Base.
func wrapping(builtin *Type) Value {
	return allocator(func(t *Thread, class *Type, args Tuple, kwargs []Keyword) (Value, error) {
		base, err := builtin.Constructor().Call(t, args, kwargs)
		if class == builtin || err != nil {
			return base, err
		}
		if !class.isClass || !class.IsSubtype(builtin) {
			return nil, Errorf("TypeError", "%s does not inherit from %s", class, builtin)
		}
		return &Instance{class: class, Base: base}, nil
	})
}

// The methods of object that tell, by being inherited, that a class has none of its own.
var objectNew, objectInit, objectSetAttr, objectEq, objectNe, objectHash Value

func objectRepr(x Value) string {
	return fmt.Sprintf("<%s object at %#x>", x.Type().FullName(), Address(x))
}

func objectUnequal(t *Thread, x Value, args Tuple) (Value, error) {
	equal, err := t.callAttribute(x.Type().Lookup(specialEq), x, args, nil)
	if equal == NotImplemented || err != nil {
		return equal, err
	}
	holds, err := t.Truth(equal)
	return Bool(!holds), err
}

func objectFormat(t *Thread, x Value, args Tuple) (Value, error) {
	if args[0] != String("") {
		return nil, Errorf("TypeError", "%s has no __format__, and so takes no format such as %s", x.Type(), Brief(args[0]))
	}
	text, err := t.Str(x)
	return String(text), err
}

func init() {
	ObjectType.define(members{
		"__new__": allocator(allocateObject),
		"__init__": variadic(func(_ *Thread, x Value, args Tuple, kwargs []Keyword) (Value, error) {
			class := x.Type()
			if len(args)+len(kwargs) > 0 && (class.Lookup(specialInit) != objectInit || class.Lookup(specialNew) == objectNew) {
				return nil, Errorf("TypeError", "object.__init__ takes no arguments")
			}
			return nil, nil
		}),
		"__init_subclass__": &ClassMethod{method(0, 0, func(*Thread, Value, Tuple) (Value, error) { return nil, nil })},
		"__class__":         getter(func(x Value) Value { return x.Type() }),
		"__repr__":          method(0, 0, func(_ *Thread, x Value, _ Tuple) (Value, error) { return String(objectRepr(x)), nil }),
		"__str__": method(0, 0, func(t *Thread, x Value, _ Tuple) (Value, error) {
			text, err := t.Repr(x)
			return String(text), err
		}),
		"__format__": method(1, 1, objectFormat),
		"__eq__": method(1, 1, func(_ *Thread, x Value, args Tuple) (Value, error) {
			if Identical(x, args[0]) {
				return True, nil
			}
			return NotImplemented, nil
		}),
		"__ne__":   method(1, 1, objectUnequal),
		"__hash__": method(0, 0, func(_ *Thread, x Value, _ Tuple) (Value, error) { return Int(hashAddress(x)), nil }),
		"__getattribute__": method(1, 1, func(t *Thread, x Value, args Tuple) (v Value, err error) {
			err = t.withName(args[0], func(name *Selector) error {
				v, err = t.ordinaryAttr(x, name)
				if v == nil && err == nil {
					return t.noAttribute(x, name.Name)
				}
				return err
			})
			return v, err
		}),
		"__setattr__": method(2, 2, func(t *Thread, x Value, args Tuple) (Value, error) {
			return nil, t.withName(args[0], func(name *Selector) error { return t.setOrdinaryAttr(x, name, args[1]) })
		}),
		"__delattr__": method(1, 1, func(t *Thread, x Value, args Tuple) (Value, error) {
			return nil, t.withName(args[0], func(name *Selector) error { return t.setOrdinaryAttr(x, name, nil) })
		}),
	})
	objectNew = ObjectType.Lookup(specialNew)
	objectInit = ObjectType.Lookup(specialInit)
	objectSetAttr = ObjectType.Lookup(specialSetAttr)
	objectEq = ObjectType.Lookup(specialEq)
	objectNe = ObjectType.Lookup(operators[Ne].method)
	objectHash = ObjectType.Lookup(specialHash)
	for _, builtin := range []*Type{TupleType, IntType, FloatType, StringType} {
		builtin.define(members{"__new__": wrapping(builtin)})
	}
}

// A Super is what super gives: its attributes are those of Self that come after Class.
type Super struct {
	Class *Type
	Self  Value // an instance of Class, or a class that inherits from it
}

// SuperType is the type of a [Super].
var SuperType = NewType("super")

// NewSuper returns super(class, self).
func NewSuper(class *Type, self Value) (*Super, error) {
	s := &Super{class, self}
	if !s.owner().IsSubtype(class) {
		return nil, Errorf("TypeError", "%s does not inherit from %s", s.owner(), class)
	}
	return s, nil
}

// Type implements [Value].
func (*Super) Type() *Type { return SuperType }

// Held implements [Holder].
func (s *Super) Held() []Value { return []Value{s.Class, s.Self} }

func (s *Super) String() string {
	return "<super: <class '" + s.Class.name + "'>, <" + s.owner().name + " object>>"
}

// owner returns the class whose order of search counts.
func (s *Super) owner() *Type {
	if class, ok := s.Self.(*Type); ok && class.IsSubtype(s.Class) {
		return class
	}
	return s.Self.Type()
}

// lookup returns the attribute as it stands in its class, or nil.
func (s *Super) lookup(name *Selector) Value {
	mro := s.owner().mro
	for _, class := range mro[slices.Index(mro, s.Class)+1:] {
		if v := class.Attributes.Named(name); v != nil {
			return v
		}
	}
	return nil
}

func (t *Thread) superAttr(s *Super, name *Selector) (Value, error) {
	member := s.lookup(name)
	owner := s.owner()
	switch {
	case member == nil && !strings.HasPrefix(name.Name, "__"):
		return t.rareMethod(s.Self, name)
	case member == nil:
		return nil, nil
	case s.Self == Value(owner):
		return t.bind(member, nil, owner)
	}
	return t.bind(member, s.Self, owner)
}
