package interp

import (
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// doCall does a Call, or a Method that has been seen to be a function of a built-in module.
func doCall(m *Machine, fr *frame, in *instr) (_ *instr, err error) {
	t := &m.Thread
	r := fr.unchecked()
	function := *r.at(in.B)
	if in.Op == code.Method {
		if !object.SameBox(function, in.module) {
			return doMethod(m, fr, in)
		}
		function = in.variable.value
	}
	var result object.Value
	if object.SameBox(function, in.callee) {
		switch shortcut := &in.builtin.Builtin.Shortcut; {
		case len(in.regs) == 1 && shortcut.Unary != nil:
			result = shortcut.Unary(t, *r.at(in.window))
		case len(in.regs) == 2 && shortcut.Binary != nil:
			result = shortcut.Binary(t, *r.at(in.regs[0]), *r.at(in.regs[1]))
		}
		if result == nil {
			result, err = in.builtin.CallInFull(t, fr.lend(in), nil)
			fr.takeBack(in)
		}
	} else {
		result, err = m.call(function, nil, fr, in)
	}
	return fr.computed(in, result, err)
}

func doMethod(m *Machine, fr *frame, in *instr) (*instr, error) {
	x := *fr.unchecked().at(in.B)
	if object.CommonType(x) != in.receiver || in.native == nil {
		result, err := m.callMethod(x, fr, in)
		return fr.computed(in, result, err)
	}
	if !in.adjacent { // this is lend, which would cost a call
		fr.unchecked().copyFrom(in.window, fr.unchecked(), in.regs)
	}
	native := in.native
	result, err := native.Run(&m.Thread, x, fr.window(in), nil)
	fr.takeBack(in)
	if err != nil {
		return nil, native.Blame(err)
	}
	return fr.computed(in, orElse(result, object.None), nil)
}

// givingBack makes the operation of a call whose first argument is [code.Borrowed].
func givingBack(call operation) operation {
	return func(m *Machine, fr *frame, in *instr) (*instr, error) {
		list := fr.registers[in.regs[0]].(*object.List)
		next, err := call(m, fr, in)
		m.Thread.ReturnList(list)
		return next, err
	}
}

// whileHandling makes the operation of a call within an except clause, whose function knows of the exception.
func whileHandling(call operation) operation {
	return func(m *Machine, fr *frame, in *instr) (*instr, error) {
		outer := m.handled
		defer func() { m.handled = outer }()
		m.handled = fr.registers[in.handling]
		return call(m, fr, in)
	}
}

// callMethod looks a method up and calls it. If it is built in, the instruction remembers it.
func (m *Machine) callMethod(x object.Value, fr *frame, in *instr) (object.Value, error) {
	t := &m.Thread
	switch receiver := x.(type) {
	case *object.Instance:
		member := t.FindMethod(receiver, in.selector, &in.method)
		if f, ok := member.(*Function); ok {
			return m.call(f, x, fr, in)
		}
		if foreign := receiver.Type().Foreign; foreign != nil && foreign.CallMethod != nil && !in.named && t.Lookup(receiver.Type(), in.selector) == nil {
			return foreign.CallMethod(t, x, in.selector.Name, gather(make(object.Tuple, len(in.regs)), fr.registers, in.regs), nil)
		}
	case *Module:
		function, err := m.moduleAttr(in, receiver)
		if err != nil {
			return nil, err
		}
		isWrapped := in.Mode == code.Borrowed || in.handling != code.NoReg // see prepare
		if in.module == receiver && !isWrapped {
			in.do = doCall
		}
		return m.call(function, nil, fr, in)
	}
	function, unbound, err := t.Method(x, in.selector)
	if err != nil {
		return nil, err
	}
	if !unbound {
		return m.call(function, nil, fr, in)
	}
	if native, ok := function.(*object.Method); ok && object.CommonType(x) != nil && !in.named && native.Takes(len(in.regs)) {
		in.receiver = x.Type()
		in.native = native
	}
	return m.call(function, x, fr, in)
}

// call calls a function with the operands of an instruction, after self unless that is nil. If it
// is a built-in, the instruction remembers it.
func (m *Machine) call(function, self object.Value, fr *frame, in *instr) (result object.Value, err error) {
	t := &m.Thread
	var builtin *bind.Function
	switch f := function.(type) {
	case *Function:
		return f.callFrom(self, fr, in)
	case *bind.Function:
		builtin = f
	case *object.Type:
		builtin, _ = f.Constructor().(*bind.Function)
		if initialize, ok := t.Initializer(f).(*Function); ok && self == nil {
			return instantiate(f, initialize, fr, in)
		}
	}
	if self != nil || in.named {
		return m.apply(function, self, in, fr.registers)
	}
	if builtin == nil {
		result, err = t.Apply(function, fr.lend(in), nil)
	} else {
		in.remember(function, builtin)
		result, err = builtin.Call(t, fr.lend(in), nil)
	}
	fr.takeBack(in)
	return result, err
}

// remember notes that the function of a call is a built-in.
func (in *instr) remember(function object.Value, builtin *bind.Function) {
	if builtin.IsFree && in.builtin != builtin {
		in.callee = function
		in.builtin = builtin
		in.measures = builtin.Name() == "len" && len(in.regs) == 1
	}
}

// callFrom is call for a function that was written in Python.
func (f *Function) callFrom(self object.Value, caller *frame, in *instr) (object.Value, error) {
	first := count(self != nil)
	positional := in.regs[:len(in.regs)-len(in.site.Keywords)]
	given := first + len(positional)
	if f.HasArgs || f.HasKeywords || given > f.Positional {
		return f.m.apply(f, self, in, caller.registers)
	}
	fr := f.frame()
	if self != nil {
		fr.registers[0] = self
	}
	fr.unchecked().copyFrom(code.Reg(first), caller.unchecked(), positional)
	for i, name := range in.site.Keywords {
		keyword := object.Keyword{Name: name, Value: caller.registers[in.regs[len(positional)+i]]}
		if err := f.bindKeyword(fr.registers, keyword); err != nil {
			return nil, err
		}
	}
	if given < f.Named {
		if err := f.bindDefaults(fr.registers, given); err != nil {
			return nil, err
		}
	}
	return f.start(fr)
}

// instantiate is call for a class that has an [object.Thread.Initializer].
func instantiate(class *object.Type, initialize *Function, fr *frame, in *instr) (object.Value, error) {
	self := object.Allocate(class)
	result, err := initialize.callFrom(self, fr, in)
	return self, object.CheckInitialized(result, err)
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
	if isNative && self != nil {
		result, err = native.CallOn(t, self, args, kwargs)
	} else {
		result, err = t.Apply(function, args, kwargs)
	}
	t.Arguments.Pop(args)
	m.keywords.Pop(kwargs)
	return result, err
}

// applyItems is function(*iterable).
func applyItems(t *object.Thread, function, iterable object.Value) (_ object.Value, err error) {
	args, ok := iterable.(object.Tuple)
	if !ok {
		args, err = t.Collect(iterable)
	}
	if err != nil {
		return nil, err
	}
	return t.Apply(function, args, nil)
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

// isBuiltin is the test of an IsBuiltin.
func (m *Machine) isBuiltin(in *instr, r []object.Value) bool {
	if in.callee == nil {
		in.callee = m.Host.Builtin(string(r[in.A].(object.String)))
	}
	if !object.SameBox(r[in.B], in.callee) {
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
