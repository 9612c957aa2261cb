package gorules

import (
	"context"

	"hypergame/games/box"
	"hypergame/games/graph"
	"hypergame/kernel/internal/gorules/child"
)

var _ box.Reversible = (*Rules)(nil)

// BothWays implements [box.Reversible].
func (r *Rules) BothWays() (moves, unmoves graph.Ruleset) {
	if !r.reversible {
		return nil, nil
	}
	return bareRules{r}, reversedRules{r}
}

// reversedRules have a cell's unmoves as their moves.
type reversedRules struct{ rules *Rules }

func (b reversedRules) Impartial() bool { return b.rules.impartial }

func (b reversedRules) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	head := child.Request{Function: child.Unmoves, Bare: 1}
	if !b.rules.impartial {
		head.Function = child.LeftUnmoves + int64(player)
	}
	return b.rules.callAll(ctx, head, from, out)
}

// checkUnmoves returns an error unless a cell has the unmoves of all its players, or of none.
func (s *source) checkUnmoves(shape child.Shape) error {
	const advice = "declare Unmoves with Moves, or both LeftUnmoves and RightUnmoves with Left and Right"
	impartial := shape.Fits[child.Moves]
	left := shape.Fits[child.LeftUnmoves]
	right := shape.Fits[child.RightUnmoves]
	switch {
	case shape.Fits[child.Unmoves] && !impartial:
		return s.compileError(s.functions[child.Unmoves], advice)
	case left && (impartial || !right):
		return s.compileError(s.functions[child.LeftUnmoves], advice)
	case right && (impartial || !left):
		return s.compileError(s.functions[child.RightUnmoves], advice)
	}
	return nil
}
