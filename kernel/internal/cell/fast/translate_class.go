package fast

import (
	"slices"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/x86"
)

// maxClasses is how many classes an instruction tests a value for.
const maxClasses = 6

// forClasses writes, for each class that is wanted, code that runs if the value in ax is of that
// class. The code must end the instruction.
func (t *translator) forClasses(wanted func(*class) bool, write func(*class)) {
	n := 0
	for _, c := range t.classes {
		if n == maxClasses || !wanted(c) {
			continue
		}
		n++
		k := objectKind
		if c.hasBase || c.record == object.NamedTuple || c.record == object.Dataclass {
			k = recordKind
		}
		t.Cmp32(ax, imm(ref(k, 0, c.index)))
		t.when(x86.Equal, func() { write(c) })
	}
}

// takes reports whether a value is a function that can be passed n arguments as they are.
func (t *translator) takes(fn word, n int) bool {
	return fn.is(functionKind) && t.functions[fn.length()].simple == n
}

// passTo ends an instruction by calling a constant function.
func (t *translator) passTo(fn word, args ...x86.Operand) {
	t.Mov(ax, imm(fn))
	t.pass(args, fn.length())
}

// attribute is [machine.attributeOfInstance].
func (t *translator) attribute() {
	members := t.selectors[t.in.index].members
	self := t.value(t.in.b)
	t.Mov(ax, self)
	t.forClasses(func(c *class) bool {
		found := members[c.index]
		return found.access == field || found.access == constant || found.access == property && t.takes(found.value, 1)
	}, func(c *class) {
		switch found := members[c.index]; found.access {
		case field:
			t.offset(ax, ax)
			t.Mov(ax, inHeap(ax, found.index))
			if c.mutable {
				t.Cmp(ax, imm(unbound))
				t.JumpIf(x86.Equal, t.slow)
			}
			t.give(ax)
		case constant:
			t.give(imm(found.value))
		default:
			t.passTo(found.value, self)
		}
	})
	t.Jump(t.slow)
}

// setAttribute is [machine.setAttribute].
func (t *translator) setAttribute() {
	in := t.in
	members := t.selectors[in.index].members
	t.Mov(ax, t.value(in.a))
	t.forClasses(func(c *class) bool { return in.mode == 0 && c.mutable && members[c.index].access == field }, func(c *class) {
		t.offset(ax, ax)
		t.Cmp(ax, heapFloor)
		t.JumpIf(x86.Less, t.slow)
		t.Mov(inHeap(ax, members[c.index].index), t.value(in.b))
		t.goTo(in.next)
	})
	t.Jump(t.slow)
}

// callMember is [machine.callMember], for methods and for replacing. It goes on for anything else.
func (t *translator) callMember() {
	in := t.in
	members := t.selectors[in.index].members
	args := t.values(in.regs)
	wanted := func(c *class) bool {
		if found := members[c.index]; found.access != replacer {
			return found.access == method && in.keywords == nil && t.takes(found.value, 1+len(args))
		}
		isUnknown := func(name string) bool { return !slices.Contains(c.fields, name) }
		return len(in.keywords) == len(args) && !slices.ContainsFunc(in.keywords, isUnknown)
	}
	if !slices.ContainsFunc(t.classes, wanted) {
		return
	}
	t.Mov(ax, t.value(in.b))
	t.forClasses(wanted, func(c *class) {
		if found := members[c.index]; found.access == method {
			t.passTo(found.value, append([]x86.Operand{t.value(in.b)}, args...)...)
			return
		}
		t.offset(si, ax)
		fields := make([]x86.Operand, len(c.fields))
		for i := range fields {
			fields[i] = inHeap(si, i)
		}
		for k, name := range in.keywords {
			fields[slices.Index(c.fields, name)] = args[k]
		}
		t.giveRecord(c, fields)
	})
}

func (t *translator) giveRecord(c *class, fields []x86.Operand) {
	t.pack(ax, recordKind, c.index, fields...)
	t.give(ax)
}

// construct is [machine.construct] for a class that is known. It reports whether it has written that.
func (t *translator) construct(c *class) bool {
	in, maker := t.in, c.maker
	if maker == nil || isWritten(c.special[code.Call]) {
		return false
	}
	// The arguments are bound as their numbers, which no constant can be taken for.
	args := make([]word, len(in.regs))
	bound := make([]word, len(maker.class.fields))
	for i := range args {
		args[i] = ref(cellKind, i, 0)
	}
	if !maker.bind(bound, args, in.keywords) {
		return false
	}
	fields := make([]x86.Operand, len(bound))
	for i, w := range bound {
		fields[i] = imm(w)
		if w.is(cellKind) {
			fields[i] = t.value(in.regs[w.offset()])
		}
	}
	t.giveRecord(maker.class, fields)
	return true
}

// namedTuple sets si to the array of the fields of the named tuple in ax, and jumps to done. For
// anything else it goes to Go.
func (t *translator) namedTuple(done x86.Label) {
	t.forClasses(func(c *class) bool { return c.record == object.NamedTuple && c.isPlainTuple }, func(c *class) {
		t.offset(si, ax)
		t.ref(si, tupleKind, len(c.fields))
		t.Jump(done)
	})
	t.Jump(t.slow)
}

// arrayOrFields is [translator.array] for si, which also takes a named tuple. It changes ax.
func (t *translator) arrayOrFields() {
	done := t.NewLabel()
	t.array(si, t.rarely(func() {
		t.Mov(ax, si)
		t.namedTuple(done)
	}))
	t.Place(done)
}
