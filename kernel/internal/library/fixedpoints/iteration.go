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

// An Iteration is the cell value for the steps of a transformer, or of Φ, up to the first one that
// repeats.
type Iteration struct {
	Name         string
	Steps, Sizes *core.Sequence
	Period       int

	// One of these is set.
	Predicates *fixpoint.Iteration
	Relations  *hyper.Descent
}

func newIteration(name string, it *fixpoint.Iteration) *Iteration {
	switch it.Sizes()[0] {
	case 0:
		name += " from false"
	case it.Graph().Len():
		name += " from true"
	default:
		name += " from " + core.Plural(it.Sizes()[0], "position")
	}
	return &Iteration{
		Name: name, Period: it.Period(), Predicates: it, Sizes: core.IntSequence(it.Sizes()),
		Steps: core.NewSequence(it.Len(), func(k int) object.Value { return &Predicate{Predicate: it.Step(k)} }),
	}
}

var iterationType = object.NewType("iteration")

// Type implements [object.Value].
func (*Iteration) Type() *object.Type { return iterationType }

func (it *Iteration) String() string {
	end := "a fixed point"
	if it.Period > 1 {
		end = "a cycle of period " + job.Count(it.Period)
	}
	return fmt.Sprintf("<iteration of %s: %s to %s; sizes %s>", it.Name, core.Plural(it.Steps.Len()-it.Period, "step"), end, core.Excerpt(it.Sizes, 12))
}

// AttrNames implements [object.Attributer].
func (it *Iteration) AttrNames() []string { return []string{"limit", "period", "sizes", "steps"} }

// Attr implements [object.Attributer].
func (it *Iteration) Attr(_ context.Context, name string) (object.Value, error) {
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

// IsTrue implements [object.Truther]. It is an error, so that an iteration is not mistaken for its
// limit.
func (it *Iteration) IsTrue(context.Context) (bool, error) {
	return false, object.Errorf("TypeError", "an iteration is neither true nor false: test it.limit is None, len(it.limit) or it.period")
}
