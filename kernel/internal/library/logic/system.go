package logic

import (
	"context"
	"fmt"
	"slices"
	"sort"

	"hypergame/games/graph"
	"hypergame/games/lts"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// A System is the cell value for a labelled transition system.
type System struct {
	core.Positioned
	System *lts.System
	first  []int // the index in .transitions of each state's first transition, or nil until needed
}

// NewSystem wraps a system.
func NewSystem(s *lts.System) *System {
	return &System{Positioned: core.Positioned{Graph: s.Graph()}, System: s}
}

// SystemResult wraps the results of a function of package lts.
func SystemResult(s *lts.System, err error) (*System, error) {
	if err != nil {
		return nil, err
	}
	return NewSystem(s), nil
}

func makeSystem(ctx context.Context, transitions, initial object.Value, states []core.PositionArg) (*System, error) {
	if err := bind.RefuseMapping(transitions); err != nil {
		return nil, err
	}
	var names graph.Builder
	var b lts.Builder
	add := func(state object.Value) (graph.Node, error) {
		p, err := core.ToPosition(state)
		if err != nil {
			return graph.NoNode, err
		}
		return names.Add(ctx, p)
	}
	for _, state := range states {
		if _, err := names.Add(ctx, state.Position); err != nil {
			return nil, err
		}
	}
	err := bind.Each(ctx, transitions, func(item object.Value) error {
		triple, ok := core.SequenceOfLength(item, 3)
		if !ok {
			return object.Errorf("TypeError", "want a transition as a triple (state, action, state), got %s", object.Brief(item))
		}
		action, ok := object.AsString(triple.Index(1))
		if !ok {
			return object.Errorf("TypeError", "the action in the middle of %s must be a string", object.Brief(item))
		}
		from, err := add(triple.Index(0))
		if err != nil {
			return err
		}
		to, err := add(triple.Index(2))
		if err != nil {
			return err
		}
		return b.Add(ctx, from, action, to)
	})
	if err != nil {
		return nil, err
	}
	g, err := names.Graph(ctx, true)
	if err != nil {
		return nil, err
	}
	start := graph.Node(0)
	if initial != nil {
		start, err = core.FindNode(ctx, g, initial)
		if err != nil {
			return nil, err
		}
		if start == graph.NoNode {
			return nil, object.Errorf("ValueError", "initial: no transition mentions %s: if it is a state, add it to states", object.Brief(initial))
		}
	}
	return SystemResult(b.System(ctx, g.Labels(), start))
}

var transitionSystemType = object.NewType("transition system")

// Type implements [object.Value].
func (*System) Type() *object.Type { return transitionSystemType }

// Moves implements [core.Structured].
func (s *System) Moves() *graph.Graph { return s.Graph }

// CacheKey implements [object.Keyer].
func (s *System) CacheKey() string { return fmt.Sprintf("%p", s.System) }

func (s *System) String() string {
	return fmt.Sprintf("<transition system: %s, %s, %s>", core.Plural(s.Len(), "state"),
		core.Plural(s.System.StepCount(), "transition"), core.Plural(len(s.System.Actions()), "action"))
}

// Get implements [object.Mapping].
func (s *System) Get(ctx context.Context, name object.Value) (object.Value, bool, error) {
	return s.Lookup(ctx, name, func(v graph.Node) object.Value { return &State{s, v} })
}

// Sample returns a value of the type of S[s], for completion.
func (s *System) Sample() object.Value { return new(State) }

// AttrNames implements [object.Attributer].
func (s *System) AttrNames() []string {
	return []string{"actions", "graph", "initial", "states", "transitions"}
}

// Attr implements [object.Attributer].
func (s *System) Attr(ctx context.Context, name string) (object.Value, error) {
	switch name {
	case "actions":
		actions := s.System.Actions()
		return core.NewSequence(len(actions), func(i int) object.Value { return object.String(actions[i]) }), nil
	case "graph":
		return core.NewGraph(s.Graph), nil
	case "initial":
		return s.Position(s.System.Initial()), nil
	case "states":
		return core.NewGraph(s.Graph).Attr(ctx, "positions")
	case "transitions":
		return s.transitions(), nil
	}
	return nil, nil
}

// transition returns the i-th transition from v, as (state, action, state).
func (s *System) transition(v graph.Node, i int) object.Value {
	step := s.System.From(v)[i]
	return object.Tuple{s.Position(v), object.String(s.System.Actions()[step.Action]), s.Position(step.To)}
}

// Compare implements [object.Comparer]. Systems are equal if they have the same states,
// initial state and transitions, in any order.
func (s *System) Compare(ctx context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	t, ok := other.(*System)
	if !ok || op != object.Eq {
		return core.Refuse(s, op, other, "for their behaviour, write bisimilar(s, t)")
	}
	if s.Len() != t.Len() || s.Graph.Position(s.System.Initial()) != t.Graph.Position(t.System.Initial()) {
		return false, true, nil
	}
	for v := range graph.Node(s.Len()) {
		if ctx.Err() != nil {
			return false, true, context.Cause(ctx)
		}
		w, err := t.Graph.Labels().Find(ctx, s.Graph.Position(v))
		if err != nil || w == graph.NoNode {
			return false, true, err
		}
		if !slices.Equal(s.sortedSteps(v), t.sortedSteps(w)) {
			return false, true, nil
		}
	}
	return true, true, nil
}

// sortedSteps returns the transitions from v as sorted texts, which do not depend on how
// the system numbers its states and actions.
func (s *System) sortedSteps(v graph.Node) []string {
	steps := core.Map(s.System.From(v), func(step lts.Step) string {
		return graph.Tuple(graph.String(s.System.Actions()[step.Action]), s.Graph.Position(step.To)).String()
	})
	slices.Sort(steps)
	return steps
}

// transitions returns the sequence of all transitions, in the order of the states that they leave.
func (s *System) transitions() *core.Sequence {
	if s.first == nil {
		total := 0
		for v := range graph.Node(s.Len()) {
			s.first = append(s.first, total)
			total += len(s.System.From(v))
		}
	}
	return core.NewSequence(s.System.StepCount(), func(i int) object.Value {
		v := sort.SearchInts(s.first, i+1) - 1
		return s.transition(graph.Node(v), i-s.first[v])
	})
}
