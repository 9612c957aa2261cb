package arena

import (
	"cmp"
	"errors"
	"slices"
	"unicode/utf8"

	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/int192"
	"hypergame/kernel/internal/cell/object"
)

// runBoxed does a pure operation in package object, on boxed copies of some values. It
// takes some hundreds of nanoseconds.
func (m *Machine) runBoxed(operands []word.Word, f func(t *object.Thread, values object.Tuple) (object.Value, error)) word.Word {
	if m.leaveThread == nil {
		m.leaveThread = m.thread.Enter(m.ctx)
		m.thread.RareMethods = refuseRareMethods
	}
	first := len(m.boxedOperands)
	for _, w := range operands {
		v := m.Box(w)
		m.boxedOperands = append(m.boxedOperands, v)
	}
	result, err := f(&m.thread, slices.Clip(m.boxedOperands[first:]))
	m.boxedOperands = m.boxedOperands[:first]
	if err == nil {
		return m.Unbox(result)
	}
	if failure, ok := errors.AsType[*object.Panic](err); ok { // a bailout in a boxedIterator, which a built-in has caught
		panic(failure.Value)
	}
	panic(Unsupported)
}

// refuseRareMethods keeps hasattr and the like from missing a method that only the interpreter has.
func refuseRareMethods(*object.Type) *object.Dict { panic(NotPlainData) }

// A boxedIterator lets the interpreter's built-ins go through an iterator of the arena.
type boxedIterator struct {
	m  *Machine
	it word.Word
}

// Type bails out, as the same iterator in the interpreter would have another type.
func (*boxedIterator) Type() *object.Type { panic(NotPlainData) }

func (e *boxedIterator) Next(*object.Thread) (object.Value, error) {
	if item := e.m.next(e.it); item != word.Unbound {
		return e.m.Box(item), nil
	}
	return nil, nil
}

// maxBoxedConstant is the size of the largest constant that is boxed. A copy for each
// call would make a rule far slower than it is in the interpreter.
const maxBoxedConstant = 256

// splitKeywords separates the last values, which have keywords, from the others.
func splitKeywords(values object.Tuple, keywords []string) (args object.Tuple, kwargs []object.Keyword) {
	args = values[:len(values)-len(keywords)]
	for i, name := range keywords {
		kwargs = append(kwargs, object.Keyword{Name: name, Value: values[len(args)+i]})
	}
	return args, kwargs
}

func (m *Machine) callBoxed(f *bind.Function, args []word.Word, keywords []string) word.Word {
	if !f.Builtin.Pure {
		Bail(Reason("calls " + f.Name()))
	}
	return m.runBoxed(args, func(t *object.Thread, values object.Tuple) (object.Value, error) {
		args, kwargs := splitKeywords(values, keywords)
		return f.Call(t, args, kwargs)
	})
}

// Box returns a word as the interpreter would have it. A container is copied.
func (m *Machine) Box(w word.Word) (v object.Value) {
	if w.Within(word.TupleKind, word.ItemsKind) && w.Offset() < m.Floor && m.Len(w) > maxBoxedConstant {
		Bail(Reason("gives a large constant to a function that is not compiled"))
	}
	switch w.Kind() {
	case word.IntKind:
		return object.MakeInt(w.Int())
	case word.NoneKind:
		return object.None
	case word.BoolKind:
		return object.Bool(w == word.True)
	case word.CharKind, word.TextKind:
		return object.String(m.Text(w))
	case word.WideKind:
		return object.MakeBigInt(m.Wide(w).Big())
	case word.FloatKind:
		return object.Float(m.float(w))
	case word.KeysKind, word.ValuesKind, word.ItemsKind:
		return object.NewView(m.Box(w.As(word.DictKind)).(*object.Dict), builtinTypes[w.Kind()])
	case word.ObjectKind:
		c := m.ClassOf(w)
		if typ, ok := c.Subject.(*object.Type); ok && !typ.IsClass() && c.Builtin != ir.Absent && m.builtins[c.Builtin.Offset()].Builtin.Pure {
			return typ
		}
	case word.NumberKind:
		return m.boxed[w.Offset()]
	case word.RangeKind:
		return new(m.rangeOf(w))
	case word.BuiltinKind:
		if f := m.builtins[w.Offset()].Function; f.Builtin.Pure {
			return f
		}
	case word.PointKind, word.TupleKind:
		return m.boxAll(m.View(w))
	case word.ListKind, word.DequeKind:
		l := &object.List{Items: m.boxAll(m.listed(w))}
		v = l
		if w.Is(word.DequeKind) {
			l.Deque = &object.Deque{Max: -1}
		}
	case word.SetKind, word.FrozenSetKind:
		s := &object.Set{Frozen: w.Is(word.FrozenSetKind)}
		m.eachEntry(w, func(key, _ word.Word) { Require(m.thread.Insert(s, m.Box(key)) == nil) })
		v = s
	case word.DictKind:
		d := new(object.Dict)
		if m.header(w)[word.Factory] == word.CounterFactory {
			d.Kind = object.CounterType
		}
		Require(d.Kind != nil || m.header(w)[word.Factory] == word.Unbound)
		m.descend(1)
		m.eachEntry(w, func(key, value word.Word) { Require(m.thread.Put(d, m.Box(key), m.Box(value)) == nil) })
		m.depth--
		v = d
	case word.GeneratorKind, word.CursorKind, word.SequenceZipKind, word.ZipKind, word.ReversedKind, word.SelectionKind:
		return &boxedIterator{m, w}
	}
	if v == nil {
		Bail(NotPlainData)
	}
	if m.boxedContainers == nil {
		m.boxedContainers = map[object.Value]word.Word{}
	}
	m.boxedContainers[v] = w
	return v
}

func (m *Machine) boxAll(items []word.Word) object.Tuple {
	m.descend(len(items))
	m.alloc(len(items)) // so that parts shared many times over meet the heap's limit
	values := make(object.Tuple, len(items))
	for i, item := range items {
		values[i] = m.Box(item)
	}
	m.depth--
	return values
}

// Unbox is the inverse of [Machine.Box]. A container that Box has made gives its original.
func (m *Machine) Unbox(v object.Value) word.Word {
	if typ, ok := v.(*object.Type); ok {
		return m.constantOf(typ)
	}
	container, ok := v.(object.Mutable)
	if !ok {
		w := m.convert(v, m.Unbox)
		if w.Is(word.OpaqueKind) {
			Bail(NotPlainData)
		}
		return w
	}
	w, known := m.boxedContainers[v]
	if !known {
		w = m.emptyLike(container)
		if w.Is(word.OpaqueKind) {
			Bail(NotPlainData)
		}
		m.fill(w, container, m.Unbox)
	}
	return w
}

func (m *Machine) keepBoxed(k word.Kind, v object.Value) word.Word {
	m.alloc(4) // so that boxed values meet the heap's limit too
	m.boxed = append(m.boxed, v)
	return word.Ref(k, len(m.boxed)-1, 0)
}

// convert returns the word for a value that cannot change.
func (m *Machine) convert(v object.Value, item func(object.Value) word.Word) word.Word {
	switch v := v.(type) {
	case object.Constant:
		if v == object.None {
			return word.None
		}
	case object.Bool:
		return word.Bool(bool(v))
	case object.Int:
		return m.NewInt(int192.FromInt64(int64(v)))
	case *object.BigInt:
		if v.Big().BitLen() > int192.MaxBits {
			return m.keepBoxed(word.NumberKind, v)
		}
		n, _ := int192.FromBytes(v.Big().Bytes(), v.Big().Sign() < 0)
		return m.NewInt(n)
	case object.Float:
		return m.newFloat(float64(v))
	case object.Fraction:
		return m.keepBoxed(word.NumberKind, v)
	case object.String:
		if utf8.ValidString(string(v)) {
			return m.NewText(string(v))
		}
	case *object.Range:
		if word.Fits(int64(v.Start)) && word.Fits(int64(v.Stop)) && word.Fits(int64(v.Step)) {
			return m.pack(word.RangeKind, word.Int(v.Start), word.Int(v.Stop), word.Int(v.Step))
		}
	case object.Tuple:
		m.descend(len(v))
		w, items := m.NewArray(word.TupleKind, len(v))
		for i := range items {
			items[i] = item(v[i])
		}
		m.depth--
		return m.Normalize(w)
	}
	return m.keepBoxed(word.OpaqueKind, v)
}

// emptyLike returns an empty container of the same type, or else an opaque value.
func (m *Machine) emptyLike(v object.Mutable) word.Word {
	switch v := v.(type) {
	case *object.List:
		switch {
		case v.Deque == nil:
			return m.newList(word.ListKind, nil, len(v.Items))
		case v.Deque.Max < 0:
			return m.newList(word.DequeKind, nil, len(v.Items))
		}
	case *object.Set:
		if v.Frozen && canBeKeys(v.Keys()...) {
			return m.newTable(word.FrozenSetKind, 0)
		} else if canBeKeys(v.Keys()...) {
			return m.newTable(word.SetKind, 0)
		}
	case *object.Dict:
		if canBeKeys(v.Keys()...) && (v.Kind == nil || v.Kind == object.CounterType || v.Kind == object.DefaultDictType) {
			return m.newTable(word.DictKind, 0)
		}
	}
	return m.keepBoxed(word.OpaqueKind, v)
}

func (m *Machine) fill(w word.Word, from object.Mutable, item func(object.Value) word.Word) {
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
			m.header(w)[word.Factory] = word.CounterFactory
		case object.DefaultDictType:
			m.header(w)[word.Factory] = item(cmp.Or(from.Factory, object.Value(object.None)))
		}
	}
	m.depth--
}
