package interp

import (
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// This file notices when a cell is edited and run again, and so changes what some
// pinned functions have read. Any other rebinding leaves them as they were.

// A dependency is a global that was pinned, as it then stood.
type dependency struct {
	variable *Variable
	value    object.Value
	boundBy  *repl.Cell
	checked  *repl.Cell // the run that last bound it to an equivalent value
}

// Begin says which cell runs from now on.
func (m *Machine) Begin(cell repl.Cell) { m.cell = &cell }

func (p *Pinned) dependOn(v *Variable) {
	if v.global && v.boundBy != nil && v.boundBy.ID != "" {
		p.dependencies = append(p.dependencies, dependency{v, v.value, v.boundBy, v.boundBy})
	}
}

// NamedIn has p depend on the globals that hold its functions, too.
func (p *Pinned) NamedIn(globals Namespace) {
	for _, v := range globals {
		if f, ok := v.value.(object.Callable); ok && slices.ContainsFunc(p.roots, func(root object.Callable) bool { return object.Identical(root, f) }) {
			p.dependOn(v)
		}
	}
}

// Err returns an error if what the functions read has been changed in place, or by
// an edit of the cell that defined it.
func (p *Pinned) Err() error {
	for i := 0; p.err == nil && i < len(p.dependencies); i++ {
		d := &p.dependencies[i]
		now := d.variable.boundBy
		if now == d.checked {
			continue
		}
		d.checked = now
		edited := now.ID == d.boundBy.ID && now.Code != d.boundBy.Code
		if edited && !p.equivalent(d.value, d.variable.value, 0) {
			p.err = object.Errorf("RuntimeError", "the cell that defines %s was edited after the rules that use it were fixed: "+
				"make the ruleset again", d.variable.name)
		}
	}
	return p.err
}

// equivalent reports whether a pinned value and a new one surely mean the same. They
// do if they are equal data, or functions with the same text and closure.
func (p *Pinned) equivalent(old, now object.Value, depth int) bool {
	const maxDepth = 12 // which also ends a cycle of closures
	if object.Identical(old, now) {
		return true
	}
	if old == nil || now == nil || old.Type().Name() != now.Type().Name() || depth > maxDepth {
		return false
	}
	all := func(xs, ys []object.Value) bool {
		return slices.EqualFunc(xs, ys, func(x, y object.Value) bool { return p.equivalent(x, y, depth+1) })
	}
	if container, ok := old.(object.Mutable); ok && p.original.containers[container] != nil {
		old = p.original.containers[container] // a memo, before it was filled
	}
	switch x := old.(type) {
	case *Function:
		y, ok := now.(*Function)
		return ok && x.text() == y.text() && all(x.defaults, y.defaults) && all(x.cells, y.cells)
	case *Cached:
		y, ok := now.(*Cached)
		return ok && p.equivalent(x.Function, y.Function, depth+1)
	case *Variable:
		return p.equivalent(x.value, now.(*Variable).value, depth+1)
	case object.Tuple:
		y, ok := now.(object.Tuple)
		return ok && all(x, y)
	case *object.List:
		y, ok := now.(*object.List)
		return ok && all(x.Items, y.Items)
	case *object.Set:
		y, ok := now.(*object.Set)
		return ok && all(x.Keys(), y.Keys())
	case *object.Dict:
		y, ok := now.(*object.Dict)
		return ok && all(contents(x), contents(y))
	case *object.Range, object.Fraction:
		equal, err := p.m.Thread.Compare(object.Eq, old, now)
		return equal && err == nil
	}
	return false
}

// contents lists a dict's factory, keys and values.
func contents(d *object.Dict) []object.Value {
	all := []object.Value{d.Factory}
	for key, value := range d.Entries {
		all = append(all, key, value)
	}
	return all
}

// text returns the function as it was written.
func (f *Function) text() string { return strings.TrimSpace(f.unit.Code[f.Pos:f.End]) }
