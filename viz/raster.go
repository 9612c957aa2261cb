package viz

import (
	"image"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"

	"hypergame/viz/internal/sheet"
)

// beginImage gives the panel its image, with a rim for the dots at its edges.
func (n *panel) beginImage(pixel vg.Length) {
	n.pixel = max(pixel, max(n.area.Size().X, n.area.Size().Y)/2000)
	rim := 3 * n.pixel
	n.corner = xy(n.area.Min.X-rim, n.area.Max.Y+rim)
	w := int((n.area.Size().X+2*rim)/n.pixel) + 1
	h := int((n.area.Size().Y+2*rim)/n.pixel) + 1
	n.image = image.NewPaletted(image.Rect(0, 0, w, h), color.Palette{color.Transparent})
	n.add(rasters, plotterFunc(func() {
		n.DrawImage(box(n.corner.X, n.corner.Y, n.corner.X+vg.Length(w)*n.pixel, n.corner.Y-vg.Length(h)*n.pixel), n.image)
	}))
}

// rasterize draws a curve into the panel's image.
func (n *panel) rasterize(c *Curve, ink color.RGBA) error {
	joined := c.Style != PointStyle
	pixel := sheet.Pixel
	radius := 1
	switch {
	case joined: // the time grows with the length of the line, so its pixels are coarser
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
	return n.eachVertex(c, func(v vertex, continues bool) error {
		within := area.Contains(v.at)
		if within {
			fillDisc(img, place(v.at), radius, index)
		}
		if joined && continues && within && area.Contains(last) {
			drawSegment(img, place(last), place(v.at), index)
		} else if joined && continues {
			for _, part := range area.ClipLinesXY([]vg.Point{last, v.at}) {
				drawSegment(img, place(part[0]), place(part[1]), index)
			}
		}
		last = v.at
		return nil
	})
}

// fillDisc sets the pixels within a radius of p.
func fillDisc(img *image.Paletted, p image.Point, radius int, index uint8) {
	for y := -radius; y <= radius; y++ {
		for x := -radius; x <= radius; x++ {
			if x*x+y*y <= radius*radius+radius/2 {
				img.SetColorIndex(p.X+x, p.Y+y, index)
			}
		}
	}
}

// drawSegment sets the pixels from p up to q. It is a digital differential analyser, in fixed point.
func drawSegment(img *image.Paletted, p, q image.Point, index uint8) {
	const bits = 16
	n := max(q.X-p.X, p.X-q.X, q.Y-p.Y, p.Y-q.Y, 1)
	x := p.X<<bits + 1<<(bits-1)
	y := p.Y<<bits + 1<<(bits-1)
	dx, dy := (q.X-p.X)<<bits/n, (q.Y-p.Y)<<bits/n
	pix, stride := img.Pix, img.Stride
	for range n {
		pix[(y>>bits)*stride+(x>>bits)] = index
		x, y = x+dx, y+dy
	}
}
