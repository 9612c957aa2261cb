package payoffs

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/payoff"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// An Iteration is value iteration on a [Game].
type Iteration struct {
	game      *Game
	iteration *payoff.Iteration
	name      string   // says where it starts
	rate      *float64 // once it is asked for
}

// IterateValues is what iterate does with the game.
func (g *Game) IterateValues(ctx context.Context, start object.Value) (object.Value, error) {
	if err := job.Reserve(ctx, g.Len(), 8); err != nil {
		return nil, err
	}
	if x, isNumber := core.ToNumber(start); isNumber {
		return g.iterateFromNumber(ctx, "from "+brief(x), x.Float())
	}
	if !core.IsMapping(start) {
		return nil, fmt.Errorf("start: %w", object.Want("a number, or a mapping from positions to numbers", start))
	}
	values := make([]float64, g.Len())
	meter := job.Start(ctx, "reading the start", "positions")
	for v := range graph.Node(g.Len()) {
		x, err := g.startAt(ctx, start, v)
		if err != nil {
			return nil, fmt.Errorf("start: at %s: %w", object.Brief(g.Position(v)), err)
		}
		values[v] = x.Float()
		if err := meter.Step(1); err != nil {
			return nil, err
		}
	}
	return g.iterate(ctx, "from a mapping", values)
}

// startAt returns what a mapping gives for a node. An end that it lacks starts at its payoff.
func (g *Game) startAt(ctx context.Context, start object.Value, v graph.Node) (x payoff.Number, err error) {
	value, err := core.Get(ctx, start, g.Position(v))
	switch {
	case err != nil:
		return x, err
	case value == nil && g.game.Owner(v) == payoff.End:
		return g.game.Payoff(v), nil
	case value == nil:
		return x, object.Errorf("KeyError", "the mapping has no value, and only ends may be left out")
	}
	var number core.NumberArg
	err = number.Unpack(ctx, value)
	return number.Number, err
}

func (g *Game) iterateFromNumber(ctx context.Context, name string, start float64) (*Iteration, error) {
	return g.iterate(ctx, name, slices.Repeat([]float64{start}, g.Len()))
}

func (g *Game) iterate(ctx context.Context, name string, start []float64) (*Iteration, error) {
	it, err := payoff.Iterate(ctx, g.game, start)
	return &Iteration{game: g, iteration: it, name: name}, err
}

var iterationType = object.NewType("value iteration")

// Type implements [object.Value].
func (*Iteration) Type() *object.Type { return iterationType }

// Moves implements [core.Structured].
func (it *Iteration) Moves() *graph.Graph { return it.game.Graph }

func (it *Iteration) String() string {
	run := it.iteration
	last := run.Len() - 1
	var end string
	switch {
	case !run.HasLimit() && run.Period > 1:
		end = " into a cycle of period " + job.Count(run.Period)
	case !run.HasLimit():
		end = ", with no limit known"
	case max(run.Above[last], run.Below[last]) > run.Near:
		end = fmt.Sprintf(", and still %.2g from its limit", max(run.Above[last], run.Below[last]))
	default:
		end = fmt.Sprintf(" to within %.2g of its limit", run.Near)
	}
	return fmt.Sprintf("<value iteration %s: %s%s>", it.name, core.Plural(last, "step"), end)
}

// AttrNames implements [object.Attributer].
func (it *Iteration) AttrNames() []string { return []string{"limit", "rate", "steps"} }

// Attr implements [object.Attributer].
func (it *Iteration) Attr(ctx context.Context, name string) (object.Value, error) {
	switch {
	case name == "steps":
		return core.NewSequence(it.iteration.Len(), func(k int) object.Value { return it.step(k) }), nil
	case name != "limit" && name != "rate":
		return nil, nil
	case !it.iteration.HasLimit():
		return object.None, nil
	case name == "rate":
		rate, err := it.findRate(ctx)
		return object.Float(rate), err
	case it.iteration.Limit != nil:
		return newSolution(it.game, it.iteration.Limit), nil
	}
	return it.step(it.iteration.Len() - 1), nil
}

func (it *Iteration) findRate(ctx context.Context) (float64, error) {
	if it.rate == nil {
		rate, err := it.iteration.Rate(ctx)
		if err != nil {
			return 0, err
		}
		it.rate = &rate
	}
	return *it.rate, nil
}

// Compare implements [object.Comparer].
func (it *Iteration) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return core.Refuse(it, op, other, "compare it.limit[p], it.steps[k][p] or it.rate")
}

// IsTrue refuses, so that an iteration does not pass for its limit.
func (*Iteration) IsTrue(context.Context) (bool, error) {
	return false, object.Errorf("TypeError", "an iteration is neither true nor false: test it.limit is None")
}

// A Step maps the positions of a game to their values at one step of an iteration.
type Step struct {
	mapping
	iteration *Iteration
	number    int
	floats    []float64 // once they are asked for
}

func (it *Iteration) step(k int) *Step {
	s := &Step{iteration: it, number: k}
	s.mapping = mapping{it.game.Positioned, it.game, s.valueAt}
	return s
}

var stepType = object.NewType("step of value iteration")

// Type implements [object.Value].
func (*Step) Type() *object.Type { return stepType }

func (s *Step) String() string {
	return fmt.Sprintf("<step %s of value iteration %s>", job.Count(s.number), s.iteration.name)
}

// Numbers returns the value of each node.
func (s *Step) Numbers(ctx context.Context) (_ []float64, err error) {
	if s.floats == nil {
		s.floats, err = s.iteration.iteration.Step(ctx, s.number)
	}
	return s.floats, err
}

func (s *Step) valueAt(ctx context.Context, v graph.Node) (object.Value, error) {
	values, err := s.Numbers(ctx)
	if err != nil {
		return nil, err
	}
	return object.Float(values[v]), nil
}

// AttrNames implements [object.Attributer].
func (*Step) AttrNames() []string { return mappingAttrs }

// Attr implements [object.Attributer].
func (s *Step) Attr(_ context.Context, name string) (object.Value, error) { return s.attr(name), nil }

// Compare implements [object.Comparer].
func (s *Step) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return core.Refuse(s, op, other, "compare step[p], or dict(step)")
}

// Export implements [cpython.Exporter].
func (s *Step) Export(ctx context.Context) (object.Value, error) {
	return core.ExportMapping(ctx, s)
}
