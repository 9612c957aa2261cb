// Package job carries what long computations share through their context:
// cancellation, a memory budget and progress reports.
//
// An algorithm calls [Reserve] before it allocates in proportion to its input,
// and counts its work on a [Meter]. With a plain context there is no budget
// and nobody is told of progress.
package job

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"
)

const pollEvery = 1 << 12 // units of work between looks at the context

// A Meter counts the work of one computation on one goroutine.
type Meter struct {
	// Detail, if set, gives more to say in each report.
	Detail func() string

	ctx             context.Context
	task, unit      string
	done, resumed   int64
	untilPoll       int // 0 at first, so that even a tiny job is counted
	started         bool
	began, reported time.Time
}

// Start returns a meter for a task, such as "solving", that is measured in a
// unit, such as "moves".
func Start(ctx context.Context, task, unit string) *Meter {
	return &Meter{ctx: ctx, task: task, unit: unit}
}

// Resume has a new meter count on from the n units that were done before an
// interrupt.
func (m *Meter) Resume(n int) { m.done, m.resumed = int64(n), int64(n) }

// Add counts n units of work and calls [Meter.Check] every few thousand. It is
// cheap enough for an inner loop.
func (m *Meter) Add(n int) error { return m.Work(n, 0) }

// Work is [Meter.Add] for units that each took some further effort, such as a
// position and its moves. The effort brings the next check nearer.
func (m *Meter) Work(n, effort int) error {
	m.done += int64(n)
	m.untilPoll -= n + effort
	if m.untilPoll > 0 {
		return nil
	}
	return m.poll()
}

// Step is [Meter.Add] for work of uneven cost: it also notices at once if the
// context has ended, for a few nanoseconds more.
func (m *Meter) Step(n int) error {
	if m.ctx.Err() != nil {
		m.untilPoll = -pollEvery
	}
	return m.Work(n, pollEvery/16)
}

// poll is the slow path of [Meter.Work]. The first time it only reports that the work has begun.
// So an interrupt during a tiny job is left to a larger one around it, which has more to say
// about how far the work got.
func (m *Meter) poll() error {
	if !m.started && m.untilPoll > -pollEvery {
		m.untilPoll += pollEvery
		m.report()
		return nil
	}
	return m.Check()
}

// Check reports progress if it is due, and returns an error if the context has
// ended. Call it directly where one unit of work can be slow.
func (m *Meter) Check() error {
	m.untilPoll = pollEvery
	if m.ctx.Err() != nil {
		return m.Explain(context.Cause(m.ctx))
	}
	m.report()
	return nil
}

// report tells the context's reporter, if it has one, that the work has begun or how far it has got.
func (m *Meter) report() {
	m.started = true
	r, ok := m.ctx.Value(reporterKey{}).(*reporter)
	if !ok {
		return
	}
	now := time.Now()
	switch {
	case m.began.IsZero():
		m.began, m.reported = now, now
		r.begin(now)
	case now.Sub(m.reported) >= reportEvery:
		m.reported = now
		p := Progress{Task: m.task, Unit: m.unit, Done: m.done, Elapsed: now.Sub(m.began), resumed: m.resumed}
		if m.Detail != nil {
			p.Detail = m.Detail()
		}
		r.update(now, p)
	}
}

// Explain adds how far the work got to an error that came from the context or
// the budget. Other errors pass unchanged, as do those that a part of the work
// has explained already, unless it got less far.
func (m *Meter) Explain(err error) error {
	if part, ok := errors.AsType[*stoppedError](err); ok && part.at.Done < m.done {
		part.at = Progress{Task: m.task, Unit: m.unit, Done: m.done}
	}
	if _, explained := errors.AsType[*stoppedError](err); explained || err == nil {
		return err
	}
	if !OverBudget(err) && (m.ctx.Err() == nil || !errors.Is(err, context.Cause(m.ctx))) {
		return err
	}
	return &stoppedError{err, Progress{Task: m.task, Unit: m.unit, Done: m.done}}
}

// A stoppedError is an interrupt or a lack of memory, with how far the work had got.
type stoppedError struct {
	cause error
	at    Progress
}

func (e *stoppedError) Error() string {
	return fmt.Sprintf("stopped %s after %s %s: %v", e.at.Task, Count(e.at.Done), e.at.Unit, e.cause)
}

func (e *stoppedError) Unwrap() error { return e.cause }

// Count writes n with commas between the thousands.
func Count[N ~int | ~int32 | ~int64](n N) string {
	s := strconv.FormatInt(int64(n), 10)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}
