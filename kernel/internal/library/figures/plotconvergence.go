package figures

import (
	"cmp"
	"context"
	"strings"

	"hypergame/games/analysis"
	"hypergame/games/fixpoint"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/fixedpoints"
	"hypergame/viz"
)

func plotConvergence(ctx context.Context, args []object.Value, o AxesOptions) (*Figure, error) {
	all, err := subjects(ctx, args, noData)
	if err != nil {
		return nil, err
	}
	if anyIs[converger](all) {
		return plotApproaches(ctx, all, o.options())
	}
	var games []viz.Bounds
	var iterations []viz.Series
	var periods []int
	turns := 0 // how many of the subjects count turns, and not positions
	options := o.options()
	for i, s := range all {
		if w, ok := s.value.(*fixedpoints.Watched); ok {
			if len(all) > 1 {
				return nil, object.Errorf("ValueError", "a watch needs a figure to itself: put such figures side by side with panels")
			}
			return plotWatched(ctx, w, options)
		}
		if it, ok := s.value.(*fixedpoints.Iteration); ok {
			if it.Predicates == nil {
				options.YLabel = cmp.Or(options.YLabel, "pairs of positions")
			} else if isTurnGraph(it.Predicates.Graph()) {
				turns++
			}
			for _, sizes := range iterationSeries(it, s.name) {
				iterations = append(iterations, sizes)
				periods = append(periods, it.Period)
			}
			continue
		}
		solved, err := solutionOf(ctx, s.value)
		if err != nil {
			return nil, err
		}
		c := solved.Census()
		b := viz.Bounds{Name: subjectName(all, i, "graph"), Positions: c.Win + c.Lose + c.Draw}
		if solved.Misere() { // first, since a long name is cut
			b.Name = strings.TrimSuffix(misereCaption+", "+b.Name, ", ")
		}
		if s, ok := solved.(interface{ Graph() *graph.Graph }); ok && isTurnGraph(s.Graph()) {
			turns++
		}
		b.Win, b.Lose = solve.Iterates(solved)
		games = append(games, b)
	}
	if turns > 0 {
		options.Note = "The counts of a partizan game are of turns: each is a position with a player to move."
	}
	if turns == len(all) {
		options.YLabel = cmp.Or(options.YLabel, "turns")
	}
	return figureResult(viz.Convergence(ctx, games, iterations, periods, options))
}

// solutionOf returns a solution as it is, and solves a graph or a game.
func solutionOf(ctx context.Context, v object.Value) (solve.Table, error) {
	if s, ok := v.(interface{ Table() solve.Table }); ok {
		return s.Table(), nil
	}
	g, err := bind.Unpack[core.MoveGraph](ctx, v)
	if err != nil {
		return nil, err
	}
	return analysis.Solve(ctx, g.Graph, false)
}

// iterationSeries returns the sizes of an iteration at each step: one series, or two for a pair of
// relations. If name is empty they take the iteration's own.
func iterationSeries(it *fixedpoints.Iteration, name string) []viz.Series {
	toFloats := func(sizes []int) []float64 { return core.Map(sizes, func(size int) float64 { return float64(size) }) }
	if it.Relations != nil {
		if name != "" {
			name += ": "
		}
		return []viz.Series{{Name: name + "R1", Y: toFloats(it.Relations.Sizes(0))}, {Name: name + "R2", Y: toFloats(it.Relations.Sizes(1))}}
	}
	return []viz.Series{{Name: cmp.Or(name, it.Name), Y: toFloats(it.Predicates.Sizes())}}
}

// isTurnGraph reports whether a graph is that of the turns of a partizan game.
func isTurnGraph(g *graph.Graph) bool {
	isTurn := func(v int) bool {
		_, _, ok := graph.SplitTurn(g.Position(graph.Node(v)))
		return ok
	}
	return g.Len() > 0 && isTurn(0) && isTurn(g.Len()-1)
}

func plotWatched(ctx context.Context, w *fixedpoints.Watched, o viz.Options) (*Figure, error) {
	if err := job.Reserve(ctx, len(w.Steps), 40); err != nil {
		return nil, err
	}
	names := []string{fixpoint.Plain: "iterate", fixpoint.Mu: "μ", fixpoint.Nu: "ν"}
	return figureResult(viz.Sawtooth(ctx, core.Map(w.Steps, func(s fixpoint.Step) viz.NestedStep {
		return viz.NestedStep{Operator: names[s.Operator], Level: s.Level, Run: s.Run, Size: s.Size, Period: s.Period}
	}), o))
}
