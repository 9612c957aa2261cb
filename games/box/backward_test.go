package box_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hypergame/games/box"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/job"
	"hypergame/games/solve"
)

// reversible is some rules with their moves, as they are without a symmetry, and their unmoves.
type reversible struct {
	graph.Ruleset
	moves, unmoves graph.Ruleset
}

func (r reversible) BothWays() (moves, unmoves graph.Ruleset) { return r.moves, r.unmoves }

// converse returns the unmoves of some rules, among some positions that are in no box.
func converse(all []graph.Position, r *listed) *listed {
	back := new(listed)
	for _, options := range r.options {
		into := map[graph.Position][]graph.Position{}
		for _, p := range all {
			into[p] = append(into[p], graph.Ints(-1, 0), graph.String("far"))
			for _, q := range options[p] {
				if q != (graph.Position{}) {
					into[q] = append(into[q], p)
				}
			}
		}
		back.options = append(back.options, into)
	}
	return back
}

// withVerdicts leaves None only as a position's one option, as the answer "win" has it.
func withVerdicts(r *listed) *listed {
	for _, options := range r.options {
		for p, list := range options {
			if len(list) > 1 {
				options[p] = slices.DeleteFunc(list, graph.Position{}.Same)
			}
		}
	}
	return r
}

func depthsOf(s *box.Solution) (depths []int) {
	for i := range s.Len() {
		depths = append(depths, gametest.Must(s.DepthAt(i)))
	}
	return depths
}

// inMemory returns the depths that the solver of graphs finds.
func inMemory(t *testing.T, r graph.Ruleset, all []graph.Position, misere bool) (depths []int) {
	t.Helper()
	g := gametest.Must(graph.NewExplorer(r).Explore(t.Context(), all, graph.MaxNodes))
	n := len(all)
	if !r.Impartial() {
		g = gametest.Must(g.Turns(t.Context()))
		n *= 2
	}
	for _, depth := range gametest.Must(solve.Graph(t.Context(), g, misere)).Depths()[:n] {
		depths = append(depths, int(depth))
	}
	return depths
}

func TestUnmovesAgainstTheGraph(t *testing.T) {
	rng := rand.New(rand.NewPCG(7, 8))
	for range 400 {
		misere := rng.IntN(2) == 0
		sides, all, r := generate(rng, 1+rng.IntN(2), shares[rng.IntN(4)])
		onlyVerdicts := rng.IntN(4) > 0
		if onlyVerdicts {
			withVerdicts(r)
		}
		want := inMemory(t, r, all, misere)
		r.asked = 0
		got, err := box.Solve(t.Context(), reversible{r, &listed{options: r.options}, converse(all, r)}, sides, misere)
		if err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(depthsOf(got), want) {
			t.Fatalf("in the box %v: %v, want %v", sides, depthsOf(got), want)
		}
		// The survey and the last audit ask the rules themselves. More would be a fall back on the moves alone.
		if most := min(64, 2*len(want)) + len(want) + 2; onlyVerdicts && r.asked > most {
			t.Fatalf("in the box %v the rules were asked %d times", sides, r.asked)
		}
	}
}

// The error must name the very move, and a mistake that goes unnoticed must be harmless.
func TestWrongUnmoves(t *testing.T) {
	rng := rand.New(rand.NewPCG(9, 10))
	caught := map[string]int{}
	for range 600 {
		misere := rng.IntN(2) == 0
		sides, all, r := generate(rng, 1+rng.IntN(2), shares[rng.IntN(4)])
		back := converse(all, withVerdicts(r))
		unmoves := back.options[rng.IntN(len(back.options))]
		to := all[rng.IntN(len(all))]
		from := all[rng.IntN(len(all))]
		if rng.IntN(2) == 0 {
			from = unmoves[to][rng.IntN(len(unmoves[to]))]
		}
		fault := "no move"
		if slices.Contains(unmoves[to], from) {
			fault = "a move"
			unmoves[to] = slices.DeleteFunc(unmoves[to], from.Same)
		} else {
			unmoves[to] = append(unmoves[to], from)
		}
		got, err := box.Solve(t.Context(), reversible{r, r, back}, sides, misere)
		switch {
		case err == nil && !slices.Equal(depthsOf(got), inMemory(t, r, all, misere)):
			t.Fatalf("%s from %v to %v went unnoticed", fault, from, to)
		case err == nil:
		case strings.Contains(err.Error(), fmt.Sprintf("%s from %v to %v,", fault, from, to)):
			caught[fault]++
		default:
			t.Fatalf("%s from %v to %v: %v", fault, from, to, err)
		}
	}
	if caught["a move"] < 10 || caught["no move"] < 10 {
		t.Errorf("caught only %v", caught)
	}
}

// A piece moves on a square board, by any multiple of its rays or by one of its jumps.
type piece struct {
	side        int64
	rays, jumps [][2]int64
	jumpsFrom   int64 // the least row in which it can jump
	asked       int
	onAsk       func()
}

func (*piece) Impartial() bool { return true }

func (r *piece) Moves(_ context.Context, _ graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		x, _ := p.AppendInts(nil)
		add := func(step [2]int64, k int64) bool {
			a, b := x[0]+k*step[0], x[1]+k*step[1]
			if min(a, b) < 0 || max(a, b) >= r.side {
				return false
			}
			out.AddInts(a, b)
			return true
		}
		for i, ray := range r.rays {
			for k := int64(1); add(ray, k); {
				k++
			}
			for _, jump := range r.jumps {
				if i == 0 && x[0] >= r.jumpsFrom { // so that they are neither first nor last
					add(jump, 1)
				}
			}
		}
		out.Next()
		r.asked++
		if r.onAsk != nil {
			r.onAsk()
		}
	}
	return nil
}

// queen returns the moves of Wythoff's game for the sign -1, and its unmoves for +1.
func queen(side, sign int64) *piece {
	return &piece{side: side, rays: [][2]int64{{sign, 0}, {0, sign}, {sign, sign}}}
}

func TestFewPositionsAreAsked(t *testing.T) {
	const side = 150
	want := depthsOf(gametest.Must(box.Solve(t.Context(), queen(side, -1), graph.Ints(side, side), false)))
	for _, sign := range []int64{-1, +1} {
		moves := queen(side, sign)
		s := gametest.Must(box.Solve(t.Context(), reversible{queen(side, sign), moves, queen(side, -sign)}, graph.Ints(side, side), false))
		got := depthsOf(s)
		if sign == +1 {
			slices.Reverse(got)
		}
		if !slices.Equal(got, want) {
			t.Errorf("with the sign %d the depths differ", sign)
		}
		// A lost position takes one question, and its audit at most five.
		if most := 64 + 8*s.Census().Lose; moves.asked > most {
			t.Errorf("with the sign %d, %d positions were asked about; want at most %d", sign, moves.asked, most)
		}
	}
}

// These mistakes are far from the corner that is checked whole, and each is one unmove in a thousand.
func TestWrongUnmovesInALargeBox(t *testing.T) {
	const side = 1000
	lacking := queen(side, -1)
	lacking.jumps = [][2]int64{{-2, -1}}
	lacking.jumpsFrom = 900
	extra := queen(side, +1)
	extra.jumps = [][2]int64{{901, 900}}
	for want, r := range map[string]reversible{
		"there is a move from (9":  {lacking, lacking, queen(side, +1)},
		"there is no move from (9": {queen(side, -1), queen(side, -1), extra},
	} {
		if _, err := box.Solve(t.Context(), r, graph.Ints(side, side), false); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAFindingIsKept(t *testing.T) {
	unmoves := queen(9, +1)
	unmoves.rays = unmoves.rays[:2]
	e := graph.NewExplorer(reversible{queen(9, -1), queen(9, -1), unmoves})
	_, first := box.Solve(t.Context(), e, graph.Ints(9, 9), false)
	unmoves.asked = 0
	_, second := box.Solve(t.Context(), e, graph.Ints(9, 9), false)
	if first == nil || !errors.Is(second, first) || unmoves.asked > 0 {
		t.Errorf("got %v, and then %v after %d questions", first, second, unmoves.asked)
	}
}

func TestUnmovesAndAMoveOutOfTheBox(t *testing.T) {
	moves := queen(500, -1)
	moves.jumps = [][2]int64{{-3, 1}}
	unmoves := queen(500, +1)
	unmoves.jumps = [][2]int64{{3, -1}}
	_, err := box.Solve(t.Context(), reversible{moves, moves, unmoves}, graph.Ints(400, 400), false)
	if !strings.Contains(fmt.Sprint(err), ", 400) leaves the box") {
		t.Errorf("got %v", err)
	}
}

func TestUnmovesAfterAnInterrupt(t *testing.T) {
	rng := rand.New(rand.NewPCG(11, 12))
	for range 60 {
		sides, all, r := generate(rng, 1, shares[rng.IntN(4)])
		want := inMemory(t, withVerdicts(r), all, false)
		back := converse(all, r)
		e := graph.NewExplorer(reversible{r, r, back})
		for tries := 0; ; tries++ {
			ctx, cancel := context.WithCancel(t.Context())
			back.onAsk = func() {
				if rng.IntN(20) == 0 {
					cancel()
				}
			}
			got, err := box.Solve(ctx, e, sides, false)
			cancel()
			if errors.Is(err, context.Canceled) && tries < 10_000 { // starting afresh, it would never end
				continue
			}
			if err != nil || !slices.Equal(depthsOf(got), want) {
				t.Fatalf("in the box %v, after %d interrupts: %v", sides, tries, err)
			}
			break
		}
	}
}

func TestUnmovesKeepToTheBudget(t *testing.T) {
	const side = 40_000
	r := reversible{queen(side, -1), queen(side, -1), queen(side, +1)}
	_, err := box.Solve(job.WithBudget(t.Context(), job.InUse()/2), r, graph.Ints(side, side), false)
	if !job.OverBudget(err) {
		t.Errorf("got %v", err)
	}
}

// No unmove leads from None, so a position that can move there must not be marked by another first.
func TestNoneBesideOtherOptions(t *testing.T) {
	const side = 3000
	moves, unmoves := map[graph.Position][]graph.Position{}, map[graph.Position][]graph.Position{}
	for n := int64(1); n < side; n++ {
		moves[graph.Int(n)] = []graph.Position{graph.Int(n - 1)}
		unmoves[graph.Int(n-1)] = []graph.Position{graph.Int(n)}
	}
	moves[graph.Int(side-1)] = append(moves[graph.Int(side-1)], graph.Position{})
	rules := &listed{options: []map[graph.Position][]graph.Position{moves}}
	back := &listed{options: []map[graph.Position][]graph.Position{unmoves}}
	s := gametest.Must(box.Solve(t.Context(), reversible{rules, rules, back}, graph.Int(side), false))
	if depth := gametest.Must(s.DepthAt(side - 1)); depth != 1 {
		t.Errorf("the depth is %d", depth)
	}
}
