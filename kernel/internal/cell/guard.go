package cell

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cpython"
	"hypergame/kernel/internal/memory"
	"hypergame/kernel/internal/repl"
)

const (
	watchEvery    = 10 * time.Millisecond
	progressAfter = time.Second     // quicker work shows no progress
	progressFades = 2 * time.Second // a line that old is of work that has ended
	releaseAfter  = 2 * time.Second // of rest, before memory is given back
)

// A guard keeps a session's cells within the memory budget.
type guard struct {
	budget  atomic.Int64 // 0 before the first cell
	release *time.Timer

	// While the heap is measured the cell must wait, or it would run on past the
	// budget for as long as a garbage collection takes.
	measuring atomic.Pointer[chan struct{}]
}

// measure holds a thread up, and calls stop if the budget has been passed.
func (g *guard) measure(t *object.Thread, stop func(error)) {
	budget := g.budget.Load()
	if job.InUse() <= budget {
		return
	}
	done := make(chan struct{})
	defer close(done)
	g.measuring.Store(&done)
	defer g.measuring.CompareAndSwap(&done, nil)
	t.Alert()
	if err := memory.Check(budget); err != nil && budget == g.budget.Load() {
		stop(err)
	}
}

// wait returns when the heap is not being measured, or ctx has ended.
func (g *guard) wait(ctx context.Context) {
	if done := g.measuring.Load(); done != nil {
		select {
		case <-*done:
		case <-ctx.Done():
		}
	}
}

func (g *guard) rest() {
	if g.release != nil {
		g.release.Stop()
	}
}

// SetBudget changes the memory budget, for the running cell too.
func (s *Session) SetBudget(bytes int64) {
	s.guard.budget.Store(bytes)
	memory.Limit(bytes)
	s.Thread().SetBudget(bytes)
}

// run does the work of a cell under an interruptible thread, the memory budget
// and a progress line. Any failure, a panic included, gives a [*repl.Error].
func (s *Session) run(ctx context.Context, front repl.Frontend, work func() (*repl.Bundle, error)) (out *repl.Bundle, err error) {
	s.guard.rest()
	if s.guard.budget.Load() == 0 {
		budget, err := memory.Default()
		s.SetBudget(budget)
		if err != nil {
			return nil, s.explain(fmt.Errorf("%w; the budget is %s from now on", err, job.Bytes(budget)))
		}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	line := &progressLine{front: front, began: time.Now()}
	t := s.Thread()
	s.machine.Remark = line.remark
	*Local[repl.Frontend](s) = front
	s.steps = t.Steps
	leave := t.Enter(job.WithProgress(job.WithBudget(ctx, s.guard.budget.Load()), line.show))
	defer time.AfterFunc(watchEvery, func() { s.guard.watch(ctx, t, cancel, line) }).Stop()

	defer func() {
		if p := recover(); p != nil {
			err = &object.Panic{Value: p, Stack: debug.Stack()}
		}
		line.close()
		if err != nil {
			out = nil
			err = s.explain(err)
		}
		leave()
		*Local[repl.Frontend](s) = nobody{}
		s.machine.Rest(s.globals)
		s.guard.release = time.AfterFunc(releaseAfter, memory.Release)
	}()
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	err = cpython.RunCell(t.Context(), func() (err error) {
		out, err = work()
		return err
	})
	return out, err
}

// Callback runs work with front as the user's side: within the running cell if there
// is one, and else as a cell of its own.
func (s *Session) Callback(ctx context.Context, front repl.Frontend, work func() error) error {
	if _, idle := s.Frontend().(nobody); idle {
		_, err := s.run(ctx, front, func() (*repl.Bundle, error) { return nil, work() })
		return err
	}
	outer := s.Frontend()
	*Local[repl.Frontend](s) = front
	defer func() { *Local[repl.Frontend](s) = outer }()
	return cpython.RunCell(s.Context(), work)
}

// watch stops a cell that has passed the budget by allocations too small to be
// checked one by one.
func (g *guard) watch(ctx context.Context, t *object.Thread, stop func(error), line *progressLine) {
	tick := time.NewTicker(watchEvery)
	defer tick.Stop()
	for ctx.Err() == nil {
		g.measure(t, stop)
		memory.TuneGC()
		t.SaveMemory(!memory.Plentiful(g.budget.Load()))
		line.fade()
		select {
		case <-tick.C:
		case <-ctx.Done():
		}
	}
}

// A progressLine passes a cell's progress on to the user.
type progressLine struct {
	mu           sync.Mutex
	front        repl.Frontend
	began, shown time.Time // shown is zero while there is no line
	note         string
	noted        time.Time
}

func (l *progressLine) remark(note string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.note = "; " + note
	l.noted = time.Now()
}

func (l *progressLine) show(p job.Progress) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.began) > progressAfter {
		l.shown = time.Now()
		if l.shown.Sub(l.noted) > progressFades {
			l.note = ""
		}
		l.front.Progress(p.String() + l.note)
	}
}

func (l *progressLine) fade() {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.shown) > progressFades {
		l.remove()
	}
}

func (l *progressLine) close() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.remove()
	l.front = nobody{}
}

func (l *progressLine) remove() {
	if !l.shown.IsZero() {
		l.shown = time.Time{}
		l.front.Progress("")
	}
}
