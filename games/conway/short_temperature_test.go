package conway

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"hypergame/games/graph"
)

// The values are from the tests of CGSuite 2.2, by Aaron Siegel.
func TestKnownTemperatures(t *testing.T) {
	var c Calculator
	for text, want := range map[string]string{ // birthday, stops, mean, temperature
		"-1823437481924": "1823437481924 -1823437481924 -1823437481924 -1823437481924 -1",
		"25/16":          "6 25/16 25/16 25/16 -1/16",
		"73/16v9*8":      "27 73/16 73/16 73/16 0",
		"Tiny({3|1})":    "6 0 0 0 0",
		"{3||2*|1*}":     "5 3 2 9/4 3/4",
		"{3/2*|1/2||{0|-3},{-1*,{-1/2|-1*}|-5/2}}": "6 1/2 -1 -5/16 21/16",
	} {
		v := readValue(&c, text)
		l, r, _ := c.Stops(ctx, v)
		got := fmt.Sprint(must(c.Birthday(ctx, v)))
		for _, x := range []*big.Rat{l, r, must(c.Mean(ctx, v)), must(c.Temperature(ctx, v))} {
			got += " " + x.RatString()
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func (g *form) longestPlay() (moves int64) {
	for _, list := range g.options {
		for _, option := range list {
			moves = max(moves, option.longestPlay()+1)
		}
	}
	return moves
}

func TestBirthdaysOfAtoms(t *testing.T) {
	var c Calculator
	r := newReferee()
	for i := range int64(3 * 7 * 5) {
		v := atomOf([]string{"0", "2", "-11/8"}[i%3], i%7-3, i%5)
		got, want := must(c.Birthday(ctx, v)).Int64(), r.form(v).longestPlay()
		if got != want {
			t.Errorf("%v is born on day %d, not %d", v, want, got)
		}
	}
}

func stopAt(corners []Corner, t *big.Rat) *big.Rat {
	for i, to := range corners[1:] {
		from := corners[i]
		if t.Cmp(to.T) < 0 {
			x := new(big.Rat).Sub(to.X, from.X)
			x.Mul(x, new(big.Rat).Sub(t, from.T)).Quo(x, new(big.Rat).Sub(to.T, from.T))
			return x.Add(x, from.X)
		}
	}
	return corners[len(corners)-1].X
}

// coolByDefinition returns the stops of v at every sixty-fourth of a degree from
// -1 up, in sixty-fourths: the taxed stops of the best options until they meet.
func coolByDefinition(v *Value, known map[*Value]*[2][640]int) *[2][640]int {
	if known[v] != nil {
		return known[v]
	}
	stops, met := new([2][640]int), false
	for i := range stops[left] {
		switch {
		case v.isInteger():
			n := int(v.atom.x.Scaled(6).Int64())
			stops[left][i], stops[right][i] = n, n
		case met:
			stops[left][i], stops[right][i] = stops[left][i-1], stops[right][i-1]
		default:
			for player, sign := range []int{1, -1} {
				best := -1 << 30
				for _, option := range must(v.Options(ctx, graph.Player(player))) {
					best = max(best, sign*coolByDefinition(option, known)[1-player][i]-(i-64))
				}
				stops[player][i] = sign * best
			}
			met = stops[left][i] <= stops[right][i]
		}
	}
	known[v] = stops
	return stops
}

func TestThermographsFollowTheirDefinition(t *testing.T) {
	rng, atoms := rand.New(rand.NewPCG(11, 11)), append(someAtoms(), atomOf("5/4", 0, 5), atomOf("-1/4", 4, 0), atomOf("3/2", -1, 6))
	var c Calculator
	known := map[*Value]*[2][640]int{}
	for round := range rounds(200) {
		v := randomValue(rng, &c, atoms, 3)
		if round < 3 {
			v = atoms[len(atoms)-1-round]
		}
		graph, want := must(c.Thermograph(ctx, v)), coolByDefinition(v, known)
		for i := 0; i < len(want[left]); i += 1 + rng.IntN(20) {
			tax := big.NewRat(int64(i-64), 64)
			for player, corners := range [][]Corner{graph.Left, graph.Right} {
				if got := stopAt(corners, tax); got.Cmp(big.NewRat(int64(want[player][i]), 64)) != 0 {
					t.Fatalf("%v at %v has the stop %v, not %d/64", v, tax, got, want[player][i])
				}
			}
		}
		if graph.Mean.Cmp(must(c.Mean(ctx, v))) != 0 || graph.Temperature.Cmp(must(c.Temperature(ctx, v))) != 0 {
			t.Fatalf("the mast of %v is not at its mean and temperature", v)
		}
		tax := big.NewRat(int64(rng.IntN(12)), 8)
		if l, r, _ := c.Stops(ctx, must(c.Cool(ctx, v, tax))); l.Cmp(stopAt(graph.Left, tax)) != 0 || r.Cmp(stopAt(graph.Right, tax)) != 0 {
			t.Fatalf("%v cooled by %v has the stops %v and %v", v, tax, l, r)
		}
	}
}

func TestCoolingIsLinear(t *testing.T) {
	rng, atoms := rand.New(rand.NewPCG(12, 12)), someAtoms()
	var c Calculator
	for range rounds(200) {
		a, b := randomValue(rng, &c, atoms, 2), randomValue(rng, &c, atoms, 1)
		sum, tax := must(c.Add(ctx, a, b)), big.NewRat(int64(rng.IntN(12)-3), 4)
		if mean := must(c.Mean(ctx, a)); mean.Add(mean, must(c.Mean(ctx, b))).Cmp(must(c.Mean(ctx, sum))) != 0 {
			t.Fatalf("the means of %v and %v do not add up", a, b)
		}
		if must(c.Cool(ctx, sum, tax)) != must(c.Add(ctx, must(c.Cool(ctx, a, tax)), must(c.Cool(ctx, b, tax)))) {
			t.Fatalf("%v and %v, cooled by %v, do not add up", a, b, tax)
		}
	}
}

func TestOperatorsNeedAGameThatEnds(t *testing.T) {
	var c Calculator
	_, _, stops := c.Stops(ctx, over)
	for _, err := range []error{
		stops, errorOf(c.Heat(ctx, star, over)), errorOf(c.Overheat(ctx, star, over, star)), errorOf(c.Norton(ctx, over, star)),
		errorOf(c.Reduced(ctx, over)), errorOf(c.AtomicWeight(ctx, over)), errorOf(c.Incentives(ctx, over)), errorOf(c.OrdinalSum(ctx, star, over)),
		errorOf(c.Birthday(ctx, over)), errorOf(c.Cool(ctx, over, new(big.Rat))),
	} {
		if err == nil || !strings.Contains(err.Error(), "over is loopy") {
			t.Errorf("got %v", err)
		}
	}
}
