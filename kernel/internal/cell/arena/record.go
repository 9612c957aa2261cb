package arena

import (
	"slices"

	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// Records are made and copied here without running the code of their classes, if that would only
// store the fields. The modules collections and dataclasses mark such code as __constructor__.

// constructorOf returns the __new__ or __init__ of a class of records, if a call of the class
// only stores the arguments of that. Otherwise it returns nil.
func constructorOf(c *ir.Class) *interp.Function {
	var own, other string
	switch c.RecordKind {
	case object.NamedTuple:
		own, other = "__new__", "__init__"
	case object.Dataclass:
		own, other = "__init__", "__new__"
	default:
		return nil
	}
	constructor := lookUp(c.Type, "__constructor__")
	if lookUp(c.Type, own) != constructor || lookUp(c.Type, other) != lookUp(object.ObjectType, other) || isAbstract(c.Type) {
		return nil
	}
	if static, ok := constructor.(*object.StaticMethod); ok {
		constructor = static.Function
	}
	f, _ := constructor.(*interp.Function)
	if f == nil || len(f.Params) != 1+len(c.Fields) {
		return nil
	}
	return f
}

// recordMaker returns nil for a class that has more to do than to store the fields.
func (b *builder) recordMaker(c *ir.Class) *ir.RecordMaker {
	f := constructorOf(c)
	if f == nil {
		return nil
	}
	maker := &ir.RecordMaker{Class: c, Positional: f.Positional - 1}
	for i := range c.Fields {
		maker.Defaults = append(maker.Defaults, b.constant(f.Default(1+i)))
	}
	return maker
}

// NewRecord returns a record, and its fields to fill in.
func (m *Machine) NewRecord(c *ir.Class) (word.Word, []word.Word) {
	array, fields := m.NewArray(word.TupleKind, len(c.Fields))
	return word.Ref(word.RecordKind, array.Offset(), c.Index), fields
}

func (m *Machine) construct(maker *ir.RecordMaker, args []word.Word, keywords []string) word.Word {
	record, fields := m.NewRecord(maker.Class)
	Require(maker.Bind(fields, args, keywords))
	return record
}

// newNamedTuple is the primitive that the method _make calls. Its first argument is the class.
func newNamedTuple(m *Machine, args []word.Word) word.Word {
	Require(args[0].Is(word.ObjectKind))
	maker := m.ClassOf(args[0]).Maker
	Require(maker != nil && maker.Class.RecordKind == object.NamedTuple && len(args) == 1+len(maker.Defaults))
	return m.construct(maker, args[1:], nil)
}

// replaceName is that of a method which no cell can name. The function dataclasses.replace calls it.
const replaceName = "(replace)"

// isReplacer reports whether a method only makes a copy of a record with other fields.
func (b *builder) isReplacer(c *ir.Class, name string) bool {
	if c.RecordKind == object.NamedTuple && name == "_replace" {
		return lookUp(c.Type, name) == b.imported("collections", name)
	}
	return c.RecordKind == object.Dataclass && name == replaceName && c.Type.Type() == object.TypeType && constructorOf(c) != nil
}

func (m *Machine) replace(record word.Word, values []word.Word, keywords []string) word.Word {
	Require(len(values) == len(keywords))
	c := m.ClassOf(record)
	copied, fields := m.NewRecord(c)
	copyShort(fields, m.Fields(record))
	for k, name := range keywords {
		i := slices.Index(c.Fields, name)
		Require(i >= 0)
		fields[i] = values[k]
	}
	return copied
}
