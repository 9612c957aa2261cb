package winning

import (
	"context"
	"fmt"

	"hypergame/games/analysis"
	"hypergame/games/box"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// A TableSolution is that of a box or a folder, which store no moves.
type TableSolution struct {
	outcomes
	explorer *graph.Explorer // of the rules as the user made them; nil if it was read without them
}

var _ core.Moveless = (*TableSolution)(nil)

func solveBox(ctx context.Context, rules object.Value, sides *core.BoxArg, misere bool) (object.Value, error) {
	r, err := sides.Rules(rules)
	if err != nil {
		return nil, err
	}
	s, err := box.Solve(ctx, r, sides.Position, misere)
	if err != nil {
		return nil, err
	}
	if err := analysis.MisereHintError(r); misere && err != nil {
		return nil, err
	}
	return NewBoxSolution(s, r), nil
}

// NewBoxSolution wraps the solution of a box. The rules may be nil.
func NewBoxSolution(s *box.Solution, rules *graph.Explorer) *TableSolution {
	return &TableSolution{newOutcomes(s, "box", s.Positions(), rules), rules}
}

// Type implements [object.Value].
func (*TableSolution) Type() *object.Type { return solutionType }

// LackOfMoves implements [core.Moveless].
func (s *TableSolution) LackOfMoves() error {
	cure := "use R(p) for one position, or explore(R, starts) for a graph"
	if s.kind == "box" {
		cure += ", which for a small box can be explore(R, s.positions)"
	}
	return object.Errorf("TypeError", "this needs moves, and a %s stores none: %s", s.kind, cure)
}

// AttrNames implements [object.Attributer].
func (s *TableSolution) AttrNames() []string {
	return []string{"by_depth", "depth", "draw", "lose", "misere", "move", "play", "positions", "win"}
}

// Attr implements [object.Attributer].
func (s *TableSolution) Attr(ctx context.Context, name string) (object.Value, error) {
	switch name {
	case "positions":
		if s.positions == nil {
			return &positionSet{&s.outcomes, solve.Unknown}, nil
		}
		return core.NewGraph(s.positions).Attr(ctx, name)
	case "play":
		return core.Method("play(p)", playDoc, s.play), nil
	case "graph", "impartial", "move_count", "moves":
		return nil, s.LackOfMoves()
	}
	return s.attr(ctx, name)
}

// play returns a board from a position. If that has to be a live one, the table answers it.
func (s *TableSolution) play(ctx context.Context, position object.Value) (*boardValue, error) {
	if s.explorer == nil {
		return nil, solve.ErrNoRules
	}
	i, err := s.number(ctx, position)
	if err != nil {
		return nil, err
	}
	p, err := s.table.PositionAt(i)
	if err != nil {
		return nil, err
	}
	options := playOptions{Misere: s.Misere()}
	if !s.explorer.Impartial() {
		var mover graph.Player
		p, mover, _ = graph.SplitTurn(p)
		options.First = new(mover.String())
	}
	g, err := game.At(ctx, s.explorer, p)
	if err != nil {
		return nil, err
	}
	return boardWith(ctx, g, options, tableOracle{s.table})
}

// Compare implements [object.Comparer].
func (s *TableSolution) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return core.Refuse(s, op, other, "compare s[p], or s.win and s.lose")
}

// A tableOracle answers a live board from a table. The games are those of its rules.
type tableOracle struct{ table solve.Table }

func turnAt(g game.Game, play analysis.Play) graph.Position {
	if g.Impartial() {
		return g.Position()
	}
	return graph.TurnPosition(g.Position(), play.First)
}

func (o tableOracle) Outcome(ctx context.Context, g game.Game, play analysis.Play) (solve.Outcome, error) {
	depth, err := solve.DepthOf(ctx, o.table, turnAt(g, play))
	return solve.OutcomeOf(depth, o.table.Misere()), err
}

func (o tableOracle) BestMove(ctx context.Context, g game.Game, play analysis.Play) (game.Game, error) {
	i, err := o.table.Find(ctx, turnAt(g, play))
	if err != nil {
		return nil, err
	}
	if i < 0 {
		return nil, fmt.Errorf("%.200v is not in the solution", turnAt(g, play))
	}
	option, _, err := solve.BestMove(ctx, o.table, i)
	if !g.Impartial() {
		option, _, _ = graph.SplitTurn(option)
	}
	return g.(game.Ruled).Option(option), err
}

// Export implements [cpython.Exporter].
func (s *TableSolution) Export(ctx context.Context) (object.Value, error) {
	return core.ExportMapping(ctx, s)
}
