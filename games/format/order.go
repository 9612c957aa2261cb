package format

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/job"
)

// An entry is a move to write, or a position alone if to is graph.NoNode.
type entry struct {
	from, to graph.Node
	player   graph.Player
}

// eachPosition visits the positions of g in order.
func eachPosition(ctx context.Context, g *graph.Graph, visit func(entry) error) error {
	meter := job.Start(ctx, "writing", "positions")
	for v := range graph.Node(g.Len()) {
		if err := visit(entry{from: v, to: graph.NoNode}); err != nil {
			return err
		}
		if err := meter.Add(1); err != nil {
			return err
		}
	}
	return nil
}

// eachMove visits the moves of g by source, and then by player.
func eachMove(ctx context.Context, g *graph.Graph, visit func(entry) error) error {
	meter := job.Start(ctx, "writing", "moves")
	players := graph.Players(g.Impartial())
	for v := range graph.Node(g.Len()) {
		for _, player := range players {
			for _, w := range g.Relation(player).From(v) {
				if err := visit(entry{v, w, player}); err != nil {
					return err
				}
				if err := meter.Add(1); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// byFirstMention visits the moves of g so that each position's options, and
// the positions as first mentioned, are in g's order. A position comes alone
// only where no move can bring it in. Time and memory are linear.
func byFirstMention(ctx context.Context, g *graph.Graph, visit func(entry) error) error {
	next, inOrder := graph.Node(0), true
	err := eachMove(ctx, g, func(e entry) error {
		for _, v := range [...]graph.Node{e.from, e.to} {
			inOrder = inOrder && v <= next
			next = max(next, v+1)
		}
		return nil
	})
	if err != nil {
		return err
	}
	if inOrder && int(next) == g.Len() {
		return eachMove(ctx, g, visit)
	}
	return interleave(ctx, g, visit)
}

// interleave brings in one position v at a time, and visits the moves that then
// lead nowhere beyond it. A row of options waits for the position that blocks it.
func interleave(ctx context.Context, g *graph.Graph, visit func(entry) error) error {
	players := graph.Players(g.Impartial())
	if err := job.Reserve(ctx, g.Len(), 4+8*len(players)); err != nil {
		return err
	}
	// Row r belongs to position r/len(players). Lists hold r+1, and end in 0.
	waiting := make([]uint32, g.Len())
	rows := make([]struct{ visited, link uint32 }, g.Len()*len(players))
	wait := func(r int, v graph.Node) { rows[r].link, waiting[v] = waiting[v], uint32(r+1) }
	meter := job.Start(ctx, "writing", "moves")
	mentioned := graph.NoNode
	advance := func(r int, limit graph.Node) error {
		from, player := graph.Node(r/len(players)), players[r%len(players)]
		for _, to := range g.Relation(player).From(from)[rows[r].visited:] {
			if to > limit && (to > limit+1 || mentioned >= limit) { // one move may bring in both its ends
				wait(r, to)
				break
			}
			rows[r].visited++
			mentioned = max(mentioned, from, to)
			if err := visit(entry{from, to, player}); err != nil {
				return err
			}
			if err := meter.Add(1); err != nil {
				return err
			}
			limit = max(limit, mentioned)
		}
		return nil
	}
	for v := range graph.Node(g.Len()) {
		for r := int(waiting[v]) - 1; r >= 0; {
			following := int(rows[r].link) - 1
			if err := advance(r, v); err != nil {
				return err
			}
			r = following
		}
		for r := int(v) * len(players); r < int(v+1)*len(players); r++ {
			if err := advance(r, v); err != nil {
				return err
			}
		}
		if mentioned < v {
			mentioned = v
			if err := visit(entry{from: v, to: graph.NoNode}); err != nil {
				return err
			}
		}
		if err := meter.Work(0, 1); err != nil {
			return err
		}
	}
	return nil
}
