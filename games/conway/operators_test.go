package conway

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hypergame/games/graph"
)

var up = atomOf("0", 1, 0)

// A laboratory has the operators without their errors, and a source of games.
type laboratory struct {
	Calculator
	*rand.Rand
}

func newLaboratory(seed uint64) *laboratory {
	return &laboratory{Rand: rand.New(rand.NewPCG(seed, seed))}
}

func (l *laboratory) sum(values ...*Value) *Value {
	sum := zero
	for _, v := range values {
		sum = must(l.Add(ctx, sum, v))
	}
	return sum
}

func (l *laboratory) geq(a, b *Value) bool { return must(l.AtLeast(ctx, a, b)) }

func (l *laboratory) game(depth int) *Value {
	return randomValue(l.Rand, &l.Calculator, someAtoms(), depth)
}

// dicot returns a form in which both players can move until it comes to one of the leaves.
func (l *laboratory) dicot(depth int, leaves ...*Value) *Value {
	if depth == 0 {
		if k := l.IntN(4 * (len(leaves) + 1)); k < 2*len(leaves) {
			return leaves[k/2]
		}
		return atomOf("0", l.Int64N(9)-4, l.Int64N(6)/2)
	}
	var o options
	for player := range o {
		for range 1 + l.IntN(5)/3 {
			o[player] = append(o[player], l.dicot(l.IntN(depth), leaves...))
		}
	}
	return must(l.Make(ctx, o[left], o[right]))
}

// weighs is the definition: v - w·^ lies between v and ^ beside a remote star.
func (l *laboratory) weighs(v, w *Value) bool {
	rest := l.sum(v, must(l.Norton(ctx, w, up)).neg)
	return l.geq(atomOf("0", 1, 64), rest) && l.geq(rest, atomOf("0", -1, 64))
}

func TestAtomicWeightsFollowTheirDefinitionAndAdd(t *testing.T) {
	l := newLaboratory(21)
	for range rounds(400) {
		a, b := l.dicot(3), l.dicot(2)
		w := must(l.AtomicWeight(ctx, a))
		if !l.weighs(a, w) || !must(l.IsAllSmall(ctx, a)) {
			t.Fatalf("%v does not weigh %v", a, w)
		}
		if got := must(l.AtomicWeight(ctx, l.sum(a, b))); got != l.sum(w, must(l.AtomicWeight(ctx, b))) {
			t.Fatalf("%v + %v weighs %v", a, b, got)
		}
		if g := l.game(2); must(l.AtomicWeight(ctx, must(l.Norton(ctx, g, up)))) != g {
			t.Fatalf("%v times up has another weight", g)
		}
	}
}

func TestAtomicWeightsOfOtherInfinitesimals(t *testing.T) {
	l, counts := newLaboratory(22), map[bool]int{}
	for counts[true] < rounds(150) || counts[false] < rounds(50) {
		v := l.dicot(4, Integer(1), Integer(-2))
		if !v.IsInfinitesimal() || must(l.IsAllSmall(ctx, v)) {
			continue
		}
		w, err := l.AtomicWeight(ctx, v)
		counts[err == nil]++
		if err == nil && !l.weighs(v, w) {
			t.Fatalf("%v does not weigh %v", v, w)
		}
		for halves := int64(-8); err != nil && halves <= 8; halves++ {
			if w := must(Number(big.NewRat(halves, 2))); l.weighs(v, w) {
				t.Fatalf("%v weighs %v, but: %v", v, w, err)
			}
		}
	}
}

func TestHeatingUndoesCooling(t *testing.T) {
	l := newLaboratory(23)
	for range rounds(300) {
		a, tax := l.game(2), big.NewRat(l.Int64N(12)+1, 4)
		heat := func(v *Value) *Value { return must(l.Heat(ctx, v, must(Number(tax)))) }
		if got := must(l.Cool(ctx, heat(a), tax)); got != a {
			t.Fatalf("%v heated and cooled by %v is %v", a, tax, got)
		}
		// A tax that freezes nothing but numbers loses nothing.
		if hot := must(l.Heat(ctx, a, Integer(4))); heat(must(l.Cool(ctx, hot, tax))) != hot {
			t.Fatalf("%v is not restored after a tax of %v", hot, tax)
		}
	}
}

func TestNortonProductsAreLinear(t *testing.T) {
	l := newLaboratory(24)
	for round := range rounds(200) {
		a, b := l.game(1), l.game(1)
		unit := readValue(&l.Calculator, []string{"^", "1*", "1/2", "^^*", "{2|1}"}[round%5])
		times := func(v *Value) *Value { return must(l.Norton(ctx, v, unit)) }
		if times(l.sum(a, b)) != l.sum(times(a), times(b)) || l.geq(a, b) != l.geq(times(a), times(b)) {
			t.Fatalf("%v and %v, times %v", a, b, unit)
		}
		if warmed := must(l.Overheat(ctx, a, atomOf("1", 0, 1), Integer(1))); warmed != must(l.Norton(ctx, a, atomOf("1", 0, 1))) {
			t.Fatalf("%v overheated from 1* to 1 is %v", a, warmed)
		}
	}
}

func TestReducedFormsStandForTheirClasses(t *testing.T) {
	l := newLaboratory(25)
	for range rounds(300) {
		v, small := l.sum(l.game(2), l.game(1)), l.dicot(1)
		reduced := must(l.Reduced(ctx, v))
		if !l.sum(v, reduced.neg).IsInfinitesimal() {
			t.Fatalf("%v is not close to %v", reduced, v)
		}
		for _, small := range []*Value{small, must(l.Tiny(ctx, Integer(1)))} {
			if other := must(l.Reduced(ctx, l.sum(v, small))); other != reduced {
				t.Fatalf("%v reduces to %v, but with %v to %v", v, reduced, small, other)
			}
		}
	}
}

func TestIncentivesAreTheMaximalOnes(t *testing.T) {
	l := newLaboratory(26)
	for range rounds(300) {
		v := l.game(2)
		var every []*Value
		for _, option := range must(v.Options(ctx, left)) {
			every = append(every, l.sum(option, v.neg))
		}
		for _, option := range must(v.Options(ctx, right)) {
			every = append(every, l.sum(v, option.neg))
		}
		want := slices.DeleteFunc(distinct(slices.Clone(every)), func(a *Value) bool {
			return slices.ContainsFunc(every, func(b *Value) bool { return a != b && l.geq(b, a) })
		})
		slices.SortFunc(want, compareForms)
		if !slices.Equal(must(l.Incentives(ctx, v)), want) {
			t.Fatalf("%v has the incentives %v", v, want)
		}
	}
}

func TestUptimalsGiveBackTheirDigits(t *testing.T) {
	l := newLaboratory(27)
	for range rounds(300) {
		nimber := atomOf("0", 0, l.Int64N(4))
		v, digits := nimber, ""
		for n := range 1 + l.IntN(4) {
			d := l.Int64N(7) - 3
			v = l.sum(v, must(l.Times(ctx, big.NewInt(d), must(l.UpPower(ctx, n+1)))))
			digits += fmt.Sprintf(map[bool]string{true: "(%d)", false: "%d"}[d < 0], d)
		}
		want := "0." + digits[:1] + strings.TrimRight(digits[1:], "0") + strings.TrimPrefix(nimber.String(), "0")
		if got := must(l.Uptimal(ctx, v)); got != want {
			t.Fatalf("%v is %s, not %s", v, want, got)
		}
	}
	for text, want := range map[string]string{
		"0": "0.0", "-1/2^12*3": "-1/2 + 0.(12)*3", "^[3]*": "0.111*", "Tiny(1)": "", "{^3|0}": "", "+-1": "", "^[on]": "", "{0,*|0,*,*2}": "",
	} {
		if got := must(l.Uptimal(ctx, readValue(&l.Calculator, text))); got != want {
			t.Errorf("%s is %q, not %q", text, want, got)
		}
	}
}

// The stops of a stopper are where the numbers that it is confused with end.
func TestStopsOfStoppers(t *testing.T) {
	l := newLaboratory(28)
	for _, v := range randomStoppers(l.Rand, &l.Calculator, someLeaves(), rounds(300)) {
		stop := must(l.Stop(ctx, v, left))
		for eighths := int64(-41); eighths < 42; eighths += 2 {
			x := must(Number(big.NewRat(8*eighths+1, 64)))
			if l.geq(x, v) != l.geq(x, stop) || must(l.Stop(ctx, v.neg, right)) != stop.neg {
				t.Fatalf("%v does not stop at %v", v, stop)
			}
		}
	}
}

// plumtree returns a stopper whose only cycles are passes.
func (l *laboratory) plumtree(depth int) string {
	if depth == 0 {
		leaves := []string{"0", "1", "-1", "2*", "-3", "1/2", "4", "over", "-2under", "on", "off"}
		return leaves[l.IntN(len(leaves))]
	}
	sides := [2]string{l.plumtree(l.IntN(depth)), l.plumtree(l.IntN(depth))}
	if k := l.IntN(4); k < 2 {
		sides[k] += []string{",pass", "," + l.plumtree(depth-1)}[l.IntN(2)]
	}
	return "{" + sides[left] + "|" + sides[right] + "}"
}

// A wall at t is the stop beside a stack of coupons ±t, ±(t-δ), ..., less the worth
// of the stack, to within δ. And the stops of n·v stay within the temperature of n
// times the mean, whoever is given the draws.
func TestThermographsOfStoppers(t *testing.T) {
	l := newLaboratory(29)
	stop := func(v *Value, first graph.Player) *big.Rat {
		return must(l.Stop(ctx, v, first)).floor.X.Rat()
	}
	within := func(x, y, margin *big.Rat) bool { gap := new(big.Rat).Sub(x, y); return gap.Abs(gap).Cmp(margin) <= 0 }
	for tried := 0; tried < rounds(40); {
		v := readValue(&l.Calculator, l.plumtree(3))
		g, err := l.Thermograph(ctx, v)
		if err != nil || !v.loopy || g.Temperature.Sign() == 0 && l.IntN(8) > 0 {
			continue
		}
		tried++
		stack, sum := zero, v.sides()
		for quarters := range int64(10) {
			tax := big.NewRat(quarters, 4)
			coupon := must(Number(tax))
			stack = l.sum(stack, must(l.Make(ctx, []*Value{coupon}, []*Value{coupon.neg})))
			for player, corners := range [][]Corner{g.Left, g.Right} {
				got := stop(l.sum(v, stack), graph.Player(player))
				if !within(got.Sub(got, stop(stack, graph.Player(player))), stopAt(corners, tax), big.NewRat(1, 4)) {
					t.Fatalf("%v at %v has the stop %v, far from its wall %v", v, tax, got, corners)
				}
			}
		}
		for n := int64(2); n <= 4; n++ {
			sum = must(l.AddSides(ctx, sum, v.sides()))
			mean := new(big.Rat).Mul(g.Mean, big.NewRat(n, 1))
			if !within(stop(sum.On, left), mean, g.Temperature) || !within(stop(sum.Off, right), mean, g.Temperature) {
				t.Fatalf("%d times %v is %v, far from %v", n, v, sum, mean)
			}
		}
	}
}

func TestStoppersWithoutAThermograph(t *testing.T) {
	var c Calculator
	for _, text := range []string{"on", "off", "{on|0}", "{3|1||off}", "{on|1||-1|off}"} {
		if _, err := c.Mean(ctx, readValue(&c, text)); err == nil || !strings.Contains(err.Error(), "no mast") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestLongHotCyclesAreRefused(t *testing.T) {
	var c Calculator
	v := readValue(&c, "a{{0|||1vv*3|^*||v*,a||||^|-1^}|-1*}")
	if _, err := c.Mean(ctx, v); err == nil || !strings.Contains(err.Error(), "longer than a pass") {
		t.Errorf("%v: got %v", v, err)
	}
}
