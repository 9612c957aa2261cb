package layout

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// A Curve is a chain of cubic Bézier pieces: a start, then three points for each.
type Curve []vg.Point

// Line returns a straight curve.
func Line(from, to vg.Point) Curve { return bowed(from, to, 0) }

// bowed returns a curve whose middle lies the given distance to the left.
func bowed(from, to vg.Point, bow vg.Length) Curve {
	d := to.Sub(from)
	aside := vg.Point{X: -d.Y, Y: d.X}.Scale(bow * 4 / 3 / max(norm(d), 1))
	return Curve{from, between(from, to, 0.27).Add(aside), between(from, to, 0.73).Add(aside), to}
}

func between(p, q vg.Point, t float64) vg.Point { return p.Add(q.Sub(p).Scale(vg.Length(t))) }

// End returns the curve's last point.
func (c Curve) End() vg.Point { return c[len(c)-1] }

// Path returns the curve for drawing.
func (c Curve) Path() (path vg.Path) {
	path.Move(c[0])
	for i := 1; i < len(c); i += 3 {
		path.CubeTo(c[i], c[i+1], c[i+2])
	}
	return path
}

// Shorten returns the curve up to where it is the given distance from its end.
func (c Curve) Shorten(by vg.Length) Curve {
	return c.trim(func(p vg.Point) bool { return norm(p.Sub(c.End())) < by })
}

func (c Curve) pieces() int { return len(c) / 3 }

// cut returns the index of the piece that holds t, which runs from 0 to the number
// of pieces, and the three points that end that piece at t (de Casteljau).
func (c Curve) cut(t float64) (piece int, rest [3]vg.Point) {
	piece = min(int(t), c.pieces()-1)
	p := c[3*piece:]
	t = t - float64(piece)
	a := between(p[0], p[1], t)
	b := between(p[1], p[2], t)
	d := between(p[2], p[3], t)
	ab := between(a, b, t)
	return piece, [3]vg.Point{a, ab, between(ab, between(b, d, t), t)}
}

func (c Curve) at(t float64) vg.Point {
	_, rest := c.cut(t)
	return rest[2]
}

// trim drops the end of the curve that lies inside a region. A curve that never
// leaves the region stays as it is.
func (c Curve) trim(inside func(vg.Point) bool) Curve {
	const step = 1.0 / 16
	out := float64(c.pieces())
	for ; inside(c.at(out)); out -= step {
		if out <= 0 {
			return c
		}
	}
	in := min(out+step, float64(c.pieces()))
	for range 10 {
		if t := (out + in) / 2; inside(c.at(t)) {
			in = t
		} else {
			out = t
		}
	}
	piece, rest := c.cut(out)
	return slices.Concat(c[:3*piece+1], rest[:])
}

func (c Curve) reversed() Curve {
	c = slices.Clone(c)
	slices.Reverse(c)
	return c
}
