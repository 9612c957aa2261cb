// Package strategy holds strategies as the slides of Honsell and Lenisa define
// them: functions from plays to moves.
//
// A strategy is the solver's ([Best]), one's own ([Positional], [OnPlays]), or
// made by the operations of Joyal's category: [Copycat], [Compose], [Tensor], [Swap]
// and [Feedback]. [Verify] judges any of them by trying every reply, and shares no
// code with the solver.
//
// Inside, every strategy is a Mealy machine: it takes the opponent's move, and returns its reply
// and its next state. The operations of the category connect machines in a network, as a string
// diagram does (network.go). Where two of them can answer each other for ever in a hidden game,
// which is called chatter, a reply fails with a [*ChatterError].
//
// A play lists games, so it does not say in which part of a sum a pass was made. The
// opponent's is read as in the first part that allows it, and a strategy's own as in
// the next such part after the opponent's move. That holds however the strategy is
// wired to others, so the category's equations hold on hypergames too.
package strategy

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
)

// A Strategy tells one of the four players how to play a game.
type Strategy struct {
	game   game.Game
	role   analysis.Role
	second bool // whether it is only for moving second, though its role is L
	start  machine

	onPlays bool // whether its memory grows without bound
}

// A move leads to a game, or to nil if the player gives up.
type move struct {
	to   game.Game
	part int // the index of the part of a sum in which it was made, or one of the two below
}

// What a move has for its part if it names none.
const (
	somewhere = -1 - iota // the part is not known
	opening               // no move has been made, and to is the start
)

// A machine is a strategy as a Mealy machine, in the state that the play so far has
// led to. It is immutable.
type machine interface {
	// respond returns a side's answer to the last move, and the machine after it.
	respond(ctx context.Context, last move, side graph.Player) (move, machine, error)

	// memory is the same for two machines of one strategy if they will play alike.
	memory() string
}

// Game returns the game that s is for.
func (s *Strategy) Game() game.Game { return s.game }

// Player describes whom s is for, such as "II" or "L moving second".
func (s *Strategy) Player() string {
	if s.second {
		return "L moving second"
	}
	return s.role.String()
}

// firsts returns the players who may begin a play of s.
func (s *Strategy) firsts() []graph.Player {
	if s.second {
		return []graph.Player{graph.Right}
	}
	return graph.Players(false)
}

// digest returns a short hash of some machines' memories.
func digest(memories ...string) string {
	var text []byte
	for _, m := range memories {
		text = append(binary.AppendUvarint(text, uint64(len(m))), m...)
	}
	sum := sha256.Sum256(text)
	return string(sum[:20])
}

// A Choice returns an option of g for a side, or nil to give up.
type Choice func(ctx context.Context, g game.Game, side graph.Player) (game.Game, error)

// Positional returns the strategy that looks only at the game before it. It does
// not call choose where there is no move.
func Positional(g game.Game, role analysis.Role, choose Choice) *Strategy {
	return &Strategy{game: g, role: role, start: Choice(func(ctx context.Context, g game.Game, side graph.Player) (game.Game, error) {
		return chooseLegally(ctx, g, side, func() (game.Game, error) { return choose(ctx, g, side) })
	})}
}

// chooseLegally returns what choose does, once it has checked that against the side's options
// in g. It does not call choose if there are none.
func chooseLegally(ctx context.Context, g game.Game, side graph.Player, choose func() (game.Game, error)) (game.Game, error) {
	options, err := g.Options(ctx, side)
	if len(options) == 0 || err != nil {
		return nil, err
	}
	chosen, err := choose()
	if chosen != nil && err == nil && !contains(options, chosen) {
		err = fmt.Errorf("the strategy chose %s, which is not an option of %s for %v", brief(chosen), brief(g), side)
	}
	return chosen, err
}

func (c Choice) respond(ctx context.Context, last move, side graph.Player) (move, machine, error) {
	option, err := c(ctx, last.to, side)
	return move{option, somewhere}, c, err
}

func (Choice) memory() string { return "" }

func contains(games []game.Game, g game.Game) bool {
	key := g.Key()
	return slices.ContainsFunc(games, func(h game.Game) bool { return h.Key() == key })
}

func brief(g game.Game) string { return game.Brief(g, 80) }

// Best returns the solver's strategy, which wins whenever that is possible, or nil if the player
// cannot avoid losing. The strategy calls onUnproved, unless that is nil, for each game in which its
// move is unproved, as [analysis.Analyzer.Line] says.
func Best(ctx context.Context, a *analysis.Analyzer, g game.Game, role analysis.Role, onUnproved func(context.Context, game.Game)) (*Strategy, error) {
	prospects, err := a.Prospects(ctx, g)
	if err != nil || prospects[role] == solve.Lose {
		return nil, err
	}
	return &Strategy{game: g, role: role, start: Choice(func(ctx context.Context, g game.Game, side graph.Player) (game.Game, error) {
		line, unproved, err := a.Line(ctx, g, analysis.Play{First: side}, 1)
		if len(line) < 2 {
			return nil, err
		}
		if unproved && onUnproved != nil {
			onUnproved(ctx, g)
		}
		return line[1], nil
	})}, nil
}

// Move returns the move that s makes for a side after a play, which lists the
// games from the start on, or nil if it has none. Our own earlier moves in the play
// must be those of s, unless it comes from [Best], [Positional] or [OnPlays].
func (s *Strategy) Move(ctx context.Context, play []game.Game, side graph.Player) (game.Game, error) {
	if len(play) == 0 || play[0].Key() != s.game.Key() {
		return nil, fmt.Errorf("a play must start with the strategy's game, %s", brief(s.game))
	}
	mover := side
	if len(play)%2 == 0 {
		mover = side.Opponent()
	}
	if s.role.Side(mover) != side || s.second && mover == side {
		return nil, fmt.Errorf("a strategy for %v does not move for %v in a play that %v began", s.Player(), side, mover)
	}
	// Check the play, and run the machine through it if its state depends on that.
	_, positional := s.start.(Choice)
	h, onPlays := s.start.(*history)
	m := s.start
	for i, g := range play[:len(play)-1] {
		options, err := g.Options(ctx, mover)
		if err != nil {
			return nil, err
		}
		if !contains(options, play[i+1]) {
			return nil, fmt.Errorf("this is not a play: %v has no move from %s to %s", mover, brief(g), brief(play[i+1]))
		}
		if mover == side && !positional && !onPlays {
			var own move
			if own, m, err = m.respond(ctx, arrival(g, i), side); err != nil {
				return nil, err
			}
			if own.to == nil || own.to.Key() != play[i+1].Key() {
				return nil, errors.New("the play has left the strategy, which would not have moved to " + brief(play[i+1]))
			}
		}
		mover = mover.Opponent()
	}
	if onPlays {
		return h.answer(ctx, play, side)
	}
	reply, _, err := m.respond(ctx, arrival(play[len(play)-1], len(play)-1), side)
	return reply.to, err
}

// arrival returns the last move of a play that has reached g in so many moves.
func arrival(g game.Game, moves int) move {
	if moves == 0 {
		return move{g, opening}
	}
	return move{g, somewhere}
}
