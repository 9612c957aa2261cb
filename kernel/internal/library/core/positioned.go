package core

import (
	"context"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/object"
)

// Positioned is embedded in values that are indexed by the positions of a graph. It gives them len,
// iteration and "in".
type Positioned struct {
	Graph *graph.Graph
}

// Len implements [object.Sized].
func (p Positioned) Len() int { return p.Graph.Len() }

// Iterate implements [object.Iterable].
func (p Positioned) Iterate() object.Iterator { return p.positions().Iterate() }

// Has implements [object.Container].
func (p Positioned) Has(ctx context.Context, position object.Value) (bool, error) {
	v, err := FindNode(ctx, p.Graph, position)
	return v != graph.NoNode, err
}

// Position returns the position of a node, or None for [graph.NoNode].
func (p Positioned) Position(v graph.Node) object.Value {
	if v == graph.NoNode {
		return object.None
	}
	return FromPosition(p.Graph.Position(v))
}

func (p Positioned) positions() *Sequence {
	s := p.ByNode(p.Position)
	s.has = func(ctx context.Context, at graph.Position) (bool, error) {
		v, err := p.Graph.Labels().Find(ctx, at)
		return v != graph.NoNode, err
	}
	return s
}

// ByNode returns the sequence with an item for each node.
func (p Positioned) ByNode(item func(graph.Node) object.Value) *Sequence {
	return &Sequence{n: p.Graph.Len(), at: func(i int) object.Value { return item(graph.Node(i)) }}
}

// Lookup helps to implement [object.Mapping]: it finds the node of a position and returns value of
// that node.
func (p Positioned) Lookup(ctx context.Context, position object.Value, value func(graph.Node) object.Value) (object.Value, bool, error) {
	v, err := NodeOf(ctx, p.Graph, position)
	if err != nil {
		return nil, false, err
	}
	return value(v), true, nil
}

// Method returns a method for cells that takes a position and returns value of its node.
func (p Positioned) Method(signature, doc string, value func(graph.Node) object.Value) object.Value {
	return Method(signature, doc, func(ctx context.Context, position object.Value) (object.Value, error) {
		v, _, err := p.Lookup(ctx, position, value)
		return v, err
	})
}
