package play

import (
	"context"
	"errors"
	"fmt"

	"hypergame/games/job"
)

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

func checkBytes(size int) error {
	if size > maxBytes {
		return fmt.Errorf("%w: it takes %s, and the limit is %s", ErrTooLarge, job.Bytes(int64(size)), job.Bytes(maxBytes))
	}
	return nil
}
