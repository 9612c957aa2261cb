package rules

import (
	"bytes"
	"fmt"
	"iter"

	"hypergame/games/graph"
	"hypergame/games/rules/internal/board"
)

// Domineering returns the game in which a move covers two adjacent empty squares
// with '#': vertically for Left and horizontally for Right.
func Domineering() BoardGame { return &boardGame{rules: &domineering{}} }

// EmptyBoard returns a board of empty squares.
func EmptyBoard(rows, cols int) (graph.Position, error) {
	if err := board.CheckSize(rows, cols); err != nil {
		return graph.Position{}, err
	}
	return graph.String(board.New(rows, cols, board.Empty).String()), nil
}

type domineering struct{}

func (*domineering) name(b board.Board) string {
	if len(b.Squares) > 0 && bytes.IndexByte(b.Squares, board.Blocked) < 0 {
		return fmt.Sprintf("domineering(%d, %d)", b.Rows, b.Cols)
	}
	return fmt.Sprintf("domineering(%q)", b)
}

func (*domineering) moves(b board.Board, player graph.Player) iter.Seq[move] {
	step := [...]board.Step{graph.Left: board.Down, graph.Right: board.Right}[player]
	return func(yield func(move) bool) {
		for i, letter := range b.Squares {
			if letter != board.Empty {
				continue
			}
			if j, next := b.Next(i, step); next == board.Empty && !yield(move{i, j, board.Blocked, board.Blocked}) {
				return
			}
		}
	}
}
