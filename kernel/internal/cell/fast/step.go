package fast

import (
	"hypergame/kernel/internal/cell/code"
)

// slowly returns what does an operation in every case, and gives the next instruction.
func slowly(op code.Op) func(*machine, *registers, *instr) *instr {
	switch op {
	case code.True, code.Eq, code.Lt, code.Le, code.Gt, code.Ge, code.In, code.Is:
		return test
	case code.Index:
		return index
	case code.Slice:
		return slice
	case code.Add:
		return add
	case opLoop, code.Next, opNextPair:
		return repeat
	case code.Attr:
		return attribute
	case code.Intrinsic:
		return intrinsic
	case code.Call:
		return callAny
	case opNative, opRange:
		return callNative
	case code.Method, opPush:
		return callMethod
	}
	if op.HasSite() || op > opLoop {
		return computeAll
	}
	return compute
}

func test(m *machine, r *registers, in *instr) *instr {
	var holds bool
	x, y := r[in.b], r[in.c]
	switch in.op {
	case code.In:
		holds = m.contains(y, x)
	case code.Eq, opSame:
		holds = m.equal(x, y)
	case code.True:
		holds = m.truth(x)
	case code.Is:
		holds = m.identical(x, y)
	default:
		holds = m.ordered(in.op, x, y)
	}
	return in.branch(holds)
}

func repeat(m *machine, r *registers, in *instr) *instr {
	if in.op == opLoop {
		m.spend(1)
	} else if item := m.advance((*[cursorSize]word)(r[in.b:])); item != unbound {
		r[in.a] = item
	} else {
		return in.next
	}
	return in.target
}

// operands pushes the values of an instruction's registers, after room for so many more.
func (m *machine) operands(r *registers, in *instr, before int) []word {
	all := m.push(before + len(in.regs))
	for i, reg := range in.regs {
		all[before+i] = r[reg]
	}
	return all
}

func callAny(m *machine, r *registers, in *instr) *instr {
	sp, fn := m.sp, r[in.b]
	if f := m.direct(fn, len(in.regs)); f != nil && in.keywords == nil {
		callee := m.enter(f, fn)
		for i, reg := range in.regs {
			callee[uint8(i)] = r[reg]
		}
		r[in.a], _ = m.run(callee, f.entry)
	} else {
		r[in.a] = m.call(fn, m.operands(r, in, 0), in.keywords)
	}
	m.sp = sp
	return in.next
}

func callNative(m *machine, r *registers, in *instr) *instr {
	sp := m.sp
	args := m.operands(r, in, 0)
	result := in.native.run(m, args, options{unbound, unbound})
	if result == unbound {
		result = m.callAcross(m.builtins[in.value.offset()].Function, args, nil)
	}
	r[in.a], m.sp = result, sp
	return in.next
}

func callMethod(m *machine, r *registers, in *instr) *instr {
	sp := m.sp
	args := m.operands(r, in, 1)
	args[0] = r[in.b]
	r[in.a], m.sp = m.callMethod(m.selectors[in.index], args, in.keywords), sp
	return in.next
}

func attribute(m *machine, r *registers, in *instr) *instr {
	r[in.a] = m.attribute(r[in.b], in.index)
	return in.next
}

func index(m *machine, r *registers, in *instr) *instr {
	if x := r[in.b]; x.is(dictKind) {
		r[in.a] = m.lookUp(x, r[in.c])
	} else {
		r[in.a] = m.index(x, r[in.c])
	}
	return in.next
}

func slice(m *machine, r *registers, in *instr) *instr {
	r[in.a] = m.slice(r[in.b], [3]word{r[in.regs[0]], r[in.regs[1]], r[in.regs[2]]})
	return in.next
}

func add(m *machine, r *registers, in *instr) *instr {
	x, y := r[in.b], r[in.c]
	switch {
	case x.isTuple() && y.isTuple(), x.isText() && y.isText():
		r[in.a] = m.concatenate(x, y)
	case in.mode == 1:
		r[in.a] = m.inPlace(code.Add, x, y)
	default:
		r[in.a] = m.binary(code.Add, x, y)
	}
	return in.next
}

// compute does an instruction of at most three registers.
func compute(m *machine, r *registers, in *instr) *instr {
	switch a, x, y := &r[in.a], r[in.b], r[in.c]; in.op {
	case code.Sub, code.Mul, code.Div, code.FloorDiv, code.Mod, code.Pow, code.And, code.Or, code.Xor, code.Shl, code.Shr, code.MatMul:
		if in.mode == 1 {
			*a = m.inPlace(in.op, x, y)
		} else {
			*a = m.binary(in.op, x, y)
		}
	case code.Neg, code.Plus, code.Invert:
		*a = m.unary(in.op, x)
	case code.Least, code.Greatest:
		if x == unbound || m.outdoes(y, x, in.op == code.Greatest) {
			x = y
		}
		*a = x
	case code.Iter:
		m.start((*[cursorSize]word)(r[in.a:]), x)
	case code.Store:
		require(in.mode == 0)
		if a.offset() < m.floor {
			bail(aGlobal) // a memo holds it
		}
		m.heap[a.offset()] = x
	case code.Seal:
		*a = m.finish(m.heap[x.offset()])
	case code.Len:
		*a = integer(m.length(x))
	case code.Append:
		m.add(*a, x)
	case code.Extend:
		require(!a.is(dictKind) || x.is(dictKind))
		m.extend(*a, x)
	case code.SetIndex:
		m.setIndex(*a, x, y)
	case code.DelIndex:
		m.pop(*a, x, unbound)
	case code.Format:
		*a = m.format(x, in.mode, y)
	default:
		bail(anError)
	}
	return in.next
}

// computeAll does an instruction that has a list of registers, or other operands.
func computeAll(m *machine, r *registers, in *instr) *instr {
	sp := m.sp
	switch a, x, all := &r[in.a], r[in.b], m.operands(r, in, 0); in.op {
	case code.List, opEmptyList:
		*a = m.newList(listKind, all, in.index)
	case code.Tuple, opPair:
		*a = m.tuple(all...)
	case code.Set:
		*a = m.newTable(setKind, 0)
	case code.Dict:
		*a = m.newTable(dictKind, 0)
	case code.Unpack, opUnpair:
		m.unpack(x, all, in.index)
		for i, reg := range in.regs {
			r[reg] = all[i]
		}
	case code.NewCell:
		if in.mode == 0 {
			x = unbound
		}
		*a = m.pack(cellKind, x)
	case code.Clear:
		for _, reg := range in.regs {
			r[reg] = unbound
		}
	case code.SetSlice:
		m.setSlice(*a, [3]word(all), m.snapshot(x))
	case code.DelSlice:
		m.setSlice(*a, [3]word(all), unbound)
	case code.SetAttr:
		require(in.mode == 0)
		m.setAttribute(*a, m.selectors[in.index], x)
	case code.Apply:
		*a = m.apply(x, all[0], all[1])
	case code.Func:
		*a = m.newFunction(in.index, all)
	case code.Concat:
		*a = m.join(nil, all)
	case opBail:
		bail(in.why)
	default:
		bail(anError)
	}
	m.sp = sp
	return in.next
}
