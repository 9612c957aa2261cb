package graph

import (
	"context"

	"hypergame/games/internal/bitset"
	"hypergame/games/job"
)

// Postorder returns the nodes with each after all its options, or ok = false if
// the moves of the two players together have a cycle. It is a depth-first search
// with its own stack, in linear time, and stops at the first cycle.
func (g *Graph) Postorder(ctx context.Context) (order []Node, ok bool, err error) {
	type frame struct {
		v    Node
		next uint32 // among Left's options and then Right's
	}
	var path []frame
	met, done := bitset.New(g.Len()), bitset.New(g.Len())
	meter := job.Start(ctx, "looking for cycles", "moves")
	for root := range Node(g.Len()) {
		if met.Has(root) {
			continue
		}
		met.Add(root)
		path = append(path, frame{v: root})
		for len(path) > 0 {
			top := &path[len(path)-1]
			w := g.option(top.v, int(top.next))
			top.next++
			switch {
			case w == NoNode:
				if order, err = job.Grow(ctx, order, 1); err != nil {
					return nil, false, err
				}
				done.Add(top.v)
				order = append(order, top.v)
				path = path[:len(path)-1]
			case !met.Has(w):
				if path, err = job.Grow(ctx, path, 1); err != nil {
					return nil, false, err
				}
				met.Add(w)
				path = append(path, frame{v: w})
			case !done.Has(w): // so it is on the path
				return nil, false, nil
			}
			if err := meter.Add(1); err != nil {
				return nil, false, err
			}
		}
	}
	return order, true, nil
}

// option returns the i-th option of v for either player, or NoNode.
func (g *Graph) option(v Node, i int) Node {
	for _, r := range g.moves {
		options := r.From(v)
		if i < len(options) {
			return options[i]
		}
		i -= len(options)
	}
	return NoNode
}
