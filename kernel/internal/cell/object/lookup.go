package object

import (
	"cmp"
	"sync/atomic"
)

// A lookupCache remembers where the attributes of types were found, as CPython's method cache
// does. It is direct-mapped, so a hit takes constant time however many bases a class has.
// It holds places and not values, and so stays right when an attribute is assigned to.
type lookupCache [512]knownPlace

type knownPlace struct {
	typ   *Type
	name  *Selector
	place *Value
	epoch uint64
}

// layoutEpoch changes whenever some class may have gained or lost an attribute, or has been given a special
// method or a data descriptor.
var layoutEpoch atomic.Uint64

var salts atomic.Int64

// newSalt gives each type and each selector a number, so that their pairs spread over a lookupCache.
func newSalt() int64 { return int64(scatter(salts.Add(1))) }

// Lookup returns an attribute of the type or of one that it inherits from, or nil.
func (typ *Type) Lookup(name *Selector) Value {
	if place := typ.placeOf(name); place != nil {
		return *place
	}
	return nil
}

func (typ *Type) placeOf(name *Selector) *Value {
	for _, owner := range typ.mro {
		if i := owner.Attributes.findNamed(name); i >= 0 {
			return &owner.Attributes.entries[i].value
		}
	}
	return nil
}

// Lookup is a quicker [Type.Lookup].
func (t *Thread) Lookup(typ *Type, name *Selector) Value {
	if t.lookups != nil {
		known := &t.lookups[t.lookups.index(typ, name)]
		if known.typ == typ && known.name == name && known.epoch == layoutEpoch.Load() {
			return *known.place
		}
	}
	return t.lookupAfresh(typ, name)
}

func (c *lookupCache) index(typ *Type, name *Selector) uint64 {
	return uint64(name.salt+typ.salt) % uint64(len(c))
}

// nowhere is the place of an attribute that does not exist.
var nowhere Value

func (t *Thread) lookupAfresh(typ *Type, name *Selector) Value {
	if t.lookups == nil {
		t.lookups = new(lookupCache)
	}
	place := cmp.Or(typ.placeOf(name), &nowhere)
	if !typ.unfinished {
		t.lookups[t.lookups.index(typ, name)] = knownPlace{typ, name, place, layoutEpoch.Load()}
	}
	return *place
}

// A FieldCache remembers where the instances of a class keep an attribute of their own. The
// zero value knows nothing.
type FieldCache struct {
	class *Type
	epoch uint64
	index int
	key   Value
}

// Place returns where the attribute lies, or nil if that is not known. It costs no call.
func (c *FieldCache) Place(self *Instance) *Value {
	entries := self.Attributes.entries
	if self.class != c.class || c.epoch != layoutEpoch.Load() || uint(c.index) >= uint(len(entries)) || boxOf(entries[c.index].key) != boxOf(c.key) {
		return nil
	}
	return &entries[c.index].value
}

// OwnAttr is Attr for an ordinary attribute of an instance, whose place it notes, or for a field
// of a named tuple. Otherwise it returns nil.
func (t *Thread) OwnAttr(self *Instance, name *Selector, cache *FieldCache) Value {
	if self.class.traits&guarded != 0 {
		member := t.Lookup(self.class, name)
		if index, ok := member.(ItemGetter); ok {
			items, _ := self.Base.(Tuple)
			return argument(items, int(index), nil)
		}
		if isDataDescriptor(member) {
			return nil
		}
	}
	i := self.Attributes.findNamed(name)
	if i < 0 {
		return nil
	}
	e := &self.Attributes.entries[i]
	if !self.class.unfinished {
		*cache = FieldCache{self.class, layoutEpoch.Load(), i, e.key}
	}
	return e.value
}

// A MethodCache remembers where a class has an attribute. The zero value knows nothing.
type MethodCache struct {
	class *Type
	epoch uint64
	place *Value
}

// Method is [Thread.FindMethod] if that is known, and otherwise nil. It costs no call.
func (c *MethodCache) Method(self *Instance, name *Selector) Value {
	if self.class != c.class || c.epoch != layoutEpoch.Load() || self.Attributes.filter>>(name.hash&63)&1 != 0 {
		return nil
	}
	return *c.place
}

// FindMethod returns an attribute of an instance's class, and notes its place. It returns nil if
// there is none, or if the instance has one of its own.
func (t *Thread) FindMethod(self *Instance, name *Selector, cache *MethodCache) Value {
	if method := cache.Method(self, name); method != nil {
		return method
	}
	member := t.Lookup(self.class, name)
	if member == nil || self.Attributes.Named(name) != nil {
		return nil
	}
	isStale := cache.class == nil || cache.epoch != layoutEpoch.Load()
	if isStale && !self.class.unfinished {
		*cache = MethodCache{self.class, layoutEpoch.Load(), self.class.placeOf(name)}
	}
	return member
}

// Special returns a special method of an instance, or of a class that has a metaclass.
// For any other value it returns nil: operations know those by their Go types.
func Special(x Value, name *Selector) Value {
	if class := classWithSpecials(x); class != nil {
		return class.Lookup(name)
	}
	return nil
}

// special is a quicker [Special].
func (t *Thread) special(x Value, name *Selector) Value {
	if class := classWithSpecials(x); class != nil {
		return t.Lookup(class, name)
	}
	return nil
}

func classWithSpecials(x Value) *Type {
	switch x := x.(type) {
	case *Instance:
		return x.class
	case *Type:
		return x.meta
	}
	return nil
}
