package box

import (
	"context"
	"runtime"
	"time"

	"hypergame/games/graph"
	"hypergame/games/internal/pace"
	"hypergame/games/job"
	"hypergame/internal/resume"
)

// A question is what sweeps find out about each node.
type question interface {
	// settled reports whether v needs no further look, after so many sweeps.
	settled(v graph.Node, sweeps int) bool

	// update improves the answer for v. After an error it can be called again.
	update(ctx context.Context, v graph.Node, options []graph.Node) error

	// endSweep reports whether another sweep is needed.
	endSweep() (again bool)
}

// A run is the state of the sweeps, from which they go on after an interrupt.
type run[Q question] struct {
	question Q
	started  bool
	done     bool
	sweeps   int // that are complete
	passed   int // nodes, in this sweep
	visits   int // in all
}

// A task is the key of an interrupted run.
type task struct {
	rules *graph.Explorer
	box   graph.Position
	name  string
}

// answer sweeps a box with a new question, or with the one that an interrupt left,
// and then concludes. Only an explorer's rules are known to be the same again.
func answer[Q question, T any](ctx context.Context, key task, s *source, fresh Q, conclude func(Q) (T, error)) (T, error) {
	work := func(r *run[Q]) (result T, err error) {
		if !r.started {
			r.question, r.started = fresh, true
		}
		meter := job.Start(ctx, key.name, "positions")
		meter.Resume(r.visits)
		if err := r.sweep(ctx, meter, s); err != nil {
			return result, meter.Explain(err)
		}
		return conclude(r.question)
	}
	if key.rules == nil {
		return work(new(run[Q]))
	}
	return resume.Do(ctx, key, work)
}

func newTask(rules graph.Ruleset, box graph.Position, name string) task {
	e, _ := rules.(*graph.Explorer)
	return task{e, box, name}
}

func (r *run[Q]) sweep(ctx context.Context, meter *job.Meter, s *source) error {
	var batch []graph.Node
	collected := job.InUse()
	for size := 1; !r.done; {
		// Odd sweeps run backwards, so that moves upwards are soon settled too.
		end := r.passed
		for batch = batch[:0]; end < min(s.Len(), r.passed+64*pace.MaxBatch) && len(batch) < size; end++ {
			v := graph.Node(end)
			if r.sweeps%2 == 1 {
				v = graph.Node(s.Len() - 1 - end)
			}
			if r.sweeps == 0 || !r.question.settled(v, r.sweeps) {
				batch = append(batch, v)
			}
		}
		began := time.Now()
		options, err := r.visit(ctx, s, batch)
		if err != nil {
			return err
		}
		size = pace.Next(size, options, time.Since(began))
		r.passed = end
		r.visits = r.visits + len(batch)
		if end == s.Len() {
			r.sweeps, r.passed = r.sweeps+1, 0
			r.done = !r.question.endSweep()
		}
		if err := meter.Step(len(batch)); err != nil {
			return err
		}
		collected = collect(collected)
	}
	return nil
}

// visit updates a batch, and counts its options.
func (r *run[Q]) visit(ctx context.Context, s *source, batch []graph.Node) (count int, err error) {
	if err := s.ask(ctx, batch); err != nil {
		return 0, err
	}
	for _, v := range batch {
		options, err := s.options(ctx, v)
		if err == nil {
			err = r.question.update(ctx, v, options)
		}
		if err != nil {
			return 0, err
		}
		count += len(options)
	}
	return count, nil
}

// collect keeps garbage to an eighth of a large heap, given and returning its size
// after the last collection. Go would let it grow as large as the table.
func collect(size int64) int64 {
	if inUse := job.InUse(); inUse < size+size/8 || inUse < 1<<29 {
		return min(size, inUse)
	}
	runtime.GC()
	return job.InUse()
}
