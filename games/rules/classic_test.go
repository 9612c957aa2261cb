package rules_test

import (
	"context"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hypergame/games/conway"
	"hypergame/games/graph"
	"hypergame/games/rules"
)

// Each game is held against a naive rule, which shares no code with it.

// naiveValue applies the definition of a value to a rule on positions that print apart.
func naiveValue[P any](t *testing.T, start P, moves func(p P, player int) []P) *conway.Value {
	var c conway.Calculator
	known := map[string]*conway.Value{}
	var valueOf func(P) *conway.Value
	valueOf = func(p P) *conway.Value {
		key := fmt.Sprint(p)
		if known[key] == nil {
			var values [2][]*conway.Value
			for player := range values {
				for _, option := range moves(p, player) {
					values[player] = append(values[player], valueOf(option))
				}
			}
			known[key] = must(c.Make(t.Context(), values[0], values[1]))
		}
		return known[key]
	}
	return valueOf(start)
}

// A grid has the letter at row + col·i.
type grid map[complex128]byte

func (g grid) with(at complex128, letter byte) grid {
	g = maps.Clone(g)
	g[at] = letter
	return g
}

func naiveAmazons(g grid, player int) (options []grid) {
	sight := func(g grid, from complex128) (squares []complex128) {
		for _, step := range []complex128{1, -1, 1i, -1i, 1 + 1i, 1 - 1i, -1 + 1i, -1 - 1i} {
			for to := from + step; g[to] == '.'; to += step {
				squares = append(squares, to)
			}
		}
		return squares
	}
	for from, letter := range g {
		for _, to := range sight(g, from) {
			if letter == "xo"[player] {
				moved := g.with(from, '.').with(to, letter)
				for _, target := range sight(moved, to) {
					options = append(options, moved.with(target, '#'))
				}
			}
		}
	}
	return options
}

func naiveKonane(g grid, player int) (options []grid) {
	for from := range g {
		for _, step := range []complex128{1, -1, 1i, -1i} {
			for h, at := g, from; h[at] == "xo"[player] && h[at+step] == "ox"[player] && h[at+2*step] == '.'; at += 2 * step {
				h = h.with(at+2*step, h[at]).with(at, '.').with(at+step, '.')
				options = append(options, h)
			}
		}
	}
	return options
}

func naiveCram(g grid, _ int) (options []grid) {
	for at := range g {
		for _, step := range []complex128{1, 1i} {
			if g[at] == '.' && g[at+step] == '.' {
				options = append(options, g.with(at, '#').with(at+step, '#'))
			}
		}
	}
	return options
}

func TestGamesOnGrids(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for _, c := range []struct {
		game       rules.BoardGame
		naive      func(grid, int) []grid
		letters    string
		rows, cols int
	}{
		{rules.Amazons(), naiveAmazons, "xo...###", 3, 3},
		{rules.Amazons(), naiveAmazons, "xo....#", 1, 7},
		{rules.Konane(), naiveKonane, "xxxooo....#", 3, 5},
		{rules.Konane(), naiveKonane, "xoo..", 1, 12},
		{rules.Cram(), naiveCram, "....#", 3, 4},
	} {
		for range 25 {
			g, rows := grid{}, make([]string, c.rows)
			for i := range c.rows * c.cols {
				letter := c.letters[r.IntN(len(c.letters))]
				g[complex(float64(i/c.cols), float64(i%c.cols))] = letter
				rows[i/c.cols] += string(letter)
			}
			board := strings.Join(rows, "|")
			got, want := value(t, c.game, board), naiveValue(t, g, c.naive)
			if got != want {
				t.Fatalf("%s has value %v, want %v", c.game.Name(graph.String(board)), got, want)
			}
		}
	}
}

func TestColouringGames(t *testing.T) {
	const n = 7
	for _, c := range []struct {
		newGame func(*graph.Graph) (rules.BoardGame, error)
		clash   func(mine, neighbour int) bool
	}{
		{rules.Snort, func(a, b int) bool { return a != b }},
		{rules.Col, func(a, b int) bool { return a == b }},
		{rules.NodeKayles, func(int, int) bool { return true }},
	} {
		for seed := range uint64(40) {
			g := must(graph.Random(t.Context(), n, 1.3, seed))
			joined := func(v, w int) bool {
				return slices.Contains(g.Relation(graph.Left).From(graph.Node(v)), graph.Node(w)) ||
					slices.Contains(g.Relation(graph.Left).From(graph.Node(w)), graph.Node(v))
			}
			game, err := c.newGame(g)
			if slices.ContainsFunc([]int{0, 1, 2, 3, 4, 5, 6}, func(v int) bool { return joined(v, v) }) {
				wantError(t, err, "its own neighbour")
				continue
			}
			want := naiveValue(t, [n]int{}, func(colours [n]int, player int) (options [][n]int) {
				for v := range n {
					free := colours[v] == 0
					for w := range n {
						free = free && (colours[w] == 0 || !joined(v, w) || !c.clash(player+1, colours[w]))
					}
					after := colours
					if free {
						after[v] = player + 1
						options = append(options, after)
					}
				}
				return options
			})
			if start := strings.Repeat(".", n); value(t, game, start) != want {
				t.Fatalf("%s has value %v, want %v", game.Name(graph.String(start)), value(t, game, start), want)
			}
		}
	}
}

func TestHackenbush(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for round := range 150 {
		var edges []rules.Edge
		for vertices := int64(1); len(edges) < 7; {
			from, to, who := r.Int64N(vertices), r.Int64N(vertices), r.IntN(3)
			if r.IntN(4) > 0 {
				from, to, vertices = max(from, to), vertices, vertices+1
			}
			edges = append(edges, rules.Edge{From: graph.Int(from), To: graph.Int(to), Left: who != 0 || round < 20, Right: who != 1 || round < 20})
		}
		want := naiveValue(t, edges, func(edges []rules.Edge, player int) (options [][]rules.Edge) {
			for i, e := range edges {
				rest, held := slices.Delete(slices.Clone(edges), i, i+1), map[graph.Position]bool{graph.Int(0): true}
				for range rest {
					for _, f := range rest {
						held[f.From] = held[f.From] || held[f.To]
						held[f.To] = held[f.From]
					}
				}
				if []bool{e.Left, e.Right}[player] {
					options = append(options, slices.DeleteFunc(rest, func(f rules.Edge) bool { return !held[f.From] }))
				}
			}
			return options
		})
		game, start, err := rules.Hackenbush(edges)
		if err != nil || value(t, game, start.Label()) != want {
			t.Fatalf("%v: want %v, got the error %v or another value", edges, want, err)
		}
		checkValuer(t, game, start.Label())
	}
}

func TestPartizanSubtraction(t *testing.T) {
	sets := [2][]int{{1, 4, 9}, {3, 5}}
	game, c := must(rules.PartizanSubtraction(sets[0], sets[1])), new(conway.Calculator)
	for n := range 20 {
		want := naiveValue(t, n, func(n, player int) (options []int) {
			for _, k := range sets[player] {
				if k <= n {
					options = append(options, n-k)
				}
			}
			return options
		})
		if got := must(new(graph.Fold[*conway.Value]).Value(t.Context(), game, c.Algebra(), graph.Int(int64(n)), graph.Limit{Positions: 99})); got != want {
			t.Errorf("the heap %d has value %v, want %v", n, got, want)
		}
	}
}

// naiveFox has the position (row, col, row, col, …), the fox first.
type naiveFox struct{ width int64 }

func (naiveFox) Impartial() bool { return false }

func (f naiveFox) Moves(_ context.Context, player graph.Player, from []graph.Position, out *graph.Options) error {
	for _, p := range from {
		at, _ := p.AppendInts(nil)
		taken, past := map[[2]int64]bool{}, true
		for i := 0; i < len(at); i += 2 {
			taken[[2]int64(at[i:])], past = true, past && at[i] <= at[0]
		}
		if past && player == graph.Right {
			out.Add(p)
		}
		for i := 0; i < len(at) && !past; i += 2 {
			for _, step := range [][2]int64{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
				row, col := at[i]+step[0], at[i+1]+step[1]
				if (i == 0) == (player == graph.Right) && (i == 0 || step[0] < 0) && row > 0 && col > 0 && col <= f.width && !taken[[2]int64{row, col}] {
					out.AddInts(slices.Replace(slices.Clone(at), i, i+2, row, col)...)
				}
			}
		}
		out.Next()
	}
	return nil
}

func TestFoxAndGeese(t *testing.T) {
	for _, c := range []struct {
		geese [][2]int
		fox   [2]int
		width int
	}{
		{[][2]int{{4, 2}, {4, 4}}, [2]int{1, 1}, 4},
		{[][2]int{{5, 1}, {6, 4}}, [2]int{2, 2}, 4},
		{[][2]int{{4, 2}, {4, 4}, {3, 5}}, [2]int{2, 4}, 5},
		{[][2]int{{3, 1}, {3, 3}, {4, 6}}, [2]int{1, 3}, 6},
		{[][2]int{{2, 2}, {4, 2}}, [2]int{1, 1}, 3},
		{[][2]int{{2, 2}}, [2]int{1, 1}, 2},
		{nil, [2]int{1, 1}, 2},
	} {
		var start []int64
		for _, s := range append([][2]int{c.fox}, c.geese...) {
			start = append(start, int64(s[0]), int64(s[1]))
		}
		game, p, _ := rules.FoxAndGeese(c.geese, c.fox, c.width)
		got := must(game.(conway.StopperValuer).Stopper(t.Context(), new(conway.Calculator), p))
		for rule, start := range map[graph.Ruleset]graph.Position{naiveFox{int64(c.width)}: graph.Ints(start...), game: p} {
			whole := must(graph.NewExplorer(rule).Explore(t.Context(), []graph.Position{start}, 1e5))
			if want := must(new(conway.Calculator).Simplify(t.Context(), whole, 0, nil)); got != want.On || got != want.Off {
				t.Errorf("%s has value %v, want %v", game.Name(p), got, want)
			}
		}
	}
}
