package viz

import (
	"math"

	"gonum.org/v1/plot/vg"
)

func xy(x, y vg.Length) vg.Point { return vg.Point{X: x, Y: y} }

// box returns the rectangle between two opposite corners.
func box(x0, y0, x1, y1 vg.Length) vg.Rectangle {
	return vg.Rectangle{Min: xy(min(x0, x1), min(y0, y1)), Max: xy(max(x0, x1), max(y0, y1))}
}

// centred returns the box of a given size around a point.
func centred(centre, size vg.Point) vg.Rectangle {
	return vg.Rectangle{Min: centre.Sub(size.Scale(0.5)), Max: centre.Add(size.Scale(0.5))}
}

func middle(r vg.Rectangle) vg.Point { return r.Min.Add(r.Max).Scale(0.5) }

func polygon(points ...vg.Point) (path vg.Path) {
	path.Move(points[0])
	for _, q := range points[1:] {
		path.Line(q)
	}
	path.Close()
	return path
}

// rounded returns the outline of a box whose corners have the given radius.
func rounded(r vg.Rectangle, radius vg.Length) (path vg.Path) {
	x0 := r.Min.X + radius
	y0 := r.Min.Y + radius
	x1 := r.Max.X - radius
	y1 := r.Max.Y - radius
	path.Move(xy(r.Max.X, y1))
	for i, centre := range []vg.Point{xy(x1, y1), xy(x0, y1), xy(x0, y0), xy(x1, y0)} {
		path.Arc(centre, radius, float64(i)*math.Pi/2, math.Pi/2)
	}
	path.Close()
	return path
}

// cramped reports whether a box is too small for data.
func cramped(r vg.Rectangle) bool { return !(min(r.Size().X, r.Size().Y) >= 8) }
