package interp

import (
	"context"
	"slices"

	"hypergame/kernel/internal/cell/object"
)

// cacheKey returns the key of a call. As in CPython, a lone int or string is its own key, and
// any other arguments are a tuple, so that f(1) and f(1.0) are two calls but f(1, 2) and
// f(1.0, 2) are one.
func cacheKey(t *object.Thread, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
	if len(kwargs) == 0 && isOwnKey(args) {
		return args[0], nil
	}
	if len(kwargs) == 0 && !slices.ContainsFunc(args, mayNeedReplacing) {
		return t.CopyTuple(args...), nil
	}
	key := slices.Clone(args)
	for _, k := range kwargs {
		key = append(key, marker{kind: "keyword", text: k.Name}, k.Value)
	}
	parts := 0
	exact, _, err := exactKey(key, 0, &parts)
	return exact, err
}

func isOwnKey(args object.Tuple) bool {
	return len(args) == 1 && (object.IsInt(args[0]) || is[object.String](args[0]))
}

// mayNeedReplacing is false for the commonest arguments that [exactKey] leaves as they are.
func mayNeedReplacing(v object.Value) bool {
	return !is[*object.Instance](v) && !object.HashesPlainly(v)
}

// A marker stands in a key for what no argument can equal.
type marker struct{ kind, text string }

var markerType = object.NewType("marker")

func (marker) Type() *object.Type { return markerType }

func (m marker) Hash(ctx context.Context) (int64, error) {
	return object.From(ctx).Hash(object.String(m.text))
}

func (m marker) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return other == object.Value(m), op == object.Eq, nil
}

// A standIn is the key for an argument that is known by a text, or by its identity.
type standIn struct {
	marker
	alive object.Value // whose address may be in the text
}

func (s *standIn) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	that, ok := other.(*standIn)
	return ok && s.marker == that.marker && (s.text != "" || s.alive == that.alive), op == object.Eq, nil
}

// maxKeyParts bounds the work on tuples that share their parts.
const maxKeyParts = 4_000_000

// exactKey replaces what == would not tell apart, such as games of one value, and lists, which
// would change. It reports whether it has replaced anything.
func exactKey(v object.Value, depth int, parts *int) (_ object.Value, replaced bool, err error) {
	switch x := v.(type) {
	case object.Int, object.String, *object.Instance, marker:
		return v, false, nil
	case object.Keyer:
		return &standIn{marker{v.Type().Name(), "=" + x.CacheKey()}, v}, true, nil
	case *object.List:
		items, _, err := exactKey(object.Tuple(slices.Clone(x.Items)), depth, parts)
		return object.Tuple{marker{kind: "list"}, items}, true, err
	case object.Tuple:
		*parts += len(x)
		if depth > object.MaxDepth || *parts > maxKeyParts {
			return nil, false, object.TooDeep()
		}
		for i, item := range x {
			exact, differs, err := exactKey(item, depth+1, parts)
			if err != nil {
				return nil, false, err
			}
			if differs && !replaced {
				x = slices.Clone(x)
				replaced = true
			}
			if differs {
				x[i] = exact
			}
		}
		if replaced {
			return x, true, nil
		}
	case *object.Bound:
	case object.Comparer, object.Hasher:
		if object.Address(v) != 0 {
			return &standIn{marker{kind: "object"}, v}, true, nil
		}
	}
	return v, false, nil
}
