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
	"context"
	"errors"
	"fmt"

	"hypergame/games/graph"
	"hypergame/games/job"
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

// check makes sure that the game fits in a page, and that play cannot reach a
// turn at which the script would not know what to do.
func (g *Game) check(ctx context.Context) error {
	if err := g.checkSize(); err != nil {
		return err
	}
	if g.Start < 0 || g.Start >= len(g.States) {
		return fmt.Errorf("the start, %d, is not one of the game's %d states", g.Start, len(g.States))
	}
	if min(g.First, g.Endless) < Neither || max(g.First, g.Endless) > Right {
		return errors.New("a side must be Left, Right or Neither")
	}
	if !g.Partizan && (g.Endless != Neither || g.Parity) {
		return errors.New("an impartial game has no Left or Right to give endless play to")
	}
	if err := g.checkGestures(); err != nil {
		return err
	}
	type visit struct {
		state int
		side  Side
	}
	var queue []visit
	seen := make([][Right + 1]bool, len(g.States))
	for _, side := range g.starters() {
		queue = append(queue, visit{g.Start, side})
		seen[g.Start][side] = true
	}
	meter := job.Start(ctx, "embedding", "moves")
	for ; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		t := g.turn(v.state, v.side)
		next := v.side.other()
		if t.Outcome != Win && t.Outcome != Lose && t.Outcome != Draw {
			return fmt.Errorf("play can reach state %d, which has no outcome", v.state)
		}
		legal := len(t.Options) == 0
		for _, to := range t.Options {
			if to < 0 || to >= len(g.States) {
				return fmt.Errorf("state %d has a move to %d, which is no state", v.state, to)
			}
			legal = legal || to == t.Best
			if !seen[to][next] {
				queue = append(queue, visit{to, next})
				seen[to][next] = true
			}
		}
		if !legal {
			return fmt.Errorf("the solver's move from state %d is not among its options", v.state)
		}
		if err := meter.Add(1 + len(t.Options)); err != nil {
			return err
		}
	}
	return nil
}

func (g *Game) checkGestures() error {
	for i, s := range g.States {
		for _, side := range g.sides() {
			t := g.turn(i, side)
			for _, gesture := range t.Gestures {
				if gesture.Option < 0 || gesture.Option >= len(t.Options) {
					return fmt.Errorf("state %d has a gesture for no option", i)
				}
				if gesture.Board < 0 || gesture.Board >= len(s.Boards) || len(gesture.Places) == 0 {
					return fmt.Errorf("state %d has a gesture on no board", i)
				}
			}
		}
	}
	return nil
}

func (g *Game) checkSize() error {
	if len(g.States) > MaxStates {
		return fmt.Errorf("%w: it has %s positions, and the limit is %s", ErrTooLarge, job.Count(len(g.States)), job.Count(MaxStates))
	}
	var moves, text int64
	for i, s := range g.States {
		for _, side := range g.sides() {
			moves += int64(len(g.turn(i, side).Options))
		}
		text += int64(len(s.Label))
		for _, board := range s.Boards {
			text++
			for _, row := range board {
				text += int64(len(row)) + 1
			}
		}
		if text > maxText {
			return fmt.Errorf("%w: its labels and boards take more than %s", ErrTooLarge, job.Bytes(maxText))
		}
	}
	if moves > MaxMoves {
		return fmt.Errorf("%w: it has %s moves, and the limit is %s", ErrTooLarge, job.Count(moves), job.Count(MaxMoves))
	}
	return nil
}
