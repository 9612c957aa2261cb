// Package cell runs Starlark as a notebook's user expects it to run, and binds
// Go functions into it. It knows no games.
//
// Starlark is not changed. Instead each cell's syntax tree is rewritten
// (rewrite.go) so that the bytecode calls back into this package:
//
//   - A global, or a local that a closure captures, becomes a variable object.
//     So a function sees the latest binding, or under [Pinned.Run] the one that
//     stood when it was pinned.
//   - An operation that could be wrong, fatal or unseen becomes an operator
//     object (operator.go). So comparisons honour [Comparer], allocations keep
//     to the memory budget, and changes to pinned containers are noticed.
//
// Both are reached by Starlark's own unary and binary operators, which cost a
// fraction of a call.
//
// A library is a list of [Topic], and each function is described once, by a
// [Builtin]. Its values take part in the language through the small interfaces
// of value.go. A session, and all of its values, belong to one goroutine.
package cell

import (
	"context"
	"errors"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"go.starlark.net/starlark"

	"hypergame/kernel/internal/repl"
)

// A Session holds the variables of a notebook and runs its cells.
type Session struct {
	library library
	globals namespace
	units   map[string]*unit   // the code that may appear in a traceback, by its file name in Starlark
	modules map[string]*module // loaded files, by absolute path
	magics  map[string]func(context.Context, string, repl.Cell) error
	locals  map[reflect.Type]any
	closers []func()
	guard   guard

	// The running cell.
	ctx     context.Context
	thread  *starlark.Thread
	front   repl.Frontend
	calls   int       // how deeply Call is nested
	steps   int       // counted by poll
	loading []*module // the files being loaded, outermost first
	passing []string  // the units that define no function, and so end with the cell
	spare   *operand
	texts   textCache

	pins       pins
	numberKeys map[float64]starlark.Value // see keys.go
	compiled   int                        // how many units there have been
}

var _ repl.Interpreter = (*Session)(nil)

// NewSession returns a session whose cells know the language's own built-ins
// and those of the topics.
func NewSession(topics ...Topic) *Session {
	s := &Session{
		library:    library{topics: topics},
		globals:    namespace{},
		units:      map[string]*unit{},
		modules:    map[string]*module{},
		magics:     map[string]func(context.Context, string, repl.Cell) error{},
		locals:     map[reflect.Type]any{},
		numberKeys: map[float64]starlark.Value{},
	}
	s.enter(context.Background(), nobody{})
	return s
}

type sessionKey struct{}

// From returns the session that runs under ctx, or nil.
func From(ctx context.Context) *Session {
	s, _ := ctx.Value(sessionKey{}).(*Session)
	return s
}

func (s *Session) enter(ctx context.Context, front repl.Frontend) {
	s.ctx, s.front = context.WithValue(ctx, sessionKey{}, s), front
	s.thread = new(starlark.Thread) // a late Cancel must not reach the next cell
	s.thread.SetLocal(threadKey, s)
}

// Context returns the context of the running cell, for operators and
// attributes, which Starlark gives none.
func (s *Session) Context() context.Context { return s.ctx }

// Frontend returns the user's side of the running cell.
func (s *Session) Frontend() repl.Frontend { return s.front }

// Set binds a global.
func (s *Session) Set(name string, v starlark.Value) { s.variable(s.globals, name).set(v) }

// maxCalls bounds recursion through Go, whose frames may be large.
const maxCalls = 2000

// Call calls a function of the user's. An error keeps its traceback when it is
// wrapped with %w.
func (s *Session) Call(fn starlark.Value, args ...starlark.Value) (starlark.Value, error) {
	if s.calls >= maxCalls {
		return nil, Errorf("RecursionError", "the library and your functions call each other more than %d deep", maxCalls)
	}
	s.calls++
	defer func() { s.calls-- }()
	if _, copies := fn.(*starlark.Function); !copies {
		args = slices.Clone(args) // a built-in may keep them
	}
	result, err := starlark.Call(s.thread, fn, args, nil)
	if err != nil {
		return nil, s.withCause(err)
	}
	return result, nil
}

// Magic makes run handle the cells that start with "%%name args". A
// [*repl.Error] that it returns is shown as it is.
func (s *Session) Magic(name string, run func(ctx context.Context, args string, body repl.Cell) error) {
	s.magics[name] = run
}

// OnClose has Close call f.
func (s *Session) OnClose(f func()) { s.closers = append(s.closers, f) }

// Close calls the functions given to OnClose, the last first.
func (s *Session) Close() {
	s.guard.rest()
	closers := s.closers
	s.closers = nil
	for _, f := range slices.Backward(closers) {
		f()
	}
}

// Local returns the session's one T, which starts as zero.
func Local[T any](s *Session) *T {
	local, ok := s.locals[reflect.TypeFor[T]()].(*T)
	if !ok {
		local = new(T)
		s.locals[reflect.TypeFor[T]()] = local
	}
	return local
}

// Execute implements [repl.Interpreter].
func (s *Session) Execute(ctx context.Context, cell repl.Cell, front repl.Frontend) (*repl.Bundle, error) {
	cell.FirstLine = max(cell.FirstLine, 1)
	return s.run(ctx, front, func() (*repl.Bundle, error) {
		if strings.HasPrefix(strings.TrimSpace(cell.Code), "%%") {
			return nil, s.runMagic(cell)
		}
		if name, ok := question(cell.Code); ok {
			return s.answer(name)
		}
		value, err := s.exec(cell, s.globals, false)
		if err != nil || value == starlark.None {
			return nil, err
		}
		s.Set("_", value)
		return Display(s.ctx, value)
	})
}

// Evaluate implements [repl.Interpreter].
func (s *Session) Evaluate(ctx context.Context, expression string) (*repl.Bundle, error) {
	return s.run(ctx, nobody{}, func() (*repl.Bundle, error) {
		value, err := s.exec(repl.Cell{Name: "expression", FirstLine: 1, Code: strings.TrimSpace(expression)}, s.globals, true)
		if err != nil {
			return nil, err
		}
		return Display(s.ctx, value)
	})
}

func (s *Session) runMagic(cell repl.Cell) error {
	blank, rest, _ := strings.Cut(cell.Code, "%%")
	header, body, _ := strings.Cut(rest, "\n")
	args := strings.TrimLeftFunc(header, func(r rune) bool { return !unicode.IsSpace(r) })
	name := strings.TrimSuffix(header, args)
	run, ok := s.magics[name]
	if !ok && strings.HasPrefix(name, "time") {
		return Errorf("UsageError", "there is no cell magic %%%%%s: write t = clock() before the code and clock() - t after", name)
	} else if !ok {
		return Errorf("UsageError", "there is no cell magic %%%%%s%s", name, suggest(name, sortedKeys(s.magics)))
	}
	cell.FirstLine += strings.Count(blank, "\n") + 1
	cell.Code = body
	return run(s.ctx, strings.TrimSpace(args), cell)
}

// poll counts a step of a long operation, and now and then looks whether the
// cell has been stopped.
func (s *Session) poll() error {
	if s.steps++; s.steps%1024 != 0 {
		return nil
	}
	s.guard.wait(s.ctx)
	return context.Cause(s.ctx)
}

// nobody is the frontend when no user is there.
type nobody struct{}

func (nobody) Print(string)         {}
func (nobody) Display(*repl.Bundle) {}
func (nobody) Progress(string)      {}

func (nobody) Input(context.Context, string) (string, error) {
	return "", errors.New("there is nobody to ask")
}
