package object

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/bits"
	"runtime/debug"
	"slices"
	"strconv"

	"hypergame/games/job"
)

// A BigInt is an int that does not fit in an [Int]. It never changes.
type BigInt big.Int

// Type implements [Value].
func (*BigInt) Type() *Type { return IntType }

// Big returns the int, which must not be changed.
func (n *BigInt) Big() *big.Int { return (*big.Int)(n) }

func (n *BigInt) String() string { return n.Big().String() }

func (n Int) String() string { return strconv.FormatInt(int64(n), 10) }

// Numeral is str(n).
func (t *Thread) Numeral(n Int) Value {
	if 0 <= n && n < 10 {
		return character('0' + byte(n))
	}
	var room [20]byte
	return t.CopyString(strconv.AppendInt(room[:0], int64(n), 10))
}

// MakeBigInt returns an int of any size as a value. It keeps n, which must not change afterwards.
func MakeBigInt(n *big.Int) Value {
	if n.IsInt64() {
		return MakeInt(n.Int64())
	}
	return (*BigInt)(n)
}

// IsInt reports whether x is an [Int] or a [*BigInt].
func IsInt(x Value) bool { return is[Int](x) || is[*BigInt](x) }

// ToBig returns an int of any size, which must not be changed, or nil if x is none.
func ToBig(x Value) *big.Int {
	switch n := x.(type) {
	case Int:
		return big.NewInt(int64(n))
	case *BigInt:
		return n.Big()
	}
	return nil
}

// BoolAsInt returns 0 and 1 for False and True, and any other value as it is.
func BoolAsInt(x Value) Value {
	if b, ok := x.(Bool); ok {
		return MakeInt(count(bool(b)))
	}
	return x
}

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

// Compute does work on ints of so many bits, apart from the cell if it could
// keep an interrupt waiting.
func Compute[T any](ctx context.Context, bits float64, work func() T) (result T, err error) {
	if err := CheckIntBits(bits); err != nil {
		return result, err
	}
	if bits < 1<<16 {
		return work(), nil
	}
	return Detach(ctx, func() (T, error) { return work(), nil })
}

// Detach returns the result of work that cannot be interrupted, such as one
// call into math/big, or abandons it when ctx ends. The work must end by itself
// before long and touch nothing that a cell can change.
func Detach[T any](ctx context.Context, work func() (T, error)) (T, error) {
	type outcome struct {
		result T
		err    error
	}
	done := make(chan outcome, 1)
	go func() {
		var o outcome
		defer func() {
			if p := recover(); p != nil {
				o.err = &Panic{p, debug.Stack()}
			}
			done <- o
		}()
		o.result, o.err = work()
	}()
	select {
	case o := <-done:
		return o.result, o.err
	case <-ctx.Done():
		var zero T
		return zero, context.Cause(ctx)
	}
}

// IntArithmetic is a op b, unless that is an error or no 64-bit int.
func IntArithmetic(op Op, a, b int64) (c int64, ok bool) {
	switch op {
	case Add:
		return a + b, a+b > a == (b > 0)
	case Sub:
		return a - b, a-b < a == (b > 0)
	case Mul:
		return multiply(a, b)
	case FloorDiv, Mod:
		if b == 0 || b == -1 {
			return 0, false
		}
		quotient, rest := a/b, a%b
		if rest != 0 && rest^b < 0 {
			quotient--
			rest += b
		}
		if op == Mod {
			return rest, true
		}
		return quotient, true
	case Pow:
		c = 1
		ok = 0 <= b && b < 64
		for ; ok && b > 0; b-- {
			c, ok = multiply(c, a)
		}
		return c, ok
	case And:
		return a & b, true
	case Or:
		return a | b, true
	case Xor:
		return a ^ b, true
	case Shl:
		return a << uint64(b), uint64(b) < 64 && a<<uint64(b)>>uint64(b) == a
	case Shr:
		return a >> uint64(b), b >= 0
	}
	return 0, false
}

// multiply returns a * b, and whether that has not overflowed.
func multiply(a, b int64) (c int64, ok bool) {
	high, low := bits.Mul64(uint64(a), uint64(b))
	return int64(low), int64(high)-a>>63&b-b>>63&a == int64(low)>>63
}

// bigArithmetic is a op b for ints of any size. A divisor is not zero, nor an exponent negative.
// It returns nil for an unknown operation.
func (t *Thread) bigArithmetic(op Op, a, b *big.Int) (_ Value, err error) {
	z := &t.ints[2]
	switch op {
	case Add:
		z.Add(a, b)
	case Sub:
		z.Sub(a, b)
	case Mul:
		if err := CheckIntBits(float64(a.BitLen() + b.BitLen() - 64)); err != nil {
			return nil, err
		}
		z.Mul(a, b)
	case Div:
		return divide(a, b)
	case FloorDiv:
		floorDivMod(z, &t.ints[3], a, b)
	case Mod:
		floorDivMod(&t.ints[3], z, a, b)
	case Pow:
		z, err = powInt(t.ctx, a, b)
	case And:
		z.And(a, b)
	case Or:
		z.Or(a, b)
	case Xor:
		z.Xor(a, b)
	case Shl, Shr:
		err = shift(z, op, a, b)
	default:
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	if z == &t.ints[2] {
		return t.takeResult(), nil
	}
	return MakeBigInt(z), nil
}

// remainder returns |n| modulo a word, by long division.
func remainder(n *big.Int, modulus uint64) (rest uint64) {
	for _, word := range slices.Backward(n.Bits()) {
		high, low := rest, uint64(word)
		if bits.UintSize == 32 {
			high, low = rest>>32, rest<<32|low
		}
		_, rest = bits.Div64(high, low, modulus)
	}
	return rest
}

// operand returns an int in one of the two scratch operands, unless it is a big one already.
func (t *Thread) operand(i int, x Value) *big.Int {
	if n, ok := x.(Int); ok {
		return t.ints[i].SetInt64(int64(n))
	}
	return x.(*BigInt).Big()
}

// takeResult returns the scratch result as a value.
func (t *Thread) takeResult() Value {
	const short = 256 // words, which are quicker to copy than to hand over
	z := &t.ints[2]
	switch {
	case z.IsInt64():
		return t.Int(Int(z.Int64()))
	case len(z.Bits()) <= short:
		return t.copyBig(z.Bits(), z.Sign() < 0)
	}
	taken := *z
	*z = big.Int{}
	return (*BigInt)(&taken)
}

// floorDivMod sets the quotient and the rest, neither of which may be an operand.
func floorDivMod(quotient, rest, a, b *big.Int) {
	quotient.QuoRem(a, b, rest)
	if rest.Sign() != 0 && rest.Sign() != b.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
		rest.Add(rest, b)
	}
}

// shift sets z to a << by or a >> by.
func shift(z *big.Int, op Op, a, by *big.Int) error {
	places := int64(2 * MaxIntBits)
	if by.IsInt64() {
		places = min(places, by.Int64())
	}
	switch {
	case by.Sign() < 0:
		return errors.New("negative shift count")
	case op == Shr || a.Sign() == 0:
		z.Rsh(a, uint(places))
		return nil
	}
	if err := CheckIntBits(float64(max(a.BitLen()-64, 0)) + float64(places)); err != nil {
		return err
	}
	z.Lsh(a, uint(places))
	return nil
}

// divide is a / b, rounded once.
func divide(a, b *big.Int) (Value, error) {
	quotient, _ := new(big.Float).SetPrec(53).Quo(new(big.Float).SetInt(a), new(big.Float).SetInt(b)).Float64()
	if math.IsInf(quotient, 0) {
		return nil, Errorf("OverflowError", "the quotient is too large for a float: use //")
	}
	return Float(quotient), nil
}

// Log2 returns the binary logarithm of the size of n, which may be past any float.
func Log2(n *big.Int) float64 {
	excess := max(n.BitLen()-1000, 0)
	top, _ := new(big.Int).Rsh(n, uint(excess)).Float64()
	return math.Log2(math.Abs(top)) + float64(excess)
}

func powInt(ctx context.Context, base, exp *big.Int) (*big.Int, error) {
	bits := 0.0
	if base.BitLen() > 1 {
		times, _ := exp.Float64()
		bits = Log2(base) * times
	} else if exp.Sign() > 0 {
		exp = big.NewInt(2 - int64(exp.Bit(0))) // for 0, 1 and -1 only its parity counts
	}
	return Compute(ctx, bits, func() *big.Int { return new(big.Int).Exp(base, exp, nil) })
}

// magnitude returns the words of an int's absolute value, from the lowest.
func magnitude(x Value) []big.Word { return ToBig(BoolAsInt(Unwrap(x))).Bits() }

func init() {
	IntType.define(members{
		"bit_length": untypedMethod(0, 0, func(_ *Thread, x Value, _ Tuple) (Value, error) {
			if n, ok := x.(Int); ok && n >= 0 {
				return MakeInt(bits.Len64(uint64(n))), nil
			}
			return MakeInt(new(big.Int).SetBits(magnitude(x)).BitLen()), nil
		}),
		"bit_count": untypedMethod(0, 0, func(_ *Thread, x Value, _ Tuple) (Value, error) {
			if n, ok := x.(Int); ok && n >= 0 {
				return MakeInt(bits.OnesCount64(uint64(n))), nil
			}
			ones := 0
			for _, word := range magnitude(x) {
				ones += bits.OnesCount(uint(word))
			}
			return MakeInt(ones), nil
		}),
	})
}
