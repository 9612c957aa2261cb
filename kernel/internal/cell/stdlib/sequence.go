package stdlib

import (
	"context"
	"errors"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

func sequences() []bind.Builtin {
	const incomparable = " Items that cannot be compared are an error."
	return []bind.Builtin{
		pure("all(iterable)", "Whether every item is true.", "all(n > 0 for n in [1, 2])\n# => True", quantifier(false)),
		pure("any(iterable)", "Whether some item is true.", "any(n > 1 for n in [1, 2])\n# => True", quantifier(true)),
		maker(object.DictType, pure("dict(*pairs, **entries)", "A new dict, from a mapping or a list of pairs, and keywords.", "dict([(1, 2)], a=3)\n# => {1: 2, 'a': 3}",
			newDict(nil)), fromKeys(nil)),
		maker(object.EnumerateType, pure("enumerate(iterable, start=0)", "An iterator over the pairs of an index and an item.",
			"list(enumerate([7, 8], 1))\n# => [(1, 7), (2, 8)]", bind.Direct(enumerate))),
		impure("filter(f, iterable)", "An iterator over the items for which `f` is true, or for None those that are.",
			"list(filter(None, [0, 2]))\n# => [2]", FromPython("filter")),
		maker(object.FrozenSetType, pure("frozenset(iterable=())", "A set that cannot change, and so can be a key.", "frozenset([2, 1, 2])\n# => frozenset({1, 2})", newSet(true))),
		pure("iter(iterable, sentinel=...)", "An iterator, which gives each item once. With a sentinel, it calls a function until that gives the sentinel.", "it = iter([1, 2, 3])\nnext(it), list(it)\n# => (1, [2, 3])",
			bind.Direct(iterate)),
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
		maker(object.RangeType, pure("range(start, stop=..., step=1, /)", "The ints from `start` up to but without `stop`; `range(n)` starts at 0.", "list(range(1, 10, 4))\n# => [1, 5, 9]", bind.Direct(newRange))),
		maker(object.ReversedType, pure("reversed(sequence)", "An iterator over the items, last first.", "list(reversed([1, 2]))\n# => [2, 1]", unary((*object.Thread).Reversed))),
		maker(object.SetType, pure("set(iterable=())", "A new set of the items.", "set([2, 1, 2])\n# => {1, 2}", newSet(false))),
		maker(object.SliceType, pure("slice(start, stop=..., step=None)", "What `start:stop:step` stands for in brackets.", "[5, 6, 7][slice(1, None)]\n# => [6, 7]", bind.Direct(newSlice))),
		pure("sorted(iterable, *, key=None, reverse=False)", "A new list of the items in order."+incomparable, "sorted([3, 1, 2])\n# => [1, 2, 3]", bind.Direct(sorted)),
		maker(object.TupleType, pure("tuple(iterable=())", "A tuple of the items.", "tuple([1, 2])\n# => (1, 2)", unary(toTuple))),
		maker(object.ZipType, pure("zip(*iterables, strict=False)", "An iterator over the tuples of corresponding items, as long as the shortest iterable.",
			"list(zip([1, 2], [3, 4, 5]))\n# => [(1, 3), (2, 4)]", bind.Direct(zip))),
	}
}

func toTuple(t *object.Thread, x object.Value) (object.Value, error) {
	if is[object.Tuple](x) {
		return x, nil
	}
	items, err := t.Items(x)
	if err == nil {
		err = t.Reserve(len(items), 16)
	}
	if err != nil {
		return nil, err
	}
	return t.CopyTuple(items...), nil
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
		return fillDict(t, &object.Dict{Kind: kind}, args.Rest(), args.Keywords())
	}
}

// fillDict takes the arguments of dict. None of them has a name, as any keyword is a key.
func fillDict(t *object.Thread, d *object.Dict, args object.Tuple, keywords []object.Keyword) (object.Value, error) {
	switch len(args) {
	case 0:
		return d, t.Update(d, nil, keywords)
	case 1:
		return d, t.Update(d, args[0], keywords)
	}
	return nil, object.Errorf("TypeError", "want at most one mapping or list of pairs, got %d", len(args))
}

func fromKeys(kind *object.Type) bind.Builtin {
	return pure("fromkeys(keys, value=None)", "A dict that gives each key the same value.", "", bind.Direct(func(t *object.Thread, args bind.Args) (object.Value, error) {
		d := &object.Dict{Kind: kind}
		return d, t.Each(args.At(0), func(key object.Value) error { return t.Put(d, key, args.At(1)) })
	}))
}

func newDefaultDict(t *object.Thread, args bind.Args) (object.Value, error) {
	d := &object.Dict{Kind: object.DefaultDictType, Factory: object.None}
	rest := args.Rest()
	if len(rest) > 0 {
		d.Factory = rest[0]
		rest = rest[1:]
	}
	if d.Factory != object.None && !object.IsCallable(d.Factory) {
		return nil, object.Want("a function, such as int or list", d.Factory)
	}
	return fillDict(t, d, rest, args.Keywords())
}

func iterate(t *object.Thread, args bind.Args) (object.Value, error) {
	f, sentinel := args.At(0), args.At(1)
	if sentinel == nil {
		return t.Iter(f)
	}
	if !object.IsCallable(f) {
		return nil, object.Want("a function beside a sentinel", f)
	}
	ended := false
	return object.NewIterator(func(t *object.Thread) (object.Value, error) {
		if ended {
			return nil, nil
		}
		item, err := t.Call(f)
		if err == nil {
			ended, err = t.Contains(object.Tuple{sentinel}, item)
		}
		ended = ended || object.Is(err, "StopIteration")
		if ended {
			return nil, nil
		}
		return item, err
	}), nil
}

var loopIterator = pure("loop_iterator(iterable)", "An iterator whose `__iter__` runs no code of a class.", "",
	unary(func(t *object.Thread, x object.Value) (object.Value, error) { return t.LoopIterator(x) }))

func newSlice(_ *object.Thread, args bind.Args) (object.Value, error) {
	if args.At(1) == nil {
		return &object.Slice{Start: object.None, Stop: args.At(0), Step: object.None}, nil
	}
	return &object.Slice{Start: args.At(0), Stop: args.At(1), Step: args.At(2)}, nil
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
		items := args.Rest()
		key := args.At(1)
		switch {
		case len(items) == 1:
			best, err = t.Extreme(items[0], key, greatest)
		case len(items) == 0 || args.At(2) != nil:
			err = object.Errorf("TypeError", "want an iterable, or else two or more items and no default")
		default:
			best, err = t.ExtremeOfItems(items, key, greatest)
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
	return t.Zip(args.Rest(), strict)
}

func collectionsPrimitives(context.Context) bind.Members {
	return bind.Members{
		maker(object.OrderedDictType, pure("OrderedDict(*pairs, **entries)", "A dict whose order can be changed, and counts in ==.", "",
			newDict(object.OrderedDictType)), fromKeys(object.OrderedDictType)),
		maker(object.CounterType, pure("Counter(*items, **counts)", "A dict that counts its keys.", "", newDict(object.CounterType))),
		maker(object.DefaultDictType, impure("defaultdict(*factory_and_pairs, **entries)", "A dict that calls a function for the value of a missing key.", "",
			bind.Direct(newDefaultDict)), fromKeys(object.DefaultDictType)),
		maker(object.DequeType, pure("deque(iterable=(), maxlen=None)", "A list that is quick at both ends.", "", bind.Direct(newDeque))),
	}
}

func newDeque(t *object.Thread, args bind.Args) (_ object.Value, err error) {
	most := -1
	if limit := args.At(1); limit != object.None {
		most, err = toShortInt(t, limit)
		if err == nil && most < 0 {
			err = errors.New("maxlen must not be negative")
		}
	}
	if err != nil {
		return nil, err
	}
	l := &object.List{Deque: &object.Deque{Max: most}}
	return l, t.Each(args.At(0), func(item object.Value) error { return t.Append(l, item) })
}
