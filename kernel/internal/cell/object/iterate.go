package object

import (
	"errors"
	"slices"
)

// IsIterable reports whether a loop can go through x.
func IsIterable(x Value) bool {
	switch x.(type) {
	case Tuple, *List, *Range, String, Bytes, *Dict, *Set, *View, Iterator, Iterable:
		return true
	}
	return Special(x, specialIter) != nil || Special(x, specialGetItem) != nil
}

// Each calls f for the items of an iterable until f fails or the context ends.
func (t *Thread) Each(iterable Value, f func(Value) error) error {
	var c Cursor
	if err := c.Start(t, iterable); err != nil {
		return err
	}
	source, ok := c.source.(Iterator)
	for {
		var item Value
		var err error
		switch {
		case ok:
			item, err = source.Next(t)
		case c.HasItem():
			item = c.TakeItem()
		default:
			item, err = c.Next(t)
		}
		if item == nil || err != nil {
			return err
		}
		if err := f(item); err != nil {
			return err
		}
		if err := t.Poll(); err != nil {
			return err
		}
	}
}

// ErrEnough is for the function of an Each to end it early.
var ErrEnough = Errorf("InternalError", "enough")

// all reports whether a condition holds of all the items of an iterable.
func (t *Thread) all(iterable Value, condition func(Value) (bool, error)) (bool, error) {
	err := t.Each(iterable, func(item Value) error {
		holds, err := condition(item)
		if !holds && err == nil {
			return ErrEnough
		}
		return err
	})
	if errors.Is(err, ErrEnough) {
		return false, nil
	}
	return err == nil, err
}

// Items returns the items of an iterable, in a slice that may be its own.
func (t *Thread) Items(iterable Value) ([]Value, error) {
	if list, ok := iterable.(*List); ok {
		return list.Items, nil
	}
	if items, ok := inheritedItems(iterable); ok {
		return items, nil
	}
	return t.Collect(iterable)
}

// Collect returns the items of an iterable in a new slice.
func (t *Thread) Collect(iterable Value) ([]Value, error) {
	l, err := t.NewList(iterable)
	return l.Items, err
}

// NewList returns list(iterable). With an error it returns what it had.
func (t *Thread) NewList(iterable Value) (*List, error) {
	n := KnownLen(iterable)
	if n < 0 && IsForeign(iterable) {
		return iterable.Type().Foreign.Items(t, iterable)
	}
	if err := t.Reserve(n, valueSize); err != nil {
		return new(List), err
	}
	if n < 0 {
		n = MostItems(iterable)
		if n < 0 || n >= large {
			n = 4
		}
	}
	l := MakeList(n)
	switch x := iterable.(type) {
	case Tuple:
		copyFew(l.Items, x)
		return l, nil
	case *List:
		copyFew(l.Items, x.Items)
		return l, nil
	case *Range:
		for i := range l.Items {
			l.Items[i] = t.Int(Int(x.At(i)))
		}
		return l, nil
	case String:
		if isASCII(x) {
			for i := range l.Items {
				l.Items[i] = character(x[i])
			}
			return l, nil
		}
	case *Dict:
		x.appendKeys(l.Items[:0])
		return l, nil
	case *View:
		l.Items = l.Items[:0]
		for i := int(x.Dict.first); i < len(x.Dict.entries); i++ {
			if e := &x.Dict.entries[i]; e.key != nil {
				l.Items = append(l.Items, x.item(t, e))
			}
		}
		return l, nil
	case *Set:
		x.sort()
		x.appendKeys(l.Items[:0])
		return l, nil
	}
	l.Items = l.Items[:0]
	return l, t.Each(iterable, func(item Value) error {
		if l.Push(item) {
			return nil
		}
		return t.Append(l, item)
	})
}

// Unpack returns the n values for a, b, … = x, in a slice that may be x's own.
// Unless star is negative, the value at that index is the list of the rest.
func (t *Thread) Unpack(x Value, n, star int) (items []Value, err error) {
	if own, isTuple := inheritedItems(x); isTuple {
		items = own
	} else if star >= 0 || is[*List](x) {
		items, err = t.Items(x)
	} else { // it may have no end
		_, err = t.all(x, func(item Value) (bool, error) {
			items = append(items, item)
			return len(items) <= n, nil
		})
	}
	least := n - count(star >= 0)
	switch {
	case err != nil:
		return nil, err
	case star < 0 && len(items) > n:
		return nil, Errorf("ValueError", "too many values to unpack (want %d)", n)
	case len(items) < least:
		return nil, Errorf("ValueError", "too few values to unpack (got %d, want %d)", len(items), least)
	case star < 0:
		return items, nil
	}
	end := len(items) - (n - star - 1)
	rest := MakeList(end - star)
	copy(rest.Items, items[star:end])
	return slices.Concat(items[:star], []Value{rest}, items[end:]), nil
}
