package graph

import (
	"context"
	"fmt"
	"slices"

	"hypergame/internal/packed"
)

// A Decomposer is a ruleset that says what the parts of a position are, so that
// its value can be added up from theirs. Moves still lead to whole positions.
type Decomposer interface {
	// Parts adds to out the positions whose sum is each of from, calling out.Next
	// after each. It may leave out parts that have no moves, and should give one
	// representative for parts that are alike.
	Parts(ctx context.Context, from []Position, out *Sums) error
}

// Sums collects a [Decomposer]'s answers, with a part where [Options] has an option.
type Sums struct {
	Options
	negative []bool // by part, as far as the last that was negated
}

// Negate says that the part last added stands for its negative, in which Left and
// Right change roles. The two then share one evaluation.
func (s *Sums) Negate() {
	s.negative = append(s.negative, make([]bool, len(s.ends)-len(s.negative))...)
	s.negative[len(s.ends)-1] = !s.negative[len(s.ends)-1]
}

// Negated reports whether the k-th of all the parts stands for its negative.
func (s *Sums) Negated(k int) bool { return k < len(s.negative) && s.negative[k] }

// Reset empties s, and keeps its memory for the next batch.
func (s *Sums) Reset() {
	s.Options.Reset()
	s.negative = s.negative[:0]
}

// check refuses a position that is one of several parts of itself.
func (s *Sums) check(from []Position) error {
	for i, p := range from {
		first, end := span(s.rows, i)
		for k := first; k < end && end-first > 1; k++ {
			if fromCode(s.code(k)).Same(p) {
				return fmt.Errorf("a part never gets smaller: %.200v splits into %.200v, one of which is the whole again", p, Tuple(s.Of(i)...))
			}
		}
	}
	return nil
}

// Decomposes reports whether rules is a [Decomposer] or [Splits].
func Decomposes(rules Ruleset) bool { return DecomposerOf(rules) != nil }

// DecomposerOf returns what finds the parts of an option, or nil.
func DecomposerOf(rules Ruleset) Decomposer {
	if e, ok := rules.(*Explorer); ok {
		return DecomposerOf(e.rules)
	}
	if Splits(rules) {
		return splitSums{rules}
	}
	d, _ := rules.(Decomposer)
	return d
}

var _ interface {
	Splitter
	Decomposer
} = (*Explorer)(nil)

// Splits implements [Splitter].
func (e *Explorer) Splits() bool { return Splits(e.rules) }

// Parts implements [Decomposer]. If the rules do not, a position is its only part.
func (e *Explorer) Parts(ctx context.Context, from []Position, out *Sums) error {
	if d := DecomposerOf(e.rules); d != nil {
		return d.Parts(ctx, from, out)
	}
	for _, p := range from {
		out.Add(p)
		out.Next()
	}
	return nil
}

// splitSums adapts a [Splitter]. Its positions are the splitter's options: tuples
// that stand for sums.
type splitSums struct{ Ruleset }

func (splitSums) Parts(_ context.Context, from []Position, out *Sums) error {
	for _, sum := range from {
		if sum.Kind() == TupleKind {
			for _, at := packed.ReadHead(sum.code); at < len(sum.code); {
				part := sum.code[at : at+packed.Size(sum.code[at:])]
				out.Add(fromCode(part))
				at += len(part)
			}
		}
		out.Next()
	}
	return nil
}

// Moves moves in one part. Any position but a tuple is a sum of one.
func (s splitSums) Moves(ctx context.Context, player Player, from []Position, out *Options) error {
	for _, sum := range from {
		parts := []Position{sum}
		if sum.Kind() == TupleKind {
			parts = sum.inner()
		}
		var options Options
		if err := s.Ruleset.Moves(ctx, player, parts, &options); err != nil {
			return err
		}
		for i := range parts {
			for _, option := range options.Of(i) {
				pieces, _ := option.Items()
				out.Add(Tuple(slices.Concat(parts[:i], pieces, parts[i+1:])...))
			}
		}
		out.Next()
	}
	return nil
}
