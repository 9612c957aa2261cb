package core

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/kernel/internal/repl"
)

// This file writes a [Game] as text, as TeX and as the output of a cell.

// Notation is cut off with "…" beyond these lengths. Only [Game.Repr] never cuts it.
const (
	maxQuotedGame    = 1 << 14
	maxDisplayedGame = 600
	maxTypesetGame   = 1500
)

func (g *Game) String() string { return game.Brief(g.Game, maxQuotedGame) }

// Repr implements [object.Reprer].
func (g *Game) Repr(ctx context.Context) (string, error) { return game.Text(ctx, g.Game) }

// TeX implements [object.Texer].
func (g *Game) TeX() string {
	if tex, ok := game.TeX(g.Game, 1<<20); ok {
		return "$" + tex + "$"
	}
	return ""
}

// Display implements [object.Displayer]. It shows the game's form, and also its value and its
// equations if those are cheap to find.
func (g *Game) Display(ctx context.Context) (*repl.Bundle, error) {
	if g.isMisere {
		return displayMisere(ctx, g.Game)
	}
	var simplest game.Game
	if g.universe == "" { // or else its value in normal play would mislead
		simplest = Analyzer(ctx).Preview(ctx, g.Game)
	}
	var bundle *repl.Bundle
	if simplest != nil { // then exploring g runs none of the user's rules
		bundle = g.displayDefined(ctx, simplest)
	}
	if bundle == nil {
		boards, err := Boards(g.Game)
		if err != nil {
			return nil, err
		}
		bundle = g.displayAs(ctx, g.Game, simplest, boards)
	}
	if g.Remark == nil {
		return bundle, nil
	}
	remark, err := g.Remark(ctx)
	addRemark(bundle, remark)
	return bundle, err
}

// displayAs displays g as a chain of equal forms: shown, the list of options if g is a position of
// a graph, and simplest unless that is nil or adds nothing. If there are boards, the chain is their
// caption.
func (g *Game) displayAs(ctx context.Context, shown, simplest game.Game, boards [][]string) *repl.Bundle {
	forms := []game.Game{shown}
	if v, ok := g.Game.(game.Vertex); ok {
		if form := bracesOf(ctx, v); form != nil {
			forms = append(forms, form)
		}
	}
	relation := " = "
	if simplest != nil && game.Brief(simplest, maxDisplayedGame) != game.Brief(g.Game, maxDisplayedGame) {
		forms = append(forms, simplest)
		if _, finite := simplest.(game.Canonical); !finite && g.Game.Impartial() {
			relation = " ≈ " // they are interchangeable only in sums of impartial games
		}
	}
	join := func(texts []string) string {
		last := len(texts) - 1
		if last == 0 {
			return texts[0]
		}
		return strings.Join(texts[:last], " = ") + relation + texts[last]
	}

	text := join(Map(forms, func(g game.Game) string { return game.Brief(g, maxDisplayedGame) }))
	bundle := repl.Text(text)
	if boards != nil {
		bundle.Data["text/html"] = boardsHTML(boards, game.Diagrams(g.Game), text)
		return bundle
	}
	typeset := true
	tex := join(Map(forms, func(g game.Game) string {
		tex, ok := game.TeX(g, maxTypesetGame)
		typeset = typeset && ok
		return tex
	}))
	if typeset {
		bundle.Data["text/latex"] = "$" + strings.ReplaceAll(tex, "≈", `\approx`) + "$"
	}
	return bundle
}

// bracesOf returns a position of a graph in the form {left | right}, or nil if it has too many
// options to show.
func bracesOf(ctx context.Context, v game.Vertex) game.Game {
	var options [2][]game.Game
	for player := range options {
		if len(v.Graph.Relation(graph.Player(player)).From(v.Node)) > SummaryOptions {
			return nil
		}
		options[player], _ = v.Options(ctx, graph.Player(player))
	}
	form, _ := game.Braces(ctx, options[graph.Left], options[graph.Right])
	return form
}

// displayDefined displays a small loopy game with the equations that define it, if its notation
// uses labels of positions or is longer than those. For any other game it returns nil.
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
	labelled := strings.Contains(own, "⟨")
	switch {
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
	// If the user has named the position, its plain text stays on one line.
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

// markdownOf returns the richest form of a display that is valid Markdown.
func markdownOf(b *repl.Bundle) string {
	return cmp.Or(b.Data["text/markdown"], b.Data["text/latex"], CodeBlock(b.Data["text/plain"]))
}

// displayMisere shows an impartial game as nested sets of options, cut off if that is long.
func displayMisere(ctx context.Context, g game.Game) (*repl.Bundle, error) {
	var text strings.Builder
	if err := writeOptionSets(ctx, &text, g); err != nil {
		return nil, err
	}
	if text.Len() > maxDisplayedGame {
		return repl.Text(text.String()[:maxDisplayedGame] + "…"), nil
	}
	return repl.Text(text.String()), nil
}

// writeOptionSets writes g for [displayMisere]. It stops soon after the text has become too long.
func writeOptionSets(ctx context.Context, text *strings.Builder, g game.Game) error {
	if _, isHeap := g.(game.Canonical); isHeap {
		text.WriteString(game.Brief(g, maxDisplayedGame))
		return nil
	}
	options, err := g.Options(ctx, graph.Left)
	if err != nil {
		return err
	}
	separator := "{"
	for _, option := range options {
		text.WriteString(separator)
		separator = ", "
		if text.Len() > maxDisplayedGame {
			return nil
		}
		if err := writeOptionSets(ctx, text, option); err != nil {
			return err
		}
	}
	text.WriteString("}")
	return nil
}
