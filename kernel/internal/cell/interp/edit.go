package interp

import (
	"slices"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// This file notices when a cell or a file is edited and run again, and so changes what some
// pinned functions have read. Any other rebinding leaves them as they were.

// A run is one of a cell or a file.
type run struct {
	repl.Cell
	isFile bool
}

// edits reports whether a run replaces an earlier one with other code. A file runs again only
// if it has been edited, or one that it imports.
func (r *run) edits(earlier *run) bool {
	return r.ID == earlier.ID && r != earlier && (r.isFile || r.Code != earlier.Code)
}

// A dependency is a global that was pinned, as it then stood.
type dependency struct {
	variable *Variable
	value    object.Value
	boundBy  *run
	checked  *run // that last bound it to an equivalent value
}

// Begin says which cell runs from now on.
func (m *Machine) Begin(cell repl.Cell) { m.cell = &run{Cell: cell} }

func (p *Pinned) dependOn(global *Variable) {
	for _, v := range global.sources() {
		if !v.global || v.boundBy == nil || v.boundBy.ID == "" {
			continue
		}
		p.dependencies = append(p.dependencies, dependency{v, v.value, v.boundBy, v.boundBy})
		if class, ok := v.value.(*object.Type); ok && class.IsClass() {
			v.class = &pinnedClass{class, v.boundBy}
		}
	}
}

// NamedIn has p depend on the globals that hold the functions and classes that it has reached, too.
func (p *Pinned) NamedIn(globals Namespace) {
	for _, v := range globals {
		if _, pinned := p.values[v]; !pinned && is[object.Callable](v.value) && (p.reached[v.value] || slices.Contains(p.roots, v.value.(object.Callable))) {
			p.dependOn(v)
		}
	}
}

// Err returns an error if what the functions read has been changed in place, or by
// an edit of the cell or the file that defined it.
func (p *Pinned) Err() error {
	if p.additions != nil {
		p.checkAdditions()
	}
	for i := 0; p.err == nil && i < len(p.dependencies); i++ {
		d := &p.dependencies[i]
		now := d.variable.boundBy
		if now == d.checked {
			continue
		}
		d.checked = now
		if !now.edits(d.boundBy) || newComparison(p.m, p.original.containers).equivalent(d.value, d.variable.value) {
			continue
		}
		place := "the cell that defines " + d.variable.name
		if now.isFile {
			place = now.Name + ", which defines " + d.variable.name + ","
		}
		p.err = object.Errorf("RuntimeError", "%s was edited after the rules that use it were fixed: make the ruleset again", place)
	}
	return p.checkExternals()
}

// rebinding does the rare work of [Machine.Store] for a global, and returns the value to bind.
func (m *Machine) rebinding(v *Variable, value object.Value) object.Value {
	if from := m.exported; from != nil && object.Identical(from.value, value) {
		v.origin = from
	}
	m.exported = nil
	if class, ok := value.(*object.Type); ok && v.class != nil {
		return m.keepClass(v, class)
	}
	return value
}
