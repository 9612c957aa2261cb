package fast

import (
	"fmt"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/x86"
)

// builtin has the templates of the built-ins and methods that cost less than a return to Go.
func (t *translator) builtin() {
	in, name := t.in, ""
	if in.op == opNative {
		name = t.builtins[in.value.offset()].name
	} else if in.keywords == nil {
		name = "." + t.selectors[in.index].Name
	}
	items := func() { t.items(in.regs[0]) }
	switch fmt.Sprintf("%s/%d", name, len(in.regs)) {
	case "abs/1":
		t.load(cx, in.regs[0], intKind, t.slow)
		t.Mov(ax, cx)
		t.Neg(ax)
		t.JumpIf(x86.Overflow, t.slow)
		t.MovIf(x86.Negative, ax, cx)
		t.give(ax)
	case "divmod/2":
		t.load(ax, in.regs[0], intKind, t.slow)
		t.load(cx, in.regs[1], intKind, t.slow)
		t.divide(t.constant(in.regs[1]))
		t.givePair(dx)
	case "int/1":
		t.load(ax, in.regs[0], charKind, t.slow)
		t.offset(ax, ax)
		t.Sub(ax, imm('0'))
		t.Cmp(ax, imm(9))
		t.JumpIf(x86.Above, t.slow)
		t.Add(ax, ax)
		t.give(ax)
	case "str/1": // of a digit
		t.load(ax, in.regs[0], intKind, t.slow)
		t.Sar(ax, imm(1))
		t.Cmp(ax, imm(9))
		t.JumpIf(x86.Above, t.slow)
		t.Add(ax, imm('0'))
		t.ref(ax, charKind, 0)
		t.give(ax)
	case "math.sqrt/1":
		t.Mov(ax, t.value(in.regs[0]))
		t.giveSquareRoot()
	case "math.hypot/2": // of ints whose squares add up exactly, as in [object.Hypot]
		for i, x := range []x86.Reg{ax, cx} {
			t.load(x, in.regs[i], intKind, t.slow)
			t.Lea(r11, plus(x, 1<<26))
			t.Shr(r11, imm(27))
			t.JumpIf(x86.NotZero, t.slow)
			t.Mul(x, x)
		}
		t.Add(ax, cx)
		t.Sar(ax, imm(1))
		t.giveSquareRoot()
	case "set/0":
		t.newTable(setKind)
	case "sorted/1":
		t.sorted()
	case "zip/2":
		t.zip()
	case "list/1":
		items()
		t.giveList(dx)
	case "tuple/1":
		items()
		t.newArray(dx)
		t.copy(si, dx)
		t.giveArray()
	case "sum/1":
		items()
		t.Mov(ax, imm(0))
		t.each(cx, func() {
			t.unless(cx, intKind, t.slow)
			t.Add(ax, cx)
			t.JumpIf(x86.Overflow, t.slow)
		})
		t.give(ax)
	case "min/1", "max/1":
		items()
		t.Test(dx, dx)
		t.JumpIf(x86.Zero, t.slow)
		t.Mov(ax, at(si, 0))
		t.each(cx, func() {
			t.alike(ax, cx, t.slow)
			t.Cmp(ax, cx)
			t.MovIf(conditions[map[string]code.Op{"min": code.Least, "max": code.Greatest}[name]], ax, cx)
		})
		t.give(ax)
	case "any/1", "all/1":
		items()
		t.each(cx, func() {
			t.truth(cx)
			t.when(map[string]x86.Cond{"any": x86.NotZero, "all": x86.Zero}[name], func() { t.give(imm(boolean(name == "any"))) })
		})
		t.give(imm(boolean(name == "all")))
	case ".count/1":
		t.Mov(si, t.value(in.b))
		t.sought(in.regs[0])
		t.Mov(r9, imm(0))
		t.search(func() { t.Add(r9, imm(integer(1))) })
		t.give(r9)
	case ".index/1", ".find/1":
		t.indexOf(name == ".find")
	case ".join/1":
		t.joinChars()
	case ".extend/1":
		t.extend(in.b, in.regs[0])
		t.give(imm(none))
	case ".pop/0":
		t.writableItems(in.b, t.slow)
		t.Mov(di, si)
		t.span(si, dx)
		t.Test(dx, dx)
		t.JumpIf(x86.Zero, t.slow)
		t.Sub(di, imm(ref(0, 0, 1)))
		t.Mov(inHeap(ax, contents), di)
		t.give(x86.Mem{Base: si, Index: dx, Scale: 8, Offset: -8})
	case ".remove/1":
		t.remove()
	case ".add/1":
		t.insert(in.b, in.regs[0], nil)
		t.give(imm(none))
	case ".update/1": // with a point, such as an edge. If Go has to finish, it adds the first again in vain
		for _, coordinate := range []x86.Reg{ax, cx} {
			t.load(ax, in.regs[0], pointKind, t.slow)
			t.coordinates(ax, cx)
			t.Mov(di, coordinate)
			t.insertKey(in.b, nil)
		}
		t.give(imm(none))
	case ".keys/0", ".values/0", ".items/0":
		t.load(ax, in.b, dictKind, t.slow)
		t.Add(ax, imm(map[string]kind{".keys": keysKind, ".values": valuesKind, ".items": itemsKind}[name]-dictKind))
		t.give(ax)
	case ".get/1", ".get/2":
		t.load(si, in.b, dictKind, t.slow)
		t.get(in.regs[0], t.rarely(func() { t.give(append(t.values(in.regs), imm(none))[1]) }))
	default:
		t.Jump(t.slow)
	}
}

// sorted sorts a few items that are alike, as [sortInts] does.
func (t *translator) sorted() {
	t.items(t.in.regs[0])
	t.Cmp(dx, imm(network))
	t.JumpIf(x86.Above, t.slow)
	t.newArray(dx)
	t.Mov(r9, di) // the end of those that are sorted
	t.each(cx, func() {
		t.Mov(r10, at(r8, -1))
		t.alike(cx, r10, t.slow)
		t.Mov(r10, di)
		again, test := t.NewLabel(), t.NewLabel()
		t.Jump(test)
		t.Place(again)
		t.Mov(dx, at(r10, 0))
		t.Mov(r11, dx)
		t.Cmp(dx, cx)
		t.MovIf(x86.Greater, dx, cx)
		t.MovIf(x86.Greater, cx, r11)
		t.Mov(at(r10, 0), dx)
		t.Add(r10, imm(8))
		t.Place(test)
		t.Cmp(r10, r9)
		t.JumpIf(x86.Below, again)
		t.Mov(at(r9, 0), cx)
		t.Add(r9, imm(8))
	})
	t.list()
	t.give(ax)
}

// zip is [machine.zip] for two strings, tuples or lists.
func (t *translator) zip() {
	for i, x := range []x86.Reg{cx, dx} {
		t.Mov(x, t.value(t.in.regs[i]))
		t.Cmp8(x, imm(listKind))
		t.when(x86.NotEqual, func() { t.array(x, t.slow) })
	}
	t.pack(ax, rowsKind, 2, imm(0), imm(0), cx, dx)
	t.give(ax)
}

// indexOf is the method index, or the method find of a string.
func (t *translator) indexOf(find bool) {
	t.Mov(si, t.value(t.in.b))
	if find {
		t.load(ax, t.in.regs[0], charKind, t.slow)
		t.unless(si, textKind, t.slow)
	}
	t.sought(t.in.regs[0])
	t.search(func() {
		t.Sub(si, r8)
		t.Sar(si, imm(2))
		t.Lea(ax, x86.Mem{Base: si, Index: dx, Scale: 2, Offset: int(integer(-1))})
		t.give(ax)
	})
	if find {
		t.give(imm(integer(-1)))
	} else {
		t.Jump(t.slow)
	}
}

// remove is that method of a list.
func (t *translator) remove() {
	t.writableItems(t.in.b, t.slow)
	t.Lea(r9, inHeap(ax, contents))
	t.plain(ax, t.in.regs[0])
	t.search(func() {
		t.Sub(at(r9, 0), imm(ref(0, 0, 1)))
		again := t.Here()
		t.Cmp(si, r8)
		t.when(x86.Equal, func() { t.give(imm(none)) })
		t.Mov(at(si, -1), at(si, 0))
		t.Add(si, imm(8))
		t.Jump(again)
	})
	t.Jump(t.slow)
}

// joinChars is "".join for single characters.
func (t *translator) joinChars() {
	if uint32(t.constant(t.in.b)) != uint32(textKind) {
		t.Jump(t.slow)
		return
	}
	t.items(t.in.regs[0])
	t.newArray(dx)
	t.copy(si, dx)
	t.each(cx, func() { t.unless(cx, charKind, t.slow) })
	t.Sub(ax, imm(tupleKind-textKind))
	t.giveArray()
}
