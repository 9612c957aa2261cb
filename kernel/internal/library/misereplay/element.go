package misereplay

import (
	"context"
	"fmt"

	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/repl"
)

// An elementValue is the cell value for an element of a misère quotient.
type elementValue struct {
	quotient *quotientValue
	x        int
}

var errOtherQuotient = object.Errorf("ValueError", "these elements are from different calls of misere_quotient: take both from one, or compare their str")

var elementType = object.NewType("element")

// Type implements [object.Value].
func (*elementValue) Type() *object.Type { return elementType }
func (e *elementValue) String() string   { return e.quotient.Name(e.x) }

// CacheKey implements [object.Keyer].
func (e *elementValue) CacheKey() string { return fmt.Sprint(e.quotient.CacheKey(), " ", e.x) }

// Hash implements [object.Hasher].
func (e *elementValue) Hash(context.Context) (int64, error) { return core.HashText(e.String()), nil }

// TeX implements [object.Texer].
func (e *elementValue) TeX() string {
	return "$" + powers.ReplaceAllString(e.String(), "{}^{$1}") + "$"
}

// Display implements [object.Displayer].
func (e *elementValue) Display(context.Context) (*repl.Bundle, error) {
	return typeset(e.String(), e.TeX()), nil
}

// IsTrue implements [object.Truther]. It is an error, since an element is easily mistaken for an
// outcome.
func (*elementValue) IsTrue(context.Context) (bool, error) {
	return false, object.Errorf("TypeError", "an element of a quotient is neither true nor false: write x in Q.lost")
}

// Has implements [object.Container].
func (*elementValue) Has(context.Context, object.Value) (bool, error) {
	return false, object.Errorf("TypeError", "an element of a quotient has no items: write Q.of(3, 5) == x")
}

// Compare implements [object.Comparer].
func (e *elementValue) Compare(_ context.Context, op object.Op, other object.Value) (result, handled bool, err error) {
	switch other := other.(type) {
	case object.Int, *object.BigInt, object.String, *core.Game:
		return core.Refuse(e, op, other, "the identity is Q.of(), and a heap is Q.of(n)")
	case *elementValue:
		if other.quotient != e.quotient {
			return false, true, errOtherQuotient
		}
		if op != object.Eq {
			return false, true, object.Errorf("TypeError", "the elements of a quotient have no order: sort them with key=str")
		}
		return e.x == other.x, true, nil
	}
	return false, false, nil
}

// Binary implements [object.BinaryOperand].
func (e *elementValue) Binary(_ context.Context, op object.Op, other object.Value, side object.Side) (object.Value, error) {
	q := e.quotient
	if f, ok := other.(*elementValue); ok && op == object.Mul {
		if f.quotient != q {
			return nil, errOtherQuotient
		}
		return q.element(q.Mul(e.x, f.x)), nil
	}
	exponent := object.ToBig(object.Unwrap(other))
	if exponent == nil || op != object.Pow || side != object.Left {
		return nil, nil
	}
	if exponent.Sign() < 0 {
		return nil, object.Errorf("ValueError", "an element of a quotient has no negative powers")
	}
	// Square and multiply, from the identity, which is element 0.
	power := 0
	for bit := exponent.BitLen() - 1; bit >= 0; bit-- {
		power = q.Mul(power, power)
		if exponent.Bit(bit) == 1 {
			power = q.Mul(power, e.x)
		}
	}
	return q.element(power), nil
}
