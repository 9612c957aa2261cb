package stdlib

import (
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"sort"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext/prng"

	"hypergame/games/job"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
)

// A generator draws from the Mersenne Twister in the way CPython does, so that
// an experiment gives the same results in both. Notebooks depend on the stream:
// it must never change.
type generator struct {
	bind.Members
	source  *prng.MT19937
	spare   *float64 // the second of a pair from gauss
	refusal error    // from a [SeedGuard], until it has a seed

	watch    *DrawWatch
	seededIn int // the watched call in which it was last given a seed, or 0
}

var generatorType = object.NewType("random.Random")

func (*generator) Type() *object.Type { return generatorType }

func (g *generator) String() string { return "<random generator>" }

func randomPrimitives(ctx context.Context) bind.Members {
	return append(newGenerator(ctx, nil).Members, bind.Builtin{Signature: "Random(seed=None)", Doc: "A generator of its own.", Impl: seeded})
}

var randomBuiltin = bind.Builtin{
	Signature: "random(seed=0)",
	Doc: "A generator with the methods of Python's `random.Random(seed)`, such as `randint`, `choice`, `shuffle` and `sample`. " +
		"For an int seed they give what those of Python 3.14 give, and always will.",
	Example: "r = random(1)\n[r.randint(1, 6) for _ in range(5)]\n# => [2, 5, 1, 3, 1]",
	Impl:    seeded,
}

func seeded(ctx context.Context, seed *big.Int) (*generator, error) {
	g := newGenerator(ctx, seed)
	if seed == nil {
		g.refusal = guardOf(ctx).refusal
	}
	return g, nil
}

// seed starts the stream again: for nil, at a place that differs from run to run.
func (g *generator) seed(seed *big.Int) {
	g.seededIn = g.watch.call
	if seed == nil {
		g.seededIn = 0
		seed = big.NewInt(rand.Int64())
	}
	digits := seed.FillBytes(make([]byte, 4*max((seed.BitLen()+31)/32, 1)))
	var keys []uint32
	for word := range slices.Chunk(digits, 4) {
		keys = append(keys, binary.BigEndian.Uint32(word))
	}
	slices.Reverse(keys)
	g.source.SeedFromKeys(keys)
	g.spare = nil
}

// draw returns the next word of the stream.
func (g *generator) draw() uint32 {
	if g.seededIn != g.watch.call {
		g.watch.drew = true
	}
	return g.source.Uint32()
}

func newGenerator(ctx context.Context, seed *big.Int) *generator {
	g := &generator{source: prng.NewMT19937(), watch: object.Local[DrawWatch](object.From(ctx))}
	g.seed(seed)
	g.Members = bind.Members{
		{Signature: "seed(a=None)", Doc: "Starts again from an int.", Impl: g.reseed},
		{Signature: "getrandbits(k)", Doc: "An int of `k` random bits.", Impl: g.getrandbits},
		{Signature: "uniform(a, b)", Doc: "A float from `a` to `b`.", Impl: func(_ context.Context, a, b float64) (float64, error) { return a + float64((b-a)*g.float()), nil }},
		{Signature: "expovariate(lambd=1.0)", Doc: "An exponential variate with this rate.", Impl: func(_ context.Context, rate float64) (float64, error) { return -math.Log(1-g.float()) / rate, nil }},
		{Signature: "gauss(mu=0.0, sigma=1.0)", Doc: "A normal variate.", Impl: g.gauss},
		{Signature: "choices(items, weights=None, *, k=1)", Doc: "A list of `k` of the items, drawn with replacement.", Impl: g.choices},
		{Signature: "random()", Doc: "A float from 0 up to but without 1.", Impl: func(context.Context) (float64, error) { return g.float(), nil }},
		{Signature: "randint(a, b)", Doc: "An int from `a` to `b`, both included.", Impl: g.randint},
		{Signature: "randrange(start, stop=None, step=1)", Doc: "An item of the range with these arguments.", Impl: g.randrange},
		{Signature: "choice(items)", Doc: "One of the items.", Impl: g.choice},
		{Signature: "shuffle(items)", Doc: "Puts a list in a random order, in place.", Impl: g.shuffle},
		{Signature: "sample(items, k)", Doc: "A list of `k` of the items, drawn without replacement.", Impl: g.sample},
	}
	return g
}

func (g *generator) float() float64 {
	high, low := uint64(g.draw()>>5), uint64(g.draw()>>6)
	return float64(high<<26|low) / (1 << 53)
}

func (g *generator) bits(n int) *big.Int {
	words := make([]byte, 4*((n+31)/32))
	for end := len(words); n > 0; end, n = end-4, n-32 {
		binary.BigEndian.PutUint32(words[end-4:], g.draw()>>max(32-n, 0))
	}
	return new(big.Int).SetBytes(words)
}

func (g *generator) getrandbits(_ context.Context, k int) (*big.Int, error) {
	if k < 0 || k > object.MaxIntBits {
		return nil, cmp.Or(object.CheckIntBits(float64(k)), errors.New("k must not be negative"))
	}
	return g.bits(k), nil
}

// below draws from 0 to n-1, by drawing as many bits as n has until they fit.
func (g *generator) below(n *big.Int) *big.Int {
	for {
		if draw := g.bits(n.BitLen()); draw.Cmp(n) < 0 {
			return draw
		}
	}
}

// gauss is the method of Box and Muller.
func (g *generator) gauss(_ context.Context, mu, sigma float64) (float64, error) {
	z := g.spare
	if g.spare = nil; z == nil {
		angle, radius := 2*math.Pi*g.float(), math.Sqrt(-2*math.Log(1-g.float()))
		z, g.spare = new(math.Cos(angle)*radius), new(math.Sin(angle)*radius)
	}
	return mu + float64(*z*sigma), nil
}

func (g *generator) choices(ctx context.Context, items population, weights *[]float64, k int) ([]object.Value, error) {
	n := items.Len()
	pick := func() int { return int(g.float() * float64(n)) }
	if n == 0 {
		return nil, object.Errorf("IndexError", "there are no items to choose from")
	}
	if weights != nil {
		sums := *weights
		if floats.CumSum(sums, sums); len(sums) != n || !(sums[n-1] > 0) || !object.IsFinite(sums[n-1]) {
			return nil, errors.New("want a weight for each item, with a sum above 0")
		}
		pick = func() int {
			x := g.float() * sums[n-1]
			return sort.Search(n-1, func(i int) bool { return sums[i] > x })
		}
	}
	if err := job.Reserve(ctx, k, 32); err != nil {
		return nil, err
	}
	drawn := make([]object.Value, max(k, 0))
	for i := 0; i < k && ctx.Err() == nil; i++ {
		drawn[i] = items.Index(pick())
	}
	return drawn, context.Cause(ctx)
}

// index is below for an int.
func (g *generator) index(n int) int {
	size := bits.Len(uint(n))
	if size > 32 {
		return int(g.below(big.NewInt(int64(n))).Int64())
	}
	for {
		if i := int(g.draw() >> (32 - size)); i < n {
			return i
		}
	}
}

func (g *generator) randint(ctx context.Context, a, b *big.Int) (*big.Int, error) {
	one := big.NewInt(1)
	return g.randrange(ctx, a, object.MakeBigInt(b.Add(b, one)), one)
}

func (g *generator) randrange(_ context.Context, start *big.Int, end object.Value, step *big.Int) (*big.Int, error) {
	stop := object.ToBig(end)
	switch {
	case end == object.None:
		start, stop = new(big.Int), start
	case stop == nil:
		return nil, fmt.Errorf("stop: %w", object.Want("an int", end))
	}
	if step.Sign() == 0 {
		return nil, errors.New("the step cannot be 0")
	}
	count := object.Floor(new(big.Rat).SetFrac(new(big.Int).Sub(start, stop), step))
	count.Neg(count)
	if count.Sign() <= 0 {
		return nil, errors.New("the range is empty")
	}
	offset := new(big.Int).Mul(step, g.below(count))
	return offset.Add(start, offset), nil
}

// A population is what can be drawn from. A range stays a range, however long.
type population struct{ object.Sequence }

func (p *population) Unpack(ctx context.Context, v object.Value) error {
	var ok bool
	if p.Sequence, ok = v.(object.Sequence); ok && !is[object.String](v) {
		return nil
	}
	items, err := object.From(ctx).Collect(v)
	p.Sequence = object.Tuple(items)
	return err
}

func (g *generator) choice(_ context.Context, items population) (object.Value, error) {
	if items.Len() == 0 {
		return nil, object.Errorf("IndexError", "there are no items to choose from")
	}
	return items.Index(g.index(items.Len())), nil
}

func (g *generator) shuffle(ctx context.Context, items *object.List) error {
	items.Changing()
	meter := job.Start(ctx, "shuffling", "items")
	for i := items.Len() - 1; i > 0; i-- {
		j := g.index(i + 1)
		items.Items[i], items.Items[j] = items.Items[j], items.Items[i]
		if err := meter.Add(1); err != nil {
			return err
		}
	}
	return nil
}

func (g *generator) sample(ctx context.Context, items population, k int) ([]object.Value, error) {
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
	drawn := make([]object.Value, 0, k)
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
