package viz

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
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
	return &page{sheet.New(w, h), box(margin, margin, w-margin, h-margin), job.Start(ctx, "plotting", "points")}
}

// chartHeight shrinks more slowly than the width, since the text keeps its size.
func chartHeight(width vg.Length) vg.Length {
	return defaultHeight * vg.Length(math.Sqrt(float64(width/defaultWidth)))
}

// checkLabels returns an error if the text that has been drawn cannot all be read.
func (p *page) checkLabels() error {
	switch first, second := p.Collision(); {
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

// A key is an entry of a legend. Its sample is drawn in a box.
type key struct {
	name   string
	sample func(p *page, r vg.Rectangle)
}

const swatchWidth = 13

func swatch(name string, c color.RGBA) key {
	return key{name, func(p *page, r vg.Rectangle) {
		r.Min.X = r.Max.X - swatchWidth
		p.fill(c, r.Path())
		p.stroke(stroke{color: mix(c, ink, 0.3), width: 0.4}, r.Path())
	}}
}

// thumbnail is the key that gonum's plotters draw for themselves.
func thumbnail(name string, plotters ...plot.Thumbnailer) key {
	return key{name, func(p *page, r vg.Rectangle) {
		for _, t := range plotters {
			t.Thumbnail(new(p.canvas(r)))
		}
	}}
}

func lineKey(name string, s stroke) key { return thumbnail(name, &plotter.Line{LineStyle: s.style()}) }

const maxKeys = 24

// legend sets keys in centred rows at the top of the room, where no data can be.
func (p *page) legend(keys []key) {
	const sample, gap = 20, 11
	keys = slices.DeleteFunc(slices.Clone(keys), func(k key) bool { return k.name == "" })
	if len(keys) > maxKeys {
		keys = append(keys[:maxKeys-1], key{fmt.Sprintf("and %s more", job.Count(len(keys)-maxKeys+1)), func(*page, vg.Rectangle) {}})
	}
	room := p.room.Size().X
	name := func(k key) string { return smallFont.Wrap(k.name, room-sample-4, 3) }
	width := func(k key) vg.Length { return sample + 4 + smallFont.Width(name(k)) }
	for len(keys) > 0 {
		n := 1
		total := width(keys[0])
		for ; n < len(keys) && total+gap+width(keys[n]) <= room; n++ {
			total += gap + width(keys[n])
		}
		var leading vg.Length
		for _, k := range keys[:n] {
			leading = max(leading, smallFont.Height(name(k))+2.2)
		}
		x := middle(p.room).X - total/2
		y := p.room.Max.Y - leading/2
		for _, k := range keys[:n] {
			k.sample(p, box(x, y-4, x+sample, y+4))
			p.write(name(k), smallFont, ink, xy(x+sample+4, y), text.XLeft, text.YCenter)
			x += width(k) + gap
		}
		p.room.Max.Y -= leading
		keys = keys[n:]
		if len(keys) == 0 {
			p.room.Max.Y -= 5
		}
	}
}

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

func (p *page) write(s string, f sheet.Font, c color.RGBA, at vg.Point, x text.XAlignment, y text.YAlignment) {
	style := f.Style(c)
	style.XAlign, style.YAlign = x, y
	p.Text(s, style, at)
}

func xy(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

func box(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: xy(min(x0, x1), min(y0, y1)), Max: xy(max(x0, x1), max(y0, y1))}
}

// centred returns the box of a given size around a point.
func centred(centre, size vg.Point) vg.Rectangle {
	return vg.Rectangle{Min: centre.Sub(size.Scale(0.5)), Max: centre.Add(size.Scale(0.5))}
}

// shrunk returns a font that is no larger than f, and in which a text fits a width.
func shrunk(f sheet.Font, s string, width vg.Length) sheet.Font {
	f.Size = min(f.Size, f.Size*width/max(f.Width(s), 1))
	return f
}

func middle(r vg.Rectangle) vg.Point { return r.Min.Add(r.Max).Scale(0.5) }

func polygon(points ...vg.Point) (path vg.Path) {
	path.Move(points[0])
	for _, q := range points[1:] {
		path.Line(q)
	}
	path.Close()
	return path
}

// rounded returns the outline of a box whose corners have the given radius.
func rounded(r vg.Rectangle, radius vg.Length) (path vg.Path) {
	x0 := r.Min.X + radius
	y0 := r.Min.Y + radius
	x1 := r.Max.X - radius
	y1 := r.Max.Y - radius
	path.Move(xy(r.Max.X, y1))
	for i, centre := range []vg.Point{xy(x1, y1), xy(x0, y1), xy(x0, y0), xy(x1, y0)} {
		path.Arc(centre, radius, float64(i)*math.Pi/2, math.Pi/2)
	}
	path.Close()
	return path
}

// count writes a number with its noun, as in "1 point" or "1,200 points".
func count(n int, noun string) string {
	if n != 1 && !strings.HasSuffix(noun, "s") {
		noun += "s"
	}
	return job.Count(n) + " " + noun
}

func ceilDiv(a, b int) int { return (a-1)/b + 1 }
