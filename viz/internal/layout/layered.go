package layout

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// ranks returns each node's layer. Without cycles other than loops, that is the
// length of the longest path to it, so that every move goes forwards; with them,
// its distance from where a search begins.
func (g Graph) ranks() (ranks []int, acyclic bool) {
	ranks = make([]int, len(g.Nodes))
	for range len(g.Nodes) + 1 {
		acyclic = true
		for _, e := range g.Edges {
			if e[0] != e[1] && ranks[e[1]] <= ranks[e[0]] {
				ranks[e[1]], acyclic = ranks[e[0]]+1, false
			}
		}
		if acyclic {
			return ranks, true
		}
	}
	near := g.neighbours()
	for i := range ranks {
		ranks[i] = -1
	}
	for k := range ranks {
		if root := (k + max(g.Start, 0)) % len(ranks); ranks[root] < 0 {
			for v, d := range distances(near, root) {
				ranks[v] = max(ranks[v], d)
			}
		}
	}
	return ranks, false
}

// distances returns the number of edges from a node to each, or -1.
func distances(near [][]int, from int) []int {
	d := slices.Repeat([]int{-1}, len(near))
	d[from] = 0
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for _, v := range near[queue[0]] {
			if d[v] < 0 {
				d[v], queue = d[queue[0]]+1, append(queue, v)
			}
		}
	}
	return d
}

// layered places the layers down or across the page. If shape is not 0, they snake
// back and forth to fill a box whose width is that many times its height.
func (g Graph) layered(ranks []int, across bool, shape vg.Length) []vg.Point {
	density := vg.Length(len(g.Edges)) / vg.Length(len(g.Nodes))
	nodeGap := min(max(20, 8*density), 48) // room for edges to pass
	turned := func(p vg.Point) vg.Point {  // so that x is along a layer
		if across {
			return vg.Point{X: p.Y, Y: p.X}
		}
		return p
	}
	layers := make([][]int, slices.Max(ranks)+1)
	var thickness vg.Length
	for v, r := range ranks {
		layers[r], thickness = append(layers[r], v), max(thickness, turned(g.Nodes[v].Size).Y)
	}
	x := make([]vg.Length, len(g.Nodes))
	var widest vg.Length
	spread := func(layer []int) {
		var width vg.Length
		for _, v := range layer {
			w := turned(g.Nodes[v].Size).X + nodeGap
			x[v], width = width+w/2, width+w
		}
		for _, v := range layer {
			x[v] -= width / 2
		}
		widest = max(widest, width)
	}
	// Sorting by the neighbours' mean place removes most crossings.
	near := g.neighbours()
	mean := make([]vg.Length, len(g.Nodes))
	for sweep := range 12 {
		for k := range layers {
			if sweep%2 == 1 {
				k = len(layers) - 1 - k
			}
			for _, v := range layers[k] {
				sum := x[v] / 100
				n := vg.Length(0.01)
				for _, u := range near[v] {
					if (ranks[u] < k) == (sweep%2 == 0) {
						sum, n = sum+x[u], n+1
					}
				}
				mean[v] = sum / n
			}
			slices.SortStableFunc(layers[k], func(u, v int) int { return cmp.Compare(mean[u], mean[v]) })
			spread(layers[k])
		}
	}
	pitch := thickness + min(28+widest/14, 70)
	band := widest + min(45, 12*density) // with room for edges that bow
	perBand := len(layers)
	if shape != 0 {
		perBand = int(math.Ceil(math.Sqrt(float64(shape * vg.Length(len(layers)) * band / pitch))))
	}
	centres := make([]vg.Point, len(g.Nodes))
	for v, r := range ranks {
		row, step, side := r/perBand, r%perBand, x[v]
		if row%2 == 1 {
			step, side = perBand-1-step, -side
		}
		p := turned(vg.Point{X: side + vg.Length(row)*band, Y: vg.Length(step) * pitch})
		centres[v] = vg.Point{X: p.X, Y: -p.Y}
	}
	return centres
}
