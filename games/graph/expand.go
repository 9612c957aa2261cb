package graph

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"hypergame/games/job"
)

// Batches grow until the cost of a call to the rules no longer matters, but
// stay small enough for an interrupt to lose little.
const (
	maxBatch        = 1 << 12
	maxBatchOptions = 1 << 15
	maxBatchTime    = 30 * time.Millisecond
)

// expandFrom sees that queue[0] is expanded. If it has to ask the rules, it
// asks about a batch of the nodes that follow too.
func (e *Explorer) expandFrom(ctx context.Context, queue []Node) error {
	if e.row(queue[0]) != NoNode {
		return nil
	}
	e.batchSize = max(e.batchSize, 1)
	var batch []Node
	for _, v := range queue[:min(len(queue), e.batchSize)] {
		if e.row(v) == NoNode {
			batch = append(batch, v)
		}
	}
	if err := e.ask(ctx, e.moves[Left].distinct(batch)); err != nil {
		return err
	}
	return e.record(ctx)
}

// An answer is the options of a batch of distinct nodes, none yet expanded.
type answer struct {
	nodes   []Node
	players []Player
	options Options // Left's from each node, and then any of Right's
}

func (a *answer) size() int { return len(a.options.ends) }

// ask asks the rules about some nodes, and makes their answer the pending one. If
// one is pending already, other cores record it meanwhile.
func (e *Explorer) ask(ctx context.Context, nodes []Node) (err error) {
	from := slices.Grow(e.asked, len(nodes))[:len(nodes)]
	for i, v := range nodes {
		from[i] = e.positions.at(v)
	}
	e.asked = from[:0]
	defer clear(from) // or they would keep the codes alive once the table has outgrown them

	recorded := make(chan error, 1)
	if len(e.pending.nodes) > 0 {
		go func() { recorded <- e.record(ctx) }()
	} else {
		recorded <- nil
	}
	a := &e.spare
	a.nodes = a.nodes[:0]
	defer func() {
		err = cmp.Or(<-recorded, err)
		if err == nil && len(a.nodes) > 0 {
			e.pending, e.spare = e.spare, e.pending
		}
	}()

	began := time.Now()
	if err := e.askPlayers(ctx, from, a); err != nil {
		return err
	}
	a.nodes = append(a.nodes, nodes...)
	took := time.Since(began)
	e.spent += took
	if took > maxBatchTime {
		e.batchSize = max(len(from)/2, 1)
	} else {
		e.batchSize = min(max(e.batchSize, 2*len(from)), maxBatch, len(from)*maxBatchOptions/(a.size()+1)+1)
	}
	return nil
}

// askPlayers fills an answer with each player's options from some positions.
func (e *Explorer) askPlayers(ctx context.Context, from []Position, a *answer) error {
	a.players = Players(e.Impartial())
	for _, player := range a.players {
		out := &a.options
		if player == Right {
			out = &e.rightOptions
		}
		out.Reset()
		if err := e.rules.Moves(ctx, player, from, out); err != nil {
			e.failed = e.failed || ctx.Err() == nil
			return err
		}
		if out.Len() != len(from) {
			return fmt.Errorf("the rules gave %d answers for %d positions", out.Len(), len(from))
		}
		if player == Right {
			a.options.AddBinaryRows(out.codes, out.ends, out.rows)
		}
	}
	return nil
}

// record makes the pending answer, if there is one, the rows of its nodes.
func (a *explored) record(ctx context.Context) error {
	answer := &a.pending
	if len(answer.nodes) == 0 {
		return nil
	}
	inOrder := a.countInOrder(answer.nodes)
	if err := a.reserveFor(ctx, answer, inOrder); err != nil {
		return err
	}
	if a.interner == nil {
		a.interner = new(interner)
	}
	a.interner.lookUp(&a.positions, &answer.options)
	var repeats repeatFilter
	for i, v := range answer.nodes {
		if i < inOrder {
			a.inOrder++
		} else {
			a.roots = 0
			a.rows[int(v)-a.inOrder] = Node(len(a.moves[Left].First))
		}
		for _, player := range answer.players {
			rows := &a.moves[player]
			first, end := span(answer.options.rows, int(player)*len(answer.nodes)+i)
			rows.To = a.interner.number(rows.To, first, end)
			if repeats.mayRepeat(rows.To[len(rows.To)-(end-first):]) {
				rows.endDistinctRow()
			} else {
				rows.endRow()
			}
		}
	}
	a.interner.commit()
	answer.nodes = answer.nodes[:0]
	return nil
}

// countInOrder returns how many of some nodes, from the first, will have the row of their own number.
func (a *explored) countInOrder(nodes []Node) (n int) {
	for len(a.rows) == 0 && n < len(nodes) && int(nodes[n]) == a.inOrder+n {
		n++
	}
	return n
}

// reserveFor makes all the room that recording an answer takes, as that cannot stop halfway.
func (a *explored) reserveFor(ctx context.Context, answer *answer, inOrder int) (err error) {
	n := len(answer.nodes)
	for _, player := range answer.players {
		moves := answer.options.First((int(player)+1)*n) - answer.options.First(int(player)*n)
		if err := a.moves[player].reserve(ctx, n, moves); err != nil {
			return err
		}
	}
	if err := a.positions.reserve(ctx, answer.size(), answer.options.Size()+padding); err != nil {
		return err
	}
	if err := job.Reserve(ctx, answer.size(), internerBytes); err != nil {
		return err
	}
	if inOrder < n {
		a.rows, err = extend(ctx, a.rows, int(slices.Max(answer.nodes))-a.inOrder-inOrder+1)
	}
	return err
}

// A repeatFilter tells most rows that repeat no node, more cheaply than [rowWriter.distinct] does.
type repeatFilter struct {
	row     uint16
	lastRow [1 << 11]uint16 // in which each node was seen, by its low bits
}

func (f *repeatFilter) mayRepeat(nodes []Node) bool {
	f.row++
	row, seen := f.row, 0
	for _, v := range nodes {
		last := &f.lastRow[uint(v)%uint(len(f.lastRow))]
		seen |= oneIf(*last == row)
		*last = row
	}
	return seen != 0
}

// minOverlap is how many options repay recording them on another core, while the rules go on.
const minOverlap = 1 << 9

// expandInOrder expands the nodes by number, within the bounds. Each large batch is
// recorded while the rules work on the next, so that takes half of what is waiting.
func (e *Explorer) expandInOrder(ctx context.Context, b bounds) error {
	meter := job.Start(ctx, "exploring", "positions")
	if e.stopped.passed > 0 {
		meter.Resume(e.inOrder)
	}
	defer func() { e.stopped.passed = e.inOrder }()
	var batch []Node
	for e.inOrder < min(e.positions.len(), b.expand) && e.positions.len() <= b.see {
		if w, ok := e.rules.(Walker); ok {
			return meter.Explain(e.follow(ctx, meter, w, b))
		}
		before := e.inOrder
		first := e.inOrder + len(e.pending.nodes)
		waiting := min(e.positions.len(), b.expand) - first
		if first == before && e.pending.size() >= 2*minOverlap {
			waiting = (waiting + 1) / 2
		}
		batch = batch[:0]
		for v := range min(waiting, max(e.batchSize, 1)) {
			batch = append(batch, Node(first+v))
		}
		var err error
		if len(batch) > 0 {
			err = e.ask(ctx, batch)
		}
		if err == nil && (len(batch) == 0 || e.pending.size() < minOverlap) {
			err = e.record(ctx)
		}
		if err != nil {
			return meter.Explain(err)
		}
		if err := meter.Step(e.inOrder - before); err != nil {
			return err
		}
	}
	return nil
}

// A Walker is a ruleset in another process that can go on with a breadth-first
// walk by itself. Then no answer is waited for, and each position crosses over
// once, not once for each move to it.
type Walker interface {
	// Walk expands the positions in order, from number first up to end or until it
	// has seen more than limit. From time to time it gives take the new positions,
	// which it numbers after those known, and whole rows: for each position and
	// player, a count and that many nodes.
	Walk(ctx context.Context, known *Labels, first, end, limit int, take func(fresh *Options, rows []Node) error) error
}

// follow records a walker's walk.
func (e *Explorer) follow(ctx context.Context, meter *job.Meter, w Walker, b bounds) error {
	defer func(began time.Time) { e.spent += time.Since(began) }(time.Now())
	players := Players(e.Impartial())
	return w.Walk(ctx, e.positions.labels(e.positions.len()), e.inOrder, b.expand, b.see, func(fresh *Options, rows []Node) error {
		for _, player := range players {
			if err := e.moves[player].reserve(ctx, len(rows), len(rows)); err != nil {
				return err
			}
		}
		if err := e.positions.grow(ctx, len(fresh.ends), len(fresh.codes)); err != nil {
			return err
		}
		for k := range fresh.ends {
			e.positions.push(fresh.code(k))
		}
		if len(fresh.ends) > 0 {
			e.positions.slots = nil // to be built again if it is needed
		}
		before := e.inOrder
		for ; len(rows) > 0; e.inOrder++ {
			for _, player := range players {
				moves := &e.moves[player]
				moves.To = append(moves.To, rows[1:1+rows[0]]...)
				rows = rows[1+rows[0]:]
				moves.endDistinctRow()
			}
		}
		return meter.Step(e.inOrder - before)
	})
}
