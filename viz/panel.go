package viz

import (
	"cmp"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A panel is a pair of axes. [page.arrange] gives it a place, where data can then
// be drawn.
type panel struct {
	x, y   axis
	weight vg.Length // its share of a row's width, if it is not alone
	aspect vg.Length // if set, the width of its data over the height

	*page
	area           vg.Rectangle
	shareX, shareY func(float64) float64
}

func (n *panel) atX(v float64) vg.Length {
	return n.area.Min.X + vg.Length(n.shareX(v))*n.area.Size().X
}

func (n *panel) atY(v float64) vg.Length {
	return n.area.Min.Y + vg.Length(n.shareY(v))*n.area.Size().Y
}

func (n *panel) at(x, y float64) vg.Point { return xy(n.atX(x), n.atY(y)) }

// plot returns the axes, with ticks and labels chosen for data of the given size.
func (n *panel) plot(size vg.Point) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Legend.TextStyle = smallFont.Style(ink)
	set := func(to *plot.Axis, a *axis, length vg.Length, horizontal bool) {
		to.Min, to.Max = 0, 1 // shares of the axis
		to.LineStyle = draw.LineStyle{Color: ink, Width: 0.6}
		to.Padding = 3
		to.Label.Text, to.Label.Padding = labelFont.Wrap(a.label, max(length, 50), 2), 4
		to.Label.TextStyle = labelFont.Style(ink)
		to.Label.TextStyle.YAlign = text.YBottom
		ticks, share := a.ticks(length, horizontal), a.mapping()
		for i, t := range ticks {
			ticks[i].Value = min(max(share(t.Value), 0), 1)
			if a.shared && !t.IsMinor() {
				to.Label.Text, ticks[i].Label = "", " "
			} else if a.upright {
				ticks[i].Label += " "
			}
		}
		to.Tick.Marker = plot.ConstantTicks(ticks)
		to.Tick.LineStyle, to.Tick.Length, to.Tick.Label = to.LineStyle, 3.5, smallFont.Style(ink)
	}
	set(&p.X, &n.x, size.X, true)
	set(&p.Y, &n.y, size.Y, false)
	p.X.Tick.Label.YAlign, p.Y.Tick.Label.XAlign = -1.1, text.XRight
	if n.x.upright {
		p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = quarterTurn, text.XRight, text.YCenter
	}
	return p
}

// inner returns what the axes leave for data within a box.
func (n *panel) inner(p *plot.Plot, outer vg.Rectangle) vg.Rectangle {
	return p.DataCanvas(draw.Canvas{Canvas: n.Sheet, Rectangle: outer}).Rectangle
}

// arrange draws the axes of a row of panels in a box, with their data at one
// height.
func (p *page) arrange(r vg.Rectangle, row ...*panel) error {
	if err := p.measure(r, row); err != nil {
		return err
	}
	for _, n := range row {
		n.drawAxes()
	}
	return nil
}

// stack arranges rows of panels down the room, each under its heading, and
// aligns their columns.
func (p *page) stack(headings []string, rows [][]*panel) error {
	const gap = 8
	height := (p.room.Size().Y + gap) / vg.Length(len(rows))
	for i, row := range rows {
		bottom := p.room.Max.Y - height
		p.heading(labelFont.Wrap(headings[i], p.room.Size().X, 1), labelFont)
		if err := p.measure(box(p.room.Min.X, min(bottom+gap, p.room.Max.Y), p.room.Max.X, p.room.Max.Y), row); err != nil {
			return err
		}
		p.room.Max.Y = bottom
	}
	for _, row := range rows {
		for _, other := range rows {
			for j, n := range row {
				n.area.Min.X, n.area.Max.X = max(n.area.Min.X, other[j].area.Min.X), min(n.area.Max.X, other[j].area.Max.X)
			}
		}
		for _, n := range row {
			if n.area.Size().X < leastArea {
				return errCramped
			}
			n.drawAxes()
		}
	}
	return nil
}

const (
	leastArea   = 8 // the shortest side of the area for data
	quarterTurn = math.Pi / 2
)

// measure finds the area of each panel in a row.
func (p *page) measure(r vg.Rectangle, row []*panel) error {
	const gap, firstAxis = 10, 40 // only the first panel has labels at its side
	var weights vg.Length
	for _, n := range row {
		weights += cmp.Or(n.weight, 1)
	}
	x, bottom, top := r.Min.X, r.Min.Y, r.Max.Y
	for _, n := range row {
		n.x.settle()
		n.y.settle()
		n.page, n.shareX, n.shareY = p, n.x.mapping(), n.y.mapping()
		width := (r.Size().X+gap-firstAxis)*cmp.Or(n.weight, 1)/weights - gap
		if n == row[0] {
			width += firstAxis
		}
		n.area = vg.Rectangle{Min: xy(x, r.Min.Y), Max: xy(x+width, r.Max.Y)}
		// Ticks depend on the area, and the area on the ticks.
		for outer, round := n.area, 0; round < 3; round++ {
			if size := n.area.Size(); !(min(size.X, size.Y) >= leastArea) {
				return errCramped
			}
			n.area = n.inner(n.plot(n.area.Size()), outer)
		}
		x, bottom, top = x+width+gap, max(bottom, n.area.Min.Y), min(top, n.area.Max.Y)
	}
	for _, n := range row {
		n.area.Min.Y, n.area.Max.Y = bottom, top
		size := n.area.Size()
		if !(min(size.X, size.Y) >= leastArea) {
			return errCramped
		}
		if n.aspect != 0 {
			spare := size.Sub(xy(min(size.X, size.Y*n.aspect), min(size.Y, size.X/n.aspect))).Scale(0.5)
			n.area = vg.Rectangle{Min: n.area.Min.Add(spare), Max: n.area.Max.Sub(spare)}
		}
	}
	return nil
}

// drawAxes finds the box in which gonum leaves just the panel's area for data.
func (n *panel) drawAxes() {
	p := n.plot(n.area.Size())
	outer := vg.Rectangle{Min: n.area.Min.Sub(xy(200, 200)), Max: n.area.Max}
	for range 8 {
		got := n.inner(p, outer)
		outer.Min, outer.Max = outer.Min.Add(n.area.Min.Sub(got.Min)), outer.Max.Add(n.area.Max.Sub(got.Max))
	}
	n.area = n.inner(p, outer) // so that data and ticks agree exactly
	p.Draw(draw.Canvas{Canvas: n.Sheet, Rectangle: outer})
}

// rules draws a faint line across the panel at each labelled height.
func (n *panel) rules() {
	var path vg.Path
	for _, t := range n.y.ticks(n.area.Size().Y, false) {
		if !t.IsMinor() {
			path = append(path, n.across(n.atY(t.Value))...)
		}
	}
	n.stroke(stroke{color: faint, width: 0.6}, path)
}

func (n *panel) across(y vg.Length) vg.Path {
	return polyline(xy(n.area.Min.X, y), xy(n.area.Max.X, y))
}

// remark writes in the middle of a panel that has nothing to show.
func (n *panel) remark(s string) { n.Text(s, labelFont.Style(slate), middle(n.area)) }
