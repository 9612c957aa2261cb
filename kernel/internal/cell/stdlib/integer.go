package stdlib

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/bits"

	"hypergame/kernel/internal/cell/object"
)

// smallPowMod is pow for ints of 64 bits and a positive modulus, by repeated squaring.
func smallPowMod(base, exp, mod object.Value) (_ object.Int, ok bool) {
	b, baseFits := base.(object.Int)
	e, expFits := exp.(object.Int)
	m, modFits := mod.(object.Int)
	if !baseFits || !expFits || !modFits || m <= 0 || e == math.MinInt64 {
		return 0, false
	}
	b %= m
	if b < 0 {
		b += m
	}
	if e < 0 {
		b, ok = smallInverse(b, m)
		if !ok {
			return 0, false
		}
		e = -e
	}
	times := func(x, y uint64) uint64 {
		high, low := bits.Mul64(x, y)
		_, rest := bits.Div64(high, low, uint64(m))
		return rest
	}
	power := uint64(1 % m)
	for square := uint64(b); e > 0; e >>= 1 {
		if e&1 == 1 {
			power = times(power, square)
		}
		square = times(square, square)
	}
	return object.Int(power), true
}

// smallInverse returns that of a residue modulo m, if it has one, by the extended algorithm of Euclid.
func smallInverse(a, m object.Int) (_ object.Int, ok bool) {
	// Each r is x times a, modulo m. No x is larger than m, so none overflows.
	r, nextR := m, a
	var x, nextX object.Int = 0, 1
	for nextR != 0 {
		quotient := r / nextR
		r, nextR = nextR, r-quotient*nextR
		x, nextX = nextX, x-quotient*nextX
	}
	if x < 0 {
		x += m
	}
	return x, r == 1
}

func powMod(ctx context.Context, base, exp, mod *big.Int) (*big.Int, error) {
	if mod.Sign() == 0 {
		return nil, errors.New("the modulus cannot be 0")
	}
	m := new(big.Int).Abs(mod)
	base.Mod(base, m)
	if exp.Sign() < 0 {
		inverse, err := object.Compute(ctx, float64(m.BitLen()), func() *big.Int { return new(big.Int).ModInverse(base, m) })
		if err != nil {
			return nil, err
		}
		if inverse == nil {
			return nil, errors.New("the base has no inverse for this modulus")
		}
		base = inverse
		exp.Neg(exp)
	}
	power := new(big.Int)
	if exp.BitLen() <= 2048 && m.BitLen() <= 2048 {
		power.Exp(base, exp, m)
	} else { // by steps that can be interrupted
		power.Mod(big.NewInt(1), m)
		for i := exp.BitLen() - 1; i >= 0; i-- {
			power.Mod(power.Mul(power, power), m)
			if exp.Bit(i) == 1 {
				power.Mod(power.Mul(power, base), m)
			}
			if err := context.Cause(ctx); err != nil {
				return nil, err
			}
		}
	}
	if mod.Sign() < 0 && power.Sign() != 0 {
		power.Add(power, mod)
	}
	return power, nil
}

func gcd(ctx context.Context, integers []integer) (divisor *big.Int, err error) {
	divisor = new(big.Int)
	for _, n := range integers {
		previous := divisor
		divisor, err = object.Compute(ctx, float64(min(n.BitLen(), previous.BitLen())), func() *big.Int { return new(big.Int).GCD(nil, nil, previous, n.Int) })
		if err != nil {
			return nil, err
		}
	}
	return divisor, nil
}

func lcm(ctx context.Context, integers []integer) (*big.Int, error) {
	multiple := big.NewInt(1)
	for _, n := range integers {
		if n.Sign() == 0 {
			return n.Int, nil
		}
		divisor, err := gcd(ctx, []integer{{multiple}, n})
		if err != nil {
			return nil, err
		}
		factor := new(big.Int).Quo(n.Int, divisor)
		if err := errors.Join(object.CheckIntBits(float64(multiple.BitLen()+factor.BitLen())), context.Cause(ctx)); err != nil {
			return nil, err
		}
		multiple.Mul(multiple, factor.Abs(factor))
	}
	return multiple, nil
}

func isqrt(ctx context.Context, n integer) (*big.Int, error) {
	if n.Sign() < 0 {
		return nil, errors.New("n must not be negative")
	}
	return object.Compute(ctx, float64(n.BitLen()), func() *big.Int { return new(big.Int).Sqrt(n.Int) })
}

func perm(ctx context.Context, n integer, k *integer) (*big.Int, error) {
	if k == nil {
		k = &n
	}
	if n.Sign() < 0 || k.Sign() < 0 {
		return nil, errors.New("the arguments must not be negative")
	}
	if k.Cmp(n.Int) > 0 {
		return new(big.Int), nil
	}
	// The bits are a little fewer than if all factors were their mean.
	count, _ := k.Float64()
	mean := new(big.Int).Sub(n.Int, new(big.Int).Rsh(k.Int, 1))
	size := count * object.Log2(mean.Add(mean, big.NewInt(1)))
	return object.Compute(ctx, size, func() *big.Int { return fallingFactorial(n.Int, k.Int64()) })
}

// fallingFactorial returns n (n − 1) … (n − k + 1). It multiplies halves, so that factors are of like size.
func fallingFactorial(n *big.Int, k int64) *big.Int {
	switch {
	case k == 0:
		return big.NewInt(1)
	case n.IsInt64():
		return new(big.Int).MulRange(n.Int64()-k+1, n.Int64())
	case k == 1:
		return new(big.Int).Set(n)
	}
	upper := fallingFactorial(n, k/2)
	return upper.Mul(upper, fallingFactorial(new(big.Int).Sub(n, big.NewInt(k/2)), k-k/2))
}

func comb(ctx context.Context, n, k integer) (*big.Int, error) {
	if rest := new(big.Int).Sub(n.Int, k.Int); rest.Sign() >= 0 && rest.Cmp(k.Int) < 0 {
		k.Int = rest
	}
	ordered, err := perm(ctx, n, &k)
	if err != nil || ordered.Sign() == 0 {
		return ordered, err
	}
	return object.Compute(ctx, float64(ordered.BitLen()), func() *big.Int { return ordered.Quo(ordered, new(big.Int).MulRange(1, k.Int64())) })
}
