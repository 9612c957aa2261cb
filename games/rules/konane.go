package rules

import (
	"iter"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/rules/internal/board"
)

// Konane returns the game in which a stone jumps an adjacent one of the other colour
// onto an empty square, and removes it. It may go on jumping in the same straight
// line. Left has 'x' and Right 'o'.
func Konane() BoardGame {
	return &boardGame{
		pieces: stones,
		name:   called("konane"),
		moves:  konaneMoves,
		parts:  func(b board.Board) []board.Board { return slices.DeleteFunc(b.Groups(stones+"."), oneColour) },
		images: stoneImages,
		clicks: konaneClicks,
	}
}

func konaneMoves(b board.Board, player graph.Player) iter.Seq[board.Board] {
	return func(yield func(board.Board) bool) {
		for from := range b.Holding(stones[player]) {
			for _, step := range board.Steps {
				after, at := b, from
				for {
					over, letter := after.Next(at, step)
					if letter != stones[player.Opponent()] {
						break
					}
					to, letter := after.Next(over, step)
					if letter != board.Empty {
						break
					}
					after = after.Slide(at, to).With(board.Empty, over)
					at = to
					if !yield(after) {
						return
					}
				}
			}
		}
	}
}
