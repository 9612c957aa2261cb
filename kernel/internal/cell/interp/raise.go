package interp

import (
	"context"
	"strings"
	"time"

	"hypergame/kernel/internal/cell/code"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/syntax"
)

// raise returns the error of a Raise.
func (m *Machine) raise(in *instr, r []object.Value) error {
	x := r[in.B]
	handling := m.handledAt(in, r)
	var cause object.Value
	switch in.Mode {
	case code.Again:
		if x == object.None {
			x = handling
		}
		if x == nil {
			return object.Errorf("RuntimeError", "a bare raise needs an exception that is being handled")
		}
		return m.Thread.Reraise(x)
	case code.Assertion:
		x = object.NewException(object.ExceptionTypes["AssertionError"], x)
	case code.BareAssertion:
		x = object.ExceptionTypes["AssertionError"]
	case code.From:
		cause = r[in.C]
	}
	return m.Thread.Raise(x, cause, handling)
}

// handledAt returns the exception that is being handled at an instruction, or nil.
func (m *Machine) handledAt(in *instr, r []object.Value) object.Value {
	if in.handling == code.NoReg {
		return m.handled
	}
	return r[in.handling]
}

// Handled returns the exception that the nearest caller is handling, or None.
func (m *Machine) Handled() object.Value { return orElse(m.handled, object.None) }

// unwind is catch for a frame and for the callers that [Machine.run] has left to enter it.
func (m *Machine) unwind(fr *frame, in *instr, err error) (*frame, *instr, error) {
	for {
		var handler *instr
		handler, err = m.catch(fr, in, err)
		caller := fr.caller
		if err == nil || caller == nil {
			return fr, handler, err
		}
		in = fr.call
		fr.caller = nil
		if g := fr.generator; g != nil {
			g.suspended = nil
			_, err = g.stop(nil, err)
		} else {
			m.leave()
			fr.release()
		}
		fr = caller
	}
}

// catch returns where to go on after an instruction has failed, or else the error.
func (m *Machine) catch(fr *frame, in *instr, err error) (*instr, error) {
	p := fr.program
	r := fr.registers
	t := &m.Thread
	traced := err
	var handling object.Value
	passesOn := in.Op == code.Raise && in.Mode == code.Again && r[in.B] != object.None
	if !passesOn {
		traced = trace(err, Frame{p.unit, p.title, in.pos})
		handling = m.handledAt(in, r)
	}
	caught := in.handler != nil && m.mayCatch(err)
	if !caught && (handling == nil || t.Context().Err() != nil) {
		return nil, traced
	}
	exception := t.CatchAs(err, traced)
	if handling != nil {
		object.During(exception, handling)
	}
	if !caught {
		return nil, t.Reraise(exception)
	}
	r[in.handler.A] = exception
	return in.handler.next, nil
}

// titleOf returns a function's name for a traceback, which for a method has that of its class.
func titleOf(fn *syntax.Func) string {
	if !strings.HasSuffix(fn.QualifiedName, "."+fn.Name) || strings.HasSuffix(fn.Name, ">") {
		return fn.Name
	}
	return strings.TrimPrefix(fn.QualifiedName[strings.LastIndexByte(fn.QualifiedName, '>')+1:], ".") // without f.<locals>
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
