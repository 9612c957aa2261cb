package object

// A Dict is a dict, or one of the kinds below. The zero value is an empty dict.
type Dict struct {
	table[Value]
	mutable
	Kind       *Type // nil for a plain dict
	Factory    Value // of a defaultdict, and otherwise nil
	Defaulting bool  // whether the change under way is only a look-up's
}

// The kinds of dict.
var (
	DictType         = NewType("dict")
	DefaultDictType  = NewType("collections.defaultdict", DictType)
	CounterType      = NewType("collections.Counter", DictType)
	OrderedDictType  = NewType("collections.OrderedDict", DictType)
	MappingProxyType = NewType("mappingproxy") // a copy of a class's attributes, which cannot be changed
)

// MakeDict returns an empty dict that is about to get some n keys.
func MakeDict(n int) *Dict {
	var d *Dict
	var room []dictEntry
	switch {
	case n <= 2:
		d, room = allocateWith[Dict, dictEntry, [2]dictEntry](0)
	case n <= 4:
		d, room = allocateWith[Dict, dictEntry, [4]dictEntry](0)
	case n <= 9:
		d, room = allocateWith[Dict, dictEntry, [9]dictEntry](0)
	default:
		d, room = new(Dict), make([]dictEntry, 0, n)
	}
	d.entries = room
	d.makeIndex()
	return d
}

// Type implements [Value].
func (d *Dict) Type() *Type {
	if d.Kind != nil {
		return d.Kind
	}
	return DictType
}

// Keys returns the keys in a new slice.
func (d *Dict) Keys() []Value { return d.keys() }

// Entries yields each key with its value.
func (d *Dict) Entries(yield func(key, value Value) bool) { d.each(yield) }

// Backward is Entries from the newest to the oldest.
func (d *Dict) Backward(yield func(key, value Value) bool) {
	for i := len(d.entries) - 1; i >= int(d.first); i-- {
		if e := d.entries[i]; e.key != nil && !yield(e.key, e.value) {
			return
		}
	}
}

// Named returns the value for the key that is a selector's name, or nil.
func (d *Dict) Named(name *Selector) Value {
	if i := d.findNamed(name); i >= 0 {
		return d.entries[i].value
	}
	return nil
}

// findNamed is find for the name of an attribute.
func (d *Dict) findNamed(name *Selector) int {
	if !d.mayHave(name.hash) {
		return -1
	}
	for i, tried := d.candidate(name.hash, 0); i >= 0; i, tried = d.candidate(name.hash, tried) {
		if key, ok := d.entries[i].key.(String); ok && string(key) == name.Name {
			return i
		}
	}
	return -1
}

// setNamed is for the attributes of something new, which are few and which nothing watches.
func (d *Dict) setNamed(name *Selector, value Value) {
	if i := d.findNamed(name); i >= 0 {
		d.entries[i].value = value
		return
	}
	_ = d.push(nil, dictEntry{value, name.key, name.hash}) // without a thread it does not fail
}

// Get returns the value for a key, or nil.
func (t *Thread) Get(d *Dict, key Value) (Value, error) {
	i, _, err := d.locate(t, key)
	if i < 0 {
		return nil, err
	}
	return d.entries[i].value, nil
}

// Put is d[key] = value.
func (t *Thread) Put(d *Dict, key, value Value) error {
	i, hash, err := d.locate(t, key)
	if err != nil {
		return err
	}
	return t.putAt(d, i, dictEntry{value, key, hash})
}

// putAt is Put for a key whose entry has been located, or is missing if i is -1.
func (t *Thread) putAt(d *Dict, i int, e dictEntry) error {
	d.changing(d, i < 0)
	if i < 0 {
		return d.push(t, e)
	}
	d.entries[i].value = e.value
	return nil
}

// Pop removes a key and returns its value, or nil if it is not there.
func (t *Thread) Pop(d *Dict, key Value) (Value, error) {
	i, _, err := d.locate(t, key)
	if i < 0 {
		return nil, err
	}
	d.changing(d, false)
	return d.remove(i).value, nil
}

func (t *Thread) dictIndex(d *Dict, key Value) (Value, error) {
	i, _, err := d.locate(t, key)
	switch {
	case i >= 0:
		return d.entries[i].value, nil
	case err != nil:
		return nil, err
	case d.Kind == CounterType:
		return MakeInt(0), nil
	case d.Factory == nil || isNone(d.Factory):
		return nil, keyError(key, d)
	}
	value, err := t.Call(d.Factory)
	if err != nil {
		return nil, err
	}
	d.Defaulting = true
	defer func() { d.Defaulting = false }()
	return value, t.Put(d, key, value)
}

var keysSelector = Select("keys")

// IsMapping reports whether x counts as a mapping for dict and **, which for an instance is whether it has keys.
func (t *Thread) IsMapping(x Value) (bool, error) {
	switch x.(type) {
	case *Dict:
		return true, nil
	case Mapping:
		return IsIterable(x), nil
	case *Instance:
		keys, err := t.OptionalAttr(x, keysSelector)
		return keys != nil, err
	}
	return false, nil
}

// Pairs calls f for a mapping's keys and values, or for an iterable's pairs.
func (t *Thread) Pairs(from Value, f func(key, value Value) error) error {
	isMapping, err := t.IsMapping(from)
	if err != nil {
		return err
	}
	pairs := from
	if d, ok := from.(*Dict); ok {
		pairs = &View{d, ItemsType}
	} else if isMapping {
		return t.pairsByKeys(from, f)
	}
	return t.Each(pairs, func(item Value) error {
		if pair, ok := item.(Tuple); ok && len(pair) == 2 {
			return f(pair[0], pair[1])
		}
		if !IsIterable(item) {
			return Errorf("TypeError", "want pairs of a key and a value, got %s", Brief(item))
		}
		pair, err := t.Unpack(item, 2, -1)
		if err != nil {
			return err
		}
		return f(pair[0], pair[1])
	})
}

func (t *Thread) pairsByKeys(mapping Value, f func(key, value Value) error) error {
	keys := mapping // one of the library's goes through its keys by itself
	if is[*Instance](mapping) {
		var err error
		keys, err = t.CallMethod(mapping, keysSelector, nil, nil)
		if err != nil {
			return err
		}
	}
	return t.Each(keys, func(key Value) error {
		value, err := t.Index(mapping, key)
		if err != nil {
			return err
		}
		return f(key, value)
	})
}

// Update is d.update(from, **keywords). From may be nil.
func (t *Thread) Update(d *Dict, from Value, keywords []Keyword) error {
	if d.Kind == CounterType {
		return t.count(d, Add, from, keywords)
	}
	return t.overwrite(d, from, keywords)
}

func (t *Thread) overwrite(d *Dict, from Value, keywords []Keyword) (err error) {
	if other, ok := from.(*Dict); ok && d.live == 0 && other != d && d.watcher == nil {
		d.version++
		err = d.fill(t, &other.table, other.Len()+1)
	} else if from != nil {
		err = t.Pairs(from, func(key, value Value) error { return t.Put(d, key, value) })
	}
	for i := 0; i < len(keywords) && err == nil; i++ {
		err = t.Put(d, String(keywords[i].Name), keywords[i].Value)
	}
	return err
}

func (t *Thread) copyDict(d *Dict) (*Dict, error) {
	copied := &Dict{Kind: d.Kind, Factory: d.Factory}
	if d.Kind == MappingProxyType {
		copied.Kind = nil
	}
	return copied, copied.fill(t, &d.table, d.Len()+1)
}

// combineDicts is x op y. It returns nil for an unknown operation.
func (t *Thread) combineDicts(op Op, x, y *Dict) (Value, error) {
	if x.Kind == CounterType && y.Kind == CounterType && (op == Add || op == Sub || op == And || op == Or) {
		return t.combineCounts(op, x, y)
	}
	if op != Or {
		return nil, nil
	}
	union, err := t.copyDict(x)
	if err != nil {
		return nil, err
	}
	if union.Kind == CounterType {
		union.Kind = nil
	} else if x.Kind == nil && (y.Kind == DefaultDictType || y.Kind == OrderedDictType) {
		union.Kind = y.Kind
		union.Factory = y.Factory
	}
	return union, t.overwrite(union, y, nil)
}

func (t *Thread) compareDicts(op Op, x, y *Dict, depth int) (holds, handled bool, err error) {
	switch {
	case x.Kind == CounterType && y.Kind == CounterType:
		holds, err = t.compareCounts(op, x, y)
		return holds, true, err
	case op > Ne:
		return false, false, nil
	}
	equal, err := t.equalDicts(x, y, depth)
	if equal && err == nil && x.Kind == OrderedDictType && y.Kind == OrderedDictType {
		equal, err = t.compareSequences(Eq, x.keys(), y.keys(), depth)
	}
	return equal == (op == Eq), true, err
}

func (t *Thread) equalDicts(x, y *Dict, depth int) (bool, error) {
	if x == y || x.live != y.live {
		return x == y, nil
	}
	for key, a := range x.each {
		b, err := t.Get(y, key)
		if b == nil {
			return false, err
		}
		if equal, err := t.equal(a, b, depth); !equal || err != nil {
			return false, err
		}
	}
	return true, nil
}

func popItem(d *Dict, last bool) (Value, error) {
	if d.live == 0 {
		return nil, Errorf("KeyError", "the dict is empty")
	}
	d.changing(d, false)
	i := int(d.first)
	if last {
		d.trim()
		i = len(d.entries) - 1
	}
	e := d.remove(i)
	return Tuple{e.key, e.value}, nil
}

func moveToEnd(t *Thread, d *Dict, args Tuple) (Value, error) {
	last, err := t.Truth(argument(args, 1, True))
	if err != nil {
		return nil, err
	}
	i, _, err := d.locate(t, args[0])
	if i < 0 && err == nil {
		err = keyError(args[0], d)
	}
	if err != nil {
		return nil, err
	}
	d.changing(d, false)
	e := d.remove(i)
	if last {
		return nil, d.push(t, e)
	}
	d.entries = append([]dictEntry{e}, d.entries...)
	d.first = 0
	d.live++
	return nil, d.rebuild(t, d.Len()+1)
}

func viewMethod(kind *Type) *Method {
	return method(0, 0, func(_ *Thread, d *Dict, _ Tuple) (Value, error) { return &View{d, kind}, nil })
}

func init() {
	reading := members{
		"keys": viewMethod(KeysType), "values": viewMethod(ValuesType), "items": viewMethod(ItemsType),
		"copy": method(0, 0, func(t *Thread, d *Dict, _ Tuple) (Value, error) { return t.copyDict(d) }),
		"get": method(1, 2, func(t *Thread, d *Dict, args Tuple) (Value, error) {
			value, err := t.Get(d, args[0])
			if value == nil {
				value = argument(args, 1, None)
			}
			return value, err
		}),
	}
	MappingProxyType.define(reading)
	DictType.define(reading)
	DictType.define(members{
		"update": variadic(func(t *Thread, d *Dict, args Tuple, kwargs []Keyword) (Value, error) {
			if len(args) > 1 {
				return nil, Errorf("TypeError", "got %d arguments, want at most 1", len(args))
			}
			return nil, t.Update(d, argument(args, 0, nil), kwargs)
		}),
		"setdefault": method(1, 2, func(t *Thread, d *Dict, args Tuple) (Value, error) {
			value, err := t.Get(d, args[0])
			if value != nil || err != nil {
				return value, err
			}
			value = argument(args, 1, None)
			return value, t.Put(d, args[0], value)
		}),
		"pop": method(1, 2, func(t *Thread, d *Dict, args Tuple) (Value, error) {
			value, err := t.Pop(d, args[0])
			if value == nil {
				value = argument(args, 1, nil)
			}
			if value == nil && err == nil {
				err = keyError(args[0], d)
			}
			return value, err
		}),
		"popitem": method(0, 0, func(_ *Thread, d *Dict, _ Tuple) (Value, error) { return popItem(d, true) }),
		"clear": method(0, 0, func(_ *Thread, d *Dict, _ Tuple) (Value, error) {
			d.changing(d, false)
			d.clear()
			return nil, nil
		}),
	})
	OrderedDictType.define(members{
		"move_to_end": method(1, 2, moveToEnd).named("key", "last"),
		"popitem": method(0, 1, func(t *Thread, d *Dict, args Tuple) (Value, error) {
			last, err := t.Truth(argument(args, 0, True))
			if err != nil {
				return nil, err
			}
			return popItem(d, last)
		}).named("last"),
	})
	DefaultDictType.define(members{"default_factory": &Getter{
		get: func(_ *Thread, d Value) (Value, error) { return orNone(d.(*Dict).Factory), nil },
		set: func(_ *Thread, x, factory Value) error {
			d := x.(*Dict)
			d.changing(d, false)
			d.Factory = orNone(factory)
			return nil
		},
	}})
}
