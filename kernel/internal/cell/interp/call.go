package interp

import (
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// callMethod does a Method.
func (m *Machine) callMethod(in *instr, r []object.Value) (object.Value, error) {
	t := &m.Thread
	x := r[in.B]
	switch receiver := x.(type) {
	case *object.Instance:
		member := t.Lookup(receiver.Type(), in.selector)
		if f, ok := member.(*Function); ok && receiver.Attributes.Named(in.selector) == nil {
			return m.call(f, x, in, r)
		}
		if foreign := receiver.Type().Foreign; member == nil && !in.named && foreign != nil && foreign.CallMethod != nil {
			return foreign.CallMethod(t, x, in.selector.Name, gather(make(object.Tuple, len(in.regs)), r, in.regs), nil)
		}
	case *Module:
		function, err := m.moduleAttr(in, receiver)
		if err != nil {
			return nil, err
		}
		return m.call(function, nil, in, r)
	}
	if in.native != nil && x.Type() == in.receiver {
		args := gather(t.Arguments.Push(len(in.regs)), r, in.regs)
		result, err := in.native.CallOn(t, x, args, nil)
		t.Arguments.Pop(args)
		return result, err
	}
	function, unbound, err := t.Method(x, in.selector)
	if err != nil {
		return nil, err
	}
	if !unbound {
		return m.call(function, nil, in, r)
	}
	if native, ok := function.(*object.Method); ok && !is[*object.Instance](x) && !in.named {
		in.receiver = x.Type()
		in.native = native
	}
	return m.call(function, x, in, r)
}

// call calls a function with the operands of an instruction, after self unless that is nil.
func (m *Machine) call(function, self object.Value, in *instr, r []object.Value) (object.Value, error) {
	var builtin *bind.Function
	switch f := function.(type) {
	case *Function:
		if first := count(self != nil); !in.named && f.TakesExactly(first+len(in.regs)) {
			fr := f.frame()
			if self != nil {
				fr.registers[0] = self
			}
			gather(fr.registers[first:], r, in.regs)
			return f.start(fr)
		}
	case *bind.Function:
		builtin = f
	case *object.Type:
		builtin, _ = f.Constructor().(*bind.Function)
	}
	if builtin == nil || self != nil {
		return m.apply(function, self, in, r)
	}
	if shortcut := builtin.Builtin.Shortcut; shortcut != nil && !in.named {
		var result object.Value
		switch len(in.regs) {
		case 1:
			result = shortcut(r[in.regs[0]], nil)
		case 2:
			result = shortcut(r[in.regs[0]], r[in.regs[1]])
		}
		if result != nil {
			return result, nil
		}
	}
	return m.apply(builtin, nil, in, r)
}

// apply is call in every case.
func (m *Machine) apply(function, self object.Value, in *instr, r []object.Value) (result object.Value, err error) {
	t := &m.Thread
	n := len(in.regs)
	var kwargs []object.Keyword
	if in.named {
		n -= len(in.site.Keywords)
		kwargs = m.keywords.Push(len(in.site.Keywords))
		for i, name := range in.site.Keywords {
			kwargs[i] = object.Keyword{Name: name, Value: r[in.regs[n+i]]}
		}
	}
	native, isNative := function.(*object.Method)
	first := count(self != nil && !isNative)
	args := t.Arguments.Push(first + n)
	gather(args[first:], r, in.regs[:n])
	if first > 0 {
		args[0] = self
	}
	builtin, isBuiltin := function.(*bind.Function)
	switch {
	case isNative && self != nil:
		result, err = native.CallOn(t, self, args, kwargs)
	case isBuiltin:
		result, err = builtin.Call(t, args, kwargs)
	default:
		result, err = t.Apply(function, args, kwargs)
	}
	t.Arguments.Pop(args)
	m.keywords.Pop(kwargs)
	return result, err
}

// applyLists does an Apply, whose lists are borrowed.
func applyLists(t *object.Thread, function object.Value, args, mappings *object.List) (_ object.Value, err error) {
	defer t.ReturnList(args)
	var kwargs []object.Keyword
	if mappings.Len() > 0 {
		kwargs, err = keywords(t, mappings.Items)
	}
	t.ReturnList(mappings)
	if err != nil {
		return nil, err
	}
	return t.Apply(function, args.Items, kwargs)
}

// callHandling makes a call within an except clause, so that the function knows of the exception.
func (m *Machine) callHandling(p *program, in *instr, r []object.Value) (object.Value, error) {
	outer := m.handled
	defer func() { m.handled = outer }()
	m.handled = r[in.handling]
	switch in.Op {
	case code.Call:
		return m.call(r[in.B], nil, in, r)
	case code.Method:
		return m.callMethod(in, r)
	}
	return m.step(p, in, r)
}

// isBuiltin is the test of an IsBuiltin.
func (m *Machine) isBuiltin(in *instr, r []object.Value) bool {
	if in.builtin == nil {
		in.builtin = m.Host.Builtin(string(r[in.A].(object.String)))
	}
	if !object.Identical(r[in.B], in.builtin) {
		return false
	}
	return in.C == in.B || uint(object.MostItems(r[in.C])) <= code.MaxGathered
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

func orElse(v, fallback object.Value) object.Value {
	if v == nil {
		return fallback
	}
	return v
}

// keywords returns the entries of some mappings as keyword arguments.
func keywords(t *object.Thread, mappings []object.Value) (all []object.Keyword, err error) {
	given := map[object.String]bool{}
	add := func(key, value object.Value) error {
		name, ok := object.Unwrap(key).(object.String)
		if !ok {
			return object.Want("strings as keywords", key)
		}
		if given[name] {
			return object.Errorf("TypeError", "the keyword argument %s is given twice", name)
		}
		given[name] = true
		all = append(all, object.Keyword{Name: string(name), Value: value})
		return nil
	}
	for _, mapping := range mappings {
		if err := requireMapping(t, mapping); err != nil {
			return nil, err
		}
		if err := t.Pairs(mapping, add); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func requireMapping(t *object.Thread, x object.Value) error {
	isMapping, err := t.IsMapping(x)
	if !isMapping && err == nil {
		return object.Want("a mapping after **", x)
	}
	return err
}
