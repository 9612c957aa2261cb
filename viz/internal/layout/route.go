package layout

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// route joins placed nodes by arcs that keep clear of other nodes where they can,
// and of each other where they join the same two.
func (g Graph) route(ctx context.Context, centres []vg.Point) Layout {
	l := Layout{Centres: centres, Curves: make([]Curve, len(g.Edges))}
	bundles := map[[2]int][]int{}
	for i, e := range g.Edges {
		bundles[unordered(e)] = append(bundles[unordered(e)], i)
	}
	taken := make([][]vg.Point, len(centres)) // the directions in which edges leave each node
	for i, e := range g.Edges {
		u := unordered(e)[0]
		v := unordered(e)[1]
		bundle := bundles[unordered(e)]
		if ctx.Err() != nil {
			return Layout{}
		}
		if u == v || bundle[0] != i {
			continue
		}
		const spacing = 11
		spread := spacing * vg.Length(len(bundle)-1) / 2
		bow := g.clearBow(centres, u, v, spread)
		for k, j := range bundle {
			c := bowed(centres[u], centres[v], bow+spacing*vg.Length(k)-spread)
			taken[u], taken[v] = append(taken[u], c[1].Sub(c[0])), append(taken[v], c[2].Sub(c[3]))
			l.Curves[j] = c
			if g.Edges[j][0] != u {
				l.Curves[j] = c.reversed()
			}
		}
	}
	for i, e := range g.Edges {
		if ctx.Err() != nil {
			return Layout{}
		}
		if v := e[0]; v == e[1] {
			toward := freest(taken[v])
			l.Curves[i], taken[v] = g.Nodes[v].loop(centres[v], toward), append(taken[v], toward)
		}
	}
	return l
}

func unordered(e [2]int) [2]int { return [2]int{min(e[0], e[1]), max(e[0], e[1])} }

// clearBow returns how far to bow an edge of the given half-width so that it passes
// the other nodes best.
func (g Graph) clearBow(centres []vg.Point, u, v int, spread vg.Length) (best vg.Length) {
	from := centres[u]
	d := centres[v].Sub(centres[u])
	length := max(norm(d), 1)
	d = d.Scale(1 / length)
	// An obstacle is a node at some distance aside, where the edge has made some
	// share of its bow.
	type obstacle struct{ aside, reach, share vg.Length }
	var obstacles []obstacle
	for w, n := range g.Nodes {
		p := centres[w].Sub(from)
		if t := p.Dot(d) / length; w != u && w != v && 0 < t && t < 1 {
			reach := max(d.Y, -d.Y)*(n.Size.X/2-n.Radius) + max(d.X, -d.X)*(n.Size.Y/2-n.Radius) + n.Radius
			obstacles = append(obstacles, obstacle{d.X*p.Y - d.Y*p.X, reach + 6 + spread, 4 * t * (1 - t)})
		}
	}
	least := vg.Length(math.Inf(1))
	for k := range 41 {
		bow := vg.Length((k+1)/2*(1-k%2*2)) * min(length/45, 6)
		cost := max(bow, -bow) / 12
		for _, o := range obstacles {
			miss := o.aside - bow*o.share
			cost += max(0, o.reach-max(miss, -miss))
		}
		if cost < least {
			best, least = bow, cost
		}
	}
	return best
}

// freest returns the direction furthest from those taken.
func freest(taken []vg.Point) (best vg.Point) {
	least := vg.Length(math.Inf(1))
	for k := range 16 {
		sin, cos := math.Sincos(float64(k) * math.Pi / 8)
		d := vg.Point{X: vg.Length(cos), Y: vg.Length(sin)}
		closeness := []vg.Length{-1}
		for _, t := range taken {
			closeness = append(closeness, d.Dot(t)/max(norm(t), 1e-9))
		}
		if c := slices.Max(closeness); c < least-0.01 {
			best, least = d, c
		}
	}
	return best
}

// loop returns a curve that leaves the node in a direction and comes back.
func (n Node) loop(centre, toward vg.Point) Curve {
	var out vg.Length
	for out < norm(n.Size) && n.distance(toward.Scale(out)) < 0 {
		out++
	}
	base := centre.Add(toward.Scale(out - 7))
	aside := vg.Point{X: -toward.Y, Y: toward.X}
	far := base.Add(toward.Scale(33))
	return Curve{base.Add(aside.Scale(2)), far.Add(aside.Scale(21)), far.Sub(aside.Scale(21)), base.Sub(aside.Scale(2))}
}
