// Package graph holds the moves of two-player games. It knows nothing of who wins.
//
// # Positions
//
// A [Position] is a Python value such as (3, "a"), packed into canonical bytes: its code. Python
// holds some different values equal, such as True and 1. Those are spellings of one position,
// which has one plain spelling. The options of a position are those that a move leads to.
//
// # Rulesets
//
// A [Ruleset] gives the options of a batch of positions, and may be infinite. Optional interfaces
// add a symmetry, formulas and boards. There are two ways to use one:
//
//   - An [Explorer] turns all that can be reached from some starts into a graph.
//   - A [Fold] gives a position a value, from the values of its options, as an [Algebra] says.
//     It keeps the values and not the moves. If the rules have a [Decomposer], it values the
//     parts of each option and adds them up.
//
// # Graphs
//
// A [Graph] is finite and immutable. Its positions are numbered as nodes, and each
// player's moves are a [Relation] in flat arrays of those numbers, with the
// [Labels] kept apart; every algorithm works on the arrays alone. Options keep
// the order in which they were given, and a repeated move counts once.
//
// # Players
//
// A graph or ruleset is impartial when it is declared so. It then has one relation, Left's,
// which serves both players. A partizan one is made impartial by [Turns], whose positions
// are the pairs of a position and the player to move.
package graph

import (
	"context"
	"errors"
	"fmt"

	"hypergame/games/internal/bitset"
	"hypergame/games/internal/memo"
	"hypergame/games/job"
)

// A Player is Left or Right.
type Player uint8

// The two players.
const (
	Left Player = iota
	Right
)

// Opponent returns the other player.
func (p Player) Opponent() Player { return 1 - p }

// String returns "L" or "R".
func (p Player) String() string { return "LR"[p : p+1] }

// Players returns those whose moves have to be listed: Left alone in an
// impartial game, and both otherwise.
func Players(impartial bool) []Player {
	if impartial {
		return []Player{Left}
	}
	return []Player{Left, Right}
}

// A Graph is a finite set of positions with moves between them. It is also a
// [Ruleset], and is safe for concurrent use if the rules it came from are.
type Graph struct {
	labels    *Labels
	moves     []Relation    // by player; just one if impartial
	canonical Canonicalizer // for look-ups; may be nil
	memo      memo.Store
}

// New returns the impartial graph with one relation, or the partizan graph
// with Left's and Right's. It checks them, in linear time, and keeps them.
func New(ctx context.Context, labels *Labels, moves ...Relation) (*Graph, error) {
	if len(moves) != 1 && len(moves) != 2 {
		return nil, errors.New("a graph has one relation, or one for each player")
	}
	for _, r := range moves {
		if err := r.check(ctx, labels.Len()); err != nil {
			return nil, err
		}
	}
	return &Graph{labels: labels, moves: moves}, nil
}

// Symmetry returns what maps a position that g does not list to one that it may, or nil.
func (g *Graph) Symmetry() Canonicalizer { return g.canonical }

// WithSymmetry returns the graph of the same moves with c as its symmetry.
func (g *Graph) WithSymmetry(c Canonicalizer) *Graph {
	return &Graph{labels: g.labels, moves: g.moves, canonical: c}
}

// Len returns the number of positions.
func (g *Graph) Len() int { return g.labels.Len() }

// Impartial reports whether g was declared to give both players the same moves.
func (g *Graph) Impartial() bool { return len(g.moves) == 1 }

// Relation returns a player's moves.
func (g *Graph) Relation(player Player) Relation { return g.moves[int(player)%len(g.moves)] }

// MoveCount returns the number of moves, counting each once if g is impartial.
func (g *Graph) MoveCount() int {
	count := 0
	for _, r := range g.moves {
		count += len(r.To)
	}
	return count
}

// Labels returns the positions.
func (g *Graph) Labels() *Labels { return g.labels }

// Position returns the position that v stands for.
func (g *Graph) Position(v Node) Position { return g.labels.At(v) }

// Find returns the node of p, or [NoNode]. If g was explored under a symmetry,
// any position of a class finds its representative. A record and its [Position.Flat]
// form find each other, and so do the records of a class that was defined twice.
func (g *Graph) Find(ctx context.Context, p Position) (Node, error) {
	v, err := g.labels.FindLoosely(ctx, p)
	if v != NoNode || err != nil || g.canonical == nil {
		return v, err
	}
	if p, err = g.canonical.Canonical(ctx, p); err != nil {
		return NoNode, err
	}
	return g.labels.FindLoosely(ctx, p)
}

// Node is like [Graph.Find], but a missing position is an error.
func (g *Graph) Node(ctx context.Context, p Position) (Node, error) {
	v, err := g.Find(ctx, p)
	if v == NoNode && err == nil {
		err = fmt.Errorf("%v is not a position of this graph", p)
	}
	return v, err
}

// Canonical implements [Canonicalizer].
func (g *Graph) Canonical(ctx context.Context, p Position) (Position, error) {
	p, err := Canonical(ctx, g.canonical, p)
	if err != nil || !g.Exact() {
		return p, err
	}
	v, err := g.labels.Find(ctx, p)
	if v == NoNode {
		return p, err
	}
	return g.Position(v), nil
}

// Exact implements [Exacter].
func (g *Graph) Exact() bool { return g.labels.Exact() }

// Moves implements [Ruleset].
func (g *Graph) Moves(ctx context.Context, player Player, from []Position, out *Options) error {
	for _, p := range from {
		v, err := g.Node(ctx, p)
		if err != nil {
			return err
		}
		for _, w := range g.Relation(player).From(v) {
			out.Add(g.Position(w))
		}
		out.Next()
	}
	return nil
}

// Filter returns the graph with the same positions and the moves for which
// keep holds.
func (g *Graph) Filter(ctx context.Context, keep func(from, to Node) bool) (*Graph, error) {
	kept := &Graph{labels: g.labels, canonical: g.canonical}
	for _, r := range g.moves {
		r, err := r.Filter(ctx, keep)
		if err != nil {
			return nil, err
		}
		kept.moves = append(kept.moves, r)
	}
	return kept, nil
}

// Memo returns the store in which other packages cache what they work out about g.
func (g *Graph) Memo() *memo.Store { return &g.memo }

// Equal reports whether g and h are of the same kind and have the same positions
// and moves, in any order. A record counts as its [Position.Flat] form if the other has that.
func Equal(ctx context.Context, g, h *Graph) (bool, error) {
	if g == h || g.Len() != h.Len() || g.Impartial() != h.Impartial() || g.MoveCount() != h.MoveCount() {
		return g == h, nil
	}
	if err := job.Reserve(ctx, g.Len(), 8); err != nil {
		return false, err
	}
	meter := job.Start(ctx, "comparing", "positions")
	inH := make([]Node, g.Len()) // the node of h for each of g
	taken := bitset.New(g.Len())
	for v := range inH {
		w, err := h.labels.FindLoosely(ctx, g.Position(Node(v)))
		if w == NoNode || taken.Has(w) {
			return false, err
		}
		inH[v] = w
		taken.Add(w)
		if err := meter.Work(0, 1); err != nil {
			return false, err
		}
	}
	for player, r := range g.moves {
		// The totals of moves are equal, so it is enough that each of g's is one of h's.
		optionOf := make([]Node, h.Len()) // for each node of h, 1 + the last w that has a move to it
		for v, w := range inH {
			for _, option := range h.moves[player].From(w) {
				optionOf[option] = w + 1
			}
			for _, option := range r.From(Node(v)) {
				if optionOf[inH[option]] != w+1 {
					return false, nil
				}
			}
			if err := meter.Work(1, len(r.From(Node(v)))); err != nil {
				return false, err
			}
		}
	}
	return true, nil
}
