// Package layout places the nodes of a small graph and routes its edges.
//
// There is one method. Each connected component is placed by minimising stress
// (stress.go), with its nodes held in layers if it has no cycle (layers.go). The
// components are set in rows (pack.go), and then come the edges (route.go) and their
// labels (labels.go).
//
// The package sees only sizes, never text. Lengths are in points, and y grows upwards.
// Once the context is cancelled each stage returns early, with a result that is discarded.
package layout

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// A Layout is a drawing within the box from the origin to Size.
type Layout struct {
	Size    vg.Point
	Centres []vg.Point
	Curves  []Curve // from the outline of an edge's tail to that of its head

	LabelCentres []vg.Point // nil unless the edges have labels
	Crowded      bool       // whether a label overlaps a node or another label
}

// Arrange draws a directed graph so that it suits a room of the given size.
func Arrange(ctx context.Context, g Graph, room vg.Point) (Layout, error) {
	if len(g.Nodes) == 0 {
		return Layout{Size: vg.Point{X: 60, Y: 30}}, nil
	}
	components := g.components()
	slices.SortStableFunc(components, func(a, b component) int { return cmp.Compare(len(b.Nodes), len(a.Nodes)) })
	centres := pack(ctx, components, room.X, func(c component) []vg.Point { return c.placeToFit(ctx, room) })

	// Move the nodes apart until the labels of the edges are clear, or the room is full.
	const growth, maxTries = 1.15, 9
	for try := 1; ; try++ {
		l, err := g.connect(ctx, centres)
		if err != nil || !l.Crowded || try == maxTries || fitScale(l.Size, room) < growth {
			return l, err
		}
		scale(centres, growth)
	}
}

// placeToFit returns the first placement of a connected graph that can be read in the room,
// or else the one that must shrink least. It tries layers in both directions, free
// placement, and last layers that are folded into rows.
func (g Graph) placeToFit(ctx context.Context, room vg.Point) []vg.Point {
	const readable = 0.8 // the least scale at which labels are easy to read
	var best []vg.Point
	var bestScore vg.Length
	try := func(preference vg.Length, place func() []vg.Point) {
		if bestScore >= readable {
			return
		}
		centres := place()
		score := preference * fitScale(g.bounds(centres).Size(), room)
		if score > bestScore {
			best, bestScore = centres, score
		}
	}
	ranks, acyclic := g.ranks()
	depth := slices.Max(ranks)
	across := depth >= 5 && len(g.Nodes) <= 3*depth // a long, thin graph goes across the page
	if acyclic {
		try(1, func() []vg.Point { return g.placeInLayers(ctx, ranks, across) })
		try(1, func() []vg.Point { return g.placeInLayers(ctx, ranks, !across) })
	}
	try(1, func() []vg.Point { return g.placeFreely(ctx, room) })
	if depth >= 8 {
		try(0.8, func() []vg.Point { return g.fold(g.placeInLayers(ctx, ranks, true), ranks, room) })
	}
	return best
}

// Undirected draws a graph whose edges have no direction. It needs at least one node.
func Undirected(ctx context.Context, g Graph, room vg.Point) (Layout, error) {
	centres := pack(ctx, g.components(), room.X, func(c component) []vg.Point { return c.placeFreely(ctx, room) })
	return g.connect(ctx, centres)
}

// Standing draws a graph that stands on some of its nodes, the feet, as in Hackenbush.
// Those are in a row at the bottom, and every other node is as many layers up as it is
// edges from a foot. Each connected component needs a foot.
func Standing(ctx context.Context, g Graph, feet []int) (Layout, error) {
	heights := distances(g.neighbours(), feet...)
	centres := pack(ctx, g.components(), vg.Length(math.Inf(1)), func(c component) []vg.Point {
		var ranks []int
		for _, v := range c.members {
			ranks = append(ranks, heights[v])
		}
		return c.placeInLayers(ctx, ranks, false)
	})
	for v := range centres {
		centres[v].Y *= -1 // the layers ran down the page
	}
	g.feet = feet
	return g.connect(ctx, centres)
}

// connect completes a layout from the centres of the nodes.
func (g Graph) connect(ctx context.Context, centres []vg.Point) (Layout, error) {
	l := Layout{Centres: slices.Clone(centres), Curves: g.route(ctx, centres)}
	if ctx.Err() != nil {
		return Layout{}, context.Cause(ctx)
	}
	bounds := g.bounds(centres)
	for i, e := range g.Edges {
		inTail := func(p vg.Point) bool { return g.Nodes[e[0]].distance(p.Sub(centres[e[0]])) < 0 }
		inHead := func(p vg.Point) bool { return g.Nodes[e[1]].distance(p.Sub(centres[e[1]])) < 0.6 }
		l.Curves[i] = l.Curves[i].reversed().trim(inTail).reversed().trim(inHead)
		for t := 0.0; t <= 1; t += 1.0 / 8 {
			bounds = cover(bounds, l.Curves[i].at(t), vg.Point{X: 6, Y: 6})
		}
	}
	for i, size := range g.Labels {
		if ctx.Err() != nil {
			return Layout{}, context.Cause(ctx)
		}
		centre := l.placeLabel(g, i)
		l.Crowded = l.Crowded || l.labelOverlaps(g, i, centre)
		l.LabelCentres = append(l.LabelCentres, centre)
		bounds = cover(bounds, centre, size)
	}
	offset := bounds.Min.Scale(-1)
	translate(l.Centres, offset)
	translate(l.LabelCentres, offset)
	for i := range l.Curves {
		translate(l.Curves[i][:], offset)
	}
	l.Size = bounds.Size()
	return l, nil
}
