package core

import (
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

// HashText hashes a value by a text that all equal values share.
func HashText(text string) uint32 {
	h := fnv.New32a()
	fmt.Fprint(h, text)
	return h.Sum32()
}

// Beyond these lengths, what is printed or displayed says how much is left out.
const (
	MaxPrinted   = 100_000
	maxDisplayed = 200
)

// Excerpt joins the first of n items, and says how many more there are.
func Excerpt(items object.Iterator, n, most int) string {
	defer items.Done()
	var texts []string
	size := 0
	for item := object.Value(nil); len(texts) < most && size < 40*most && items.Next(&item); {
		texts = append(texts, item.String())
		size += len(texts[len(texts)-1])
	}
	if more := n - len(texts); more > 0 {
		texts = append(texts, fmt.Sprintf("… %s more", job.Count(more)))
	}
	return strings.Join(texts, ", ")
}

// ExportAdvice ends the note on a slider or a board that an export has made still.
const ExportAdvice = `export the notebook without "Sanitize HTML output".`

// Line writes a play, without the middle of a long one.
func Line(play []game.Game) string {
	const ends = 5
	write := func(games []game.Game) string {
		return strings.Join(Map(games, func(g game.Game) string { return game.Brief(g, 60) }), " → ")
	}
	if len(play) <= 2*ends+1 {
		return write(play)
	}
	return fmt.Sprintf("%s → … %s more … → %s", write(play[:ends]), job.Count(len(play)-2*ends), write(play[len(play)-ends:]))
}
