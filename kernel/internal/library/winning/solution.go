package winning

import (
	"context"
	"maps"
	"slices"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/fixedpoints"
)

// A Solution maps the positions of a graph to their outcomes.
type Solution struct {
	outcomes
	solution *solve.Solution
}

// NewSolution wraps a solution.
func NewSolution(s *solve.Solution) *Solution {
	o := newOutcomes(s, "graph", s.Graph(), nil)
	o.rules = s.Graph().Symmetry()
	return &Solution{o, s}
}

var solutionType = object.NewType("solution")

// Type implements [object.Value].
func (*Solution) Type() *object.Type { return solutionType }

// Solution implements [core.Solved].
func (s *Solution) Solution() *solve.Solution { return s.solution }

// AttrNames implements [object.Attributer].
func (s *Solution) AttrNames() []string {
	return []string{"by_depth", "depth", "draw", "graph", "impartial", "lose", "misere", "move", "move_count", "moves", "play", "positions", "win"}
}

// Attr implements [object.Attributer].
func (s *Solution) Attr(ctx context.Context, name string) (object.Value, error) {
	switch name {
	case "graph":
		return core.NewGraph(s.positions), nil
	case "move":
		return core.Method("move(p)", moveDoc, s.move), nil
	case "play":
		return core.Method("play(p)", playDoc, s.play), nil
	}
	if v, err := s.attr(ctx, name); v != nil || err != nil {
		return v, err
	}
	return core.NewGraph(s.positions).Attr(ctx, name)
}

// move implements s.move(p). Unlike the solution of a box, it has the graph and need not ask the
// rules for the options.
func (s *Solution) move(ctx context.Context, p object.Value) (object.Value, error) {
	v, err := s.number(ctx, p)
	if err != nil {
		return nil, err
	}
	return core.Positioned{Graph: s.positions}.Position(s.solution.Move(graph.Node(v))), nil
}

func (s *Solution) play(ctx context.Context, p object.Value) (*boardValue, error) {
	v, err := core.NodeOf(ctx, s.positions, p)
	if err != nil {
		return nil, err
	}
	return makeBoard(ctx, core.GameArg{Game: game.Vertex{Graph: s.positions, Node: v}}, playOptions{Misere: s.solution.Misere()})
}

// IsOutcomeSet reports whether v is the solution's .win, .lose or .draw.
func (s *Solution) IsOutcomeSet(v object.Value) bool {
	p, _ := v.(*fixedpoints.Predicate)
	return slices.Contains(slices.Collect(maps.Values(s.predicates)), p)
}

// Compare implements [object.Comparer]. Solutions are equal if their graphs are, and both or
// neither are misère.
func (s *Solution) Compare(ctx context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	t, ok := other.(*Solution)
	if !ok || op != object.Eq {
		return core.Refuse(s, op, other, "compare s[p], s.win or s.graph")
	}
	same, err := graph.Equal(ctx, s.positions, t.positions)
	return same && s.solution.Misere() == t.solution.Misere(), true, err
}

// Export implements [cpython.Exporter].
func (s *Solution) Export(ctx context.Context) (object.Value, error) {
	return core.ExportMapping(ctx, s)
}
