package convenience

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"

	"go.starlark.net/starlark"
	"gonum.org/v1/gonum/mathext/prng"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell"
)

// A generator draws from the Mersenne Twister in the way CPython does, so that
// an experiment gives the same results in both. Notebooks depend on the stream:
// it must never change.
type generator struct {
	unhashable
	methods
	source *prng.MT19937
}

func (g *generator) Type() string   { return "random" }
func (g *generator) String() string { return "<random generator>" }

func newGenerator(_ context.Context, seed *big.Int) (*generator, error) {
	digits := seed.FillBytes(make([]byte, 4*max((seed.BitLen()+31)/32, 1)))
	var keys []uint32
	for word := range slices.Chunk(digits, 4) {
		keys = append(keys, binary.BigEndian.Uint32(word))
	}
	slices.Reverse(keys)
	g := &generator{source: prng.NewMT19937()}
	g.source.SeedFromKeys(keys)
	g.methods = methods{
		{Signature: "random()", Doc: "A float from 0 up to but without 1.", Impl: g.random},
		{Signature: "randint(a, b)", Doc: "An int from `a` to `b`, both included.", Impl: g.randint},
		{Signature: "randrange(start, stop=None, step=1)", Doc: "An item of the range with these arguments.", Impl: g.randrange},
		{Signature: "choice(items)", Doc: "One of the items.", Impl: g.choice},
		{Signature: "shuffle(items)", Doc: "Puts a list in a random order, in place.", Impl: g.shuffle},
		{Signature: "sample(items, k)", Doc: "A list of `k` of the items, drawn without replacement.", Impl: g.sample},
	}
	return g, nil
}

func (g *generator) random(context.Context) (float64, error) {
	high, low := uint64(g.source.Uint32()>>5), uint64(g.source.Uint32()>>6)
	return float64(high<<26|low) / (1 << 53), nil
}

// below draws from 0 to n-1, by drawing as many bits as n has until they fit.
func (g *generator) below(n *big.Int) *big.Int {
	words := make([]byte, 4*((n.BitLen()+31)/32))
	for draw := new(big.Int); ; {
		for end, left := len(words), n.BitLen(); left > 0; end, left = end-4, left-32 {
			binary.BigEndian.PutUint32(words[end-4:], g.source.Uint32()>>max(32-left, 0))
		}
		if draw.SetBytes(words).Cmp(n) < 0 {
			return draw
		}
	}
}

// index is below for an int.
func (g *generator) index(n int) int {
	size := bits.Len(uint(n))
	if size > 32 {
		return int(g.below(big.NewInt(int64(n))).Int64())
	}
	for {
		if i := int(g.source.Uint32() >> (32 - size)); i < n {
			return i
		}
	}
}

func (g *generator) randint(ctx context.Context, a, b starlark.Int) (starlark.Value, error) {
	one := starlark.MakeInt(1)
	return g.randrange(ctx, a, b.Add(one), one)
}

func (g *generator) randrange(_ context.Context, start starlark.Int, end starlark.Value, step starlark.Int) (starlark.Value, error) {
	zero := starlark.MakeInt(0)
	stop, ok := end.(starlark.Int)
	switch {
	case end == starlark.None:
		start, stop = zero, start
	case !ok:
		return nil, fmt.Errorf("stop: %w", cell.Want("an int", end))
	}
	if step.Sign() == 0 {
		return nil, errors.New("the step cannot be 0")
	}
	count := zero.Sub(start.Sub(stop).Div(step))
	if count.Sign() <= 0 {
		return nil, errors.New("the range is empty")
	}
	return start.Add(step.Mul(starlark.MakeBigInt(g.below(count.BigInt())))), nil
}

// A population is what can be drawn from. A range stays a range, however long.
type population struct{ starlark.Indexable }

func (p *population) Unpack(ctx context.Context, v starlark.Value) error {
	if text, ok := v.(starlark.String); ok {
		points, _ := text.Attr("codepoints")
		v, _ = points.(*starlark.Builtin).CallInternal(nil, nil, nil)
	}
	var ok bool
	if p.Indexable, ok = v.(starlark.Indexable); ok {
		return nil
	}
	items, err := cell.Collect(ctx, v)
	p.Indexable = starlark.Tuple(items)
	return err
}

func (g *generator) choice(_ context.Context, items population) (starlark.Value, error) {
	if items.Len() == 0 {
		return nil, cell.Errorf("IndexError", "there are no items to choose from")
	}
	return items.Index(g.index(items.Len())), nil
}

func (g *generator) shuffle(ctx context.Context, items *starlark.List) error {
	cell.From(ctx).WillChange(items)
	meter := job.Start(ctx, "shuffling", "items")
	for i := items.Len() - 1; i > 0; i-- {
		j := g.index(i + 1)
		a, b := items.Index(i), items.Index(j)
		if err := cmp.Or(items.SetIndex(i, b), items.SetIndex(j, a), meter.Add(1)); err != nil {
			return err
		}
	}
	return nil
}

func (g *generator) sample(ctx context.Context, items population, k int) ([]starlark.Value, error) {
	n := items.Len()
	if k < 0 || k > n {
		return nil, fmt.Errorf("k must be from 0 to the number of items, %d", n)
	}
	if err := job.Reserve(ctx, k, 80); err != nil {
		return nil, err
	}
	// CPython draws from a shrinking pool if that takes less memory than a set of
	// the indices drawn, and otherwise draws again at a repeat.
	setSize := 21.0
	if k > 5 {
		setSize += math.Pow(4, math.Ceil(math.Log(3*float64(k))/math.Log(4)))
	}
	pooled := float64(n) <= setSize
	moved := map[int]int{} // what now stands at an index that has been drawn
	at := func(i int) int {
		if j, ok := moved[i]; ok {
			return j
		}
		return i
	}
	meter := job.Start(ctx, "sampling", "items")
	drawn := make([]starlark.Value, 0, k)
	for len(drawn) < k {
		if pooled {
			n--
			i := g.index(n + 1)
			drawn, moved[i] = append(drawn, items.Index(at(i))), at(n)
		} else if i := g.index(n); at(i) == i {
			drawn, moved[i] = append(drawn, items.Index(i)), -1
		}
		if err := meter.Add(1); err != nil {
			return nil, err
		}
	}
	return drawn, nil
}
