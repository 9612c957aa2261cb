package nimvalues

import (
	"context"
	"fmt"
	"math/big"

	"hypergame/games/game"
	"hypergame/games/job"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

var guessPeriod = bind.Builtin{
	Signature: "guess_period(xs)",
	Doc: "A conjecture that a list repeats, or None. From the index `.preperiod` on, each item is `.saltus` more than " +
		"the one `.period` before, and the list holds that period `.repeats` times. Only numbers can have a saltus other " +
		"than 0.\n\nOf the patterns that show at least twice, it takes the one that predicts the most items, if that is " +
		"at least two and a quarter of the list. It proves nothing: `period` does.",
	Example: `guess_period([7, 0, 0, 1, 1, 2, 2, 3, 3])
# => conjecture: period 2 with saltus 1 from index 1, seen 4 times`,
	Gives: []string{"preperiod", "period", "saltus", "repeats"},
	Impl:  guess,
}

func guess(ctx context.Context, list object.Value) (*core.Record, error) {
	if core.IsMapping(list) {
		return nil, object.Errorf("TypeError", "want a list, got a mapping: write list(m.values())")
	}
	xs, err := bind.Collect(ctx, list)
	if err != nil {
		return nil, err
	}
	if err := job.Reserve(ctx, len(xs), 160); err != nil {
		return nil, err
	}
	n := len(xs)
	saltus := new(big.Rat)
	best, err := bestRepeat(ctx, n, func(i, j int) (bool, error) { return object.From(ctx).Compare(object.Eq, xs[i], xs[j]) })
	if err != nil {
		return nil, err
	}
	start := n - best.period - best.predicted
	// Numbers repeat with a saltus if their differences repeat.
	if steps := differences(xs); steps != nil {
		rising, err := bestRepeat(ctx, n-1, func(i, j int) (bool, error) { return steps[i].Cmp(steps[j]) == 0, nil })
		if err != nil {
			return nil, err
		}
		if rising.predicted > best.predicted {
			best = rising
			start = n - 1 - rising.period - rising.predicted
			saltus.Sub(numberOf(xs[start+best.period]), numberOf(xs[start]))
		}
	}
	if best.predicted < 2 || 4*best.predicted < n {
		return nil, nil
	}
	var rise object.Value = object.Fraction{Rat: saltus}
	if saltus.IsInt() {
		rise = object.MakeBigInt(saltus.Num())
	}
	repeats := (n - start) / best.period
	r := core.NewRecord("conjecture", core.Constant("preperiod", object.MakeInt(start)), core.Constant("period", object.MakeInt(best.period)),
		core.Constant("saltus", rise), core.Constant("repeats", object.MakeInt(repeats)))
	r.True = true
	r.Text = func() string {
		with := ""
		if saltus.Sign() != 0 {
			with = " with saltus " + saltus.RatString()
		}
		return fmt.Sprintf("conjecture: period %d%s from index %d, seen %d times", best.period, with, start, repeats)
	}
	return r, nil
}

// A repeat says that each of the last predicted items equals the item one period before it.
type repeat struct{ period, predicted int }

// bestRepeat returns the repeat of n items that predicts the most, among those that predict at
// least one whole period. equal compares the items at two indices.
//
// It is the Z algorithm on the reversed list: z[p] is the length of the longest common suffix of
// the list and of the list without its last p items. [left, right) is the match that reaches
// furthest so far, within which z is known from earlier entries. It takes fewer than 2n
// comparisons.
func bestRepeat(ctx context.Context, n int, equal func(i, j int) (bool, error)) (best repeat, err error) {
	z := make([]int, n)
	meter := job.Start(ctx, "looking for a period", "items")
	for p, left, right := 1, 0, 0; p < n; p++ {
		if p < right {
			z[p] = min(right-p, z[p-left])
		}
		for ; p+z[p] < n && p+z[p] >= right; z[p]++ {
			same, err := equal(n-1-z[p], n-1-p-z[p])
			if err != nil {
				return best, err
			}
			if err := meter.Add(1); err != nil {
				return best, err
			}
			if !same {
				break
			}
		}
		if p+z[p] > right {
			left, right = p, p+z[p]
		}
		if z[p] >= p && z[p] > best.predicted {
			best = repeat{p, z[p]}
		}
	}
	return best, nil
}

// differences returns the step from each item to the next, or nil unless all are numbers.
func differences(xs []object.Value) (steps []*big.Rat) {
	for i := 1; i < len(xs); i++ {
		x, y := numberOf(xs[i-1]), numberOf(xs[i])
		if x == nil || y == nil {
			return nil
		}
		steps = append(steps, new(big.Rat).Sub(y, x))
	}
	return steps
}

// numberOf returns the exact number that v is, or nil.
func numberOf(v object.Value) *big.Rat {
	if g, ok := v.(*core.Game); ok {
		if c, ok := g.Game.(game.Canonical); ok {
			x, _ := c.Value.Number()
			return x
		}
	}
	return object.ToRat(object.Unwrap(v))
}
