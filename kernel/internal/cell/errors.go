package cell

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hypergame/games/job"
)

// Errorf returns an error that a cell reports under a name such as "TypeError".
// An error without a name is a ValueError, unless its cause tells better.
func Errorf(name, format string, args ...any) error {
	return &namedError{name, fmt.Errorf(format, args...)}
}

type namedError struct {
	name string
	error
}

func (e *namedError) Unwrap() error { return e.error }

type panicError struct {
	value any
	stack []byte
}

func (e *panicError) Error() string {
	return fmt.Sprintf("%v (this is a fault in hypergame; your variables are kept)", e.value)
}

// cancelled starts the error with which Starlark stops a thread.
const cancelled = "Starlark computation cancelled"

// wasCancelled reports whether err began as the error of a cancelled thread.
func wasCancelled(err error) bool {
	for ; err != nil; err = errors.Unwrap(err) {
		if strings.Contains(err.Error(), cancelled) {
			return true
		}
	}
	return false
}

// withCause makes the error of a cancelled thread wrap the reason.
func (s *Session) withCause(err error) error {
	if cause := context.Cause(s.ctx); cause != nil && strings.HasPrefix(err.Error(), cancelled) {
		return &stoppedError{cause, err}
	}
	return err
}

type stoppedError struct{ cause, where error }

func (e *stoppedError) Error() string   { return e.cause.Error() }
func (e *stoppedError) Unwrap() []error { return []error{e.cause, e.where} }

const stringAdvice = `for its characters write s.elems(), as in: for c in "abc".elems()`

// nativeErrors tells Starlark's own errors apart, which have only their text.
var nativeErrors = []struct{ text, name, advice string }{
	{"Starlark stack overflow", "RecursionError", "calls may nest 100,000 deep"},
	{"division by zero", "ZeroDivisionError", ""},
	{"modulo by zero", "ZeroDivisionError", ""},
	{"referenced before assignment", "UnboundLocalError", ""},
	{"string value is not iterable", "TypeError", stringAdvice},
	{"got string in sequence assignment", "TypeError", stringAdvice},
	{"got string, want iterable", "TypeError", stringAdvice},
	{"must be iterable, not string", "TypeError", stringAdvice},
	{"unknown conversion %", "ValueError", `% takes no width or precision: write format(n, "5d") or format(x, ".2f")`},
	{"format spec features not supported", "ValueError", `write "{}".format(format(x, ".2f"))`},
	{"unhashable type: list", "TypeError", "write tuple(xs) to make a key of a list"},
	{"unhashable type: set", "TypeError", "write tuple(sorted(s)) to make a key of a set"},
	{"unknown binary op: bool", "TypeError", "for bools write and, or, != and not, or int(b) to count with one"},
	{"during iteration", "RuntimeError", "loop over a copy, as in: for x in list(xs)"},
	{"missing key", "KeyError", ""},
	{"empty dict", "KeyError", ""},
	{"empty set", "KeyError", ""},
	{"out of range: empty", "IndexError", ""},
	{"list index", "IndexError", ""},
	{"too large to convert", "OverflowError", ""},
	{"excessive repeat", "OverflowError", ""},
	{"can't assign to .", "AttributeError", ""},
	{"unknown binary op", "TypeError", ""},
	{"unknown unary op", "TypeError", ""},
	{"not implemented", "TypeError", ""},
	{"unhashable", "TypeError", ""},
	{"not iterable", "TypeError", ""},
	{"in sequence assignment", "TypeError", ""},
	{"invalid call of non-function", "TypeError", ""},
	{"invalid slice", "TypeError", ""},
	{" arguments, want", "TypeError", ""},
	{" given)", "TypeError", ""},
	{" argument (", "TypeError", ""},
	{" arguments (", "TypeError", ""},
	{"keyword argument", "TypeError", ""},
	{"argument after *", "TypeError", ""},
	{"arguments for format", "TypeError", ""},
	{"got multiple values", "TypeError", ""},
	{"for parameter", "TypeError", ""},
	{"format requires", "TypeError", ""},
	{"as left operand", "TypeError", ""},
	{", want int", "TypeError", ""},
}

func errorName(err error) string {
	name, _ := classify(err)
	return name
}

// classify returns Python's name for an error, and advice if there is any.
func classify(err error) (name, advice string) {
	if named, ok := errors.AsType[*namedError](err); ok && !job.OverBudget(err) {
		return named.name, ""
	}
	switch {
	case job.OverBudget(err):
		return "MemoryError", `free a variable with x = None, or raise the budget, as in memory_budget("8GB")`
	case errors.Is(err, context.Canceled):
		return "KeyboardInterrupt", ""
	case errors.Is(err, context.DeadlineExceeded):
		return "TimeoutError", ""
	case has[syntax.Error](err):
		return "SyntaxError", ""
	case has[*panicError](err):
		return "InternalError", ""
	case errors.Is(err, fs.ErrNotExist):
		return "FileNotFoundError", ""
	case errors.Is(err, fs.ErrPermission):
		return "PermissionError", ""
	case has[*fs.PathError](err):
		return "OSError", ""
	case errors.Is(err, errors.ErrUnsupported):
		return "NotImplementedError", ""
	}
	message := err.Error()
	if strings.Contains(message, "unknown binary op") && strings.HasSuffix(message, " bool") {
		message = "unknown binary op: bool"
	}
	for _, known := range nativeErrors {
		if strings.Contains(message, known.text) {
			return known.name, known.advice
		}
	}
	if strings.Contains(message, "want a") && strings.Contains(message, ", got ") {
		return "TypeError", ""
	}
	return "ValueError", ""
}

func has[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// stackOf returns the deepest call stack that an error records.
func stackOf(err error) starlark.CallStack {
	var stack starlark.CallStack
	for {
		failure, ok := errors.AsType[*starlark.EvalError](err)
		if !ok {
			return stack
		}
		stack, err = failure.CallStack, failure.Unwrap()
	}
}
