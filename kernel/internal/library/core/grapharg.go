package core

import (
	"context"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/solve"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// GraphArg is an argument that is a graph, or a game, which stands for the graph of all the
// positions that it can reach. The game is explored only on demand.
type GraphArg struct {
	graph *graph.Graph
	game  *Game
}

// Unpack implements [bind.Unpacker].
func (a *GraphArg) Unpack(_ context.Context, v object.Value) (err error) {
	switch v := object.Unwrap(v).(type) {
	case *Graph:
		a.graph = v.Graph
	case Moveless:
		return v.LackOfMoves()
	case Solved:
		a.graph = v.Solution().Graph()
	case Structured:
		return object.Errorf("TypeError", "want a graph or a game, got a %s: for its bare moves, give its .graph", v.Type())
	case *Ruleset:
		return object.Errorf("TypeError", "want a graph or a game, got a ruleset: give it a position, as in R(p) or explore(R, starts)")
	case *Game, object.Int, *object.BigInt, object.Float, object.Fraction:
		a.game, err = ToGame(v)
	default:
		return object.Want("a graph or a game", v)
	}
	return err
}

// Within returns the graph, or a [*graph.LimitError] if it has more than limit positions.
func (a GraphArg) Within(ctx context.Context, limit int) (*graph.Graph, error) {
	g := a.graph
	if a.game != nil {
		if a.game.reached == nil {
			reached, err := game.Explore(ctx, a.game.Game, limit)
			if err != nil {
				return nil, err
			}
			a.game.reached = reached
		}
		g = a.game.reached
	}
	if g.Len() > limit {
		return nil, &graph.LimitError{Limit: limit}
	}
	return g, nil
}

// IsGame reports whether the argument is a game, and so has a position to start from.
func (a GraphArg) IsGame() bool { return a.game != nil }

// IsImpartial reports whether the graph or the game is impartial. It explores nothing.
func (a GraphArg) IsImpartial() bool {
	if a.game != nil {
		return a.game.Game.Impartial()
	}
	return a.graph.Impartial()
}

// Turns returns the graph of alternating play, whose positions are pairs of a position and the
// player to move.
func (a GraphArg) Turns(ctx context.Context) (_ *graph.Graph, err error) {
	switch {
	case a.game != nil && a.game.turns == nil:
		a.game.turns, err = game.Turns(ctx, a.game.Game, graph.MaxNodes)
		return a.game.turns, err
	case a.game != nil:
		return a.game.turns, nil
	case a.graph.Impartial():
		return a.graph.Turns(ctx)
	}
	return analysis.Impartial(ctx, a.graph)
}

// WholeGraph is an argument like [GraphArg], but a game is explored completely when it is unpacked.
type WholeGraph struct{ *graph.Graph }

// Unpack implements [bind.Unpacker].
func (g *WholeGraph) Unpack(ctx context.Context, v object.Value) error {
	a, err := bind.Unpack[GraphArg](ctx, v)
	if err != nil {
		return err
	}
	g.Graph, err = a.Within(ctx, graph.MaxNodes)
	return err
}

// MoveGraph is an argument that always gives an impartial graph: the [WholeGraph] if that is
// impartial, and otherwise its graph of alternating play.
type MoveGraph struct{ *graph.Graph }

// Unpack implements [bind.Unpacker].
func (g *MoveGraph) Unpack(ctx context.Context, v object.Value) error {
	a, err := bind.Unpack[GraphArg](ctx, v)
	if err != nil {
		return err
	}
	if a.IsImpartial() {
		g.Graph, err = a.Within(ctx, graph.MaxNodes)
	} else {
		g.Graph, err = a.Turns(ctx)
	}
	return err
}

// Solved is a value that holds the solution of a graph. It is accepted wherever that graph is.
type Solved interface{ Solution() *solve.Solution }

// Structured is a value that has a graph and more, such as a parity game. Predicates on its graph
// apply to it, but it is not accepted as a [GraphArg], since the rest would be ignored.
type Structured interface {
	object.Value
	Moves() *graph.Graph
}
