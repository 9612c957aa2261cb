package object

import (
	"slices"
	"strings"
)

// A classHeader is what stands in the parentheses of a class statement, once it is resolved.
type classHeader struct {
	meta   *Type
	bases  Tuple
	kwargs []Keyword // without the metaclass
}

func (t *Thread) resolveHeader(bases Tuple, kwargs []Keyword) (h classHeader, err error) {
	h.meta = TypeType
	for _, k := range kwargs {
		given, isType := k.Value.(*Type)
		switch {
		case k.Name != "metaclass":
			h.kwargs = append(h.kwargs, k)
		case !isType:
			return h, Want("a class as the metaclass", k.Value)
		default:
			h.meta = given
		}
	}
	h.bases, err = t.resolveBases(bases)
	if err != nil {
		return h, err
	}
	h.meta, err = metaclassFor(h.meta, h.bases)
	return h, err
}

// PrepareClass returns the mapping that the body of a class statement is to fill.
func (t *Thread) PrepareClass(name string, bases Tuple, kwargs []Keyword) (Value, error) {
	h, err := t.resolveHeader(bases, kwargs)
	if err != nil {
		return nil, err
	}
	if h.meta.Lookup(specialPrepare) == nil {
		return new(Dict), nil
	}
	return t.CallMethod(h.meta, specialPrepare, Tuple{String(name), h.bases}, h.kwargs)
}

// BuildClass does what a class statement does once its body has filled a namespace.
func (t *Thread) BuildClass(name string, bases Tuple, namespace Value, kwargs []Keyword) (Value, error) {
	h, err := t.resolveHeader(bases, kwargs)
	if err != nil {
		return nil, err
	}
	args := Tuple{String(name), h.bases, namespace}
	if h.meta == TypeType {
		return allocateClass(t, h.meta, args, h.kwargs)
	}
	return t.Apply(h.meta, args, h.kwargs)
}

// resolveBases replaces each base that only stands for classes, such as Generic[T].
func (t *Thread) resolveBases(given Tuple) (bases Tuple, err error) {
	for _, base := range given {
		if alias, ok := base.(*Alias); ok {
			base = alias.Origin
		}
		if is[*Type](base) {
			bases = append(bases, base)
			continue
		}
		entries, err := t.CallSpecial(base, specialMROEntries, given)
		if err != nil {
			return nil, err
		}
		if !is[Tuple](entries) {
			return nil, Want("a class to inherit from", base)
		}
		bases = append(bases, entries.(Tuple)...)
	}
	return bases, nil
}

// metaclassFor returns the one among a metaclass and those of some bases that inherits from all the others.
func metaclassFor(meta *Type, bases Tuple) (*Type, error) {
	for _, base := range bases {
		switch own := base.Type(); {
		case own.IsSubtype(meta):
			meta = own
		case !meta.IsSubtype(own):
			return nil, Errorf("TypeError", "the metaclasses %s and %s are in conflict", meta, own)
		}
	}
	return meta, nil
}

// unsupportedMethods would never be called, so a class that has one is refused.
var unsupportedMethods = map[string]string{
	"__del__":          "objects are not freed at a known time: use with, or a method such as close",
	"__getattribute__": "use __getattr__ or property",
}

// allocateClass is type.__new__(meta, name, bases, namespace, **kwargs).
func allocateClass(t *Thread, meta *Type, args Tuple, kwargs []Keyword) (Value, error) {
	if len(args) != 3 || !is[String](args[0]) || !is[Tuple](args[1]) || !is[*Dict](args[2]) {
		return nil, Errorf("TypeError", "type takes one value, or a name, a tuple of bases and a dict")
	}
	var bases []*Type
	for _, base := range args[1].(Tuple) {
		if !is[*Type](base) {
			return nil, Want("a class to inherit from", base)
		}
		bases = append(bases, base.(*Type))
	}
	meta, err := metaclassFor(meta, args[1].(Tuple))
	if err != nil {
		return nil, err
	}
	class, err := NewClass(meta, string(args[0].(String)), bases)
	if err != nil {
		return nil, err
	}
	if err := t.FillClass(class, args[2].(*Dict)); err != nil {
		return nil, err
	}
	for name, member := range ShallowCopy(&class.Attributes).(*Dict).Entries {
		if _, err := t.CallSpecial(member, specialSetName, class, name); err != nil {
			return nil, err
		}
	}
	hook, err := t.Attr(&Super{class, class}, specialInitSubclass)
	if err == nil {
		_, err = t.Apply(hook, nil, kwargs)
	}
	return class, err
}

// NewClass returns a class without attributes, and runs no hook.
func NewClass(meta *Type, name string, bases []*Type) (*Type, error) {
	if len(bases) == 0 {
		bases = []*Type{ObjectType}
	}
	class := &Type{name: name, qualifiedName: name, module: "__main__", bases: bases, isClass: true, unfinished: true, salt: newSalt()}
	if meta != TypeType {
		class.meta = meta
	}
	var err error
	class.mro, err = linearize(class)
	if err != nil {
		return nil, err
	}
	if err := checkLayout(class); err != nil {
		return nil, err
	}
	for _, base := range bases {
		if base.isClass {
			base.subclasses = append(base.subclasses, class)
		}
	}
	return class, nil
}

// checkLayout refuses built-in bases other than those whose values never change, which
// an instance can hold as its Base.
func checkLayout(class *Type) error {
	var layout *Type
	for _, base := range class.mro {
		if base.isClass || base == ObjectType {
			continue
		}
		if base.IsSubtype(baseExceptionType) {
			base = baseExceptionType
		}
		if !slices.Contains([]*Type{baseExceptionType, TypeType, TupleType, IntType, FloatType, StringType}, base) {
			return Errorf("TypeError", "a class cannot inherit from %s here: keep one in an attribute instead", base)
		}
		if layout != nil && layout != base {
			return Errorf("TypeError", "a class cannot inherit from both %s and %s", layout, base)
		}
		layout = base
	}
	return nil
}

// linearize returns the order in which attributes are looked for. It is the C3 merge of
// Barrett and others, A Monotonic Superclass Linearization for Dylan: each step takes the
// first head of a list that is in the tail of none.
func linearize(class *Type) ([]*Type, error) {
	var lists [][]*Type
	for _, base := range class.bases {
		lists = append(lists, base.mro)
	}
	lists = append(lists, class.bases)
	inATail := func(typ *Type) bool {
		return slices.ContainsFunc(lists, func(list []*Type) bool { return slices.Contains(list[1:], typ) })
	}
	order := []*Type{class}
	for len(lists) > 0 {
		i := slices.IndexFunc(lists, func(list []*Type) bool { return !inATail(list[0]) })
		if i < 0 {
			return nil, Errorf("TypeError", "the bases of %s are in no consistent order", class)
		}
		next := lists[i][0]
		order = append(order, next)
		for k, list := range lists {
			if list[0] == next {
				lists[k] = list[1:]
			}
		}
		lists = slices.DeleteFunc(lists, func(list []*Type) bool { return len(list) == 0 })
	}
	return order, nil
}

// FillClass gives a new class the attributes of a namespace.
func (t *Thread) FillClass(class *Type, namespace *Dict) error {
	for _, base := range class.bases {
		class.traits |= base.traits
	}
	for key, member := range namespace.Entries {
		name, err := toText(key)
		if err != nil {
			return err
		}
		if advice, ok := unsupportedMethods[name]; ok {
			return Errorf("TypeError", "a class cannot have %s here: %s", name, advice)
		}
		text, isText := member.(String)
		switch {
		case name == "__qualname__" && isText:
			class.qualifiedName = string(text)
			continue
		case name == "__module__" && isText:
			class.module = string(text)
		case name == "__new__" && is[Binder](member):
			member = &StaticMethod{member}
		case (name == "__init_subclass__" || name == "__class_getitem__") && is[Binder](member):
			member = &ClassMethod{member}
		}
		class.Attributes.setNamed(Select(name), asMember(member))
		class.gainTraits(name, member)
	}
	if namespace.Named(specialEq) != nil && namespace.Named(specialHash) == nil {
		class.Attributes.setNamed(specialHash, None)
	}
	if namespace.Named(specialDoc) == nil {
		class.Attributes.setNamed(specialDoc, None)
	}
	class.unfinished = false
	layoutEpoch.Add(1)
	return t.limitToSlots(class)
}

// asMember returns a value as a class keeps it.
func asMember(v Value) Value {
	if f, ok := v.(Binder); ok && !f.BindsSelf() {
		return &StaticMethod{f}
	}
	return v
}

// limitToSlots takes note of __slots__, which holds only if all bases have that too.
func (t *Thread) limitToSlots(class *Type) error {
	given := class.Attributes.Named(specialSlots)
	if given == nil {
		return nil
	}
	if is[String](given) {
		given = Tuple{given}
	}
	slots := []string{}
	for _, base := range class.bases {
		if base.slots == nil && (base.isClass || base.IsSubtype(baseExceptionType)) {
			return nil
		}
		slots = append(slots, base.slots...)
	}
	err := t.Each(given, func(item Value) error {
		name, err := toText(item)
		slots = append(slots, Mangle(class.name, name))
		return err
	})
	if !slices.Contains(slots, "__dict__") {
		class.slots = slots
	}
	return err
}

// Mangle returns what a name means within a class: __x is private, and becomes _Class__x.
func Mangle(class, name string) string {
	class = strings.TrimLeft(class, "_")
	if class == "" || !strings.HasPrefix(name, "__") || strings.HasSuffix(name, "__") {
		return name
	}
	return "_" + class + name
}

// IsInstance is isinstance(x, kinds).
func (t *Thread) IsInstance(x, kinds Value) (bool, error) {
	if class, ok := kinds.(*Type); ok && (class.meta == nil || class == x.Type()) {
		return x.Type().IsSubtype(class) || x.Type().mirrorsSubtype(class), nil
	}
	return t.belongs(x, x.Type(), kinds, specialInstanceCheck)
}

// IsSubclass is issubclass(class, kinds).
func (t *Thread) IsSubclass(class, kinds Value) (bool, error) {
	typ, ok := class.(*Type)
	if !ok {
		return false, Want("a class", class)
	}
	return t.belongs(class, typ, kinds, specialSubclassCheck)
}

// belongs reports whether a type inherits from one of some kinds. A kind that has a special
// method for that is asked about x instead.
func (t *Thread) belongs(x Value, typ *Type, kinds Value, check *Selector) (bool, error) {
	if class, ok := kinds.(*Type); ok && typ.mirrorsSubtype(class) {
		return true, nil
	}
	answer, err := t.CallSpecial(kinds, check, x)
	if err != nil {
		return false, err
	}
	if answer != nil {
		return t.Truth(answer)
	}
	switch kinds := kinds.(type) {
	case *Type:
		return typ.IsSubtype(kinds), nil
	case *Union:
		return t.belongs(x, typ, kinds.Members, check)
	case Tuple:
		for _, kind := range kinds {
			if holds, err := t.belongs(x, typ, kind, check); holds || err != nil {
				return holds, err
			}
		}
		return false, nil
	}
	return false, Want("a type, such as int or tuple", kinds)
}
