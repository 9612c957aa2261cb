package strategy

import (
	"context"
	"fmt"
	"slices"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
)

// maxChatter is the most hidden moves that a composite makes for one reply.
const maxChatter = 1_000_000

// maxReturns is how often the hidden games may come back to the same positions in
// one reply. It stops strategies on plays, whose chatter can never be proved endless.
const maxReturns = 100

// A ChatterError says that the two strategies of a composite answer each other in
// the middle game for ever, and never make a move that can be seen.
type ChatterError struct {
	Middle game.Game // a position of the middle game that recurs
}

func (e *ChatterError) Error() string {
	return "endless chatter: the two strategies answer each other for ever in the middle game, coming back to " + brief(e.Middle)
}

// A wiring is a string diagram. It has three kinds of thing:
//
//   - a board, on which a sum is played;
//   - a box, which is a strategy that plays on some of the boards;
//   - a wire, which copies each move on one board to another that holds its negative.
//
// The opponent sees only some of the boards. The fields hold indices of boards.
type wiring struct {
	visible []int   // the boards whose sum is the whole game
	boxes   [][]int // those whose sum is each box's game
	wires   [][2]int
}

// A network is a wiring in play, with the opponent to move. It is a machine.
type network struct {
	*wiring
	boards   [][]game.Game // as lists of parts
	machines []machine     // by box
	bare     []bool        // whether a box's game is no sum
}

// connect returns the strategy of a wiring, for Left moving second.
func connect(w wiring, boards [][]game.Game, boxes ...*Strategy) (*Strategy, error) {
	n := network{wiring: &w, boards: boards}
	s := &Strategy{role: analysis.L, second: true}
	for _, box := range boxes {
		if box.role != analysis.L && box.role != analysis.II {
			return nil, fmt.Errorf("want strategies for Left moving second, so for L or II, but one is for %v", box.role)
		}
		_, isSum := box.game.(*game.Sum)
		n.machines = append(n.machines, box.start)
		n.bare = append(n.bare, !isSum)
		s.onPlays = s.onPlays || box.onPlays
	}
	// The first half of the visible boards is y and the rest is −x, in y − x.
	y, err := n.sum(w.visible[:len(w.visible)/2])
	if err != nil {
		return nil, err
	}
	minusX, err := n.sum(w.visible[len(w.visible)/2:])
	if err != nil {
		return nil, err
	}
	s.start = n
	s.game, err = game.Add(y, minusX)
	return s, err
}

// sum returns the game on some boards.
func (n network) sum(boards []int) (*game.Sum, error) {
	var parts []game.Game
	for _, b := range boards {
		parts = append(parts, n.boards[b]...)
	}
	return game.Add(parts...)
}

// positions returns a digest of what is on the boards.
func (n network) positions() string {
	var keys []string
	for _, parts := range n.boards {
		for _, part := range parts {
			keys = append(keys, part.Key())
		}
		keys = append(keys, "")
	}
	return digest(keys...)
}

func (n network) memory() string {
	memories := []string{n.positions()}
	for _, m := range n.machines {
		memories = append(memories, m.memory())
	}
	return digest(memories...)
}

// A place is a part on a board.
type place struct{ board, part int }

// respond passes the opponent's move through boxes and wires until it arrives on a visible board.
// If the whole network comes back to a state, that is endless chatter.
func (n network) respond(ctx context.Context, last move, side graph.Player) (move, machine, error) {
	n.boards = slices.Clone(n.boards)
	n.machines = slices.Clone(n.machines)
	at, err := n.enter(ctx, n.visible, last, side.Opponent(), 0)
	if err != nil {
		return move{}, nil, err
	}
	met := map[string]bool{}
	returns := map[string]int{}
	for {
		box := slices.IndexFunc(n.boxes, func(boards []int) bool { return slices.Contains(boards, at.board) })
		if box >= 0 {
			var answered bool
			at, answered, err = n.ask(ctx, box, at, side)
			if !answered || err != nil {
				return move{}, nil, err
			}
			if slices.Contains(n.visible, at.board) {
				break
			}
		}
		at = n.copy(at)
		if slices.Contains(n.visible, at.board) {
			break
		}

		state := fmt.Sprint(at, n.memory())
		positions := fmt.Sprint(at, n.positions())
		if met[state] {
			middle, _ := n.sum(n.wires[0][:1]) // which is part of a larger sum, and so not too large
			return move{}, nil, &ChatterError{middle}
		}
		met[state] = true
		returns[positions]++
		if len(met) > maxChatter || returns[positions] > maxReturns {
			return move{}, nil, fmt.Errorf("chatter: the strategies have exchanged %d moves in the middle game without a reply", len(met)-1)
		}
		if ctx.Err() != nil {
			return move{}, nil, context.Cause(ctx)
		}
	}
	reply, err := n.moveAt(n.visible, at)
	return reply, n, err
}

// ask lets a box answer a move on one of its boards, and returns where it did.
func (n network) ask(ctx context.Context, box int, at place, side graph.Player) (_ place, answered bool, err error) {
	last, err := n.moveAt(n.boxes[box], at)
	if err != nil {
		return at, false, err
	}
	if parts := game.Parts(last.to); n.bare[box] && len(parts) == 1 {
		last.to = parts[0]
	}
	reply, next, err := n.machines[box].respond(ctx, last, side)
	if reply.to == nil || err != nil {
		return at, false, err
	}
	n.machines[box] = next
	at, err = n.enter(ctx, n.boxes[box], reply, side, last.part+1)
	return at, true, err
}

// copy repeats a move at the other end of its board's wire.
func (n network) copy(at place) place {
	wire := n.wires[slices.IndexFunc(n.wires, func(wire [2]int) bool { return slices.Contains(wire[:], at.board) })]
	other := wire[0] + wire[1] - at.board
	n.boards[other] = negatives(n.boards[at.board])
	return place{other, at.part}
}

// moveAt returns the move that has just been made at a place, as one in a sum of boards.
func (n network) moveAt(boards []int, at place) (move, error) {
	for _, b := range boards[:slices.Index(boards, at.board)] {
		at.part += len(n.boards[b])
	}
	to, err := n.sum(boards)
	return move{to, at.part}, err
}

// enter makes a player's move in the sum of some boards, and returns where it was. If the move
// does not say in which part it is, locate finds that, from the part first on.
func (n network) enter(ctx context.Context, boards []int, m move, player graph.Player, first int) (place, error) {
	from, err := n.sum(boards)
	if err != nil {
		return place{}, err
	}
	to, err := game.Add(m.to)
	if err == nil && m.part == somewhere {
		m.part, err = locate(ctx, from, to, player, first)
	}
	if err != nil {
		return place{}, err
	}
	parts := game.Parts(to)
	grown := len(parts) - len(game.Parts(from)) // a part may split
	for m.part >= len(n.boards[boards[0]]) {    // skip the boards before the move's
		skipped := len(n.boards[boards[0]])
		parts = parts[skipped:]
		m.part -= skipped
		boards = boards[1:]
	}
	n.boards[boards[0]] = parts[:len(n.boards[boards[0]])+grown]
	return place{boards[0], m.part}, nil
}

// locate returns the index of a part in which a player can move from one sum to another. It tries
// them in order from first, and then from 0.
func locate(ctx context.Context, from, to *game.Sum, player graph.Player, first int) (int, error) {
	parts := game.Parts(from)
	for i := range parts {
		i = (first + i) % len(parts)
		options, err := parts[i].Options(ctx, player)
		fits := func(option game.Game) bool { return from.With(i, option).Key() == to.Key() }
		if err != nil || slices.ContainsFunc(options, fits) {
			return i, err
		}
	}
	return 0, fmt.Errorf("%v has no move to %s", player, brief(to))
}

func negatives(parts []game.Game) []game.Game {
	negated := make([]game.Game, len(parts))
	for i, part := range parts {
		negated[i] = game.Neg(part)
	}
	return negated
}
