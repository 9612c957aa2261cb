package fast

import (
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/x86"
)

func (t *translator) loop() {
	switch in := t.in; in.op {
	case opRange:
		bound := func(x x86.Reg, reg uint8) {
			t.load(x, reg, intKind, t.slow)
			t.Cmp(x, imm(1)) // which overflows for the least int
			t.JumpIf(x86.Overflow, t.slow)
		}
		bound(cx, in.b)
		bound(dx, in.c)
		t.pack(ax, rangeKind, 0, []x86.Operand{cx, imm(0)}[in.mode], dx, imm(integer(1)))
		t.give(ax)
	case code.Iter:
		t.start()
	default:
		t.advance()
	}
}

// start is [machine.start].
func (t *translator) start() {
	in := t.in
	begin := func(cursor ...x86.Operand) {
		for i, v := range cursor {
			t.Mov(slot(in.a+uint8(i)), v)
		}
		t.goTo(in.next)
	}
	t.Mov(ax, t.value(in.b))
	t.Cmp8(ax, imm(rangeKind))
	t.when(x86.Equal, func() {
		t.offset(ax, ax)
		t.Cmp(inHeap(ax, 2), imm(integer(1)))
		t.JumpIf(x86.NotEqual, t.slow)
		t.Mov(cx, inHeap(ax, 0))
		t.Mov(dx, inHeap(ax, 1))
		t.Cmp(dx, cx)
		t.MovIf(x86.Less, dx, cx)
		t.Sub(dx, cx)
		t.Shr(dx, imm(1))
		t.Cmp(dx, imm(refill))
		t.JumpIf(x86.Above, t.slow)
		t.spend(dx)
		begin(imm(integer(1)), cx, dx)
	})
	t.Cmp8(ax, imm(listKind))
	t.when(x86.Equal, func() {
		t.offset(si, ax)
		t.Mov(si, inHeap(si, contents))
		t.length(dx, si)
		t.spend(dx)
		begin(ax, imm(0))
	})
	t.array(ax, t.rarely(func() {
		table := t.NewLabel()
		t.unlessWithin(ax, generatorKind, selectionKind, table)
		begin(ax)
		t.Place(table)
		t.Mov(si, ax)
		t.table(si, itemsKind)
		t.Cmp8(ax, imm(dictKind))
		t.when(x86.Below, func() { // a set must be sorted
			t.Mov(dx, at(si, contents))
			t.length(dx, dx)
			t.Cmp(dx, at(si, ordered))
			t.JumpIf(x86.NotEqual, t.slow)
		})
		t.spend(at(si, live))
		begin(ax, imm(0), at(si, version))
	}))
	t.length(dx, ax)
	t.spend(dx)
	t.offset(ax, ax)
	t.Add(dx, ax)
	begin(imm(tupleKind), ax, dx)
}

// advance is [machine.advance].
func (t *translator) advance() {
	in := t.in
	what, next, end, done := slot(in.b), slot(in.b+1), slot(in.b+2), t.starts[in.next.id]
	yield := func(x x86.Operand) {
		t.Mov(slot(in.a), x)
		t.goTo(in.target)
	}
	t.Mov(ax, what)
	t.Mov(cx, next)
	t.Cmp8(ax, imm(listKind))
	t.when(x86.Equal, func() {
		t.offset(ax, ax)
		t.Mov(ax, inHeap(ax, contents))
		t.length(dx, ax)
		t.Cmp(cx, dx)
		t.JumpIf(x86.NotLess, done)
		t.offset(ax, ax)
		t.Add(ax, cx)
		t.Add(cx, imm(1))
		t.Mov(next, cx)
		yield(inHeap(ax, 0))
	})
	t.Cmp8(ax, imm(tupleKind))
	t.when(x86.Equal, func() {
		t.Cmp(cx, end)
		t.JumpIf(x86.NotLess, done)
		t.Lea(dx, plus(cx, 1))
		t.Mov(next, dx)
		yield(inHeap(cx, 0))
	})
	t.unless(ax, intKind, t.rarely(func() {
		t.Cmp8(ax, imm(generatorKind))
		t.when(x86.NotEqual, func() {
			t.Cmp32(ax, imm(ref(rowsKind, 0, 2)))
			t.when(x86.Equal, func() { t.nextPair(yield, done) })
			t.Cmp8(ax, imm(reversedKind))
			t.when(x86.Equal, func() { t.nextBackward(yield, done) })
			t.nextEntry(yield, done)
		})
		t.offset(di, ax)
		t.Lea(di, inHeap(di, 1))
		t.transfer(func() { t.Jump(t.resume) })
		t.Cmp(ax, imm(unbound))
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
	next := slot(t.in.b + 1)
	t.Mov(si, ax)
	t.table(si, itemsKind)
	t.Cmp(slot(t.in.b+2), at(si, version))
	t.JumpIf(x86.NotEqual, t.slow)
	t.Mov(r8, at(si, contents))
	t.span(r8, dx)
	t.Cmp(cx, dx)
	t.JumpIf(x86.NotLess, done)
	t.Mov(di, item(r8, cx))
	t.Cmp(di, imm(unbound))
	t.JumpIf(x86.Equal, t.slow)
	t.Cmp8(ax, imm(valuesKind))
	t.when(x86.NotBelow, func() {
		t.Mov(r9, t.valueFound())
		t.Cmp8(ax, imm(valuesKind))
		t.MovIf(x86.Equal, di, r9)
		t.when(x86.NotEqual, func() { t.pair(di, r9) })
	})
	t.Add(next, imm(1))
	yield(di)
}

// pair sets x to the tuple of x and y. It changes r10.
func (t *translator) pair(x, y x86.Reg) {
	done := t.NewLabel()
	t.point(x, x, y, t.rarely(func() {
		t.pack(x, tupleKind, 2, x, y)
		t.Jump(done)
	}))
	t.Place(done)
}

// sequence turns the array or list in x into the address of its items, and sets dx to their number.
func (t *translator) sequence(x x86.Reg) {
	t.Cmp8(x, imm(listKind))
	t.when(x86.Equal, func() {
		t.offset(x, x)
		t.Mov(x, inHeap(x, contents))
	})
	t.span(x, dx)
}

// nextPair is [machine.nextRow] for the zip of two columns in ax.
func (t *translator) nextPair(yield func(x86.Operand), done x86.Label) {
	t.spend(imm(1))
	t.offset(di, ax)
	t.Cmp(inHeap(di, rowsStrict), imm(0))
	t.JumpIf(x86.NotEqual, t.slow)
	t.Mov(cx, inHeap(di, rowIndex))
	ended := t.rarely(func() {
		t.Mov(inHeap(di, rowIndex), imm(pastAllRows))
		t.Jump(done)
	})
	for k, x := range []x86.Reg{ax, r8} {
		found := t.NewLabel()
		t.Mov(si, inHeap(di, rowColumns+k))
		t.Cmp8(si, imm(rangeKind))
		t.JumpIf(x86.Equal, t.rarely(func() {
			t.offset(si, si)
			t.Cmp(inHeap(si, 2), imm(integer(1)))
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
	t.Add(inHeap(di, rowIndex), imm(1))
	yield(ax)
}

// nextBackward is [machine.nextBackward] for the iterator in ax.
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
