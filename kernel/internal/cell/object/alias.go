package object

import (
	"context"
	"slices"
	"strings"
)

// These two mostly stand in annotations. But a program may also give them names, as in
// Board = tuple[int, ...].

// An Alias is a built-in type with parameters, such as list[int].
type Alias struct {
	Origin     *Type
	Parameters Tuple
}

// A Union is int | str.
type Union struct{ Members Tuple }

// Their types.
var (
	AliasType = NewType("types.GenericAlias")
	UnionType = NewType("typing.Union")
)

// Type implements [Value].
func (*Alias) Type() *Type { return AliasType }

// Name implements [Callable].
func (a *Alias) Name() string { return a.Origin.name }

// Call implements [Callable].
func (a *Alias) Call(t *Thread, args Tuple, kwargs []Keyword) (Value, error) {
	return a.Origin.Call(t, args, kwargs)
}

func (a *Alias) String() string {
	return a.Origin.FullName() + "[" + joinTypes(a.Parameters, ", ") + "]"
}

// Compare implements [Comparer].
func (a *Alias) Compare(ctx context.Context, op Op, other Value) (result, handled bool, err error) {
	b, ok := other.(*Alias)
	if !ok || op != Eq {
		return false, false, nil
	}
	result, err = From(ctx).Compare(Eq, a.Parameters, b.Parameters)
	return result && a.Origin == b.Origin, true, err
}

// Hash implements [Hasher].
func (a *Alias) Hash(ctx context.Context) (int64, error) { return From(ctx).Hash(a.Parameters) }

// Type implements [Value].
func (*Union) Type() *Type { return UnionType }

func (u *Union) String() string { return joinTypes(u.Members, " | ") }

// Compare implements [Comparer].
func (u *Union) Compare(ctx context.Context, op Op, other Value) (result, handled bool, err error) {
	v, ok := other.(*Union)
	if !ok || op != Eq {
		return false, false, nil
	}
	t := From(ctx)
	own, err := t.NewSet(u.Members)
	if err == nil {
		result, err = t.compareWithMembers(Eq, own, v.Members)
	}
	return result, true, err
}

// Hash implements [Hasher].
func (u *Union) Hash(context.Context) (int64, error) { return int64(len(u.Members)), nil }

func joinTypes(types Tuple, separator string) string {
	names := make([]string, len(types))
	for i, x := range types {
		typ, isType := x.(*Type)
		switch {
		case x == Ellipsis:
			names[i] = "..."
		case typ == None.Type():
			names[i] = "None"
		case isType:
			names[i] = typ.FullName()
		default:
			names[i] = Brief(x)
		}
	}
	return strings.Join(names, separator)
}

// unite returns x | y if both are types, and otherwise nil.
func unite(x, y Value) Value {
	var all Tuple
	for _, side := range []Value{x, y} {
		members := Tuple{side}
		switch side := side.(type) {
		case *Union:
			members = side.Members
		case *Type, *Alias:
		default:
			if side != None || Identical(x, y) {
				return nil
			}
			members[0] = None.Type()
		}
		for _, member := range members {
			if !slices.Contains(all, member) {
				all = append(all, member)
			}
		}
	}
	if len(all) == 1 {
		return all[0]
	}
	return &Union{all}
}

// subscriptType is typ[key].
func (t *Thread) subscriptType(typ *Type, key Value) (Value, error) {
	if hook := typ.Lookup(specialClassGetItem); hook != nil {
		bound, err := t.bind(hook, nil, typ)
		if err != nil {
			return nil, err
		}
		return t.Call(bound, key)
	}
	generic := []*Type{TupleType, ListType, DequeType, DictType, SetType, FrozenSetType, TypeType}
	if !slices.ContainsFunc(generic, typ.IsSubtype) && typ.Lookup(specialTypeParams) == nil {
		return nil, Errorf("TypeError", "the type %s cannot be indexed", typ)
	}
	parameters, ok := key.(Tuple)
	if !ok {
		parameters = Tuple{key}
	}
	return &Alias{typ, parameters}, nil
}

func init() {
	AliasType.define(members{
		"__origin__": getter(func(a *Alias) Value { return a.Origin }),
		"__args__":   getter(func(a *Alias) Value { return a.Parameters }),
	})
	UnionType.define(members{"__args__": getter(func(u *Union) Value { return u.Members })})
}
