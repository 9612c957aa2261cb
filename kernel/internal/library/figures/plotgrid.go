package figures

import (
	"context"
	"fmt"
	"math"
	"slices"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cpython"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/nimvalues"
	"hypergame/viz"
)

// maxGridCells bounds the rectangle around the entries, which may be far apart.
const maxGridCells = 1 << 27

type gridEntry struct {
	x, y  int
	value object.Value
}

func plotGrid(ctx context.Context, values, colors object.Value, o AxesOptions) (*Figure, error) {
	values, err := cpython.Convert(ctx, values, cpython.Values)
	if err != nil {
		return nil, err
	}
	entries, asRows, err := gridEntries(ctx, values)
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 {
		return nil, object.Errorf("ValueError", "there is nothing to plot")
	}
	low, high := entries[0], entries[0]
	for _, e := range entries {
		low.x, low.y = min(low.x, e.x), min(low.y, e.y)
		high.x, high.y = max(high.x, e.x), max(high.y, e.y)
	}
	cells := viz.Cells{X: low.x, Y: low.y, Cols: high.x - low.x + 1, Rows: high.y - low.y + 1, Down: asRows}
	if cells.Cols*cells.Rows > maxGridCells || max(cells.Cols, cells.Rows) > maxGridCells {
		return nil, object.Errorf("ValueError", "the grid would be %s by %s, and the limit is %s squares", job.Count(cells.Cols), job.Count(cells.Rows), job.Count(maxGridCells))
	}
	if err := job.Reserve(ctx, cells.Cols*cells.Rows, 8); err != nil {
		return nil, err
	}
	if _, ok := values.(*nimvalues.Mapping); ok {
		cells.Label = "nim value"
	} else if core.IsMisere(values) {
		cells.Label = misereCaption
	}
	cells.Values = slices.Repeat([]float64{math.NaN()}, cells.Cols*cells.Rows)
	entries = slices.DeleteFunc(entries, func(e gridEntry) bool { return e.value == object.None })
	if !hasColor(colors, unknown) {
		entries = markUnknown(&cells, entries)
	}
	options := o.options()
	if colors != object.None || !fillNumbers(ctx, &cells, entries) {
		if cells.Label != misereCaption {
			cells.Label = ""
		}
		if options.Note, err = fillKinds(ctx, &cells, entries, colors); err != nil {
			return nil, err
		}
	}
	return figureResult(viz.Grid(ctx, cells, options))
}

func (e gridEntry) index(cells *viz.Cells) int { return (e.y-cells.Y)*cells.Cols + e.x - cells.X }

// unknown is the outcome of a position that a search has not decided.
const unknown = object.String("unknown")

// hasColor reports whether colors is a dict with an entry for a string.
func hasColor(colors object.Value, value object.String) bool {
	byValue, isDict := colors.(*object.Dict)
	return isDict && byValue.Named(object.Select(string(value))) != nil
}

// markUnknown marks the undecided cells, and returns the other entries.
func markUnknown(cells *viz.Cells, entries []gridEntry) []gridEntry {
	isUnknown := func(e gridEntry) bool { return e.value == unknown }
	if !slices.ContainsFunc(entries, isUnknown) {
		return entries
	}
	marked := make([]bool, len(cells.Values))
	for _, e := range entries {
		marked[e.index(cells)] = isUnknown(e)
	}
	cells.Unknown = func(i int) bool { return marked[i] }
	return slices.DeleteFunc(entries, isUnknown)
}

// fillNumbers reports whether all entries are numbers, and if so they fill the cells.
func fillNumbers(ctx context.Context, cells *viz.Cells, entries []gridEntry) bool {
	exact := map[int]object.Value{} // the cells that are written as their value, and not as a float
	cells.Text = func(i int) string {
		if v, ok := exact[i]; ok {
			return core.Text(v)
		}
		return ""
	}
	for _, e := range entries {
		var c coordinate
		if c.Unpack(ctx, e.value) != nil {
			return false
		}
		cells.Values[e.index(cells)] = float64(c)
		switch e.value.(type) {
		case *nimvalues.Infinity, *core.Game:
			exact[e.index(cells)] = e.value
		}
	}
	return len(entries) > 0
}

// gridEntries reads a mapping from pairs, or a list of rows.
func gridEntries(ctx context.Context, values object.Value) (entries []gridEntry, asRows bool, err error) {
	if n, ok := values.(numeric); ok {
		entries, err = numericEntries(ctx, n)
		return entries, false, err
	}
	if !core.IsMapping(values) {
		entries, err = rowEntries(ctx, values)
		return entries, true, err
	}
	err = object.From(ctx).Each(values, func(key object.Value) error {
		if p, err := core.ToPosition(key); err == nil {
			key = core.FromPosition(p.Plain()) // an equal key, with True as 1
		}
		at, err := bind.Unpack[[]int32](ctx, key)
		if err != nil || len(at) != 2 {
			return object.Errorf("TypeError", "want a mapping from pairs of ints, got the key %s", object.Brief(key))
		}
		v, err := object.From(ctx).Index(values, key)
		entries = append(entries, gridEntry{int(at[0]), int(at[1]), v})
		return err
	})
	return entries, false, err
}

func rowEntries(ctx context.Context, rows object.Value) (entries []gridEntry, err error) {
	y := -1
	err = bind.Each(ctx, rows, func(row object.Value) error {
		y++
		if core.IsMapping(row) { // whose items would be its keys
			return fmt.Errorf("row %d: %w", y, object.Want("a list", row))
		}
		x := -1
		return bind.Each(ctx, row, func(v object.Value) error {
			x++
			entries = append(entries, gridEntry{x, y, v})
			return nil
		})
	})
	return entries, err
}
