package layout

import (
	"math"

	"gonum.org/v1/plot/vg"
)

// A Node is a box with rounded corners.
type Node struct {
	Size   vg.Point
	Radius vg.Length
}

// distance returns how far a point, measured from the node's centre, lies outside the
// node. It is negative for a point inside.
func (n Node) distance(p vg.Point) vg.Length {
	x := abs(p.X) - n.Size.X/2 + n.Radius
	y := abs(p.Y) - n.Size.Y/2 + n.Radius
	return norm(vg.Point{X: max(x, 0), Y: max(y, 0)}) + min(max(x, y), 0) - n.Radius
}

// gap returns the distance between the outlines of two nodes whose centres differ by offset.
func gap(a, b Node, offset vg.Point) vg.Length {
	return Node{a.Size.Add(b.Size), a.Radius + b.Radius}.distance(offset)
}

// bounds returns the box around the nodes, with room for the width of their outlines.
func (g Graph) bounds(centres []vg.Point) vg.Rectangle {
	r := vg.Rectangle{Min: centres[0], Max: centres[0]}
	for v, n := range g.Nodes {
		r = cover(r, centres[v], n.Size.Add(vg.Point{X: 4, Y: 4}))
	}
	return r
}

// cover extends r to hold a box of the given centre and size.
func cover(r vg.Rectangle, centre, size vg.Point) vg.Rectangle {
	return vg.Rectangle{
		Min: vg.Point{X: min(r.Min.X, centre.X-size.X/2), Y: min(r.Min.Y, centre.Y-size.Y/2)},
		Max: vg.Point{X: max(r.Max.X, centre.X+size.X/2), Y: max(r.Max.Y, centre.Y+size.Y/2)},
	}
}

// fitScale returns the greatest scale at which a box fits in a room.
func fitScale(size, room vg.Point) vg.Length { return min(room.X/size.X, room.Y/size.Y) }

func translate(points []vg.Point, offset vg.Point) {
	for i, p := range points {
		points[i] = p.Add(offset)
	}
}

func scale(points []vg.Point, factor vg.Length) {
	for i, p := range points {
		points[i] = p.Scale(factor)
	}
}

// direction returns the unit vector at an angle, in radians.
func direction(angle float64) vg.Point {
	return vg.Point{X: vg.Length(math.Cos(angle)), Y: vg.Length(math.Sin(angle))}
}

// leftOf returns p turned by a right angle, anticlockwise.
func leftOf(p vg.Point) vg.Point { return vg.Point{X: -p.Y, Y: p.X} }

func abs(x vg.Length) vg.Length  { return max(x, -x) }
func sqrt(x vg.Length) vg.Length { return vg.Length(math.Sqrt(float64(x))) }
func norm(p vg.Point) vg.Length  { return sqrt(p.Dot(p)) }

// cheapest returns the first of 0, -1, 1, -2, 2, …, ±limit that has the least cost.
func cheapest(limit int, cost func(k vg.Length) vg.Length) (best vg.Length) {
	least := cost(0)
	for k := vg.Length(1); k <= vg.Length(limit); k++ {
		for _, candidate := range [2]vg.Length{-k, k} {
			if c := cost(candidate); c < least-0.01 {
				best, least = candidate, c
			}
		}
	}
	return best
}
