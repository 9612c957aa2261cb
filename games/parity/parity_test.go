package parity

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"hypergame/games/fixpoint"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/job"
	"hypergame/games/parity/verify"
)

var ctx = context.Background()

func ExampleSolve() {
	// From 0, Even chooses between two cycles, whose greatest priorities are 3 and 2.
	g, err := graph.New(ctx, graph.Numbered(3), graph.Relation{First: []uint32{0, 2, 3, 4}, To: []graph.Node{1, 2, 0, 0}})
	if err != nil {
		panic(err)
	}
	s, err := Solve(ctx, &Game{Graph: g, Owner: []graph.Player{Even, Odd, Odd}, Priority: []int32{1, 3, 2}})
	if err != nil {
		panic(err)
	}
	fmt.Println(s.Winner(0) == Even, s.Move(0), s.Verify(ctx))
	// Output: true 2 <nil>
}

const never = 1 << 32 // passes

func scheduled(s schedule) func(*Game) (*Solution, error) {
	return func(g *Game) (*Solution, error) { return solve(ctx, g, s) }
}

var solvers = map[string]func(*Game) (*Solution, error){
	"Zielonka":               scheduled(schedule{never, never}),
	"Zielonka by components": scheduled(schedule{0, never}),
	"Zielonka started again": scheduled(schedule{2, never}),
	"in turns":               scheduled(schedule{0, 0}),
	"tangle learning":        byTangles,
}

func emptyArena(g *Game) *arena {
	return gametest.Must(newArena(ctx, g, gametest.Must(g.moves().Reverse(ctx)), job.Start(ctx, "solving", "moves")))
}

func byTangles(g *Game) (*Solution, error) {
	l := gametest.Must(newTangleLearner(ctx, emptyArena(g)))
	_, err := l.run(math.MaxInt64)
	return l.solution(), err
}

func decorate(g *graph.Graph, rng *rand.Rand, priorities int32) *Game {
	p := &Game{Graph: g}
	for range g.Len() {
		p.Owner, p.Priority = append(p.Owner, graph.Player(rng.IntN(2))), append(p.Priority, rng.Int32N(priorities))
	}
	return p
}

// bipartite returns a game in which the players take turns, with 1 to 4 moves each time.
func bipartite(n int, priorities int32, seed uint64) *Game {
	rng, rows := rand.New(rand.NewPCG(seed, 2)), make([][]graph.Node, n)
	for v := range rows {
		for range 1 + rng.IntN(4) {
			if w := graph.Node(2*rng.IntN(n/2) + 1 - v%2); !slices.Contains(rows[v], w) {
				rows[v] = append(rows[v], w)
			}
		}
	}
	g := decorate(gametest.Rows(rows), rng, priorities)
	for v := range g.Owner {
		g.Owner[v] = graph.Player(v % 2)
	}
	return g
}

// strategies returns every way to choose an option at each node of a player.
func strategies(g *Game, player graph.Player) [][]graph.Node {
	all := [][]graph.Node{slices.Repeat([]graph.Node{graph.NoNode}, g.Graph.Len())}
	for v := range graph.Node(g.Graph.Len()) {
		if options := g.moves().From(v); g.Owner[v] == player && len(options) > 0 {
			var longer [][]graph.Node
			for _, s := range all {
				for _, w := range options {
					s[v] = w
					longer = append(longer, slices.Clone(s))
				}
			}
			all = longer
		}
	}
	return all
}

// beats plays a strategy from v against each of the opponent's.
func beats(g *Game, player graph.Player, mine []graph.Node, replies [][]graph.Node, v graph.Node) bool {
	return !slices.ContainsFunc(replies, func(theirs []graph.Node) bool {
		n, at, top := g.Graph.Len(), v, int32(-1)
		for step := range 2 * n {
			next := theirs[at]
			if g.Owner[at] == player {
				next = mine[at]
			}
			if next == graph.NoNode {
				return g.Owner[at] == player
			}
			at = next
			if step >= n {
				top = max(top, g.Priority[at])
			}
		}
		return graph.Player(top%2) != player
	})
}

func TestAgainstEveryStrategy(t *testing.T) {
	for moves, rng := range (gametest.Shape{Size: 7}).Graphs(1500) {
		g := decorate(moves, rng, 6)
		all := [2][][]graph.Node{strategies(g, Even), strategies(g, Odd)}
		for _, solver := range solvers {
			s := gametest.Must(solver(g))
			for v := range graph.Node(moves.Len()) {
				if p := s.Winner(v); !beats(g, p, s.move, all[p.Opponent()], v) || !s.Region(p).Holds(v) || s.Region(p.Opponent()).Holds(v) {
					t.Fatalf("%v does not win from %d in %v, %v, %v", p, v, g.moves(), g.Owner, g.Priority)
				}
			}
		}
	}
}

func TestTheVerifierAcceptsOnlyWhatWins(t *testing.T) {
	verdicts := map[bool]int{}
	for moves, rng := range (gametest.Shape{Size: 7}).Graphs(3000) {
		g := decorate(moves, rng, 9)
		all := [2][][]graph.Node{strategies(g, Even), strategies(g, Odd)}
		s := gametest.Must(Solve(ctx, g))
		switch v := rng.Int32N(int32(moves.Len())); {
		case rng.IntN(4) == 0:
			s.winner[v] = s.winner[v].Opponent()
		case rng.IntN(2) == 0 && s.move[v] != graph.NoNode:
			s.move[v] = g.moves().From(v)[rng.IntN(len(g.moves().From(v)))]
		default:
			g.Priority[v] = rng.Int32N(9)
		}
		right := true
		for v, p := range s.winner {
			right = right && beats(g, p, s.move, all[p.Opponent()], graph.Node(v))
		}
		err := s.Verify(ctx)
		if _, flawed := errors.AsType[*verify.Flaw](err); flawed == right {
			t.Fatalf("%v, of %v and %v in %v, %v, %v", err, s.winner, s.move, g.moves(), g.Owner, g.Priority)
		}
		verdicts[right]++
	}
	if verdicts[true] < 500 || verdicts[false] < 500 {
		t.Errorf("too one-sided a test: %v", verdicts)
	}
}

func TestLargerGamesVerify(t *testing.T) {
	for moves, rng := range (gametest.Shape{Size: 300}).Graphs(300) {
		priorities := []int32{2, 5, 50, MaxPriority}[rng.IntN(4)]
		for _, g := range []*Game{decorate(moves, rng, priorities), bipartite(2+2*moves.Len(), priorities, rng.Uint64())} {
			for name, solver := range solvers {
				if err := gametest.Must(solver(g)).Verify(ctx); err != nil {
					t.Fatalf("%s: %v", name, err)
				}
			}
		}
	}
}

// Odd has a move to each node of a path, and perhaps a way out.
func TestMoreOptionsThanAByteCounts(t *testing.T) {
	for _, n := range []int{254, 255, 256, 700} {
		for _, escape := range []bool{false, true} {
			rows := make([][]graph.Node, n+3)
			for v := range n {
				rows[v], rows[n] = []graph.Node{graph.Node(max(v-1, 0))}, append(rows[n], graph.Node(v))
			}
			rows[n+1], rows[n+2] = []graph.Node{graph.Node(n + 2)}, []graph.Node{graph.Node(n + 1)}
			if escape {
				rows[n] = append(rows[n], graph.Node(n+1))
			}
			g := &Game{Graph: gametest.Rows(rows), Owner: slices.Repeat([]graph.Player{Odd}, n+3), Priority: slices.Repeat([]int32{1}, n+3)}
			g.Owner[0], g.Priority[0] = Even, 2
			if s := gametest.Must(Solve(ctx, g)); (s.Winner(graph.Node(n)) == Odd) != escape || s.Verify(ctx) != nil {
				t.Errorf("wrong with %d options, and escape %v", n, escape)
			}
		}
	}
}

// ladder returns a game with a priority for each of its rungs, which are cycles
// of two nodes, with moves to the rungs that are some steps away.
func ladder(owner func(rung int) int, steps ...int) *Game {
	const n = 100_000
	g, rows := &Game{}, make([][]graph.Node, 2*n)
	for v := range rows {
		rows[v] = []graph.Node{graph.Node(v ^ 1)}
		for _, step := range steps {
			if w := v + 2*step; 0 <= w && w < 2*n {
				rows[v] = append(rows[v], graph.Node(w))
			}
		}
		g.Owner, g.Priority = append(g.Owner, graph.Player(owner(v/2)%2)), append(g.Priority, int32(v/2))
	}
	g.Graph = gametest.Rows(rows)
	return g
}

func TestAHundredThousandPriorities(t *testing.T) {
	same, other, even := func(i int) int { return i }, func(i int) int { return i + 1 }, func(int) int { return 0 }
	games := []*Game{bipartite(100_000, MaxPriority, 1)}
	for _, owner := range []func(int) int{same, other, even} {
		games = append(games, ladder(owner), ladder(owner, 1), ladder(owner, -1), ladder(owner, -1, 1))
	}
	for i, g := range games {
		if err := gametest.Must(Solve(ctx, g)).Verify(ctx); err != nil {
			t.Errorf("game %d: %v", i, err)
		}
	}
}

func TestAttractorIsALeastFixedPoint(t *testing.T) {
	for moves, rng := range (gametest.Shape{Size: 30}).Graphs(200) {
		g, player := decorate(moves, rng, 1), graph.Player(rng.IntN(2))
		target := fixpoint.Of(moves, rng.Int32N(int32(moves.Len())))
		want := target
		for range moves.Len() {
			inside := want
			want = gametest.Must(fixpoint.Where(ctx, moves, func(v graph.Node) (bool, error) {
				options := g.moves().From(v)
				if g.Owner[v] != player {
					return target.Holds(v) || !slices.ContainsFunc(options, inside.Not().Holds), nil
				}
				return target.Holds(v) || slices.ContainsFunc(g.moves().From(v), inside.Holds), nil
			}))
		}
		if !gametest.Must(g.Attractor(ctx, target, player)).Equal(want) {
			t.Fatalf("wrong on %v", g.moves())
		}
	}
}

func TestInterruptBudgetAndMisfits(t *testing.T) {
	g := bipartite(100_000, 10, 1)
	stopped, cancel := context.WithCancel(ctx)
	cancel()
	if _, err := Solve(stopped, g); !errors.Is(err, context.Canceled) {
		t.Errorf("solving gave %v", err)
	}
	if err := gametest.Must(Solve(ctx, g)).Verify(stopped); !errors.Is(err, context.Canceled) {
		t.Errorf("verifying gave %v", err)
	}
	if _, err := Solve(job.WithBudget(ctx, 1), g); !job.OverBudget(err) {
		t.Errorf("solving gave %v", err)
	}
	if _, err := Solve(ctx, &Game{Graph: g.Graph}); err == nil {
		t.Error("a game without owners was solved")
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, priorities := range []int32{4, 1000, 1_000_000} {
		b.Run(fmt.Sprint(priorities), func(b *testing.B) {
			games := []*Game{bipartite(1_000_000, priorities, 1), bipartite(1_000_000, priorities, 2), bipartite(1_000_000, priorities, 3)}
			for i := 0; b.Loop(); i++ {
				gametest.Must(Solve(ctx, games[i%len(games)]))
			}
		})
	}
}
