package interp

import (
	"context"
	"fmt"
	"slices"

	"hypergame/kernel/internal/cell/object"
)

// This file has what the machine must know of objects in another process. Nothing tells when one of
// those changes, so a pin takes a fingerprint of each. It compares them after any call of that
// process by other code, and after its own functions' calls each time that their number has doubled.

// externals are the objects of that kind that a pin can reach.
type externals struct {
	all []external

	calls                       int // by the pinned functions
	checkedCalls, checkedOthers int // those, and the machine's others, at the last comparison
}

type external struct {
	object.External
	name        string // that leads to it
	fingerprint string
}

// NoteExternalCall must be called before anything that may change an [object.External].
func (m *Machine) NoteExternalCall() {
	m.externalCalls++
	if m.pin != nil {
		m.pin.externals.calls++
	}
}

// Define binds a global of the user's code that is running, for a library that writes to its caller's variables.
func (m *Machine) Define(name string, value object.Value) {
	for _, f := range slices.Backward(m.calls) {
		if !f.unit.Hidden {
			m.Store(f.unit.Globals.Variable(name), value)
			return
		}
	}
}

// InRule reports whether pinned functions are running.
func (m *Machine) InRule() bool { return m.pin != nil }

// CallsOut reports whether the functions have used another process.
func (p *Pinned) CallsOut() bool { return p.externals.calls > 0 }

func (p *Pinned) takeExternal(x object.External, name string) {
	if p.reached[x] {
		return
	}
	p.reached[x] = true
	fingerprint, err := x.Fingerprint(&p.m.Thread)
	if err != nil {
		p.err = fmt.Errorf("%s: %w", name, err)
	} else if fingerprint != "" {
		p.externals.all = append(p.externals.all, external{x, name, fingerprint})
	}
}

// checkExternals returns p.err after any comparison that is due, or else why that could not be made.
func (p *Pinned) checkExternals() error {
	e := &p.externals
	others := p.m.externalCalls - e.calls
	if p.err != nil || others == e.checkedOthers && e.calls <= 2*e.checkedCalls {
		return p.err
	}
	for _, x := range e.all {
		now, err := x.Fingerprint(&p.m.Thread)
		if err != nil {
			return fmt.Errorf("%s: %w", x.name, err)
		}
		if now != x.fingerprint {
			p.err = changedInPlace(x.name)
			break
		}
	}
	e.checkedCalls = e.calls
	e.checkedOthers = others
	return p.err
}

// Notify has changing called before each change to a container, until stop is called. Unlike
// an [Observer], it does not count for [Observed].
func Notify(container object.Mutable, changing func()) (stop func()) {
	s := &survey{observer: func(object.Mutable, bool) { changing() }, passive: true}
	(&watch{survey: s}).extendTo(container)
	return func() { s.observer = nil }
}

// Trace returns an error with one more place that it has passed through.
func Trace(err error, at Frame) error { return trace(err, at) }

// A Supplier gives a member that a built-in module lacks, or nil. A thread may have one as its [object.Local].
type Supplier func(ctx context.Context, module, name string) (object.Value, error)
