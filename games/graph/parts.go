package graph

import (
	"context"
	"fmt"
)

// A Decomposer says what the parts of an option are, so that its value can be added up from
// theirs. A part is a position of the same rules. Get a ruleset's with [DecomposerOf].
type Decomposer interface {
	// Parts adds to out the parts of each of from, calling out.Next after each. It may leave
	// out parts that have no moves, and should give one representative for parts that are alike.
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

// check returns an error if a position is one of several parts of itself, which would never end.
func (s *Sums) check(from []Position) error {
	for i, p := range from {
		first, end := span(s.rows, i)
		for k := first; k < end && end-first > 1; k++ {
			if fromCode(s.code(k)).Same(p) {
				return fmt.Errorf("a part never gets smaller: %.200v splits into %.200v, one of which is the whole again",
					p, Tuple(s.Of(i)...))
			}
		}
	}
	return nil
}

// Decomposes reports whether some rules have a [Decomposer].
func Decomposes(rules Ruleset) bool { return DecomposerOf(rules) != nil }
