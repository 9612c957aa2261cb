package viz

import (
	"image/color"
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// A colorBar explains a scale of colours, at the right of a panel. gonum's is a plot
// of its own, with the axis on the wrong side.
type colorBar struct {
	axis  // finalized
	color func(share float64) color.RGBA
}

// addTo takes room for the bar at the right of a panel, and has it drawn there.
func (b *colorBar) addTo(n *panel) {
	const (
		gap, thickness = 8, 9
		shades         = 96
	)
	var width vg.Length
	n.insets = append(n.insets, func(room vg.Rectangle) vg.Rectangle {
		for _, t := range b.ticks(max(room.Size().Y, 20), false) {
			width = max(width, smallFont.Width(t.Label))
		}
		width += gap + thickness + 9 + labelFont.Leading()
		room.Max = room.Max.Sub(xy(width, 3)) // the top label stands out
		return room
	})
	n.add(labels, plotterFunc(func() {
		c := n.canvas(box(n.area.Max.X+gap, n.area.Min.Y, n.area.Max.X+gap+thickness, n.area.Max.Y))
		for i := range shades { // each covers the rest, so that no seams show
			n.fill(b.color((float64(i)+0.5)/shades), box(c.Min.X, c.Y(float64(i)/shades), c.Max.X, c.Max.Y).Path())
		}
		frame := stroke{color: ink, width: 0.5}
		n.stroke(frame, c.Path())
		for _, t := range b.ticks(c.Size().Y, false) {
			y := c.Y(b.share(t.Value))
			c.StrokeLine2(frame.style(), c.Max.X, y, c.Max.X+3, y)
			n.write(t.Label, smallFont, ink, xy(c.Max.X+5, y), text.XLeft, text.YCenter)
		}
		style := labelFont.Style(ink)
		style.Rotation = math.Pi / 2
		style.YAlign = text.YBottom
		n.Text(labelFont.Wrap(b.label, c.Size().Y+40, 1), style, xy(n.area.Max.X+width, c.Center().Y))
	}))
}
