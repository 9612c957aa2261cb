package fixpoint

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// fullSteps is how many steps the sparse engine takes by whole products. By
// then, reversing the moves for updates costs no more than it has spent.
const fullSteps = 32

// Iterate applies f from each start until a step repeats. The iterations go
// together, a matrix–matrix product at a time.
func Iterate(ctx context.Context, f Transformer, engine Engine, starts ...Predicate) ([]*Iteration, error) {
	return iterate(ctx, Plain, f, engine, starts)
}

// Least returns μf, by iteration to a fixed point from false. It fails if a step
// shows that f is not monotone. With g the conjugate of f, ¬μf ≡ νg (7).
func Least(ctx context.Context, f Transformer) (Predicate, error) {
	return Approach(ctx, Mu, f, Constant(f.graph, false))
}

// Greatest returns νf, by iterating from true. It fails if a step shows that f
// is not monotone.
func Greatest(ctx context.Context, f Transformer) (Predicate, error) {
	return Approach(ctx, Nu, f, Constant(f.graph, true))
}

// Approach is [Least] or [Greatest] from a start that is known to be on the way. For
// [Mu] it must imply both its image and μf, and for [Nu] follow from its image and from νf.
func Approach(ctx context.Context, op Operator, f Transformer, start Predicate) (Predicate, error) {
	its, err := iterate(ctx, op, f, BySize, []Predicate{start})
	if err != nil {
		return Predicate{}, err
	}
	limit, _ := its[0].Limit()
	return limit, nil
}

// iterate runs the iterations from all starts together, by whole products. With the sparse engine,
// those that are still running after fullSteps are finished one by one, by updates.
func iterate(ctx context.Context, op Operator, f Transformer, engine Engine, starts []Predicate) ([]*Iteration, error) {
	if err := job.Reserve(ctx, len(starts), f.graph.Len()/2); err != nil {
		return nil, err
	}
	watch := watchOf(ctx)
	watch.nest(1)
	defer watch.nest(-1)
	its := make([]*Iteration, len(starts))
	runs := make([]*run, len(starts))
	for i, start := range starts {
		start, err := start.On(ctx, f.graph)
		if err != nil {
			return nil, err
		}
		runs[i] = newRun(start)
		runs[i].watcher = watch.begin(op)
		its[i] = runs[i].Iteration
		if err := runs[i].watcher.add(ctx, start.Len()); err != nil {
			return nil, err
		}
	}
	meter := job.Start(ctx, "iterating", "steps")
	step := func(r *run, flips []graph.Node) error {
		for _, v := range flips {
			if op != Plain && r.last.Holds(v) != (op == Nu) {
				return fmt.Errorf("the transformer is not monotone: at position %v, step %d undoes an earlier step", f.graph.Position(v), r.Len())
			}
		}
		err := r.step(ctx, flips)
		if err == nil && r.period == 0 {
			err = r.watcher.add(ctx, r.sizes[r.Len()-1])
		} else if r.period > 1 {
			r.watcher.cycle(r.period)
		}
		if err != nil {
			return meter.Explain(err)
		}
		return meter.Step(1)
	}

	times := sparseProduct
	canUpdate := !f.opaque
	if engine.dense(f.graph.Len()) {
		times = denseProduct()
		canUpdate = false
	}
	for k := 0; len(runs) > 0 && (k < fullSteps || !canUpdate); k++ {
		images := make([]Predicate, len(runs))
		for i, r := range runs {
			images[i] = Predicate{f.graph, slices.Clone(r.last.nodes)} // f may keep it
		}
		if err := f.applyAll(ctx, times, images); err != nil {
			return nil, meter.Explain(err)
		}
		for i, r := range runs {
			if err := step(r, slices.Collect(images[i].Xor(r.last).Nodes())); err != nil {
				return nil, err
			}
		}
		runs = slices.DeleteFunc(runs, func(r *run) bool { return r.period > 0 })
	}
	u := &updater{ctx, meter, map[*graph.Graph]graph.Relation{}}
	for _, r := range runs {
		if err := finishByUpdates(u, f, r, step); err != nil {
			return nil, meter.Explain(err)
		}
	}
	return its, nil
}

// finishByUpdates takes the remaining steps of a run, each from what changed in the last.
func finishByUpdates(u *updater, f Transformer, r *run, step func(*run, []graph.Node) error) error {
	_, next, err := u.follow(f, r.Step(r.Len()-2))
	if err != nil {
		return err
	}
	for r.period == 0 {
		flips, err := next(r.latest())
		if err != nil {
			return err
		}
		if err := step(r, flips); err != nil {
			return err
		}
	}
	return nil
}
