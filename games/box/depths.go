package box

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/internal/retrograde"
)

// A depthTable holds what is known so far about the depth of each node. A node starts as a
// draw. Once it has a depth, that has the right parity and can only fall.
type depthTable struct {
	table       // of the depth plus 1, so 0 for a draw
	lost  int32 // the parity of lost depths
	none  graph.Node

	// Scratch space for a row of nodes.
	known  []int32      // the depth of each
	places []graph.Node // 0, 1, …
}

func newDepthTable(ctx context.Context, s shape, misere bool) (*depthTable, error) {
	t := &depthTable{table: newTable(s.Len()), lost: retrograde.LostParity(misere), none: s.none()}
	return t, t.setDepth(ctx, t.none, 0)
}

func (t *depthTable) at(v graph.Node) int32 { return int32(t.get(v)) - 1 }

func (t *depthTable) setDepth(ctx context.Context, v graph.Node, depth int32) error {
	return t.set(ctx, v, uint64(depth+1))
}

func (t *depthTable) isLost(depth int32) bool { return depth != retrograde.Draw && depth&1 == t.lost }
func (t *depthTable) isWon(depth int32) bool  { return depth != retrograde.Draw && depth&1 != t.lost }

// exactAfter reports whether a depth is known to be exact after some passes.
func exactAfter(depth int32, passes int) bool { return depth != retrograde.Draw && int(depth) < passes }

// gather returns the depths of some nodes, valid until the next call. As its loop does
// nothing else, the cache misses overlap.
func (t *depthTable) gather(nodes []graph.Node) []int32 {
	for len(t.known) < len(nodes) {
		t.places = append(t.places, graph.Node(len(t.places)))
		t.known = append(t.known, 0)
	}
	known := t.known[:len(nodes)]
	for i, v := range nodes {
		known[i] = t.at(v)
	}
	return known
}

// byOptions returns the depth that some options give a node so far.
func (t *depthTable) byOptions(options []graph.Node) int32 {
	known := t.gather(options)
	return retrograde.FromOptions(t.places[:len(options)], known, t.lost)
}

// leadsAhead reports whether some option of v is one that a pass has yet to come to.
func (t *depthTable) leadsAhead(v graph.Node, options []graph.Node, p pass) bool {
	for _, w := range options {
		if p.before(v, w) && w != t.none {
			return true
		}
	}
	return false
}

// forward is the method for depths that needs only the moves. It is value iteration, in
// place: each node takes the depth that its options give it so far. After k passes the
// depths below k are exact, and each pass asks the rules about all other nodes.
type forward struct {
	*depthTable
	source *source

	rises   bool // some move leads to a greater node
	changed bool // in this pass
}

func (f *forward) settled(v graph.Node, p pass) bool { return exactAfter(f.at(v), p.number) }

func (f *forward) visit(ctx context.Context, batch []graph.Node, _ pass) (load, error) {
	return updateEach(ctx, f.source, batch, f.update)
}

func (f *forward) update(ctx context.Context, v graph.Node, options []graph.Node) error {
	f.rises = f.rises || f.leadsAhead(v, options, pass{})
	depth := f.byOptions(options)
	if depth == f.at(v) {
		return nil
	}
	f.changed = true
	return f.setDepth(ctx, v, depth)
}

func (f *forward) endPass() (again bool) {
	again = f.rises && f.changed
	f.changed = false
	return again
}
