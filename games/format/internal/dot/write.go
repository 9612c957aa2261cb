package dot

import (
	"bufio"
	"context"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
)

func write(ctx context.Context, w *bufio.Writer, g *graph.Graph) error {
	speller := label.NewSpeller(", ", "&", func(b []byte) bool { // Graphviz would draw &lt; as <
		id := string(b)
		return !inName(id[0]) || tokenSize(id) < len(id) || !isWord(id) || fallsApart(id)
	})
	p := codec.Printer{Writer: w, Graph: g, Spell: speller.Label}
	head, move := "digraph {\n", "\tS -> T;\n"
	if !g.Impartial() {
		head += "\tpartizan=true;\n"
		move = "\tS -> T [player=P];\n"
	}
	_, _ = w.WriteString(head)
	if err := codec.EachPosition(ctx, g, func(e codec.Entry) error { return p.Print("\tS;\n", e) }); err != nil {
		return err
	}
	err := codec.EachMove(ctx, g, func(e codec.Entry) error { return p.Print(move, e) })
	_, _ = w.WriteString("}\n")
	return err
}
