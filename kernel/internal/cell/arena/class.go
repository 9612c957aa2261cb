package arena

import (
	"slices"
	"strings"
	"unicode/utf8"

	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/int192"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// This file lays out classes and their instances, and instance.go computes with them.
//
// An instance is a word with the index of an [ir.Class], which points to its fields. A rule may
// make records (record.go) and ordinary instances (ordinary.go). Any other instance is a
// constant of the image, as are types and modules. What each attribute means for each class
// is looked up when the program is built.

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
func kindOfInstance(x *object.Instance) (k word.Kind, compared object.Tuple) {
	switch record, names := recordKindOf(x.Type()); {
	case record == object.NamedTuple || record == object.Dataclass:
		fields, ok := x.Fields()
		attributes := len(names)
		if record == object.NamedTuple {
			attributes = 0
		}
		if ok && len(fields) == len(names) && x.Attributes.Len() == attributes {
			return word.RecordKind, fields
		}
	case x.Base != nil && comparesAs(x.Type(), x.Base.Type()) && canBeKeys(x.Base):
		return word.RecordKind, object.Tuple{x.Base}
	case x.Base == nil && comparesAs(x.Type(), object.ObjectType):
		return word.ObjectKind, nil
	}
	return word.OpaqueKind, nil
}

func (b *builder) newClass(typ *object.Type) *ir.Class {
	c := &ir.Class{Type: typ, Index: len(b.classes)}
	b.classes = append(b.classes, c)
	if typ.IsClass() {
		b.enqueue(func() { b.findSpecialMethods(c) })
	}
	return c
}

// class returns the class for the instances of a type that have some fields.
func (b *builder) class(typ *object.Type, fields object.Tuple, hasBase bool) *ir.Class {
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
	c.Fields, c.HasBase = names, hasBase
	c.RecordKind, _ = recordKindOf(typ)
	b.enqueue(func() { b.constant(typ) })
	return c
}

// specialMethod returns a function, Inherited or Absent. For anything else a call will bail out.
func (b *builder) specialMethod(typ *object.Type, name string) word.Word {
	switch method := lookUp(typ, name); {
	case method == nil:
		return ir.Absent
	case isBuiltin(typ, name):
		return ir.Inherited
	case is[*interp.Function](method), is[*interp.Cached](method):
		return b.constant(method)
	default:
		return b.keepBoxed(word.OpaqueKind, method)
	}
}

func (b *builder) findSpecialMethods(c *ir.Class) {
	for op := range code.Greatest + 1 {
		name, ok := operatorNames[op]
		if !ok {
			continue
		}
		c.Special[op] = b.specialMethod(c.Type, "__"+name+"__")
		if code.Add <= op && op <= code.Shr || op == code.MatMul {
			c.Reflected[op], c.InPlace[op] = b.specialMethod(c.Type, "__r"+name+"__"), b.specialMethod(c.Type, "__i"+name+"__")
		}
	}
	c.InstanceCheck = b.specialMethod(c.Type, "__instancecheck__")
	c.Str, c.Format = b.specialMethod(c.Type, "__str__"), b.specialMethod(c.Type, "__format__")
	inherits := func(base *object.Type, names ...string) bool {
		return c.IsSubtype(base) && !slices.ContainsFunc(names, func(name string) bool { return lookUp(c.Type, name) != lookUp(base, name) })
	}
	c.ActsAsTuple = inherits(object.TupleType, "__len__", "__iter__", "__getitem__", "__reversed__")
	c.ActsAsInt = inherits(object.IntType, "__index__", "__int__")
	c.HasBuiltinOrder = !slices.ContainsFunc(c.Special[code.Lt:code.Ge+1], func(method word.Word) bool { return method != ir.Inherited })
}

// instance lays out an instance.
func (b *builder) instance(x *object.Instance) word.Word {
	k, compared := kindOfInstance(x)
	record, names := recordKindOf(x.Type())
	switch {
	case k == word.OpaqueKind:
		return b.keepBoxed(word.OpaqueKind, x)
	case record == object.NamedTuple || record == object.Dataclass:
		w, fields := b.NewRecord(b.class(x.Type(), names, false))
		b.descend(1)
		for i, v := range compared { // at once, as it may be a key
			fields[i] = b.constant(v)
		}
		b.depth--
		return w
	}
	c := b.class(x.Type(), x.Attributes.Keys(), x.Base != nil)
	at := b.alloc(len(c.Fields) + 2)
	b.Heap[at+len(c.Fields)] = b.constant(x.Base)
	b.Heap[at+len(c.Fields)+1] = -1 // see MemberIndex
	b.enqueue(func() {
		i := at
		for _, v := range x.Attributes.Entries {
			b.Heap[i] = b.constant(v)
			i++
		}
	})
	return word.Ref(k, at, c.Index)
}

// namespace lays out a type or a module.
func (b *builder) namespace(subject object.Value) word.Word {
	if !comparesAs(subject.Type(), object.ObjectType) {
		return b.keepBoxed(word.OpaqueKind, subject)
	}
	c := b.newClass(subject.Type())
	c.Subject = subject
	if typ, ok := subject.(*object.Type); ok {
		c.Special[code.Call] = ir.Inherited
		if constructor, ok := typ.Constructor().(*bind.Function); ok {
			c.Builtin = b.constant(constructor)
		}
		b.enqueue(func() { b.describeType(c, typ) })
	}
	return word.Ref(word.ObjectKind, 0, c.Index)
}

// describeType finds out how the instances of a type are made and matched.
func (b *builder) describeType(c *ir.Class, typ *object.Type) {
	if typ == object.TypeType { // type(x) may return any of these
		for _, result := range slices.Concat(builtinTypes[:], []*object.Type{object.CounterType, object.DefaultDictType}) {
			if result != nil {
				b.constant(result)
			}
		}
	}
	if names, ok := lookUp(typ, "__match_args__").(object.Tuple); ok {
		c.MatchArgs = b.selectorsOf(names)
	}
	switch record, parts := recordKindOf(typ); record {
	case object.NamedTuple, object.Dataclass:
		c.Maker = b.recordMaker(b.class(typ, parts, false))
	case object.Enum:
		b.listMembers(parts)
	default:
		b.describeOrdinary(c, typ)
	}
}

// selectorsOf returns the selectors for the strings at the start of a tuple.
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

// listMembers numbers the members of an enum, and gives their list to each class that they have.
func (b *builder) listMembers(members object.Tuple) {
	words := make([]word.Word, len(members))
	for i, member := range members {
		words[i] = b.constant(member)
		if words[i].HasClass() {
			*b.memberIndex(words[i]) = word.Word(i)
			b.ClassOf(words[i]).Members = words
		}
	}
}

// resolveMembers finds what each selector means for each class, where that is not yet known.
func (b *builder) resolveMembers() {
	for _, s := range b.selectors {
		for _, c := range b.classes[len(s.members):] {
			found := b.member(c, s.Selector)
			found.Overridden = b.overriddenMethods(c, s.Selector)
			s.members = append(s.members, found)
		}
	}
}

// member follows [object.Thread.Attr].
func (b *builder) member(c *ir.Class, name *object.Selector) ir.Member {
	if b.isReplacer(c, name.Name) {
		return ir.Member{Access: ir.Replacer}
	}
	attribute := c.Lookup(name)
	switch found := attribute.(type) {
	case *object.Property:
		return ir.Member{Access: ir.Property, Value: b.constant(found.Get)}
	case object.ItemGetter:
		if c.RecordKind == object.NamedTuple && int(found) < len(c.Fields) {
			return ir.Member{Access: ir.Field, Index: int(found)}
		}
		return ir.Member{}
	case *object.Getter:
		if name.Name == "__class__" {
			return ir.Member{Access: ir.Constant, Value: b.constant(c.Type)}
		}
		if c.Subject == nil {
			return ir.Member{}
		}
	}
	if isDescriptor(attribute) {
		return ir.Member{}
	}
	if c.Subject != nil {
		if v := b.constantAttribute(c.Subject, name); v != nil {
			return ir.Member{Access: ir.Constant, Value: b.constant(v)}
		}
		if typ, ok := c.Subject.(*object.Type); !ok || typ.Lookup(name) != nil {
			return ir.Member{}
		}
	}
	if i := slices.Index(c.Fields, name.Name); i >= 0 && c.RecordKind != object.NamedTuple {
		return ir.Member{Access: ir.Field, Index: i}
	}
	return b.classMember(c, name.Name, attribute)
}

// classMember returns what an attribute of a class is, seen from an instance.
func (b *builder) classMember(c *ir.Class, name string, attribute object.Value) ir.Member {
	switch found := attribute.(type) {
	case nil, *object.Getter:
		return ir.Member{}
	case *object.StaticMethod:
		attribute = found.Function
	case *object.ClassMethod:
		attribute = &object.Bound{Function: found.Function, Receiver: c.Type}
	case *object.Method:
		if found.Name() == name && !strings.HasPrefix(name, "_") && (c.HasBase || c.RecordKind == object.NamedTuple) {
			return ir.Member{Access: ir.BaseMethod}
		}
		return ir.Member{}
	case object.Binder:
		return ir.Member{Access: ir.Method, Value: b.constant(found)}
	}
	return ir.Member{Access: ir.Constant, Value: b.constant(attribute)}
}

// isDescriptor reports whether an attribute of a class runs Python code of its own when it is read.
func isDescriptor(attribute object.Value) bool {
	return is[*object.Instance](attribute) && lookUp(attribute.Type(), "__get__") != nil
}

// constantAttribute returns an attribute of a module, a function or a type, if reading it runs
// no Python code. Otherwise it returns nil.
func (b *builder) constantAttribute(x object.Value, name *object.Selector) object.Value {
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
			ok = key.Big().BitLen() <= int192.MaxBits
		case object.Tuple:
			ok = canBeKeys(key...)
		case *object.Set:
			ok = key.Frozen && canBeKeys(key.Keys()...)
		case *object.Type:
			ok = comparesAs(key.Type(), object.ObjectType)
		case *object.Instance:
			k, compared := kindOfInstance(key)
			ok = k != word.OpaqueKind && canBeKeys(compared...)
		}
		if !ok {
			return false
		}
	}
	return true
}
