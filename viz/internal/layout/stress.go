package layout

import (
	"context"
	"math"
	"math/rand/v2"

	"gonum.org/v1/plot/vg"
)

// Limits on the rounds of refinement, each of which costs O(n²).
const (
	stressRounds   = 100
	separateRounds = 2000 // in which the nodes spread sevenfold
)

// A spring holds two nodes at their distance in the graph.
type spring struct {
	u, v   int
	length vg.Length // in edges
	rise   vg.Length // the difference of their levels
}

// minimiseStress places a connected graph, in units of one edge, so that distances on the page
// follow distances in the graph. Stress is the sum, over all pairs of nodes, of the squared
// relative error of their distance. The best of several seeded descents is kept.
//
// If levels is not nil it fixes one coordinate of each node, and only X of the result counts.
func (g Graph) minimiseStress(ctx context.Context, levels []vg.Length) (best []vg.Point) {
	var springs []spring
	neighbours := g.neighbours()
	for v := range g.Nodes {
		for u, d := range distances(neighbours, v)[:v] {
			s := spring{u: u, v: v, length: 1.05*vg.Length(d) - 0.05} // a little over d, to straighten paths
			if levels != nil {
				s.rise = levels[v] - levels[u]
			}
			springs = append(springs, s)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	least := vg.Length(math.Inf(1))
	for range min(len(g.Nodes), 12, 1+1000/len(g.Nodes)) {
		at, stress := descend(ctx, len(g.Nodes), springs, levels != nil, random)
		if best == nil || stress < 0.999*least { // rounding must not choose between mirror images
			best, least = at, stress
		}
		if ctx.Err() != nil {
			break
		}
	}
	return best
}

// descend lowers the stress of n random points by stochastic gradient descent (Zheng, Pawar
// and Goodman, arXiv:1710.04626). Each round relaxes the springs in random order, by a step
// that shrinks geometrically.
//
// With levels, Y is a third dimension, in which nodes can pass each other. It is gradually flattened.
func descend(ctx context.Context, n int, springs []spring, levelled bool, random *rand.Rand) (at []vg.Point, stress vg.Length) {
	for range n {
		at = append(at, direction(2*math.Pi*random.Float64()))
	}
	const lastStep = 0.01
	firstStep := float64(n * n) // which relaxes even the longest spring fully
	for round := 0; round < stressRounds && ctx.Err() == nil; round++ {
		progress := float64(round) / (stressRounds - 1)
		step := vg.Length(firstStep * math.Pow(lastStep/firstStep, progress))
		random.Shuffle(len(springs), func(i, j int) { springs[i], springs[j] = springs[j], springs[i] })
		stress = 0
		for _, s := range springs {
			away := at[s.u].Sub(at[s.v])
			distance := max(sqrt(away.Dot(away)+s.rise*s.rise), 1e-9)
			excess := distance - s.length
			weight := 1 / (s.length * s.length)
			move := away.Scale(min(1, step*weight) * excess / distance / 2)
			at[s.u] = at[s.u].Sub(move)
			at[s.v] = at[s.v].Add(move)
			stress += weight * excess * excess
		}
		if levelled {
			for v := range at {
				at[v].Y *= vg.Length(1 - progress)
			}
		}
	}
	return at, stress
}

// extent returns the box around some points that are in units of one edge. It is never flat.
func extent(points []vg.Point) vg.Rectangle {
	r := vg.Rectangle{Min: points[0], Max: points[0]}
	for _, p := range points {
		r = cover(r, p, vg.Point{X: 0.5, Y: 0.5})
	}
	return r
}

// placeFreely places a connected graph with no regard to the direction of its edges.
func (g Graph) placeFreely(ctx context.Context, room vg.Point) []vg.Point {
	at := g.minimiseStress(ctx, nil)

	// Turn the drawing so that it lies flat, with its first node on the left.
	first := at[0]
	turned := func(degrees vg.Length) (points []vg.Point) {
		axis := direction(float64(degrees) * math.Pi / 180)
		for _, p := range at {
			points = append(points, vg.Point{X: p.Sub(first).Dot(axis), Y: p.Sub(first).Dot(leftOf(axis))})
		}
		return points
	}
	at = turned(cheapest(180, func(degrees vg.Length) vg.Length {
		r := extent(turned(degrees))
		return 10*r.Size().Y + 4*r.Size().X - r.Min.X/2
	}))

	// An edge is long enough for an arrow, and for white space in a crowd. It is shorter if
	// the drawing would not fit.
	var side, area vg.Length // the mean side of a node, and the area that all need
	for _, n := range g.Nodes {
		side += (n.Size.X + n.Size.Y) / 2 / vg.Length(len(at))
		area += (n.Size.X + 22) * (n.Size.Y + 22)
	}
	size := extent(at).Size()
	crowding := 2.8 + 0.25*vg.Length(len(g.Edges))/vg.Length(len(at))
	edge := max(side+40, sqrt(crowding*area)*2/(size.X+size.Y))
	edge = max(min(edge, 1.15*fitScale(size, room)), side+20)
	scale(at, edge)
	g.separate(ctx, at, min(max(16, 0.6*(edge-side)), 26))
	return at
}

// separate pushes apart the nodes that are closer than the clearance, and slowly enlarges
// the drawing while that is not enough.
func (g Graph) separate(ctx context.Context, at []vg.Point, clearance vg.Length) {
	moved := true
	for round := 1; moved && round <= separateRounds && ctx.Err() == nil; round++ {
		moved = false
		for v, a := range g.Nodes {
			for u, b := range g.Nodes[:v] {
				away := at[v].Sub(at[u])
				overlap := clearance - gap(a, b, away)
				if overlap <= 1 {
					continue
				}
				if norm(away) == 0 {
					away.X = 1
				}
				push := away.Scale(overlap / 2 / norm(away))
				at[v] = at[v].Add(push)
				at[u] = at[u].Sub(push)
				moved = true
			}
		}
		if round%20 == 0 {
			scale(at, 1.02)
		}
	}
}
