package winning

import (
	"context"

	"hypergame/games/analysis"
	"hypergame/games/box"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// A BoxSolution maps the positions of a box to their outcomes.
type BoxSolution struct {
	outcomes
	solution *box.Solution
}

var _ core.Boxed = (*BoxSolution)(nil)

func solveBox(ctx context.Context, rules object.Value, sides *core.BoxArg, misere bool) (object.Value, error) {
	r, err := sides.Rules(rules)
	if err != nil {
		return nil, err
	}
	s, err := box.Solve(ctx, r, sides.Position, misere)
	if err != nil {
		return nil, err
	}
	if err := analysis.MisereDoubt(r); misere && err != nil {
		return nil, err
	}
	solution := &BoxSolution{newOutcomes(s.Positions(), s), s}
	solution.rules = r.Rules()
	return solution, nil
}

// Type implements [object.Value].
func (*BoxSolution) Type() *object.Type { return solutionType }

// Boxed implements [core.Boxed].
func (s *BoxSolution) Boxed() {}

// AttrNames implements [object.Attributer].
func (s *BoxSolution) AttrNames() []string {
	return []string{"by_depth", "depth", "draw", "lose", "misere", "move", "positions", "win"}
}

// Attr implements [object.Attributer].
func (s *BoxSolution) Attr(ctx context.Context, name string) (object.Value, error) {
	switch name {
	case "positions":
		return core.NewGraph(s.Graph).Attr(ctx, name)
	case "move":
		return core.Method("move(p)", moveDoc, s.move), nil
	case "graph", "impartial", "move_count", "moves", "play":
		return nil, core.ErrBoxed
	}
	return s.attr(ctx, name)
}

func (s *BoxSolution) move(ctx context.Context, p object.Value) (object.Value, error) {
	v, err := core.NodeOf(ctx, s.Graph, p)
	if err != nil {
		return nil, err
	}
	option, _, err := s.solution.Move(ctx, v) // at a dead end it is None
	return core.FromPosition(option), err
}

// Compare implements [object.Comparer].
func (s *BoxSolution) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return core.Refuse(s, op, other, "compare s[p], or s.win and s.lose")
}
