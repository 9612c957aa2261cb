package fast

import (
	"slices"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/x86"
)

// Machine code calls a function, or resumes a generator, without Go and without the
// processor's stack. The frame's last two words link it to its caller: where that goes on,
// with the result in ax, and its frame. The first is 0 if the caller is Go.
//
// The caller passes the new frame in di and where to go on in dx. It also passes its own
// instruction in cx, so that a callee without room can simply return to Go.
const linkSize = 2

func (t *translator) link(frame x86.Reg) (address, caller x86.Mem) {
	return at(frame, len(t.f.frame)-linkSize), at(frame, len(t.f.frame)-linkSize+1)
}

func (t *translator) function() {
	switch in := t.in; in.op {
	case code.NewCell:
		t.pack(ax, cellKind, 1, []x86.Operand{imm(unbound), t.value(in.b)}[in.mode])
		t.give(ax)
	case code.Load:
		t.Mov(ax, slot(in.b))
		t.offset(ax, ax)
		t.Mov(ax, inHeap(ax, 0))
		t.Cmp(ax, imm(unbound))
		t.JumpIf(x86.Equal, t.slow)
		t.give(ax)
	case code.Store:
		t.Mov(ax, slot(in.a))
		if in.mode == 1 {
			t.Jump(t.slow)
		}
		t.offset(ax, ax)
		t.Cmp(ax, heapFloor)
		t.JumpIf(x86.Less, t.slow)
		t.Mov(inHeap(ax, 0), t.value(in.b))
		t.goTo(in.next)
	case code.Func:
		f := t.functions[in.index]
		if len(in.regs) > len(f.cells) { // it has defaults
			t.Jump(t.slow)
			return
		}
		t.pack(ax, functionKind, in.index, append(t.values(in.regs), slices.Repeat([]x86.Operand{imm(unbound)}, f.Named)...)...)
		t.give(ax)
	case code.Call, code.Apply:
		t.call()
	case code.Return, code.Yield:
		t.leave()
	}
}

// maxCallees is how many functions a call of a variable is tested for.
const maxCallees = 16

func (t *translator) call() {
	in, fn := t.in, t.constant(t.in.b)
	if in.op == code.Call && fn.is(objectKind) && t.construct(t.classes[fn.length()]) {
		return
	}
	if fn.is(functionKind) && t.functions[fn.length()].variadic && in.keywords == nil {
		t.callVariadic(fn.length())
		return
	}
	var callees []int
	for i, f := range slices.Backward(t.functions) { // inner functions first
		if in.op == code.Call && f.simple == len(in.regs) && in.keywords == nil && (fn == unbound || uint32(fn) == uint32(ref(functionKind, 0, i))) {
			callees = append(callees, i)
		}
	}
	if callees == nil {
		t.Jump(t.slow)
		return
	}
	t.load(ax, in.b, functionKind, t.slow)
	t.pass(t.values(in.regs), callees[:min(len(callees), maxCallees)]...)
}

// callVariadic is Call or Apply for a known function whose last parameter is *args.
func (t *translator) callVariadic(index int) {
	f := t.functions[index]
	if in := t.in; in.op == code.Call {
		t.pack(ax, tupleKind, len(in.regs), t.values(in.regs)...)
	} else {
		t.items(in.regs[1])
		t.Test(dx, dx) // the dicts of keywords
		t.JumpIf(x86.NotZero, t.slow)
		t.Mov(ax, slot(in.regs[0]))
		t.array(ax, t.slow)
	}
	t.Mov(r8, ax)
	t.span(r8, dx)
	t.Cmp(dx, imm(f.Positional))
	t.JumpIf(x86.Less, t.slow)
	t.Add(ax, imm(ref(0, f.Positional, 0)-ref(0, 0, f.Positional)))
	t.finish()
	t.Mov(r9, ax)
	t.Mov(ax, t.value(t.in.b))
	var args []x86.Operand
	for i := range f.Positional {
		args = append(args, at(r8, i))
	}
	t.pass(append(args, r9), index)
}

// pass ends an instruction by calling the function in ax, if it is one of the callees.
func (t *translator) pass(args []x86.Operand, callees ...int) {
	t.Mov(di, stackTop)
	t.Shl(di, imm(3))
	t.Add(di, stackAddress)
	for i, v := range args { // within the stack's slack
		t.Mov(at(di, i), v)
	}
	if !t.f.hidden {
		t.Mov(lastEntry, imm(t.in.id))
	}
	t.transfer(func() {
		for _, i := range callees {
			t.Cmp32(ax, imm(ref(functionKind, 0, i)))
			t.JumpIf(x86.Equal, t.prologues[i])
		}
		t.Jump(t.slow)
	})
	t.give(ax)
}

// transfer writes a jump to a callee, which comes back after it.
func (t *translator) transfer(jump func()) {
	back := t.NewLabel()
	t.Mov(cx, imm(t.in.id))
	t.Address(dx, back)
	jump()
	t.Place(back)
}

// deepen counts a call that takes n words of the stack, or jumps if it must not go on.
func (t *translator) deepen(n int, otherwise x86.Label) {
	t.Sub(fuelLeft, imm(1))
	t.JumpIf(x86.Negative, otherwise)
	t.Mov(si, stackTop)
	t.Add(si, imm(n))
	t.Cmp(si, stackLength)
	t.JumpIf(x86.Above, otherwise)
	t.Mov(stackTop, si)
}

// enter links the frame in di to the present one, and goes on in it.
func (t *translator) enter(in *instr) {
	address, caller := t.link(di)
	t.Mov(address, dx)
	t.Mov(caller, frameBase)
	t.Mov(frameBase, di)
	t.goTo(in)
}

// prologue starts a call of the function in ax, whose arguments are in place.
func (t *translator) prologue(index int) {
	f := t.f
	t.slow = t.rarely(t.Return)
	t.Place(t.prologues[index])
	if f.simple < 0 && !f.variadic {
		return
	}
	if f.Yields {
		t.alloc(r8, imm(1+len(f.frame)))
		t.Mov(inHeap(r8, 0), imm(f.entry.id))
		for i := range f.Params {
			t.Mov(inHeap(r8, 1+i), at(di, i))
		}
		t.Lea(di, inHeap(r8, 1))
	} else {
		t.deepen(len(f.frame), t.slow)
	}
	for reg, w := range f.frame[:f.variables] { // others are written before they are read
		isCheck := func(in *instr) bool { return in.op == code.Check && int(in.a) == reg }
		if w != unbound || reg >= len(f.Params) && slices.ContainsFunc(f.instrs, isCheck) {
			t.Mov(at(di, reg), imm(w))
		}
	}
	t.offset(ax, ax)
	for i, reg := range f.cells {
		t.Mov(at(di, int(reg)), inHeap(ax, i))
	}
	if !f.Yields {
		t.enter(f.entry)
		return
	}
	address, _ := t.link(di)
	t.Mov(address, imm(0))
	t.Mov(ax, r8)
	t.ref(ax, generatorKind, index)
	t.JumpTo(dx)
}

// resumeAny goes on with the generator whose frame is in di. See [machine.resume].
func (t *translator) resumeAny() {
	refuse := t.rarely(t.Return)
	t.Place(t.resume)
	t.Mov(ax, at(di, -1))
	for _, t.f = range t.functions {
		var stops []*instr
		if t.f.Yields {
			stops = append(stops, t.f.entry)
		}
		for _, in := range t.f.instrs {
			if in.op == code.Yield {
				stops = append(stops, in.next)
			}
		}
		for _, in := range stops {
			t.Cmp(ax, imm(in.id))
			t.JumpIf(x86.Equal, t.rarely(func() {
				t.deepen(generatorDepth, refuse)
				t.Mov(at(di, -1), imm(running))
				t.enter(in)
			}))
		}
	}
	t.Return()
}

// leave is Return or Yield.
func (t *translator) leave() {
	in := t.in
	size := len(t.f.frame)
	address, caller := t.link(frameBase)
	t.Mov(dx, address)
	t.Test(dx, dx)
	t.JumpIf(x86.Zero, t.slow)
	t.Mov(ax, t.value(in.b))
	if t.f.Yields {
		state := imm(ended)
		if in.op == code.Yield {
			state = imm(in.next.id)
		} else {
			t.Mov(ax, imm(unbound))
		}
		t.Mov(at(frameBase, -1), state)
		t.Mov(address, imm(0))
		size = generatorDepth
	}
	t.Sub(stackTop, imm(size))
	t.Mov(frameBase, caller)
	t.JumpTo(dx)
}
