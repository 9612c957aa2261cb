package fast

import (
	"slices"
	"strings"
	"unicode/utf8"

	"hypergame/internal/packed"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// This file lays out classes and their instances, and instance.go computes with them.
//
// An instance is a word with the index of a [class], which points to its fields. A rule may
// make records (record.go) and ordinary instances (ordinary.go). Any other instance is a
// constant of the image, as are types and modules. What each attribute means for each class
// is looked up when the program is built.

// A class is a type with one list of fields.
type class struct {
	*object.Type
	index   int
	record  object.RecordKind
	fields  []string
	mutable bool // whether its fields can be assigned to, and so may be unbound
	hasBase bool // whether the int, string or tuple that an instance is lies after its fields

	// The special methods, by operation. Each is a function, inherited or absent.
	special, reflected, inPlace   [code.Greatest + 1]word
	instanceCheck, toText, format word // __instancecheck__, __str__ and __format__

	isPlainTuple, isPlainInt bool // whether it does as its base does, as a sequence or as an index
	hasBuiltinOrder          bool // by its base, or for a dataclass by its fields

	head    []byte   // how the code of a position starts, if an instance can be one
	members []word   // of an enum
	codes   [][]byte // of those, as positions

	// A type or a module has a class to itself, whose Type is that of the subject.
	subject     object.Value
	constructor word          // of a built-in type, or absent
	maker       *construction // of a class of records, or nil
	ordinary    *class        // of the instances that a call makes, if they are no records; or nil
	initializer word          // their __init__
	matchArgs   []int         // the selectors of its positional patterns; nil if it has no __match_args__
}

const (
	absent    word = 0    // as a method
	inherited      = none // from a built-in type
)

type classKey struct {
	typ    *object.Type
	fields string
}

// operatorNames has the middle of the name of each operation's special method.
var operatorNames = map[code.Op]string{
	code.Add: "add", code.Sub: "sub", code.Mul: "mul", code.Div: "truediv", code.FloorDiv: "floordiv", code.Mod: "mod", code.Pow: "pow",
	code.And: "and", code.Or: "or", code.Xor: "xor", code.Shl: "lshift", code.Shr: "rshift", code.MatMul: "matmul",
	code.Neg: "neg", code.Plus: "pos", code.Invert: "invert", code.Lt: "lt", code.Le: "le", code.Gt: "gt", code.Ge: "ge",
	code.True: "bool", code.Len: "len", code.In: "contains", code.Iter: "iter", code.Index: "getitem", code.Call: "call",
}

func lookUp(typ *object.Type, name string) object.Value { return typ.Lookup(object.Select(name)) }

func is[T any](v object.Value) bool {
	_, ok := v.(T)
	return ok
}

// isBuiltin reports whether a type has a method that is written in Go, under its own name.
func isBuiltin(typ *object.Type, name string) bool {
	method, ok := lookUp(typ, name).(*object.Method)
	return ok && method.Name() == name
}

// comparesAs reports whether ==, != and hash are for a type what they are for another.
func comparesAs(typ, other *object.Type) bool {
	return !slices.ContainsFunc([]string{"__eq__", "__ne__", "__hash__"}, func(name string) bool {
		return lookUp(typ, name) != lookUp(other, name)
	})
}

// recordKindOf is [object.Type.Record] for the classes whose equality this tier knows.
func recordKindOf(typ *object.Type) (object.RecordKind, object.Tuple) {
	switch kind, parts := typ.Record(); {
	case kind == object.NamedTuple && comparesAs(typ, object.TupleType), kind == object.Enum,
		kind == object.Dataclass && lookUp(typ, "__hash__") == object.FieldMethods["__hash__"] && isBuiltin(typ, "__ne__"):
		return kind, parts
	}
	return object.NoRecord, nil
}

// kindOfInstance returns the kind of word for an instance. For a record it also returns what
// that is compared by.
func kindOfInstance(x *object.Instance) (k kind, compared object.Tuple) {
	switch record, names := recordKindOf(x.Type()); {
	case record == object.NamedTuple || record == object.Dataclass:
		fields, ok := x.Fields()
		attributes := len(names)
		if record == object.NamedTuple {
			attributes = 0
		}
		if ok && len(fields) == len(names) && x.Attributes.Len() == attributes {
			return recordKind, fields
		}
	case x.Base != nil && comparesAs(x.Type(), x.Base.Type()) && canBeKeys(x.Base):
		return recordKind, object.Tuple{x.Base}
	case x.Base == nil && comparesAs(x.Type(), object.ObjectType):
		return objectKind, nil
	}
	return opaqueKind, nil
}

func (b *builder) newClass(typ *object.Type) *class {
	c := &class{Type: typ, index: len(b.classes)}
	b.classes = append(b.classes, c)
	if typ.IsClass() {
		b.later(func() { b.findSpecialMethods(c) })
	}
	return c
}

// class returns the class for the instances of a type that have some fields.
func (b *builder) class(typ *object.Type, fields object.Tuple, hasBase bool) *class {
	names := make([]string, len(fields))
	for i, name := range fields {
		names[i], _ = object.AsString(name)
	}
	key := classKey{typ, strings.Join(names, " ")}
	if c := b.classesByKey[key]; c != nil {
		return c
	}
	c := b.newClass(typ)
	b.classesByKey[key] = c
	c.fields, c.hasBase = names, hasBase
	c.record, _ = recordKindOf(typ)
	if c.record != object.NoRecord {
		tag := byte(packed.Record)
		if hasBase || c.record == object.NamedTuple {
			tag = packed.Alias
		}
		c.head = append(packed.AppendHead(nil, tag, len(typ.Label())), typ.Label()...)
		b.labelled = append(b.labelled, c)
	}
	b.later(func() { b.constant(typ) })
	return c
}

// specialMethod returns a function, inherited or absent. For anything else a call will bail out.
func (b *builder) specialMethod(typ *object.Type, name string) word {
	switch method := lookUp(typ, name); {
	case method == nil:
		return absent
	case isBuiltin(typ, name):
		return inherited
	case is[*interp.Function](method), is[*interp.Cached](method):
		return b.constant(method)
	default:
		return b.box(opaqueKind, method)
	}
}

func (b *builder) findSpecialMethods(c *class) {
	for op := range code.Greatest + 1 {
		name, ok := operatorNames[op]
		if !ok {
			continue
		}
		c.special[op] = b.specialMethod(c.Type, "__"+name+"__")
		if code.Add <= op && op <= code.Shr || op == code.MatMul {
			c.reflected[op], c.inPlace[op] = b.specialMethod(c.Type, "__r"+name+"__"), b.specialMethod(c.Type, "__i"+name+"__")
		}
	}
	c.instanceCheck = b.specialMethod(c.Type, "__instancecheck__")
	c.toText, c.format = b.specialMethod(c.Type, "__str__"), b.specialMethod(c.Type, "__format__")
	inherits := func(base *object.Type, names ...string) bool {
		return c.IsSubtype(base) && !slices.ContainsFunc(names, func(name string) bool { return lookUp(c.Type, name) != lookUp(base, name) })
	}
	c.isPlainTuple = inherits(object.TupleType, "__len__", "__iter__", "__getitem__", "__reversed__")
	c.isPlainInt = inherits(object.IntType, "__index__", "__int__")
	c.hasBuiltinOrder = !slices.ContainsFunc(c.special[code.Lt:code.Ge+1], func(method word) bool { return method != inherited })
}

// instance lays out an instance.
func (b *builder) instance(x *object.Instance) word {
	k, compared := kindOfInstance(x)
	record, names := recordKindOf(x.Type())
	switch {
	case k == opaqueKind:
		return b.box(opaqueKind, x)
	case record == object.NamedTuple || record == object.Dataclass:
		w, fields := b.newRecord(b.class(x.Type(), names, false))
		b.descend(1)
		for i, v := range compared { // at once, as it may be a key
			fields[i] = b.constant(v)
		}
		b.depth--
		return w
	}
	c := b.class(x.Type(), x.Attributes.Keys(), x.Base != nil)
	at := b.alloc(len(c.fields) + 1)
	b.heap[at+len(c.fields)] = b.constant(x.Base)
	b.later(func() {
		i := at
		for _, v := range x.Attributes.Entries {
			b.heap[i] = b.constant(v)
			i++
		}
	})
	return ref(k, at, c.index)
}

// namespace lays out a type or a module.
func (b *builder) namespace(subject object.Value) word {
	if !comparesAs(subject.Type(), object.ObjectType) {
		return b.box(opaqueKind, subject)
	}
	c := b.newClass(subject.Type())
	c.subject = subject
	if typ, ok := subject.(*object.Type); ok {
		c.special[code.Call] = inherited
		if constructor, ok := typ.Constructor().(*bind.Function); ok {
			c.constructor = b.constant(constructor)
		}
		b.later(func() { b.describeType(c, typ) })
	}
	return ref(objectKind, 0, c.index)
}

// describeType finds out how the instances of a type are made and matched.
func (b *builder) describeType(c *class, typ *object.Type) {
	if typ == object.TypeType { // a call of it may give any of these
		for _, result := range slices.Concat(builtinTypes[:], []*object.Type{object.CounterType, object.DefaultDictType}) {
			if result != nil {
				b.constant(result)
			}
		}
	}
	if names, ok := lookUp(typ, "__match_args__").(object.Tuple); ok {
		c.matchArgs = b.selectorsOf(names)
	}
	switch record, parts := recordKindOf(typ); record {
	case object.NamedTuple, object.Dataclass:
		c.maker = b.construction(b.class(typ, parts, false))
	case object.Enum:
		b.listMembers(typ, parts)
	default:
		b.describeOrdinary(c, typ)
	}
}

// selectorsOf returns those for the strings at the start of a tuple.
func (b *builder) selectorsOf(names object.Tuple) []int {
	selectors := []int{}
	for _, name := range names {
		text, ok := name.(object.String)
		if !ok {
			break
		}
		selectors = append(selectors, b.selector(string(text)))
	}
	return selectors
}

// listMembers gives the members of an enum, with their codes, to each class that they have.
func (b *builder) listMembers(typ *object.Type, members object.Tuple) {
	words := make([]word, len(members))
	codes := make([][]byte, len(members))
	for i, member := range members {
		words[i] = b.constant(member)
		if !words[i].hasClass() {
			continue
		}
		x := member.(*object.Instance)
		head := slices.Clip(b.classOf(words[i]).head)
		switch identity := enumIdentity(x).(type) {
		case object.Int:
			codes[i] = packed.AppendInt(head, int64(identity))
		case object.String:
			codes[i] = append(packed.AppendHead(head, packed.String, len(identity)), identity...)
		}
	}
	for _, c := range b.labelled {
		if c.Type == typ {
			c.members, c.codes = words, codes
		}
	}
}

// enumIdentity returns what stands for a member in a position.
func enumIdentity(x *object.Instance) object.Value {
	if x.Base != nil {
		return x.Base
	}
	return x.Attributes.Named(object.Select("_name_"))
}

// A member is what an attribute means for the instances of a class.
type member struct {
	access access
	index  int  // of a field
	value  word // a constant, or the function of a method or a property

	// overridden has the method that super() finds within each class that this inherits from.
	overridden map[*object.Type]word
}

type access uint8

const (
	unknown access = iota // to this tier
	field
	constant
	method
	property
	baseMethod // of the tuple, int or string that the instance is
	replacer   // makes a copy with other fields
)

// resolveMembers finds what each selector means for each class, where that is not yet known.
func (b *builder) resolveMembers() {
	for _, s := range b.selectors {
		for _, c := range b.classes[len(s.members):] {
			found := b.member(c, s.Selector)
			found.overridden = b.overriddenMethods(c, s.Selector)
			s.members = append(s.members, found)
		}
	}
}

// member follows [object.Thread.Attr].
func (b *builder) member(c *class, name *object.Selector) member {
	if b.isReplacer(c, name.Name) {
		return member{access: replacer}
	}
	attribute := c.Lookup(name)
	switch found := attribute.(type) {
	case *object.Property:
		return member{access: property, value: b.constant(found.Get)}
	case object.ItemGetter:
		if c.record == object.NamedTuple && int(found) < len(c.fields) {
			return member{access: field, index: int(found)}
		}
		return member{}
	case *object.Getter:
		if name.Name == "__class__" {
			return member{access: constant, value: b.constant(c.Type)}
		}
		if c.subject == nil {
			return member{}
		}
	}
	if isDescriptor(attribute) {
		return member{}
	}
	if c.subject != nil {
		if v := b.lastingAttribute(c.subject, name); v != nil {
			return member{access: constant, value: b.constant(v)}
		}
		if typ, ok := c.subject.(*object.Type); !ok || typ.Lookup(name) != nil {
			return member{}
		}
	}
	if i := slices.Index(c.fields, name.Name); i >= 0 && c.record != object.NamedTuple {
		return member{access: field, index: i}
	}
	return b.classMember(c, name.Name, attribute)
}

// classMember returns what an attribute of a class is, seen from an instance.
func (b *builder) classMember(c *class, name string, attribute object.Value) member {
	switch found := attribute.(type) {
	case nil, *object.Getter:
		return member{}
	case *object.StaticMethod:
		attribute = found.Function
	case *object.ClassMethod:
		attribute = &object.Bound{Function: found.Function, Receiver: c.Type}
	case *object.Method:
		if found.Name() == name && !strings.HasPrefix(name, "_") && (c.hasBase || c.record == object.NamedTuple) {
			return member{access: baseMethod}
		}
		return member{}
	case object.Binder:
		return member{access: method, value: b.constant(found)}
	}
	return member{access: constant, value: b.constant(attribute)}
}

// isDescriptor reports whether an attribute of a class runs Python code of its own when it is read.
func isDescriptor(attribute object.Value) bool {
	return is[*object.Instance](attribute) && lookUp(attribute.Type(), "__get__") != nil
}

// lastingAttribute returns an attribute of a module, a function or a type, if no Python code has
// a say in it. Otherwise it returns nil.
func (b *builder) lastingAttribute(x object.Value, name *object.Selector) object.Value {
	switch x := x.(type) {
	case *interp.Module, *bind.Function, *interp.Function:
	case *object.Type:
		if name.Name == "fromkeys" && x != object.DictType { // the native is known by that name alone
			return nil
		}
		own, ofMetaclass := x.Lookup(name), x.Type().Lookup(name)
		if isDescriptor(own) || ofMetaclass != nil && !is[*object.Getter](ofMetaclass) || x.IsClass() && own == nil && ofMetaclass == nil {
			return nil
		}
	default:
		return nil
	}
	v, _ := b.interpreter.Thread.Attr(x, name) // nil if it has none
	return v
}

// canBeKeys reports whether this tier can hash all the values.
func canBeKeys(keys ...object.Value) bool {
	for _, key := range keys {
		ok := false
		switch key := key.(type) {
		case object.Bool, object.Int, object.Float:
			ok = true
		case object.Constant:
			ok = key == object.None
		case object.String:
			ok = utf8.ValidString(string(key))
		case *object.BigInt:
			ok = key.Big().BitLen() <= wideBits
		case object.Tuple:
			ok = canBeKeys(key...)
		case *object.Set:
			ok = key.Frozen && canBeKeys(key.Keys()...)
		case *object.Type:
			ok = comparesAs(key.Type(), object.ObjectType)
		case *object.Instance:
			k, compared := kindOfInstance(key)
			ok = k != opaqueKind && canBeKeys(compared...)
		}
		if !ok {
			return false
		}
	}
	return true
}
