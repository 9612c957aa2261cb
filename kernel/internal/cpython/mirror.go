package cpython

import (
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
)

// A mirror stands for a class of the child's, with two types of ours.
//
// The first is the class as a cell sees it. That is our own if we have it, as we have dict. For an
// exception it is an ordinary class with the mirrors of its bases, so that except finds it and a
// cell's class may inherit from it. Any other is a proxy itself, of the mirror of its metaclass.
//
// The second is the type of the proxies for its instances, which has the methods that forward.
type mirror struct {
	class, instances *object.Type

	methods     []string // its special ones
	isException bool
	isImmutable bool
}

// A description is what describe in operations.py gives.
type description struct{ *object.Dict }

func (d description) get(key string) object.Value { return d.Named(object.Select(key)) }
func (d description) text(key string) string      { return text(d.get(key)) }
func (d description) is(key string) bool          { return d.get("is_"+key) == object.True }

// mirrorOf returns the mirror of the class that has a number.
func (c *child) mirrorOf(t *object.Thread, number int64) (*mirror, error) {
	if m := c.mirrors[number]; m != nil {
		return m, nil
	}
	h := &handle{child: c, number: number}
	answer, err := c.query(t, "describe", h)
	if err != nil {
		return nil, err
	}
	d := description{answer.(*object.Dict)}
	m := &mirror{class: ownClass(t, d), methods: texts(d.get("methods")), isException: d.is("exception"), isImmutable: d.is("immutable")}
	if m.class == nil {
		m.class, err = newClass(t, h, d)
		if err != nil {
			return nil, err
		}
	}
	m.instances, err = m.newProxyClass(t, d)
	if err != nil {
		return nil, err
	}
	c.mirrors[number] = m
	return m, nil
}

// ownClass returns the class of ours that a description is of, or nil.
func ownClass(t *object.Thread, d description) *object.Type {
	module, name := d.text("module"), d.text("name")
	var own object.Value
	switch {
	case !d.is("member"):
	case module == "builtins" && name == "NoneType":
		own = object.None.Type()
	case module == "builtins":
		own = interp.From(t.Context()).Host.Builtin(name)
	case slices.Contains(sharedModules, module):
		if home, _ := stdlib.Import(t.Context(), module); home != nil { // nil after an error
			own = home.Globals.Value(name)
		}
	}
	class, ok := own.(*object.Type)
	if !ok {
		return nil
	}
	if shared, _ := sharedName(t, class); shared == "" {
		return nil
	}
	return class
}

// members are the attributes of a class that is being made.
type members map[string]object.Value

func (ms members) newClass(t *object.Thread, meta *object.Type, name string, bases ...*object.Type) (*object.Type, error) {
	class, err := object.NewClass(meta, name, bases)
	if err != nil {
		return nil, err
	}
	namespace := new(object.Dict)
	for name, member := range ms {
		if err := t.Put(namespace, object.String(name), member); err != nil {
			return nil, err
		}
	}
	return class, t.FillClass(class, namespace)
}

// newClass makes the first type of a mirror.
func newClass(t *object.Thread, h *handle, d description) (*object.Type, error) {
	ms := members{handleName.Name: h, "__module__": d.get("module"), "__qualname__": d.get("qualname")}
	meta := object.TypeType
	var bases []*object.Type
	if d.is("exception") {
		ms["__new__"] = &forwarder{"__new__", newException}
		for _, base := range d.get("exception_bases").(object.Tuple) {
			bases = append(bases, base.(*object.Type))
		}
	} else {
		m, err := h.child.mirrorOf(t, int64(d.get("metaclass").(object.Int)))
		if err != nil {
			return nil, err
		}
		meta = m.instances
	}
	if d.is("generic") {
		ms["__class_getitem__"] = forwardMethod("__class_getitem__")
	}
	class, err := ms.newClass(t, meta, d.text("name"), bases...)
	if err != nil {
		return nil, err
	}
	class.Foreign = &object.Foreign{Ancestors: texts(d.get("ancestors"))}
	return class, nil
}

// newProxyClass makes the second type of a mirror.
func (m *mirror) newProxyClass(t *object.Thread, d description) (*object.Type, error) {
	ancestors := texts(d.get("ancestors"))
	ms := members{
		"__getattr__": forwardOperation("getattr"),
		"__setattr__": forwardOperation("setattr"),
	}
	for _, name := range append(strings.Fields("__bytes__ __copy__ __deepcopy__ __delattr__ __dir__ __repr__ __str__"), m.methods...) {
		ms[name] = forwardSpecial(name)
	}
	for _, name := range texts(d.get("refused")) {
		ms[name] = object.None
	}
	if d.is("indexed") {
		ms["__iter__"] = &forwarder{"__iter__", iterateInChunks}
	}
	if slices.Contains(ancestors, "collections.abc.Mapping") { // by which our library knows one
		ms["keys"] = forwardMethod("keys")
	}
	inherited := []string{"__class__", "__dict__", "__doc__", "__module__"} // which would hide the object's own
	base := object.ObjectType
	switch {
	case m.isException:
		base = m.class
		inherited = append(inherited, "args", "code", "errno", "filename", "value")
		ms["__init__"] = &forwarder{"__init__", func(*object.Thread, object.Value, object.Tuple, []object.Keyword) (object.Value, error) {
			return object.None, nil // the child has done it
		}}
		ms["__str__"] = &forwarder{"__str__", func(_ *object.Thread, x object.Value, _ object.Tuple, _ []object.Keyword) (object.Value, error) {
			return object.String(handleOf(x).message), nil
		}}
	case d.is("metaclass"):
		base = object.TypeType
		inherited = append(inherited, "__bases__", "__mro__", "__subclasses__", "mro")
		ms["__new__"] = &forwarder{"__new__", refuseSubclass}
	}
	for _, name := range inherited {
		ms[name] = forwardAttribute(name)
	}
	class, err := ms.newClass(t, object.TypeType, d.text("name"), base)
	if err != nil {
		return nil, err
	}
	class.Foreign = &object.Foreign{Class: m.class, Ancestors: ancestors, Items: items, CallMethod: callProxyMethod, Display: display}
	return class, nil
}
