package figures

import (
	"context"
	"fmt"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/viz"
)

func plotHistogram(ctx context.Context, xs, binning object.Value, o lookOptions) (*Figure, error) {
	all, err := namedSeries(ctx, xs, o.Look)
	if err != nil {
		return nil, err
	}
	samples := make([]viz.Sample, len(all))
	for i, s := range all {
		samples[i] = viz.Sample{Name: s.name, Color: o.Color.Color}
		if samples[i].Values, err = toFloats(ctx, s.value); err != nil {
			return nil, fmt.Errorf("xs: %w", err)
		}
	}
	bins, err := toBins(ctx, binning)
	if err != nil {
		return nil, fmt.Errorf("bins: %w", err)
	}
	return figureResult(viz.Frequencies(ctx, samples, bins, o.options()))
}

// toBins reads a number of bins, their edges, or None.
func toBins(ctx context.Context, v object.Value) (bins viz.Bins, err error) {
	switch {
	case v == object.None:
		return bins, nil
	case bind.HasItems(v):
		bins.Edges, err = toFloats(ctx, v)
	default:
		bins.Count, err = bind.Unpack[int](ctx, v)
	}
	if err == nil && bins.Count < 1 && bins.Edges == nil {
		return bins, object.Errorf("ValueError", "there must be at least one")
	}
	return bins, err
}
