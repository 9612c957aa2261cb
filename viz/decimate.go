package viz

import (
	"errors"
	"image"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"hypergame/viz/internal/sheet"
)

// vectorBudget is how many more vertices and markers a panel may draw as vector graphics, after
// merging those on one pixel. A curve that needs more is drawn into an image instead, which
// bounds the size of every format.
type vectorBudget struct {
	vertices, glyphs int
	image            *image.Paletted // transparent but for those curves
	corner           vg.Point        // its top left
	pixel            vg.Length       // the side of its pixels
}

var fullBudget = vectorBudget{vertices: 16_000, glyphs: 3_000}

var errDense = errors.New("too dense for vector graphics")

// curve adds the plotters of a line and its markers, in time linear in its points.
func (n *panel) curve(c *Curve, line stroke, mark draw.GlyphStyle) (err error) {
	var pieces []plotter.XYs
	var marked plotter.XYs
	if line.width > 0 {
		pieces, err = n.decimate(c, n.vertices)
	}
	if err == nil && mark.Shape != nil {
		marked, err = n.distinctPoints(c)
	}
	if errors.Is(err, errDense) {
		return n.rasterize(c, line.color)
	}
	for _, piece := range pieces {
		n.vertices -= len(piece)
		if len(piece) > 1 {
			n.add(lines, &plotter.Line{XYs: piece, LineStyle: line.style()})
		} else if mark.Shape == nil { // a lone point of a line would be invisible
			n.add(lines, &plotter.Scatter{XYs: piece, GlyphStyle: draw.GlyphStyle{Color: line.color, Radius: line.width, Shape: draw.CircleGlyph{}}})
		}
	}
	n.glyphs -= len(marked)
	// The more markers, the smaller each.
	mark.Radius = vg.Length(min(markerRadius, max(0.9, 26/math.Sqrt(float64(len(marked)+1)))))
	n.add(lines, &plotter.Scatter{XYs: marked, GlyphStyle: mark})
	return err
}

// line is [panel.curve] without markers.
func (n *panel) line(c *Curve, s stroke) error { return n.curve(c, s, draw.GlyphStyle{}) }

// raiseZeros raises zeros to the foot of a logarithmic axis, where they have a place.
func (n *panel) raiseZeros(ys []float64) {
	for i, y := range ys {
		if y <= 0 && n.y.log {
			ys[i], _ = n.y.visibleRange()
		}
	}
}

// A vertex is a point of the data, with its place on the page.
type vertex struct {
	plotter.XY
	at vg.Point
}

// eachVertex calls f with each point that has a place, and whether the point before had
// one too. It adds the corners of steps, which gonum would clip wrongly.
func (n *panel) eachVertex(c *Curve, f func(v vertex, continues bool) error) error {
	continues := false
	for i := range c.Y {
		x, y := c.point(i)
		shown := n.x.shows(x) && n.y.shows(y)
		if continues && c.Style == StepStyle && n.x.shows(x) {
			if err := f(vertex{plotter.XY{X: x, Y: c.Y[i-1]}, n.at(x, c.Y[i-1])}, true); err != nil {
				return err
			}
		}
		if shown {
			if err := f(vertex{plotter.XY{X: x, Y: y}, n.at(x, y)}, continues); err != nil {
				return err
			}
		}
		continues = shown
		if err := n.meter.Add(1); err != nil {
			return err
		}
	}
	return nil
}

// decimate returns the unbroken pieces of a line, within a budget of vertices. Of
// successive points in one column of pixels it keeps the first, the extremes and the
// last, which cover the same pixels as all of them.
func (n *panel) decimate(c *Curve, budget int) (pieces []plotter.XYs, err error) {
	var first, low, high, last vertex
	column := func(v vertex) int { return int(min(max(v.at.X, n.area.Min.X-2), n.area.Max.X+2) / (1.5 * sheet.Pixel)) }
	// flush adds the vertices of the column that has just ended.
	flush := func() {
		if len(pieces) == 0 {
			return
		}
		if first.at.Y > last.at.Y { // a falling line meets its highest point first
			low, high = high, low
		}
		kept := slices.Compact([]plotter.XY{first.XY, low.XY, high.XY, last.XY})
		if len(kept) > 2 && math.Abs(float64(high.at.Y-low.at.Y)) < float64(sheet.Pixel) {
			kept = []plotter.XY{first.XY, last.XY}
		}
		pieces[len(pieces)-1] = append(pieces[len(pieces)-1], kept...)
		budget -= len(kept)
	}
	err = n.eachVertex(c, func(v vertex, continues bool) error {
		if !continues || column(v) != column(first) {
			flush()
			if budget < 0 {
				return errDense
			}
			first = v
			low = v
			high = v
		}
		if !continues {
			pieces = append(pieces, nil)
		}
		last = v
		if v.at.Y < low.at.Y {
			low = v
		} else if v.at.Y > high.at.Y {
			high = v
		}
		return nil
	})
	flush()
	return pieces, err
}

// distinctPoints returns one point of the curve for each pixel that has any, or errDense if
// those pass the budget of markers.
func (n *panel) distinctPoints(c *Curve) (points plotter.XYs, err error) {
	budget := n.glyphs
	area := n.canvas(n.area)
	if len(c.Y) > 10*fullBudget.glyphs { // they run together anyway
		budget /= 10
	}
	seen := map[[2]int32]bool{}
	err = n.eachVertex(c, func(v vertex, _ bool) error {
		pixel := [2]int32{int32(v.at.X / sheet.Pixel), int32(v.at.Y / sheet.Pixel)}
		if area.Contains(v.at) && !seen[pixel] {
			if len(points) >= budget {
				return errDense
			}
			seen[pixel] = true
			points = append(points, v.XY)
		}
		return nil
	})
	return points, err
}
