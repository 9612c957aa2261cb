package analysis_test

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
	"weak"

	"hypergame/games/analysis"
	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/solve"
	"hypergame/games/strategy"
)

// beans is Beans-Don't-Talk, in which n goes to the odd part of 3n + 1 or 3n − 1.
var beans rule = func(n int64) []int64 {
	odd := func(n int64) int64 { return n >> bits.TrailingZeros64(uint64(n)) }
	if n > 1 {
		return []int64{odd(3*n + 1), odd(3*n - 1)}
	}
	return nil
}

func at(rules *graph.Explorer, n int) game.Game {
	return game.Ruled{Rules: rules, At: graph.Int(int64(n))}
}

func positions(line []game.Game) (all []graph.Position) {
	for _, g := range line {
		all = append(all, g.Position())
	}
	return all
}

// ladder returns rows whose moves go a little way down, and now and then up.
func ladder(rng *rand.Rand, n int) [][]graph.Node {
	rows := make([][]graph.Node, n)
	for v := 1; v < n; v++ {
		for range rng.IntN(4) {
			w := graph.Node(max(v-1-rng.IntN(6), 0))
			if rng.IntN(12) == 0 {
				w = graph.Node(min(v+rng.IntN(3), n-1))
			}
			if !slices.Contains(rows[v], w) {
				rows[v] = append(rows[v], w)
			}
		}
	}
	return rows
}

// A session is an analyzer with rulesets that know nothing yet.
type session struct {
	analysis.Analyzer
	rules []*graph.Explorer
}

// A question has its parts as pairs of a ruleset and a position.
type question struct {
	kind  int
	parts [][2]int
	move  game.Move
	play  analysis.Play
}

func (s *session) answer(ctx context.Context, x question) string {
	var parts []game.Game
	for _, part := range x.parts {
		parts = append(parts, at(s.rules[part[0]], part[1]))
	}
	g := parts[0]
	if len(parts) > 1 {
		g = game.Combine(parts, x.move, game.Long)
	}
	finite := !slices.ContainsFunc(x.parts, func(part [2]int) bool { return part[0] == 0 })
	switch {
	case x.kind == 0 || !finite && len(parts) > 1 && x.move != game.One:
		return fmt.Sprint(s.Decide(ctx, g, x.play, 300))
	case x.kind == 1:
		return fmt.Sprint(s.Outcome(ctx, g, x.play))
	case x.kind == 2 && finite && g.Impartial():
		return fmt.Sprint(s.NimValue(ctx, g))
	case x.kind == 2 && finite && len(parts) == 1:
		v, err := s.Value(ctx, g)
		return fmt.Sprint(show(cmp.Or(v, game.Zero)), err)
	}
	line, unproved, err := s.Line(ctx, g, x.play, []int{1, math.MaxInt}[x.kind%2])
	return fmt.Sprint(positions(line), unproved, err)
}

// A fuse is a context that ends when it has been looked at often enough.
type fuse struct {
	context.Context
	cancel func()
	looks  atomic.Int64
}

func interruptedAfter(t *testing.T, looks int) context.Context {
	f := new(fuse)
	f.Context, f.cancel = context.WithCancel(t.Context())
	f.looks.Store(int64(looks))
	return f
}

func (f *fuse) Err() error {
	if f.looks.Add(-1) < 0 {
		f.cancel()
	}
	return f.Context.Err()
}

// Other questions are begun and interrupted in between. The lower limits put many of
// the games on either side of them.
func TestAnswersDoNotDependOnTheOrderOfAsking(t *testing.T) {
	for _, limit := range []int{20, 100, 5000} {
		analysis.LimitMoves(t, limit)
		each(2, func(rng *rand.Rand) {
			const size = 60
			impartial, partizan := gametest.Rows(ladder(rng, size)), gametest.Rows(ladder(rng, size), ladder(rng, size))
			fresh := func() *session {
				s := new(session)
				for _, rules := range []graph.Ruleset{beans, impartial, splitter{impartial}, partizan, splitter{partizan}} {
					s.rules = append(s.rules, graph.NewExplorer(rules))
				}
				return s
			}
			var questions []question
			for len(questions) < 150 {
				x := question{kind: rng.IntN(6), move: game.Move(rng.IntN(5) % 3), play: analysis.Play{First: graph.Player(rng.IntN(2)), Misere: rng.IntN(4) == 0}}
				for range 1 + rng.IntN(2) {
					x.parts = append(x.parts, [2]int{rng.IntN(5), 1 + rng.IntN(size-1)})
				}
				// Leave out the infinite games that no small search decides.
				if probe := (question{0, x.parts, x.move, x.play}); fresh().answer(ctx, probe)[1] != 'u' || x.parts[0][0]*x.parts[len(x.parts)-1][0] != 0 {
					questions = append(questions, x)
				}
			}
			want := make([]string, len(questions))
			for i, x := range questions {
				want[i] = fresh().answer(ctx, x)
			}
			for range 2 {
				s := fresh()
				for _, i := range rng.Perm(len(questions)) {
					s.answer(interruptedAfter(t, rng.IntN(200)), questions[rng.IntN(len(questions))])
					if got := s.answer(ctx, questions[i]); got != want[i] {
						t.Fatalf("%+v with the limit %d: got %s, but in a fresh session %s", questions[i], limit, got, want[i])
					}
				}
			}
		})
	}
}

// From 301 the theorem moves to 300, and a search sees the win at 0 first.
func TestKnownValuesDoNotChangeWhoChoosesAMove(t *testing.T) {
	var shortcut rule = func(n int64) []int64 { return append(take(1, 2)(n), take(301)(n)...) }
	for limit, want := range map[int]int64{100: 0, 1000: 0, 5000: 300} {
		analysis.LimitMoves(t, limit)
		for _, from := range []int{301, 1} {
			var a analysis.Analyzer
			var move game.Game
			rules := graph.NewExplorer(shortcut)
			for n := from; n <= 301; n++ {
				move = gametest.Must(a.BestMove(ctx, add(at(rules, n)), analysis.Play{}))
			}
			if move.Position() != graph.Ints(want) {
				t.Errorf("limit %d, after asking from %d: got %s, want %d", limit, from, show(move), want)
			}
		}
	}
}

func TestSearchedLinesAreThoseOfTheWholeSolution(t *testing.T) {
	for seed := range uint64(20) {
		g := gametest.Must(graph.Random(ctx, 3000, 2.2, seed))
		play := analysis.Play{Misere: seed%2 == 0}
		s := gametest.Must(solve.Graph(ctx, g, play.Misere))
		for v := range graph.Node(10) {
			line, unproved, err := new(analysis.Analyzer).Line(ctx, at(graph.NewExplorer(g), int(v)), play, math.MaxInt)
			for _, next := range positions(line) {
				if v == graph.NoNode || next != g.Position(v) || unproved || err != nil {
					t.Fatalf("seed %d: %v is not best play; %v, %v", seed, positions(line), unproved, err)
				}
				v = s.Move(v)
			}
		}
	}
}

// depthWithin is the definition: the depth of n if that is at most so many moves, or -1.
func depthWithin(r rule, n int64, moves int) int {
	won, lost := -1, 0
	for _, option := range r(n) {
		d := -1
		if moves > 0 {
			d = depthWithin(r, option, moves-1)
		}
		switch {
		case d >= 0 && d%2 == 0 && (won < 0 || d+1 < won):
			won = d + 1
		case d < 0:
			lost = -1
		case lost >= 0:
			lost = max(lost, d+1)
		}
	}
	if won >= 0 {
		return won
	}
	return lost
}

func TestBestPlayInAnInfiniteGame(t *testing.T) {
	var a analysis.Analyzer
	rules := graph.NewExplorer(beans)
	for _, n := range []int{5, 31, 91, 547, 365} {
		line, unproved, err := a.Line(ctx, at(rules, n), analysis.Play{}, math.MaxInt)
		if want := depthWithin(beans, int64(n), min(len(line), 20)); len(line)-1 != want || unproved || err != nil {
			t.Errorf("%d: got %v, %v, %v; want %d moves", n, positions(line), unproved, err, want)
		}
	}
}

// 0 is won in 21 moves by way of 21, which a search sees early, as -1 leads into that
// line. Only 2¹⁹ positions of the endless tree below -2 rule out a quicker win.
func TestUnprovedPlaySaysSo(t *testing.T) {
	var shortcut rule = func(n int64) []int64 {
		switch {
		case n == 0:
			return []int64{-2, 21, -1}
		case n == -1:
			return []int64{1, 3, 5, 7, 9, 11, 13, 15, 17, 19}
		case n < 0:
			return []int64{2 * n, 2*n - 1}
		}
		return []int64{n - 1}[:min(n-1, 1)]
	}
	for limit, want := range map[int]bool{1000: true, 1_000_000: false} {
		analysis.LimitMoves(t, limit)
		if line, unproved, err := new(analysis.Analyzer).Line(ctx, shortcut.at(0), analysis.Play{}, 99); len(line) != 22 || unproved != want || err != nil {
			t.Errorf("limit %d: got %v, %v, %v", limit, positions(line), unproved, err)
		}
		g, noted := shortcut.at(0), false
		s := gametest.Must(strategy.Best(ctx, new(analysis.Analyzer), g, analysis.I, func(context.Context, game.Game) { noted = true }))
		if _, err := s.Move(ctx, []game.Game{g}, graph.Left); noted != want || err != nil {
			t.Errorf("limit %d: whether the strategy made a note is %v; %v", limit, noted, err)
		}
	}
}

// partizanRule is a ruleset on the integers with a rule for each player.
type partizanRule [2]rule

func (partizanRule) Impartial() bool { return false }

func (r partizanRule) Moves(_ context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	return r[player].Moves(ctx, player, from, out)
}

func take(counts ...int64) rule {
	return func(n int64) (options []int64) {
		for _, k := range counts {
			if k <= n {
				options = append(options, n-k)
			}
		}
		return options
	}
}

// Work is counted in bytes allocated, since any walk over known positions takes some.
func TestLoopsBuildOnEarlierAnswers(t *testing.T) {
	var stepBack rule = func(n int64) []int64 { return take(1, 2-3*(n%2))(n) }
	var unbounded rule = func(n int64) []int64 { // lost at 3k, for n < 0 is won at once
		if n < 0 {
			return []int64{0, n - 1}
		}
		return append(take(1, 2)(n), -n)[:min(n+min(n, 1), 3)]
	}
	one, heap := parse("1"), game.Heap(big.NewInt(1))
	alone := func(g game.Game) game.Game { return g }
	plus := func(h game.Game) func(game.Game) game.Game { return func(g game.Game) game.Game { return add(g, h) } }
	beside := func(move game.Move, ending game.Ending) func(game.Game) game.Game {
		return func(g game.Game) game.Game { return game.Combine([]game.Game{g, parse("*3")}, move, ending) }
	}
	questions := map[byte]func(*analysis.Analyzer, game.Game) error{
		'o': func(a *analysis.Analyzer, g game.Game) error {
			_, err := a.Outcome(ctx, g, analysis.Play{})
			return err
		},
		'O': func(a *analysis.Analyzer, g game.Game) error {
			_, err := a.Outcome(ctx, g, analysis.Play{Misere: true})
			return err
		},
		'm': func(a *analysis.Analyzer, g game.Game) error {
			_, err := a.BestMove(ctx, g, analysis.Play{})
			return err
		},
		'M': func(a *analysis.Analyzer, g game.Game) error {
			_, err := a.BestMove(ctx, g, analysis.Play{Misere: true})
			return err
		},
		'v': func(a *analysis.Analyzer, g game.Game) error { _, err := a.Value(ctx, g); return err },
	}
	partizan, loopyPartizan := partizanRule{take(1, 2), take(1, 3)}, partizanRule{take(1), take(0)}
	for name, c := range map[string]struct {
		rules graph.Ruleset
		term  func(game.Game) game.Game
		ask   string
	}{
		"loopy":              {stepBack, alone, "oOmM"},
		"passing":            {take(0, 1), alone, "ov"},
		"infinite":           {unbounded, alone, "o"},
		"impartial sum":      {take(1, 2), plus(heap), "oOmMv"},
		"loopy sum":          {stepBack, plus(heap), "oOmM"},
		"partizan":           {partizan, alone, "oOmMv"},
		"partizan sum":       {partizan, plus(one), "oOmMv"},
		"loopy partizan sum": {loopyPartizan, plus(one), "oOmMv"},
		"selective":          {take(1, 2), beside(game.Some, game.Long), "oOmM"},
		"conjunctive":        {stepBack, beside(game.All, game.Short), "oOmM"},
		"continued":          {take(1, 2), beside(game.All, game.Long), "oOmMv"},
		"foreclosed":         {take(1, 2), beside(game.One, game.Short), "oOmM"},
		"loopy compound":     {stepBack, beside(game.Some, game.Long), "om"},
	} {
		for _, question := range []byte(c.ask) {
			work := func(size int) uint64 {
				var a analysis.Analyzer
				var before, after runtime.MemStats
				rules := graph.NewExplorer(c.rules)
				runtime.ReadMemStats(&before)
				for n := range size {
					gametest.Must(0, questions[question](&a, c.term(at(rules, n))))
				}
				runtime.ReadMemStats(&after)
				return after.TotalAlloc - before.TotalAlloc
			}
			small, large := work(100), work(1000)
			if large > 15*small {
				t.Errorf("%s, question %c: ten times the size takes %d times the work", name, question, large/small)
			}
		}
	}
}

func TestAnAnalyzerKeepsNoRulesetAlive(t *testing.T) {
	var a analysis.Analyzer
	rules := graph.NewExplorer(beans)
	alive := weak.Make(rules)
	for _, g := range []game.Game{at(rules, 31), add(at(rules, 5), parse("*"))} {
		gametest.Must(a.Outcome(ctx, g, analysis.Play{Misere: true}))
		gametest.Must(a.Playout(ctx, g, analysis.Play{Misere: true}))
	}
	runtime.GC()
	if alive.Value() != nil {
		t.Error("the rules are still there")
	}
	runtime.KeepAlive(&a)
}
