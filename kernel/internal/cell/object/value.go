// Package object has the values of a cell and Python's operations on them.
//
// A [Value] is any Go value that knows its [Type]. There are three sorts:
//
//   - The built-in ones, such as [Int], [Tuple] and [*Dict]. Each operation knows these
//     by their Go types, and their methods are attributes of their Types.
//   - An [*Instance] of a class that was written in Python. Operations look for its
//     special methods, such as __add__.
//   - Those of other packages, such as games. They take part through the interfaces in
//     protocol.go, which are given the context of the running cell.
//
// An operation that may run Python code, or be long or large, is a method of a [Thread],
// and keeps to its interrupt and its memory budget.
//
// The built-in Types never change after the program has started, and all threads share
// them. Every other value belongs to one thread.
package object

import (
	"math"
	"reflect"
)

// A Value is anything that a cell can hold. Except for a [Tuple], Go's == must apply to it.
type Value interface {
	Type() *Type
}

// The values that are not pointers.
type (
	// A Bool is True or False.
	Bool bool

	// An Int is an int that fits in 64 bits. Any other is a [*BigInt].
	Int int64

	// A Float is a float.
	Float float64

	// A String is a str, in UTF-8.
	String string

	// A Bytes is a bytes.
	Bytes string

	// A Tuple never changes once a cell can see it.
	Tuple []Value

	// A Constant is None, NotImplemented or Ellipsis.
	Constant uint8
)

// The constants.
const (
	False Bool = false
	True  Bool = true

	None           Constant = 0
	NotImplemented Constant = 1
	Ellipsis       Constant = 2
)

// The types of the built-in values.
var (
	IntType    = NewType("int")
	BoolType   = NewType("bool", IntType)
	FloatType  = NewType("float")
	StringType = NewType("str")
	BytesType  = NewType("bytes")
	TupleType  = NewType("tuple")

	constantTypes = [...]*Type{NewType("NoneType"), NewType("NotImplementedType"), NewType("ellipsis")}
)

// Type implements [Value].
func (Bool) Type() *Type { return BoolType }

// Type implements [Value].
func (Int) Type() *Type { return IntType }

// Type implements [Value].
func (Float) Type() *Type { return FloatType }

// Type implements [Value].
func (String) Type() *Type { return StringType }

// Type implements [Value].
func (Bytes) Type() *Type { return BytesType }

// Type implements [Value].
func (Tuple) Type() *Type { return TupleType }

// Type implements [Value].
func (c Constant) Type() *Type { return constantTypes[c] }

func (c Constant) String() string { return [...]string{"None", "NotImplemented", "Ellipsis"}[c] }

// CommonType is Type for the values whose methods are called most, and otherwise nil. It costs no call.
func CommonType(x Value) *Type {
	switch x := x.(type) {
	case String:
		return StringType
	case Int:
		return IntType
	case Tuple:
		return TupleType
	case *List:
		return x.Type()
	case *Dict:
		return x.Type()
	case *Set:
		return x.Type()
	}
	return nil
}

// Truth returns bool(x).
func (t *Thread) Truth(x Value) (bool, error) {
	switch x := x.(type) {
	case Bool:
		return bool(x), nil
	case Int:
		return x != 0, nil
	case Float:
		return x != 0, nil
	case String:
		return x != "", nil
	case Bytes:
		return x != "", nil
	case Tuple:
		return len(x) > 0, nil
	case *List:
		return len(x.Items) > 0, nil
	case *Set:
		return x.live > 0, nil
	case *Dict:
		return x.live > 0, nil
	case Constant:
		if x == NotImplemented {
			return false, Errorf("TypeError", "NotImplemented is neither true nor false")
		}
		return x != None, nil
	case Fraction:
		return x.Rat.Sign() != 0, nil
	case Truther:
		return x.IsTrue(t.ctx)
	case Sized:
		return x.Len() > 0, nil
	}
	return t.truthOfInstance(x)
}

func (t *Thread) truthOfInstance(x Value) (bool, error) {
	result, err := t.CallSpecial(x, specialBool)
	switch {
	case err != nil:
		return false, err
	case is[Bool](result):
		return result == True, nil
	case result != nil:
		return false, Want("a bool from __bool__", result)
	case t.special(x, specialLen) != nil:
		n, err := t.Len(x)
		return n > 0, err
	}
	return true, nil
}

// Identical is the operator is. Equal numbers and strings of one type count as one object.
// Either may be nil.
func Identical(x, y Value) bool {
	if SameBox(x, y) {
		return true
	}
	switch a := x.(type) {
	case *Instance:
		return false
	case Tuple:
		b, ok := y.(Tuple)
		return ok && len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
	case Float:
		b, ok := y.(Float)
		return ok && math.Float64bits(float64(a)) == math.Float64bits(float64(b))
	case *BigInt:
		b, ok := y.(*BigInt)
		return ok && a.Big().Cmp(b.Big()) == 0
	}
	return x == y
}

// Address returns where a value lies if it is a pointer, and otherwise 0.
func Address(v Value) uintptr {
	if p := reflect.ValueOf(v); p.Kind() == reflect.Pointer {
		return p.Pointer()
	}
	return 0
}

func is[T any](x any) bool {
	_, ok := x.(T)
	return ok
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}
