package object

// An instruction that reads an attribute mostly meets instances of one class, which keep it in
// one place. These caches let the instruction remember that, until the layoutEpoch changes.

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
	if self.class != c.class || c.epoch != layoutEpoch.Load() || self.Attributes.mayHave(name.hash) {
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
