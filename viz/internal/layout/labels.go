package layout

import "gonum.org/v1/plot/vg"

// placeLabel returns the point nearest the middle of an edge at which its label is clear
// of the nodes, of its arrowhead and of the labels placed so far.
func (l *Layout) placeLabel(g Graph, edge int) vg.Point {
	curve := l.Curves[edge]
	label := Node{Size: g.Labels[edge]}
	if e := g.Edges[edge]; e[0] == e[1] { // a label would hide a loop, so it goes beyond
		apex := curve.at(0.5)
		away := apex.Sub(l.Centres[e[0]])
		away = away.Scale(1 / max(norm(away), 1))
		return apex.Add(vg.Point{X: away.X * (label.Size.X/2 + 3), Y: away.Y * (label.Size.Y/2 + 1)})
	}
	arrowhead := Node{Size: vg.Point{X: 9, Y: 9}}
	candidate := func(k vg.Length) vg.Point { return curve.at(0.5 + 0.06*float64(k)) }
	return candidate(cheapest(5, func(k vg.Length) vg.Length {
		const clearance = 2
		at := candidate(k)
		intrusion := l.intrusion(g, label, at, clearance) + max(0, clearance-gap(label, arrowhead, at.Sub(curve.End())))
		return abs(k)/2 + intrusion
	}))
}

// labelOverlaps reports whether an edge's label would lie on a node or on a label placed so far.
func (l *Layout) labelOverlaps(g Graph, edge int, at vg.Point) bool {
	size := g.Labels[edge]
	ink := size.Add(vg.Point{X: 4, Y: -3}) // words need a gap, but do not fill the height of their line
	return size.X > 0 && l.intrusion(g, Node{Size: ink}, at, 0) > 0
}

// intrusion sums how much nearer than the clearance a label comes to each node, and to each
// label placed so far.
func (l *Layout) intrusion(g Graph, label Node, at vg.Point, clearance vg.Length) (sum vg.Length) {
	for v, n := range g.Nodes {
		sum += max(0, clearance-gap(label, n, at.Sub(l.Centres[v])))
	}
	for i, centre := range l.LabelCentres {
		if g.Labels[i].X > 0 {
			sum += max(0, clearance-gap(label, Node{Size: g.Labels[i]}, at.Sub(centre)))
		}
	}
	return sum
}
