package parcel

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/cpython"
)

// Built-in functions, modules, types and methods are encoded by name. So are the modules of
// CPython and their members, with their versions.

func builtinKinds() []Kind {
	return []Kind{
		For("library", Copied, splitLibrary, joinLibrary),
		For("built-in", Copied, splitBuiltin, joinBuiltin),
		For("built-in type", Copied, splitUnnamedType, joinUnnamedType),
		For("built-in method", Copied, splitMethod, joinMethod),
		{Name: "method", Join: joinStoredMethod},
	}
}

func splitLibrary(e *Encoder, x object.Value) ([]any, error) {
	if !cpython.IsProxy(x) {
		return nil, nil
	}
	name, err := cpython.Name(e, x)
	return Of(name), err
}

func joinLibrary(d *Decoder, p Parts) (any, error) { return cpython.Find(d, As[object.Value](p)) }

func splitBuiltin(e *Encoder, x object.Value) ([]any, error) {
	module, name := nameOf(e, x)
	if module == "" && name == "" {
		return nil, nil
	}
	e.parcel.addMention(module, name)
	return []any{module, name}, nil
}

// nameOf returns the name of x if it is built in: a name alone for a function or a constant, a
// module alone for a module, or both for a member of a module. Otherwise both are "".
func nameOf(ctx context.Context, x object.Value) (module, name string) {
	switch x := x.(type) {
	case object.Constant:
		return "", x.String()
	case *interp.Module:
		if !x.Hidden {
			return "", ""
		}
		if object.Identical(x, builtin(ctx, "", x.Name)) {
			return "", x.Name
		}
		return x.Name, ""
	case object.Callable:
		name = x.Name()[strings.LastIndexByte(x.Name(), '.')+1:]
		if object.Identical(x, builtin(ctx, "", name)) {
			return "", name
		}
	}
	if module, name := stdlib.Home(ctx, x); module != "" {
		return module, name
	}
	// In a worker, the functions of random have been replaced by ones that insist on a seed.
	if _, ok := x.(*bind.Function); ok && object.Identical(x, builtin(ctx, "random", name)) {
		return "random", name
	}
	return "", ""
}

// isBuiltin reports whether an object belongs to a built-in module.
func isBuiltin(ctx context.Context, x object.Value) bool {
	module, _ := stdlib.Home(ctx, x)
	return module != ""
}

func joinBuiltin(d *Decoder, p Parts) (any, error) {
	if v := builtin(d, p.Text(0), p.Text(1)); v != nil {
		return v, nil
	}
	return nil, fmt.Errorf("this version of hypergame has no %s", strings.Trim(p.Text(0)+"."+p.Text(1), "."))
}

// builtin is the inverse of [nameOf]. It returns nil if there is no such thing.
func builtin(ctx context.Context, module, name string) object.Value {
	if module == "" {
		return interp.From(ctx).Host.Builtin(name)
	}
	m, _ := stdlib.Import(ctx, module) // the caller says what is missing
	if m == nil {
		return nil
	}
	if name == "" {
		return m
	}
	return m.Globals.Value(name)
}

// unnamedTypes are the types that type(x) can give, but that have no built-in name.
var unnamedTypes = []*object.Type{
	object.None.Type(), object.Ellipsis.Type(), object.NotImplemented.Type(), interp.FunctionType, interp.ModuleType,
	object.BuiltinFunctionType, object.BoundType, object.KeysType, object.ValuesType, object.ItemsType,
	object.MappingProxyType, object.AliasType, object.UnionType,
}

func splitUnnamedType(_ *Encoder, typ *object.Type) ([]any, error) {
	if !slices.Contains(unnamedTypes, typ) {
		return nil, nil
	}
	return []any{typ.Name()}, nil
}

func joinUnnamedType(_ *Decoder, p Parts) (any, error) {
	i := slices.IndexFunc(unnamedTypes, func(typ *object.Type) bool { return typ.Name() == p.Text(0) })
	return unnamedTypes[i], nil
}

// splitMethod gives the name of a built-in method and the type that has it. The type is nil for a
// generated method of dataclasses.
func splitMethod(_ *Encoder, m *object.Method) ([]any, error) {
	if object.FieldMethods[m.Name()] == object.Value(m) {
		return []any{m.Name(), nil}, nil
	}
	if m.Owner() != nil {
		return []any{m.Name(), m.Owner()}, nil
	}
	allocators := []*object.Type{
		object.ObjectType, object.TypeType, object.TupleType, object.IntType, object.FloatType, object.StringType,
		object.ExceptionTypes["BaseException"],
	}
	for _, typ := range allocators {
		if methodOf(typ, m.Name()) == object.Value(m) {
			return []any{m.Name(), typ}, nil
		}
	}
	return nil, nil
}

func joinMethod(_ *Decoder, p Parts) (any, error) {
	method := object.FieldMethods[p.Text(0)]
	if owner, ok := p[1].(*object.Type); ok {
		method = methodOf(owner, p.Text(0))
	}
	if method == nil {
		return nil, fmt.Errorf("this version of hypergame has no method %s", p.Text(0))
	}
	return method, nil
}

// methodOf returns a method of a built-in type, or nil.
func methodOf(typ *object.Type, name string) object.Value {
	member := typ.Lookup(object.Select(name))
	if static, ok := member.(*object.StaticMethod); ok {
		return static.Function
	}
	return member
}

// joinStoredMethod reads a method as edition 1 stored it: a name, with a receiver or None.
func joinStoredMethod(d *Decoder, p Parts) (any, error) {
	name := object.Select(p.Text(0))
	if p[1] != object.None {
		return object.From(d).Attr(p[1].(object.Value), name)
	}
	return bind.Method(name.Name, bind.Builtin{
		Signature: name.Name + "(receiver, *args, **kwargs)",
		Impl: bind.Direct(func(t *object.Thread, args bind.Args) (object.Value, error) {
			return t.CallMethod(args.At(0), name, args.Rest(), args.Keywords())
		}),
	}), nil
}
