// Package interp runs compiled cells: the first tier, which has the whole language.
//
// A global, or a local that a closure captures, is a [Variable], and every read of
// one passes through the machine. So a function sees the latest binding, or within
// [Pinned.Run] the one that stood when it was pinned, and a [Cached] function knows
// just what its results depend on.
//
// A machine, and all of its values, belong to one goroutine.
package interp

import (
	"context"
	"errors"
	"fmt"
	"math"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
	"hypergame/kernel/internal/repl"
)

// A Host supplies what lies outside the user's code.
type Host interface {
	// Builtin returns the value of a name that is not bound, or nil.
	Builtin(name string) object.Value

	// Undefined returns the error for a name that is neither. The others were in scope.
	Undefined(name string, others []string) error

	// Import does an import or a load for a unit.
	Import(u *Unit, what *syntax.Import) (object.Value, error)

	// Reimport runs the file of a module again.
	Reimport(module *Module) error
}

// A Unit is a cell or a file, with the globals that it runs among.
type Unit struct {
	repl.Cell
	Globals Namespace
	Hidden  bool // whether it is built in, and so left out of tracebacks
}

// A Machine runs units.
type Machine struct {
	Thread object.Thread
	Host   Host

	// Remark, if set, adds a note to the line of progress for a moment.
	Remark func(note string)

	keywords object.Stack[object.Keyword] // of the calls in progress
	calls    []*Function                  // whose capacity is the depth that has been allowed so far
	cell     *run                         // that is under way, or was last
	exported *Variable                    // that an import has just read, or nil
	handled  object.Value                 // the exception that the nearest caller is handling, or nil

	stopped  error  // if the cell has caught an interrupt, its cause
	endGrace func() // of such a cell

	view
	afresh *Pinned // whose writes are about to be undone, or nil
	views  int     // how many there have been
	epoch  int     // counts the writes to variables that a memo depends on

	externalCalls int // see NoteExternalCall
}

// New returns a machine. Its thread must enter a context before it runs anything.
func New(host Host) *Machine {
	m := &Machine{Host: host, cell: new(run)}
	*object.Local[*Machine](&m.Thread) = m
	return m
}

// From returns the machine that runs under ctx.
func From(ctx context.Context) *Machine { return *object.Local[*Machine](object.From(ctx)) }

// Exec runs a unit, and returns the value of its last expression or None.
func (m *Machine) Exec(u *Unit) (object.Value, error) {
	var compiled *code.Code
	cell, err := syntax.Parse(u.Code)
	if err == nil {
		compiled, err = code.Compile(cell, nil)
	}
	if failure, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, trace(object.Errorf("SyntaxError", "%w", err), Frame{Unit: u, Pos: failure.Pos})
	}
	return (&Function{m: m, program: m.link(u, compiled)}).Call(&m.Thread, nil, nil)
}

// Rest lets go of all that only the last cell needed, even if it ended in a panic.
func (m *Machine) Rest(globals Namespace) {
	m.keywords = object.Stack[object.Keyword]{}
	m.handled = nil
	m.calls = nil
	m.view = view{}
	if m.stopped != nil {
		m.endGrace()
	}
	m.stopped = nil
	for _, v := range globals {
		v.seen = nil
	}
}

const (
	maxCalls     = 100_000
	callSize     = 6000 // bytes of stack that a call takes, at worst
	checkedDepth = 256  // up to which the budget is no concern
)

// canEnterQuickly reports whether a call needs no check, and counts a step. It costs no call.
func (m *Machine) canEnterQuickly() bool {
	return len(m.calls) < cap(m.calls) && m.Thread.Undisturbed()
}

// enterQuickly is enter after canEnterQuickly.
func (m *Machine) enterQuickly(f *Function) {
	depth := len(m.calls)
	m.calls = m.calls[:depth+1]
	m.calls[depth] = f
}

// enter counts a call.
func (m *Machine) enter(f *Function) error {
	if len(m.calls) == cap(m.calls) {
		if err := m.deepen(); err != nil {
			return err
		}
	}
	err := m.Thread.Poll()
	if err == nil {
		m.enterQuickly(f)
	}
	return err
}

// deepen allows calls to nest more deeply than they have so far.
func (m *Machine) deepen() error {
	depth := len(m.calls)
	if depth >= maxCalls {
		return object.Errorf("RecursionError", "calls may nest %s deep", job.Count(maxCalls))
	}
	// A stack grows by doubling, too abruptly for the watch on the budget to catch.
	most := job.Budget(m.Thread.Context()) / callSize
	if depth >= checkedDepth && int64(depth) >= most {
		return object.Errorf("RecursionError", "calls may nest %s deep within the memory budget", job.Count(most))
	}
	allowed := max(checkedDepth, int(min(2*int64(depth), most, maxCalls)))
	m.calls = append(make([]*Function, 0, allowed), m.calls...)
	return nil
}

func (m *Machine) leave() {
	last := len(m.calls) - 1
	m.calls[last] = nil
	m.calls = m.calls[:last]
}

// A Traceback is an error with the places that it has passed through.
type Traceback struct {
	error
	Frames []Frame // the innermost first
	room   [1]Frame
}

// A Frame is a place in the user's code.
type Frame struct {
	Unit     *Unit
	Function string // or "" outside any
	Pos      syntax.Pos
}

func (f Frame) String() string {
	line, _ := syntax.Place(f.Unit.Code, int(f.Pos))
	return fmt.Sprintf("%s, line %d", f.Unit.Name, f.Unit.FirstLine+line-1)
}

func (t *Traceback) Unwrap() error { return t.error }

// HasTraceback tells [object.Blame] that the error is the user's.
func (*Traceback) HasTraceback() {}

func trace(err error, at Frame) error {
	t, direct := err.(*Traceback) //nolint:errorlint // one that is wrapped needs a new one, for its message
	if !direct {
		t = &Traceback{error: err}
		t.Frames = t.room[:0]
		if inner, ok := errors.AsType[*Traceback](err); ok {
			t.Frames = inner.Frames
		}
	}
	if !at.Unit.Hidden {
		t.Frames = append(t.Frames, at)
	}
	return t
}

// Initialize runs the unit of a built-in module. That is the same wherever it is first
// needed, so it sees no pin, no memo depends on it, and no interrupt stops it.
func (m *Machine) Initialize(u *Unit) error {
	defer func(outer view) { m.view = outer }(m.view)
	m.view = view{}
	defer m.Thread.Enter(job.WithBudget(context.WithoutCancel(m.Thread.Context()), math.MaxInt64))()
	_, err := m.Exec(u)
	return err
}
