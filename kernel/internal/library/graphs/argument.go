package graphs

import (
	"context"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// EdgesArg is an argument that is a graph, or the dict or pairs that would make one.
type EdgesArg struct{ *graph.Graph }

// Unpack implements [bind.Unpacker].
func (a *EdgesArg) Unpack(ctx context.Context, v object.Value) (err error) {
	g, ok := v.(*core.Graph)
	if !ok {
		if g, err = makeGraph(ctx, v, object.None, object.None); err != nil {
			return err
		}
	}
	a.Graph = g.Graph
	return nil
}
