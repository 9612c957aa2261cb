package logic

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/lts"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// A State is the cell value for a state of a transition system.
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

// StateArg is an argument that is a state, or a system, which stands for its initial state.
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
