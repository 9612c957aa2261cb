package jit

import (
	"fmt"

	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/jit/x86"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
)

// builtin has the templates of the built-ins and methods that cost less than a return to Go.
func (t *translator) builtin() {
	in, name := t.in, ""
	if in.Op == ir.Native {
		name = in.Name
	} else if in.Keywords == nil {
		name = "." + in.Name
	}
	items := func() { t.itemsOrMembers(in.Regs[0]) }
	switch fmt.Sprintf("%s/%d", name, len(in.Regs)) {
	case "abs/1":
		t.load(cx, in.Regs[0], word.IntKind, t.slow)
		t.Mov(ax, cx)
		t.Neg(ax)
		t.JumpIf(x86.Overflow, t.slow)
		t.MovIf(x86.Negative, ax, cx)
		t.result(ax)
	case "divmod/2":
		t.load(ax, in.Regs[0], word.IntKind, t.slow)
		t.load(cx, in.Regs[1], word.IntKind, t.slow)
		t.divide(t.constant(in.Regs[1]))
		t.pairResult(dx)
	case "int/1":
		t.load(ax, in.Regs[0], word.CharKind, t.slow)
		t.offset(ax, ax)
		t.Sub(ax, imm('0'))
		t.Cmp(ax, imm(9))
		t.JumpIf(x86.Above, t.slow)
		t.Add(ax, ax)
		t.result(ax)
	case "str/1": // of a digit
		t.load(ax, in.Regs[0], word.IntKind, t.slow)
		t.Sar(ax, imm(1))
		t.Cmp(ax, imm(9))
		t.JumpIf(x86.Above, t.slow)
		t.Add(ax, imm('0'))
		t.ref(ax, word.CharKind, 0)
		t.result(ax)
	case "math.sqrt/1":
		t.Mov(ax, t.value(in.Regs[0]))
		t.squareRootResult()
	case "math.hypot/2": // of ints whose squares add up exactly, as in [object.Hypot]
		for i, x := range []x86.Reg{ax, cx} {
			t.load(x, in.Regs[i], word.IntKind, t.slow)
			t.Lea(r11, plus(x, 1<<26))
			t.Shr(r11, imm(27))
			t.JumpIf(x86.NotZero, t.slow)
			t.Mul(x, x)
		}
		t.Add(ax, cx)
		t.Sar(ax, imm(1))
		t.squareRootResult()
	case "set/0":
		t.newTable(word.SetKind)
	case "sorted/1":
		t.sorted(x86.Greater)
	case "zip/2":
		t.zip()
	case ".copy/0":
		t.load(si, in.B, word.ListKind, t.slow)
		t.sequence(si)
		t.listResult(dx)
	case "list/1":
		items()
		t.listResult(dx)
	case "tuple/1":
		items()
		t.newArray(dx)
		t.copy(si, dx)
		t.arrayResult()
	case "sum/1":
		items()
		t.Mov(ax, imm(0))
		t.each(cx, func() {
			t.unless(cx, word.IntKind, t.slow)
			t.Add(ax, cx)
			t.JumpIf(x86.Overflow, t.slow)
		})
		t.result(ax)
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
		t.result(ax)
	case "any/1", "all/1":
		items()
		t.each(cx, func() {
			t.truth(cx)
			t.when(map[string]x86.Cond{"any": x86.NotZero, "all": x86.Zero}[name], func() { t.result(imm(word.Bool(name == "any"))) })
		})
		t.result(imm(word.Bool(name == "all")))
	case ".count/1":
		t.Mov(si, t.value(in.B))
		t.prepareSearch(in.Regs[0])
		t.count()
	case ".index/1", ".find/1":
		t.indexOf(name == ".find")
	case ".join/1":
		t.joinChars()
	case ".extend/1":
		t.extend(in.B, in.Regs[0])
		t.result(imm(word.None))
	case ".pop/0":
		t.writableItems(in.B, t.slow)
		t.Mov(di, si)
		t.span(si, dx)
		t.Test(dx, dx)
		t.JumpIf(x86.Zero, t.slow)
		t.Sub(di, imm(word.Ref(0, 0, 1)))
		t.Mov(inHeap(ax, word.Contents), di)
		t.result(x86.Mem{Base: si, Index: dx, Scale: 8, Offset: -8})
	case ".remove/1":
		t.remove()
	case ".add/1":
		t.insert(in.B, in.Regs[0], nil)
		t.result(imm(word.None))
	case ".update/1": // with a point, such as an edge. If Go has to finish, it adds the first again, which does no harm
		for _, coordinate := range []x86.Reg{ax, cx} {
			t.load(ax, in.Regs[0], word.PointKind, t.slow)
			t.coordinates(ax, cx)
			t.Mov(di, coordinate)
			t.insertKey(in.B, nil)
		}
		t.result(imm(word.None))
	case ".keys/0", ".values/0", ".items/0":
		t.load(ax, in.B, word.DictKind, t.slow)
		t.Add(ax, imm(map[string]word.Kind{".keys": word.KeysKind, ".values": word.ValuesKind, ".items": word.ItemsKind}[name]-word.DictKind))
		t.result(ax)
	case ".get/1", ".get/2":
		t.load(si, in.B, word.DictKind, t.slow)
		t.get(in.Regs[0], t.cold(func() { t.result(append(t.values(in.Regs), imm(word.None))[1]) }))
	default:
		t.Jump(t.slow)
	}
}

// maxSorted is how many items a template sorts.
const maxSorted = 32

// sorted sorts a few items that are alike, as [word.Sort] does. An item goes after another
// if it compares to that as the condition says.
func (t *translator) sorted(after x86.Cond) {
	// insertAll sorts by insertion. Each step puts cx among the items from di up to r9.
	insertAll := func(step func()) {
		t.each(cx, func() {
			t.Mov(r10, at(r8, -1))
			t.alike(cx, r10, t.slow)
			step()
			t.Add(r9, imm(8))
		})
		t.toList()
		t.result(ax)
	}
	t.itemsOrMembers(t.in.Regs[0])
	t.Cmp(dx, imm(maxSorted))
	t.JumpIf(x86.Above, t.slow)
	t.newArray(dx)
	t.Mov(r9, di)
	t.Cmp(dx, imm(word.SortNetworkSize))
	t.when(x86.NotAbove, func() { insertAll(func() { t.insertWithoutBranches(after) }) })
	insertAll(func() { t.insertFromEnd(after) })
}

func (t *translator) insertWithoutBranches(after x86.Cond) {
	again, test := t.NewLabel(), t.NewLabel()
	t.Mov(r10, di)
	t.Jump(test)
	t.Place(again)
	t.Mov(dx, at(r10, 0))
	t.Mov(r11, dx)
	t.Cmp(dx, cx)
	t.MovIf(after, dx, cx)
	t.MovIf(after, cx, r11)
	t.Mov(at(r10, 0), dx)
	t.Add(r10, imm(8))
	t.Place(test)
	t.Cmp(r10, r9)
	t.JumpIf(x86.Below, again)
	t.Mov(at(r9, 0), cx)
}

func (t *translator) insertFromEnd(after x86.Cond) {
	placed := t.NewLabel()
	t.Mov(r10, r9)
	again := t.Here()
	t.Cmp(r10, di)
	t.JumpIf(x86.Equal, placed)
	t.Mov(dx, at(r10, -1))
	t.Cmp(dx, cx)
	t.JumpIf(after.Not(), placed)
	t.Mov(at(r10, 0), dx)
	t.Sub(r10, imm(8))
	t.Jump(again)
	t.Place(placed)
	t.Mov(at(r10, 0), cx)
}

// zip is the template of the arena's zip for two strings, tuples or lists.
func (t *translator) zip() {
	for i, x := range []x86.Reg{cx, dx} {
		t.Mov(x, t.value(t.in.Regs[i]))
		t.Cmp8(x, imm(word.ListKind))
		t.when(x86.NotEqual, func() { t.toArray(x, t.slow) })
	}
	t.pack(ax, word.SequenceZipKind, 2, imm(0), imm(0), cx, dx)
	t.result(ax)
}

// indexOf is the method index, or the method find of a string.
func (t *translator) indexOf(find bool) {
	t.Mov(si, t.value(t.in.B))
	if find {
		t.load(ax, t.in.Regs[0], word.CharKind, t.slow)
		t.unless(si, word.TextKind, t.slow)
	}
	t.prepareSearch(t.in.Regs[0])
	t.search(func() {
		t.Sub(si, r8)
		t.Sar(si, imm(2))
		t.Lea(ax, x86.Mem{Base: si, Index: dx, Scale: 2, Offset: int(word.Int(-1))})
		t.result(ax)
	})
	if find {
		t.result(imm(word.Int(-1)))
	} else {
		t.Jump(t.slow)
	}
}

// remove is that method of a list.
func (t *translator) remove() {
	t.writableItems(t.in.B, t.slow)
	t.Lea(r9, inHeap(ax, word.Contents))
	t.loadScalar(ax, t.in.Regs[0])
	t.search(func() {
		t.Sub(at(r9, 0), imm(word.Ref(0, 0, 1)))
		again := t.Here()
		t.Cmp(si, r8)
		t.when(x86.Equal, func() { t.result(imm(word.None)) })
		t.Mov(at(si, -1), at(si, 0))
		t.Add(si, imm(8))
		t.Jump(again)
	})
	t.Jump(t.slow)
}

// joinChars is "".join for single characters.
func (t *translator) joinChars() {
	if uint32(t.constant(t.in.B)) != uint32(word.TextKind) {
		t.Jump(t.slow)
		return
	}
	t.items(t.in.Regs[0])
	t.newArray(dx)
	t.copy(si, dx)
	t.each(cx, func() { t.unless(cx, word.CharKind, t.slow) })
	t.Sub(ax, imm(word.TupleKind-word.TextKind))
	t.arrayResult()
}
