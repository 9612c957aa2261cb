// Package components finds strongly connected components, by Tarjan's algorithm
// in linear time. Unlike gonum's, it does not recurse, and it takes moves from a
// node to itself.
package components

import (
	"context"
	"iter"
	"math"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/internal/hugepage"
)

// Visit calls visit on each component that the roots reach, after all those that
// it leads to. The nodes are 0..n-1, and moves gives both players' options. visit
// may reorder a component but not keep it.
func Visit(ctx context.Context, meter *job.Meter, n int, roots iter.Seq[graph.Node], moves func(graph.Node) [2][]graph.Node, visit func([]graph.Node)) error {
	return search(ctx, meter, n, roots, moves, false, visit)
}

// VisitPostorder is [Visit], but lists each component in the order in which the
// depth-first search left its nodes.
func VisitPostorder(ctx context.Context, meter *job.Meter, n int, roots iter.Seq[graph.Node], moves func(graph.Node) [2][]graph.Node, visit func([]graph.Node)) error {
	return search(ctx, meter, n, roots, moves, true, visit)
}

func search(ctx context.Context, meter *job.Meter, n int, roots iter.Seq[graph.Node], moves func(graph.Node) [2][]graph.Node, postorder bool, visit func([]graph.Node)) error {
	var finished []graph.Node // the open nodes that are off the path, if postorder is wanted
	type frame struct {
		v     graph.Node
		place int32        // in open
		ahead []graph.Node // the options yet to follow, of one player
		last  bool         // whether that is Right
	}
	err := job.Reserve(ctx, n, 8)
	if err != nil {
		return err
	}
	var path []frame
	open := make([]graph.Node, 0, n) // met, but not yet in a component
	low := hugepage.Make[int32](n)   // the least place in open, from 1, that a node is known to reach
	enter := func(v graph.Node) {
		open = append(open, v)
		low[v] = int32(len(open))
		m := moves(v)
		path, err = job.Grow(ctx, path, 1)
		if err == nil {
			path = append(path, frame{v, low[v], m[0], len(m[1]) == 0})
			err = meter.Add(len(m[0]) + len(m[1]) + 1)
		}
	}
	for root := range roots {
		if low[root] == 0 {
			enter(root)
		}
		for err == nil && len(path) > 0 {
			f := &path[len(path)-1]
			switch {
			case len(f.ahead) > 0 && low[f.ahead[0]] == 0:
				enter(f.ahead[0]) // and look at this move again afterwards
			case len(f.ahead) > 0:
				low[f.v] = min(low[f.v], low[f.ahead[0]])
				f.ahead = f.ahead[1:]
			case !f.last:
				f.ahead = moves(f.v)[1]
				f.last = true
			default:
				path = path[:len(path)-1]
				if postorder {
					finished = append(finished, f.v)
				}
				if low[f.v] == f.place {
					for _, w := range open[f.place-1:] {
						low[w] = math.MaxInt32
					}
					component := open[f.place-1:]
					if postorder {
						rest := len(finished) - len(component)
						component = finished[rest:]
						finished = finished[:rest]
					}
					visit(component)
					open = open[:f.place-1]
					err = meter.Add(1)
				}
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Strong returns all the components of r as the rows of a relation, in the order
// of [Visit], and the component of each node.
func Strong(ctx context.Context, r graph.Relation) (members graph.Relation, of []int32, err error) {
	n := r.Len()
	if err := job.Reserve(ctx, n, 12); err != nil {
		return members, nil, err
	}
	members = graph.Relation{First: make([]uint32, 1, n+1), To: make([]graph.Node, 0, n)}
	of = make([]int32, n)
	nodes := func(yield func(graph.Node) bool) {
		for v := range graph.Node(n) {
			if !yield(v) {
				return
			}
		}
	}
	moves := func(v graph.Node) [2][]graph.Node { return [2][]graph.Node{r.From(v)} }
	err = Visit(ctx, job.Start(ctx, "finding components", "moves"), n, nodes, moves, func(component []graph.Node) {
		for _, v := range component {
			of[v] = int32(members.Len())
		}
		members.To = append(members.To, component...)
		members.First = append(members.First, uint32(len(members.To)))
	})
	return members, of, err
}
