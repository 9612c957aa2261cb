package payoffs

import (
	"context"
	"fmt"
	"math"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/payoff"
	"hypergame/kernel/internal/library/core"
	"hypergame/viz"
)

// This file has the methods by which the subject figures draws these types. A game stands for
// its solution. An iteration stands for its limit, or for its last step if it has none.

// brief writes a number for a label: exactly if that is short, and else to four digits.
func brief(x payoff.Number) string {
	const longest = 9
	text := x.String()
	if x.IsFloat() || len(text) > longest {
		text = fmt.Sprintf("%.4g", x.Float())
	}
	return strings.Replace(text, "-", "−", 1)
}

// Numbers returns the value of each node, or NaN where endless play decides it.
func (s *Solution) Numbers(ctx context.Context) ([]float64, error) {
	if err := s.game.game.CheckAmounts(); err != nil {
		return nil, err
	}
	if err := job.Reserve(ctx, s.Len(), 8); err != nil {
		return nil, err
	}
	numbers := make([]float64, s.Len())
	meter := job.Start(ctx, "listing", "values")
	for v := range graph.Node(s.Len()) {
		numbers[v] = math.NaN()
		if s.solution.HasValue(v) {
			numbers[v] = s.solution.Value(v).Float()
		}
		if err := meter.Work(1, 16); err != nil {
			return nil, err
		}
	}
	return numbers, nil
}

// Numbers is that of the solution.
func (g *Game) Numbers(ctx context.Context) ([]float64, error) {
	s, err := g.solve(ctx, defaultMethod)
	if err != nil {
		return nil, err
	}
	return s.Numbers(ctx)
}

// Numbers is that of the limit.
func (it *Iteration) Numbers(ctx context.Context) ([]float64, error) {
	if it.iteration.Limit != nil {
		return newSolution(it.game, it.iteration.Limit).Numbers(ctx)
	}
	return it.step(it.iteration.Len() - 1).Numbers(ctx)
}

// Approach returns the iterations from the least value and from the greatest. The map is
// monotone, so each of their steps is a bound.
func (s *Solution) Approach(ctx context.Context) (a viz.Approach, err error) {
	if err := s.game.game.CheckAmounts(); err != nil {
		return a, err
	}
	least, greatest := s.solution.Range()
	var runs []viz.Run
	for i, start := range []float64{least, greatest} {
		it, err := s.game.iterateFromNumber(ctx, []string{"from below", "from above"}[i], start)
		if err != nil {
			return a, err
		}
		if a, err = it.Approach(ctx); err != nil {
			return a, err
		}
		runs = append(runs, a.Runs...)
	}
	a.Runs = runs
	return a, nil
}

// Approach is that of the solution.
func (g *Game) Approach(ctx context.Context) (viz.Approach, error) {
	s, err := g.solve(ctx, defaultMethod)
	if err != nil {
		return viz.Approach{}, err
	}
	return s.Approach(ctx)
}

// Approach returns the iteration as the one run on its game.
func (it *Iteration) Approach(ctx context.Context) (a viz.Approach, err error) {
	run := it.iteration
	rate := math.NaN()
	if run.HasLimit() {
		if rate, err = it.findRate(ctx); err != nil {
			return a, err
		}
	}
	mu, nu := newSolution(it.game, run.Solution).extremes(run.Watched)
	a = viz.Approach{
		Position: "the start", Mu: mu.Float(), Nu: nu.Float(), Near: run.Near,
		Runs: []viz.Run{{Name: it.name, Values: run.Values, Above: run.Above, Below: run.Below, Rate: rate}},
	}
	if run.Watched != payoff.Start {
		a.Position = fmt.Sprintf("position %.40s", it.game.Graph.Position(run.Watched).Label())
	}
	a.Heading = fmt.Sprintf("μ = ν = %s at %s", brief(mu), a.Position)
	if _, count := run.Solution.WidestGap(); count > 0 {
		a.Heading = fmt.Sprintf("μ = %s and ν = %s at %s; they differ at %s of %s",
			brief(mu), brief(nu), a.Position, job.Count(count), core.Plural(it.game.Len(), "position"))
	}
	return a, nil
}

// DrawRules adds the owners, payments and probabilities to a drawing of some nodes. Each end has its payoff as a note.
func (g *Game) DrawRules(d *viz.Drawing, nodes []graph.Node) viz.Frame {
	classes := []viz.Class{payoff.Left: viz.Win, payoff.Right: viz.Lose, payoff.Chance: viz.Draw, payoff.End: viz.None}
	d.Legend = map[viz.Class]string{viz.Win: "Left moves", viz.Lose: "Right moves", viz.Draw: "chance", viz.None: "end"}
	frame := viz.Frame{Classes: make([]viz.Class, len(nodes)), Notes: make([]string, len(nodes))}
	d.Shapes = make([]viz.Shape, len(nodes))
	labels := map[[2]graph.Node]string{}
	for i, v := range nodes {
		frame.Classes[i] = classes[g.game.Owner(v)]
		if g.game.Owner(v) == payoff.End {
			d.Shapes[i] = viz.Square
			frame.Notes[i] = brief(g.game.Payoff(v))
		}
		for k, amount := range g.amounts(v) {
			if amount.Sign() != 0 {
				labels[[2]graph.Node{v, g.options(v)[k]}] = g.edgeLabel(v, amount)
			}
		}
		if v == payoff.Start && !d.HasStart {
			d.HasStart = true
			d.Start = i
		}
	}
	d.EdgeLabels = core.Map(d.Edges, func(e viz.Edge) string { return labels[[2]graph.Node{nodes[e.From], nodes[e.To]}] })
	return frame
}

// edgeLabel writes a probability, or a payment with its sign.
func (g *Game) edgeLabel(from graph.Node, amount payoff.Number) string {
	if g.game.Owner(from) != payoff.Chance && amount.Sign() > 0 {
		return "+" + brief(amount)
	}
	return brief(amount)
}

func (g *Game) options(v graph.Node) []graph.Node { return g.Graph.Relation(graph.Left).From(v) }

// amounts returns what each move from v pays, or its probability.
func (g *Game) amounts(v graph.Node) []payoff.Number {
	if g.game.Owner(v) == payoff.Chance {
		return core.Map(g.game.Probabilities(v), payoff.Fraction)
	}
	payments := make([]payoff.Number, len(g.options(v)))
	for k := range payments {
		payments[k] = g.game.Payment(v, k)
	}
	return payments
}

// DrawRules is that of the game.
func (m *mapping) DrawRules(d *viz.Drawing, nodes []graph.Node) viz.Frame {
	return m.game.DrawRules(d, nodes)
}

// DrawRules is that of the game.
func (it *Iteration) DrawRules(d *viz.Drawing, nodes []graph.Node) viz.Frame {
	return it.game.DrawRules(d, nodes)
}

// DrawValues gives a drawing one frame, which is a plain one with the values, and in which the
// moves that the solver does not take are faded.
func (s *Solution) DrawValues(_ context.Context, d *viz.Drawing, nodes []graph.Node, frame viz.Frame) error {
	frame.Notes = core.Map(nodes, func(v graph.Node) string { return s.describe(v, brief) })
	frame.Removed = core.Map(d.Edges, func(e viz.Edge) bool {
		move := s.solution.Move(nodes[e.From])
		return move != graph.NoNode && move != nodes[e.To]
	})
	d.Frames = []viz.Frame{frame}
	d.RemovedName = "not in the strategy"
	return nil
}

// DrawValues is that of the solution.
func (g *Game) DrawValues(ctx context.Context, d *viz.Drawing, nodes []graph.Node, frame viz.Frame) error {
	s, err := g.solve(ctx, defaultMethod)
	if err != nil {
		return err
	}
	return s.DrawValues(ctx, d, nodes, frame)
}

// DrawValues adds the frame of this step.
func (s *Step) DrawValues(ctx context.Context, d *viz.Drawing, nodes []graph.Node, frame viz.Frame) error {
	values, err := s.Numbers(ctx)
	if err != nil {
		return err
	}
	frame.Caption = fmt.Sprintf("step %s of %s", job.Count(s.number), job.Count(s.iteration.iteration.Len()-1))
	frame.Notes = core.Map(nodes, func(v graph.Node) string { return brief(payoff.Float(values[v])) })
	d.Frames = append(d.Frames, frame)
	return nil
}

// DrawValues adds a frame for each of the first steps, and then for ever fewer up to the last.
func (it *Iteration) DrawValues(ctx context.Context, d *viz.Drawing, nodes []graph.Node, frame viz.Frame) error {
	const consecutive = 16
	last := it.iteration.Len() - 1
	for k := 0; k < last; k += 1 + k/consecutive {
		if err := it.step(k).DrawValues(ctx, d, nodes, frame); err != nil {
			return err
		}
	}
	return it.step(last).DrawValues(ctx, d, nodes, frame)
}
