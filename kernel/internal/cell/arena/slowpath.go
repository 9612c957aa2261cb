package arena

import (
	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
)

// A slowFunc does an instruction in every case, and returns the next.
type slowFunc func(m *Machine, r *ir.Registers, in *ir.Instr) *ir.Instr

// slowPaths has one for each operation. It is set by init, as they lead back to it.
var slowPaths [ir.Ops]slowFunc

func init() {
	for op := range ir.Ops {
		slowPaths[op] = slowPathOf(op)
	}
}

// slowPath does an instruction in every case, and returns the next. That can be any amount
// of work, so it looks for an interrupt first.
func (m *Machine) slowPath(r *ir.Registers, in *ir.Instr) *ir.Instr {
	m.pc = in.ID
	m.checkInterrupt()
	return slowPaths[in.Op](m, r, in)
}

func slowPathOf(op code.Op) slowFunc {
	switch op {
	case code.True, code.Eq, ir.Same, code.Lt, code.Le, code.Gt, code.Ge, code.In, code.Is:
		return slowTest
	case code.Index:
		return slowIndex
	case code.Slice:
		return slowSlice
	case code.Add:
		return slowAdd
	case ir.Loop, code.Next, ir.NextPair:
		return slowLoop
	case code.Attr:
		return slowAttribute
	case code.Intrinsic:
		return slowIntrinsic
	case code.Call:
		return slowCall
	case ir.Native, ir.Range:
		return slowNative
	case code.Method, ir.Push:
		return slowMethod
	}
	if op.HasSite() || op > ir.Loop {
		return slowVariadic
	}
	return slowOperator
}

func slowTest(m *Machine, r *ir.Registers, in *ir.Instr) *ir.Instr {
	var holds bool
	x, y := r[in.B], r[in.C]
	switch in.Op {
	case code.In:
		holds = m.contains(y, x)
	case code.Eq, ir.Same:
		holds = m.equal(x, y)
	case code.True:
		holds = m.truth(x)
	case code.Is:
		holds = m.identical(x, y)
	default:
		holds = m.ordered(in.Op, x, y)
	}
	return in.Branch(holds)
}

func slowLoop(m *Machine, r *ir.Registers, in *ir.Instr) *ir.Instr {
	if in.Op == ir.Loop {
		m.spend(1)
	} else if item := m.advanceCursor((*[word.CursorSize]word.Word)(r[in.B:])); item != word.Unbound {
		r[in.A] = item
	} else {
		return in.Next
	}
	return in.Target
}

// operands pushes the values of an instruction's registers, after room for so many more.
func (m *Machine) operands(r *ir.Registers, in *ir.Instr, before int) []word.Word {
	all := m.push(before + len(in.Regs))
	for i, reg := range in.Regs {
		all[before+i] = r[reg]
	}
	return all
}

func slowCall(m *Machine, r *ir.Registers, in *ir.Instr) *ir.Instr {
	sp, fn := m.SP, r[in.B]
	if f := m.directCallee(fn, len(in.Regs)); f != nil && in.Keywords == nil {
		callee := m.pushFrame(f, fn)
		for i, reg := range in.Regs {
			callee[uint8(i)] = r[reg]
		}
		r[in.A], _ = m.run(callee, f.Entry)
	} else {
		r[in.A] = m.call(fn, m.operands(r, in, 0), in.Keywords)
	}
	m.SP = sp
	return in.Next
}

func slowNative(m *Machine, r *ir.Registers, in *ir.Instr) *ir.Instr {
	sp := m.SP
	args := m.operands(r, in, 0)
	called := &m.builtins[in.Value.Offset()]
	result := called.native.run(m, args, keywordValues{word.Unbound, word.Unbound})
	if result == word.Unbound {
		result = m.callBoxed(called.Function, args, nil)
	}
	r[in.A], m.SP = result, sp
	return in.Next
}

func slowMethod(m *Machine, r *ir.Registers, in *ir.Instr) *ir.Instr {
	sp := m.SP
	args := m.operands(r, in, 1)
	args[0] = r[in.B]
	r[in.A], m.SP = m.callMethod(m.selectors[in.Index], args, in.Keywords), sp
	return in.Next
}

func slowAttribute(m *Machine, r *ir.Registers, in *ir.Instr) *ir.Instr {
	r[in.A] = m.attribute(r[in.B], in.Index)
	return in.Next
}

func slowIndex(m *Machine, r *ir.Registers, in *ir.Instr) *ir.Instr {
	if x := r[in.B]; x.Is(word.DictKind) {
		r[in.A] = m.lookUp(x, r[in.C])
	} else {
		r[in.A] = m.index(x, r[in.C])
	}
	return in.Next
}

func slowSlice(m *Machine, r *ir.Registers, in *ir.Instr) *ir.Instr {
	r[in.A] = m.slice(r[in.B], [3]word.Word{r[in.Regs[0]], r[in.Regs[1]], r[in.Regs[2]]})
	return in.Next
}

func slowAdd(m *Machine, r *ir.Registers, in *ir.Instr) *ir.Instr {
	x, y := r[in.B], r[in.C]
	switch {
	case x.IsTuple() && y.IsTuple(), x.IsText() && y.IsText():
		r[in.A] = m.concatenate(x, y)
	case in.Mode == 1:
		r[in.A] = m.inPlace(code.Add, x, y)
	default:
		r[in.A] = m.binary(code.Add, x, y)
	}
	return in.Next
}

// slowOperator does an instruction of at most three registers.
func slowOperator(m *Machine, r *ir.Registers, in *ir.Instr) *ir.Instr {
	switch a, x, y := &r[in.A], r[in.B], r[in.C]; in.Op {
	case code.Sub, code.Mul, code.Div, code.FloorDiv, code.Mod, code.Pow, code.And, code.Or, code.Xor, code.Shl, code.Shr, code.MatMul:
		if in.Mode == 1 {
			*a = m.inPlace(in.Op, x, y)
		} else {
			*a = m.binary(in.Op, x, y)
		}
	case code.Neg, code.Plus, code.Invert:
		*a = m.unary(in.Op, x)
	case code.Least, code.Greatest:
		if x == word.Unbound || m.isBetter(y, x, in.Op == code.Greatest) {
			x = y
		}
		*a = x
	case code.Iter:
		m.startCursor((*[word.CursorSize]word.Word)(r[in.A:]), x)
	case code.Store:
		Require(in.Mode == 0)
		if a.Offset() < m.Floor {
			Bail(writesVariable) // a memo holds the variable
		}
		m.Heap[a.Offset()] = x
	case code.Seal:
		*a = m.Normalize(m.Heap[x.Offset()])
	case code.Len:
		*a = word.Int(m.Len(x))
	case code.Append:
		m.add(*a, x)
	case code.Extend:
		Require(!a.Is(word.DictKind) || x.Is(word.DictKind))
		m.extend(*a, x)
	case code.SetIndex:
		m.setIndex(*a, x, y)
	case code.DelIndex:
		m.pop(*a, x, word.Unbound)
	case code.Format:
		*a = m.format(x, in.Mode, y)
	default:
		Bail(Unsupported)
	}
	return in.Next
}

// slowVariadic does an instruction that has a list of registers, or other operands.
func slowVariadic(m *Machine, r *ir.Registers, in *ir.Instr) *ir.Instr {
	sp := m.SP
	switch a, x, all := &r[in.A], r[in.B], m.operands(r, in, 0); in.Op {
	case code.List, ir.EmptyList:
		*a = m.newList(word.ListKind, all, in.Index)
	case code.Tuple, ir.Pair:
		*a = m.tuple(all...)
	case code.Set:
		*a = m.newTable(word.SetKind, 0)
	case code.Dict:
		*a = m.newTable(word.DictKind, 0)
	case code.Unpack, ir.Unpair:
		m.unpack(x, all, in.Index)
		for i, reg := range in.Regs {
			r[reg] = all[i]
		}
	case code.NewCell:
		if in.Mode == 0 {
			x = word.Unbound
		}
		*a = m.pack(word.CellKind, x)
	case code.Clear:
		for _, reg := range in.Regs {
			r[reg] = word.Unbound
		}
	case code.SetSlice:
		m.setSlice(*a, [3]word.Word(all), m.snapshot(x))
	case code.DelSlice:
		m.setSlice(*a, [3]word.Word(all), word.Unbound)
	case code.SetAttr:
		Require(in.Mode == 0)
		m.setAttribute(*a, m.selectors[in.Index], x)
	case code.Apply:
		*a = m.apply(x, all[0], all[1])
	case code.Func:
		*a = m.newFunction(in.Index, all)
	case code.Concat:
		*a = m.join(nil, all)
	case ir.Bail:
		Bail(Reason(in.Reason))
	default:
		Bail(Unsupported)
	}
	m.SP = sp
	return in.Next
}
