package convenience

import (
	"context"
	"strings"

	starlarkjson "go.starlark.net/lib/json"
	"go.starlark.net/starlark"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell"
)

// jsonModule is Starlark's json, which recurses without limit and cannot be
// interrupted, behind checks of depth and size.
func jsonModule(context.Context) starlark.Value {
	return module("json", methods{
		{Signature: "encode(x)", Doc: "The JSON text of None, bools, numbers, strings, iterables, and mappings whose keys are strings.", Impl: encode},
		{Signature: "decode(text)", Doc: "The value that a JSON text stands for.", Impl: decode},
		{Signature: `indent(text, *, prefix="", indent="\t")`, Doc: "A JSON text with an item on each line.", Impl: indent},
	})
}

// maxJSONDepth is low because the encoder takes time quadratic in the depth.
const maxJSONDepth = 1000

func errJSONDepth() error {
	return cell.Errorf("RecursionError", "the value contains itself or is nested more than %s deep", job.Count(maxJSONDepth))
}

func callJSON(ctx context.Context, name string, arg starlark.Value, kwargs ...starlark.Tuple) (starlark.Value, error) {
	return cell.Detach(ctx, func() (starlark.Value, error) {
		return starlarkjson.Module.Members[name].(*starlark.Builtin).CallInternal(new(starlark.Thread), starlark.Tuple{arg}, kwargs)
	})
}

func encode(ctx context.Context, x starlark.Value) (starlark.Value, error) {
	size := 0
	x, err := plainCopy(ctx, x, 0, &size)
	if err != nil {
		return nil, err
	}
	if err := job.Reserve(ctx, size, 4); err != nil {
		return nil, err
	}
	return callJSON(ctx, "encode", x)
}

// plainCopy returns a copy of x that no cell can change, and adds about the
// length of its text to size.
func plainCopy(ctx context.Context, x starlark.Value, depth int, size *int) (starlark.Value, error) {
	if depth > maxJSONDepth {
		return nil, errJSONDepth()
	}
	*size += 8
	switch x := x.(type) {
	case starlark.NoneType, starlark.Bool, starlark.Int, starlark.Float:
		return x, nil
	case starlark.String:
		*size += len(x)
		return x, nil
	case starlark.IterableMapping:
		copied := new(starlark.Dict)
		return copied, cell.Each(ctx, x, func(key starlark.Value) error {
			if _, ok := key.(starlark.String); !ok {
				return cell.Errorf("TypeError", "a key must be a string, got %s: write {str(k): v for k, v in d.items()}", key.Type())
			}
			*size += starlark.Len(key)
			value, _, err := x.Get(key)
			if err != nil {
				return err
			}
			if value, err = plainCopy(ctx, value, depth+1, size); err != nil {
				return err
			}
			return copied.SetKey(key, value)
		})
	case starlark.Iterable:
		items, err := cell.Collect(ctx, x)
		for i := 0; i < len(items) && err == nil; i++ {
			items[i], err = plainCopy(ctx, items[i], depth+1, size)
		}
		return starlark.Tuple(items), err
	}
	return nil, cell.Errorf("TypeError", "JSON has no form for a value of type %s: write str(x)", x.Type())
}

// measure returns about how many values a JSON text has, and the sum of their depths.
func measure(text string) (values, depths int, err error) {
	depth, digits, inString := 0, 0, false
	for i := 0; i < len(text); i++ {
		c := text[i]
		if digits++; c < '0' || c > '9' || inString {
			digits = 0
		}
		switch {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		}
		if !inString && strings.IndexByte("[]{},", c) >= 0 {
			values, depths = values+1, depths+max(depth, 0)
		}
		if depth > maxJSONDepth {
			return 0, 0, errJSONDepth()
		}
		if err := cell.CheckIntBits(3.33 * float64(digits)); err != nil {
			return 0, 0, err
		}
	}
	return values, depths, nil
}

func decode(ctx context.Context, text string) (starlark.Value, error) {
	values, _, err := measure(text)
	if err == nil {
		err = job.Reserve(ctx, 48*values+500*strings.Count(text, "{"), 1)
	}
	if err != nil {
		return nil, err
	}
	return callJSON(ctx, "decode", starlark.String(text))
}

func indent(ctx context.Context, text, prefix, unit string) (starlark.Value, error) {
	values, depths, err := measure(text)
	if err == nil {
		err = job.Reserve(ctx, len(text)+values*(len(prefix)+1)+depths*len(unit), 3)
	}
	if err != nil {
		return nil, err
	}
	return callJSON(ctx, "indent", starlark.String(text),
		starlark.Tuple{starlark.String("prefix"), starlark.String(prefix)}, starlark.Tuple{starlark.String("indent"), starlark.String(unit)})
}
