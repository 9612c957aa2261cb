package viz

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
)

// tint returns the colour of an area, over which lines stay clear.
func tint(c color.RGBA) color.RGBA { return mix(c, white, 0.75) }

// knownError reports whether both errors are finite.
func knownError(below, above float64) bool { return max(below, above) <= math.MaxFloat64 }

// includeError widens the vertical axis to a point's error bar.
func (n *panel) includeError(y, below, above float64) {
	if !knownError(below, above) {
		n.noError++
		return
	}
	n.y.include(y - below)
	n.y.include(y + above)
}

// addErrors adds the error bars or the band of a curve, moved sideways by some offset.
func (n *panel) addErrors(c *Curve, offset float64, hue color.RGBA) error {
	const most = 1500 // points whose errors are drawn one by one
	bars := &plotter.YErrorBars{LineStyle: stroke{color: hue, width: 0.8}.style(), CapWidth: 4}
	var upper, lower plotter.XYs // of the band, since its last break
	closeBand := func() {
		if len(upper) == 1 { // it has no width
			n.add(lines, &plotter.Line{XYs: slices.Concat(upper, lower), LineStyle: bars.LineStyle})
		} else if len(upper) > 1 {
			slices.Reverse(lower)
			n.add(bands, &plotter.Polygon{XYs: []plotter.XYs{slices.Concat(upper, lower)}, Color: tint(hue)})
		}
		upper, lower = nil, nil
	}
	var dense []bar // too many to tell apart, so each column of pixels shows their extent
	for i := range c.Below {
		x, y := c.point(i)
		x += offset
		below, above := c.Below[i], c.Above[i]
		switch {
		case !n.x.shows(x) || !n.y.shows(y) || !knownError(below, above):
			closeBand()
		case c.Style == BandStyle && len(c.Y) <= most:
			upper = append(upper, plotter.XY{X: x, Y: y + above})
			lower = append(lower, plotter.XY{X: x, Y: y - below})
		case c.Style == BandStyle:
			next, _ := c.point(min(i+1, len(c.Y)-1))
			if !n.x.shows(next) {
				next = x
			}
			dense = append(dense, bar{x, next, y - below, y + above})
		case len(c.Y) > most:
			dense = append(dense, bar{x, x, y - below, y + above})
		case n.x.share(x) >= 0 && n.x.share(x) <= 1: // gonum clips them only above and below
			bars.XYs = append(bars.XYs, plotter.XY{X: x, Y: y})
			bars.YErrors = append(bars.YErrors, struct{ Low, High float64 }{below, above})
		}
	}
	closeBand()
	n.add(lines, bars)
	if c.Style != BandStyle {
		return n.addBars(areas, dense, tint(hue), stroke{})
	}
	return cmp.Or(n.addBars(bands, dense, tint(hue), stroke{}), n.addBandEdges(c, hue))
}

// addBandEdges outlines a band if another area may cover it.
func (n *panel) addBandEdges(c *Curve, hue color.RGBA) error {
	if n.fills < 2 {
		return nil
	}
	lower, upper := make([]float64, len(c.Y)), make([]float64, len(c.Y))
	for i, y := range c.Y {
		lower[i] = y - c.Below[i]
		upper[i] = y + c.Above[i]
	}
	edge := stroke{color: hue, width: 0.4}
	return cmp.Or(n.line(&Curve{Series: Series{X: c.X, Y: lower}}, edge), n.line(&Curve{Series: Series{X: c.X, Y: upper}}, edge))
}
