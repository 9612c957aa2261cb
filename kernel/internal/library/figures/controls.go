package figures

import (
	"context"
	"math"
	"slices"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/repl"
)

const maxChoices = 10_000

// newControl reads a range as ipywidgets does. The control starts at the given value
// if that is not nil. A menu comes with its values.
func newControl(ctx context.Context, spec, start object.Value) (c repl.Control, choices []object.Value, err error) {
	switch spec := object.Unwrap(spec).(type) {
	case object.Bool:
		c.Kind = repl.Checkbox
		if spec {
			c.Number = 1
		}
		return c, nil, nil
	case object.String:
		return repl.Control{Kind: repl.TextField, Text: string(spec)}, nil, nil
	case object.Tuple:
		return newSlider(ctx, spec, start)
	}
	if !bind.HasItems(spec) {
		return c, nil, object.Want("(low, high), (low, high, step), a list or dict of choices, a bool or a string", spec)
	}
	c.Kind = repl.Menu
	err = bind.Each(ctx, spec, func(v object.Value) error {
		name, err := core.Caption(ctx, v)
		if err != nil {
			return err
		}
		if named, ok := spec.(*object.Dict); ok {
			v, err = object.From(ctx).Get(named, v)
		}
		c.Options = append(c.Options, name)
		choices = append(choices, v)
		if len(choices) > maxChoices {
			return object.Errorf("ValueError", "a menu can have 10,000 choices: for a slider, write (low, high)")
		}
		return err
	})
	if err == nil && choices == nil {
		err = object.Errorf("ValueError", "there is nothing to choose from")
	}
	if start != nil {
		c.Number = float64(max(indexOf(ctx, choices, start), 0))
	}
	return c, choices, err
}

// indexOf returns the index of the first choice that equals v, or -1.
func indexOf(ctx context.Context, choices []object.Value, v object.Value) int {
	return slices.IndexFunc(choices, func(choice object.Value) bool {
		equal, err := cell.From(ctx).Thread().Compare(object.Eq, choice, v)
		return err == nil && equal
	})
}

// newSlider reads (low, high) or (low, high, step). The slider starts at start if that is a
// number in the range, and else in the middle.
func newSlider(ctx context.Context, spec object.Tuple, start object.Value) (repl.Control, []object.Value, error) {
	ends, err := bind.Unpack[[]float64](ctx, spec)
	if err != nil || len(ends) < 2 || len(ends) > 3 {
		return repl.Control{}, nil, object.Want("(low, high) or (low, high, step); choices go in a list", spec)
	}
	c := repl.Control{Kind: repl.IntSlider, Min: ends[0], Max: ends[1], Step: 1}
	if slices.ContainsFunc(spec, func(v object.Value) bool { return !object.IsInt(object.Unwrap(v)) }) {
		c.Kind = repl.FloatSlider
		c.Step = math.Pow(10, math.Floor(math.Log10((c.Max-c.Min)/10)+1e-9)) // gives from 10 to 100 steps
	}
	if len(ends) == 3 {
		c.Step = ends[2]
	}
	if !(c.Min < c.Max && 0 < c.Step && c.Step <= (c.Max-c.Min)*(1+1e-9) && max(-c.Min, c.Max) <= 1<<53) {
		return c, nil, object.Errorf("ValueError", "a slider needs low < high within ±2**53, and a positive step no larger than its range")
	}
	x, ok := object.AsFloat(start)
	if !ok || !(c.Min <= x && x <= c.Max) {
		c.Number = sliderValue(c, math.Floor((c.Max-c.Min)/c.Step/2+1e-9))
		return c, nil, nil
	}
	c.Number = x
	if x == sliderValue(c, math.Round((x-c.Min)/c.Step)) {
		return c, nil, nil
	}
	return withExtraStop(c, start)
}

// sliderValue returns a slider's value after n steps.
func sliderValue(c repl.Control, n float64) float64 { return c.Round(c.Min + n*c.Step) }

// withExtraStop returns a slider that also stops at its start, which lies between two
// steps. An ordinary one would jump from there to the nearer of them.
func withExtraStop(c repl.Control, start object.Value) (repl.Control, []object.Value, error) {
	steps := math.Ceil((c.Max-c.Min)/c.Step - 1e-9)
	if steps > maxChoices {
		return c, nil, object.Errorf("ValueError", "the default %s lies between two steps of a slider that has over 10,000", object.Brief(start))
	}
	var below, above []object.Value
	for n := 0.0; n <= steps; n++ {
		x := sliderValue(c, n)
		var v object.Value = object.Float(x)
		if c.Kind == repl.IntSlider {
			v = object.MakeInt(int64(x))
		}
		if x < c.Number {
			below = append(below, v)
		} else {
			above = append(above, v)
		}
	}
	choices := slices.Concat(below, []object.Value{start}, above)
	slider := repl.Control{Kind: repl.MenuSlider, Number: float64(len(below))}
	for _, v := range choices {
		slider.Options = append(slider.Options, object.Brief(v))
	}
	return slider, choices, nil
}
