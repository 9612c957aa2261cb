package fast

import (
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/cell/x86"
)

// An instr is a [code.Instr] that is ready to run. Instructions are linked, so that
// a jump costs nothing, and a test need not ask which way it is meant.
type instr struct {
	op           code.Op
	a, b, c, d   uint8 // registers; a cursor is several
	mode         uint8
	next, target *instr // a test goes to the target if it holds
	regs         []uint8
	slow         func(m *machine, r *registers, in *instr) *instr // does it in every case

	entry    x86.Entry // in the machine code, if there is any
	id       int       // in the program
	keywords []string
	names    []int // the selectors of the keywords in a pattern of a class
	index    int   // of a function, a selector, or a star or -1; or the room of a list
	native   *native
	value    word // of a constant
	why      reason
	place    interp.Frame
}

// Operations that stand for common cases of others.
const (
	opLoop      = code.Greatest + 1 + iota // a jump backwards
	opPair                                 // a = (b, c)
	opUnpair                               // a, c = b
	opNextPair                             // a Next whose item is unpacked into c and d
	opEmptyList                            //
	opRange                                // a = range(b, c), or with mode 1 range(c)
	opPush                                 // a = b.append(c)
	opSame                                 // an Eq that keeps its result
	opBool                                 // a = the value, for a test that keeps its result
	opNative                               // a call of a built-in that has a native
	opBail
)

func narrow(regs []code.Reg) []uint8 {
	bytes := make([]uint8, len(regs))
	for i, reg := range regs {
		bytes[i] = uint8(reg)
	}
	return bytes
}

func (b *builder) newInstr(in instr) *instr {
	in.id, in.slow = len(b.instrs), slowly(in.op)
	b.instrs = append(b.instrs, &in)
	return &in
}

func (b *builder) lower(f *function, compiled *code.Code, unit *interp.Unit) {
	defer func(first int) { f.instrs = b.instrs[first:] }(len(b.instrs))
	cursors := len(compiled.Frame)
	size := cursors + cursorSize*compiled.Loops + linkSize
	if size > frameSize {
		f.Func, f.simple = &syntax.Func{HasArgs: true, HasKeywords: true, Params: make([]syntax.Param, 2)}, -1 // it takes any call
		f.variadic = false
		f.frame, f.entry = make([]word, 2), b.newInstr(instr{op: opBail, why: tooLong, place: interp.Frame{Unit: unit, Pos: compiled.Pos}})
		return
	}
	f.cells = narrow(compiled.Cells)
	f.frame = make([]word, size)
	f.variables = cursors
	for i, v := range compiled.Frame {
		f.frame[i] = b.constant(v)
	}
	all := make([]*instr, len(compiled.Instrs)+1)
	for i, in := range compiled.Instrs {
		out := instr{op: in.Op, mode: in.Mode, a: uint8(in.A), b: uint8(in.B), c: uint8(in.C)}
		switch {
		case in.Op == code.Intrinsic && syntax.IntrinsicKind(in.Mode) == syntax.MatchClass:
			out.regs, out.names = narrow(compiled.Sites[in.K].Regs), b.selectorsOf(lastOperand(compiled, i))
		case in.Op == code.Sent: // nothing is sent to a generator here
			out.op, out.value = code.Const, none
		case in.Op.HasSite():
			b.specialise(&out, compiled.Sites[in.K], f.frame, unit)
		case in.Op == code.Iter:
			out.a = uint8(cursors + cursorSize*int(in.A))
		case in.Op == code.Next:
			out.b = uint8(cursors + cursorSize*int(in.B))
		case in.Op == code.Jump && int(in.K) <= i:
			out.op = opLoop
		case in.Op == code.Return && f.Yields && compiled.Frame[in.B] != object.None:
			out.op, out.why = opBail, aReturn
		}
		out.place = interp.Frame{Unit: unit, Function: f.Name, Pos: compiled.Places[i].Pos}
		all[i] = b.newInstr(out)
	}
	at := func(i int) *instr {
		for all[i] != nil && all[i].op == code.Jump {
			i = int(compiled.Instrs[i].K)
		}
		return all[i]
	}
	for i, in := range compiled.Instrs {
		out := all[i]
		isTest := code.True <= in.Op && in.Op <= code.Matches
		out.next = at(i + 1)
		if isTest && in.Mode&code.Keep != 0 {
			keep := func(value word) *instr { return b.newInstr(instr{op: opBool, a: out.a, value: value, next: out.next}) }
			out.next, out.target = keep(falseWord), keep(trueWord)
			if in.Op == code.Eq && in.Mode == code.Keep {
				out.op = opSame
			}
		} else if isTest || in.Op == code.Next || in.Op == code.Jump {
			out.target = at(int(in.K))
		}
		if in.Op == code.Return {
			out.next = nil
		}
		if isTest && in.Mode&code.Negate != 0 {
			out.next, out.target = out.target, out.next
		}
		if in.Op == code.Next && out.target.op == opUnpair && out.target.b == out.a {
			out.op, out.c, out.d = opNextPair, out.target.a, out.target.c
		}
	}
	f.entry = at(0)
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
func (b *builder) specialise(in *instr, s code.Site, frame []word, unit *interp.Unit) {
	in.regs, in.keywords, in.value = narrow(s.Regs), s.Keywords, b.constant(s.Value)
	n := len(in.regs)
	switch in.op {
	case code.Tuple:
		if n == 2 {
			in.op = opPair
			in.b = in.regs[0]
			in.c = in.regs[1]
		}
	case code.Unpack:
		in.index = int(in.c) - 1
		if n == 2 && in.index < 0 {
			in.op = opUnpair
			in.a = in.regs[0]
			in.c = in.regs[1]
		}
	case code.List:
		in.index = few
		if n == 0 {
			in.op, in.index = opEmptyList, listRoom
		}
	case code.Func:
		in.index = b.function(s.Code, unit)
	case code.Attr, code.SetAttr, code.Method:
		in.index = b.selector(s.Name)
		if s.Name == "append" && n == 1 && s.Keywords == nil {
			in.op, in.c = opPush, in.regs[0]
		}
	case code.Call:
		fn := frame[in.b]
		if fn.is(objectKind) {
			fn = b.classOf(fn).constructor
		}
		if fn.is(methodKind) && b.selectors[fn.length()].Name == replaceName && n > len(s.Keywords) {
			in.op, in.b, in.regs, in.index = code.Method, in.regs[0], in.regs[1:], fn.length()
			return
		}
		if fn.is(builtinKind) && s.Keywords == nil {
			in.value, in.native = fn, b.builtins[fn.offset()].native
		}
		switch {
		case in.native == nil || n < in.native.least || n > in.native.most:
		case in.native == natives()["range"] && n < 3:
			in.op, in.mode, in.b, in.c = opRange, uint8(2-n), in.regs[0], in.regs[n-1]
		default:
			in.op = opNative
		}
	case code.SetGlobal:
		in.op, in.why = opBail, aGlobal
	case code.Import:
		in.op, in.why = opBail, anError
		if !s.Import.File {
			if v, err := b.interpreter.Host.Import(unit, s.Import); err == nil {
				in.op, in.value = code.Const, b.constant(v)
			}
		}
	}
}
