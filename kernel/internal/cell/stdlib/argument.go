package stdlib

import (
	"context"
	"math/big"

	"hypergame/kernel/internal/cell/object"
)

// The library's functions refuse a bool where they want a number, as a likely slip. Python's
// own do not, so their parameters have these types.

// An integer is an int of any size, a bool, or an instance that has __index__. It must not be changed.
type integer struct{ *big.Int }

// Unpack implements [bind.Unpacker].
func (n *integer) Unpack(ctx context.Context, v object.Value) error {
	v, err := object.From(ctx).AsIndex(v)
	n.Int = object.ToBig(v)
	return err
}

// A shortInt is an [integer] that fits in an int.
type shortInt int

// Unpack implements [bind.Unpacker].
func (n *shortInt) Unpack(ctx context.Context, v object.Value) error {
	i, err := toShortInt(object.From(ctx), v)
	*n = shortInt(i)
	return err
}

func toShortInt(t *object.Thread, v object.Value) (int, error) {
	v, err := t.AsIndex(v)
	n, fits := v.(object.Int)
	if err == nil && !fits {
		err = object.Errorf("OverflowError", "%s is out of range", object.Brief(v))
	}
	return int(n), err
}

// A realNumber is whatever float takes, other than a text.
type realNumber float64

// Unpack implements [bind.Unpacker].
func (x *realNumber) Unpack(ctx context.Context, v object.Value) error {
	f, err := object.ToFloat(ctx, v)
	*x = realNumber(f)
	return err
}

// A flag is any value, as true or false.
type flag bool

// Unpack implements [bind.Unpacker].
func (f *flag) Unpack(ctx context.Context, v object.Value) error {
	holds, err := object.From(ctx).Truth(v)
	*f = flag(holds)
	return err
}
