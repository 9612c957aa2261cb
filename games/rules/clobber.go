package rules

import (
	"iter"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/rules/internal/bitboard"
	"hypergame/games/rules/internal/board"
)

const stones = "xo" // by player

// Clobber returns the game in which a move takes one of the player's stones onto
// an adjacent stone of the other's, which is removed. Left has 'x' and Right 'o'.
func Clobber() BoardGame {
	return &boardGame{
		pieces: stones,
		name:   called("clobber"),
		moves:  clobberMoves,
		parts:  func(b board.Board) []board.Board { return slices.DeleteFunc(b.Groups(stones), oneColour) },
		images: stoneImages,
		bits:   new(bitboard.Clobber),
		clicks: clobberClicks,
	}
}

// stoneImages are those of a game whose moves are alike in all four directions.
func stoneImages(part board.Board) (same, negative board.Board) {
	return part.LeastImage(), part.Swap(stones[graph.Left], stones[graph.Right]).LeastImage()
}

func clobberMoves(b board.Board, player graph.Player) iter.Seq[board.Board] {
	own := stones[player]
	other := stones[player.Opponent()]
	return func(yield func(board.Board) bool) {
		for i := range b.Holding(own) {
			for _, step := range board.Steps {
				if j, next := b.Next(i, step); next == other && !yield(b.Slide(i, j)) {
					return
				}
			}
		}
	}
}

// oneColour reports whether a group has no moves.
func oneColour(group board.Board) bool {
	return !slices.Contains(group.Squares, stones[graph.Left]) || !slices.Contains(group.Squares, stones[graph.Right])
}
