// Package adjlist reads and writes adjacency lists, as NetworkX has them. A row is a position
// and then its options, and # starts a comment:
//
//	2 1 0
//	1 0
//	0
package adjlist

import (
	"bufio"
	"context"
	"errors"
	"regexp"
	"strings"

	"hypergame/games/format/internal/codec"
	"hypergame/games/format/internal/label"
	"hypergame/games/graph"
	"hypergame/internal/delimited"
	"hypergame/internal/textfile"
)

func init() { codec.Register(codec.Text(read, write), "adjlist") }

// foreign matches a bare label that belongs to another layout: "2:", "->", or a dict of
// attributes. It also matches a #, at which NetworkX would end the line.
var foreign = regexp.MustCompile(`:$|^->$|^\{['}]|#`)

// read goes over the rows twice, so that the positions are in the order of their own rows.
func read(c *codec.Collector, text string) (*graph.Graph, error) {
	if c.Columns != nil || c.Action != "" {
		return nil, errors.New("an adjacency list has only positions: columns and action do not apply")
	}
	d := dialect(c.Ctx, text)
	err := eachRow(c, d, text, 1, func(_ int, positions []graph.Position) error {
		_, err := c.Position(positions[0])
		return err
	})
	if err != nil {
		return nil, err
	}
	err = eachRow(c, d, text, len(text), func(line int, positions []graph.Position) error {
		for _, option := range positions[1:] {
			if err := c.Move(line, positions[0], option, nil); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return c.Graph()
}

// dialect chooses spaces, unless the only spaces that split a row come after a comma or a semicolon.
func dialect(ctx context.Context, text string) delimited.Dialect {
	d := delimited.Dialect{Separator: delimited.Spaces, Literal: label.Size}
	s := delimited.Samples(ctx, text, d)[0]
	for _, r := range s.Rows {
		first := r.At(0).Text
		if len(r.Fields) > 1 && strings.TrimRight(first, ",;") == first {
			return s.Dialect
		}
		rest := r.Text[label.Size(r.Text):]
		if i := strings.IndexAny(rest, ",;"); i >= 0 {
			d.Separator = rune(rest[i])
		}
	}
	return d
}

// eachRow visits the first positions of each row of data, up to limit. There is at least one.
func eachRow(c *codec.Collector, d delimited.Dialect, text string, limit int, visit func(line int, positions []graph.Position) error) error {
	skip := c.Header != nil && *c.Header
	var positions []graph.Position
	for row, err := range d.Rows(c.Ctx, text) {
		switch {
		case err != nil:
		case row.Comment:
			err = c.Remark(row.Line, row.Text)
		case skip:
			skip = false
		default:
			positions, err = appendPositions(positions[:0], row, limit)
			if err == nil {
				err = visit(row.Line, positions)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func appendPositions(positions []graph.Position, row delimited.Row, limit int) ([]graph.Position, error) {
	if row.Err != nil {
		return nil, row.Err
	}
	if row.Fields[0].Text == "" {
		return nil, textfile.AtLine(row.Line, "the position is blank: fill it in, or start a remark with #")
	}
	for _, field := range row.Fields[:min(len(row.Fields), limit)] {
		if field == (delimited.Field{Text: "#"}) {
			break // the rest is a remark
		}
		if field.Text == "" {
			continue
		}
		p, err := label.ParseCell(field.Text)
		if err != nil {
			return nil, textfile.AtLine(row.Line, "%w", err)
		}
		if p.Kind() == graph.StringKind && !field.Quoted && field.Text[0] != '\'' && foreign.MatchString(field.Text) {
			return nil, textfile.AtLine(row.Line, "%.60q may be no position: a row has only a position and its options, "+
				"so remove this, or write it in single quotes if it is one", field.Text)
		}
		positions = append(positions, p)
	}
	return positions, nil
}

func write(ctx context.Context, w *bufio.Writer, g *graph.Graph) error {
	if !g.Impartial() {
		return errors.New("an adjacency list cannot say whose each move is: write a partizan graph as .csv")
	}
	p := codec.Printer{Writer: w, Graph: g, Spell: label.NewSpeller(",", " ,;#:{", nil).Label}
	_, _ = w.WriteString("# Each row has a position and then its options.\n")
	return codec.EachPosition(ctx, g, func(e codec.Entry) error {
		if err := p.Print("S", e); err != nil {
			return err
		}
		for _, option := range g.Relation(graph.Left).From(e.From) {
			if err := p.Print(" T", codec.Entry{To: option}); err != nil {
				return err
			}
		}
		return w.WriteByte('\n')
	})
}
