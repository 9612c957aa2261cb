package box

import (
	"context"
	"errors"

	"hypergame/games/graph"
	"hypergame/games/internal/memo"
	"hypergame/games/solve"
)

// A Solution gives the outcome and depth of every position of a box.
type Solution struct {
	shape     shape
	positions *graph.Graph
	table     table // of the depth plus 1, so 0 for a draw
	misere    bool
	census    solve.Census
	rules     graph.Ruleset // impartial; nil if the solution was decoded
}

var _ solve.Table = (*Solution)(nil)

// Solve solves the tuples p with 0 ≤ p[i] < box[i], or if box is an integer the
// integers below it. For partizan rules it solves their turns, as [graph.Graph.Turns]
// has them.
//
// If the rules are [Reversible], it asks about few of the won positions, and so may miss
// a move from one of them that leaves the box.
func Solve(ctx context.Context, rules graph.Ruleset, box graph.Position, misere bool) (*Solution, error) {
	source, err := newSource(rules, box)
	if err != nil {
		return nil, err
	}
	if source.splits {
		return nil, errors.New("the options of these rules are sums, which are not in the box: ask for its nim values, of which 0 is lost in normal play")
	}
	t := newTask(rules, box, "solving")
	if misere {
		t.name = "solving for misère play"
	}
	var moves, unmoves graph.Ruleset
	if r, ok := source.rules.(Reversible); ok {
		moves, unmoves = r.BothWays()
	}
	if unmoves != nil {
		s, err := unlessRefuted(t, func() (*Solution, error) { return solveBackward(ctx, t, source, moves, unmoves, misere) })
		if !errors.Is(err, errUnfit) {
			return s, err
		}
		t.name += " without unmoves"
	}
	return solveForward(ctx, t, source, misere)
}

// unlessRefuted calls solve, unless it has found before that the unmoves do not serve for a
// task. How far they are checked depends on the clock, so a second try might miss that.
func unlessRefuted(t task, solve func() (*Solution, error)) (*Solution, error) {
	if t.rules == nil {
		return solve()
	}
	if finding, ok := memo.Load[error](t.rules.Memo(), t); ok {
		return nil, finding
	}
	s, err := solve()
	if _, wrong := errors.AsType[*hintError](err); wrong || errors.Is(err, errUnfit) {
		t.rules.Memo().Put(t, err)
	}
	return s, err
}

func solveForward(ctx context.Context, t task, s *source, misere bool) (*Solution, error) {
	depths, err := newDepthTable(ctx, s.shape, misere)
	if err != nil {
		return nil, err
	}
	fresh := run[*forward]{method: &forward{depthTable: depths, source: s}, nodes: s.Len()}
	return complete(ctx, t, fresh, func(f *forward) (*Solution, error) {
		return newSolution(ctx, s.shape, f.table, misere, s.rules)
	})
}

// newSolution returns the solution with some depths, which it counts. The rules may be nil.
func newSolution(ctx context.Context, s shape, depths table, misere bool, rules graph.Ruleset) (*Solution, error) {
	counts, err := depths.count(ctx, s.Len())
	if err != nil {
		return nil, err
	}
	if rules != nil && !rules.Impartial() {
		rules = graph.Turns(rules)
	}
	return &Solution{s, graph.Unexplored(s), depths, misere, solve.NewCensus(counts[0], counts[1:], misere), rules}, nil
}

func (s *Solution) depth(v graph.Node) int { return int(s.table.get(v)) - 1 }

// Positions returns the box, as a graph that is [graph.Unexplored].
func (s *Solution) Positions() *graph.Graph { return s.positions }

// Outcome returns the outcome at v.
func (s *Solution) Outcome(v graph.Node) solve.Outcome { return solve.OutcomeOf(s.depth(v), s.misere) }

// Len implements [solve.Table].
func (s *Solution) Len() int { return s.positions.Len() }

// Misere implements [solve.Table].
func (s *Solution) Misere() bool { return s.misere }

// Census implements [solve.Table].
func (s *Solution) Census() solve.Census { return s.census }

// Find implements [solve.Table].
func (s *Solution) Find(ctx context.Context, p graph.Position) (int, error) {
	v, err := s.positions.Find(ctx, p)
	return int(v), err
}

// PositionAt implements [solve.Table].
func (s *Solution) PositionAt(i int) (graph.Position, error) {
	return s.positions.Position(graph.Node(i)), nil
}

// DepthAt implements [solve.Table].
func (s *Solution) DepthAt(i int) (int, error) { return s.depth(graph.Node(i)), nil }

// Rules implements [solve.Table].
func (s *Solution) Rules() graph.Ruleset { return s.rules }
