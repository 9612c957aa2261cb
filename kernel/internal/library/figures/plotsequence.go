package figures

import (
	"context"
	"slices"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/nimvalues"
	"hypergame/viz"
)

func plotSequence(ctx context.Context, list, given object.Value, o AxesOptions) (*Figure, error) {
	values, err := toFloats(ctx, list)
	if err != nil {
		return nil, err
	}
	period, err := periodToMark(ctx, list, given, values)
	if err != nil {
		return nil, err
	}
	return figureResult(viz.Sequence(ctx, values, period, o.options()))
}

// periodToMark returns the period that was given, or else the one that the list proves, or nil.
func periodToMark(ctx context.Context, list, given object.Value, values []float64) (*viz.Period, error) {
	if given == object.None {
		p, err := nimvalues.ProvedPeriod(ctx, list, len(values))
		if p == nil || !hasPeriod(values, *p) { // the list may have been changed since nim_values made it
			return nil, err
		}
		return p, err
	}
	p, err := toPeriod(ctx, given)
	if err != nil {
		return nil, err
	}
	if !hasPeriod(values, *p) {
		return nil, object.Errorf("ValueError", "the values do not have the period %d from %d on", p.Period, p.Preperiod)
	}
	return p, nil
}

func hasPeriod(values []float64, p viz.Period) bool {
	from := min(p.Preperiod, len(values))
	shifted := values[min(from+p.Period, len(values)):]
	return slices.Equal(shifted, values[from:from+len(shifted)])
}

// toPeriod reads a result of period(R).
func toPeriod(ctx context.Context, v object.Value) (*viz.Period, error) {
	var fields [2]int
	for i, name := range []string{"preperiod", "period"} {
		field, err := object.From(ctx).OptionalAttr(v, object.Select(name))
		if err != nil {
			return nil, err
		}
		if field == nil {
			return nil, object.Want("a result of period(R) as the period", v)
		}
		fields[i], err = core.Argument[int](ctx, name, field)
		if err != nil {
			return nil, err
		}
	}
	return &viz.Period{Preperiod: fields[0], Period: fields[1]}, nil
}
