// Package strategies makes, composes and verifies strategies.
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

// chatterSearch is how many positions compose looks through for chatter.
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
		Impl: func(_ context.Context, g core.GameArg, h *core.GameArg) (*Strategy, error) {
			if h != nil {
				return result(strategy.Swap(g.Game, h.Game))
			}
			return result(strategy.Copycat(g.Game))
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
		Impl: func(ctx context.Context, s, t strategyArg, check bool) (*Strategy, error) {
			return checked(ctx, check)(strategy.Compose(s.Strategy, t.Strategy))
		},
	}, {
		Signature: "feedback(s, y, check=True)",
		Doc: "The trace: from a strategy for Left moving second in `(z + y) - (x + y)`, one in `z - x` that copies its moves " +
			"in each `y` to the other. Endless chatter is treated as by `compose`.",
		Example: `y = game("{1|*}")
feedback(copycat(y, y), y) == copycat(y)
# => True`,
		Impl: func(ctx context.Context, s strategyArg, y core.GameArg, check bool) (*Strategy, error) {
			return checked(ctx, check)(strategy.Feedback(s.Strategy, y.Game))
		},
	}}}
}

func makeStrategy(ctx context.Context, g core.GameArg, player string, choose, onPlays *object.Callable) (*Strategy, error) {
	index, err := core.Choose("player", player, "L", "R", "I", "II")
	role := analysis.Role(index)
	switch {
	case err != nil:
		return nil, err
	case choose != nil && onPlays != nil:
		return nil, object.Errorf("TypeError", "want choose or on_plays, not both")
	case choose != nil:
		return result(strategy.Positional(g.Game, role, chooser(ctx, *choose, core.NewGame)), nil)
	case onPlays != nil:
		return result(strategy.OnPlays(g.Game, role, chooser(ctx, *onPlays, core.GameList)), nil)
	}
	var once sync.Once // verify may ask for many moves
	s, err := strategy.BestNoting(ctx, core.Analyzer(ctx), g.Game, role, func(ctx context.Context, g game.Game) {
		once.Do(func() { core.NoteUnproved(ctx, g) })
	})
	if s == nil {
		return nil, err
	}
	return result(s, nil)
}

// chooser pins a function of the user's that chooses a move, from a game or a play.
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
			option = arg.Game
			if err != nil {
				return fmt.Errorf("the result of %s: %w", f.Name(), err)
			}
			return nil
		})
		return option, err
	}
}

func verify(ctx context.Context, what object.Value, limit core.LimitArg, upTo *int) (*core.Record, error) {
	if solution, ok := what.(core.Verifiable); ok {
		return solution.Verify(ctx)
	}
	s, err := core.Argument[strategyArg](ctx, "s", what)
	if err != nil {
		return nil, err
	}
	if upTo != nil && *upTo < 1 {
		return nil, object.Errorf("ValueError", "length: want at least 1, got %d", *upTo)
	}
	report, err := strategy.VerifyUpTo(ctx, s.Strategy, int(limit), core.OrZero(upTo))
	if err != nil {
		return nil, err
	}
	var play, first, length object.Value = object.None, object.None, object.None
	if report.Play != nil {
		play = core.GameList(report.Play)
		first = object.String(report.First.String())
	}
	if report.Length > 0 {
		length = object.MakeInt(report.Length)
	}
	r := core.NewRecord("verification", core.Constant("verdict", object.String(verdict(report))),
		core.Constant("play", play), core.Constant("first", first), core.Constant("length", length))
	r.Text = func() string { return describe(report) }
	return r, nil
}

func verdict(r strategy.Report) string {
	if r.Length > 0 {
		return r.Verdict.String() + " for " + core.Plural(r.Length, "move")
	}
	return r.Verdict.String()
}

func describe(r strategy.Report) string {
	switch {
	case r.Verdict == strategy.Winning:
		return "winning: every play ends with the opponent stuck"
	case r.Length > 0:
		return fmt.Sprintf("%s: longer plays were not tried, such as this, with %v first: %s → …", verdict(r), r.First, core.FormatPlay(r.Play))
	case r.Verdict == strategy.NonLosing:
		return fmt.Sprintf("non-losing: with %v first, play can go round for ever: %s", r.First, core.FormatPlay(r.Play))
	case r.Chatter != nil:
		return fmt.Sprintf("losing: with %v first, after %s there is %v", r.First, core.FormatPlay(r.Play), r.Chatter)
	}
	return fmt.Sprintf("losing: with %v first, the strategy has no move after %s", r.First, core.FormatPlay(r.Play))
}

// checked wraps a strategy with hidden moves, and may first look for endless chatter.
func checked(ctx context.Context, check bool) func(*strategy.Strategy, error) (*Strategy, error) {
	return func(s *strategy.Strategy, err error) (*Strategy, error) {
		if err == nil && check {
			var play []game.Game
			play, err = strategy.FindChatter(ctx, s, chatterSearch)
			if play != nil {
				err = fmt.Errorf("after %s there is %w", core.FormatPlay(play), err)
			}
		}
		return result(s, err)
	}
}
