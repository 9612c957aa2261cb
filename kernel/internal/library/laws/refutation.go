package laws

import (
	"context"
	"fmt"

	"hypergame/games/game"
	"hypergame/games/job"
	"hypergame/games/notation"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/figures"
	"hypergame/kernel/internal/repl"
)

// A refutation is the cell value for a finished trial.
type refutation struct {
	*core.Record

	names []string // of the games in the counterexample
	games []game.Game
}

func newRefutation(t *trial) *refutation {
	r := new(refutation)
	var counterexample object.Value = object.None
	if len(t.counterexample) > 0 {
		counterexample = t.counterexample
	}
	for i, item := range t.counterexample {
		if g, ok := item.(*core.Game); ok {
			r.names = append(r.names, t.names[i])
			r.games = append(r.games, g.Game)
		}
	}
	// ofSystem returns a field that is computed from the equations of the games.
	ofSystem := func(name string, get func(context.Context, notation.System) (object.Value, error)) core.Field {
		return core.Field{Name: name, Get: func(ctx context.Context) (object.Value, error) {
			if r.games == nil {
				return object.None, nil
			}
			system, err := core.Define(ctx, r.names, r.games...)
			if err != nil {
				return nil, err
			}
			return get(ctx, system)
		}}
	}
	r.Record = core.NewRecord("refutation",
		core.Constant("counterexample", counterexample), core.Constant("tried", object.MakeInt(t.tried)),
		core.Constant("exhaustive", object.Bool(t.exhaustive)),
		ofSystem("equations", func(_ context.Context, s notation.System) (object.Value, error) {
			return object.String(s.String()), nil
		}),
		ofSystem("tex", func(_ context.Context, s notation.System) (object.Value, error) {
			return object.String(core.SystemTeX(s)), nil
		}),
		ofSystem("figure", func(ctx context.Context, s notation.System) (object.Value, error) { return draw(ctx, s) }))
	r.Text = t.String
	return r
}

func (t *trial) String() string {
	switch {
	case t.counterexample != nil:
		return fmt.Sprintf("refuted at try %s: %s", job.Count(t.tried), t.formatArgs(t.counterexample))
	case t.items == 0 && t.exhaustive:
		return "nothing was tried, as there were no items"
	case t.exhaustive && len(t.names) == 1:
		return "no counterexample among the " + core.Plural(t.items, "item")
	case t.exhaustive:
		return fmt.Sprintf("no counterexample among the %s of %s", core.Plural(t.tried, "tuple"), core.Plural(t.items, "item"))
	}
	return fmt.Sprintf("no counterexample among the first %s, which include all of the first %s; the rest were not tried",
		core.Plural(t.tried, "tuple"), core.Plural(t.items, "item"))
}

// Display adds the equations of small games, and their figure.
func (r *refutation) Display(ctx context.Context) (*repl.Bundle, error) {
	bundle := repl.Text(r.String())
	if r.games == nil {
		return bundle, nil
	}
	system, err := notation.Define(ctx, r.names, r.games, core.MaxShownSystem)
	if err != nil {
		return bundle, context.Cause(ctx) // they are too large, and the text has named them
	}
	code := fmt.Sprintf("equations(%q)", system)
	bundle.Data["text/markdown"] = core.CodeBlock(r.String()) + "\n\n" + core.SystemTeX(system) + "\n\n" + core.CodeBlock(code)
	bundle.Data["text/plain"] += "\n" + code
	figure, err := draw(ctx, system)
	if err != nil {
		return nil, err
	}
	bundle.Controls, err = figure.Display(ctx)
	return bundle, err
}

func draw(ctx context.Context, system notation.System) (*figures.Figure, error) {
	g, err := notation.Equations(ctx, system.String())
	if err != nil {
		return nil, err
	}
	return figures.Plain(ctx, g)
}
