package retrograde

import (
	"context"
	"sync/atomic"

	"hypergame/games/graph"
	"hypergame/games/internal/parallel"
	"hypergame/games/job"
	"hypergame/internal/hugepage"
)

const (
	batch     = 512 // nodes whose cache misses overlap
	thinLayer = 32  // fewer nodes are not worth a batch
)

// counters is retrograde analysis, the textbook method: each position counts down
// its options that are not yet won, and a queue hands out the decided ones by depth.
// The nodes of one depth, a layer, may be taken in any order, and so on all cores.
//
// It costs O(n + m). On a large graph most of that is waiting for memory: for the row of each
// node, and for the counter of each of its parents. So the loops here are written to let those
// waits overlap, and to have no branches that depend on them. A list is filtered by storing
// every item at its end, and counting only those that stay.
type counters struct {
	Game
	into  graph.Relation
	depth []int32 // until a node is decided, its count, negated
	queue []graph.Node
	tail  atomic.Int64 // of the queue
}

// countDown fills in the depths by the counters.
func countDown(ctx context.Context, meter *job.Meter, g Game, depth []int32) error {
	into, err := g.Reverse(ctx)
	if err != nil {
		return err
	}
	if err := job.Reserve(ctx, g.Len(), 4); err != nil {
		return err
	}
	c := &counters{Game: g, into: into, depth: depth, queue: hugepage.Make[graph.Node](g.Len())}
	if err := parallel.For(ctx, g.Len(), block, c.start); err != nil {
		return err
	}
	for head := 0; head < int(c.tail.Load()); {
		if int(c.tail.Load())-head < thinLayer {
			head, err = c.oneByOne(meter, head)
		} else {
			head, err = c.wholeLayer(ctx, meter, head)
		}
		if err != nil {
			return err
		}
	}
	return parallel.For(ctx, g.Len(), block, func(lo, hi int) {
		for i, d := range depth[lo:hi] {
			depth[lo+i] = max(d, Draw) // a node that still counts is drawn
		}
	})
}

// wholeLayer works off the layer at the head of the queue, and returns the new head.
func (c *counters) wholeLayer(ctx context.Context, meter *job.Meter, head int) (int, error) {
	layer := c.queue[head:c.tail.Load()]
	d := c.depth[layer[0]]
	if err := parallel.For(ctx, len(layer), batch, func(lo, hi int) { c.tellParents(layer[lo:hi], d) }); err != nil {
		return 0, err
	}
	return head + len(layer), meter.Step(len(layer))
}

// start sets the counts of a block, and queues its dead ends.
func (c *counters) start(lo, hi int) {
	var dead [block]graph.Node
	size := uint(0)
	depth := c.depth[lo:hi]
	first := c.First[lo : hi+1]
	for i := range depth {
		d := int32(first[i] - first[i+1])
		if c.Safe != nil {
			d -= int32(c.Safe.Bit(graph.Node(lo + i)))
		}
		depth[i] = d
		dead[size%block] = graph.Node(lo + i)
		size += oneIf(d == 0)
	}
	c.push(dead[:size])
}

// push adds some nodes to the queue, as other cores may be doing.
func (c *counters) push(nodes []graph.Node) {
	end := int(c.tail.Add(int64(len(nodes))))
	copy(c.queue[end-len(nodes):], nodes)
}

// oneByOne works off the queue while its layers are thin, and returns its new head.
func (c *counters) oneByOne(meter *job.Meter, head int) (int, error) {
	queue := c.queue[:c.tail.Load()]
	depth := c.depth
	for end := head; head < len(queue); head++ {
		if head == end {
			end = len(queue)
			if end-head >= thinLayer {
				break
			}
		}
		d := depth[queue[head]]
		parents := c.into.From(queue[head])
		for _, v := range parents {
			switch {
			case depth[v] >= 0: // decided already
			case d&1 == 0 || depth[v] == -1: // it has a lost option, or this was its last
				depth[v] = d + 1
				queue = append(queue, v)
			default:
				depth[v]++
			}
		}
		if err := meter.Work(1, len(parents)); err != nil {
			return 0, err
		}
	}
	c.tail.Store(int64(len(queue)))
	return head, nil
}

// tellParents passes on a batch of nodes of depth d. Each load that depends on
// the last has a loop of its own, with no branches, so that the misses overlap.
func (c *counters) tellParents(nodes []graph.Node, d int32) {
	var space [batch]span
	rows := findRows(c.into.First, nodes, space[:])
	from := c.into.To
	warmRows(from, rows)
	var parents [4 * batch]graph.Node
	size := 0
	for _, row := range rows {
		for at, end := int(row.start), int(row.end); ; at += len(short{}) {
			if size > len(parents)-len(short{}) {
				c.tell(parents[:size], d)
				size = 0
			}
			if at+len(short{}) <= len(from) {
				copyShort(parents[size:], from[at:])
			} else {
				copy(parents[size:], from[at:])
			}
			size += min(end-at, len(short{}))
			if end-at <= len(short{}) {
				break
			}
		}
	}
	c.tell(parents[:size], d)
}

// tell lets each of some nodes know of one option of depth d, and queues those
// that it decides. It overwrites the list.
func (c *counters) tell(nodes []graph.Node, d int32) {
	depth := c.depth
	open := uint(0)
	decided := uint(0)
	warmAt(depth, nodes)
	for _, v := range nodes {
		nodes[open] = v
		open += oneIf(atomic.LoadInt32(&depth[v]) < 0)
	}
	if d&1 == 0 {
		for _, v := range nodes[:open] {
			nodes[decided] = v
			decided += oneIf(atomic.SwapInt32(&depth[v], d+1) < 0)
		}
	} else {
		for _, v := range nodes[:open] {
			nodes[decided] = v
			decided += oneIf(atomic.AddInt32(&depth[v], 1) == 0)
		}
		for _, v := range nodes[:decided] {
			depth[v] = d + 1 // no option is left to tell it anything
		}
	}
	c.push(nodes[:decided])
}
