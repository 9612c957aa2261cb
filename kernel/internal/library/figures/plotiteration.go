package figures

import (
	"cmp"
	"context"
	"fmt"

	"hypergame/games/graph"
	"hypergame/games/hyper"
	"hypergame/kernel/internal/library/fixedpoints"
	"hypergame/viz"
)

func plotIteration(ctx context.Context, it *fixedpoints.Iteration, o AxesOptions) (*Figure, error) {
	options := o.options()
	if it.Predicates != nil {
		g := it.Predicates.Graph()
		if isTurnGraph(g) {
			options.YLabel = cmp.Or(options.YLabel, "turn")
		}
		label := func(v int) string { return g.Position(graph.Node(v)).Label() }
		holds := func(step, v int) bool { return it.Predicates.Holds(step, graph.Node(v)) }
		return figureResult(viz.Iteration(ctx, label, g.Len(), it.Steps.Len(), it.Period, holds, options))
	}
	g := it.Relations.Graph()
	// The rows are all pairs of positions for the first relation, and then again for the second.
	split := func(i int) (relation int, p hyper.Pair) {
		return i / g.Len() / g.Len(), hyper.Pair{X: graph.Node(i / g.Len() % g.Len()), Y: graph.Node(i % g.Len())}
	}
	label := func(i int) string {
		relation, p := split(i)
		return fmt.Sprintf("%s R%d %s", g.Position(p.X).Label(), relation+1, g.Position(p.Y).Label())
	}
	holds := func(step, i int) bool {
		relation, p := split(i)
		return it.Relations.Holds(relation, step, p)
	}
	options.YLabel = cmp.Or(options.YLabel, "pair")
	return figureResult(viz.Iteration(ctx, label, 2*g.Len()*g.Len(), it.Steps.Len(), 1, holds, options))
}
