// Package jit translates a program of package ir to x86-64 machine code, for Linux.
//
// # Why machine code
//
// The instructions of a compiled rule are tiny: most add two words or load one. A loop with a
// switch spends more on choosing the case, on loading the operands' numbers and on bounds checks
// than on the work, and Go has no computed goto or tail call to make that cheaper. Machine code
// has the operands as constants, and a branch of its own for each test. That makes rules nearly
// twice as fast, with no C compiler, Go toolchain or cgo on the user's machine. There is only this
// one back end. Other systems run the same instructions in that loop, with the same results.
//
// # How it stays small and safe
//
// Each instruction becomes a template, which does only the common cases. In any other case
// it returns to Go, having changed nothing that a program can see, and the instruction's slow
// path does it. So the meaning of every operation is still written in Go, and a template is
// right if it agrees with that wherever it goes on. The tests of package arena try each one on
// both sides of every check that it makes.
//
// No value stays in the processor's registers from one instruction to the next, so Go can come
// back in at any of them. The code uses neither the processor's stack nor Go's pointers. Go's
// runtime cannot stop it, so it counts its work as fuel and returns when that runs out.
//
// Templates check no bounds, and [translator.copy] writes past its target on purpose. So the
// heap and the stack are each a [Memory], between guard pages. The code itself is never
// writable and executable at once.
package jit

import (
	"errors"
	"unsafe"

	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/jit/x86"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
)

// Supported says whether machine code can run on this system.
const Supported = x86.Supported

// FuelQuantum is how much work a machine does between two looks for an interrupt.
const FuelQuantum = 1 << 16

// A State is the part of a machine that its code reads and writes.
type State struct {
	Heap  []word.Word // which never moves while code runs
	Top   int         // the offset of its first free word
	Floor int         // below which nothing may be written
	Stack []word.Word // of frames
	SP    int         // the index of its first free word
	Fuel  int         // the work that is left before Go must be asked

	// LastUserCall is the index of the user's instruction that last called a hidden function.
	LastUserCall int
}

// Code is a program as machine code.
type Code struct {
	loaded  *x86.Code
	instrs  []*ir.Instr
	entries []x86.Entry // by instruction
}

// Run goes on from an instruction in a frame, and returns the first that is left to Go, with its
// frame. If that is a Return or a Yield, it is that of the function which Go has called.
func (c *Code) Run(s *State, in *ir.Instr, frame *ir.Registers) (*ir.Instr, *ir.Registers) {
	id, stoppedIn := x86.Call(c.entries[in.ID], unsafe.Pointer(frame), unsafe.Pointer(s), unsafe.Pointer(unsafe.SliceData(s.Heap)))
	return c.instrs[id], (*ir.Registers)(stoppedIn)
}

// A translator writes a program as machine code, from a template for each instruction.
type translator struct {
	x86.Assembler
	ir.Program
	starts    []x86.Label // by instruction
	prologues []x86.Label // by function
	routines  map[code.Op]x86.Label
	resume    x86.Label
	coldCode  []func() // what is written after all else, to keep the common code close

	f    *ir.Function
	in   *ir.Instr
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

// The fields of a [State]. A slice starts with its address and its length.
var (
	heapLength   = at(machineBase, int(unsafe.Offsetof(State{}.Heap))/8+1)
	heapTop      = at(machineBase, int(unsafe.Offsetof(State{}.Top))/8)
	stackAddress = at(machineBase, int(unsafe.Offsetof(State{}.Stack))/8)
	stackLength  = at(machineBase, int(unsafe.Offsetof(State{}.Stack))/8+1)
	stackTop     = at(machineBase, int(unsafe.Offsetof(State{}.SP))/8)
	heapFloor    = at(machineBase, int(unsafe.Offsetof(State{}.Floor))/8)
	fuelLeft     = at(machineBase, int(unsafe.Offsetof(State{}.Fuel))/8)
	lastEntry    = at(machineBase, int(unsafe.Offsetof(State{}.LastUserCall))/8)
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

// Translate returns a program as machine code. It fails on other systems, for a very large
// program, and where the system's policy forbids executable memory.
func Translate(p ir.Program) (*Code, error) {
	if !Supported || len(p.Instrs) > maxTranslated {
		return nil, errors.ErrUnsupported
	}
	t := &translator{Program: p, routines: map[code.Op]x86.Label{}}
	t.starts = t.newLabels(len(p.Instrs))
	t.prologues = t.newLabels(len(p.Functions))
	t.resume = t.NewLabel()
	for i, f := range p.Functions {
		t.f = f
		t.prologue(i)
		for _, in := range f.Instrs {
			t.instruction(in)
		}
	}
	t.resumeAny()
	for i := 0; i < len(t.coldCode); i++ { // which grows meanwhile
		t.coldCode[i]()
	}
	loaded, err := t.Load()
	if err != nil {
		return nil, err
	}
	c := &Code{loaded: loaded, instrs: p.Instrs}
	for _, start := range t.starts {
		c.entries = append(c.entries, loaded.Entry(start))
	}
	return c, nil
}

func (t *translator) instruction(in *ir.Instr) {
	t.in = in
	t.slow = t.cold(func() {
		t.Mov(cx, imm(in.ID))
		t.Return()
	})
	t.Place(t.starts[in.ID])
	t.template()
}

func (t *translator) template() {
	switch in := t.in; in.Op {
	case code.Move:
		t.result(t.value(in.B))
	case code.Const, ir.Bool:
		t.result(imm(in.Value))
	case code.Count:
		t.Mov(ax, slot(in.B))
		t.Add(slot(in.B), imm(word.Int(1)))
		t.result(ax)
	case code.Check:
		t.Cmp(slot(in.A), imm(word.Unbound))
		t.JumpIf(x86.Equal, t.slow)
		t.goTo(in.Next)
	case code.Clear:
		for _, reg := range in.Regs {
			t.Mov(slot(reg), imm(word.Unbound))
		}
		t.goTo(in.Next)
	case ir.Loop:
		t.spend(imm(1))
		t.goTo(in.Target)
	case code.Add, code.Sub, code.Mul, code.Div, code.FloorDiv, code.Mod, code.Pow, code.And, code.Or, code.Xor, code.Shl, code.Shr, code.Neg, code.Invert:
		t.arithmetic()
	case code.Eq, ir.Same, code.Lt, code.Le, code.Gt, code.Ge, code.Least, code.Greatest:
		t.comparison()
	case code.True, code.Is, code.In:
		t.test()
	case code.Tuple, ir.Pair, code.List, ir.EmptyList, code.Seal, code.Append, ir.Push, code.Extend:
		t.build()
	case code.Len, code.Index, code.SetIndex, code.Slice, code.Unpack, ir.Unpair:
		t.access()
	case code.Set:
		t.newTable(word.SetKind)
	case code.Dict:
		t.newTable(word.DictKind)
	case ir.Range, code.Iter, code.Next, ir.NextPair:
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
	case ir.Native:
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

// cold returns the label of some code for the present instruction, out of the way.
func (t *translator) cold(write func()) x86.Label {
	l := t.NewLabel()
	f := t.f
	in := t.in
	slow := t.slow
	t.coldCode = append(t.coldCode, func() {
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

func (t *translator) goTo(in *ir.Instr) { t.Jump(t.starts[in.ID]) }

// result ends an instruction with its result.
func (t *translator) result(result x86.Operand) {
	t.Mov(slot(t.in.A), result)
	t.goTo(t.in.Next)
}

// branch ends a test, which holds if a condition does.
func (t *translator) branch(c x86.Cond) {
	yes, no := t.in.Target, t.in.Next
	if yes.Op == ir.Bool {
		t.Mov(ax, imm(no.Value))
		t.Mov(cx, imm(yes.Value))
		t.MovIf(c, ax, cx)
		t.Mov(slot(yes.A), ax)
		t.goTo(yes.Next)
	} else {
		t.JumpIf(c, t.starts[yes.ID])
		t.goTo(no)
	}
}

// constant returns the value of a register, or unbound if that can change.
func (t *translator) constant(reg uint8) word.Word { return t.f.Frame[reg] }

func (t *translator) value(reg uint8) x86.Operand {
	if w := t.constant(reg); w != word.Unbound {
		return imm(w)
	}
	return slot(reg)
}

// unless jumps unless x is of a kind.
func (t *translator) unless(x x86.Reg, k word.Kind, to x86.Label) {
	if k == word.IntKind {
		t.Test(x, imm(1))
	} else {
		t.Cmp8(x, imm(k))
	}
	t.JumpIf(x86.NotEqual, to)
}

// unlessWithin jumps unless x is of a kind from first to last, neither of which is IntKind.
func (t *translator) unlessWithin(x x86.Reg, first, last word.Kind, to x86.Label) {
	t.Test(x, imm(1))
	t.JumpIf(x86.Zero, to)
	t.Lea(r11, plus(x, -int(first)))
	t.Cmp8(r11, imm(last-first))
	t.JumpIf(x86.Above, to)
}

// load sets x to a register, and jumps unless that is of a kind.
func (t *translator) load(x x86.Reg, reg uint8, k word.Kind, to x86.Label) {
	t.Mov(x, t.value(reg))
	if w := t.constant(reg); w == word.Unbound {
		t.unless(x, k, to)
	} else if w.Kind() != k {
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
func (t *translator) ref(offset x86.Reg, k word.Kind, length int) {
	t.Shl(offset, imm(32))
	t.Or(offset, imm(word.Ref(k, 0, length)))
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
func (t *translator) pack(x x86.Reg, k word.Kind, length int, values ...x86.Operand) {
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
