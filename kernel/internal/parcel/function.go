package parcel

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/cell/syntax"
)

func functionKinds() []Kind {
	variable := Plain("variable", Viewed,
		func(v *interp.Variable) []any { return []any{v.String()} },
		func(p Parts) any { return interp.NewVariable(p.Text(0)) })
	variable.Contents, variable.Fill = readVariable, restoreVariable
	return []Kind{
		variable,
		For("built-in", Copied, nameBuiltin, func(d *Decoder, p Parts) (any, error) {
			if v := builtin(d, p.Text(0), p.Text(1)); v != nil {
				return v, nil
			}
			return nil, fmt.Errorf("this version of hypergame has no %s", p.Text(1))
		}),
		For("function", Viewed, splitFunction, joinFunction),
		For("code", Copied, splitCode, func(d *Decoder, p Parts) (any, error) {
			c, offset := d.Place()
			return code{c, syntax.Pos(offset), p.Text(0), p.Text(1)}, nil
		}),
		For("cache", Viewed, splitCached,
			func(d *Decoder, p Parts) (any, error) { return interp.From(d).Cache(p[0].(object.Callable)), nil }),
		Plain("bound method", Copied,
			func(b *object.Bound) []any { return []any{b.Function, b.Receiver} },
			func(p Parts) any { return &object.Bound{Function: p[0].(object.Value), Receiver: p[1].(object.Value)} }),
	}
}

// splitCached leaves the memo behind, which is right only if it holds what the function gave.
func splitCached(e *Encoder, c *interp.Cached) ([]any, error) {
	if e.pin == nil && c.ResultChanged() {
		return nil, object.Errorf("RuntimeError", "a result of the cached function %s has been changed in place, which workers cannot share: "+
			"change a copy instead, and call %[1]s.cache_clear()", c.Name())
	}
	return []any{c.Function}, nil
}

func readVariable(e *Encoder, x any) ([]any, error) {
	v := x.(*interp.Variable)
	parts := []any{v.IsGlobal()}
	read := func() error {
		if value := interp.From(e).Peek(v); value != nil {
			parts = append(parts, value)
		}
		return nil
	}
	if e.pin != nil {
		err := e.pin.Run(read)
		return parts, err
	}
	err := read()
	return parts, err
}

func restoreVariable(_ *Decoder, x any, p Parts) error {
	var value object.Value
	if len(p) > 1 {
		value = p[1].(object.Value)
	}
	x.(*interp.Variable).Restore(value, p.Bool(0))
	return nil
}

// builtin returns a built-in, a module or a module's member, or nil.
func builtin(ctx context.Context, module, name string) object.Value {
	if module == "" {
		return interp.From(ctx).Host.Builtin(name)
	}
	m, _ := stdlib.Import(ctx, module)
	if m == nil {
		return nil
	}
	if name == "" {
		return m
	}
	return m.Globals.Value(name)
}

func nameBuiltin(e *Encoder, x object.Value) ([]any, error) {
	name := ""
	switch f := x.(type) {
	case *interp.Function:
		if _, unit := f.Source(); !unit.Hidden {
			return nil, nil
		}
	case *interp.Module:
		name = f.Name
	}
	if f, ok := x.(object.Callable); ok {
		name = f.Name()[strings.LastIndexByte(f.Name(), '.')+1:]
	}
	if name == "" {
		return nil, nil
	}
	candidates := [][2]string{{"", name}, {name, ""}}
	for _, module := range stdlib.Modules() {
		candidates = append(candidates, [2]string{module, name})
	}
	for _, c := range candidates {
		if object.Identical(x, builtin(e, c[0], c[1])) {
			return []any{c[0], c[1]}, nil
		}
	}
	return nil, nil
}

// code is a function's text. Only its name and its digest count as its value.
type code struct {
	Cell
	at           syntax.Pos
	name, digest string
}

func splitCode(e *Encoder, c code) ([]any, error) {
	e.Place(c.Cell, int(c.at))
	return []any{c.name, c.digest}, nil
}

func codeOf(f *interp.Function) (code, error) {
	tree, unit := f.Source()
	if file := loadedFile(unit.Code[tree.Pos:tree.End]); file != "" {
		return code{}, object.Errorf("TypeError", "a function with a load inside cannot travel: load %s outside it", file)
	}
	return code{Cell{unit.Cell, unit.Hidden}, tree.Pos, tree.Name, codeDigest(unit.Code, int(tree.Pos), int(tree.End))}, nil
}

// splitFunction gives the code, the number of variables, those in the order of their
// names, and the place and value of each default.
func splitFunction(_ *Encoder, f *interp.Function) ([]any, error) {
	c, err := codeOf(f)
	if err != nil {
		return nil, err
	}
	tree, _ := f.Source()
	variables := interp.References(f)[:len(tree.Globals)+len(tree.Free)]
	// If a global has the name of a closure's variable, it stays before it.
	slices.SortStableFunc(variables, func(a, b interp.Reference) int { return strings.Compare(a.Name, b.Name) })
	parts := []any{c, len(variables)}
	for _, v := range variables {
		parts = append(parts, v.Value)
	}
	for i := range tree.Named {
		if value := f.Default(i); value != nil {
			parts = append(parts, i, value)
		}
	}
	return parts, nil
}

func joinFunction(d *Decoder, p Parts) (any, error) {
	c, end := p[0].(code), 2+p.Int(1)
	var defaults []object.Value
	for i := end; i < len(p); i += 2 {
		defaults = append(append(defaults, make([]object.Value, p.Int(i)-len(defaults))...), p[i+1].(object.Value))
	}
	m := interp.From(d)
	unit := interp.Unit{Cell: c.Cell.Cell, Hidden: c.Hidden}
	f, err := object.Local[interp.Rebuilder](&m.Thread).Function(m, unit, c.at, As[*interp.Variable](p[2:end]), defaults)
	if err != nil || d.scope.anyEdition {
		return f, err
	}
	if rebuilt, err := codeOf(f); err != nil || rebuilt != c {
		return nil, fmt.Errorf("the text of the function %s is not the one that was sent", c.name)
	}
	return f, nil
}
