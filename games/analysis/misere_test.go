package analysis_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/misere"
	"hypergame/games/rules"
	"hypergame/games/solve"
)

func octalRules(code string) *graph.Explorer {
	return graph.NewExplorer(gametest.Must(rules.Octal(code)))
}

func heapsOf(r *graph.Explorer, sizes ...int) game.Game {
	var parts []game.Game
	for _, n := range sizes {
		parts = append(parts, game.Ruled{Rules: r, At: graph.Int(int64(n))})
	}
	return add(parts...)
}

func drawCode(rng *rand.Rand) string {
	return fmt.Sprintf("%d.%X%X%X", 4*(rng.IntN(6)/5), rng.IntN(8), rng.IntN(8), rng.IntN(16))
}

// drawEnding returns a small impartial game that ends.
func drawEnding(rng *rand.Rand) game.Game {
	if rng.IntN(3) == 0 {
		return heapsOf(octalRules(drawCode(rng)), rng.IntN(9))
	}
	return draw(rng, gametest.Shape{Size: 8, Ends: true})
}

// A misereMex finds misère nim values from the definition, with no simplification.
type misereMex struct {
	options map[string][][]game.Game
	values  map[string]int
}

func newMisereMex() misereMex { return misereMex{map[string][][]game.Game{}, map[string]int{}} }

func (m misereMex) of(games ...game.Game) int {
	parts := game.Parts(add(games...))
	var keys, values []string
	for _, part := range parts {
		key := part.Key()
		if _, ok := m.options[key]; !ok {
			m.options[key] = nil
			for _, option := range gametest.Must(part.Options(ctx, graph.Left)) {
				m.options[key] = append(m.options[key], game.Parts(add(option)))
			}
		}
		keys = append(keys, key)
		if m.options[key] != nil {
			values = append(values, key)
		}
	}
	slices.Sort(values)
	name := strings.Join(values, "|")
	if _, ok := m.values[name]; !ok && values != nil {
		taken := map[int]bool{}
		for i, key := range keys {
			for _, option := range m.options[key] {
				taken[m.of(slices.Concat(parts[:i], option, parts[i+1:])...)] = true
			}
		}
		for m.values[name] = 0; taken[m.values[name]]; {
			m.values[name]++
		}
	} else if !ok {
		return 1
	}
	return m.values[name]
}

func TestMiserePlayOfSums(t *testing.T) {
	each(60, func(rng *rand.Rand) {
		checkPlay(t, add(drawEnding(rng), drawEnding(rng)), analysis.Play{Misere: true})
	})
	heaps := graph.NewExplorer(rules.Nim)
	for n := range 125 {
		checkPlay(t, add(heapsOf(heaps, n%5, n/5%5), game.Heap(big.NewInt(int64(n/25)))), analysis.Play{Misere: true})
	}
}

func TestGenusFollowsItsDefinition(t *testing.T) {
	var a analysis.Analyzer
	each(60, func(rng *rand.Rand) {
		g, mex := add(drawEnding(rng), drawEnding(rng)), newMisereMex()
		genus := gametest.Must(a.Genus(ctx, g))
		if normal, _ := gametest.Must(a.NimValue(ctx, g)).Finite(); normal.Cmp(genus.Normal) != 0 {
			t.Fatalf("%s has genus %v and nim value %v", show(g), genus, normal)
		}
		sum, n := g, len(genus.Exponents)
		for _, want := range slices.Concat(genus.Exponents, genus.Exponents[n-2:]) {
			if int64(mex.of(sum)) != want.Int64() {
				t.Fatalf("%s has genus %v, but %s has value %d", show(g), genus, show(sum), mex.of(sum))
			}
			sum = add(sum, game.Heap(big.NewInt(2)))
		}
	})
}

func TestMisereFormsReplaceGamesInSums(t *testing.T) {
	var a analysis.Analyzer
	each(60, func(rng *rand.Rand) {
		g, mex := add(drawEnding(rng), drawEnding(rng)), newMisereMex()
		form := gametest.Must(a.MisereForm(ctx, g))
		if fresh := gametest.Must(new(analysis.Analyzer).MisereForm(ctx, form)); show(fresh) != show(form) {
			t.Fatalf("%s has the form %s, and that has %s", show(g), show(form), show(fresh))
		}
		for range 3 {
			if z := drawEnding(rng); mex.of(g, z) != mex.of(form, z) {
				t.Fatalf("%s tells %s from its form %s", show(z), show(g), show(form))
			}
		}
	})
}

func TestQuotientsPredictOutcomes(t *testing.T) {
	var a analysis.Analyzer
	each(60, func(rng *rand.Rand) {
		r, n := octalRules(drawCode(rng)), 7
		if g := (gametest.Shape{Size: 6, Ends: true}).Draw(rng); rng.IntN(3) == 0 {
			r, n = graph.NewExplorer(g), g.Len()-1
		}
		q, mex := gametest.Must(a.MisereQuotient(ctx, r, n)), newMisereMex()
		for range 20 {
			x, sizes := 0, make([]int, rng.IntN(5))
			for i := range sizes {
				sizes[i] = rng.IntN(n + 1)
				x = q.Mul(x, q.Heaps()[sizes[i]])
			}
			if g := heapsOf(r, sizes...); q.Lost(x) != (mex.of(g) == 0) {
				t.Fatalf("%s is %s, which has the wrong outcome", show(g), q.Name(x))
			}
		}
		checkReduced(t, q)
	})
}

// checkReduced wants every two elements to be told apart by a third.
func checkReduced(t *testing.T, q *misere.Quotient) {
	t.Helper()
	seen := map[string]bool{}
	for x := range q.Len() {
		outcomes := make([]bool, q.Len())
		for y := range outcomes {
			outcomes[y] = q.Lost(q.Mul(x, y))
		}
		seen[fmt.Sprint(outcomes)] = true
	}
	if len(seen) != q.Len() {
		t.Fatalf("only %d of %d elements differ", len(seen), q.Len())
	}
}

func TestMisereFormsKeepToALimit(t *testing.T) {
	d := gametest.Must(new(analysis.Analyzer).Decide(ctx, heapsOf(octalRules("0.77"), 60, 61), analysis.Play{Misere: true}, 100))
	if d.Outcome != solve.Unknown {
		t.Errorf("got %v", d)
	}
}
