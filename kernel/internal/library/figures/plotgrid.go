package figures

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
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
	entries, asRows, err := gridEntries(ctx, values)
	if err != nil {
		return nil, err
	}
	if len(entries) == 0 {
		return nil, object.Errorf("ValueError", "there is nothing to plot")
	}
	low, high := entries[0], entries[0]
	for _, e := range entries {
		low.x, low.y, high.x, high.y = min(low.x, e.x), min(low.y, e.y), max(high.x, e.x), max(high.y, e.y)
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
	return FigureResult(viz.Grid(ctx, cells, options))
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
	exact := map[int]object.Value{}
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
		switch cells.Values[e.index(cells)] = float64(c); e.value.(type) {
		case *nimvalues.Infinity, *core.Game:
			exact[e.index(cells)] = e.value
		}
	}
	return len(entries) > 0
}

// A kind is one of the different values in a grid.
type kind struct {
	value object.Value
	text  string
}

// usual has the colours of outcomes and winners, in the order of a legend. A loss
// for the player to move is a win for II.
var usual = []struct{ name, color string }{
	{"win", "blue"}, {"lose", "orange"}, {"draw", "gainsboro"}, {"L", "blue"}, {"R", "vermilion"}, {"I", "gainsboro"}, {"II", "black"},
}

func (k kind) rank() int {
	return slices.IndexFunc(usual, func(u struct{ name, color string }) bool { return k.value == object.String(u.name) })
}

// haveUsualColors reports whether each kind has a usual colour, and no two the same.
func haveUsualColors(kinds []kind) bool {
	taken := map[string]bool{}
	for _, k := range kinds {
		if k.rank() < 0 || taken[usual[k.rank()].color] {
			return false
		}
		taken[usual[k.rank()].color] = true
	}
	return true
}

// canColor reports whether a value may stand in a cell of a grid.
func canColor(v object.Value) bool {
	switch v := object.Unwrap(v).(type) {
	case object.String, object.Bool, *core.Game, *nimvalues.Infinity:
		return true
	case *object.Instance:
		kind, _ := v.Type().Record()
		return kind == object.Enum
	}
	_, isNumber := object.AsFloat(object.Unwrap(v))
	return isNumber || v.Type() == core.MarkdownType
}

// fillKinds gives each different value a colour, and returns a note if one is needed.
func fillKinds(ctx context.Context, cells *viz.Cells, entries []gridEntry, colors object.Value) (note string, err error) {
	const mostKinds, distinctColors = 10_000, 21
	index := map[string]int{}
	var kinds []kind
	for _, e := range entries {
		text := core.Text(e.value)
		if _, known := index[text]; !known {
			if !canColor(e.value) {
				return "", object.Want("numbers, strings or games in the cells", e.value)
			}
			index[text], kinds = len(kinds), append(kinds, kind{e.value, text})
			if len(kinds) > mostKinds {
				return "", object.Errorf("ValueError", "more than %s different values cannot each have a colour", job.Count(mostKinds))
			}
		}
		cells.Values[e.index(cells)] = float64(index[text])
		if err := object.From(ctx).Poll(); err != nil {
			return "", err
		}
	}
	slices.SortFunc(kinds, func(a, b kind) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(len(a.text), len(b.text)), cmp.Compare(a.text, b.text))
	})
	place, names := make([]int, len(kinds)), make([]string, len(kinds))
	cells.Kinds = make([]viz.Kind, len(kinds))
	allUsual := haveUsualColors(kinds)
	var others []int // the kinds that colors leaves pale
	for i, k := range kinds {
		name, err := bind.Unpack[label](ctx, k.value)
		if err != nil {
			return "", err
		}
		p, isOther, err := k.look(ctx, colors, allUsual)
		if err != nil {
			return "", fmt.Errorf("colors: %w", err)
		}
		cells.Kinds[i] = viz.Kind{Name: string(name), Color: p.Color}
		if isOther {
			others = append(others, i)
		}
		place[index[k.text]] = i
		isOutcome := 0 <= k.rank() && k.rank() <= 2 // which its colour alone shows
		if !isOutcome && colors != mono {
			names[i] = string(name)
		}
	}
	if len(others) > 1 { // they share a key
		for _, i := range others {
			cells.Kinds[i].Name = "other"
		}
	}
	for _, e := range entries {
		cells.Values[e.index(cells)] = float64(place[int(cells.Values[e.index(cells)])])
	}
	cells.Text = func(i int) string {
		if math.IsNaN(cells.Values[i]) {
			return ""
		}
		return names[int(cells.Values[i])]
	}
	if colors == object.None && len(kinds) > distinctColors {
		note = fmt.Sprintf("There are %s different values, so some share a colour.", job.Count(len(kinds)))
	}
	return note, nil
}

const mono = object.String("mono")

// look returns a kind's colour, and whether that is the one for all that colors does
// not pick out.
func (k kind) look(ctx context.Context, colors object.Value, allUsual bool) (p paint, isOther bool, err error) {
	chosen := object.Value(object.None)
	switch byValue, isDict := colors.(*object.Dict); {
	case isDict:
		chosen, err = object.From(ctx).Get(byValue, k.value)
		if err != nil {
			return p, false, err
		}
		if chosen == nil {
			chosen = object.String("whitesmoke")
			isOther = true
		}
	case colors == mono && slices.Contains([]string{"'lose'", "'II'", "0", "0.0", "True"}, k.text):
		chosen = object.String("black")
	case colors == mono && k.value == object.String("draw"):
		chosen = object.String("silver")
	case colors == mono:
		chosen = object.String("white")
		isOther = true
	case colors != object.None:
		return p, false, object.Want(`a dict or "mono"`, colors)
	case allUsual:
		chosen = object.String(usual[k.rank()].color)
	}
	p, err = bind.Unpack[paint](ctx, chosen)
	return p, isOther, err
}

// gridEntries reads a mapping from pairs, or a list of rows.
func gridEntries(ctx context.Context, values object.Value) (entries []gridEntry, asRows bool, err error) {
	if !core.IsMapping(values) {
		entries, err = rowEntries(ctx, values)
		return entries, true, err
	}
	err = object.From(ctx).Each(values, func(key object.Value) error {
		if p, err := core.ToPosition(key); err == nil {
			key = core.FromPosition(p.Plain()) // which is an equal key, with no bool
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
