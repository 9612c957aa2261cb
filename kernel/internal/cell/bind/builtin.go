// Package bind makes Go functions into a cell's. Each is described once, by a
// [Builtin], and a library is a list of [Topic].
package bind

import (
	"context"
	"reflect"
	"runtime/debug"
	"strings"
	"sync/atomic"

	"hypergame/kernel/internal/cell/object"
)

// A Topic is a section of the library.
type Topic struct {
	Name     string
	Builtins []Builtin
}

// A Builtin is the one description of a function or constant. The binding of
// arguments, help, completion, the reference page and a test all come from it.
type Builtin struct {
	// Signature is written as after def: "f(a, /, b=1, *rest, c=None)". A default
	// of ... leaves the Go parameter zero, and so does one of None for a pointer
	// or an interface that cannot hold it. A constant has a bare name.
	Signature string

	// Doc is Markdown. Its first sentence stands alone as a summary.
	Doc string

	// Example is a cell. Lines that start with "# => " give the text of the
	// value of the code before them.
	Example string

	// Impl is a func(context.Context, ...) (result, error) with a parameter for
	// each in Signature, of a type that [Unpack] knows. A last parameter that is
	// a plain struct takes the rest of them in its exported fields, embedded ones
	// too, whose names match but for case and underscores. **kwargs comes as a
	// []object.Keyword.
	//
	// The result is an object.Value, a bool, an integer, a *big.Int, a float64,
	// a string or a slice of these, and nil gives None. An error alone will do.
	//
	// A [Direct] takes its arguments as they come, for speed.
	//
	// For a constant Impl is an object.Value, or a func(context.Context)
	// object.Value that is called at its first use in a session.
	Impl any

	// Shortcut may stand for the commonest calls.
	Shortcut Shortcut

	// Gives lists the attributes of the result for completion, if its Go type
	// does not tell them.
	Gives []string

	// Pure says that the function only computes, from plain data, on any thread.
	// A compiled rule may then call it.
	Pure bool

	// Makes, if set, is the type whose constructor this is. A cell then sees that type under the name.
	Makes *object.Type

	// Members are its attributes, as dict has fromkeys.
	Members Members
}

// A Shortcut has functions for the calls with one argument and with two, each of which may be nil.
// They must be quick and cannot fail. They return nil to leave a case to the Impl.
type Shortcut struct {
	Unary  func(t *object.Thread, x object.Value) object.Value
	Binary func(t *object.Thread, x, y object.Value) object.Value
}

// Name returns the name that the signature gives.
func (b Builtin) Name() string {
	name, _, _ := strings.Cut(b.Signature, "(")
	return name
}

// Check returns an error unless Impl fits Signature.
func (b Builtin) Check() error {
	switch b.Impl.(type) {
	case object.Value, func(context.Context) object.Value:
		return nil
	}
	_, err := planFor(b)
	return err
}

// Value returns the function or the constant.
func (b Builtin) Value(ctx context.Context) object.Value {
	switch impl := b.Impl.(type) {
	case object.Value:
		return impl
	case func(context.Context) object.Value:
		return impl(ctx)
	}
	if b.Makes != nil {
		b.Register()
		return b.Makes
	}
	return b.function()
}

func (b Builtin) function() *Function { return &Function{name: b.Name(), Builtin: b, IsFree: true} }

// Register makes the function the constructor of its type, if it has one that lacks it.
func (b Builtin) Register() {
	if b.Makes != nil && b.Makes.Constructor() == nil {
		b.Makes.SetConstructor(b.function())
	}
}

// Method returns a function for an attribute of a value, whose Impl has the
// receiver bound already. Errors start with the name. It is cheap to make.
func Method(name string, b Builtin) *Function { return &Function{name: name, Builtin: b} }

// Members makes attributes of described functions, for a value to embed.
type Members []Builtin

// Attr implements [object.Attributer].
func (m Members) Attr(_ context.Context, name string) (object.Value, error) {
	for _, b := range m {
		if b.Name() == name {
			return Method(name, b), nil
		}
	}
	return nil, nil
}

// AttrNames implements [object.Attributer].
func (m Members) AttrNames() (names []string) {
	for _, b := range m {
		names = append(names, b.Name())
	}
	return names
}

// A Direct is an Impl that needs no reflection. A nil result gives None.
type Direct func(t *object.Thread, args Args) (object.Value, error)

// Args are the arguments of a [Direct], which are lent. They are small enough to pass in registers.
type Args struct {
	values object.Tuple // for the plan's positional parameters, and then for *args
	plan   *plan
}

// At returns the value of the i-th parameter of the signature, or nil for a default of ....
func (a Args) At(i int) object.Value {
	if i < len(a.values) && i < a.plan.positional {
		return a.values[i]
	}
	return a.plan.params[i].fallback
}

// Rest returns the arguments for *args.
func (a Args) Rest() object.Tuple { return a.values[min(a.plan.positional, len(a.values)):] }

// Keywords returns the arguments for **kwargs.
func (a Args) Keywords() []object.Keyword {
	extra, _ := a.At(len(a.plan.params) - 1).(keywordList)
	return extra
}

// A keywordList is **kwargs as the value of its parameter.
type keywordList []object.Keyword

func (keywordList) Type() *object.Type { return object.DictType }

// A Function is a Builtin as a value.
type Function struct {
	Builtin Builtin
	IsFree  bool // whether it is no attribute of a value, which it would keep alive
	name    string
	plan    atomic.Pointer[plan]
}

// Name implements [object.Callable].
func (f *Function) Name() string { return f.name }

// Type implements [object.Value].
func (*Function) Type() *object.Type { return object.BuiltinFunctionType }

func (f *Function) String() string { return "<built-in function " + f.name + ">" }

// Attr implements [object.Attributer].
func (f *Function) Attr(ctx context.Context, name string) (object.Value, error) {
	if name == "__doc__" {
		return object.String(f.Builtin.Doc), nil
	}
	return f.Builtin.Members.Attr(ctx, name)
}

// AttrNames implements [object.Attributer].
func (f *Function) AttrNames() []string { return f.Builtin.Members.AttrNames() }

// Keywords lists the parameters that can be given by name.
func (f *Function) Keywords() []string {
	p, err := planFor(f.Builtin)
	if err != nil {
		return nil
	}
	return p.names()
}

// Sample returns a value with the attributes of the result, or nil.
func (f *Function) Sample() object.Value {
	if f.Builtin.Gives != nil {
		names := make(Members, len(f.Builtin.Gives))
		for i, name := range f.Builtin.Gives {
			names[i].Signature = name
		}
		return &Function{Builtin: Builtin{Members: names}}
	}
	result := reflect.TypeOf(f.Builtin.Impl).Out(0)
	switch result.Kind() {
	case reflect.Slice:
		return new(object.List)
	case reflect.String:
		return object.String("")
	case reflect.Pointer:
		sample, _ := reflect.New(result.Elem()).Interface().(object.Value)
		return sample
	}
	sample, _ := reflect.Zero(result).Interface().(object.Value)
	return sample
}

// Call implements [object.Callable].
func (f *Function) Call(t *object.Thread, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
	var result object.Value
	switch shortcut := &f.Builtin.Shortcut; {
	case len(kwargs) > 0:
	case len(args) == 1 && shortcut.Unary != nil:
		result = shortcut.Unary(t, args[0])
	case len(args) == 2 && shortcut.Binary != nil:
		result = shortcut.Binary(t, args[0], args[1])
	}
	if result != nil {
		return result, nil
	}
	return f.CallInFull(t, args, kwargs)
}

// CallInFull is Call without the shortcut.
func (f *Function) CallInFull(t *object.Thread, args object.Tuple, kwargs []object.Keyword) (result object.Value, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = &object.Panic{Value: p, Stack: debug.Stack()}
		}
		if err != nil {
			result = nil
			err = object.Blame(f.name, err)
		} else if result == nil {
			result = object.None
		}
	}()
	p := f.plan.Load()
	if p == nil {
		p, err = planFor(f.Builtin)
		if err != nil {
			return nil, err
		}
		f.plan.Store(p)
	}
	direct, isDirect := f.Builtin.Impl.(Direct)
	if len(args) > p.positional && p.star < 0 {
		return nil, object.Errorf("TypeError", "got %d positional arguments, want at most %d", len(args), p.positional)
	}
	if isDirect && len(kwargs) == 0 && min(len(args), p.positional) >= p.required {
		return direct(t, Args{args, p})
	}
	return f.bindAndCall(t, p, args, kwargs)
}

func (f *Function) bindAndCall(t *object.Thread, p *plan, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
	given := min(len(args), p.positional)
	lent := t.Arguments.Push(len(p.params) + len(args) - given)
	defer t.Arguments.Pop(lent)
	values := lent[:len(p.params)]
	extra, err := p.bind(values, args[:given], kwargs)
	if err != nil {
		return nil, err
	}
	if direct, ok := f.Builtin.Impl.(Direct); ok {
		copy(lent[len(values):], args[given:])
		if extra != nil {
			values[len(values)-1] = keywordList(extra)
		}
		return direct(t, Args{lent, p.allPositional})
	}
	if p.star >= 0 {
		values[p.star] = t.CopyTuple(args[given:]...)
	}
	return p.call(t, reflect.ValueOf(f.Builtin.Impl), values, extra)
}
