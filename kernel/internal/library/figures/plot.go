package figures

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"hypergame/games/analysis"
	"hypergame/games/conway"
	"hypergame/games/graph"
	"hypergame/games/hyper"
	"hypergame/games/nim"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/fixedpoints"
	"hypergame/kernel/internal/library/nimvalues"
	"hypergame/kernel/internal/library/values"
	"hypergame/kernel/internal/library/winning"
	"hypergame/viz"
)

// A subject is something to plot, with its name in the legend if it has one.
type subject struct {
	name       string
	key, value object.Value // the key is nil unless it came from a dict
}

// reusable returns the items of an iterator, of a dict's view or of a named tuple, and any
// other value as it is.
func reusable(ctx context.Context, v object.Value) (object.Value, error) {
	if _, isView := v.(*object.View); !isView && !object.IsIterator(v) {
		return object.Unwrap(v), nil
	}
	items, err := bind.Collect(ctx, v)
	return object.Tuple(items), err
}

// subjects opens the dicts and lists among some arguments, unless they are data:
// those whose first item passes isDatum.
func subjects(ctx context.Context, args []object.Value, isDatum func(object.Value) bool) ([]subject, error) {
	var all []subject
	for _, arg := range args {
		arg, err := reusable(ctx, arg)
		if err != nil {
			return nil, err
		}
		inner, err := openSubjects(ctx, arg, isDatum)
		if err != nil {
			return nil, err
		}
		if inner == nil {
			inner = []subject{{value: arg}}
		}
		all = append(all, inner...)
	}
	if len(all) == 0 {
		return nil, object.Errorf("TypeError", "there is nothing to plot")
	}
	return all, nil
}

// openSubjects returns all the items of a dict or list, or nil if it is data or neither.
func openSubjects(ctx context.Context, arg object.Value, isDatum func(object.Value) bool) (inner []subject, err error) {
	switch arg := arg.(type) {
	case *object.Dict:
		for key, v := range arg.Entries {
			if inner == nil && isDatum(v) {
				return nil, nil
			}
			name, err := bind.Unpack[label](ctx, key)
			if err != nil {
				return nil, err
			}
			inner = append(inner, subject{string(name), key, v})
		}
	case *object.List, object.Tuple:
		items := arg.(object.Sequence)
		for i := range items.Len() {
			v := items.Index(i)
			if inner == nil && isDatum(v) {
				return nil, nil
			}
			inner = append(inner, subject{value: v})
		}
	}
	return inner, nil
}

func never(object.Value) bool { return false }

// numbered is the name of the i-th of several subjects, or of one its own.
func numbered(all []subject, i int, noun string) string {
	if len(all) == 1 {
		return all[0].name
	}
	return cmp.Or(all[i].name, fmt.Sprint(noun, " ", i+1))
}

// misereCaption stands in every figure of a misère solution.
const misereCaption = "misère play"

// coordinate is a number to plot. None is missing, and an infinite nim value +Inf.
type coordinate float64

func (c *coordinate) Unpack(ctx context.Context, v object.Value) (err error) {
	if v == object.None {
		*c = coordinate(math.NaN())
		return nil
	}
	var x float64
	switch v := v.(type) {
	case *nimvalues.Infinity:
		x = math.Inf(1)
	case *object.BigInt: // which is infinite if it is too large
		x, _ = v.Big().Float64()
	default:
		x, err = object.ToFloat(ctx, v)
	}
	*c = coordinate(x)
	return err
}

func toFloats(ctx context.Context, v object.Value) ([]float64, error) {
	if core.IsMapping(v) { // whose items would be its keys
		return nil, object.Want("a list of numbers", v)
	}
	coordinates, err := bind.Unpack[[]coordinate](ctx, v)
	return core.Map(coordinates, func(c coordinate) float64 { return float64(c) }), err
}

func plotConvergence(ctx context.Context, args []object.Value, o AxesOptions) (*Figure, error) {
	all, err := subjects(ctx, args, never)
	if err != nil {
		return nil, err
	}
	var games []viz.Bounds
	var iterations []viz.Series
	var periods []int
	turns := 0 // how many of the subjects count them
	options := o.options()
	for i, s := range all {
		if w, ok := s.value.(*fixedpoints.Watched); ok && len(all) == 1 {
			return plotWatched(ctx, w, options)
		} else if ok {
			return nil, object.Errorf("ValueError", "a watch needs a figure to itself: put such figures side by side with panels")
		}
		if it, ok := s.value.(*fixedpoints.Iteration); ok {
			if it.Predicates == nil {
				options.YLabel = cmp.Or(options.YLabel, "pairs of positions")
			} else if ofTurns(it.Predicates.Graph()) {
				turns++
			}
			for _, sizes := range series(it, s.name) {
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
		b := viz.Bounds{Name: numbered(all, i, "graph"), Positions: c.Win + c.Lose + c.Draw}
		if solved.Misere() { // first, since a long name is cut
			b.Name = strings.TrimSuffix(misereCaption+", "+b.Name, ", ")
		}
		if s, ok := solved.(interface{ Graph() *graph.Graph }); ok && ofTurns(s.Graph()) {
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
	return FigureResult(viz.ConvergenceWithCycles(ctx, games, iterations, periods, options))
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

func plotIteration(ctx context.Context, it *fixedpoints.Iteration, o AxesOptions) (*Figure, error) {
	options := o.options()
	if it.Predicates != nil {
		g := it.Predicates.Graph()
		if ofTurns(g) {
			options.YLabel = cmp.Or(options.YLabel, "turn")
		}
		return FigureResult(viz.IterationWithCycle(ctx, func(v int) string { return g.Position(graph.Node(v)).Label() }, g.Len(), it.Steps.Len(), it.Period,
			func(step, v int) bool { return it.Predicates.Holds(step, graph.Node(v)) }, options))
	}
	g := it.Relations.Graph()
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
	return FigureResult(viz.Iteration(ctx, label, 2*g.Len()*g.Len(), it.Steps.Len(), holds, options))
}

func isNimValue(v object.Value) bool {
	_, err := nimvalues.ToNim(v)
	return err == nil
}

func plotDistribution(ctx context.Context, args []object.Value, o AxesOptions) (*Figure, error) {
	all, err := subjects(ctx, args, isNimValue)
	if err != nil {
		return nil, err
	}
	histograms := make([]viz.Histogram, len(all))
	for i, s := range all {
		tallies, err := censusOf(ctx, s.value)
		if err != nil {
			return nil, err
		}
		h := viz.Histogram{Name: numbered(all, i, "game"), Finite: map[int]int{}}
		for _, t := range tallies {
			switch n, finite := t.Value.Finite(); {
			case !finite:
				h.Infinite = append(h.Infinite, viz.Group{Label: t.Value.String(), Count: t.Count})
			case n.BitLen() > 53:
				return nil, object.Errorf("ValueError", "the nim value %v is too large to plot", n)
			default:
				h.Finite[int(n.Int64())] = t.Count
			}
		}
		histograms[i] = h
	}
	return FigureResult(viz.Distribution(ctx, histograms, o.options()))
}

func censusOf(ctx context.Context, v object.Value) ([]nim.Tally, error) {
	switch x := v.(type) {
	case *nimvalues.Mapping:
		return x.Values.Census(ctx)
	case core.Moveless:
		return nil, object.Errorf("TypeError", "the solution of a box or a folder has no nim values: plot those of nim_values")
	case *core.Graph, *core.Game, *winning.Solution, *core.Ruleset:
		values, err := nimvalues.NimValues(ctx, x, nil)
		if err != nil {
			return nil, err
		}
		return censusOf(ctx, values)
	case *object.Dict:
		if x.Kind == object.CounterType {
			return censusOfCounter(ctx, x)
		}
		v = object.NewView(x, object.ValuesType)
	}
	if core.IsMapping(v) { // whose items would be its keys
		return nil, object.Want("a graph, a game or nim values", v)
	}
	var census nim.Census
	err := bind.Each(ctx, v, func(item object.Value) error {
		value, err := nimvalues.ToNim(item)
		census.Add(value, 1)
		return err
	})
	return census.Tallies(), err
}

// censusOfCounter reads a Counter, whose keys are the nim values.
func censusOfCounter(ctx context.Context, counter *object.Dict) ([]nim.Tally, error) {
	var census nim.Census
	for key, v := range counter.Entries {
		value, err := nimvalues.ToNim(key)
		if err != nil {
			return nil, fmt.Errorf("the keys of a Counter: %w", err)
		}
		count, err := bind.Unpack[int](ctx, v)
		if err != nil {
			return nil, fmt.Errorf("the counts of a Counter: %w", err)
		}
		census.Add(value, count)
	}
	return census.Tallies(), nil
}

func plotSequence(ctx context.Context, list, given object.Value, o AxesOptions) (*Figure, error) {
	values, err := toFloats(ctx, list)
	if err != nil {
		return nil, err
	}
	var p *viz.Period
	if given != object.None {
		if p, err = toPeriod(ctx, given); err == nil && !holds(*p, values) {
			err = object.Errorf("ValueError", "the values do not have the period %d from %d on", p.Period, p.Preperiod)
		}
	} else if p, err = nimvalues.ProvedPeriod(ctx, list, len(values)); p != nil && !holds(*p, values) {
		p = nil // the list has been changed
	}
	if err != nil {
		return nil, err
	}
	return FigureResult(viz.Sequence(ctx, values, p, o.options()))
}

func holds(p viz.Period, values []float64) bool {
	from := min(p.Preperiod, len(values))
	shifted := values[min(from+p.Period, len(values)):]
	return slices.Equal(shifted, values[from:from+len(shifted)])
}

func toPeriod(ctx context.Context, v object.Value) (*viz.Period, error) {
	var fields [2]int
	for i, name := range []string{"preperiod", "period"} {
		field, err := object.From(ctx).OptionalAttr(v, object.Select(name))
		if err != nil {
			return nil, err
		}
		if field == nil {
			return nil, object.Want("a result of period(R) as the period", v)
		}
		fields[i], err = core.Argument[int](ctx, name, field)
		if err != nil {
			return nil, err
		}
	}
	return &viz.Period{Preperiod: fields[0], Period: fields[1]}, nil
}

func plotThermograph(ctx context.Context, args []object.Value, o AxesOptions) (*Figure, error) {
	all, err := subjects(ctx, args, never)
	if err != nil {
		return nil, err
	}
	points := func(corners []conway.Corner) []viz.Point {
		return core.Map(corners, func(c conway.Corner) (p viz.Point) {
			p.Value, _ = c.X.Float64()
			p.Temperature, _ = c.T.Float64()
			return p
		})
	}
	walls := make([]viz.Wall, len(all))
	for i, s := range all {
		g, err := bind.Unpack[values.StopperArg](ctx, s.value)
		if err != nil {
			return nil, err
		}
		t, err := new(conway.Calculator).Thermograph(ctx, g.Value)
		if err != nil {
			return nil, err
		}
		name, err := bind.Unpack[label](ctx, core.NewGame(g.Form))
		if err != nil {
			return nil, err
		}
		walls[i] = viz.Wall{Name: cmp.Or(s.name, string(name)), Left: points(t.Left), Right: points(t.Right)}
	}
	return FigureResult(viz.Thermograph(ctx, walls, o.options()))
}

// series returns the sizes by step, under a name or the iteration's own.
func series(it *fixedpoints.Iteration, name string) []viz.Series {
	toFloats := func(sizes []int) []float64 { return core.Map(sizes, func(size int) float64 { return float64(size) }) }
	if it.Relations != nil {
		if name != "" {
			name += ": "
		}
		return []viz.Series{{Name: name + "R1", Y: toFloats(it.Relations.Sizes(0))}, {Name: name + "R2", Y: toFloats(it.Relations.Sizes(1))}}
	}
	return []viz.Series{{Name: cmp.Or(name, it.Name), Y: toFloats(it.Predicates.Sizes())}}
}

// ofTurns reports whether a graph is that of the turns of a partizan game.
func ofTurns(g *graph.Graph) bool {
	isTurn := func(v int) bool {
		_, _, ok := graph.SplitTurn(g.Position(graph.Node(v)))
		return ok
	}
	return g.Len() > 0 && isTurn(0) && isTurn(g.Len()-1)
}
