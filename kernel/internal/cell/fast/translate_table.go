package fast

import (
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/x86"
)

func (t *translator) newTable(k kind) {
	t.alloc(ax, imm(tableHeader+3*few))
	t.Lea(cx, plus(ax, tableHeader))
	t.ref(cx, tupleKind, 0)
	t.Mov(inHeap(ax, contents), cx)
	for i, w := range emptyTable[capacity:] {
		t.Mov(inHeap(ax, capacity+i), imm(w))
	}
	t.ref(ax, k, 0)
	t.give(ax)
}

// table turns x, which must be of a kind from a set to the last, into the address of its header.
func (t *translator) table(x x86.Reg, last kind) {
	t.unlessWithin(x, setKind, last, t.slow)
	t.offset(x, x)
	t.Lea(x, inHeap(x, 0))
}

// plain sets x to a register that is [word.plain], or a bool.
func (t *translator) plain(x x86.Reg, reg uint8) {
	t.Mov(x, t.value(reg))
	t.Test(x, imm(1))
	t.when(x86.NotZero, func() {
		t.Cmp8(x, imm(charKind))
		t.JumpIf(x86.Above, t.slow)
	})
}

// hash sets r10 to that of the plain key in di, as [mix] would. It changes ax and dx.
func (t *translator) hash() {
	t.Mov(ax, imm(mixFirst))
	t.Xor(ax, di)
	t.Mov(dx, imm(mixSecond))
	t.MulWide(dx)
	t.Xor(ax, dx)
	t.Mov(r10, ax)
}

// key sets di to a register that is [word.plain].
func (t *translator) key(reg uint8) {
	t.plain(di, reg)
	t.Cmp8(di, imm(boolKind))
	t.JumpIf(x86.Equal, t.slow)
}

// find looks for the plain key in di in the table in si, and jumps if it is missing. It sets si
// to the header, r8 to the address of the keys and cx to the key's index.
// If the table has slots, it also sets r10 to the hash, and r9 and ax to the last slot tried;
// otherwise r9 is 0. It changes dx.
func (t *translator) find(missing x86.Label) {
	found, probe := t.NewLabel(), t.NewLabel()
	t.table(si, keysKind)
	t.Cmp(at(si, mixed), imm(0)) // the key 1 may be there as True
	t.JumpIf(x86.NotEqual, t.slow)
	t.Mov(r8, at(si, contents))
	t.span(r8, cx)
	t.Mov(r9, at(si, slots))
	t.Test(r9, r9)
	t.JumpIf(x86.NotZero, probe)
	t.Cmp(cx, imm(few))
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
	t.Add(cx, at(si, room))
	t.Add(cx, at(si, room))
	return item(r8, cx)
}

// get ends an instruction with the value for a key in the dict in si, or else jumps.
func (t *translator) get(key uint8, missing x86.Label) {
	t.key(key)
	t.find(missing)
	t.give(t.valueFound())
}

// insert puts a key in a set, or in a dict with a value, if there is room.
func (t *translator) insert(table, key uint8, value x86.Operand) {
	t.key(key)
	t.insertKey(table, value)
}

// insertKey is insert for the plain key in di.
func (t *translator) insertKey(table uint8, value x86.Operand) {
	k := setKind
	missing := t.NewLabel()
	done := t.NewLabel()
	if t.in.op == code.SetIndex {
		k = dictKind
	}
	t.load(si, table, k, t.slow)
	t.offset(ax, si)
	t.Cmp(inHeap(ax, capacity), imm(readOnly))
	t.JumpIf(x86.Equal, t.slow)
	t.find(missing)
	t.Jump(done)

	t.Place(missing)
	t.Mov32(cx, at(si, contents))
	t.Shr(cx, imm(8))
	t.Cmp(cx, at(si, room))
	t.JumpIf(x86.Equal, t.slow)
	t.Test(r9, r9)
	t.when(x86.NotZero, func() {
		t.Lea(dx, plus(cx, 1))
		t.Mov(item(r9, ax), dx)
	})
	t.Add(at(si, contents), imm(ref(0, 0, 1)))
	t.Add(at(si, live), imm(1))
	t.Add(at(si, version), imm(1))
	t.Mov(item(r8, cx), di)
	t.hash()
	t.Mov(dx, at(si, room))
	t.Add(dx, cx)
	t.Mov(item(r8, dx), r10)
	t.Shr(r10, imm(58))
	t.Mov(ax, at(si, filter))
	t.SetBit(ax, r10)
	t.Mov(at(si, filter), ax)

	t.Place(done)
	if k == dictKind {
		t.Mov(t.valueFound(), value)
	}
}

// contains is In, for a plain value in a table, or in a sequence of values of its kind.
func (t *translator) contains() {
	in := t.in
	t.Mov(si, t.value(in.c))
	t.Cmp8(si, imm(setKind))
	t.when(x86.NotBelow, func() {
		t.key(in.b)
		t.find(t.starts[in.next.id])
		t.goTo(in.target)
	})
	t.sought(in.b)
	t.search(func() { t.goTo(in.target) })
	t.goTo(in.next)
}

// sought prepares a search for a register in the sequence in si.
func (t *translator) sought(reg uint8) {
	t.array(si, t.slow)
	t.plain(ax, reg)
	t.Cmp8(si, imm(textKind))
	t.when(x86.Equal, func() { t.unless(ax, charKind, t.slow) })
}

// search writes what to do for each item of the array in si that is the plain value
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
