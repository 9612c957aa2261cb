package sweeps

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/sweep"
)

// ReadFolder implements read for the folder of a sweep. It returns a list with a dict for each
// result.
func ReadFolder(ctx context.Context, folder string) (object.Value, error) {
	note := func(text string) { cell.From(ctx).Frontend().Print(fmt.Sprintf("note: %s: %s\n", folder, text)) }
	results, err := sweep.Read(ctx, Scope(), folder, note)
	if err != nil {
		return nil, err
	}
	rows := make([]object.Value, len(results))
	for i, r := range results {
		rows[i], err = rowOf(object.From(ctx), r)
		if err != nil {
			return nil, err
		}
	}
	return object.NewList(rows), nil
}

func rowOf(t *object.Thread, r sweep.Result) (*object.Dict, error) {
	fields := []object.Keyword{
		{Name: "function", Value: object.String(r.Function)},
		{Name: "item", Value: r.Item},
		{Name: "result", Value: r.Value},
		{Name: "version", Value: object.String(r.Version)},
		{Name: "edition", Value: object.MakeInt(r.Edition)},
	}
	if len(r.Files) > 0 {
		files := new(object.Dict)
		for _, path := range slices.Sorted(maps.Keys(r.Files)) {
			if err := t.Put(files, object.String(path), object.String(r.Files[path])); err != nil {
				return nil, err
			}
		}
		fields = append(fields, object.Keyword{Name: "files", Value: files})
	}
	row := new(object.Dict)
	return row, t.Update(row, nil, fields)
}
