package edgelist

import (
	"bufio"
	"bytes"
	"context"
	"strings"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
)

// write writes a table for pandas, or with spaces an edge list for NetworkX,
// which takes no header and no quotes, and ends a line at any '#'.
func (s splitter) write(ctx context.Context, w *bufio.Writer, g *graph.Graph) error {
	needsQuotes := func(b []byte) bool { return s != spaces && bytes.ContainsAny(b, ",;#") }
	header := "source,target\n"
	move := "S,T\n"
	alone := "S,\n"
	speller := label.NewSpeller(", ", "", needsQuotes)
	if !g.Impartial() {
		header = "source,target,player\n"
		move = "S,T,P\n"
		alone = "S,,\n"
	}
	if s == spaces {
		header = "# " + header
		move = strings.Replace(move, "P", "{'player': 'P'}", 1)
		alone = "S\n"
		speller = label.NewSpeller(",", " ,;#", needsQuotes)
	}
	separate := strings.NewReplacer(",", string(s)).Replace
	header, move, alone = separate(header), separate(move), separate(alone)
	p := codec.Printer{Writer: w, Graph: g, Spell: speller.Label}
	_, _ = w.WriteString(header)
	return codec.ByFirstMention(ctx, g, func(e codec.Entry) error {
		if e.To != graph.NoNode {
			return p.Print(move, e)
		} else if text, _ := g.Position(e.From).Text(); s != spaces && strings.HasPrefix(text, "# ") { // it would be a comment
			return codec.Printer{Writer: w, Graph: g, Spell: speller.Literal}.Print(`"S"`+alone[1:], e)
		}
		return p.Print(alone, e)
	})
}
