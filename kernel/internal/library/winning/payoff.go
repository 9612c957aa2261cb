package winning

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/repl"
	"hypergame/viz/play"
)

// This file has what solve and play do with a game whose result is a number.

// A valueSolver is a game that has values in place of outcomes.
type valueSolver interface {
	SolveValues(ctx context.Context, endless *string, exact *bool, tolerance float64) (object.Value, error)
}

// A scorer is a game, or a solution, that is played for a score.
type scorer interface {
	// Scored returns the solved game. Whoever wins endless play may be nil.
	Scored(ctx context.Context, endless *graph.Player) (play.Scored, error)
}

// ValueOptions are the keywords of solve that are for a payoff game.
type ValueOptions struct {
	Endless   *string
	Exact     *bool
	Tolerance float64
}

// defaultValueOptions are as in the signature of solve.
var defaultValueOptions = ValueOptions{Tolerance: 1e-9}

// playAny is the cell function play.
func playAny(ctx context.Context, what object.Value, o playOptions) (*boardValue, error) {
	if s, ok := what.(scorer); ok {
		return scoredBoard(ctx, s, o)
	}
	g, err := core.Argument[core.GameArg](ctx, "g", what)
	if err != nil {
		return nil, err
	}
	return makeBoard(ctx, g, o)
}

// scoredBoard embeds the whole game in a page if it fits, and else gives a live board.
func scoredBoard(ctx context.Context, s scorer, o playOptions) (*boardValue, error) {
	if o.First != nil || o.Misere || o.Endless.play.Parity != nil {
		return nil, object.Errorf("ValueError", `the step of a payoff game says who moves and what is paid: play takes only endless="L" or "R"`)
	}
	var endless *graph.Player
	if o.Endless.play.Fixed {
		endless = &o.Endless.play.Endless
	}
	g, err := s.Scored(ctx, endless)
	if err != nil {
		return nil, err
	}
	name := "a payoff game from " + core.Shorten(g.State(0).Label)
	board := &boardValue{name: name, states: g.States, still: name + "\nTo play, " + core.ExportAdvice}
	board.html, err = g.HTML(ctx)
	if !errors.Is(err, play.ErrTooLarge) {
		return board, err
	}
	board.still = name + "\nTo play, " + liveAdvice
	board.service = &repl.Service{
		ID: rand.Text(),
		Answer: func(_ context.Context, question json.RawMessage, _ repl.Frontend) (json.RawMessage, error) {
			return g.Answer(question)
		},
	}
	board.html, err = g.LiveHTML(ctx, board.service.ID)
	return board, err
}
