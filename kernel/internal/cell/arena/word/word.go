// Package word says how the arena holds Python's values: each as one tagged 64-bit [Word], which
// may point into a heap of words. Package arena and its machine code both follow these layouts.
package word

import "errors"

// A Word is a value. An int is shifted left by one bit. Any other value has its [Kind] in
// the low byte, which is odd, then a length of 24 bits, and then an offset in the heap of 32.
type Word int64

// A Kind is the tag of a word.
type Kind uint8

// The kinds. Up to CharKind a word is its own content, so equal values of one kind are equal words.
const (
	IntKind     Kind = 0
	UnboundKind Kind = 2*iota - 1
	ObjectKind       // a value that equals only itself, such as a type or a member of an enum; the length is the index of its class
	NoneKind
	BoolKind
	PointKind // a tuple of two ints of 28 bits each, such as a square of a board
	CharKind  // a string of one character, whose code point is the offset
	TextKind  // any other string, as an array of CharKind
	TupleKind // any other tuple, as an array

	// These point to a header: see layout.go.
	ListKind
	DequeKind
	SetKind
	FrozenSetKind
	DictKind
	KeysKind // a view, which points to the header of its dict
	ValuesKind
	ItemsKind

	RangeKind    // points to its start, stop and step
	CellKind     // points to a captured variable
	FunctionKind // the length is its index; it points to its cells and its defaults
	CachedKind   // points to a function and the dict of its results
	BuiltinKind  // the offset is its index
	MethodKind   // the length is a selector's index; it points to the receiver, or to Unbound and the type that the receiver must have, or None
	BoundKind    // points to a function and its first argument
	SuperKind    // points to a class and an instance

	// Iterators.
	GeneratorKind   // the length is its function's index; it points to where to resume, and then its registers
	CursorKind      // points to a cursor
	SequenceZipKind // a zip whose arguments are all sequences; the length is their number
	ZipKind         // any other zip, as an array of iterators
	ReversedKind    // points to an array or a list, and to how many items are left
	SelectionKind   // a product, combinations or the like; the offset is its index

	WideKind   // points to the three limbs, lowest first, of an int that is too large for a word
	FloatKind  // points to its bits
	NumberKind // a fraction, or an int that is too large even for WideKind; the offset is its index among the boxed values
	RecordKind // the length is the index of its class; it points to its fields
	OpaqueKind // boxed as NumberKind is, but only the interpreter can use it

	Kinds // is above all of them
)

// The constants. Unbound stands where there is no value, as in a variable before it is set.
const (
	Unbound = Word(UnboundKind)
	None    = Word(NoneKind)
	False   = Word(BoolKind)
	True    = False | 1<<32
)

const (
	// MaxLength is the largest length that a word can hold.
	MaxLength = 1<<24 - 1

	// PairTag is the low half of a tuple of two items that is no point.
	PairTag = uint32(TupleKind) | 2<<8

	// ExactInts is the bound below which every int is exactly a float.
	ExactInts = 1 << 53
)

// Ref returns the word with these three fields.
func Ref(k Kind, offset, length int) Word { return Word(offset)<<32 | Word(length)<<8 | Word(k) }

// Kind returns the tag of w.
func (w Word) Kind() Kind {
	if w&1 == 0 {
		return IntKind
	}
	return Kind(w)
}

// Offset returns that field of w.
func (w Word) Offset() int { return int(w >> 32) }

// Length returns that field of w.
func (w Word) Length() int { return int(uint32(w) >> 8) }

// As returns w with another tag.
func (w Word) As(k Kind) Word { return w&^0xFF | Word(k) }

// Slice returns a part of an array, which shares its items.
func (w Word) Slice(from, to int) Word { return Ref(Kind(w), w.Offset()+from, to-from) }

// Is reports whether w is of a kind, which must not be IntKind.
func (w Word) Is(k Kind) bool { return Kind(w) == k }

// Within reports whether w is of a kind from first to last, neither of which is IntKind.
func (w Word) Within(first, last Kind) bool { return w&1 != 0 && Kind(w)-first <= last-first }

// IsSimpleKey reports whether w is hashed as it is. Any other key is first reduced, as True is to 1.
func (w Word) IsSimpleKey() bool {
	return w&1 == 0 || Kind(w)-ObjectKind <= CharKind-ObjectKind && !w.Is(BoolKind)
}

// IsArray reports whether the offset and the length of w are those of its items.
func (w Word) IsArray() bool { return w.Is(TupleKind) || w.Is(TextKind) }

// IsList reports whether w is a list or a deque.
func (w Word) IsList() bool { return w.Within(ListKind, DequeKind) }

// IsView reports whether w is the keys, the values or the items of a dict.
func (w Word) IsView() bool { return w.Within(KeysKind, ItemsKind) }

// IsSet reports whether w is a set or a frozenset.
func (w Word) IsSet() bool { return w.Is(SetKind) || w.Is(FrozenSetKind) }

// IsTuple reports whether w is a tuple, in either form.
func (w Word) IsTuple() bool { return w.Is(TupleKind) || w.Is(PointKind) }

// IsText reports whether w is a string, in either form.
func (w Word) IsText() bool { return w.Is(CharKind) || w.Is(TextKind) }

// IsIterator reports whether going through w uses it up.
func (w Word) IsIterator() bool { return w.Within(GeneratorKind, SelectionKind) }

// IsSmallInt reports whether w is a bool, or an int that fits in a word.
func (w Word) IsSmallInt() bool { return w&1 == 0 || w.Is(BoolKind) }

// IsInt reports whether w is a small int or a wide one.
func (w Word) IsInt() bool { return w.IsSmallInt() || w.Is(WideKind) }

// IsReal reports whether w is a small int, a wide one or a float.
func (w Word) IsReal() bool { return w.IsInt() || w.Is(FloatKind) }

// HasClass reports whether the length of w is the index of a class.
func (w Word) HasClass() bool { return w.Is(ObjectKind) || w.Is(RecordKind) }

// Fits reports whether an int fits in a word.
func Fits(n int64) bool { return n<<1>>1 == n }

// Int returns the word of an int that fits.
func Int(n int) Word { return Word(n) << 1 }

// ErrNotInt is what [Word.Int] panics with.
var ErrNotInt = errors.New("not a small int")

// Int returns the value of a small int. For any other word it panics with [ErrNotInt].
func (w Word) Int() int {
	if w&1 == 0 {
		return int(w >> 1)
	}
	if !w.Is(BoolKind) {
		panic(ErrNotInt)
	}
	return w.Offset()
}

// Bool returns True or False.
func Bool(b bool) Word {
	if b {
		return True
	}
	return False
}

// Char returns the string of one character.
func Char(r rune) Word { return Ref(CharKind, int(r), 0) }

const (
	// PointBias is added to the word of a point's second item, so that it is stored without a sign.
	PointBias = 1 << 28

	// Origin is the point (0, 0). Another has its first item from bit 36, and its second from bit 8.
	Origin = PointBias<<7 | Word(PointKind)
)

// Point returns the tuple of two values, if both are ints that fit. Points are ordered as their words are.
func Point(x, y Word) (w Word, ok bool) {
	x, y = x+PointBias, y+PointBias
	return (x-PointBias)<<35 | y<<7 | Word(PointKind), (x|y)&^(2*PointBias-2) == 0
}

// Coordinates returns the two items of a point.
func (w Word) Coordinates() (x, y Word) { return w >> 35 &^ 1, w>>7&(2*PointBias-2) - PointBias }
