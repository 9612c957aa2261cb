package pgsolver

import (
	"bufio"
	"context"
	"fmt"
	"strconv"
	"strings"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
)

// The format has only numbers for vertices. Any other position is written in the
// name, after this.
const positionMark = "position "

func write(ctx context.Context, w *bufio.Writer, c codec.Contents) error {
	g := c.Parity
	if err := g.Check(); err != nil {
		return err
	}
	numbered := true
	greatest := int64(0)
	for v := range graph.Node(g.Graph.Len()) {
		p := g.Graph.Position(v)
		n, ok := p.Int()
		numbered = numbered && ok && p.Kind() != graph.BoolKind && 0 <= n && n <= graph.MaxNodes
		greatest = max(greatest, n)
	}
	numbered = numbered && (g.Names != nil || greatest < int64(max(g.Graph.Len(), 1)))
	if !numbered { // not all tools allow gaps
		greatest = int64(g.Graph.Len() - 1)
	}
	number := func(v graph.Node) int64 {
		if n, _ := g.Graph.Position(v).Int(); numbered {
			return n
		}
		return int64(v)
	}
	fmt.Fprintf(w, "parity %d;\n", greatest)
	if g.Graph.Len() > 0 && number(g.Start) != 0 {
		fmt.Fprintf(w, "start %d;\n", number(g.Start))
	}
	speller := label.NewSpeller(", ", ";", nil)
	return codec.EachPosition(ctx, g.Graph, func(e codec.Entry) (err error) {
		v := e.From
		b := fmt.Appendf(w.AvailableBuffer(), "%d %d %d", number(v), g.Priority[v], g.Owner[v])
		separator := byte(' ')
		for _, option := range g.Graph.Relation(graph.Left).From(v) {
			b = strconv.AppendInt(append(b, separator), number(option), 10)
			separator = ','
		}
		switch {
		case !numbered:
			if b, err = speller.Literal(append(b, ` "`+positionMark...), g.Graph.Position(v)); err != nil {
				return err
			}
			b = append(b, '"')
		case g.Names != nil && strings.ContainsAny(g.Names[v], "\"\r\n\x00"):
			return fmt.Errorf("the name %.60q cannot be written: it holds a quote or a line break", g.Names[v])
		case g.Names != nil && g.Names[v] != "":
			b = fmt.Appendf(b, ` "%s"`, g.Names[v])
		}
		_, err = w.Write(append(b, ";\n"...))
		return err
	})
}
