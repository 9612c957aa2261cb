package viz

import (
	"image/color"

	"gonum.org/v1/plot/vg"

	"hypergame/viz/internal/sheet"
)

// A hatch is diagonal lines on a ground, which no plain colour looks like, even in
// grey. Where cells are too small for the lines, the ground alone tells them apart.
type hatch struct{ ground, lines color.RGBA }

var (
	unknownHatch = hatch{mix(ink, white, 0.42), white}
	blankHatch   = hatch{mix(ink, white, 0.88), mix(slate, white, 0.3)}
)

// draw draws the lines over the part of a box that is covered. It asks about points a
// pixel apart along each line, measured from the box's lower left corner.
func (h *hatch) draw(p *page, r vg.Rectangle, covered func(vg.Point) bool) {
	const spacing, shortest = 4.5, 1.5
	size := r.Size()
	var path vg.Path
	for offset := -size.Y; offset < size.X; offset += spacing { // the line x = y + offset
		at := func(y vg.Length) vg.Point { return xy(max(y+offset, 0), y) }
		end := min(size.Y, size.X-offset)
		for y := max(0, -offset); y < end; y += sheet.Pixel {
			from := y
			for y < end && covered(at(y)) {
				y += sheet.Pixel
			}
			if y-from >= shortest {
				path.Move(r.Min.Add(at(from)))
				path.Line(r.Min.Add(at(min(y, end))))
			}
		}
	}
	p.stroke(stroke{color: h.lines, width: 0.6}, path)
}

func (h *hatch) key(name string) key {
	return key{name: name, sample: func(p *page, r vg.Rectangle) {
		swatch(name, h.ground).sample(p, r)
		r.Min.X = r.Max.X - swatchWidth
		h.draw(p, r, func(vg.Point) bool { return true })
	}}
}
