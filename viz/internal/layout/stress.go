package layout

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/mds"
	"gonum.org/v1/plot/vg"
)

// Limits on the rounds of refinement, each of which costs O(n²).
const (
	stressRounds   = 150
	separateRounds = 2000 // which spread the nodes sevenfold
)

// packed draws each connected part by itself, and sets the parts in rows, the
// largest first.
func (g Graph) packed(ctx context.Context, room vg.Point) []vg.Point {
	type part struct {
		nodes []int
		Layout
	}
	const gap = 12
	var parts []part
	var area, width vg.Length
	near := g.neighbours()
	done := make([]bool, len(g.Nodes))
	for root := range g.Nodes {
		if done[root] {
			continue
		}
		if ctx.Err() != nil {
			return nil
		}
		var p part
		for v, d := range distances(near, root) {
			if d >= 0 {
				p.nodes = append(p.nodes, v)
				done[v] = true
			}
		}
		sub := g.induced(p.nodes)
		p.Layout = sub.route(ctx, sub.stressed(ctx, room))
		if p.Centres == nil {
			return nil
		}
		p.finish(sub)
		parts = append(parts, p)
		area = area + (p.Size.X+gap)*(p.Size.Y+gap)
		width = max(width, p.Size.X)
	}
	slices.SortStableFunc(parts, func(p, q part) int { return cmp.Compare(q.Size.Y, p.Size.Y) })
	width = max(width, min(room.X, vg.Length(math.Sqrt(2*float64(area)))))
	centres := make([]vg.Point, len(g.Nodes))
	var corner vg.Point // the lower left of the next part
	for i, p := range parts {
		if i == 0 || corner.X+p.Size.X > width {
			corner = vg.Point{Y: corner.Y - p.Size.Y - gap}
		}
		for k, v := range p.nodes {
			centres[v] = p.Centres[k].Add(corner)
		}
		corner.X += p.Size.X + gap
	}
	return centres
}

// induced returns a connected part, given by its sorted nodes, as a graph.
func (g Graph) induced(nodes []int) (sub Graph) {
	for _, v := range nodes {
		sub.Nodes = append(sub.Nodes, g.Nodes[v])
	}
	for _, e := range g.Edges {
		if from, ok := slices.BinarySearch(nodes, e[0]); ok {
			to, _ := slices.BinarySearch(nodes, e[1])
			sub.Edges = append(sub.Edges, [2]int{from, to})
		}
	}
	return sub
}

// stressed places the nodes of a connected graph so that their distances follow
// those in the graph. It starts from classical scaling, as gonum's Isomap layout
// does, refines that by stress majorisation, and then parts the nodes that overlap.
// It costs O(n³).
func (g Graph) stressed(ctx context.Context, room vg.Point) []vg.Point {
	n := len(g.Nodes)
	ideal := mat.NewSymDense(n, nil)
	near := g.neighbours()
	for v := range n {
		for u, d := range distances(near, v) {
			ideal.SetSym(u, v, float64(d))
		}
	}
	var start mat.Dense
	dims, _ := mds.TorgersonScaling(&start, nil, ideal)
	random := rand.New(rand.NewPCG(1, 2)) // parts nodes that the graph does not tell apart
	at := make([]vg.Point, n)
	for v := range at {
		c := [2]float64{random.Float64() / 5, random.Float64() / 5}
		for k := range min(dims, 2) {
			c[k] += start.At(v, k)
		}
		at[v] = vg.Point{X: vg.Length(c[0]), Y: vg.Length(c[1])}
	}
	for round := 0; round < stressRounds && n > 1 && ctx.Err() == nil; round++ {
		for v := range at {
			var sum vg.Point
			var weights vg.Length
			for u := range at {
				if u != v {
					d := vg.Length(ideal.At(u, v))
					away := at[v].Sub(at[u])
					sum = sum.Add(at[u].Add(away.Scale(d / max(norm(away), 1e-9))).Scale(1 / (d * d)))
					weights = weights + 1/(d*d)
				}
			}
			at[v] = sum.Scale(1 / weights)
		}
	}
	g.enlarge(at, room)
	g.separate(ctx, at)
	return at
}

// enlarge turns units of edges into points: enough for an arrow between neighbours
// and for white space in a crowd, yet within the room if the arrows allow.
func (g Graph) enlarge(at []vg.Point, room vg.Point) {
	var side, area vg.Length
	lo, hi := at[0], at[0]
	for v, n := range g.Nodes {
		side += (n.Size.X + n.Size.Y) / 2 / vg.Length(len(at))
		area += (n.Size.X + 22) * (n.Size.Y + 22)
		lo = vg.Point{X: min(lo.X, at[v].X), Y: min(lo.Y, at[v].Y)}
		hi = vg.Point{X: max(hi.X, at[v].X), Y: max(hi.Y, at[v].Y)}
	}
	extent := hi.Sub(lo).Add(vg.Point{X: 0.5, Y: 0.5})
	crowding := 2.2 + 0.25*float64(len(g.Edges))/float64(len(at))
	unit := max(side+40, vg.Length(math.Sqrt(crowding*float64(area/(extent.X*extent.Y)))))
	fits := min(room.X/extent.X, room.Y/extent.Y)
	unit = max(min(unit, 1.15*fits), side+20)
	for v := range at {
		at[v] = at[v].Scale(unit)
	}
}

// separate pushes overlapping nodes apart, and spreads all of them while that is
// not enough.
func (g Graph) separate(ctx context.Context, at []vg.Point) {
	const gap = 16
	for round, moved := 1, true; moved && round <= separateRounds && ctx.Err() == nil; round++ {
		moved = false
		for v, a := range g.Nodes {
			for u, b := range g.Nodes[:v] {
				away := at[v].Sub(at[u])
				both := Node{a.Size.Add(b.Size), a.Radius + b.Radius}
				if short := gap - both.distance(away); short > 1 {
					if norm(away) < 1e-6 {
						away = vg.Point{X: 1}
					}
					push := away.Scale(short / 2 / norm(away))
					at[v], at[u], moved = at[v].Add(push), at[u].Sub(push), true
				}
			}
		}
		for v := 0; v < len(at) && round%20 == 0; v++ {
			at[v] = at[v].Scale(1.02)
		}
	}
}
