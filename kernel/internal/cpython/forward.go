package cpython

import (
	"slices"

	"hypergame/kernel/internal/cell/object"
)

// A forwarder is a method of a mirror.
type forwarder struct {
	name string
	call method
}

type method func(t *object.Thread, x object.Value, args object.Tuple, kwargs []object.Keyword) (object.Value, error)

var _ object.Binder = (*forwarder)(nil)

func (*forwarder) Type() *object.Type { return object.BuiltinFunctionType }
func (f *forwarder) Name() string     { return f.name }
func (*forwarder) BindsSelf() bool    { return true }

func (f *forwarder) Call(t *object.Thread, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
	if len(args) == 0 || f.name != "__new__" && !IsProxy(args[0]) {
		return nil, object.Errorf("TypeError", "%s is a method of a library's objects, and of no others", f.name)
	}
	return f.call(t, args[0], args[1:], kwargs)
}

// askAbout has the child of a proxy do an operation on it.
func askAbout(t *object.Thread, operation string, x object.Value, args ...object.Value) (object.Value, error) {
	return handleOf(x).child.ask(t, operation, append(object.Tuple{x}, args...)...)
}

func forwardOperation(operation string) *forwarder {
	return &forwarder{operation, func(t *object.Thread, x object.Value, args object.Tuple, _ []object.Keyword) (object.Value, error) {
		return askAbout(t, operation, x, args...)
	}}
}

func forwardAttribute(name string) *object.Property {
	get := &forwarder{name, func(t *object.Thread, x object.Value, _ object.Tuple, _ []object.Keyword) (object.Value, error) {
		return askAbout(t, "getattr", x, object.String(name))
	}}
	return &object.Property{Get: get, Set: object.None, Delete: object.None, Doc: object.None}
}

func forwardMethod(name string) *forwarder {
	return &forwarder{name, func(t *object.Thread, x object.Value, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
		return callProxyMethod(t, x, name, args, kwargs)
	}}
}

// callProxyMethod is x.name(args). With simple arguments that takes one request. Any others must not
// be sent before it is known that the attribute is no function of ours.
func callProxyMethod(t *object.Thread, x object.Value, name string, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
	if len(kwargs) == 0 && areSimple(args) {
		return askAbout(t, "call_method", x, append(object.Tuple{object.String(name)}, args...)...)
	}
	bound, err := askAbout(t, "getattr", x, object.String(name))
	if err != nil {
		return nil, err
	}
	return t.Apply(bound, args, kwargs)
}

// areSimple reports whether all are ints, floats, strings or proxies.
func areSimple(values object.Tuple) bool {
	for _, v := range values {
		switch v.(type) {
		case object.Int, object.Float, object.String:
		default:
			if !IsProxy(v) {
				return false
			}
		}
	}
	return true
}

func forwardSpecial(name string) *forwarder {
	switch name {
	case "__call__":
		return &forwarder{name, call}
	case "__hash__":
		return &forwarder{name, hash}
	case "__instancecheck__":
		return &forwarder{name, isInstance}
	case "__subclasscheck__":
		return &forwarder{name, isSubclass}
	}
	return &forwarder{name, func(t *object.Thread, x object.Value, args object.Tuple, _ []object.Keyword) (object.Value, error) {
		if len(args) == 1 && object.ToRat(object.Unwrap(x)) != nil {
			if _, ok := args[0].(operand); ok { // which takes the number exactly, where the library would take it as a float
				return object.NotImplemented, nil
			}
		}
		if name == "__deepcopy__" { // whose memo is of no use there
			args = object.Tuple{object.None}
		}
		return special(t, name, x, args...)
	}}
}

func special(t *object.Thread, name string, x object.Value, args ...object.Value) (object.Value, error) {
	return handleOf(x).child.ask(t, "special", append(object.Tuple{object.String(name), x}, args...)...)
}

func call(t *object.Thread, f object.Value, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
	names := make(object.Tuple, len(kwargs))
	all := slices.Concat(object.Tuple{f, names}, args)
	for i, k := range kwargs {
		names[i] = object.String(k.Name)
		all = append(all, k.Value)
	}
	return handleOf(f).child.ask(t, "call", all...)
}

// hash gets an int, or else a plain value that has the same hash.
func hash(t *object.Thread, x object.Value, _ object.Tuple, _ []object.Keyword) (object.Value, error) {
	result, err := special(t, "__hash__", x)
	if err != nil || object.IsInt(result) {
		return result, err
	}
	h, err := t.Hash(result)
	return object.Int(h), err
}

// isInstance sends only the type of a value of ours, which may be large or unable to cross.
func isInstance(t *object.Thread, class object.Value, args object.Tuple, _ []object.Keyword) (object.Value, error) {
	x := args[0]
	switch {
	case object.TypeOf(x) == class:
		return object.True, nil
	case IsProxy(x):
		return special(t, "__instancecheck__", class, x)
	}
	return isSubclass(t, class, object.Tuple{x.Type()}, nil)
}

func isSubclass(t *object.Thread, class object.Value, args object.Tuple, _ []object.Keyword) (object.Value, error) {
	if typ, ok := args[0].(*object.Type); ok && !typ.IsClass() {
		if module, _ := sharedName(t, typ); module == "" {
			return object.False, nil
		}
	}
	return special(t, "__subclasscheck__", class, args[0])
}

// newException is __new__ for the mirror of an exception, and for a cell's classes that inherit from one.
func newException(t *object.Thread, class object.Value, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
	if IsProxy(class) {
		return call(t, class, args, kwargs)
	}
	typ, ok := class.(*object.Type)
	if !ok {
		return nil, object.Want("a class", class)
	}
	return object.NewException(typ, args...), nil
}

// refuseSubclass is __new__ for the mirror of a metaclass.
func refuseSubclass(_ *object.Thread, _ object.Value, args object.Tuple, _ []object.Keyword) (object.Value, error) {
	base := "a class"
	if len(args) == 3 {
		bases, _ := args[1].(object.Tuple)
		if i := slices.IndexFunc(bases, IsProxy); i >= 0 {
			base = bases[i].(*object.Type).Name()
		}
	}
	return nil, object.Errorf("TypeError", "a class cannot inherit from %s, which lives in CPython: keep one in an attribute instead", base)
}

// items is list(x) in one request.
func items(t *object.Thread, x object.Value) (*object.List, error) {
	result, err := askAbout(t, "items", x)
	if err != nil {
		return new(object.List), err
	}
	return result.(*object.List), nil
}

// iterateInChunks is __iter__ for an array or a list. It reads ahead, in chunks that double. Any
// other message may have changed the items, so after one it starts again with a single item.
func iterateInChunks(_ *object.Thread, x object.Value, _ object.Tuple, _ []object.Keyword) (object.Value, error) {
	const maxChunk = 1 << 14
	c := handleOf(x).child
	var ahead []object.Value
	next, size, sent := 0, 0, -1
	ended := false
	return object.NewIterator(func(t *object.Thread) (object.Value, error) {
		if c.sent != sent {
			ahead, size = nil, 0
		}
		if len(ahead) == 0 && !ended {
			size = min(max(2*size, 1), maxChunk)
			chunk, err := askAbout(t, "chunk", x, object.MakeInt(next), object.MakeInt(size))
			if err != nil {
				return nil, err
			}
			ahead = chunk.(*object.List).Items
			sent = c.sent
			ended = len(ahead) == 0
		}
		if ended {
			return nil, nil
		}
		item := ahead[0]
		ahead = ahead[1:]
		next++
		return item, nil
	}), nil
}
