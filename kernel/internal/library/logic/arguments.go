package logic

import (
	"context"
	"fmt"

	"hypergame/games/graph"
	"hypergame/games/parity"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// movesArg is an argument that is a graph, or a dict or a list of moves to make one from. A
// partizan graph stands for its graph of alternating play.
type movesArg struct{ core.MoveGraph }

func (a *movesArg) Unpack(ctx context.Context, v object.Value) error {
	switch v.(type) {
	case *core.Graph, core.Solved, core.Structured, *core.Game, *core.Ruleset:
	default:
		g, err := core.ToGraph(ctx, v)
		if err != nil {
			return err
		}
		v = core.NewGraph(g)
	}
	return a.MoveGraph.Unpack(ctx, v)
}

// byPosition is an argument that gives a value for each position: a function or a mapping.
type byPosition func(ctx context.Context, position object.Value) (object.Value, error)

func (f *byPosition) Unpack(_ context.Context, v object.Value) error {
	switch {
	case object.IsCallable(v):
		*f = func(ctx context.Context, p object.Value) (object.Value, error) { return cell.From(ctx).Call(v, p) }
	case core.IsMapping(v):
		*f = func(ctx context.Context, p object.Value) (object.Value, error) { return object.From(ctx).Index(v, p) }
	default:
		return object.Want("a dict or a function", v)
	}
	return nil
}

// lookUp returns the value that f gives for p, converted to T. what names that value in an error.
func lookUp[T any](ctx context.Context, f byPosition, what string, p graph.Position) (result T, err error) {
	explain := func(err error) error {
		if err == nil || ctx.Err() != nil {
			return err
		}
		return fmt.Errorf("the %s of %s: %w", what, core.Shorten(p.String()), err)
	}
	v, err := f(ctx, core.FromPosition(p))
	if err != nil {
		return result, explain(err)
	}
	result, err = bind.Unpack[T](ctx, object.BoolAsInt(v))
	return result, explain(err)
}

// Priorities is an argument that gives each position a priority.
type Priorities struct{ byPosition }

// Of returns the priority of a position.
func (f Priorities) Of(ctx context.Context, p graph.Position) (int32, error) {
	priority, err := lookUp[priorityArg](ctx, f.byPosition, "priority", p)
	return int32(priority), err
}

type priorityArg int32

func (a *priorityArg) Unpack(ctx context.Context, v object.Value) error {
	n, err := bind.Unpack[int64](ctx, v)
	if err != nil {
		return err
	}
	if n < 0 || n > parity.MaxPriority {
		return object.Errorf("ValueError", "want an int from 0 to %d, got %d", parity.MaxPriority, n)
	}
	*a = priorityArg(n)
	return nil
}

// playerArg is an argument that is a player of a parity game.
type playerArg graph.Player

var playerNames = map[object.String]graph.Player{
	"even": parity.Even, "Even": parity.Even, "L": parity.Even, "odd": parity.Odd, "Odd": parity.Odd, "R": parity.Odd,
}

func (a *playerArg) Unpack(ctx context.Context, v object.Value) error {
	name, _ := object.Unwrap(v).(object.String)
	if player, ok := playerNames[name]; ok {
		*a = playerArg(player)
		return nil
	}
	n, err := bind.Unpack[int](ctx, v)
	if err != nil || (n != 0 && n != 1) {
		return object.Errorf("ValueError", `want 0 or "even", or 1 or "odd", got %s`, object.Brief(v))
	}
	*a = playerArg(n)
	return nil
}
