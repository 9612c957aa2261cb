package strategies

import (
	"context"
	"fmt"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/strategy"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// A strategyValue is the cell value for a strategy. It can be called for its move.
type strategyValue struct {
	strategy *strategy.Strategy
}

// strategyResult wraps the results of a function of package strategy.
func strategyResult(s *strategy.Strategy, err error) (*strategyValue, error) {
	return &strategyValue{s}, err
}

var strategyType = object.NewType("strategy")

// Type implements [object.Value].
func (*strategyValue) Type() *object.Type { return strategyType }

// Name implements [object.Callable].
func (s *strategyValue) Name() string { return "strategy" }

func (s *strategyValue) String() string {
	return fmt.Sprintf("<strategy for %s in %s>", s.strategy.Player(), game.Brief(s.strategy.Game(), 80))
}

// Call implements [object.Callable].
func (s *strategyValue) Call(thread *object.Thread, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
	return thread.Apply(core.Method("strategy(play, side)", "", s.move), args, kwargs)
}

func (s *strategyValue) move(ctx context.Context, play []core.GameArg, side string) (*core.Game, error) {
	player, err := core.ToPlayer("side", side)
	if err != nil {
		return nil, err
	}
	return core.GameResult(s.strategy.Move(ctx, core.GamesOf(play), player))
}

// Binary implements [object.BinaryOperand]: s + t is the tensor.
func (s *strategyValue) Binary(ctx context.Context, op object.Op, other object.Value, side object.Side) (object.Value, error) {
	if op != object.Add {
		return nil, nil
	}
	t, err := bind.Unpack[strategyArg](ctx, other)
	if err != nil {
		return nil, err
	}
	if side == object.Right {
		return strategyResult(strategy.Tensor(t.Strategy, s.strategy))
	}
	return strategyResult(strategy.Tensor(s.strategy, t.Strategy))
}

// Compare implements [object.Comparer].
func (s *strategyValue) Compare(ctx context.Context, op object.Op, other object.Value) (equal, handled bool, err error) {
	t, ok := other.(*strategyValue)
	if !ok || op != object.Eq {
		return core.Refuse(s, op, other, "compare verify(s).verdict, or its moves s(play, side)")
	}
	equal, err = strategy.Equal(ctx, s.strategy, t.strategy, graph.MaxNodes)
	return equal, true, err
}

// AttrNames implements [object.Attributer].
func (s *strategyValue) AttrNames() []string { return []string{"game"} }

// Attr implements [object.Attributer].
func (s *strategyValue) Attr(_ context.Context, name string) (object.Value, error) {
	if name == "game" {
		return core.NewGame(s.strategy.Game()), nil
	}
	return nil, nil
}

// strategyArg is an argument that is a strategy.
type strategyArg struct{ *strategy.Strategy }

func (a *strategyArg) Unpack(_ context.Context, v object.Value) error {
	if v == object.None {
		return object.Errorf("TypeError", "want a strategy, got None, which strategy(g, player) gives when that player cannot avoid losing")
	}
	s, ok := v.(*strategyValue)
	if !ok {
		return object.Want("a strategy", v)
	}
	a.Strategy = s.strategy
	return nil
}
