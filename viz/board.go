package viz

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"unicode/utf8"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/viz/internal/board"
	"hypergame/viz/internal/sheet"
)

// The natural sizes of a board's parts.
const (
	squareSide = 22
	stickPitch = 8  // from one stick of a heap to the next
	plusWidth  = 24 // of the sign between two boards, with the space around it
)

var pieceFont = sheet.Font{Size: 11, Bold: true}

// Board draws the boards of a sum, one for each part, with plus signs between them.
//
// A board is a list of rows. In a row '.' is an empty square and '#' a filled one, 'x' and
// 't' are Left's pieces, 'o' and 'f' are Right's, '─' is a line, and any other character
// stands for itself. A row of nothing but '|', or an empty row, is a heap.
//
// The diagrams are nil, or have an entry for each board. One that is not nil is the graph
// on which that part is played.
func Board(ctx context.Context, boards [][]string, diagrams []*graph.Diagram, o Options) (*Figure, error) {
	if err := o.checkNoAxes("a board"); err != nil {
		return nil, err
	}
	if len(boards) == 0 {
		return nil, errors.New("there is no board to draw")
	}
	if n := board.Squares(boards); n > board.MaxSquares {
		return nil, fmt.Errorf("a board of %s is too large to draw: the limit is %s", count(n, "square"), job.Count(board.MaxSquares))
	}
	parts := make([]boardPart, len(boards))
	var keys []key
	for i, rows := range boards {
		d := board.DiagramOf(boards, diagrams, i)
		if d == nil {
			parts[i] = rowsPart(slices.Clone(rows))
			continue
		}
		var err error
		parts[i], err = diagramPart(ctx, d, rows[0])
		if err != nil {
			return nil, err
		}
		for _, k := range diagramKeys(d, rows[0]) {
			if !slices.ContainsFunc(keys, func(old key) bool { return old.name == k.name }) {
				keys = append(keys, k)
			}
		}
	}
	sum := sumOfParts(parts, o.width(7*vg.Inch)-2*margin)
	pic := picture{size: sum.size, maxScale: 2.5}
	if o.Width == 0 && o.Height == 0 { // so that panels have squares of one size, where they fit
		pic.maxScale = 1.05
	}
	size := pic.pageSize(ctx, o, max(vg.Inch, minPageWidth(o.Title, keys)), func(p *page) { p.legend(keys) })
	fill := func(p *page, _ scene) error {
		p.legend(keys)
		return pic.draw(p, func() { sum.draw(p) })
	}
	description := "a board"
	if len(boards) > 1 {
		description = "a sum of " + count(len(boards), "board")
	}
	return newFigure(ctx, scene{Options: o, size: size, noAxes: "a board", fill: fill}, "%s", description)
}

// A boardPart is a drawing at its natural size, with its lower left corner at the origin.
type boardPart struct {
	size vg.Point
	draw func(p *page)
}

// drawAt draws the part with the middle of its left side at a point.
func (b boardPart) drawAt(p *page, left vg.Point) {
	p.Push()
	defer p.Pop()
	p.Translate(left.Sub(xy(0, b.size.Y/2)))
	b.draw(p)
}

// sumOfParts sets parts in lines, as in a formula. A line is broken before a plus sign where
// it would pass the width, or for very many parts the side of a square of their area.
func sumOfParts(parts []boardPart, width vg.Length) boardPart {
	const lineGap = 10
	plus := boardPart{size: xy(plusWidth, 0), draw: func(p *page) { p.Text("+", pieceFont.Style(ink), xy(plusWidth/2, 0)) }}
	var area vg.Length
	for _, part := range parts {
		area += (part.size.X + plusWidth) * (part.size.Y + lineGap)
	}
	type line struct {
		items []boardPart
		size  vg.Point
	}
	lines := []line{{items: parts[:1:1], size: parts[0].size}}
	for _, part := range parts[1:] {
		reach := lines[len(lines)-1].size.X + plusWidth + part.size.X
		if reach > width && reach*reach > area {
			lines = append(lines, line{})
		}
		l := &lines[len(lines)-1]
		l.items = append(l.items, plus, part)
		l.size = xy(l.size.X+plusWidth+part.size.X, max(l.size.Y, part.size.Y))
	}
	size := xy(0, -lineGap)
	for _, l := range lines {
		size = xy(max(size.X, l.size.X), size.Y+lineGap+l.size.Y)
	}
	return boardPart{size: size, draw: func(p *page) {
		top := size.Y
		for _, l := range lines {
			at := xy((size.X-l.size.X)/2, top-l.size.Y/2)
			for _, item := range l.items {
				item.drawAt(p, at)
				at.X += item.size.X
			}
			top -= l.size.Y + lineGap
		}
	}}
}

// rowsPart returns a board of squares and heaps.
func rowsPart(rows []string) boardPart {
	size := xy(stickPitch, squareSide*vg.Length(max(len(rows), 1)))
	for _, row := range rows {
		width := squareSide * vg.Length(utf8.RuneCountInString(row))
		if board.IsHeap(row) {
			width = stickPitch*vg.Length(min(len(row), board.MaxSticks)) + labelFont.Width(board.HeapCount(len(row)))
		}
		size.X = max(size.X, width)
	}
	return boardPart{size: size, draw: func(p *page) {
		for i, row := range rows {
			y := size.Y - squareSide*(vg.Length(i)+0.5)
			if board.IsHeap(row) {
				p.drawHeap(len(row), y)
				continue
			}
			for j, piece := range []rune(row) {
				p.drawSquare(piece, xy(squareSide*(vg.Length(j)+0.5), y))
			}
		}
	}}
}

// drawHeap draws a row of sticks at a height, and then their number.
func (p *page) drawHeap(size int, y vg.Length) {
	sticks := vg.Length(min(size, board.MaxSticks))
	for i := vg.Length(0); i < sticks; i++ {
		p.fill(wood, rounded(centred(xy(stickPitch*(i+0.5), y), xy(4, squareSide-4)), 1.8))
	}
	p.write(board.HeapCount(size), labelFont, ink, xy(stickPitch*sticks, y), text.XLeft, text.YCenter)
}

// drawSquare draws a square of a board with its piece. Left's pieces are solid and Right's
// hollow, so that they differ in grey.
func (p *page) drawSquare(piece rune, centre vg.Point) {
	square := centred(centre, xy(squareSide, squareSide)).Path()
	ground := parchment
	if piece == '#' {
		ground = slate
	}
	p.fill(ground, square)
	p.stroke(stroke{color: mix(parchment, ink, 0.45), width: 0.6}, square)

	letter := strings.NewReplacer("t", "T", "f", "F").Replace(string(piece))
	token := func(fill, outline, letterColor color.RGBA) {
		const diameter = squareSide - 6
		disc := rounded(centred(centre, xy(diameter, diameter)), diameter/2)
		p.fill(fill, disc)
		p.stroke(stroke{color: outline, width: 1.3}, disc)
		if piece == 't' || piece == 'f' {
			p.Text(letter, pieceFont.Style(letterColor), centre)
		}
	}
	switch piece {
	case '.', ' ', '#':
	case 'x', 't':
		token(blue, blue, white)
	case 'o', 'f':
		token(white, vermilion, vermilion)
	case '─':
		p.fill(ink, centred(centre, xy(squareSide, 2)).Path())
	default:
		p.Text(letter, shrunk(pieceFont, letter, squareSide-2).Style(ink), centre)
	}
}
