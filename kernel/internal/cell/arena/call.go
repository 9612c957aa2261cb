package arena

import (
	"slices"

	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/bind"
)

// pushFrame pushes the registers of a call, which lack only the arguments.
func (m *Machine) pushFrame(f *ir.Function, w word.Word) *ir.Registers {
	r := m.push(len(f.Frame))
	copy(r, f.Frame)
	for i, reg := range f.Cells {
		r[reg] = m.Heap[w.Offset()+i]
	}
	m.spend(1)
	return (*ir.Registers)(r[:ir.MaxRegisters])
}

// directCallee returns the function if a call on n arguments has only to run it, and otherwise nil.
func (m *Machine) directCallee(fn word.Word, n int) *ir.Function {
	if fn.Is(word.FunctionKind) {
		if f := m.functions[fn.Length()]; f.Arity == n && !f.Yields && !f.Hidden {
			return f
		}
	}
	return nil
}

// Call calls a function of one argument.
func (m *Machine) Call(fn, x word.Word) word.Word {
	if sp, f := m.SP, m.directCallee(fn, 1); f != nil {
		r := m.pushFrame(f, fn)
		r[0] = x
		result, _ := m.run(r, f.Entry)
		m.SP = sp
		return result
	}
	args := m.push(1)
	args[0] = x
	result := m.call(fn, args, nil)
	m.SP--
	return result
}

// call calls any function. The last arguments have the keywords.
func (m *Machine) call(fn word.Word, args []word.Word, keywords []string) (result word.Word) {
	sp, pc := m.SP, m.pc
	switch fn.Kind() {
	case word.FunctionKind:
		result = m.callFunction(fn, args, keywords)
	case word.BuiltinKind:
		b := &m.builtins[fn.Offset()]
		result = b.native.call(m, args, keywords)
		if result == word.Unbound {
			result = m.callBoxed(b.Function, args, keywords)
		}
	case word.CachedKind:
		result = m.callCached(fn, args, keywords)
	case word.MethodKind:
		if receiver := m.Heap[fn.Offset()]; receiver != word.Unbound {
			args = m.prepend(receiver, args)
		} else {
			owner := m.Heap[fn.Offset()+1]
			Require(len(args) > len(keywords) && (owner == word.None || owner == m.constantOf(m.typeOf(args[0]))))
		}
		result = m.callMethod(m.selectors[fn.Length()], args, keywords)
	case word.BoundKind:
		result = m.call(m.Heap[fn.Offset()], m.prepend(m.Heap[fn.Offset()+1], args), keywords)
	case word.ObjectKind, word.RecordKind:
		result = m.callInstance(fn, args, keywords)
	default:
		Bail(NotPlainData)
	}
	m.SP, m.pc = sp, pc
	return result
}

// prepend pushes some arguments after a first one.
func (m *Machine) prepend(first word.Word, args []word.Word) []word.Word {
	all := m.push(1 + len(args))
	all[0] = first
	copyShort(all[1:], args)
	return all
}

func (m *Machine) callFunction(fn word.Word, args []word.Word, keywords []string) word.Word {
	f := m.functions[fn.Length()]
	if f.Hidden && !m.instrs[m.pc].Place.Unit.Hidden {
		m.LastUserCall = m.pc
	}
	r := m.pushFrame(f, fn)
	m.bind(f, r, args, keywords, m.Heap[fn.Offset()+len(f.Cells):][:f.Named])
	if f.Yields {
		g, state := m.NewArray(word.GeneratorKind, 1+len(f.Frame))
		state[0] = word.Word(f.Entry.ID)
		copy(state[1:], r[:])
		return word.Ref(word.GeneratorKind, g.Offset(), fn.Length())
	}
	result, _ := m.run(r, f.Entry)
	return result
}

func (m *Machine) bind(f *ir.Function, r *ir.Registers, args []word.Word, keywords []string, defaults []word.Word) {
	args, named := args[:len(args)-len(keywords)], args[len(args)-len(keywords):]
	given := min(f.Positional, len(args))
	copyShort(r[:], args[:given])
	Require(f.HasArgs || given == len(args))
	if f.HasArgs {
		r[f.Named] = m.tuple(args[given:]...)
	}
	if f.HasKeywords {
		r[len(f.Params)-1] = m.newTable(word.DictKind, 0)
	}
	for k, name := range keywords {
		i := f.NeedPlace
		for i < f.Named && f.Params[i].Name != name {
			i++
		}
		if i < f.Named {
			Require(r[i] == word.Unbound)
			r[i] = named[k]
		} else {
			Require(f.HasKeywords)
			m.put(r[len(f.Params)-1], m.NewText(name), named[k])
		}
	}
	for i := given; i < f.Named; i++ {
		if r[i] == word.Unbound {
			r[i] = defaults[i]
			Require(r[i] != word.Unbound)
		}
	}
}

// newFunction makes a closure from its cells, and the defaults of those parameters that have one.
func (m *Machine) newFunction(index int, operands []word.Word) word.Word {
	f := m.functions[index]
	w, held := m.NewArray(word.FunctionKind, len(f.Cells)+f.Named)
	operands = operands[copy(held, operands[:len(f.Cells)]):]
	for i := range f.Named {
		held[len(f.Cells)+i] = word.Unbound
		if f.Params[i].Default != nil {
			held[len(f.Cells)+i], operands = operands[0], operands[1:]
		}
	}
	return word.Ref(word.FunctionKind, w.Offset(), index)
}

// apply calls a function on a list of arguments and a list of dicts of keywords.
func (m *Machine) apply(fn, list, dicts word.Word) word.Word {
	var keywords []string
	for _, d := range m.listed(dicts) {
		Require(d.Is(word.DictKind))
		m.eachEntry(d, func(key, value word.Word) {
			Require(key.IsText() && !slices.Contains(keywords, m.Text(key)))
			keywords = append(keywords, m.Text(key))
			m.add(list, value)
		})
	}
	return m.call(fn, m.listed(list), keywords)
}

// keywordMark marks a keyword in the key of a call. No argument can equal it.
const keywordMark = word.Word(word.CellKind)

// cacheKey returns the key of a call. As in the interpreter, a lone int or string is its own
// key, so that f(1) and f(True) are two calls but f(1, 2) and f(True, 2) are one.
func (m *Machine) cacheKey(args []word.Word, keywords []string) word.Word {
	if len(args) == 1 && keywords == nil && (args[0]&1 == 0 || args[0].Is(word.WideKind) || args[0].IsText()) {
		return args[0]
	}
	key := m.tuple(args...)
	for _, name := range keywords {
		key = m.tuple(key, m.NewText(name), keywordMark)
	}
	return key
}

func (m *Machine) callCached(fn word.Word, args []word.Word, keywords []string) word.Word {
	memo := m.Heap[fn.Offset()+1]
	key := m.cacheKey(args, keywords)
	if i := m.find(memo, key); i >= 0 {
		return *m.value(memo, i)
	}
	lasting := memo.Offset() < m.Floor
	if lasting && m.missDepth >= deepMiss {
		m.DeepMisses++
	}
	m.missDepth++
	result := m.call(m.Heap[fn.Offset()], args, keywords)
	m.missDepth--
	m.freeze(result)
	if lasting {
		m.Remembered++
		m.prepareMemo(memo, key, result)
	}
	m.put(memo, key, result)
	return result
}

// prepareMemo comes before an entry is added to a memo below the floor. If the memo will then
// point above the floor, that must rise at the next reset. A memo of scalars does so only when
// its table moves. The limit then rises too, so such a memo is not dropped.
func (m *Machine) prepareMemo(memo, key, result word.Word) {
	h := m.table(memo)
	moves := word.Word(h[word.Contents].Length()) == h[word.Room]
	if moves && m.floorLimit > 0 {
		m.floorLimit += 24 * int(h[word.Room]) // four times the entries, of three words and up to three slots
	}
	isScalar := func(w word.Word) bool { return w&1 == 0 || w.Within(word.NoneKind, word.CharKind) }
	m.memoGrew = m.memoGrew || moves || !isScalar(key) || !isScalar(result)
}

// freeze makes a remembered result a constant, since the interpreter's memo holds
// a copy that a change would not reach.
func (m *Machine) freeze(w word.Word) {
	switch {
	case w.Is(word.ObjectKind) && m.ClassOf(w).Mutable:
		Bail(NotPlainData)
	case w.IsSimpleKey(), w.IsReal(), w.Is(word.TextKind), w.Is(word.RangeKind), w.Is(word.NumberKind), w.Is(word.FrozenSetKind):
		return
	case w.Is(word.RecordKind):
		w = word.Ref(word.TupleKind, w.Offset(), len(m.Fields(w)))
		if w.Offset() < len(m.image) {
			return
		}
	case w.Is(word.TupleKind):
	case !w.IsList() && !w.Is(word.SetKind) && !w.Is(word.DictKind):
		Bail(NotPlainData)
	case m.header(w)[word.Capacity] == word.ReadOnly:
		return
	default:
		m.header(w)[word.Capacity] = word.ReadOnly
	}
	m.descend(1)
	if w.Is(word.DictKind) {
		m.eachEntry(w, func(_, value word.Word) { m.freeze(value) })
	} else if !w.Is(word.SetKind) {
		for _, item := range m.View(w) {
			m.freeze(item)
		}
	}
	m.depth--
}

type builtin struct {
	*bind.Function
	native *native // or nil
	name   string  // among the natives, or ""
}

// A native is this tier's own form of a built-in, or of a method, whose first
// argument is then the receiver. It returns Unbound, before it has done anything,
// for a case that it leaves to a boxed operation.
type native struct {
	least, most int
	keywords    []string
	run         func(m *Machine, args []word.Word, named keywordValues) word.Word
}

// keywordValues holds the values for a native's keywords, or Unbound.
type keywordValues [2]word.Word

func (n *native) call(m *Machine, args []word.Word, keywords []string) word.Word {
	given := len(args) - len(keywords)
	named := keywordValues{word.Unbound, word.Unbound}
	if n == nil || given < n.least || given > n.most {
		return word.Unbound
	}
	for k, name := range keywords {
		i := slices.Index(n.keywords, name)
		if i < 0 {
			return word.Unbound
		}
		named[i] = args[given+k]
	}
	return n.run(m, args[:given], named)
}

// optional returns the i-th argument, or the fallback.
func optional(args []word.Word, i int, fallback word.Word) word.Word {
	if i < len(args) {
		return args[i]
	}
	return fallback
}
