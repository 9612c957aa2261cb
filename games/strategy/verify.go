package strategy

import (
	"context"
	"errors"

	"hypergame/games/game"
	"hypergame/games/graph"
)

// A Verdict says how good a strategy is against the best opponent.
type Verdict uint8

// The verdicts, from worst to best.
const (
	Losing Verdict = iota
	NonLosing
	Winning
)

// String returns "losing", "non-losing" or "winning".
func (v Verdict) String() string { return [...]string{"losing", "non-losing", "winning"}[v] }

// A Report is a verdict with the play that shows why it is not better.
type Report struct {
	Verdict Verdict

	// Play, which First begins, follows the strategy. It is a shortest that ends
	// with the strategy stuck, or else one whose last game has come round again, or
	// nil for a winning strategy.
	Play    []game.Game
	First   graph.Player
	Chatter *ChatterError // if that is why the strategy is stuck

	// If Length is not 0, no play was followed for more moves than that. The verdict is
	// then NonLosing, but holds only so far, and Play is one that was cut off.
	Length int
}

// Verify plays s against every reply, with either side starting if s is for both.
// More than limit positions are a [*graph.LimitError].
//
// No state of a strategy on plays comes round again. So unless the game ends, that
// is followed for 100 moves, or until there are 20,000 plays: see [Report.Length].
func Verify(ctx context.Context, s *Strategy, limit int) (Report, error) {
	return VerifyUpTo(ctx, s, limit, 0)
}

// VerifyUpTo is [Verify] on the plays of at most length moves, if that is not 0.
func VerifyUpTo(ctx context.Context, s *Strategy, limit, length int) (Report, error) {
	worst := Report{Verdict: Winning}
	for _, first := range s.firsts() {
		t := playTree{strategy: s, first: first, limit: limit, length: length}
		r, err := t.judge(ctx)
		switch {
		case err != nil || r.Verdict == Losing:
			return r, err
		case r.Verdict < worst.Verdict || shorter(worst.Length, r.Length) != worst.Length:
			worst = r
		}
	}
	return worst, nil
}

// shorter returns the lesser of two lengths, of which 0 is no bound.
func shorter(a, b int) int {
	if a == 0 || b == 0 {
		return a + b
	}
	return min(a, b)
}

// FindChatter looks through at most limit positions for a play after which a
// composite chatters, and returns it with the [*ChatterError].
func FindChatter(ctx context.Context, s *Strategy, limit int) ([]game.Game, error) {
	r, err := Verify(ctx, s, limit)
	if _, cutOff := errors.AsType[*graph.LimitError](err); cutOff {
		return nil, nil
	}
	if r.Chatter != nil {
		return r.Play, r.Chatter
	}
	return nil, err
}
