package parity

import (
	"context"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/internal/components"
	"hypergame/games/job"
)

// A tangleLearner solves a game by tangle learning (van Dijk, "Attracting tangles to
// solve parity games", 2018).
//
// A tangle is a set of nodes with a strategy for one player, under which the set is
// strongly connected and that player wins every cycle in it. So the opponent must
// leave by one of its escapes, and the whole tangle can be attracted to those. A
// tangle with no escape is won.
//
// A pass divides the unsolved nodes into regions, from the top priority down. Each is
// the attractor, tangles included, of the nodes of the greatest priority left, its tops.
// Within a region its player wins every cycle, and only at a top can the opponent move
// to a lower one. So a strong component of a region that can be left only for higher
// regions is a tangle. It is a new one, or they would have attracted it, and the lowest
// region always has one.
//
// A pass is linear in the size of the game and of the tangles. The number of passes is
// exponential at worst.
type tangleLearner struct {
	*arena
	ctx context.Context

	solved   mark         // the decisions up to here are final
	unsolved []graph.Node // the other nodes

	tangles []tangle
	members []decision // of all the tangles, each node with its move
	escapes []escape   // of all the tangles, in a linked list for each node; index 0 ends a list
	latest  []int      // the head of each node's list

	// What this pass has found.
	region     []int32      // of each node, from 1 at the top; 0 if it is solved
	move       []graph.Node // of each node that the player of its region owns
	openTops   bitset.Set   // the tops from which play goes on to a lower region
	closedTops []graph.Node // the other tops
	dominions  []int        // the new tangles with no escape

	seen bitset.Set // room to work in; empty between uses
}

type tangle struct {
	player     graph.Player
	start, end int   // in members
	escapes    int32 // how many are unsolved
	awaited    int32 // how many of those the player has not attracted in this pass
}

// An escape, in the list of a node, says that the opponent can leave a tangle for that node.
type escape struct{ tangle, next int }

func newTangleLearner(ctx context.Context, a *arena) (*tangleLearner, error) {
	n := a.Graph.Len()
	if err := job.Reserve(ctx, n, 25); err != nil {
		return nil, err
	}
	l := &tangleLearner{
		arena: a, ctx: ctx, unsolved: make([]graph.Node, n), escapes: make([]escape, 1), latest: make([]int, n),
		region: make([]int32, n), move: make([]graph.Node, n), openTops: bitset.New(n), seen: bitset.New(n),
	}
	for v := range l.unsolved {
		l.unsolved[v] = graph.Node(v)
	}
	return l, nil
}

// run makes passes until the game is solved or the work is past a limit.
func (l *tangleLearner) run(limit int64) (solved bool, err error) {
	for l.work <= limit {
		if err := l.restart(); err != nil {
			return false, err
		}
		if len(l.unsolved) == 0 {
			return true, nil
		}
		if err := l.decompose(); err != nil {
			return false, err
		}
		if err := l.learn(); err != nil {
			return false, err
		}
	}
	return false, nil
}

// restart takes back the regions of the last pass, and solves the dominions that it
// found with all that they attract.
func (l *tangleLearner) restart() error {
	l.takeBack(Even, l.solved)
	l.takeBack(Odd, l.solved)
	for i := range l.tangles {
		l.tangles[i].awaited = l.tangles[i].escapes
	}
	l.pending = append(l.pending[:0], l.unsolved...)
	if err := l.open(); err != nil {
		return err
	}
	from := l.mark()
	for _, i := range l.dominions {
		l.attractTangle(&l.tangles[i])
	}
	l.dominions = l.dominions[:0]
	if err := l.attractWithTangles(from); err != nil {
		return err
	}
	for i := range l.tangles {
		l.tangles[i].escapes = l.tangles[i].awaited
	}
	l.solved = l.mark()
	l.unsolved = slices.DeleteFunc(l.unsolved, func(v graph.Node) bool { return !l.live.Has(v) })
	return l.count(len(l.tangles))
}

// decompose divides the live nodes into regions.
func (l *tangleLearner) decompose() error {
	clear(l.region)
	clear(l.openTops)
	l.closedTops = l.closedTops[:0]
	for region := int32(1); l.top() != graph.NoNode; region++ {
		player := l.favours(l.top())
		priority := l.Priority[l.top()]
		from := l.mark()
		for v := l.top(); v != graph.NoNode && l.Priority[v] == priority; v = l.top() {
			l.decide(player, v, graph.NoNode)
		}
		tops := l.decisions[player][from[player]:]
		if err := l.attractWithTangles(from); err != nil {
			return err
		}
		for _, d := range l.decisions[player][from[player]:] {
			l.region[d.node] = region
			l.move[d.node] = d.move
		}
		for _, d := range tops {
			if l.isClosed(player, d.node) {
				l.closedTops = append(l.closedTops, d.node)
			} else {
				l.openTops.Add(d.node)
			}
			if err := l.count(1 + len(l.moves.From(d.node))); err != nil {
				return err
			}
		}
	}
	return nil
}

// isClosed reports whether the player of the latest region can keep play from going
// lower at one of its tops, and records their move there.
func (l *tangleLearner) isClosed(player graph.Player, top graph.Node) bool {
	if l.Owner[top] != player {
		return !slices.ContainsFunc(l.moves.From(top), l.live.Has)
	}
	l.move[top] = l.winningMove(top)
	return l.move[top] != graph.NoNode
}

// attractWithTangles is like [arena.attract], but also attracts each tangle once its
// player has won all its escapes.
func (l *tangleLearner) attractWithTangles(since mark) error {
	for since != l.mark() {
		if err := l.attract(since); err != nil {
			return err
		}
		until := l.mark()
		for player := Even; player <= Odd; player++ {
			for _, d := range l.decisions[player][since[player]:until[player]] {
				if err := l.count(l.blockEscapes(player, d.node)); err != nil {
					return err
				}
			}
		}
		since = until
	}
	return nil
}

// blockEscapes tells a player's tangles that the player has won v, and returns its work.
func (l *tangleLearner) blockEscapes(player graph.Player, v graph.Node) (work int) {
	for i := l.latest[v]; i != 0; i = l.escapes[i].next {
		work++
		t := &l.tangles[l.escapes[i].tangle]
		if t.player != player {
			continue
		}
		t.awaited--
		if t.awaited == 0 {
			l.attractTangle(t)
			work += t.end - t.start
		}
	}
	return work
}

// attractTangle gives a tangle's player its live nodes, unless the opponent has won
// any of the others.
func (l *tangleLearner) attractTangle(t *tangle) {
	members := l.members[t.start:t.end]
	lost := l.won[t.player.Opponent()]
	if slices.ContainsFunc(members, func(d decision) bool { return lost.Has(d.node) }) {
		return
	}
	for _, d := range members {
		if l.live.Has(d.node) {
			l.decide(t.player, d.node, d.move)
		}
	}
}

// learn records the new tangles in the regions.
func (l *tangleLearner) learn() error {
	moves := func(v graph.Node) [2][]graph.Node {
		options := l.allowed(v)
		l.work += int64(1 + len(options))
		return [2][]graph.Node{options}
	}
	var failure error
	err := components.Visit(l.ctx, l.meter, l.Graph.Len(), slices.Values(l.closedTops), moves, func(component []graph.Node) {
		if failure == nil && len(component) > 1 {
			failure = l.record(component)
		}
	})
	if err != nil {
		return err
	}
	return failure
}

// allowed returns the options of v when the player of each region keeps to their
// strategy. Play stops where it could go lower, so no cycle leaves a region.
func (l *tangleLearner) allowed(v graph.Node) []graph.Node {
	switch {
	case l.region[v] == 0 || l.openTops.Has(v):
		return nil
	case l.won[l.Owner[v]].Has(v):
		return l.move[v : v+1]
	}
	return l.moves.From(v)
}

// record adds a strong component as a tangle, if it can be left only for higher regions.
func (l *tangleLearner) record(component []graph.Node) (err error) {
	escapes := l.exits(component)
	region := l.region[component[0]]
	if slices.ContainsFunc(escapes, func(w graph.Node) bool { return l.region[w] == region }) {
		return nil
	}
	if l.tangles, err = job.Grow(l.ctx, l.tangles, 1); err != nil {
		return err
	}
	if l.members, err = job.Grow(l.ctx, l.members, len(component)); err != nil {
		return err
	}
	if l.escapes, err = job.Grow(l.ctx, l.escapes, len(escapes)); err != nil {
		return err
	}
	index, start := len(l.tangles), len(l.members)
	for _, v := range component {
		l.members = append(l.members, decision{v, l.move[v]})
	}
	for _, w := range escapes {
		l.escapes = append(l.escapes, escape{index, l.latest[w]})
		l.latest[w] = len(l.escapes) - 1
	}
	if len(escapes) == 0 {
		l.dominions = append(l.dominions, index)
	}
	player := graph.Player(l.won[Odd].Bit(component[0]))
	l.tangles = append(l.tangles, tangle{player: player, start: start, end: len(l.members), escapes: int32(len(escapes))})
	return nil
}

// exits returns the unsolved nodes outside a component to which play can go from it.
func (l *tangleLearner) exits(component []graph.Node) []graph.Node {
	for _, v := range component {
		l.seen.Add(v)
	}
	exits := l.spare[:0]
	for _, v := range component {
		for _, w := range l.allowed(v) {
			if l.region[w] != 0 && !l.seen.Has(w) {
				l.seen.Add(w)
				exits = append(exits, w)
			}
		}
	}
	for _, nodes := range [][]graph.Node{component, exits} {
		for _, v := range nodes {
			l.seen.Remove(v)
		}
	}
	return exits
}
