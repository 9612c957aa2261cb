package core

import (
	"context"
	"errors"

	"hypergame/games/game"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// NewMisereForm wraps a misère canonical form. It works like any other game, but displays as a set
// of options, and == guards against reading it in normal play.
func NewMisereForm(g game.Game) *Game {
	return &Game{Game: g, isMisere: true}
}

// checkMisere is called for games that are equal in normal play. It returns an error if one of
// them is a misère form and they differ in misère play, since True would then mislead.
func checkMisere(ctx context.Context, g, h *Game) error {
	if !g.isMisere && !h.isMisere {
		return nil
	}
	equal, _ := Analyzer(ctx).MisereEqual(ctx, g.Game, h.Game) // games that cannot be compared are not equal
	if equal || ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return object.Errorf("ValueError", "== is about normal play, and this misère form is equal to the other game only there: "+
		"write compare(g, h, misere=True), or compare(g, h) for normal play")
}

// errMisere refuses a misère solution where it would be taken for normal play.
var errMisere = errors.New("this is about normal play, and the solution is misère: for normal play on its graph, give its .graph")

// IsMisere reports whether v is a misère solution.
func IsMisere(v object.Value) bool {
	s, ok := v.(interface{ Misere() bool })
	return ok && s.Misere()
}

// InNormalPlay is [bind.Unpack] for a function that must refuse a misère solution.
func InNormalPlay[T any](ctx context.Context, v object.Value) (result T, err error) {
	if IsMisere(v) {
		return result, errMisere
	}
	return bind.Unpack[T](ctx, v)
}
