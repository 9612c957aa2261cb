package object

// KnownLen returns the length of x if that takes no Python code, and otherwise -1. For a
// string it is only a bound.
func KnownLen(x Value) int {
	switch x := x.(type) {
	case String:
		return len(x)
	case Tuple:
		return len(x)
	case *List:
		return len(x.Items)
	case *Range:
		return x.Len()
	case *Set:
		return x.Len()
	case *Dict:
		return x.Len()
	case Sized:
		return x.Len()
	}
	return -1
}

// MostItems is [KnownLen], but for zip, enumerate and reversed also gives a bound on what they have left.
func MostItems(x Value) int {
	if items := ItemsAt(x); items != nil {
		return len(*items)
	}
	if r, ok := x.(*reverser); ok {
		return r.left
	}
	z, ok := x.(*zipper)
	if !ok {
		return KnownLen(x)
	}
	most := -1
	for i := range z.cursors {
		if n := z.cursors[i].mostItems(); n >= 0 && (most < 0 || n < most) {
			most = n
		}
	}
	return most
}

// Len returns len(x).
func (t *Thread) Len(x Value) (int, error) {
	switch x := x.(type) {
	case String:
		if wide := t.texts.wide(x); wide != nil {
			return wide.Len(), nil
		}
		return len(x), nil
	case Tuple:
		return len(x), nil
	case Sized:
		return x.Len(), nil
	}
	result, err := t.CallSpecial(x, specialLen)
	if result == nil && err == nil {
		err = Errorf("TypeError", "a value of type %s has no length", x.Type())
	}
	if err != nil {
		return 0, err
	}
	n, err := t.integer(result)
	if n < 0 {
		err = Errorf("ValueError", "__len__ gave a negative number")
	}
	return n, err
}

// Index is x[key].
func (t *Thread) Index(x, key Value) (Value, error) {
	switch c := x.(type) {
	case *Dict:
		return t.dictIndex(c, key)
	case *Instance:
		if item, err := t.CallSpecial(x, specialGetItem, key); item != nil || err != nil {
			return item, err
		}
	case String:
		if i, ok := key.(Int); ok {
			if item := t.Item(x, i); item != nil {
				return item, nil
			}
		}
	}
	switch c := x.(type) {
	case Mapping:
		value, found, err := c.Get(t.ctx, key)
		if !found && err == nil {
			err = keyError(key, x)
		}
		return value, err
	case String, Tuple, *List, Sequence:
		if s, ok := key.(*Slice); ok {
			return t.Slice(x, s.Start, s.Stop, s.Step)
		}
		items := t.asSequence(x)
		i, err := t.position(x, items.Len(), key)
		if err != nil {
			return nil, err
		}
		return items.Index(i), nil
	}
	item, err := t.CallSpecial(x, specialGetItem, key)
	if item != nil || err != nil {
		return item, err
	}
	if typ, ok := x.(*Type); ok {
		return t.subscriptType(typ, key)
	}
	return nil, Errorf("TypeError", "a value of type %s cannot be indexed", x.Type())
}

// asSequence takes a string or a sequence.
func (t *Thread) asSequence(x Value) Sequence {
	text, ok := x.(String)
	if !ok {
		return x.(Sequence)
	}
	if wide := t.texts.wide(text); wide != nil {
		return wide
	}
	return asciiText(text)
}

// Item is x[i] for a list, a tuple or an ASCII string that has that item. Otherwise it returns nil.
func (t *Thread) Item(x Value, i Int) Value {
	var items []Value
	switch x := x.(type) {
	case Tuple:
		items = x
	case *List:
		items = x.Items
	case String:
		if i < 0 {
			i += Int(len(x))
		}
		if uint64(i) < uint64(len(x)) && t.texts.wide(x) == nil {
			return character(x[i])
		}
	}
	if i < 0 {
		i += Int(len(items))
	}
	if uint64(i) < uint64(len(items)) {
		return items[i]
	}
	return nil
}

// AsIndex is operator.index: an int for an int, a bool or an instance that has __index__.
func (t *Thread) AsIndex(x Value) (Value, error) {
	if n := BoolAsInt(x); IsInt(n) {
		return n, nil
	}
	n, err := t.CallSpecial(x, specialIndex)
	switch {
	case err != nil:
		return nil, err
	case n == nil:
		return nil, Want("an int", x)
	case !IsInt(BoolAsInt(Unwrap(n))):
		return nil, Want("an int from __index__", n)
	}
	return BoolAsInt(Unwrap(n)), nil
}

// integer is AsIndex for a count or a place. A huge one is as good as one that is only large.
func (t *Thread) integer(x Value) (int, error) {
	if n, ok := BoolAsInt(x).(Int); ok {
		return int(min(max(n, -maxBound), maxBound)), nil
	}
	n, err := t.AsIndex(x)
	if err != nil {
		return 0, err
	}
	if huge, ok := n.(*BigInt); ok {
		return huge.Big().Sign() * maxBound, nil
	}
	return int(min(max(n.(Int), -maxBound), maxBound)), nil
}

// position returns the index that key names in a sequence of length n.
func (t *Thread) position(sequence Value, n int, key Value) (int, error) {
	if i, ok := key.(Int); ok && -Int(n) <= i && i < Int(n) {
		return int(i) + n*count(i < 0), nil
	}
	if !IsInt(key) && !is[Bool](key) && Special(key, specialIndex) == nil {
		return 0, Errorf("TypeError", "%s index: want an int, got %s", sequence.Type(), key.Type())
	}
	i, err := t.integer(key)
	if i < 0 {
		i += n
	}
	if err == nil && (i < 0 || i >= n) {
		err = Errorf("IndexError", "%s index %s out of range: the length is %d", sequence.Type(), Brief(key), n)
	}
	return i, err
}

// changeBySpecial is an assignment or a deletion that only a special method can do.
func (t *Thread) changeBySpecial(x Value, name *Selector, args ...Value) error {
	result, err := t.CallSpecial(x, name, args...)
	switch {
	case result != nil || err != nil:
		return err
	case is[Tuple](x) || is[String](x):
		return Errorf("TypeError", "a %s cannot be changed: make a new one, as in p[:i] + (x,) + p[i + 1:] for a tuple", x.Type())
	}
	return Errorf("TypeError", "the items of a value of type %s cannot be changed", x.Type())
}

// SetIndex is x[key] = value.
func (t *Thread) SetIndex(x, key, value Value) error {
	switch c := x.(type) {
	case *Dict:
		if c.Kind != MappingProxyType {
			return t.Put(c, key, value)
		}
	case *List:
		if s, ok := key.(*Slice); ok {
			return t.SetSlice(c, s.Start, s.Stop, s.Step, value)
		}
		i, err := t.position(x, len(c.Items), key)
		if err == nil {
			c.changing(c, c.Items[i] == None)
			c.Items[i] = value
		}
		return err
	}
	return t.changeBySpecial(x, specialSetItem, key, value)
}

// DelIndex is del x[key].
func (t *Thread) DelIndex(x, key Value) error {
	switch c := x.(type) {
	case *Dict:
		if c.Kind == MappingProxyType {
			break
		}
		value, err := t.Pop(c, key)
		if value == nil && err == nil && c.Kind != CounterType {
			err = keyError(key, c)
		}
		return err
	case *List:
		if s, ok := key.(*Slice); ok {
			return t.SetSlice(c, s.Start, s.Stop, s.Step, nil)
		}
		_, err := t.popAt(c, key)
		return err
	}
	return t.changeBySpecial(x, specialDelItem, key)
}
