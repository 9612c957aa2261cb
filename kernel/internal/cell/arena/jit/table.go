package jit

import (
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

// toHeader turns x, which must be of a kind from a set to the last, into the address of its header.
func (t *translator) toHeader(x x86.Reg, last word.Kind) {
	t.unlessWithin(x, word.SetKind, last, t.slow)
	t.offset(x, x)
	t.Lea(x, inHeap(x, 0))
}

// loadScalar sets x to a register that is [word.Word.IsSimpleKey], or a bool.
func (t *translator) loadScalar(x x86.Reg, reg uint8) {
	t.Mov(x, t.value(reg))
	t.Test(x, imm(1))
	t.when(x86.NotZero, func() {
		t.Cmp8(x, imm(word.CharKind))
		t.JumpIf(x86.Above, t.slow)
	})
}

// hash sets r10 to that of the simple key in di, as [word.Mix] would. It changes ax and dx.
func (t *translator) hash() {
	t.Mov(ax, imm(word.MixFirst))
	t.Xor(ax, di)
	t.Mov(dx, imm(word.MixSecond))
	t.MulWide(dx)
	t.Xor(ax, dx)
	t.Mov(r10, ax)
}

// loadKey sets di to a register that is [word.Word.IsSimpleKey].
func (t *translator) loadKey(reg uint8) {
	t.loadScalar(di, reg)
	t.Cmp8(di, imm(word.BoolKind))
	t.JumpIf(x86.Equal, t.slow)
}

// find looks for the simple key in di in the table in si, and jumps if it is missing. It sets si
// to the header, r8 to the address of the keys and cx to the key's index.
// If the table has slots, it also sets r10 to the hash, and r9 and ax to the last slot tried;
// otherwise r9 is 0. It changes dx.
func (t *translator) find(missing x86.Label) {
	found, probe := t.NewLabel(), t.NewLabel()
	t.toHeader(si, word.KeysKind)
	t.Cmp(at(si, word.MixedKeys), imm(0)) // the key 1 may be there as True
	t.JumpIf(x86.NotEqual, t.slow)
	t.Mov(r8, at(si, word.Contents))
	t.span(r8, cx)
	t.Mov(r9, at(si, word.Slots))
	t.Test(r9, r9)
	t.JumpIf(x86.NotZero, probe)
	t.Cmp(cx, imm(word.SmallTable))
	t.JumpIf(x86.Above, t.slow)
	again := t.Here()
	t.Sub(cx, imm(1))
	t.JumpIf(x86.Negative, missing)
	t.Cmp(di, item(r8, cx))
	t.JumpIf(x86.NotEqual, again)
	t.Jump(found)

	t.Place(probe)
	t.hash()
	t.span(r9, dx)
	t.Sub(dx, imm(1))
	t.Sub(ax, imm(1))
	again = t.Here()
	t.Add(ax, imm(1))
	t.And(ax, dx)
	t.Mov(cx, item(r9, ax))
	t.Sub(cx, imm(1))
	t.JumpIf(x86.Negative, missing)
	t.Cmp(di, item(r8, cx))
	t.JumpIf(x86.NotEqual, again)
	t.Place(found)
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
	t.find(missing)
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
	t.find(missing)
	t.Jump(done)

	t.Place(missing)
	t.Mov32(cx, at(si, word.Contents))
	t.Shr(cx, imm(8))
	t.Cmp(cx, at(si, word.Room))
	t.JumpIf(x86.Equal, t.slow)
	t.Test(r9, r9)
	t.when(x86.NotZero, func() {
		t.Lea(dx, plus(cx, 1))
		t.Mov(item(r9, ax), dx)
	})
	t.Add(at(si, word.Contents), imm(word.Ref(0, 0, 1)))
	t.Add(at(si, word.Live), imm(1))
	t.Add(at(si, word.Version), imm(1))
	t.Mov(item(r8, cx), di)
	t.hash()
	t.Mov(dx, at(si, word.Room))
	t.Add(dx, cx)
	t.Mov(item(r8, dx), r10)
	t.Shr(r10, imm(58))
	t.Mov(ax, at(si, word.Filter))
	t.SetBit(ax, r10)
	t.Mov(at(si, word.Filter), ax)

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
		t.find(t.starts[in.Next.ID])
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

// search writes what to do for each item of the array in si that is the scalar
// in ax. It is an [translator.each] on cx, and changes di.
func (t *translator) search(found func()) {
	t.Mov(di, ax) // the bits that tell its kind
	t.And(di, imm(1))
	t.Neg(di)
	t.And(di, imm(0xFF))
	t.Or(di, imm(1))
	t.span(si, dx)
	t.each(cx, func() {
		t.Xor(cx, ax)
		t.when(x86.Zero, found)
		t.Test(cx, di)
		t.JumpIf(x86.NotZero, t.slow)
	})
}
