package analysis

import (
	"context"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/memo"
	"hypergame/games/nim"
	"hypergame/games/solve"
)

// A graph is solved whole, once, in time linear in its moves.
var solvedGraph = theorem{
	name:    "the win-lose equations",
	source:  backhouseMichaelis,
	applies: is[vertex],
	settle:  (*query).bySolution,
}

func (q *query) bySolution(x *question) (verdict, error) {
	g, play := x.part.(vertex), x.play
	s, err := Solve(q.ctx, g.Graph, play.Misere)
	if err != nil {
		return verdict{}, err
	}
	v := g.turn(play.First)
	perPosition := graph.Node(1) // nodes in the solved graph
	if !g.Impartial() {
		perPosition = 2
	}
	return verdict{outcome: s.Outcome(v), move: func() (game.Game, error) {
		if w := s.Move(v); w != graph.NoNode {
			return game.Vertex{Graph: g.Graph, Node: w / perPosition}, nil
		}
		return nil, nil
	}}, nil
}

// turn returns the node of v in the graph that [Solve] solves.
func (v vertex) turn(toMove graph.Player) graph.Node {
	if v.Impartial() {
		return v.Node
	}
	return graph.TurnNode(v.Node, toMove)
}

// Keys of what is kept with a graph.
type (
	turnsKey    struct{}
	solutionKey struct{ misere bool }
	valuesKey   struct{}
	markingKey  struct{}
)

// Impartial returns g if it is impartial, and otherwise the graph of its turns.
func Impartial(ctx context.Context, g *graph.Graph) (*graph.Graph, error) {
	if g.Impartial() {
		return g, nil
	}
	return memo.Get(g.Memo(), turnsKey{}, func() (*graph.Graph, error) { return g.Turns(ctx) })
}

// Solve returns the solution of [Impartial](g).
func Solve(ctx context.Context, g *graph.Graph, misere bool) (*solve.Solution, error) {
	if misere {
		if err := MisereHintError(g.Symmetry()); err != nil {
			return nil, err
		}
	}
	g, err := Impartial(ctx, g)
	if err != nil {
		return nil, err
	}
	return memo.Get(g.Memo(), solutionKey{misere}, func() (*solve.Solution, error) { return solve.Graph(ctx, g, misere) })
}

// Remember makes s the solution that [Solve] returns for its graph, as when it was read from a file.
func Remember(s *solve.Solution) { s.Graph().Memo().Put(solutionKey{s.Misere()}, s) }

// NimValues returns the nim values of an impartial graph.
func NimValues(ctx context.Context, g *graph.Graph) (*nim.Values, error) {
	return memo.Get(g.Memo(), valuesKey{}, func() (*nim.Values, error) { return nim.OfGraph(ctx, g) })
}

// Marking returns Smith's marking of an impartial graph.
func Marking(ctx context.Context, g *graph.Graph) (*nim.Marking, error) {
	return memo.Get(g.Memo(), markingKey{}, func() (*nim.Marking, error) { return nim.Mark(ctx, g) })
}
