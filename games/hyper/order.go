package hyper

import (
	"context"
	"fmt"
	"math/bits"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/job"
)

// AtLeast reports whether the position x of g is at least the position y of h
// in the order that holds in every sum: whatever is added to both, Left does at
// least as well with x as with y.
//
// That is so when Left, moving second in x - y, survives twice: once where an
// endless play needs endlessly many moves in g, which compares the onsides, and
// once where it needs them in h, which compares the offsides. Both are Büchi
// games on the pairs of positions that alternating play reaches. Memory is
// linear in those pairs and their moves; so is time, but for rare games in
// which it is at worst quadratic.
func AtLeast(ctx context.Context, g *graph.Graph, x graph.Node, h *graph.Graph, y graph.Node) (bool, error) {
	if x < 0 || int(x) >= g.Len() || y < 0 || int(y) >= h.Len() {
		return false, fmt.Errorf("graphs of %d and %d positions do not have the nodes %d and %d", g.Len(), h.Len(), x, y)
	}
	meter := job.Start(ctx, "comparing", "moves")
	d := duel{graphs: [2]*graph.Graph{g, h}}
	if err := d.explore(ctx, meter, duelState{[2]graph.Node{x, y}, graph.Right}); err != nil {
		return false, meter.Explain(err)
	}
	for part := range d.graphs {
		if survives, err := d.leftSurvives(ctx, meter, part); !survives || err != nil {
			return false, meter.Explain(err)
		}
	}
	return true, nil
}

// A duel is the alternating play of a difference. Its parts are numbered 0 and
// 1, and its states from 0, which is the start.
type duel struct {
	graphs      [2]*graph.Graph
	states      []duelState
	moves, back [2]graph.Relation // by the part that is moved in
}

type duelState struct {
	at    [2]graph.Node
	mover graph.Player
}

func (d *duel) explore(ctx context.Context, meter *job.Meter, start duelState) (err error) {
	var index duelIndex
	if _, err := index.number(ctx, start); err != nil {
		return err
	}
	d.moves[0].First, d.moves[1].First = []uint32{0}, []uint32{0}
	for v := 0; v < len(index.states); v++ {
		for part := range d.moves {
			if err := d.addRow(ctx, meter, &index, index.states[v], part); err != nil {
				return err
			}
		}
	}
	d.states, index.slots = index.states, nil
	for part, moves := range d.moves {
		if d.back[part], err = moves.Reverse(ctx); err != nil {
			return err
		}
	}
	return nil
}

// addRow lists the moves from a state in one part.
func (d *duel) addRow(ctx context.Context, meter *job.Meter, index *duelIndex, from duelState, part int) (err error) {
	player := from.mover
	if part == 1 {
		player = player.Opponent()
	}
	options := d.graphs[part].Relation(player).From(from.at[part])
	if from.mover == graph.Right && d.graphs[0] == d.graphs[1] && from.at[0] == from.at[1] {
		options = nil // Left survives by copying
	}
	moves := &d.moves[part]
	if int64(len(moves.To))+int64(len(options)) > graph.MaxMoves {
		return fmt.Errorf("the difference has more than the limit of %s moves", job.Count(int64(graph.MaxMoves)))
	}
	if moves.To, err = job.Grow(ctx, moves.To, len(options)); err != nil {
		return err
	}
	if moves.First, err = job.Grow(ctx, moves.First, 1); err != nil {
		return err
	}
	to := duelState{from.at, from.mover.Opponent()}
	for _, to.at[part] = range options {
		w, err := index.number(ctx, to)
		if err != nil {
			return err
		}
		moves.To = append(moves.To, w)
	}
	moves.First = append(moves.First, uint32(len(moves.To)))
	return meter.Add(len(options) + 1)
}

// A duelIndex numbers states in the order in which they are met.
type duelIndex struct {
	states []duelState
	slots  []graph.Node // a hash table of their numbers, plus 1
}

func (t *duelIndex) slot(s duelState) *graph.Node {
	key := uint64(s.at[0])<<32 | uint64(s.at[1])<<1 | uint64(s.mover)
	key *= 0x9E3779B97F4A7C15
	i, _ := bits.Mul64((key^key>>32)*0x9E3779B97F4A7C15, uint64(len(t.slots)))
	for t.slots[i] != 0 && t.states[t.slots[i]-1] != s {
		if i++; i == uint64(len(t.slots)) {
			i = 0
		}
	}
	return &t.slots[i]
}

func (t *duelIndex) number(ctx context.Context, s duelState) (v graph.Node, err error) {
	if 2*len(t.states) >= len(t.slots) {
		if err := t.grow(ctx); err != nil {
			return 0, err
		}
	}
	slot := t.slot(s)
	if *slot == 0 {
		if len(t.states) == graph.MaxNodes {
			return 0, &graph.LimitError{Limit: graph.MaxNodes}
		}
		if t.states, err = job.Grow(ctx, t.states, 1); err != nil {
			return 0, err
		}
		t.states = append(t.states, s)
		*slot = graph.Node(len(t.states))
	}
	return *slot - 1, nil
}

func (t *duelIndex) grow(ctx context.Context) error {
	size := 4*len(t.states) + 64
	if err := job.Reserve(ctx, size, 4); err != nil {
		return err
	}
	t.slots = make([]graph.Node, size)
	for v, s := range t.states {
		if v%4096 == 0 && ctx.Err() != nil {
			return context.Cause(ctx)
		}
		*t.slot(s) = graph.Node(v + 1)
	}
	return nil
}

// A buchiGame is a duel in which Left needs endlessly many moves in one part,
// which are progress. Moves in the other part are idle.
//
// A state is lost if Right can keep play idle for ever, or until Left has no
// move, or can force play to such a state. Losses cast doubt only on the states
// that reach them by one move and idle ones before it, so only those are looked
// at again.
type buchiGame struct {
	*duel
	meter          *job.Meter
	progress, idle int
	lost, doubted  bitset.Set
	escapes        []uint32 // how many moves of a state are not known to be lost
	waiting        []uint32 // how many idle moves of a doubted state have yet to be cleared
	doubts, queue  []graph.Node
}

func (d *duel) leftSurvives(ctx context.Context, meter *job.Meter, progress int) (bool, error) {
	n := len(d.states)
	if err := job.Reserve(ctx, n, 17); err != nil {
		return false, err
	}
	b := buchiGame{
		duel: d, meter: meter, progress: progress, idle: 1 - progress,
		lost: bitset.New(n), doubted: bitset.Full(n),
		escapes: make([]uint32, n), waiting: make([]uint32, n),
		doubts: make([]graph.Node, n), queue: make([]graph.Node, 0, n),
	}
	for v := range graph.Node(n) {
		b.doubts[v], b.escapes[v] = v, uint32(len(d.moves[0].From(v))+len(d.moves[1].From(v)))
		if err := meter.Add(1); err != nil {
			return false, err
		}
	}
	for len(b.doubts) > 0 && !b.lost.Has(0) {
		for _, phase := range []func() error{b.clearDoubts, b.spreadLosses, b.spreadDoubts} {
			if err := phase(); err != nil {
				return false, err
			}
		}
	}
	return !b.lost.Has(0), nil
}

// clearDoubts clears the states from which Left can force progress.
func (b *buchiGame) clearDoubts() error {
	b.queue = b.queue[:0]
	for _, v := range b.doubts {
		idle := b.moves[b.idle].From(v)
		doubtful := uint32(0)
		for _, w := range idle {
			doubtful += uint32(b.doubted.Bit(w))
		}
		if b.states[v].mover == graph.Right {
			b.waiting[v] = doubtful
		} else if b.waiting[v] = 0; b.escapes[v] == doubtful {
			b.waiting[v] = 1
		}
		if b.waiting[v] == 0 {
			b.queue = append(b.queue, v)
		}
		if err := b.meter.Add(len(idle) + 1); err != nil {
			return err
		}
	}
	for i := 0; i < len(b.queue); i++ {
		b.doubted.Remove(b.queue[i])
		before := b.back[b.idle].From(b.queue[i])
		for _, v := range before {
			if b.doubted.Has(v) && b.waiting[v] > 0 {
				if b.waiting[v]--; b.waiting[v] == 0 {
					b.queue = append(b.queue, v)
				}
			}
		}
		if err := b.meter.Add(len(before) + 1); err != nil {
			return err
		}
	}
	return nil
}

// spreadLosses gives up the states still in doubt, and those from which Right
// can force play to a lost one. It doubts the others that have a move to one.
func (b *buchiGame) spreadLosses() error {
	b.queue = b.queue[:0]
	for _, v := range b.doubts {
		if b.doubted.Has(v) {
			b.doubted.Remove(v)
			b.lost.Add(v)
			b.queue = append(b.queue, v)
		}
	}
	b.doubts = b.doubts[:0]
	for i := 0; i < len(b.queue); i++ {
		for _, back := range b.back {
			before := back.From(b.queue[i])
			for _, v := range before {
				if b.lost.Has(v) {
					continue
				}
				if b.escapes[v]--; b.escapes[v] == 0 || b.states[v].mover == graph.Right {
					b.lost.Add(v)
					b.queue = append(b.queue, v)
				} else {
					b.doubt(v)
				}
			}
			if err := b.meter.Add(len(before) + 1); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *buchiGame) doubt(v graph.Node) {
	if !b.doubted.Has(v) && !b.lost.Has(v) {
		b.doubted.Add(v)
		b.doubts = append(b.doubts, v)
	}
}

// spreadDoubts doubts what idle moves lead to a doubted state, and forgets the
// doubts about states that have since been lost.
func (b *buchiGame) spreadDoubts() error {
	kept := 0
	for i := 0; i < len(b.doubts); i++ {
		w := b.doubts[i]
		if b.lost.Has(w) {
			b.doubted.Remove(w)
			continue
		}
		b.doubts[kept] = w
		kept++
		before := b.back[b.idle].From(w)
		for _, v := range before {
			b.doubt(v)
		}
		if err := b.meter.Add(len(before) + 1); err != nil {
			return err
		}
	}
	b.doubts = b.doubts[:kept]
	return nil
}
