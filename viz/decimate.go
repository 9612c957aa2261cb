package viz

import (
	"errors"
	"image"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"hypergame/viz/internal/sheet"
)

// A chart that needs more than this, after merging what falls on one pixel, is
// drawn as an image. That bounds the size of every format.
const (
	maxVertices = 16_000
	maxMarkers  = 3_000
)

var errDense = errors.New("too dense for vector graphics")

// paint draws the curves, in time linear in their points. It calls under to draw
// the guides beneath them, unless they become an image, which would hide those.
func (c *chart) paint(under func()) error {
	var lines [][][]vg.Point
	var dots [][]vg.Point
	vertices, markers := maxVertices, maxMarkers
	if c.shown > 10*maxMarkers { // they run together anyway
		markers /= 10
	}
	allowed := markers
	for _, k := range c.curves {
		var line [][]vg.Point
		var marked []vg.Point
		var err error
		if c.joined {
			line, err = c.trace(k.Series, &vertices)
		}
		if err == nil && k.marker != noMarker {
			marked, err = c.distinct(k.Series, &markers)
		}
		if errors.Is(err, errDense) {
			return c.rasterize()
		} else if err != nil {
			return err
		}
		lines, dots = append(lines, line), append(dots, marked)
	}
	under()
	radius := vg.Length(min(2.3, max(0.9, 26/math.Sqrt(float64(allowed-markers+1)))))
	for i, k := range c.curves {
		var path, marks vg.Path
		for _, piece := range lines[i] {
			if len(piece) > 1 {
				path = append(path, polyline(piece...)...)
			} else if k.marker == noMarker {
				marks = append(marks, marker(0, piece[0], k.width)...)
			}
		}
		for _, at := range dots[i] {
			marks = append(marks, marker(k.marker, at, radius)...)
		}
		c.stroke(k.stroke, path)
		c.fill(k.color, marks)
	}
	if c.shown == 0 {
		c.remark("no data")
	}
	return nil
}

// visit calls f with the place of each point that has one, and whether the point
// before had one too.
func (c *chart) visit(s Series, f func(at vg.Point, continues bool) error) error {
	continues := false
	for i := range s.Y {
		x, y := s.point(i)
		shown := c.x.shows(x) && c.y.shows(y)
		if shown {
			if err := f(c.at(x, y), continues); err != nil {
				return err
			}
		}
		continues = shown
		if err := c.meter.Add(1); err != nil {
			return err
		}
	}
	return nil
}

// trace returns the unbroken pieces of a line. Of successive points in one column
// of pixels it keeps the first, the extremes and the last, which cover the same
// pixels as all of them. It spends the budget on the vertices.
func (c *chart) trace(s Series, budget *int) (pieces [][]vg.Point, err error) {
	var first, low, high, last vg.Point
	column := func(p vg.Point) int { return int(p.X / (1.5 * sheet.Pixel)) }
	flush := func() {
		if len(pieces) == 0 {
			return
		}
		if first.Y > last.Y {
			low, high = high, low
		}
		kept := slices.Compact([]vg.Point{first, low, high, last})
		if len(kept) > 2 && math.Abs(float64(high.Y-low.Y)) < float64(sheet.Pixel) {
			kept = []vg.Point{first, last}
		}
		pieces[len(pieces)-1] = append(pieces[len(pieces)-1], kept...)
		*budget -= len(kept)
	}
	err = c.visit(s, func(at vg.Point, continues bool) error {
		if !continues || column(at) != column(first) {
			if flush(); *budget < 0 {
				return errDense
			}
			first, low, high = at, at, at
		}
		if !continues {
			pieces = append(pieces, nil)
		}
		if last = at; at.Y < low.Y {
			low = at
		} else if at.Y > high.Y {
			high = at
		}
		return nil
	})
	flush()
	return pieces, err
}

// distinct returns a point for each pixel that the series meets, and spends the
// budget on them.
func (c *chart) distinct(s Series, budget *int) (points []vg.Point, err error) {
	seen := map[[2]int32]bool{}
	err = c.visit(s, func(at vg.Point, _ bool) error {
		if pixel := [2]int32{int32(at.X / sheet.Pixel), int32(at.Y / sheet.Pixel)}; !seen[pixel] {
			if *budget--; *budget < 0 {
				return errDense
			}
			seen[pixel], points = true, append(points, at)
		}
		return nil
	})
	return points, err
}

// rasterize draws the curves as an image.
func (c *chart) rasterize() error {
	pixel, radius := sheet.Pixel, 1
	switch {
	case c.joined: // a line costs its length
		pixel, radius = 2*sheet.Pixel, 0
	case c.shown <= 30_000:
		radius = 2
	}
	pixel = max(pixel, max(c.area.Size().X, c.area.Size().Y)/2000)
	pad := vg.Length(radius+1) * pixel
	corner := xy(c.area.Min.X-pad, c.area.Max.Y+pad)
	w, h := int((c.area.Size().X+2*pad)/pixel)+1, int((c.area.Size().Y+2*pad)/pixel)+1
	img := image.NewPaletted(image.Rect(0, 0, w, h), color.Palette{white})
	for _, k := range c.curves {
		if !slices.Contains(img.Palette, color.Color(k.color)) {
			img.Palette = append(img.Palette, k.color)
		}
		index := uint8(img.Palette.Index(k.color))
		var last image.Point
		err := c.visit(k.Series, func(at vg.Point, continues bool) error {
			p := image.Pt(int((at.X-corner.X)/pixel), int((corner.Y-at.Y)/pixel))
			if c.joined && continues {
				segment(img, last, p, index)
			}
			disc(img, p, radius, index)
			last = p
			return nil
		})
		if err != nil {
			return err
		}
	}
	c.DrawImage(box(corner.X, corner.Y, corner.X+vg.Length(w)*pixel, corner.Y-vg.Length(h)*pixel), img)
	return nil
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
	x, y := p.X<<bits+1<<(bits-1), p.Y<<bits+1<<(bits-1)
	dx, dy := (q.X-p.X)<<bits/n, (q.Y-p.Y)<<bits/n
	pix, stride := img.Pix, img.Stride
	for range n {
		pix[y>>bits*stride+x>>bits] = index
		x, y = x+dx, y+dy
	}
}
