package fast

import "hypergame/kernel/internal/cell/x86"

// coordinates sets x and y to those of the point in x.
func (t *translator) coordinates(x, y x86.Reg) {
	t.Mov(y, x)
	t.Sar(x, imm(35))
	t.And(x, imm(^1))
	t.Shr(y, imm(7))
	t.And(y, imm(2*pointBias-2))
	t.Sub(y, imm(pointBias))
}

// point sets to to the point of x and y, or else jumps. It changes r10.
func (t *translator) point(to, x, y x86.Reg, otherwise x86.Label) {
	t.Lea(r10, plus(x, pointBias))
	t.Lea(r11, plus(y, pointBias))
	t.Or(r10, r11)
	t.Test(r10, imm(^(2*pointBias - 2)))
	t.JumpIf(x86.NotZero, otherwise)
	t.Shl(x, imm(35))
	t.Shl(r11, imm(7))
	t.Lea(to, x86.Mem{Base: x, Index: r11, Scale: 1, Offset: int(pointKind)})
}

// givePair ends an instruction with the tuple of ax and y.
func (t *translator) givePair(y x86.Reg) {
	t.point(ax, ax, y, t.rarely(func() {
		t.pack(ax, tupleKind, 2, ax, y)
		t.give(ax)
	}))
	t.give(ax)
}

// giveArray ends an instruction with the array in ax, in its one form.
func (t *translator) giveArray() {
	t.finish()
	t.give(ax)
}

// finish is [machine.finish] for ax. It changes cx, dx, si and r10.
func (t *translator) finish() {
	done := t.NewLabel()
	t.Cmp32(ax, imm(ref(tupleKind, 0, 3)&^0xFF))
	t.JumpIf(x86.Below, t.rarely(func() {
		t.offset(si, ax)
		t.Mov(cx, inHeap(si, 0))
		t.Cmp32(ax, imm(ref(textKind, 0, 1)))
		t.MovIf(x86.Equal, ax, cx)
		t.Cmp32(ax, imm(pair))
		t.JumpIf(x86.NotEqual, done)
		t.Mov(dx, inHeap(si, 1))
		t.point(ax, cx, dx, done)
		t.Jump(done)
	}))
	t.Place(done)
}

// array turns the string, tuple or list in x into an array of its items, which may be
// its own, or else jumps. It changes r9 and r10.
func (t *translator) array(x x86.Reg, otherwise x86.Label) {
	done := t.NewLabel()
	t.Lea(r11, plus(x, -int(textKind)))
	t.Test(r11, imm(0xFF&^(tupleKind-textKind)))
	t.JumpIf(x86.Zero, done)
	t.unless(x, listKind, t.rarely(func() {
		t.Cmp8(x, imm(charKind))
		t.when(x86.Equal, func() {
			t.pack(x, textKind, 1, x)
			t.Jump(done)
		})
		t.unless(x, pointKind, otherwise)
		t.coordinates(x, r9)
		t.pack(x, tupleKind, 2, x, r9)
		t.Jump(done)
	}))
	t.offset(x, x)
	t.Mov(x, inHeap(x, contents))
	t.Place(done)
}

// span turns the array in x into the address of its items, and sets n to their number.
func (t *translator) span(x, n x86.Reg) {
	t.length(n, x)
	t.offset(x, x)
	t.Lea(x, inHeap(x, 0))
}

// size turns the container in x into its length. It changes r9 and r10.
func (t *translator) size(x x86.Reg) {
	done := t.NewLabel()
	t.array(x, t.rarely(func() {
		t.table(x, itemsKind)
		t.Mov(x, at(x, live))
		t.Jump(done)
	}))
	t.length(x, x)
	t.Place(done)
}

// copy copies n words from an address to that in di, and perhaps spoils the four after them.
// So those must be at the top of the heap.
func (t *translator) copy(from, n x86.Reg) {
	t.Mov(r11, imm(0))
	again := t.Here()
	for offset := 0; offset < 32; offset += 16 {
		t.Mov128(x86.Mem{Base: di, Index: r11, Scale: 8, Offset: offset}, x86.Mem{Base: from, Index: r11, Scale: 8, Offset: offset})
	}
	t.Add(r11, imm(4))
	t.Cmp(r11, n)
	t.JumpIf(x86.Below, again)
}

// newArray sets ax to an array of n words, of the kind of a tuple, and di to its address.
// Before it lies the header of a list that holds it, with some room. It changes r10.
func (t *translator) newArray(n x86.Reg) {
	const room = 4
	t.Cmp(n, imm(refill)) // a longer one is work to be counted
	t.JumpIf(x86.Above, t.slow)
	t.Lea(r10, plus(n, listHeader+room))
	t.alloc(ax, r10)
	t.Sub(r10, imm(listHeader))
	t.Add(ax, imm(listHeader))
	t.Lea(di, inHeap(ax, 0))
	t.Shl(ax, imm(24))
	t.Or(ax, n)
	t.Shl(ax, imm(8))
	t.Or(ax, imm(tupleKind))
	t.Mov(at(di, contents-listHeader), ax)
	t.Mov(at(di, capacity-listHeader), r10)
}

// list turns the new array in ax into the list that holds it.
func (t *translator) list() {
	t.offset(ax, ax)
	t.Sub(ax, imm(listHeader))
	t.ref(ax, listKind, 0)
}

// each writes a loop with x as each of the dx items from the address in si.
// Meanwhile si is past the item, and r8 past them all.
func (t *translator) each(x x86.Reg, body func()) {
	again, test := t.NewLabel(), t.NewLabel()
	t.spend(dx)
	t.Lea(r8, item(si, dx))
	t.Jump(test)
	t.Place(again)
	t.Mov(x, at(si, 0))
	t.Add(si, imm(8))
	body()
	t.Place(test)
	t.Cmp(si, r8)
	t.JumpIf(x86.Below, again)
}

// giveList ends an instruction with a new list of the n items from the address in si.
func (t *translator) giveList(n x86.Reg) {
	t.newArray(n)
	t.copy(si, n)
	t.list()
	t.give(ax)
}

// items sets si to the address of the items of a sequence, and dx to their number.
func (t *translator) items(sequence uint8) {
	t.Mov(si, t.value(sequence))
	t.array(si, t.slow)
	t.span(si, dx)
}
