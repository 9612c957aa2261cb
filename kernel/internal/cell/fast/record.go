package fast

import (
	"slices"

	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// Records are made and copied here without running the code of their classes. The modules
// collections and dataclasses say at their tops when that code would only store the fields.

// A construction says how the arguments of a call of a class become the fields of a record.
type construction struct {
	class      *class
	positional int    // how many fields need no keyword
	defaults   []word // by field, or unbound
}

// constructorOf returns the __new__ or __init__ of a class of records, if a call of the class
// only stores the arguments of that. Otherwise it returns nil.
func constructorOf(c *class) *interp.Function {
	var own, other string
	switch c.record {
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
	if f == nil || len(f.Params) != 1+len(c.fields) {
		return nil
	}
	return f
}

// construction returns nil for a class that has more to do than to store the fields.
func (b *builder) construction(c *class) *construction {
	f := constructorOf(c)
	if f == nil {
		return nil
	}
	maker := &construction{class: c, positional: f.Positional - 1}
	for i := range c.fields {
		maker.defaults = append(maker.defaults, b.constant(f.Default(1+i)))
	}
	return maker
}

// bind fills the fields from the arguments of a call, and reports whether those fit.
func (maker *construction) bind(fields, args []word, keywords []string) bool {
	given := len(args) - len(keywords)
	if given > maker.positional {
		return false
	}
	copyFew(fields, maker.defaults)
	copyFew(fields, args[:given])
	for k, name := range keywords {
		i := slices.Index(maker.class.fields, name)
		if i < given {
			return false
		}
		fields[i] = args[given+k]
	}
	return !slices.Contains(fields, unbound)
}

// newRecord returns a record, and its fields to fill in.
func (m *machine) newRecord(c *class) (word, []word) {
	array, fields := m.array(tupleKind, len(c.fields))
	return ref(recordKind, array.offset(), c.index), fields
}

func (m *machine) construct(maker *construction, args []word, keywords []string) word {
	record, fields := m.newRecord(maker.class)
	require(maker.bind(fields, args, keywords))
	return record
}

// newNamedTuple is what the method _make ends in. Its first argument is the class.
func newNamedTuple(m *machine, args []word) word {
	require(args[0].is(objectKind))
	maker := m.classOf(args[0]).maker
	require(maker != nil && maker.class.record == object.NamedTuple && len(args) == 1+len(maker.defaults))
	return m.construct(maker, args[1:], nil)
}

// replaceName is that of a method which no cell can name. The function dataclasses.replace calls it.
const replaceName = "(replace)"

// isReplacer reports whether a method only makes a copy of a record with other fields.
func (b *builder) isReplacer(c *class, name string) bool {
	if c.record == object.NamedTuple && name == "_replace" {
		return lookUp(c.Type, name) == b.imported("collections", name)
	}
	return c.record == object.Dataclass && name == replaceName && c.Type.Type() == object.TypeType && constructorOf(c) != nil
}

func (m *machine) replace(record word, values []word, keywords []string) word {
	require(len(values) == len(keywords))
	c := m.classOf(record)
	copied, fields := m.newRecord(c)
	copyFew(fields, m.fields(record))
	for k, name := range keywords {
		i := slices.Index(c.fields, name)
		require(i >= 0)
		fields[i] = values[k]
	}
	return copied
}
