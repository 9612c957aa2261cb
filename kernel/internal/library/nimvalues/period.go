package nimvalues

import (
	"context"
	"errors"
	"weak"

	"hypergame/games/rules"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/viz"
)

// origins remembers the rules behind each list that nim_values has returned and that is still in
// use, so that a plot of the list can show its proved period.
type origins map[weak.Pointer[object.List]]periodic

// periodic is a ruleset for which a theorem can prove that the nim values are periodic.
type periodic interface {
	Period(ctx context.Context, limit int) (rules.Period, bool, error)
}

var _ periodic = (*rules.Heap)(nil)

func period(ctx context.Context, r *core.Ruleset, limit core.LimitArg) (*core.Record, error) {
	heaps, ok := r.Rules.Rules().(periodic)
	if !ok {
		return nil, errors.New("no theorem proves a period for one's own rules, and a stretch that repeats is no proof: " +
			"if this is an octal or a subtraction game, write it with octal(...) or subtraction(...)")
	}
	p, proved, err := heaps.Period(ctx, int(limit))
	if !proved {
		return nil, err
	}
	result := core.NewRecord("period", core.Constant("preperiod", object.MakeInt(p.Preperiod)), core.Constant("period", object.MakeInt(p.Period)))
	result.True = true
	return result, nil
}

// ProvedPeriod returns the period of a list that nim_values made, if it can be
// proved from not many more heaps than the list has.
func ProvedPeriod(ctx context.Context, v object.Value, n int) (*viz.Period, error) {
	list, _ := v.(*object.List)
	rules := (*cell.Local[origins](cell.From(ctx)))[weak.Make(list)]
	if rules == nil {
		return nil, nil
	}
	p, proved, _ := rules.Period(ctx, max(n, min(3*n, 10_000))) // an error means no theorem
	if !proved || p.Preperiod+p.Period > n {
		return nil, context.Cause(ctx)
	}
	return &viz.Period{Preperiod: p.Preperiod, Period: p.Period}, nil
}
