package fixedpoints

import (
	"context"

	"hypergame/games/fixpoint"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
)

// A transformerValue is the cell value for a transformer, with the name that it prints as.
type transformerValue struct {
	transformer fixpoint.Transformer
	name        string
}

var transformerType = object.NewType("transformer")

func (*transformerValue) Type() *object.Type { return transformerType }
func (f *transformerValue) Name() string     { return f.name }
func (f *transformerValue) String() string   { return "<transformer " + f.name + ">" }

func (f *transformerValue) Call(t *object.Thread, args object.Tuple, kwargs []object.Keyword) (object.Value, error) {
	if len(args) != 1 || len(kwargs) > 0 {
		return nil, object.Errorf("TypeError", "a transformer takes one predicate")
	}
	if _, ok := args[0].(*transformerValue); ok {
		return nil, object.Errorf("TypeError", "a transformer takes a predicate: to compose two, write f * g")
	}
	p, err := toPredicate(t.Context(), f.transformer.Graph(), args[0])
	if err != nil {
		return nil, err
	}
	return predicateResult(f.transformer.Apply(t.Context(), p))
}

func (f *transformerValue) Binary(ctx context.Context, op object.Op, other object.Value, side object.Side) (object.Value, error) {
	combine := fixpoint.Transformer.Compose
	sign := "•"
	g, ok := other.(*transformerValue)
	switch {
	case op == object.Or:
		combine, sign = fixpoint.Transformer.Or, " ∨ "
	case op == object.And:
		combine, sign = fixpoint.Transformer.And, " ∧ "
	case op != object.Mul || !ok:
		return nil, nil
	}
	if !ok {
		p, err := toPredicate(ctx, f.transformer.Graph(), other)
		if err != nil {
			return nil, err
		}
		g = &transformerValue{fixpoint.Always(p), "p"}
	}
	if side == object.Right {
		f, g = g, f
	}
	name := f.name + sign + g.name
	if op != object.Mul {
		name = "(" + name + ")"
	}
	combined, err := combine(f.transformer, ctx, g.transformer)
	return &transformerValue{combined, core.Shorten(name)}, err
}

func (f *transformerValue) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	return core.Refuse(f, op, other, "compare what they give, as in f(p) == g(p)")
}

func (f *transformerValue) Has(context.Context, object.Value) (bool, error) {
	return false, object.Errorf("TypeError", "a transformer has no items: apply it first, as in p in f(q)")
}

// transformerArg is an argument that is a transformer.
type transformerArg struct{ *transformerValue }

func (a *transformerArg) Unpack(_ context.Context, v object.Value) error {
	switch v := v.(type) {
	case *transformerValue:
		a.transformerValue = v
		return nil
	case object.Callable:
		if object.IsCallable(v) {
			return object.Errorf("TypeError", "want a transformer, got a function: write transformer(G, %s)", v.Name())
		}
	}
	return object.Want("a transformer", v)
}
