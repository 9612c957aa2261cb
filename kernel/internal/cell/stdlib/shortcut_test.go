package stdlib

import (
	"maps"
	"math"
	"slices"
	"testing"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

func TestShortcutsAgreeWithTheWholeCall(t *testing.T) {
	scalars := []object.Value{object.None, object.True, object.False, object.String("7"), object.String("x"), object.String("")}
	for _, n := range []int64{0, 1, -3, 8, 9, math.MaxInt32, math.MinInt32, 1 << 31} {
		scalars = append(scalars, object.MakeInt(n))
	}
	for _, x := range []float64{0.5, 1.5, -2.5, -0.1, 1 << 62, math.Inf(1), math.NaN()} {
		scalars = append(scalars, object.Float(x))
	}
	values := append(slices.Clone(scalars), object.Tuple{}, new(object.List))
	for i := range scalars[2:] {
		some := object.Tuple(scalars[i : i+3])
		values = append(values, some, object.NewList(some[1:]), object.Tuple{some[1:], some[:2]})
	}

	var thread object.Thread
	defer thread.Enter(t.Context())()
	functions := maps.Clone(mathModule(t.Context()).(*Module).Members)
	for _, b := range Topic().Builtins {
		if b.Shortcut != nil {
			functions[b.Name()] = b.Value(t.Context())
		}
	}
	for name := range shortcuts {
		whole, taken := functions[name].(*bind.Function).Builtin, 0
		shortcut := whole.Shortcut
		whole.Shortcut = nil
		for _, x := range values {
			for _, y := range append(slices.Clone(values), nil) {
				got, args := shortcut(x, y), object.Tuple{x, y}
				if got == nil {
					continue
				} else if taken++; y == nil {
					args = args[:1]
				}
				if want, err := bind.Method(name, whole).Call(&thread, args, nil); err != nil || got.String() != want.String() {
					t.Fatalf("%s%s is %s, want %s, %v", name, args, got, want, err)
				}
			}
		}
		if taken == 0 {
			t.Errorf("the shortcut of %s was never taken", name)
		}
	}
}
