package gorules

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/gorules/child"
)

// Walk lets a [graph.Explorer] leave a breadth-first walk to the child process.
func (r *Rules) Walk(ctx context.Context, known *graph.Labels, first, end, limit int, take func(fresh *graph.Options, rows []graph.Node) error) error {
	request := newRequest(ctx, child.Request{Function: child.Walk, Count: int64(known.Len()), First: int64(first), End: int64(end), Limit: int64(limit)})
	request, err := job.Grow(ctx, request, known.Len()*r.codec.size())
	batch := make([]graph.Position, 0, min(known.Len(), maxBatch))
	for v := 0; v < known.Len() && err == nil; v++ {
		if batch = append(batch, known.At(graph.Node(v))); len(batch) == cap(batch) || v == known.Len()-1 {
			request, err = r.encode(request, batch)
			batch, err = batch[:0], cmp.Or(err, context.Cause(ctx))
		}
	}
	if err != nil {
		return err
	}
	var rows []graph.Node
	return r.ask(ctx, request, func() string { return "the rules of " + r.name }, func(payload []byte) error {
		words := int(binary.NativeEndian.Uint64(payload))
		rows, payload = slices.Grow(rows[:0], words)[:words], payload[8:]
		for i := range rows {
			rows[i] = graph.Node(binary.NativeEndian.Uint32(payload[4*i:]))
		}
		var fresh graph.Options
		if err := r.codec.decode(payload[4*words:], &fresh); err != nil {
			return err
		}
		return take(&fresh, rows)
	})
}
