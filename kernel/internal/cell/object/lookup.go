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
