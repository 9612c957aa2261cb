package viz

import (
	"cmp"
	"errors"
	"fmt"
	"image/color"
	"math"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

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

// A page is a sheet being filled from its edges inwards.
type page struct {
	*sheet.Sheet
	room vg.Rectangle // what is still free
}

// newPage starts a figure with its title. The size is a default; if only one side
// is chosen, the other keeps it.
func newPage(o Options, w, h vg.Length) *page {
	whole := func(inches float64, otherwise vg.Length) vg.Length {
		l := cmp.Or(vg.Length(inches)*vg.Inch, min(otherwise, maxInches*vg.Inch))
		return vg.Length(math.Round(float64(l/cssPixel))) * cssPixel
	}
	w, h = whole(o.Width, w), whole(o.Height, h)
	p := &page{sheet.New(w, h), box(margin, margin, w-margin, h-margin)}
	p.heading(o.Title, titleFont)
	return p
}

// heading sets a centred text at the top of the room.
func (p *page) heading(s string, f sheet.Font) {
	if s = f.Wrap(s, p.room.Size().X, 3); s != "" {
		p.write(s, f, ink, xy(middle(p.room).X, p.room.Max.Y), text.XCenter, text.YTop)
		p.room.Max.Y -= f.Height(s) + 5
	}
}

// footnote sets remarks at the bottom of the room. Empty ones are skipped.
func (p *page) footnote(remarks ...string) {
	s := strings.Join(strings.Fields(strings.Join(remarks, " ")), " ")
	if s = noteFont.Wrap(s, p.room.Size().X, 8); s != "" {
		p.write(s, noteFont, slate, xy(middle(p.room).X, p.room.Min.Y), text.XCenter, text.YBottom)
		p.room.Min.Y += noteFont.Height(s) + 4
	}
}

// A key is an entry of a legend. Its sample is drawn in a box.
type key struct {
	name   string
	sample func(p *page, r vg.Rectangle)
}

func swatch(name string, c color.RGBA) key {
	return key{name, func(p *page, r vg.Rectangle) {
		r.Min.X = r.Max.X - 13
		p.fill(c, r.Path())
		p.stroke(stroke{color: mix(c, ink, 0.3), width: 0.4}, r.Path())
	}}
}

// legend sets keys in centred rows at the top of the room, where no data can be.
func (p *page) legend(keys []key) {
	const sample, gap, leading, most = 20, 11, 13, 24
	if len(keys) > most {
		keys = append(keys[:most-1:most-1], key{fmt.Sprintf("and %s more", job.Count(len(keys)-most+1)), func(*page, vg.Rectangle) {}})
	}
	room := p.room.Size().X
	name := func(k key) string { return smallFont.Wrap(k.name, room-sample-4, 1) }
	width := func(k key) vg.Length { return sample + 4 + smallFont.Width(name(k)) }
	for len(keys) > 0 {
		n, total := 1, width(keys[0])
		for ; n < len(keys) && total+gap+width(keys[n]) <= room; n++ {
			total += gap + width(keys[n])
		}
		x, y := middle(p.room).X-total/2, p.room.Max.Y-leading/2.0
		for _, k := range keys[:n] {
			k.sample(p, box(x, y-4, x+sample, y+4))
			p.write(name(k), smallFont, ink, xy(x+sample+4, y), text.XLeft, text.YCenter)
			x += width(k) + gap
		}
		p.room.Max.Y -= leading
		if keys = keys[n:]; len(keys) == 0 {
			p.room.Max.Y -= 5
		}
	}
}

type stroke struct {
	color color.RGBA
	width vg.Length
	dash  []vg.Length
}

var (
	dashed = []vg.Length{4, 2.2}
	dotted = []vg.Length{1.2, 1.8}
)

func (p *page) stroke(s stroke, path vg.Path) {
	p.SetColor(s.color)
	p.SetLineWidth(s.width)
	p.SetLineDash(s.dash, 0)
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

func middle(r vg.Rectangle) vg.Point { return r.Min.Add(r.Max).Scale(0.5) }

func polyline(points ...vg.Point) (path vg.Path) {
	for i, q := range points {
		if i == 0 {
			path.Move(q)
		} else {
			path.Line(q)
		}
	}
	return path
}

func polygon(points ...vg.Point) vg.Path {
	return append(polyline(points...), vg.PathComp{Type: vg.CloseComp})
}

// rounded returns the outline of a box whose corners have the given radius.
func rounded(r vg.Rectangle, radius vg.Length) (path vg.Path) {
	x0, y0, x1, y1 := r.Min.X+radius, r.Min.Y+radius, r.Max.X-radius, r.Max.Y-radius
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
