// Package cell runs a notebook's cells, which are Python, and helps to edit them.
// It knows no games. Its parts, each of which imports only those above it:
//
//	int192    has ints of three words, for both tiers
//	object    has the values, and Python's operations on them
//	syntax    reads the text into a tree, and resolves names
//	code      compiles a tree to instructions
//	interp    runs the instructions, pins functions and caches them
//	bind      makes Go functions into a cell's
//	stdlib    has the built-in functions and modules
//	arena     runs a hot rule's instructions unboxed, on all cores
//
// A module that is neither built in nor the user's is left to package cpython.
//
// A session, and all of its values, belong to one goroutine.
package cell

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/cpython"
	"hypergame/kernel/internal/repl"
)

// A Session holds the variables of a notebook and runs its cells.
type Session struct {
	machine *interp.Machine
	library library
	globals interp.Namespace
	modules map[string]*module // of the user's, by absolute path
	loading []*module          // those that are running, outermost first
	magics  map[string]magic   // for cells
	closers []func()
	guard   guard
	steps   int64 // the thread's, when the cell began
	calls   int   // how deeply Call is nested

	cells    int    // how many have begun
	cellName string // of the last
}

var _ repl.Interpreter = (*Session)(nil)

// NewSession returns a session whose cells know the language's own built-ins
// and those of the topics.
func NewSession(topics ...bind.Topic) *Session {
	s := &Session{
		library: library{topics: append(slices.Clip(topics), stdlib.Topic())},
		globals: interp.Namespace{},
		modules: map[string]*module{},
		magics:  maps.Clone(cellMagics),
	}
	for _, topic := range s.library.topics {
		for _, b := range topic.Builtins {
			b.Register()
		}
	}
	s.machine = interp.New(host{s})
	s.Thread().Enter(context.Background())
	s.Thread().RareMethods = stdlib.RareMethods(s.Thread())
	s.Thread().Pause = s.guard.wait
	*Local[interp.Supplier](s) = cpython.Member
	*Local[*Session](s) = s
	*Local[repl.Frontend](s) = nobody{}
	return s
}

// From returns the session that runs under ctx.
func From(ctx context.Context) *Session { return *object.Local[*Session](object.From(ctx)) }

// Thread returns the thread that the session's cells run on.
func (s *Session) Thread() *object.Thread { return &s.machine.Thread }

// Context returns the context of the running cell, for operators and
// attributes, which are given none.
func (s *Session) Context() context.Context { return s.Thread().Context() }

// Frontend returns the user's side of the running cell.
func (s *Session) Frontend() repl.Frontend { return *Local[repl.Frontend](s) }

// Set binds a global.
func (s *Session) Set(name string, v object.Value) { s.machine.Store(s.globals.Variable(name), v) }

// Pin records some functions as they now stand: see [interp.Pinned].
func (s *Session) Pin(fns ...object.Callable) *interp.Pinned {
	pinned := s.machine.Pin(fns...)
	s.nameDependencies(pinned)
	return pinned
}

// PinClass adds a class to a pin, for when its functions are given an instance.
func (s *Session) PinClass(pinned *interp.Pinned, class *object.Type) {
	if pinned.Include(class) {
		s.nameDependencies(pinned)
	}
}

func (s *Session) nameDependencies(pinned *interp.Pinned) {
	pinned.NamedIn(s.globals)
	for _, m := range s.modules {
		pinned.NamedIn(m.Globals)
	}
}

// maxCalls bounds recursion through the library, whose frames may be large.
const maxCalls = 2000

// Call calls a function of the user's. An error keeps its traceback when it is
// wrapped with %w.
func (s *Session) Call(fn object.Value, args ...object.Value) (object.Value, error) {
	if s.calls >= maxCalls {
		return nil, object.Errorf("RecursionError", "the library and your functions call each other more than %d deep", maxCalls)
	}
	s.calls++
	defer func() { s.calls-- }()
	return s.Thread().Call(fn, args...)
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
	cpython.Close(s.Context())
}

// Local returns the session's one T, which starts as zero.
func Local[T any](s *Session) *T { return object.Local[T](s.Thread()) }

// Execute implements [repl.Interpreter].
func (s *Session) Execute(ctx context.Context, cell repl.Cell, front repl.Frontend) (*repl.Bundle, error) {
	cell.FirstLine = max(cell.FirstLine, 1)
	s.machine.Begin(cell)
	s.cells++
	s.cellName = cell.Name
	return s.run(ctx, front, func() (*repl.Bundle, error) {
		if name, marks := question(cell.Code); marks > 0 {
			return s.answer(name, marks > 1)
		}
		if word := strings.TrimSuffix(strings.TrimSpace(cell.Code), "()"); (word == "exit" || word == "quit") && s.globals.Value(word) == nil {
			return nil, repl.ErrExit
		}
		value, err := s.runCell(cell)
		if err != nil || value == object.None {
			return nil, err
		}
		if !cell.Silent {
			s.Set("_", value)
		}
		return object.Display(s.Context(), value)
	})
}

// Evaluate implements [repl.Interpreter].
func (s *Session) Evaluate(ctx context.Context, expression string) (*repl.Bundle, error) {
	return s.run(ctx, nobody{}, func() (*repl.Bundle, error) {
		expression = strings.TrimSpace(expression)
		if cell, err := syntax.Parse(expression); err == nil && (len(cell.Body) != 1 || !is[*syntax.Return](cell.Body[0])) {
			return nil, object.Errorf("SyntaxError", "want one expression")
		}
		value, err := s.exec(repl.Cell{Name: "expression", FirstLine: 1, Code: expression}, s.globals)
		if err != nil {
			return nil, err
		}
		return object.Display(s.Context(), value)
	})
}

const (
	maxSource = 16 << 20
	tokenCost = 400 // bytes that compiling takes for a token, at worst
)

// exec runs code among the given globals, and returns the value of its last
// expression or None.
func (s *Session) exec(cell repl.Cell, globals interp.Namespace) (object.Value, error) {
	if len(cell.Code) > maxSource {
		return nil, object.Errorf("SyntaxError", "%s is longer than %s: keep large data in a file of its own format", cell.Name, job.Bytes(maxSource))
	}
	cell.Code = unixLines(cell.Code)
	if err := job.Reserve(s.Context(), syntax.Count(cell.Code), tokenCost); err != nil {
		return nil, fmt.Errorf("%s is too long to compile: %w", cell.Name, err)
	}
	return s.machine.Exec(&interp.Unit{Cell: cell, Globals: globals})
}

// unixLines removes a byte order mark, and ends each line with a newline alone.
func unixLines(code string) string {
	code = strings.TrimPrefix(code, "\ufeff")
	return strings.ReplaceAll(strings.ReplaceAll(code, "\r\n", "\n"), "\r", "\n")
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func is[T any](x any) bool {
	_, ok := x.(T)
	return ok
}

// nobody is the frontend when no user is there.
type nobody struct{}

func (nobody) Print(string)         {}
func (nobody) Display(*repl.Bundle) {}
func (nobody) Progress(string)      {}

func (nobody) Input(context.Context, string) (string, error) {
	return "", errors.New("there is nobody to ask")
}
