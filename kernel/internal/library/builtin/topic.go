// Package builtin has the cell functions that make the games that come with the program, such as
// Nim, octal games and Domineering. Their rules are in games/rules.
//
// All the games of one ruleset in a session share one explorer, and so what has been computed about
// them: see [sharedExplorer].
package builtin

import (
	"context"
	"fmt"
	"weak"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/rules"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// Topic returns the functions of this subject.
func Topic() bind.Topic {
	return bind.Topic{Name: "Built-in games", Builtins: []bind.Builtin{{
		Signature: "nim(*heaps)",
		Doc:       "The sum of some Nim heaps, which may be of any size.",
		Example: `best_move(nim(3, 4, 5))
# => nim(1, 4, 5) = 0`,
		Impl: makeNim,
	}, {
		Signature: "wythoff(a, b)",
		Doc: "Wythoff's game: take any number from one heap, or the same number from both. Outcomes and best moves are " +
			"exact at any size.",
		Example: `outcome(wythoff(3, 5))
# => 'lose'`,
		Impl: func(ctx context.Context, a, b core.PositionArg) (*core.Game, error) {
			return core.GameResult(game.At(ctx, sharedExplorer(ctx, "wythoff", rules.Wythoff()), graph.Tuple(a.Position, b.Position)))
		},
	}, {
		Signature: "octal(code)",
		Doc: "The ruleset on heap sizes with an octal code, such as `\"0.77\"` for Kayles. In the k-th digit after the " +
			"point, 1, 2 and 4 allow taking k counters so as to leave no heap, one heap and two heaps. Digits " +
			"may be hexadecimal, as in `\"0.3F\"`, where 8 leaves three heaps.",
		Example: `nim_values(octal("0.77"), 8)
# => [0, 1, 2, 3, 1, 4, 3, 2]`,
		Impl: func(ctx context.Context, code string) (*core.Ruleset, error) {
			return heapResult(ctx)(rules.Octal(code))
		},
	}, {
		Signature: "subtraction(numbers=None, *, left=None, right=None)",
		Doc:       "The ruleset on heap sizes in which a move takes one of these numbers of counters. With `left=` and `right=` each player has their own.",
		Example: `nim_values(subtraction([1, 2, 4]), 7)
# => [0, 1, 2, 0, 1, 2, 0]`,
		Impl: subtraction,
	}, {
		Signature: "grundys_game",
		Doc:       "The ruleset on heap sizes in which a move splits a heap into two of different sizes.",
		Example: `nim_values(grundys_game, 8)
# => [0, 0, 0, 1, 0, 2, 1, 0]`,
		Impl: func(ctx context.Context) object.Value { return newHeapRules(ctx, rules.GrundysGame()) },
	}, {
		Signature: "domineering(board, cols=None)",
		Doc: "Domineering, on an empty board of so many rows and columns, or on one such as `\"..#|...\"`, where `#` is " +
			"a filled square. Left plays vertically.",
		Example: `str(value(domineering(2, 3)))
# => '{2|-1/2}'`,
		Impl: withSize("domineering", rules.Domineering),
	}, {
		Signature: "clobber(board)",
		Doc: "Clobber, on a board such as `\"xox|ox.\"`. A stone moves onto an adjacent one of the other colour and " +
			"removes it. Left has `x`.",
		Example: `str(value(clobber("xxo")))
# => '^'`,
		Impl: onBoard("clobber", rules.Clobber),
	}, {
		Signature: "toads_and_frogs(board, backsliding=False)",
		Doc: "Toads and Frogs, on a strip such as `\"tt..ff\"`. Left's toads go right and Right's frogs go left, by a " +
			"step or a jump. With `backsliding` they may also step back, so play can go on for ever.",
		Example: `str(value(toads_and_frogs("tft.tff")))
# => '^'`,
		Impl: func(ctx context.Context, board string, backsliding bool) (*core.Game, error) {
			return boardGame(ctx, fmt.Sprint("toads ", backsliding), rules.ToadsAndFrogs(backsliding), graph.String(board))
		},
	}, cram, konane, amazons, nogo, foxAndGeese, snort, col, nodeKayles, hackenbush}}
}

// explorers holds the session's explorer for each built-in ruleset, by name. The pointers are weak,
// so the explored positions are freed with the last variable that needs them.
type explorers map[string]weak.Pointer[graph.Explorer]

// sharedExplorer returns the session's explorer for the built-in ruleset with this name. It makes one from
// rules if there is none.
func sharedExplorer(ctx context.Context, name string, rules graph.Ruleset) *graph.Explorer {
	known := cell.Local[explorers](cell.From(ctx))
	if e := (*known)[name].Value(); e != nil {
		return e
	}
	e := graph.NewExplorer(rules)
	*known = core.Pruned(*known, func(_ string, e weak.Pointer[graph.Explorer]) bool { return e.Value() == nil })
	(*known)[name] = weak.Make(e)
	return e
}

// newHeapRules wraps the rules of a game on one heap. The result prints as the call that makes it.
func newHeapRules(ctx context.Context, h graph.Ruleset) *core.Ruleset {
	name := fmt.Sprint(h)
	return core.NewRuleset(name, sharedExplorer(ctx, name, h))
}

// heapResult returns a function that wraps the results of a constructor of heap rules.
func heapResult(ctx context.Context) func(graph.Ruleset, error) (*core.Ruleset, error) {
	return func(h graph.Ruleset, err error) (*core.Ruleset, error) {
		if err != nil {
			return nil, err
		}
		return newHeapRules(ctx, h), nil
	}
}

func makeNim(ctx context.Context, heaps []object.Value) (*core.Game, error) {
	nim := sharedExplorer(ctx, "nim", rules.Nim)
	parts := make([]game.Game, len(heaps))
	for i, heap := range heaps {
		if bind.HasItems(heap) {
			return nil, object.Errorf("TypeError", "want heaps, got a %s of them: write nim(*heaps)", heap.Type())
		}
		p, err := core.ToPosition(heap)
		if err != nil {
			return nil, err
		}
		parts[i], err = game.At(ctx, nim, p)
		if err != nil {
			return nil, err
		}
	}
	return core.GameResult(game.Add(parts...))
}

// boardGame returns the game at a board, under the shared rules with this name.
func boardGame(ctx context.Context, name string, rules graph.Ruleset, board graph.Position) (*core.Game, error) {
	return core.GameResult(game.At(ctx, sharedExplorer(ctx, name, rules), board))
}
