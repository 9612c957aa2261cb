package figures

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"hypergame/games/analysis"
	"hypergame/games/fixpoint"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/nim"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/fixedpoints"
	"hypergame/kernel/internal/library/logic"
	"hypergame/kernel/internal/library/nimvalues"
	"hypergame/kernel/internal/library/winning"
	"hypergame/viz"
)

// show adds the frames for plot_graph's argument of that name.
func (s *sketch) show(what object.Value) error {
	switch what := what.(type) {
	case object.Constant:
		if what == object.None {
			return nil
		}
	case object.String:
		i, err := core.Choose("show", string(what), "outcome", "nim")
		if err != nil {
			return err
		}
		if i == 0 {
			return s.showOutcomes()
		}
		return s.showNimValues()
	case *winning.Solution:
		return s.showSolution(what.Solution())
	case *logic.ParitySolution:
		return s.showRegions(what.Solution)
	case *fixedpoints.Predicate:
		s.Legend = map[viz.Class]string{viz.Marked: "holds"}
		return s.addFrames(what.Predicate.Graph(), 1, func(int) (string, classifier) {
			return "", func(v graph.Node) viz.Class { return classOfStep(what.Predicate.Holds(v), true) }
		})
	case *fixedpoints.Iteration:
		if what.Predicates != nil {
			return s.showIteration(what.Predicates)
		}
	case *core.Sequence:
		switch source := what.Source.(type) {
		case *fixpoint.History:
			return s.showRounds(source)
		case nimvalues.MarkingOrder:
			return s.showMarking(source)
		}
	}
	return object.Want(`"outcome", "nim", None, a solution, a predicate, an iteration of one, rounds(G) or marking(G) to show`, what)
}

// A classifier gives the class of a node in one frame. The node belongs to the graph of the
// solution or predicate shown, which need not be the graph that is drawn.
type classifier func(graph.Node) viz.Class

// maxFrames is as many as a slider can stop at.
const maxFrames = 500

// addFrames adds a frame for each step of a computation on the graph about. Of more than
// maxFrames steps it takes evenly spaced ones.
func (s *sketch) addFrames(about *graph.Graph, steps int, step func(k int) (caption string, class classifier)) error {
	nodes, err := s.locate(about)
	if err != nil {
		return err
	}
	frames := min(steps, maxFrames)
	if frames < steps {
		s.notes = append(s.notes, fmt.Sprintf("The frames are %d of the %s steps, evenly spaced.", frames, job.Count(steps)))
	}
	for i := range frames {
		if s.ctx.Err() != nil {
			return context.Cause(s.ctx)
		}
		caption, class := step(i * (steps - 1) / max(frames-1, 1))
		classes := func(nodes []graph.Node) []viz.Class {
			return core.Map(nodes, func(v graph.Node) viz.Class {
				if v == graph.NoNode {
					return viz.None
				}
				return class(v)
			})
		}
		frame := viz.Frame{Caption: caption, Classes: classes(nodes[0])}
		if len(nodes) == 2 {
			frame.RightClasses = classes(nodes[1])
		}
		s.Frames = append(s.Frames, frame)
	}
	return nil
}

// locate finds the drawn positions in another graph. It returns one list of nodes, or for a
// partizan graph one for each player's turn, in which a turn that is absent is [graph.NoNode].
func (s *sketch) locate(in *graph.Graph) (nodes [][]graph.Node, err error) {
	found := len(s.nodes) == 0
	for _, player := range graph.Players(s.graph.Impartial()) {
		located := make([]graph.Node, len(s.nodes))
		for i, v := range s.nodes {
			p := s.graph.Position(v)
			if !s.graph.Impartial() {
				p = graph.TurnPosition(p, player)
			}
			if located[i], err = in.Labels().FindLoosely(s.ctx, p); err != nil {
				return nil, err
			}
			found = found || located[i] != graph.NoNode
			if located[i] == graph.NoNode && s.graph.Impartial() {
				return nil, errOtherGraph
			}
		}
		nodes = append(nodes, located)
	}
	if !found {
		return nil, errOtherGraph
	}
	return nodes, nil
}

var errOtherGraph = errors.New("show: this is about a graph with other positions")

func classOfOutcome(o solve.Outcome) viz.Class {
	return map[solve.Outcome]viz.Class{solve.Win: viz.Win, solve.Lose: viz.Lose, solve.Draw: viz.Draw}[o]
}

// classOfStep returns the class of a position by whether it holds now, and held a step before.
func classOfStep(holds, held bool) viz.Class {
	switch {
	case !holds:
		return viz.None
	case held:
		return viz.Marked
	}
	return viz.NewlyMarked
}

func (s *sketch) showOutcomes() error {
	solution, err := analysis.Solve(s.ctx, s.graph, false)
	if err != nil {
		return err
	}
	return s.showSolution(solution)
}

func (s *sketch) showSolution(solution *solve.Solution) error {
	return s.addFrames(solution.Graph(), 1, func(int) (string, classifier) {
		return "", func(v graph.Node) viz.Class { return classOfOutcome(solution.Outcome(v)) }
	})
}

func (s *sketch) showNimValues() error {
	values, err := analysis.NimValues(s.ctx, s.graph)
	if err != nil {
		return err
	}
	marks := core.Map(s.nodes, values.At)
	s.Frames = []viz.Frame{{
		Classes: core.Map(marks, func(v nim.Value) viz.Class { return classOfOutcome(v.Outcome()) }),
		Notes:   core.Map(marks, nim.Value.String),
	}}
	return nil
}

func (s *sketch) showIteration(it *fixpoint.Iteration) error {
	s.Legend = map[viz.Class]string{viz.Marked: "holds", viz.NewlyMarked: "holds since this step"}
	if it.Period() > 1 {
		s.notes = append(s.notes, fmt.Sprintf("No limit, period %s: step %s is step %s again.",
			job.Count(it.Period()), job.Count(it.Len()), job.Count(it.Len()-it.Period())))
	}
	return s.addFrames(it.Graph(), it.Len(), func(k int) (string, classifier) {
		before, now := it.Step(max(k-1, 0)), it.Step(k)
		return fmt.Sprintf("step %d of %d", k, it.Len()-1), func(v graph.Node) viz.Class { return classOfStep(now.Holds(v), before.Holds(v)) }
	})
}

// showRounds has a frame for each round of [fixpoint.History], which marks the sets w, l and b.
func (s *sketch) showRounds(h *fixpoint.History) error {
	s.Legend = map[viz.Class]string{viz.Win: "won (w)", viz.Lose: "lost (l)", viz.NewlyMarked: "newly lost (in b, not yet in l)"}
	err := s.addFrames(h.Graph(), h.Len(), func(k int) (string, classifier) {
		l := h.L(k)
		w := h.W(k)
		b := h.B(k)
		caption := fmt.Sprintf("after round %d of %d", k, h.Len()-1)
		if k == 0 {
			caption = "before the loop"
		}
		return caption, func(v graph.Node) viz.Class {
			switch {
			case l.Holds(v):
				return viz.Lose
			case w.Holds(v):
				return viz.Win
			}
			return classOfStep(b.Holds(v), false)
		}
	})
	for i, frame := range s.Frames { // the algorithm removes the moves into won positions
		s.Frames[i].Removed = core.Map(s.Edges, func(e viz.Edge) bool {
			if e.Mover == viz.Left {
				return frame.RightClasses[e.To] == viz.Win
			}
			return frame.Classes[e.To] == viz.Win
		})
	}
	return err
}

// showMarking has a frame for each drawn position of finite value, and one for the rest.
func (s *sketch) showMarking(m nimvalues.MarkingOrder) error {
	if !s.graph.Impartial() {
		return nim.ErrPartizan
	}
	located, err := s.locate(m.Graph())
	if err != nil {
		return err
	}
	s.Legend = map[viz.Class]string{viz.Marked: "marked", viz.NewlyMarked: "just marked", viz.Draw: "never marked: infinite"}
	drawn := map[graph.Node]int{}
	for i, v := range located[0] {
		drawn[v] = i
	}
	s.Frames = []viz.Frame{{Caption: "nothing is marked", Classes: make([]viz.Class, len(s.nodes)), Notes: make([]string, len(s.nodes))}}
	const rest = "no more can be marked: the rest are infinite"
	for _, v := range m.Nodes {
		i, ok := drawn[v]
		if !ok {
			continue
		}
		last := s.Frames[len(s.Frames)-1]
		caption := rest
		class := viz.Draw
		if _, finite := m.At(v).Finite(); finite {
			caption = fmt.Sprintf("%s gets %v", core.Shorten(s.graph.Position(s.nodes[i]).Label()), m.At(v))
			class = viz.NewlyMarked
		}
		if last.Caption != rest {
			settled := core.Map(last.Classes, func(c viz.Class) viz.Class { return classOfStep(c != viz.None, true) })
			last = viz.Frame{Caption: caption, Classes: settled, Notes: slices.Clone(last.Notes)}
			s.Frames = append(s.Frames, last)
		}
		last.Classes[i] = class
		last.Notes[i] = m.At(v).String()
	}
	return nil
}
