package arena

import (
	"slices"

	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// An ordinary instance is one that the rule makes and may change, and that equals only itself.
// It has a field for each attribute that the methods of its class assign to.

// describeOrdinary lets the class of a type make instances, if they would be ordinary.
func (b *builder) describeOrdinary(c *ir.Class, typ *object.Type) {
	isSpecial := func(name string) bool { return lookUp(typ, name) != lookUp(object.ObjectType, name) }
	isBuiltin := func(base *object.Type) bool { return !base.IsClass() && base != object.ObjectType }
	if !typ.IsClass() || isAbstract(typ) || slices.ContainsFunc(typ.MRO(), isBuiltin) ||
		!comparesAs(typ, object.ObjectType) || isSpecial("__new__") || isSpecial("__setattr__") {
		return
	}
	c.Instances, c.Init = b.newClass(typ), b.specialMethod(typ, "__init__")
	c.Instances.Mutable, c.Instances.Fields = true, assignedAttributes(typ)
}

func isAbstract(typ *object.Type) bool {
	missing, ok := typ.Attributes.Named(object.Select("__abstractmethods__")).(*object.Set)
	return ok && missing.Len() > 0
}

// assignedAttributes lists those that the methods of a type assign to, and that its instances may have.
func assignedAttributes(typ *object.Type) (names []string) {
	slots := typ.Attributes.Named(object.Select("__slots__"))
	limited := true
	var allowed []object.Value
	switch slots := slots.(type) {
	case nil:
		limited = false
	case object.Tuple:
		allowed = slots
	case *object.List:
		allowed = slots.Items
	}
	for _, owner := range typ.MRO() {
		for _, attribute := range owner.Attributes.Entries {
			f, ok := attribute.(*interp.Function)
			if !ok {
				continue
			}
			for _, in := range f.Instrs {
				if in.Op == code.SetAttr {
					names = append(names, f.Sites[in.K].Name)
				}
			}
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		return name == "__dict__" || limited && !slices.Contains(allowed, object.Value(object.String(name)))
	})
}

// instantiate calls a type that makes ordinary instances.
func (m *Machine) instantiate(typ *ir.Class, args []word.Word, keywords []string) word.Word {
	array, fields := m.NewArray(word.TupleKind, len(typ.Instances.Fields)+1) // one more, so that each has an offset of its own
	for i := range fields {
		fields[i] = word.Unbound
	}
	x := word.Ref(word.ObjectKind, array.Offset(), typ.Instances.Index)
	if typ.Init == ir.Inherited {
		Require(len(args) == 0)
	} else {
		Require(m.call(typ.Init, m.prepend(x, args), keywords) == word.None)
	}
	return x
}

func (m *Machine) setAttribute(x word.Word, s *selector, value word.Word) {
	if !x.Is(word.ObjectKind) || !m.ClassOf(x).Mutable || x.Offset() < m.Floor || s.members[x.Length()].Access != ir.Field {
		Bail(Reason("assigns to the attribute " + s.Name))
	}
	m.header(x)[s.members[x.Length()].Index] = value
}

// overriddenMethods returns what super() finds for an instance, by the class in which that is
// written. It has only functions, and Inherited for the __init__ of object.
func (b *builder) overriddenMethods(c *ir.Class, name *object.Selector) (methods map[*object.Type]word.Word) {
	if !c.IsClass() || c.Subject != nil || c.Lookup(name) == nil {
		return nil
	}
	methods = map[*object.Type]word.Word{}
	next := ir.Absent
	for _, owner := range slices.Backward(c.MRO()) {
		methods[owner] = next
		switch own := owner.Attributes.Named(name); {
		case own == nil || owner == c.Type:
		case is[*interp.Function](own):
			next = b.constant(own)
		case owner == object.ObjectType && name.Name == "__init__":
			next = ir.Inherited
		default:
			next = ir.Absent
		}
	}
	return methods
}

func newSuper(m *Machine, args []word.Word) word.Word {
	Require(args[0].Is(word.ObjectKind) && args[1].HasClass() && m.ClassOf(args[1]).Subject == nil && m.isInstance(args[1], args[0]))
	return m.pack(word.SuperKind, args...)
}

// callOverridden calls a method of the super that is the first argument.
func (m *Machine) callOverridden(s *selector, args []word.Word, keywords []string) word.Word {
	within := m.header(args[0])[0]
	self := m.header(args[0])[1]
	method := s.members[self.Length()].Overridden[m.ClassOf(within).Subject.(*object.Type)]
	if method == ir.Inherited && len(args) == 1 {
		return word.None
	}
	return m.call(method, m.prepend(self, args[1:]), keywords)
}
