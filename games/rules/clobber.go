package rules

import (
	"bytes"
	"fmt"
	"iter"

	"hypergame/games/conway"
	"hypergame/games/graph"
	"hypergame/games/rules/internal/board"
)

const stones = "xo" // by player

// Clobber returns the game in which a move takes one of the player's stones onto
// an adjacent stone of the other's, which is removed. Left has 'x' and Right 'o'.
func Clobber() BoardGame { return &boardGame{rules: clobber{}, pieces: stones} }

type clobber struct{}

func (clobber) name(b board.Board) string { return fmt.Sprintf("clobber(%q)", b) }

func (clobber) moves(b board.Board, player graph.Player) iter.Seq[move] {
	own, other := stones[player], stones[player.Opponent()]
	return func(yield func(move) bool) {
		for i, letter := range b.Squares {
			if letter != own {
				continue
			}
			for _, step := range board.Steps {
				if j, next := b.Next(i, step); next == other && !yield(move{i, j, board.Empty, own}) {
					return
				}
			}
		}
	}
}

func (clobber) parts(b board.Board) []board.Board { return b.Groups(stones) }

func (clobber) images(part board.Board) (same, negative board.Board) {
	return part.LeastImage(), part.Swap(stones[graph.Left], stones[graph.Right]).LeastImage()
}

// shortcut knows that a group of one colour has no moves.
func (clobber) shortcut(_ *appraisal, part board.Board) (*conway.Value, bool, error) {
	has := func(player graph.Player) bool { return bytes.IndexByte(part.Squares, stones[player]) >= 0 }
	return zero, !has(graph.Left) || !has(graph.Right), nil
}
