// Package graph6 reads and writes graph6 and digraph6, the formats of nauty, as Brendan McKay
// describes them in its formats.txt.
//
// A line is a graph on 0..n-1: the number n, and then the bits of the adjacency matrix. Each
// character holds six bits, the highest first, plus 63. In graph6 the graph is undirected, and
// the bits are those above the diagonal, column by column. In digraph6 the line starts with &,
// and has all the bits, row by row. Both take time in proportion to n².
package graph6

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"hypergame/games/format/internal/codec"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/internal/textfile"
)

func init() {
	codec.Register(codec.Decoded(codec.Graphs, read, matrix{}.write), "g6")
	codec.Register(codec.Decoded(codec.Graphs, read, matrix{directed: true}.write), "d6")
}

// The characters for six zeros and six ones.
const zeros, ones = '?', '~'

// A matrix is the shape of an adjacency matrix.
type matrix struct {
	n        int
	directed bool
}

// size returns how many characters hold the bits.
func (m matrix) size() int {
	if m.directed {
		return (m.n*m.n + 5) / 6
	}
	return (m.n*(m.n-1)/2 + 5) / 6
}

// locate returns the character and the bit for the edge from v to w. An undirected graph has none for a loop.
func (m matrix) locate(v, w int) (index int, bit byte) {
	k := v*m.n + w
	if !m.directed {
		v, w = min(v, w), max(v, w)
		k = w*(w-1)/2 + v
	}
	return k / 6, 32 >> (k % 6)
}

// read takes either format, whatever the extension. Several graphs are returned as a list.
func read(ctx context.Context, text string, o codec.Options) (codec.Contents, error) {
	if o.Columns != nil || o.Action != "" {
		return codec.Contents{}, errors.New("this format has only edges: columns and action do not apply")
	}
	meter := job.Start(ctx, "reading", "graphs")
	var graphs []*graph.Graph
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimPrefix(strings.TrimSpace(line), textfile.ByteOrderMark)
		line = strings.TrimPrefix(strings.TrimPrefix(line, ">>graph6<<"), ">>digraph6<<")
		if line == "" || line[0] == '#' {
			continue
		}
		m, bits, err := parse(line)
		if err == nil && o.Undirected != nil && *o.Undirected == m.directed {
			err = errors.New("graph6 is always undirected, and digraph6 directed: leave out undirected")
		}
		if err != nil {
			return codec.Contents{}, textfile.AtLine(number, "%w", err)
		}
		g, err := m.graph(ctx, meter, bits)
		if err == nil {
			graphs, err = job.Grow(ctx, graphs, 1)
		}
		if err != nil {
			return codec.Contents{}, meter.Explain(err)
		}
		graphs = append(graphs, g)
	}
	switch len(graphs) {
	case 0:
		return codec.Contents{}, errors.New("the file has no graph")
	case 1:
		return codec.Contents{Graph: graphs[0]}, nil
	}
	return codec.Contents{Graphs: graphs}, nil
}

// parse checks a line, and returns the characters that hold its bits.
func parse(line string) (m matrix, bits string, err error) {
	if line[0] == ':' || line[0] == ';' {
		return m, "", errors.New("this is sparse6, which cannot be read: convert it with nauty's copyg -g")
	}
	line, m.directed = strings.CutPrefix(line, "&")
	for _, r := range line {
		if r < zeros || r > ones {
			return m, "", fmt.Errorf("%q cannot occur in graph6 or digraph6", r)
		}
	}
	// n has one character, or three after ~, or six after ~~.
	start, end := 0, 1
	if strings.HasPrefix(line, "~~") {
		start, end = 2, 8
	} else if strings.HasPrefix(line, "~") {
		start, end = 1, 4
	}
	if len(line) < end {
		return m, "", errors.New("the number of vertices is cut short")
	}
	for _, c := range line[start:end] {
		m.n = m.n<<6 | int(c-zeros)
	}
	if m.n > graph.MaxNodes {
		return m, "", fmt.Errorf("%s vertices are too many", job.Count(m.n))
	}
	bits = line[end:]
	if len(bits) != m.size() {
		return m, "", fmt.Errorf("the edges of %s vertices take %s characters, but there are %s", job.Count(m.n), job.Count(m.size()), job.Count(len(bits)))
	}
	return m, bits, nil
}

// graph returns the graph with a move for each edge, in both directions if it is undirected.
func (m matrix) graph(ctx context.Context, meter *job.Meter, bits string) (g *graph.Graph, err error) {
	moves := graph.Relation{First: make([]uint32, 1, m.n+1)}
	for v := range m.n {
		if moves.To, err = job.Grow(ctx, moves.To, m.n); err != nil {
			return nil, err
		}
		for w := range m.n {
			index, bit := m.locate(v, w)
			if (m.directed || v != w) && (bits[index]-zeros)&bit != 0 {
				moves.To = append(moves.To, graph.Node(w))
			}
		}
		if int64(len(moves.To)) > graph.MaxMoves {
			return nil, errors.New("a graph has too many moves")
		}
		moves.First = append(moves.First, uint32(len(moves.To)))
		if err := meter.Work(0, m.n); err != nil {
			return nil, err
		}
	}
	if err := meter.Add(1); err != nil {
		return nil, err
	}
	return graph.FromRows(ctx, graph.Numbered(m.n), moves)
}

// write writes one graph. Its positions become numbers as in [codec.Numbering].
func (m matrix) write(ctx context.Context, w *bufio.Writer, c codec.Contents) error {
	g := c.Graph
	if !g.Impartial() {
		return errors.New("this format cannot say whose each move is: write a partizan graph as .csv")
	}
	m.n = g.Len()
	if err := job.Reserve(ctx, m.size(), 1); err != nil {
		return err
	}
	bits := make([]byte, m.size())
	number := codec.Numbering(g)
	err := codec.EachMove(ctx, g, func(e codec.Entry) error {
		if !m.directed && (e.From == e.To || !slices.Contains(g.Relation(graph.Left).From(e.To), e.From)) {
			return fmt.Errorf("the move from %.60v to %.60v is a loop or goes only one way, so graph6 cannot hold it: use .d6", g.Position(e.From), g.Position(e.To))
		}
		index, bit := m.locate(number(e.From), number(e.To))
		bits[index] |= bit
		return nil
	})
	if err != nil {
		return err
	}
	if m.directed {
		_ = w.WriteByte('&')
	}
	digits := 1
	if m.n >= 63<<12 {
		_, _ = w.WriteString("~~")
		digits = 6
	} else if m.n >= 63 {
		_ = w.WriteByte('~')
		digits = 3
	}
	for i := digits - 1; i >= 0; i-- {
		_ = w.WriteByte(zeros + byte(m.n>>(6*i)&63))
	}
	for _, b := range bits {
		_ = w.WriteByte(zeros + b)
	}
	return w.WriteByte('\n')
}
