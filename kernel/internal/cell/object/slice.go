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
	if v == None {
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
	if part := t.plainSlice(x, low, high, step); part != nil {
		return part, nil
	}
	list, isList := x.(*List)
	switch {
	case isList && list.Deque == nil || is[String](x) || is[Tuple](x) || is[Slicer](x):
	case is[Sequence](x):
		return nil, Errorf("TypeError", "a value of type %s cannot be sliced", x.Type())
	default:
		return t.Index(x, &Slice{low, high, step})
	}
	items := t.asSequence(x)
	r, err := t.SliceRange(items.Len(), low, high, step)
	if err != nil {
		return nil, err
	}
	_, size := extent(x)
	if err := t.Reserve(r.Len(), size); err != nil {
		return nil, err
	}
	switch x := x.(type) {
	case *List:
		part := MakeList(r.Len())
		gatherRange(part.Items, x.Items, r)
		return part, nil
	case Tuple:
		if r.Step == 1 {
			end := max(r.Start, r.Stop)
			return x[r.Start:end:end], nil
		}
		part, items := MakeTuple(r.Len())
		gatherRange(items, x, r)
		return part, nil
	}
	return items.(Slicer).Slice(r), nil
}

// plainSlice is Slice for a tuple, a short list or an ASCII string, with no step and with bounds that are
// ints or None. Otherwise it returns nil.
func (t *Thread) plainSlice(x, low, high, step Value) Value {
	from, fromIsInt := low.(Int)
	to, toIsInt := high.(Int)
	if !isNone(step) || !fromIsInt && !isNone(low) || !toIsInt && !isNone(high) {
		return nil
	}
	if !toIsInt {
		to = maxBound
	}
	within := func(n int) (start, end int) {
		start = clamp(int(from), n)
		return start, max(start, clamp(int(to), n))
	}
	switch x := x.(type) {
	case Tuple:
		start, end := within(len(x))
		if start == end {
			return Tuple(nil) // which takes no allocation
		}
		return x[start:end:end]
	case *List:
		start, end := within(len(x.Items))
		if x.Deque == nil && end-start < large {
			part := MakeList(end - start)
			copyFew(part.Items, x.Items[start:end])
			return part
		}
	case String:
		if t.texts.wide(x) == nil {
			start, end := within(len(x))
			return substring(x, start, end)
		}
	}
	return nil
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
