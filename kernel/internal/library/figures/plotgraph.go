package figures

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/winning"
	"hypergame/viz"
)

// A sketch builds the drawing of a graph, or of a part of it. First choose fills in the nodes
// and edges, and then one of the show methods adds the frames.
type sketch struct {
	viz.Drawing
	ctx   context.Context
	graph *graph.Graph
	nodes []graph.Node // those drawn, in the order of Labels
	notes []string     // sentences for the foot of the figure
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
	s.graph, err = a.Within(ctx, limit)
	if err == nil {
		err = s.choose(around, radius)
	}
	if _, tooMany := errors.AsType[*graph.LimitError](err); tooMany {
		err = fmt.Errorf("more than %d positions or %s moves cannot be drawn legibly: choose a part, as in "+
			"plot_graph(G, around=p, radius=2), or plot_graph(G[p]) for all that p can reach", viz.MaxNodes, job.Count(viz.MaxEdges))
	}
	if err != nil {
		return nil, err
	}
	if labels != object.None {
		if err := s.relabel(labels); err != nil {
			return nil, err
		}
	}
	s.HasStart = a.IsGame() || around != nil
	if structured != nil {
		err = s.showStructured(structured, show)
	} else {
		err = s.show(show)
	}
	if err != nil {
		return nil, err
	}
	if core.IsMisere(what) || core.IsMisere(show) {
		if len(s.Frames) == 0 { // show is None
			s.Frames = make([]viz.Frame, 1)
		}
		s.Frames[0].Caption = misereCaption
	}
	options := o.options()
	options.Note = strings.Join(s.notes, " ")
	return figureResult(viz.Graph(ctx, s.Drawing, options))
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
			index[v] = len(s.nodes)
			s.nodes = append(s.nodes, v)
			s.Labels = append(s.Labels, s.graph.Position(v).Label())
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
	return s.addEdges(index)
}

// addEdges adds the moves between the chosen nodes, given the index of each, and a note
// that counts the moves which lead out of them.
func (s *sketch) addEdges(index map[graph.Node]int) error {
	leaving := 0
	for from, v := range s.nodes {
		for _, player := range graph.Players(s.graph.Impartial()) {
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

// Plain draws a graph with nothing marked on it.
func Plain(ctx context.Context, g *graph.Graph) (*Figure, error) {
	return plotGraph(ctx, core.NewGraph(g), object.None, nil, 0, object.None, FrameOptions{})
}
