package lts

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/hyper"
	"hypergame/games/job"
)

// A State is one of a system's.
type State struct {
	System *System
	Node   graph.Node
}

// Classes numbers the classes of strongly bisimilar states in order of their first
// members, and returns the class of each. It takes time O(m log m).
//
// It treats a system as a hypergame. Left moves from a state to each of its transitions and
// from there to the target. From a transition Right moves to its action, the k-th
// of which is the number -k.
func (s *System) Classes(ctx context.Context) ([]int32, error) {
	n := s.graph.Len()
	m := len(s.steps)
	size := n + m + len(s.actions)
	if size > graph.MaxNodes {
		return nil, &graph.LimitError{Limit: graph.MaxNodes}
	}
	if err := job.Reserve(ctx, size, 20); err != nil {
		return nil, err
	}
	left := graph.Relation{First: append(make([]uint32, 0, size+1), s.first...), To: make([]graph.Node, 2*m)}
	right := graph.Relation{First: make([]uint32, n+1, size+1), To: make([]graph.Node, 0, size-n)}
	endRows := func(lefts int) {
		left.First = append(left.First, uint32(lefts))
		right.First = append(right.First, uint32(len(right.To)))
	}
	actions := new(alphabet).add(s.actions)
	for i, step := range s.steps {
		left.To[i] = graph.Node(n + i) // from the state to the transition
		left.To[m+i] = step.To         // and from there to the target
		right.To = append(right.To, graph.Node(n+m)+actions[step.Action])
		endRows(m + i + 1)
	}
	for k := range s.actions {
		if k > 0 {
			right.To = append(right.To, graph.Node(n+m+k-1))
		}
		endRows(2 * m)
	}
	g, err := graph.New(ctx, graph.Numbered(size), left, right)
	if err != nil {
		return nil, err
	}
	class, err := hyper.Classes(ctx, g)
	if err != nil {
		return nil, err
	}
	return class[:n:n], nil
}

// Minimize returns the quotient of s by bisimilarity. Each class keeps the name of
// its first state, and each action its first spelling.
func (s *System) Minimize(ctx context.Context) (*System, error) {
	class, err := s.Classes(ctx)
	if err != nil {
		return nil, err
	}
	names := graph.Builder{Exact: s.graph.Exact()}
	var b Builder
	actions := new(alphabet).respell(s.actions)
	meter := job.Start(ctx, "merging", "states")
	next := int32(0) // the first class whose first state has not come yet
	for v := range graph.Node(len(class)) {
		if class[v] != next {
			continue
		}
		if _, err := names.Add(ctx, s.graph.Position(v)); err != nil {
			return nil, err
		}
		for _, step := range s.From(v) {
			if err := b.Add(ctx, next, actions[step.Action], class[step.To]); err != nil {
				return nil, err
			}
		}
		next++
		if err := meter.Work(1, len(s.From(v))); err != nil {
			return nil, err
		}
	}
	states, err := names.Graph(ctx, true)
	if err != nil {
		return nil, err
	}
	return b.System(ctx, states.Labels(), class[s.initial])
}

// Bisimilar reports whether two states, of one system or two, are strongly bisimilar.
func Bisimilar(ctx context.Context, x, y State) (bool, error) {
	s, v, w, err := together(ctx, x, y)
	if err != nil {
		return false, err
	}
	class, err := s.Classes(ctx)
	return err == nil && class[v] == class[w], err
}

// together returns one system with all that two states can reach, and where they
// are in it. Each action has one spelling there.
func together(ctx context.Context, x, y State) (s *System, v, w graph.Node, err error) {
	var b Builder
	var met []State
	var shared alphabet
	actions := map[*System][]string{}
	numbers := map[*System][]graph.Node{} // plus 1
	for _, s := range []*System{x.System, y.System} {
		if err := job.Reserve(ctx, s.graph.Len(), 36); err != nil {
			return nil, 0, 0, err
		}
		actions[s] = shared.respell(s.actions)
		numbers[s] = make([]graph.Node, s.graph.Len())
	}
	meet := func(x State) graph.Node {
		number := &numbers[x.System][x.Node]
		if *number == 0 {
			met = append(met, x)
			*number = graph.Node(len(met))
		}
		return *number - 1
	}
	v, w = meet(x), meet(y)
	meter := job.Start(ctx, "exploring", "states")
	for i := 0; i < len(met); i++ {
		s := met[i].System
		for _, step := range s.From(met[i].Node) {
			if err := b.Add(ctx, graph.Node(i), actions[s][step.Action], meet(State{s, step.To})); err != nil {
				return nil, 0, 0, err
			}
		}
		if err := meter.Work(1, len(s.From(met[i].Node))); err != nil {
			return nil, 0, 0, err
		}
	}
	s, err = b.System(ctx, graph.Numbered(len(met)), v)
	return s, v, w, err
}
