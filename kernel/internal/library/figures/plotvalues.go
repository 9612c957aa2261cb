package figures

import (
	"context"
	"fmt"
	"math"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/viz"
)

// This file plots what has a number for each position, as a game with scores and chance does.

// A numeric has a number for each position of its graph.
type numeric interface {
	core.Structured

	// Numbers returns them by node, with NaN where endless play decides the value.
	Numbers(ctx context.Context) ([]float64, error)

	// DrawRules adds all but the numbers to a drawing of some nodes, and returns a frame for that.
	DrawRules(d *viz.Drawing, nodes []graph.Node) viz.Frame

	// DrawValues gives the drawing its frames, which are made from that one.
	DrawValues(ctx context.Context, d *viz.Drawing, nodes []graph.Node, plain viz.Frame) error
}

// A converger has runs of value iteration.
type converger interface {
	core.Structured
	Approach(ctx context.Context) (viz.Approach, error)
}

// anyIs reports whether some subject has a type.
func anyIs[T any](all []subject) bool {
	return slices.ContainsFunc(all, func(s subject) bool {
		_, ok := s.value.(T)
		return ok
	})
}

// plotApproaches is plot_convergence for convergers. Neighbours on one game share a row.
func plotApproaches(ctx context.Context, all []subject, o viz.Options) (*Figure, error) {
	var rows []viz.Approach
	var last *graph.Graph
	for _, s := range all {
		c, ok := s.value.(converger)
		if !ok {
			return nil, object.Want("only payoff games, their solutions and their iterations in one figure, with panels for the rest", s.value)
		}
		a, err := c.Approach(ctx)
		if err != nil {
			return nil, err
		}
		switch {
		case s.name == "":
		case len(a.Runs) == 1:
			a.Runs[0].Name = s.name
		default:
			a.Heading = s.name + ": " + a.Heading
			last = nil
		}
		if c.Moves() == last {
			rows[len(rows)-1].Runs = append(rows[len(rows)-1].Runs, a.Runs...)
		} else {
			rows = append(rows, a)
		}
		last = c.Moves()
	}
	return figureResult(viz.Funnels(ctx, rows, o))
}

// plotValueDistribution is plot_distribution for numerics.
func plotValueDistribution(ctx context.Context, all []subject, o viz.Options) (*Figure, error) {
	samples := make([]viz.Sample, len(all))
	undecided := 0
	for i, s := range all {
		n, ok := s.value.(numeric)
		if !ok {
			return nil, object.Want("only payoff games, their solutions and their iterations in one figure, with panels for the rest", s.value)
		}
		numbers, err := n.Numbers(ctx)
		if err != nil {
			return nil, err
		}
		samples[i] = viz.Sample{Name: subjectName(all, i, "game"), Values: slices.DeleteFunc(slices.Clone(numbers), math.IsNaN)}
		undecided += len(numbers) - len(samples[i].Values)
	}
	if undecided > 0 {
		o.Note = fmt.Sprintf("Not shown: %s whose value depends on endless play.", core.Plural(undecided, "position"))
	}
	if o.XLabel == "" {
		o.XLabel = "value"
	}
	if o.YLabel == "" {
		o.YLabel = "positions"
	}
	return figureResult(viz.Frequencies(ctx, samples, viz.Bins{}, o))
}

// numericEntries returns the cells of a grid for those positions that are pairs of ints.
// The others are mostly ends, and the throws between moves.
func numericEntries(ctx context.Context, n numeric) (entries []gridEntry, err error) {
	numbers, err := n.Numbers(ctx)
	if err != nil {
		return nil, err
	}
	var at []int64
	for v, x := range numbers {
		at, _ = n.Moves().Position(graph.Node(v)).AppendInts(at[:0])
		if len(at) != 2 {
			continue
		}
		if max(at[0], at[1]) > math.MaxInt32 || min(at[0], at[1]) < math.MinInt32 {
			return nil, object.Errorf("ValueError", "the position (%d, %d) is too far out for a grid", at[0], at[1])
		}
		if entries, err = job.Grow(ctx, entries, 1); err != nil {
			return nil, err
		}
		entry := gridEntry{int(at[0]), int(at[1]), object.Float(x)}
		if math.IsNaN(x) {
			entry.value = unknown
		}
		entries = append(entries, entry)
	}
	if entries == nil {
		return nil, object.Errorf("TypeError", "no position is a pair of ints: make a dict from pairs, as in {(x, y): s[x, y, 0] for …}")
	}
	return entries, nil
}

// showNumbers is show for a numeric.
func (s *sketch) showNumbers(what numeric, show object.Value) error {
	plain := what.DrawRules(&s.Drawing, s.nodes)
	other, isNumeric := show.(numeric)
	switch {
	case show == object.None:
		s.Frames = []viz.Frame{plain}
		return nil
	case show == object.String("outcome"):
		return what.DrawValues(s.ctx, &s.Drawing, s.nodes, plain)
	case isNumeric && other.Moves() == what.Moves():
		return other.DrawValues(s.ctx, &s.Drawing, s.nodes, plain)
	}
	return object.Errorf("TypeError", "show: a payoff game shows its values, None, or a solution or an iteration of its own")
}
