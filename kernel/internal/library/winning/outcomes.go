package winning

import (
	"context"
	"fmt"
	"strings"

	"hypergame/games/analysis"
	"hypergame/games/fixpoint"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/fixedpoints"
	"hypergame/kernel/internal/repl"
)

// A Table is the solution of a graph or of a box.
type Table interface {
	Misere() bool
	Outcome(v graph.Node) solve.Outcome
	Depth(v graph.Node) (depth int, ok bool)
	Census() solve.Census
	Iterates() (win, lose []int)
}

// outcomes is the part of a solution that needs no moves.
type outcomes struct {
	core.Positioned
	table      Table
	predicates map[solve.Outcome]*fixedpoints.Predicate
	rules      any // whose hints the depths rest on; may be nil
}

func newOutcomes(g *graph.Graph, table Table) outcomes {
	return outcomes{core.Positioned{Graph: g}, table, map[solve.Outcome]*fixedpoints.Predicate{}, g.Symmetry()}
}

// Table returns the outcomes by node.
func (s *outcomes) Table() Table { return s.table }

// Misere reports whether a player who cannot move wins.
func (s *outcomes) Misere() bool { return s.table.Misere() }

func (s *outcomes) heading() string {
	if s.table.Misere() {
		return "misère solution of " + core.Plural(s.Len(), "position")
	}
	return "solution of " + core.Plural(s.Len(), "position")
}

func (s *outcomes) String() string {
	c := s.table.Census()
	return fmt.Sprintf("<%s: %s won, %s lost, %s drawn>", s.heading(), job.Count(c.Win), job.Count(c.Lose), job.Count(c.Draw))
}

// Display implements [object.Displayer].
func (s *outcomes) Display(ctx context.Context) (*repl.Bundle, error) {
	c := s.table.Census()
	lines := []string{s.heading()}
	if len(c.ByDepth) > 0 && analysis.DepthDoubt(s.rules) == nil {
		lines[0] += ", greatest depth " + job.Count(len(c.ByDepth)-1)
	}
	for i, count := range []int{c.Win, c.Lose, c.Draw} {
		o := []solve.Outcome{solve.Win, solve.Lose, solve.Draw}[i]
		examples, err := s.examples(ctx, o, count)
		if err != nil {
			return nil, err
		}
		line := fmt.Sprintf("  %-4s %*s   %s", o, len(job.Count(s.Len())), job.Count(count), strings.Join(examples, ", "))
		lines = append(lines, strings.TrimRight(line, " "))
	}
	return repl.Text(strings.Join(lines, "\n")), nil
}

// examples lists the first few of the count positions with an outcome.
func (s *outcomes) examples(ctx context.Context, o solve.Outcome, count int) (examples []string, err error) {
	meter := job.Start(ctx, "looking for examples", "positions")
	for v, size := graph.Node(0), 0; len(examples) < count && err == nil; v++ {
		if len(examples) == core.SummaryOptions || size > 50 {
			return append(examples, "…"), nil
		}
		if err = meter.Add(1); s.table.Outcome(v) == o {
			examples = append(examples, core.Shorten(s.Graph.Position(v).String()))
			size += len(examples[len(examples)-1])
		}
	}
	return examples, err
}

func (s *outcomes) where(ctx context.Context, o solve.Outcome) (*fixedpoints.Predicate, error) {
	if s.predicates[o] == nil {
		p, err := fixpoint.Where(ctx, s.Graph, func(v graph.Node) (bool, error) { return s.table.Outcome(v) == o, nil })
		if err != nil {
			return nil, err
		}
		s.predicates[o] = fixedpoints.NewPredicate(p)
	}
	return s.predicates[o], nil
}

// HasValues implements [bind.Valued].
func (*outcomes) HasValues() {}

// Get implements [object.Mapping].
func (s *outcomes) Get(ctx context.Context, position object.Value) (object.Value, bool, error) {
	return s.Lookup(ctx, position, func(v graph.Node) object.Value { return object.String(s.table.Outcome(v).String()) })
}

func (s *outcomes) depth(v graph.Node) object.Value {
	if depth, ok := s.table.Depth(v); ok {
		return object.MakeInt(depth)
	}
	return object.None
}

// Has implements [object.Container].
func (s *outcomes) Has(ctx context.Context, position object.Value) (bool, error) {
	v, err := core.FindTurn(ctx, s.Graph, position)
	return v != graph.NoNode, err
}

const moveDoc = "A best next position from `p`, or None at a dead end."

// attr returns an attribute that every solution has, or nil.
func (s *outcomes) attr(ctx context.Context, name string) (object.Value, error) {
	switch name {
	case "win":
		return s.where(ctx, solve.Win)
	case "lose":
		return s.where(ctx, solve.Lose)
	case "draw":
		return s.where(ctx, solve.Draw)
	case "misere":
		return object.Bool(s.table.Misere()), nil
	case "by_depth":
		return core.IntSequence(s.table.Census().ByDepth), analysis.DepthDoubt(s.rules)
	case "depth":
		return s.Method("depth(p)", "The number of moves from `p` to the end under best play, or None for a draw.", s.depth), analysis.DepthDoubt(s.rules)
	}
	return nil, nil
}
