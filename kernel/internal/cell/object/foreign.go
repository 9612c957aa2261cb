package object

import (
	"context"
	"slices"

	"hypergame/kernel/internal/repl"
)

// A Foreign describes a class that mirrors one of another process. An instance of such a class is a
// proxy, which does most operations through its special methods. This is what those cannot say.
type Foreign struct {
	// Ancestors has the full names of the classes that isinstance holds for, such as "dict".
	Ancestors []string

	// The rest is set only for a class that has proxies.
	Class   *Type                               // what a cell sees as their type
	Items   func(*Thread, Value) (*List, error) // list(x), at once
	Display func(context.Context, Value) (*repl.Bundle, error)

	// CallMethod is x.name(args), for a name that the class itself lacks.
	CallMethod func(t *Thread, x Value, name string, args Tuple, kwargs []Keyword) (Value, error)
}

// An External is the part of a proxy that stands for its state, which no [Watcher] is told about.
type External interface {
	Value

	// Fingerprint returns a text that changes when the state does, or "" if that never changes.
	Fingerprint(t *Thread) (string, error)
}

// IsForeign reports whether x is a proxy, which may be a class.
func IsForeign(x Value) bool { return x.Type().Foreign != nil }

// TypeOf is type(x).
func TypeOf(x Value) *Type {
	if IsForeign(x) {
		return x.Type().Foreign.Class
	}
	return x.Type()
}

// mirrorsSubtype reports whether the type mirrors one that inherits from its own process's version of another.
func (typ *Type) mirrorsSubtype(of *Type) bool {
	return typ.Foreign != nil && of.Foreign == nil && slices.Contains(typ.Foreign.Ancestors, of.FullName())
}

// mirrorsMapping reports whether the type mirrors a mapping. A series of pandas has keys, but is none.
func (typ *Type) mirrorsMapping() bool {
	return typ.Foreign != nil && slices.Contains(typ.Foreign.Ancestors, "collections.abc.Mapping")
}

// addToList is x += y. As in CPython, a library's object may do the sum itself: an array adds item by item.
func (t *Thread) addToList(x *List, y Value) (Value, error) {
	typ := y.Type()
	if typ.Foreign != nil && !typ.mirrorsSubtype(ListType) && !typ.mirrorsSubtype(TupleType) && !typ.mirrorsSubtype(StringType) {
		z, err := t.CallSpecial(y, operators[Add].reflected, x)
		if err != nil || z != nil && z != NotImplemented {
			return z, err
		}
	}
	return x, t.Extend(x, y)
}

// ScalarMethods gives the method of a name that a number would have if it were one of NumPy's
// scalars, or nil. A thread may have one as its [Local].
type ScalarMethods func(t *Thread, number Value, name string) (Value, error)

// lastAttr is x.name once all else has failed.
func (t *Thread) lastAttr(x Value, name string) (Value, error) {
	if is[Int](x) || is[*BigInt](x) || is[Float](x) || is[Bool](x) {
		if find := *Local[ScalarMethods](t); find != nil {
			if method, err := find(t, x, name); method != nil || err != nil {
				return method, err
			}
		}
	}
	return nil, t.noAttribute(x, name)
}

// LocalCopy returns a dict, a list or a set with the items of a proxy for such a container, for
// operations that go by their operands' Go types. It returns any other value as it is.
func (t *Thread) LocalCopy(x Value) (Value, error) {
	switch typ := x.Type(); {
	case typ.Foreign == nil:
	case typ.mirrorsMapping():
		d := new(Dict)
		return d, t.Update(d, x, nil)
	case typ.mirrorsSubtype(SetType), typ.mirrorsSubtype(FrozenSetType):
		items, err := t.NewList(x)
		if err != nil {
			return nil, err
		}
		return t.NewSet(items)
	case typ.mirrorsSubtype(ListType), typ.mirrorsSubtype(TupleType), typ.mirrorsSubtype(DequeType):
		return t.NewList(x)
	}
	return x, nil
}
