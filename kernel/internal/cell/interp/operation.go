package interp

import (
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// An operation does an instruction in every case, and returns the next.
type operation func(m *Machine, fr *frame, in *instr) (*instr, error)

// Operators gives the operator of each instruction that has one.
var Operators = [...]object.Op{
	code.Add: object.Add, code.Sub: object.Sub, code.Mul: object.Mul, code.Div: object.Div, code.FloorDiv: object.FloorDiv,
	code.Mod: object.Mod, code.Pow: object.Pow, code.And: object.And, code.Or: object.Or, code.Xor: object.Xor,
	code.Shl: object.Shl, code.Shr: object.Shr, code.MatMul: object.MatMul,
	code.Neg: object.Neg, code.Plus: object.Pos, code.Invert: object.Invert,
	code.Eq: object.Eq, code.Lt: object.Lt, code.Le: object.Le, code.Gt: object.Gt, code.Ge: object.Ge,
}

// operationOf returns that of an instruction. The rarer ones share [Machine.step].
func operationOf(in code.Instr) operation {
	switch in.Op {
	case code.Add, code.Sub, code.Mul, code.Div, code.FloorDiv, code.Mod, code.Pow, code.And, code.Or, code.Xor, code.Shl, code.Shr, code.MatMul:
		return doArithmetic
	case code.Eq, code.Lt, code.Le, code.Gt, code.Ge:
		return doComparison
	case code.In:
		return doIn
	case code.True, code.Is, code.IsBuiltin, code.Matches:
		return doTest
	case code.Jump:
		return doJump
	case code.Iter:
		return doIter
	case code.Next:
		return doNext
	case code.SetGlobal, code.Store:
		return doStore
	case code.Tuple:
		return doTuple
	case code.Set, code.Dict:
		return doTable
	case code.NewCell:
		return doNewCell
	case code.List:
		return doList
	case code.Append:
		return doAppend
	case code.Index:
		return doIndex
	case code.SetIndex:
		return doSetIndex
	case code.Slice:
		return doSlice
	case code.Attr:
		return doAttr
	case code.SetAttr:
		return doSetAttr
	case code.Call:
		return doCall
	case code.Method:
		return doMethod
	}
	return doStep
}

// computed ends an operation that has a result for A, unless it has failed.
func (fr *frame) computed(in *instr, result object.Value, err error) (*instr, error) {
	if err == nil {
		fr.registers[in.A] = result
	}
	return in.next, err
}

// tested ends a test, unless it has failed.
func (fr *frame) tested(in *instr, holds bool, err error) (*instr, error) {
	holds = holds != in.negates
	if in.keeps {
		return fr.computed(in, object.Bool(holds), err)
	}
	if holds {
		return in.target, err
	}
	return in.next, err
}

func doStep(m *Machine, fr *frame, in *instr) (*instr, error) {
	result, err := m.step(fr.program, in, fr.registers)
	if result == nil {
		return in.next, err
	}
	return fr.computed(in, result, err)
}

func doArithmetic(m *Machine, fr *frame, in *instr) (*instr, error) {
	r := fr.registers
	if in.Mode == 1 && object.MayChange(r[in.B]) {
		result, err := m.Thread.InPlace(in.operator, r[in.B], r[in.C])
		return fr.computed(in, result, err)
	}
	result, err := m.Thread.Binary(in.operator, r[in.B], r[in.C])
	return fr.computed(in, result, err)
}

func doComparison(m *Machine, fr *frame, in *instr) (*instr, error) {
	r := fr.registers
	op := in.operator
	if in.Mode&code.Unequal != 0 {
		op = object.Ne
	}
	if in.keeps { // and then a class may give any value
		result, err := m.Thread.RichCompare(op, r[in.B], r[in.C])
		return fr.computed(in, result, err)
	}
	holds, err := m.Thread.Compare(op, r[in.B], r[in.C])
	return fr.tested(in, holds != (op == object.Ne), err)
}

func doIn(m *Machine, fr *frame, in *instr) (*instr, error) {
	holds, err := m.Thread.Contains(fr.registers[in.C], fr.registers[in.B])
	return fr.tested(in, holds, err)
}

func doTest(m *Machine, fr *frame, in *instr) (_ *instr, err error) {
	r := fr.registers
	var holds bool
	switch in.Op {
	case code.True:
		holds, err = m.Thread.Truth(r[in.B])
	case code.Is:
		holds = object.Identical(r[in.B], r[in.C])
	case code.IsBuiltin:
		holds = m.isBuiltin(in, r)
	default:
		holds, err = object.Matches(r[in.B], r[in.C])
	}
	return fr.tested(in, holds, err)
}

func doJump(m *Machine, _ *frame, in *instr) (*instr, error) { return in.target, m.Thread.Poll() }

func doIter(m *Machine, fr *frame, in *instr) (*instr, error) {
	return in.next, fr.cursors[in.A].Start(&m.Thread, fr.registers[in.B])
}

func doNext(m *Machine, fr *frame, in *instr) (_ *instr, err error) {
	t := &m.Thread
	c := &fr.cursors[in.B]
	if err := t.PollAgain(); err != nil {
		return nil, err
	}
	var item object.Value
	g, isGenerator := c.Source().(*generator)
	switch {
	case isGenerator:
		item, err = g.Next(t)
	case in.regs != nil && c.GivesRows(len(in.regs)):
		return nextRow(t, fr, in)
	default:
		item, err = c.Next(t)
	}
	if err != nil {
		return nil, err
	}
	if item == nil {
		c.Close()
		return in.next, nil
	}
	fr.registers[in.A] = item
	return in.target, nil
}

// nextRow does a Next and the Unpack after it, without a tuple between them.
func nextRow(t *object.Thread, fr *frame, in *instr) (*instr, error) {
	c := &fr.cursors[in.B]
	row := t.Arguments.Push(len(in.regs))
	found, err := c.Fill(t, row)
	next := in.next
	if found {
		for i, reg := range in.regs {
			fr.registers[reg] = row[i]
		}
		next = in.target.next
	} else if err == nil {
		c.Close()
	}
	t.Arguments.Pop(row)
	return next, err
}

func doNewCell(m *Machine, fr *frame, in *instr) (*instr, error) {
	v := &Variable{name: in.site.Name, born: m.views}
	if in.Mode == 1 {
		v.value = fr.registers[in.B]
	}
	// No pin has it yet, and a memo does not depend on what is made within its view.
	v.seen = v.value
	v.seenIn = m.id
	return fr.computed(in, v, nil)
}

func doStore(m *Machine, fr *frame, in *instr) (*instr, error) {
	v := in.variable
	if in.Op == code.Store {
		v = fr.registers[in.A].(*Variable)
	}
	switch {
	case in.Mode == 0:
		m.Store(v, fr.registers[in.B])
	case v.value == nil:
		return nil, m.undefined(fr.program, v)
	default:
		m.Store(v, nil)
	}
	return in.next, nil
}

func doTuple(m *Machine, fr *frame, in *instr) (*instr, error) {
	var room [4]object.Value
	var items object.Tuple
	switch {
	case in.adjacent:
		items = fr.window(in)
	case len(in.regs) <= len(room):
		items = gather(room[:len(in.regs)], fr.registers, in.regs)
	default:
		items = gather(make(object.Tuple, len(in.regs), code.MaxOperands), fr.registers, in.regs)
	}
	if in.Mode == code.Transient {
		if next := m.useItems(fr, in, items); next != nil {
			return next, nil
		}
	}
	return fr.computed(in, m.Thread.CopyTuple(items...), nil)
}

func doList(m *Machine, fr *frame, in *instr) (*instr, error) {
	if in.Mode == code.Borrowed {
		return fr.computed(in, m.Thread.BorrowList(), nil)
	}
	list := object.MakeList(likelyLength(in, fr.registers))
	list.Items = gather(list.Items[:len(in.regs)], fr.registers, in.regs)
	return fr.computed(in, list, nil)
}

func doTable(_ *Machine, fr *frame, in *instr) (*instr, error) {
	const most = 16 // as many of its keys may be equal
	n := min(likelyLength(in, fr.registers), most)
	if in.Op == code.Dict {
		return fr.computed(in, object.MakeDict(n), nil)
	}
	return fr.computed(in, object.MakeSet(n), nil)
}

// likelyLength guesses how many items a new container will get.
func likelyLength(in *instr, r []object.Value) int {
	const few, many = 8, 1 << 10
	switch in.Mode {
	case code.Growing:
		return few
	case code.Filtered, code.Mapped:
		n := object.MostItems(r[in.B])
		if n < 0 || n > few && in.Mode == code.Filtered {
			return few
		}
		return min(n, many)
	}
	if n := len(in.regs) + in.site.Room; n > 0 {
		return n
	}
	return 4
}

func doAppend(m *Machine, fr *frame, in *instr) (*instr, error) {
	r := fr.registers
	if set, ok := r[in.A].(*object.Set); ok {
		return in.next, m.Thread.Insert(set, r[in.B])
	}
	list := r[in.A].(*object.List)
	err := m.Thread.Append(list, r[in.B])
	if err == nil && in.Mode == code.Summand && object.IsUrgentSummand(r[in.B]) {
		err = m.addUp(list)
	}
	return in.next, err
}

// addUp replaces the items that have been gathered for sum by their total.
func (m *Machine) addUp(list *object.List) error {
	total, err := m.Thread.Call(m.Host.Builtin("sum"), list)
	clear(list.Items)
	list.Items = append(list.Items[:0], &object.Subtotal{Value: total})
	return err
}

func doIndex(m *Machine, fr *frame, in *instr) (*instr, error) {
	x := fr.registers[in.B]
	if d, ok := x.(*object.Dict); ok && in.key != nil {
		if item := d.Named(in.key); item != nil {
			return fr.computed(in, item, nil)
		}
	}
	if self, ok := x.(*object.Instance); ok {
		m.Thread.FindMethod(self, in.selector, &in.method) // so that run can call it the next time
	}
	item, err := m.Thread.Index(x, fr.registers[in.C])
	return fr.computed(in, item, err)
}

func doSetIndex(m *Machine, fr *frame, in *instr) (*instr, error) {
	r := fr.registers
	return in.next, m.Thread.SetIndex(r[in.A], r[in.B], r[in.C])
}

func doSlice(m *Machine, fr *frame, in *instr) (*instr, error) {
	r := fr.registers
	part, err := m.Thread.Slice(r[in.B], r[in.regs[0]], r[in.regs[1]], r[in.regs[2]])
	return fr.computed(in, part, err)
}

func doAttr(m *Machine, fr *frame, in *instr) (*instr, error) {
	t := &m.Thread
	x := fr.registers[in.B]
	switch x := x.(type) {
	case *object.Instance:
		if property, ok := t.FindMethod(x, in.selector, &in.method).(*object.Property); ok && is[*Function](property.Get) {
			value, err := property.Get.(*Function).callFrom(x, fr, in)
			if err != nil {
				value, err = t.MissingAttr(x, in.selector, err)
			}
			return fr.computed(in, value, err)
		}
		if value := t.OwnAttr(x, in.selector, &in.field); value != nil {
			return fr.computed(in, value, nil)
		}
	case *Module:
		value, err := m.moduleAttr(in, x)
		return fr.computed(in, value, err)
	}
	value, err := t.Attr(x, in.selector)
	return fr.computed(in, value, err)
}

func doSetAttr(m *Machine, fr *frame, in *instr) (*instr, error) {
	t := &m.Thread
	r := fr.registers
	if in.Mode == 1 {
		return in.next, t.SetAttr(r[in.A], in.selector, nil)
	}
	if self, ok := r[in.A].(*object.Instance); ok && t.StoreAttr(self, in.selector, r[in.B], &in.field) {
		return in.next, nil
	}
	return in.next, t.SetAttr(r[in.A], in.selector, r[in.B])
}

func is[T any](x any) bool {
	_, ok := x.(T)
	return ok
}

func gather(into object.Tuple, r []object.Value, regs []code.Reg) object.Tuple {
	for i, reg := range regs {
		into[i] = r[reg]
	}
	return into
}
