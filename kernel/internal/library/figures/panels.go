package figures

import (
	"context"
	"fmt"
	"slices"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/viz"
)

// panels takes a list of rows, or one row.
func panels(ctx context.Context, items []object.Value, o FrameOptions) (*Figure, error) {
	if !slices.ContainsFunc(items, bind.HasItems) {
		items = []object.Value{object.Tuple(items)}
	}
	rows := make([][]*viz.Figure, len(items))
	for i, row := range items {
		if core.IsMapping(row) {
			return nil, fmt.Errorf("row %d: %w", i, object.Want("a list of figures", row))
		}
		err := bind.Each(ctx, row, func(v object.Value) error {
			if v == object.None {
				rows[i] = append(rows[i], nil)
				return nil
			}
			f, ok := v.(*Figure)
			if !ok {
				return object.Want("a figure or None", v)
			}
			rows[i] = append(rows[i], f.figure)
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("row %d: %w", i, err)
		}
	}
	return figureResult(viz.Panels(ctx, rows, o.options()))
}
