package interp

import (
	"slices"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// Reload calls exec, which runs a module's file for the first time or again. The module keeps
// its variables, so that pins and memos notice what changes, but they start unbound. If exec
// fails they are all as they were. No pin or memo sees what the file reads.
func (m *Machine) Reload(module *Module, file repl.Cell, exec func() error) error {
	defer func(outer view, cell *run) { m.view, m.cell = outer, cell }(m.view, m.cell)
	file.ID = "file " + file.Name
	m.view = view{}
	m.cell = &run{Cell: file, isFile: true}
	before := map[string]Variable{}
	for name, v := range module.Globals {
		before[name] = *v
		if !module.HasSubmodule(name) {
			m.Store(v, nil)
		}
	}
	err := exec()
	if err == nil {
		return nil
	}
	for name, v := range module.Globals {
		old := before[name]
		v.value = old.value
		v.seen = nil
		v.origin = old.origin
		if old.boundBy != nil {
			v.boundBy = old.boundBy
		}
	}
	m.epoch++
	return err
}

// HasSubmodule reports whether a package's member is the module in its folder that has this name.
func (module *Module) HasSubmodule(name string) bool {
	inner, ok := module.Globals.Value(name).(*Module)
	return ok && inner.Name == module.Name+"."+name
}

// Export returns a member of a module, or nil, for an import that is about to bind it.
func (m *Machine) Export(module *Module, name string) object.Value {
	v := module.Globals[name]
	switch {
	case v == nil || v.value == nil:
		return nil
	case module.Hidden:
		return v.value
	}
	m.exported = v
	return m.Load(v)
}

// InFunction reports whether the code that is running is within a function or a class.
func (m *Machine) InFunction() bool {
	return len(m.calls) > 0 && m.calls[len(m.calls)-1].Func.Name != ""
}

// sources lists a global, the variable that it was imported from if that still has its value, and so on.
func (v *Variable) sources() []*Variable {
	all := []*Variable{v}
	for v.origin != nil && object.Identical(v.value, v.origin.value) && !slices.Contains(all, v.origin) {
		v = v.origin
		all = append(all, v)
	}
	return all
}

// Source returns the text of the cell or the file in which a global got its value, or "".
func (v *Variable) Source() string {
	all := v.sources()
	if by := all[len(all)-1].boundBy; by != nil {
		return by.Code
	}
	return ""
}
