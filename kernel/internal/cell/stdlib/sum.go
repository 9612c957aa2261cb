package stdlib

import (
	"context"
	"errors"
	"math"
	"math/big"
	"slices"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// A summation adds from left to right. Like Python since 3.12, it makes up for the
// rounding of floats by Neumaier's method.
type summation struct {
	total object.Value
	lost  float64
}

func (s *summation) add(t *object.Thread, items []object.Value) error {
	for items = s.addPlain(t, items); len(items) > 0; items = s.addPlain(t, items[1:]) {
		next, err := t.Binary(object.Add, s.total, items[0])
		if err == nil {
			err = t.Poll()
		}
		if err != nil {
			return err
		}
		if before, ok := s.total.(object.Float); ok && is[object.Float](next) {
			item, _ := object.AsFloat(object.BoolAsInt(items[0]))
			s.lost += roundingError(float64(before), item)
		}
		s.total = next
	}
	return nil
}

// addPlain adds the first items as long as the total keeps its type and needs no box. It returns the rest.
func (s *summation) addPlain(t *object.Thread, items []object.Value) []object.Value {
	i := 0
	switch total := s.total.(type) {
	case object.Int:
		for ; i < len(items); i++ {
			n, ok := object.BoolAsInt(items[i]).(object.Int)
			if !ok || total+n > total != (n > 0) {
				break
			}
			total += n
		}
		s.total = t.Int(total)
	case object.Float:
		for ; i < len(items); i++ {
			f, ok := exactFloat(items[i])
			if !ok {
				break
			}
			s.lost += roundingError(float64(total), f)
			total += object.Float(f)
		}
		s.total = t.Float(total)
	}
	return items[i:]
}

// roundingError returns what a + b loses as a float.
func roundingError(a, b float64) float64 {
	if math.Abs(a) < math.Abs(b) {
		a, b = b, a
	}
	return a - (a + b) + b
}

func (s *summation) result() object.Value {
	if f, ok := s.total.(object.Float); ok && s.lost != 0 && object.IsFinite(s.lost) {
		return f + object.Float(s.lost)
	}
	return s.total
}

func allPlain(items []object.Value) bool {
	for _, item := range items {
		if !object.IsPlainNumber(item) {
			return false
		}
	}
	return true
}

func sum(t *object.Thread, args bind.Args) (object.Value, error) {
	iterable := args.At(0)
	start := args.At(1)
	if is[object.String](start) || is[object.Bytes](start) {
		return nil, object.Errorf("TypeError", `to join strings, write "".join(items)`)
	}
	items, isListed := itemsOf(iterable)
	if len(items) > 0 {
		if first, ok := items[0].(*object.Subtotal); ok {
			return sumOfAny(t, object.Tuple(items[1:]), first.Value)
		}
	}
	if !isListed || start != nil || !allPlain(items) {
		return sumOfAny(t, iterable, start)
	}
	s := summation{total: object.Int(0)}
	err := s.add(t, items)
	return s.result(), err
}

// sumOfAny is sum in every case. The start may be nil.
func sumOfAny(t *object.Thread, iterable, start object.Value) (object.Value, error) {
	// A Summer is given the numbers before it too, so they wait; but not without end, nor one that could change.
	const mostWaiting = 1 << 13
	waiting := t.BorrowList()
	s := summation{total: orZero(start)}
	summer, _ := start.(object.Summer)
	err := t.Each(iterable, func(item object.Value) error {
		if summer == nil && !object.IsPlainNumber(item) {
			summer, _ = item.(object.Summer)
		}
		if !waiting.Push(item) {
			if err := t.Append(waiting, item); err != nil {
				return err
			}
		}
		if summer != nil || len(waiting.Items) < mostWaiting && !object.IsUrgentSummand(item) {
			return nil
		}
		err := s.add(t, waiting.Items)
		start = s.total
		clear(waiting.Items)
		waiting.Items = waiting.Items[:0]
		return err
	})
	switch {
	case err != nil:
		return nil, err
	case summer != nil && start != nil:
		return summer.Sum(t.Context(), slices.Insert(waiting.Items, 0, start))
	case summer != nil:
		return summer.Sum(t.Context(), waiting.Items)
	}
	err = s.add(t, waiting.Items)
	t.ReturnList(waiting)
	return s.result(), err
}

func orZero(v object.Value) object.Value {
	if v == nil {
		return object.Int(0)
	}
	return v
}

// newExactSum returns a zero with enough bits for any sum of products of two floats.
func newExactSum() *big.Float { return new(big.Float).SetPrec(4400) }

func fsum(ctx context.Context, items object.Value) (float64, error) {
	exact := newExactSum()
	infinite := 0.0
	hasNaN := false
	err := object.From(ctx).Each(items, func(item object.Value) error {
		f, err := object.ToFloat(ctx, item)
		switch {
		case math.IsNaN(f):
			hasNaN = true
		case math.IsInf(f, 0):
			infinite += f
		default:
			exact.Add(exact, big.NewFloat(f))
		}
		return err
	})
	total, _ := exact.Float64()
	switch {
	case err != nil:
		return 0, err
	case math.IsNaN(infinite):
		return 0, errors.New("the items include inf and -inf")
	case hasNaN:
		return math.NaN(), nil
	case infinite != 0:
		return infinite, nil
	case math.IsInf(total, 0):
		return 0, errOverflow
	}
	return total, nil
}

// sumOfProducts is math.sumprod. The products that are finite floats are added exactly.
func sumOfProducts(ctx context.Context, p, q object.Value) (object.Value, error) {
	t := object.From(ctx)
	pairs, err := t.Zip(object.Tuple{p, q}, true)
	if err != nil {
		return nil, err
	}
	total := object.MakeInt(0)
	var exact *big.Float // nil until there is a float
	err = t.Each(pairs, func(pair object.Value) error {
		x := pair.(object.Tuple)[0]
		y := pair.(object.Tuple)[1]
		product, err := t.Binary(object.Mul, x, y)
		if err != nil {
			return err
		}
		a, aIsNumber := object.AsFloat(object.BoolAsInt(x))
		b, bIsNumber := object.AsFloat(object.BoolAsInt(y))
		if f, ok := product.(object.Float); !ok || !aIsNumber || !bIsNumber || !object.IsFinite(float64(f)) {
			total, err = t.Binary(object.Add, total, product)
			return err
		}
		if exact == nil {
			exact = newExactSum()
		}
		exact.Add(exact, new(big.Float).SetPrec(106).Mul(big.NewFloat(a), big.NewFloat(b)))
		return nil
	})
	if exact == nil || err != nil {
		return total, err
	}
	rounded, _ := exact.Float64()
	return t.Binary(object.Add, total, object.Float(rounded))
}

func prod(t *object.Thread, args bind.Args) (object.Value, error) {
	total := args.At(1)
	err := t.Each(args.At(0), func(item object.Value) (err error) {
		total, err = t.Binary(object.Mul, total, item)
		return err
	})
	return total, err
}
