package fast

import (
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/x86"
)

// giveLike ends an instruction with a new array, as a value of the type of another.
func (t *translator) giveLike(reg uint8) {
	t.Mov(cx, t.value(reg))
	t.Cmp8(cx, imm(listKind))
	t.when(x86.Equal, func() {
		t.list()
		t.give(ax)
	})
	t.isText(cx)
	t.when(x86.NotAbove, func() { t.Sub(ax, imm(tupleKind-textKind)) })
	t.giveArray()
}

// isText sets the flags to NotAbove if the sequence in x is a string. It changes x.
func (t *translator) isText(x x86.Reg) {
	t.Sub(x, imm(charKind))
	t.Cmp8(x, imm(textKind-charKind))
}

// concatenate is Add for two sequences.
func (t *translator) concatenate() {
	in := t.in
	t.Mov(si, t.value(in.b))
	t.Mov(r8, t.value(in.c))
	t.Cmp8(si, imm(listKind))
	if in.mode == 1 {
		t.JumpIf(x86.Equal, t.slow)
	} else {
		t.when(x86.Equal, func() { t.unless(r8, listKind, t.slow) })
	}
	t.Cmp8(r8, imm(listKind))
	t.when(x86.Equal, func() { t.unless(si, listKind, t.slow) })
	t.array(si, t.slow)
	t.array(r8, t.slow)
	t.Cmp8(si, r8)
	t.JumpIf(x86.NotEqual, t.slow)
	t.span(si, cx)
	t.span(r8, dx)
	t.Lea(r9, x86.Mem{Base: cx, Index: dx, Scale: 1})
	t.newArray(r9)
	t.copy(si, cx)
	t.Lea(di, item(di, cx))
	t.copy(r8, dx)
	t.giveLike(in.b)
}

func (t *translator) build() {
	switch in := t.in; in.op {
	case opPair:
		t.Mov(ax, t.value(in.b))
		t.Mov(cx, t.value(in.c))
		t.givePair(cx)
	case code.Tuple:
		t.pack(ax, tupleKind, len(in.regs), t.values(in.regs)...)
		t.give(ax)
	case code.List, opEmptyList:
		room := max(len(in.regs), in.index)
		t.alloc(ax, imm(listHeader+room))
		t.Lea(cx, plus(ax, listHeader))
		t.ref(cx, tupleKind, len(in.regs))
		for i, v := range append([]x86.Operand{contents: cx, capacity: imm(room)}, t.values(in.regs)...) {
			t.Mov(inHeap(ax, i), v)
		}
		t.ref(ax, listKind, 0)
		t.give(ax)
	case code.Seal:
		t.Mov(ax, slot(in.b))
		t.offset(ax, ax)
		t.Mov(ax, inHeap(ax, contents))
		t.giveArray()
	case code.Append:
		t.load(ax, in.a, listKind, t.rarely(func() {
			t.insert(in.a, in.b, nil)
			t.goTo(in.next)
		}))
		t.push(in.b)
		t.goTo(in.next)
	case opPush:
		t.load(ax, in.b, listKind, t.slow)
		t.push(in.c)
		t.give(imm(none))
	case code.Extend:
		t.extend(in.a, in.b)
		t.goTo(in.next)
	}
}

// push appends a register to the list in ax, if that has room.
func (t *translator) push(reg uint8) {
	t.offset(ax, ax)
	t.Mov(dx, inHeap(ax, contents))
	t.length(cx, dx)
	t.Cmp(cx, inHeap(ax, capacity))
	t.JumpIf(x86.NotLess, t.slow)
	t.Add(dx, imm(ref(0, 0, 1)))
	t.Mov(inHeap(ax, contents), dx)
	t.offset(dx, dx)
	t.Add(dx, cx)
	t.Mov(inHeap(dx, 0), t.value(reg))
}

// extend appends a sequence to a list, if that has room.
func (t *translator) extend(list, items uint8) {
	t.load(ax, list, listKind, t.slow)
	t.items(items)
	t.offset(ax, ax)
	t.Mov(di, inHeap(ax, contents))
	t.span(di, cx)
	t.Lea(di, item(di, cx))
	t.Add(cx, dx)
	t.Cmp(cx, inHeap(ax, capacity))
	t.JumpIf(x86.Greater, t.slow)
	t.each(cx, func() {
		t.Mov(at(di, 0), cx)
		t.Add(di, imm(8))
	})
	t.Shl(dx, imm(8))
	t.Add(inHeap(ax, contents), dx)
}

func (t *translator) access() {
	switch in := t.in; in.op {
	case code.Len:
		t.Mov(ax, t.value(in.b))
		t.size(ax)
		t.Add(ax, ax)
		t.give(ax)
	case code.Index:
		t.index()
	case code.SetIndex:
		t.writableItems(in.a, t.rarely(func() {
			t.insert(in.a, in.b, t.value(in.c))
			t.goTo(in.next)
		}))
		t.Mov(t.position(in.b), t.value(in.c))
		t.goTo(in.next)
	case code.Slice:
		t.slice()
	case opUnpair:
		t.load(ax, in.b, pointKind, t.rarely(t.unpack))
		t.coordinates(ax, cx)
		t.Mov(slot(in.a), ax)
		t.Mov(slot(in.c), cx)
		t.goTo(in.next)
	case code.Unpack:
		t.unpack()
	}
}

// writableItems sets ax to the offset of a list that may change and si to its array, or
// jumps if the register is no list.
func (t *translator) writableItems(list uint8, otherwise x86.Label) {
	t.load(ax, list, listKind, otherwise)
	t.offset(ax, ax)
	t.Cmp(inHeap(ax, capacity), imm(readOnly))
	t.JumpIf(x86.Equal, t.slow)
	t.Mov(si, inHeap(ax, contents))
}

// position returns the item of the array in si that a register names.
func (t *translator) position(key uint8) x86.Mem {
	t.load(cx, key, intKind, t.slow)
	t.Sar(cx, imm(1))
	t.length(dx, si)
	found := t.NewLabel()
	t.Cmp(cx, dx)
	t.JumpIf(x86.NotBelow, t.rarely(func() {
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
	t.Mov(si, t.value(in.b))
	if key := t.constant(in.c); key == 0 || key == integer(1) {
		t.Cmp8(si, imm(pointKind))
		t.when(x86.Equal, func() {
			t.coordinates(si, cx)
			t.give([]x86.Reg{si, cx}[key.int()])
		})
	}
	t.Cmp8(si, imm(dictKind))
	t.JumpIf(x86.Equal, t.rarely(func() { t.get(in.c, t.slow) }))
	t.arrayOrFields()
	t.give(t.position(in.c))
}

// bound sets x to where a slice of dx items starts or stops.
func (t *translator) bound(x x86.Reg, reg uint8, fallback x86.Operand) {
	if t.constant(reg) == none {
		t.Mov(x, fallback)
		return
	}
	t.load(x, reg, intKind, t.slow)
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
	if t.constant(in.regs[0]) == none && t.constant(in.regs[1]) == none && t.constant(in.regs[2]) != none {
		t.reverse()
		return
	}
	if t.constant(in.regs[2]) != none {
		t.Jump(t.slow)
		return
	}
	t.Mov(ax, t.value(in.b))
	t.array(ax, t.slow)
	t.length(dx, ax)
	t.bound(si, in.regs[0], imm(0))
	t.bound(cx, in.regs[1], dx)
	t.Cmp(cx, si)
	t.MovIf(x86.Less, cx, si)
	t.Sub(cx, si)
	t.Mov(r8, t.value(in.b))
	t.Cmp8(r8, imm(listKind))
	t.when(x86.Equal, func() {
		t.offset(ax, ax)
		t.Add(si, ax)
		t.Lea(si, inHeap(si, 0))
		t.giveList(cx)
	})
	t.Sub(cx, dx) // the array is shared: only its offset and its length change
	t.Shl(cx, imm(8))
	t.Shl(si, imm(32))
	t.Add(ax, cx)
	t.Add(ax, si)
	t.giveArray()
}

// reverse is x[::-1].
func (t *translator) reverse() {
	in := t.in
	t.Mov(ax, t.value(in.regs[2]))
	t.Cmp(ax, imm(integer(-1)))
	t.JumpIf(x86.NotEqual, t.slow)
	t.items(in.b)
	t.newArray(dx)
	t.Lea(di, item(di, dx))
	t.each(cx, func() {
		t.Sub(di, imm(8))
		t.Mov(at(di, 0), cx)
	})
	t.giveLike(in.b)
}

func (t *translator) unpack() {
	in := t.in
	targets := in.regs
	if star := in.index; star >= 0 && star == len(targets)-1 {
		targets = targets[:star]
	} else if star >= 0 {
		t.Jump(t.slow)
		return
	}
	t.Mov(si, t.value(in.b))
	t.arrayOrFields()
	t.span(si, dx)
	t.Sub(dx, imm(len(targets)))
	if in.index < 0 {
		t.JumpIf(x86.NotZero, t.slow)
	} else {
		t.JumpIf(x86.Negative, t.slow)
		t.newArray(dx)
		t.Lea(cx, at(si, len(targets)))
		t.copy(cx, dx)
		t.list()
	}
	for i, reg := range targets {
		t.Mov(slot(reg), at(si, i))
	}
	if in.index >= 0 {
		t.Mov(slot(in.regs[in.index]), ax)
	}
	t.goTo(in.next)
}
