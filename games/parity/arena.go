package parity

import (
	"context"
	"math"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/job"
	"hypergame/internal/hugepage"
)

// An arena is a game while it is being solved. No subgame is ever built: the one
// in hand is the live nodes, and what has been decided lies on a stack for each
// player, so that the latest decisions can be taken back. No live node has an
// option that its owner has won, for it would have been attracted.
//
// Each live node keeps count of its live options, so an attractor costs only the
// moves into it. Package attractor would have to be told of the whole subgame each
// time, which is quadratic if every node has a priority of its own.
type arena struct {
	*Game
	moves, into graph.Relation
	odds        bitset.Set // Odd's nodes

	live    bitset.Set
	options []uint8      // how many live options a live node has, up to many; a byte, to stay in the cache
	exactly []uint32     // that number in full, where it is many or more
	pending []graph.Node // all the live nodes and some others, by rising priority

	decisions [2][]decision // for each player, in order of attraction
	won       [2]bitset.Set // their nodes

	spare []graph.Node // room to work in
	found []decision   // likewise
	layer bitset.Set   // likewise; empty between uses
	meter *job.Meter
	work  int64 // nodes and moves looked at
}

const many = math.MaxUint8

// A decision gives a node to a player, because of one of its options or of none.
type decision struct{ node, move graph.Node }

// A mark is the height of both stacks, and stands for all that is decided later.
type mark [2]int

func (a *arena) mark() mark { return mark{len(a.decisions[Even]), len(a.decisions[Odd])} }

// newArena returns an arena with no live node. into is the reverse of g's moves.
func newArena(ctx context.Context, g *Game, into graph.Relation, meter *job.Meter) (*arena, error) {
	n := g.Graph.Len()
	if err := job.Reserve(ctx, n, 36); err != nil {
		return nil, err
	}
	a := &arena{
		Game:      g,
		moves:     g.moves(),
		into:      into,
		odds:      bitset.New(n),
		live:      bitset.New(n),
		options:   make([]uint8, n),
		exactly:   make([]uint32, n),
		pending:   make([]graph.Node, 0, n),
		decisions: [2][]decision{hugepage.Make[decision](n)[:0], hugepage.Make[decision](n)[:0]},
		won:       [2]bitset.Set{bitset.New(n), bitset.New(n)},
		layer:     bitset.New(n),
		spare:     make([]graph.Node, n),
		meter:     meter,
	}
	for v, owner := range g.Owner {
		a.odds[v/64] |= uint64(owner) << (v % 64)
	}
	return a, nil
}

// decide gives a live node to a player.
func (a *arena) decide(winner graph.Player, v, move graph.Node) {
	a.live.Remove(v)
	a.won[winner].Add(v)
	a.decisions[winner] = append(a.decisions[winner], decision{v, move})
}

// takeBack undoes a player's decisions since a mark, and makes their nodes pending.
func (a *arena) takeBack(player graph.Player, since mark) {
	undone := a.decisions[player][since[player]:]
	a.decisions[player] = a.decisions[player][:since[player]]
	a.pending = a.pending[:0]
	for _, d := range undone {
		a.won[player].Remove(d.node)
		a.live.Add(d.node)
		a.pending = append(a.pending, d.node)
	}
	if len(undone) > len(a.live) { // then it is cheap to have them in order, which saves cache misses
		a.pending = a.pending[:0]
		for v := range a.live.All() {
			a.pending = append(a.pending, v)
		}
	}
}

// winningMove returns an option of v that its owner has won, or NoNode.
func (a *arena) winningMove(v graph.Node) graph.Node {
	for _, w := range a.moves.From(v) {
		if a.won[a.odds.Bit(v)].Has(w) {
			return w
		}
	}
	return graph.NoNode
}

// top returns a live node of the greatest priority, or NoNode.
func (a *arena) top() graph.Node {
	for ; len(a.pending) > 0; a.pending = a.pending[:len(a.pending)-1] {
		if v := a.pending[len(a.pending)-1]; a.live.Has(v) {
			return v
		}
	}
	return graph.NoNode
}

// open makes a subgame of the pending nodes, less those that are attracted to what
// has been decided. A move from a node to itself wins at once or is never worth making.
func (a *arena) open() error {
	for _, v := range a.pending {
		a.live.Add(v)
	}
	from := a.mark()
	for batch := range slices.Chunk(a.pending, batchSize) {
		if err := a.count(a.countOptions(batch)); err != nil {
			return err
		}
	}
	for player, decisions := range a.decisions {
		for _, d := range decisions[from[player]:] {
			a.live.Remove(d.node)
			a.won[player].Add(d.node)
		}
	}
	err := a.attract(from)
	a.pending = slices.DeleteFunc(a.pending, func(v graph.Node) bool { return !a.live.Has(v) })
	sortByPriority(a.pending, a.spare, a.Priority)
	return err
}

// countOptions counts the live options of some nodes, and returns its work. If one
// is decided already it adds the decision, but leaves the sets as they are, so that
// all count the same options.
func (a *arena) countOptions(nodes []graph.Node) (work int) {
	work, _ = prefetch(a.moves, nodes)
	for _, v := range nodes {
		owner := graph.Player(a.odds.Bit(v))
		live := uint64(0)
		exit := graph.NoNode
		for _, w := range a.moves.From(v) {
			if w != v {
				live += a.live.Bit(w)
			}
			if a.won[owner].Has(w) || w == v && a.favours(v) == owner {
				exit = w
			}
		}
		a.options[v] = uint8(min(live, many))
		if live >= many {
			a.exactly[v] = uint32(live)
		}
		if exit != graph.NoNode {
			a.decisions[owner] = append(a.decisions[owner], decision{v, exit})
		} else if live == 0 {
			a.decisions[owner.Opponent()] = append(a.decisions[owner.Opponent()], decision{v, graph.NoNode})
		}
	}
	return work
}

// attract gives each player the live nodes from which they can force play to
// those that they have won since a mark.
func (a *arena) attract(since mark) error {
	for player := Even; player <= Odd; player++ {
		for next := since[player]; next < len(a.decisions[player]); {
			layer := a.inOrder(a.decisions[player][next:])
			next += len(layer)
			for batch := range slices.Chunk(layer, batchSize) {
				if err := a.count(a.attractTo(player, batch)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// inOrder returns the nodes of some decisions, sorted if they are so many that it
// is cheap. Their moves are then read as they lie in memory.
func (a *arena) inOrder(decisions []decision) []graph.Node {
	nodes := a.spare[:0]
	if len(decisions) < len(a.layer)/4 {
		for _, d := range decisions {
			nodes = append(nodes, d.node)
		}
		return nodes
	}
	for _, d := range decisions {
		a.layer.Add(d.node)
	}
	for v := range a.layer.All() {
		nodes = append(nodes, v)
	}
	clear(a.layer)
	return nodes
}

// attractTo follows the moves into some nodes backwards, and returns its work.
func (a *arena) attractTo(player graph.Player, targets []graph.Node) (work int) {
	work, _ = prefetch(a.into, targets)
	a.found = slices.Grow(a.found[:0], work)[:work]
	// First collect the moves from live nodes, without a branch that could not be predicted.
	found, n := a.found, 0
	for _, w := range targets {
		for _, v := range a.into.From(w) {
			found[n] = decision{v, w}
			n += int(a.live.Bit(v))
		}
	}
	for _, d := range found[:n] {
		switch v := d.node; {
		case !a.live.Has(v):
		case a.odds.Bit(v) == uint64(player) || a.options[v] == 1:
			a.decide(player, v, d.move)
		case a.options[v] < many:
			a.options[v]--
		default:
			a.exactly[v]--
			a.options[v] = uint8(min(a.exactly[v], many))
		}
	}
	return work
}

const batchSize = 256

// prefetch brings the rows of some nodes into the cache, and returns the work of going
// through them. With a loop for each dependent read, the misses overlap.
//
//go:noinline
func prefetch(r graph.Relation, nodes []graph.Node) (work int, sum graph.Node) { //nolint:unparam // without the sum its reads would be dropped
	for _, v := range nodes {
		work += 1 + int(r.First[v+1]-r.First[v])
	}
	for _, v := range nodes {
		if at := int(r.First[v]); at < len(r.To) {
			sum += r.To[at]
		}
	}
	return work, sum
}

// count adds some work to the arena's total and to the meter.
func (a *arena) count(work int) error {
	a.work += int64(work)
	return a.meter.Add(work)
}
