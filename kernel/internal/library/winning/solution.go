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
	return &Solution{newOutcomes(s.Graph(), s), s}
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
		return core.NewGraph(s.Graph), nil
	case "move":
		return s.Method("move(p)", moveDoc, func(v graph.Node) object.Value { return s.Position(s.solution.Move(v)) }), nil
	case "play":
		return core.Method("play(p)", "The board of `play` from `p`, in misère play if the solution is.", s.play), nil
	}
	if v, err := s.attr(ctx, name); v != nil || err != nil {
		return v, err
	}
	return core.NewGraph(s.Graph).Attr(ctx, name)
}

func (s *Solution) play(ctx context.Context, p object.Value) (*boardValue, error) {
	v, err := core.NodeOf(ctx, s.Graph, p)
	if err != nil {
		return nil, err
	}
	return makeBoard(ctx, core.GameArg{Game: game.Vertex{Graph: s.Graph, Node: v}}, PlayOptions{Misere: s.solution.Misere()})
}

// IsOutcomeSet reports whether v is the solution's .win, .lose or .draw.
func (s *Solution) IsOutcomeSet(v object.Value) bool {
	p, _ := v.(*fixedpoints.Predicate)
	return slices.Contains(slices.Collect(maps.Values(s.predicates)), p)
}

// Compare holds solutions equal if they are of equal graphs, under one convention.
func (s *Solution) Compare(ctx context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	t, ok := other.(*Solution)
	if !ok || op != object.Eq {
		return core.Refuse(s, op, other, "compare s[p], s.win or s.graph")
	}
	same, err := graph.Equal(ctx, s.Graph, t.Graph)
	return same && s.solution.Misere() == t.solution.Misere(), true, err
}
