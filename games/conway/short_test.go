package conway

import (
	"context"
	"math/big"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"testing"

	"hypergame/games/graph"
)

var ctx = context.Background()

// rounds returns how many random cases to try: fewer under the race detector,
// which slows them tenfold and learns nothing from them.
func rounds(n int) int {
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return n/10 + 1
	}
	return n
}

func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

func atomOf(x string, ups, star int64) *Value {
	r, _ := new(big.Rat).SetString(x)
	return must(Atom(r, big.NewInt(ups), big.NewInt(star)))
}

// A form is a game that ends, as written. A referee plays forms out by the
// definitions alone.
type form struct{ options [2][]*form }

type referee struct {
	order map[[2]*form]bool
	sums  map[[2]*form]*form
	forms map[*Value]*form
}

func newReferee() *referee {
	return &referee{map[[2]*form]bool{}, map[[2]*form]*form{}, map[*Value]*form{}}
}

// atLeast reports whether Right, moving first in g - h, has no winning move.
func (r *referee) atLeast(g, h *form) bool {
	holds, ok := r.order[[2]*form{g, h}]
	if !ok {
		holds = true
		for _, gr := range g.options[right] {
			holds = holds && !r.atLeast(h, gr)
		}
		for _, hl := range h.options[left] {
			holds = holds && !r.atLeast(hl, g)
		}
		r.order[[2]*form{g, h}] = holds
	}
	return holds
}

func (r *referee) equal(g, h *form) bool { return r.atLeast(g, h) && r.atLeast(h, g) }

func (r *referee) add(g, h *form) *form {
	sum, ok := r.sums[[2]*form{g, h}]
	if !ok {
		sum = new(form)
		for player := range sum.options {
			for _, option := range g.options[player] {
				sum.options[player] = append(sum.options[player], r.add(option, h))
			}
			for _, option := range h.options[player] {
				sum.options[player] = append(sum.options[player], r.add(g, option))
			}
		}
		r.sums[[2]*form{g, h}] = sum
	}
	return sum
}

func (r *referee) form(v *Value) *form {
	if r.forms[v] == nil {
		g := new(form)
		for player := range g.options {
			for _, option := range must(v.Options(ctx, graph.Player(player))) {
				g.options[player] = append(g.options[player], r.form(option))
			}
		}
		r.forms[v] = g
	}
	return r.forms[v]
}

// isCanonical reports whether no option of g is dominated or reversible.
func (r *referee) isCanonical(g *form) bool {
	for player, list := range g.options {
		prefers := func(a, b *form) bool { return r.atLeast([]*form{a, b}[player], []*form{b, a}[player]) }
		for i, option := range list {
			for j, rival := range list {
				if i != j && prefers(rival, option) {
					return false
				}
			}
			for _, reply := range option.options[1-player] {
				if prefers(g, reply) {
					return false
				}
			}
		}
	}
	return true
}

func someAtoms() (atoms []*Value) {
	for _, x := range []string{"0", "0", "0", "1", "-1", "2", "-3", "1/2", "-3/4"} {
		for _, rest := range [][2]int64{{0, 0}, {0, 0}, {0, 1}, {0, 2}, {1, 0}, {-1, 1}, {1, 1}, {-2, 3}} {
			atoms = append(atoms, atomOf(x, rest[0], rest[1]))
		}
	}
	return atoms
}

// randomOptions draws up to three options a side, each at most so deep.
func randomOptions(rng *rand.Rand, c *Calculator, atoms []*Value, depth int) (o options) {
	for player := range o {
		for range (rng.IntN(9)+3)/4 + rng.IntN(8)/7 {
			o[player] = append(o[player], randomValue(rng, c, atoms, rng.IntN(depth+1)))
		}
	}
	return o
}

func randomValue(rng *rand.Rand, c *Calculator, atoms []*Value, depth int) *Value {
	if depth == 0 {
		return atoms[rng.IntN(len(atoms))]
	}
	for try := 0; ; try++ { // most forms are numbers, which show little
		o := randomOptions(rng, c, atoms, depth-1)
		if v := must(c.Make(ctx, o[left], o[right])); v.atom == nil || try == 3 {
			return v
		}
	}
}

// palettes are the atoms that random games are built from: mixed, only
// infinitesimal, and with nimbers and ups too large to be treated move by move.
func palettes() [][]*Value {
	large := []*Value{zero, zero, Integer(1), Integer(-1), atomOf("0", 0, 1), atomOf("0", 18, 0), atomOf("0", -19, 1)}
	for star := int64(smallAtom + 1); star < smallAtom+5; star++ {
		large = append(large, atomOf("0", 0, star), atomOf("0", 1, star), atomOf("0", -1, star), atomOf("1", 0, star))
	}
	return [][]*Value{someAtoms(), someAtoms()[:8], large}
}

func TestMakeGivesTheCanonicalForm(t *testing.T) {
	rng, r := rand.New(rand.NewPCG(1, 1)), newReferee()
	var c Calculator
	for _, atoms := range palettes() {
		for range rounds(1500) {
			o := randomOptions(rng, &c, atoms, 2)
			written := new(form)
			for player, list := range o {
				for _, v := range list {
					written.options[player] = append(written.options[player], r.form(v))
				}
			}
			v := must(c.Make(ctx, o[left], o[right]))
			if !r.equal(r.form(v), written) || !r.isCanonical(r.form(v)) {
				t.Fatalf("%v became %v", o, v)
			}
			if neg := o.neg(); must(c.Make(ctx, neg[left], neg[right])) != v.Neg() {
				t.Fatalf("the negative of %v is not %v", v, v.Neg())
			}
		}
	}
}

func TestAtomsAreRecognizedFromTheirOptions(t *testing.T) {
	var c Calculator
	r := newReferee()
	for _, x := range []string{"0", "3", "-5/8"} {
		for ups := int64(-4); ups <= 4; ups++ {
			for star := range int64(6) {
				v := atomOf(x, ups, star)
				sum := r.add(r.form(atomOf(x, 0, 0)), r.form(atomOf("0", 0, star)))
				for range max(ups, -ups) {
					sum = r.add(sum, r.form(atomOf("0", ups/max(ups, -ups), 0)))
				}
				if !r.equal(r.form(v), sum) || !r.isCanonical(r.form(v)) {
					t.Errorf("%v has the wrong options", v)
				}
				if got := must(c.Make(ctx, must(v.Options(ctx, left)), must(v.Options(ctx, right)))); got != v {
					t.Errorf("the options of %v make %v", v, got)
				}
			}
		}
	}
}

func TestOrderAndSumFollowTheirDefinitions(t *testing.T) {
	rng := rand.New(rand.NewPCG(2, 2))
	for i, atoms := range palettes() {
		var c Calculator
		r := newReferee()
		for round := range rounds(3000) {
			a, b := randomValue(rng, &c, atoms, rng.IntN(4)), randomValue(rng, &c, atoms, rng.IntN(3))
			want := r.atLeast(r.form(a), r.form(b))
			if must(c.AtLeast(ctx, a, b)) != want || must(c.AtLeast(ctx, b.Neg(), a.Neg())) != want {
				t.Fatalf("%v >= %v should be %v", a, b, want)
			}
			if r.equal(r.form(a), r.form(b)) != (a == b) {
				t.Fatalf("%v and %v are equal but not the same", a, b)
			}
			if round%[]int{10, 20, 30}[i] != 0 || i == 2 && (a.depth > 1 || b.depth > 0) {
				continue
			}
			sum := must(c.Add(ctx, a, b))
			if !r.equal(r.form(sum), r.add(r.form(a), r.form(b))) || !r.isCanonical(r.form(sum)) {
				t.Fatalf("%v + %v is not %v", a, b, sum)
			}
		}
	}
}

func TestGamesThatEndAreAnOrderedGroup(t *testing.T) {
	rng, atoms := rand.New(rand.NewPCG(3, 3)), someAtoms()
	for range rounds(300) {
		var c, other Calculator
		add := func(a, b *Value) *Value { return must(c.Add(ctx, a, b)) }
		atLeast := func(a, b *Value) bool { return must(c.AtLeast(ctx, a, b)) }
		a, b, z := randomValue(rng, &c, atoms, 2), randomValue(rng, &c, atoms, 2), randomValue(rng, &c, atoms, 1)
		for law, holds := range map[string]bool{
			"a + b - b = a":        add(add(a, b), b.Neg()) == a && add(a, a.Neg()) == zero,
			"commutativity":        add(a, b) == must(other.Add(ctx, b, a)),
			"associativity":        add(add(a, b), z) == add(a, add(b, z)),
			"sums preserve order":  atLeast(a, b) == atLeast(add(a, z), add(b, z)),
			"transitivity":         !atLeast(a, b) || !atLeast(b, z) || atLeast(a, z),
			"multiples are sums":   must(c.Times(ctx, big.NewInt(-3), z)) == add(z, add(z, z)).Neg(),
			"negation is additive": add(a, b).Neg() == add(a.Neg(), b.Neg()),
		} {
			if !holds {
				t.Fatalf("%s fails for %v, %v and %v", law, a, b, z)
			}
		}
	}
}
