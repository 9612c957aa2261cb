package nimvalues

import (
	"context"
	"math/big"
	"strings"

	"hypergame/games/nim"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/repl"
)

// FromNim converts a nim value to an int or an [Infinity].
func FromNim(v nim.Value) object.Value {
	if n, finite := v.Finite(); finite {
		return object.MakeBigInt(n)
	}
	return &Infinity{value: v}
}

// nimArg is an argument that is a nim value.
type nimArg struct{ nim.Value }

// Unpack implements [bind.Unpacker].
func (a *nimArg) Unpack(_ context.Context, v object.Value) (err error) {
	a.Value, err = ToNim(v)
	return err
}

func nimsOf(args []nimArg) []nim.Value {
	return core.Map(args, func(a nimArg) nim.Value { return a.Value })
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

// An Infinity is the cell value for a nim value that is not finite.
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

// Compare implements [object.Comparer]. Infinite values have no order, since "v > 0" would take a
// draw for a win.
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

// Export implements [cpython.Exporter]. It goes as itself.
func (v *Infinity) Export(context.Context) (object.Value, error) { return v, nil }
