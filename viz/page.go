package viz

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"hypergame/games/job"
	"hypergame/viz/internal/sheet"
)

var (
	titleFont = sheet.Font{Size: 11.5, Bold: true}
	labelFont = sheet.Font{Size: 10}
	smallFont = sheet.Font{Size: 9}
	noteFont  = sheet.Font{Size: 8}
)

const (
	defaultWidth, defaultHeight = 6 * vg.Inch, 3.75 * vg.Inch
	margin                      = vg.Length(7)
)

var errCramped = errors.New("the figure is too small for its labels: give it a larger width or height")

// A page is a sheet, or a part of one, being filled from its edges inwards.
type page struct {
	*sheet.Sheet
	room  vg.Rectangle // what is still free
	meter *job.Meter
}

// newPage returns a blank page. The size is a default for each side.
func newPage(ctx context.Context, o Options, size vg.Point) *page {
	w, h := o.pageSize(size)
	return &page{Sheet: sheet.New(w, h), room: box(margin, margin, w-margin, h-margin), meter: job.Start(ctx, "plotting", "points")}
}

// chartHeight shrinks more slowly than the width, since the text keeps its size.
func chartHeight(width vg.Length) vg.Length {
	return defaultHeight * vg.Length(math.Sqrt(float64(width/defaultWidth)))
}

// checkLabels returns an error if the text that has been drawn cannot all be read.
func (p *page) checkLabels() error {
	first, second := p.Collision()
	switch {
	case second != "":
		return fmt.Errorf("%w (%.40q would overlap %.40q)", errCramped, sheet.Plain(first), sheet.Plain(second))
	case first != "":
		return fmt.Errorf("%w (%.40q would pass the edge)", errCramped, sheet.Plain(first))
	}
	return nil
}

// part returns a page for some of the room.
func (p *page) part(room vg.Rectangle) *page { return &page{p.Sheet, room, p.meter} }

func (p *page) canvas(r vg.Rectangle) draw.Canvas { return draw.Canvas{Canvas: p.Sheet, Rectangle: r} }

// heading sets a centred text at the top of the room.
func (p *page) heading(s string, f sheet.Font) {
	s = f.Wrap(s, p.room.Size().X, 3)
	if s != "" {
		p.write(s, f, ink, xy(middle(p.room).X, p.room.Max.Y), text.XCenter, text.YTop)
		p.room.Max.Y -= f.Height(s) + 5
	}
}

// footnote sets remarks at the bottom of the room. Empty ones are skipped.
func (p *page) footnote(remarks ...string) {
	s := strings.Join(strings.Fields(strings.Join(remarks, " ")), " ")
	s = noteFont.Wrap(s, p.room.Size().X, 8)
	if s != "" {
		p.write(s, noteFont, slate, xy(middle(p.room).X, p.room.Min.Y), text.XCenter, text.YBottom)
		p.room.Min.Y += noteFont.Height(s) + 4
	}
}

// A stroke is the style of a line.
type stroke struct {
	color color.RGBA
	width vg.Length
	dash  []vg.Length
}

func (s stroke) style() draw.LineStyle {
	return draw.LineStyle{Color: s.color, Width: s.width, Dashes: s.dash}
}

var (
	dashed = []vg.Length{4, 2.2}
	dotted = []vg.Length{1.2, 1.8}
)

func (p *page) stroke(s stroke, path vg.Path) {
	new(p.canvas(p.room)).SetLineStyle(s.style())
	p.Stroke(path)
}

func (p *page) fill(c color.RGBA, path vg.Path) {
	p.SetColor(c)
	p.Fill(path)
}

// write draws a text with the given alignment to a point.
func (p *page) write(s string, f sheet.Font, c color.RGBA, at vg.Point, x text.XAlignment, y text.YAlignment) {
	style := f.Style(c)
	style.XAlign, style.YAlign = x, y
	p.Text(s, style, at)
}

// shrunk returns a font that is no larger than f, and in which a text fits a width.
func shrunk(f sheet.Font, s string, width vg.Length) sheet.Font {
	f.Size = min(f.Size, f.Size*width/max(f.Width(s), 1))
	return f
}
