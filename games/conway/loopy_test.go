package conway

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/hyper"
)

// spell adds the whole form of v to the sketch, and returns its node.
func (s *sketch) spell(v *Value, nodes map[*Value]graph.Node) graph.Node {
	x, ok := nodes[v]
	if !ok {
		x = s.node()
		nodes[v] = x
		for _, player := range graph.Players(false) {
			for _, option := range must(v.Options(ctx, player)) {
				y := s.spell(option, nodes)
				s.moves[x][player] = append(s.moves[x][player], y)
			}
		}
	}
	return x
}

// spelt returns the sketch with its leaves written out.
func (s *sketch) spelt() *sketch {
	whole, nodes := &sketch{moves: append([][2][]graph.Node(nil), s.moves...)}, map[*Value]graph.Node{}
	for x := range graph.Node(len(s.moves)) {
		if v := s.leaves[x]; v != nil {
			y := whole.spell(v, nodes)
			whole.moves[x] = whole.moves[y]
		}
	}
	return whole
}

// sketchOf returns a game with the given sides that starts at 0 and has no leaves.
func sketchOf(sides Sides) *sketch {
	s, c := new(sketch), Calculator{call: call{ctx: ctx}}
	g, _ := c.product(c.gameOf(sides), game{start: known(zero)}, true)
	for x := range graph.Node(g.Len()) {
		s.moves = append(s.moves, moves{g.Relation(left).From(x), g.Relation(right).From(x)})
	}
	return s
}

// plus returns the sum of two sketches without leaves.
func (s *sketch) plus(z *sketch) *sketch {
	n := graph.Node(len(z.moves))
	sum := &sketch{moves: make([][2][]graph.Node, len(s.moves)*len(z.moves))}
	for v := range graph.Node(len(sum.moves)) {
		for player := range 2 {
			for _, x := range s.moves[v/n][player] {
				sum.moves[v][player] = append(sum.moves[v][player], x*n+v%n)
			}
			for _, y := range z.moves[v%n][player] {
				sum.moves[v][player] = append(sum.moves[v][player], v/n*n+y)
			}
		}
	}
	return sum
}

func (s *sketch) atLeast(z *sketch) bool { return must(hyper.AtLeast(ctx, s.graph(), 0, z.graph(), 0)) }
func (s *sketch) equals(z *sketch) bool  { return s.atLeast(z) && z.atLeast(s) }

// leftWins reports whether Left wins the game when she starts and when Right
// does, if she gets the endless plays and if he does.
func (s *sketch) leftWins() (wins [2][2]bool) {
	for endless := range wins {
		won := make([][2]bool, len(s.moves))
		for x := range won {
			won[x] = [2]bool{endless == 0, endless == 0}
		}
		for changed := true; changed; {
			changed = false
			for x, moves := range s.moves {
				next := [2]bool{false, true}
				for _, y := range moves[left] {
					next[left] = next[left] || won[y][right]
				}
				for _, y := range moves[right] {
					next[right] = next[right] && won[y][left]
				}
				won[x], changed = next, changed || won[x] != next
			}
		}
		wins[endless] = won[0]
	}
	return wins
}

// randomSketch draws a loopy game. Most uniform ones are dud or nearly so, so
// moves mostly go forward, and the last nodes may be leaves.
func randomSketch(rng *rand.Rand, size int, leaves []*Value) *sketch {
	s := new(sketch)
	for range 1 + rng.IntN(size) {
		s.node()
	}
	inner, backward := len(s.moves), 1+rng.IntN(6)
	s.node()
	for range min(len(leaves), rng.IntN(4)) {
		s.leaf(leaves[rng.IntN(len(leaves))])
	}
	for x := range inner {
		for player := range 2 {
			for range (rng.IntN(12) + 4) / 5 {
				y := x + 1 + rng.IntN(len(s.moves)-x-1)
				if rng.IntN(backward) == 0 {
					y = rng.IntN(inner)
				}
				s.moves[x][player] = append(s.moves[x][player], graph.Node(y))
			}
		}
	}
	return s
}

// carousel draws a game like Bach's, whose sides are often no stoppers.
func carousel(rng *rand.Rand, c *Calculator) *sketch {
	r := reader{c: c, names: map[string]graph.Node{}}
	r.term("a{0,{1|1,{*,{1*|1*,a}|*}}|0}", graph.NoNode)
	s := r.spelt()
	for range rng.IntN(4) {
		moves := &s.moves[rng.IntN(len(s.moves))][rng.IntN(2)]
		*moves = append(append([]graph.Node(nil), *moves...), graph.Node(rng.IntN(len(s.moves))))
	}
	if rng.IntN(2) == 0 {
		return s.plus(randomSketch(rng, 2, nil))
	}
	return s
}

func someLeaves() []*Value {
	return append(someAtoms(), Integer(14), Integer(-30), Integer(33), atomOf("29/2", 0, 0), on, on.neg, over, upon, uponth.neg)
}

// checkSides holds the sides of a game against the order on graphs.
func checkSides(t *testing.T, c *Calculator, s *sketch) Sides {
	t.Helper()
	sides, whole := s.sides(c, 0), s.spelt()
	simple := sketchOf(sides)
	if g, start := sides.Graph(); g != nil {
		neg, _ := sides.Neg().Graph()
		if !must(hyper.AtLeast(ctx, g, start, whole.graph(), 0)) || !must(hyper.AtLeast(ctx, whole.graph(), 0, g, start)) ||
			!must(hyper.AtLeast(ctx, neg, 0, sketchOf(sides.Neg()).graph(), 0)) {
			t.Fatalf("%v is not the graph of %v", *s, sides)
		}
	}
	if !simple.equals(whole) {
		t.Fatalf("%v is not %v", *s, sides)
	}
	// Equal games must give the same pointers.
	for _, equal := range []*sketch{whole, simple} {
		if again := equal.sides(c, 0); again.On != sides.On || again.Off != sides.Off {
			t.Fatalf("%v is both %v and %v", *s, sides, again)
		}
	}
	return sides
}

func TestSimplifyGivesAnEqualGame(t *testing.T) {
	rng, leaves := rand.New(rand.NewPCG(4, 4)), someLeaves()
	var c Calculator
	for round := range rounds(3000) {
		s := randomSketch(rng, 8, leaves[:round%2*len(leaves)])
		sides := checkSides(t, &c, s)
		z := randomSketch(rng, 4, nil)
		if round%4 == 0 && s.spelt().plus(z).leftWins() != sketchOf(sides).plus(z).leftWins() {
			t.Fatalf("%v and %v play differently with %v", *s, sides, *z)
		}
	}
}

func TestSimplifyLargerGames(t *testing.T) {
	rng, leaves := rand.New(rand.NewPCG(5, 5)), someAtoms()
	var c Calculator
	for range rounds(60) {
		checkSides(t, &c, randomSketch(rng, 60, leaves))
	}
}

// Few random games keep a cycle of several positions, and hardly any one that is
// its own negative. These rings often do: Left moves along the first half, and
// Right along the second, which may be the negative of the first.
func TestLongCycles(t *testing.T) {
	rng, leaves := rand.New(rand.NewPCG(17, 17)), append(someAtoms()[:8], Integer(1), Integer(-1), on, on.neg, over, over.neg)
	var c Calculator
	long, symmetric := 0, 0
	for round := range rounds(3000) {
		half := 2 + rng.IntN(2)
		s := &sketch{moves: make([][2][]graph.Node, 2*half)}
		for x := range half {
			s.moves[x][left] = []graph.Node{graph.Node(x + 1)}
			s.moves[x+half][right] = []graph.Node{graph.Node((x + half + 1) % (2 * half))}
			for _, player := range []graph.Player{left, right, right}[rng.IntN(2) : 2+rng.IntN(2)] {
				v := randomValue(rng, &c, leaves, rng.IntN(2))
				mirrored := v.neg
				if round%2 == 0 {
					mirrored = randomValue(rng, &c, leaves, rng.IntN(2))
				}
				y, z := s.leaf(v), s.leaf(mirrored)
				s.moves[x][player], s.moves[x+half][1-player] = append(s.moves[x][player], y), append(s.moves[x+half][1-player], z)
			}
		}
		v := s.sides(&c, 0).On
		if len(v.component()) == 1 {
			continue
		}
		long++
		if v.neg.cycle == v.cycle {
			symmetric++
		}
		checkSides(t, &c, s)
		b := leaves[rng.IntN(10)]
		if readValue(&c, must(v.Text(ctx))) != v || must(c.Add(ctx, must(c.Add(ctx, v, b)), b.neg)) != v ||
			must(c.Make(ctx, must(v.neg.Options(ctx, left)), must(v.neg.Options(ctx, right)))) != v.neg {
			t.Fatalf("%v is not found again", v)
		}
		for _, w := range v.component() {
			if must(c.AtLeast(ctx, v, w.neg)) != sketchOf(v.sides()).atLeast(sketchOf(w.neg.sides())) {
				t.Fatalf("%v and %v are compared wrongly", v, w.neg)
			}
		}
	}
	if symmetric == 0 || symmetric == long {
		t.Errorf("%d of %d long cycles were their own negatives", symmetric, long)
	}
}

// Large games are solved by sidling, and must agree with a comparison of all pairs.
func TestSidlingAgreesWithThePreorder(t *testing.T) {
	rng := rand.New(rand.NewPCG(10, 10))
	c := Calculator{call: call{ctx: ctx}}
	settled := 0
	for range rounds(30) {
		s := make(system, 150)
		for x := range s {
			for player := range s[x] {
				for range rng.IntN(4) {
					s[x][player] = append(s[x][player], term{unknown: rng.IntN(len(s))})
				}
			}
		}
		if estimates := c.sidle(s); estimates != nil {
			settled++
			if !slices.Equal(estimates, c.newPreorder(s).onsides()) {
				t.Fatalf("sidling gave %v", estimates)
			}
		}
	}
	if settled < rounds(10) {
		t.Errorf("only %d games settled", settled)
	}
}

func TestSidesThatAreNoStoppers(t *testing.T) {
	rng := rand.New(rand.NewPCG(6, 6))
	var c Calculator
	loose := 0
	for range rounds(40) {
		s := carousel(rng, &c)
		sides := checkSides(t, &c, s)
		if sides.On != nil && sides.Off != nil {
			continue
		}
		loose++
		if text, whole := sides.Brief(3000); whole && !sketchOf(read(&c, text)).equals(s) {
			t.Fatalf("%s does not read back", text)
		}
		z := randomSketch(rng, 2, nil)
		other := z.sides(&c, 0)
		if must(c.SidesAtLeast(ctx, sides, other)) != s.atLeast(z) || must(c.SidesAtLeast(ctx, other, sides)) != z.atLeast(s) ||
			!must(c.SidesAtLeast(ctx, sides, sides)) {
			t.Fatalf("%v and %v are compared wrongly", sides, other)
		}
		if len(s.moves) < 25 {
			if sum := must(c.AddSides(ctx, sides, other)); !sketchOf(sum).equals(s.plus(z)) {
				t.Fatalf("%v + %v is not %v", sides, other, sum)
			}
		}
	}
	if loose < rounds(10) {
		t.Errorf("only %d games had a side that is no stopper", loose)
	}
}

func TestSumsAndOrderOfSides(t *testing.T) {
	rng, leaves := rand.New(rand.NewPCG(7, 7)), someAtoms()[:32]
	var c Calculator
	for round := range rounds(1000) {
		g, h := randomSketch(rng, 4, leaves).spelt(), randomSketch(rng, 3, leaves).spelt()
		a, b := g.sides(&c, 0), h.sides(&c, 0)
		if must(c.SidesAtLeast(ctx, a, b)) != g.atLeast(h) {
			t.Fatalf("%v >= %v should be %v", a, b, g.atLeast(h))
		}
		if round%4 != 0 {
			continue
		}
		sum, want := must(c.AddSides(ctx, a, b)), g.plus(h).sides(&c, 0)
		if sum.On != want.On || sum.Off != want.Off || !sketchOf(sum).equals(g.plus(h)) {
			t.Fatalf("%v + %v is %v or %v", a, b, sum, want)
		}
	}
}

func randomStoppers(rng *rand.Rand, c *Calculator, leaves []*Value, n int) (stoppers []*Value) {
	for len(stoppers) < n {
		if v := randomSketch(rng, 5, leaves).sides(c, 0).On; v != nil && (v.loopy || rng.IntN(10) == 0) {
			stoppers = distinct(append(stoppers, v, v.neg))
		}
	}
	return stoppers
}

func TestStoppers(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	for i, atoms := range palettes() {
		var c Calculator
		stoppers := append(randomStoppers(rng, &c, atoms, rounds(200)), atoms...)
		for round := range rounds(200) {
			a, b := stoppers[rng.IntN(len(stoppers))], stoppers[rng.IntN(len(stoppers))]
			g, h := sketchOf(a.sides()), sketchOf(b.sides())
			if must(c.AtLeast(ctx, a, b)) != g.atLeast(h) || a != b && g.equals(h) {
				t.Fatalf("%v and %v are compared wrongly", a, b)
			}
			if got := must(c.Make(ctx, must(a.Options(ctx, left)), must(a.Options(ctx, right)))); got != a {
				t.Fatalf("the options of %v make %v", a, got)
			}

			s, o := new(sketch), randomOptions(rng, &c, stoppers, 0)
			s.node()
			for player, list := range o {
				for _, v := range list {
					x := s.leaf(v)
					s.moves[0][player] = append(s.moves[0][player], x)
				}
			}
			if v := must(c.Make(ctx, o[left], o[right])); !sketchOf(v.sides()).equals(s.spelt()) {
				t.Fatalf("%v became %v", o, v)
			}

			if i == 2 || round%4 != 0 {
				continue
			}
			want := g.plus(h).sides(&c, 0)
			if sum, err := c.Add(ctx, a, b); want.On == want.Off && sum != want.On || want.On != want.Off && !errors.Is(err, ErrLoopySum) {
				t.Fatalf("%v + %v is %v, not %v, %v", a, b, want, sum, err)
			}
		}
	}
}

// The named games and their sums are as CGSuite 2.2 gives them.
func TestKnownLoopyValues(t *testing.T) {
	const tis, tisn, ace = "a{{|a}|}", "a{|{a|}}", "{0|||0||0|off}"
	var c Calculator
	for _, test := range [][3]string{
		{"{pass|pass}", "0", "dud"},
		{"on", "off", "dud"},
		{"on", "over", "on"},
		{"{on|off}", "{on|off}", "dud"},
		{"{0|pass}", "over", "over"},
		{"over", "under", "over & under"},
		{tis, "0", "1 & 0"},
		{tis, tisn, "1 & -1"},
		{"{pass|*}", "{*|pass}", "^<on> & v<on>"},
		{"{pass|*}", "*", "^[on]*"},
		{"{0|off}", "{0|off}", "off"},
		{"{0||0|off}", "Tiny(on)", "Tiny(on)"},
		{ace, ace, "{0||0|Tiny(on)}"},
		{"{1000000000000|pass}", "-1/2", "1999999999999/2over"},
		{"a{{|a},1000000000000|}", "0", "1000000000001"},
	} {
		if got := must(c.AddSides(ctx, read(&c, test[0]), read(&c, test[1]))).String(); got != test[2] {
			t.Errorf("%s + %s = %s, want %s", test[0], test[1], got, test[2])
		}
	}
	bach := read(&c, "a{0,{1|1,{*,{1*|1*,a}|*}}|0}")
	if bach.On != nil || bach.Off != nil {
		t.Errorf("Bach's carousel has a side that is a stopper: %v", bach)
	}
	if got := must(c.Times(ctx, new(big.Int).Lsh(big.NewInt(-3), 100), Over())); got != Under() {
		t.Errorf("many unders are %v", got)
	}
}
