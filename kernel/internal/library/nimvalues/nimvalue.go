package nimvalues

import (
	"context"
	"math/big"
	"strings"

	"hypergame/games/graph"
	"hypergame/games/nim"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/repl"
)

// FromNim returns an int or an infinite value.
func FromNim(v nim.Value) object.Value {
	if n, finite := v.Finite(); finite {
		return object.MakeBigInt(n)
	}
	return &Infinity{value: v}
}

// NimArg is an argument that is a nim value.
type NimArg struct{ nim.Value }

// Unpack implements [bind.Unpacker].
func (a *NimArg) Unpack(_ context.Context, v object.Value) (err error) {
	a.Value, err = ToNim(v)
	return err
}

func nimsOf(args []NimArg) []nim.Value {
	return core.Map(args, func(a NimArg) nim.Value { return a.Value })
}

// ToNim is the inverse of [FromNim].
func ToNim(v object.Value) (nim.Value, error) {
	switch v := object.Unwrap(v).(type) {
	case *Infinity:
		return v.value, nil
	case object.Int, *object.BigInt:
		n := object.ToBig(v)
		if n.Sign() < 0 {
			return nim.Value{}, object.Errorf("ValueError", "a nim value cannot be negative: %v", n)
		}
		return nim.Finite(n), nil
	case *core.Game:
		return nim.Value{}, object.Errorf("TypeError", "want a nim value, got a game: write nim_value(g)")
	}
	return nim.Value{}, object.Want("a nim value: an int or infinity(...)", v)
}

// An Infinity is a nim value that is not finite.
type Infinity struct {
	value nim.Value
}

// Type implements [object.Value].
func (*Infinity) Type() *object.Type { return core.InfinityType }
func (v *Infinity) String() string   { return v.value.String() }

// CacheKey implements [object.Keyer].
func (v *Infinity) CacheKey() string { return v.String() }

// TeX implements [object.Texer].
func (v *Infinity) TeX() string {
	return "$" + strings.NewReplacer("∞", `\infty`, "{", `_{\{`, "}", `\}}`).Replace(v.String()) + "$"
}

// Display implements [object.Displayer].
func (v *Infinity) Display(context.Context) (*repl.Bundle, error) {
	return &repl.Bundle{Data: map[string]string{"text/plain": v.String(), "text/latex": v.TeX()}}, nil
}

// Hash implements [object.Hasher].
func (v *Infinity) Hash(context.Context) (int64, error) { return core.HashText(v.String()), nil }

// Compare gives infinite values no order, or "v > 0" would take a draw for a win.
func (v *Infinity) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	switch other := other.(type) {
	case *core.Game:
		_, err := core.ToGame(v)
		return false, true, err
	case object.Int, *object.BigInt:
		if op != object.Eq {
			err = object.Errorf("TypeError", `the infinite value %v has no order: ask outcome(g) who wins, `+
				`pick out finite values with isinstance(v, int), or sort with key=str`, v)
		}
		return false, true, err
	case object.String, object.Float, object.Tuple, *object.List, *object.Set, *object.View:
		return core.Refuse(v, op, other, "compare it with infinity(1, 2), or use v.exits or str(v)")
	case *Infinity:
		if v.value.Equal(other.value) {
			return op == object.Eq || op == object.Le || op == object.Ge, true, nil
		}
		if op != object.Eq {
			err = object.Errorf("TypeError", "the infinite values %v and %v have no order: sort them with key=str", v, other)
		}
		return false, true, err
	}
	return false, false, nil
}

// Binary implements [object.BinaryOperand].
func (v *Infinity) Binary(_ context.Context, op object.Op, other object.Value, _ object.Side) (object.Value, error) {
	if _, isGame := other.(*core.Game); isGame || op != object.Xor {
		return nil, nil
	}
	w, err := ToNim(other)
	return FromNim(v.value.Xor(w)), err
}

// AttrNames implements [object.Attributer].
func (v *Infinity) AttrNames() []string { return []string{"exits"} }

// Attr implements [object.Attributer].
func (v *Infinity) Attr(_ context.Context, name string) (object.Value, error) {
	if name != "exits" {
		return nil, nil
	}
	return object.NewList(core.Map(v.value.Exits(), func(k *big.Int) object.Value { return object.MakeBigInt(k) })), nil
}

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
