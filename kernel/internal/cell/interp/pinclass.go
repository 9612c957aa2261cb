package interp

import (
	"strings"

	"hypergame/kernel/internal/cell/object"
)

// This file has what pins must know about classes and instances.

// A pinnedClass is a class that a pin has read from a global.
type pinnedClass struct {
	*object.Type
	boundBy *run
}

// keepClass returns what a global is to be bound to in place of a new class.
//
// Rules that were pinned with a class would not recognise the instances of a new one. So if a
// cell runs again and defines the same class, and nothing else has got hold of any part of the
// new one, the old one stays.
func (m *Machine) keepClass(v *Variable, class *object.Type) *object.Type {
	old := v.class
	isRerun := m.pin == nil && !m.InFunction() && len(m.calls) > 0 && old.boundBy != m.cell && old.boundBy.ID == m.cell.ID
	isStatement := v.origin == nil && class.FullName() == class.Module()+"."+v.name
	if !isRerun || !isStatement || class == old.Type || strings.Contains(m.cell.Code, "__subclasses__") {
		return class
	}
	c := newComparison(m, nil)
	if !c.equivalent(old.Type, class) || m.reachesAny(c.partners) {
		return class
	}
	for _, part := range c.partners {
		if cached, ok := part.(*Cached); ok {
			cached.memo = memo{} // as the new one's is
		}
	}
	old.boundBy = m.cell // a loop still makes a new class each time
	return old.Type
}

// reachesAny reports whether the globals of the running code lead to one of the keys of a map.
func (m *Machine) reachesAny(objects map[object.Value]object.Value) (found bool) {
	var globals []object.Value
	for _, v := range m.calls[len(m.calls)-1].unit.Globals {
		globals = append(globals, v)
	}
	Walk(globals, func(v *Variable) object.Value { return v.value }, func(x object.Value) bool {
		found = found || objects[x] != nil
		return !found
	})
	return found
}

// Include pins a class whose instances the functions are given, and reports whether it is new to them.
func (p *Pinned) Include(class *object.Type) bool {
	if p.reached[class] {
		return false
	}
	p.take(Reference{class.Name(), class}, p.m.latest)
	return true
}

// An addition is an attribute that a pinned instance is getting. The watcher is told beforehand,
// so it is checked later.
type addition struct {
	to    *object.Instance
	index int
	name  string // that leads to the instance
}

// noteInstance remembers v if it is an instance, or its receiver if it is a method.
func (p *Pinned) noteInstance(v object.Value) {
	if method, ok := v.(*object.Bound); ok {
		v = method.Receiver
	}
	if x, ok := v.(*object.Instance); ok {
		p.instances[&x.Attributes] = x
	}
}

// awaitAttribute reports whether a container that is about to grow is a noted instance's attributes.
func (p *Pinned) awaitAttribute(container object.Value, name string) bool {
	attributes, _ := container.(*object.Dict)
	x := p.instances[attributes]
	if x != nil {
		p.additions = append(p.additions, addition{x, attributes.Len(), name})
	}
	return x != nil
}

// checkAdditions allows an instance to keep what the library has made from it, as in
// self.rules = ruleset(self.moves). Any other attribute is a change.
func (p *Pinned) checkAdditions() {
	for _, a := range p.additions {
		keys := a.to.Attributes.Keys()
		if a.index >= len(keys) {
			continue
		}
		name, _ := keys[a.index].(object.String)
		selector := object.Select(string(name))
		if p.err == nil && (a.to.Type().Lookup(selector) != nil || !isOpaque(a.to.Attributes.Named(selector))) {
			p.err = changedInPlace(a.name)
		}
	}
	p.additions = nil
}

// isOpaque reports whether a value is one of the library's, which has no part that a pin watches.
func isOpaque(v object.Value) bool {
	switch v.(type) {
	case object.Mutable, object.Holder, object.Iterator, *Function, *Cached, *Module:
		return false
	}
	return object.Address(v) != 0 && !isValueLike(v) && v.Type() != object.BuiltinFunctionType
}
