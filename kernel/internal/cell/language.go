package cell

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/starlarkstruct"

	"hypergame/games/job"
)

// Language returns the built-ins that every session has. They are Starlark's
// own, made safe to interrupt and brought closer to Python.
func Language() Topic {
	return Topic{"The language", []Builtin{
		{"abs(x)", "The absolute value of a number.", "abs(-3)\n# => 3", native("abs")},
		{"all(iterable)", "Whether every item is true.", "all([n > 0 for n in [1, 2]])\n# => True", quantifier(false)},
		{"any(iterable)", "Whether some item is true.", "any([n > 1 for n in [1, 2]])\n# => True", quantifier(true)},
		{"bool(x=False)", "Whether `x` counts as true.", "bool([])\n# => False", truth},
		{"builtins", "All built-in names, for when a variable has taken one.", "len = 3\nlen = builtins.len\nlen([7])\n# => 1", allBuiltins},
		{"bytes(x)", "The bytes of a string, or of a list of ints.", "bytes([104, 105])\n# => b\"hi\"", toBytes},
		{"chr(i)", "The character with a code point.", "chr(8734)\n# => \"∞\"", native("chr")},
		{"dict(pairs=(), **entries)", "A new dict, from a mapping or a list of pairs, and keywords.", "dict([(1, 2)], a=3)\n# => {1: 2, \"a\": 3}", dict},
		{"dir(x)", "The names of the attributes of `x`.", "dir(())\n# => [\"count\", \"index\"]", dir},
		{"enumerate(iterable, start=0)", "The list of pairs of an index and an item.", "enumerate([7, 8], 1)\n# => [(1, 7), (2, 8)]", enumerate},
		{"fail(*values, sep=\" \")", "Stops the cell with an error that shows the values.", "if 1 > 2:\n    fail(\"the order is wrong\")", fail},
		{"float(x=0.0)", "A number or a numeral as a float.", "float(\"0.75\")\n# => 0.75", float},
		{"getattr(x, name, default=...)", "The attribute of `x` with a given name, or else the default.", "getattr(\"a\", \"upper\")()\n# => \"A\"", getattr},
		{"hasattr(x, name)", "Whether `x` has an attribute.", "hasattr([], \"append\")\n# => True", hasattr},
		{"hash(x)", "A hash of a string, the same in every run.", "hash(\"a\")\n# => 97", native("hash")},
		{"int(x=0, base=...)", "A numeral as an int, or a number rounded towards zero.", "int(\"101\", 2)\n# => 5", toInt},
		{"len(x)", "The number of items, or of characters in a string.", "len(\"∞{1}\")\n# => 4", length},
		{"list(iterable=())", "A new list of the items.", "list(range(3))\n# => [0, 1, 2]", list},
		{"max(*items, key=None, default=...)", "The greatest of the arguments, or of the items of one. Items that cannot be compared are an error.", "max([3, -4], key=abs)\n# => -4", extremum(true)},
		{"min(*items, key=None, default=...)", "The least of the arguments, or of the items of one. Items that cannot be compared are an error.", "min(3, 1, 2)\n# => 1", extremum(false)},
		{"ord(c)", "The code point of a character.", "ord(\"a\")\n# => 97", native("ord")},
		{"print(*values, sep=\" \", end=\"\\n\", flush=False)", "Writes the values as text. Output needs no flushing.", "print(\"heap\", 3)", printValues},
		{"range(start, stop=..., step=1)", "The ints from `start` up to but without `stop`; `range(n)` starts at 0.", "list(range(1, 10, 4))\n# => [1, 5, 9]", toRange},
		{"repr(x)", "The text that shows `x`, with quotes around strings.", "repr((1,))\n# => \"(1,)\"", Repr},
		{"reversed(iterable)", "A new list of the items, last first.", "reversed([1, 2])\n# => [2, 1]", reversed},
		{"set(iterable=())", "A new set of the items. It keeps their order.", "set([2, 1, 2])\n# => set([2, 1])", set},
		{"sorted(iterable, key=None, reverse=False)", "A new list of the items in order. Items that cannot be compared are an error.", "sorted([3, 1, 2])\n# => [1, 2, 3]", sorted},
		{"str(x=\"\")", "`x` as text.", "str(3 / 4)\n# => \"0.75\"", Str},
		{"tuple(iterable=())", "A tuple of the items.", "tuple([1, 2])\n# => (1, 2)", tuple},
		{"type(x)", "The name of the type of `x`, as a string.", "type(1) == \"int\"\n# => True", native("type")},
		{"zip(*iterables)", "The list of tuples of corresponding items, as long as the shortest iterable.", "zip([1, 2], [3, 4, 5])\n# => [(1, 3), (2, 4)]", zip},
	}}
}

// callNative calls a built-in of Starlark's that needs no thread.
func callNative(name string, args ...starlark.Value) (starlark.Value, error) {
	return starlark.Universe[name].(*starlark.Builtin).CallInternal(nil, args, nil)
}

func native(name string) func(context.Context, starlark.Value) (starlark.Value, error) {
	return func(_ context.Context, x starlark.Value) (starlark.Value, error) { return callNative(name, x) }
}

// quantifier returns any or all: the first item with a given truth decides.
func quantifier(decisive starlark.Bool) func(context.Context, starlark.Value) (starlark.Value, error) {
	return func(ctx context.Context, iterable starlark.Value) (starlark.Value, error) {
		err := Each(ctx, iterable, func(item starlark.Value) error {
			if item.Truth() == decisive {
				return errEnough
			}
			return nil
		})
		if errors.Is(err, errEnough) {
			return decisive, nil
		}
		return !decisive, err
	}
}

func truth(_ context.Context, x starlark.Value) (starlark.Value, error) { return x.Truth(), nil }

func allBuiltins(ctx context.Context) starlark.Value {
	s := From(ctx)
	module := &starlarkstruct.Module{Name: "builtins", Members: starlark.StringDict{}}
	for name := range s.library.index() {
		if name != module.Name {
			module.Members[name] = s.builtin(name)
		}
	}
	return module
}

func toBytes(ctx context.Context, x starlark.Value) (starlark.Value, error) {
	if is[starlark.Iterable](x) {
		var err error
		if x, err = tuple(ctx, x); err != nil {
			return nil, err
		}
	}
	return callNative("bytes", x)
}

func dict(ctx context.Context, pairs starlark.Value, entries []starlark.Tuple) (starlark.Value, error) {
	d := new(starlark.Dict)
	return d, From(ctx).update(d, pairs, entries)
}

func dir(_ context.Context, x starlark.Value) ([]string, error) { return attributes(x), nil }

// tupleSize is what a tuple takes beyond its items, in bytes.
const tupleSize = 24

func enumerate(ctx context.Context, iterable, start starlark.Value) (starlark.Value, error) {
	index, ok := start.(starlark.Int)
	if !ok {
		return nil, Want("an int to start from", start)
	}
	if err := job.Reserve(ctx, max(starlark.Len(iterable), 0), 3*valueSize+tupleSize); err != nil {
		return nil, err
	}
	items, err := Collect(ctx, iterable)
	for i, s := 0, From(ctx); i < len(items) && err == nil; i++ {
		items[i], err = starlark.Tuple{index.Add(starlark.MakeInt(i)), items[i]}, s.poll()
	}
	return starlark.NewList(items), err
}

func joinValues(ctx context.Context, values starlark.Tuple, separator string) (string, error) {
	words, size := make([]string, len(values)), 0
	for i, v := range values {
		var err error
		if words[i], err = Str(ctx, v); err != nil {
			return "", err
		}
		if err := From(ctx).poll(); err != nil {
			return "", err
		}
		size += len(words[i]) + len(separator)
	}
	if err := job.Reserve(ctx, size, 2); err != nil {
		return "", err
	}
	return strings.Join(words, separator), nil
}

func fail(ctx context.Context, values starlark.Tuple, separator string) error {
	message, err := joinValues(ctx, values, separator)
	if err != nil {
		return err
	}
	return Errorf("RuntimeError", "%s", message)
}

func printValues(ctx context.Context, values starlark.Tuple, separator, end string, _ bool) error {
	text, err := joinValues(ctx, values, separator)
	if err == nil {
		From(ctx).front.Print(text + end)
	}
	return err
}

func float(ctx context.Context, x starlark.Value) (starlark.Value, error) {
	switch x := x.(type) {
	case Floater:
		f, err := x.Float(ctx)
		return starlark.Float(f), err
	case starlark.String:
		return callNative("float", starlark.String(strings.TrimSpace(string(x))))
	}
	return callNative("float", x)
}

func getattr(ctx context.Context, x starlark.Value, name string, fallback starlark.Value) (starlark.Value, error) {
	value, err := From(ctx).attribute(name)(x)
	if fallback != nil && err != nil && errorName(err) == "AttributeError" {
		return fallback, nil
	}
	return value, err
}

func hasattr(_ context.Context, x starlark.Value, name string) (bool, error) {
	return slices.Contains(attributes(x), name), nil
}

func toInt(ctx context.Context, x, base starlark.Value) (starlark.Value, error) {
	args := starlark.Tuple{x}
	if base != nil {
		args = append(args, base)
	}
	switch x := x.(type) {
	case Floater:
		f, err := x.Float(ctx)
		if err != nil {
			return nil, err
		}
		if math.Abs(f) >= 1<<53 {
			return nil, Errorf("OverflowError", "the %s is too large to convert exactly", args[0].Type())
		}
		args[0] = starlark.Float(f)
	case starlark.String:
		args[0] = starlark.String(strings.TrimSpace(string(x)))
		if err := CheckIntBits(float64(len(x)) * math.Log2(10)); err != nil {
			return nil, err
		}
		if len(x) > large {
			return Detach(ctx, func() (starlark.Value, error) { return callNative("int", args...) })
		}
	}
	return callNative("int", args...)
}

func length(ctx context.Context, x starlark.Value) (starlark.Value, error) {
	if is[starlark.String](x) {
		x, _ = From(ctx).sliceable(x)
	}
	n := starlark.Len(x)
	if n < 0 {
		return nil, Errorf("TypeError", "a value of type %s has no length", x.Type())
	}
	return starlark.MakeInt(n), nil
}

func list(ctx context.Context, iterable starlark.Value) (starlark.Value, error) {
	items, err := Collect(ctx, iterable)
	return starlark.NewList(items), err
}

func tuple(ctx context.Context, iterable starlark.Value) (starlark.Value, error) {
	items, err := Collect(ctx, iterable)
	return starlark.Tuple(items), err
}

func set(ctx context.Context, iterable starlark.Value) (starlark.Value, error) {
	s, members := From(ctx), new(starlark.Set)
	return members, Each(ctx, iterable, func(x starlark.Value) error { return s.insert(members, x) })
}

func toRange(_ context.Context, start, stop, step starlark.Value) (starlark.Value, error) {
	if stop == nil {
		start, stop = starlark.MakeInt(0), start
	}
	for _, bound := range []starlark.Value{start, stop, step} {
		n, ok := bound.(starlark.Int)
		if !ok {
			return nil, Want("ints", bound)
		}
		// Starlark's length would overflow, silently.
		if i, ok := n.Int64(); !ok || i >= 1<<62 || i <= -1<<62 {
			return nil, Errorf("OverflowError", "%s is too large for a range: use a while loop", Brief(n))
		}
	}
	return callNative("range", start, stop, step)
}

func reversed(ctx context.Context, iterable starlark.Value) (starlark.Value, error) {
	items, err := Collect(ctx, iterable)
	slices.Reverse(items)
	return starlark.NewList(items), err
}

func sorted(ctx context.Context, iterable, key, reverse starlark.Value) (starlark.Value, error) {
	items, err := From(ctx).sorted(iterable, key, bool(reverse.Truth()))
	return starlark.NewList(items), err
}

func zip(ctx context.Context, iterables starlark.Tuple) (starlark.Value, error) {
	s, rows := From(ctx), starlark.NewList(nil)
	iterators, shortest := make([]starlark.Iterator, len(iterables)), math.MaxInt
	for i, iterable := range iterables {
		if iterators[i] = starlark.Iterate(iterable); iterators[i] == nil {
			return nil, Each(ctx, iterable, nil) // which explains
		}
		defer iterators[i].Done()
		shortest = min(shortest, max(starlark.Len(iterable), 0))
	}
	if len(iterables) == 0 {
		return rows, nil
	}
	if err := job.Reserve(ctx, shortest, (len(iterables)+1)*valueSize+tupleSize); err != nil {
		return nil, err
	}
	for {
		row := make(starlark.Tuple, len(iterators))
		for i, iterator := range iterators {
			if !iterator.Next(&row[i]) {
				return rows, context.Cause(ctx)
			}
		}
		if err := errors.Join(s.push(rows, row), s.poll()); err != nil {
			return nil, err
		}
	}
}
