package conway

import (
	"fmt"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/components"
	"hypergame/games/job"
)

// moves are Left's and Right's options of a node.
type moves = [2][]graph.Node

// components visits the strongly connected components that the roots reach,
// each after all that it leads to.
func (c *Calculator) components(n int, roots []graph.Node, of func(graph.Node) moves, visit func([]graph.Node)) {
	check(components.Visit(c.ctx, c.startedMeter(), n, slices.Values(roots), of, func(component []graph.Node) {
		slices.Reverse(component) // mostly options first, in which order sidling settles sooner
		visit(component)
	}))
}

// turns returns the moves of alternating play, between nodes as [graph.TurnNode]
// numbers them.
func (c *Calculator) turns(nodes []moves) graph.Relation {
	r := graph.Relation{First: []uint32{0}}
	for _, m := range nodes {
		for player, list := range m {
			c.tick(1 + len(list)/16)
			r.To = checked(job.Grow(c.ctx, r.To, len(list)))
			for _, w := range list {
				r.To = append(r.To, graph.TurnNode(w, graph.Player(player).Opponent()))
			}
			r.First = append(r.First, uint32(len(r.To)))
		}
	}
	return r
}

// graphOf returns the graph with the given moves, which must not repeat.
func (c *Calculator) graphOf(nodes []moves) *graph.Graph {
	r := [2]graph.Relation{{First: []uint32{0}}, {First: []uint32{0}}}
	for _, m := range nodes {
		for player, list := range m {
			c.tick(len(list) + 1)
			r[player].To = append(r[player].To, list...)
			r[player].First = append(r[player].First, uint32(len(r[player].To)))
		}
	}
	return checked(graph.New(c.ctx, graph.Numbered(len(nodes)), r[left], r[right]))
}

// maxProduct bounds the graph of a sum: its moves, plus 16 for each position.
const maxProduct = 1 << 22

var errLargeProduct = fmt.Errorf("the loopy game would have to be written out past the limit of %s positions or %s moves",
	job.Count(maxProduct/16), job.Count(maxProduct))

// product returns the graph of a + b, which starts at node 0. Unless it is to be whole, it makes
// a dead end of each sum of a stopper and a game that ends, and leaves gives the values of those.
func (c *Calculator) product(a, b game, whole bool) (g *graph.Graph, leaves func(graph.Node) *Value) {
	type position [2]term
	positions := []position{{a.start, b.start}}
	nodes := map[position]graph.Node{{a.start, b.start}: 0}
	rows := []moves{}
	values := map[graph.Node]*Value{}
	count := 0
	for v := 0; v < len(positions); v++ {
		p := positions[v]
		rows = append(rows, moves{})
		x, y := p[0].value, p[1].value
		if !whole && x != nil && y != nil && (!x.loopy || !y.loopy) {
			values[graph.Node(v)] = c.add(x, y)
			continue
		}
		parts := [2]equation{c.expand(a.system, p[0]), c.expand(b.system, p[1])}
		for player := range rows[v] {
			for part, options := range parts {
				for _, option := range options[player] {
					q := p
					q[part] = option
					if _, ok := nodes[q]; !ok {
						nodes[q] = graph.Node(len(positions))
						positions = append(positions, q)
					}
					rows[v][player] = append(rows[v][player], nodes[q])
				}
			}
			rows[v][player] = distinct(rows[v][player]) // both parts may pass
			c.tick(len(rows[v][player]) + 1)
			count += len(rows[v][player])
		}
		if 16*len(positions)+count > maxProduct {
			fail(errLargeProduct)
		}
	}
	return c.graphOf(rows), func(v graph.Node) *Value { return values[v] }
}
