package rules

import (
	"bytes"
	"context"
	"fmt"
	"iter"

	"hypergame/games/conway"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/rules/internal/bitboard"
	"hypergame/games/rules/internal/board"
	"hypergame/games/rules/internal/region"
)

// maxBlocks bounds the empty 2×2 blocks of a region. The positions that it can
// reach grow exponentially with them, and are in the billions well before this.
const maxBlocks = 48

// Domineering returns the game in which a move covers two adjacent empty squares
// with '#': vertically for Left and horizontally for Right.
//
// Value refuses a region with more than 48 empty blocks of 2×2, overlapping ones
// included: that is 8×8, 2×50 and larger boards.
func Domineering() BoardGame {
	var regions graph.Fold[*conway.Value]
	return &boardGame{
		name:  sizeCalled("domineering"),
		moves: domineeringMoves,
		parts: emptyRegions,
		images: func(part board.Board) (same, negative board.Board) {
			return part.LeastReflection(), part.Transpose().LeastReflection()
		},
		check: checkBlocks,
		bits:  new(bitboard.Domineering),
		known: func(ctx context.Context, c *conway.Calculator, part board.Board, limit graph.Limit) (*conway.Value, error) {
			if part.Rows == 1 || part.Cols == 1 {
				return conway.Integer(int64(part.Rows/2 - part.Cols/2)), nil
			}
			if p, ok := region.Of(part); ok {
				return regions.Value(ctx, region.Rules{}, c.Algebra(), p, limit)
			}
			return nil, nil
		},
		clicks: dominoClicks,
	}
}

// EmptyBoard returns a board of empty squares.
func EmptyBoard(rows, cols int) (graph.Position, error) {
	if err := board.CheckSize(rows, cols); err != nil {
		return graph.Position{}, err
	}
	return graph.String(board.New(rows, cols, board.Empty).String()), nil
}

// sizeCalled is like called, but names an empty board by its size.
func sizeCalled(function string) func(board.Board) string {
	return func(b board.Board) string {
		if len(b.Squares) > 0 && bytes.Count(b.Squares, []byte{board.Empty}) == len(b.Squares) {
			return fmt.Sprintf("%s(%d, %d)", function, b.Rows, b.Cols)
		}
		return called(function)(b)
	}
}

func emptyRegions(b board.Board) []board.Board { return b.Groups(string(board.Empty)) }

func domineeringMoves(b board.Board, player graph.Player) iter.Seq[board.Board] {
	step := [...]board.Step{graph.Left: board.Down, graph.Right: board.Right}[player]
	return func(yield func(board.Board) bool) {
		for i, letter := range b.Squares {
			if letter != board.Empty {
				continue
			}
			if j, next := b.Next(i, step); next == board.Empty && !yield(b.With(board.Blocked, i, j)) {
				return
			}
		}
	}
}

// checkBlocks refuses a region with more than maxBlocks empty blocks of 2×2.
func checkBlocks(part board.Board) error {
	blocks := 0
	for row := 1; row < part.Rows; row++ {
		above, below := part.Row(row-1), part.Row(row)
		for col := 1; col < part.Cols; col++ {
			if string(above[col-1:col+1]) == ".." && string(below[col-1:col+1]) == ".." {
				blocks++
			}
		}
	}
	if blocks > maxBlocks {
		return fmt.Errorf("%w: a region of %d by %d holds %s empty blocks of 2 by 2, and the limit is %d",
			ErrOutOfReach, part.Rows, part.Cols, job.Count(blocks), maxBlocks)
	}
	return nil
}
