package object

import "slices"

// The types of the built-in iterators.
var (
	IteratorType  = NewIteratorType("iterator")
	EnumerateType = NewIteratorType("enumerate")
	ZipType       = NewIteratorType("zip")
	ReversedType  = NewIteratorType("reversed")
)

// iteratorBase has the methods that all iterators share.
var iteratorBase = NewType("Iterator")

// NewIteratorType is [NewType] for an [Iterator], and gives it __iter__ and __next__.
func NewIteratorType(name string) *Type { return NewType(name, iteratorBase) }

// NewIterator returns the iterator whose items a function gives.
func NewIterator(next func(*Thread) (Value, error)) Iterator { return &iterator{IteratorType, next} }

// NewIteratorOf is [NewIterator] with a type from [NewIteratorType].
func NewIteratorOf(typ *Type, next func(*Thread) (Value, error)) Iterator {
	return &iterator{typ, next}
}

type iterator struct {
	typ  *Type
	next func(*Thread) (Value, error)
}

func (it *iterator) Type() *Type                   { return it.typ }
func (it *iterator) Next(t *Thread) (Value, error) { return it.next(t) }

// A cursorIterator is iter(x) for a built-in x.
type cursorIterator struct{ Cursor }

func (*cursorIterator) Type() *Type { return IteratorType }

// Iter returns iter(x). That is an [Iterator], or an instance that has __next__.
func (t *Thread) Iter(x Value) (Value, error) {
	if is[Iterator](x) {
		return x, nil
	}
	own, err := t.CallSpecial(x, specialIter)
	switch {
	case err != nil:
		return nil, err
	case own != nil && !IsIterator(own):
		return nil, Want("an iterator from __iter__", own)
	case own != nil:
		return own, nil
	}
	it := new(cursorIterator)
	return it, it.Start(t, x)
}

// LoopIterator is Iter, but always returns an [Iterator]. So a loop over that calls no __iter__ again.
func (t *Thread) LoopIterator(x Value) (Iterator, error) {
	own, err := t.Iter(x)
	if it, ok := own.(Iterator); ok || err != nil {
		return it, err
	}
	return NewIterator(func(t *Thread) (Value, error) { return t.Next(own) }), nil
}

// IsIterator reports whether next takes x.
func IsIterator(x Value) bool { return is[Iterator](x) || Special(x, specialNext) != nil }

// Next is next(x), but returns nil at the end.
func (t *Thread) Next(x Value) (Value, error) {
	if it, ok := x.(Iterator); ok {
		return it.Next(t)
	}
	item, err := t.CallSpecial(x, specialNext)
	if item == nil && err == nil {
		return nil, Want("an iterator, as iter(x) gives", x)
	}
	if Is(err, "StopIteration") {
		return nil, nil
	}
	return item, err
}

// A Returner is an iterator that ends with a value, as a generator does.
type Returner interface {
	// Returned gives that value once, after Next has returned nil. Otherwise it gives None.
	Returned() Value
}

// Advance is next(x), which fails with StopIteration at the end.
func (t *Thread) Advance(x Value) (Value, error) {
	if t.special(x, specialNext) != nil {
		return t.CallSpecial(x, specialNext)
	}
	item, err := t.Next(x)
	if item != nil || err != nil {
		return item, err
	}
	if r, ok := x.(Returner); ok {
		return nil, t.StopIteration(r.Returned())
	}
	return nil, t.StopIteration(nil)
}

// iterateInstance goes by __iter__, or else by __getitem__.
func (t *Thread) iterateInstance(x Value) (Iterator, error) {
	if Special(x, specialIter) != nil {
		return t.LoopIterator(x)
	}
	if Special(x, specialGetItem) == nil {
		return nil, Want("an iterable", x)
	}
	i := -1
	return NewIterator(func(t *Thread) (Value, error) {
		i++
		item, err := t.Index(x, MakeInt(i))
		if Is(err, "IndexError") || Is(err, "StopIteration") {
			return nil, nil
		}
		return item, err
	}), nil
}

// A zipper is a zip, or an enumerate, which is one with a range.
type zipper struct {
	typ     *Type
	cursors []Cursor
	pair    [2]Cursor // has those, unless they are more
	strict  bool
}

// Enumerate returns enumerate(iterable, start).
func (t *Thread) Enumerate(iterable, start Value) (Iterator, error) {
	index, err := t.AsIndex(start)
	if err != nil {
		return nil, err
	}
	z := &zipper{typ: EnumerateType}
	z.cursors = z.pair[:]
	if n, ok := index.(Int); ok && n < maxBound {
		z.pair[0] = Cursor{next: int(n), step: 1, left: maxBound}
	} else {
		z.pair[0].source = countFrom(index)
	}
	return z, z.pair[1].Start(t, iterable)
}

// countFrom gives the ints from one of any size.
func countFrom(next Value) Iterator {
	return NewIterator(func(t *Thread) (n Value, err error) {
		n = next
		next, err = t.Binary(Add, n, Int(1))
		return n, err
	})
}

// Zip returns zip(*iterables, strict=strict).
func (t *Thread) Zip(iterables Tuple, strict bool) (Iterator, error) {
	z := &zipper{typ: ZipType, strict: strict}
	z.cursors = slices.Grow(z.pair[:0], len(iterables))[:len(iterables)]
	for i, iterable := range iterables {
		if err := z.cursors[i].Start(t, iterable); err != nil {
			return nil, err
		}
	}
	return z, nil
}

func (z *zipper) Type() *Type                   { return z.typ }
func (z *zipper) Width() int                    { return len(z.cursors) }
func (z *zipper) Next(t *Thread) (Value, error) { return t.NextRow(z) }

func (z *zipper) Fill(t *Thread, row Tuple) (found bool, err error) {
	if z.typ == EnumerateType { // which counts only the items that it gets
		row[1], err = z.pair[1].Next(t)
		if row[1] == nil || err != nil {
			return false, err
		}
		row[0], err = z.pair[0].Next(t)
		return err == nil, err
	}
	for i := range z.cursors {
		c := &z.cursors[i]
		if c.HasItem() {
			row[i] = c.TakeItem()
			continue
		}
		row[i], err = c.Next(t)
		if row[i] == nil && err == nil && z.strict {
			err = z.checkAllEnd(t, i)
		}
		if row[i] == nil || err != nil {
			return false, err
		}
	}
	return len(z.cursors) > 0, nil
}

// checkAllEnd comes after one of the iterables has ended.
func (z *zipper) checkAllEnd(t *Thread, ended int) error {
	if ended > 0 {
		return Errorf("ValueError", "zip: argument %d is shorter than those before it", ended+1)
	}
	for i := 1; i < len(z.cursors); i++ {
		item, err := z.cursors[i].Next(t)
		if item != nil {
			err = Errorf("ValueError", "zip: argument %d is longer than those before it", i+1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Reversed returns reversed(x).
func (t *Thread) Reversed(x Value) (Value, error) {
	switch c := x.(type) {
	case Tuple, *List, *Range:
		return &reverser{x, KnownLen(x)}, nil
	case *Dict:
		return reversedView(&View{c, KeysType}), nil
	case *View:
		return reversedView(c), nil
	}
	if own, err := t.CallSpecial(x, specialReversed); own != nil || err != nil {
		return own, err
	}
	if !is[Sequence](x) && !is[String](x) && Special(x, specialGetItem) == nil {
		return nil, Errorf("TypeError", "a value of type %s cannot be reversed: write reversed(list(x))", x.Type())
	}
	n, err := t.Len(x)
	return &reverser{x, n}, err
}

// A reverser gives the items of a sequence from the last.
type reverser struct {
	sequence Value
	left     int
}

func (*reverser) Type() *Type { return ReversedType }

func (r *reverser) Next(t *Thread) (Value, error) {
	items := ItemsAt(r.sequence)
	if r.left == 0 || items != nil && r.left > len(*items) {
		r.left = 0
		return nil, nil
	}
	r.left--
	if items != nil {
		return (*items)[r.left], nil
	}
	if ints, ok := r.sequence.(*Range); ok {
		return t.Int(Int(ints.At(r.left))), nil
	}
	return t.Index(r.sequence, MakeInt(r.left))
}

func reversedView(v *View) Iterator {
	i := len(v.Dict.entries)
	version := v.Dict.version
	return NewIteratorOf(ReversedType, func(t *Thread) (Value, error) {
		if v.Dict.version != version {
			return nil, Errorf("RuntimeError", "the dict gained or lost a key during iteration")
		}
		for i = min(i, len(v.Dict.entries)); i > 0; {
			i--
			if e := &v.Dict.entries[i]; e.key != nil {
				return v.item(t, e), nil
			}
		}
		return nil, nil
	})
}

func init() {
	iteratorBase.define(members{
		"__iter__": method(0, 0, func(_ *Thread, it Iterator, _ Tuple) (Value, error) { return it, nil }),
		"__next__": method(0, 0, func(t *Thread, it Iterator, _ Tuple) (Value, error) { return t.Advance(it) }),
	})
}
