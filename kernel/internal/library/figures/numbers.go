package figures

import (
	"context"
	"math"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cpython"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/library/nimvalues"
)

// coordinate is a number to plot. None is missing, and an infinite nim value +Inf.
type coordinate float64

func (c *coordinate) Unpack(ctx context.Context, v object.Value) (err error) {
	if v == object.None {
		*c = coordinate(math.NaN())
		return nil
	}
	var x float64
	switch v := v.(type) {
	case *nimvalues.Infinity:
		x = math.Inf(1)
	case *object.BigInt: // which is infinite if it is too large
		x, _ = v.Big().Float64()
	default:
		x, err = object.ToFloat(ctx, v)
	}
	*c = coordinate(x)
	return err
}

// toFloats reads a list of coordinates.
func toFloats(ctx context.Context, v object.Value) ([]float64, error) {
	v, err := cpython.Convert(ctx, v, cpython.Values)
	if err != nil {
		return nil, err
	}
	if core.IsMapping(v) { // whose items would be its keys
		return nil, object.Want("a list of numbers", v)
	}
	coordinates, err := bind.Unpack[[]coordinate](ctx, v)
	return core.Map(coordinates, func(c coordinate) float64 { return float64(c) }), err
}

// numbers are a list of numbers, read as plot reads them.
type numbers []float64

func (n *numbers) Unpack(ctx context.Context, v object.Value) (err error) {
	*n, err = toFloats(ctx, v)
	return err
}
