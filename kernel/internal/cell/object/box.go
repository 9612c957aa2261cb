package object

import (
	"math/big"
	"unicode/utf8"
	"unsafe"
)

// To put a number, a string or a slice in an interface, Go copies it to an allocation of its
// own. That would be half of all that a cell allocates, so this file boxes them itself. A value
// that needs no pointer to the heap is cut from a block that it shares with a few others. Any
// other has its header and its items in one allocation.
//
// It relies on an interface being two words, of which the second points to a value that never
// changes (see eface and iface in Go's runtime). No other file knows that. The results are
// ordinary interfaces.

type interfaceWords struct {
	methods uintptr // an address outside the heap
	data    unsafe.Pointer
}

var intMethods, floatMethods = methodsOf(Int(0)), methodsOf(Float(0))

func methodsOf(x Value) uintptr { return (*interfaceWords)(unsafe.Pointer(&x)).methods }

// boxOf returns the address at which a value lies.
func boxOf(x Value) unsafe.Pointer { return (*interfaceWords)(unsafe.Pointer(&x)).data }

// boxedAt returns the value that lies at an address, and has the Go type of a sample.
func boxedAt(sample Value, address unsafe.Pointer) Value {
	(*interfaceWords)(unsafe.Pointer(&sample)).data = address
	return sample
}

// SameBox reports whether two values are copies of one interface. Equal values need not be.
func SameBox(x, y Value) bool {
	return *(*interfaceWords)(unsafe.Pointer(&x)) == *(*interfaceWords)(unsafe.Pointer(&y))
}

// ItemsAt returns where a tuple, a list or a deque keeps its items, and nil for any other value.
func ItemsAt(x Value) *[]Value {
	_, isTuple := x.(Tuple)
	_, isList := x.(*List)
	if isTuple || isList {
		return (*[]Value)((*interfaceWords)(unsafe.Pointer(&x)).data) // Items is the first field of a List
	}
	return nil
}

// The ints from -belowZero are boxed beforehand.
const belowZero, commonInts = 1 << 10, 1 << 14

// static has the boxes that lie outside the heap.
var static struct {
	characters [utf8.RuneSelf]String
	empty      String
	noItems    Tuple
	ints       [commonInts]Int
}

func init() {
	for i := range static.ints {
		static.ints[i] = Int(i - belowZero)
	}
	for c := range static.characters {
		static.characters[c] = String(rune(c))
	}
}

func isStatic(box unsafe.Pointer) bool {
	return uintptr(box)-uintptr(unsafe.Pointer(&static)) < unsafe.Sizeof(static)
}

// character returns the string of one ASCII character.
func character(c byte) Value { return boxedAt(String(""), unsafe.Pointer(&static.characters[c])) }

// MakeInt returns an int as a value.
func MakeInt[N ~int | ~int32 | ~int64](n N) Value {
	if i := uint64(n) + belowZero; i < commonInts {
		return boxedAt(Int(0), unsafe.Pointer(&static.ints[i]))
	}
	return Int(n)
}

// A block is memory that the collector does not look into. So what is cut from it must point
// only to itself, or to what is static.
//
// A value that lives on keeps its whole block. Blocks are therefore small, and a thread that
// has to [Thread.SaveMemory] shares only those of numbers, and makes them smaller.
type block struct {
	start unsafe.Pointer
	free  uintptr // bytes, at the start
}

// The bytes in a word, in a block for numbers, and in one for other values.
const wordSize, numberBlockSize, blockSize = 8, 128, 512

func newBlock(size uintptr) block {
	return block{unsafe.Pointer(unsafe.SliceData(make([]uint64, size/wordSize))), size}
}

// cut takes some of the free bytes.
func (b *block) cut(size uintptr) unsafe.Pointer {
	b.free -= size
	return unsafe.Add(b.start, b.free)
}

// allocate returns zeroed memory from a block.
func (t *Thread) allocate(size uintptr) unsafe.Pointer {
	size = (size + wordSize - 1) &^ (wordSize - 1)
	if size > t.block.free {
		if size > blockSize/2 || t.savesMemory.Load() {
			return newBlock(size).start
		}
		t.block = newBlock(blockSize)
	}
	return t.block.cut(size)
}

// CanBox reports whether the thread has room for a number.
func (t *Thread) CanBox() bool { return t.numbers.free != 0 }

// MakeRoom makes [Thread.CanBox] true.
func (t *Thread) MakeRoom() {
	t.numbers = newBlock(numberBlockSize >> count(t.savesMemory.Load()))
}

// SetInt is *x = t.Int(n) for a thread that can box. It costs no call.
func (t *Thread) SetInt(x *Value, n Int) {
	box := unsafe.Pointer(&static.ints[(n+belowZero)&(commonInts-1)])
	if uint64(n)+belowZero >= commonInts {
		box = t.numbers.cut(wordSize)
		*(*Int)(box) = n
	}
	*(*interfaceWords)(unsafe.Pointer(x)) = interfaceWords{intMethods, box}
}

// SetFloat is *x = t.Float(f) for a thread that can box. It costs no call.
func (t *Thread) SetFloat(x *Value, f Float) {
	box := t.numbers.cut(wordSize)
	*(*Float)(box) = f
	*(*interfaceWords)(unsafe.Pointer(x)) = interfaceWords{floatMethods, box}
}

// Int is a quicker [MakeInt].
func (t *Thread) Int(n Int) (x Value) {
	if !t.CanBox() {
		t.MakeRoom()
	}
	t.SetInt(&x, n)
	return x
}

// Float returns a float as a value, more quickly than a conversion does.
func (t *Thread) Float(f Float) (x Value) {
	if !t.CanBox() {
		t.MakeRoom()
	}
	t.SetFloat(&x, f)
	return x
}

// makeBig returns an int, and n words that must be filled in and given to it.
func (t *Thread) makeBig(n int) (*big.Int, []big.Word) {
	const header = unsafe.Sizeof(big.Int{})
	start := t.allocate(header + uintptr(n)*unsafe.Sizeof(big.Word(0)))
	return (*big.Int)(start), unsafe.Slice((*big.Word)(unsafe.Add(start, header)), n)
}

// Range returns a range whose fields are known to be valid.
func (t *Thread) Range(r Range) *Range {
	box := (*Range)(t.allocate(unsafe.Sizeof(r)))
	*box = r
	return box
}

// makeString returns a string as a value, and its n bytes, which must be filled in before it is used.
func (t *Thread) makeString(n int) (text Value, bytes []byte) {
	const header = unsafe.Sizeof(String(""))
	if n == 0 {
		return boxedAt(String(""), unsafe.Pointer(&static.empty)), nil
	}
	start := t.allocate(header + uintptr(n))
	first := (*byte)(unsafe.Add(start, header))
	*(*string)(start) = unsafe.String(first, n)
	return boxedAt(String(""), start), unsafe.Slice(first, n)
}

// CopyString returns the string of some bytes as a value.
func (t *Thread) CopyString(bytes []byte) Value {
	text, own := t.makeString(len(bytes))
	copy(own, bytes)
	return text
}

// joinStrings is a + b as a value.
func (t *Thread) joinStrings(a, b String) Value {
	text, bytes := t.makeString(len(a) + len(b))
	copy(bytes, a)
	copy(bytes[len(a):], b)
	return text
}

// tupleAt returns a tuple as a value that serves as long as the header stays as it is.
func tupleAt(header *Tuple) Value { return boxedAt(Tuple(nil), unsafe.Pointer(header)) }

// CopyTuple returns the tuple of some items as a value.
func (t *Thread) CopyTuple(items ...Value) Value { return t.JoinTuples(items, nil) }

// JoinTuples is a + b as a value.
func (t *Thread) JoinTuples(a, b Tuple) Value {
	const header = unsafe.Sizeof(Tuple{})
	n := len(a) + len(b)
	if n == 0 {
		return tupleAt(&static.noItems)
	}
	boxes := boxesFor(a) + boxesFor(b)
	if boxes >= tooManyBoxes {
		tuple, items := WithRoom[Tuple](n)
		*tuple = items[:n:n]
		copyFew(items, a)
		copyFew(items[len(a):], b)
		return tupleAt(tuple)
	}
	own := block{free: header + uintptr(n)*unsafe.Sizeof(Value(nil)) + boxes*wordSize}
	if own.free <= t.block.free {
		own.start = t.block.cut(own.free)
	} else {
		own.start = t.allocate(own.free)
	}
	items := unsafe.Slice((*Value)(unsafe.Add(own.start, header)), n)
	*(*Tuple)(own.start) = items
	own = own.copyItems(items, a)
	own.copyItems(items[len(a):], b)
	return tupleAt((*Tuple)(own.start))
}

// tooManyBoxes is the count for items that cannot lie in a block.
const tooManyBoxes = 1 << 20

// boxesFor counts the items that must be boxed again to lie in a block, which only numbers can be.
func boxesFor(items Tuple) (boxes uintptr) {
	for i := range items {
		if isStatic((*interfaceWords)(unsafe.Pointer(&items[i])).data) {
			continue
		}
		_, isInt := items[i].(Int)
		_, isFloat := items[i].(Float)
		if !isInt && !isFloat {
			return tooManyBoxes
		}
		boxes++
	}
	return boxes
}

// copyItems copies items into the block, and cuts a box from it for each that is not static.
// It writes them as plain words, since the collector need not be told of them.
func (b block) copyItems(into, from Tuple) (rest block) {
	for i := range from {
		item := (*interfaceWords)(unsafe.Pointer(&from[i]))
		box := item.data
		if !isStatic(box) {
			b.free -= wordSize
			box = unsafe.Add(b.start, b.free)
			*(*uint64)(box) = *(*uint64)(item.data)
		}
		words := (*[2]uintptr)(unsafe.Pointer(&into[i]))
		words[0] = item.methods
		words[1] = uintptr(box)
	}
	return b
}
