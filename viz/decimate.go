package viz

import (
	"errors"
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"hypergame/viz/internal/sheet"
)

// detail is how much more a panel may draw as vector graphics, after merging what
// falls on one pixel. A curve that needs more goes into an image, which bounds the
// size of every format.
type detail struct {
	vertices, glyphs int
	image            *image.Paletted // transparent but for those curves
	corner           vg.Point        // its top left
	pixel            vg.Length
}

var fullDetail = detail{vertices: 16_000, glyphs: 3_000}

var errDense = errors.New("too dense for vector graphics")

// curve adds the plotters of a line and its markers, in time linear in its points.
func (n *panel) curve(c *Curve, line stroke, mark draw.GlyphStyle) (err error) {
	var pieces []plotter.XYs
	var marked plotter.XYs
	if line.width > 0 {
		pieces, err = n.trace(c, n.vertices)
	}
	if err == nil && mark.Shape != nil {
		marked, err = n.distinct(c)
	}
	if errors.Is(err, errDense) {
		return n.rasterize(c, line.color)
	}
	for _, piece := range pieces {
		n.vertices -= len(piece)
		if len(piece) > 1 {
			n.add(lines, &plotter.Line{XYs: piece, LineStyle: line.style()})
		} else if mark.Shape == nil {
			n.add(lines, &plotter.Scatter{XYs: piece, GlyphStyle: draw.GlyphStyle{Color: line.color, Radius: line.width, Shape: draw.CircleGlyph{}}})
		}
	}
	n.glyphs -= len(marked)
	mark.Radius = vg.Length(min(markerRadius, max(0.9, 26/math.Sqrt(float64(len(marked)+1)))))
	n.add(lines, &plotter.Scatter{XYs: marked, GlyphStyle: mark})
	return err
}

// line is [panel.curve] without markers.
func (n *panel) line(c *Curve, s stroke) error { return n.curve(c, s, draw.GlyphStyle{}) }

// floor raises zeros to the foot of a logarithmic axis, where they have a place.
func (n *panel) floor(ys []float64) {
	for i, y := range ys {
		if y <= 0 && n.y.log {
			ys[i], _ = n.y.reach()
		}
	}
}

// A vertex is a point of the data, with its place on the page.
type vertex struct {
	plotter.XY
	at vg.Point
}

// visit calls f with each point that has a place, and whether the point before had
// one too. It adds the corners of steps, which gonum would clip wrongly.
func (n *panel) visit(c *Curve, f func(v vertex, continues bool) error) error {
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

// trace returns the unbroken pieces of a line, within a budget of vertices. Of
// successive points in one column of pixels it keeps the first, the extremes and the
// last, which cover the same pixels as all of them.
func (n *panel) trace(c *Curve, budget int) (pieces []plotter.XYs, err error) {
	var first, low, high, last vertex
	column := func(v vertex) int { return int(min(max(v.at.X, n.area.Min.X-2), n.area.Max.X+2) / (1.5 * sheet.Pixel)) }
	flush := func() {
		if len(pieces) == 0 {
			return
		}
		if first.at.Y > last.at.Y {
			low, high = high, low
		}
		kept := slices.Compact([]plotter.XY{first.XY, low.XY, high.XY, last.XY})
		if len(kept) > 2 && math.Abs(float64(high.at.Y-low.at.Y)) < float64(sheet.Pixel) {
			kept = []plotter.XY{first.XY, last.XY}
		}
		pieces[len(pieces)-1] = append(pieces[len(pieces)-1], kept...)
		budget -= len(kept)
	}
	err = n.visit(c, func(v vertex, continues bool) error {
		if !continues || column(v) != column(first) {
			flush()
			if budget < 0 {
				return errDense
			}
			first, low, high = v, v, v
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

// distinct returns a point for each pixel of the area that the curve meets.
func (n *panel) distinct(c *Curve) (points plotter.XYs, err error) {
	budget := n.glyphs
	area := n.canvas(n.area)
	if len(c.Y) > 10*fullDetail.glyphs { // they run together anyway
		budget /= 10
	}
	seen := map[[2]int32]bool{}
	err = n.visit(c, func(v vertex, _ bool) error {
		if pixel := [2]int32{int32(v.at.X / sheet.Pixel), int32(v.at.Y / sheet.Pixel)}; area.Contains(v.at) && !seen[pixel] {
			if len(points) >= budget {
				return errDense
			}
			seen[pixel], points = true, append(points, v.XY)
		}
		return nil
	})
	return points, err
}

// beginImage gives the panel its image, with a rim for the dots at its edges.
func (n *panel) beginImage(pixel vg.Length) {
	n.pixel = max(pixel, max(n.area.Size().X, n.area.Size().Y)/2000)
	rim := 3 * n.pixel
	n.corner = xy(n.area.Min.X-rim, n.area.Max.Y+rim)
	w := int((n.area.Size().X+2*rim)/n.pixel) + 1
	h := int((n.area.Size().Y+2*rim)/n.pixel) + 1
	n.image = image.NewPaletted(image.Rect(0, 0, w, h), color.Palette{color.Transparent})
	n.add(crowds, plotterFunc(func() {
		n.DrawImage(box(n.corner.X, n.corner.Y, n.corner.X+vg.Length(w)*n.pixel, n.corner.Y-vg.Length(h)*n.pixel), n.image)
	}))
}

// rasterize draws a curve into the panel's image.
func (n *panel) rasterize(c *Curve, ink color.RGBA) error {
	joined := c.Style != PointStyle
	pixel := sheet.Pixel
	radius := 1
	switch {
	case joined: // a line costs its length
		pixel, radius = 2*sheet.Pixel, 0
	case len(c.Y) <= 30_000:
		radius = 2
	}
	if n.image == nil {
		n.beginImage(pixel)
	}
	img := n.image
	area := n.canvas(n.area)
	if len(img.Palette) < 256 && !slices.Contains(img.Palette, color.Color(ink)) {
		img.Palette = append(img.Palette, ink)
	}
	index := uint8(1 + img.Palette[1:].Index(ink))
	place := func(at vg.Point) image.Point {
		return image.Pt(int((at.X-n.corner.X)/n.pixel), int((n.corner.Y-at.Y)/n.pixel))
	}
	var last vg.Point
	return n.visit(c, func(v vertex, continues bool) error {
		within := area.Contains(v.at)
		if within {
			disc(img, place(v.at), radius, index)
		}
		if joined && continues && within && area.Contains(last) {
			segment(img, place(last), place(v.at), index)
		} else if joined && continues {
			for _, part := range area.ClipLinesXY([]vg.Point{last, v.at}) {
				segment(img, place(part[0]), place(part[1]), index)
			}
		}
		last = v.at
		return nil
	})
}

func disc(img *image.Paletted, p image.Point, radius int, index uint8) {
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			if x*x+y*y <= radius*radius+radius/2 {
				img.SetColorIndex(p.X+x, p.Y+y, index)
			}
		}
	}
}

// segment sets the pixels from p up to q, stepping in fixed point.
func segment(img *image.Paletted, p, q image.Point, index uint8) {
	const bits = 16
	n := max(q.X-p.X, p.X-q.X, q.Y-p.Y, p.Y-q.Y, 1)
	x := p.X<<bits + 1<<(bits-1)
	y := p.Y<<bits + 1<<(bits-1)
	dx, dy := (q.X-p.X)<<bits/n, (q.Y-p.Y)<<bits/n
	pix, stride := img.Pix, img.Stride
	for range n {
		pix[y>>bits*stride+x>>bits] = index
		x, y = x+dx, y+dy
	}
}
