package gorules

import (
	"cmp"
	"context"
	"encoding/binary"
	"slices"
	"unsafe"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/gorules/child"
	"hypergame/kernel/internal/memory"
)

// Walk lets a [graph.Explorer] leave a breadth-first walk to the child process.
func (r *Rules) Walk(ctx context.Context, known *graph.Labels, first, end, limit int, take func(fresh *graph.Options, rows []graph.Node) error) error {
	request := newRequest(ctx, child.Request{Function: child.Walk, Count: int64(known.Len()), First: int64(first), End: int64(end), Limit: int64(limit)})
	request, err := job.Grow(ctx, request, known.Len()*r.codec.size())
	batch := make([]graph.Position, 0, min(known.Len(), maxBatch))
	for v := 0; v < known.Len() && err == nil; v++ {
		batch = append(batch, known.At(graph.Node(v)))
		if len(batch) == cap(batch) || v == known.Len()-1 {
			request, err = r.encode(request, batch)
			batch = batch[:0]
			err = cmp.Or(err, context.Cause(ctx))
		}
	}
	if err != nil {
		return err
	}
	var rows []graph.Node
	var fresh graph.Options
	received := 0
	defer func() {
		if received > 1<<28 && ctx.Err() == nil {
			memory.Release() // the arrays that the graph outgrew
		}
	}()
	return r.ask(ctx, request, func() string { return "the rules of " + r.name }, func(payload []byte) error {
		words := int(binary.NativeEndian.Uint64(payload))
		rows, payload, received = slices.Grow(rows[:0], words)[:words], payload[8:], received+len(payload)
		copy(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(rows))), 4*words), payload)
		fresh.Reset()
		if err := r.codec.decode(payload[4*words:], &fresh); err != nil {
			return err
		}
		return take(&fresh, rows)
	})
}
