package jit

import (
	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/jit/x86"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
)

func (t *translator) loop() {
	switch in := t.in; in.Op {
	case ir.Range:
		bound := func(x x86.Reg, reg uint8) {
			t.load(x, reg, word.IntKind, t.slow)
			t.Cmp(x, imm(1)) // which overflows for the least int
			t.JumpIf(x86.Overflow, t.slow)
		}
		bound(cx, in.B)
		bound(dx, in.C)
		t.pack(ax, word.RangeKind, 0, []x86.Operand{cx, imm(0)}[in.Mode], dx, imm(word.Int(1)))
		t.result(ax)
	case code.Iter:
		t.startCursor()
	default:
		t.advanceCursor()
	}
}

// startCursor is the template of the arena's startCursor.
func (t *translator) startCursor() {
	in := t.in
	begin := func(cursor ...x86.Operand) {
		for i, v := range cursor {
			t.Mov(slot(in.A+uint8(i)), v)
		}
		t.goTo(in.Next)
	}
	t.Mov(ax, t.value(in.B))
	t.Cmp8(ax, imm(word.RangeKind))
	t.when(x86.Equal, func() {
		t.offset(ax, ax)
		t.Cmp(inHeap(ax, 2), imm(word.Int(1)))
		t.JumpIf(x86.NotEqual, t.slow)
		t.Mov(cx, inHeap(ax, 0))
		t.Mov(dx, inHeap(ax, 1))
		t.Cmp(dx, cx)
		t.MovIf(x86.Less, dx, cx)
		t.Sub(dx, cx)
		t.Shr(dx, imm(1))
		t.Cmp(dx, imm(FuelQuantum))
		t.JumpIf(x86.Above, t.slow)
		t.spend(dx)
		t.Mov(si, cx)
		t.Shr(si, imm(1)) // which makes a negative start huge
		t.Lea(di, x86.Mem{Base: si, Index: dx, Scale: 1})
		t.Cmp(di, imm(word.Naturals))
		t.when(x86.NotAbove, func() { begin(imm(word.TupleKind), si, di) })
		begin(imm(word.Int(1)), cx, dx)
	})
	t.Cmp8(ax, imm(word.ListKind))
	t.when(x86.Equal, func() {
		t.offset(si, ax)
		t.Cmp(inHeap(si, word.Capacity), imm(word.ReadOnly))
		t.when(x86.NotEqual, func() { // or else it is as good as a tuple
			t.Mov(si, inHeap(si, word.Contents))
			t.length(dx, si)
			t.spend(dx)
			begin(ax, imm(0))
		})
	})
	t.toArray(ax, t.cold(func() {
		table := t.NewLabel()
		t.unlessWithin(ax, word.GeneratorKind, word.SelectionKind, table)
		begin(ax)
		t.Place(table)
		t.Mov(si, ax)
		t.toHeader(si, word.ItemsKind)
		t.Cmp8(ax, imm(word.DictKind))
		t.when(x86.Below, func() { // Go must first sort a set that is not
			t.Mov(dx, at(si, word.Contents))
			t.length(dx, dx)
			t.Cmp(dx, at(si, word.Ordered))
			t.JumpIf(x86.NotEqual, t.slow)
		})
		t.spend(at(si, word.Live))
		begin(ax, imm(0), at(si, word.Version))
	}))
	t.length(dx, ax)
	t.spend(dx)
	t.offset(ax, ax)
	t.Add(dx, ax)
	begin(imm(word.TupleKind), ax, dx)
}

// advanceCursor is the template of the arena's advanceCursor.
func (t *translator) advanceCursor() {
	in := t.in
	what, next, end, done := slot(in.B), slot(in.B+1), slot(in.B+2), t.starts[in.Next.ID]
	yield := func(x x86.Operand) {
		t.Mov(slot(in.A), x)
		t.goTo(in.Target)
	}
	t.Mov(ax, what)
	t.Mov(cx, next)
	t.Cmp8(ax, imm(word.TupleKind))
	t.when(x86.Equal, func() {
		t.Cmp(cx, end)
		t.JumpIf(x86.NotLess, done)
		t.Lea(dx, plus(cx, 1))
		t.Mov(next, dx)
		yield(inHeap(cx, 0))
	})
	t.Cmp8(ax, imm(word.ListKind))
	t.when(x86.Equal, func() {
		t.offset(ax, ax)
		t.Mov(ax, inHeap(ax, word.Contents))
		t.length(dx, ax)
		t.Cmp(cx, dx)
		t.JumpIf(x86.NotLess, done)
		t.offset(ax, ax)
		t.Add(ax, cx)
		t.Add(cx, imm(1))
		t.Mov(next, cx)
		yield(inHeap(ax, 0))
	})
	t.unless(ax, word.IntKind, t.cold(func() {
		t.Cmp8(ax, imm(word.GeneratorKind))
		t.when(x86.NotEqual, func() {
			t.Cmp32(ax, imm(word.Ref(word.SequenceZipKind, 0, 2)))
			t.when(x86.Equal, func() { t.nextPair(yield, done) })
			t.Cmp8(ax, imm(word.ReversedKind))
			t.when(x86.Equal, func() { t.nextBackward(yield, done) })
			t.nextEntry(yield, done)
		})
		t.offset(di, ax)
		t.Lea(di, inHeap(di, 1))
		t.jumpAndLink(func() { t.Jump(t.resume) })
		t.Cmp(ax, imm(word.Unbound))
		t.JumpIf(x86.Equal, done)
		yield(ax)
	}))
	t.Sub(end, imm(1))
	t.JumpIf(x86.Negative, done)
	t.Add(ax, cx)
	t.Mov(next, ax)
	yield(cx)
}

// nextEntry advances the cursor of the table or view in ax, whose index is in cx.
func (t *translator) nextEntry(yield func(x86.Operand), done x86.Label) {
	next := slot(t.in.B + 1)
	t.Mov(si, ax)
	t.toHeader(si, word.ItemsKind)
	t.Cmp(slot(t.in.B+2), at(si, word.Version))
	t.JumpIf(x86.NotEqual, t.slow)
	t.Mov(r8, at(si, word.Contents))
	t.span(r8, dx)
	t.Cmp(cx, dx)
	t.JumpIf(x86.NotLess, done)
	t.Mov(di, item(r8, cx))
	t.Cmp(di, imm(word.Unbound))
	t.JumpIf(x86.Equal, t.slow)
	t.Cmp8(ax, imm(word.ValuesKind))
	t.when(x86.NotBelow, func() {
		t.Mov(r9, t.valueFound())
		t.Cmp8(ax, imm(word.ValuesKind))
		t.MovIf(x86.Equal, di, r9)
		t.when(x86.NotEqual, func() { t.pair(di, r9) })
	})
	t.Add(next, imm(1))
	yield(di)
}

// pair sets x to the tuple of x and y. It changes r10.
func (t *translator) pair(x, y x86.Reg) {
	done := t.NewLabel()
	t.point(x, x, y, t.cold(func() {
		t.pack(x, word.TupleKind, 2, x, y)
		t.Jump(done)
	}))
	t.Place(done)
}

// sequence turns the array or list in x into the address of its items, and sets dx to their number.
func (t *translator) sequence(x x86.Reg) {
	t.Cmp8(x, imm(word.ListKind))
	t.when(x86.Equal, func() {
		t.offset(x, x)
		t.Mov(x, inHeap(x, word.Contents))
	})
	t.span(x, dx)
}

// nextPair is the template of the arena's nextRow for the zip of two columns in ax.
func (t *translator) nextPair(yield func(x86.Operand), done x86.Label) {
	t.spend(imm(1))
	t.offset(di, ax)
	t.Cmp(inHeap(di, word.ZipStrict), imm(0))
	t.JumpIf(x86.NotEqual, t.slow)
	t.Mov(cx, inHeap(di, word.ZipIndex))
	ended := t.cold(func() {
		t.Mov(inHeap(di, word.ZipIndex), imm(word.ZipEnded))
		t.Jump(done)
	})
	for k, x := range []x86.Reg{ax, r8} {
		found := t.NewLabel()
		t.Mov(si, inHeap(di, word.ZipColumns+k))
		t.Cmp8(si, imm(word.RangeKind))
		t.JumpIf(x86.Equal, t.cold(func() {
			t.offset(si, si)
			t.Cmp(inHeap(si, 2), imm(word.Int(1)))
			t.JumpIf(x86.NotEqual, t.slow)
			t.Lea(x, x86.Mem{Base: cx, Index: cx, Scale: 1})
			t.Add(x, inHeap(si, 0))
			t.JumpIf(x86.Overflow, t.slow)
			t.Cmp(x, inHeap(si, 1))
			t.JumpIf(x86.Less, found)
			t.Jump(ended)
		}))
		t.sequence(si)
		t.Cmp(cx, dx)
		t.JumpIf(x86.NotLess, ended)
		t.Mov(x, item(si, cx))
		t.Place(found)
	}
	t.pair(ax, r8)
	t.Add(inHeap(di, word.ZipIndex), imm(1))
	yield(ax)
}

// nextBackward is the template of the arena's nextBackward for the iterator in ax.
func (t *translator) nextBackward(yield func(x86.Operand), done x86.Label) {
	t.spend(imm(1))
	t.offset(di, ax)
	t.Mov(cx, inHeap(di, 1))
	t.Sub(cx, imm(1))
	t.JumpIf(x86.Negative, done)
	t.Mov(si, inHeap(di, 0))
	t.sequence(si)
	t.Cmp(cx, dx)
	t.JumpIf(x86.NotLess, t.slow)
	t.Mov(inHeap(di, 1), cx)
	yield(item(si, cx))
}
