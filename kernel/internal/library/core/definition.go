package core

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/notation"
	"hypergame/kernel/internal/cell/object"
)

// The most positions that are written as equations: on request, and as part of a display.
const (
	maxDefined     = 100_000
	MaxShownSystem = 32
)

// Define returns a system of equations that defines the games under the given names.
func Define(ctx context.Context, names []string, games ...game.Game) (notation.System, error) {
	system, err := notation.Define(ctx, names, games, maxDefined)
	if _, large := errors.AsType[*graph.LimitError](err); large {
		err = fmt.Errorf("more than %s positions cannot be written as equations", job.Count(maxDefined))
	}
	return system, err
}

func (g *Game) equations(ctx context.Context) (object.Value, error) {
	system, err := Define(ctx, []string{"g"}, g.Game)
	return object.String(system.String()), err
}

// tex returns g.tex for a cell. That is the game's notation, unless it is too long, uses
// labels of positions, or is more than twice as long as the equations that define the game.
func (g *Game) tex(ctx context.Context) (object.Value, error) {
	own, ok := game.TeX(g.Game, maxTypesetGame)
	if !ok || strings.Contains(own, `\langle`) {
		system, err := Define(ctx, []string{"g"}, g.Game)
		return object.String(SystemTeX(system)), err
	}
	system, err := notation.Define(ctx, []string{"g"}, []game.Game{g.Game}, MaxShownSystem)
	if err == nil && 2*len(SystemTeX(system)) < len(own) {
		return object.String(SystemTeX(system)), nil
	}
	return object.String("$" + own + "$"), nil
}

// SystemTeX returns equations for TeX or Markdown. Each is a formula of its own, so that a line can
// break between them.
func SystemTeX(system notation.System) string {
	return "$" + strings.Join(system.TeX(), "$, $") + "$"
}

// CodeBlock returns Markdown that shows text as it is.
func CodeBlock(text string) string {
	return "    " + strings.NewReplacer("\n", "\n    ", "\r", " ").Replace(text)
}
