package conway

import (
	"math"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// components visits the strongly connected components that the roots reach,
// each after all that it leads to. It is Tarjan's algorithm with a stack of its
// own. next gives the i-th successor of a node, or NoNode after the last.
func (c *Calculator) components(n int, roots []graph.Node, next func(v graph.Node, i int) graph.Node, visit func([]graph.Node)) {
	type frame struct {
		v, place graph.Node // on the open stack, from 1
		i        int
	}
	const closed = math.MaxInt32
	c.reserve(n, 4)
	low := make([]graph.Node, n) // 0 until met
	var path []frame
	var open []graph.Node
	meet := func(v graph.Node) {
		open = push(c, open, v)
		low[v] = graph.Node(len(open))
		path = push(c, path, frame{v: v, place: low[v]})
	}
	for _, root := range roots {
		if low[root] == 0 {
			meet(root)
		}
		for len(path) > 0 {
			c.tick(1)
			f := &path[len(path)-1]
			if w := next(f.v, f.i); w != graph.NoNode {
				if low[w] == 0 {
					meet(w)
				} else {
					low[f.v] = min(low[f.v], low[w])
					f.i++
				}
				continue
			}
			path = path[:len(path)-1]
			if low[f.v] == f.place {
				component := open[f.place-1:]
				open = open[:f.place-1]
				for _, v := range component {
					low[v] = closed
				}
				slices.Reverse(component) // mostly options first, which suits sweeps
				visit(component)
			}
		}
	}
}

// nth returns the i-th node of two lists end to end, or NoNode.
func nth(i int, first, second []graph.Node) graph.Node {
	switch {
	case i < len(first):
		return first[i]
	case i < len(first)+len(second):
		return second[i-len(first)]
	}
	return graph.NoNode
}

// push is append within the memory budget.
func push[T any](c *Calculator, list []T, item T) []T {
	list, err := job.Grow(c.ctx, list, 1)
	check(err)
	return append(list, item)
}
