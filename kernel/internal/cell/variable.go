package cell

import (
	"slices"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hypergame/kernel/internal/cell/source"
)

// A namespace holds the globals of a notebook or of a loaded file. A name that
// is mentioned has a variable there, bound or not.
type namespace map[string]*variable

func (s *Session) variable(names namespace, name string) *variable {
	v := names[name]
	if v == nil {
		v = &variable{s: s, name: name, home: names}
		names[name] = v
	}
	return v
}

// A variable is a global, or a local that a closure captures. Rewritten code
// reads it as +v and writes it as v.value = x.
type variable struct {
	hidden
	s      *Session
	name   string
	home   namespace      // nil for a local
	value  starlark.Value // nil while unbound
	writes int

	// The last read, and the id of the pin under which it was made.
	seen   starlark.Value
	seenBy int
}

func (v *variable) Unary(syntax.Token) (starlark.Value, error) {
	if v.seen != nil && v.seenBy == v.s.pins.runningID {
		return v.seen, nil
	}
	value := v.latest()
	if p := v.s.pins.running; p != nil {
		value = p.read(v)
	}
	if value == nil {
		return nil, v.unbound()
	}
	v.seen, v.seenBy = value, v.s.pins.runningID
	return value, nil
}

// latest returns the value outside any pin, which may be a built-in, or nil.
func (v *variable) latest() starlark.Value {
	if v.value == nil && v.home != nil {
		return v.s.builtin(v.name)
	}
	return v.value
}

func (v *variable) set(value starlark.Value) {
	v.value, v.seen, v.seenBy = value, value, 0
	v.writes++
}

func (v *variable) unbound() error {
	if v.home == nil {
		return Errorf("NameError", "local variable %s referenced before assignment", v.name)
	}
	if advice, ok := source.Instead[v.name]; ok {
		return Errorf("NameError", "name %s is not defined; %s", v.name, advice)
	}
	names := v.s.names(v.home)
	for frame, i := v.s.thread.DebugFrame(0), 0; i < frame.NumLocals(); i++ {
		if local, _ := frame.Local(i); local.Name[0] != '$' {
			names = append(names, local.Name)
		}
	}
	return Errorf("NameError", "name %s is not defined%s", v.name, suggest(v.name, names))
}

func (v *variable) SetField(_ string, value starlark.Value) error {
	v.set(value)
	return nil
}

func (v *variable) Attr(string) (starlark.Value, error) { return nil, nil }
func (v *variable) AttrNames() []string                 { return nil }

// bound lists the names that have a value.
func (n namespace) bound() []string {
	return slices.DeleteFunc(sortedKeys(n), func(name string) bool { return n[name].value == nil })
}

// names lists the globals that have a value, and the built-ins.
func (s *Session) names(globals namespace) []string {
	return slices.Concat(globals.bound(), sortedKeys(s.library.index()), constants.Keys())
}
