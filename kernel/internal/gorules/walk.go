package gorules

import (
	"context"
	"encoding/binary"
	"slices"
	"unsafe"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/gorules/child"
	"hypergame/kernel/internal/memory"
)

// Walk implements [graph.Walker]. The child process explores breadth first by itself, and streams
// the graph back.
func (r *Rules) Walk(ctx context.Context, known *graph.Labels, first, end, limit int, take func(fresh *graph.Options, rows []graph.Node) error) error {
	request := newRequest(ctx, child.Request{Function: child.Walk, Count: int64(known.Len()), First: int64(first), End: int64(end), Limit: int64(limit)})
	request, err := r.encodeLabels(ctx, request, known)
	if err != nil {
		return err
	}
	var rows []graph.Node
	var fresh graph.Options
	received := 0
	defer func() {
		if received > 1<<28 && ctx.Err() == nil {
			memory.Release() // returns the memory of the arrays that the graph has outgrown
		}
	}()
	return r.request(ctx, request, func() string { return "the rules of " + r.name }, func(payload []byte) error {
		// The layout is that of report in package child.
		received += len(payload)
		words := int(binary.NativeEndian.Uint64(payload))
		payload = payload[8:]
		rows = slices.Grow(rows[:0], words)[:words]
		copy(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(rows))), 4*words), payload)
		fresh.Reset()
		if err := r.codec.decode(payload[4*words:], &fresh); err != nil {
			return err
		}
		return take(&fresh, rows)
	})
}

// encodeLabels appends all the known positions to a request.
func (r *Rules) encodeLabels(ctx context.Context, request []byte, known *graph.Labels) ([]byte, error) {
	request, err := job.Grow(ctx, request, known.Len()*r.codec.size())
	if err != nil {
		return nil, err
	}
	var batch []graph.Position
	for start := 0; start < known.Len(); start += maxBatch {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		batch = batch[:0]
		for v := start; v < min(start+maxBatch, known.Len()); v++ {
			batch = append(batch, known.At(graph.Node(v)))
		}
		request, err = r.encode(request, batch)
		if err != nil {
			return nil, err
		}
	}
	return request, nil
}
