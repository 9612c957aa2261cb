// Package builtins has Python's built-in functions and the modules that a cell can
// import. Those that are lazy, or take a function, are written in the cell language
// itself, in prelude.star, so that a compiled rule can run them too.
package stdlib

import (
	"context"
	"errors"
	"hash/maphash"
	"math"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/bind"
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
		maker(object.TypeType, pure("type(x, bases=..., attributes=..., **options)", "The type of `x`. With a name, a tuple of bases and a dict, a new class.",
			"type(1), type(1) is int\n# => (<class 'int'>, True)", bind.Direct(typeOf))),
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
		impure("id(x)", "A number that no other value has while `x` lasts.", "xs = []\nid(xs) == id(xs), id(xs) == id([])\n# => (True, False)", unary(identity)),
		pure("issubclass(cls, types)", "Whether a class is or inherits from another, or one in a tuple.", "issubclass(bool, int)\n# => True", bind.Direct(issubclass)),
		impure("setattr(x, name, value)", "Assigns to the attribute of `x` with a given name.", "def f(): pass\nsetattr(f, \"calls\", 0)\nf.calls\n# => 0", setattr),
		impure("delattr(x, name)", "Deletes the attribute of `x` with a given name.", "def f(): pass\nf.calls = 0\ndelattr(f, \"calls\")",
			func(ctx context.Context, x object.Value, name string) error { return setattr(ctx, x, name, nil) }),
		impure("object", "The class that all others inherit from.", "isinstance(1, object)\n# => True", object.ObjectType),
		maker(object.SuperType, impure("super(cls, self)", "Within a method, `super()` gives the attributes of the classes that come after its own.", "", func(_ context.Context, class *object.Type, self object.Value) (*object.Super, error) {
			return object.NewSuper(class, self)
		})),
	})
	slices.SortFunc(all, func(a, b bind.Builtin) int { return strings.Compare(a.Signature, b.Signature) })
	return bind.Topic{Name: "The language", Builtins: all}
}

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

func issubclass(t *object.Thread, args bind.Args) (object.Value, error) {
	holds, err := t.IsSubclass(args.At(0), args.At(1))
	return object.Bool(holds), err
}

func setattr(ctx context.Context, x object.Value, name string, value object.Value) error {
	return object.From(ctx).SetAttr(x, object.Select(name), value)
}

func typeOf(t *object.Thread, args bind.Args) (object.Value, error) {
	if args.At(1) == nil && args.Keywords == nil {
		return args.At(0).Type(), nil
	}
	name, isName := object.AsString(args.At(0))
	bases, isTuple := args.At(1).(object.Tuple)
	attributes, isDict := args.At(2).(*object.Dict)
	if !isName || !isTuple || !isDict {
		return nil, object.Errorf("TypeError", "want one value, or a name, a tuple of bases and a dict")
	}
	return t.BuildClass(name, bases, attributes, args.Keywords)
}

var identitySeed = maphash.MakeSeed()

// identity is id. Two values get one number just if [object.Identical] holds of them, but for
// a clash of 62-bit hashes.
func identity(_ *object.Thread, x object.Value) (object.Value, error) {
	type start struct {
		first  *object.Value
		length int
	}
	var key any = x
	switch x := x.(type) {
	case object.Tuple:
		key = start{}
		if len(x) > 0 {
			key = start{&x[0], len(x)}
		}
	case object.Float:
		key = math.Float64bits(float64(x))
	case *object.BigInt:
		key = x.Big().Text(62)
	default:
		if address := object.Address(x); address != 0 {
			return object.Int(address), nil
		}
	}
	hash := maphash.Comparable(identitySeed, key) + uint64(object.Address(x.Type()))
	return object.Int(hash>>2 | 1<<62), nil
}
