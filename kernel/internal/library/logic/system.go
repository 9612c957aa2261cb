package logic

import (
	"cmp"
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

// A System is a transition system in a cell.
type System struct {
	core.Positioned
	System *lts.System
	before []int // how many transitions leave the states before each, once that is needed
}

// NewSystem wraps a system.
func NewSystem(s *lts.System) *System {
	return &System{Positioned: core.Positioned{Graph: s.Graph()}, System: s}
}

// SystemResult wraps what a function of lts returns.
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
	start := graph.Node(0)
	if err == nil && initial != nil {
		if start, err = core.FindNode(ctx, g, initial); start == graph.NoNode && err == nil {
			err = object.Errorf("ValueError", "initial: no transition mentions %s: if it is a state, add it to states", object.Brief(initial))
		}
	}
	if err != nil {
		return nil, err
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

// Sample tells completion what S[s] is.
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
		for v, sum := len(s.before), 0; v < s.Len(); v++ {
			s.before, sum = append(s.before, sum), sum+len(s.System.From(graph.Node(v)))
		}
		return core.NewSequence(s.System.StepCount(), func(i int) object.Value {
			v := sort.SearchInts(s.before, i+1) - 1
			return s.transition(graph.Node(v), i-s.before[v])
		}), nil
	}
	return nil, nil
}

// transition returns the i-th from v.
func (s *System) transition(v graph.Node, i int) object.Value {
	step := s.System.From(v)[i]
	return object.Tuple{s.Position(v), object.String(s.System.Actions()[step.Action]), s.Position(step.To)}
}

// Compare holds systems equal if they have the same states, initial state and
// transitions, in any order.
func (s *System) Compare(ctx context.Context, op object.Op, other object.Value) (same, handled bool, err error) {
	t, ok := other.(*System)
	if !ok || op != object.Eq {
		return core.Refuse(s, op, other, "for their behaviour, write bisimilar(s, t)")
	}
	steps := func(s *System, v graph.Node) []string {
		all := core.Map(s.System.From(v), func(step lts.Step) string {
			return graph.Tuple(graph.String(s.System.Actions()[step.Action]), s.Graph.Position(step.To)).String()
		})
		slices.Sort(all)
		return all
	}
	same = s.Len() == t.Len() && s.Graph.Position(s.System.Initial()) == t.Graph.Position(t.System.Initial())
	for v := graph.Node(0); same && int(v) < s.Len(); v++ {
		var w graph.Node
		w, err = t.Graph.Labels().Find(ctx, s.Graph.Position(v))
		same = w != graph.NoNode && ctx.Err() == nil && slices.Equal(steps(s, v), steps(t, w))
	}
	return same, true, cmp.Or(err, context.Cause(ctx))
}

// A State is one of a system's, in a cell.
type State struct {
	System *System
	Node   graph.Node
}

var stateType = object.NewType("state")

// Type implements [object.Value].
func (*State) Type() *object.Type { return stateType }

// StatePosition returns the state's name.
func (s *State) StatePosition() graph.Position { return s.System.Graph.Position(s.Node) }

func (s *State) String() string { return "<state " + core.Shorten(s.StatePosition().String()) + ">" }

// AttrNames implements [object.Attributer].
func (s *State) AttrNames() []string { return []string{"position", "system", "transitions"} }

// Attr implements [object.Attributer].
func (s *State) Attr(_ context.Context, name string) (object.Value, error) {
	switch name {
	case "position":
		return s.System.Position(s.Node), nil
	case "system":
		return s.System, nil
	case "transitions":
		return core.NewSequence(len(s.System.System.From(s.Node)), func(i int) object.Value { return s.System.transition(s.Node, i) }), nil
	}
	return nil, nil
}

var errState = object.Errorf("TypeError", "a state has no truth or items: ask its .position or .transitions, or holds(s, formula)")

// IsTrue implements [object.Truther].
func (*State) IsTrue(context.Context) (bool, error) { return false, errState }

// Has implements [object.Container].
func (*State) Has(context.Context, object.Value) (bool, error) { return false, errState }

// Compare implements [object.Comparer].
func (s *State) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return core.Refuse(s, op, other, "compare its .position, or write bisimilar(s, t)")
}

// StateArg is an argument that is a state, or a system standing for its initial one.
type StateArg struct{ lts.State }

// Unpack implements [bind.Unpacker].
func (a *StateArg) Unpack(_ context.Context, v object.Value) error {
	switch v := v.(type) {
	case *State:
		a.State = lts.State{System: v.System.System, Node: v.Node}
	case *System:
		a.State = lts.State{System: v.System, Node: v.System.Initial()}
	default:
		return object.Want("a transition system S or a state S[s]", v)
	}
	return nil
}
