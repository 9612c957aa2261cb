package payoff

import (
	"cmp"
	"context"
	"math"
	"math/big"
	"strconv"

	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/internal/packed"
)

// A Number is a float or a fraction. A float stands for exactly the number that it is,
// so 0.1 is not a tenth.
type Number struct {
	float float64  // the nearest
	rat   *big.Rat // nil for a float
}

var zero = Int(0)

// Int returns n as a number.
func Int(n int64) Number { return Number{float64(n), new(big.Rat).SetInt64(n)} }

// Float returns x as a number.
func Float(x float64) Number { return Number{float: x} }

// Fraction returns q as a number, and keeps it.
func Fraction(q *big.Rat) Number {
	nearest, _ := q.Float64()
	return Number{nearest, q}
}

// IsFloat reports whether x is a float.
func (x Number) IsFloat() bool { return x.rat == nil }

// Float returns the nearest float, which may be infinite.
func (x Number) Float() float64 { return x.float }

// Rat returns x exactly, or nil if it is NaN or infinite. The result must not be changed.
func (x Number) Rat() *big.Rat {
	if x.IsFloat() {
		return new(big.Rat).SetFloat64(x.float)
	}
	return x.rat
}

// Sign returns -1, 0 or 1.
func (x Number) Sign() int {
	if x.IsFloat() {
		return cmp.Compare(x.float, 0)
	}
	return x.rat.Sign()
}

// Cmp compares two finite numbers exactly.
func (x Number) Cmp(y Number) int {
	if x.float != y.float || x.rat == y.rat {
		return cmp.Compare(x.float, y.float)
	}
	return x.Rat().Cmp(y.Rat())
}

// String returns a text such as "3", "1/6" or "0.25".
func (x Number) String() string {
	if x.IsFloat() {
		return strconv.FormatFloat(x.float, 'g', -1, 64)
	}
	return x.rat.RatString()
}

func (x Number) isFinite() bool { return !x.IsFloat() || math.Abs(x.float) <= math.MaxFloat64 }

func (x Number) negative() Number {
	if x.IsFloat() {
		return Float(-x.float)
	}
	return Number{-x.float, new(big.Rat).Neg(x.rat)}
}

// enclosure returns the narrowest interval of floats that holds x.
func (x Number) enclosure() interval {
	const exactInts = 1 << 53
	bounds := interval{x.float, x.float}
	if x.IsFloat() || math.IsInf(x.float, 0) || x.rat.IsInt() && math.Abs(x.float) < exactInts {
		return bounds
	}
	switch x.rat.Cmp(Float(x.float).Rat()) {
	case -1:
		bounds.low = math.Nextafter(x.float, math.Inf(-1))
	case 1:
		bounds.high = math.Nextafter(x.float, math.Inf(1))
	}
	return bounds
}

// AppendCode appends x as the code of a position: an int as itself, a float as a tuple
// of its bits, and any other fraction as a pair of ints.
func (x Number) AppendCode(code []byte) []byte {
	switch {
	case x.IsFloat():
		return packed.AppendInt(packed.AppendHead(code, packed.Tuple, 1), int64(math.Float64bits(x.float)))
	case x.rat.IsInt():
		return append(code, graph.BigInt(x.rat.Num()).Code()...)
	}
	return append(code, graph.Tuple(graph.BigInt(x.rat.Num()), graph.BigInt(x.rat.Denom())).Code()...)
}

// decodeNumber is the inverse of [Number.AppendCode].
func decodeNumber(p graph.Position) Number {
	items, isTuple := p.Items()
	if !isTuple {
		items = []graph.Position{p, graph.Int(1)}
	}
	numerator, _ := items[0].BigInt()
	if len(items) == 1 {
		return Float(math.Float64frombits(uint64(numerator.Int64())))
	}
	denominator, _ := items[1].BigInt()
	return Fraction(new(big.Rat).SetFrac(numerator, denominator))
}

// An indexList holds indices in a byte each for as long as they fit. Most games have few
// different amounts, and very many moves.
type indexList struct {
	narrow []uint8
	wide   []uint32 // nil until an index has not fitted
}

func (l *indexList) len() int { return len(l.narrow) + len(l.wide) }

func (l *indexList) at(i int) uint32 {
	if l.wide != nil {
		return l.wide[i]
	}
	return uint32(l.narrow[i])
}

// add appends some indices, all of which are below a bound.
func (l *indexList) add(ctx context.Context, indices []uint32, bound int) (err error) {
	if bound <= math.MaxUint8+1 {
		if l.narrow, err = job.Grow(ctx, l.narrow, len(indices)); err != nil {
			return err
		}
		for _, index := range indices {
			l.narrow = append(l.narrow, uint8(index))
		}
		return nil
	}
	if l.wide, err = job.Grow(ctx, l.wide, len(l.narrow)+len(indices)); err != nil {
		return err
	}
	for _, index := range l.narrow {
		l.wide = append(l.wide, uint32(index))
	}
	l.narrow = nil
	l.wide = append(l.wide, indices...)
	return nil
}
