// Package strategies has the cell functions that make strategies, combine them by tensor,
// composition and trace, and verify them against every reply.
package strategies

import (
	"context"
	"fmt"
	"sync"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/strategy"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// chatterSearch is how many positions compose and feedback search for endless chatter: two
// strategies that answer each other for ever in a hidden game.
const chatterSearch = 20_000

// Topic returns the functions of this subject.
func Topic() bind.Topic {
	return bind.Topic{Name: "Strategies", Builtins: []bind.Builtin{{
		Signature: "strategy(g, player, choose=None, *, on_plays=None)",
		Doc: "A strategy for `\"L\"`, `\"R\"`, `\"I\"` or `\"II\"`. It is the solver's, which wins whenever it can, or None if " +
			"there is no non-losing one; or one's own, as a function `choose(game, side)` that returns an option, " +
			"or `on_plays(play, side)`, which sees the list of all games so far. " +
			"`s(play, side)` gives the next game after a list of games, for the side `\"L\"` or `\"R\"`.\n\n" +
			"`s == t` is whether two strategies allow the same plays of the same form, in the roles that both are for. " +
			"`s + t` is their tensor, for the player who moves second: from strategies in `y - x` and `w - v`, one in " +
			"`(y + w) - (x + v)` that answers each move where it was made.",
		Example: `g = nim(1, 2)
strategy(g, "I")([g], "L").position
# => (1, 1)`,
		Makes: strategyType,
		Impl:  makeStrategy,
	}, {
		Signature: "verify(s, limit=None, *, length=None)",
		Doc: "Plays a strategy against every reply, apart from the solver. `.verdict` is `\"winning\"`, `\"non-losing\"` " +
			"or `\"losing\"`. Unless it is winning, `.play`, which `.first` begins, shows why it is not better. Given the solution " +
			"of a parity game, it checks both players' strategies. Given any other solution, it asks the rules again, and is `\"winning\"` " +
			"if every outcome and depth follows from those of the options.\n\n" +
			"A strategy `on_plays` is verified exactly if the game ends. Otherwise it is followed for 100 moves, or until " +
			"there are 20,000 plays, or for `length` moves if that is given. Where a play was cut off, `.length` is not " +
			"None and the verdict reads like `\"non-losing for 100 moves\"`.",
		Example: `v = verify(strategy(nim(2), "I", lambda g, side: g.options[-1]))
v.verdict, [g.position for g in v.play]
# => ('losing', [(2,), (1,), (0,)])`,
		Gives: []string{"verdict", "play", "first", "length"},
		Impl:  verify,
	}, {
		Signature: "copycat(g, h=None)",
		Doc: "Tit for tat, for the second player in `g - g`. It wins if `g` ends, and otherwise at least does not " +
			"lose. With `h` it is in `(h + g) - (g + h)`: the symmetry of the tensor.",
		Example: `[verify(copycat(game(x))).verdict for x in ["^", "dud"]]
# => ['winning', 'non-losing']`,
		Impl: func(_ context.Context, g core.GameArg, h *core.GameArg) (*strategyValue, error) {
			if h != nil {
				return strategyResult(strategy.Swap(g.Game, h.Game))
			}
			return strategyResult(strategy.Copycat(g.Game))
		},
	}, {
		Signature: "compose(s, t, check=True)",
		Doc: "Joyal's composite, for Left moving second, of strategies in `y - x` and `z - y`: one in `z - x`. If the " +
			"two can answer each other in `y` for ever, that endless chatter is an error: at once, if it shows within " +
			"20,000 positions, and otherwise when the composite is used. With `check=False` it does not look, and " +
			"`verify` finds the play that leads there.",
		Example: `x, y, z = game(0), game("^"), game(1)
verify(compose(strategy(y - x, "L"), strategy(z - y, "L"))).verdict
# => 'winning'`,
		Impl: func(ctx context.Context, s, t strategyArg, check bool) (*strategyValue, error) {
			composite, err := strategy.Compose(s.Strategy, t.Strategy)
			if err != nil {
				return nil, err
			}
			return checked(ctx, composite, check)
		},
	}, {
		Signature: "feedback(s, y, check=True)",
		Doc: "The trace: from a strategy for Left moving second in `(z + y) - (x + y)`, one in `z - x` that copies its moves " +
			"in each `y` to the other. Endless chatter is treated as by `compose`.",
		Example: `y = game("{1|*}")
feedback(copycat(y, y), y) == copycat(y)
# => True`,
		Impl: func(ctx context.Context, s strategyArg, y core.GameArg, check bool) (*strategyValue, error) {
			trace, err := strategy.Feedback(s.Strategy, y.Game)
			if err != nil {
				return nil, err
			}
			return checked(ctx, trace, check)
		},
	}}}
}

func makeStrategy(ctx context.Context, g core.GameArg, player string, choose, onPlays *object.Callable) (*strategyValue, error) {
	index, err := core.Choose("player", player, "L", "R", "I", "II")
	role := analysis.Role(index)
	switch {
	case err != nil:
		return nil, err
	case choose != nil && onPlays != nil:
		return nil, object.Errorf("TypeError", "want choose or on_plays, not both")
	case choose != nil:
		return strategyResult(strategy.Positional(g.Game, role, chooser(ctx, *choose, core.NewGame)), nil)
	case onPlays != nil:
		return strategyResult(strategy.OnPlays(g.Game, role, chooser(ctx, *onPlays, core.GameList)), nil)
	}
	var once sync.Once // verify may ask for many moves
	s, err := strategy.Best(ctx, core.Analyzer(ctx), g.Game, role, func(ctx context.Context, g game.Game) {
		once.Do(func() { core.NoteUnproved(ctx, g) })
	})
	if s == nil {
		return nil, err
	}
	return strategyResult(s, nil)
}

// chooser adapts a function of the user's that chooses a move. Seen is what that is given, a game
// or a play, and wrap converts it. The function is pinned, so that later changes to variables do
// not alter the strategy.
func chooser[Seen any, V object.Value](ctx context.Context, f object.Callable, wrap func(Seen) V,
) func(context.Context, Seen, graph.Player) (game.Game, error) {
	pinned := cell.From(ctx).Pin(f)
	return func(ctx context.Context, seen Seen, side graph.Player) (option game.Game, err error) {
		err = pinned.Run(func() error {
			chosen, err := cell.From(ctx).Call(f, wrap(seen), object.String(side.String()))
			if err != nil || chosen == object.None {
				return err
			}
			arg, err := bind.Unpack[core.GameArg](ctx, chosen)
			if err != nil {
				return fmt.Errorf("the result of %s: %w", f.Name(), err)
			}
			option = arg.Game
			return nil
		})
		return option, err
	}
}

// checked wraps a strategy that has hidden moves. With check, endless chatter among those is an error.
func checked(ctx context.Context, s *strategy.Strategy, check bool) (*strategyValue, error) {
	if !check {
		return &strategyValue{s}, nil
	}
	play, err := strategy.FindChatter(ctx, s, chatterSearch)
	if play != nil {
		return nil, fmt.Errorf("after %s there is %w", core.FormatPlay(play), err)
	}
	return strategyResult(s, err)
}
