package graphs

import (
	"cmp"
	"context"
	"slices"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/rules"
)

// An ordering is the user's function that says which options to try first.
type ordering struct {
	function object.Callable
	compiled *rules.Rule
}

var _ graph.Orderer = (*definition)(nil)

// Order implements [graph.Orderer]. It sorts by the function's results as sorted does.
func (d *definition) Order(ctx context.Context, options []graph.Position) (order []int, err error) {
	if d.order == nil {
		return nil, nil
	}
	keys, err := d.orderKeys(ctx, options)
	if err != nil {
		return nil, err
	}
	order = make([]int, len(options))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int {
		result, failure := compareKeys(d.session.Thread(), keys[i], keys[j])
		err = cmp.Or(err, blame(ctx, d.order.function, options[i], failure))
		return result
	})
	return order, err
}

// orderKeys returns the function's result for each option, or nil for one that is the end
// after "win" or a known value.
func (d *definition) orderKeys(ctx context.Context, options []graph.Position) ([]object.Value, error) {
	keys := make([]object.Value, len(options))
	var out graph.Options
	interpret := func(p graph.Position) (err error) {
		if p != (graph.Position{}) || !d.none.Ends {
			keys[out.Len()], err = d.session.Call(d.order.function, core.FromPosition(p))
		}
		return blame(ctx, d.order.function, p, err)
	}
	err := d.run(ctx, func() error {
		return d.inRuns(options,
			func(run []graph.Position) error { return d.order.compiled.Ask(ctx, run, &out, interpret) },
			func(graph.Position) error {
				out.Next()
				return nil
			})
	})
	if err != nil {
		return nil, err
	}
	for i := range keys {
		if out.Count(i) > 0 {
			keys[i] = core.FromPosition(graph.FromBinary(out.Binary(i)))
		}
	}
	return keys, nil
}

// compareKeys puts nil first.
func compareKeys(t *object.Thread, x, y object.Value) (int, error) {
	a, aSmall := x.(object.Int)
	b, bSmall := y.(object.Int)
	switch {
	case aSmall && bSmall:
		return cmp.Compare(a, b), nil
	case x == nil && y == nil:
		return 0, nil
	case x == nil:
		return -1, nil
	case y == nil:
		return 1, nil
	}
	if less, err := t.Compare(object.Lt, x, y); less || err != nil {
		return -1, err
	}
	if greater, err := t.Compare(object.Lt, y, x); greater || err != nil {
		return 1, err
	}
	return 0, nil
}
