package cell

import (
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"reflect"
	"runtime/debug"
	"strings"

	"go.starlark.net/starlark"
)

// A Topic is a section of the library.
type Topic struct {
	Name     string
	Builtins []Builtin
}

// A Builtin is the one description of a function or constant. The binding of
// arguments, help, completion, the reference page and a test all come from it.
type Builtin struct {
	// Signature is written as after def: "f(a, b=1, *rest, c=None)". A default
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
	// []starlark.Tuple.
	//
	// The result is a starlark.Value, a bool, an integer, a *big.Int, a float64,
	// a string or a slice of these, and nil gives None. An error alone will do.
	//
	// For a constant Impl is a starlark.Value, or a func(context.Context)
	// starlark.Value that is called at its first use in a session.
	Impl any
}

// Name returns the name that the signature gives.
func (b Builtin) Name() string {
	name, _, _ := strings.Cut(b.Signature, "(")
	return name
}

// Check returns an error unless Impl fits Signature.
func (b Builtin) Check() error {
	if b.isConstant() {
		return nil
	}
	_, err := planFor(b)
	return err
}

func (b Builtin) isConstant() bool {
	return is[starlark.Value](b.Impl) || is[func(context.Context) starlark.Value](b.Impl)
}

// A library is the built-ins of a session, each prepared at its first use.
type library struct {
	topics []Topic
	byName map[string]*Builtin
	values starlark.StringDict
}

func (l *library) index() map[string]*Builtin {
	if l.byName == nil {
		l.byName, l.values = map[string]*Builtin{}, starlark.StringDict{}
		for _, topic := range append([]Topic{Language()}, l.topics...) {
			for i, b := range topic.Builtins {
				l.byName[b.Name()] = &topic.Builtins[i]
			}
		}
	}
	return l.byName
}

// builtin returns the built-in of a name, or nil.
func (s *Session) builtin(name string) starlark.Value {
	b := s.library.index()[name]
	if b == nil {
		return nil
	}
	value := s.library.values[name]
	if value == nil {
		switch impl := b.Impl.(type) {
		case starlark.Value:
			value = impl
		case func(context.Context) starlark.Value:
			value = impl(s.ctx)
		default:
			value = &function{name: name, about: *b, s: s}
		}
		s.library.values[name] = value
	}
	return value
}

// Method returns a function for an attribute of a value, whose Impl has the
// receiver bound already. Errors start with the name. It is cheap to make.
func Method(name string, b Builtin) starlark.Value {
	return &function{name: name, about: b}
}

// A function is a Builtin as a Starlark value.
type function struct {
	callable
	name  string
	about Builtin
	s     *Session // nil for a method
	plan  *plan
}

func (f *function) Name() string          { return f.name }
func (f *function) String() string        { return "<built-in function " + f.name + ">" }
func (f *function) Hash() (uint32, error) { return crc32.ChecksumIEEE([]byte(f.name)), nil }

const threadKey = "session"

func (f *function) CallInternal(thread *starlark.Thread, args starlark.Tuple, kwargs []starlark.Tuple) (result starlark.Value, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = &panicError{p, debug.Stack()}
		}
		if err != nil {
			result, err = nil, f.blame(err)
		}
	}()
	if f.plan == nil {
		if f.plan, err = planFor(f.about); err != nil {
			return nil, err
		}
	}
	s := f.s
	if s == nil {
		s = thread.Local(threadKey).(*Session)
	}
	values, extra, err := f.plan.bind(args, kwargs)
	if err != nil {
		return nil, err
	}
	// The shapes of the busiest built-ins are spared reflection.
	type value = starlark.Value
	switch impl := f.about.Impl.(type) {
	case func(context.Context, value) (value, error):
		return orNone(impl(s.ctx, values[0]))
	case func(context.Context, value, value) (value, error):
		return orNone(impl(s.ctx, values[0], values[1]))
	case func(context.Context, value, value, value) (value, error):
		return orNone(impl(s.ctx, values[0], values[1], values[2]))
	case func(context.Context, starlark.Tuple, value, value) (value, error):
		if f.plan.star == 0 {
			return orNone(impl(s.ctx, values[0].(starlark.Tuple), values[1], values[2]))
		}
	}
	return f.plan.call(s, reflect.ValueOf(f.about.Impl), values, extra)
}

func orNone(v starlark.Value, err error) (starlark.Value, error) {
	if v == nil {
		v = starlark.None
	}
	return v, err
}

// blame puts the function's name before an error of its own.
func (f *function) blame(err error) error {
	if inner, ok := errors.AsType[*starlark.EvalError](err); ok {
		// Were it left wrapped, each level of a recursion would record the whole
		// stack anew and lengthen the message.
		outer := *inner
		if message := err.Error(); len(message) < maxMessage/2 {
			outer.Msg = message
		}
		return &outer
	}
	if strings.HasPrefix(err.Error(), f.name+": ") {
		return err
	}
	return fmt.Errorf("%s: %w", f.name, err)
}
