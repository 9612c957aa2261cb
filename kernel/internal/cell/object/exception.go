package object

import (
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"syscall"
)

// ExceptionTypes has the built-in kinds of exception, by name.
var ExceptionTypes = func() map[string]*Type {
	all := map[string]*Type{"BaseException": NewType("BaseException")}
	for _, family := range []string{
		"BaseException: Exception GeneratorExit KeyboardInterrupt SystemExit",
		"Exception: ArithmeticError AssertionError AttributeError EOFError ImportError LookupError MemoryError NameError " +
			"OSError RuntimeError StopIteration SyntaxError SystemError TypeError ValueError Warning",
		"ArithmeticError: FloatingPointError OverflowError ZeroDivisionError",
		"ImportError: ModuleNotFoundError",
		"LookupError: IndexError KeyError",
		"NameError: UnboundLocalError",
		"OSError: FileExistsError FileNotFoundError IsADirectoryError PermissionError TimeoutError",
		"RuntimeError: NotImplementedError RecursionError",
		"SyntaxError: IndentationError",
		"ValueError: UnicodeError",
		"UnicodeError: UnicodeDecodeError UnicodeEncodeError",
		"Warning: DeprecationWarning RuntimeWarning UserWarning",
	} {
		parent, children, _ := strings.Cut(family, ":")
		for name := range strings.FieldsSeq(children) {
			all[name] = NewType(name, all[parent])
		}
	}
	all["IOError"] = all["OSError"]
	return all
}()

var baseExceptionType, exceptionType = ExceptionTypes["BaseException"], ExceptionTypes["Exception"]

// An exception is an [Instance] with this as its Base.
type exceptionState struct {
	args            Tuple
	cause, context  Value // may be nil
	suppressContext bool
	caught          error       // as it was last caught, with its traceback
	first           caughtError // the room for that, if the exception was made for an error of Go's
}

func (*exceptionState) Type() *Type { return baseExceptionType }

func (s *exceptionState) Held() []Value { return []Value{s.args} }

// NewException returns an exception without calling its class.
func NewException(class *Type, args ...Value) *Instance {
	both := new(struct {
		Instance
		state exceptionState
		room  [1]Value
	})
	both.class = class
	both.Base = &both.state
	both.state.args = slices.Clip(append(both.room[:0], args...))
	return &both.Instance
}

// IsException reports whether x is an exception.
func IsException(x Value) bool { return is[*exceptionState](Unwrap(x)) }

func stateOf(exception Value) *exceptionState { return Unwrap(exception).(*exceptionState) }

// A Raised is an exception as an error.
type Raised struct {
	Exception *Instance
	thread    *Thread
	text      *string // made late, as that may run Python code
}

func (r *Raised) Error() string {
	if r.text == nil {
		text, err := r.thread.Str(r.Exception)
		if err != nil {
			text = Brief(stateOf(r.Exception).args)
		}
		r.text = &text
	}
	return *r.text
}

// Earlier returns the exception that a traceback shows before this one, or nil, and whether it was named by "from".
func Earlier(exception *Instance) (earlier Value, isCause bool) {
	state := stateOf(exception)
	if state.cause != nil || state.suppressContext {
		return state.cause, true
	}
	return state.context, false
}

// exception returns what is to be raised for an exception or its class.
func (t *Thread) exception(x Value) (_ *Instance, err error) {
	if class, ok := x.(*Type); ok && class.IsSubtype(baseExceptionType) {
		x, err = t.Call(class)
		if err != nil {
			return nil, err
		}
	}
	if !IsException(x) {
		return nil, Want(`an exception to raise, such as ValueError("why")`, x)
	}
	return x.(*Instance), nil
}

// Raise returns the error of "raise x from cause", while another exception is being handled.
// Those two may be nil.
func (t *Thread) Raise(x, cause, handling Value) error {
	e, err := t.exception(x)
	if err != nil {
		return err
	}
	state := stateOf(e)
	if handling != nil {
		setContext(e, handling)
	}
	if cause != nil {
		state.cause = nil
		state.suppressContext = true
	}
	if cause != nil && cause != None {
		state.cause, err = t.exception(cause)
		if err != nil {
			state.cause = nil
			return err
		}
	}
	return &Raised{Exception: e, thread: t}
}

// setContext notes what was being handled when an exception was raised. As in CPython, it
// cuts a chain that would become a cycle.
func setContext(e *Instance, handling Value) {
	if handling == Value(e) {
		return
	}
	if stateOf(e).caught != nil { // or else it is in no chain
		link := stateOf(handling)
		for steps := 0; link.context != nil && steps < MaxDepth; steps++ {
			if link.context == Value(e) {
				link.context = nil
			} else {
				link = stateOf(link.context)
			}
		}
	}
	stateOf(e).context = handling
}

// During notes that an exception came while another was being handled, unless it knows of such a one already.
func During(e *Instance, handling Value) {
	if state := stateOf(e); state.context == nil && handling != Value(e) && stateOf(handling).context != Value(e) {
		state.context = handling
	}
}

// Reraise returns the error that an exception was caught as.
func (t *Thread) Reraise(exception Value) error {
	if err := stateOf(exception).caught; err != nil {
		return err
	}
	return &Raised{Exception: exception.(*Instance), thread: t}
}

// A caughtError keeps the exception that was made for an error of Go's, so that an outer
// handler gets the same one.
type caughtError struct {
	error
	exception *Instance
}

func (e *caughtError) Unwrap() error { return e.error }

// ExceptionOf returns the exception that an error was raised or caught as, or nil.
func ExceptionOf(err error) *Instance { return exceptionNamed(err, ErrorName(err)) }

// exceptionNamed passes over an exception that has been wrapped in an error of another name.
func exceptionNamed(err error, name string) *Instance {
	if raised, ok := errors.AsType[*Raised](err); ok && raised.Exception.class.name == name {
		return raised.Exception
	}
	if before, ok := errors.AsType[*caughtError](err); ok && before.exception.class.name == name {
		return before.exception
	}
	return nil
}

// Catch returns the exception that an except clause sees for an error.
func (t *Thread) Catch(err error) *Instance { return t.CatchAs(err, err) }

// CatchAs is Catch for an error that has been wrapped in another, which is what raising the
// exception again will give. The wrapping must only add to its traceback.
func (t *Thread) CatchAs(err, wrapped error) *Instance {
	missing, isMissing := err.(*missingKey) //nolint:errorlint // this only spares a search
	name := ErrorName(err)
	if !isMissing {
		if e := exceptionNamed(err, name); e != nil {
			stateOf(e).caught = wrapped
			return e
		}
		missing, isMissing = errors.AsType[*missingKey](err)
	}
	class := cmp.Or(ExceptionTypes[name], exceptionType)
	var e *Instance
	if isMissing {
		e = NewException(class, missing.key)
	} else {
		e = NewException(class, String(err.Error()))
	}
	state := stateOf(e)
	state.first = caughtError{wrapped, e}
	state.caught = &state.first
	return e
}

// Is reports whether an error is of a built-in kind of exception, or of one below that.
func Is(err error, name string) bool {
	if err == nil {
		return false
	}
	own := ErrorName(err)
	class := ExceptionTypes[own]
	if raised, ok := errors.AsType[*Raised](err); ok && raised.Exception.class.name == own {
		class = raised.Exception.class
	}
	return class != nil && class.IsSubtype(ExceptionTypes[name])
}

// Matches reports whether an exception is of a class, or of one in a tuple.
func Matches(exception, kinds Value) (bool, error) {
	all, ok := kinds.(Tuple)
	if !ok {
		all = Tuple{kinds}
	}
	matches := false
	for _, kind := range all {
		class, ok := kind.(*Type)
		if !ok || !class.IsSubtype(baseExceptionType) {
			return false, Want("a kind of exception, such as ValueError", kind)
		}
		matches = matches || exception.Type().IsSubtype(class)
	}
	return matches, nil
}

// StopIteration returns the error with which an iterator ends. Its result may be nil.
func (t *Thread) StopIteration(result Value) error {
	e := NewException(ExceptionTypes["StopIteration"])
	if result != nil && result != None {
		stateOf(e).args = Tuple{result}
	}
	return &Raised{Exception: e, thread: t}
}

func orNone(v Value) Value {
	if v == nil {
		return None
	}
	return v
}

func exceptionText(t *Thread, e *Instance, _ Tuple) (Value, error) {
	var text string
	var err error
	switch args := stateOf(e).args; {
	case len(args) == 1 && e.class.IsSubtype(ExceptionTypes["KeyError"]):
		text, err = t.Repr(args[0])
	case len(args) == 1:
		text, err = t.Str(args[0])
	case len(args) == 2 && e.class.IsSubtype(ExceptionTypes["OSError"]):
		var message Value
		message, err = t.interpolate("[Errno %s] %s", args)
		text, _ = AsString(message)
	case len(args) > 1:
		text, err = t.Repr(args)
	}
	return String(text), err
}

// errorNumber is the errno of an OSError.
func errorNumber(s *exceptionState) Value {
	if len(s.args) > 1 {
		return s.args[0]
	}
	if number, ok := errors.AsType[syscall.Errno](s.caught); ok {
		return Int(number)
	}
	return None
}

// fileName is the filename of an OSError.
func fileName(s *exceptionState) Value {
	if failure, ok := errors.AsType[*fs.PathError](s.caught); ok {
		return String(failure.Path)
	}
	return argument(s.args, 2, None)
}

func exceptionRepr(t *Thread, e *Instance, _ Tuple) (Value, error) {
	args := stateOf(e).args
	text, err := t.Repr(args)
	if len(args) == 1 {
		text = strings.TrimSuffix(text, ",)") + ")"
	}
	return String(e.class.name + text), err
}

// exceptionField makes an attribute of exceptions that is another exception or None.
func exceptionField(field func(*exceptionState) *Value) *Getter {
	return &Getter{
		get: func(_ *Thread, e Value) (Value, error) { return orNone(*field(stateOf(e))), nil },
		set: func(_ *Thread, e, value Value) error {
			if value == None {
				value = nil
			}
			if value != nil && !IsException(value) {
				return Want("an exception or None", value)
			}
			*field(stateOf(e)) = value
			return nil
		},
	}
}

func init() {
	firstArgument := getter(func(s *exceptionState) Value { return argument(s.args, 0, None) })
	ExceptionTypes["StopIteration"].define(members{"value": firstArgument})
	ExceptionTypes["SystemExit"].define(members{"code": firstArgument})
	ExceptionTypes["OSError"].define(members{"errno": getter(errorNumber), "filename": getter(fileName)})
	baseExceptionType.define(members{
		"__new__": allocator(func(_ *Thread, class *Type, args Tuple, _ []Keyword) (Value, error) {
			return NewException(class, args...), nil
		}),
		"__init__": method(0, many, func(_ *Thread, s *exceptionState, args Tuple) (Value, error) {
			s.args = slices.Clone(args)
			return nil, nil
		}),
		"__str__":        method(0, 0, exceptionText),
		"__repr__":       method(0, 0, exceptionRepr),
		"with_traceback": method(1, 1, func(_ *Thread, e *Instance, _ Tuple) (Value, error) { return e, nil }),
		"args": &Getter{
			get: func(_ *Thread, e Value) (Value, error) { return stateOf(e).args, nil },
			set: func(t *Thread, e, value Value) (err error) {
				stateOf(e).args, err = t.Collect(orNone(value))
				return err
			},
		},
		"__cause__":            exceptionField(func(s *exceptionState) *Value { return &s.cause }),
		"__context__":          exceptionField(func(s *exceptionState) *Value { return &s.context }),
		"__suppress_context__": getter(func(s *exceptionState) Value { return Bool(s.suppressContext) }),
	})
}
