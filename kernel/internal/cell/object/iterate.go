package object

import (
	"errors"
	"slices"
	"unicode/utf8"
)

// A Cursor goes through any iterable. It is a plain struct, so that a loop need
// allocate nothing.
type Cursor struct {
	tuple  Tuple
	list   *List
	source Value // what is neither, nor a range
	i      int

	next, step, left int    // of a range
	version          uint32 // of a table, or the length of a deque

	// row, unless nil, is filled and given again for each item that is a new tuple.
	row Value
}

// IsIterable reports whether a loop can go through x.
func IsIterable(x Value) bool {
	switch x.(type) {
	case Tuple, *List, *Range, String, Bytes, *Dict, *Set, *View, Iterator, Iterable:
		return true
	}
	return Special(x, specialIter) != nil || Special(x, specialGetItem) != nil
}

// Start puts the cursor before the first item of x.
func (c *Cursor) Start(t *Thread, x Value) (err error) {
	if c.StartQuick(x) {
		return nil
	}
	c.source = x
	switch x := x.(type) {
	case *Range:
		c.StartRange(x)
	case String, Bytes, *zipper, *enumerator:
	case *List:
		c.list = nil
		c.version = uint32(len(x.Items))
	case *Dict:
		c.i = int(x.first)
		c.version = x.version
	case *View:
		c.i = int(x.Dict.first)
		c.version = x.Dict.version
	case *Set:
		x.sort()
		c.i = int(x.first)
		c.version = x.version
	case Iterator:
	case Iterable:
		c.source = x.Iterate()
	default:
		if items, ok := inheritedItems(x); ok {
			c.tuple = items
			c.source = nil
		} else {
			c.source, err = t.iterateInstance(x)
		}
	}
	return err
}

// inheritedItems returns the items of an instance that is iterated as the tuple that it is.
func inheritedItems(x Value) (Tuple, bool) {
	items, ok := Unwrap(x).(Tuple)
	return items, ok && (is[Tuple](x) || is[*Method](Special(x, specialIter)))
}

// StartQuick is Start for a tuple or a list, and reports whether x is one. It costs no call.
func (c *Cursor) StartQuick(x Value) bool {
	tuple, isTuple := x.(Tuple)
	list, isList := x.(*List)
	c.tuple = tuple
	c.list = list
	c.source = nil
	c.i = 0
	c.left = 0
	c.row = nil
	return isTuple || isList && list.Deque == nil
}

// StartRange is Start for a range.
func (c *Cursor) StartRange(r *Range) {
	c.Close()
	c.next = r.Start
	c.step = r.Step
	c.left = r.Len()
}

// Unpacking promises, after Start, that each item is unpacked before the next is asked for,
// and is not kept. One tuple may then serve for all.
func (c *Cursor) Unpacking() {
	switch x := c.source.(type) {
	case *View:
		if x.kind == ItemsType {
			c.row, _ = MakeTuple(2)
		}
	case *zipper:
		c.row, _ = MakeTuple(len(x.cursors))
	case *enumerator:
		c.row, _ = MakeTuple(2)
	case RowIterator:
		c.row, _ = MakeTuple(x.Width())
	}
}

// A RowIterator gives tuples of one length, and can fill a row in place of making each.
type RowIterator interface {
	Iterator
	Width() int

	// Fill sets a row to the next tuple, and reports whether there was one.
	Fill(row Tuple) bool
}

// Quick is Next for a tuple or a list that has an item left, and otherwise returns
// nil. It costs no call.
func (c *Cursor) Quick() Value {
	items := c.tuple
	if c.list != nil {
		items = c.list.Items
	}
	if uint(c.i) >= uint(len(items)) {
		return nil
	}
	c.i++
	return items[c.i-1]
}

// Count is Next for a range that has an int left. It costs no call.
func (c *Cursor) Count() (n Int, ok bool) {
	if c.left == 0 {
		return 0, false
	}
	n = Int(c.next)
	c.next += c.step
	c.left--
	return n, true
}

// Source returns what the cursor goes through, or nil if it has no items but those that Quick and Count give.
func (c *Cursor) Source() Value { return c.source }

// Close lets go of all that the cursor holds, and leaves it without items.
func (c *Cursor) Close() {
	c.tuple = nil
	c.list = nil
	c.source = nil
	c.row = nil
	c.left = 0
}

// mostItems returns a bound on the items that are left, or -1 if it knows none.
func (c *Cursor) mostItems() int {
	switch {
	case c.source != nil:
		return KnownLen(c.source)
	case c.list != nil:
		return len(c.list.Items)
	}
	return len(c.tuple) + c.left
}

// Next returns the next item, or nil. A list may grow meanwhile, but a deque must
// keep its length, and a dict or a set its keys.
func (c *Cursor) Next(t *Thread) (item Value, err error) {
	item = c.Quick()
	if item != nil {
		return item, nil
	}
	if n, ok := c.Count(); ok {
		return t.Int(n), nil
	}
	switch x := c.source.(type) {
	case nil:
	case *enumerator:
		item, err = x.nextInto(t, c.row)
	case *zipper:
		item, err = x.nextInto(t, c.row)
	case *Dict:
		item, err = c.nextEntry(&x.table, nil)
	case *Set:
		item, err = c.nextEntry(&x.table, nil)
	case *View:
		item, err = c.nextEntry(&x.Dict.table, x)
	case String:
		if start := c.i; start < len(x) {
			_, size := utf8.DecodeRuneInString(string(x[start:]))
			c.i += size
			item = substring(x, start, c.i)
		}
	case Iterator:
		if c.row == nil {
			item, err = x.Next(t)
		} else if x.(RowIterator).Fill(c.row.(Tuple)) {
			item = c.row
		}
	case Sequence:
		if deque, ok := x.(*List); ok && uint32(len(deque.Items)) != c.version {
			err = Errorf("RuntimeError", "the deque gained or lost an item during iteration; write: while queue: x = queue.popleft()")
		} else if c.i < x.Len() {
			item = x.Index(c.i)
			c.i++
		}
	}
	if item == nil && err == nil {
		c.Close()
	}
	return item, err
}

// nextEntry returns the next key, or what a view shows of its entry.
func (c *Cursor) nextEntry(in *table, view *View) (Value, error) {
	if in.version != c.version {
		return nil, Errorf("RuntimeError", "the %s gained or lost a key during iteration; loop over a copy, as in: for x in list(xs)", c.source.Type())
	}
	for c.i < len(in.entries) {
		e := &in.entries[c.i]
		c.i++
		switch {
		case e.key == nil:
		case view == nil:
			return e.key, nil
		case c.row != nil:
			row := c.row.(Tuple)
			row[0] = e.key
			row[1] = e.value
			return c.row, nil
		default:
			return view.item(e), nil
		}
	}
	return nil, nil
}

// Each calls f for the items of an iterable until f fails or the context ends.
func (t *Thread) Each(iterable Value, f func(Value) error) error {
	var c Cursor
	if err := c.Start(t, iterable); err != nil {
		return err
	}
	for {
		item, err := c.Next(t)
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
		n = 8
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
	if _, isTuple := inheritedItems(x); star >= 0 || isTuple || is[*List](x) {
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
	return slices.Concat(items[:star], []Value{NewList(slices.Clone(items[star:end]))}, items[end:]), nil
}
