package core

import (
	"context"
	"strings"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// NewMisereForm wraps a misère canonical form. It is a game like any other, but is
// kept from being mistaken for its value in normal play.
func NewMisereForm(g game.Game) *Game {
	return &Game{Game: g, isMisere: true}
}

// displayMisere shows an impartial game as nested sets of options.
func displayMisere(ctx context.Context, g game.Game) (*repl.Bundle, error) {
	var text strings.Builder
	var write func(game.Game) error
	write = func(g game.Game) error {
		if _, isHeap := g.(game.Canonical); isHeap {
			text.WriteString(game.Brief(g, maxDisplayedGame))
			return nil
		}
		options, err := g.Options(ctx, graph.Left)
		before := "{"
		for i := 0; err == nil && i < len(options); i, before = i+1, ", " {
			text.WriteString(before)
			if text.Len() > maxDisplayedGame {
				return nil
			}
			err = write(options[i])
		}
		text.WriteString("}")
		return err
	}
	err := write(g)
	if text.Len() > maxDisplayedGame {
		return repl.Text(text.String()[:maxDisplayedGame] + "…"), err
	}
	return repl.Text(text.String()), err
}

// checkMisere refuses to call a misère form equal to a game that is so in normal play only.
func checkMisere(ctx context.Context, g, h *Game) error {
	if !g.isMisere && !h.isMisere {
		return nil
	}
	if equal, _ := Analyzer(ctx).MisereEqual(ctx, g.Game, h.Game); equal || ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return object.Errorf("ValueError", "== is about normal play, and this misère form is equal to the other game only there: "+
		"write compare(g, h, misere=True), or compare(g, h) for normal play")
}
