package interp

import (
	"context"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

// A Function is a def or a lambda with what it has captured.
type Function struct {
	*program
	m        *Machine
	cells    []object.Value // a Variable for each of Free
	defaults []object.Value // by parameter, with nil for none; or nil
	Attributes
}

// Name implements [object.Callable].
func (f *Function) Name() string { return f.Func.Name }

// FunctionType is the type of a [Function].
var FunctionType = object.NewType("function")

// Type implements [object.Value].
func (*Function) Type() *object.Type { return FunctionType }

func (f *Function) String() string { return "<function " + f.QualifiedName + ">" }

// Source returns the function's tree, and the text that it lies in.
func (f *Function) Source() (*syntax.Func, *Unit) { return f.Func, f.unit }

// Default returns the default of a parameter, or nil.
func (f *Function) Default(i int) object.Value {
	if i < len(f.defaults) {
		return f.defaults[i]
	}
	return nil
}

// Variable returns what a name means within the function, or nil if it is its own.
func (f *Function) Variable(b *syntax.Binding) *Variable {
	if b.Global {
		return f.unit.Globals.Variable(b.Name)
	}
	if i := slices.Index(f.Free, b); i >= 0 {
		return f.cells[i].(*Variable)
	}
	return nil
}

// BindsSelf implements [object.Binder].
func (*Function) BindsSelf() {}

// Attr implements [object.Attributer].
func (f *Function) Attr(ctx context.Context, name string) (object.Value, error) {
	if own, err := f.Attributes.Attr(ctx, name); own != nil || err != nil {
		return own, err
	}
	switch name {
	case "__name__":
		return object.String(f.QualifiedName[strings.LastIndexByte(f.QualifiedName, '.')+1:]), nil
	case "__qualname__":
		return object.String(f.QualifiedName), nil
	case "__module__":
		return orElse(f.unit.Globals.Value("__name__"), object.String("__main__")), nil
	case "__doc__":
		if f.Doc == "" {
			return object.None, nil
		}
		return object.String(f.Doc), nil
	}
	// A closure of a built-in module stands for an object, as partial's does, and shows what it holds.
	for i, b := range f.Free {
		if f.unit.Hidden && b.Name == name {
			return f.cells[i].(*Variable).value, nil
		}
	}
	return nil, nil
}

// takesExactly reports whether so many arguments need no binding.
func (f *Function) takesExactly(n int) bool { return n == f.exact }

// Call implements [object.Callable].
func (f *Function) Call(_ *object.Thread, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
	r := f.frame()
	if f.takesExactly(len(args)) && len(kwargs) == 0 {
		copy(r, args)
	} else if err := f.bind(r, args, kwargs); err != nil {
		f.m.registers.pop(r)
		return nil, err
	}
	return f.start(r)
}

// frame pushes the function's registers, which lack only the arguments.
func (f *Function) frame() []object.Value {
	r := f.m.registers.push(len(f.Frame))
	for _, c := range f.constants {
		r[c.register] = c.value
	}
	for i, cell := range f.cells {
		r[f.Cells[i]] = cell
	}
	return r
}

// start runs the function on its registers, and pops them.
func (f *Function) start(r []object.Value) (result object.Value, err error) {
	m := f.m
	if f.Yields {
		result = newGenerator(f, r)
	} else if err = m.enter(f); err == nil && f.Loops == 0 {
		result, _, err = m.run(f.program, r, nil, f.entry)
		m.leave()
	} else if err == nil {
		cursors := m.cursors.push(f.Loops)
		result, _, err = m.run(f.program, r, cursors, f.entry)
		m.cursors.pop(cursors)
		m.leave()
	}
	m.registers.pop(r)
	return result, err
}

func (f *Function) bind(r []object.Value, args object.Tuple, kwargs []object.Keyword) error {
	fail := func(format string, args ...any) error {
		return object.Errorf("TypeError", "function %s "+format, append([]any{f.Name()}, args...)...)
	}
	given := copy(r[:f.Positional], args)
	if f.HasArgs {
		r[f.Named] = append(object.Tuple{}, args[given:]...)
	} else if given < len(args) {
		return fail("got %d positional arguments, want at most %d", len(args), f.Positional)
	}
	var extra *object.Dict
	if f.HasKeywords {
		extra = new(object.Dict)
		r[len(f.Params)-1] = extra
	}
	names := func() (names []string) {
		for _, param := range f.Params[f.NeedPlace:f.Named] {
			names = append(names, param.Name)
		}
		return names
	}
	for _, k := range kwargs {
		name := k.Name
		switch i := slices.IndexFunc(f.Params[:f.Named], func(p syntax.Param) bool { return p.Name == name }); {
		case i >= f.NeedPlace && r[i] != nil:
			return fail("got two values for %s", name)
		case i >= f.NeedPlace:
			r[i] = k.Value
		case extra == nil:
			return fail("got an unexpected keyword argument %s%s", name, object.Suggest(name, names()))
		default:
			if err := f.m.Thread.Put(extra, object.String(name), k.Value); err != nil {
				return err
			}
		}
	}
	var missing []string
	for i := given; i < f.Named; i++ {
		if r[i] == nil {
			r[i] = f.Default(i)
			if r[i] == nil {
				missing = append(missing, f.Params[i].Name)
			}
		}
	}
	if missing != nil {
		return fail("is missing an argument for %s", strings.Join(missing, " and "))
	}
	return nil
}
