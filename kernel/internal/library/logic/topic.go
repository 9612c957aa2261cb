// Package logic has the cell functions and types for parity games, for labelled transition systems,
// and for checking formulas of the modal μ-calculus on those. Sets of positions and of states are
// the predicates of package fixedpoints.
package logic

import (
	"context"
	"fmt"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/lts"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/fixedpoints"
)

// Topic returns the functions of this subject.
func Topic() bind.Topic {
	return bind.Topic{Name: "Parity games and logic", Builtins: []bind.Builtin{{
		Signature: "parity_game(moves, owner, priority)",
		Doc: "A game in which player 0, Even, wins if the greatest priority met endlessly often is even, and player 1, Odd, " +
			"otherwise. The owner of a position moves there, and loses at a dead end. `moves` is a graph or what `graph` " +
			"takes; `owner` and `priority` are dicts or functions. The game has `len`, `in`, `==`, `.owner(p)`, " +
			"`.priority(p)`, `.graph` and its attributes, and from a file `.start` and `.name(p)`.\n\n" +
			"In `s = solve(P)`, `s.even` and `s.odd` are the predicates of where each wins, and `s.winner(p)` is 0 or 1. " +
			"`s.move(p)` is a winning positional strategy for both, or None where the owner loses. `verify(s)` checks it " +
			"apart from the solver.",
		Example: `P = parity_game({"a": ["b", "c"], "b": ["a"], "c": ["a"]}, lambda p: 0, {"a": 1, "b": 3, "c": 2})
s = solve(P)
list(s.even), s.move("a"), verify(s).verdict
# => (['a', 'b', 'c'], 'c', 'winning')`,
		Impl: func(ctx context.Context, moves movesArg, owner byPosition, priority Priorities) (*ParityGame, error) {
			return makeParityGame(ctx, moves.Graph, owner, func(v graph.Node) (int32, error) { return priority.Of(ctx, moves.Position(v)) })
		},
	}, {
		Signature: "buchi_game(moves, owner, accepting)",
		Doc: "The parity game in which Even must meet `accepting` endlessly often: anything that `predicate` " +
			"takes. Those have priority 2, and the others 1.",
		Example: `list(solve(buchi_game({1: [1, 2], 2: [1], 3: [3, 2]}, {1: 0, 2: 0, 3: 1}, [2])).even)
# => [1, 2]`,
		Impl: func(ctx context.Context, moves movesArg, owner byPosition, accepting object.Value) (*ParityGame, error) {
			p, err := fixedpoints.Select(ctx, moves.Graph, accepting)
			if err != nil {
				return nil, fmt.Errorf("accepting: %w", err)
			}
			return makeParityGame(ctx, moves.Graph, owner, func(v graph.Node) (int32, error) {
				if p.Holds(v) {
					return 2, nil
				}
				return 1, nil
			})
		},
	}, {
		Signature: "attractor(P, target, player)",
		Doc: "The predicate of where player 0 or 1 of a parity game can force play into `target`, or to a dead end of the " +
			"opponent's.",
		Example: `P = parity_game({1: [2, 3], 2: [2, 4], 3: [4], 4: [4]}, {1: 0, 2: 1, 3: 1, 4: 0}, lambda p: 0)
sorted(attractor(P, [4], 0))
# => [1, 3, 4]`,
		Impl: func(ctx context.Context, p *ParityGame, target object.Value, player playerArg) (*fixedpoints.Predicate, error) {
			goal, err := fixedpoints.Select(ctx, p.Graph, target)
			if err != nil {
				return nil, fmt.Errorf("target: %w", err)
			}
			goal, err = p.Game.Attractor(ctx, goal, graph.Player(player))
			return fixedpoints.NewPredicate(goal), err
		},
	}, {
		Signature: "lts(transitions, initial=..., states=())",
		Doc: "A labelled transition system, from triples `(state, action, state)`. A state is any position, and an action " +
			"a string. `states` adds some that no transition need mention, and `initial` is by default the first of all. It " +
			"has `len`, `in`, `==`, `.states`, `.actions`, `.transitions`, `.initial` and `.graph`. `S[s]` is a state for " +
			"`bisimilar`, where `S` itself stands for its initial one.",
		Example: `S = lts([(0, "tick", 1), (1, "tick", 0)])
bisimilar(S[0], S[1]), minimize(S).transitions
# => (True, [(0, 'tick', 0)])`,
		Impl: makeSystem,
	}, {
		Signature: `holds(S, formula, by="iteration")`,
		Doc: "The predicate of the states where a formula of the modal μ-calculus holds; for a state `S[s]`, True or False. " +
			"The predicate is an error in an `if`: ask `holds(S[S.initial], formula)`, or `everywhere` or `len` of it. " +
			"With `by=\"game\"` it solves the formula's parity game instead of iterating, which is the quicker where " +
			"fixed points depend on each other.\n\n" +
			"The spelling is mCRL2's, without data: `true`, `false`, `!`, `&&`, `||`, `=>`, `<a>f`, `[a]f`, and `mu X. f` and " +
			"`nu X. f`, which reach as far right as they can. Between the brackets stand actions such as `send(1, 2)` or " +
			"`\"any text\"`, `true` for any, their `!`, `&&` and `||`, and regular expressions with `.`, `+` and `*`. " +
			"`%` starts a comment. The formula may stand in `form …;`, among `sort`, `cons` and `act` declarations, which are ignored.\n\n" +
			"Here and in `bisimilar`, `a|b` and `b|a` are one multi-action, and `f(1,2)` is `f(1, 2)`. Arguments are not evaluated: " +
			"`send(1+1)` is an error, and an action with a set or a fraction goes in quotes. " +
			"A note is printed for an action that the system lacks.",
		Example: `S = lts([(0, "a", 1), (1, "b", 0), (1, "b", 2), (2, "b", 2)])
list(holds(S, "nu X. mu Y. <a>X || <b>Y")), holds(S[0], "[true*]<true>true")
# => ([0, 1], True)`,
		Impl: holds,
	}, {
		Signature: "distinguishing_formula(s, t)",
		Doc: "None for bisimilar states, and otherwise a formula that holds at `s` and not at `t`, with as few modalities " +
			"within each other as can be. The states may be of different systems.",
		Example: `S = lts([(0, "a", 1), (1, "b", 2), (3, "a", 2)])
distinguishing_formula(S[0], S[3])
# => '<a><b>true'`,
		Impl: func(ctx context.Context, s, t StateArg) (object.Value, error) {
			text, err := lts.Distinguish(ctx, s.State, t.State)
			if text == "" {
				return object.None, err
			}
			return object.String(text), nil
		},
	}}}
}

func holds(ctx context.Context, what object.Value, formula, by string) (object.Value, error) {
	s, err := core.Argument[StateArg](ctx, "S", what)
	if err != nil {
		return nil, err
	}
	_, err = core.Choose("by", by, "iteration", "game")
	if err != nil {
		return nil, err
	}
	f, err := lts.Parse(formula)
	if err != nil {
		return nil, object.Errorf("ValueError", "%w", err)
	}
	if missing := f.Missing(s.System); missing != nil {
		cell.From(ctx).Frontend().Print(fmt.Sprintf("note: the system has no action %s%s\n",
			core.Shorten(strings.Join(missing, " or ")), object.Suggest(missing[0], s.System.Actions())))
	}
	check := f.Holds
	if by == "game" {
		check = f.HoldsByGame
	}
	p, err := check(ctx, s.System)
	if err != nil {
		return nil, err
	}
	if _, one := what.(*State); one {
		return object.Bool(p.Holds(s.Node)), nil
	}
	states := fixedpoints.NewPredicate(p)
	states.OfFormula = true
	return states, nil
}
