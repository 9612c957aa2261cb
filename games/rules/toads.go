package rules

import (
	"context"
	"fmt"
	"iter"

	"hypergame/games/conway"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/rules/internal/board"
)

const (
	toad, frog = 't', 'f'
	amphibians = "tf"   // by player
	maxPlay    = 10_000 // moves
)

// ToadsAndFrogs returns the game in which Left moves a toad, 't', to the right
// and Right a frog, 'f', to the left: onto the next square, or over one piece of
// the other kind onto the square beyond, if that is empty. Each row is a lane of
// its own.
//
// With backsliding a piece may also go one square backwards, so that play need
// not end, and Value leaves every board to the general method. Without it, Value
// fails on a lane with both kinds where play can last over 10,000 moves.
func ToadsAndFrogs(backsliding bool) BoardGame {
	t := toadsAndFrogs{backsliding}
	g := &boardGame{pieces: amphibians, name: t.name, moves: t.moves, clicks: toadsClicks}
	if !backsliding {
		g.parts = lanes
		g.check = t.checkLength
		g.images = func(lane board.Board) (same, negative board.Board) { return lane, lane.Mirror().Swap(toad, frog) }
		g.known = func(_ context.Context, _ *conway.Calculator, lane board.Board, _ graph.Limit) (*conway.Value, error) {
			return freeMoves(lane), nil
		}
	}
	return g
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

func (t toadsAndFrogs) moves(b board.Board, player graph.Player) iter.Seq[board.Board] {
	own := amphibians[player]
	other := amphibians[player.Opponent()]
	return func(yield func(board.Board) bool) {
		for i := range b.Holding(own) {
			j, ahead := b.Next(i, forwards[player])
			if ahead == other {
				j, ahead = b.Next(j, forwards[player])
			}
			if ahead == board.Empty && !yield(b.Slide(i, j)) {
				return
			}
			j, behind := b.Next(i, forwards[player.Opponent()])
			if t.backsliding && behind == board.Empty && !yield(b.Slide(i, j)) {
				return
			}
		}
	}
}

// lanes cuts the rows at blocked squares and dead pieces.
func lanes(b board.Board) []board.Board {
	var parts []board.Board
	for row := range b.Rows {
		lane := b.Row(row)
		start := 0
		for i, wall := range append(walls(lane), true) {
			if !wall {
				continue
			}
			if i-start > 1 {
				parts = append(parts, board.Board{Rows: 1, Cols: i - start, Squares: lane[start:i]})
			}
			start = i + 1
		}
	}
	return parts
}

// walls marks the blocked squares of a lane and the dead pieces: the greatest set
// of them that keep each other from moving, such as frogs at the left end or "ttff"
// anywhere. The square before a dead piece is a wall too, so none is ever jumped.
func walls(lane []byte) []bool {
	wall := make([]bool, len(lane), len(lane)+1)
	for i, letter := range lane {
		wall[i] = letter != board.Empty
	}
	outside := func(i int) bool { return i < 0 || i >= len(lane) }
	held := func(i, step int, other byte) bool {
		next, beyond := i+step, i+2*step
		return outside(next) || wall[next] && (lane[next] != other || outside(beyond) || wall[beyond])
	}
	for i := 0; i < len(lane); i++ {
		if wall[i] && (lane[i] == toad && !held(i, 1, frog) || lane[i] == frog && !held(i, -1, toad)) {
			wall[i] = false
			i = max(i-3, -1) // this may free the two pieces to its left
		}
	}
	return wall
}

// checkLength refuses a lane with a long play. It tries one play, in which each player takes their
// first move.
func (t toadsAndFrogs) checkLength(lane board.Board) error {
	if freeMoves(lane) != nil {
		return nil
	}
	for range maxPlay {
		moved := false
		for _, player := range graph.Players(false) {
			for option := range t.moves(lane, player) {
				lane = option
				moved = true
				break
			}
		}
		if !moved {
			return nil
		}
	}
	return fmt.Errorf("a play from this board can last more than %s moves, too many to compute its value", job.Count(maxPlay))
}

// freeMoves returns the value of a lane whose frogs are all past its toads, or nil.
// Each piece then has a free move for every empty square ahead of it.
func freeMoves(part board.Board) *conway.Value {
	var moves, toads, gaps int64
	for _, letter := range part.Squares {
		switch letter {
		case toad:
			toads++
		case frog:
			if toads > 0 {
				return nil
			}
			moves -= gaps
		default:
			moves += toads
			gaps++
		}
	}
	return conway.Integer(moves)
}
