package layered

import (
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/job"
	"hypergame/games/solve"
)

var ctx = context.Background()

// layersBy adapts a function to [Game.Layers].
func layersBy(layer func(graph.Position) graph.Position) func(context.Context, []graph.Position, *graph.Options) error {
	return func(_ context.Context, positions []graph.Position, out *graph.Options) error {
		for _, p := range positions {
			out.Add(layer(p))
			out.Next()
		}
		return nil
	}
}

func run(ctx context.Context, g Game, folder string) (*Solution, error) {
	s, err := NewSolver(ctx, g, folder)
	if err != nil {
		return nil, err
	}
	return s.Run(ctx)
}

// drawGame returns a game on some nodes. Each block of them is a layer with cycles, and two blocks share a stage.
func drawGame(rng *rand.Rand, nodes, block int, partizan bool) Game {
	players := make([][][]graph.Node, len(graph.Players(!partizan)))
	for i := range players {
		players[i] = make([][]graph.Node, nodes)
		for v := range nodes {
			taken := map[int]bool{}
			for range rng.IntN(5) + 3*max(1-v, 0) {
				w := v/block*block + rng.IntN(block)
				if rng.IntN(2) == 0 {
					w = (v/block/2+1)*2*block + rng.IntN(5*block)
				}
				if w < nodes && !taken[w] {
					taken[w] = true
					players[i][v] = append(players[i][v], graph.Node(w))
				}
			}
		}
	}
	layer := func(p graph.Position) graph.Position {
		v, _ := p.Int()
		return graph.Ints(v/int64(block)/2-3, v/int64(block)%2)
	}
	return Game{Rules: gametest.Rows(players...), Start: graph.Int(0), Misere: rng.IntN(2) == 0, Layers: layersBy(layer), Digest: "drawn"}
}

// reachable explores a game in memory.
func reachable(g Game) *graph.Graph {
	p := newPlay(g)
	return gametest.Must(graph.NewExplorer(p.moves).Explore(ctx, p.starts(), graph.MaxNodes))
}

// expectSolved holds a solution against the solver in memory.
func expectSolved(t *testing.T, g Game, got *Solution) {
	t.Helper()
	whole := reachable(g)
	want := gametest.Must(solve.Graph(ctx, whole, g.Misere))
	if !reflect.DeepEqual(got.Census().ByDepth, want.Census().ByDepth) && len(want.Census().ByDepth) > 0 || got.Len() != want.Len() ||
		got.Census().Win != want.Census().Win || got.Census().Draw != want.Census().Draw {
		t.Fatalf("the census is %v, want %v", got.Census(), want.Census())
	}
	for i := range got.Len() {
		p := gametest.Must(got.PositionAt(i))
		v := gametest.Must(whole.Node(ctx, p))
		if depth := gametest.Must(got.DepthAt(i)); depth != int(want.Depths()[v]) {
			t.Fatalf("%v has the depth %d, want %d", p, depth, want.Depths()[v])
		}
		if i%(1+got.Len()/50) != 0 {
			continue
		}
		if found := gametest.Must(got.Find(ctx, p)); found != i {
			t.Fatalf("%v is number %d, but is found as %d", p, i, found)
		}
		if move, ok, err := solve.BestMove(ctx, got, i); got.Rules() != nil && (err != nil || ok && move != whole.Position(want.Move(v))) {
			t.Fatalf("the move from %v is to %v; %v", p, move, err)
		}
	}
}

func TestAgreesWithTheSolverInMemory(t *testing.T) {
	for seed := range uint64(120) {
		rng := rand.New(rand.NewPCG(seed, 1))
		g := drawGame(rng, 1+rng.IntN(80), 1+rng.IntN(12), seed%3 == 0)
		if seed%5 == 0 {
			g.Layers = nil
		}
		folder := t.TempDir()
		s := gametest.Must(run(ctx, g, folder))
		expectSolved(t, g, s)
		expectSolved(t, g, gametest.Must(Open(folder)))
		if err := s.Verify(ctx); err != nil {
			t.Fatal(err)
		}
	}
}

func TestLargeLayersWithCyclesInLittleMemory(t *testing.T) {
	g := drawGame(rand.New(rand.NewPCG(7, 7)), 240_000, 60_000, false)
	small := job.WithBudget(ctx, job.InUse()+40<<20)
	expectSolved(t, g, gametest.Must(run(small, g, t.TempDir())))
}

func TestMovesOnDisk(t *testing.T) {
	g := gametest.Must(graph.Random(ctx, 20_000, 2.5, 1))
	m := gametest.Must(newInnerMoves(ctx, t.TempDir(), g.Len(), g.MoveCount()))
	defer m.close()
	m.scratch.room = 1000
	m.shift = 10
	m.buckets = make([]bucket, g.Len()>>m.shift+1)
	var moves []move
	for v := range graph.Node(g.Len()) {
		for _, w := range g.Relation(graph.Left).From(v) {
			moves = append(moves, move{v, w})
		}
	}
	depths := make([]int32, g.Len())
	err := errors.Join(m.add(moves[:1000]), m.add(moves[1000:]), m.settle(ctx, job.Start(ctx, "", ""), depths, 0))
	if want := gametest.Must(solve.Graph(ctx, g, false)).Depths(); err != nil || m.scratch.file == nil || !reflect.DeepEqual(depths, want) {
		t.Errorf("the depths differ; %v", err)
	}
}

// connectFour has the mover's discs and the opponent's as bits, with one to spare above each column.
type connectFour struct{ width, height int }

func (connectFour) Impartial() bool { return true }

func (c connectFour) Moves(_ context.Context, _ graph.Player, from []graph.Position, out *graph.Options) error {
	var discs []int64
	for _, p := range from {
		discs, _ = p.AppendInts(discs[:0])
		mine, theirs := discs[0], discs[1]
		lost, full := false, true
		for _, step := range []int{1, c.height, c.height + 1, c.height + 2} {
			pairs := theirs & (theirs >> step)
			lost = lost || pairs&(pairs>>(2*step)) != 0
		}
		for column := 0; column < c.width && !lost; column++ {
			bottom := int64(1) << (column * (c.height + 1))
			if disc := ((mine | theirs) + bottom) & (bottom<<c.height - bottom); disc != 0 {
				out.AddInts(theirs, mine|disc)
				full = false
			}
		}
		if full && !lost {
			out.Add(p)
		}
		out.Next()
	}
	return nil
}

func (c connectFour) game() Game {
	layers := func(_ context.Context, positions []graph.Position, out *graph.Options) error {
		var discs []int64
		for _, p := range positions {
			discs, _ = p.AppendInts(discs[:0])
			out.AddInt(int64(bits.OnesCount64(uint64(discs[0] | discs[1]))))
			out.Next()
		}
		return nil
	}
	return Game{Rules: c, Start: graph.Ints(0, 0), Layers: layers, Digest: "connect four"}
}

// The number of positions is from John Tromp's table of Connect Four on small boards.
func TestConnectFour(t *testing.T) {
	s := gametest.Must(run(ctx, connectFour{4, 4}.game(), t.TempDir()))
	depth, err := solve.DepthOf(ctx, s, graph.Ints(0, 0))
	if s.Len() != 161_029 || depth != solve.NoDepth || err != nil {
		t.Errorf("there are %d positions, and the start has the depth %d; %v", s.Len(), depth, err)
	}
}

func BenchmarkConnectFour(b *testing.B) {
	for b.Loop() {
		folder := b.TempDir()
		solver := gametest.Must(NewSolver(ctx, connectFour{5, 4}.game(), folder))
		s := gametest.Must(solver.Run(ctx))
		b.ReportMetric(float64(solver.onDisk)/float64(s.Len()), "bytes/position")
	}
}

// counted are rules that count the positions that they are asked about, and may then do something.
type counted struct {
	graph.Ruleset
	asked int
	then  func(asked int)
}

func (c *counted) Moves(ctx context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	c.asked += len(from)
	if c.then != nil {
		c.then(c.asked)
	}
	return errors.Join(c.Ruleset.Moves(ctx, player, from, out), context.Cause(ctx))
}

func TestGoesOnAfterInterrupts(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 5))
	g := drawGame(rng, 2000, 40, false)
	rules := &counted{Ruleset: g.Rules}
	interrupted := g
	interrupted.Rules = rules
	folder := t.TempDir()
	for interrupts := 0; ; interrupts++ {
		ctx, cancel := context.WithCancel(ctx)
		limit := rules.asked + 41 + rng.IntN(200)
		rules.then = func(asked int) {
			if asked > limit {
				cancel()
			}
		}
		s, err := run(ctx, interrupted, folder)
		cancel()
		if errors.Is(err, context.Canceled) {
			continue
		}
		if most := 2*s.Len() + 40*interrupts; err != nil || interrupts < 5 || rules.asked > most {
			t.Fatalf("the rules were asked %d times, with %d interrupts; %v", rules.asked, interrupts, err)
		}
		rules.then = nil
		expectSolved(t, g, s)
		return
	}
}

func files(t *testing.T, folder string) (paths []string) {
	t.Helper()
	paths = gametest.Must(filepath.Glob(filepath.Join(folder, "*.hglayers")))
	return append(paths, gametest.Must(filepath.Glob(filepath.Join(folder, layersFolder, "*")))...)
}

// spoil removes a file, cuts it short, changes a bit of it, or puts another in its place.
func spoil(t *testing.T, rng *rand.Rand, paths []string) {
	t.Helper()
	path := paths[rng.IntN(len(paths))]
	data, err := os.ReadFile(path)
	if err != nil || len(data) == 0 {
		return // it is spoilt already
	}
	switch rng.IntN(4) {
	case 0:
		err = os.Remove(path)
	case 1:
		err = os.WriteFile(path, data[:rng.IntN(len(data))], 0o666)
	case 2:
		data[rng.IntN(min(len(data), 30))] ^= 1
		err = os.WriteFile(path, data, 0o666)
	default:
		data, _ = os.ReadFile(paths[rng.IntN(len(paths))])
		err = os.WriteFile(path, data, 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestDamageIsMended(t *testing.T) {
	for seed := range uint64(40) {
		rng := rand.New(rand.NewPCG(seed, 2))
		g := drawGame(rng, 100, 8, seed%4 == 0)
		folder := t.TempDir()
		solver := gametest.Must(NewSolver(ctx, g, folder))
		for range rng.IntN(20) { // stages, so that some damage comes in the middle
			for _, task := range gametest.Must(solver.Next(ctx)).Tasks {
				if err := solver.Do(ctx, task); err != nil {
					t.Fatal(err)
				}
			}
		}
		paths := files(t, folder)
		for range 1 + rng.IntN(6) {
			spoil(t, rng, paths)
		}
		expectSolved(t, g, gametest.Must(run(ctx, g, folder)))
	}
}

func TestDamageNeverGivesAWrongAnswer(t *testing.T) {
	for seed := range uint64(30) {
		rng := rand.New(rand.NewPCG(seed, 3))
		g := drawGame(rng, 100, 8, false)
		folder := t.TempDir()
		gametest.Must(run(ctx, g, folder))
		spoil(t, rng, files(t, folder))
		s, err := Open(folder)
		if err != nil {
			continue
		}
		whole := reachable(g)
		for v, want := range gametest.Must(solve.Graph(ctx, whole, g.Misere)).Depths() {
			got, err := solve.DepthOf(ctx, s, whole.Position(graph.Node(v)))
			if err == nil && got != int(want) || err != nil && !errors.Is(err, ErrDamaged) {
				t.Fatalf("got the depth %d, want %d; %v", got, want, err)
			}
		}
	}
}

func TestRunsShareAFolder(t *testing.T) {
	g := drawGame(rand.New(rand.NewPCG(2, 2)), 3000, 30, false)
	folder := t.TempDir()
	var solutions [3]*Solution
	var errs [3]error
	var runs sync.WaitGroup
	for i := range solutions {
		runs.Go(func() { solutions[i], errs[i] = run(ctx, g, folder) })
	}
	runs.Wait()
	if err := errors.Join(errs[:]...); err != nil {
		t.Fatal(err)
	}
	for _, s := range solutions {
		expectSolved(t, g, s)
	}
}

func TestAnotherGameTouchesNothing(t *testing.T) {
	g := drawGame(rand.New(rand.NewPCG(3, 3)), 50, 5, false)
	folder := t.TempDir()
	gametest.Must(run(ctx, g, folder))
	otherRules, otherPlay := g, g
	otherRules.Digest = "another"
	otherPlay.Misere = !g.Misere
	for _, lost := range []string{gameFile, summaryFile, ""} {
		before := files(t, folder)
		for _, other := range []Game{otherRules, otherPlay} {
			_, err := run(ctx, other, folder)
			if err == nil || !strings.Contains(err.Error(), "left as it is") || !reflect.DeepEqual(files(t, folder), before) {
				t.Errorf("got %v", err)
			}
		}
		if lost != "" {
			os.Remove(filepath.Join(folder, lost))
		}
	}
}

func TestAnotherEditionIsReadButNotContinued(t *testing.T) {
	g := drawGame(rand.New(rand.NewPCG(4, 4)), 50, 5, false)
	folder := t.TempDir()
	old := &Solver{classifier: newClassifier(newPlay(g)), folder: newFolder(folder, g)}
	old.folder.Edition--
	old.rules, old.stored.folder = old.moves, old.folder
	gametest.Must(old.Run(ctx))
	if _, err := run(ctx, g, folder); err == nil || !strings.Contains(err.Error(), "another release") {
		t.Errorf("got %v", err)
	}
	expectSolved(t, g, gametest.Must(Open(folder)))
}

func TestAMoveAgainstTheLayersIsNamed(t *testing.T) {
	rules := gametest.Rows([][]graph.Node{{1}, {2}, {}})
	for want, layers := range map[string][]graph.Position{
		"from 1 to 2 goes from the layer 5 to 4,":           {graph.Int(0), graph.Int(5), graph.Int(4)},
		"from 0 to 1 goes from the layer (0, 1) to (0, 2),": {graph.Ints(0, 1), graph.Ints(0, 2), graph.Int(1)},
		`the layer of 1 is "late": want an int`:             {graph.Int(0), graph.String("late"), graph.Int(4)},
	} {
		layer := func(p graph.Position) graph.Position {
			v, _ := p.Int()
			return layers[v]
		}
		_, err := run(ctx, Game{Rules: rules, Start: graph.Int(0), Layers: layersBy(layer)}, t.TempDir())
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestVerifyFindsOtherRules(t *testing.T) {
	g := Game{Rules: gametest.Rows([][]graph.Node{{1}, {2}, {}, {}}), Start: graph.Int(0)}
	folder := t.TempDir()
	gametest.Must(run(ctx, g, folder))
	for want, rows := range map[string][][]graph.Node{
		"0 is given as lost in 2, but by its options it is won in 1": {{1, 2}, {2}, {}, {}},
		"the rules lead to 3, which is not in the solution":          {{1}, {3}, {}, {}},
	} {
		g.Rules = gametest.Rows(rows) // under the same digest
		err := gametest.Must(run(ctx, g, folder)).Verify(ctx)
		if flaw, ok := errors.AsType[*solve.Flaw](err); !ok || flaw.Reason != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
