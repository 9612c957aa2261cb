package sheet

import (
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A box is typeset text, as in TeX. Its coordinates are from the left end of its baseline.
type box struct {
	runs                []run
	shapes              vg.Path // the bars of fractions and the like, to be filled
	width, above, below vg.Length
}

// add continues the box with a run, as part of the last one if it can.
func (b *box) add(r run) {
	width, above, below := r.measure()
	if last := len(b.runs) - 1; last >= 0 && r.continues(b.runs[last]) {
		b.runs[last].text += r.text
	} else {
		r.x = b.width
		b.runs = append(b.runs, r)
	}
	b.width += width
	b.above = max(b.above, r.rise+above)
	b.below = max(b.below, below-r.rise)
}

// continues reports whether r can be joined to the run before it.
func (r run) continues(before run) bool {
	sameType := r.face == before.face && r.size == before.size && r.rise == before.rise
	return sameType && r.flows && before.flows && r.standsFor == 0
}

// put sets another box within this one, with its baseline's left end at (x, y).
func (b *box) put(inner box, x, y vg.Length) {
	for _, r := range inner.runs {
		r.x = r.x + x
		r.rise = r.rise + y
		r.flows = false
		b.runs = append(b.runs, r)
	}
	b.shapes = append(b.shapes, shifted(inner.shapes, vg.Point{X: x, Y: y})...)
	b.width = max(b.width, x+inner.width)
	b.above = max(b.above, y+inner.above)
	b.below = max(b.below, inner.below-y)
}

// shifted returns a copy of a path of lines and curves, moved by an offset.
func shifted(path vg.Path, by vg.Point) (moved vg.Path) {
	for _, c := range path {
		c.Pos = c.Pos.Add(by)
		c.Control = slices.Clone(c.Control)
		for i := range c.Control {
			c.Control[i] = c.Control[i].Add(by)
		}
		moved = append(moved, c)
	}
	return moved
}

// append continues the box with another, on the same baseline.
func (b *box) append(inner box) {
	end := b.width + inner.width // a negative space goes back
	b.put(inner, b.width, 0)
	b.width = end
}

// rule draws a thin line through some points, for type of the given size.
func (b *box) rule(em vg.Length, points ...vg.Point) {
	for i, to := range points[1:] {
		from := points[i]
		along := to.Sub(from)
		along = along.Scale(ruleWidth * em / 2 / vg.Length(max(math.Sqrt(float64(along.Dot(along))), 1e-9)))
		aside := vg.Point{X: -along.Y, Y: along.X}
		from = from.Sub(along.Scale(0.5))
		to = to.Add(along.Scale(0.5))
		b.shapes.Move(from.Add(aside))
		b.shapes.Line(to.Add(aside))
		b.shapes.Line(to.Sub(aside))
		b.shapes.Line(from.Sub(aside))
		b.shapes.Close()
		b.above = max(b.above, from.Y, to.Y)
		b.below = max(b.below, -from.Y, -to.Y)
	}
}
