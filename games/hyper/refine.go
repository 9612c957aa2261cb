package hyper

import (
	"context"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// refine returns the coarsest partition that is stable under each relation, by
// Paige and Tarjan's algorithm ("Three partition refinement algorithms", 1987).
//
// The blocks are always stable with respect to a coarser partition into groups.
// A step takes a block of at most half its group out of it, so a node's incoming
// moves are looked at O(log n) times.
func refine(ctx context.Context, moves []graph.Relation) ([]int32, error) {
	n := moves[0].Len()
	if n == 0 {
		return nil, nil
	}
	if err := job.Reserve(ctx, n, 64); err != nil {
		return nil, err
	}
	p := newPartition(n)
	var counters []*moveCounter
	for _, r := range moves {
		c, err := newMoveCounter(ctx, r)
		if err != nil {
			return nil, err
		}
		counters = append(counters, c)
		for v := range graph.Node(n) {
			if len(r.From(v)) > 0 {
				p.mark(v)
			}
		}
		p.split()
	}
	meter := job.Start(ctx, "refining", "moves")
	var splitter []graph.Node
	for len(p.divided) > 0 {
		splitter = append(splitter[:0], p.detach()...) // a copy, as splitting reorders it
		for _, c := range counters {
			if err := c.splitBy(meter, p, splitter); err != nil {
				return nil, err
			}
		}
	}
	number := slices.Repeat([]int32{-1}, len(p.blocks))
	classes := int32(0)
	for v, b := range p.blockOf {
		if number[b] < 0 {
			number[b] = classes
			classes++
		}
		p.blockOf[v] = number[b]
	}
	return p.blockOf, nil
}

// A partition keeps each block, and each group of blocks, together in one array.
type partition struct {
	nodes   []graph.Node
	place   []int32 // of each node in nodes
	blockOf []int32
	blocks  []block
	groups  []span
	divided []int32 // the groups of more than one block
	touched []int32 // the blocks with marked nodes
}

// A span is a range of indices in a partition's nodes.
type span struct{ start, end int32 }

func (s span) len() int32 { return s.end - s.start }

type block struct {
	span
	marked int32 // how many, at its start
	group  int32
}

func newPartition(n int) *partition {
	all := span{0, int32(n)}
	p := &partition{
		nodes: make([]graph.Node, n), blockOf: make([]int32, n),
		blocks: []block{{span: all}}, groups: []span{all},
	}
	for v := range p.nodes {
		p.nodes[v] = graph.Node(v)
	}
	p.place = slices.Clone(p.nodes)
	return p
}

// mark marks a node that is not marked.
func (p *partition) mark(v graph.Node) {
	b := &p.blocks[p.blockOf[v]]
	if b.marked == 0 {
		p.touched = append(p.touched, p.blockOf[v])
	}
	from, to := p.place[v], b.start+b.marked
	w := p.nodes[to]
	p.nodes[from], p.nodes[to] = w, v
	p.place[v], p.place[w] = to, from
	b.marked++
}

// split parts the marked nodes of each block from the others.
func (p *partition) split() {
	for _, i := range p.touched {
		b := &p.blocks[i]
		marked := span{b.start, b.start + b.marked}
		b.marked = 0
		if marked == b.span {
			continue
		}
		if b.span == p.groups[b.group] {
			p.divided = append(p.divided, b.group)
		}
		b.start = marked.end
		for _, v := range p.nodes[marked.start:marked.end] {
			p.blockOf[v] = int32(len(p.blocks))
		}
		p.blocks = append(p.blocks, block{span: marked, group: b.group})
	}
	p.touched = p.touched[:0]
}

// detach makes the smaller end block of a divided group a group of its own, and
// returns its nodes.
func (p *partition) detach() []graph.Node {
	group := &p.groups[p.divided[len(p.divided)-1]]
	blockAt := func(place int32) *block { return &p.blocks[p.blockOf[p.nodes[place]]] }
	b := blockAt(group.start)
	if last := blockAt(group.end - 1); last.len() < b.len() {
		b = last
		group.end = last.start
	} else {
		group.start = b.end
	}
	if blockAt(group.start).span == *group {
		p.divided = p.divided[:len(p.divided)-1]
	}
	b.group = int32(len(p.groups))
	p.groups = append(p.groups, b.span)
	return p.nodes[b.start:b.end]
}

// A moveCounter knows how many moves each node has into each group.
type moveCounter struct {
	into    graph.Relation
	countOf []uint32 // for each move in into, where its count is
	counts  []int32
	unused  []uint32 // counts that have fallen to 0

	// While splitting: each node's count for the splitter, plus 1, and the nodes
	// that have one.
	fresh   []uint32
	parents []parent
}

type parent struct {
	node graph.Node
	rest uint32 // its count for what is left of the splitter's old group
}

func newMoveCounter(ctx context.Context, r graph.Relation) (*moveCounter, error) {
	into, err := r.Reverse(ctx)
	if err != nil {
		return nil, err
	}
	if err := job.Reserve(ctx, 2*r.Len()+len(r.To), 8); err != nil {
		return nil, err
	}
	c := &moveCounter{into: into, countOf: make([]uint32, len(r.To)), counts: make([]int32, r.Len()), fresh: make([]uint32, r.Len())}
	for move, v := range into.To {
		c.countOf[move] = uint32(v)
	}
	for v := range c.counts {
		c.counts[v] = int32(len(r.From(graph.Node(v))))
	}
	return c, nil
}

// splitBy parts the nodes with a move into the splitter from the others, and
// among them, those with no move into the rest of its old group.
func (c *moveCounter) splitBy(meter *job.Meter, p *partition, splitter []graph.Node) error {
	c.parents = c.parents[:0]
	for _, w := range splitter {
		for move := c.into.First[w]; move < c.into.First[w+1]; move++ {
			v := c.into.To[move]
			if c.fresh[v] == 0 {
				c.fresh[v] = c.newCount() + 1
				c.parents = append(c.parents, parent{v, c.countOf[move]})
				p.mark(v)
			}
			c.counts[c.countOf[move]]--
			c.countOf[move] = c.fresh[v] - 1
			c.counts[c.countOf[move]]++
		}
		if err := meter.Work(len(c.into.From(w)), 1); err != nil {
			return err
		}
	}
	p.split()
	for _, parent := range c.parents {
		c.fresh[parent.node] = 0
		if c.counts[parent.rest] == 0 {
			c.unused = append(c.unused, parent.rest)
			p.mark(parent.node)
		}
		if err := meter.Work(0, 1); err != nil {
			return err
		}
	}
	p.split()
	return nil
}

func (c *moveCounter) newCount() (i uint32) {
	if last := len(c.unused) - 1; last >= 0 {
		i = c.unused[last]
		c.unused = c.unused[:last]
		return i
	}
	c.counts = append(c.counts, 0)
	return uint32(len(c.counts) - 1)
}
