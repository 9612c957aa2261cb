package interp

import (
	"fmt"
	"slices"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

// A Rebuilder makes functions again in another process. It compiles each text
// once. The zero value is ready.
type Rebuilder struct{ compiled map[string]*code.Code }

// Function returns the function that stands at a place in a unit's text. It gets
// globals of its own: the variables are those that [References] lists, which are
// matched by name, and the defaults are by parameter.
func (r *Rebuilder) Function(m *Machine, u Unit, at syntax.Pos, variables []*Variable, defaults []object.Value) (*Function, error) {
	if r.compiled[u.Code] == nil {
		cell, err := syntax.Parse(u.Code)
		if err != nil {
			return nil, err
		}
		if r.compiled == nil {
			r.compiled = map[string]*code.Code{}
		}
		r.compiled[u.Code], err = code.Compile(cell, nil)
		if err != nil {
			return nil, err
		}
	}
	found := functionAt(r.compiled[u.Code], at)
	if found == nil || len(variables) != len(found.Globals)+len(found.Free) {
		return nil, fmt.Errorf("%s has no such function", u.Name)
	}
	u.Globals = Namespace{}
	var cells []object.Value
	unused := slices.Clone(variables)
	for _, b := range slices.Concat(found.Globals, found.Free) {
		i := slices.IndexFunc(unused, func(v *Variable) bool { return v.name == b.Name })
		if i < 0 {
			return nil, fmt.Errorf("the function %s has come without its variable %s", found.Name, b.Name)
		}
		if b.Global {
			u.Globals[b.Name] = unused[i]
		} else {
			cells = append(cells, unused[i])
		}
		unused = slices.Delete(unused, i, i+1)
	}
	return &Function{program: m.link(&u, found), m: m, cells: cells, defaults: defaults}, nil
}

func functionAt(within *code.Code, at syntax.Pos) *code.Code {
	for _, site := range within.Sites {
		if site.Code == nil {
			continue
		}
		if site.Code.Pos == at && site.Code.Comprehension == nil {
			return site.Code
		}
		if found := functionAt(site.Code, at); found != nil {
			return found
		}
	}
	return nil
}

// NewVariable returns a variable that awaits [Variable.Restore]. Until then no
// built-in shows through it, so a pin takes its value at the first use.
func NewVariable(name string) *Variable { return &Variable{name: name} }

// Restore gives a new variable its value, which may be nil.
func (v *Variable) Restore(value object.Value, global bool) {
	v.value = value
	v.global = global
}

// IsGlobal reports whether v belongs to a namespace, and not to a closure.
func (v *Variable) IsGlobal() bool { return v.global }

// Traced returns an error as if it had passed through some frames.
func Traced(err error, frames []Frame) error { return &Traceback{error: err, Frames: frames} }

// Remembering reports whether the code that is running is a rule or a cached
// function, whose result may serve again without a call.
func (m *Machine) Remembering() bool { return m.pin != nil || m.memo != nil }
