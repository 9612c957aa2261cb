package payoffs

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/payoff"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// A Solution maps the positions of a [Game] to their values.
type Solution struct {
	mapping
	solution     *payoff.Solution
	lower, upper *Solution // once they are asked for
}

func newSolution(g *Game, solution *payoff.Solution) *Solution {
	s := &Solution{solution: solution}
	s.mapping = mapping{g.Positioned, g, s.valueAt}
	return s
}

var solutionType = object.NewType("payoff solution")

// Type implements [object.Value].
func (*Solution) Type() *object.Type { return solutionType }

func (s *Solution) String() string {
	text := fmt.Sprintf("<solution of a payoff game of %s: the start is worth %s", core.Plural(s.Len(), "position"), core.Shorten(s.describe(payoff.Start, payoff.Number.String)))
	if s.solution.Error() > 0 {
		text += fmt.Sprintf(" ± %.1e", 1.05*s.solution.Error()) // so that it is not rounded down
	}
	if !s.solution.HasValue(payoff.Start) {
		text += ", as endless play is paid"
	}
	return text + ">"
}

// describe writes the value of v, or its least and its greatest.
func (s *Solution) describe(v graph.Node, write func(payoff.Number) string) string {
	if s.solution.HasValue(v) {
		return write(s.solution.Value(v))
	}
	lower, upper := s.extremes(v)
	return write(lower) + " to " + write(upper)
}

// extremes returns the least and the greatest value of v that the solution allows.
func (s *Solution) extremes(v graph.Node) (lower, upper payoff.Number) {
	if s.solution.HasValue(v) {
		value := s.solution.Value(v)
		return value, value
	}
	return s.withWinner(new(graph.Right)).solution.Value(v), s.withWinner(new(graph.Left)).solution.Value(v)
}

// withWinner returns the solution in which a player wins endless play, or s for nil.
func (s *Solution) withWinner(winner *graph.Player) *Solution {
	switch {
	case winner == nil:
		return s
	case *winner == graph.Left:
		if s.upper == nil {
			s.upper = newSolution(s.game, s.solution.Upper())
		}
		return s.upper
	}
	if s.lower == nil {
		s.lower = newSolution(s.game, s.solution.Lower())
	}
	return s.lower
}

func (s *Solution) valueAt(_ context.Context, v graph.Node) (object.Value, error) {
	if s.solution.HasValue(v) {
		return core.FromNumber(s.solution.Value(v)), nil
	}
	lower, upper := s.extremes(v)
	return nil, object.Errorf("ValueError", `%s is worth %s if Right wins endless play, and %s if Left does: `+
		`ask s.lower or s.upper, or solve with endless="R" or "L"`, object.Brief(s.Position(v)), core.Shorten(lower.String()), core.Shorten(upper.String()))
}

// AttrNames implements [object.Attributer].
func (s *Solution) AttrNames() []string {
	return slices.Concat([]string{"error", "exact", "game", "graph", "lower", "move", "positions", "upper"}, mappingAttrs)
}

// Attr implements [object.Attributer].
func (s *Solution) Attr(ctx context.Context, name string) (object.Value, error) {
	switch name {
	case "error":
		if s.solution.IsExact() {
			return object.MakeInt(0), nil
		}
		return object.Float(s.solution.Error()), nil
	case "exact":
		return object.Bool(s.solution.IsExact()), nil
	case "game":
		return s.game, nil
	case "graph", "positions":
		return s.game.Attr(ctx, name)
	case "lower":
		return s.withWinner(new(graph.Right)), nil
	case "upper":
		return s.withWinner(new(graph.Left)), nil
	case "move":
		return core.Method("move(p)", "An optimal move from `p`, or None if no player moves there.", s.move), nil
	}
	return s.attr(name), nil
}

func (s *Solution) move(ctx context.Context, position object.Value) (object.Value, error) {
	v, err := s.game.node(ctx, position)
	if err != nil {
		return nil, err
	}
	return s.Position(s.solution.Move(v)), nil
}

// Compare implements [object.Comparer].
func (s *Solution) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return core.Refuse(s, op, other, "compare s[p], or dict(s)")
}

// Export implements [cpython.Exporter].
func (s *Solution) Export(ctx context.Context) (object.Value, error) {
	return core.ExportMapping(ctx, s)
}
