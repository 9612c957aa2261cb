package cell

import (
	"context"
	"errors"
	"math"
	"math/big"

	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"hypergame/games/job"
)

// MaxIntBits bounds the size of an int, at over a million digits, so that no
// single operation on ints keeps an interrupt waiting.
const MaxIntBits = 1 << 22

// CheckIntBits returns an error if a result of that many bits is too large.
func CheckIntBits(bits float64) error {
	if bits > MaxIntBits {
		return Errorf("OverflowError", "the result would have more than %s bits, the most an int may have", job.Count(MaxIntBits))
	}
	return nil
}

// bitLen returns the length of n in bits, or 64 if it is no longer.
func bitLen(n starlark.Int) int {
	if _, ok := n.Int64(); ok {
		return 64
	}
	return n.BigInt().BitLen()
}

// extent returns the length of a native sequence and the bytes an item takes,
// or zeros for any other value.
func extent(x starlark.Value) (length, size int) {
	switch x.(type) {
	case *starlark.List, starlark.Tuple:
		return starlark.Len(x), valueSize
	case starlark.String, starlark.Bytes:
		return starlark.Len(x), 1
	}
	return 0, 0
}

func (s *Session) add(x, y starlark.Value, inPlace bool) (starlark.Value, error) {
	if list, ok := x.(*starlark.List); ok && inPlace && is[starlark.Iterable](y) {
		s.changing(list, true)
		return list, s.extend(list, y)
	}
	m, size := extent(x)
	n, _ := extent(y)
	if err := job.Reserve(s.ctx, m+n, size); err != nil {
		return nil, err
	}
	return starlark.Binary(syntax.PLUS, x, y)
}

func (s *Session) extend(list *starlark.List, iterable starlark.Value) error {
	items, err := Collect(s.ctx, iterable)
	if err != nil {
		return err
	}
	if len(items) >= large {
		if err := job.Reserve(s.ctx, (list.Len()+len(items))/4*9, valueSize); err != nil {
			return err
		}
	}
	for _, item := range items {
		if err := s.push(list, item); err != nil {
			return err
		}
		if err := s.poll(); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) push(list *starlark.List, item starlark.Value) error {
	if err := s.roomToGrow(list.Len(), false); err != nil {
		return err
	}
	return list.Append(item)
}

func (s *Session) multiply(x, y starlark.Value, inPlace bool) (starlark.Value, error) {
	a, xIsInt := x.(starlark.Int)
	b, yIsInt := y.(starlark.Int)
	var err error
	switch {
	case xIsInt && yIsInt:
		if err := CheckIntBits(float64(bitLen(a) + bitLen(b) - 64)); err != nil {
			return nil, err
		}
		return a.Mul(b), nil
	case xIsInt:
		err = s.roomToRepeat(y, a)
	case yIsInt:
		err = s.roomToRepeat(x, b)
	}
	if err != nil {
		return nil, err
	}
	product, err := starlark.Binary(syntax.STAR, x, y)
	if list, ok := x.(*starlark.List); ok && inPlace && yIsInt && err == nil {
		s.changing(list, false)
		if err := list.Clear(); err != nil {
			return nil, err
		}
		return list, s.extend(list, product)
	}
	return product, err
}

func (s *Session) roomToRepeat(sequence starlark.Value, times starlark.Int) error {
	length, size := extent(sequence)
	if length == 0 || times.Sign() <= 0 {
		return nil
	}
	return job.Reserve(s.ctx, int(min(float64(times.Float()), math.MaxInt/2)), length*size)
}

// shift is <<, which Starlark allows only below 512 places.
func shift(x, y starlark.Value) (starlark.Value, error) {
	n, xIsInt := x.(starlark.Int)
	by, yIsInt := y.(starlark.Int)
	if !xIsInt || !yIsInt || by.Sign() < 0 {
		return starlark.Binary(syntax.LTLT, x, y)
	}
	places := float64(by.Float())
	if small, ok := n.Int64(); ok && places < 63 && small<<int(places)>>int(places) == small {
		return starlark.MakeInt64(small << int(places)), nil
	}
	if err := CheckIntBits(float64(bitLen(n)-64) + places); err != nil {
		return nil, err
	}
	return n.Lsh(uint(places)), nil
}

// combine does x op= y for an operator that is otherwise Starlark's own. Sets
// and dicts change in place, as in Python.
func (s *Session) combine(op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	switch x := x.(type) {
	case *starlark.Dict:
		if op == syntax.PIPE && is[*starlark.Dict](y) {
			s.changing(x, false)
			return x, s.update(x, y, nil)
		}
	case *starlark.Set:
		if y, ok := y.(*starlark.Set); ok && (op == syntax.PIPE || op == syntax.MINUS || op == syntax.AMP || op == syntax.CIRCUMFLEX) {
			s.changing(x, op == syntax.PIPE)
			return x, s.combineSets(op, x, y)
		}
	}
	return starlark.Binary(op, x, y)
}

func (s *Session) combineSets(op syntax.Token, x, y *starlark.Set) error {
	candidates := y
	if op == syntax.AMP {
		candidates = x
	}
	members, err := Collect(s.ctx, candidates)
	if err != nil {
		return err
	}
	for _, member := range members {
		inX, errX := x.Has(member)
		inY, errY := y.Has(member)
		if err := errors.Join(errX, errY, s.poll()); err != nil {
			return err
		}
		if op == syntax.PIPE || op == syntax.CIRCUMFLEX && !inX {
			err = s.insert(x, member)
		} else if op != syntax.AMP || !inY {
			_, err = x.Delete(member)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// Operate returns x op y for an arithmetic operator, as a cell would compute it.
func Operate(ctx context.Context, op syntax.Token, x, y starlark.Value) (starlark.Value, error) {
	return From(ctx).operation(op, false)(x, y)
}

// FloatDivMod divides by a float that is not zero as Python does, which takes
// the quotient from the exact remainder: 1 // 0.1 is 9, as 0.1 is a little over
// a tenth.
func FloatDivMod(x, y float64) (quotient, rest float64) {
	rest = math.Mod(x, y)
	quotient = (x - rest) / y
	if rest != 0 && rest < 0 != (y < 0) {
		rest, quotient = rest+y, quotient-1
	}
	if whole := math.Floor(quotient); quotient == 0 {
		quotient = math.Copysign(0, x/y)
	} else if quotient-whole > 0.5 {
		quotient = whole + 1
	} else {
		quotient = whole
	}
	return quotient, math.Copysign(rest, y)
}

// floorDivide is x // y.
func floorDivide(x, y starlark.Value) (starlark.Value, error) {
	quotient, err := starlark.Binary(syntax.SLASHSLASH, x, y)
	if is[starlark.Float](quotient) && isNumeric(x) && isNumeric(y) {
		a, _ := starlark.AsFloat(x)
		b, _ := starlark.AsFloat(y)
		exact, _ := FloatDivMod(a, b)
		quotient = starlark.Float(exact)
	}
	return quotient, err
}

// divide is x / y. Starlark would round two large ints before it divides them.
func divide(x, y starlark.Value) (starlark.Value, error) {
	a, xIsInt := x.(starlark.Int)
	b, yIsInt := y.(starlark.Int)
	if !xIsInt || !yIsInt || a.Sign() == 0 || b.Sign() == 0 || max(a.Float(), -a.Float(), b.Float(), -b.Float()) < 1<<53 {
		return starlark.Binary(syntax.SLASH, x, y)
	}
	quotient, _ := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(a.BigInt()), new(big.Float).SetInt(b.BigInt())).Float64()
	if math.IsInf(quotient, 0) {
		return nil, Errorf("OverflowError", "the quotient is too large for a float: use //")
	}
	return starlark.Float(quotient), nil
}
