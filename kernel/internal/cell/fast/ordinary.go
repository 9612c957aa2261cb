package fast

import (
	"slices"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
)

// An ordinary instance is one that the rule makes and may change, and that equals only itself.
// It has a field for each attribute that the methods of its class assign to.

// describeOrdinary lets the class of a type make instances, if they would be ordinary.
func (b *builder) describeOrdinary(c *class, typ *object.Type) {
	isSpecial := func(name string) bool { return lookUp(typ, name) != lookUp(object.ObjectType, name) }
	isBuiltin := func(base *object.Type) bool { return !base.IsClass() && base != object.ObjectType }
	if !typ.IsClass() || isAbstract(typ) || slices.ContainsFunc(typ.MRO(), isBuiltin) ||
		!comparesAs(typ, object.ObjectType) || isSpecial("__new__") || isSpecial("__setattr__") {
		return
	}
	c.ordinary, c.initializer = b.newClass(typ), b.specialMethod(typ, "__init__")
	c.ordinary.mutable, c.ordinary.fields = true, assignedAttributes(typ)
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
func (m *machine) instantiate(typ *class, args []word, keywords []string) word {
	array, fields := m.array(tupleKind, len(typ.ordinary.fields)+1) // one more, so that each has an offset of its own
	for i := range fields {
		fields[i] = unbound
	}
	x := ref(objectKind, array.offset(), typ.ordinary.index)
	if typ.initializer == inherited {
		require(len(args) == 0)
	} else {
		require(m.call(typ.initializer, m.prepend(x, args), keywords) == none)
	}
	return x
}

func (m *machine) setAttribute(x word, s *selector, value word) {
	if !x.is(objectKind) || !m.classOf(x).mutable || x.offset() < m.floor || s.members[x.length()].access != field {
		bail(reason("assigns to the attribute " + s.Name))
	}
	m.header(x)[s.members[x.length()].index] = value
}

// overriddenMethods returns what super() finds for an instance, by the class in which that is
// written. It has only functions, and inherited for the __init__ of object.
func (b *builder) overriddenMethods(c *class, name *object.Selector) (methods map[*object.Type]word) {
	if !c.IsClass() || c.subject != nil || c.Lookup(name) == nil {
		return nil
	}
	methods = map[*object.Type]word{}
	next := absent
	for _, owner := range slices.Backward(c.MRO()) {
		methods[owner] = next
		switch own := owner.Attributes.Named(name); {
		case own == nil || owner == c.Type:
		case is[*interp.Function](own):
			next = b.constant(own)
		case owner == object.ObjectType && name.Name == "__init__":
			next = inherited
		default:
			next = absent
		}
	}
	return methods
}

func newSuper(m *machine, args []word) word {
	require(args[0].is(objectKind) && args[1].hasClass() && m.classOf(args[1]).subject == nil && m.isInstance(args[1], args[0]))
	return m.pack(superKind, args...)
}

// callOverridden calls a method of the super that is the first argument.
func (m *machine) callOverridden(s *selector, args []word, keywords []string) word {
	within := m.header(args[0])[0]
	self := m.header(args[0])[1]
	method := s.members[self.length()].overridden[m.classOf(within).subject.(*object.Type)]
	if method == inherited && len(args) == 1 {
		return none
	}
	return m.call(method, m.prepend(self, args[1:]), keywords)
}
