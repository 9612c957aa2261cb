package heaps

import (
	"context"

	"hypergame/games/job"
)

// Max is the most heaps whose values a sequence can hold.
const Max = 1 << 30

// A Sequence holds the nim values of the first heaps under a rule. An error
// leaves it whole, with all the values found so far.
type Sequence struct {
	rule   Rule
	values []int32
	period Period // zero until proved
	review int    // the length at which to look next for a period and a mask
	sieve  sieve
}

// NewSequence returns a sequence with no values yet.
func NewSequence(r Rule) *Sequence {
	return &Sequence{rule: r, sieve: newSieve(r)}
}

// Len returns the number of values computed.
func (s *Sequence) Len() int { return len(s.values) }

// At returns the value of heap n, which must have been computed unless a period
// is proved.
func (s *Sequence) At(n int) int32 {
	if n >= len(s.values) {
		n = s.period.Start + (n-s.period.Start)%s.period.Length
	}
	return s.values[n]
}

// Extend makes the values of heaps below n known, for n up to [Max].
func (s *Sequence) Extend(ctx context.Context, n int) error {
	return s.extend(ctx, func() bool { return len(s.values) < n })
}

// Search extends the sequence until it has a period, or has cost the given
// number of steps in all. A step takes about a nanosecond.
func (s *Sequence) Search(ctx context.Context, steps int64) error {
	return s.extend(ctx, func() bool { return s.sieve.steps < steps && len(s.values) < Max })
}

func (s *Sequence) extend(ctx context.Context, more func() bool) error {
	meter := job.Start(ctx, "computing nim values", "heaps")
	for s.period.Length == 0 && more() {
		if err := s.advance(ctx, meter); err != nil {
			return meter.Explain(err)
		}
	}
	return nil
}

// advance computes one more value, unless a review is due.
func (s *Sequence) advance(ctx context.Context, meter *job.Meter) (err error) {
	if n := len(s.values); n == s.review {
		if err := s.prove(ctx); err != nil {
			return err
		}
		if err := s.sieve.tune(ctx, s.values); err != nil {
			return err
		}
		s.review = n + n/8 + 64 // a review takes linear time, and so do all together
		return nil
	}
	if s.values, err = job.Grow(ctx, s.values, 1); err != nil {
		return err
	}
	value, err := s.sieve.next(ctx, s.values)
	if err != nil {
		return err
	}
	s.values = append(s.values, value)
	return meter.Step(1)
}
