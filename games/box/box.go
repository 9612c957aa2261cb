// Package box solves a ruleset on all tuples of small integers, such as every pair
// of heaps below 1,000, and stores no move.
//
// A position's number follows from its coordinates, so all that is kept is its
// answer, in as few bits as that takes. The rules are asked about the positions in
// lexicographic order. If every move leads to an earlier position, one such pass is
// enough. Otherwise passes go back and forth until one changes nothing, as in
// Backhouse and Michaelis's iteration, and each asks the rules again.
//
// There are three methods, which share the passes: one for depths, one for nim values,
// and a quicker one for the depths of [Reversible] rules, which skips the won positions.
//
// A move out of the box is an error, unless it is to None and that has no moves.
// Under a symmetry, a position has the options of its representative.
package box

import (
	"context"

	"hypergame/games/graph"
)

// A Symmetry is a [graph.Canonicalizer] that is quicker for many positions at once.
type Symmetry interface {
	// CanonicalAll replaces each position by its representative.
	CanonicalAll(ctx context.Context, positions []graph.Position) error
}

// A Reversible ruleset may know its unmoves: the positions that have a move to a given one.
// They are a hint, which [Solve] checks on a sample of positions and otherwise trusts.
type Reversible interface {
	// BothWays returns two rulesets without any symmetry, or two nils. The first has the
	// moves. In the second, a player's options from p are the positions from which that
	// player can move to p. Those outside the box are ignored.
	BothWays() (moves, unmoves graph.Ruleset)
}
