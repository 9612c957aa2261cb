package layout

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// ranks returns the layer of each node of a connected graph, and whether its only cycles
// are loops. If so, a rank is the length of the longest path to the node, so that all edges
// point one way; Bellman and Ford's relaxation finds it in O(nodes × edges). If not, a rank
// is the distance from one end of the graph.
func (g Graph) ranks() (ranks []int, acyclic bool) {
	ranks = make([]int, len(g.Nodes))
	for range g.Nodes {
		settled := true
		for _, e := range g.Edges {
			if e[0] != e[1] && ranks[e[1]] <= ranks[e[0]] {
				ranks[e[1]] = ranks[e[0]] + 1
				settled = false
			}
		}
		if settled {
			return ranks, true
		}
	}
	neighbours := g.neighbours()
	fromFirst := distances(neighbours, 0)
	return distances(neighbours, slices.Index(fromFirst, slices.Max(fromFirst))), false
}

// placeInLayers places a connected graph with the nodes of each rank in one line. The ranks
// run down the page, or else across it.
func (g Graph) placeInLayers(ctx context.Context, ranks []int, across bool) []vg.Point {
	// Every edge may rise by a little more than its length, which pulls a path straight. So the
	// layers that an edge skips are closer, and their nodes step aside to let it pass.
	const rise = 1.3
	steps := slices.Repeat([]vg.Length{rise}, slices.Max(ranks))
	for _, e := range g.Edges {
		from, to := ranks[e[0]], ranks[e[1]]
		for r := from; r < to; r++ {
			steps[r] = min(steps[r], rise/vg.Length(to-from))
		}
	}
	levels := make([]vg.Length, len(g.Nodes))
	counts := make([]vg.Length, len(steps)+1) // of the nodes in each layer
	var breadth, thickness vg.Length          // the mean size of a node along its layer, and the greatest across
	for v, n := range g.Nodes {
		for _, step := range steps[:ranks[v]] {
			levels[v] += step
		}
		counts[ranks[v]]++
		if across {
			n.Size.X, n.Size.Y = n.Size.Y, n.Size.X
		}
		breadth += n.Size.X / vg.Length(len(g.Nodes))
		thickness = max(thickness, n.Size.Y)
	}
	centres := g.minimiseStress(ctx, levels)

	density := vg.Length(len(g.Edges)) / vg.Length(len(g.Nodes))
	clearance := min(max(16, 8*density), 48)                  // for edges to pass between the nodes of a layer
	width := (slices.Max(counts) - 1) * (breadth + clearance) // of the fullest layer
	unit := max(breadth+clearance, width/extent(centres).Size().X)
	pitch := thickness + clearance + 10 + min(width/25, 40) // edges between wide layers must not lie flat
	for v, p := range centres {
		centres[v] = vg.Point{X: unit * p.X, Y: -pitch * vg.Length(ranks[v])}
		if across {
			centres[v] = leftOf(centres[v])
		}
	}
	g.separate(ctx, centres, clearance)
	return centres
}

// fold cuts layers that run across the page into rows, which snake back and forth to fill a
// box of the room's shape.
func (g Graph) fold(centres []vg.Point, ranks []int, room vg.Point) []vg.Point {
	const rowGap = 30
	layers := slices.Max(ranks) + 1
	bounds := g.bounds(centres)
	pitch := bounds.Size().X / vg.Length(layers)
	rowHeight := bounds.Size().Y + rowGap
	perRow := int(math.Ceil(float64(sqrt(room.X / room.Y * vg.Length(layers) * rowHeight / pitch))))
	for v, r := range ranks {
		row, column := r/perRow, r%perRow
		y := centres[v].Y - bounds.Min.Y
		if row%2 == 1 { // it has made a U-turn
			column = perRow - 1 - column
			y = bounds.Size().Y - y
		}
		centres[v] = vg.Point{X: vg.Length(column) * pitch, Y: y - vg.Length(row)*rowHeight}
	}
	return centres
}
