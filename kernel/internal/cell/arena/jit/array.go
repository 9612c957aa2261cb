package jit

import (
	"hypergame/kernel/internal/cell/arena/jit/x86"
	"hypergame/kernel/internal/cell/arena/word"
)

// coordinates sets x and y to those of the point in x.
func (t *translator) coordinates(x, y x86.Reg) {
	t.Mov(y, x)
	t.Sar(x, imm(35))
	t.And(x, imm(^1))
	t.Shr(y, imm(7))
	t.And(y, imm(2*word.PointBias-2))
	t.Sub(y, imm(word.PointBias))
}

// point sets to to the point of x and y, or else jumps. It changes r10.
func (t *translator) point(to, x, y x86.Reg, otherwise x86.Label) {
	t.Lea(r10, plus(x, word.PointBias))
	t.Lea(r11, plus(y, word.PointBias))
	t.Or(r10, r11)
	t.Test(r10, imm(^(2*word.PointBias - 2)))
	t.JumpIf(x86.NotZero, otherwise)
	t.Shl(x, imm(35))
	t.Shl(r11, imm(7))
	t.Lea(to, x86.Mem{Base: x, Index: r11, Scale: 1, Offset: int(word.PointKind)})
}

// pairResult ends an instruction with the tuple of ax and y.
func (t *translator) pairResult(y x86.Reg) {
	t.point(ax, ax, y, t.cold(func() {
		t.pack(ax, word.TupleKind, 2, ax, y)
		t.result(ax)
	}))
	t.result(ax)
}

// arrayResult ends an instruction with the array in ax, normalized.
func (t *translator) arrayResult() {
	t.normalize()
	t.result(ax)
}

// normalize is the template of the arena's Normalize for ax. It changes cx, dx, si and r10.
func (t *translator) normalize() {
	done := t.NewLabel()
	t.Cmp32(ax, imm(word.Ref(word.TupleKind, 0, 3)&^0xFF))
	t.JumpIf(x86.Below, t.cold(func() {
		t.offset(si, ax)
		t.Mov(cx, inHeap(si, 0))
		t.Cmp32(ax, imm(word.Ref(word.TextKind, 0, 1)))
		t.MovIf(x86.Equal, ax, cx)
		t.Cmp32(ax, imm(word.PairTag))
		t.JumpIf(x86.NotEqual, done)
		t.Mov(dx, inHeap(si, 1))
		t.point(ax, cx, dx, done)
		t.Jump(done)
	}))
	t.Place(done)
}

// toArray turns the string, tuple or list in x into an array of its items, which may be
// its own, or else jumps. It changes r9 and r10.
func (t *translator) toArray(x x86.Reg, otherwise x86.Label) {
	done := t.NewLabel()
	t.Lea(r11, plus(x, -int(word.TextKind)))
	t.Test(r11, imm(0xFF&^(word.TupleKind-word.TextKind)))
	t.JumpIf(x86.Zero, done)
	t.unless(x, word.ListKind, t.cold(func() {
		t.Cmp8(x, imm(word.CharKind))
		t.when(x86.Equal, func() {
			t.pack(x, word.TextKind, 1, x)
			t.Jump(done)
		})
		t.unless(x, word.PointKind, otherwise)
		t.coordinates(x, r9)
		t.pack(x, word.TupleKind, 2, x, r9)
		t.Jump(done)
	}))
	t.offset(x, x)
	t.Mov(x, inHeap(x, word.Contents))
	t.Place(done)
}

// span turns the array in x into the address of its items, and sets n to their number.
func (t *translator) span(x, n x86.Reg) {
	t.length(n, x)
	t.offset(x, x)
	t.Lea(x, inHeap(x, 0))
}

// toLength turns the container in x into its length. It changes r9 and r10.
func (t *translator) toLength(x x86.Reg) {
	done := t.NewLabel()
	t.toArray(x, t.cold(func() {
		t.toHeader(x, word.ItemsKind)
		t.Mov(x, at(x, word.Live))
		t.Jump(done)
	}))
	t.length(x, x)
	t.Place(done)
}

// copy copies n words from an address to that in di, and perhaps overwrites the four after them.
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
	t.Cmp(n, imm(FuelQuantum)) // Go must count the work for a longer one
	t.JumpIf(x86.Above, t.slow)
	t.Lea(r10, plus(n, word.ListHeader+room))
	t.alloc(ax, r10)
	t.Sub(r10, imm(word.ListHeader))
	t.Add(ax, imm(word.ListHeader))
	t.Lea(di, inHeap(ax, 0))
	t.Shl(ax, imm(24))
	t.Or(ax, n)
	t.Shl(ax, imm(8))
	t.Or(ax, imm(word.TupleKind))
	t.Mov(at(di, word.Contents-word.ListHeader), ax)
	t.Mov(at(di, word.Capacity-word.ListHeader), r10)
}

// toList turns the new array in ax into the list that holds it.
func (t *translator) toList() {
	t.offset(ax, ax)
	t.Sub(ax, imm(word.ListHeader))
	t.ref(ax, word.ListKind, 0)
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

// listResult ends an instruction with a new list of the n items from the address in si.
func (t *translator) listResult(n x86.Reg) {
	t.newArray(n)
	t.copy(si, n)
	t.toList()
	t.result(ax)
}

// items sets si to the address of the items of a sequence, and dx to their number.
func (t *translator) items(sequence uint8) {
	t.Mov(si, t.value(sequence))
	t.toArray(si, t.slow)
	t.span(si, dx)
}

// itemsOrMembers is [translator.items], which also takes a set that is sorted and has no gaps.
func (t *translator) itemsOrMembers(iterable uint8) {
	done := t.NewLabel()
	t.Mov(si, t.value(iterable))
	t.toArray(si, t.cold(func() {
		t.toHeader(si, word.FrozenSetKind)
		t.Mov32(dx, at(si, word.Contents))
		t.length(dx, dx)
		for _, count := range []int{word.Ordered, word.Live} {
			t.Cmp(dx, at(si, count))
			t.JumpIf(x86.NotEqual, t.slow)
		}
		t.Mov(si, at(si, word.Contents))
		t.Jump(done)
	}))
	t.Place(done)
	t.span(si, dx)
}
