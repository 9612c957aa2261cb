package cpython

import (
	"cmp"
	"context"
	"os"
	"time"

	"hypergame/kernel/internal/cell/object"
)

// A session is what a thread has of CPython.
type session struct {
	child   *child          // the latest, or nil
	cell    context.Context // of the running cell, or nil
	settled int             // the frames that the child had been sent when a cell last ended
}

func sessionOf(ctx context.Context) *session { return object.Local[session](object.From(ctx)) }

// running returns the session's child, and starts one unless that is alive.
func running(t *object.Thread) (*child, error) {
	s := object.Local[session](t)
	if s.child != nil && s.child.process.hasEnded() {
		s.child.end(t, 0)
	}
	if s.child != nil && s.child.err == nil {
		return s.child, nil
	}
	path, err := Interpreter()
	if err != nil {
		return nil, err
	}
	if err := os.Setenv(Variable, path); err != nil { // so that a sweep's workers use the same
		return nil, err
	}
	p, err := startProcess(path)
	if err != nil {
		return nil, err
	}
	c := &child{process: p, session: s, mirrors: map[int64]*mirror{}, logTicker: time.NewTicker(logEvery)}
	c.handles = map[int64]*handle{}
	c.linksByNumber = map[int64]*link{}
	c.linksByValue = map[object.Value]*link{}
	s.child = c
	s.settled = 0
	*object.Local[object.ScalarMethods](t) = c.scalarMethod
	return c, nil
}

// RunCell does the work of a cell, which ctx governs. If that has used a library, it then shows
// matplotlib's figures, and checks the containers that libraries keep.
func RunCell(ctx context.Context, work func() error) error {
	s := sessionOf(ctx)
	outer := s.cell
	s.cell = cmp.Or(outer, ctx)
	defer func() { s.cell = outer }()
	err := work()
	c := s.child
	if c == nil || c.err != nil || c.sent == s.settled || len(c.unfinished) > 0 || ctx.Err() != nil {
		return err
	}
	_, errEnd := c.ask(object.From(ctx), "end_cell")
	s.settled = c.sent
	return cmp.Or(err, errEnd)
}

// Close ends the child of the session that runs under ctx, if it has one.
func Close(ctx context.Context) {
	c := sessionOf(ctx).child
	switch {
	case c == nil:
	case len(c.unfinished) > 0:
		c.end(object.From(ctx), 0)
	default:
		c.end(object.From(ctx), 2*time.Second)
	}
}
