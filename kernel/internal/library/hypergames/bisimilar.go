package hypergames

import (
	"context"

	"hypergame/games/analysis"
	"hypergame/games/hyper"
	"hypergame/games/lts"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/logic"
)

// processArg is an argument of bisimilar: a state of a transition system, or else a game.
type processArg struct {
	core.GameArg
	state logic.StateArg
}

func (a *processArg) Unpack(ctx context.Context, v object.Value) error {
	if a.state.Unpack(ctx, v) == nil {
		return nil
	}
	return a.GameArg.Unpack(ctx, v)
}

func bisimilar(ctx context.Context, g, h processArg) (bool, error) {
	switch {
	case g.Game != nil && h.Game != nil:
		return analysis.Bisimilar(ctx, g.Game, h.Game)
	case g.Game != nil || h.Game != nil:
		return false, object.Errorf("TypeError", "want two games, or two states such as S[s] and S[t], got one of each")
	}
	return lts.Bisimilar(ctx, g.state.State, h.state.State)
}

func minimize(ctx context.Context, what object.Value) (object.Value, error) {
	if s, ok := what.(*logic.System); ok {
		return logic.SystemResult(s.System.Minimize(ctx))
	}
	g, err := core.Argument[core.WholeGraph](ctx, "G", what)
	if err != nil {
		return nil, err
	}
	return core.GraphResult(hyper.Minimize(ctx, g.Graph))
}
