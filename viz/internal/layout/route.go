package layout

import (
	"context"
	"math"

	"gonum.org/v1/plot/vg"
)

// route joins the centres of the nodes by arcs that keep clear of other nodes where they
// can. Edges between the same two nodes run side by side. It costs O(nodes × edges).
func (g Graph) route(ctx context.Context, centres []vg.Point) []Curve {
	const spacing = 11 // between edges that run side by side
	curves := make([]Curve, len(g.Edges))
	parallel := map[[2]int][]int{} // the edges between each two nodes
	for i, e := range g.Edges {
		parallel[sorted(e)] = append(parallel[sorted(e)], i)
	}
	taken := make([][]vg.Point, len(centres)) // the directions in which edges leave each node
	for i, e := range g.Edges {
		if ctx.Err() != nil {
			return nil
		}
		ends := sorted(e)
		u, v := ends[0], ends[1]
		if u == v || parallel[ends][0] != i {
			continue
		}
		halfWidth := spacing * vg.Length(len(parallel[ends])-1) / 2
		bow := g.clearBow(centres, u, v, halfWidth)
		for k, j := range parallel[ends] {
			c := bowed(centres[u], centres[v], bow+spacing*vg.Length(k)-halfWidth)
			taken[u] = append(taken[u], c[1].Sub(c[0]))
			taken[v] = append(taken[v], c[2].Sub(c[3]))
			if g.Edges[j][0] != u {
				c = c.reversed()
			}
			curves[j] = c
		}
	}
	for _, v := range g.feet { // a loop must not dip into the ground
		taken[v] = append(taken[v], vg.Point{X: -1}, vg.Point{Y: -1}, vg.Point{X: 1})
	}
	for i, e := range g.Edges {
		if ctx.Err() != nil {
			return nil
		}
		if v := e[0]; v == e[1] {
			toward := freeDirection(taken[v])
			curves[i] = g.Nodes[v].loop(centres[v], toward)
			taken[v] = append(taken[v], toward)
		}
	}
	return curves
}

func sorted(e [2]int) [2]int { return [2]int{min(e[0], e[1]), max(e[0], e[1])} }

// clearBow returns how far to bow the edges from u to v, which together have the given
// half-width, so that they cut into other nodes least.
func (g Graph) clearBow(centres []vg.Point, u, v int, halfWidth vg.Length) vg.Length {
	along := centres[v].Sub(centres[u])
	length := max(norm(along), 1)
	along = along.Scale(1 / length)
	type obstacle struct {
		aside     vg.Length // how far its centre is left of the straight line
		clearance vg.Length // how far from that centre the edges should pass
		share     vg.Length // how much of their bow the edges have there
	}
	var obstacles []obstacle
	for w, n := range g.Nodes {
		p := centres[w].Sub(centres[u])
		t := p.Dot(along) / length
		if w != u && w != v && 0 < t && t < 1 {
			reach := abs(along.Y)*(n.Size.X/2-n.Radius) + abs(along.X)*(n.Size.Y/2-n.Radius) + n.Radius
			obstacles = append(obstacles, obstacle{aside: p.Dot(leftOf(along)), clearance: reach + 6 + halfWidth, share: 4 * t * (1 - t)})
		}
	}
	step := min(length/45, 6)
	return step * cheapest(20, func(k vg.Length) vg.Length {
		bow := k * step
		cost := abs(bow) / 12
		for _, o := range obstacles {
			cost += max(0, o.clearance-abs(o.aside-bow*o.share))
		}
		return cost
	})
}

// freeDirection returns the one of 16 directions that is furthest from those taken.
func freeDirection(taken []vg.Point) vg.Point {
	compass := func(k vg.Length) vg.Point { return direction(float64(k) * math.Pi / 8) }
	return compass(cheapest(8, func(k vg.Length) vg.Length {
		candidate := compass(k)
		cosine := vg.Length(-1) // of the angle to the nearest
		for _, t := range taken {
			cosine = max(cosine, candidate.Dot(t)/max(norm(t), 1e-9))
		}
		return cosine
	}))
}

// loop returns a curve that leaves the node in a direction and comes back.
func (n Node) loop(centre, toward vg.Point) Curve {
	var rim vg.Length // the distance to the outline in that direction
	for n.distance(toward.Scale(rim)) < 0 {
		rim++
	}
	base := centre.Add(toward.Scale(max(rim-7, 0)))
	tip := base.Add(toward.Scale(33))
	aside := leftOf(toward)
	return Curve{base.Add(aside), tip.Add(aside.Scale(21)), tip.Sub(aside.Scale(21)), base.Sub(aside)}
}
