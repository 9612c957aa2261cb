package core

import (
	"context"
	"fmt"
	"hash/fnv"
	"html"
	"strings"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
	"hypergame/viz/play"
)

// MarkdownType is the type of what markdown gives, which figures typeset.
var MarkdownType = object.NewType("markdown")

// boardsHTML shows boards over a caption.
func boardsHTML(boards [][]string, diagrams []*graph.Diagram, caption string) string {
	page := play.Boards(boards, diagrams...) + `<div class="tex2jax_ignore mathjax_ignore"><code>` + html.EscapeString(caption) + "</code></div>"
	return repl.HTML(page, strings.TrimPrefix(play.Text(boards, diagrams...)+"\n", "\n")+caption)
}

// Plural writes a count with its noun, such as "1,200 moves".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return job.Count(n) + " " + noun
}

// Shorten cuts a label to fit in a line of a summary.
func Shorten(label string) string {
	if runes := []rune(label[:min(len(label), 400)]); len(runes) > 60 {
		return string(runes[:59]) + "…"
	}
	return label
}

func kindOf(impartial bool) string {
	if impartial {
		return "impartial"
	}
	return "partizan"
}

// A summary lists this many positions, and this many options of each.
const (
	SummaryRows    = 10
	SummaryOptions = 8
)

// HashText hashes a value by a text that all equal values share. The hash differs from that of the
// string itself, so that a dict does not compare the two, which the value may refuse.
func HashText(text string) int64 {
	h := fnv.New64()
	fmt.Fprint(h, text)
	return int64(h.Sum64() >> 3)
}

// Text is repr(v) for use in a String method, which has no context. It runs no Python code.
func Text(v object.Value) string { return object.Excerpt(v, 1<<20) }

// Caption returns a short text for v in a table, a legend or a menu. A string is written without
// quotes, and an instance with its class's __str__.
func Caption(ctx context.Context, v object.Value) (string, error) {
	switch v.(type) {
	case object.String, *object.Instance:
		return object.Str(ctx, v)
	}
	return object.Brief(v), nil
}

// The most items of a collection that are printed, and that are displayed as the value of a cell.
const (
	MaxPrinted   = 100_000
	maxDisplayed = 200
)

// Excerpt joins the first items of a list or of one of the library's collections, and says
// how many more there are.
func Excerpt(items object.Value, most int) string {
	var thread object.Thread // such items need no Python code, and cannot fail
	var cursor object.Cursor
	_ = cursor.Start(&thread, items)
	return JoinFirst(object.KnownLen(items), most, func(int) string {
		item, _ := cursor.Next(&thread)
		return Text(item)
	})
}

// JoinFirst joins text(0), text(1), … with commas, and says how many of the n are left out. It
// stops after most texts, or sooner if they are long.
func JoinFirst(n, most int, text func(i int) string) string {
	var texts []string
	size := 0
	for i := 0; i < min(n, most) && size < 40*most; i++ {
		texts = append(texts, text(i))
		size += len(texts[i])
	}
	if more := n - len(texts); more > 0 {
		texts = append(texts, fmt.Sprintf("… %s more", job.Count(more)))
	}
	return strings.Join(texts, ", ")
}

// ExportAdvice ends the note that replaces a slider or a board in a sanitized export.
const ExportAdvice = `export the notebook without "Sanitize HTML output".`

// FormatPlay writes a line of play with arrows, and leaves out the middle of a long one.
func FormatPlay(play []game.Game) string {
	const ends = 5
	write := func(games []game.Game) string {
		return strings.Join(Map(games, func(g game.Game) string { return game.Brief(g, 60) }), " → ")
	}
	if len(play) <= 2*ends+1 {
		return write(play)
	}
	return fmt.Sprintf("%s → … %s more … → %s", write(play[:ends]), job.Count(len(play)-2*ends), write(play[len(play)-ends:]))
}
