package fixedpoints

import (
	"context"
	"fmt"

	"hypergame/games/fixpoint"
	"hypergame/games/hyper"
	"hypergame/games/job"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// An Iteration is the steps of a transformer, or of Φ, up to the first repeat.
type Iteration struct {
	core.Object
	Name         string
	Steps, Sizes *core.Sequence
	Period       int

	// One of these is set.
	Predicates *fixpoint.Iteration
	Relations  *hyper.Descent
}

func newIteration(ctx context.Context, name string, it *fixpoint.Iteration) *Iteration {
	switch it.Sizes()[0] {
	case 0:
		name += " from false"
	case it.Graph().Len():
		name += " from true"
	default:
		name += " from " + core.Plural(it.Sizes()[0], "position")
	}
	o := core.NewObject(ctx)
	return &Iteration{
		Object: o, Name: name, Period: it.Period(), Predicates: it, Sizes: core.IntSequence(ctx, it.Sizes()),
		Steps: core.NewSequence(ctx, it.Len(), func(k int) object.Value { return &Predicate{Object: o, Predicate: it.Step(k)} }),
	}
}

// Type implements [object.Value].
func (it *Iteration) Type() string { return "iteration" }

func (it *Iteration) String() string {
	end := "a fixed point"
	if it.Period > 1 {
		end = "a cycle of period " + job.Count(it.Period)
	}
	return fmt.Sprintf("<iteration of %s: %s to %s; sizes %s>", it.Name, core.Plural(it.Steps.Len()-it.Period, "step"), end, core.Excerpt(it.Sizes.Iterate(), it.Sizes.Len(), 12))
}

// AttrNames implements [object.Attributer].
func (it *Iteration) AttrNames() []string { return []string{"limit", "period", "sizes", "steps"} }

// Attr implements [object.Attributer].
func (it *Iteration) Attr(name string) (object.Value, error) {
	switch name {
	case "steps":
		return it.Steps, nil
	case "sizes":
		return it.Sizes, nil
	case "period":
		return object.MakeInt(it.Period), nil
	case "limit":
		if it.Period != 1 {
			return object.None, nil
		}
		return it.Steps.Index(it.Steps.Len() - 1), nil
	}
	return nil, nil
}

// Compare implements [object.Comparer].
func (it *Iteration) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return core.Refuse(it, op, other, "compare it.limit, it.steps or it.sizes")
}

// IsTrue refuses, so that an iteration does not pass for its limit.
func (it *Iteration) IsTrue(context.Context) (bool, error) {
	return false, object.Errorf("TypeError", "an iteration is neither true nor false: test it.limit is None, len(it.limit) or it.period")
}
