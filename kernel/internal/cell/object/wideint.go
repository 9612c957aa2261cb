package object

import (
	"math/big"
	"math/bits"

	"hypergame/kernel/internal/cell/int192"
)

// Boards and residues are ints of a few words, on which math/big takes longer to set about an
// operation than to do it. This file does those without it.

// fewWords is the length of an int up to which a loop in Go is quicker than math/big.
const fewWords = 32

// quickArithmetic is x op y for two ints, if that is no error and takes little work. Otherwise it returns nil.
func (t *Thread) quickArithmetic(op Op, x, y Value) Value {
	a, xIsSmall := x.(Int)
	b, yIsSmall := y.(Int)
	if xIsSmall && yIsSmall {
		if c, ok := IntArithmetic(op, int64(a), int64(b)); ok {
			return t.Int(Int(c))
		}
		if op == Div && b != 0 && max(a, b) < exactInts && min(a, b) > -exactInts {
			return t.Float(Float(a) / Float(b))
		}
	}
	p, xIsBig := x.(*BigInt)
	q, yIsBig := y.(*BigInt)
	switch {
	case !xIsSmall && !xIsBig || !yIsSmall && !yIsBig:
		return nil
	case op == Mod && xIsBig && b > 0 && p.Big().Sign() > 0:
		return t.Int(Int(remainder(p.Big(), uint64(b))))
	case op != Add && op != Mul:
	case xIsBig && yIsSmall:
		return t.withSmall(op, p, b)
	case xIsSmall && yIsBig:
		return t.withSmall(op, q, a)
	case op == Add && xIsBig && p.Big().Sign() == q.Big().Sign() && len(p.Big().Bits())+len(q.Big().Bits()) <= 2*fewWords:
		return t.addMagnitudes(p.Big().Bits(), q.Big().Bits(), p.Big().Sign() < 0)
	case op == Mul && a > 0 && b > 0:
		high, low := bits.Mul64(uint64(a), uint64(b))
		return t.fromWide(int192.Int{Low: low, Middle: high})
	}
	if op == Add || op == Sub || op.isBitwise() || op == Shl || op == Shr {
		p, xIsWide := toWide(x)
		q, yIsWide := toWide(y)
		if xIsWide && yIsWide {
			return t.wideArithmetic(op, p, q)
		}
	}
	if op != Add && op != Sub && op != Mul {
		return nil
	}
	z, _ := t.bigArithmetic(op, t.operand(0, x), t.operand(1, y)) // with an error it is nil, and the caller will meet that again
	return z
}

// withSmall is x + n or x * n.
func (t *Thread) withSmall(op Op, x *BigInt, n Int) Value {
	magnitude := x.Big().Bits()
	negative := x.Big().Sign() < 0
	switch {
	case n == 0 && op == Add:
		return x
	case n == 0:
		return MakeInt(0)
	case n < 0 || negative || bits.UintSize != 64 || len(magnitude) > fewWords:
		z, _ := t.bigArithmetic(op, x.Big(), t.ints[1].SetInt64(int64(n)))
		return z
	case op == Add:
		return t.addMagnitudes(magnitude, []big.Word{big.Word(n)}, false)
	}
	z, words := t.makeBig(len(magnitude) + 1)
	var carry uint
	for i, word := range magnitude {
		high, low := bits.Mul(uint(word), uint(n))
		low, overflow := bits.Add(low, carry, 0)
		words[i] = big.Word(low)
		carry = high + overflow
	}
	words[len(magnitude)] = big.Word(carry)
	return signed(z, words, false)
}

// addMagnitudes returns the sum of two ints of one sign, of which at least one is big.
func (t *Thread) addMagnitudes(a, b []big.Word, negative bool) Value {
	if len(a) < len(b) {
		a, b = b, a
	}
	z, words := t.makeBig(len(a) + 1)
	var sum, carry uint
	for i, word := range b {
		sum, carry = bits.Add(uint(a[i]), uint(word), carry)
		words[i] = big.Word(sum)
	}
	for i := len(b); i < len(a); i++ {
		sum, carry = bits.Add(uint(a[i]), 0, carry)
		words[i] = big.Word(sum)
	}
	words[len(a)] = big.Word(carry)
	return signed(z, words, negative)
}

// copyBig returns an int that does not fit in an [Int].
func (t *Thread) copyBig(magnitude []big.Word, negative bool) *BigInt {
	z, words := t.makeBig(len(magnitude))
	copy(words, magnitude)
	return signed(z, words, negative)
}

// signed finishes an int from [Thread.makeBig].
func signed(z *big.Int, magnitude []big.Word, negative bool) *BigInt {
	z.SetBits(magnitude)
	if negative {
		z.Neg(z)
	}
	return (*BigInt)(z)
}

// wideArithmetic is a op b for a sum, a difference or an operation on bits. It returns nil for a shift that is out of range.
func (t *Thread) wideArithmetic(op Op, a, b int192.Int) Value {
	switch op {
	case Add:
		return t.fromWide(a.Add(b, 0))
	case Sub:
		return t.fromWide(a.Sub(b))
	case And:
		return t.fromWide(a.And(b))
	case Or:
		return t.fromWide(a.Or(b))
	case Xor:
		return t.fromWide(a.Xor(b))
	}
	switch places := uint(b.Low); {
	case b.Middle|b.High != 0 || b.Low > int192.MaxBits:
		return nil
	case op == Shr:
		return t.fromWide(a.ShiftRight(places))
	case a.BitLength()+int(places) <= int192.MaxBits:
		return t.fromWide(a.ShiftLeft(places))
	}
	return nil
}

// toWide takes an int of at most 190 bits, so that the sum of two cannot overflow.
func toWide(x Value) (n int192.Int, ok bool) {
	if small, ok := x.(Int); ok {
		return int192.FromInt64(int64(small)), true
	}
	huge, ok := x.(*BigInt)
	if !ok || bits.UintSize != 64 {
		return n, false
	}
	switch words := huge.Big().Bits(); {
	case len(words) == 1:
		n = int192.Int{Low: uint64(words[0])}
	case len(words) == 2:
		n = int192.Int{Low: uint64(words[0]), Middle: uint64(words[1])}
	case len(words) == 3 && uint64(words[2]) < 1<<62:
		n = int192.Int{Low: uint64(words[0]), Middle: uint64(words[1]), High: uint64(words[2])}
	default:
		return n, false
	}
	if huge.Big().Sign() < 0 {
		n = n.Neg()
	}
	return n, true
}

func (t *Thread) fromWide(n int192.Int) Value {
	if n.IsInt64() {
		return t.Int(Int(n.Low))
	}
	if bits.UintSize != 64 {
		return (*BigInt)(n.Big())
	}
	size := n.Abs()
	z, words := t.makeBig(3)
	words[0] = big.Word(size.Low)
	words[1] = big.Word(size.Middle)
	words[2] = big.Word(size.High)
	return signed(z, words, n.Negative())
}
