package interp

import (
	"maps"
	"slices"

	"hypergame/kernel/internal/cell/object"
)

// A Namespace holds the globals of a notebook or of a loaded file. A name that
// is mentioned has a variable there, bound or not.
type Namespace map[string]*Variable

// Variable returns the variable of a name.
func (n Namespace) Variable(name string) *Variable {
	if n[name] == nil {
		n[name] = &Variable{name: name, global: true}
	}
	return n[name]
}

// Value returns what a name is bound to, or nil.
func (n Namespace) Value(name string) object.Value {
	if v := n[name]; v != nil {
		return v.value
	}
	return nil
}

// Define binds a name in a namespace that no code has seen yet.
func (n Namespace) Define(name string, value object.Value) { n.Variable(name).value = value }

// Names lists the names that are bound.
func (n Namespace) Names() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(n)), func(name string) bool { return n[name].value == nil })
}

// A Variable is a global, or a local that a closure captures.
type Variable struct {
	name    string
	value   object.Value // nil while unbound
	global  bool
	watched bool // whether a memo depends on it
	born    int  // how many views there had been

	// Of a global, for edit.go.
	boundBy *run         // that last bound it
	origin  *Variable    // that it was imported from, or nil
	class   *pinnedClass // or nil

	// The last read, and the view in which it was made.
	seen   object.Value
	seenIn int
}

func (v *Variable) String() string { return v.name }

var variableType = object.NewType("variable")

// Type implements [object.Value], so that a register can hold a variable.
func (*Variable) Type() *object.Type { return variableType }

// A view is how variables are read. Within one, only a variable's first read
// costs more than a comparison.
type view struct {
	id   int
	pin  *Pinned // whose values hold, or nil
	memo *memo   // that depends on what is read, or nil
}

func (m *Machine) newView() int {
	m.views++
	return m.views
}

// Load returns the value of a variable, which may be a built-in, or nil.
func (m *Machine) Load(v *Variable) object.Value {
	if !m.current(v) {
		v.seen = m.Peek(v)
		v.seenIn = m.id
		if m.memo != nil && v.born < m.id {
			m.memo.depend(v, v.seen)
		}
	}
	return v.seen
}

// current reports whether the last read of a variable still holds.
func (m *Machine) current(v *Variable) bool { return v.seenIn == m.id && v.seen != nil }

// Peek is Load without a trace.
func (m *Machine) Peek(v *Variable) object.Value {
	if m.pin != nil {
		return m.pin.read(v)
	}
	return m.latest(v)
}

// latest is Peek outside any pin.
func (m *Machine) latest(v *Variable) object.Value {
	if v.value == nil && v.global {
		return m.Host.Builtin(v.name)
	}
	return v.value
}

// storesPlainly reports whether a Store would only set the value of a global. It costs no call.
func (m *Machine) storesPlainly(v *Variable) bool {
	inNoView := m.id == 0 && v.seenIn == 0 && m.pin == nil
	return inNoView && !v.watched && v.boundBy == m.cell && v.origin == nil && v.class == nil && m.exported == nil
}

// Store binds a variable, or for nil unbinds it.
func (m *Machine) Store(v *Variable, value object.Value) {
	if v.watched {
		m.epoch++
	}
	if p := m.pin; p != nil && p.values[v] != nil {
		p.saveVariable(v)
		p.values[v] = value
		p.version++
	} else if v.global {
		v.boundBy = m.cell
		v.origin = nil
		if m.exported != nil || v.class != nil {
			value = m.rebinding(v, value)
		}
	}
	v.value = value
	v.seen = value
	v.seenIn = m.id
	if m.id != 0 {
		v.seen = nil
	}
}
