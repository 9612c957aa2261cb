package interp

import (
	"context"
	"strings"
	"time"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
)

// raise returns the error of a Raise.
func raise(t *object.Thread, in *instr, r []object.Value) error {
	x := r[in.B]
	if in.Mode == code.Again && x == object.None {
		return object.Errorf("RuntimeError", "a bare raise belongs within an except clause of its own function")
	}
	if in.Mode == code.Again {
		return t.Reraise(x)
	}
	var cause, handling object.Value
	if r[in.A] != object.None {
		handling = r[in.A]
	}
	switch in.Mode {
	case code.Assertion:
		x = object.NewException(object.ExceptionTypes["AssertionError"], x)
	case code.BareAssertion:
		x = object.ExceptionTypes["AssertionError"]
	case code.From:
		cause = r[in.C]
	}
	return t.Raise(x, cause, handling)
}

// catch returns where to go on after an instruction has failed, or else the error.
func (m *Machine) catch(p *program, in *instr, r []object.Value, err error) (*instr, error) {
	if in.Op != code.Raise || in.Mode != code.Again {
		err = trace(err, Frame{p.unit, p.title(), in.pos})
	}
	if in.handler == nil || !m.mayCatch(err) {
		return nil, err
	}
	r[in.handler.A] = m.Thread.Catch(err)
	return in.handler.next, nil
}

// title returns a function's name for a traceback, which for a method has that of its class.
func (p *program) title() string {
	if !strings.HasSuffix(p.QualifiedName, "."+p.Name) || strings.HasSuffix(p.Name, ">") {
		return p.Name
	}
	return strings.TrimPrefix(p.QualifiedName[strings.LastIndexByte(p.QualifiedName, '>')+1:], ".") // without f.<locals>
}

// grace is how long a cell may go on after it has caught an interrupt. A finally clause or
// a last print then has time, while "except: pass" cannot make a loop unstoppable.
const grace = time.Second

// mayCatch reports whether a handler is to get an error, and if need be begins the grace.
// Nothing within a rule catches what stops it, as the result would be remembered.
func (m *Machine) mayCatch(err error) bool {
	name := object.ErrorName(err)
	ctx := m.Thread.Context()
	stopping := ctx.Err() != nil || name == "KeyboardInterrupt" || name == "MemoryError"
	switch {
	case name == "InternalError" || stopping && m.pin != nil:
		return false
	case ctx.Err() == nil:
		return true
	case m.stopped != nil:
		return false
	}
	m.stopped = context.Cause(ctx)
	ctx, m.endGrace = context.WithTimeoutCause(context.WithoutCancel(ctx), grace, m.stopped)
	m.Thread.Enter(ctx) // which lasts until the cell's own context is left
	return true
}

// Stopped returns why the running cell was stopped, even if it has caught that, or nil.
func (m *Machine) Stopped() error {
	if m.stopped != nil {
		return m.stopped
	}
	return context.Cause(m.Thread.Context())
}
