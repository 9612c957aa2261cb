// Package fast is the second tier: it runs a hot rule without boxing, without the
// garbage collector and on all cores.
//
// A ruleset pins its globals, so they are constants. They are laid out once as an
// image of 64-bit words, which each core's machine copies. What a call makes lies
// above the image, and is dropped all at once when the position has been answered.
//
// The tier reports no errors and has no side effects. Whenever it meets an error, a
// write to a constant, or something that it lacks, it bails out, and the interpreter
// answers that position from the start. So it only has to be right where it goes on.
// A pure operation that it lacks need not bail: it crosses a bridge to package object.
//
// Each instruction has a slow function, which does it in every case. What is common is
// done before that: by [machine.dispatch], or where it can be, by machine code. The
// files translate*.go write that, and mirror the layouts of the files that they are named for.
package fast

// A word is a value. An int is shifted left by one bit. Any other value has its
// kind in the low byte, which is odd, then a length of 24 bits and an offset of 32.
type word int64

type kind uint8

// The kinds. Up to charKind, equal values of one kind have equal words.
const (
	intKind     kind = 0
	unboundKind kind = 2*iota - 1
	objectKind       // what equals only itself, such as a class or a member of an enum: see class.go
	noneKind
	boolKind
	pointKind // a tuple of two small ints, such as a square, in 28 bits each
	charKind  // a string of one character, which is the offset
	textKind  // any other string, as an array of those
	tupleKind // any other tuple, as an array

	// These point to a header: see list.go and table.go.
	listKind
	dequeKind
	setKind
	frozenKind
	dictKind
	keysKind // a view, which points to the header of its dict
	valuesKind
	itemsKind

	rangeKind    // points to its start, stop and step
	cellKind     // points to a captured variable
	functionKind // the length is its index; it points to its cells and its defaults
	cachedKind   // points to a function and a dict
	builtinKind  // the offset is its index
	methodKind   // the length is a selector's index; it points to the receiver, or to unbound and the type that this must have, or None
	boundKind    // points to a function and its first argument
	superKind    // points to a class and an instance

	// Iterators.
	generatorKind // as a function, but it points to where to resume and the registers
	cursorKind    // points to a cursor
	rowsKind      // a zip of sequences: see sequences.go
	zipKind       // an array of iterators
	reversedKind  // points to an array or a list, and to how many items are left
	selectionKind // the offset is its index

	wideKind   // points to an int that is too large for a word: see wide.go
	floatKind  // points to its bits
	numberKind // the offset is its index among the boxed values: a fraction, or an int that is not even wide
	recordKind // the length is the index of its class; it points to its fields
	opaqueKind // as numberKind, but only the interpreter can use it

	kinds
)

const (
	unbound   = word(unboundKind)
	none      = word(noneKind)
	falseWord = word(boolKind)
	trueWord  = falseWord | 1<<32

	maxLength = 1<<24 - 1
)

func ref(k kind, offset, length int) word { return word(offset)<<32 | word(length)<<8 | word(k) }

// is tests for any kind but intKind.
func (w word) is(k kind) bool { return kind(w) == k }

func (w word) kind() kind {
	if w&1 == 0 {
		return intKind
	}
	return kind(w)
}

func (w word) offset() int { return int(w >> 32) }
func (w word) length() int { return int(uint32(w) >> 8) }

func (w word) as(k kind) word { return w&^0xFF | word(k) }

// slice returns a part of an array.
func (w word) slice(from, to int) word { return ref(kind(w), w.offset()+from, to-from) }

// plain reports whether w is the one word that all keys equal to it are reduced to.
func (w word) plain() bool {
	return w&1 == 0 || kind(w)-objectKind <= charKind-objectKind && !w.is(boolKind)
}

// within reports whether w is of a kind from first to last, neither of which is intKind.
func (w word) within(first, last kind) bool { return w&1 != 0 && kind(w)-first <= last-first }

func (w word) isArray() bool { return w.is(tupleKind) || w.is(textKind) }
func (w word) isList() bool  { return w.within(listKind, dequeKind) }
func (w word) isView() bool  { return w.within(keysKind, itemsKind) }
func (w word) isSet() bool   { return w.is(setKind) || w.is(frozenKind) }
func (w word) isTuple() bool { return w.is(tupleKind) || w.is(pointKind) }
func (w word) isText() bool  { return w.is(charKind) || w.is(textKind) }
func (w word) isLazy() bool  { return w.within(generatorKind, selectionKind) }
func (w word) isInt() bool   { return w.isWhole() || w.is(wideKind) }
func (w word) isReal() bool  { return w.isInt() || w.is(floatKind) }
func (w word) isWhole() bool { return w&1 == 0 || w.is(boolKind) }

// hasClass reports whether the length of w is the index of a class.
func (w word) hasClass() bool { return w.is(objectKind) || w.is(recordKind) }

func fits(n int64) bool { return n<<1>>1 == n }

// integer returns the word of an int that fits.
func integer(n int) word { return word(n) << 1 }

// int returns an int or a bool, and bails out for any other value.
func (w word) int() int {
	if w&1 == 0 {
		return int(w >> 1)
	}
	if !w.is(boolKind) {
		bail(anError)
	}
	return w.offset()
}

func boolean(b bool) word {
	if b {
		return trueWord
	}
	return falseWord
}

const pointBias = 1 << 28

// point returns the tuple of two values, if they are ints that fit. Points are ordered
// as their words are.
func point(x, y word) (w word, ok bool) {
	x, y = x+pointBias, y+pointBias
	return (x-pointBias)<<35 | y<<7 | word(pointKind), (x|y)&^(2*pointBias-2) == 0
}

func (w word) coordinates() (x, y word) { return w >> 35 &^ 1, w>>7&(2*pointBias-2) - pointBias }

func char(r rune) word { return ref(charKind, int(r), 0) }

// A reason says what a line does that made the tier bail out.
type reason string

const (
	anError  reason = "fails, or does what only the interpreter can"
	aWrite   reason = "changes a list, dict or set from outside the call: for a memo use @cache"
	aGlobal  reason = "assigns to a variable outside the call"
	anObject reason = "uses a value that is not plain data"
	aKey     reason = "uses a fraction or an int beyond 191 bits as a key"
	aTie     reason = "goes through a set whose members have no order"
	aQueue   reason = "pops from a large set that keeps growing"
	aReturn  reason = "returns a value from a function that yields"
	tooLarge reason = "builds too much data for one position"
	tooDeep  reason = "nests too deeply"
	tooLong  reason = "lies in a function with over 200 variables"

	// After these the call is tried again with more room, if there can be more.
	heapFull  reason = "heap"
	stackFull reason = "stack"
)

func bail(why reason) { panic(why) }

func require(condition bool) {
	if !condition {
		bail(anError)
	}
}
