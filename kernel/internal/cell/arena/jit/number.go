package jit

import (
	"math/bits"

	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/jit/x86"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
)

func (t *translator) arithmetic() {
	in := t.in
	other := t.cold(t.otherArithmetic)
	if in.Op == code.Div {
		t.Jump(other)
		return
	}
	t.load(ax, in.B, word.IntKind, other)
	if in.Op != code.Neg && in.Op != code.Invert {
		t.load(cx, in.C, word.IntKind, other)
	}
	switch in.Op {
	case code.Add:
		t.Add(ax, cx)
	case code.Sub:
		t.Sub(ax, cx)
	case code.Neg:
		t.Neg(ax)
	case code.Pow:
		t.Cmp(cx, imm(word.Int(2)))
		t.JumpIf(x86.NotEqual, t.slow)
		t.Mov(cx, ax)
		fallthrough
	case code.Mul:
		t.Sar(cx, imm(1))
		t.Mul(ax, cx)
	default:
		t.result(t.bitwiseOrDivision(other))
		return
	}
	t.JumpIf(x86.Overflow, other)
	t.result(ax)
}

// otherArithmetic is for operands or results that are no small ints.
func (t *translator) otherArithmetic() {
	op := t.in.Op
	x := t.value(t.in.B)
	y := t.value(t.in.C)
	switch op {
	case code.FloorDiv, code.Mod, code.Pow:
		t.Jump(t.slow)
		return
	case code.Neg: // of a float it is not 0 - x, whose zero has no sign
		t.Mov(ax, x)
		t.unless(ax, word.WideKind, t.slow)
		op, x, y = code.Sub, imm(0), x
	case code.Invert: // of a bool it is an error
		t.Mov(ax, x)
		t.unless(ax, word.WideKind, t.slow)
		op = code.Xor
		y = imm(word.Int(-1))
	case code.Add:
		if t.constant(t.in.C)&1 != 0 {
			numbers := t.NewLabel()
			t.Mov(ax, x)
			t.unlessWithin(ax, word.PointKind, word.ListKind, numbers)
			t.concatenate()
			t.Place(numbers)
		}
	}
	t.callRoutine(op, x, y)
	t.result(ax)
}

// bitwiseOrDivision does on ax and cx the operations that set no flag for overflow.
func (t *translator) bitwiseOrDivision(overflow x86.Label) (result x86.Reg) {
	switch op := t.in.Op; op {
	case code.And:
		t.And(ax, cx)
	case code.Or:
		t.Or(ax, cx)
	case code.Xor:
		t.Xor(ax, cx)
	case code.Invert:
		t.Xor(ax, imm(^1))
	case code.FloorDiv, code.Mod:
		t.divide(t.constant(t.in.C))
		if op == code.Mod {
			return dx
		}
	case code.Shl, code.Shr:
		t.Sar(cx, imm(1))
		t.Cmp(cx, imm(63))
		t.JumpIf(x86.Above, overflow)
		if op == code.Shr {
			t.Sar(ax, cx)
			t.And(ax, imm(^1))
			break
		}
		t.Mov(si, ax)
		t.Shl(ax, cx)
		t.Mov(dx, ax)
		t.Sar(dx, cx)
		t.Cmp(dx, si)
		t.JumpIf(x86.NotEqual, overflow)
	}
	return ax
}

// divide sets ax and dx to divmod(ax, cx), if cx is positive. It may be a known
// constant. This changes si.
func (t *translator) divide(known word.Word) {
	if known > 0 && known&1 == 0 && known&(known-1) == 0 {
		t.Mov(dx, ax)
		t.And(dx, imm(known-1))
		t.Sar(ax, imm(bits.TrailingZeros64(uint64(known))))
	} else {
		t.Test(cx, cx)
		t.JumpIf(x86.NotGreater, t.slow)
		t.Div(cx)
		t.Mov(si, dx) // a negative remainder means that it rounded up
		t.Sar(si, imm(63))
		t.Add(ax, si)
		t.And(si, cx)
		t.Add(dx, si)
	}
	t.Add(ax, ax)
}

// alike jumps unless x and y are [word.Alike].
func (t *translator) alike(x, y x86.Reg, otherwise x86.Label) {
	t.Mov(r11, x)
	t.Or(r11, y)
	t.Test(r11, imm(1))
	t.when(x86.NotZero, func() {
		t.Cmp8(x, y)
		t.JumpIf(x86.NotEqual, otherwise)
		t.Sub(r11, imm(word.BoolKind))
		t.Cmp8(r11, imm(word.CharKind-word.BoolKind))
		t.JumpIf(x86.Above, otherwise)
	})
}

var conditions = map[code.Op]x86.Cond{
	code.Eq: x86.Equal, ir.Same: x86.Equal, code.Lt: x86.Less, code.Le: x86.NotGreater, code.Gt: x86.Greater, code.Ge: x86.NotLess,
	code.Least: x86.Greater, code.Greatest: x86.Less, // when the second is the result
}

func (t *translator) comparison() {
	in := t.in
	other := t.cold(t.otherComparison)
	if t.constant(in.B)&t.constant(in.C)&1 == 0 {
		t.load(ax, in.B, word.IntKind, other)
		t.load(cx, in.C, word.IntKind, other)
	} else {
		t.Mov(ax, t.value(in.B))
		t.Mov(cx, t.value(in.C))
		t.alike(ax, cx, other)
	}
	t.Cmp(ax, cx)
	if in.Op != code.Least && in.Op != code.Greatest {
		t.branch(conditions[in.Op])
		return
	}
	t.MovIf(conditions[in.Op], ax, cx)
	t.result(ax)
}

// otherComparison is for operands that are not alike.
func (t *translator) otherComparison() {
	in := t.in
	x, y := t.value(in.B), t.value(in.C)
	if in.Op == code.Least || in.Op == code.Greatest {
		t.Jump(t.slow)
		return
	}
	if conditions[in.Op] != x86.Equal {
		t.callRoutine(code.Lt, x, y)
		t.Cmp(ax, imm(0))
		t.branch(conditions[in.Op])
		return
	}
	t.Mov(ax, x)
	t.Mov(cx, y)
	// None, or a member of an enum, equals no other word of the kinds up to TupleKind.
	arrays := t.NewLabel()
	t.unlessWithin(ax, word.ObjectKind, word.NoneKind, arrays)
	t.Test(cx, imm(1))
	t.when(x86.NotZero, func() {
		t.Cmp8(cx, imm(word.TupleKind))
		t.JumpIf(x86.Above, t.slow)
	})
	t.Cmp(ax, cx)
	t.branch(x86.Equal)
	t.Place(arrays)
	t.equalArrays()
}

// equalArrays is Eq for two strings or two tuples in ax and cx, if their items are alike.
func (t *translator) equalArrays() {
	holds := t.starts[t.in.Target.ID]
	fails := t.starts[t.in.Next.ID]
	t.Cmp8(ax, cx)
	t.JumpIf(x86.NotEqual, t.slow)
	t.Cmp8(ax, imm(word.TextKind))
	t.when(x86.NotEqual, func() { t.unless(ax, word.TupleKind, t.slow) })
	t.Cmp32(ax, cx)
	t.JumpIf(x86.NotEqual, fails)
	t.Mov(si, ax)
	t.Mov(di, cx)
	t.span(si, dx)
	t.span(di, dx)
	t.each(ax, func() {
		t.Mov(cx, at(di, 0))
		t.Add(di, imm(8))
		t.Cmp(ax, cx)
		t.when(x86.NotEqual, func() {
			t.alike(ax, cx, t.slow)
			t.Jump(fails)
		})
	})
	t.Jump(holds)
}

func (t *translator) test() {
	switch in := t.in; in.Op {
	case code.In:
		t.contains()
	case code.True:
		t.Mov(ax, t.value(in.B))
		t.truth(ax)
		t.branch(x86.NotZero)
	default:
		t.Mov(ax, t.value(in.C))
		if !t.constant(in.C).Within(word.ObjectKind, word.BoolKind) {
			t.unlessWithin(ax, word.ObjectKind, word.BoolKind, t.slow)
		}
		t.Cmp(ax, t.value(in.B))
		t.branch(x86.Equal)
	}
}

// truth sets the flags to NotZero if x is true. It changes r9 and r10.
func (t *translator) truth(x x86.Reg) {
	done := t.NewLabel()
	t.Test(x, imm(1))
	t.JumpIf(x86.Zero, done)
	t.unless(x, word.BoolKind, t.cold(func() {
		t.Cmp8(x, imm(word.WideKind)) // which is not zero, nor is its word
		t.JumpIf(x86.Equal, done)
		t.toLength(x)
		t.Jump(done)
	}))
	t.offset(x, x)
	t.Place(done)
	t.Test(x, x)
}
