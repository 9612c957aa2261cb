package fixpoint

import (
	"context"

	"hypergame/games/job"
)

// An Operator says what an iteration is for.
type Operator uint8

// The operators.
const (
	Plain Operator = iota // [Iterate]
	Mu                    // [Least]
	Nu                    // [Greatest]
)

// A Step is one predicate that an iteration passed through. As in an [Iteration],
// the start is one and the final repeat is not.
type Step struct {
	Operator Operator
	Level    int // how many iterations were under way around its own
	Run      int // the number of its iteration, in order of starting
	Size     int // of the predicate
	Period   int // on the last step of an iteration that has no limit, the length of its cycle
}

// A Record holds the steps of iterations, in the order in which they were reached.
// So those of an inner iteration come before the outer step that they lead to.
type Record struct {
	Steps []Step

	outer       *Record // which is told of them too
	depth, runs int
}

type recordKey struct{}

// Watch returns a context under which every iteration adds its steps to a record.
// It belongs to one goroutine at a time.
func Watch(ctx context.Context) (context.Context, *Record) {
	r := &Record{outer: watchOf(ctx)}
	return context.WithValue(ctx, recordKey{}, r), r
}

// watchOf returns the context's record. If there is none it is nil, which records nothing.
func watchOf(ctx context.Context) *Record {
	r, _ := ctx.Value(recordKey{}).(*Record)
	return r
}

// nest goes a level down, or up again.
func (r *Record) nest(levels int) {
	for ; r != nil; r = r.outer {
		r.depth += levels
	}
}

// A watcher adds the steps of one run to a record, and to those around it. A nil one
// does nothing.
type watcher struct {
	record *Record
	step   Step // what all the steps share
	last   int  // the index of the latest
	outer  *watcher
}

// begin starts a run at the present level.
func (r *Record) begin(op Operator) *watcher {
	if r == nil {
		return nil
	}
	w := &watcher{record: r, step: Step{Operator: op, Level: r.depth - 1, Run: r.runs}, outer: r.outer.begin(op)}
	r.runs++
	return w
}

func (w *watcher) add(ctx context.Context, size int) (err error) {
	for ; w != nil; w = w.outer {
		r := w.record
		if r.Steps, err = job.Grow(ctx, r.Steps, 1); err != nil {
			return err
		}
		w.step.Size = size
		w.last = len(r.Steps)
		r.Steps = append(r.Steps, w.step)
	}
	return nil
}

// cycle records that the run has ended in a cycle.
func (w *watcher) cycle(period int) {
	for ; w != nil; w = w.outer {
		w.record.Steps[w.last].Period = period
	}
}
