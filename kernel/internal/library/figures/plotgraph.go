package figures

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hypergame/games/analysis"
	"hypergame/games/fixpoint"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/nim"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/fixedpoints"
	"hypergame/kernel/internal/library/logic"
	"hypergame/kernel/internal/library/nimvalues"
	"hypergame/kernel/internal/library/winning"
	"hypergame/viz"
)

// A sketch is a drawing of some nodes of a graph, under way.
type sketch struct {
	viz.Drawing
	ctx   context.Context
	graph *graph.Graph
	nodes []graph.Node
	notes []string
}

func plotGraph(ctx context.Context, what, show, around object.Value, radius int, labels object.Value, o FrameOptions) (*Figure, error) {
	structured, _ := what.(core.Structured)
	if structured != nil {
		what = core.NewGraph(structured.Moves())
	}
	a, err := bind.Unpack[core.GraphArg](ctx, what)
	if err != nil {
		return nil, err
	}
	if _, solved := what.(*winning.Solution); solved && show == object.String("outcome") {
		show = what
	}
	if core.IsMisere(what) && show != object.None && !core.IsMisere(show) && !what.(*winning.Solution).IsOutcomeSet(show) {
		return nil, object.Errorf("ValueError", "a misère solution shows only its outcomes, its .win, .lose or .draw, or None: "+
			"for anything else, plot its .graph")
	}
	limit := viz.MaxNodes
	if around != nil {
		limit = graph.MaxNodes
	}
	s := &sketch{ctx: ctx}
	if s.graph, err = a.Within(ctx, limit); err == nil {
		err = s.choose(around, radius)
	}
	if _, tooMany := errors.AsType[*graph.LimitError](err); tooMany {
		err = fmt.Errorf("more than %d positions or %s moves cannot be drawn legibly: choose a part, as in "+
			"plot_graph(G, around=p, radius=2), or plot_graph(G[p]) for all that p can reach", viz.MaxNodes, job.Count(viz.MaxEdges))
	}
	if err == nil && labels != object.None {
		err = s.relabel(labels)
	}
	if err == nil {
		s.HasStart = a.IsGame() || around != nil
		if structured != nil {
			err = s.showStructured(structured, show)
		} else {
			err = s.show(show)
		}
	}
	if err != nil {
		return nil, err
	}
	if core.IsMisere(what) || core.IsMisere(show) {
		s.Frames = append(s.Frames, viz.Frame{})[:1] // None has added no frame
		s.Frames[0].Caption = misereCaption
	}
	options := o.options()
	options.Note = strings.Join(s.notes, " ")
	return FigureResult(viz.Graph(ctx, s.Drawing, options))
}

// relabel names the nodes by a function or a mapping. One that the mapping lacks, or
// that gets None, keeps its name.
func (s *sketch) relabel(labels object.Value) (err error) {
	isMapping := core.IsMapping(labels)
	if !isMapping && !object.IsCallable(labels) {
		return object.Want("a mapping or a function as the labels", labels)
	}
	for i, v := range s.nodes {
		name := core.FromPosition(s.graph.Position(v))
		if isMapping {
			name, err = core.Get(s.ctx, labels, name)
		} else {
			name, err = cell.From(s.ctx).Call(labels, name)
		}
		if err == nil && name != nil && name != object.None {
			err = (*label)(&s.Labels[i]).Unpack(s.ctx, name)
		}
		if err != nil {
			return fmt.Errorf("labels: %w", err)
		}
	}
	return nil
}

// choose takes all nodes, or those within some moves of a position, with the moves
// between them.
func (s *sketch) choose(around object.Value, radius int) error {
	players := graph.Players(s.graph.Impartial())
	index := map[graph.Node]int{}
	add := func(v graph.Node) {
		if _, ok := index[v]; !ok && len(s.nodes) <= viz.MaxNodes {
			index[v], s.nodes, s.Labels = len(s.nodes), append(s.nodes, v), append(s.Labels, s.graph.Position(v).Label())
		}
	}
	if around == nil {
		for v := range graph.Node(s.graph.Len()) {
			add(v)
		}
	} else {
		v, err := core.NodeOf(s.ctx, s.graph, around)
		if err != nil {
			return err
		}
		add(v)
		for done := 0; radius > 0 && done < len(s.nodes); radius-- {
			layer := s.nodes[done:]
			done = len(s.nodes)
			for _, v := range layer {
				for _, player := range players {
					for _, w := range s.graph.Relation(player).From(v) {
						add(w)
					}
				}
			}
		}
	}
	leaving := 0
	for from, v := range s.nodes {
		for _, player := range players {
			mover := viz.Either
			if !s.graph.Impartial() {
				mover = viz.Left + viz.Mover(player)
			}
			for _, w := range s.graph.Relation(player).From(v) {
				if to, ok := index[w]; ok {
					s.Edges = append(s.Edges, viz.Edge{From: from, To: to, Mover: mover})
				} else {
					leaving++
				}
			}
		}
	}
	if leaving > 0 { // else the positions at the rim would look like dead ends
		s.notes = append(s.notes, fmt.Sprintf("Not shown: %s to positions further away.", core.Plural(leaving, "move")))
	}
	if len(s.nodes) > viz.MaxNodes || len(s.Edges) > viz.MaxEdges {
		return &graph.LimitError{Limit: viz.MaxNodes}
	}
	return nil
}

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
		return []func() error{s.showOutcomes, s.showNimValues}[i]()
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

// A classifier colours the nodes of the graph that something shown is about.
type classifier func(graph.Node) viz.Class

// maxFrames is as many as a slider can stop at.
const maxFrames = 500

// addFrames adds a frame for each of some steps, or for an even choice of many.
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

// locate finds the drawn positions in another graph: once, or for each player's
// turn if they are partizan.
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
	for i, frame := range s.Frames { // m has no move into w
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
		last.Classes[i], last.Notes[i] = class, m.At(v).String()
	}
	return nil
}

// Plain draws a graph with nothing marked on it.
func Plain(ctx context.Context, g *graph.Graph) (*Figure, error) {
	return plotGraph(ctx, core.NewGraph(g), object.None, nil, 0, object.None, FrameOptions{})
}
