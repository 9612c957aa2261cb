package values

import (
	"context"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

var sides = []bind.Builtin{{
	Signature: "onside(g)",
	Doc:       "The stopper that a game is equal to when Left wins all endless play. It is an error if there is none.",
	Example: `onside(game("tis"))
# => 1`,
	Impl: func(ctx context.Context, g core.GameArg) (*core.Game, error) { return side(ctx, graph.Left, g.Game) },
}, {
	Signature: "offside(g)",
	Doc:       "The stopper that a game is equal to when Right wins all endless play. It is an error if there is none.",
	Example: `offside(game("tis"))
# => 0`,
	Impl: func(ctx context.Context, g core.GameArg) (*core.Game, error) { return side(ctx, graph.Right, g.Game) },
}, {
	Signature: "upsum(g, h)",
	Doc:       "The onside of `g + h`.",
	Example: `upsum(game("over"), game("under"))
# => over`,
	Impl: func(ctx context.Context, g, h core.GameArg) (*core.Game, error) {
		return side(ctx, graph.Left, g.Game, h.Game)
	},
}, {
	Signature: "downsum(g, h)",
	Doc:       "The offside of `g + h`.",
	Example: `downsum(game("over"), game("under"))
# => under`,
	Impl: func(ctx context.Context, g, h core.GameArg) (*core.Game, error) {
		return side(ctx, graph.Right, g.Game, h.Game)
	},
}, {
	Signature: "degree(g)",
	Doc:       "How loopy a stopper is: `upsum(g, -g)`, which is 0 if it ends.",
	Example: `[degree(game(x)) for x in ["^", "2over", "off"]]
# => [0, over, on]`,
	Impl: func(ctx context.Context, g StopperArg) (*core.Game, error) {
		return side(ctx, graph.Left, game.Canonical{Value: g.Value}, game.Canonical{Value: g.Neg()})
	},
}}

// side returns the value of a sum when a player wins all endless play.
func side(ctx context.Context, winner graph.Player, parts ...game.Game) (*core.Game, error) {
	sum, err := game.Add(parts...)
	if err != nil {
		return nil, err
	}
	s, err := core.Analyzer(ctx).Sides(ctx, sum)
	if err != nil {
		return nil, err
	}
	v, name := s.On, "onside"
	if winner == graph.Right {
		v, name = s.Off, "offside"
	}
	if v == nil {
		return nil, object.Errorf("ValueError", "the %s of this game is not a stopper, so it has no canonical form: value(g) gives a smaller equal game", name)
	}
	return newValue(v), nil
}
