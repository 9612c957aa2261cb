package parcel

import (
	"fmt"
	"slices"
	"strings"

	compiled "hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/cell/syntax"
)

// functionKinds returns the kinds of functions and of what they refer to. A variable is written
// empty and gets its value later, so a function can be recursive.
func functionKinds() []Kind {
	variable := Plain("variable", PerPin,
		func(v *interp.Variable) []any { return []any{v.String()} },
		func(p Parts) any { return interp.NewVariable(p.Text(0)) })
	variable.Contents = readVariable
	variable.Fill = restoreVariable
	return []Kind{
		variable,
		For("function", PerPin, splitFunction, joinFunction),
		For("code", Copied, splitCode, func(d *Decoder, p Parts) (any, error) {
			c, offset := d.Place()
			return code{c, syntax.Pos(offset), p.Text(0), p.Text(1)}, nil
		}),
		For("cache", PerPin, splitCached, joinCached),
		Plain("module", PerPin, splitModule, joinModule),
	}
}

// splitCached encodes a function that has @cache, without the cached results. That is only right if
// they are still what the function returned.
func splitCached(e *Encoder, c *interp.Cached) ([]any, error) {
	if e.pin == nil && c.ResultChanged() {
		return nil, object.Errorf("RuntimeError", "a result of the cached function %s has been changed in place, which workers cannot share: "+
			"change a copy instead, and call %[1]s.cache_clear()", c.Name())
	}
	parts := []any{c.Function}
	if c.MaxSize >= 0 || hasAttributes(c.Attributes) {
		parts = append(parts, c.MaxSize)
	}
	if hasAttributes(c.Attributes) {
		parts = append(parts, functionAttributes{c.Own})
	}
	return parts, nil
}

func joinCached(d *Decoder, p Parts) (any, error) {
	c := interp.From(d).Cache(p[0].(object.Callable))
	if len(p) > 1 {
		c.MaxSize = p.Int(1)
	}
	if len(p) > 2 {
		c.Own = attributesOf(p[2])
	}
	return c, nil
}

func hasAttributes(a interp.Attributes) bool { return a.Own != nil && a.Own.Len() > 0 }

// splitModule gives the name and the variables of a module of the user's. Its path is left out,
// so that a key does not depend on where the notebook lies.
func splitModule(m *interp.Module) []any {
	parts := []any{m.Name}
	for _, name := range m.Globals.Names() {
		if name != "__file__" {
			parts = append(parts, m.Globals[name])
		}
	}
	return parts
}

func joinModule(p Parts) any {
	m := &interp.Module{Name: p.Text(0), Globals: interp.Namespace{}}
	for _, v := range As[*interp.Variable](p[1:]) {
		m.Globals[v.String()] = v
	}
	return m
}

// readVariable gives the contents of a variable: whether it is global, and its value if it has one.
func readVariable(e *Encoder, x any) ([]any, error) {
	v := x.(*interp.Variable)
	value, err := peek(interp.From(e), e.pin, v)
	if value == nil {
		return []any{v.IsGlobal()}, err
	}
	return []any{v.IsGlobal(), value}, err
}

// peek returns the value of v through a pin, or its current value if the pin is nil. The value is
// nil if v is unbound.
func peek(m *interp.Machine, pin *interp.Pinned, v *interp.Variable) (value object.Value, err error) {
	if pin == nil {
		return m.Peek(v), nil
	}
	err = pin.Run(func() error {
		value = m.Peek(v)
		return nil
	})
	return value, err
}

func restoreVariable(_ *Decoder, x any, p Parts) error {
	var value object.Value
	if len(p) > 1 {
		value = p[1].(object.Value)
	}
	x.(*interp.Variable).Restore(value, p.Bool(0))
	return nil
}

// code is the source of a function. Only the name and the digest are written as parts, so moving
// the function or editing its comments does not change the digest of a parcel.
type code struct {
	Cell
	at           syntax.Pos
	name, digest string
}

func splitCode(e *Encoder, c code) ([]any, error) {
	e.Place(c.Cell, int(c.at))
	return []any{c.name, c.digest}, nil
}

func codeOf(f *interp.Function) code {
	tree, unit := f.Source()
	return code{Cell{unit.Cell, unit.Hidden}, tree.Pos, tree.Name, codeDigest(unit.Code, int(tree.Pos), int(tree.End))}
}

// inspect records the modules and attributes that c and its nested functions name. It refuses code
// that would behave differently in a worker.
func (e *Encoder) inspect(c *compiled.Code) error {
	for _, site := range c.Sites {
		if site.Name == "__subclasses__" {
			return object.Errorf("TypeError", "a function that calls __subclasses__ cannot travel, as only the classes that it can reach do: "+
				"list them outside it")
		}
		if e.parcel.attributes == nil {
			e.parcel.attributes = map[string]bool{}
		}
		e.parcel.attributes[site.Name] = true
		if what := site.Import; what != nil {
			if what.File || !slices.Contains(stdlib.Modules(), what.From) {
				return object.Errorf("TypeError", "a function that imports a file or a library cannot travel: import %s outside it", what.From)
			}
			e.parcel.addMention(what.From, what.Name)
		}
		if site.Code == nil {
			continue
		}
		if err := e.inspect(site.Code); err != nil {
			return err
		}
	}
	return nil
}

// splitFunction gives the code, the number of variables, the variables sorted by name, the index
// and value of each default argument, and last the attributes, if there are any.
func splitFunction(e *Encoder, f *interp.Function) ([]any, error) {
	tree, unit := f.Source()
	if !unit.Hidden {
		if err := e.inspect(f.Code); err != nil {
			return nil, err
		}
	}
	bindings := slices.Concat(tree.Globals, tree.Free)
	// The sort is stable, so a global comes before a closure variable of the same name.
	slices.SortStableFunc(bindings, func(a, b *syntax.Binding) int { return strings.Compare(a.Name, b.Name) })
	parts := []any{codeOf(f), len(bindings)}
	for _, b := range bindings {
		parts = append(parts, f.Variable(b))
	}
	for i := range tree.Named {
		if value := f.Default(i); value != nil {
			parts = append(parts, i, value)
		}
	}
	if hasAttributes(f.Attributes) {
		parts = append(parts, functionAttributes{f.Own})
	}
	return parts, nil
}

func joinFunction(d *Decoder, p Parts) (any, error) {
	c := p[0].(code)
	end := 2 + p.Int(1) // of the variables
	var defaults []object.Value
	for i := end; i+1 < len(p); i += 2 {
		skipped := p.Int(i) - len(defaults) // parameters without a default
		defaults = append(defaults, make([]object.Value, skipped)...)
		defaults = append(defaults, p.Value(i+1))
	}
	m := interp.From(d)
	unit := interp.Unit{Cell: c.Cell.Cell, Hidden: c.Hidden}
	f, err := object.Local[interp.Rebuilder](&m.Thread).Function(m, unit, c.at, As[*interp.Variable](p[2:end]), defaults)
	if err != nil {
		return nil, err
	}
	if attributes, ok := p[len(p)-1].(functionAttributes); ok {
		f.Own = attributes.own
	}
	if !d.scope.anyEdition && codeOf(f) != c {
		return nil, fmt.Errorf("the text of the function %s is not the one that was sent", c.name)
	}
	return f, nil
}
