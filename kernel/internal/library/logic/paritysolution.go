package logic

import (
	"context"
	"errors"
	"fmt"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/parity"
	"hypergame/games/parity/verify"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/fixedpoints"
)

// A ParitySolution is the cell value for the winning regions and strategies of a parity game.
type ParitySolution struct {
	Game     *ParityGame
	Solution *parity.Solution
}

var paritySolutionType = object.NewType("parity solution")

// Type implements [object.Value].
func (*ParitySolution) Type() *object.Type { return paritySolutionType }

// Moves implements [core.Structured].
func (s *ParitySolution) Moves() *graph.Graph { return s.Game.Graph }

func (s *ParitySolution) String() string {
	return fmt.Sprintf("<solution of a parity game: Even wins %s, and Odd %s>",
		core.Plural(s.Solution.Region(parity.Even).Len(), "position"), job.Count(s.Solution.Region(parity.Odd).Len()))
}

// AttrNames implements [object.Attributer].
func (s *ParitySolution) AttrNames() []string {
	return []string{"even", "game", "graph", "move", "odd", "winner"}
}

// Attr implements [object.Attributer].
func (s *ParitySolution) Attr(ctx context.Context, name string) (object.Value, error) {
	switch name {
	case "even":
		return fixedpoints.NewPredicate(s.Solution.Region(parity.Even)), nil
	case "odd":
		return fixedpoints.NewPredicate(s.Solution.Region(parity.Odd)), nil
	case "game":
		return s.Game, nil
	case "graph":
		return s.Game.Attr(ctx, name)
	case "winner":
		return s.Game.Method("winner(p)", "Who wins from `p`: 0 for Even, or 1 for Odd.", func(v graph.Node) object.Value {
			return object.MakeInt(int(s.Solution.Winner(v)))
		}), nil
	case "move":
		return s.Game.Method("move(p)", "Where the owner of `p` moves to win, or None if they lose there.", func(v graph.Node) object.Value {
			return s.Game.Position(s.Solution.Move(v))
		}), nil
	}
	return nil, nil
}

var errRegions = object.Errorf("TypeError", "a parity solution has a region for each player: ask one, as in p in s.even")

// IsTrue implements [object.Truther].
func (*ParitySolution) IsTrue(context.Context) (bool, error) { return false, errRegions }

// Has implements [object.Container].
func (*ParitySolution) Has(context.Context, object.Value) (bool, error) { return false, errRegions }

// Get implements [object.Mapping].
func (*ParitySolution) Get(context.Context, object.Value) (object.Value, bool, error) {
	return nil, false, errRegions
}

// Compare implements [object.Comparer].
func (s *ParitySolution) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return core.Refuse(s, op, other, "compare its regions, as in s.even == t.even")
}

// Verify returns the verdict on both strategies.
func (s *ParitySolution) Verify(ctx context.Context) (*core.Record, error) {
	err := s.Solution.Verify(ctx)
	if flaw, ok := errors.AsType[*verify.Flaw](err); ok {
		return core.NewVerdict("losing", flaw.Error()), nil
	}
	return core.NewVerdict("winning", "each player's strategy wins throughout their region"), err
}
