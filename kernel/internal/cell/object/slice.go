package object

import (
	"context"
	"slices"
)

// A Slice is start:stop:step as a value.
type Slice struct{ Start, Stop, Step Value }

// SliceType is the type of a [Slice].
var SliceType = NewType("slice")

// Type implements [Value].
func (*Slice) Type() *Type { return SliceType }

// Held implements [Holder].
func (s *Slice) Held() []Value { return []Value{s.Start, s.Stop, s.Step} }

// Compare implements [Comparer].
func (s *Slice) Compare(ctx context.Context, op Op, other Value) (result, handled bool, err error) {
	that, ok := other.(*Slice)
	if ok {
		result, err = From(ctx).Compare(op, Tuple(s.Held()), Tuple(that.Held()))
	}
	return result, ok, err
}

// Hash implements [Hasher].
func (s *Slice) Hash(ctx context.Context) (int64, error) { return From(ctx).Hash(Tuple(s.Held())) }

// bound reads a bound of a slice, for which None is the fallback.
func (t *Thread) bound(v Value, fallback int) (int, error) {
	if isNone(v) {
		return fallback, nil
	}
	return t.integer(v)
}

// clamp returns what a bound of a slice means in a sequence of length n.
func clamp(bound, n int) int {
	if bound < 0 {
		bound += n
	}
	return min(max(bound, 0), n)
}

// bounds reads the optional start and end of a method such as index.
func (t *Thread) bounds(args Tuple, n int) (from, to int, err error) {
	from, err = t.bound(argument(args, 0, None), 0)
	if err == nil {
		to, err = t.bound(argument(args, 1, None), n)
	}
	return clamp(from, n), clamp(to, n), err
}

// SliceRange returns the indices of [low:high:step] in a sequence of length n.
func (t *Thread) SliceRange(n int, low, high, step Value) (r Range, err error) {
	from, fromIsInt := low.(Int)
	to, toIsInt := high.(Int)
	if isNone(step) && (fromIsInt || isNone(low)) && (toIsInt || isNone(high)) {
		if !toIsInt {
			to = maxBound
		}
		return Range{clamp(int(from), n), clamp(int(to), n), 1}, nil
	}
	r.Step, err = t.bound(step, 1)
	if err != nil {
		return r, err
	}
	if r.Step == 0 {
		return r, Errorf("ValueError", "the step of a slice must not be zero")
	}
	first, last := 0, n
	if r.Step < 0 {
		first, last = n, -n-1
	}
	r.Start, err = t.bound(low, first)
	if err == nil {
		r.Stop, err = t.bound(high, last)
	}
	return r.Within(n), err
}

// Slice is x[low:high:step].
func (t *Thread) Slice(x, low, high, step Value) (Value, error) {
	switch x := x.(type) {
	case Tuple:
		r, err := t.SliceRange(len(x), low, high, step)
		if err != nil {
			return nil, err
		}
		return t.sliceTuple(x, r)
	case *List:
		if x.Deque == nil {
			return t.sliceList(x, low, high, step)
		}
	case String:
		if t.texts.wide(x) == nil {
			r, err := t.SliceRange(len(x), low, high, step)
			if err != nil {
				return nil, err
			}
			return t.sliceASCII(x, r)
		}
	}
	switch {
	case is[String](x) || is[Slicer](x):
	case is[Sequence](x):
		return nil, Errorf("TypeError", "a value of type %s cannot be sliced", x.Type())
	default:
		return t.Index(x, &Slice{low, high, step})
	}
	items := t.asSequence(x)
	r, err := t.SliceRange(items.Len(), low, high, step)
	if _, size := extent(x); err == nil {
		err = t.Reserve(r.Len(), size)
	}
	if err != nil {
		return nil, err
	}
	return items.(Slicer).Slice(r), nil
}

func (t *Thread) sliceTuple(x Tuple, r Range) (Value, error) {
	const short = 4 // items, which are quicker to copy than to share
	n := r.Len()
	switch {
	case r.Step == 1 && n <= short && n < len(x):
		return t.CopyTuple(x[r.Start : r.Start+n]...), nil
	case r.Step == 1:
		return x[r.Start : r.Start+n : r.Start+n], nil
	}
	if err := t.Reserve(2*n, valueSize); err != nil {
		return nil, err
	}
	var room [16]Value
	return t.CopyTuple(gatherRange(slices.Grow(room[:0], n)[:n], x, r)...), nil
}

func (t *Thread) sliceList(x *List, low, high, step Value) (Value, error) {
	r, err := t.SliceRange(len(x.Items), low, high, step)
	if err != nil {
		return nil, err
	}
	n := r.Len()
	if err := t.Reserve(n, valueSize); err != nil {
		return nil, err
	}
	part := MakeList(n)
	gatherRange(part.Items, x.Items, r)
	return part, nil
}

func (t *Thread) sliceASCII(x String, r Range) (Value, error) {
	n := r.Len()
	if r.Step == 1 {
		return t.substring(x, r.Start, r.Start+n), nil
	}
	if err := t.Reserve(n, 1); err != nil {
		return nil, err
	}
	part, bytes := t.makeString(n)
	for i := range bytes {
		bytes[i] = x[r.At(i)]
	}
	return part, nil
}

// isNone is x == None, without the call that a comparison of interfaces makes.
func isNone(x Value) bool {
	constant, ok := x.(Constant)
	return ok && constant == None
}

// gatherRange fills into with the items at some indices, and returns it.
func gatherRange[T any](into, from []T, indices Range) []T {
	if indices.Step == 1 {
		copy(into, from[indices.Start:])
		return into
	}
	for i := range into {
		into[i] = from[indices.At(i)]
	}
	return into
}

// SetSlice is x[low:high:step] = value, or for a nil value del x[low:high:step].
func (t *Thread) SetSlice(x, low, high, step, value Value) (err error) {
	l, ok := x.(*List)
	switch {
	case ok && l.Deque != nil:
		return Errorf("TypeError", "a deque cannot be sliced")
	case !ok && value == nil:
		return t.DelIndex(x, &Slice{low, high, step})
	case !ok:
		return t.SetIndex(x, &Slice{low, high, step}, value)
	}
	var items []Value
	if value != nil {
		items, err = t.Collect(value)
	}
	if err != nil {
		return err
	}
	r, err := t.SliceRange(len(l.Items), low, high, step)
	if err == nil {
		l.Items, err = grow(t, l.Items, len(items))
	}
	if err != nil {
		return err
	}
	if r.Step != 1 && value != nil && len(items) != r.Len() {
		return Errorf("ValueError", "cannot assign %d items to a slice of %d that has a step", len(items), r.Len())
	}
	l.Changing()
	if r.Step == 1 {
		l.Items = slices.Replace(l.Items, r.Start, max(r.Start, r.Stop), items...)
		return nil
	}
	for i := range r.Len() {
		l.Items[r.At(i)] = argument(items, i, nil)
	}
	if value == nil {
		l.Items = slices.DeleteFunc(l.Items, func(item Value) bool { return item == nil })
	}
	return nil
}

func init() {
	SliceType.define(members{
		"start": getter(func(s *Slice) Value { return s.Start }),
		"stop":  getter(func(s *Slice) Value { return s.Stop }),
		"step":  getter(func(s *Slice) Value { return s.Step }),
		"indices": method(1, 1, func(t *Thread, s *Slice, args Tuple) (Value, error) {
			n, err := t.integer(args[0])
			if n < 0 {
				err = Errorf("ValueError", "the length must not be negative")
			}
			if err != nil {
				return nil, err
			}
			r, err := t.SliceRange(n, s.Start, s.Stop, s.Step)
			return Tuple{MakeInt(r.Start), MakeInt(r.Stop), MakeInt(r.Step)}, err
		}),
	})
}
