package object

import "unsafe"

// WithRoom returns a new T and a slice of n values, from one allocation if n is small.
func WithRoom[T any](n int) (*T, []Value) {
	switch {
	case n == 0:
		return new(T), nil
	case n <= 1:
		return allocateWith[T, Value, [1]Value](n)
	case n <= 2:
		return allocateWith[T, Value, [2]Value](n)
	case n <= 3:
		return allocateWith[T, Value, [3]Value](n)
	case n <= 4:
		return allocateWith[T, Value, [4]Value](n)
	case n <= 6:
		return allocateWith[T, Value, [6]Value](n)
	case n <= 8:
		return allocateWith[T, Value, [8]Value](n)
	case n <= 12:
		return allocateWith[T, Value, [12]Value](n)
	case n <= 16:
		return allocateWith[T, Value, [16]Value](n)
	case n <= 20:
		return allocateWith[T, Value, [20]Value](n)
	case n <= 26:
		return allocateWith[T, Value, [26]Value](n)
	}
	return new(T), make([]Value, n)
}

// allocateWith returns a new T and n items from one allocation. Room is an array of at least n items.
func allocateWith[T, Item, Room any](n int) (*T, []Item) {
	both := new(struct {
		head T
		room Room
	})
	first := (*Item)(unsafe.Pointer(&both.room))
	return &both.head, unsafe.Slice(first, unsafe.Sizeof(both.room)/unsafe.Sizeof(*first))[:n]
}

// copyFew is copy for slices that do not overlap and are mostly too short to pay for its call.
func copyFew(into, from []Value) {
	if len(from) > 6 {
		copy(into, from)
		return
	}
	for i, item := range from { //nolint:staticcheck // see above
		into[i] = item
	}
}
