package core

import (
	"context"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/object"
)

// NodeOf returns the node of a position in g, or a KeyError.
func NodeOf(ctx context.Context, g *graph.Graph, position object.Value) (graph.Node, error) {
	v, err := FindNode(ctx, g, position)
	if v != graph.NoNode || err != nil {
		return v, err
	}
	advice := ""
	if hasTurns(g) {
		advice = `: its positions are pairs such as ` + g.Position(0).String()
	}
	where := "graph"
	if g.Relation(graph.Left).First == nil { // the graph has positions but no moves: see graph.Unexplored
		where = "solution"
	}
	return v, object.Errorf("KeyError", "%s is not a position of this %s%s", object.Brief(position), where, advice)
}

// FindTurn is [FindNode] for the operator "in". In a graph of alternating play, it gives an error
// for a position that is in the graph only together with a player, since False would pass for an
// answer about it.
func FindTurn(ctx context.Context, g *graph.Graph, position object.Value) (graph.Node, error) {
	v, err := FindNode(ctx, g, position)
	if v != graph.NoNode || err != nil || !hasTurns(g) {
		return v, err
	}
	p, _ := ToPosition(position)
	for _, player := range graph.Players(false) {
		// The error is ignored: a ruleset's canonical function may reject what is not a position.
		if w, _ := g.Find(ctx, graph.TurnPosition(p, player)); w != graph.NoNode {
			return NodeOf(ctx, g, position)
		}
	}
	return v, context.Cause(ctx)
}

// hasTurns reports whether g is a graph of alternating play, whose positions are pairs (p, player).
func hasTurns(g *graph.Graph) (ok bool) {
	if g.Len() > 0 {
		_, _, ok = graph.SplitTurn(g.Position(0))
	}
	return ok
}

// FindNode returns the node of a position in g, or [graph.NoNode].
func FindNode(ctx context.Context, g *graph.Graph, position object.Value) (graph.Node, error) {
	p, err := ToPosition(position)
	if err != nil {
		return graph.NoNode, err
	}
	return g.Find(ctx, p)
}
