package winning

import (
	"context"
	"fmt"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/interp"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cell/stdlib"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/rules"
)

// A layerFunction is the user's function that gives the layer of a position. Like a rule, it is pinned and compiled.
type layerFunction struct {
	session  *cell.Session
	function object.Callable
	pinned   *interp.Pinned
	compiled *rules.Rule
}

func newLayerFunction(ctx context.Context, f object.Callable) *layerFunction {
	session := cell.From(ctx)
	pinned := session.Pin(f)
	return &layerFunction{session, f, pinned, rules.New(pinned, rules.Spec{Function: f, Shape: rules.Single})}
}

// ask adds the layer of each position to out, as its only option.
func (l *layerFunction) ask(ctx context.Context, positions []graph.Position, out *graph.Options) error {
	interpret := func(p graph.Position) error {
		layer, err := l.call(p)
		if err != nil && ctx.Err() == nil {
			return fmt.Errorf("in %s(%s): %w", l.function.Name(), core.Shorten(p.String()), err)
		}
		out.Add(layer)
		return err
	}
	return l.pinned.Run(func() error { return l.compiled.Ask(ctx, positions, out, interpret) })
}

func (l *layerFunction) call(p graph.Position) (_ graph.Position, err error) {
	var result object.Value
	drew := cell.Local[stdlib.DrawWatch](l.session).Draws(func() {
		result, err = l.session.Call(l.function, core.FromPosition(p))
	})
	if err != nil {
		return graph.Position{}, err
	}
	if drew {
		return graph.Position{}, object.Errorf("RuntimeError", "it draws random numbers, and so need not give the same layer twice")
	}
	layer, err := core.ToPosition(result)
	if err != nil {
		return layer, object.Want("a layer, which is an int or a tuple that starts with one", result)
	}
	return layer, nil
}
