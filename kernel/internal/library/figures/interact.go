package figures

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/repl"
)

func interact(ctx context.Context, f object.Callable, ranges []object.Keyword) (object.Value, error) {
	if f == nil { // it is used as a decorator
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
		return s.Callback(ctx, front, func() error { return callAndShow(s, f, controls, choices) })
	}
	if live, ok := s.Frontend().(repl.LiveFrontend); ok {
		return nil, live.Interact(ctx, repl.Interaction{Controls: controls, Call: call})
	}
	return nil, callAndShow(s, f, controls, choices)
}

// callAndShow calls f and displays its result, under a line that names the arguments: a
// saved notebook has no controls to show them.
func callAndShow(s *cell.Session, f object.Callable, controls []repl.Control, choices [][]object.Value) error {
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
