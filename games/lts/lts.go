// Package lts holds labelled transition systems, and the logic that speaks of them.
//
// A [System] is a graph whose moves carry actions. [Parse] reads a formula of the
// modal μ-calculus, and there are two routes to where it holds: [Formula.Holds]
// iterates to its fixed points, and [Formula.HoldsByGame] solves a parity game.
// Two states are [Bisimilar] exactly when no formula tells them apart, and
// otherwise [Distinguish] gives one that does.
//
// A formula is parsed into terms (parse.go), which are put in positive normal form as nodes
// (formula.go). Both routes work on the nodes.
//
// A system keeps its actions as they are spelt, but formulas and bisimilarity take
// send(1, 2)|tick and tick|send(1,2) for the same, as mCRL2 does.
package lts

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// A System is a finite and immutable set of states, with transitions between them.
type System struct {
	graph   *graph.Graph
	initial graph.Node
	actions []string
	first   []uint32 // the steps from v are steps[first[v]:first[v+1]]
	steps   []Step
}

// A Step is a transition, as seen from the state that it leaves.
type Step struct {
	Action int32 // an index in [System.Actions]
	To     graph.Node
}

func compareSteps(a, b Step) int {
	return cmp.Or(cmp.Compare(a.Action, b.Action), cmp.Compare(a.To, b.To))
}

// Graph returns the states, with a move wherever there is a transition.
func (s *System) Graph() *graph.Graph { return s.graph }

// Initial returns the state in which s starts.
func (s *System) Initial() graph.Node { return s.initial }

// Actions returns the actions, in order of first mention. The caller must not change them.
func (s *System) Actions() []string { return s.actions }

// From returns the steps from v, by action and then by target. The caller must not change them.
func (s *System) From(v graph.Node) []Step { return s.steps[s.first[v]:s.first[v+1]] }

// StepCount returns the number of transitions.
func (s *System) StepCount() int { return len(s.steps) }

// restrict returns the graph of the transitions with some of the actions.
func (s *System) restrict(ctx context.Context, states *graph.Labels, allowed []bool) (*graph.Graph, error) {
	if err := job.Reserve(ctx, len(s.first)+len(s.steps), 4); err != nil {
		return nil, err
	}
	r := graph.Relation{First: make([]uint32, 1, len(s.first))}
	for v := range graph.Node(states.Len()) {
		for _, step := range s.From(v) {
			if allowed[step.Action] {
				r.To = append(r.To, step.To)
			}
		}
		r.First = append(r.First, uint32(len(r.To)))
	}
	return graph.FromRows(ctx, states, r)
}

// A Builder makes a system of transitions given in any order. One that is repeated
// counts once. The zero value is ready.
type Builder struct {
	actions     []string
	index       map[string]int32 // in actions
	transitions []transition
}

type transition struct {
	from graph.Node
	Step
}

// Add adds a transition.
func (b *Builder) Add(ctx context.Context, from graph.Node, action string, to graph.Node) (err error) {
	a, ok := b.index[action]
	if !ok {
		if b.index == nil {
			b.index = map[string]int32{}
		}
		action = strings.Clone(action) // it may be part of a whole file
		a = int32(len(b.actions))
		b.index[action] = a
		b.actions = append(b.actions, action)
	}
	if b.transitions, err = job.Grow(ctx, b.transitions, 1); err != nil {
		return err
	}
	b.transitions = append(b.transitions, transition{from, Step{a, to}})
	return nil
}

// System returns the system so far, on the given states.
func (b *Builder) System(ctx context.Context, states *graph.Labels, initial graph.Node) (_ *System, err error) {
	n := states.Len()
	outside := func(v graph.Node) bool { return v < 0 || int(v) >= n }
	switch {
	case n == 0:
		return nil, errors.New("a transition system needs at least one state")
	case outside(initial) || slices.ContainsFunc(b.transitions, func(t transition) bool { return outside(t.from) || outside(t.To) }):
		return nil, fmt.Errorf("the states must be from 0 to %d", n-1)
	case int64(len(b.transitions)) > graph.MaxMoves:
		return nil, fmt.Errorf("a system can have at most %s transitions", job.Count(int64(graph.MaxMoves)))
	}
	if err := job.Reserve(ctx, n+len(b.transitions), 8); err != nil {
		return nil, err
	}
	// A counting sort by origin, which leaves in ends[v] where the steps of v end.
	ends := make([]uint32, n+1)
	sorted := make([]Step, len(b.transitions))
	for _, t := range b.transitions {
		ends[t.from+1]++
	}
	for v := range n {
		ends[v+1] += ends[v]
	}
	meter := job.Start(ctx, "sorting", "transitions")
	for _, t := range b.transitions {
		sorted[ends[t.from]] = t.Step
		ends[t.from]++
		if err := meter.Add(1); err != nil {
			return nil, err
		}
	}
	s := &System{initial: initial, actions: slices.Clone(b.actions), first: make([]uint32, 1, n+1), steps: sorted[:0]}
	start := uint32(0)
	for _, end := range ends[:n] {
		row := sorted[start:end]
		slices.SortFunc(row, compareSteps)
		s.steps = append(s.steps, slices.Compact(row)...) // in place: rows only shrink
		s.first = append(s.first, uint32(len(s.steps)))
		start = end
		if err := meter.Work(0, 1+len(row)); err != nil {
			return nil, err
		}
	}
	s.graph, err = s.restrict(ctx, states, slices.Repeat([]bool{true}, len(s.actions)))
	return s, err
}
