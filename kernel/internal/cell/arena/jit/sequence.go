package jit

import (
	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/jit/x86"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
)

// sequenceResult ends an instruction with a new array, as a value of the type of another.
func (t *translator) sequenceResult(reg uint8) {
	t.Mov(cx, t.value(reg))
	t.Cmp8(cx, imm(word.ListKind))
	t.when(x86.Equal, func() {
		t.toList()
		t.result(ax)
	})
	t.isText(cx)
	t.when(x86.NotAbove, func() { t.Sub(ax, imm(word.TupleKind-word.TextKind)) })
	t.arrayResult()
}

// isText sets the flags to NotAbove if the sequence in x is a string. It changes x.
func (t *translator) isText(x x86.Reg) {
	t.Sub(x, imm(word.CharKind))
	t.Cmp8(x, imm(word.TextKind-word.CharKind))
}

// concatenate is Add for two sequences.
func (t *translator) concatenate() {
	in := t.in
	t.Mov(si, t.value(in.B))
	t.Mov(r8, t.value(in.C))
	t.Cmp8(si, imm(word.ListKind))
	if in.Mode == 1 {
		t.JumpIf(x86.Equal, t.slow)
	} else {
		t.when(x86.Equal, func() { t.unless(r8, word.ListKind, t.slow) })
	}
	t.Cmp8(r8, imm(word.ListKind))
	t.when(x86.Equal, func() { t.unless(si, word.ListKind, t.slow) })
	t.toArray(si, t.slow)
	t.toArray(r8, t.slow)
	t.Cmp8(si, r8)
	t.JumpIf(x86.NotEqual, t.slow)
	t.span(si, cx)
	t.span(r8, dx)
	t.Lea(r9, x86.Mem{Base: cx, Index: dx, Scale: 1})
	t.newArray(r9)
	t.copy(si, cx)
	t.Lea(di, item(di, cx))
	t.copy(r8, dx)
	t.sequenceResult(in.B)
}

func (t *translator) build() {
	switch in := t.in; in.Op {
	case ir.Pair:
		t.Mov(ax, t.value(in.B))
		t.Mov(cx, t.value(in.C))
		t.pairResult(cx)
	case code.Tuple:
		t.pack(ax, word.TupleKind, len(in.Regs), t.values(in.Regs)...)
		t.result(ax)
	case code.List, ir.EmptyList:
		room := max(len(in.Regs), in.Index)
		t.alloc(ax, imm(word.ListHeader+room))
		t.Lea(cx, plus(ax, word.ListHeader))
		t.ref(cx, word.TupleKind, len(in.Regs))
		for i, v := range append([]x86.Operand{word.Contents: cx, word.Capacity: imm(room)}, t.values(in.Regs)...) {
			t.Mov(inHeap(ax, i), v)
		}
		t.ref(ax, word.ListKind, 0)
		t.result(ax)
	case code.Seal:
		t.Mov(ax, slot(in.B))
		t.offset(ax, ax)
		t.Mov(ax, inHeap(ax, word.Contents))
		t.arrayResult()
	case code.Append:
		t.load(ax, in.A, word.ListKind, t.cold(func() {
			t.insert(in.A, in.B, nil)
			t.goTo(in.Next)
		}))
		t.push(in.B)
		t.goTo(in.Next)
	case ir.Push:
		t.load(ax, in.B, word.ListKind, t.slow)
		t.push(in.C)
		t.result(imm(word.None))
	case code.Extend:
		t.extend(in.A, in.B)
		t.goTo(in.Next)
	}
}

// push appends a register to the list in ax, if that has room.
func (t *translator) push(reg uint8) {
	t.offset(ax, ax)
	t.Mov(dx, inHeap(ax, word.Contents))
	t.length(cx, dx)
	t.Cmp(cx, inHeap(ax, word.Capacity))
	t.JumpIf(x86.NotLess, t.slow)
	t.Add(dx, imm(word.Ref(0, 0, 1)))
	t.Mov(inHeap(ax, word.Contents), dx)
	t.offset(dx, dx)
	t.Add(dx, cx)
	t.Mov(inHeap(dx, 0), t.value(reg))
}

// extend appends a sequence to a list, if that has room.
func (t *translator) extend(list, items uint8) {
	t.load(ax, list, word.ListKind, t.slow)
	t.items(items)
	t.offset(ax, ax)
	t.Mov(di, inHeap(ax, word.Contents))
	t.span(di, cx)
	t.Lea(di, item(di, cx))
	t.Add(cx, dx)
	t.Cmp(cx, inHeap(ax, word.Capacity))
	t.JumpIf(x86.Greater, t.slow)
	t.each(cx, func() {
		t.Mov(at(di, 0), cx)
		t.Add(di, imm(8))
	})
	t.Shl(dx, imm(8))
	t.Add(inHeap(ax, word.Contents), dx)
}

func (t *translator) access() {
	switch in := t.in; in.Op {
	case code.Len:
		t.Mov(ax, t.value(in.B))
		t.toLength(ax)
		t.Add(ax, ax)
		t.result(ax)
	case code.Index:
		t.index()
	case code.SetIndex:
		t.writableItems(in.A, t.cold(func() {
			t.insert(in.A, in.B, t.value(in.C))
			t.goTo(in.Next)
		}))
		t.Mov(t.indexedItem(in.B), t.value(in.C))
		t.goTo(in.Next)
	case code.Slice:
		t.slice()
	case ir.Unpair:
		t.load(ax, in.B, word.PointKind, t.cold(t.unpack))
		t.coordinates(ax, cx)
		t.Mov(slot(in.A), ax)
		t.Mov(slot(in.C), cx)
		t.goTo(in.Next)
	case code.Unpack:
		t.unpack()
	}
}

// writableItems sets ax to the offset of a list that may change and si to its array, or
// jumps if the register is no list.
func (t *translator) writableItems(list uint8, otherwise x86.Label) {
	t.load(ax, list, word.ListKind, otherwise)
	t.offset(ax, ax)
	t.Cmp(inHeap(ax, word.Capacity), imm(word.ReadOnly))
	t.JumpIf(x86.Equal, t.slow)
	t.Mov(si, inHeap(ax, word.Contents))
}

// indexedItem returns the item of the array in si that a register names.
func (t *translator) indexedItem(key uint8) x86.Mem {
	t.load(cx, key, word.IntKind, t.slow)
	t.Sar(cx, imm(1))
	t.length(dx, si)
	found := t.NewLabel()
	t.Cmp(cx, dx)
	t.JumpIf(x86.NotBelow, t.cold(func() {
		t.Add(cx, dx)
		t.JumpIf(x86.Below, found) // it was negative, and no longer is
		t.Jump(t.slow)
	}))
	t.Place(found)
	t.offset(si, si)
	t.Add(si, cx)
	return inHeap(si, 0)
}

func (t *translator) index() {
	in := t.in
	t.Mov(si, t.value(in.B))
	if key := t.constant(in.C); key == 0 || key == word.Int(1) {
		t.Cmp8(si, imm(word.PointKind))
		t.when(x86.Equal, func() {
			t.coordinates(si, cx)
			t.result([]x86.Reg{si, cx}[key.Int()])
		})
	}
	t.Cmp8(si, imm(word.DictKind))
	t.JumpIf(x86.Equal, t.cold(func() { t.get(in.C, t.slow) }))
	t.arrayOrFields()
	t.result(t.indexedItem(in.C))
}

// sliceBound sets x to where a slice of dx items starts or stops.
func (t *translator) sliceBound(x x86.Reg, reg uint8, fallback x86.Operand) {
	if t.constant(reg) == word.None {
		t.Mov(x, fallback)
		return
	}
	t.load(x, reg, word.IntKind, t.slow)
	t.Sar(x, imm(1))
	t.when(x86.Negative, func() {
		t.Add(x, dx)
		t.JumpIf(x86.Negative, t.slow)
	})
	t.Cmp(x, dx)
	t.MovIf(x86.Greater, x, dx)
}

func (t *translator) slice() {
	in := t.in
	if t.constant(in.Regs[0]) == word.None && t.constant(in.Regs[1]) == word.None && t.constant(in.Regs[2]) != word.None {
		t.reverse()
		return
	}
	if t.constant(in.Regs[2]) != word.None {
		t.Jump(t.slow)
		return
	}
	t.Mov(ax, t.value(in.B))
	t.toArray(ax, t.slow)
	t.length(dx, ax)
	t.sliceBound(si, in.Regs[0], imm(0))
	t.sliceBound(cx, in.Regs[1], dx)
	t.Cmp(cx, si)
	t.MovIf(x86.Less, cx, si)
	t.Sub(cx, si)
	t.Mov(r8, t.value(in.B))
	t.Cmp8(r8, imm(word.ListKind))
	t.when(x86.Equal, func() {
		t.offset(ax, ax)
		t.Add(si, ax)
		t.Lea(si, inHeap(si, 0))
		t.listResult(cx)
	})
	t.Sub(cx, dx) // the array is shared: only its offset and its length change
	t.Shl(cx, imm(8))
	t.Shl(si, imm(32))
	t.Add(ax, cx)
	t.Add(ax, si)
	t.arrayResult()
}

// reverse is x[::-1].
func (t *translator) reverse() {
	in := t.in
	t.Mov(ax, t.value(in.Regs[2]))
	t.Cmp(ax, imm(word.Int(-1)))
	t.JumpIf(x86.NotEqual, t.slow)
	t.items(in.B)
	t.newArray(dx)
	t.Lea(di, item(di, dx))
	t.each(cx, func() {
		t.Sub(di, imm(8))
		t.Mov(at(di, 0), cx)
	})
	t.sequenceResult(in.B)
}

func (t *translator) unpack() {
	in := t.in
	targets := in.Regs
	if star := in.Index; star >= 0 && star == len(targets)-1 {
		targets = targets[:star]
	} else if star >= 0 {
		t.Jump(t.slow)
		return
	}
	t.Mov(si, t.value(in.B))
	t.arrayOrFields()
	t.span(si, dx)
	t.Sub(dx, imm(len(targets)))
	if in.Index < 0 {
		t.JumpIf(x86.NotZero, t.slow)
	} else {
		t.JumpIf(x86.Negative, t.slow)
		t.newArray(dx)
		t.Lea(cx, at(si, len(targets)))
		t.copy(cx, dx)
		t.toList()
	}
	for i, reg := range targets {
		t.Mov(slot(reg), at(si, i))
	}
	if in.Index >= 0 {
		t.Mov(slot(in.Regs[in.Index]), ax)
	}
	t.goTo(in.Next)
}
