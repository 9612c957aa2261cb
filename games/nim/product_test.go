package nim_test

import (
	"math/big"
	"math/rand/v2"
	"testing"

	"hypergame/games/internal/gametest"
	"hypergame/games/nim"
)

// a·b is the least number that is no a'·b + a·b' + a'·b' with a' < a and b' < b.
func TestProductFollowsItsDefinition(t *testing.T) {
	var want [40][40]int64
	for a := range want {
		for b := range want {
			var excluded [257]bool
			for i := range a * b {
				excluded[want[i/b][b]^want[a][i%b]^want[i/b][i%b]] = true
			}
			for excluded[want[a][b]] {
				want[a][b]++
			}
			if got := gametest.Must(nim.Product(t.Context(), big.NewInt(int64(a)), big.NewInt(int64(b)))); got.Int64() != want[a][b] {
				t.Fatalf("%d times %d is %d, not %v", a, b, want[a][b], got)
			}
		}
	}
}

// In the field of order 2^128, squaring 128 times changes nothing.
func TestLargeProductsFormAField(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	x := new(big.Int).Mul(big.NewInt(rng.Int64()), big.NewInt(rng.Int64()))
	power := x
	for n := 1; n <= 128; n++ {
		power = gametest.Must(nim.Product(t.Context(), power, power))
		if (power.Cmp(x) == 0) != (n == 128) {
			t.Fatalf("%v squared %d times is %v", x, n, power)
		}
	}
}
