package viz

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/vg"
)

// A ruler is a band above a panel, over what is periodic. It is cut into the
// repetitions while they are wide enough to see, and a line marks where it begins.
type ruler struct {
	Period
	name       string
	band, cuts color.RGBA
}

func (r ruler) layer(n *panel) error {
	const gap, height = 2, 5
	n.keys = append(n.keys, swatch(r.name, r.band))
	n.insets = append(n.insets, func(room vg.Rectangle) vg.Rectangle {
		room.Max.Y -= gap + height
		return room
	})
	// edge returns where the k-th repetition begins, within the panel.
	edge := func(k float64) vg.Length {
		v := float64(r.Preperiod) + k*float64(r.Period.Period) - 0.5
		return min(max(n.atX(min(max(v, n.x.min-0.5), n.x.max+0.5)), n.area.Min.X), n.area.Max.X)
	}
	// span fills over the first repetitions, and is never too thin to see.
	span := func(repetitions float64, c color.RGBA, y0, y1 vg.Length) {
		n.fill(c, box(edge(0), y0, max(edge(repetitions), edge(0)+0.75), y1).Path())
	}
	n.later(func() error {
		if float64(r.Preperiod) > n.x.max || n.x.flip {
			return nil
		}
		if !n.x.fixed {
			n.add(guides, plotterFunc(func() { span(1, mix(r.band, white, 0.68), n.area.Min.Y, n.area.Max.Y) }))
		}
		n.add(labels, plotterFunc(func() {
			c := n.canvas(n.area)
			y0 := n.area.Max.Y + gap
			y1 := n.area.Max.Y + gap + height
			span(math.Inf(1), r.band, y0, y1)
			// Cut from the first repetition in sight, while the cuts are far enough apart to see.
			first := max(0, math.Floor((n.x.min-float64(r.Preperiod))/float64(r.Period.Period))) + 1
			last := vg.Length(math.Inf(-1))
			for k := first; edge(k)-last > 2.5 && edge(k) < edge(math.Inf(1)); k++ {
				last = edge(k)
				c.StrokeLine2(stroke{color: r.cuts, width: 0.8}.style(), last, y0, last, y1)
			}
			if float64(r.Preperiod) >= n.x.min {
				c.StrokeLine2(stroke{color: r.cuts, width: 0.9, dash: dashed}.style(), edge(0), y1, edge(0), c.Min.Y)
			}
		}))
		return nil
	})
	return nil
}
