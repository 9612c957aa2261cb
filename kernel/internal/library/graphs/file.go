package graphs

import (
	"context"
	"fmt"
	"os"

	"hypergame/games/analysis"
	"hypergame/games/box"
	"hypergame/games/format"
	"hypergame/games/graph"
	"hypergame/games/layered"
	"hypergame/games/nim"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/logic"
	"hypergame/kernel/internal/library/nimvalues"
	"hypergame/kernel/internal/library/winning"
)

// columnArg is the name of a column, or its place.
type columnArg struct{ column any }

func (c *columnArg) Unpack(ctx context.Context, v object.Value) (err error) {
	if name, ok := object.AsString(v); ok {
		c.column = name
		return nil
	}
	if c.column, err = bind.Unpack[int](ctx, v); err != nil {
		return object.Want("a name or an int", v)
	}
	return nil
}

// A FolderReader is what read does with the folder of a sweep. It is a session's [cell.Local], as the
// package that has it depends on this one.
type FolderReader func(ctx context.Context, folder string) (object.Value, error)

func readFile(ctx context.Context, path bind.Source, kind *string, columns *[]columnArg, undirected, invisible *bool, action *columnArg, header *bool) (object.Value, error) {
	if info, err := os.Stat(string(path)); err == nil && info.IsDir() {
		if kind != nil || columns != nil || undirected != nil || invisible != nil || action != nil || header != nil {
			return nil, object.Errorf("ValueError", "%s is a folder, for which read takes no other arguments", path)
		}
		if layered.IsFolder(string(path)) {
			return winning.ReadFolder(ctx, string(path))
		}
		readFolder := *cell.Local[FolderReader](cell.From(ctx))
		return readFolder(ctx, string(path))
	}
	var notes string
	o := format.Options{Format: core.OrZero(kind), Undirected: undirected, Invisible: invisible, Header: header}
	o.Note = func(text string) { notes += fmt.Sprintf("note: %s: %s\n", path, text) }
	if columns != nil {
		o.Columns = core.Map(*columns, func(c columnArg) any { return c.column })
	}
	if action != nil {
		o.Action = fmt.Sprint(action.column)
		if o.Action == "" {
			return nil, object.Errorf("ValueError", "action: want the name of a column, got an empty string")
		}
	}
	c, err := o.ReadContents(ctx, string(path))
	if err == nil && notes != "" {
		cell.From(ctx).Frontend().Print(notes)
	}
	switch {
	case err != nil:
		return nil, err
	case c.Graphs != nil:
		return object.NewList(core.Map(c.Graphs, func(g *graph.Graph) object.Value { return core.NewGraph(g) })), nil
	case c.Parity != nil:
		return logic.NewParityGame(c.Parity), nil
	case c.System != nil:
		return logic.NewSystem(c.System), nil
	case c.BoxSolution != nil:
		return winning.NewBoxSolution(c.BoxSolution, nil), nil
	case c.BoxValues != nil:
		return &nimvalues.Mapping{Positioned: core.Positioned{Graph: c.BoxValues.Positions()}, Values: c.BoxValues}, nil
	case c.NimValues != nil:
		return &nimvalues.Mapping{Positioned: core.Positioned{Graph: c.Graph}, Values: c.NimValues}, nil
	case c.Solution != nil:
		analysis.Remember(c.Solution)
		return winning.NewSolution(c.Solution), nil
	}
	return core.NewGraph(c.Graph), nil
}

func writeFile(ctx context.Context, what object.Value, path bind.Path) error {
	switch what := what.(type) {
	case *winning.Solution:
		return format.WriteSolution(ctx, string(path), what.Solution())
	case *winning.TableSolution:
		if s, ok := what.Table().(*box.Solution); ok {
			return writeBoxSolution(ctx, string(path), s)
		}
		return object.Errorf("TypeError", "this solution is on disk already: copy its folder, which read opens")
	case *nimvalues.Mapping:
		switch values := what.Values.(type) {
		case *box.Values:
			return format.WriteBoxValues(ctx, string(path), values)
		case *nim.Values:
			return format.WriteNimValues(ctx, string(path), values)
		}
	case *logic.ParityGame:
		return format.WriteParity(ctx, string(path), what.Game)
	case *logic.System:
		return format.WriteSystem(ctx, string(path), what.System)
	}
	g, err := bind.Unpack[core.WholeGraph](ctx, what)
	if err != nil {
		return err
	}
	return format.Write(ctx, string(path), g.Graph)
}

// writeBoxSolution refuses depths that are known to be wrong, as the file could not say so.
func writeBoxSolution(ctx context.Context, path string, s *box.Solution) error {
	if err := analysis.DepthHintError(s.Rules()); err != nil {
		return fmt.Errorf("the file would hold depths, but %w", err)
	}
	return format.WriteBoxSolution(ctx, path, s)
}
