package misere

import (
	"context"
	"math/big"
	"slices"
	"strings"
)

// A Genus is the nim value of a game g in normal play, with the misère nim values of
// g, g + *2, g + *2 + *2, … as exponents. The misère nim value is the mex of those of
// the options, but 1 where there are none.
type Genus struct {
	Normal    *big.Int
	Exponents []*big.Int // as few as can be, for the last two to alternate for ever
}

// String returns a symbol such as 4^146, or 12^{12,14} if an exponent is no digit.
func (g Genus) String() string {
	words := make([]string, len(g.Exponents))
	for i, n := range g.Exponents {
		words[i] = n.String()
	}
	if digits := strings.Join(words, ""); len(digits) == len(words) {
		return g.Normal.String() + "^" + digits
	}
	return g.Normal.String() + "^{" + strings.Join(words, ",") + "}"
}

// NimGenus returns the genus of a position of Nim, from the nim sum of its heaps and
// whether one of them is above 1.
func NimGenus(sum *big.Int, large bool) Genus {
	xor := func(n int64) *big.Int { return new(big.Int).Xor(sum, big.NewInt(n)) }
	if large {
		return Genus{sum, []*big.Int{xor(0), xor(2)}}
	}
	return Genus{sum, []*big.Int{xor(1), xor(2), xor(0)}}
}

// A genus is a [Genus] with small numbers.
type genus struct {
	normal    int
	exponents []int
}

// exponent returns the misère nim value of the game plus k copies of *2.
func (g *genus) exponent(k int) int {
	if n := len(g.exponents); k >= n {
		k = n - 2 + (k-n)%2
	}
	return g.exponents[k]
}

// Genus returns the genus of f. It visits each form that f leads to, short of positions of Nim.
func (c *Calculator) Genus(ctx context.Context, f *Form) (Genus, error) {
	g, err := c.genus(ctx, f)
	if err != nil {
		return Genus{}, err
	}
	result := Genus{Normal: big.NewInt(int64(g.normal))}
	for _, n := range g.exponents {
		result.Exponents = append(result.Exponents, big.NewInt(int64(n)))
	}
	return result, nil
}

func (c *Calculator) genus(ctx context.Context, f *Form) (*genus, error) {
	if f.genus != nil {
		return f.genus, nil
	}
	if sum, large, ok := f.nim(); ok {
		f.genus = &genus{normal: sum}
		for _, n := range NimGenus(big.NewInt(int64(sum)), large).Exponents {
			f.genus.exponents = append(f.genus.exponents, int(n.Int64()))
		}
		return f.genus, nil
	}
	var options []*genus
	for option := range c.options(f) {
		g, err := c.genus(ctx, option)
		if err != nil {
			return nil, err
		}
		options = append(options, g)
	}
	f.genus = genusOver(options)
	return f.genus, c.spend(ctx, len(options)*len(f.genus.exponents))
}

// genusOver returns the genus of a game from those of its options, of which it has some.
//
// Exponent k is the mex of the options' exponents k, and of the two values that a move in a copy
// of *2 gives. That move leaves 0 or *, so they are exponent k−1 and the same with its last bit
// changed. Once the options' exponents alternate, and the game's have repeated, they all do.
func genusOver(options []*genus) *genus {
	taken := make([]bool, len(options)+3)
	mex := func(value func(*genus) int, more ...int) int {
		clear(taken)
		for _, option := range options {
			taken[min(value(option), len(taken)-1)] = true
		}
		for _, n := range more {
			taken[min(n, len(taken)-1)] = true
		}
		return slices.Index(taken, false)
	}
	longest := 0
	for _, option := range options {
		longest = max(longest, len(option.exponents))
	}
	e := []int{mex(func(g *genus) int { return g.exponents[0] })}
	repeats := func() bool { return len(e) > 2 && e[len(e)-1] == e[len(e)-3] }
	for k := 1; k <= longest || !repeats(); k++ {
		e = append(e, mex(func(g *genus) int { return g.exponent(k) }, e[k-1], e[k-1]^1))
	}
	for repeats() {
		e = e[:len(e)-1]
	}
	return &genus{mex(func(g *genus) int { return g.normal }), e}
}
