package object

import (
	"context"
	"math/big"

	"hypergame/kernel/internal/repl"
)

// These interfaces let a value of another package take part in Python's operations. One
// that has none of them is true, equals only itself, and is a key by its identity. If it is
// a [fmt.Stringer], that gives its repr.

// A Keyword is an argument with a name.
type Keyword struct {
	Name  string
	Value Value
}

// A Callable is a function. It must not keep or change args and kwargs, which are lent.
type Callable interface {
	Value
	Name() string
	Call(t *Thread, args Tuple, kwargs []Keyword) (Value, error)
}

// A Binder is a function that becomes a method when it is an attribute of a class.
type Binder interface {
	Callable

	// BindsSelf is false for one that stands for a built-in function. A class keeps that as a [StaticMethod].
	BindsSelf() bool
}

// An Iterator gives its items once. Next returns nil after the last.
type Iterator interface {
	Value
	Next(t *Thread) (Value, error)
}

// An Iterable can be gone through any number of times.
type Iterable interface {
	Value
	Iterate() Iterator
}

// A Sized has a length. It is false if that is 0, unless it is a [Truther].
type Sized interface {
	Len() int
}

// A Sequence has an item at each index from 0 to below its length.
type Sequence interface {
	Value
	Sized
	Index(i int) Value
}

// A Slicer is a [Sequence] that can be sliced. The indices are within its length.
type Slicer interface {
	Sequence
	Slice(indices Range) Value
}

// A Mapping can be indexed by keys.
type Mapping interface {
	Value
	Get(ctx context.Context, key Value) (value Value, found bool, err error)
}

// A Container answers the operator in.
type Container interface {
	Has(ctx context.Context, x Value) (bool, error)
}

// An Attributer has attributes beside those of its type.
type Attributer interface {
	Value

	// Attr returns nil if there is none of the name.
	Attr(ctx context.Context, name string) (Value, error)
	AttrNames() []string
}

// An AttrSetter lets its attributes be assigned, or with a nil value deleted.
type AttrSetter interface {
	SetAttr(ctx context.Context, name string, value Value) error
}

// A Side says which operand a value is.
type Side bool

// The sides.
const (
	Left  Side = false
	Right Side = true
)

// A BinaryOperand does arithmetic. It returns nil for an operation that it does not know.
type BinaryOperand interface {
	Binary(ctx context.Context, op Op, other Value, side Side) (Value, error)
}

// A UnaryOperand does [Neg], [Pos] or [Invert]. It returns nil for those that it does not know.
type UnaryOperand interface {
	Unary(ctx context.Context, op Op) (Value, error)
}

// A Comparer compares itself with values of any type, in an order that may be partial. It is
// tried as either operand, with op mirrored when it is the right. It is never asked for
// [Ne], nor whether it equals None. It can be a key only if it is a [Hasher].
type Comparer interface {
	Compare(ctx context.Context, op Op, other Value) (result, handled bool, err error)
}

// A Hasher has the hash of whatever equals it. So one that can equal a number must give
// what [Thread.Hash] does for that number.
type Hasher interface {
	Hash(ctx context.Context) (int64, error)
}

// A Keyer tells cache which values of its type are the same argument. The value
// is kept alive as long as the key, which may therefore hold an address.
type Keyer interface {
	CacheKey() string
}

// A Truther may refuse to count as true or false.
type Truther interface {
	IsTrue(ctx context.Context) (bool, error)
}

// A Displayer shows itself in a richer form than its repr.
type Displayer interface {
	Display(ctx context.Context) (*repl.Bundle, error)
}

// A Reprer has a text that can be too long or too slow for String, which cannot
// fail. It serves str, repr and print, while String serves messages.
type Reprer interface {
	Repr(ctx context.Context) (string, error)
}

// A Summer adds up a whole list, of which it is an item.
type Summer interface {
	Sum(ctx context.Context, items []Value) (Value, error)
}

// A Floater converts itself for float.
type Floater interface {
	Float(ctx context.Context) (float64, error)
}

// A Rationaler may be exactly a number, for Fraction and int.
type Rationaler interface {
	Rational(ctx context.Context) (*big.Rat, error)
}

// A Texer writes itself for a table saved as TeX. The text is put in the table
// as it is, so mathematics must bring its own dollar signs. If it is empty, the
// value is written as plain text.
type Texer interface {
	TeX() string
}

// A Holder refers to other values, which whoever pins it must know about. Some may be nil.
type Holder interface {
	Value
	Held() []Value
}

// A Watcher is told before a container changes. A change that only adds to it is
// how a memo is filled.
type Watcher interface {
	Changing(container Value, onlyAdds bool)
}

// A Mutable is a list, a dict or a set. The attributes of instances and classes are dicts.
type Mutable interface {
	Value

	// Watched returns where the container keeps its watcher, which may be nil.
	Watched() *Watcher
}

type mutable struct{ watcher Watcher }

func (m *mutable) Watched() *Watcher { return &m.watcher }

// IsWatched reports whether a change must be announced.
func (m *mutable) IsWatched() bool { return m.watcher != nil }

func (m *mutable) changing(self Value, onlyAdds bool) {
	if m.watcher != nil {
		m.watcher.Changing(self, onlyAdds)
	}
}

// IsUrgentSummand reports whether x must be added up before the next item is made, as that could change it.
func IsUrgentSummand(x Value) bool { return MayChange(Unwrap(x)) }

// A Subtotal stands first in a list that is gathered for sum, for the items that have been added up already.
type Subtotal struct{ Value }
