package heaps

import (
	"context"

	"hypergame/games/job"
)

// A Period says that heaps n and n+Length have the same value for all n ≥ Start.
type Period struct{ Start, Length int }

// ProofLength returns how many values, from heap 0, must keep to p to prove it.
//
// Let a move take at most t counters, and let s be the start but at least 1,
// since leaving no heap and leaving one are different moves.
//
// Without splits, the value of a heap above t is a fixed function of the t
// values before it. So one window of t values that recurs after p is a proof.
//
// With splits, the Guy–Smith theorem asks that heaps n and n+p agree for
// s ≤ n < 2s+p+t. From there on, the larger part of any split of n+p is at least
// s+p and that of n at least s, so that moving it by p matches the options of
// the two heaps. Parts are smaller than the heap even if a split takes nothing,
// so the induction covers the codes 4.x too. It fails for unequal splits. With
// three parts the same holds of the largest, from 3(s+p)+t on.
func (r Rule) ProofLength(p Period) int {
	return r.proofLength(max(p.Start, 1)+p.Length, r.mostHeaps())
}

func (r Rule) proofLength(firstRepeat, parts int) int { return parts*firstRepeat + r.Reach() }

// Proved returns the period, if one has been proved.
func (s *Sequence) Proved() (Period, bool) { return s.period, s.period.Length > 0 }

// Period returns the least period with its least start, if the heaps below
// limit prove it. The answer does not depend on what was computed before.
func (s *Sequence) Period(ctx context.Context, limit int) (Period, bool, error) {
	if err := s.Extend(ctx, limit); err != nil {
		return Period{}, false, err
	}
	if err := s.prove(ctx); err != nil {
		return Period{}, false, err
	}
	if p, ok := s.Proved(); ok && s.rule.ProofLength(p) <= limit {
		return p, true, nil
	}
	return Period{}, false, nil
}

// prove looks for a period that the values so far prove, in linear time, by the
// Z algorithm run from the end. The least period divides every other and has
// the same start, so it is the first to be found.
func (s *Sequence) prove(ctx context.Context) error {
	if s.period.Length > 0 || s.rule.Unequal {
		return nil
	}
	g := s.values
	n := len(s.values)
	parts := s.rule.mostHeaps()
	longest := (n - s.rule.Reach()) / parts
	if longest <= 0 {
		return nil
	}
	if err := job.Reserve(ctx, longest, 4); err != nil {
		return err
	}
	meter := job.Start(ctx, "looking for a period", "heaps")
	match := make([]int32, longest) // how many of the last values equal those p before them
	from, to := 0, 0                // the match that reaches furthest back: match[from] = to-from
	for p := 1; p < longest; p++ {
		k := 0
		if p < to {
			k = min(to-p, int(match[p-from]))
		}
		for ; p+k < n && g[n-1-k] == g[n-1-k-p]; k++ {
			if err := meter.Add(1); err != nil {
				return err
			}
		}
		match[p] = int32(k)
		if p+k > to {
			from, to = p, p+k
		}
		start := n - p - k
		if s.rule.proofLength(max(start, 1)+p, parts) <= n {
			s.period = Period{start, p}
			return nil
		}
		if err := meter.Add(1); err != nil {
			return err
		}
	}
	return nil
}
