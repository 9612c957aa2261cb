package fast

import (
	"slices"

	"hypergame/kernel/internal/cell/bind"
)

// enter pushes the registers of a call, which lack only the arguments.
func (m *machine) enter(f *function, w word) *registers {
	r := m.push(len(f.frame))
	copy(r, f.frame)
	for i, reg := range f.cells {
		r[reg] = m.heap[w.offset()+i]
	}
	m.spend(1)
	return (*registers)(r[:frameSize])
}

// direct returns the function if a call on n arguments has only to run it, and otherwise nil.
func (m *machine) direct(fn word, n int) *function {
	if fn.is(functionKind) {
		if f := m.functions[fn.length()]; f.simple == n && !f.Yields && !f.hidden {
			return f
		}
	}
	return nil
}

// callOn calls a function of one argument.
func (m *machine) callOn(fn, x word) word {
	if sp, f := m.sp, m.direct(fn, 1); f != nil {
		r := m.enter(f, fn)
		r[0] = x
		result, _ := m.run(r, f.entry)
		m.sp = sp
		return result
	}
	args := m.push(1)
	args[0] = x
	result := m.call(fn, args, nil)
	m.sp--
	return result
}

// call calls any function. The last arguments have the keywords.
func (m *machine) call(fn word, args []word, keywords []string) (result word) {
	sp, pc := m.sp, m.pc
	switch fn.kind() {
	case functionKind:
		result = m.callFunction(fn, args, keywords)
	case builtinKind:
		b := &m.builtins[fn.offset()]
		result = b.native.call(m, args, keywords)
		if result == unbound {
			result = m.callAcross(b.Function, args, keywords)
		}
	case cachedKind:
		result = m.callCached(fn, args, keywords)
	case methodKind:
		if receiver := m.heap[fn.offset()]; receiver != unbound {
			args = m.prepend(receiver, args)
		} else {
			owner := m.heap[fn.offset()+1]
			require(len(args) > len(keywords) && (owner == none || owner == m.constantOf(m.typeOf(args[0]))))
		}
		result = m.callMethod(m.selectors[fn.length()], args, keywords)
	case boundKind:
		result = m.call(m.heap[fn.offset()], m.prepend(m.heap[fn.offset()+1], args), keywords)
	case objectKind, recordKind:
		result = m.callInstance(fn, args, keywords)
	default:
		bail(anObject)
	}
	m.sp, m.pc = sp, pc
	return result
}

// prepend pushes some arguments after a first one.
func (m *machine) prepend(first word, args []word) []word {
	all := m.push(1 + len(args))
	all[0] = first
	copyFew(all[1:], args)
	return all
}

func (m *machine) callFunction(fn word, args []word, keywords []string) word {
	f := m.functions[fn.length()]
	if f.hidden && !m.instrs[m.pc].place.Unit.Hidden {
		m.entry = m.pc
	}
	r := m.enter(f, fn)
	m.bind(f, r, args, keywords, m.heap[fn.offset()+len(f.cells):][:f.Named])
	if f.Yields {
		g, state := m.array(generatorKind, 1+len(f.frame))
		state[0] = word(f.entry.id)
		copy(state[1:], r[:])
		return ref(generatorKind, g.offset(), fn.length())
	}
	result, _ := m.run(r, f.entry)
	return result
}

func (m *machine) bind(f *function, r *registers, args []word, keywords []string, defaults []word) {
	args, named := args[:len(args)-len(keywords)], args[len(args)-len(keywords):]
	given := min(f.Positional, len(args))
	copyFew(r[:], args[:given])
	require(f.HasArgs || given == len(args))
	if f.HasArgs {
		r[f.Named] = m.tuple(args[given:]...)
	}
	if f.HasKeywords {
		r[len(f.Params)-1] = m.newTable(dictKind, 0)
	}
	for k, name := range keywords {
		i := f.NeedPlace
		for i < f.Named && f.Params[i].Name != name {
			i++
		}
		if i < f.Named {
			require(r[i] == unbound)
			r[i] = named[k]
		} else {
			require(f.HasKeywords)
			m.put(r[len(f.Params)-1], m.newText(name), named[k])
		}
	}
	for i := given; i < f.Named; i++ {
		if r[i] == unbound {
			r[i] = defaults[i]
			require(r[i] != unbound)
		}
	}
}

// newFunction makes a closure from its cells, and the defaults of those parameters that have one.
func (m *machine) newFunction(index int, operands []word) word {
	f := m.functions[index]
	w, held := m.array(functionKind, len(f.cells)+f.Named)
	operands = operands[copy(held, operands[:len(f.cells)]):]
	for i := range f.Named {
		held[len(f.cells)+i] = unbound
		if f.Params[i].Default != nil {
			held[len(f.cells)+i], operands = operands[0], operands[1:]
		}
	}
	return ref(functionKind, w.offset(), index)
}

// apply calls a function on a list of arguments and a list of dicts of keywords.
func (m *machine) apply(fn, list, dicts word) word {
	var keywords []string
	for _, d := range m.listed(dicts) {
		require(d.is(dictKind))
		m.eachEntry(d, func(key, value word) {
			require(key.isText() && !slices.Contains(keywords, m.string(key)))
			keywords = append(keywords, m.string(key))
			m.add(list, value)
		})
	}
	return m.call(fn, m.listed(list), keywords)
}

// keywordMark stands in the key of a call for what no argument can equal.
const keywordMark = word(cellKind)

// cacheKey returns the key of a call. As in the interpreter, a lone int or string is its own
// key, so that f(1) and f(True) are two calls but f(1, 2) and f(True, 2) are one.
func (m *machine) cacheKey(args []word, keywords []string) word {
	if len(args) == 1 && keywords == nil && (args[0]&1 == 0 || args[0].is(wideKind) || args[0].isText()) {
		return args[0]
	}
	key := m.tuple(args...)
	for _, name := range keywords {
		key = m.tuple(key, m.newText(name), keywordMark)
	}
	return key
}

func (m *machine) callCached(fn word, args []word, keywords []string) word {
	memo := m.heap[fn.offset()+1]
	key := m.cacheKey(args, keywords)
	if i := m.find(memo, key); i >= 0 {
		return *m.value(memo, i)
	}
	result := m.call(m.heap[fn.offset()], args, keywords)
	m.freeze(result)
	m.put(memo, key, result)
	m.remembered = m.remembered || memo.offset() < m.floor
	return result
}

// freeze makes a remembered result a constant, since the interpreter's memo holds
// a copy that a change would not reach.
func (m *machine) freeze(w word) {
	switch {
	case w.is(objectKind) && m.classOf(w).mutable:
		bail(anObject)
	case w.plain(), w.isReal(), w.is(textKind), w.is(rangeKind), w.is(numberKind), w.is(frozenKind):
		return
	case w.is(recordKind):
		w = ref(tupleKind, w.offset(), len(m.fields(w)))
		if w.offset() < len(m.image) {
			return
		}
	case w.is(tupleKind):
	case !w.isList() && !w.is(setKind) && !w.is(dictKind):
		bail(anObject)
	case m.header(w)[capacity] == readOnly:
		return
	default:
		m.header(w)[capacity] = readOnly
	}
	m.descend(1)
	if w.is(dictKind) {
		m.eachEntry(w, func(_, value word) { m.freeze(value) })
	} else if !w.is(setKind) {
		for _, item := range m.view(w) {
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
// argument is then the receiver. It returns unbound, before it has done anything,
// for a case that it leaves to the bridge.
type native struct {
	least, most int
	keywords    []string
	run         func(m *machine, args []word, named options) word
}

// options holds the values for a native's keywords, or unbound.
type options [2]word

func (n *native) call(m *machine, args []word, keywords []string) word {
	given := len(args) - len(keywords)
	named := options{unbound, unbound}
	if n == nil || given < n.least || given > n.most {
		return unbound
	}
	for k, name := range keywords {
		i := slices.Index(n.keywords, name)
		if i < 0 {
			return unbound
		}
		named[i] = args[given+k]
	}
	return n.run(m, args[:given], named)
}

// optional returns the i-th argument, or the fallback.
func optional(args []word, i int, fallback word) word {
	if i < len(args) {
		return args[i]
	}
	return fallback
}
