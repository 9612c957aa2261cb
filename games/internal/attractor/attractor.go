// Package attractor finds the nodes from which a player can force play into a
// target, in time linear in the moves into them.
//
// A node is attracted once enough of its options are: one if the player moves
// there, all if the opponent does, and none if it is in the target. Callers give
// that number for each node that takes part. So the rest of the graph costs
// nothing, as suits the ever smaller subgames of Büchi and parity games.
package attractor

import (
	"hypergame/games/graph"
	"hypergame/games/job"
)

// An Attractor is the state of such a search. It can be grown again after more
// nodes have been given.
type Attractor struct {
	into    []graph.Relation
	missing []uint32
	queue   []graph.Node
}

// NodeSize is the bytes that an attractor takes for each node of the graph.
const NodeSize = 8

// New returns an attractor in which no node takes part yet. It follows all the
// given relations, which are the moves reversed.
func New(into ...graph.Relation) *Attractor {
	return &Attractor{into, make([]uint32, into[0].Len()), make([]graph.Node, 0, into[0].Len())}
}

// Await has v attracted once n more of its options are.
func (a *Attractor) Await(v graph.Node, n int) {
	a.missing[v] = uint32(n)
	if n == 0 {
		a.queue = append(a.queue, v)
	}
}

// Missing returns how many options v still awaits: 0 if it is attracted, or takes
// no part.
func (a *Attractor) Missing(v graph.Node) int { return int(a.missing[v]) }

// Drop has v take no further part.
func (a *Attractor) Drop(v graph.Node) { a.missing[v] = 0 }

// Grow attracts all that it can, and returns the nodes that are new since the
// last call, valid until the next Await. Each comes after the options that
// attracted it, so moving to an earlier one is a winning strategy.
func (a *Attractor) Grow(meter *job.Meter) ([]graph.Node, error) {
	queue, missing := a.queue, a.missing
	for i := 0; i < len(queue); i++ {
		for _, into := range a.into {
			parents := into.From(queue[i])
			for _, v := range parents {
				if missing[v] == 0 {
					continue
				}
				missing[v]--
				if missing[v] == 0 {
					queue = append(queue, v)
				}
			}
			if err := meter.Add(len(parents) + 1); err != nil {
				return nil, err
			}
		}
	}
	a.queue = queue[:0]
	return queue, nil
}
