package layout

import "gonum.org/v1/plot/vg"

// A Curve is a cubic Bézier curve: its start, two control points and its end.
type Curve [4]vg.Point

// Line returns a straight curve.
func Line(from, to vg.Point) Curve { return bowed(from, to, 0) }

// bowed returns a curve whose middle lies the given distance left of the straight line.
func bowed(from, to vg.Point, bow vg.Length) Curve {
	along := to.Sub(from)
	aside := leftOf(along).Scale(bow * 4 / 3 / max(norm(along), 1))
	return Curve{from, between(from, to, 0.27).Add(aside), between(from, to, 0.73).Add(aside), to}
}

func between(p, q vg.Point, t float64) vg.Point { return p.Add(q.Sub(p).Scale(vg.Length(t))) }

// End returns the curve's last point.
func (c Curve) End() vg.Point { return c[3] }

// Path returns the curve for drawing.
func (c Curve) Path() (path vg.Path) {
	path.Move(c[0])
	path.CubeTo(c[1], c[2], c[3])
	return path
}

// Shorten returns the curve up to where it is the given distance from its end.
func (c Curve) Shorten(by vg.Length) Curve {
	return c.trim(func(p vg.Point) bool { return norm(p.Sub(c.End())) < by })
}

// upTo returns the part of the curve from 0 to t, by de Casteljau's construction.
func (c Curve) upTo(t float64) Curve {
	first := between(c[0], c[1], t)
	middle := between(c[1], c[2], t)
	last := between(c[2], c[3], t)
	second := between(first, middle, t)
	return Curve{c[0], first, second, between(second, between(middle, last, t), t)}
}

func (c Curve) at(t float64) vg.Point { return c.upTo(t).End() }
func (c Curve) reversed() Curve       { return Curve{c[3], c[2], c[1], c[0]} }

// trim drops the end of the curve that lies inside a region. It steps back until it is
// outside, and then bisects. A curve that never leaves the region stays as it is.
func (c Curve) trim(inside func(vg.Point) bool) Curve {
	const step = 1.0 / 16
	out := 1.0
	for ; inside(c.at(out)); out -= step {
		if out <= 0 {
			return c
		}
	}
	in := min(out+step, 1)
	for range 10 {
		if t := (out + in) / 2; inside(c.at(t)) {
			in = t
		} else {
			out = t
		}
	}
	return c.upTo(out)
}
