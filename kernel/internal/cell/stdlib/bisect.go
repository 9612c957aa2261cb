package stdlib

import (
	"context"
	"errors"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

func bisectPrimitives(context.Context) bind.Members {
	const parameters = "(a, x, lo=0, hi=None, *, key=None)"
	return bind.Members{
		{Signature: "bisect_left" + parameters, Doc: "How many items of a sorted sequence are less than `x`.", Impl: bisect(false), Shortcut: quickBisect(false)},
		{Signature: "bisect_right" + parameters, Doc: "How many items of a sorted sequence are at most `x`.", Impl: bisect(true), Shortcut: quickBisect(true)},
	}
}

// bisect makes a binary search, which ends before the items that equal x, or after them.
func bisect(after bool) bind.Direct {
	return func(t *object.Thread, args bind.Args) (object.Value, error) {
		items := args.At(0)
		x := args.At(1)
		key := args.At(4)
		low, high, err := searchBounds(t, items, args.At(2), args.At(3))
		for low < high && err == nil {
			middle := low + (high-low)/2
			var item object.Value
			item, err = t.Index(items, object.MakeInt(middle))
			if err == nil && key != object.None {
				item, err = t.Call(key, item)
			}
			if err != nil {
				return nil, err
			}
			first, second := item, x
			if after {
				first, second = x, item
			}
			var less bool
			less, err = t.Compare(object.Lt, first, second)
			if less == after {
				high = middle
			} else {
				low = middle + 1
			}
		}
		return object.MakeInt(low), err
	}
}

// quickBisect makes the shortcut for a list or a tuple of simple items.
func quickBisect(after bool) bind.Shortcut {
	return bind.Shortcut{Binary: func(t *object.Thread, sequence, x object.Value) object.Value {
		items, ok := itemsOf(sequence)
		low, high := 0, len(items)
		for low < high && ok {
			middle := low + (high-low)/2
			var sign int
			sign, ok = object.CompareSimple(x, items[middle])
			if sign < 0 || sign == 0 && !after {
				high = middle
			} else {
				low = middle + 1
			}
		}
		if !ok {
			return nil
		}
		return t.Int(object.Int(low))
	}}
}

func searchBounds(t *object.Thread, items, from, to object.Value) (low, high int, err error) {
	low, err = toShortInt(t, from)
	switch {
	case err != nil:
	case low < 0:
		err = errors.New("lo must not be negative")
	case to == object.None || to == object.Int(-1):
		high, err = t.Len(items)
	default:
		high, err = toShortInt(t, to)
	}
	return low, high, err
}
