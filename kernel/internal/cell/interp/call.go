package interp

import (
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// call does a Call or a Method.
func (m *Machine) call(in *instr, r []object.Value) (result object.Value, err error) {
	function := r[in.B]
	plain := in.site.Keywords == nil
	var self object.Value // a first argument, or nil
	if in.Op == code.Method {
		if l, ok := function.(*object.List); ok && in.appends && l.Push(r[in.regs[0]]) {
			return object.None, nil
		}
		if in.native != nil && function.Type() == in.receiver {
			return m.apply(in.native, function, in, r)
		}
		var unbound bool
		function, unbound, err = m.method(in, r[in.B])
		if err != nil {
			return nil, err
		}
		if unbound {
			self = r[in.B]
		}
		if native, ok := function.(*object.Method); ok && unbound && !is[*object.Instance](self) {
			in.receiver = self.Type()
			in.native = native
		}
	}
	if typ, ok := function.(*object.Type); ok && typ.Constructor() != nil {
		function = typ.Constructor()
	}
	switch f := function.(type) {
	case *Function:
		if first := count(self != nil); plain && f.takesExactly(first+len(in.regs)) {
			frame := f.frame()
			if self != nil {
				frame[0] = self
			}
			gather(frame[first:], r, in.regs)
			return f.start(frame)
		}
	case *bind.Function:
		if n := len(in.regs); plain && self == nil && f.Builtin.Shortcut != nil && (n == 1 || n == 2) {
			var second object.Value
			if n == 2 {
				second = r[in.regs[1]]
			}
			result = f.Builtin.Shortcut(r[in.regs[0]], second)
			if result != nil {
				return result, nil
			}
		}
	}
	return m.apply(function, self, in, r)
}

// isBuiltin is the test of an IsBuiltin.
func (m *Machine) isBuiltin(in *instr, r []object.Value) bool {
	if in.builtin == nil {
		in.builtin = m.Host.Builtin(string(r[in.A].(object.String)))
	}
	if r[in.B] != in.builtin {
		return false
	}
	return in.C == in.B || uint(object.KnownLen(r[in.C])) <= code.MaxGathered
}

// method finds what a Method calls, as [object.Thread.Method] does.
func (m *Machine) method(in *instr, x object.Value) (function object.Value, unbound bool, err error) {
	if module, ok := x.(*Module); ok {
		function, err = m.moduleAttr(in, module)
		return function, false, err
	}
	return m.Thread.Method(x, in.selector)
}

// apply calls any function with the operands of an instruction, after self unless that is nil.
func (m *Machine) apply(function, self object.Value, in *instr, r []object.Value) (result object.Value, err error) {
	n := len(in.regs) - len(in.site.Keywords)
	var kwargs []object.Keyword
	if in.site.Keywords != nil {
		kwargs = make([]object.Keyword, len(in.site.Keywords))
		for i, name := range in.site.Keywords {
			kwargs[i] = object.Keyword{Name: name, Value: r[in.regs[n+i]]}
		}
	}
	all := m.registers.push(1 + n)
	args := gather(all[1:], r, in.regs[:n])
	if method, ok := function.(*object.Method); ok && self != nil {
		result, err = method.CallOn(&m.Thread, self, args, kwargs)
	} else if self != nil {
		all[0] = self
		result, err = m.Thread.Apply(function, all, kwargs)
	} else {
		result, err = m.Thread.Apply(function, args, kwargs)
	}
	m.registers.pop(all)
	return result, err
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
