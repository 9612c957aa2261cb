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

// A method improves the answer for each node of a box, pass after pass.
type method interface {
	// settled reports whether a pass can skip v.
	settled(v graph.Node, p pass) bool

	// visit improves the answers for some nodes, which come in the order of the pass.
	// After an error it can be called for them again.
	visit(ctx context.Context, batch []graph.Node, p pass) (load, error)

	// endPass reports whether another pass is needed.
	endPass() (again bool)
}

// A pass goes once through the nodes.
type pass struct {
	number     int // of passes before it
	descending bool
}

// before reports whether the pass comes to v before w.
func (p pass) before(v, w graph.Node) bool { return v != w && (v < w) != p.descending }

// A load describes a batch, so that the size of the next can be chosen.
type load struct {
	options  int // that the rules gave
	maxBatch int // the most nodes that the next should have
}

// updateEach is [method.visit] for a method that takes the nodes one by one.
func updateEach(ctx context.Context, s *source, batch []graph.Node, update func(context.Context, graph.Node, []graph.Node) error) (load, error) {
	options, err := s.options(ctx, batch...)
	if err != nil {
		return load{}, err
	}
	for i, v := range batch {
		if err := update(ctx, v, options.From(graph.Node(i))); err != nil {
			return load{}, err
		}
	}
	return load{len(options.To), pace.MaxBatch}, nil
}

// A run is the state of the passes, from which they go on after an interrupt.
type run[M method] struct {
	method M
	nodes  int // in the box
	pass   pass
	passed int // nodes, in this pass
	done   bool
}

// A task names what is asked about a box. It is the key of an interrupted run.
type task struct {
	rules *graph.Explorer // nil for other rules, which are not known to be the same again
	box   graph.Position
	name  string // as progress shows it; it also tells normal play, misère play and nim values apart
}

func newTask(rules graph.Ruleset, box graph.Position, name string) task {
	e, _ := rules.(*graph.Explorer)
	return task{e, box, name}
}

// complete finishes the run that an interrupt left for a task, or else a fresh one, and
// makes a result of its method.
func complete[M method, T any](ctx context.Context, t task, fresh run[M], conclude func(M) (T, error)) (T, error) {
	work := func(r *run[M]) (result T, err error) {
		if r.nodes == 0 {
			*r = fresh
		}
		meter := job.Start(ctx, t.name, "positions")
		meter.Resume(r.pass.number*r.nodes + r.passed)
		if err := r.finish(ctx, meter); err != nil {
			return result, meter.Explain(err)
		}
		return conclude(r.method)
	}
	if t.rules == nil {
		return work(new(run[M]))
	}
	return resume.Do(ctx, t, work)
}

// finish makes passes until the method needs no more. They go up and down in turn, so
// that moves in either direction are soon settled.
func (r *run[M]) finish(ctx context.Context, meter *job.Meter) error {
	var batch []graph.Node
	heap := job.InUse()
	for size := 1; !r.done; {
		var span int
		batch, span = r.nextBatch(batch[:0], size)
		if len(batch) > 0 {
			began := time.Now()
			load, err := r.method.visit(ctx, batch, r.pass)
			if err != nil {
				return err
			}
			size = min(pace.Next(size, load.options, time.Since(began)), load.maxBatch)
		}
		r.passed += span
		if r.passed == r.nodes {
			r.pass = pass{r.pass.number + 1, !r.pass.descending}
			r.passed = 0
			r.done = !r.method.endPass()
		}
		if err := meter.Step(span); err != nil {
			return err
		}
		heap = limitGarbage(heap)
	}
	return nil
}

// nextBatch appends up to size nodes that are not settled, and returns how many it looked at.
func (r *run[M]) nextBatch(batch []graph.Node, size int) (_ []graph.Node, span int) {
	const maxSpan = 64 * pace.MaxBatch // so that an interrupt is soon noticed
	for most := min(r.nodes-r.passed, maxSpan); span < most && len(batch) < size; span++ {
		v := graph.Node(r.passed + span)
		if r.pass.descending {
			v = graph.Node(r.nodes-1) - v
		}
		if !r.method.settled(v, r.pass) {
			batch = append(batch, v)
		}
	}
	return batch, span
}

// limitGarbage keeps garbage to an eighth of a large heap, given and returning its size
// after the last collection. Go would let it grow as large as the table.
func limitGarbage(size int64) int64 {
	if inUse := job.InUse(); inUse < size+size/8 || inUse < 1<<29 {
		return min(size, inUse)
	}
	runtime.GC()
	return job.InUse()
}
