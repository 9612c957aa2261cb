package figures

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/repl"
)

const maxChoices = 10_000

func interact(ctx context.Context, f object.Callable, ranges []object.Keyword) (object.Value, error) {
	if f == nil {
		ranges = slices.Clone(ranges)
		return core.Method("interact(f)", "Shows the controls for `f`, and gives `f` back.", func(ctx context.Context, f object.Callable) (object.Value, error) {
			_, err := interact(ctx, f, ranges)
			return f, err
		}), nil
	}
	if len(ranges) == 0 {
		return nil, object.Errorf("TypeError", "name an argument and its range, as in interact(f, n=(1, 50))")
	}
	controls := make([]repl.Control, len(ranges))
	choices := make([][]object.Value, len(ranges))
	for i, r := range ranges {
		var err error
		if controls[i], choices[i], err = newControl(ctx, r.Value, defaultOf(f, r.Name)); err != nil {
			return nil, fmt.Errorf("%s: %w", r.Name, err)
		}
		controls[i].Name = r.Name
	}
	s := cell.From(ctx)
	call := func(ctx context.Context, controls []repl.Control, front repl.Frontend) error {
		return s.Callback(ctx, front, func() error { return show(s, f, controls, choices) })
	}
	if live, ok := s.Frontend().(repl.LiveFrontend); ok {
		return nil, live.Interact(ctx, repl.Interaction{Controls: controls, Call: call})
	}
	return nil, show(s, f, controls, choices)
}

// show calls f and displays its result, under a line that names the arguments: a
// saved notebook has no controls to show them.
func show(s *cell.Session, f object.Callable, controls []repl.Control, choices [][]object.Value) error {
	kwargs := make([]object.Keyword, len(controls))
	caption := make([]string, len(controls))
	for i, c := range controls {
		var v object.Value
		switch c.Kind {
		case repl.IntSlider:
			v = object.MakeInt(int64(c.Number))
		case repl.FloatSlider:
			v = object.Float(c.Number)
		case repl.Menu, repl.MenuSlider:
			v = choices[i][int(c.Number)]
		case repl.Checkbox:
			v = object.Bool(c.Number != 0)
		case repl.TextField:
			v = object.String(c.Text)
		}
		kwargs[i] = object.Keyword{Name: c.Name, Value: v}
		caption[i] = c.Name + " = " + object.Brief(v)
		if c.Kind == repl.Menu {
			caption[i] = c.Name + " = " + c.Options[int(c.Number)]
		}
	}
	s.Frontend().Print(strings.Join(caption, ", ") + "\n")
	result, err := s.Thread().Apply(f, nil, kwargs)
	if err != nil || result == object.None {
		return err
	}
	output, err := object.Display(s.Context(), result)
	if err == nil {
		s.Frontend().Display(output)
	}
	return err
}

// defaultOf returns the default of a function's parameter, or nil.
func defaultOf(f object.Callable, name string) object.Value {
	if f, ok := f.(*interp.Function); ok {
		for i, param := range f.Params {
			if param.Name == name {
				return f.Default(i)
			}
		}
	}
	return nil
}

// newControl reads a range as ipywidgets does. The control starts at the given value
// if that is not nil. A menu comes with its values.
func newControl(ctx context.Context, spec, start object.Value) (c repl.Control, choices []object.Value, err error) {
	switch spec := object.Unwrap(spec).(type) {
	case object.Bool:
		return repl.Control{Kind: repl.Checkbox, Number: map[object.Bool]float64{true: 1}[spec]}, nil, nil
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
		c.Options, choices = append(c.Options, name), append(choices, v)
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

func newSlider(ctx context.Context, spec object.Tuple, start object.Value) (repl.Control, []object.Value, error) {
	ends, err := bind.Unpack[[]float64](ctx, spec)
	if err != nil || len(ends) < 2 || len(ends) > 3 {
		return repl.Control{}, nil, object.Want("(low, high) or (low, high, step); choices go in a list", spec)
	}
	c := repl.Control{Kind: repl.IntSlider, Min: ends[0], Max: ends[1], Step: 1}
	if slices.ContainsFunc(spec, func(v object.Value) bool { return !object.IsInt(object.Unwrap(v)) }) {
		c.Kind, c.Step = repl.FloatSlider, math.Pow(10, math.Floor(math.Log10((c.Max-c.Min)/10)+1e-9))
	}
	if len(ends) == 3 {
		c.Step = ends[2]
	}
	if !(c.Min < c.Max && 0 < c.Step && c.Step <= (c.Max-c.Min)*(1+1e-9) && max(-c.Min, c.Max) <= 1<<53) {
		return c, nil, object.Errorf("ValueError", "a slider needs low < high within ±2**53, and a positive step no larger than its range")
	}
	x, ok := object.AsFloat(start)
	if !ok || !(c.Min <= x && x <= c.Max) {
		c.Number = stop(c, math.Floor((c.Max-c.Min)/c.Step/2+1e-9))
		return c, nil, nil
	}
	c.Number = x
	if x == stop(c, math.Round((x-c.Min)/c.Step)) {
		return c, nil, nil
	}
	return withExtraStop(c, start)
}

// stop returns a slider's value after n steps.
func stop(c repl.Control, n float64) float64 { return c.Round(c.Min + n*c.Step) }

// withExtraStop returns a slider that also stops at its start, which lies between two
// steps. An ordinary one would jump from there to the nearer of them.
func withExtraStop(c repl.Control, start object.Value) (repl.Control, []object.Value, error) {
	steps := math.Ceil((c.Max-c.Min)/c.Step - 1e-9)
	if steps > maxChoices {
		return c, nil, object.Errorf("ValueError", "the default %s lies between two steps of a slider that has over 10,000", object.Brief(start))
	}
	var below, above []object.Value
	for n := 0.0; n <= steps; n++ {
		x := stop(c, n)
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
