// Package solve finds the won, lost and drawn positions of impartial graphs.
//
// An outcome is always for the player about to move. Backhouse and Michaelis, in
// "Win, Lose and Stalemate in Impartial Games", solve the win-lose equations: the
// won positions are μ(Some•All) and the lost ones μ(All•Some). From the others, best
// play never ends. To solve a partizan graph, solve its [graph.Graph.Turns].
//
// All that is stored of a position is its depth: the number of moves to the end in best play. Its
// parity gives the outcome. [Graph] finds the depths by retrograde analysis, and [Part] what a
// finite part of a game proves of them. A [Table] is any solution, wherever it is kept, and
// [Verify] checks one against its rules.
package solve

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"hypergame/games/graph"
	"hypergame/games/internal/bitset"
	"hypergame/games/internal/retrograde"
	"hypergame/games/job"
)

// An Outcome is the result of best play for the player about to move.
type Outcome uint8

// Only a search that was cut off gives Unknown.
const (
	Unknown Outcome = iota
	Lose
	Draw
	Win
)

// String returns "unknown", "lose", "draw" or "win".
func (o Outcome) String() string { return [...]string{"unknown", "lose", "draw", "win"}[o] }

// Opposite returns the outcome for the other player.
func (o Outcome) Opposite() Outcome { return [...]Outcome{Unknown, Win, Draw, Lose}[o] }

// A Solution gives the outcome and depth of every position of a graph.
type Solution struct {
	graph  *graph.Graph
	misere bool
	depth  []int32
}

var errPartizan = errors.New("the graph is partizan: solve its turns")

// Graph solves an impartial graph in time linear in its moves. In normal play
// a player who cannot move loses, and in misère play wins.
func Graph(ctx context.Context, g *graph.Graph, misere bool) (*Solution, error) {
	return withPasses(ctx, g, nil, misere)
}

// withPasses solves g with a move added from each safe node to itself.
func withPasses(ctx context.Context, g *graph.Graph, safe bitset.Set, misere bool) (*Solution, error) {
	if !g.Impartial() {
		return nil, errPartizan
	}
	depths := retrograde.Depths
	if misere {
		depths = retrograde.MisereDepths
	}
	depth, err := depths(ctx, retrograde.Game{Relation: g.Relation(graph.Left), Safe: safe})
	if err != nil {
		return nil, err
	}
	return &Solution{g, misere, depth}, nil
}

// Restore returns the solution with the given [Solution.Depths], once it has
// checked each against its options'. Only the true depths pass.
func Restore(ctx context.Context, g *graph.Graph, misere bool, depths []int32) (*Solution, error) {
	if !g.Impartial() {
		return nil, errPartizan
	}
	if len(depths) != g.Len() {
		return nil, fmt.Errorf("%d depths for %d positions", len(depths), g.Len())
	}
	s := &Solution{g, misere, depths}
	if err := s.Verify(ctx); err != nil {
		return nil, err
	}
	return s, nil
}

func (s *Solution) moves() graph.Relation { return s.graph.Relation(graph.Left) }

// Graph returns the graph that was solved.
func (s *Solution) Graph() *graph.Graph { return s.graph }

// Misere reports whether a player who cannot move wins.
func (s *Solution) Misere() bool { return s.misere }

// Outcome returns the outcome at v.
func (s *Solution) Outcome(v graph.Node) Outcome { return OutcomeOf(int(s.depth[v]), s.misere) }

// Depth returns the number of moves from v to the end when the winner hurries
// and the loser delays. A draw has none.
func (s *Solution) Depth(v graph.Node) (depth int, ok bool) {
	return int(s.depth[v]), s.depth[v] != retrograde.Draw
}

// Depths returns the depth of each node, with -1 for a draw. The caller must
// not change it.
func (s *Solution) Depths() []int32 { return s.depth }

// Move returns the first of the best options of v, or [graph.NoNode] at a dead
// end: the quickest win, else a draw, else the slowest loss.
func (s *Solution) Move(v graph.Node) graph.Node {
	want := max(s.depth[v]-1, retrograde.Draw)
	for _, w := range s.moves().From(v) {
		if s.depth[w] == want {
			return w
		}
	}
	return graph.NoNode
}

// Census counts the positions, in one pass.
func (s *Solution) Census() Census {
	if len(s.depth) == 0 {
		return Census{}
	}
	counts := make([]int, slices.Max(s.depth)+2)
	for _, d := range s.depth {
		counts[d+1]++
	}
	return NewCensus(counts[0], counts[1:], s.misere)
}

var _ Table = (*Solution)(nil)

// Len implements [Table].
func (s *Solution) Len() int { return len(s.depth) }

// Find implements [Table].
func (s *Solution) Find(ctx context.Context, p graph.Position) (int, error) {
	v, err := s.graph.Find(ctx, p)
	return int(v), err
}

// PositionAt implements [Table].
func (s *Solution) PositionAt(i int) (graph.Position, error) {
	return s.graph.Position(graph.Node(i)), nil
}

// DepthAt implements [Table].
func (s *Solution) DepthAt(i int) (int, error) { return int(s.depth[i]), nil }

// Rules implements [Table].
func (s *Solution) Rules() graph.Ruleset { return s.graph }

// Verify implements [Verifier].
func (s *Solution) Verify(ctx context.Context) error {
	meter := job.Start(ctx, "verifying", "positions")
	var depths []int
	for v := range graph.Node(s.Len()) {
		depths = depths[:0]
		for _, w := range s.moves().From(v) {
			depths = append(depths, int(s.depth[w]))
		}
		if want := DepthByOptions(depths, s.misere); int(s.depth[v]) != want {
			return WrongDepth(s.graph.Position(v), int(s.depth[v]), want, s.misere)
		}
		if err := meter.Work(1, len(depths)); err != nil {
			return err
		}
	}
	return nil
}
