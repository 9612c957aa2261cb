// Package play turns a solved game into a board that one clicks through in a
// browser, against the solver.
//
// A [Game] is plain data: every state that play can reach, with the solver's
// verdict and move. [HTML] embeds all of it in a page, which therefore needs no
// kernel, extension or network. For a game that is too large for that, [LiveHTML]
// embeds only the start, and the page asks for the rest as play goes on: see
// [Answer]. [Boards] draws boards alone.
package play

import (
	"errors"

	"hypergame/games/graph"
)

// Limits on what a page can hold.
const (
	MaxStates = 100_000
	MaxMoves  = 2_000_000

	maxText  = 64 << 20 // bytes of labels and boards
	maxBytes = 12 << 20 // of the page
)

// ErrTooLarge is wrapped by the error for a game that a page cannot hold.
var ErrTooLarge = errors.New("the game is too large to embed in a page")

// A Side is Left or Right.
type Side int

// The zero Side is neither.
const (
	Neither Side = iota
	Left
	Right
)

// An Outcome is the result of best play, for the player about to move.
type Outcome string

// The outcomes.
const (
	Win  Outcome = "win"
	Lose Outcome = "lose"
	Draw Outcome = "draw"
)

// A Game is a solved game. States are named by their indices.
type Game struct {
	States   []State
	Start    int
	Partizan bool
	First    Side // who moves first in a partizan game; Neither leaves the choice open
	Misere   bool // whether a player who cannot move wins
	Endless  Side // who wins endless play in a partizan game; Neither makes it a draw

	// Parity says that the priorities, which the labels should show, decide endless
	// play in a partizan game instead.
	Parity bool

	// HowToClick explains the gestures of the turns, in sentences.
	HowToClick []string
}

// A State is a position of a game.
type State struct {
	Label    string
	Boards   [][]string       // optional, as for [Boards]
	Diagrams []*graph.Diagram // likewise; states should share them, as each is laid out once

	// Left and Right say what each side can do when it is to move. An impartial
	// game uses Left for both players. A turn that play never reaches may be zero.
	Left, Right Turn
}

// A Turn is a state with one side to move. Its outcome allows for the game's
// Misere and Endless.
type Turn struct {
	Options []int // states
	Outcome Outcome
	Depth   int // moves to the end under best play; negative if that never ends; unused for a draw
	Best    int // the state among the options that the solver moves to, if there are any

	// Gestures are the ways to click the options. One that has none is made by
	// clicking, in any order, all that it changes on the boards.
	Gestures []Gesture
}

// turn returns the state's turn for a side.
func (g *Game) turn(state int, side Side) *Turn {
	if g.Partizan && side == Right {
		return &g.States[state].Right
	}
	return &g.States[state].Left
}

func (s Side) other() Side { return Left + Right - s }

// sides returns the sides that have turns of their own.
func (g *Game) sides() []Side {
	if g.Partizan {
		return []Side{Left, Right}
	}
	return []Side{Left}
}

// starters returns the sides that may move first.
func (g *Game) starters() []Side {
	if g.Partizan && g.First != Neither {
		return []Side{g.First}
	}
	return g.sides()
}
