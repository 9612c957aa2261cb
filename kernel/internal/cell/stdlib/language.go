// Package builtins has Python's built-in functions and the modules that a cell can
// import. Those that are lazy, or take a function, are written in the cell language
// itself, in prelude.star, so that a compiled rule can run them too.
package stdlib

import (
	"context"
	"errors"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// Topic returns the built-ins that every session has.
func Topic() bind.Topic {
	all := slices.Concat(numbers(), sequences(), selections(), []bind.Builtin{
		maker(object.BoolType, pure("bool(x=False)", "Whether `x` counts as true.", "bool([])\n# => False", unary(truth))),
		maker(object.BytesType, pure("bytes(x)", "The bytes of a string, or of a list of ints.", "bytes([104, 105])\n# => b\"hi\"", unary(toBytes))),
		impure("builtins", "All built-in names, for when a variable has taken one.", "len = 3\nlen = builtins.len\nlen([7])\n# => 1", object.None), // a session fills it in
		cacheBuiltin,
		pure("callable(x)", "Whether `x` can be called.", "callable(len)\n# => True", unary(func(_ *object.Thread, x object.Value) (object.Value, error) {
			return object.Bool(object.IsCallable(x)), nil
		})),
		pure("chr(i)", "The character with a code point.", "chr(8734)\n# => \"∞\"", func(_ context.Context, i int) (string, error) { return string(rune(i)), nil }),
		pure("dir(x)", "The names of the attributes of `x`.", "dir(())\n# => [\"count\", \"index\"]", func(ctx context.Context, x object.Value) ([]string, error) {
			return object.From(ctx).AttrNames(x), nil
		}),
		impure(`fail(*values, sep=" ")`, "Stops the cell with an error that shows the values.", "if 1 > 2:\n    fail(\"the order is wrong\")", fail),
		pure(`format(value, spec="")`, "A value as text, laid out by one of Python's format specifications.",
			"format(2 / 3, \".2f\"), format(5, \"04b\"), format(1234567, \",\")\n# => (\"0.67\", \"0101\", \"1,234,567\")", func(ctx context.Context, x object.Value, spec string) (string, error) {
				return object.From(ctx).Format(x, spec)
			}),
		impure("getattr(x, name, default=...)", "The attribute of `x` with a given name, or else the default.", "getattr(\"a\", \"upper\")()\n# => \"A\"", getattr),
		pure("hasattr(x, name)", "Whether `x` has an attribute.", "hasattr([], \"append\")\n# => True", func(ctx context.Context, x object.Value, name string) (bool, error) {
			value, err := object.From(ctx).OptionalAttr(x, object.Select(name))
			return value != nil, err
		}),
		pure("hash(x)", "A hash of a string, the same in every run.", "hash(\"a\")\n# => 97", func(ctx context.Context, x object.Value) (int64, error) { return object.From(ctx).Hash(x) }),
		pure("isinstance(x, types)", "Whether `x` is of a type, such as `int` or `game`, or of one in a tuple.", "isinstance(3, (int, float))\n# => True", bind.Direct(isinstance)),
		impure("json", "Python's `json.dumps` and `json.loads`, and the compact `json.encode(x)`, `json.decode(text)` and `json.indent(text)`.",
			"json.loads(json.dumps({\"a\": (1, None)}))\n# => {\"a\": [1, None]}", imported("json")),
		impure("math", "Python's most used mathematical functions and constants, such as `math.sqrt`, `math.log2`, `math.comb`, `math.pi` and `math.inf`. `dir(math)` lists them.",
			"math.comb(5, 2), math.floor(-0.5)\n# => (10, -1)", imported("math")),
		pure("ord(c)", "The code point of a character.", "ord(\"a\")\n# => 97", ord),
		impure(`print(*values, sep=" ", end="\n", flush=False)`, "Writes the values as text. Output needs no flushing.", "print(\"heap\", 3)", printValues),
		randomBuiltin,
		pure("repr(x)", "The text that shows `x`, with quotes around strings.", "repr((1,))\n# => \"(1,)\"", object.Repr),
		maker(object.StringType, pure(`str(x="")`, "`x` as text.", "str(3 / 4)\n# => \"0.75\"", unary(func(t *object.Thread, x object.Value) (object.Value, error) {
			text, err := object.Str(t.Context(), x)
			return object.String(text), err
		}))),
		maker(object.TypeType, pure("type(x)", "The type of `x`.", "type(1) == int\n# => True", unary(func(_ *object.Thread, x object.Value) (object.Value, error) {
			return x.Type(), nil
		}))),
		maker(object.PropertyType, impure("property(fget=None, fset=None, fdel=None, doc=None)", "In a class, an attribute that a method computes.", "",
			func(_ context.Context, get, set, remove, doc object.Value) (*object.Property, error) {
				return &object.Property{Get: get, Set: set, Delete: remove, Doc: doc}, nil
			})),
		maker(object.StaticMethodType, impure("staticmethod(f)", "In a class, a function that takes no `self`.", "", unary(func(_ *object.Thread, f object.Value) (object.Value, error) {
			return &object.StaticMethod{Function: f}, nil
		}))),
		maker(object.ClassMethodType, impure("classmethod(f)", "In a class, a method that takes the class in place of `self`.", "", unary(func(_ *object.Thread, f object.Value) (object.Value, error) {
			return &object.ClassMethod{Function: f}, nil
		}))),
		impure("object", "The class that all others inherit from.", "isinstance(1, object)\n# => True", object.ObjectType),
		maker(object.SuperType, impure("super(cls, self)", "Within a method, `super()` gives the attributes of the classes that come after its own.", "", func(_ context.Context, class *object.Type, self object.Value) (*object.Super, error) {
			return object.NewSuper(class, self)
		})),
	})
	slices.SortFunc(all, func(a, b bind.Builtin) int { return strings.Compare(a.Signature, b.Signature) })
	return bind.Topic{Name: "The language", Builtins: all}
}

var cacheBuiltin = impure("cache(f)",
	"`f`, remembering its results. Arguments count as the same only if they have the same type, and games the same form. "+
		"It forgets when a variable that it has read is bound to another value, but not when a list or dict is changed in place.",
	"@cache\ndef fib(n):\n    return n if n < 2 else fib(n - 1) + fib(n - 2)\nfib(80)\n# => 23416728348467685",
	func(ctx context.Context, f object.Callable) (object.Value, error) {
		return interp.From(ctx).Cache(f), nil
	})

func impure(signature, doc, example string, impl any) bind.Builtin {
	return bind.Builtin{Signature: signature, Doc: doc, Example: example, Impl: impl}
}

func pure(signature, doc, example string, impl any) bind.Builtin {
	b := bind.Builtin{Signature: signature, Doc: doc, Example: example, Impl: impl, Pure: true}
	b.Shortcut = shortcuts[b.Name()]
	return b
}

func maker(makes *object.Type, b bind.Builtin, members ...bind.Builtin) bind.Builtin {
	b.Makes, b.Members = makes, members
	return b
}

func unary(f func(*object.Thread, object.Value) (object.Value, error)) bind.Direct {
	return func(t *object.Thread, args bind.Args) (object.Value, error) { return f(t, args.At(0)) }
}

func is[T any](x any) bool {
	_, ok := x.(T)
	return ok
}

func ord(_ context.Context, c string) (int32, error) {
	if points := []rune(c); len(points) == 1 {
		return points[0], nil
	}
	return 0, object.Errorf("TypeError", "want one character")
}

func truth(t *object.Thread, x object.Value) (object.Value, error) {
	holds, err := t.Truth(x)
	return object.Bool(holds), err
}

func toBytes(t *object.Thread, x object.Value) (object.Value, error) {
	if object.IsIterable(x) && !is[object.String](x) {
		items, err := t.Items(x)
		if x = object.Tuple(items); err != nil {
			return nil, err
		}
	}
	var out []byte
	err := t.Each(x, func(item object.Value) error {
		b, err := t.ToByte(item)
		out = append(out, b)
		return err
	})
	return object.Bytes(out), err
}

func joinValues(ctx context.Context, values object.Tuple, separator string) (string, error) {
	for i, v := range values {
		text, err := object.Str(ctx, v)
		if values[i] = object.String(text); err != nil || ctx.Err() != nil {
			return "", errors.Join(err, context.Cause(ctx))
		}
	}
	joined, err := object.From(ctx).Join(separator, values)
	text, _ := object.AsString(joined)
	return text, err
}

func fail(ctx context.Context, values object.Tuple, separator string) error {
	message, err := joinValues(ctx, values, separator)
	if err != nil {
		return err
	}
	return object.Errorf("RuntimeError", "%s", message)
}

func printValues(ctx context.Context, values object.Tuple, separator, end string, _ bool) error {
	text, err := joinValues(ctx, values, separator)
	if err == nil {
		(*object.Local[repl.Frontend](object.From(ctx))).Print(text + end)
	}
	return err
}

func getattr(ctx context.Context, x object.Value, name string, fallback object.Value) (object.Value, error) {
	value, err := object.From(ctx).Attr(x, object.Select(name))
	if fallback != nil && object.Is(err, "AttributeError") {
		return fallback, nil
	}
	return value, err
}

func isinstance(t *object.Thread, args bind.Args) (object.Value, error) {
	holds, err := t.IsInstance(args.At(0), args.At(1))
	return object.Bool(holds), err
}
