package graph

import (
	"context"

	"hypergame/internal/packed"
)

// This file adapts rules that are written with splits to the one mechanism for sums that the
// algorithms know, which is the [Decomposer]. They take a start through [AsOption], and every
// option through [DecomposerOf], and never look inside a tuple themselves.

// A Splitter is a ruleset that may write each option as a tuple of positions, meaning their
// sum. Such a tuple is not a position: the rules cannot be asked for its moves, and so cannot be
// explored into a graph. Package game can explore them, as it makes a game of each sum.
type Splitter interface {
	// Splits reports whether every option is such a tuple.
	Splits() bool
}

// Splits reports whether rules is a [Splitter] whose options are tuples.
func Splits(rules Ruleset) bool {
	s, ok := rules.(Splitter)
	return ok && s.Splits()
}

// Splits implements [Splitter].
func (e *Explorer) Splits() bool { return Splits(e.rules) }

// AsOption returns p as the rules would write a move to it, which is the form that a
// [Decomposer] takes.
func AsOption(rules Ruleset, p Position) Position {
	if Splits(rules) {
		return Tuple(p)
	}
	return p
}

// tupleItems is the [Decomposer] of a [Splitter]: the parts of an option are its items.
type tupleItems struct{}

func (tupleItems) Parts(_ context.Context, from []Position, out *Sums) error {
	for _, sum := range from {
		if sum.Kind() == TupleKind {
			_, at := packed.ReadHead(sum.code)
			for at < len(sum.code) {
				end := at + packed.Size(sum.code[at:])
				out.Add(fromCode(sum.code[at:end]))
				at = end
			}
		}
		out.Next()
	}
	return nil
}

// DecomposerOf returns what finds the parts of the options of some rules, or nil if they have none.
func DecomposerOf(rules Ruleset) Decomposer {
	if e, ok := rules.(*Explorer); ok {
		return DecomposerOf(e.rules)
	}
	if Splits(rules) {
		return tupleItems{}
	}
	d, _ := rules.(Decomposer)
	return d
}
