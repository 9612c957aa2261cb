package fast

import (
	"cmp"
	"errors"
	"slices"
	"unicode/utf8"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// across does a pure operation in package object, on boxed copies of some values. It
// takes some hundreds of nanoseconds.
func (m *machine) across(operands []word, f func(t *object.Thread, values object.Tuple) (object.Value, error)) word {
	if m.leave == nil {
		m.leave = m.thread.Enter(m.ctx)
		m.thread.RareMethods = refuseRareMethods
	}
	first := len(m.crossing)
	for _, w := range operands {
		v := m.export(w)
		m.crossing = append(m.crossing, v)
	}
	result, err := f(&m.thread, slices.Clip(m.crossing[first:]))
	m.crossing = m.crossing[:first]
	if err == nil {
		return m.adopt(result)
	}
	if failure, ok := errors.AsType[*object.Panic](err); ok { // from an iterator of ours, by way of a built-in
		panic(failure.Value)
	}
	panic(anError)
}

// refuseRareMethods keeps hasattr and the like from missing a method that only the interpreter has.
func refuseRareMethods(*object.Type) *object.Dict { panic(anObject) }

// An exportedIterator gives the items of one in the arena.
type exportedIterator struct {
	m  *machine
	it word
}

// Type bails out, as the interpreter's iterator would have another.
func (*exportedIterator) Type() *object.Type { panic(anObject) }

func (e *exportedIterator) Next(*object.Thread) (object.Value, error) {
	if item := e.m.next(e.it); item != unbound {
		return e.m.export(item), nil
	}
	return nil, nil
}

// maxExported is the size of the largest constant that is copied across. A copy for each
// call would make a rule far slower than it is in the interpreter.
const maxExported = 256

// split parts the last values, which have keywords, from the others.
func split(values object.Tuple, keywords []string) (args object.Tuple, kwargs []object.Keyword) {
	args = values[:len(values)-len(keywords)]
	for i, name := range keywords {
		kwargs = append(kwargs, object.Keyword{Name: name, Value: values[len(args)+i]})
	}
	return args, kwargs
}

func (m *machine) callAcross(f *bind.Function, args []word, keywords []string) word {
	if !f.Builtin.Pure {
		bail(reason("calls " + f.Name()))
	}
	return m.across(args, func(t *object.Thread, values object.Tuple) (object.Value, error) {
		args, kwargs := split(values, keywords)
		return f.Call(t, args, kwargs)
	})
}

// export returns a word as the interpreter would have it.
func (m *machine) export(w word) (v object.Value) {
	if w.within(tupleKind, itemsKind) && w.offset() < m.floor && m.length(w) > maxExported {
		bail(reason("gives a large constant to a function that is not compiled"))
	}
	switch w.kind() {
	case intKind:
		return object.MakeInt(w.int())
	case noneKind:
		return object.None
	case boolKind:
		return object.Bool(w == trueWord)
	case charKind, textKind:
		return object.String(m.string(w))
	case wideKind:
		return object.MakeBigInt(m.wide(w).big())
	case floatKind:
		return object.Float(m.float(w))
	case keysKind, valuesKind, itemsKind:
		return object.NewView(m.export(w.as(dictKind)).(*object.Dict), builtinTypes[w.kind()])
	case objectKind:
		c := m.classOf(w)
		if typ, ok := c.subject.(*object.Type); ok && !typ.IsClass() && c.constructor != absent && m.builtins[c.constructor.offset()].Builtin.Pure {
			return typ
		}
	case numberKind:
		return m.boxed[w.offset()]
	case rangeKind:
		return new(m.rangeOf(w))
	case builtinKind:
		if f := m.builtins[w.offset()].Function; f.Builtin.Pure {
			return f
		}
	case pointKind, tupleKind:
		return m.exportAll(m.view(w))
	case listKind, dequeKind:
		l := &object.List{Items: m.exportAll(m.listed(w))}
		v = l
		if w.is(dequeKind) {
			l.Deque = &object.Deque{Max: -1}
		}
	case setKind, frozenKind:
		s := &object.Set{Frozen: w.is(frozenKind)}
		m.eachEntry(w, func(key, _ word) { require(m.thread.Insert(s, m.export(key)) == nil) })
		v = s
	case dictKind:
		d := new(object.Dict)
		if m.header(w)[factory] == counts {
			d.Kind = object.CounterType
		}
		require(d.Kind != nil || m.header(w)[factory] == unbound)
		m.descend(1)
		m.eachEntry(w, func(key, value word) { require(m.thread.Put(d, m.export(key), m.export(value)) == nil) })
		m.depth--
		v = d
	case generatorKind, cursorKind, rowsKind, zipKind, reversedKind, selectionKind:
		return &exportedIterator{m, w}
	}
	if v == nil {
		bail(anObject)
	}
	if m.exported == nil {
		m.exported = map[object.Value]word{}
	}
	m.exported[v] = w
	return v
}

func (m *machine) exportAll(items []word) object.Tuple {
	m.descend(len(items))
	m.alloc(len(items)) // so that parts shared many times over meet the heap's limit
	values := make(object.Tuple, len(items))
	for i, item := range items {
		values[i] = m.export(item)
	}
	m.depth--
	return values
}

// adopt is the inverse of export. A container that comes back is the one that went.
func (m *machine) adopt(v object.Value) word {
	if typ, ok := v.(*object.Type); ok {
		return m.constantOf(typ)
	}
	container, ok := v.(object.Mutable)
	if !ok {
		w := m.convert(v, m.adopt)
		if w.is(opaqueKind) {
			bail(anObject)
		}
		return w
	}
	w, known := m.exported[v]
	if !known {
		w = m.emptyLike(container)
		if w.is(opaqueKind) {
			bail(anObject)
		}
		m.fill(w, container, m.adopt)
	}
	return w
}

func (m *machine) box(k kind, v object.Value) word {
	m.alloc(4) // so that boxed values meet the heap's limit too
	m.boxed = append(m.boxed, v)
	return ref(k, len(m.boxed)-1, 0)
}

// convert returns the word for a value that cannot change.
func (m *machine) convert(v object.Value, item func(object.Value) word) word {
	switch v := v.(type) {
	case object.Constant:
		if v == object.None {
			return none
		}
	case object.Bool:
		return boolean(bool(v))
	case object.Int:
		return m.newInt(wideOfInt(int64(v)))
	case *object.BigInt:
		if v.Big().BitLen() > wideBits {
			return m.box(numberKind, v)
		}
		n, _ := wideOfBytes(v.Big().Bytes(), v.Big().Sign() < 0)
		return m.newInt(n)
	case object.Float:
		return m.newFloat(float64(v))
	case object.Fraction:
		return m.box(numberKind, v)
	case object.String:
		if utf8.ValidString(string(v)) {
			return m.newText(string(v))
		}
	case *object.Range:
		if fits(int64(v.Start)) && fits(int64(v.Stop)) && fits(int64(v.Step)) {
			return m.pack(rangeKind, integer(v.Start), integer(v.Stop), integer(v.Step))
		}
	case object.Tuple:
		m.descend(len(v))
		w, items := m.array(tupleKind, len(v))
		for i := range items {
			items[i] = item(v[i])
		}
		m.depth--
		return m.finish(w)
	}
	return m.box(opaqueKind, v)
}

// emptyLike returns an empty container of the same type, or else an opaque value.
func (m *machine) emptyLike(v object.Mutable) word {
	switch v := v.(type) {
	case *object.List:
		switch {
		case v.Deque == nil:
			return m.newList(listKind, nil, len(v.Items))
		case v.Deque.Max < 0:
			return m.newList(dequeKind, nil, len(v.Items))
		}
	case *object.Set:
		if v.Frozen && canBeKeys(v.Keys()...) {
			return m.newTable(frozenKind, 0)
		} else if canBeKeys(v.Keys()...) {
			return m.newTable(setKind, 0)
		}
	case *object.Dict:
		if canBeKeys(v.Keys()...) && (v.Kind == nil || v.Kind == object.CounterType || v.Kind == object.DefaultDictType) {
			return m.newTable(dictKind, 0)
		}
	}
	return m.box(opaqueKind, v)
}

func (m *machine) fill(w word, from object.Mutable, item func(object.Value) word) {
	m.descend(1)
	switch from := from.(type) {
	case *object.List:
		for _, v := range from.Items {
			m.add(w, item(v))
		}
	case *object.Set:
		for key := range from.Members {
			m.insert(w, item(key))
		}
	case *object.Dict:
		for key, value := range from.Entries {
			m.put(w, item(key), item(value))
		}
		switch from.Kind {
		case object.CounterType:
			m.header(w)[factory] = counts
		case object.DefaultDictType:
			m.header(w)[factory] = item(cmp.Or(from.Factory, object.Value(object.None)))
		}
	}
	m.depth--
}
