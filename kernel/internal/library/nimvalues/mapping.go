package nimvalues

import (
	"context"

	"hypergame/games/graph"
	"hypergame/games/nim"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/repl"
)

// A Mapping reads like a dict from the positions of a graph or a box to their nim values.
type Mapping struct {
	core.Positioned
	Values interface { // of a graph or of a box
		At(v graph.Node) nim.Value
		Census(ctx context.Context) ([]nim.Tally, error)
	}
}

var nimValuesType = object.NewType("nim_values")

// Type implements [object.Value].
func (*Mapping) Type() *object.Type { return nimValuesType }
func (m *Mapping) String() string   { return m.text(core.MaxPrinted) }

// Display implements [object.Displayer].
func (m *Mapping) Display(context.Context) (*repl.Bundle, error) {
	return repl.Text(m.text(50)), nil
}

func (m *Mapping) text(most int) string {
	entry := func(i int) string {
		v := graph.Node(i)
		return core.Text(m.Position(v)) + ": " + m.Values.At(v).String()
	}
	return "{" + core.JoinFirst(m.Len(), most, entry) + "}"
}

func (m *Mapping) value(v graph.Node) object.Value { return FromNim(m.Values.At(v)) }

func (m *Mapping) item(v graph.Node) object.Tuple {
	return object.Tuple{m.Position(v), m.value(v)}
}

// HasValues implements [bind.Valued].
func (*Mapping) HasValues() {}

// Get implements [object.Mapping].
func (m *Mapping) Get(ctx context.Context, position object.Value) (object.Value, bool, error) {
	return m.Lookup(ctx, position, m.value)
}

// AttrNames implements [object.Attributer].
func (m *Mapping) AttrNames() []string { return []string{"get", "items", "keys", "values"} }

// Attr implements [object.Attributer].
func (m *Mapping) Attr(_ context.Context, name string) (object.Value, error) {
	list := func(item func(graph.Node) object.Value) any {
		return func(context.Context) (*core.Sequence, error) { return m.ByNode(item), nil }
	}
	switch name {
	case "keys":
		return core.Method("keys()", "The positions.", list(m.Position)), nil
	case "values":
		return core.Method("values()", "The nim values.", list(m.value)), nil
	case "items":
		return core.Method("items()", "The pairs of a position and its nim value.", list(func(v graph.Node) object.Value { return m.item(v) })), nil
	case "get":
		return core.Method("get(p, default=None)", "The nim value of `p`, or the default.", m.getOr), nil
	}
	return nil, nil
}

func (m *Mapping) getOr(ctx context.Context, p, fallback object.Value) (object.Value, error) {
	v, err := core.FindNode(ctx, m.Graph, p)
	if v == graph.NoNode {
		return fallback, err
	}
	return m.value(v), nil
}

// Compare implements [object.Comparer].
func (m *Mapping) Compare(ctx context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	t := object.From(ctx)
	isMapping, err := t.IsMapping(other)
	if err != nil {
		return false, true, err
	}
	if !isMapping || op != object.Eq {
		return core.Refuse(m, op, other, "compare it with a dict, or write m[p] or m.values()")
	}
	n, err := t.Len(other)
	if n != m.Len() || err != nil {
		return false, true, err
	}
	equal := true
	err = t.Pairs(other, func(key, theirs object.Value) error {
		if !equal {
			return nil
		}
		ours, err := m.getOr(ctx, key, nil)
		if ours == nil || err != nil {
			equal = false
			return err
		}
		equal, err = t.Compare(object.Eq, ours, theirs)
		return err
	})
	return equal, true, err
}

// Export implements [cpython.Exporter].
func (m *Mapping) Export(ctx context.Context) (object.Value, error) {
	return core.ExportMapping(ctx, m)
}
