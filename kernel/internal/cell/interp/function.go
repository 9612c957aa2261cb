package interp

import (
	"context"
	"fmt"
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
func (f *Function) BindsSelf() bool {
	return !f.unit.Hidden || !slices.Contains(nativeModules, f.unit.Name)
}

// nativeModules are written in C for CPython, where their functions therefore never become methods.
var nativeModules = []string{"builtins", "itertools", "operator"}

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

// TakesExactly reports whether so many arguments need no binding.
func (f *Function) TakesExactly(n int) bool { return n == f.exact }

// Arity returns that number, or -1.
func (f *Function) Arity() int { return f.exact }

// Call implements [object.Callable].
func (f *Function) Call(_ *object.Thread, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
	fr := f.frame()
	for i, arg := range args[:min(len(args), f.Positional)] {
		fr.registers[i] = arg
	}
	if !f.TakesExactly(len(args)) || len(kwargs) > 0 {
		if err := f.bind(fr.registers, args, kwargs); err != nil {
			return nil, err
		}
	}
	return f.start(fr)
}

// CallShort implements [object.ShortCaller].
func (f *Function) CallShort(x, y object.Value) (object.Value, error) {
	n := 1 + count(y != nil)
	if !f.TakesExactly(n) {
		return f.Call(&f.m.Thread, object.Tuple{x, y}[:n], nil)
	}
	fr := f.frame()
	fr.registers[0] = x
	if y != nil {
		fr.registers[1] = y
	}
	return f.start(fr)
}

// start runs the function in a frame that has its arguments.
func (f *Function) start(fr *frame) (object.Value, error) {
	if f.yields {
		fr.generator = &generator{function: f, frame: fr}
		return fr.generator, nil
	}
	m := f.m
	if m.canEnterQuickly() {
		m.enterQuickly(f)
	} else if err := m.enter(f); err != nil {
		return nil, err
	}
	result, _, err := m.run(fr, f.entry)
	m.leave()
	fr.release()
	return result, err
}

// bind fills the parameters that the positional arguments have not.
func (f *Function) bind(r []object.Value, args object.Tuple, kwargs []object.Keyword) error {
	given := min(len(args), f.Positional)
	if f.HasArgs {
		r[f.Named] = f.m.Thread.CopyTuple(args[given:]...)
	} else if given < len(args) {
		return f.misuse("got %d positional arguments, want at most %d", len(args), f.Positional)
	}
	if f.HasKeywords {
		r[len(f.Params)-1] = new(object.Dict)
	}
	for _, k := range kwargs {
		if err := f.bindKeyword(r, k); err != nil {
			return err
		}
	}
	return f.bindDefaults(r, given)
}

// bindDefaults fills the parameters that are still unbound, after those that were given by position.
func (f *Function) bindDefaults(r []object.Value, given int) error {
	var missing []string
	for i := given; i < f.Named; i++ {
		if r[i] == nil {
			r[i] = f.Default(i)
		}
		if r[i] == nil {
			missing = append(missing, f.Params[i].Name)
		}
	}
	if missing != nil {
		return f.misuse("is missing an argument for %s", strings.Join(missing, " and "))
	}
	return nil
}

func (f *Function) bindKeyword(r []object.Value, k object.Keyword) error {
	for i := f.NeedPlace; i < f.Named; i++ {
		if f.Params[i].Name != k.Name {
			continue
		}
		if r[i] != nil {
			return f.misuse("got two values for %s", k.Name)
		}
		r[i] = k.Value
		return nil
	}
	if f.HasKeywords {
		return f.m.Thread.Put(r[len(f.Params)-1].(*object.Dict), object.String(k.Name), k.Value)
	}
	var names []string
	for _, param := range f.Params[f.NeedPlace:f.Named] {
		names = append(names, param.Name)
	}
	return f.misuse("got an unexpected keyword argument %s%s", k.Name, object.Suggest(k.Name, names))
}

// misuse returns the error for a call whose arguments do not fit.
func (f *Function) misuse(format string, args ...any) error {
	return object.Errorf("TypeError", "function %s %s", f.Name(), fmt.Sprintf(format, args...))
}
