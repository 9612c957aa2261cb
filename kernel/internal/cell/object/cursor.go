package object

import "unicode/utf8"

// A Cursor goes through any iterable. It is a plain struct, so that a loop need
// allocate nothing.
type Cursor struct {
	items  *[]Value // of a tuple or a list, and otherwise nil
	source Value    // what is neither, nor a range
	i      int

	next, step, left int    // of a range
	version          uint32 // of a table, or the length of a deque
}

// Start puts the cursor before the first item of x.
func (c *Cursor) Start(t *Thread, x Value) (err error) {
	if c.StartQuick(x) {
		return nil
	}
	c.Close()
	c.source = x
	switch x := x.(type) {
	case *Range:
		c.StartRange(x)
	case String, Bytes, *zipper, *reverser:
	case *List:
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
		if _, ok := inheritedItems(x); ok {
			c.StartQuick(Unwrap(x))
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
	list, isList := x.(*List)
	c.items = ItemsAt(x)
	c.source = nil
	c.i = 0
	c.left = 0
	return c.items != nil && (!isList || list.Deque == nil)
}

// StartRange is Start for a range.
func (c *Cursor) StartRange(r *Range) {
	c.Close()
	c.next = r.Start
	c.step = r.Step
	c.left = r.Len()
}

// HasItem reports whether the cursor is in a tuple or a list that has an item left.
func (c *Cursor) HasItem() bool { return c.items != nil && uint(c.i) < uint(len(*c.items)) }

// TakeItem is Next after HasItem. It costs no call.
func (c *Cursor) TakeItem() Value {
	c.i++
	return (*c.items)[c.i-1]
}

// HasInt reports whether the cursor is in a range that has an int left.
func (c *Cursor) HasInt() bool { return c.left != 0 }

// TakeInt is Next after HasInt. It costs no call.
func (c *Cursor) TakeInt() Int {
	n := c.next
	c.next += c.step
	c.left--
	return Int(n)
}

// TakeCharacter is Next for a string whose next character is ASCII, and otherwise returns nil. It costs no call.
func (c *Cursor) TakeCharacter() Value {
	text, _ := c.source.(String)
	if uint(c.i) >= uint(len(text)) || text[c.i] >= utf8.RuneSelf {
		return nil
	}
	c.i++
	return character(text[c.i-1])
}

// TakeMember is Next for a set whose next entry is in use. Otherwise it returns nil, and at most
// passes over that gap. It costs no call.
func (c *Cursor) TakeMember() Value {
	s, ok := c.source.(*Set)
	if !ok || s.version != c.version || uint(c.i) >= uint(len(s.entries)) {
		return nil
	}
	c.i++
	return s.entries[c.i-1].key
}

// TakeKey is TakeMember for a dict.
func (c *Cursor) TakeKey() Value {
	d, ok := c.source.(*Dict)
	if !ok || d.version != c.version || uint(c.i) >= uint(len(d.entries)) {
		return nil
	}
	c.i++
	return d.entries[c.i-1].key
}

// TakeEntry is TakeMember for the items of a dict.
func (c *Cursor) TakeEntry() (key, value Value) {
	view, ok := c.source.(*View)
	if !ok || view.kind != ItemsType || view.Dict.version != c.version || uint(c.i) >= uint(len(view.Dict.entries)) {
		return nil, nil
	}
	e := &view.Dict.entries[c.i]
	c.i++
	return e.key, e.value
}

// Source returns what the cursor goes through, or nil for a tuple, a list or a range.
func (c *Cursor) Source() Value { return c.source }

// Pair returns the two cursors of an enumerate or of a zip of two that the cursor goes through,
// and otherwise nil. It costs no call.
func (c *Cursor) Pair() *[2]Cursor {
	if z, ok := c.source.(*zipper); ok && len(z.cursors) == 2 {
		return &z.pair
	}
	return nil
}

// Close lets go of all that the cursor holds, and leaves it without items.
func (c *Cursor) Close() {
	c.items = nil
	c.source = nil
	c.left = 0
}

// mostItems returns a bound on the items that are left, or -1 if it knows none.
func (c *Cursor) mostItems() int {
	switch {
	case c.source != nil:
		return KnownLen(c.source)
	case c.items != nil:
		return len(*c.items)
	}
	return c.left
}

// Next returns the next item, or nil. A list may grow meanwhile, but a deque must
// keep its length, and a dict or a set its keys.
func (c *Cursor) Next(t *Thread) (item Value, err error) {
	if c.HasItem() {
		return c.TakeItem(), nil
	}
	if c.HasInt() {
		return t.Int(c.TakeInt()), nil
	}
	switch x := c.source.(type) {
	case nil:
	case *Dict:
		var e *dictEntry
		e, err = nextEntry(c, &x.table)
		if e != nil {
			item = e.key
		}
	case *Set:
		var e *setEntry
		e, err = nextEntry(c, &x.table)
		if e != nil {
			item = e.key
		}
	case *View:
		var e *dictEntry
		e, err = nextEntry(c, &x.Dict.table)
		if e != nil {
			item = x.item(t, e)
		}
	case String:
		if start := c.i; start < len(x) {
			_, size := utf8.DecodeRuneInString(string(x[start:]))
			c.i += size
			item = t.substring(x, start, c.i)
		}
	case Iterator:
		item, err = x.Next(t)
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

// nextEntry returns the next entry of a table, or nil.
func nextEntry[V any](c *Cursor, in *table[V]) (*entry[V], error) {
	if in.version != c.version {
		return nil, Errorf("RuntimeError", "the %s gained or lost a key during iteration; loop over a copy, as in: for x in list(xs)", c.source.Type())
	}
	for c.i < len(in.entries) {
		e := &in.entries[c.i]
		c.i++
		if e.key != nil {
			return e, nil
		}
	}
	return nil, nil
}

// A RowIterator gives tuples of one length, and can fill a row in place of making each.
type RowIterator interface {
	Iterator
	Width() int

	// Fill sets a row to the next tuple, and reports whether there was one.
	Fill(t *Thread, row Tuple) (bool, error)
}

// NextRow is [RowIterator.Next].
func (t *Thread) NextRow(it RowIterator) (tuple Value, err error) {
	row := t.Arguments.Push(it.Width())
	found, err := it.Fill(t, row)
	if found {
		tuple = t.CopyTuple(row...)
	}
	t.Arguments.Pop(row)
	return tuple, err
}

// GivesRows reports whether the cursor's items are new tuples of some length, which Fill need not make.
func (c *Cursor) GivesRows(width int) bool {
	if view, ok := c.source.(*View); ok {
		return view.kind == ItemsType && width == 2
	}
	rows, ok := c.source.(RowIterator)
	return ok && rows.Width() == width
}

// Fill is [RowIterator.Fill] for a cursor that gives rows.
func (c *Cursor) Fill(t *Thread, row Tuple) (bool, error) {
	view, ok := c.source.(*View)
	if !ok {
		return c.source.(RowIterator).Fill(t, row)
	}
	e, err := nextEntry(c, &view.Dict.table)
	if e != nil {
		row[0] = e.key
		row[1] = e.value
	}
	return e != nil, err
}
