package figures

import (
	"fmt"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/lts"
	"hypergame/games/parity"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/logic"
	"hypergame/viz"
)

// showStructured is show for a parity game or a transition system, whose bare graph
// has outcomes that mean nothing.
func (s *sketch) showStructured(what core.Structured, show object.Value) (err error) {
	if n, ok := what.(numeric); ok {
		return s.showNumbers(n, show)
	}
	if solution, ok := what.(*logic.ParitySolution); ok {
		what = solution.Game
	}
	p, isGame := what.(*logic.ParityGame)
	switch {
	case show == object.String("nim"):
		return fmt.Errorf("show: a %s has no nim values", what.Type())
	case show != object.String("outcome"):
		err = s.show(show)
	case isGame:
		show, err = p.Solve(s.ctx)
		if err == nil {
			err = s.show(show)
		}
	}
	if isGame {
		s.addOwners(p.Game)
	} else {
		s.addActions(what.(*logic.System).System)
	}
	return err
}

// addOwners gives each position its owner's shape, and its priority under its label.
func (s *sketch) addOwners(g *parity.Game) {
	s.ShapeNames = map[viz.Shape]string{viz.Circle: "Even moves", viz.Square: "Odd moves"}
	s.Shapes = core.Map(s.nodes, func(v graph.Node) viz.Shape {
		return []viz.Shape{parity.Even: viz.Circle, parity.Odd: viz.Square}[g.Owner[v]]
	})
	if s.Frames == nil {
		s.Frames = make([]viz.Frame, 1)
	}
	priorities := core.Map(s.nodes, func(v graph.Node) string { return fmt.Sprint(g.Priority[v]) })
	for i := range s.Frames {
		s.Frames[i].Notes = priorities
	}
}

// addActions labels each edge with the actions of its transitions.
func (s *sketch) addActions(system *lts.System) {
	actions := map[[2]graph.Node][]string{}
	for i, v := range s.nodes {
		for _, step := range system.From(v) {
			edge := [2]graph.Node{v, step.To}
			actions[edge] = append(actions[edge], system.Actions()[step.Action])
		}
		if v == system.Initial() && !s.HasStart {
			s.HasStart, s.Start = true, i
		}
	}
	s.EdgeLabels = core.Map(s.Edges, func(e viz.Edge) string {
		return strings.Join(actions[[2]graph.Node{s.nodes[e.From], s.nodes[e.To]}], ", ")
	})
}

// showRegions colours the positions by who wins, and fades the moves that a winner
// does not take.
func (s *sketch) showRegions(solution *parity.Solution) error {
	nodes, err := s.locate(solution.Game().Graph)
	if err != nil {
		return err
	}
	s.Legend = map[viz.Class]string{viz.Win: "Even wins", viz.Lose: "Odd wins"}
	s.Frames = []viz.Frame{{
		Classes: core.Map(nodes[0], func(v graph.Node) viz.Class {
			return []viz.Class{parity.Even: viz.Win, parity.Odd: viz.Lose}[solution.Winner(v)]
		}),
		Removed: core.Map(s.Edges, func(e viz.Edge) bool {
			move := solution.Move(nodes[0][e.From])
			return move != graph.NoNode && move != nodes[0][e.To]
		}),
	}}
	s.RemovedName = "not in the winner's strategy"
	return nil
}
