package object

// This file has the memory that a thread uses again and again, in place of allocating.

// A Stack hands out slices that are given back in the reverse order. It moves to a larger
// array without copying, since the slices that are out keep the old one. The zero value is ready.
type Stack[T any] struct {
	items []T
	top   int
}

// Push returns n items to fill in.
func (s *Stack[T]) Push(n int) []T {
	s.top += n
	if s.top > len(s.items) {
		s.items = make([]T, 2*s.top+32)
	}
	return s.items[s.top-n : s.top : s.top]
}

// Pop takes back the last result of Push.
func (s *Stack[T]) Pop(items []T) {
	var zero T
	for i := 0; i < len(items); i++ { // they are too few to pay for the call that clear makes
		items[i] = zero
	}
	s.top -= len(items)
}

// BorrowList returns an empty list, in which to gather items that are about to be used up.
func (t *Thread) BorrowList() *List {
	last := len(t.spare) - 1
	if last < 0 {
		return NewList(make([]Value, 0, 8))
	}
	l := t.spare[last]
	t.spare[last] = nil
	t.spare = t.spare[:last]
	return l
}

// ReturnList takes back a borrowed list, which nothing may hold. It need not be called.
func (t *Thread) ReturnList(l *List) {
	const maxLists = 16
	if len(t.spare) < maxLists && cap(l.Items) < large {
		clear(l.Items)
		l.Items = l.Items[:0]
		t.spare = append(t.spare, l)
	}
}
