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

// A kind is one of the different values in a grid.
type kind struct {
	value object.Value
	text  string
}

// outcomeColors has the colours of outcomes and winners, in the order of a legend. A loss
// for the player to move is a win for II.
var outcomeColors = []namedColor{
	{"win", "blue"}, {"lose", "orange"}, {"draw", "gainsboro"}, {"L", "blue"}, {"R", "vermilion"}, {"I", "gainsboro"}, {"II", "black"},
}

type namedColor struct{ name, color string }

// rank returns the index of the kind in [outcomeColors], or -1.
func (k kind) rank() int {
	return slices.IndexFunc(outcomeColors, func(u namedColor) bool { return k.value == object.String(u.name) })
}

// haveUsualColors reports whether each kind has a usual colour, and no two the same.
func haveUsualColors(kinds []kind) bool {
	taken := map[string]bool{}
	for _, k := range kinds {
		if k.rank() < 0 || taken[outcomeColors[k.rank()].color] {
			return false
		}
		taken[outcomeColors[k.rank()].color] = true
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

// indexKinds returns the different values among the entries, in the order of a legend, and
// sets each entry's cell to the index of its value.
func indexKinds(ctx context.Context, cells *viz.Cells, entries []gridEntry) ([]kind, error) {
	const maxKinds = 10_000
	var kinds []kind
	firstIndex := map[string]int{} // of each text, in the order in which they were met
	for _, e := range entries {
		text := core.Text(e.value)
		if _, known := firstIndex[text]; !known {
			if !canColor(e.value) {
				return nil, object.Want("numbers, strings or games in the cells", e.value)
			}
			if len(kinds) == maxKinds {
				return nil, object.Errorf("ValueError", "more than %s different values cannot each have a colour", job.Count(maxKinds))
			}
			firstIndex[text] = len(kinds)
			kinds = append(kinds, kind{value: e.value, text: text})
		}
		cells.Values[e.index(cells)] = float64(firstIndex[text])
		if err := object.From(ctx).Poll(); err != nil {
			return nil, err
		}
	}
	slices.SortFunc(kinds, func(a, b kind) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(len(a.text), len(b.text)), cmp.Compare(a.text, b.text))
	})
	sortedIndex := make([]float64, len(kinds))
	for i, k := range kinds {
		sortedIndex[firstIndex[k.text]] = float64(i)
	}
	for _, e := range entries {
		i := e.index(cells)
		cells.Values[i] = sortedIndex[int(cells.Values[i])]
	}
	return kinds, nil
}

// fillKinds gives each different value a colour, and returns a note if one is needed.
func fillKinds(ctx context.Context, cells *viz.Cells, entries []gridEntry, colors object.Value) (note string, err error) {
	const distinctColors = 21 // in the palette of viz
	kinds, err := indexKinds(ctx, cells, entries)
	if err != nil {
		return "", err
	}
	names := make([]string, len(kinds)) // to write in the cells
	cells.Kinds = make([]viz.Kind, len(kinds))
	allUsual := haveUsualColors(kinds)
	var others []int // the kinds that colors leaves pale
	for i, k := range kinds {
		name, err := bind.Unpack[label](ctx, k.value)
		if err != nil {
			return "", err
		}
		p, isOther, err := k.color(ctx, colors, allUsual)
		if err != nil {
			return "", fmt.Errorf("colors: %w", err)
		}
		cells.Kinds[i] = viz.Kind{Name: string(name), Color: p.Color}
		if isOther {
			others = append(others, i)
		}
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

// color returns a kind's colour, given plot_grid's argument colors. If that picks out only
// other values, the colour is pale and isOther is true.
func (k kind) color(ctx context.Context, colors object.Value, allUsual bool) (p colorArg, isOther bool, err error) {
	chosen := object.Value(object.None)
	byValue, isDict := colors.(*object.Dict)
	switch {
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
		chosen = object.String(outcomeColors[k.rank()].color)
	}
	p, err = bind.Unpack[colorArg](ctx, chosen)
	return p, isOther, err
}
