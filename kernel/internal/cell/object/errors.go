package object

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"syscall"

	"hypergame/games/job"
)

// Operations fail with Go's errors, which become exceptions only if a cell catches them.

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

// Want returns the error for a value of the wrong type: Want("an int", v).
func Want(what string, got Value) error {
	return Errorf("TypeError", "want %s, got %s", what, got.Type())
}

// ErrNotCallable is the cause when what is called is no function.
var ErrNotCallable = errors.New("invalid call of non-function")

// A Panic is a fault in the program, as an error.
type Panic struct {
	Value any
	Stack []byte
}

func (e *Panic) Error() string {
	return fmt.Sprintf("%v (this is a fault in hypergame; your variables are kept)", e.Value)
}

// ErrorName returns Python's name for an error.
func ErrorName(err error) string {
	if is[*missingKey](err) {
		return "KeyError"
	}
	if job.OverBudget(err) {
		return "MemoryError"
	}
	for cause := err; cause != nil; cause = errors.Unwrap(cause) {
		switch cause := cause.(type) { //nolint:errorlint // the outermost of the two sorts counts
		case *Raised:
			return cause.Exception.class.name
		case *namedError:
			return cause.name
		case *missingKey:
			return "KeyError"
		}
	}
	if named, ok := errors.AsType[*namedError](err); ok {
		return named.name
	}
	if raised, ok := errors.AsType[*Raised](err); ok {
		return raised.Exception.class.name
	}
	switch {
	case has[*missingKey](err):
		return "KeyError"
	case errors.Is(err, context.Canceled):
		return "KeyboardInterrupt"
	case errors.Is(err, context.DeadlineExceeded):
		return "TimeoutError"
	case has[*Panic](err):
		return "InternalError"
	case errors.Is(err, fs.ErrNotExist):
		return "FileNotFoundError"
	case errors.Is(err, fs.ErrExist):
		return "FileExistsError"
	case errors.Is(err, fs.ErrPermission):
		return "PermissionError"
	case errors.Is(err, syscall.EISDIR):
		return "IsADirectoryError"
	case has[*fs.PathError](err):
		return "OSError"
	case errors.Is(err, errors.ErrUnsupported):
		return "NotImplementedError"
	}
	return "ValueError"
}

func has[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}

// Blame puts a function's name before an error of its own, which is one that did
// not come from the user's code that it called.
func Blame(name string, err error) error {
	type traced interface {
		error
		HasTraceback()
	}
	if has[traced](err) || has[*Raised](err) || strings.HasPrefix(err.Error(), name+": ") {
		return err
	}
	return fmt.Errorf("%s: %w", name, err)
}

// A missingKey makes its message late, since it is often caught.
type missingKey struct{ key, table Value }

func (e *missingKey) Error() string {
	return fmt.Sprintf("key %s not in %s", Brief(e.key), e.table.Type())
}

func keyError(key, table Value) error { return &missingKey{key, table} }
