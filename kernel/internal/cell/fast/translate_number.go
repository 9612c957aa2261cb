package fast

import (
	"math/bits"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/x86"
)

func (t *translator) arithmetic() {
	in := t.in
	other := t.rarely(t.otherArithmetic)
	if in.op == code.Div {
		t.Jump(other)
		return
	}
	t.load(ax, in.b, intKind, other)
	if in.op != code.Neg && in.op != code.Invert {
		t.load(cx, in.c, intKind, other)
	}
	switch in.op {
	case code.Add:
		t.Add(ax, cx)
	case code.Sub:
		t.Sub(ax, cx)
	case code.Neg:
		t.Neg(ax)
	case code.Pow:
		t.Cmp(cx, imm(integer(2)))
		t.JumpIf(x86.NotEqual, t.slow)
		t.Mov(cx, ax)
		fallthrough
	case code.Mul:
		t.Sar(cx, imm(1))
		t.Mul(ax, cx)
	default:
		t.give(t.exact(other))
		return
	}
	t.JumpIf(x86.Overflow, other)
	t.give(ax)
}

// otherArithmetic is for operands or results that are no small ints.
func (t *translator) otherArithmetic() {
	op := t.in.op
	x := t.value(t.in.b)
	y := t.value(t.in.c)
	switch op {
	case code.FloorDiv, code.Mod, code.Pow:
		t.Jump(t.slow)
		return
	case code.Neg: // of a float it is not 0 - x, whose zero has no sign
		t.Mov(ax, x)
		t.unless(ax, wideKind, t.slow)
		op, x, y = code.Sub, imm(0), x
	case code.Invert:
		op = code.Xor
		y = imm(integer(-1))
	case code.Add:
		if t.constant(t.in.c)&1 != 0 {
			numbers := t.NewLabel()
			t.Mov(ax, x)
			t.unlessWithin(ax, pointKind, listKind, numbers)
			t.concatenate()
			t.Place(numbers)
		}
	}
	t.callRoutine(op, x, y)
	t.give(ax)
}

// exact does on ax and cx the operations that set no flag for overflow.
func (t *translator) exact(overflow x86.Label) (result x86.Reg) {
	switch op := t.in.op; op {
	case code.And:
		t.And(ax, cx)
	case code.Or:
		t.Or(ax, cx)
	case code.Xor:
		t.Xor(ax, cx)
	case code.Invert:
		t.Xor(ax, imm(^1))
	case code.FloorDiv, code.Mod:
		t.divide(t.constant(t.in.c))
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
func (t *translator) divide(known word) {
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

// alike jumps unless x and y are [alike].
func (t *translator) alike(x, y x86.Reg, otherwise x86.Label) {
	t.Mov(r11, x)
	t.Or(r11, y)
	t.Test(r11, imm(1))
	t.when(x86.NotZero, func() {
		t.Cmp8(x, y)
		t.JumpIf(x86.NotEqual, otherwise)
		t.Sub(r11, imm(boolKind))
		t.Cmp8(r11, imm(charKind-boolKind))
		t.JumpIf(x86.Above, otherwise)
	})
}

var conditions = map[code.Op]x86.Cond{
	code.Eq: x86.Equal, opSame: x86.Equal, code.Lt: x86.Less, code.Le: x86.NotGreater, code.Gt: x86.Greater, code.Ge: x86.NotLess,
	code.Least: x86.Greater, code.Greatest: x86.Less, // when the second is the result
}

func (t *translator) comparison() {
	in := t.in
	other := t.rarely(t.otherComparison)
	if t.constant(in.b)&t.constant(in.c)&1 == 0 {
		t.load(ax, in.b, intKind, other)
		t.load(cx, in.c, intKind, other)
	} else {
		t.Mov(ax, t.value(in.b))
		t.Mov(cx, t.value(in.c))
		t.alike(ax, cx, other)
	}
	t.Cmp(ax, cx)
	if in.op != code.Least && in.op != code.Greatest {
		t.branch(conditions[in.op])
		return
	}
	t.MovIf(conditions[in.op], ax, cx)
	t.give(ax)
}

// otherComparison is for operands that are not alike.
func (t *translator) otherComparison() {
	in := t.in
	x, y := t.value(in.b), t.value(in.c)
	if in.op == code.Least || in.op == code.Greatest {
		t.Jump(t.slow)
		return
	}
	if conditions[in.op] != x86.Equal {
		t.callRoutine(code.Lt, x, y)
		t.Cmp(ax, imm(0))
		t.branch(conditions[in.op])
		return
	}
	t.Mov(ax, x)
	t.Mov(cx, y)
	// None, or a member of an enum, equals no other value up to a tuple.
	arrays := t.NewLabel()
	t.unlessWithin(ax, objectKind, noneKind, arrays)
	t.Test(cx, imm(1))
	t.when(x86.NotZero, func() {
		t.Cmp8(cx, imm(tupleKind))
		t.JumpIf(x86.Above, t.slow)
	})
	t.Cmp(ax, cx)
	t.branch(x86.Equal)
	t.Place(arrays)
	t.equalArrays()
}

// equalArrays is Eq for two strings or two tuples in ax and cx, if their items are alike.
func (t *translator) equalArrays() {
	holds := t.starts[t.in.target.id]
	fails := t.starts[t.in.next.id]
	t.Cmp8(ax, cx)
	t.JumpIf(x86.NotEqual, t.slow)
	t.Cmp8(ax, imm(textKind))
	t.when(x86.NotEqual, func() { t.unless(ax, tupleKind, t.slow) })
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
	switch in := t.in; in.op {
	case code.In:
		t.contains()
	case code.True:
		t.Mov(ax, t.value(in.b))
		t.truth(ax)
		t.branch(x86.NotZero)
	default:
		t.Mov(ax, t.value(in.c))
		if !t.constant(in.c).within(objectKind, boolKind) {
			t.unlessWithin(ax, objectKind, boolKind, t.slow)
		}
		t.Cmp(ax, t.value(in.b))
		t.branch(x86.Equal)
	}
}

// truth sets the flags to NotZero if x is true. It changes r9 and r10.
func (t *translator) truth(x x86.Reg) {
	done := t.NewLabel()
	t.Test(x, imm(1))
	t.JumpIf(x86.Zero, done)
	t.unless(x, boolKind, t.rarely(func() {
		t.Cmp8(x, imm(wideKind)) // which is not zero, nor is its word
		t.JumpIf(x86.Equal, done)
		t.size(x)
		t.Jump(done)
	}))
	t.offset(x, x)
	t.Place(done)
	t.Test(x, x)
}
