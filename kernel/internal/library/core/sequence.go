package core

import (
	"context"

	"hypergame/games/graph"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/repl"
)

// A Sequence is a read-only list that computes its items on demand. So the positions
// of a huge graph, or the steps of a long iteration, take no memory.
type Sequence struct {
	n      int
	at     func(i int) object.Value
	Source any // the result that it lists, for plot_graph; may be nil

	// has, if set, answers "in" for a position without a linear search.
	has func(context.Context, graph.Position) (bool, error)
}

// NewSequence returns the sequence at(0), …, at(n-1).
func NewSequence(n int, at func(i int) object.Value) *Sequence {
	return &Sequence{n: n, at: at}
}

// IntSequence returns a view of some ints.
func IntSequence(ints []int) *Sequence {
	return NewSequence(len(ints), func(i int) object.Value { return object.MakeInt(ints[i]) })
}

var sequenceType = object.NewType("sequence")

// Type implements [object.Value].
func (*Sequence) Type() *object.Type { return sequenceType }

// Len implements [object.Sized].
func (s *Sequence) Len() int { return s.n }

// Index implements [object.Sequence].
func (s *Sequence) Index(i int) object.Value { return s.at(i) }

func (s *Sequence) String() string { return "[" + Excerpt(s, MaxPrinted) + "]" }

// Display implements [object.Displayer].
func (s *Sequence) Display(context.Context) (*repl.Bundle, error) {
	return repl.Text("[" + Excerpt(s, maxDisplayed) + "]"), nil
}

// Slice implements [object.Slicer].
func (s *Sequence) Slice(indices object.Range) object.Value {
	return NewSequence(indices.Len(), func(i int) object.Value { return s.at(indices.At(i)) })
}

// Iterate implements [object.Iterable].
func (s *Sequence) Iterate() object.Iterator {
	i := -1
	return NewIterator(func() object.Value {
		i++
		if i >= s.n {
			return nil
		}
		return s.at(i)
	})
}

// NewIterator returns an iterator that calls a function until it gives nil.
func NewIterator(next func() object.Value) object.Iterator {
	return object.NewIterator(func(*object.Thread) (object.Value, error) { return next(), nil })
}

// List computes all the items.
func (s *Sequence) List(ctx context.Context) (*object.List, error) {
	items, err := bind.Collect(ctx, s)
	return object.NewList(items), err
}

// Compare implements [object.Comparer].
func (s *Sequence) Compare(ctx context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	switch other.(type) {
	case *object.List, *Sequence:
		list, err := s.List(ctx)
		if err != nil {
			return false, true, err
		}
		result, err = object.From(ctx).Compare(op, list, other)
		return result, true, err
	case *object.Set, *object.View:
		return Refuse(s, op, other, "write set(...) around it")
	case object.Iterator:
		return Refuse(s, op, other, "write list(...) around the iterator")
	}
	return false, false, nil
}

// Binary implements [object.BinaryOperand].
func (s *Sequence) Binary(ctx context.Context, op object.Op, other object.Value, side object.Side) (object.Value, error) {
	if op != object.Add && op != object.Mul {
		return nil, nil
	}
	list, err := s.List(ctx)
	if err != nil {
		return nil, err
	}
	if side == object.Left {
		return object.From(ctx).Binary(op, list, other)
	}
	return object.From(ctx).Binary(op, other, list)
}

// Has implements [object.Container].
func (s *Sequence) Has(ctx context.Context, x object.Value) (bool, error) {
	if s.has != nil {
		if p, err := ToPosition(x); err == nil {
			return s.has(ctx, p)
		}
	}
	i, err := s.find(ctx, x)
	return i >= 0, err
}

// AttrNames implements [object.Attributer].
func (s *Sequence) AttrNames() []string { return []string{"count", "index"} }

// Attr implements [object.Attributer].
func (s *Sequence) Attr(_ context.Context, name string) (object.Value, error) {
	switch name {
	case "index":
		return Method("index(x)", "Where `x` first stands.", s.index), nil
	case "count":
		return Method("count(x)", "How often `x` occurs.", s.count), nil
	case "append", "clear", "extend", "insert", "pop", "remove", "reverse", "sort":
		return nil, object.Errorf("TypeError", "this sequence cannot be changed: copy it first with list(...)")
	}
	return nil, nil
}

// find returns the index of the first item that equals x, or -1.
func (s *Sequence) find(ctx context.Context, x object.Value) (int, error) {
	for i := range s.n {
		equal, err := object.From(ctx).Compare(object.Eq, s.at(i), x)
		if err != nil {
			return -1, err
		}
		if ctx.Err() != nil {
			return -1, context.Cause(ctx)
		}
		if equal {
			return i, nil
		}
	}
	return -1, nil
}

func (s *Sequence) index(ctx context.Context, x object.Value) (int, error) {
	i, err := s.find(ctx, x)
	if err != nil {
		return 0, err
	}
	if i < 0 {
		return 0, object.Errorf("ValueError", "%s is not in the sequence", object.Brief(x))
	}
	return i, nil
}

func (s *Sequence) count(ctx context.Context, x object.Value) (count int, err error) {
	err = bind.Each(ctx, s, func(item object.Value) error {
		equal, err := object.From(ctx).Compare(object.Eq, item, x)
		if equal {
			count++
		}
		return err
	})
	return count, err
}
