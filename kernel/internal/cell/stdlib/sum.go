package stdlib

import (
	"cmp"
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
	for _, item := range items {
		next, err := t.Binary(object.Add, s.total, item)
		if err = cmp.Or(err, t.Poll()); err != nil {
			return err
		}
		before, wasFloat := s.total.(object.Float)
		if rounded, ok := next.(object.Float); ok && wasFloat {
			large := float64(before)
			small, _ := object.AsFloat(object.BoolAsInt(item))
			if math.Abs(large) < math.Abs(small) {
				large, small = small, large
			}
			s.lost += large - float64(rounded) + small
		}
		s.total = next
	}
	return nil
}

func sum(t *object.Thread, args bind.Args) (object.Value, error) {
	iterable, start := args.At(0), args.At(1)
	if is[object.String](start) || is[object.Bytes](start) {
		return nil, object.Errorf("TypeError", `to join strings, write "".join(items)`)
	}
	s := summation{total: object.MakeInt(0)}
	if start != nil {
		s.total = start
	}
	// A Summer is given the numbers before it too, so they wait; but not without end.
	const mostWaiting = 1 << 16
	waiting := object.MakeList(4)
	waiting.Items = waiting.Items[:0]
	summer, _ := start.(object.Summer)
	err := t.Each(iterable, func(item object.Value) (err error) {
		if _, isSmall := small(item); isSmall && len(waiting.Items) < mostWaiting && waiting.Push(item) {
			return nil
		} else if summer == nil {
			summer, _ = item.(object.Summer)
		}
		if summer == nil && len(waiting.Items) == mostWaiting {
			err = s.add(t, waiting.Items)
			start, waiting.Items = s.total, waiting.Items[:0]
		}
		return cmp.Or(err, t.Append(waiting, item))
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
	if f, ok := s.total.(object.Float); ok && s.lost != 0 && object.IsFinite(s.lost) {
		return f + object.Float(s.lost), err
	}
	return s.total, err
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

func prod(ctx context.Context, items, total object.Value) (object.Value, error) {
	t := object.From(ctx)
	err := t.Each(items, func(item object.Value) (err error) {
		total, err = t.Binary(object.Mul, total, item)
		return err
	})
	return total, err
}
