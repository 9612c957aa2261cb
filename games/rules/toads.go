package rules

import (
	"fmt"
	"iter"

	"hypergame/games/graph"
	"hypergame/games/rules/internal/board"
)

const amphibians = "tf" // by player

// ToadsAndFrogs returns the game in which Left moves a toad, 't', to the right
// and Right a frog, 'f', to the left: onto the next square, or over one piece of
// the other kind onto the square beyond, if that is empty. Each row is a lane of
// its own.
//
// With backsliding a piece may also go one square backwards, so that play need
// not end.
func ToadsAndFrogs(backsliding bool) BoardGame {
	return &boardGame{rules: toadsAndFrogs{backsliding}, pieces: amphibians}
}

type toadsAndFrogs struct{ backsliding bool }

// forwards is the way that each player's pieces face.
var forwards = [...]board.Step{graph.Left: board.Right, graph.Right: board.Left}

func (t toadsAndFrogs) name(b board.Board) string {
	if t.backsliding {
		return fmt.Sprintf("toads_and_frogs(%q, backsliding=True)", b)
	}
	return fmt.Sprintf("toads_and_frogs(%q)", b)
}

func (t toadsAndFrogs) moves(b board.Board, player graph.Player) iter.Seq[move] {
	own, other := amphibians[player], amphibians[player.Opponent()]
	return func(yield func(move) bool) {
		for i, letter := range b.Squares {
			if letter != own {
				continue
			}
			j, ahead := b.Next(i, forwards[player])
			if ahead == other {
				j, ahead = b.Next(j, forwards[player])
			}
			if ahead == board.Empty && !yield(move{i, j, board.Empty, own}) {
				return
			}
			j, behind := b.Next(i, forwards[player.Opponent()])
			if t.backsliding && behind == board.Empty && !yield(move{i, j, board.Empty, own}) {
				return
			}
		}
	}
}
