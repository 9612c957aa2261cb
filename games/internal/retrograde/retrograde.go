// Package retrograde finds who wins each position of an impartial graph, and
// how fast, in time linear in the moves.
//
// There are three methods, which give the same depths. A game numbered in the
// order of its moves takes one pass. The rest mostly go to the textbook method,
// which reverses the moves and counts down from the dead ends. Backhouse and Michaelis's
// iteration makes a pass over the moves for every second depth. It goes first where a few
// passes may decide much, and where the reversed moves would take too much memory.
package retrograde

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/internal/parallel"
	"hypergame/games/job"
	"hypergame/internal/hugepage"
)

// Draw is the depth of a position that is neither won nor lost.
const Draw = -1

// block is the number of nodes that a core takes at a time. As a multiple of
// 64, it gives each word of a bitset one writer.
const block = 1 << 12

// A Game is a move relation in which some positions may be safe: the player to
// move there can pass, and so cannot lose.
type Game struct {
	graph.Relation
	Safe bitset.Set // may be nil
}

func (g Game) safe(v graph.Node) bool { return g.Safe != nil && g.Safe.Has(v) }

// Depths returns the number of moves to the end under best play from each
// node, or [Draw]. In normal play an even depth is a loss and an odd one a win.
func Depths(ctx context.Context, g Game) ([]int32, error) {
	if err := job.Reserve(ctx, g.Len(), 5); err != nil {
		return nil, err
	}
	meter := job.Start(ctx, "solving", "positions")
	depth := hugepage.Make[int32](g.Len())
	return depth, meter.Explain(solve(ctx, meter, g, depth))
}

// MisereDepths is [Depths] for misère play, where an even depth is a win.
func MisereDepths(ctx context.Context, g Game) ([]int32, error) {
	if err := job.Reserve(ctx, g.Len(), 5); err != nil {
		return nil, err
	}
	// The dead ends are won, and without them the rest is a normal game.
	alive := bitset.New(g.Len())
	for v := range graph.Node(g.Len()) {
		if len(g.From(v)) > 0 || g.safe(v) {
			alive.Add(v)
		}
	}
	meter := job.Start(ctx, "solving", "positions")
	depth := hugepage.Make[int32](g.Len())
	return depth, meter.Explain(solveRest(ctx, meter, g, alive, 1, depth))
}

// solve fills in the depths, by the method that suits the game.
func solve(ctx context.Context, meter *job.Meter, g Game, depth []int32) error {
	if done, err := inOrder(meter, g, depth); done || err != nil {
		return err
	}
	reversedSize := 4 * int64(len(g.To)+2*g.Len())
	switch {
	case g.Len() < block:
	case len(g.To) > manyMoves || reversedSize > job.Budget(ctx)-job.InUse():
		return iterate(ctx, meter, g, depth, plan{rounds: 64, share: 2})
	case !g.hasDeadEnds(g.Len() / 256):
		// It may well be over at once. Six rounds cost about as much as reversing.
		return iterate(ctx, meter, g, depth, plan{rounds: 6, share: 2})
	case uncached <= g.Len() && g.Len() <= cachedAsBits && g.hasDeadEnds(g.Len()/14):
		// The first few depths are likely to hold much of the game. Passes decide those
		// within the cache, where the counters would miss it at each move. On random games
		// that pays from about one dead end in fourteen.
		return iterate(ctx, meter, g, depth, plan{rounds: 4, share: 3})
	}
	return countDown(ctx, meter, g, depth)
}

const (
	manyMoves    = 300_000_000 // reversed, they take 1.2 GB
	uncached     = 1 << 21     // nodes whose counters outgrow the cache
	cachedAsBits = 1 << 24     // nodes of which a bitset still fits in it
)

// hasDeadEnds reports whether at least count nodes have no move.
func (g Game) hasDeadEnds(count int) bool {
	for v := 0; v < g.Len() && count > 0; v++ {
		if g.First[v] == g.First[v+1] && !g.safe(graph.Node(v)) {
			count--
		}
	}
	return count == 0
}

// solveRest solves the open positions, given that their other
// options are all won, at depths below next.
func solveRest(ctx context.Context, meter *job.Meter, g Game, open bitset.Set, next int32, depth []int32) error {
	rest, nodes, err := Restrict(ctx, g, open)
	if err != nil {
		return err
	}
	if err := job.Reserve(ctx, len(nodes), 5); err != nil {
		return err
	}
	further := hugepage.Make[int32](len(nodes))
	if err := solve(ctx, meter, rest, further); err != nil {
		return err
	}
	return parallel.For(ctx, len(nodes), block, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			d := further[i]
			if d != Draw {
				d += next
			}
			depth[nodes[i]] = d
		}
	})
}

// inOrder solves, in one pass, a game whose moves all lead to lower nodes or
// all to higher ones, as in heap games and in games explored layer by layer.
// It gives up at the first move that does not.
func inOrder(meter *job.Meter, g Game, depth []int32) (done bool, err error) {
	done, err = inDirection(meter, g, depth, 0, +1)
	if done || err != nil {
		return done, err
	}
	return inDirection(meter, g, depth, graph.Node(g.Len()-1), -1)
}

// inDirection is inOrder for the nodes from v on, in steps of +1 or -1.
func inDirection(meter *job.Meter, g Game, depth []int32, v, step graph.Node) (bool, error) {
	for range g.Len() {
		options := g.From(v)
		for _, w := range options {
			if (v-w)*step <= 0 {
				return false, nil
			}
		}
		depth[v] = FromOptions(options, depth, 0)
		if depth[v]&1 == 0 && g.safe(v) {
			depth[v] = Draw
		}
		if err := meter.Work(1, len(options)); err != nil {
			return false, err
		}
		v += step
	}
	return true, nil
}

// LostParity returns the parity of the depths of lost positions.
func LostParity(misere bool) int32 {
	if misere {
		return 1
	}
	return 0
}

// FromOptions returns the depth that a position has by definition, given its
// options' depths and the parity, 0 or 1, of lost depths.
func FromOptions(options []graph.Node, depth []int32, lost int32) int32 {
	const none = ^uint32(0) // also Draw as an unsigned number, so a draw outlasts any win
	quickest := none
	longest := uint32(0)
	for _, w := range options {
		if d := depth[w]; d != Draw && d&1 == lost {
			quickest = min(quickest, uint32(d))
		} else {
			longest = max(longest, uint32(d))
		}
	}
	switch {
	case len(options) == 0:
		return 0
	case quickest != none:
		return int32(quickest) + 1
	case longest == none:
		return Draw
	}
	return int32(longest) + 1
}

// Iterates returns how many positions are won, and how many lost, within 0, 2, 4, …
// depths, given the count for each depth and the parity of lost ones.
func Iterates(byDepth []int, lost int32) (win, lose []int) {
	win = []int{0}
	lose = []int{0}
	for d, count := range byDepth {
		if d%2 == 0 {
			win = append(win, win[len(win)-1])
			lose = append(lose, lose[len(lose)-1])
		}
		if d%2 == int(lost) {
			lose[len(lose)-1] += count
		} else {
			win[len(win)-1] += count
		}
	}
	return win, lose
}
