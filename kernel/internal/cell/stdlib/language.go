// Package stdlib has Python's built-in functions and the modules that a cell can import.
// Primitives are in Go. What is rare, lazy or takes a function is in Python, in the folder
// python, so that a compiled rule can run it too. Each module loads at its first use.
package stdlib

import (
	"context"
	"hash/maphash"
	"math"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// Topic returns the built-ins that every session has.
func Topic() bind.Topic {
	all := slices.Concat(numbers(), sequences(), selections(), texts(), outputs(), []bind.Builtin{
		maker(object.BoolType, pure("bool(x=False)", "Whether `x` counts as true.", "bool([])\n# => False", unary(truth))),
		impure("builtins", "All built-in names, for when a variable has taken one.", "len = 3\nlen = builtins.len\nlen([7])\n# => 1", object.None), // a session fills it in
		cacheBuiltin,
		openBuiltin,
		pure("dir(x)", "The names of the attributes of `x`.", "[name for name in dir(()) if name[0] != \"_\"]\n# => ['count', 'index']", unary(dir)),
		impure("vars(x)", "The dict of the attributes of `x` itself.", "class Heap: pass\nh = Heap()\nh.size = 3\nvars(h)\n# => {'size': 3}", unary(vars)),
		pure("callable(x)", "Whether `x` can be called.", "callable(len)\n# => True", unary(func(_ *object.Thread, x object.Value) (object.Value, error) {
			return object.Bool(object.IsCallable(x)), nil
		})),
		impure("getattr(x, name, default=...)", "The attribute of `x` with a given name, or else the default.", "getattr(\"a\", \"upper\")()\n# => 'A'", bind.Direct(getattr)),
		pure("hasattr(x, name)", "Whether `x` has an attribute.", "hasattr([], \"append\")\n# => True", bind.Direct(hasattr)),
		pure("hash(x)", "A number that equal keys share. For numbers, strings and tuples of those, it is the same in every run.", "hash(3) == hash(3.0)\n# => True", unary(hashOf)),
		pure("isinstance(x, types)", "Whether `x` is of a type, such as `int` or `game`, or of one in a tuple.", "isinstance(3, (int, float))\n# => True", bind.Direct(isinstance)),
		impure("json", "Python's `json.dumps`, `json.loads`, `json.dump` and `json.load`, and the compact `json.encode(x)`, `json.decode(text)` and `json.indent(text)`.",
			"json.loads(json.dumps({\"a\": (1, None)}))\n# => {'a': [1, None]}", imported("json")),
		impure("math", "Python's mathematical functions and constants, such as `math.sqrt`, `math.log2`, `math.comb`, `math.pi` and `math.inf`. `dir(math)` lists them.",
			"math.comb(5, 2), math.floor(-0.5)\n# => (10, -1)", imported("math")),
		randomBuiltin,
		maker(object.TypeType, pure("type(x, bases=..., attributes=..., **options)", "The type of `x`. With a name, a tuple of bases and a dict, a new class.",
			"type(1), type(1) is int\n# => (<class 'int'>, True)", bind.Direct(typeOf))),
		maker(object.PropertyType, impure("property(fget=None, fset=None, fdel=None, doc=None)", "In a class, an attribute that a method computes.",
			"class Heap:\n    @property\n    def size(self): return 3\nHeap().size\n# => 3",
			func(_ context.Context, get, set, remove, doc object.Value) (*object.Property, error) {
				return &object.Property{Get: get, Set: set, Delete: remove, Doc: doc}, nil
			})),
		maker(object.StaticMethodType, impure("staticmethod(f)", "In a class, a function that takes no `self`.",
			"class Heap:\n    @staticmethod\n    def twice(n): return 2 * n\nHeap().twice(3)\n# => 6", unary(func(_ *object.Thread, f object.Value) (object.Value, error) {
				return &object.StaticMethod{Function: f}, nil
			}))),
		maker(object.ClassMethodType, impure("classmethod(f)", "In a class, a method that takes the class in place of `self`.",
			"class Heap:\n    @classmethod\n    def name(cls): return cls.__name__\nHeap.name()\n# => 'Heap'", unary(func(_ *object.Thread, f object.Value) (object.Value, error) {
				return &object.ClassMethod{Function: f}, nil
			}))),
		impure("id(x)", "A number that no other value has while `x` lasts.", "xs = []\nid(xs) == id(xs), id(xs) == id([])\n# => (True, False)", unary(identity)),
		pure("issubclass(cls, types)", "Whether a class is or inherits from another, or one in a tuple.", "issubclass(bool, int)\n# => True", bind.Direct(issubclass)),
		impure("setattr(x, name, value)", "Assigns to the attribute of `x` with a given name.", "def f(): pass\nsetattr(f, \"calls\", 0)\nf.calls\n# => 0", setattr),
		impure("delattr(x, name)", "Deletes the attribute of `x` with a given name.", "def f(): pass\nf.calls = 0\ndelattr(f, \"calls\")",
			func(ctx context.Context, x object.Value, name string) error { return setattr(ctx, x, name, nil) }),
		impure("object", "The class that all others inherit from.", "isinstance(1, object)\n# => True", object.ObjectType),
		maker(object.SuperType, impure("super(cls, self)", "Within a method, `super()` gives the attributes of the classes that come after its own.",
			"class Even(int):\n    def __new__(cls, n): return super().__new__(cls, 2 * n)\nEven(3)\n# => 6", bind.Direct(newSuper))),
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
	b.Makes = makes
	b.Members = members
	return b
}

func unary(f func(*object.Thread, object.Value) (object.Value, error)) bind.Direct {
	return func(t *object.Thread, args bind.Args) (object.Value, error) { return f(t, args.At(0)) }
}

func is[T any](x any) bool {
	_, ok := x.(T)
	return ok
}

func truth(t *object.Thread, x object.Value) (object.Value, error) {
	holds, err := t.Truth(x)
	return object.Bool(holds), err
}

func hashOf(t *object.Thread, x object.Value) (object.Value, error) {
	hash, err := t.Hash(x)
	return t.Int(object.Int(hash)), err
}

func newSuper(_ *object.Thread, args bind.Args) (object.Value, error) {
	class, ok := args.At(0).(*object.Type)
	if !ok {
		return nil, object.Want("a class", args.At(0))
	}
	return object.NewSuper(class, args.At(1))
}

func selectorFor(name object.Value) (*object.Selector, error) {
	text, ok := object.AsString(name)
	if !ok {
		return nil, object.Want("a string as the name", name)
	}
	return object.Select(text), nil
}

func getattr(t *object.Thread, args bind.Args) (object.Value, error) {
	name, err := selectorFor(args.At(1))
	if err != nil {
		return nil, err
	}
	if args.At(2) == nil {
		return t.Attr(args.At(0), name)
	}
	value, err := t.OptionalAttr(args.At(0), name)
	if value == nil {
		value = args.At(2)
	}
	return value, err
}

func hasattr(t *object.Thread, args bind.Args) (object.Value, error) {
	name, err := selectorFor(args.At(1))
	if err != nil {
		return nil, err
	}
	value, err := t.OptionalAttr(args.At(0), name)
	return object.Bool(value != nil), err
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
	if args.At(1) == nil && args.Keywords() == nil {
		return object.TypeOf(args.At(0)), nil
	}
	name, isName := object.AsString(args.At(0))
	bases, isTuple := args.At(1).(object.Tuple)
	attributes, isDict := args.At(2).(*object.Dict)
	if !isName || !isTuple || !isDict {
		return nil, object.Errorf("TypeError", "want one value, or a name, a tuple of bases and a dict")
	}
	return t.BuildClass(name, bases, attributes, args.Keywords())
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

var (
	dictName = object.Select("__dict__")
	dirName  = object.Select("__dir__")
)

func dir(t *object.Thread, x object.Value) (object.Value, error) {
	own, err := t.CallSpecial(x, dirName)
	if err != nil {
		return nil, err
	}
	if own != nil {
		return t.Sorted(own, object.None, false)
	}
	names := new(object.List)
	for _, name := range t.AttrNames(x) {
		names.Items = append(names.Items, object.String(name))
	}
	return names, nil
}

func vars(t *object.Thread, x object.Value) (object.Value, error) {
	module, isModule := x.(*interp.Module)
	if !isModule {
		own, err := t.OptionalAttr(x, dictName)
		if own == nil && err == nil {
			err = object.Want("a value that has a __dict__", x)
		}
		return own, err
	}
	copied := &object.Dict{Kind: object.MappingProxyType}
	for _, name := range module.AttrNames() {
		value, err := t.Attr(module, object.Select(name))
		if err == nil {
			err = t.Put(copied, object.String(name), value)
		}
		if err != nil {
			return nil, err
		}
	}
	return copied, nil
}
