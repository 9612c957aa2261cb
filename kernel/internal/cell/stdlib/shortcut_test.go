package stdlib

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

func TestShortcutsAgreeWithTheWholeCall(t *testing.T) {
	scalars := []object.Value{object.None, object.True, object.False, object.String("7"), object.String("x"), object.String(""),
		object.String("-012"), object.String("1_0"), object.String("∞{1}")}
	for _, n := range []int64{0, 1, -3, 8, 9, math.MaxInt32, math.MinInt32, 1 << 31} {
		scalars = append(scalars, object.MakeInt(n))
	}
	for _, x := range []float64{0.5, 1.5, -2.5, -0.1, 1 << 62, math.Inf(1), math.NaN()} {
		scalars = append(scalars, object.Float(x))
	}
	values := append(slices.Clone(scalars), object.Tuple{}, new(object.List), new(object.Dict), object.IntType, object.MakeBigInt(new(big.Int).Exp(big.NewInt(3), big.NewInt(90), nil)), object.Int(math.MaxInt64), object.Int(math.MinInt64))
	for i := range scalars[2:] {
		some := object.Tuple(scalars[i : i+3])
		values = append(values, some, object.NewList(some[1:]), object.Tuple{some[1:], some[:2]})
	}

	var thread object.Thread
	defer thread.Enter(t.Context())()
	functions := map[string]bind.Builtin{}
	for _, b := range slices.Concat(Topic().Builtins, mathPrimitives(t.Context()), bisectPrimitives(t.Context())) {
		if b.Shortcut.Unary != nil || b.Shortcut.Binary != nil {
			functions[b.Name()] = b
		}
	}
	for name := range shortcuts {
		if functions[name].Impl == nil {
			t.Errorf("the shortcut of %s has no function", name)
		}
	}
	for name, whole := range functions {
		taken := 0
		shortcut := whole.Shortcut
		whole.Shortcut = bind.Shortcut{}
		for _, x := range values {
			for _, y := range append(slices.Clone(values), nil) {
				var got object.Value
				args := object.Tuple{x, y}
				if y == nil && shortcut.Unary != nil {
					got = shortcut.Unary(&thread, x)
				} else if y != nil && shortcut.Binary != nil {
					got = shortcut.Binary(&thread, x, y)
				}
				if got == nil {
					continue
				}
				taken++
				if y == nil {
					args = args[:1]
				}
				if want, err := bind.Method(name, whole).Call(&thread, args, nil); err != nil || object.Excerpt(got, 1000) != object.Excerpt(want, 1000) {
					t.Fatalf("%s%s is %s, want %v, %v", name, object.Brief(args), object.Brief(got), want, err)
				}
			}
		}
		if taken == 0 {
			t.Errorf("the shortcut of %s was never taken", name)
		}
	}
}
