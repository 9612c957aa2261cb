package stdlib

import (
	"context"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/repl"
)

// This file has what named tuples, dataclasses, enums and copies need from Go.

var (
	constructorName = object.Select("__constructor__")
	fieldsName      = object.Select("_fields")
	initFieldsName  = object.Select("__init_fields__")
	initName        = object.Select("__init__")
	newName         = object.Select("__new__")
	qualifiedName   = object.Select("__qualname__")
)

func recordPrimitives() bind.Members {
	return bind.Members{
		{Signature: "define(source, owner, names)", Doc: "The method of a class that a text defines and ends in, with a dict as its globals.", Impl: define},
		{Signature: "new_tuple(cls, *items)", Doc: "`tuple.__new__(cls, items)`.", Impl: bind.Direct(newTuple)},
		{Signature: "_replace(record, changes)", Doc: "A named tuple with the fields in a dict changed.", Impl: bind.Direct(replaceItems)},
		{Signature: "set_fields(record, names, *values)", Doc: "Sets attributes, whatever `__setattr__` says.", Impl: bind.Direct(setFields)},
		{Signature: "show_fields(record, names)", Doc: "The repr of a dataclass.", Impl: showFields},
		{Signature: "limit_to_slots(cls, attributes)", Doc: "Adds attributes to a class as its body would, so that `__slots__` holds.",
			Impl: func(ctx context.Context, class *object.Type, attributes *object.Dict) error {
				return object.From(ctx).FillClass(class, attributes)
			}},
		{Signature: "item_getter(index)", Doc: "The attribute that gives an item of a named tuple.",
			Impl: func(_ context.Context, i int) (object.ItemGetter, error) { return object.ItemGetter(i), nil }},
		{Signature: "field_method(name)", Doc: "A special method that goes by the attributes in `__compared__`.",
			Impl: func(_ context.Context, name string) (object.Value, error) { return object.FieldMethods[name], nil }},
		{Signature: "binds(x)", Doc: "Whether `x` becomes a method in a class.",
			Impl: func(_ context.Context, x object.Value) (bool, error) {
				f, ok := x.(object.Binder)
				return ok && f.BindsSelf(), nil
			}},
		{Signature: "is_name(text)", Doc: "Whether a variable can have this name.", Impl: isName},
		{Signature: "index(x)", Doc: "An int for whatever can be an index.", Impl: unary((*object.Thread).AsIndex), Pure: true},
		{Signature: "interned(cls)", Doc: "A dict for the class, which rules that use the class do not watch.", Impl: Interned},
		{Signature: "attributes(x)", Doc: "The `__dict__` of an instance, even if its class has slots.",
			Impl: func(_ context.Context, x *object.Instance) (*object.Dict, error) { return &x.Attributes, nil }},
		{Signature: "bind_method(f, receiver)", Doc: "A function with its first argument.",
			Impl: func(_ context.Context, f, receiver object.Value) (*object.Bound, error) {
				return &object.Bound{Function: f, Receiver: receiver}, nil
			}},
		{Signature: "blank_copy(x, base)", Doc: "An instance of the class of `x` without attributes, or None if `x` is of a built-in type.", Impl: blankCopy},
	}
}

func dataclassesPrimitives(context.Context) bind.Members {
	return bind.Members{{Signature: "replace(*obj, **changes)", Doc: "A new dataclass like `obj`, with some fields changed.", Impl: bind.Direct(replaceFields)}}
}

func define(ctx context.Context, source string, owner *object.Type, names *object.Dict) (object.Value, error) {
	unit := &interp.Unit{Cell: repl.Cell{Name: "<generated>", Code: source}, Globals: interp.Namespace{}, Hidden: true}
	unit.Globals.Define("__name__", object.String(owner.Module()))
	for name, value := range names.Entries {
		unit.Globals.Define(string(name.(object.String)), value)
	}
	f, err := interp.From(ctx).Exec(unit)
	if function, ok := f.(*interp.Function); ok {
		function.QualifiedName = owner.Name() + "." + function.Name()
	}
	return f, err
}

func isName(_ context.Context, text string) (bool, error) {
	tokens := syntax.Scan(text)
	return len(tokens) > 0 && tokens[0].Kind == syntax.Name && tokens[0].Text == text && !syntax.Reserved(text), nil
}

func newTuple(t *object.Thread, args bind.Args) (object.Value, error) {
	class, ok := args.At(0).(*object.Type)
	if !ok || !class.IsClass() || !class.IsSubtype(object.TupleType) {
		return nil, object.Want("a class that inherits from tuple", args.At(0))
	}
	return object.Wrap(class, t.CopyTuple(args.Rest()...)), nil
}

func replaceItems(_ *object.Thread, args bind.Args) (object.Value, error) {
	class := args.At(0).Type()
	names, _ := class.Lookup(fieldsName).(object.Tuple)
	items, _ := object.Unwrap(args.At(0)).(object.Tuple)
	if names == nil || len(items) != len(names) {
		return nil, object.Want("a named tuple", args.At(0))
	}
	items = slices.Clone(items)
	for name, value := range args.At(1).(*object.Dict).Entries {
		i := slices.Index(names, name)
		if i < 0 {
			return nil, object.Errorf("TypeError", "%s has no field %s", class, name)
		}
		items[i] = value
	}
	return object.Wrap(class, items), nil
}

func setFields(_ *object.Thread, args bind.Args) (object.Value, error) {
	x, ok := args.At(0).(*object.Instance)
	if !ok {
		return nil, object.Want("an instance", args.At(0))
	}
	x.SetFields(args.At(1).(object.Tuple), args.Rest())
	return nil, nil
}

// replaceFields is dataclasses.replace.
func replaceFields(t *object.Thread, args bind.Args) (object.Value, error) {
	if len(args.Rest()) != 1 {
		return nil, object.Errorf("TypeError", "got %d positional arguments, want 1", len(args.Rest()))
	}
	class := args.Rest()[0].Type()
	names, ok := t.Lookup(class, initFieldsName).(object.Tuple)
	x, isInstance := args.Rest()[0].(*object.Instance)
	if !ok || !isInstance {
		return nil, object.Want("an instance of a dataclass", args.Rest()[0])
	}
	if onlyStores(t, class) {
		if record := x.With(names, args.Keywords()); record != nil {
			return record, nil
		}
	}
	kwargs := slices.Clone(args.Keywords())
	for _, field := range names {
		name := string(field.(object.String))
		if slices.ContainsFunc(args.Keywords(), func(k object.Keyword) bool { return k.Name == name }) {
			continue
		}
		value, err := t.Attr(x, object.Select(name))
		if err != nil {
			return nil, err
		}
		kwargs = append(kwargs, object.Keyword{Name: name, Value: value})
	}
	return t.Apply(class, nil, kwargs)
}

// onlyStores reports whether a call of a dataclass does nothing but store its arguments as the fields.
func onlyStores(t *object.Thread, class *object.Type) bool {
	return class.Type() == object.TypeType &&
		object.Identical(t.Lookup(class, initName), t.Lookup(class, constructorName)) &&
		object.Identical(t.Lookup(class, newName), objectNew)
}

var objectNew = object.ObjectType.Lookup(newName)

// showing has the dataclasses whose reprs are under way.
type showing []*object.Instance

func showFields(ctx context.Context, x *object.Instance, names []string) (string, error) {
	t := object.From(ctx)
	open := object.Local[showing](t)
	if slices.Contains(*open, x) {
		return "...", nil
	}
	*open = append(*open, x)
	defer func() { *open = slices.Delete(*open, len(*open)-1, len(*open)) }()
	parts := make([]string, len(names))
	for i, name := range names {
		value, err := t.Attr(x, object.Select(name))
		if err != nil {
			return "", err
		}
		text, err := t.Repr(value)
		if err != nil {
			return "", err
		}
		parts[i] = name + "=" + text
	}
	class, err := t.Attr(x.Type(), qualifiedName)
	title, _ := object.AsString(class)
	return title + "(" + strings.Join(parts, ", ") + ")", err
}

type internTables map[*object.Type]*object.Dict

// Interned returns the instances that a class of flags has made by combining its members, by value.
func Interned(ctx context.Context, class *object.Type) (*object.Dict, error) {
	tables := object.Local[internTables](object.From(ctx))
	if *tables == nil {
		*tables = internTables{}
	}
	if (*tables)[class] == nil {
		(*tables)[class] = new(object.Dict)
	}
	return (*tables)[class], nil
}

// blankCopy gives the copy of a tuple the items in base, unless that is None.
func blankCopy(_ context.Context, v, base object.Value) (object.Value, error) {
	x, ok := v.(*object.Instance)
	switch {
	case !ok:
		return object.None, nil
	case object.IsException(x):
		return object.NewException(x.Type()), nil
	case base == object.None:
		base = x.Base
	}
	return object.NewInstance(x.Type(), base), nil
}
