package builtin

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/rules"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

var amazons = bind.Builtin{
	Signature: "amazons(board)",
	Doc: "Amazons, on a board such as `\"x..|.#o\"`. An amazon moves like a queen, and then shoots an arrow in the same " +
		"way, which blocks a square, `#`. Left has `x`.",
	Example: `value(amazons(".x.|.#.|o##"))
# => {3|1}`,
	Impl: onBoard("amazons", rules.Amazons),
}

var konane = bind.Builtin{
	Signature: "konane(board)",
	Doc: "Kōnane, on a board such as `\"xo.|.ox\"`. A stone jumps an adjacent one of the other colour and removes it, and " +
		"may go on in the same straight line. Left has `x`.",
	Example: `value(konane(".xo."))
# => *`,
	Impl: onBoard("konane", rules.Konane),
}

var cram = bind.Builtin{
	Signature: "cram(board, cols=None)",
	Doc:       "Cram, which is `domineering` with either player laying a domino either way.",
	Example: `[nim_value(cram(3, n)) for n in range(1, 6)]
# => [1, 1, 0, 1, 1]`,
	Impl: withSize("cram", rules.Cram),
}

var nogo = bind.Builtin{
	Signature: "nogo(board, cols=None)",
	Doc: "NoGo, on an empty board of so many rows and columns, or on one such as `\"x..|..o\"`. A move places a stone, " +
		"and must leave every group of either colour an empty square next to it. Left has `x`.",
	Example: `[winner(nogo(1, n)) for n in range(1, 6)]
# => ['II', 'I', 'I', 'II', 'I']`,
	Impl: withSize("nogo", rules.NoGo),
}

var foxAndGeese = bind.Builtin{
	Signature: "fox_and_geese(geese, fox, width=8)",
	Doc: "Fox and Geese, on the squares `(row, col)` with an even sum, from (1, 1). Each move is a diagonal step: for " +
		"Left's geese, `x`, towards row 1, and for Right's fox, `o`, either way. Once no goose is in a higher row than " +
		"the fox, the game is `off`.",
	Example: `value(fox_and_geese([(3, 1), (3, 3), (3, 5), (3, 7)], (2, 2)))
# => 2over`,
	Impl: func(ctx context.Context, geese []squareArg, fox squareArg, width int) (*core.Game, error) {
		game, start, err := rules.FoxAndGeese(core.Map(geese, func(s squareArg) [2]int { return s }), fox, width)
		if err != nil {
			return nil, err
		}
		return boardGame(ctx, "fox and geese", game, start)
	},
}

// squareArg is an argument that is a pair (row, col).
type squareArg [2]int

func (s *squareArg) Unpack(ctx context.Context, v object.Value) error {
	row, col, err := core.UnpackPair(v, "a square (row, col)")
	if err != nil {
		return err
	}
	s[0], err = bind.Unpack[int](ctx, row)
	if err != nil {
		return err
	}
	s[1], err = bind.Unpack[int](ctx, col)
	return err
}

// onBoard returns the Impl of a built-in that makes a game from the text of its board.
func onBoard(name string, game func() rules.BoardGame) any {
	return func(ctx context.Context, board string) (*core.Game, error) {
		return boardGame(ctx, name, game(), graph.String(board))
	}
}

// withSize is like [onBoard], but the function also accepts the size of an empty board.
func withSize(name string, game func() rules.BoardGame) any {
	return func(ctx context.Context, board object.Value, cols *int) (*core.Game, error) {
		text, isText := object.AsString(board)
		if isText != (cols == nil) {
			return nil, object.Errorf("TypeError", `want rows and columns, as in %[1]s(4, 4), or a board, as in %[1]s("..#|...")`, name)
		}
		if isText {
			return boardGame(ctx, name, game(), graph.String(text))
		}
		rows, err := bind.Unpack[int](ctx, board)
		if err != nil {
			return nil, err
		}
		empty, err := rules.EmptyBoard(rows, *cols)
		if err != nil {
			return nil, err
		}
		return boardGame(ctx, name, game(), empty)
	}
}

// subtraction makes the impartial ruleset or the partizan one.
func subtraction(ctx context.Context, numbers, left, right *[]int) (*core.Ruleset, error) {
	if (numbers == nil) == (left == nil) || (left == nil) != (right == nil) {
		return nil, object.Errorf("TypeError", "want one list of numbers, or both left= and right=")
	}
	if numbers != nil {
		return heapResult(ctx)(rules.Subtraction(*numbers))
	}
	return heapResult(ctx)(rules.PartizanSubtraction(*left, *right))
}
