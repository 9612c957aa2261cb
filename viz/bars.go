package viz

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"hypergame/viz/internal/sheet"
)

// A bar is a rectangle in the units of the data.
type bar struct{ left, right, bottom, top float64 }

// includeBar widens the axes to a bar that stands on 0.
func (n *panel) includeBar(left, right, height float64) {
	whole := n.x.integral // the edges of a bar are not data
	n.x.include(left)
	n.x.include(right)
	n.x.integral = whole
	n.y.hasBars = true
	if n.x.side(left) > 0 || n.x.side(right) < 0 {
		return
	}
	n.y.include(0)
	n.y.include(height)
	if n.y.log && height > 0 { // so that the least has some height
		n.y.min = min(n.y.min, max(0.6*height, math.SmallestNonzeroFloat64))
	}
}

// barOutline keeps a pale bar in sight.
func barOutline(fill color.RGBA) stroke { return stroke{color: mix(fill, ink, 0.3), width: 0.4} }

// mergeBars returns the rectangles of some bars within the area, indexed by the column of pixels
// in which they begin. Bars that share a column are merged, and none is too small to see.
func (n *panel) mergeBars(bars []bar) ([]vg.Rectangle, error) {
	const least = 2 * sheet.Pixel
	columns := make([]vg.Rectangle, int(n.area.Max.X/sheet.Pixel)+2)
	for _, b := range bars {
		if err := n.meter.Add(1); err != nil {
			return nil, err
		}
		r := box(n.atX(b.left), n.atY(b.bottom), n.atX(b.right), n.atY(b.top))
		outside := r.Max.X < n.area.Min.X || r.Min.X > n.area.Max.X || r.Max.Y < n.area.Min.Y || r.Min.Y > n.area.Max.Y
		if outside || b.top == b.bottom {
			continue
		}
		r = box(max(r.Min.X, n.area.Min.X), max(r.Min.Y, n.area.Min.Y), min(r.Max.X, n.area.Max.X), min(r.Max.Y, n.area.Max.Y))
		if n.atY(b.top) < n.atY(b.bottom) { // it hangs down
			r.Min.Y = min(r.Min.Y, r.Max.Y-least)
		} else {
			r.Max.Y = max(r.Max.Y, r.Min.Y+least)
		}
		column := int(r.Min.X / sheet.Pixel)
		if r.Size().X < 2 { // thin gaps would only shimmer, so widen it to whole pixels
			right := r.Min.X + max(1.25*r.Size().X, least)
			r.Max.X = vg.Length(math.Ceil(float64(right/sheet.Pixel))) * sheet.Pixel
			r.Min.X = vg.Length(column) * sheet.Pixel
		}
		if old := columns[column]; old != (vg.Rectangle{}) {
			r = box(min(r.Min.X, old.Min.X), min(r.Min.Y, old.Min.Y), max(r.Max.X, old.Max.X), max(r.Max.Y, old.Max.Y))
		}
		columns[column] = r
	}
	return columns, nil
}

// addBars adds the plotters of some bars.
func (n *panel) addBars(d depth, bars []bar, fill color.RGBA, outline stroke) error {
	if len(bars) == 0 {
		return nil
	}
	columns, err := n.mergeBars(bars)
	if err != nil {
		return err
	}
	size := n.area.Size()
	height := func(y vg.Length) float64 { return n.y.value(float64((y - n.area.Min.Y) / size.Y)) }
	for _, r := range columns {
		if r == (vg.Rectangle{}) {
			continue
		}
		// A chart of gonum's has its bars one unit apart, so each bar is a chart, on
		// top of one that is not drawn.
		chart := &plotter.BarChart{Values: plotter.Values{height(r.Max.Y) - height(r.Min.Y)}, Width: r.Size().X, Color: fill}
		chart.StackOn(&plotter.BarChart{Values: plotter.Values{height(r.Min.Y)}})
		chart.XMin = n.x.value(0.5)
		chart.Offset = middle(r).X - n.atX(chart.XMin)
		if r.Size().X > 3.5 {
			chart.LineStyle = outline.style()
		}
		n.add(d, chart)
	}
	return nil
}

// spacing returns the least distance between the curve's places on an axis.
func (c Curve) spacing(a *axis) float64 {
	var xs []float64
	for i := range c.Y {
		if x, _ := c.point(i); a.shows(x) {
			xs = append(xs, x)
		}
	}
	slices.Sort(xs)
	xs = slices.Compact(xs)
	spacing := 1.0
	for i := 1; i < len(xs); i++ {
		if i == 1 || xs[i]-xs[i-1] < spacing {
			spacing = min(xs[i]-xs[i-1], math.MaxFloat64)
		}
	}
	return spacing
}

// unitBars is the layer of a curve in [BarStyle] whose bars are one unit apart, whichever of
// them are present.
func (c Curve) unitBars(n *panel) error {
	if _, err := n.includeCurve(&c); err != nil {
		return err
	}
	c.barLayer(n, 1)
	return nil
}

// barLayer stands the curve's bars beside those of the panel's other curves.
func (c Curve) barLayer(n *panel, spacing float64) {
	fill := n.color(c.Color, c.Name, barColors)
	place := n.barSeries
	n.barSeries++
	n.fills++
	n.keys = append(n.keys, swatch(c.Name, fill))
	for i := range c.Y {
		if x, y := c.point(i); n.x.shows(x) && n.y.shows(y) {
			n.includeBar(x-spacing/2, x+spacing/2, y)
		}
	}
	n.later(func() error {
		// A lone bar does not fill its panel.
		width := min(0.82*spacing/float64(n.barSeries), 0.12*n.x.max-0.12*n.x.min)
		offset := width * (float64(place) - float64(n.barSeries-1)/2)
		var bars []bar
		for i := range c.Y {
			if x, y := c.point(i); n.x.shows(x) && n.y.shows(y) {
				bars = append(bars, bar{x + offset - width/2, x + offset + width/2, 0, y})
			}
		}
		if err := n.addBars(areas, bars, fill, barOutline(fill)); err != nil {
			return err
		}
		if grey(fill) < 60 { // the errors must show against the bars, and against the page
			return n.addErrors(&c, offset, mix(ink, white, 0.5))
		}
		return n.addErrors(&c, offset, ink)
	})
}
