package edgelist

import (
	"bufio"
	"bytes"
	"context"
	"strings"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
	"hypergame/internal/delimited"
)

// write writes a table for pandas, or with spaces an edge list for NetworkX,
// which takes no header and no quotes, and ends a line at any '#'.
func (s separator) write(ctx context.Context, w *bufio.Writer, g *graph.Graph) error {
	spaced := s == delimited.Spaces
	speller := label.NewSpeller(", ", "", func(b []byte) bool { return bytes.ContainsAny(b, ",;#") })
	header, move, alone := "source,target\n", "S,T\n", "S,\n"
	if !g.Impartial() {
		header, move, alone = "source,target,player\n", "S,T,P\n", "S,,\n"
	}
	if spaced {
		header = "# " + header
		move = strings.Replace(move, "P", "{'player': 'P'}", 1)
		alone = "S\n"
		speller = label.NewSpeller(",", " ,;#", nil)
	}
	separate := strings.NewReplacer(",", string(s)).Replace
	header, move, alone = separate(header), separate(move), separate(alone)
	p := codec.Printer{Writer: w, Graph: g, Spell: speller.Label}
	literal := codec.Printer{Writer: w, Graph: g, Spell: speller.Literal}
	_, _ = w.WriteString(header)
	return codec.ByFirstMention(ctx, g, func(e codec.Entry) error {
		if e.To != graph.NoNode {
			return p.Print(move, e)
		}
		text, _ := g.Position(e.From).Text()
		if !spaced && strings.HasPrefix(text, "# ") { // as it is, it would be a comment
			return literal.Print(`"S"`+alone[1:], e)
		}
		return p.Print(alone, e)
	})
}
