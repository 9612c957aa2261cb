package stdlib

import (
	"cmp"
	"context"
	"crypto/sha512"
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
// it must never change. Its rarer distributions are in python/random.py.
type generator struct {
	bind.Members
	methods map[string]object.Value // those of Members that have been asked for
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
	return append(newGenerator(ctx, nil).Members, maker(generatorType, impure("Random(x=None)", "A generator of its own.", "", seeded)))
}

var randomBuiltin = bind.Builtin{
	Signature: "random(seed=0)",
	Doc: "A generator with the methods of Python's `random.Random(seed)`, such as `randint`, `choice`, `shuffle` and `sample`. " +
		"For a seed they give what those of Python 3.14 give, and always will.",
	Example: "r = random(1)\n[r.randint(1, 6) for _ in range(5)]\n# => [2, 5, 1, 3, 1]",
	Impl:    seeded,
}

// A seedValue is an int, or what CPython makes one of. It has none for None.
type seedValue struct{ *big.Int }

// Unpack implements [bind.Unpacker].
func (s *seedValue) Unpack(ctx context.Context, v object.Value) error {
	fromText := func(text string) *big.Int {
		digest := sha512.Sum512([]byte(text))
		return new(big.Int).SetBytes(append([]byte(text), digest[:]...))
	}
	switch x := object.BoolAsInt(object.Unwrap(v)).(type) {
	case object.Int, *object.BigInt:
		s.Int = object.ToBig(x)
	case object.Float:
		hash, _ := object.From(ctx).Hash(x) // it cannot fail
		s.Int = new(big.Int).SetUint64(uint64(hash))
	case object.String:
		s.Int = fromText(string(x))
	case object.Bytes:
		s.Int = fromText(string(x))
	default:
		if v != object.None {
			return object.Want("an int, a float, a string or bytes", v)
		}
	}
	return nil
}

func seeded(ctx context.Context, seed seedValue) (*generator, error) {
	g := newGenerator(ctx, seed.Int)
	if seed.Int == nil {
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
	g := &generator{methods: map[string]object.Value{}, source: prng.NewMT19937(), watch: object.Local[DrawWatch](object.From(ctx))}
	g.seed(seed)
	g.Members = bind.Members{
		{Signature: "seed(a=None)", Doc: "Starts again from an int, a float or a string.", Impl: g.reseed},
		{Signature: "getstate()", Doc: "The place in the stream, for `setstate`.", Impl: g.getstate},
		{Signature: "setstate(state)", Doc: "Goes to a place that `getstate` gave.", Impl: g.setstate},
		{Signature: "getrandbits(k)", Doc: "An int of `k` random bits.", Impl: unary(g.getrandbits)},
		{Signature: "gauss(mu=0.0, sigma=1.0)", Doc: "A normal variate.", Impl: bind.Direct(g.gauss)},
		{Signature: "choices(population, weights=None, *, cum_weights=None, k=1)", Doc: "A list of `k` items, drawn with replacement.", Impl: g.choices},
		{Signature: "random()", Doc: "A float from 0 up to but without 1.",
			Impl: bind.Direct(func(t *object.Thread, _ bind.Args) (object.Value, error) {
				return t.Float(object.Float(g.float())), nil
			})},
		{Signature: "randint(a, b)", Doc: "An int from `a` to `b`, both included.", Impl: bind.Direct(g.randint)},
		{Signature: "randrange(start, stop=None, step=1)", Doc: "An item of the range with these arguments.", Impl: bind.Direct(g.randrange)},
		{Signature: "choice(seq)", Doc: "One of the items.", Impl: unary(g.choice)},
		{Signature: "shuffle(x)", Doc: "Puts a list in a random order, in place.", Impl: g.shuffle},
		{Signature: "sample(population, k, *, counts=None)", Doc: "A list of `k` items, drawn without replacement.", Impl: g.sample},
	}
	return g
}

// stateVersion is the first item of a state, as in CPython.
const stateVersion = 3

func (g *generator) getstate(context.Context) (object.Tuple, error) {
	data, err := g.source.MarshalBinary()
	var words object.Tuple
	for word := range slices.Chunk(data, 4) {
		words = append(words, object.Int(binary.BigEndian.Uint32(word)))
	}
	state := object.Tuple{object.Int(stateVersion), words, object.None}
	if g.spare != nil {
		state[2] = object.Float(*g.spare)
	}
	return state, err
}

func (g *generator) setstate(ctx context.Context, state object.Tuple) error {
	const size = 624 // words, after which comes an index
	errState := errors.New("want a state that getstate gave")
	if len(state) != 3 || state[0] != object.Int(stateVersion) {
		return errState
	}
	words, errWords := bind.Unpack[[]uint64](ctx, state[1])
	spare, errSpare := bind.Unpack[*float64](ctx, state[2])
	if errWords != nil || errSpare != nil || len(words) != size+1 || words[size] > size || slices.Max(words[:size]) == 0 {
		return errState
	}
	var data []byte
	for _, word := range words {
		data = binary.BigEndian.AppendUint32(data, uint32(word))
	}
	g.spare = spare
	g.seededIn = g.watch.call
	return g.source.UnmarshalBinary(data)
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

func (g *generator) getrandbits(t *object.Thread, count object.Value) (object.Value, error) {
	k, err := toShortInt(t, count)
	switch {
	case err != nil || k < 0 || k > object.MaxIntBits:
		return nil, cmp.Or(err, object.CheckIntBits(float64(k)), errors.New("k must not be negative"))
	case 0 < k && k <= 32:
		return t.Int(object.Int(g.draw() >> (32 - k))), nil
	}
	return object.MakeBigInt(g.bits(k)), nil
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
func (g *generator) gauss(t *object.Thread, args bind.Args) (object.Value, error) {
	mu, errMu := object.ToFloat(t.Context(), args.At(0))
	sigma, errSigma := object.ToFloat(t.Context(), args.At(1))
	if err := cmp.Or(errMu, errSigma); err != nil {
		return nil, err
	}
	z := g.spare
	g.spare = nil
	if z == nil {
		angle := 2 * math.Pi * g.float()
		radius := math.Sqrt(-2 * object.Log(1-g.float(), 0))
		z = new(object.Cos(angle) * radius)
		g.spare = new(object.Sin(angle) * radius)
	}
	return t.Float(object.Float(mu + float64(*z*sigma))), nil // the conversion keeps it from being fused
}

var errNoItems = object.Errorf("IndexError", "there are no items to choose from")

func (g *generator) choices(ctx context.Context, items population, weights, cumulative *[]realNumber, k shortInt) ([]object.Value, error) {
	pick := func() int { return int(g.float() * float64(items.size)) }
	if weights != nil && cumulative != nil {
		return nil, object.Errorf("TypeError", "give weights or cum_weights, but not both")
	}
	if items.size == 0 && k > 0 {
		return nil, errNoItems
	}
	if given := cmp.Or(weights, cumulative); given != nil {
		var sums []float64
		for _, x := range *given {
			sums = append(sums, float64(x))
		}
		if weights != nil {
			floats.CumSum(sums, sums)
		}
		last := items.size - 1
		if len(sums) != items.size || last < 0 || !(sums[last] > 0) || !object.IsFinite(sums[last]) {
			return nil, errors.New("want a weight for each item, with a sum above 0")
		}
		pick = func() int {
			x := g.float() * sums[last]
			return sort.Search(last, func(i int) bool { return sums[i] > x })
		}
	}
	return items.take(ctx, max(int(k), 0), pick)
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

func (g *generator) randint(t *object.Thread, args bind.Args) (object.Value, error) {
	stop, err := t.AsIndex(args.At(1))
	if err == nil {
		stop, err = t.Binary(object.Add, stop, object.Int(1))
	}
	if err != nil {
		return nil, err
	}
	return g.inRange(t, args.At(0), stop, object.Int(1))
}

func (g *generator) randrange(t *object.Thread, args bind.Args) (object.Value, error) {
	start := args.At(0)
	stop := args.At(1)
	step := args.At(2)
	if stop == object.None && step != object.Int(1) {
		return nil, object.Errorf("TypeError", "a step needs a stop")
	}
	if stop == object.None {
		start, stop = object.Int(0), start
	}
	return g.inRange(t, start, stop, step)
}

func (g *generator) inRange(t *object.Thread, from, to, by object.Value) (object.Value, error) {
	a, aIsSmall := small(from)
	b, bIsSmall := small(to)
	if aIsSmall && bIsSmall && a < b && by == object.Int(1) {
		return object.MakeInt(a + int64(g.index(int(b-a)))), nil
	}
	var start, stop, step integer
	if err := cmp.Or(start.Unpack(t.Context(), from), stop.Unpack(t.Context(), to), step.Unpack(t.Context(), by)); err != nil {
		return nil, err
	}
	if step.Sign() == 0 {
		return nil, errors.New("the step cannot be 0")
	}
	count := ceiling(new(big.Rat).SetFrac(new(big.Int).Sub(stop.Int, start.Int), step.Int))
	if count.Sign() <= 0 {
		return nil, errors.New("the range is empty")
	}
	offset := new(big.Int).Mul(step.Int, g.below(count))
	return object.MakeBigInt(offset.Add(start.Int, offset)), nil
}

// A population is what can be drawn from: anything with a length that can be indexed.
type population struct {
	items object.Value
	size  int
}

// Unpack implements [bind.Unpacker].
func (p *population) Unpack(ctx context.Context, v object.Value) (err error) {
	*p, err = newPopulation(object.From(ctx), v)
	return err
}

func newPopulation(t *object.Thread, v object.Value) (population, error) {
	switch v.(type) {
	case *object.Set, *object.View, object.Iterator:
		return population{}, object.Errorf("TypeError", "want a sequence, got %s: write list(xs) or sorted(xs)", v.Type())
	}
	size, err := t.Len(v)
	return population{v, size}, err
}

// take returns the k items at the indices that a function gives.
func (p population) take(ctx context.Context, k int, pick func() int) (drawn []object.Value, err error) {
	t := object.From(ctx)
	if err := t.Reserve(k, 80); err != nil {
		return nil, err
	}
	drawn = make([]object.Value, k)
	for i := range drawn {
		drawn[i], err = t.Index(p.items, object.MakeInt(pick()))
		if err := cmp.Or(err, t.Poll()); err != nil {
			return nil, err
		}
	}
	return drawn, nil
}

func (g *generator) choice(t *object.Thread, items object.Value) (object.Value, error) {
	p, err := newPopulation(t, items)
	if err != nil {
		return nil, err
	}
	if p.size == 0 {
		return nil, errNoItems
	}
	i := object.Int(g.index(p.size))
	if item := t.Item(items, i); item != nil {
		return item, nil
	}
	return t.Index(items, t.Int(i))
}

func (g *generator) shuffle(ctx context.Context, x object.Value) error {
	if instance, ok := x.(*object.Instance); ok {
		return g.shuffleByIndex(object.From(ctx), instance)
	}
	items, ok := x.(*object.List)
	if !ok {
		return fmt.Errorf("x: %w", object.Want("a list", x))
	}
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

// shuffleByIndex does x[i], x[j] = x[j], x[i] for each swap, as CPython does.
func (g *generator) shuffleByIndex(t *object.Thread, x *object.Instance) error {
	n, err := t.Len(x)
	if err != nil {
		return err
	}
	for i := n - 1; i > 0; i-- {
		if err := swapItems(t, x, object.MakeInt(i), object.MakeInt(g.index(i+1))); err != nil {
			return err
		}
	}
	return nil
}

func swapItems(t *object.Thread, x, i, j object.Value) error {
	second, err := t.Index(x, j)
	if err != nil {
		return err
	}
	first, err := t.Index(x, i)
	if err != nil {
		return err
	}
	if err := t.SetIndex(x, i, second); err != nil {
		return err
	}
	return t.SetIndex(x, j, first)
}

func (g *generator) sample(ctx context.Context, items population, k shortInt, counts *[]shortInt) ([]object.Value, error) {
	if is[*object.Dict](items.items) {
		return nil, object.Errorf("TypeError", "want a sequence, got a dict: write list(d)")
	}
	n := items.size
	var ends []int // of the copies of each item
	if counts != nil {
		n = 0
		for _, count := range *counts {
			n += int(count)
			ends = append(ends, n)
		}
		if len(ends) != items.size || !slices.IsSorted(append([]int{0}, ends...)) {
			return nil, errors.New("want a count for each item, none of them negative")
		}
	}
	if k < 0 || int(k) > n {
		return nil, fmt.Errorf("k must be from 0 to the number of items, %d", n)
	}
	next := g.distinctIndices(n, int(k))
	if counts == nil {
		return items.take(ctx, int(k), next)
	}
	return items.take(ctx, int(k), func() int { return sort.SearchInts(ends, next()+1) })
}

// distinctIndices returns a function that draws k different ints below n, one at a time.
// CPython draws from a shrinking pool if that takes less memory than a set of the indices
// drawn, and otherwise draws again at a repeat.
func (g *generator) distinctIndices(n, k int) func() int {
	setSize := 21.0
	if k > 5 {
		setSize += math.Pow(4, math.Ceil(math.Log(3*float64(k))/math.Log(4)))
	}
	moved := map[int]int{} // what now stands at an index that has been drawn
	at := func(i int) int {
		if j, ok := moved[i]; ok {
			return j
		}
		return i
	}
	if float64(n) <= setSize {
		return func() int {
			i := g.index(n)
			drawn := at(i)
			n--
			moved[i] = at(n)
			return drawn
		}
	}
	return func() int {
		for {
			if i := g.index(n); at(i) == i {
				moved[i] = -1
				return i
			}
		}
	}
}
