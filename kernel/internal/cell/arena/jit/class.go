package jit

import (
	"slices"

	"hypergame/kernel/internal/cell/arena/ir"
	"hypergame/kernel/internal/cell/arena/jit/x86"
	"hypergame/kernel/internal/cell/arena/word"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// maxClasses is how many classes an instruction tests a value for.
const maxClasses = 6

// forClasses writes, for each class that is wanted, code that runs if the value in ax is of that
// class. The code must end the instruction.
func (t *translator) forClasses(wanted func(*ir.Class) bool, write func(*ir.Class)) {
	n := 0
	for _, c := range t.Classes {
		if n == maxClasses || !wanted(c) {
			continue
		}
		n++
		k := word.ObjectKind
		if c.HasBase || c.RecordKind == object.NamedTuple || c.RecordKind == object.Dataclass {
			k = word.RecordKind
		}
		t.Cmp32(ax, imm(word.Ref(k, 0, c.Index)))
		t.when(x86.Equal, func() { write(c) })
	}
}

// takes reports whether a value is a function that can be passed n arguments as they are.
func (t *translator) takes(fn word.Word, n int) bool {
	return fn.Is(word.FunctionKind) && t.Functions[fn.Length()].Arity == n
}

// callConstant ends an instruction by calling a constant function.
func (t *translator) callConstant(fn word.Word, args ...x86.Operand) {
	t.Mov(ax, imm(fn))
	t.callWith(args, fn.Length())
}

// attribute is the template of the arena's attributeOfInstance.
func (t *translator) attribute() {
	members := t.Members[t.in.Index]
	self := t.value(t.in.B)
	t.Mov(ax, self)
	t.forClasses(func(c *ir.Class) bool {
		found := members[c.Index]
		return found.Access == ir.Field || found.Access == ir.Constant || found.Access == ir.Property && t.takes(found.Value, 1)
	}, func(c *ir.Class) {
		switch found := members[c.Index]; found.Access {
		case ir.Field:
			t.offset(ax, ax)
			t.Mov(ax, inHeap(ax, found.Index))
			if c.Mutable {
				t.Cmp(ax, imm(word.Unbound))
				t.JumpIf(x86.Equal, t.slow)
			}
			t.result(ax)
		case ir.Constant:
			t.result(imm(found.Value))
		default:
			t.callConstant(found.Value, self)
		}
	})
	t.Jump(t.slow)
}

// setAttribute is the template of the arena's setAttribute.
func (t *translator) setAttribute() {
	in := t.in
	members := t.Members[in.Index]
	t.Mov(ax, t.value(in.A))
	t.forClasses(func(c *ir.Class) bool { return in.Mode == 0 && c.Mutable && members[c.Index].Access == ir.Field }, func(c *ir.Class) {
		t.offset(ax, ax)
		t.Cmp(ax, heapFloor)
		t.JumpIf(x86.Less, t.slow)
		t.Mov(inHeap(ax, members[c.Index].Index), t.value(in.B))
		t.goTo(in.Next)
	})
	t.Jump(t.slow)
}

// callMember is the template of the arena's callMember, for methods and for replacing. It goes on for anything else.
func (t *translator) callMember() {
	in := t.in
	members := t.Members[in.Index]
	args := t.values(in.Regs)
	wanted := func(c *ir.Class) bool {
		if found := members[c.Index]; found.Access != ir.Replacer {
			return found.Access == ir.Method && in.Keywords == nil && t.takes(found.Value, 1+len(args))
		}
		isUnknown := func(name string) bool { return !slices.Contains(c.Fields, name) }
		return len(in.Keywords) == len(args) && !slices.ContainsFunc(in.Keywords, isUnknown)
	}
	if !slices.ContainsFunc(t.Classes, wanted) {
		return
	}
	t.Mov(ax, t.value(in.B))
	t.forClasses(wanted, func(c *ir.Class) {
		if found := members[c.Index]; found.Access == ir.Method {
			t.callConstant(found.Value, append([]x86.Operand{t.value(in.B)}, args...)...)
			return
		}
		t.offset(si, ax)
		fields := make([]x86.Operand, len(c.Fields))
		for i := range fields {
			fields[i] = inHeap(si, i)
		}
		for k, name := range in.Keywords {
			fields[slices.Index(c.Fields, name)] = args[k]
		}
		t.recordResult(c, fields)
	})
}

func (t *translator) recordResult(c *ir.Class, fields []x86.Operand) {
	t.pack(ax, word.RecordKind, c.Index, fields...)
	t.result(ax)
}

// construct is the template of the arena's construct for a class that is known. It reports whether it has written that.
func (t *translator) construct(c *ir.Class) bool {
	in, maker := t.in, c.Maker
	if maker == nil || ir.IsWritten(c.Special[code.Call]) {
		return false
	}
	// Placeholders that hold the arguments' indices are bound, to find which field each goes to.
	args := make([]word.Word, len(in.Regs))
	bound := make([]word.Word, len(maker.Class.Fields))
	for i := range args {
		args[i] = word.Ref(word.CellKind, i, 0)
	}
	if !maker.Bind(bound, args, in.Keywords) {
		return false
	}
	fields := make([]x86.Operand, len(bound))
	for i, w := range bound {
		fields[i] = imm(w)
		if w.Is(word.CellKind) {
			fields[i] = t.value(in.Regs[w.Offset()])
		}
	}
	t.recordResult(maker.Class, fields)
	return true
}

// namedTuple sets si to the array of the fields of the named tuple in ax, and jumps to done. For
// anything else it goes to Go.
func (t *translator) namedTuple(done x86.Label) {
	t.forClasses(func(c *ir.Class) bool { return c.RecordKind == object.NamedTuple && c.ActsAsTuple }, func(c *ir.Class) {
		t.offset(si, ax)
		t.ref(si, word.TupleKind, len(c.Fields))
		t.Jump(done)
	})
	t.Jump(t.slow)
}

// arrayOrFields is [translator.toArray] for si, which also takes a named tuple. It changes ax.
func (t *translator) arrayOrFields() {
	done := t.NewLabel()
	t.toArray(si, t.cold(func() {
		t.Mov(ax, si)
		t.namedTuple(done)
	}))
	t.Place(done)
}
