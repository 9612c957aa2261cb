package object

import (
	"context"
	"fmt"
	"math"
	"slices"
)

// A Method is one of a built-in type. As a function it takes its receiver first.
type Method struct {
	name        string
	owner       *Type
	least, most int      // arguments, without the receiver
	keywords    []string // their names, if they may have any
	anyKeywords bool

	// Run may return nil for None. It gets keywords only with anyKeywords.
	Run func(t *Thread, receiver Value, args Tuple, kwargs []Keyword) (Value, error)
}

// many is no limit on the arguments of a method.
const many = math.MaxInt

// The types of functions that are written in Go.
var (
	BuiltinFunctionType = NewType("builtin_function_or_method")
	methodType          = NewType("method_descriptor")
	BoundType           = NewType("method")
)

// method makes a method whose receiver is a T, or an instance whose Base is one.
func method[T Value](least, most int, f func(*Thread, T, Tuple) (Value, error)) *Method {
	return &Method{least: least, most: most, Run: func(t *Thread, receiver Value, args Tuple, _ []Keyword) (Value, error) {
		if self, ok := receiver.(T); ok {
			return f(t, self, args)
		}
		self, err := receiverAs[T](receiver)
		if err != nil {
			return nil, err
		}
		return f(t, self, args)
	}}
}

// untypedMethod is [method] for a receiver of several Go types, which spares it an assertion.
func untypedMethod(least, most int, f func(*Thread, Value, Tuple) (Value, error)) *Method {
	return &Method{least: least, most: most, Run: func(t *Thread, receiver Value, args Tuple, _ []Keyword) (Value, error) {
		return f(t, receiver, args)
	}}
}

// variadic is [method] for one that takes any arguments and keywords.
func variadic[T Value](f func(*Thread, T, Tuple, []Keyword) (Value, error)) *Method {
	return &Method{most: many, anyKeywords: true, Run: func(t *Thread, receiver Value, args Tuple, kwargs []Keyword) (Value, error) {
		self, err := receiverAs[T](receiver)
		if err != nil {
			return nil, err
		}
		return f(t, self, args, kwargs)
	}}
}

// allocator makes __new__, whose receiver is the class.
func allocator(f func(*Thread, *Type, Tuple, []Keyword) (Value, error)) Value {
	m := variadic(f)
	m.name = "__new__"
	return &StaticMethod{m}
}

func receiverAs[T Value](receiver Value) (T, error) {
	self, ok := receiver.(T)
	if !ok {
		self, ok = Unwrap(receiver).(T)
	}
	if !ok {
		return self, Errorf("TypeError", "it is no method of %s", receiver.Type())
	}
	return self, nil
}

func (m *Method) named(keywords ...string) *Method {
	m.keywords = keywords
	return m
}

// argument returns an optional argument.
func argument(args Tuple, i int, fallback Value) Value {
	if i < len(args) && args[i] != nil {
		return args[i]
	}
	return fallback
}

// Type implements [Value].
func (*Method) Type() *Type { return methodType }

// Name implements [Callable].
func (m *Method) Name() string { return m.name }

// Owner returns the type whose attribute it is.
func (m *Method) Owner() *Type { return m.owner }

// BindsSelf implements [Binder].
func (*Method) BindsSelf() bool { return true }

func (m *Method) String() string {
	return fmt.Sprintf("<method '%s' of '%s' objects>", m.name, m.owner)
}

// Call implements [Callable].
func (m *Method) Call(t *Thread, args Tuple, kwargs []Keyword) (Value, error) {
	if len(args) == 0 {
		return nil, Errorf("TypeError", "%s: missing the value whose method it is", m.name)
	}
	if m.owner != nil && !args[0].Type().IsSubtype(m.owner) {
		return nil, Errorf("TypeError", "%s: want a value of type %s, got %s", m.name, m.owner, args[0].Type())
	}
	return m.CallOn(t, args[0], args[1:], kwargs)
}

// CallOn is Call with the receiver apart, which must be of the method's type.
func (m *Method) CallOn(t *Thread, receiver Value, args Tuple, kwargs []Keyword) (Value, error) {
	var result Value
	var err error
	if !m.Takes(len(args)) || len(kwargs) > 0 && !m.anyKeywords {
		args, err = m.placeKeywords(args, kwargs)
	}
	if err == nil {
		result, err = m.Run(t, receiver, args, kwargs)
	}
	if err != nil {
		return nil, m.Blame(err)
	}
	return orNone(result), nil
}

// Takes reports whether so many arguments, without the receiver, can go straight to Run.
func (m *Method) Takes(n int) bool { return m.least <= n && n <= m.most }

// Blame returns an error of Run as that of the call.
func (m *Method) Blame(err error) error {
	if m.name == "" || m.name[0] == '_' {
		return err
	}
	return Blame(m.name, err)
}

// placeKeywords returns all the arguments by position, with nil for those that are left out.
func (m *Method) placeKeywords(args Tuple, kwargs []Keyword) (Tuple, error) {
	if len(args) > m.most {
		return nil, Errorf("TypeError", "got %d arguments, want at most %d", len(args), m.most)
	}
	if len(args) < m.least && (len(kwargs) == 0 || m.anyKeywords) {
		return nil, Errorf("TypeError", "got %d arguments, want at least %d", len(args), m.least)
	}
	all := make(Tuple, max(len(m.keywords), len(args)))
	copy(all, args)
	for _, k := range kwargs {
		i := slices.Index(m.keywords, k.Name)
		if i < 0 || all[i] != nil {
			return nil, Errorf("TypeError", "unexpected keyword argument %s%s", k.Name, Suggest(k.Name, m.keywords))
		}
		all[i] = k.Value
	}
	if i := slices.Index(all[:m.least], nil); i >= 0 {
		return nil, Errorf("TypeError", "missing argument %s", m.keywords[i])
	}
	return all, nil
}

// A Bound is a function with its first argument.
type Bound struct{ Function, Receiver Value }

// Type implements [Value].
func (b *Bound) Type() *Type {
	if is[*Method](b.Function) {
		return BuiltinFunctionType
	}
	return BoundType
}

// Held implements [Holder].
func (b *Bound) Held() []Value { return []Value{b.Function, b.Receiver} }

// Name implements [Callable].
func (b *Bound) Name() string {
	if f, ok := b.Function.(Callable); ok {
		return f.Name()
	}
	return b.Function.Type().name
}

// Call implements [Callable].
func (b *Bound) Call(t *Thread, args Tuple, kwargs []Keyword) (Value, error) {
	if m, ok := b.Function.(*Method); ok && (m.owner == nil || b.Receiver.Type().IsSubtype(m.owner)) {
		return m.CallOn(t, b.Receiver, args, kwargs)
	}
	return t.applyAfter(b.Function, b.Receiver, args, kwargs)
}

func (b *Bound) String() string {
	if is[*Method](b.Function) {
		return fmt.Sprintf("<built-in method %s of %s object>", b.Name(), b.Receiver.Type())
	}
	return fmt.Sprintf("<bound method %s.%s of %s>", b.Receiver.Type(), b.Name(), Brief(b.Receiver))
}

// Compare implements [Comparer].
func (b *Bound) Compare(_ context.Context, op Op, other Value) (result, handled bool, err error) {
	c, ok := other.(*Bound)
	return ok && Identical(b.Function, c.Function) && Identical(b.Receiver, c.Receiver), ok && op == Eq, nil
}

// Hash implements [Hasher].
func (b *Bound) Hash(context.Context) (int64, error) {
	return hashAddress(b.Function) + 31*hashAddress(b.Receiver), nil
}

// AttrNames implements [Attributer].
func (*Bound) AttrNames() []string { return nil }

// Attr implements [Attributer]. A method has the attributes of its function.
func (b *Bound) Attr(ctx context.Context, name string) (Value, error) {
	switch name {
	case "__self__":
		return b.Receiver, nil
	case "__func__":
		return b.Function, nil
	}
	return From(ctx).OptionalAttr(b.Function, Select(name))
}
