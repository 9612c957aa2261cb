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
type counters struct {
	Game
	into  graph.Relation
	depth []int32 // until a node is decided, its count, negated
	queue []graph.Node
	tail  atomic.Int64 // of the queue
}

func countDown(ctx context.Context, meter *job.Meter, g Game, depth []int32) error {
	into, err := g.Reverse(ctx)
	if err != nil {
		return err
	}
	if err := job.Reserve(ctx, g.Len(), 4); err != nil {
		return err
	}
	c := &counters{Game: g, into: into, depth: depth, queue: hugepage.Make[graph.Node](g.Len())}
	err = parallel.For(ctx, g.Len(), block, c.start)
	for head := 0; err == nil && head < int(c.tail.Load()); {
		layer := c.queue[head:c.tail.Load()]
		if len(layer) < thinLayer {
			head, err = c.oneByOne(meter, head)
			continue
		}
		d := depth[layer[0]]
		if err = parallel.For(ctx, len(layer), batch, func(lo, hi int) { c.tellParents(layer[lo:hi], d) }); err == nil {
			head = head + len(layer)
			err = meter.Step(len(layer))
		}
	}
	if err != nil {
		return err
	}
	return parallel.For(ctx, g.Len(), block, func(lo, hi int) {
		for i, d := range depth[lo:hi] {
			depth[lo+i] = max(d, Draw)
		}
	})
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
		depth[i], dead[size%block] = d, graph.Node(lo+i)
		size += 1 - negative(d)
	}
	c.push(dead[:size])
}

// negative returns 1 or 0, for loops that avoid branches.
func negative(n int32) uint { return uint(uint32(n) >> 31) }

func (c *counters) push(nodes []graph.Node) {
	copy(c.queue[c.tail.Add(int64(len(nodes)))-int64(len(nodes)):], nodes)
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
			case depth[v] >= 0:
			case d&1 == 0 || depth[v] == -1:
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
		open += negative(atomic.LoadInt32(&depth[v]))
	}
	if d&1 == 0 {
		for _, v := range nodes[:open] {
			nodes[decided] = v
			decided += negative(atomic.SwapInt32(&depth[v], d+1))
		}
	} else {
		for _, v := range nodes[:open] {
			nodes[decided] = v
			decided += 1 - negative(atomic.AddInt32(&depth[v], 1))
		}
		for _, v := range nodes[:decided] {
			depth[v] = d + 1 // no option is left to tell it anything
		}
	}
	c.push(nodes[:decided])
}
