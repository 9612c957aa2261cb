package stdlib

import (
	"context"
	"errors"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

func sequences() []bind.Builtin {
	const incomparable = " Items that cannot be compared are an error."
	return []bind.Builtin{
		pure("all(iterable)", "Whether every item is true.", "all(n > 0 for n in [1, 2])\n# => True", quantifier(false)),
		pure("any(iterable)", "Whether some item is true.", "any(n > 1 for n in [1, 2])\n# => True", quantifier(true)),
		maker(object.DictType, pure("dict(pairs=(), **entries)", "A new dict, from a mapping or a list of pairs, and keywords.", "dict([(1, 2)], a=3)\n# => {1: 2, \"a\": 3}",
			newDict(nil)), bind.Builtin{Signature: "fromkeys(keys, value=None)", Doc: "A dict that gives each key the same value.", Impl: bind.Direct(fromKeys), Pure: true}),
		maker(object.EnumerateType, pure("enumerate(iterable, start=0)", "An iterator over the pairs of an index and an item.",
			"list(enumerate([7, 8], 1))\n# => [(1, 7), (2, 8)]", bind.Direct(enumerate))),
		impure("filter(f, iterable)", "An iterator over the items for which `f` is true, or for None those that are.",
			"list(filter(None, [0, 2]))\n# => [2]", FromPython("filter")),
		maker(object.FrozenSetType, pure("frozenset(iterable=())", "A set that cannot change, and so can be a key.", "frozenset([2, 1, 2])\n# => frozenset({1, 2})", newSet(true))),
		pure("iter(iterable)", "An iterator, which gives each item once.", "it = iter([1, 2, 3])\nnext(it), list(it)\n# => (1, [2, 3])",
			unary((*object.Thread).Iter)),
		pure("len(x)", "The number of items, or of characters in a string.", "len(\"∞{1}\")\n# => 4", unary(func(t *object.Thread, x object.Value) (object.Value, error) {
			n, err := t.Len(x)
			return object.MakeInt(n), err
		})),
		maker(object.ListType, pure("list(iterable=())", "A new list of the items.", "list(range(3))\n# => [0, 1, 2]", unary(func(t *object.Thread, x object.Value) (object.Value, error) {
			return t.NewList(x)
		}))),
		impure("map(f, iterable, *more)", "An iterator over the results of `f` on the items.", "list(map(abs, [-1, 2]))\n# => [1, 2]", FromPython("map")),
		pure("max(*items, key=None, default=...)", "The greatest of the arguments, or of the items of one."+incomparable, "max([3, -4], key=abs)\n# => -4", extremum(true)),
		pure("min(*items, key=None, default=...)", "The least of the arguments, or of the items of one."+incomparable, "min(3, 1, 2)\n# => 1", extremum(false)),
		pure("next(iterator, default=...)", "The next item of an iterator, or the default after the last.", "next(n for n in range(9) if n * n > 9)\n# => 4", bind.Direct(next)),
		maker(object.RangeType, pure("range(start, stop=..., step=1)", "The ints from `start` up to but without `stop`; `range(n)` starts at 0.", "list(range(1, 10, 4))\n# => [1, 5, 9]", bind.Direct(newRange))),
		maker(object.ReversedType, pure("reversed(sequence)", "An iterator over the items, last first.", "list(reversed([1, 2]))\n# => [2, 1]", unary((*object.Thread).Reversed))),
		maker(object.SetType, pure("set(iterable=())", "A new set of the items.", "set([2, 1, 2])\n# => {1, 2}", newSet(false))),
		pure("sorted(iterable, key=None, reverse=False)", "A new list of the items in order."+incomparable, "sorted([3, 1, 2])\n# => [1, 2, 3]", bind.Direct(sorted)),
		maker(object.TupleType, pure("tuple(iterable=())", "A tuple of the items.", "tuple([1, 2])\n# => (1, 2)", unary(func(t *object.Thread, x object.Value) (object.Value, error) {
			if is[object.Tuple](x) {
				return x, nil
			}
			from, err := t.Items(x)
			if err == nil {
				err = job.Reserve(t.Context(), len(from), 16)
			}
			if err != nil {
				return nil, err
			}
			tuple, items := makeTuple(len(from))
			copy(items, from)
			return tuple, nil
		}))),
		maker(object.ZipType, pure("zip(*iterables, strict=False)", "An iterator over the tuples of corresponding items, as long as the shortest iterable.",
			"list(zip([1, 2], [3, 4, 5]))\n# => [(1, 3), (2, 4)]", bind.Direct(zip))),
	}
}

// quantifier returns any or all: the first item with a given truth decides.
func quantifier(decisive bool) bind.Direct {
	return unary(func(t *object.Thread, iterable object.Value) (object.Value, error) {
		err := t.Each(iterable, func(item object.Value) error {
			holds, err := t.Truth(item)
			if holds == decisive && err == nil {
				return object.ErrEnough
			}
			return err
		})
		if err == object.ErrEnough { //nolint:errorlint // Each returns it as it is
			return object.Bool(decisive), nil
		}
		return object.Bool(!decisive), err
	})
}

func newDict(kind *object.Type) bind.Direct {
	return func(t *object.Thread, args bind.Args) (object.Value, error) {
		d := object.Dict{Kind: kind}
		return &d, t.Update(&d, args.At(0), args.Keywords)
	}
}

func fromKeys(t *object.Thread, args bind.Args) (object.Value, error) {
	d := new(object.Dict)
	return d, t.Each(args.At(0), func(key object.Value) error { return t.Put(d, key, args.At(1)) })
}

func newSet(frozen bool) bind.Direct {
	return unary(func(t *object.Thread, x object.Value) (object.Value, error) {
		s, err := t.NewSet(x)
		s.Frozen = frozen
		return s, err
	})
}

func extremum(greatest bool) bind.Direct {
	return func(t *object.Thread, args bind.Args) (best object.Value, err error) {
		switch items, key := args.Rest, args.At(1); {
		case len(items) == 1:
			best, err = t.Extreme(items[0], key, greatest)
		default:
			best, err = t.Extreme(items, key, greatest)
		}
		switch {
		case best != nil || err != nil:
			return best, err
		case args.At(2) == nil:
			return nil, errors.New("there are no items, and no default= is given")
		}
		return args.At(2), nil
	}
}

func next(t *object.Thread, args bind.Args) (object.Value, error) {
	if args.At(1) == nil {
		return t.Advance(args.At(0))
	}
	item, err := t.Next(args.At(0))
	if item == nil {
		item = args.At(1)
	}
	return item, err
}

func newRange(t *object.Thread, args bind.Args) (object.Value, error) {
	if args.At(1) == nil {
		return t.NewRange(object.MakeInt(0), args.At(0), args.At(2))
	}
	return t.NewRange(args.At(0), args.At(1), args.At(2))
}

func sorted(t *object.Thread, args bind.Args) (object.Value, error) {
	reverse, err := t.Truth(args.At(2))
	if err != nil {
		return nil, err
	}
	return t.Sorted(args.At(0), args.At(1), reverse)
}

func enumerate(t *object.Thread, args bind.Args) (object.Value, error) {
	return t.Enumerate(args.At(0), args.At(1))
}

func zip(t *object.Thread, args bind.Args) (object.Value, error) {
	strict, err := t.Truth(args.At(1))
	if err != nil {
		return nil, err
	}
	return t.Zip(args.Rest, strict)
}

func collectionsPrimitives(context.Context) bind.Members {
	return bind.Members{
		maker(object.OrderedDictType, pure("OrderedDict(pairs=(), **entries)", "A dict whose order can be changed, and counts in ==.", "", newDict(object.OrderedDictType))),
		maker(object.CounterType, pure("Counter(items=None, **counts)", "A dict that counts its keys.", "", newDict(object.CounterType))),
		maker(object.DefaultDictType, impure("defaultdict(factory=None, pairs=(), **entries)", "A dict that calls `factory` for the value of a missing key.", "",
			bind.Direct(func(t *object.Thread, args bind.Args) (object.Value, error) {
				if factory := args.At(0); factory != object.None && !object.IsCallable(factory) {
					return nil, object.Want("a function, such as int or list", factory)
				}
				d := &object.Dict{Kind: object.DefaultDictType, Factory: args.At(0)}
				return d, t.Update(d, args.At(1), args.Keywords)
			}))),
		maker(object.DequeType, pure("deque(iterable=(), maxlen=None)", "A list that is quick at both ends.", "", newDeque)),
	}
}

func newDeque(ctx context.Context, iterable object.Value, most *int) (object.Value, error) {
	l := &object.List{Deque: &object.Deque{Max: -1}}
	if most != nil {
		if l.Deque.Max = *most; *most < 0 {
			return nil, errors.New("maxlen must not be negative")
		}
	}
	t := object.From(ctx)
	return l, t.Each(iterable, func(item object.Value) error { return t.Append(l, item) })
}
