// Package layout places the nodes of a small directed graph and routes its edges.
//
// It tries Graphviz's dot, then layers, then stress majorisation, and keeps the
// first drawing that fits the room at a readable scale. It never sees a label,
// only sizes. Lengths are in points, and y grows upwards.
package layout

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A Graph is what is to be drawn. Edges may repeat, and may be loops.
type Graph struct {
	Nodes  []Node
	Edges  [][2]int
	Start  int        // the node to put first, or -1
	Labels []vg.Point // nil, or the size of each edge's label
}

// A Node is a box with rounded corners.
type Node struct {
	Size   vg.Point
	Radius vg.Length
}

// distance returns how far a point, measured from the node's centre, lies outside
// it. That is negative within.
func (n Node) distance(p vg.Point) vg.Length {
	x := max(p.X, -p.X) - n.Size.X/2 + n.Radius
	y := max(p.Y, -p.Y) - n.Size.Y/2 + n.Radius
	return norm(vg.Point{X: max(x, 0), Y: max(y, 0)}) + min(max(x, y), 0) - n.Radius
}

func norm(p vg.Point) vg.Length { return vg.Length(math.Sqrt(float64(p.Dot(p)))) }

// A Layout is a drawing within the box from the origin to Size.
type Layout struct {
	Size    vg.Point
	Centres []vg.Point
	Curves  []Curve // from outline to outline

	LabelCentres []vg.Point // on the curves, if the edges have labels
	Crowded      bool       // whether one of those overlaps another, or a node
}

// Arrange draws a graph so that it suits a room of the given size.
func Arrange(ctx context.Context, g Graph, room vg.Point) (Layout, error) {
	if len(g.Nodes) == 0 {
		return Layout{Size: vg.Point{X: 60, Y: 30}}, nil
	}
	const readable = 0.8
	var best Layout
	var merit vg.Length
	// consider reports whether the search is over. Merit is the scale at which a
	// drawing fits, weighed by how well its kind reads.
	consider := func(l Layout, weight vg.Length) bool {
		if l.Centres == nil {
			return ctx.Err() != nil
		}
		scale := min(1, room.X/l.Size.X, room.Y/l.Size.Y)
		if scale*weight > merit {
			best, merit = l, scale*weight
		}
		return scale*weight >= readable || ctx.Err() != nil
	}
	ranks, acyclic := g.ranks()
	deep := slices.Max(ranks) >= 5 && len(g.Nodes) <= 3*slices.Max(ranks) // and so better across the page than down it
	_ = tryDot(ctx, g, deep, consider) ||
		acyclic && consider(g.spread(ctx, g.layered(ranks, deep, 0), room), 1) ||
		acyclic && consider(g.spread(ctx, g.layered(ranks, !deep, 0), room), 1) ||
		consider(g.spread(ctx, g.packed(ctx, room), room), 1) ||
		slices.Max(ranks) >= 8 && consider(g.spread(ctx, g.layered(ranks, true, room.X/room.Y), room), 0.8)
	return best, context.Cause(ctx)
}

// spread draws a graph around its nodes' centres. It moves those apart until the labels
// of the edges are clear, as far as the room allows.
func (g Graph) spread(ctx context.Context, centres []vg.Point, room vg.Point) (l Layout) {
	const growth, mostTries = 1.15, 9
	scale := vg.Length(1)
	for range mostTries {
		var moved []vg.Point
		for _, c := range centres {
			moved = append(moved, c.Scale(scale))
		}
		l = g.route(ctx, moved)
		if l.Centres == nil {
			break
		}
		l.finish(g)
		if !l.Crowded || growth*l.Size.X > room.X || growth*l.Size.Y > room.Y {
			break
		}
		scale *= growth
	}
	return l
}

// finish cuts the curves at the nodes' outlines and moves all next to the origin.
func (l *Layout) finish(g Graph) {
	lo, hi := l.Centres[0], l.Centres[0]
	cover := func(p, half vg.Point) {
		lo = vg.Point{X: min(lo.X, p.X-half.X), Y: min(lo.Y, p.Y-half.Y)}
		hi = vg.Point{X: max(hi.X, p.X+half.X), Y: max(hi.Y, p.Y+half.Y)}
	}
	for i, n := range g.Nodes {
		cover(l.Centres[i], n.Size.Scale(0.5).Add(vg.Point{X: 2, Y: 2}))
	}
	for i, e := range g.Edges {
		within := func(v int, gap vg.Length) func(vg.Point) bool {
			return func(p vg.Point) bool { return g.Nodes[v].distance(p.Sub(l.Centres[v])) < gap }
		}
		c := l.Curves[i].reversed().trim(within(e[0], 0)).reversed().trim(within(e[1], 0.6))
		for k := range 8*c.pieces() + 1 {
			cover(c.at(float64(k)/8), vg.Point{X: 3, Y: 3})
		}
		l.Curves[i] = c
	}
	for i, size := range g.Labels {
		l.LabelCentres = append(l.LabelCentres, l.placeLabel(g, i))
		cover(l.LabelCentres[i], size.Scale(0.5))
		l.Crowded = l.Crowded || l.overlaps(g, i)
	}
	for _, points := range append([]Curve{l.Centres, l.LabelCentres}, l.Curves...) {
		for i := range points {
			points[i] = points[i].Sub(lo)
		}
	}
	l.Size = hi.Sub(lo)
}

// placeLabel returns the point nearest the middle of an edge at which its label is
// clear of the nodes, of the arrowheads and of the labels before it.
func (l *Layout) placeLabel(g Graph, edge int) (best vg.Point) {
	c := l.Curves[edge]
	least := vg.Length(math.Inf(1))
	if e := g.Edges[edge]; e[0] == e[1] { // beyond the loop, which it would hide
		apex := c.at(float64(c.pieces()) / 2)
		away := apex.Sub(l.Centres[e[0]])
		away = away.Scale(1 / max(norm(away), 1))
		return apex.Add(vg.Point{X: away.X * (g.Labels[edge].X/2 + 3), Y: away.Y * (g.Labels[edge].Y/2 + 1)})
	}
	for k := range 11 {
		at := c.at(float64(c.pieces()) * (0.5 + 0.06*float64((k+1)/2*(1-k%2*2))))
		cost := vg.Length(k) / 4
		avoid := func(centre vg.Point, n Node) {
			cost += max(0, 2-Node{n.Size.Add(g.Labels[edge]), n.Radius}.distance(at.Sub(centre)))
		}
		for v, n := range g.Nodes {
			avoid(l.Centres[v], n)
		}
		for i, centre := range l.LabelCentres {
			avoid(centre, Node{Size: g.Labels[i]})
		}
		avoid(c.End(), Node{Size: vg.Point{X: 9, Y: 9}})
		if cost < least {
			best, least = at, cost
		}
	}
	return best
}

// overlaps reports whether the label of an edge lies on a node or on a label before it.
func (l *Layout) overlaps(g Graph, edge int) bool {
	if g.Labels[edge].X == 0 {
		return false
	}
	size := g.Labels[edge].Add(vg.Point{X: 4, Y: -3}) // words need a gap, but do not fill the height of their line
	meets := func(centre vg.Point, n Node) bool {
		return n.Size.X > 0 && Node{n.Size.Add(size), n.Radius}.distance(l.LabelCentres[edge].Sub(centre)) < 0
	}
	for v, n := range g.Nodes {
		if meets(l.Centres[v], n) {
			return true
		}
	}
	for i, centre := range l.LabelCentres[:edge] {
		if meets(centre, Node{Size: g.Labels[i]}) {
			return true
		}
	}
	return false
}

// neighbours returns the nodes joined to each, whichever way the edges point.
func (g Graph) neighbours() [][]int {
	near := make([][]int, len(g.Nodes))
	for _, e := range g.Edges {
		if e[0] != e[1] && !slices.Contains(near[e[0]], e[1]) {
			near[e[0]], near[e[1]] = append(near[e[0]], e[1]), append(near[e[1]], e[0])
		}
	}
	return near
}
