package fixedpoints

import (
	"context"
	"fmt"

	"hypergame/games/fixpoint"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// A Predicate is the cell value for a set of the positions of a graph.
type Predicate struct {
	Predicate fixpoint.Predicate

	// OfFormula marks the result of holds, and what operators make from one. Testing it in an if
	// is an error, since a reader would take that for the truth at the initial state.
	OfFormula bool
}

// NewPredicate wraps a predicate.
func NewPredicate(p fixpoint.Predicate) *Predicate {
	return &Predicate{Predicate: p}
}

// predicateResult wraps the results of a function of the games packages.
func predicateResult(p fixpoint.Predicate, err error) (*Predicate, error) {
	return NewPredicate(p), err
}

// toPredicate converts a predicate, a bool, or a collection of positions to a predicate on g.
func toPredicate(ctx context.Context, g *graph.Graph, v object.Value) (fixpoint.Predicate, error) {
	switch v := v.(type) {
	case *Predicate:
		return v.Predicate.On(ctx, g)
	case object.Bool:
		return fixpoint.Constant(g, bool(v)), nil
	}
	if !bind.HasItems(v) {
		return fixpoint.Predicate{}, object.Want("a predicate, True, False or a list of positions", v)
	}
	positions, err := members(ctx, v)
	if err != nil {
		return fixpoint.Predicate{}, err
	}
	var nodes []graph.Node
	err = bind.Each(ctx, positions, func(position object.Value) error {
		node, err := core.NodeOf(ctx, g, position)
		nodes = append(nodes, node)
		return err
	})
	if err != nil {
		return fixpoint.Predicate{}, err
	}
	return fixpoint.Of(g, nodes...), nil
}

// members returns an iterable of the members of a value that stands for a set. The members of a
// dict of bools are the keys that map to True. Any other mapping is refused, since iterating
// over it would silently give all its keys.
func members(ctx context.Context, set object.Value) (object.Value, error) {
	isMapping, err := object.From(ctx).IsMapping(set)
	if err != nil {
		return nil, err
	}
	if _, isSolution := set.(interface{ Misere() bool }); isSolution {
		return nil, object.Errorf("TypeError", "want a set, got a solution: choose its .win, .lose or .draw")
	}
	if !isMapping {
		return set, nil
	}
	dict, ok := set.(*object.Dict)
	if !ok || dict.Kind == object.CounterType || dict.Kind == object.DefaultDictType {
		return nil, object.Errorf("TypeError", "want a set, got %s: %s", set.Type(), chooseKeys)
	}
	return trueKeys(dict)
}

const chooseKeys = "choose among its keys, as in [k for k in d if d[k] == 0]"

func trueKeys(dict *object.Dict) (object.Value, error) {
	var keys object.Tuple
	for key, value := range dict.Entries {
		switch value {
		case object.True:
			keys = append(keys, key)
		case object.False:
		default:
			return nil, object.Errorf("TypeError", "a dict stands for a set only if its values are True or False, but %s has %s: %s", object.Brief(key), object.Brief(value), chooseKeys)
		}
	}
	return keys, nil
}

// Select is like [toPredicate], but also takes a function of a position.
func Select(ctx context.Context, g *graph.Graph, x object.Value) (fixpoint.Predicate, error) {
	if !object.IsCallable(x) {
		return toPredicate(ctx, g, x)
	}
	test := x.(object.Callable)
	return fixpoint.Where(ctx, g, func(v graph.Node) (bool, error) {
		holds, err := cell.From(ctx).Call(test, core.FromPosition(g.Position(v)))
		if holds == object.None {
			err = object.Errorf("TypeError", "%s(%v) returned None: want True or False", test.Name(), g.Position(v))
		}
		if err != nil {
			return false, err
		}
		return object.From(ctx).Truth(holds)
	})
}

var predicateType = object.NewType("predicate")

// Type implements [object.Value].
func (*Predicate) Type() *object.Type { return predicateType }

// Len implements [object.Sized].
func (p *Predicate) Len() int { return p.Predicate.Len() }

// IsTrue implements [object.Truther].
func (p *Predicate) IsTrue(context.Context) (bool, error) {
	if p.OfFormula {
		return false, object.Errorf("TypeError", "holds(S, f) is a set of states, neither true nor false: "+
			"for the initial state write holds(S[S.initial], f), for all everywhere(holds(S, f)), and for some len(holds(S, f)) > 0")
	}
	return p.Predicate.Next(0) != graph.NoNode, nil
}

func (p *Predicate) String() string {
	return fmt.Sprintf("<%s of %s: {%s}>", job.Count(p.Len()), core.Plural(p.Predicate.Graph().Len(), "position"), core.Excerpt(p, 20))
}

// Iterate implements [object.Iterable].
func (p *Predicate) Iterate() object.Iterator {
	next := graph.Node(0)
	return core.NewIterator(func() object.Value {
		v := p.Predicate.Next(next)
		if v == graph.NoNode {
			return nil
		}
		next = v + 1
		return core.FromPosition(p.Predicate.Graph().Position(v))
	})
}

// Has implements [object.Container].
func (p *Predicate) Has(ctx context.Context, position object.Value) (bool, error) {
	v, err := core.FindTurn(ctx, p.Predicate.Graph(), position)
	return v != graph.NoNode && p.Predicate.Holds(v), err
}

// Unary implements [object.UnaryOperand].
func (p *Predicate) Unary(_ context.Context, op object.Op) (object.Value, error) {
	if op != object.Invert {
		return nil, nil
	}
	return &Predicate{Predicate: p.Predicate.Not(), OfFormula: p.OfFormula}, nil
}

// Binary implements [object.BinaryOperand].
func (p *Predicate) Binary(ctx context.Context, op object.Op, other object.Value, side object.Side) (object.Value, error) {
	if _, ok := other.(*transformerValue); ok {
		return nil, nil
	}
	var combine func(p, q fixpoint.Predicate) fixpoint.Predicate
	switch op {
	case object.And:
		combine = fixpoint.Predicate.And
	case object.Or:
		combine = fixpoint.Predicate.Or
	case object.Xor:
		combine = fixpoint.Predicate.Xor
	case object.Sub:
		combine = func(p, q fixpoint.Predicate) fixpoint.Predicate { return p.And(q.Not()) }
	default:
		return nil, nil
	}
	q, err := toPredicate(ctx, p.Predicate.Graph(), other)
	if err != nil {
		return nil, err
	}
	left, right := p.Predicate, q
	if side == object.Right {
		left, right = right, left
	}
	operand, _ := other.(*Predicate)
	return &Predicate{Predicate: combine(left, right), OfFormula: p.OfFormula || operand != nil && operand.OfFormula}, nil
}

// Compare implements [object.Comparer].
func (p *Predicate) Compare(ctx context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	q, err := toPredicate(ctx, p.Predicate.Graph(), other)
	if err != nil {
		return false, true, err
	}
	equal := p.Predicate.Equal(q)
	switch op {
	case object.Le, object.Lt:
		return p.Predicate.Implies(q) && (op == object.Le || !equal), true, nil
	case object.Ge, object.Gt:
		return q.Implies(p.Predicate) && (op == object.Ge || !equal), true, nil
	}
	return equal, true, nil
}

// Export implements [cpython.Exporter]. It goes as the list of its positions.
func (p *Predicate) Export(ctx context.Context) (object.Value, error) {
	return object.From(ctx).NewList(p)
}
