package figures

import (
	"context"
	"fmt"

	"hypergame/games/nim"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/nimvalues"
	"hypergame/kernel/internal/library/winning"
	"hypergame/viz"
)

func isNimValue(v object.Value) bool {
	_, err := nimvalues.ToNim(v)
	return err == nil
}

func plotDistribution(ctx context.Context, args []object.Value, o AxesOptions) (*Figure, error) {
	all, err := subjects(ctx, args, isNimValue)
	if err != nil {
		return nil, err
	}
	if anyIs[numeric](all) {
		return plotValueDistribution(ctx, all, o.options())
	}
	histograms := make([]viz.Histogram, len(all))
	for i, s := range all {
		tallies, err := censusOf(ctx, s.value)
		if err != nil {
			return nil, err
		}
		h := viz.Histogram{Name: subjectName(all, i, "game"), Finite: map[int]int{}}
		for _, t := range tallies {
			n, finite := t.Value.Finite()
			switch {
			case !finite:
				h.Infinite = append(h.Infinite, viz.Group{Label: t.Value.String(), Count: t.Count})
			case n.BitLen() > 53:
				return nil, object.Errorf("ValueError", "the nim value %v is too large to plot", n)
			default:
				h.Finite[int(n.Int64())] = t.Count
			}
		}
		histograms[i] = h
	}
	return figureResult(viz.Distribution(ctx, histograms, o.options()))
}

// censusOf counts the nim values in a mapping, a list or a Counter, or those of a graph or a game.
func censusOf(ctx context.Context, v object.Value) ([]nim.Tally, error) {
	switch x := v.(type) {
	case *nimvalues.Mapping:
		return x.Values.Census(ctx)
	case core.Moveless:
		return nil, object.Errorf("TypeError", "the solution of a box or a folder has no nim values: plot those of nim_values")
	case *core.Graph, *core.Game, *winning.Solution, *core.Ruleset:
		values, err := nimvalues.NimValues(ctx, x, nil)
		if err != nil {
			return nil, err
		}
		return censusOf(ctx, values)
	case *object.Dict:
		if x.Kind == object.CounterType {
			return censusOfCounter(ctx, x)
		}
		v = object.NewView(x, object.ValuesType)
	}
	if core.IsMapping(v) { // whose items would be its keys
		return nil, object.Want("a graph, a game or nim values", v)
	}
	var census nim.Census
	err := bind.Each(ctx, v, func(item object.Value) error {
		value, err := nimvalues.ToNim(item)
		census.Add(value, 1)
		return err
	})
	return census.Tallies(), err
}

// censusOfCounter reads a Counter, whose keys are the nim values.
func censusOfCounter(ctx context.Context, counter *object.Dict) ([]nim.Tally, error) {
	var census nim.Census
	for key, v := range counter.Entries {
		value, err := nimvalues.ToNim(key)
		if err != nil {
			return nil, fmt.Errorf("the keys of a Counter: %w", err)
		}
		count, err := bind.Unpack[int](ctx, v)
		if err != nil {
			return nil, fmt.Errorf("the counts of a Counter: %w", err)
		}
		census.Add(value, count)
	}
	return census.Tallies(), nil
}
