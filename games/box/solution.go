package box

import (
	"context"
	"errors"

	"hypergame/games/graph"
	"hypergame/games/internal/retrograde"
	"hypergame/games/solve"
)

// A Solution gives the outcome and depth of every position of a box.
type Solution struct {
	positions *graph.Graph
	rules     graph.Ruleset // impartial
	depths    *depths
	census    solve.Census
}

// Solve solves the tuples p with 0 ≤ p[i] < box[i], or if box is an integer the
// integers below it. For partizan rules it solves their turns, as [graph.Graph.Turns]
// has them.
func Solve(ctx context.Context, rules graph.Ruleset, box graph.Position, misere bool) (*Solution, error) {
	source, err := newSource(rules, box)
	if err != nil {
		return nil, err
	}
	if source.splits {
		return nil, errors.New("the options of these rules are sums, which are not in the box: ask for its nim values, of which 0 is lost in normal play")
	}
	fresh := &depths{table: newTable(source.Len()), none: source.none()}
	name := "solving"
	if misere {
		fresh.lost, name = 1, "solving for misère play"
	}
	if err := fresh.set(ctx, source.none(), 1); err != nil {
		return nil, err
	}
	return answer(ctx, newTask(rules, box, name), source, fresh, func(d *depths) (*Solution, error) {
		counts, err := d.count(ctx, source.Len())
		if err != nil {
			return nil, err
		}
		moves := source.rules
		if !moves.Impartial() {
			moves = graph.Turns(moves)
		}
		return &Solution{graph.Unexplored(source.shape), moves, d, solve.NewCensus(counts[0], counts[1:], misere)}, nil
	})
}

// depths is value iteration. Every node starts as a draw, and takes the depth that its
// options give it so far. So a depth has the right parity and can only fall, and after
// k sweeps those below k are exact.
type depths struct {
	table       // of the depth plus 1, so 0 for a draw
	lost  int32 // the parity of lost depths
	none  graph.Node

	rises   bool // some move leads to a later node
	changed bool // in this sweep

	places []graph.Node // 0, 1, …
	known  []int32      // the depth of each option
}

func (d *depths) at(v graph.Node) int32 { return int32(d.get(v)) - 1 }

func (d *depths) settled(v graph.Node, sweeps int) bool { return uint32(d.at(v)) < uint32(sweeps) }

func (d *depths) update(ctx context.Context, v graph.Node, options []graph.Node) error {
	for len(d.places) < len(options) {
		d.places = append(d.places, graph.Node(len(d.places)))
		d.known = append(d.known, 0)
	}
	for i, w := range options {
		d.known[i] = d.at(w)
		if w > v && w != d.none {
			d.rises = true
		}
	}
	depth := retrograde.FromOptions(d.places[:len(options)], d.known, d.lost)
	if depth == d.at(v) {
		return nil
	}
	d.changed = true
	return d.set(ctx, v, uint64(depth+1))
}

func (d *depths) endSweep() (again bool) {
	again, d.changed = d.rises && d.changed, false
	return again
}

var _ solve.Table = (*Solution)(nil)

// Positions returns the box, as a graph that is [graph.Unexplored].
func (s *Solution) Positions() *graph.Graph { return s.positions }

// Outcome returns the outcome at v.
func (s *Solution) Outcome(v graph.Node) solve.Outcome {
	return solve.OutcomeOf(int(s.depths.at(v)), s.Misere())
}

// Len implements [solve.Table].
func (s *Solution) Len() int { return s.positions.Len() }

// Misere implements [solve.Table].
func (s *Solution) Misere() bool { return s.depths.lost == 1 }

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
func (s *Solution) DepthAt(i int) (int, error) { return int(s.depths.at(graph.Node(i))), nil }

// Rules implements [solve.Table].
func (s *Solution) Rules() graph.Ruleset { return s.rules }
