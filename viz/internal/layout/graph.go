package layout

import (
	"slices"

	"gonum.org/v1/plot/vg"
)

// A Graph is what is to be drawn. Edges may repeat, and may be loops.
type Graph struct {
	Nodes  []Node
	Edges  [][2]int
	Labels []vg.Point // nil, or the size of each edge's label

	feet []int // the nodes that stand on the ground
}

// neighbours returns the nodes joined to each, whichever way the edges point.
func (g Graph) neighbours() [][]int {
	neighbours := make([][]int, len(g.Nodes))
	for _, e := range g.Edges {
		neighbours[e[0]] = append(neighbours[e[0]], e[1])
		neighbours[e[1]] = append(neighbours[e[1]], e[0])
	}
	return neighbours
}

// distances returns the number of edges from the nearest source to each node, or -1 if
// there is no path. It is a breadth-first search.
func distances(neighbours [][]int, sources ...int) []int {
	distance := slices.Repeat([]int{-1}, len(neighbours))
	for _, v := range sources {
		distance[v] = 0
	}
	for queue := slices.Clone(sources); len(queue) > 0; queue = queue[1:] {
		for _, v := range neighbours[queue[0]] {
			if distance[v] < 0 {
				distance[v] = distance[queue[0]] + 1
				queue = append(queue, v)
			}
		}
	}
	return distance
}

// A component is a connected component, as a graph of its own.
type component struct {
	Graph
	members []int // the index of each of its nodes in the whole graph
}

// components returns the connected components, in the order of their first nodes.
func (g Graph) components() []component {
	var components []component
	neighbours := g.neighbours()
	index := slices.Repeat([]int{-1}, len(g.Nodes)) // of each node within its component
	for root := range g.Nodes {
		if index[root] >= 0 {
			continue
		}
		var c component
		distance := distances(neighbours, root)
		for v, node := range g.Nodes {
			if distance[v] >= 0 {
				index[v] = len(c.Nodes)
				c.Nodes = append(c.Nodes, node)
				c.members = append(c.members, v)
			}
		}
		for _, e := range g.Edges {
			if distance[e[0]] >= 0 {
				c.Edges = append(c.Edges, [2]int{index[e[0]], index[e[1]]})
			}
		}
		components = append(components, c)
	}
	return components
}
