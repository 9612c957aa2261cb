package jit

import (
	"hypergame/kernel/internal/cell/arena/jit/x86"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
)

// Wide ints and floats would make every template of arithmetic long, so each operation on them
// is one routine, which all instructions share. It takes its operands in ax and cx and where to go
// on in dx. It gives its result in ax, or unbound for a case that it leaves to Go.

// callRoutine sets ax to the result of an operation on the instruction's two operands. For Lt that
// is the sign of their difference, as an int.
func (t *translator) callRoutine(op code.Op, x, y x86.Operand) {
	routine, written := t.routines[op]
	if !written {
		routine = t.cold(func() { t.routine(op) })
		t.routines[op] = routine
	}
	back := t.NewLabel()
	t.Mov(ax, x)
	t.Mov(cx, y)
	t.Address(dx, back)
	t.Jump(routine)
	t.Place(back)
	t.Cmp(ax, imm(word.Unbound))
	t.JumpIf(x86.Equal, t.slow)
}

func (t *translator) routine(op code.Op) {
	t.slow = t.cold(func() {
		t.Mov(ax, imm(word.Unbound))
		t.JumpTo(dx)
	})
	switch op {
	case code.Add, code.Sub:
		floats := t.cold(func() { t.floatRoutine(op) })
		for _, x := range []x86.Reg{ax, cx} {
			t.Cmp8(x, imm(word.FloatKind))
			t.JumpIf(x86.Equal, floats)
		}
		t.wideRoutine(op)
	case code.Mul, code.Div, code.Lt:
		t.floatRoutine(op)
	default:
		t.wideRoutine(op)
	}
}

// limbs are the registers of a wide int.
type limbs [3]x86.Reg

// widen turns the int in the first register into a wide one.
func (t *translator) widen(x limbs) {
	done := t.NewLabel()
	t.Test(x[0], imm(1))
	t.when(x86.Zero, func() {
		t.Sar(x[0], imm(1))
		t.Mov(x[1], x[0])
		t.Sar(x[1], imm(63))
		t.Mov(x[2], x[1])
		t.Jump(done)
	})
	t.unless(x[0], word.WideKind, t.slow)
	t.offset(x[0], x[0])
	for i := len(x) - 1; i >= 0; i-- {
		t.Mov(x[i], inHeap(x[0], i))
	}
	t.Place(done)
}

func (t *translator) wideRoutine(op code.Op) {
	x := limbs{ax, si, di}
	y := limbs{cx, r8, r9}
	combine := func(lowest, others func(x, y x86.Operand)) {
		t.widen(y)
		lowest(x[0], y[0])
		others(x[1], y[1])
		others(x[2], y[2])
		t.JumpIf(x86.Overflow, t.slow)
	}
	t.widen(x)
	switch op {
	case code.Add:
		combine(t.Add, t.AddCarry)
	case code.Sub:
		combine(t.Sub, t.SubBorrow)
	case code.And:
		combine(t.And, t.And)
	case code.Or:
		combine(t.Or, t.Or)
	case code.Xor:
		combine(t.Xor, t.Xor)
	default:
		t.shiftWide(op, x)
	}
	// This is what the arena's NewInt does.
	large := t.NewLabel()
	t.Mov(cx, x[0])
	t.Sar(cx, imm(62))
	for _, limb := range x[1:] {
		t.Cmp(cx, limb)
		t.JumpIf(x86.NotEqual, large)
	}
	t.Add(cx, imm(1))
	t.Cmp(cx, imm(1))
	t.JumpIf(x86.Above, large)
	t.Add(ax, ax)
	t.JumpTo(dx)
	t.Place(large)
	t.pack(ax, word.WideKind, 0, x[0], x[1], x[2])
	t.JumpTo(dx)
}

// shiftWide shifts by the int in cx, if that is below 128.
func (t *translator) shiftWide(op code.Op, x limbs) {
	t.Test(cx, imm(^word.Int(127)))
	t.JumpIf(x86.NotZero, t.slow)
	t.Sar(cx, imm(1))
	t.Test(cx, imm(64))
	if op == code.Shr {
		t.when(x86.NotZero, func() {
			t.Mov(x[0], x[1])
			t.Mov(x[1], x[2])
			t.Sar(x[2], imm(63))
		})
		t.ShrFrom(x[0], x[1])
		t.ShrFrom(x[1], x[2])
		t.Sar(x[2], cx)
		return
	}
	t.when(x86.NotZero, func() {
		t.Cmp(x[1], x[2])
		t.JumpIf(x86.NotEqual, t.slow)
		t.Mov(x[1], x[0])
		t.Mov(x[0], imm(0))
	})
	t.Lea(r11, plus(x[2], 1)) // nothing is lost if the highest limb is only a sign
	t.Cmp(r11, imm(1))
	t.JumpIf(x86.Above, t.slow)
	t.ShlFrom(x[2], x[1])
	t.ShlFrom(x[1], x[0])
	t.Shl(x[0], cx)
}

// asFloat is the template of the arena's asFloat for a float or an int. It changes x.
func (t *translator) asFloat(to x86.FloatReg, x x86.Reg) {
	done := t.NewLabel()
	t.Cmp8(x, imm(word.FloatKind))
	t.when(x86.Equal, func() {
		t.offset(x, x)
		t.FloatOfBits(to, inHeap(x, 0))
		t.Jump(done)
	})
	t.unless(x, word.IntKind, t.slow)
	t.Mov(r11, imm(word.ExactInts))
	t.Add(r11, x)
	t.Shr(r11, imm(54))
	t.JumpIf(x86.NotZero, t.slow)
	t.Sar(x, imm(1))
	t.FloatOfInt(to, x)
	t.Place(done)
}

func (t *translator) floatRoutine(op code.Op) {
	if op == code.Mul { // two ints, whose product has overflowed, are no floats
		t.Mov(r11, ax)
		t.Or(r11, cx)
		t.Test(r11, imm(1))
		t.JumpIf(x86.Zero, t.slow)
	}
	t.asFloat(x86.X0, ax)
	t.asFloat(x86.X1, cx)
	switch op {
	case code.Add:
		t.FloatAdd(x86.X0, x86.X1)
	case code.Sub:
		t.FloatSub(x86.X0, x86.X1)
	case code.Mul:
		t.FloatMul(x86.X0, x86.X1)
	case code.Div:
		t.BitsOfFloat(cx, x86.X1)
		t.Add(cx, cx) // which drops the sign
		t.JumpIf(x86.Zero, t.slow)
		t.FloatDiv(x86.X0, x86.X1)
	default:
		t.FloatCmp(x86.X0, x86.X1)
		t.JumpIf(x86.Unordered, t.slow)
		t.Mov(ax, imm(0))
		t.Mov(cx, imm(word.Int(1)))
		t.MovIf(x86.Above, ax, cx)
		t.Mov(cx, imm(word.Int(-1)))
		t.MovIf(x86.Below, ax, cx)
		t.JumpTo(dx)
		return
	}
	t.BitsOfFloat(cx, x86.X0)
	t.pack(ax, word.FloatKind, 0, cx)
	t.JumpTo(dx)
}

// squareRootResult ends an instruction with the square root of ax.
func (t *translator) squareRootResult() {
	t.asFloat(x86.X0, ax)
	t.FloatSqrt(x86.X0)
	t.FloatCmp(x86.X0, x86.X0)
	t.JumpIf(x86.Unordered, t.slow)
	t.BitsOfFloat(cx, x86.X0)
	t.pack(ax, word.FloatKind, 0, cx)
	t.result(ax)
}
