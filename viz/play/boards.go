package play

import (
	"context"
	"fmt"
	"html"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/viz/internal/board"
	"hypergame/viz/internal/widget"
)

const largeGraph = "a graph too large to draw"

// A boardStyle holds the inline styles of a board, for the script as well. They use
// only what JupyterLab's sanitiser keeps, and colours that suit any theme.
type boardStyle struct {
	Table, Row, Square, Stick, Count, Plus string
	LargeGraph                             string
	Pieces                                 map[string]piece
	MaxSticks, MaxSquares                  int
}

type piece struct{ Style, Text string }

func newBoardStyle() boardStyle {
	const (
		token = "display:inline-block;width:1.3em;height:1.3em;line-height:1.3em;vertical-align:middle;font-weight:bold;"
		left  = token + "border-radius:50%;border:2px solid #0072b2;background-color:#0072b2;color:#ffffff"
		right = token + "border-radius:50%;border:2px solid #d55e00;background-color:#ffffff;color:#b34e00"
	)
	return boardStyle{
		Table:  "display:inline-table;border-collapse:collapse;vertical-align:middle;margin:0.2em;width:auto;font-size:1em;font-family:sans-serif",
		Row:    "background-color:transparent;border:none",
		Square: "width:2em;min-width:2em;height:2em;padding:0;line-height:1;text-align:center;vertical-align:middle;border:1px solid #9a9384;color:#222222;background-color:#faf6ec",
		Stick:  "display:inline-block;width:0.45em;height:1.8em;margin:0.1em 0.2em;border-radius:0.2em;vertical-align:middle;background-color:#c98a2b",
		Count:  "padding:0 0.4em;border:none;text-align:left;vertical-align:middle",
		Plus:   "margin:0 0.4em;vertical-align:middle",
		Pieces: map[string]piece{
			".": {}, " ": {},
			"#": {"display:block;width:2em;height:2em;line-height:2em;background-color:#55595f;color:#55595f", "#"},
			"─": {"display:block;width:2em;height:0.2em;line-height:0.2em;background-color:#222222", "─"},
			"x": {left, "x"}, "o": {right, "o"}, "t": {left, "T"}, "f": {right, "F"},
		},
		MaxSticks: board.MaxSticks, MaxSquares: board.MaxSquares, LargeGraph: largeGraph,
	}
}

// Boards returns static HTML for the boards of a sum, one for each part.
//
// A board is a list of rows. In a row '.' is an empty square and '#' a filled
// one, 'x' and 't' are Left's pieces, 'o' and 'f' are Right's, '─' is a line, and any other
// character stands for itself. A row of nothing but '|', or an empty row, is a
// heap. Boards of more than 2,500 squares in all are only described.
//
// If diagrams are given, there is one for each board, or nil. A board that has one
// is drawn as that graph, unless it has over 300 vertices and edges.
func Boards(boards [][]string, diagrams ...*graph.Diagram) string {
	if n := board.Squares(boards); n > board.MaxSquares {
		return "<div>" + tooLarge(n) + "</div>"
	}
	l := newBoardStyle()
	var b strings.Builder
	fmt.Fprintf(&b, `<div class="%s">`, widget.Verbatim)
	for i, rows := range boards {
		if i > 0 {
			fmt.Fprintf(&b, `<span style="%s">+</span>`, l.Plus)
		}
		if d := board.DiagramOf(boards, diagrams, i); d != nil {
			b.WriteString(staticGraph(d, rows[0]))
			continue
		}
		fmt.Fprintf(&b, `<table style="%s">`, l.Table)
		for _, row := range rows {
			fmt.Fprintf(&b, `<tr style="%s">`, l.Row)
			if board.IsHeap(row) {
				l.heap(&b, len(row))
			} else {
				l.squares(&b, row)
			}
			b.WriteString("</tr>")
		}
		b.WriteString("</table>")
	}
	return b.String() + "</div>"
}

func staticGraph(d *graph.Diagram, letters string) string {
	if !board.Drawable(d) {
		return largeGraph
	}
	arranged, _ := board.Arrange(context.Background(), d) // fails only when cancelled, and is brief at this size
	return drawing{arranged}.image(letters)
}

// Text draws what [Boards] does in plain text. It cannot draw a graph, and gives
// nothing if there is one.
func Text(boards [][]string, diagrams ...*graph.Diagram) string {
	for i := range boards {
		if board.DiagramOf(boards, diagrams, i) != nil {
			return ""
		}
	}
	if n := board.Squares(boards); n > board.MaxSquares {
		return tooLarge(n)
	}
	var parts []string
	plus := "  +  "
	for _, rows := range boards {
		var lines []string
		for _, row := range rows {
			if board.IsHeap(row) {
				lines = append(lines, row[:min(len(row), board.MaxSticks)]+board.HeapCount(len(row)))
			} else {
				lines = append(lines, strings.Join(strings.Split(row, ""), " "))
			}
		}
		parts = append(parts, strings.Join(lines, "\n"))
		if len(lines) > 1 {
			plus = "\n+\n"
		}
	}
	return strings.Join(parts, plus)
}

func tooLarge(squares int) string {
	return fmt.Sprintf("a board of %s squares, too large to draw", job.Count(squares))
}

func (l boardStyle) heap(b *strings.Builder, size int) {
	fmt.Fprintf(b, `<td style="%s">%s`, l.Count, strings.Repeat(`<span style="`+l.Stick+`"></span>`, min(size, board.MaxSticks)))
	b.WriteString(board.HeapCount(size) + "</td>")
}

func (l boardStyle) squares(b *strings.Builder, row string) {
	for _, r := range row {
		p, ok := l.Pieces[string(r)]
		if !ok {
			p.Text = string(r)
		}
		fmt.Fprintf(b, `<td style="%s"><span style="%s">%s</span></td>`, l.Square, p.Style, html.EscapeString(p.Text))
	}
}
