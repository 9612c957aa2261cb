package arena

import (
	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

func narrow(regs []code.Reg) []uint8 {
	bytes := make([]uint8, len(regs))
	for i, reg := range regs {
		bytes[i] = uint8(reg)
	}
	return bytes
}

func (b *builder) newInstr(in ir.Instr) *ir.Instr {
	in.ID = len(b.instrs)
	b.instrs = append(b.instrs, &in)
	return &in
}

func (b *builder) lower(f *ir.Function, compiled *code.Code, unit *interp.Unit) {
	defer func(first int) { f.Instrs = b.instrs[first:] }(len(b.instrs))
	cursors := len(compiled.Frame)
	size := cursors + word.CursorSize*compiled.Loops + ir.LinkSize
	if size > ir.MaxRegisters {
		f.Func, f.Arity = &syntax.Func{HasArgs: true, HasKeywords: true, Params: make([]syntax.Param, 2)}, -1 // it accepts any arguments, and then bails out
		f.Variadic = false
		f.Frame, f.Entry = make([]word.Word, 2), b.newInstr(ir.Instr{Op: ir.Bail, Reason: string(tooManyVariables), Place: interp.Frame{Unit: unit, Pos: compiled.Pos}})
		return
	}
	f.Cells = narrow(compiled.Cells)
	f.Frame = make([]word.Word, size)
	f.Variables = cursors
	for i, v := range compiled.Frame {
		f.Frame[i] = b.constant(v)
	}
	all := make([]*ir.Instr, len(compiled.Instrs)+1)
	for i, in := range compiled.Instrs {
		out := ir.Instr{Op: in.Op, Mode: in.Mode, A: uint8(in.A), B: uint8(in.B), C: uint8(in.C)}
		switch {
		case in.Op == code.Intrinsic && syntax.IntrinsicKind(in.Mode) == syntax.MatchClass:
			out.Regs, out.Selectors = narrow(compiled.Sites[in.K].Regs), b.selectorsOf(lastOperand(compiled, i))
		case in.Op == code.Sent: // nothing is sent to a generator here
			out.Op, out.Value = code.Const, word.None
		case in.Op.HasSite():
			b.specialise(&out, compiled.Sites[in.K], f.Frame, unit)
		case in.Op == code.Iter:
			out.A = uint8(cursors + word.CursorSize*int(in.A))
		case in.Op == code.Next:
			out.B = uint8(cursors + word.CursorSize*int(in.B))
		case in.Op == code.Jump && int(in.K) <= i:
			out.Op = ir.Loop
		case in.Op == code.Return && f.Yields && compiled.Frame[in.B] != object.None:
			out.Op, out.Reason = ir.Bail, string(generatorResult)
		}
		out.Place = interp.Frame{Unit: unit, Function: f.Name, Pos: compiled.Places[i].Pos}
		all[i] = b.newInstr(out)
	}
	at := func(i int) *ir.Instr {
		for all[i] != nil && all[i].Op == code.Jump {
			i = int(compiled.Instrs[i].K)
		}
		return all[i]
	}
	for i, in := range compiled.Instrs {
		out := all[i]
		isTest := code.True <= in.Op && in.Op <= code.Matches
		out.Next = at(i + 1)
		if isTest && in.Mode&code.Keep != 0 {
			keep := func(value word.Word) *ir.Instr {
				return b.newInstr(ir.Instr{Op: ir.Bool, A: out.A, Value: value, Next: out.Next})
			}
			out.Next, out.Target = keep(word.False), keep(word.True)
			if in.Op == code.Eq && in.Mode == code.Keep {
				out.Op = ir.Same
			}
		} else if isTest || in.Op == code.Next || in.Op == code.Jump {
			out.Target = at(int(in.K))
		}
		if in.Op == code.Return {
			out.Next = nil
		}
		if isTest && in.Mode&code.Negate != 0 {
			out.Next, out.Target = out.Target, out.Next
		}
		if in.Op == code.Next && out.Target.Op == ir.Unpair && out.Target.B == out.A {
			out.Op, out.C, out.D = ir.NextPair, out.Target.A, out.Target.C
		}
	}
	f.Entry = at(0)
}

// lastOperand returns the constant tuple that is the last operand of the i-th instruction.
func lastOperand(compiled *code.Code, i int) object.Tuple {
	regs := compiled.Sites[compiled.Instrs[i].K].Regs
	v := compiled.Frame[regs[len(regs)-1]]
	if before := compiled.Instrs[max(i-1, 0)]; v == nil && before.Op == code.Const {
		v = compiled.Sites[before.K].Value
	}
	tuple, _ := v.(object.Tuple)
	return tuple
}

// specialise fills an instruction in from its site.
func (b *builder) specialise(in *ir.Instr, s code.Site, frame []word.Word, unit *interp.Unit) {
	in.Regs, in.Keywords, in.Value = narrow(s.Regs), s.Keywords, b.constant(s.Value)
	n := len(in.Regs)
	switch in.Op {
	case code.Tuple:
		if n == 2 {
			in.Op = ir.Pair
			in.B = in.Regs[0]
			in.C = in.Regs[1]
		}
	case code.Unpack:
		in.Index = int(in.C) - 1
		if n == 2 && in.Index < 0 {
			in.Op = ir.Unpair
			in.A = in.Regs[0]
			in.C = in.Regs[1]
		}
	case code.List:
		in.Index = word.SmallTable
		if n == 0 {
			in.Op, in.Index = ir.EmptyList, word.ListRoom
		}
	case code.Concat:
		if n == 1 {
			in.Op, in.B = code.Move, in.Regs[0]
		}
	case code.Func:
		in.Index = b.function(s.Code, unit)
	case code.Attr, code.SetAttr, code.Method:
		in.Index, in.Name = b.selector(s.Name), s.Name
		if s.Name == "append" && n == 1 && s.Keywords == nil {
			in.Op, in.C = ir.Push, in.Regs[0]
		}
	case code.Call:
		fn := frame[in.B]
		if fn.Is(word.ObjectKind) {
			fn = b.ClassOf(fn).Builtin
		}
		if fn.Is(word.MethodKind) && b.selectors[fn.Length()].Name == replaceName && n > len(s.Keywords) {
			in.Op, in.B, in.Regs, in.Index = code.Method, in.Regs[0], in.Regs[1:], fn.Length()
			return
		}
		var called *native
		if fn.Is(word.BuiltinKind) {
			in.Value, in.Name = fn, b.builtins[fn.Offset()].name
			called = b.builtins[fn.Offset()].native
		}
		switch {
		case called == nil || s.Keywords != nil || n < called.least || n > called.most:
		case called == natives()["range"] && n < 3:
			in.Op, in.Mode, in.B, in.C = ir.Range, uint8(2-n), in.Regs[0], in.Regs[n-1]
		default:
			in.Op = ir.Native
		}
	case code.SetGlobal:
		in.Op, in.Reason = ir.Bail, string(writesVariable)
	case code.Import:
		in.Op, in.Reason = ir.Bail, string(Unsupported)
		if !s.Import.File {
			if v, err := b.interpreter.Host.Import(unit, s.Import); err == nil {
				in.Op, in.Value = code.Const, b.constant(v)
			}
		}
	}
}

// addDrain adds the function that lists the items of a generator, as [x for x in generator] does.
// A loop in Go would leave the machine code and enter it again for each item.
func (b *builder) addDrain() {
	const generator, list, item, cursor = 0, 1, 2, 3 // the registers
	place := interp.Frame{Unit: &interp.Unit{Hidden: true}}
	first := len(b.instrs)
	begin := b.newInstr(ir.Instr{Op: ir.EmptyList, A: list, Index: word.ListRoom, Place: place})
	start := b.newInstr(ir.Instr{Op: code.Iter, A: cursor, B: generator, Place: place})
	add := b.newInstr(ir.Instr{Op: code.Append, A: list, B: item, Place: place})
	next := b.newInstr(ir.Instr{Op: code.Next, A: item, B: cursor, Target: add, Place: place})
	end := b.newInstr(ir.Instr{Op: code.Return, B: list, Place: place})
	begin.Next, start.Next, add.Next, next.Next = start, next, next, end

	b.drain = &ir.Function{
		Func:   new(syntax.Func),
		Instrs: b.instrs[first:],
		Entry:  begin,
		Frame:  make([]word.Word, cursor+word.CursorSize+ir.LinkSize),
		Arity:  -1,
		Hidden: true,
	}
	for reg := range cursor {
		b.drain.Frame[reg] = word.Unbound
	}
	b.functions = append(b.functions, b.drain)
}
