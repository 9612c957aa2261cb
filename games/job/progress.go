package job

import (
	"context"
	"fmt"
	"math"
	"sync"
	"time"
)

const (
	reportEvery = 100 * time.Millisecond
	longSilence = time.Second // after so long with no report, the computations are taken to be all short
)

// Progress says how far a computation has got.
type Progress struct {
	Task    string // such as "exploring"
	Unit    string // such as "positions"
	Done    int64
	Elapsed time.Duration
	Detail  string // such as "3 of 7 first moves settled"; may be empty

	resumed int64 // the part of Done from before an interrupt
}

// String returns a line such as "exploring: 1,200 positions, 600 a second".
func (p Progress) String() string {
	rate := float64(p.Done-p.resumed) / max(p.Elapsed, time.Millisecond).Seconds()
	line := fmt.Sprintf("%s: %s %s, %s a second", p.Task, Count(p.Done), p.Unit, Count(int64(math.Round(rate))))
	if p.resumed > 0 {
		line += ", resumed at " + Count(p.resumed)
	}
	if p.Detail != "" {
		line += "; " + p.Detail
	}
	return line
}

type reporterKey struct{}

// WithProgress returns a context under which computations call report about
// ten times a second, possibly from several goroutines. While all of them are
// too short for that, it is told how many there have been.
func WithProgress(ctx context.Context, report func(Progress)) context.Context {
	return context.WithValue(ctx, reporterKey{}, &reporter{report: report, began: time.Now()})
}

// A reporter speaks for all the meters under a context.
type reporter struct {
	report func(Progress)
	began  time.Time

	mu    sync.Mutex
	count int64     // of computations
	due   time.Time // when to report the count
}

// update reports on one long computation, and so puts off the count.
func (r *reporter) update(now time.Time, p Progress) {
	r.mu.Lock()
	r.due = now.Add(longSilence)
	r.mu.Unlock()
	r.report(p)
}

// begin counts a computation.
func (r *reporter) begin(now time.Time) {
	r.mu.Lock()
	r.count++
	p := Progress{Task: "working", Unit: "short computations", Done: r.count, Elapsed: now.Sub(r.began)}
	due := p.Elapsed >= longSilence && !now.Before(r.due)
	if due {
		r.due = now.Add(reportEvery)
	}
	r.mu.Unlock()
	if due {
		r.report(p)
	}
}
