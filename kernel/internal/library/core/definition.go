package core

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/notation"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// The most positions that are written as equations on request, and unasked in a display.
const (
	maxDefined     = 100_000
	MaxShownSystem = 32
)

// Define returns equations that give each game its name.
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

// tex returns the notation of g if that stands by itself, and its equations if not, or if
// they are far shorter.
func (g *Game) tex(ctx context.Context) (object.Value, error) {
	own, ok := game.TeX(g.Game, maxTypesetGame)
	if !ok || strings.Contains(own, `\langle`) {
		system, err := Define(ctx, []string{"g"}, g.Game)
		return object.String(SystemTeX(system)), err
	}
	if system, err := notation.Define(ctx, []string{"g"}, []game.Game{g.Game}, MaxShownSystem); err == nil && 2*len(SystemTeX(system)) < len(own) {
		return object.String(SystemTeX(system)), nil
	}
	return object.String("$" + own + "$"), nil
}

// SystemTeX returns equations as a sentence in TeX or Markdown, which can break between them.
func SystemTeX(system notation.System) string {
	return "$" + strings.Join(system.TeX(), "$, $") + "$"
}

// CodeBlock returns Markdown that shows text as it is.
func CodeBlock(text string) string {
	return "    " + strings.NewReplacer("\n", "\n    ", "\r", " ").Replace(text)
}

// displayDefined shows a small loopy game by its equations, if its notation leans on labels
// or is longer. Otherwise it returns nil.
func (g *Game) displayDefined(ctx context.Context, simplest game.Game) *repl.Bundle {
	reached, err := game.Explore(ctx, g.Game, MaxShownSystem)
	if err != nil {
		return nil
	}
	if _, ends, err := reached.Postorder(ctx); ends || err != nil {
		return nil
	}
	system, err := Define(ctx, []string{"g"}, g.Game)
	code := fmt.Sprintf(`equations(%q)["g"]`, system)
	own := game.Brief(g.Game, maxDisplayedGame)
	shown := g.Game
	switch labelled := strings.Contains(own, "⟨"); {
	case err != nil || !labelled && (len(own) <= len(code) || g.isValue):
		return nil
	case !labelled:
		name := game.Declare("g")
		name.Abbreviate("g")
		shown = name
	}
	b := g.displayAs(ctx, shown, simplest, game.Boards(g.Game))
	b.Data["text/markdown"] = markdownOf(b) + "\n\nThis is $g$, where " + SystemTeX(system) + ".\n\n" + CodeBlock(code)
	delete(b.Data, "text/latex")
	// A position that the user has named keeps to one line of text.
	if v, ok := g.Game.(game.Vertex); !ok || v.Position().Kind() != graph.StringKind {
		b.Data["text/plain"] += "\n" + code
	}
	return b
}

// addRemark adds lines of text to a display.
func addRemark(b *repl.Bundle, remark string) {
	b.Data["text/markdown"] = markdownOf(b) + "\n\n" + CodeBlock(remark)
	b.Data["text/plain"] += "\n" + remark
	delete(b.Data, "text/latex")
}

func markdownOf(b *repl.Bundle) string {
	return cmp.Or(b.Data["text/markdown"], b.Data["text/latex"], CodeBlock(b.Data["text/plain"]))
}
