package interp

import (
	"slices"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

// step does an instruction that does not jump. Its result, unless nil, is for A.
func (m *Machine) step(p *program, in *instr, r []object.Value) (object.Value, error) {
	t := &m.Thread
	operand := func(i int) object.Value { return r[in.regs[i]] }
	switch in.Op {
	case code.Const:
		return in.site.Value, nil
	case code.Global:
		return m.read(p, in.variable)
	case code.Load:
		return m.read(p, r[in.B].(*Variable))
	case code.Check:
		if r[in.A] == nil {
			return nil, m.unassigned(p, in.site.Name)
		}
	case code.Neg, code.Plus, code.Invert:
		return t.Unary(in.operator, r[in.B])
	case code.Unpack:
		items, err := t.Unpack(r[in.B], len(in.regs), int(in.C)-1)
		for i, item := range items {
			r[in.regs[i]] = item
		}
		return nil, err
	case code.Extend:
		return nil, extend(t, r[in.A], r[in.B])
	case code.Seal:
		list := r[in.B].(*object.List)
		tuple := t.CopyTuple(list.Items...)
		t.ReturnList(list)
		return tuple, nil
	case code.DelIndex:
		return nil, t.DelIndex(r[in.A], r[in.B])
	case code.SetSlice:
		return nil, t.SetSlice(r[in.A], operand(0), operand(1), operand(2), r[in.B])
	case code.DelSlice:
		return nil, t.SetSlice(r[in.A], operand(0), operand(1), operand(2), nil)
	case code.Apply:
		if len(in.regs) == 1 {
			return applyItems(t, r[in.B], operand(0))
		}
		return applyLists(t, r[in.B], operand(0).(*object.List), operand(1).(*object.List))
	case code.Func:
		return m.newFunction(in.program, r, in.regs), nil
	case code.Format:
		if n, ok := r[in.B].(object.Int); ok && r[in.C].(object.String) == "" {
			return t.Numeral(n), nil
		}
		text, err := t.Field(r[in.B], in.Mode, string(r[in.C].(object.String)))
		return t.Text(text), err
	case code.Concat:
		parts := gather(t.Arguments.Push(len(in.regs)), r, in.regs)
		text, err := t.Join("", parts)
		t.Arguments.Pop(parts)
		return text, err
	case code.Import:
		return m.Host.Import(p.unit, in.site.Import)
	case code.Raise:
		return nil, m.raise(in, r)
	case code.Intrinsic:
		args := gather(t.Arguments.Push(len(in.regs)), r, in.regs)
		result, err := Intrinsic(t, syntax.IntrinsicKind(in.Mode), args)
		t.Arguments.Pop(args)
		return result, err
	}
	return nil, nil
}

func (m *Machine) read(p *program, v *Variable) (object.Value, error) {
	if value := m.Load(v); value != nil {
		return value, nil
	}
	return nil, m.undefined(p, v)
}

func (m *Machine) undefined(p *program, v *Variable) error {
	if !v.global {
		return object.Errorf("NameError", "local variable %s referenced before assignment", v.name)
	}
	if p.unit.Hidden { // it is in an annotation, and needs no advice
		return object.Errorf("NameError", "name %s is not defined", v.name)
	}
	others := p.unit.Globals.Names()
	for _, b := range slices.Concat(p.Locals, p.Free) {
		others = append(others, b.Name)
	}
	return m.Host.Undefined(v.name, others)
}

func (m *Machine) unassigned(p *program, name string) error {
	advice := ""
	if m.latest(p.unit.Globals.Variable(name)) != nil {
		advice = "; the function assigns to " + name + ", which hides the " + name + " outside it: rename the local, or write global " + name
	}
	return object.Errorf("UnboundLocalError", "local variable %s referenced before assignment%s", name, advice)
}

func (m *Machine) newFunction(p *program, r []object.Value, regs []code.Reg) *Function {
	f, cells := object.WithRoom[Function](len(p.Cells))
	f.program = p
	f.m = m
	f.cells = gather(cells, r, regs[:len(cells)])
	regs = regs[len(f.cells):]
	if len(regs) > 0 {
		f.defaults = make([]object.Value, p.Named)
		for i := range f.defaults {
			if p.Params[i].Default != nil {
				f.defaults[i] = r[regs[0]]
				regs = regs[1:]
			}
		}
	}
	return f
}

func extend(t *object.Thread, container, items object.Value) error {
	switch c := container.(type) {
	case *object.List:
		return t.Extend(c, items)
	case *object.Set:
		return t.InsertAll(c, items)
	}
	if err := requireMapping(t, items); err != nil {
		return err
	}
	return t.Update(container.(*object.Dict), items, nil)
}
