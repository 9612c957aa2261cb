// Package parity solves parity games.
//
// Each position has an owner, who moves there, and a priority. [Even] wins an
// endless play if the greatest priority met endlessly often is even, and [Odd]
// otherwise. The owner of a dead end loses. From every position one of the two
// has a winning strategy that needs no memory, and [Solve] finds it.
//
// Two algorithms take turns (solve.go): Zielonka's (zielonka.go) and tangle learning (tangle.go).
// Both consist of attractors, which an arena computes and can take back (arena.go).
//
// Package verify checks a solution, and shares no code with the solver.
package parity

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"hypergame/games/fixpoint"
	"hypergame/games/graph"
	"hypergame/games/internal/attractor"
	"hypergame/games/job"
	"hypergame/games/parity/verify"
)

// The players, 0 and 1.
const (
	Even = graph.Left
	Odd  = graph.Right
)

// MaxPriority is the greatest priority. The least is 0.
const MaxPriority = math.MaxInt32

// A Game is an impartial graph with an owner and a priority for each node. It
// must not change once it is in use.
type Game struct {
	Graph    *graph.Graph
	Owner    []graph.Player
	Priority []int32

	// What a file may add. They make no difference to who wins where.
	Start graph.Node
	Names []string // nil, or one for each node
}

// Check returns an error unless the parts of g fit together.
func (g *Game) Check() error {
	switch n := g.Graph.Len(); {
	case !g.Graph.Impartial():
		return errors.New("the graph of a parity game must be impartial: the owner of a position has all its moves")
	case len(g.Owner) != n || len(g.Priority) != n || g.Names != nil && len(g.Names) != n:
		return fmt.Errorf("the owners, priorities and names do not match the %s positions", job.Count(n))
	case n > 0 && (slices.Max(g.Owner) > Odd || slices.Min(g.Priority) < 0):
		return errors.New("an owner must be 0 or 1, and a priority at least 0")
	case g.Start < 0 || int(g.Start) >= max(n, 1):
		return errors.New("the start is no position")
	}
	return nil
}

func (g *Game) moves() graph.Relation { return g.Graph.Relation(graph.Left) }

// favours returns the player whom a node's priority helps.
func (g *Game) favours(v graph.Node) graph.Player { return graph.Player(g.Priority[v] & 1) }

// Attractor returns the positions from which a player can force play into a
// target, or to a dead end of the opponent's. It takes linear time.
func (g *Game) Attractor(ctx context.Context, target fixpoint.Predicate, player graph.Player) (none fixpoint.Predicate, err error) {
	if err := g.Check(); err != nil {
		return none, err
	}
	if target, err = target.On(ctx, g.Graph); err != nil {
		return none, err
	}
	into, err := g.moves().Reverse(ctx)
	if err != nil {
		return none, err
	}
	if err := job.Reserve(ctx, into.Len(), attractor.NodeSize); err != nil {
		return none, err
	}
	a := attractor.New(into)
	for v := range graph.Node(g.Graph.Len()) {
		switch {
		case target.Holds(v):
			a.Await(v, 0)
		case g.Owner[v] == player:
			a.Await(v, 1)
		default:
			a.Await(v, len(g.moves().From(v)))
		}
	}
	nodes, err := a.Grow(job.Start(ctx, "attracting", "moves"))
	return fixpoint.Of(g.Graph, nodes...), err
}

// A Solution has the winner of each position, and how they win.
type Solution struct {
	game    *Game
	winner  []graph.Player
	move    []graph.Node
	regions [2]fixpoint.Predicate
}

// Game returns the game that was solved.
func (s *Solution) Game() *Game { return s.game }

// Winner returns the player who wins from v.
func (s *Solution) Winner(v graph.Node) graph.Player { return s.winner[v] }

// Region returns the positions from which a player wins.
func (s *Solution) Region(player graph.Player) fixpoint.Predicate { return s.regions[player] }

// Move returns the option that the owner of v takes to win, or [graph.NoNode] if
// they lose there.
func (s *Solution) Move(v graph.Node) graph.Node { return s.move[v] }

// Verify returns a [*verify.Flaw] unless both players' strategies win wherever s
// says that they do.
func (s *Solution) Verify(ctx context.Context) error {
	return verify.Check(ctx, verify.Claim{Graph: s.game.Graph, Owner: s.game.Owner, Priority: s.game.Priority, Winner: s.winner, Move: s.move})
}
