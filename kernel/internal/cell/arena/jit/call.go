package jit

import (
	"slices"

	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/jit/x86"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
)

// link returns where a frame says how to go back to its caller.
//
// Machine code calls a function, or resumes a generator, without Go and without the
// processor's stack. The frame's last two words are the address at which the caller goes on,
// with the result in ax, and the caller's frame. The first is 0 if the caller is Go.
//
// The caller passes the new frame in di and that address in dx. It also passes its own
// instruction in cx, so that a callee without room can simply return to Go.
func (t *translator) link(frame x86.Reg) (address, caller x86.Mem) {
	return at(frame, len(t.f.Frame)-ir.LinkSize), at(frame, len(t.f.Frame)-ir.LinkSize+1)
}

func (t *translator) function() {
	switch in := t.in; in.Op {
	case code.NewCell:
		t.pack(ax, word.CellKind, 1, []x86.Operand{imm(word.Unbound), t.value(in.B)}[in.Mode])
		t.result(ax)
	case code.Load:
		t.Mov(ax, slot(in.B))
		t.offset(ax, ax)
		t.Mov(ax, inHeap(ax, 0))
		t.Cmp(ax, imm(word.Unbound))
		t.JumpIf(x86.Equal, t.slow)
		t.result(ax)
	case code.Store:
		t.Mov(ax, slot(in.A))
		if in.Mode == 1 {
			t.Jump(t.slow)
		}
		t.offset(ax, ax)
		t.Cmp(ax, heapFloor)
		t.JumpIf(x86.Less, t.slow)
		t.Mov(inHeap(ax, 0), t.value(in.B))
		t.goTo(in.Next)
	case code.Func:
		f := t.Functions[in.Index]
		if len(in.Regs) > len(f.Cells) { // it has defaults
			t.Jump(t.slow)
			return
		}
		t.pack(ax, word.FunctionKind, in.Index, append(t.values(in.Regs), slices.Repeat([]x86.Operand{imm(word.Unbound)}, f.Named)...)...)
		t.result(ax)
	case code.Call, code.Apply:
		t.call()
	case code.Return, code.Yield:
		t.leave()
	}
}

// maxCallees is how many functions a call of a variable is tested for.
const maxCallees = 16

func (t *translator) call() {
	in, fn := t.in, t.constant(t.in.B)
	if in.Op == code.Call && fn.Is(word.ObjectKind) && t.construct(t.Classes[fn.Length()]) {
		return
	}
	if in.Name == "sorted" && len(in.Regs) == 2 && slices.Equal(in.Keywords, []string{"reverse"}) && t.constant(in.Regs[1]) == word.True {
		t.sorted(x86.Less)
		return
	}
	if fn.Is(word.FunctionKind) && t.Functions[fn.Length()].Variadic && in.Keywords == nil {
		t.callVariadic(fn.Length())
		return
	}
	var callees []int
	for i, f := range slices.Backward(t.Functions) { // inner functions first
		if in.Op == code.Call && f.Arity == len(in.Regs) && in.Keywords == nil && (fn == word.Unbound || uint32(fn) == uint32(word.Ref(word.FunctionKind, 0, i))) {
			callees = append(callees, i)
		}
	}
	if callees == nil {
		t.Jump(t.slow)
		return
	}
	t.load(ax, in.B, word.FunctionKind, t.slow)
	t.callWith(t.values(in.Regs), callees[:min(len(callees), maxCallees)]...)
}

// callVariadic is Call or Apply for a known function whose last parameter is *args.
func (t *translator) callVariadic(index int) {
	f := t.Functions[index]
	if in := t.in; in.Op == code.Call {
		t.pack(ax, word.TupleKind, len(in.Regs), t.values(in.Regs)...)
	} else {
		t.items(in.Regs[1])
		t.Test(dx, dx) // the dicts of keywords
		t.JumpIf(x86.NotZero, t.slow)
		t.Mov(ax, slot(in.Regs[0]))
		t.toArray(ax, t.slow)
	}
	t.Mov(r8, ax)
	t.span(r8, dx)
	t.Cmp(dx, imm(f.Positional))
	t.JumpIf(x86.Less, t.slow)
	t.Add(ax, imm(word.Ref(0, f.Positional, 0)-word.Ref(0, 0, f.Positional)))
	t.normalize()
	t.Mov(r9, ax)
	t.Mov(ax, t.value(t.in.B))
	var args []x86.Operand
	for i := range f.Positional {
		args = append(args, at(r8, i))
	}
	t.callWith(append(args, r9), index)
}

// callWith ends an instruction by calling the function in ax, if it is one of the callees.
func (t *translator) callWith(args []x86.Operand, callees ...int) {
	t.Mov(di, stackTop)
	t.Shl(di, imm(3))
	t.Add(di, stackAddress)
	for i, v := range args { // within the stack's slack
		t.Mov(at(di, i), v)
	}
	if !t.f.Hidden {
		t.Mov(lastEntry, imm(t.in.ID))
	}
	t.jumpAndLink(func() {
		for _, i := range callees {
			t.Cmp32(ax, imm(word.Ref(word.FunctionKind, 0, i)))
			t.JumpIf(x86.Equal, t.prologues[i])
		}
		t.Jump(t.slow)
	})
	t.result(ax)
}

// jumpAndLink writes a jump to a callee, which comes back after it.
func (t *translator) jumpAndLink(jump func()) {
	back := t.NewLabel()
	t.Mov(cx, imm(t.in.ID))
	t.Address(dx, back)
	jump()
	t.Place(back)
}

// reserveStack counts a call that takes n words of the stack, or jumps if the fuel or the stack has run out.
func (t *translator) reserveStack(n int, otherwise x86.Label) {
	t.Sub(fuelLeft, imm(1))
	t.JumpIf(x86.Negative, otherwise)
	t.Mov(si, stackTop)
	t.Add(si, imm(n))
	t.Cmp(si, stackLength)
	t.JumpIf(x86.Above, otherwise)
	t.Mov(stackTop, si)
}

// enter links the frame in di to the present one, and goes on in it.
func (t *translator) enter(in *ir.Instr) {
	address, caller := t.link(di)
	t.Mov(address, dx)
	t.Mov(caller, frameBase)
	t.Mov(frameBase, di)
	t.goTo(in)
}

// prologue starts a call of the function in ax, whose arguments are in place.
func (t *translator) prologue(index int) {
	f := t.f
	t.slow = t.cold(t.Return)
	t.Place(t.prologues[index])
	if f.Arity < 0 && !f.Variadic {
		return
	}
	if f.Yields {
		t.alloc(r8, imm(1+len(f.Frame)))
		t.Mov(inHeap(r8, 0), imm(f.Entry.ID))
		for i := range f.Params {
			t.Mov(inHeap(r8, 1+i), at(di, i))
		}
		t.Lea(di, inHeap(r8, 1))
	} else {
		t.reserveStack(len(f.Frame), t.slow)
	}
	for reg, w := range f.Frame[:f.Variables] { // others are written before they are read
		isCheck := func(in *ir.Instr) bool { return in.Op == code.Check && int(in.A) == reg }
		if w != word.Unbound || reg >= len(f.Params) && slices.ContainsFunc(f.Instrs, isCheck) {
			t.Mov(at(di, reg), imm(w))
		}
	}
	t.offset(ax, ax)
	for i, reg := range f.Cells {
		t.Mov(at(di, int(reg)), inHeap(ax, i))
	}
	if !f.Yields {
		t.enter(f.Entry)
		return
	}
	address, _ := t.link(di)
	t.Mov(address, imm(0))
	t.Mov(ax, r8)
	t.ref(ax, word.GeneratorKind, index)
	t.JumpTo(dx)
}

// resumeAny goes on with the generator whose frame is in di. See the arena's resume.
func (t *translator) resumeAny() {
	refuse := t.cold(t.Return)
	t.Place(t.resume)
	t.Mov(ax, at(di, -1))
	for _, t.f = range t.Functions {
		var stops []*ir.Instr
		if t.f.Yields {
			stops = append(stops, t.f.Entry)
		}
		for _, in := range t.f.Instrs {
			if in.Op == code.Yield {
				stops = append(stops, in.Next)
			}
		}
		for _, in := range stops {
			t.Cmp(ax, imm(in.ID))
			t.JumpIf(x86.Equal, t.cold(func() {
				t.reserveStack(word.GeneratorDepth, refuse)
				t.Mov(at(di, -1), imm(word.Running))
				t.enter(in)
			}))
		}
	}
	t.Return()
}

// leave is Return or Yield.
func (t *translator) leave() {
	in := t.in
	size := len(t.f.Frame)
	address, caller := t.link(frameBase)
	t.Mov(dx, address)
	t.Test(dx, dx)
	t.JumpIf(x86.Zero, t.slow)
	t.Mov(ax, t.value(in.B))
	if t.f.Yields {
		state := imm(word.Ended)
		if in.Op == code.Yield {
			state = imm(in.Next.ID)
		} else {
			t.Mov(ax, imm(word.Unbound))
		}
		t.Mov(at(frameBase, -1), state)
		t.Mov(address, imm(0))
		size = word.GeneratorDepth
	}
	t.Sub(stackTop, imm(size))
	t.Mov(frameBase, caller)
	t.JumpTo(dx)
}
