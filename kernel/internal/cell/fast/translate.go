package fast

import (
	"unsafe"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/x86"
)

// A translator writes a program as machine code, from a template for each instruction.
//
// Like a case of [machine.dispatch], a template does only what is common. In any other
// case it returns to Go, having changed nothing that a program can see, and the
// instruction's slow function does it. No value stays in the processor's registers from
// one instruction to the next, so Go can come back in at any of them.
type translator struct {
	x86.Assembler
	*program
	starts    []x86.Label // by instruction
	prologues []x86.Label // by function
	routines  map[code.Op]x86.Label
	resume    x86.Label
	rare      []func() // what is written after all else, to keep the common code close

	f    *function
	in   *instr
	slow x86.Label // returns to Go with that instruction
}

// The processor's registers. A template may change any but the last three. Its helpers
// say which they change, if that is more than their operands and r11.
const (
	ax, cx, dx, si, di = x86.AX, x86.CX, x86.DX, x86.SI, x86.DI
	r8, r9, r10, r11   = x86.R8, x86.R9, x86.R10, x86.R11

	frameBase, machineBase, heapBase = x86.BX, x86.R13, x86.R15
)

type imm = x86.Imm

// The fields of a machine. A slice starts with its address and its length.
var (
	heapLength   = at(machineBase, int(unsafe.Offsetof(machine{}.heap))/8+1)
	heapTop      = at(machineBase, int(unsafe.Offsetof(machine{}.top))/8)
	stackAddress = at(machineBase, int(unsafe.Offsetof(machine{}.stack))/8)
	stackLength  = at(machineBase, int(unsafe.Offsetof(machine{}.stack))/8+1)
	stackTop     = at(machineBase, int(unsafe.Offsetof(machine{}.sp))/8)
	heapFloor    = at(machineBase, int(unsafe.Offsetof(machine{}.floor))/8)
	fuelLeft     = at(machineBase, int(unsafe.Offsetof(machine{}.fuel))/8)
	lastEntry    = at(machineBase, int(unsafe.Offsetof(machine{}.entry))/8)
)

// at is the i-th word from an address.
func at(address x86.Reg, i int) x86.Mem { return x86.Mem{Base: address, Offset: 8 * i} }

// item is the word that a register counts from an address.
func item(address, i x86.Reg) x86.Mem { return x86.Mem{Base: address, Index: i, Scale: 8} }

// inHeap is the i-th word from an offset in the heap.
func inHeap(offset x86.Reg, i int) x86.Mem {
	return x86.Mem{Base: heapBase, Index: offset, Scale: 8, Offset: 8 * i}
}

func slot(reg uint8) x86.Mem { return at(frameBase, int(reg)) }

func plus(x x86.Reg, n int) x86.Mem { return x86.Mem{Base: x, Offset: n} }

// maxTranslated is the most instructions to translate. Each takes some microseconds.
const maxTranslated = 1 << 14

// translate gives a program machine code, and reports whether it could. No machine may be running.
func (p *program) translate() bool {
	if !x86.Supported || len(p.instrs) > maxTranslated {
		return false
	}
	t := &translator{program: p, routines: map[code.Op]x86.Label{}}
	t.starts, t.prologues, t.resume = t.newLabels(len(p.instrs)), t.newLabels(len(p.functions)), t.NewLabel()
	for i, f := range p.functions {
		t.f = f
		t.prologue(i)
		for _, in := range f.instrs {
			slow := t.NewLabel()
			t.in, t.slow, t.rare = in, slow, append(t.rare, func() {
				t.Place(slow)
				t.Mov(cx, imm(in.id))
				t.Return()
			})
			t.Place(t.starts[in.id])
			t.template()
		}
	}
	t.resumeAny()
	for i := 0; i < len(t.rare); i++ {
		t.rare[i]()
	}
	loaded, err := t.Load()
	if err != nil {
		return false
	}
	for i, in := range p.instrs {
		in.entry = loaded.Entry(t.starts[i])
	}
	p.code = loaded
	return true
}

// execute is [machine.dispatch] for a program that has machine code.
func (m *machine) execute(r *registers, in *instr) (result word, resume *instr) {
	for {
		pc, frame := x86.Call(in.entry, unsafe.Pointer(r), unsafe.Pointer(m), unsafe.Pointer(unsafe.SliceData(m.heap)))
		r = (*registers)(frame)
		in = m.instrs[pc]
		if in.op == code.Return || in.op == code.Yield {
			return r[in.b], in.next
		}
		m.begin(in)
		in = in.slow(m, r, in)
	}
}

func (t *translator) template() {
	switch in := t.in; in.op {
	case code.Move:
		t.give(t.value(in.b))
	case code.Const, opBool:
		t.give(imm(in.value))
	case code.Count:
		t.Mov(ax, slot(in.b))
		t.Add(slot(in.b), imm(integer(1)))
		t.give(ax)
	case code.Check:
		t.Cmp(slot(in.a), imm(unbound))
		t.JumpIf(x86.Equal, t.slow)
		t.goTo(in.next)
	case code.Clear:
		for _, reg := range in.regs {
			t.Mov(slot(reg), imm(unbound))
		}
		t.goTo(in.next)
	case opLoop:
		t.spend(imm(1))
		t.goTo(in.target)
	case code.Add, code.Sub, code.Mul, code.Div, code.FloorDiv, code.Mod, code.Pow, code.And, code.Or, code.Xor, code.Shl, code.Shr, code.Neg, code.Invert:
		t.arithmetic()
	case code.Eq, opSame, code.Lt, code.Le, code.Gt, code.Ge, code.Least, code.Greatest:
		t.comparison()
	case code.True, code.Is, code.In:
		t.test()
	case code.Tuple, opPair, code.List, opEmptyList, code.Seal, code.Append, opPush, code.Extend:
		t.build()
	case code.Len, code.Index, code.SetIndex, code.Slice, code.Unpack, opUnpair:
		t.access()
	case code.Set:
		t.newTable(setKind)
	case code.Dict:
		t.newTable(dictKind)
	case opRange, code.Iter, code.Next, opNextPair:
		t.loop()
	case code.NewCell, code.Load, code.Store, code.Func, code.Call, code.Apply, code.Return, code.Yield:
		t.function()
	case code.Attr:
		t.attribute()
	case code.SetAttr:
		t.setAttribute()
	case code.Method:
		t.callMember()
		t.builtin()
	case opNative:
		t.builtin()
	default:
		t.Jump(t.slow)
	}
}

func (t *translator) newLabels(n int) []x86.Label {
	labels := make([]x86.Label, n)
	for i := range labels {
		labels[i] = t.NewLabel()
	}
	return labels
}

// rarely returns the label of some code for the present instruction, out of the way.
func (t *translator) rarely(write func()) x86.Label {
	l := t.NewLabel()
	f := t.f
	in := t.in
	slow := t.slow
	t.rare = append(t.rare, func() {
		t.f, t.in, t.slow = f, in, slow
		t.Place(l)
		write()
	})
	return l
}

// when writes code that runs only if a condition holds.
func (t *translator) when(c x86.Cond, write func()) {
	past := t.NewLabel()
	t.JumpIf(c.Not(), past)
	write()
	t.Place(past)
}

func (t *translator) goTo(in *instr) { t.Jump(t.starts[in.id]) }

// give ends an instruction with its result.
func (t *translator) give(result x86.Operand) {
	t.Mov(slot(t.in.a), result)
	t.goTo(t.in.next)
}

// branch ends a test, which holds if a condition does.
func (t *translator) branch(c x86.Cond) {
	yes, no := t.in.target, t.in.next
	if yes.op == opBool {
		t.Mov(ax, imm(no.value))
		t.Mov(cx, imm(yes.value))
		t.MovIf(c, ax, cx)
		t.Mov(slot(yes.a), ax)
		t.goTo(yes.next)
	} else {
		t.JumpIf(c, t.starts[yes.id])
		t.goTo(no)
	}
}

// constant returns the value of a register, or unbound if that can change.
func (t *translator) constant(reg uint8) word { return t.f.frame[reg] }

func (t *translator) value(reg uint8) x86.Operand {
	if w := t.constant(reg); w != unbound {
		return imm(w)
	}
	return slot(reg)
}

// unless jumps unless x is of a kind.
func (t *translator) unless(x x86.Reg, k kind, to x86.Label) {
	if k == intKind {
		t.Test(x, imm(1))
	} else {
		t.Cmp8(x, imm(k))
	}
	t.JumpIf(x86.NotEqual, to)
}

// unlessWithin jumps unless x is of a kind from first to last, neither of which is intKind.
func (t *translator) unlessWithin(x x86.Reg, first, last kind, to x86.Label) {
	t.Test(x, imm(1))
	t.JumpIf(x86.Zero, to)
	t.Lea(r11, plus(x, -int(first)))
	t.Cmp8(r11, imm(last-first))
	t.JumpIf(x86.Above, to)
}

// load sets x to a register, and jumps unless that is of a kind.
func (t *translator) load(x x86.Reg, reg uint8, k kind, to x86.Label) {
	t.Mov(x, t.value(reg))
	if w := t.constant(reg); w == unbound {
		t.unless(x, k, to)
	} else if w.kind() != k {
		t.Jump(to)
	}
}

func (t *translator) offset(to, w x86.Reg) {
	if to != w {
		t.Mov(to, w)
	}
	t.Shr(to, imm(32))
}

func (t *translator) length(to, w x86.Reg) {
	t.Mov32(to, w)
	t.Shr(to, imm(8))
}

// ref turns an offset into a word.
func (t *translator) ref(offset x86.Reg, k kind, length int) {
	t.Shl(offset, imm(32))
	t.Or(offset, imm(ref(k, 0, length)))
}

// alloc sets offset to that of n new words.
func (t *translator) alloc(offset x86.Reg, n x86.Operand) {
	t.Mov(offset, heapTop)
	t.Mov(r11, n)
	t.Add(r11, offset)
	t.Cmp(r11, heapLength)
	t.JumpIf(x86.Above, t.slow)
	t.Mov(heapTop, r11)
}

// pack sets x to a word of some kind and length that points to the values. It changes r10.
func (t *translator) pack(x x86.Reg, k kind, length int, values ...x86.Operand) {
	t.alloc(r10, imm(len(values)))
	for i, v := range values {
		t.Mov(inHeap(r10, i), v)
	}
	t.Mov(x, r10)
	t.ref(x, k, length)
}

func (t *translator) values(regs []uint8) []x86.Operand {
	values := make([]x86.Operand, len(regs))
	for i, reg := range regs {
		values[i] = t.value(reg)
	}
	return values
}

func (t *translator) spend(n x86.Operand) {
	t.Sub(fuelLeft, n)
	t.JumpIf(x86.Negative, t.slow)
}
