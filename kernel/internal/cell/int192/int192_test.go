package int192

import (
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestArithmeticAgreesWithBigInts(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 9))
	draw := func() Int {
		return Int{random.Uint64(), random.Uint64(), random.Uint64()}.ShiftRight(2 + random.UintN(190))
	}
	for range 5000 {
		a, b := draw(), draw()
		x, y := a.Big(), b.Big()
		check := func(operation string, got Int, want *big.Int) {
			if got.Big().Cmp(want) != 0 {
				t.Fatalf("%v %s %v: got %v, want %v", x, operation, y, got.Big(), want)
			}
		}
		check("+", a.Add(b, 0), new(big.Int).Add(x, y))
		check("-", a.Sub(b), new(big.Int).Sub(x, y))
		check("&", a.And(b), new(big.Int).And(x, y))
		check("|", a.Or(b), new(big.Int).Or(x, y))
		check("^", a.Xor(b), new(big.Int).Xor(x, y))
		check("negated, beside", a.Neg(), new(big.Int).Neg(x))
		check(">> 70, beside", a.ShiftRight(70), new(big.Int).Rsh(x, 70))
		if a.Compare(b) != x.Cmp(y) || a.BitLength() != x.BitLen() {
			t.Fatalf("%v and %v are measured wrongly", x, y)
		}
		if product, ok := a.Mul(b); ok || x.BitLen()+y.BitLen() <= MaxBits {
			check("*", product, new(big.Int).Mul(x, y))
		}
		if quotient, rest, ok := a.DivMod(b); ok || y.Sign() > 0 && y.IsUint64() {
			wantQuotient, wantRest := new(big.Int).DivMod(x, y, new(big.Int))
			check("//", quotient, wantQuotient)
			check("%", rest, wantRest)
		}
	}
}
