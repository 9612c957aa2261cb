package jit

import (
	"math"

	"hypergame/kernel/internal/cell/arena/jit/x86"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
)

func (t *translator) newTable(k word.Kind) {
	t.alloc(ax, imm(word.TableHeader+3*word.SmallTable))
	t.Lea(cx, plus(ax, word.TableHeader))
	t.ref(cx, word.TupleKind, 0)
	t.Mov(inHeap(ax, word.Contents), cx)
	for i, w := range word.EmptyTable[word.Capacity:] {
		t.Mov(inHeap(ax, word.Capacity+i), imm(w))
	}
	t.ref(ax, k, 0)
	t.result(ax)
}

// toHeader turns x, which must be of a kind from SetKind to last, into the address of its header.
func (t *translator) toHeader(x x86.Reg, last word.Kind) {
	t.unlessWithin(x, word.SetKind, last, t.slow)
	t.offset(x, x)
	t.Lea(x, inHeap(x, 0))
}

// loadScalar sets x to a register, which must be a simple key or a bool.
func (t *translator) loadScalar(x x86.Reg, reg uint8) {
	t.Mov(x, t.value(reg))
	t.Test(x, imm(1))
	t.when(x86.NotZero, func() {
		t.Cmp8(x, imm(word.CharKind))
		t.JumpIf(x86.Above, t.slow)
	})
}

// hash sets r10 to the [word.Hash] of the simple key in di. It changes ax and dx.
func (t *translator) hash() {
	dense, done := t.NewLabel(), t.NewLabel()
	t.Mov(r10, di)
	t.Shr(r10, imm(1))
	t.Test(di, imm(^word.DenseInts))
	t.JumpIf(x86.Zero, dense)
	t.Mov(ax, imm(word.Origin))
	t.Xor(ax, di)
	t.Mov(dx, imm(^word.DensePoints))
	t.Test(ax, dx)
	t.JumpIf(x86.NotZero, t.cold(func() {
		t.Mov(ax, imm(word.MixFirst))
		t.Xor(ax, di)
		t.Mov(dx, imm(word.MixSecond))
		t.MulWide(dx)
		t.Xor(ax, dx)
		t.Shr(ax, imm(2))
		t.Mov(r10, imm(math.MinInt64))
		t.Or(r10, ax)
		t.Jump(done)
	}))
	t.Mov32(r10, ax)
	t.Shr(r10, imm(8))
	t.Shr(ax, imm(33))
	t.Lea(r10, x86.Mem{Base: r10, Index: ax, Scale: 1, Offset: 64})
	t.Place(dense)
	t.Mov(ax, imm(word.DenseHash))
	t.Mul(r10, ax)
	t.Place(done)
}

// filterBit loads the [word.FilterBit] of the hash in r10, for the header in si. It returns the
// word of the filter, which it also puts in dx, and sets ax to the index of the bit.
func (t *translator) filterBit() x86.Mem {
	filter := x86.Mem{Base: si, Index: r11, Scale: 8, Offset: 8 * word.Filter}
	t.Mov(r11, r10)
	t.Shr(r11, imm(62))
	t.Mov(dx, filter)
	t.Mov(ax, r10)
	t.Shr(ax, imm(56))
	return filter
}

// testFilter starts a look-up of the simple key in di in the table in si. It sets si to the header
// and r10 to the hash, and the flags to Below if the filter has the key: if dx has the bit ax.
func (t *translator) testFilter() {
	t.toHeader(si, word.KeysKind)
	t.hash()
	t.filterBit()
	t.TestBit(dx, ax)
}

// isDense sets the flags to NotNegative if the hash in r10 is that of a dense key.
func (t *translator) isDense() { t.Test(r10, r10) }

// loadKey sets di to a register, which must be a simple key.
func (t *translator) loadKey(reg uint8) {
	t.loadScalar(di, reg)
	t.Cmp8(di, imm(word.BoolKind))
	t.JumpIf(x86.Equal, t.slow)
}

// find looks for the simple key in di in the table whose header is at si, and jumps if it is missing.
// It sets r8 to the address of the keys and cx to the key's index, and changes ax, dx and r9.
// If the table has an index, needHash must see that r10 is the key's hash.
func (t *translator) find(missing x86.Label, needHash func()) {
	found := t.NewLabel()
	t.Cmp(at(si, word.MixedKeys), imm(0)) // the key 1 may be there as True
	t.JumpIf(x86.NotEqual, t.slow)
	t.Mov(r8, at(si, word.Contents))
	t.span(r8, cx)
	t.Mov(r9, at(si, word.Slots))
	t.Test(r9, r9)
	t.when(x86.Zero, func() {
		t.Cmp(cx, imm(word.SmallTable))
		t.JumpIf(x86.Above, t.slow)
		again := t.Here()
		t.Sub(cx, imm(1))
		t.JumpIf(x86.Negative, missing)
		t.Cmp(di, item(r8, cx))
		t.JumpIf(x86.NotEqual, again)
		t.Jump(found)
	})
	needHash()
	again := t.probe()
	t.Mov(cx, item(r9, ax))
	t.Sub(cx, imm(1))
	t.JumpIf(x86.Negative, missing)
	t.Cmp(di, item(r8, cx))
	t.JumpIf(x86.NotEqual, again)
	t.Place(found)
}

// probe turns the index in r9 into its address, and sets ax to the first slot to try for the
// hash in r10. A jump to the label that it returns tries the next. It changes dx.
func (t *translator) probe() (again x86.Label) {
	t.span(r9, dx)
	t.Sub(dx, imm(1))
	t.Lea(ax, plus(r10, -1))
	again = t.Here()
	t.Add(ax, imm(1))
	t.And(ax, dx)
	return again
}

// valueFound returns the value for the key that find has found.
func (t *translator) valueFound() x86.Mem {
	t.Add(cx, at(si, word.Room))
	t.Add(cx, at(si, word.Room))
	return item(r8, cx)
}

// get ends an instruction with the value for a key in the dict in si, or else jumps.
func (t *translator) get(key uint8, missing x86.Label) {
	t.loadKey(key)
	t.offset(si, si)
	t.Lea(si, inHeap(si, 0))
	t.find(missing, t.hash)
	t.result(t.valueFound())
}

// insert puts a key in a set, or in a dict with a value, if there is room.
func (t *translator) insert(table, key uint8, value x86.Operand) {
	t.loadKey(key)
	t.insertKey(table, value)
}

// insertKey is insert for the simple key in di.
func (t *translator) insertKey(table uint8, value x86.Operand) {
	k := word.SetKind
	missing := t.NewLabel()
	done := t.NewLabel()
	if t.in.Op == code.SetIndex {
		k = word.DictKind
	}
	t.load(si, table, k, t.slow)
	t.offset(ax, si)
	t.Cmp(inHeap(ax, word.Capacity), imm(word.ReadOnly))
	t.JumpIf(x86.Equal, t.slow)
	t.testFilter()
	t.JumpIf(x86.NotBelow, missing)
	if k == word.SetKind {
		t.isDense()
		t.JumpIf(x86.NotNegative, done)
	}
	t.find(missing, func() {})
	t.Jump(done)

	t.Place(missing)
	t.Mov(r8, at(si, word.Contents))
	t.span(r8, cx)
	t.Cmp(cx, at(si, word.Room))
	t.JumpIf(x86.Equal, t.slow)
	t.Mov(r9, at(si, word.Slots))
	t.Test(r9, r9)
	t.when(x86.NotZero, func() {
		again := t.probe()
		t.Cmp(item(r9, ax), imm(0))
		t.JumpIf(x86.NotEqual, again)
		t.Lea(dx, plus(cx, 1))
		t.Mov(item(r9, ax), dx)
	})
	t.Add(at(si, word.Contents), imm(word.Ref(0, 0, 1)))
	t.Add(at(si, word.Live), imm(1))
	t.Add(at(si, word.Version), imm(1))
	t.Mov(item(r8, cx), di)
	t.Mov(dx, at(si, word.Room))
	t.Add(dx, cx)
	t.Mov(item(r8, dx), r10)
	filter := t.filterBit()
	t.SetBit(dx, ax)
	t.Mov(filter, dx)

	t.Place(done)
	if k == word.DictKind {
		t.Mov(t.valueFound(), value)
	}
}

// contains is In, for a scalar in a table, or in a sequence of values of its kind.
func (t *translator) contains() {
	in := t.in
	t.Mov(si, t.value(in.C))
	t.Cmp8(si, imm(word.SetKind))
	t.when(x86.NotBelow, func() {
		t.loadKey(in.B)
		t.testFilter()
		t.isDense()
		t.when(x86.NotNegative, func() {
			t.TestBit(dx, ax)
			t.branch(x86.Below)
		})
		t.TestBit(dx, ax)
		t.JumpIf(x86.NotBelow, t.starts[in.Next.ID])
		t.find(t.starts[in.Next.ID], func() {})
		t.goTo(in.Target)
	})
	t.prepareSearch(in.B)
	t.search(func() { t.goTo(in.Target) })
	t.goTo(in.Next)
}

// prepareSearch prepares a search for a register in the sequence in si.
func (t *translator) prepareSearch(reg uint8) {
	t.toArray(si, t.slow)
	t.loadScalar(ax, reg)
	t.Cmp8(si, imm(word.TextKind))
	t.when(x86.Equal, func() { t.unless(ax, word.CharKind, t.slow) })
}

// kindMask sets di to the bits that tell the kind of the scalar in ax.
func (t *translator) kindMask() {
	t.Mov(di, ax)
	t.And(di, imm(1))
	t.Neg(di)
	t.And(di, imm(0xFF))
	t.Or(di, imm(1))
}

// search writes what to do for each item of the array in si that is the scalar
// in ax. It is a [translator.each] on cx, and changes di.
func (t *translator) search(found func()) {
	t.kindMask()
	t.span(si, dx)
	t.each(cx, func() {
		t.Xor(cx, ax)
		t.when(x86.Zero, found)
		t.Test(cx, di)
		t.JumpIf(x86.NotZero, t.slow)
	})
}

// count ends an instruction with how many items of the array in si are the scalar in ax.
// It has no branch on that, which could not be predicted.
func (t *translator) count() {
	t.kindMask()
	t.span(si, dx)
	t.Mov(r9, imm(0))
	t.each(cx, func() {
		t.Xor(cx, ax)
		t.Test(cx, di)
		t.JumpIf(x86.NotZero, t.slow)
		t.Cmp(cx, imm(1))
		t.AddCarry(r9, imm(0))
	})
	t.Add(r9, r9)
	t.result(r9)
}
