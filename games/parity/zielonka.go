package parity

import (
	"context"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/components"
	"hypergame/games/job"
)

// zielonka is Zielonka's algorithm ("Infinite games on finitely coloured graphs",
// 1998). It is this recursion, on a stack of its own:
//
//	give the player whom the top priority favours their attractor to it
//	solve the rest
//	if the opponent can attract anything to what they won there:
//		let them, and solve again what the player has left
//
// Unless it must solve again, a call costs only the moves of its attractor. The number
// of calls is exponential in the number of priorities at worst.
type zielonka struct {
	*arena
	ctx   context.Context
	split bool // whether subgames are solved by strong components
	stack []call
}

// A call waits for a subgame to be solved. It has either an attractor, or strong
// components to go on with.
type call struct {
	start      mark
	player     graph.Player
	end        int // the attractor is the decisions for player from start to end
	components *graph.Relation
}

// start forgets all that is decided, and begins on the whole game.
func (z *zielonka) start() error {
	z.takeBack(Even, mark{})
	z.takeBack(Odd, mark{})
	z.stack = z.stack[:0]
	z.pending = z.pending[:z.Graph.Len()]
	for v := range z.pending {
		z.pending[v] = graph.Node(v)
	}
	return z.enter()
}

// run goes on until the game is solved or the work is past a limit.
func (z *zielonka) run(limit int64) (solved bool, err error) {
	for err == nil {
		switch {
		case z.top() != graph.NoNode:
			err = z.descend()
		case len(z.stack) == 0:
			return true, nil
		case z.work > limit:
			return false, nil
		default:
			err = z.resume()
		}
	}
	return false, err
}

// enter begins on the pending nodes.
func (z *zielonka) enter() error {
	if !z.split {
		return z.open()
	}
	parts, err := z.components(z.pending)
	if err != nil {
		return err
	}
	for _, v := range z.pending {
		z.live.Remove(v)
	}
	return z.push(call{components: &parts})
}

// descend gives a player their attractor to the top priorities. It compresses
// them as it goes: all count as one until a live node favours the opponent.
func (z *zielonka) descend() error {
	player := z.favours(z.top())
	start := z.mark()
	for {
		from := z.mark()
		for v := z.top(); v != graph.NoNode && z.favours(v) == player; v = z.top() {
			z.decide(player, v, graph.NoNode)
		}
		if z.mark() == from {
			return z.push(call{start: start, player: player, end: from[player]})
		}
		if err := z.attract(from); err != nil {
			return err
		}
	}
}

func (z *zielonka) push(c call) (err error) {
	z.stack, err = job.Grow(z.ctx, z.stack, 1)
	z.stack = append(z.stack, c)
	return err
}

// resume goes on with the last call, whose subgame is solved.
func (z *zielonka) resume() error {
	c := z.stack[len(z.stack)-1]
	if r := c.components; r != nil && r.Len() > 0 {
		z.pending = append(z.pending, r.From(0)...)
		r.First = r.First[1:]
		return z.open()
	}
	z.stack = z.stack[:len(z.stack)-1]
	if c.components != nil {
		return nil
	}
	// The opponent can only break in at a top priority: a node that nothing attracted.
	for batch := range slices.Chunk(z.decisions[c.player][c.start[c.player]:c.end], batchSize) {
		tops := z.spare[:0]
		for _, d := range batch {
			if d.move == graph.NoNode {
				tops = append(tops, d.node)
			}
		}
		work, _ := prefetch(z.moves, tops)
		for i, d := range batch {
			if d.move != graph.NoNode {
				continue
			}
			batch[i].move = z.winningMove(d.node)
			ownerWins := batch[i].move != graph.NoNode
			playerOwns := z.odds.Bit(d.node) == uint64(c.player)
			if ownerWins != playerOwns { // the opponent has broken in
				z.takeBack(c.player, c.start)
				return z.enter()
			}
		}
		if err := z.meter.Work(0, work+len(batch)); err != nil {
			return err
		}
	}
	return nil
}

// components returns the strong components of some nodes, as rows, each
// after those that it leads to.
func (z *zielonka) components(nodes []graph.Node) (graph.Relation, error) {
	index := z.spare
	for i, v := range nodes {
		index[v] = graph.Node(i)
	}
	sub := graph.Relation{First: make([]uint32, 1, len(nodes)+1)}
	for _, v := range nodes {
		options := z.moves.From(v)
		var err error
		if sub.To, err = job.Grow(z.ctx, sub.To, len(options)); err != nil {
			return sub, err
		}
		for _, w := range options {
			if i := index[w]; int(i) < len(nodes) && nodes[i] == w {
				sub.To = append(sub.To, i)
			}
		}
		sub.First = append(sub.First, uint32(len(sub.To)))
		if err := z.count(len(options)); err != nil {
			return sub, err
		}
	}
	parts, _, err := components.Strong(z.ctx, sub)
	for i, k := range parts.To {
		parts.To[i] = nodes[k]
	}
	return parts, err
}
