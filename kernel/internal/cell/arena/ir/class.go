package ir

import (
	"slices"

	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// A Class is a type with one list of fields. An instance is a word whose length is the index
// of its class, and which points to its fields.
type Class struct {
	*object.Type
	Index      int
	RecordKind object.RecordKind
	Fields     []string
	Mutable    bool        // whether its fields can be assigned to, and so may be unbound
	HasBase    bool        // whether the int, string or tuple that an instance is lies after its fields
	Members    []word.Word // of an enum

	// The special methods, by operation. Each is a function, Inherited or Absent.
	Special, Reflected, InPlace [code.Greatest + 1]word.Word
	InstanceCheck, Str, Format  word.Word // __instancecheck__, __str__ and __format__

	ActsAsTuple     bool // whether it inherits all that makes a tuple a sequence
	ActsAsInt       bool // whether it inherits all that makes an int an index
	HasBuiltinOrder bool // by its base, or for a dataclass by its fields

	// A type or a module, as a value, is the only instance of a class of its own.
	Subject   object.Value // that value, whose type is Type
	Builtin   word.Word    // the constructor of a built-in type, or Absent
	Maker     *RecordMaker // of a type of records, or nil
	Instances *Class       // of the instances that a call makes, if they are no records; or nil
	Init      word.Word    // their __init__
	MatchArgs []int        // the selectors of its positional patterns; nil if it has no __match_args__
}

// What a class has in place of a special method that is written in Python.
const (
	Absent    word.Word = 0
	Inherited           = word.None // from a built-in type
)

// IsWritten reports whether a special method is written in Python.
func IsWritten(method word.Word) bool { return method != Absent && method != Inherited }

// A Member is what an attribute means for the instances of a class.
type Member struct {
	Access Access
	Index  int       // of a field
	Value  word.Word // a constant, or the function of a method or a property

	// Overridden has the method that super() finds within each class that this inherits from.
	Overridden map[*object.Type]word.Word
}

// An Access is a way to get an attribute.
type Access uint8

// The ways to get an attribute.
const (
	Unknown Access = iota // only the interpreter can
	Field
	Constant
	Method
	Property
	BaseMethod // of the tuple, int or string that the instance is
	Replacer   // a method that makes a copy with other fields
)

// A RecordMaker says how the arguments of a call of a class become the fields of a record.
type RecordMaker struct {
	Class      *Class
	Positional int         // how many fields need no keyword
	Defaults   []word.Word // by field, or Unbound
}

// Bind fills the fields from the arguments of a call, and reports whether those fit.
// The last arguments have the keywords.
func (maker *RecordMaker) Bind(fields, args []word.Word, keywords []string) bool {
	given := len(args) - len(keywords)
	if given > maker.Positional {
		return false
	}
	copy(fields, maker.Defaults)
	copy(fields, args[:given])
	for k, name := range keywords {
		i := slices.Index(maker.Class.Fields, name)
		if i < given {
			return false
		}
		fields[i] = args[given+k]
	}
	return !slices.Contains(fields, word.Unbound)
}
