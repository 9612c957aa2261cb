package payoffs

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// A mapping is the part of a solution or a step that reads like a dict from positions to values.
type mapping struct {
	core.Positioned
	game  *Game
	value func(context.Context, graph.Node) (object.Value, error)
}

var mappingAttrs = []string{"get", "items", "keys", "values"}

// Moves implements [core.Structured].
func (m *mapping) Moves() *graph.Graph { return m.Graph }

// HasValues implements [bind.Valued].
func (*mapping) HasValues() {}

// Get implements [object.Mapping].
func (m *mapping) Get(ctx context.Context, position object.Value) (object.Value, bool, error) {
	v, err := m.game.node(ctx, position)
	if err != nil {
		return nil, false, err
	}
	value, err := m.value(ctx, v)
	return value, err == nil, err
}

// attr returns one of the mappingAttrs, or nil.
func (m *mapping) attr(name string) object.Value {
	switch name {
	case "get":
		return core.Method("get(p, default=None)", "The value of `p`, or the default if it is no position of the game.", m.getOr)
	case "items":
		return core.Method("items()", "The pairs of a position and its value.", m.items)
	case "keys":
		return core.Method("keys()", "The positions.", func(context.Context) (*core.Sequence, error) { return m.ByNode(m.Position), nil })
	case "values":
		return core.Method("values()", "The values.", m.values)
	}
	return nil
}

func (m *mapping) getOr(ctx context.Context, position, fallback object.Value) (object.Value, error) {
	v, err := core.FindNode(ctx, m.Graph, position)
	if v == graph.NoNode {
		return fallback, err
	}
	return m.value(ctx, v)
}

func (m *mapping) values(ctx context.Context) (*core.Sequence, error) {
	if err := job.Reserve(ctx, m.Len(), 64); err != nil {
		return nil, err
	}
	values := make([]object.Value, m.Len())
	meter := job.Start(ctx, "listing", "values")
	for v := range graph.Node(m.Len()) {
		value, err := m.value(ctx, v)
		if err != nil {
			return nil, err
		}
		values[v] = value
		if err := meter.Step(1); err != nil {
			return nil, err
		}
	}
	return m.ByNode(func(v graph.Node) object.Value { return values[v] }), nil
}

func (m *mapping) items(ctx context.Context) (*core.Sequence, error) {
	values, err := m.values(ctx)
	if err != nil {
		return nil, err
	}
	return m.ByNode(func(v graph.Node) object.Value { return object.Tuple{m.Position(v), values.Index(int(v))} }), nil
}
