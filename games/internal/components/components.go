// Package components finds the strongly connected components of a relation.
// Unlike gonum's, it does not recurse, and it takes moves from a node to itself.
package components

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// Strong returns the components as the rows of a relation, each after all
// those it can reach, and the component of each node. It is Tarjan's algorithm.
func Strong(ctx context.Context, r graph.Relation) (members graph.Relation, of []int32, err error) {
	n := r.Len()
	if err := job.Reserve(ctx, n, 36); err != nil {
		return members, nil, err
	}
	type frame struct {
		v, entered graph.Node
		move       uint32
	}
	var path []frame
	var waiting []graph.Node // met, but not yet in a component
	low := make([]int32, n)  // the least place in waiting, from 1, that a node is known to reach
	of = make([]int32, n)
	members = graph.Relation{First: []uint32{0}, To: make([]graph.Node, 0, n)}
	enter := func(v graph.Node) {
		waiting = append(waiting, v)
		low[v] = int32(len(waiting))
		path = append(path, frame{v, low[v], r.First[v]})
	}
	meter := job.Start(ctx, "finding components", "moves")
	for root := range graph.Node(n) {
		if low[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			switch {
			case top.move == r.First[top.v+1]:
				if low[top.v] == top.entered {
					for _, w := range waiting[top.entered-1:] {
						members.To, of[w], low[w] = append(members.To, w), int32(members.Len()), int32(n)+1
					}
					members.First, waiting = append(members.First, uint32(len(members.To))), waiting[:top.entered-1]
				}
				path = path[:len(path)-1]
			case low[r.To[top.move]] == 0:
				enter(r.To[top.move]) // and look at this move again afterwards
			default:
				low[top.v] = min(low[top.v], low[r.To[top.move]])
				top.move++
			}
			if err := meter.Add(1); err != nil {
				return members, nil, err
			}
		}
	}
	return members, of, nil
}
