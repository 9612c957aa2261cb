package object

import (
	"fmt"
	"slices"
	"strings"
	"unique"
)

// A Selector is the name of an attribute, ready to be looked up.
type Selector struct {
	Name string
	key  Value
	hash int64
	salt int64 // see newSalt

	isSpecial bool // whether it starts with two underscores
}

// Select returns the selector for a name.
func Select(name string) *Selector {
	name = unique.Make(name).Value() // equal names then mostly share their bytes, and compare at once
	return &Selector{name, String(name), hashString(name), newSalt(), strings.HasPrefix(name, "__")}
}

// withName calls f with the selector for a name that a cell has given.
func (*Thread) withName(name Value, f func(*Selector) error) error {
	text, ok := Unwrap(name).(String)
	if !ok {
		return Want("a string as the name of an attribute", name)
	}
	return f(Select(string(text)))
}

// StoreAttr is SetAttr where that is only a store into an instance, and reports whether it was.
// It notes the place of an attribute that was there before.
func (t *Thread) StoreAttr(self *Instance, name *Selector, value Value, cache *FieldCache) bool {
	class := self.class
	own := &self.Attributes
	if class.traits&intercepts != 0 || own.watcher != nil || class.traits&guarded != 0 && t.Lookup(class, name) != nil {
		return false
	}
	if i := own.findNamed(name); i >= 0 {
		own.entries[i].value = value
		t.OwnAttr(self, name, cache)
		return true
	}
	if len(own.entries) == cap(own.entries) || own.slots != nil || name.isSpecial || !class.hasSlotFor(name) {
		return false
	}
	own.pushUnindexed(dictEntry{value, name.key, name.hash})
	return true
}

func (typ *Type) hasSlotFor(name *Selector) bool {
	return typ.slots == nil || slices.Contains(typ.slots, name.Name)
}

// Attr is x.name.
func (t *Thread) Attr(x Value, name *Selector) (Value, error) {
	v, err := t.ordinaryAttr(x, name)
	if v != nil && err == nil {
		return v, nil
	}
	return t.MissingAttr(x, name, err)
}

// MissingAttr goes on with Attr after the ordinary search has found nothing, or has failed.
func (t *Thread) MissingAttr(x Value, name *Selector, err error) (Value, error) {
	if err == nil || Is(err, "AttributeError") {
		if fallback := t.special(x, specialGetAttr); fallback != nil {
			return t.callAttribute(fallback, x, Tuple{name.key}, nil)
		}
	}
	if err == nil {
		return t.lastAttr(x, name.Name)
	}
	return nil, err
}

// OptionalAttr is Attr, but returns nil in place of an AttributeError.
func (t *Thread) OptionalAttr(x Value, name *Selector) (v Value, err error) {
	if Special(x, specialGetAttr) != nil {
		v, err = t.Attr(x, name)
	} else {
		v, err = t.ordinaryAttr(x, name)
	}
	if Is(err, "AttributeError") {
		return nil, nil
	}
	return v, err
}

// ordinaryAttr is x.name without __getattr__. It returns nil if there is none.
func (t *Thread) ordinaryAttr(x Value, name *Selector) (Value, error) {
	class := x.Type()
	member := t.Lookup(class, name)
	if member != nil && class.traits&guarded != 0 && isDataDescriptor(member) {
		return t.bind(member, x, class)
	}
	var own Value
	var err error
	switch x := x.(type) {
	case *Instance:
		own = x.Attributes.Named(name)
		if own == nil && name.Name == "__dict__" && class.slots == nil {
			own = &x.Attributes
		}
	case *Type:
		own, err = t.classAttr(x, name)
	case *Super:
		own, err = t.superAttr(x, name)
	case Attributer:
		own, err = x.Attr(t.ctx, name.Name)
	}
	switch {
	case own != nil || err != nil:
		return own, err
	case member != nil:
		return t.bind(member, x, class)
	case name.Name == "__name__" && is[Callable](x) && !is[*Instance](x):
		return String(x.(Callable).Name()), nil
	}
	return t.rareMethod(x, name)
}

func (t *Thread) classAttr(class *Type, name *Selector) (Value, error) {
	member := t.Lookup(class, name)
	if member == nil {
		member = t.rareMember(class, name)
	}
	if member != nil {
		return t.bind(member, nil, class)
	}
	if constructor, ok := class.Constructor().(Attributer); ok {
		return constructor.Attr(t.ctx, name.Name)
	}
	return nil, nil
}

// rareMember looks among the attributes of built-in types that are written in Python.
func (t *Thread) rareMember(class *Type, name *Selector) Value {
	if t.RareMethods == nil {
		return nil
	}
	for _, owner := range class.mro {
		if all := t.RareMethods(owner); all != nil && all.Named(name) != nil {
			return all.Named(name)
		}
	}
	return nil
}

func (t *Thread) rareMethod(x Value, name *Selector) (Value, error) {
	if member := t.rareMember(x.Type(), name); member != nil {
		return t.bind(member, x, x.Type())
	}
	return nil, nil
}

// Method prepares the call x.name(…) without making a [Bound]. If unbound is true, the
// function wants x as its first argument.
func (t *Thread) Method(x Value, name *Selector) (function Value, unbound bool, err error) {
	switch self := x.(type) {
	case *Instance:
		if self.Attributes.Named(name) == nil {
			function = t.Lookup(self.class, name)
		}
	case *List, *Dict, *Set, String, Tuple, Int:
		function = t.Lookup(x.Type(), name)
	}
	if m, ok := function.(*Method); ok && m.owner != nil && !x.Type().IsSubtype(m.owner) {
		function = nil
	}
	if is[Binder](function) {
		return function, true, nil
	}
	function, err = t.Attr(x, name)
	return function, false, err
}

// CallMethod is x.name(args).
func (t *Thread) CallMethod(x Value, name *Selector, args Tuple, kwargs []Keyword) (Value, error) {
	function, unbound, err := t.Method(x, name)
	if err != nil {
		return nil, err
	}
	if unbound {
		return t.callAttribute(function, x, args, kwargs)
	}
	return t.Apply(function, args, kwargs)
}

// SetAttr is x.name = value, or for a nil value del x.name.
func (t *Thread) SetAttr(x Value, name *Selector, value Value) error {
	if self, ok := x.(*Instance); ok && self.class.traits&intercepts == 0 && value != nil {
		return t.setInstanceAttr(self, name, value)
	}
	if hook := t.special(x, specialDelAttr); value == nil && hook != nil && !is[*Method](hook) {
		_, err := t.callAttribute(hook, x, Tuple{name.key}, nil)
		return err
	}
	if hook := t.special(x, specialSetAttr); value != nil && hook != nil && hook != objectSetAttr {
		_, err := t.callAttribute(hook, x, Tuple{name.key, value}, nil)
		return err
	}
	return t.setOrdinaryAttr(x, name, value)
}

// setOrdinaryAttr is object.__setattr__, or for a nil value object.__delattr__.
func (t *Thread) setOrdinaryAttr(x Value, name *Selector, value Value) error {
	switch x := x.(type) {
	case *Instance:
		return t.setInstanceAttr(x, name, value)
	case *Type:
		return t.setClassAttr(x, name, value)
	case AttrSetter:
		return x.SetAttr(t.ctx, name.Name, value)
	}
	if member, ok := x.Type().Lookup(name).(*Getter); ok && member.set != nil {
		return member.set(t, x, value)
	}
	return Errorf("AttributeError", "the attributes of a value of type %s cannot be changed: keep %s in a variable or a dict", x.Type(), name.Name)
}

func (t *Thread) setInstanceAttr(x *Instance, name *Selector, value Value) error {
	if x.class.traits&guarded != 0 {
		if member := t.Lookup(x.class, name); isDataDescriptor(member) {
			return t.setThrough(member, x, name.Name, value)
		}
	}
	if !x.class.hasSlotFor(name) {
		return Errorf("AttributeError", "%s has no attribute %s, and no room for more", x.class, name.Name)
	}
	if name.Name == "__class__" || name.Name == "__dict__" {
		return Errorf("NotImplementedError", "%s cannot be assigned to here", name.Name)
	}
	if x.Attributes.Len() >= fewFields && x.class.isClass {
		x.class.manyFields = true
	}
	return t.setMember(x, &x.Attributes, name, value)
}

func (t *Thread) setClassAttr(class *Type, name *Selector, value Value) error {
	if !class.isClass {
		return Errorf("TypeError", "the attributes of the built-in type %s cannot be changed", class)
	}
	if member := class.Type().Lookup(name); isDataDescriptor(member) {
		return t.setThrough(member, class, name.Name, value)
	}
	if advice, ok := unsupportedMethods[name.Name]; ok {
		return Errorf("TypeError", "a class cannot have %s here: %s", name.Name, advice)
	}
	class.gainTraits(name.Name, value)
	if value == nil || class.Attributes.Named(name) == nil || name.isSpecial || isDataDescriptor(value) {
		defer layoutEpoch.Add(1)
	}
	return t.setMember(class, &class.Attributes, name, asMember(value))
}

// setMember assigns to or deletes one of x's own attributes.
func (t *Thread) setMember(x Value, own *Dict, name *Selector, value Value) error {
	i := own.findNamed(name)
	if i < 0 && value == nil {
		return t.noAttribute(x, name.Name)
	}
	own.changing(own, i < 0)
	switch {
	case value == nil:
		own.remove(i)
	case i < 0:
		return own.push(t, dictEntry{value, name.key, name.hash})
	default:
		own.entries[i].value = value
	}
	return nil
}

// A missingAttribute makes its message late, since it is often caught.
type missingAttribute struct {
	x     Value
	name  string
	names func() []string
}

// instead has advice for attributes that other tools have, as "type.name".
var instead = map[string]string{"graph.nodes": "write G.positions", "graph.edges": "write G.moves"}

func (e missingAttribute) Error() string {
	owner := e.x.Type().name
	if class, ok := e.x.(*Type); ok {
		owner = "the class " + class.name
	}
	start := owner + " has no attribute " + e.name
	if advice, ok := instead[owner+"."+e.name]; ok {
		return start + "; " + advice
	}
	names := slices.DeleteFunc(e.names(), func(name string) bool { return strings.HasPrefix(name, "_") })
	if fn, ok := e.x.(Callable); ok && len(names) == 0 && !is[*Instance](fn) && !is[*Type](fn) {
		return fmt.Sprintf("%s; %s is a function, so call it first, as in %[2]s(...).%s", start, fn.Name(), e.name)
	}
	advice := Suggest(e.name, names)
	if advice == "" && 0 < len(names) && len(names) <= 12 {
		advice = "; it has " + strings.Join(names, ", ")
	}
	return start + advice
}

func (t *Thread) noAttribute(x Value, name string) error {
	return &namedError{"AttributeError", missingAttribute{x, name, func() []string { return t.AttrNames(x) }}}
}

// AttrNames lists the attributes of x in order. It runs no code of a class.
func (t *Thread) AttrNames(x Value) (names []string) {
	add := func(d *Dict) {
		for key := range d.Entries {
			if name, ok := key.(String); ok {
				names = append(names, string(name))
			}
		}
	}
	class := x.Type()
	switch x := x.(type) {
	case *Instance:
		add(&x.Attributes)
	case *Type:
		class = x
		if constructor, ok := x.Constructor().(Attributer); ok {
			names = constructor.AttrNames()
		}
	case Attributer:
		names = slices.Clone(x.AttrNames())
	}
	for _, owner := range class.mro {
		add(&owner.Attributes)
		if t.RareMethods != nil && t.RareMethods(owner) != nil {
			add(t.RareMethods(owner))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
