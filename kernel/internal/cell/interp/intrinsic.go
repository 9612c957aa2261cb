package interp

import (
	"slices"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

var (
	specialEnter     = object.Select("__enter__")
	specialExit      = object.Select("__exit__")
	specialMatchArgs = object.Select("__match_args__")
)

// Intrinsic does an operation that [syntax.IntrinsicKind] describes.
func Intrinsic(t *object.Thread, kind syntax.IntrinsicKind, args object.Tuple) (object.Value, error) {
	switch kind {
	case syntax.PrepareClass, syntax.BuildClass:
		name := string(args[0].(object.String))
		bases := args[1].(object.Tuple)
		kwargs, err := keywords(t, args[2:3])
		if err != nil {
			return nil, err
		}
		if kind == syntax.PrepareClass {
			return t.PrepareClass(name, bases, kwargs)
		}
		return t.BuildClass(name, bases, args[3], kwargs)
	case syntax.MakeSlice:
		return &object.Slice{Start: args[0], Stop: args[1], Step: args[2]}, nil
	case syntax.Enter:
		enter, err := managerMethod(t, args[0], specialEnter)
		if err != nil {
			return nil, err
		}
		return t.Call(enter)
	case syntax.ExitMethod:
		return managerMethod(t, args[0], specialExit)
	case syntax.ExitWith:
		return t.Call(args[0], object.TypeOf(args[1]), args[1], object.None)
	case syntax.MatchSequence:
		return matchSequence(t, args[0], int(args[1].(object.Int)), args[2] == object.True)
	case syntax.MatchMapping:
		return matchMapping(t, args[0], args[1].(object.Tuple), args[2] == object.True)
	}
	return matchClass(t, args[0], args[1], int(args[2].(object.Int)), args[3].(object.Tuple))
}

func managerMethod(t *object.Thread, manager object.Value, name *object.Selector) (object.Value, error) {
	method, err := t.OptionalAttr(manager, name)
	if method == nil && err == nil {
		err = object.Errorf("TypeError", "a value of type %s cannot stand in a with, as it has no %s", manager.Type(), name.Name)
	}
	return method, err
}

func matchSequence(t *object.Thread, subject object.Value, length int, mayBeLonger bool) (object.Value, error) {
	if items := object.ItemsAt(subject); items != nil {
		return object.Bool(len(*items) == length || mayBeLonger && len(*items) > length), nil
	}
	subject, err := t.LocalCopy(subject)
	if err != nil {
		return nil, err
	}
	if x := object.Unwrap(subject); !is[object.Sequence](x) || is[object.Bytes](x) {
		return object.False, nil
	}
	n, err := t.Len(subject)
	return object.Bool(n == length || mayBeLonger && n > length), err
}

func matchMapping(t *object.Thread, subject object.Value, keys object.Tuple, withRest bool) (object.Value, error) {
	subject, err := t.LocalCopy(subject)
	d, ok := subject.(*object.Dict)
	if !ok || err != nil {
		return object.None, err
	}
	values := make(object.Tuple, len(keys))
	for i, key := range keys {
		value, err := t.Get(d, key)
		if value == nil {
			return object.None, err
		}
		values[i] = value
	}
	if !withRest {
		return values, nil
	}
	rest := new(object.Dict)
	err = t.Update(rest, d, nil)
	for i := 0; i < len(keys) && err == nil; i++ {
		_, err = t.Pop(rest, keys[i])
	}
	return append(values, rest), err
}

// selfMatching are the types whose one positional pattern is for the subject itself, as in int(n).
var selfMatching = []*object.Type{
	object.IntType, object.FloatType, object.StringType, object.BytesType, object.TupleType,
	object.ListType, object.DictType, object.SetType, object.FrozenSetType,
}

func matchClass(t *object.Thread, subject, kind object.Value, positional int, keywords object.Tuple) (object.Value, error) {
	class, ok := kind.(*object.Type)
	if !ok {
		return nil, object.Want("a class in this pattern", kind)
	}
	if fits, err := t.IsInstance(subject, class); !fits || err != nil {
		return object.None, err
	}
	fields := object.Tuple{}
	names, _ := class.Lookup(specialMatchArgs).(object.Tuple)
	if positional == 1 && names == nil && slices.ContainsFunc(selfMatching, class.IsSubtype) {
		fields = append(fields, subject)
		positional = 0
	}
	if positional > len(names) {
		return nil, object.Errorf("TypeError", "a pattern of %s takes %d fields without keywords, got %d", class, len(names), positional)
	}
	for _, name := range slices.Concat(names[:positional], keywords) {
		text, ok := name.(object.String)
		if !ok {
			return nil, object.Want("strings in __match_args__", name)
		}
		field, err := t.OptionalAttr(subject, object.Select(string(text)))
		if field == nil {
			return object.None, err
		}
		fields = append(fields, field)
	}
	return fields, nil
}
