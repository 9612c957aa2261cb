package bind_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/celltest"
	"hypergame/kernel/internal/cell/object"
)

type options struct {
	MaxSize *int32
	Exact   bool
}

func sessionWith(builtins ...bind.Builtin) *cell.Session {
	return cell.NewSession(bind.Topic{Builtins: builtins})
}

// A Direct and a function that is called by reflection must see the same arguments.
func TestArgumentsReachTheirParameters(t *testing.T) {
	show := func(a, b object.Value, rest object.Tuple, c object.Value) object.Value {
		return object.Tuple{a, b, rest, c}
	}
	for name, impl := range map[string]any{
		"reflected": func(_ context.Context, a, b object.Value, rest object.Tuple, c object.Value) (object.Value, error) {
			return show(a, b, rest, c), nil
		},
		"direct": bind.Direct(func(_ *object.Thread, args bind.Args) (object.Value, error) {
			return show(args.At(0), args.At(1), slices.Clone(args.Rest()), args.At(3)), nil
		}),
	} {
		celltest.Script(t, sessionWith(bind.Builtin{Signature: `f(a, /, b=2, *rest, colour="red")`, Impl: impl}), name, `
f(1), f(1, b=5), f(1, 5, 6, 7), f(1, 5, 6, colour=0)
# => ((1, 2, (), 'red'), (1, 5, (), 'red'), (1, 5, (6, 7), 'red'), (1, 5, (6,), 0))
f()  ### "TypeError: f: missing argument a"
# %%
f(a=1)  ### "TypeError: f: unexpected keyword argument a"
# %%
f(1, 2, b=3)  ### "TypeError: f: got two values for b"
# %%
f(1, color=3)  ### "did you mean colour"
`)
	}
}

func TestArgumentsAreConverted(t *testing.T) {
	celltest.Script(t, sessionWith(bind.Builtin{
		Signature: "f(xs, *, max_size=None, exact=False)",
		Impl: func(_ context.Context, xs []float64, o options) ([]string, error) {
			return strings.Fields(fmt.Sprint(len(xs), xs[0], o.MaxSize != nil, o.Exact)), nil
		},
	}), "conversions", `
f(x / 2 for x in range(1, 4)), f([7], max_size=3, exact=True)
# => (['3', '0.5', 'false', 'false'], ['1', '7', 'true', 'true'])
f([1], 3)  ### "got 2 positional arguments, want at most 1"
# %%
f([1, True])  ### "TypeError: f: xs: item 1: want a number, got bool"
# %%
f("12")  ### "want an iterable, got str"
# %%
f({1: 2})  ### "only the keys would count"
# %%
f([1], max_size=2 ** 31)  ### "OverflowError: f: max_size"
# %%
f([])  ### "InternalError: f: .*out of range"
# %%
f([2], exact=True)
# => ['1', '2', 'false', 'true']
`)
}

func TestCheck(t *testing.T) {
	for _, b := range []bind.Builtin{
		{Signature: "f(a)", Impl: func(context.Context) error { return nil }},
		{Signature: "f(a)", Impl: func(int) error { return nil }},
		{Signature: "f(a)", Impl: func(context.Context, chan int) error { return nil }},
		{Signature: "f(height=1)", Impl: func(context.Context, options) error { return nil }},
		{Signature: "f()", Impl: func(context.Context) int { return 0 }},
		{Signature: "f(a=nothing)", Impl: func(context.Context, int) error { return nil }},
		{Signature: "f"},
	} {
		if b.Check() == nil {
			t.Errorf("%s passes with a %T", b.Signature, b.Impl)
		}
	}
}
