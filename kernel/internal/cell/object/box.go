package object

import (
	"math"
	"unsafe"
)

// To put a number, a string or a slice in an interface, Go copies it to an allocation of its
// own. That would be half of all that a cell allocates, so this file boxes them itself: numbers
// eight to an allocation, and the header of a tuple or a string in one with its contents.
//
// It relies on an interface being two words, of which the second points to a value that never
// changes (see eface and iface in Go's runtime). No other file knows that. The results are
// ordinary interfaces, and the collector sees all their pointers.

type interfaceWords struct{ methods, data unsafe.Pointer }

// boxedAt returns the value that lies at an address, and has the Go type of a sample.
func boxedAt(sample Value, address unsafe.Pointer) Value {
	(*interfaceWords)(unsafe.Pointer(&sample)).data = address
	return sample
}

// sameBox reports whether two values are copies of one interface. Equal values need not be.
func sameBox(x, y Value) bool {
	return *(*interfaceWords)(unsafe.Pointer(&x)) == *(*interfaceWords)(unsafe.Pointer(&y))
}

// The ints from -belowZero are boxed beforehand.
const belowZero, commonInts = 1 << 10, 1 << 14

var common [commonInts]Int

func init() {
	for i := range common {
		common[i] = Int(i - belowZero)
	}
}

// MakeInt returns an int as a value.
func MakeInt[N ~int | ~int32 | ~int64](n N) Value {
	if i := uint64(n) + belowZero; i < commonInts {
		return boxedAt(Int(0), unsafe.Pointer(&common[i]))
	}
	return Int(n)
}

// A numberBlock hands out boxes for numbers. A number that lives on keeps its whole block, so that is small.
type numberBlock struct {
	words *[8]uint64
	free  int
}

func (b *numberBlock) box(bits uint64) unsafe.Pointer {
	if b.free == 0 {
		b.words = new([8]uint64)
		b.free = len(b.words)
	}
	b.free--
	word := &b.words[b.free]
	*word = bits
	return unsafe.Pointer(word)
}

// Int is a quicker [MakeInt].
func (t *Thread) Int(n Int) Value {
	if i := uint64(n) + belowZero; i < commonInts {
		return boxedAt(Int(0), unsafe.Pointer(&common[i]))
	}
	return boxedAt(Int(0), t.numbers.box(uint64(n)))
}

// Float returns a float as a value, more quickly than a conversion does.
func (t *Thread) Float(f Float) Value {
	return boxedAt(Float(0), t.numbers.box(math.Float64bits(float64(f))))
}

// MakeTuple returns a tuple as a value, and its n items, which must be filled in before it is used.
func MakeTuple(n int) (tuple Value, items Tuple) {
	header, room := WithRoom[Tuple](n)
	*header = room[:n:n]
	return tupleAt(header), *header
}

// tupleAt returns a tuple as a value that serves as long as the header stays as it is.
func tupleAt(header *Tuple) Value { return boxedAt(Tuple(nil), unsafe.Pointer(header)) }

// CopyTuple returns the tuple of some items as a value.
func CopyTuple(items ...Value) Value {
	tuple, own := MakeTuple(len(items))
	copyFew(own, items)
	return tuple
}

// copyFew is copy for slices that do not overlap and are mostly too short to pay for its call.
func copyFew(into, from []Value) {
	if len(from) > 4 {
		copy(into, from)
		return
	}
	for i, item := range from { //nolint:staticcheck // see above
		into[i] = item
	}
}

// makeString returns a string as a value, and its n bytes, which must be filled in before it is used.
func makeString(n int) (text Value, bytes []byte) {
	var header *String
	switch {
	case n <= 16:
		both := new(stringWith[[16]byte])
		header, bytes = &both.header, both.room[:n]
	case n <= 48:
		both := new(stringWith[[48]byte])
		header, bytes = &both.header, both.room[:n]
	default:
		header, bytes = new(String), make([]byte, n)
	}
	*header = String(unsafe.String(unsafe.SliceData(bytes), n))
	return boxedAt(String(""), unsafe.Pointer(header)), bytes
}

type stringWith[Room any] struct {
	header String
	room   Room
}

// CopyString returns the string of some bytes as a value.
func CopyString(bytes []byte) Value {
	text, own := makeString(len(bytes))
	copy(own, bytes)
	return text
}

// joinStrings is a + b as a value.
func joinStrings(a, b String) Value {
	text, bytes := makeString(len(a) + len(b))
	copy(bytes, a)
	copy(bytes[len(a):], b)
	return text
}

// listOfStrings returns a list of some strings, whose slice it keeps as their boxes.
func listOfStrings(texts []string) *List {
	l := MakeList(len(texts))
	for i := range texts {
		l.Items[i] = boxedAt(String(""), unsafe.Pointer(&texts[i]))
	}
	return l
}

// WithRoom returns a new T and a slice of n values, from one allocation if n is small.
func WithRoom[T any](n int) (*T, []Value) {
	switch {
	case n <= 1:
		return allocateWith[T, [1]Value](n)
	case n <= 2:
		return allocateWith[T, [2]Value](n)
	case n <= 3:
		return allocateWith[T, [3]Value](n)
	case n <= 4:
		return allocateWith[T, [4]Value](n)
	case n <= 6:
		return allocateWith[T, [6]Value](n)
	case n <= 8:
		return allocateWith[T, [8]Value](n)
	case n <= 12:
		return allocateWith[T, [12]Value](n)
	case n <= 16:
		return allocateWith[T, [16]Value](n)
	case n <= 20:
		return allocateWith[T, [20]Value](n)
	case n <= 26:
		return allocateWith[T, [26]Value](n)
	}
	return new(T), make([]Value, n)
}

// allocateWith is [WithRoom] for a Room that is an array of at least n values.
func allocateWith[T, Room any](n int) (*T, []Value) {
	both := new(struct {
		head T
		room Room
	})
	room := unsafe.Slice((*Value)(unsafe.Pointer(&both.room)), unsafe.Sizeof(both.room)/unsafe.Sizeof(Value(nil)))
	return &both.head, room[:n]
}
