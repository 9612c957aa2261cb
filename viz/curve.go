package viz

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"hypergame/games/job"
	"hypergame/viz/internal/sheet"
)

// A Series is a list of points. Those that are not finite, or not positive on a
// logarithmic axis, are left out and break a line; the figure says how many.
type Series struct {
	Name string    // for the legend; "win", "lose" and "draw" get those colours
	X, Y []float64 // a nil X means 0, 1, 2, …
}

func (s *Series) point(i int) (x, y float64) {
	if s.X == nil {
		return float64(i), s.Y[i]
	}
	return s.X[i], s.Y[i]
}

// A Curve is a series, and how to draw it.
type Curve struct {
	Series
	Style        Style
	Color        color.Color // nil takes the next of the palette
	Below, Above []float64   // nil, or how far each point's error reaches
}

// A Style is a way to draw a series.
type Style uint8

// The styles. All but the last show errors as bars.
const (
	LineStyle Style = iota
	PointStyle
	DashedStyle
	StepStyle // each value lasts until the next
	BarStyle
	BandStyle // a line within the band of its errors
)

// Lines joins the points of each series, in their order.
func Lines(ctx context.Context, series []Series, o Options) (*Figure, error) {
	return Plot(ctx, styled(series, LineStyle), o)
}

func styled(series []Series, style Style) []Curve {
	curves := make([]Curve, len(series))
	for i, s := range series {
		curves[i] = Curve{Series: s, Style: style}
	}
	return curves
}

// Plot draws curves on one pair of axes. They differ in grey too, by their markers
// or their dashes.
func Plot(ctx context.Context, curves []Curve, o Options) (*Figure, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	s := scene{Options: o}
	x := axis{log: o.LogX}
	y := axis{log: o.LogY}
	total, shown := 0, 0
	for i, c := range curves {
		c, err := c.clone(ctx, i)
		if err != nil {
			return nil, err
		}
		for j := range c.Y {
			if u, v := c.point(j); x.shows(u) && y.shows(v) {
				shown++
			}
		}
		total += len(c.Y)
		s.reserve(c.Color, c.Name)
		s.layers = append(s.layers, c.layer)
	}
	return newFigure(ctx, s, "%s, %s%s", count(len(curves), "series"), count(shown, "point"), leftOut(total-shown))
}

// clone checks and copies the i-th curve.
func (c Curve) clone(ctx context.Context, i int) (Curve, error) {
	name := "series " + cmp.Or(fmt.Sprintf("%.60s", sheet.Plain(c.Name)), fmt.Sprint(i+1))
	negative := func(e float64) bool { return e < 0 }
	switch {
	case c.X != nil && len(c.X) != len(c.Y):
		return c, fmt.Errorf("%s has %s but %s", name, count(len(c.X), "x value"), count(len(c.Y), "y value"))
	case c.Style > BandStyle:
		return c, fmt.Errorf("%d is not a style", c.Style)
	case len(c.Below) != len(c.Above):
		return c, fmt.Errorf("%s has %s below but %d above", name, count(len(c.Below), "error"), len(c.Above))
	case (c.Below != nil || c.Style == BandStyle) && len(c.Below) != len(c.Y):
		return c, fmt.Errorf("%s has %s but %s", name, count(len(c.Y), "y value"), count(len(c.Below), "error"))
	case slices.ContainsFunc(c.Below, negative) || slices.ContainsFunc(c.Above, negative):
		return c, fmt.Errorf("%s has a negative error: an error is a distance from its point", name)
	}
	if err := job.Reserve(ctx, len(c.X)+len(c.Y)+2*len(c.Below), 8); err != nil {
		return c, err
	}
	c.X = slices.Clone(c.X)
	c.Y = slices.Clone(c.Y)
	c.Below = slices.Clone(c.Below)
	c.Above = slices.Clone(c.Above)
	if c.Color != nil {
		c.Color = opaque(c.Color)
	}
	return c, nil
}

const markerRadius = 2.3

// layer is the curve's [layer]. It takes the next colour, and a marker or a dash pattern.
func (c Curve) layer(n *panel) error {
	rough, err := n.includeCurve(&c)
	if err != nil {
		return err
	}
	if c.Style == BarStyle {
		c.barLayer(n, c.spacing(&n.x))
		return nil
	}
	const few = 40 // points of a line that are marked
	line := stroke{color: n.color(c.Color, c.Name, lineColors), width: 1.4}
	mark := draw.GlyphStyle{Color: line.color, Radius: markerRadius}
	switch {
	case c.Style == PointStyle:
		line.width = 0
		mark.Shape = n.glyph()
	case c.Style == DashedStyle:
		line.dash = n.dash(longDashes...)
	case rough: // dashes would turn it into noise
		line.width = 0.9
	case c.Style == LineStyle && len(c.Y) <= few:
		mark.Shape = n.glyph()
	default:
		line.dash = n.dash()
	}
	samples := []plot.Thumbnailer{&plotter.Line{LineStyle: line.style()}, &plotter.Scatter{GlyphStyle: mark}}
	if c.Style == BandStyle {
		n.fills++
		samples = slices.Insert(samples, 0, plot.Thumbnailer(&plotter.Polygon{Color: tint(line.color)}))
	}
	n.keys = append(n.keys, key{name: c.Name, sample: func(p *page, r vg.Rectangle) {
		if line.width == 0 { // a lone marker stands next to its name
			r.Min.X += 12
		}
		thumbnail(c.Name, samples...).sample(p, r)
	}})
	n.later(func() error { return cmp.Or(n.addErrors(&c, 0, line.color), n.curve(&c, line, mark)) })
	return nil
}

// includeCurve widens the axes to a curve, and reports whether it swings across its range
// very often. The vertical axis takes only what the horizontal limits leave in sight.
func (n *panel) includeCurve(c *Curve) (rough bool, err error) {
	lo := math.Inf(1)
	hi := math.Inf(-1)
	last := math.NaN() // the y before
	travel := 0.0      // the total rise and fall
	lastSide := 0
	joined := c.Style != PointStyle && c.Style != BarStyle
	n.afterGather = append(n.afterGather, func() { n.countOutside(c) })
	for i := range c.Y {
		x, y := c.point(i)
		switch {
		case n.x.shows(x) && n.y.shows(y):
			n.shown++
			n.x.include(x)
			side := n.x.side(x)
			if side == 0 {
				n.y.include(y)
				if c.Below != nil {
					n.includeError(y, c.Below[i], c.Above[i])
				}
			}
			if !math.IsNaN(last) {
				travel += math.Abs(y - last)
				if joined && side != lastSide { // the line crosses a limit
					n.y.include(last)
					n.y.include(y)
				}
			}
			lo = min(lo, y)
			hi = max(hi, y)
			last = y
			lastSide = side
		case math.IsNaN(x) || math.IsNaN(y) || math.IsInf(x, 0) || math.IsInf(y, 0):
			n.notFinite++
		default:
			n.notPositive++
		}
		if err := n.meter.Add(1); err != nil {
			return false, err
		}
	}
	return travel > 40*(hi-lo), nil
}
