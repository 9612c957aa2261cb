package layout

import (
	"context"

	"gonum.org/v1/plot/vg"
)

// pack places each component, and sets them in rows of at most the given width, like words
// on a page, with their tops in line. It returns the centres of all nodes of the graph.
func pack(ctx context.Context, components []component, width vg.Length, place func(component) []vg.Point) []vg.Point {
	var count int
	for _, c := range components {
		count += len(c.Nodes)
	}
	centres := make([]vg.Point, count)
	var x, top, bottom vg.Length // the end of the current row so far, and its extent
	for _, c := range components {
		if ctx.Err() != nil {
			break
		}
		placed := place(c)
		bounds := c.bounds(placed)
		margin := vg.Length(5)
		if len(c.Edges) > 0 {
			margin = 20 // for loops and bowed edges
		}
		if x > 0 && x+bounds.Size().X > width {
			x, top = 0, bottom
		}
		translate(placed, vg.Point{X: x + margin - bounds.Min.X, Y: top - bounds.Max.Y})
		for i, v := range c.members {
			centres[v] = placed[i]
		}
		x += bounds.Size().X + 2*margin
		bottom = min(bottom, top-bounds.Size().Y-2*margin)
	}
	return centres
}
