package object

// A Deque is what a [List] needs to be one.
type Deque struct {
	Max  int     // its greatest length, or -1
	room []Value // the array whose tail Items may be
}

// DequeType is the type of a deque.
var DequeType = NewType("collections.deque")

// like returns a list or a deque, as l is.
func (l *List) like(items []Value) *List {
	if l.Deque != nil {
		return &List{Items: items, Deque: &Deque{Max: l.Deque.Max}}
	}
	return NewList(items)
}

func (l *List) isOverfull() bool {
	return l.Deque != nil && l.Deque.Max >= 0 && len(l.Items) > l.Deque.Max
}

func (t *Thread) appendLeft(l *List, item Value) error {
	d := l.Deque
	n := len(l.Items)
	start := len(d.room) - cap(l.Items)
	if start <= 0 || n == 0 || &d.room[start] != &l.Items[0] {
		if err := t.Reserve(3*n, valueSize); err != nil {
			return err
		}
		start = n + 4
		d.room = make([]Value, 3*n+8)
		copy(d.room[start:], l.Items)
	}
	l.Changing()
	d.room[start-1] = item
	l.Items = d.room[start-1 : start+n]
	if l.isOverfull() {
		l.remove(n)
	}
	return nil
}

func rotate(t *Thread, l *List, args Tuple) (Value, error) {
	steps, err := t.integer(argument(args, 0, Int(1)))
	steps %= max(len(l.Items), 1)
	for ; steps > 0 && err == nil; steps-- {
		err = t.appendLeft(l, l.remove(len(l.Items)-1))
	}
	for ; steps < 0 && err == nil; steps++ {
		err = t.Append(l, l.remove(0))
	}
	return nil, err
}

func init() {
	DequeType.define(members{
		"appendleft": method(1, 1, func(t *Thread, l *List, args Tuple) (Value, error) { return nil, t.appendLeft(l, args[0]) }),
		"extendleft": method(1, 1, func(t *Thread, l *List, args Tuple) (Value, error) {
			items, err := t.Collect(args[0])
			for i := 0; i < len(items) && err == nil; i++ {
				err = t.appendLeft(l, items[i])
			}
			return nil, err
		}),
		"popleft": method(0, 0, func(t *Thread, l *List, _ Tuple) (Value, error) { return t.popAt(l, Int(0)) }),
		"rotate":  method(0, 1, rotate),
		"maxlen": getter(func(l *List) Value {
			if l.Deque.Max < 0 {
				return None
			}
			return MakeInt(l.Deque.Max)
		}),
	})
}
