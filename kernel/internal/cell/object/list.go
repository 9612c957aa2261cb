package object

import "slices"

// A List is a list or a deque.
type List struct {
	Items []Value // to be changed only after Changing; see also ItemsAt
	mutable
	Deque *Deque // nil for a list
}

// ListType is the type of a list.
var ListType = NewType("list")

// NewList returns a list that keeps the slice.
func NewList(items []Value) *List { return &List{Items: items} }

// MakeList returns a list of n items to fill in.
func MakeList(n int) *List {
	l, items := WithRoom[List](n)
	l.Items = items
	return l
}

// Type implements [Value].
func (l *List) Type() *Type {
	if l.Deque != nil {
		return DequeType
	}
	return ListType
}

// Len implements [Sequence].
func (l *List) Len() int { return len(l.Items) }

// Index implements [Sequence].
func (l *List) Index(i int) Value { return l.Items[i] }

// Len implements [Sequence].
func (x Tuple) Len() int { return len(x) }

// Index implements [Sequence].
func (x Tuple) Index(i int) Value { return x[i] }

// Changing must be called before Items changes.
func (l *List) Changing() { l.changing(l, false) }

// Push is Append where that is only a store, and reports whether it was. It costs no call.
func (l *List) Push(item Value) bool {
	n := len(l.Items)
	plain := l.watcher == nil && (l.Deque == nil || l.Deque.Max < 0) && n < cap(l.Items)
	if plain {
		l.Items = l.Items[:n+1]
		l.Items[n] = item
	}
	return plain
}

// Replace is l[i] = item where that is only a store, and reports whether it was. It costs no call.
func (l *List) Replace(i Int, item Value) bool {
	if i < 0 {
		i += Int(len(l.Items))
	}
	plain := l.watcher == nil && uint64(i) < uint64(len(l.Items))
	if plain {
		l.Items[i] = item
	}
	return plain
}

// Append adds an item to a list.
func (t *Thread) Append(l *List, item Value) (err error) {
	l.changing(l, true)
	const few = 256 // items, up to which append too would double the room
	switch n := len(l.Items); {
	case n < cap(l.Items):
	case n < few:
		l.Items = append(make([]Value, 0, t.roomAfter(n)), l.Items...)
	default:
		l.Items, err = grow(t, l.Items, 1)
	}
	if err != nil {
		return err
	}
	l.Items = append(l.Items, item)
	if l.isOverfull() {
		l.remove(0)
	}
	return nil
}

// Extend adds the items of an iterable to a list.
func (t *Thread) Extend(l *List, iterable Value) error {
	if is[Iterator](iterable) { // which may look at the list as it grows
		return t.Each(iterable, func(item Value) error { return t.Append(l, item) })
	}
	items, err := t.Items(iterable)
	if err == nil {
		l.Items, err = grow(t, l.Items, len(items))
	}
	if err != nil {
		return err
	}
	l.changing(l, true)
	l.Items = append(l.Items, items...)
	if l.isOverfull() {
		l.Items = l.Items[len(l.Items)-l.Deque.Max:]
	}
	return nil
}

// remove takes constant time at either end.
func (l *List) remove(i int) Value {
	item := l.Items[i]
	l.Changing()
	switch i {
	case len(l.Items) - 1:
		l.Items[i] = nil
		l.Items = l.Items[:i]
	case 0:
		l.Items[0] = nil
		l.Items = l.Items[1:]
	default:
		l.Items = slices.Delete(l.Items, i, i+1)
	}
	return item
}

func (t *Thread) popAt(l *List, key Value) (Value, error) {
	i, err := t.position(l, len(l.Items), key)
	if err != nil {
		return nil, err
	}
	return l.remove(i), nil
}

func insertItem(t *Thread, l *List, args Tuple) (Value, error) {
	i, err := t.integer(args[0])
	if err == nil && l.Deque != nil && len(l.Items) == l.Deque.Max {
		err = Errorf("IndexError", "the deque is full")
	}
	if err == nil {
		l.Items, err = grow(t, l.Items, 1)
	}
	if err != nil {
		return nil, err
	}
	l.Changing()
	l.Items = slices.Insert(l.Items, clamp(i, len(l.Items)), args[1])
	return nil, nil
}

var sortKeywords = &Method{keywords: []string{"key", "reverse"}}

func sortInPlace(t *Thread, l *List, args Tuple, kwargs []Keyword) (Value, error) {
	if len(args) > 0 {
		return nil, Errorf("TypeError", "it takes only keywords, as in sort(key=f)")
	}
	l.Changing()
	if len(kwargs) == 0 && SortFlat(l.Items, false) {
		return nil, t.Poll()
	}
	args, err := sortKeywords.placeKeywords(nil, kwargs)
	if err != nil {
		return nil, err
	}
	reverse, err := t.Truth(argument(args, 1, False))
	if err != nil {
		return nil, err
	}
	sorted, err := t.Sorted(l, argument(args, 0, None), reverse)
	if err != nil {
		return nil, err
	}
	if len(sorted.Items) != len(l.Items) {
		return nil, Errorf("ValueError", "the list changed while it was sorted")
	}
	l.Changing()
	l.Items = sorted.Items
	return nil, nil
}

func countOf(t *Thread, sequence Sequence, args Tuple) (Value, error) {
	items, err := t.Items(sequence)
	if err != nil {
		return nil, err
	}
	for count := 0; ; count++ {
		i, err := t.search(items, args[0])
		if i < 0 || err != nil {
			return MakeInt(count), err
		}
		items = items[i+1:]
	}
}

func indexOf(t *Thread, sequence Sequence, args Tuple) (Value, error) {
	from, to, err := t.bounds(args[1:], sequence.Len())
	if err != nil {
		return nil, err
	}
	items, err := t.Items(sequence)
	if err != nil {
		return nil, err
	}
	i, err := t.search(items[from:max(from, to)], args[0])
	if i < 0 && err == nil {
		err = Errorf("ValueError", "%s is not in the %s", Brief(args[0]), sequence.Type())
	}
	return MakeInt(from + i), err
}

func init() {
	for _, typ := range []*Type{TupleType, ListType, DequeType, RangeType} {
		typ.define(members{"count": method(1, 1, countOf), "index": method(1, 3, indexOf)})
	}
	changing := members{
		"append": method(1, 1, func(t *Thread, l *List, args Tuple) (Value, error) { return nil, t.Append(l, args[0]) }),
		"extend": method(1, 1, func(t *Thread, l *List, args Tuple) (Value, error) { return nil, t.Extend(l, args[0]) }),
		"insert": method(2, 2, insertItem),
		"pop":    method(0, 1, func(t *Thread, l *List, args Tuple) (Value, error) { return t.popAt(l, argument(args, 0, Int(-1))) }),
		"remove": method(1, 1, func(t *Thread, l *List, args Tuple) (Value, error) {
			i, err := indexOf(t, l, args)
			if err == nil {
				_, err = t.popAt(l, i)
			}
			return nil, err
		}),
		"clear": method(0, 0, func(_ *Thread, l *List, _ Tuple) (Value, error) {
			l.Changing()
			l.Items = nil
			return nil, nil
		}),
		"copy": method(0, 0, func(t *Thread, l *List, _ Tuple) (Value, error) {
			copied, err := t.NewList(l)
			if l.Deque != nil {
				copied = l.like(copied.Items)
			}
			return copied, err
		}),
		"reverse": method(0, 0, func(_ *Thread, l *List, _ Tuple) (Value, error) {
			l.Changing()
			slices.Reverse(l.Items)
			return nil, nil
		}),
	}
	ListType.define(changing)
	DequeType.define(changing)
	ListType.define(members{"sort": variadic(sortInPlace)})
}
