package universe

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"hypergame/games/game"
	"hypergame/games/graph"
	"hypergame/games/internal/gametest"
	"hypergame/games/notation"
)

var (
	ctx       = context.Background()
	universes = []Universe{Dicot, DeadEnding, All}
)

// A tree is a game as the definition has it. It shares no code with forms.
type tree struct{ options [2][]*tree }

// wins reports whether a player who starts wins the sum of two trees, in misère play.
func wins(player graph.Player, g, x *tree) bool {
	for _, option := range g.options[player] {
		if !wins(player.Opponent(), option, x) {
			return true
		}
	}
	for _, option := range x.options[player] {
		if !wins(player.Opponent(), g, option) {
			return true
		}
	}
	return len(g.options[player])+len(x.options[player]) == 0
}

// isWorse reports whether Left loses g + x and wins h + x, with some player first.
func isWorse(g, h, x *tree) bool {
	return !wins(graph.Left, g, x) && wins(graph.Left, h, x) || wins(graph.Right, g, x) && !wins(graph.Right, h, x)
}

func (t *tree) any(holds func(*tree) bool) bool {
	return holds(t) || slices.ContainsFunc(slices.Concat(t.options[:]...), func(option *tree) bool { return option.any(holds) })
}

func (t *tree) isIn(u Universe) bool {
	return !t.any(func(p *tree) bool {
		for player := range 2 {
			canMove := func(q *tree) bool { return len(q.options[player]) > 0 }
			if !canMove(p) && (u == Dicot && len(p.options[1-player]) > 0 || u == DeadEnding && p.any(canMove)) {
				return true
			}
		}
		return false
	})
}

func (t *tree) game() game.Game {
	var options [2][]game.Game
	for player := range options {
		for _, option := range t.options[player] {
			options[player] = append(options[player], option.game())
		}
	}
	return gametest.Must(game.Braces(ctx, options[0], options[1]))
}

func treeOf(g game.Game) *tree {
	t := new(tree)
	for _, player := range graph.Players(false) {
		for _, option := range gametest.Must(g.Options(ctx, player)) {
			t.options[player] = append(t.options[player], treeOf(option))
		}
	}
	return t
}

func treeOfForm(f *Form) *tree { return treeOf(gametest.Must(Games(ctx, f))[0]) }

// allTrees returns every form of a universe that is born by day 2.
func allTrees(u Universe) []*tree {
	trees := []*tree{{}}
	for range 2 {
		earlier := trees
		trees = nil
		for bits := range 1 << (2 * len(earlier)) {
			t := new(tree)
			for i := range 2 * len(earlier) {
				if bits>>i&1 == 1 {
					t.options[i%2] = append(t.options[i%2], earlier[i/2])
				}
			}
			if t.isIn(u) {
				trees = append(trees, t)
			}
		}
	}
	return trees
}

func drawTree(rng *rand.Rand, u Universe, depth int) *tree {
	for {
		t := new(tree)
		for player := 0; player < 2 && depth > 0; player++ {
			for range (rng.IntN(5) + 1) / 2 {
				t.options[player] = append(t.options[player], drawTree(rng, u, depth-1-rng.IntN(depth)*rng.IntN(2)))
			}
		}
		if t.isIn(u) {
			return t
		}
	}
}

// The counts of dicots and of dead-ending games are the published ones. Among all games, no two of the 256 forms of day 2 are equal.
func TestCountsByDay(t *testing.T) {
	for u, counts := range [][]int{Dicot: {1, 2, 9, 1268}, DeadEnding: {1, 4, 196}, All: {1, 4, 256}} {
		c := New(Universe(u))
		for day, want := range counts {
			if got := len(gametest.Must(c.Born(ctx, day))); got != want {
				t.Errorf("%v: %d games by day %d, want %d", Universe(u), got, day, want)
			}
		}
		if _, err := c.Born(ctx, len(counts)); err == nil {
			t.Errorf("%v: day %d is not refused", Universe(u), len(counts))
		}
	}
}

// Each answer is held against the definition: a yes beside all small games and some larger ones, a no beside its witness.
func TestComparisonFollowsTheDefinition(t *testing.T) {
	for _, u := range universes {
		rng := rand.New(rand.NewPCG(1, uint64(u)))
		c := New(u)
		beside := allTrees(u)
		for range 40 {
			beside = append(beside, drawTree(rng, u, 4))
		}
		var trees []*tree
		for i := range 45 {
			trees = append(trees, drawTree(rng, u, 1+i%4))
		}
		ordered, built := 0, 0
		for _, g := range trees {
			for _, h := range trees {
				f, k := gametest.Must(c.Of(ctx, g.game())), gametest.Must(c.Of(ctx, h.game()))
				z, _, err := c.Distinguish(ctx, f, k)
				if err != nil || (z == nil) != gametest.Must(c.AtLeast(ctx, f, k)) {
					t.Fatalf("%v: the witness is %v; %v", u, z, err)
				}
				if z == nil {
					ordered++
					if f != k && slices.ContainsFunc(beside, func(x *tree) bool { return isWorse(g, h, x) }) {
						t.Fatalf("%v: %v is not at least %v", u, g.game(), h.game())
					}
					continue
				}
				// The construction must hold also where a small game would do.
				p := proof{c, map[claim]*Form{}, map[*Form]*Form{}}
				for _, z := range []*Form{z, p.witness(graph.Left, f, k)} {
					if x := treeOfForm(z); !x.isIn(u) || !isWorse(g, h, x) {
						t.Fatalf("%v: %v does not tell %v from %v", u, x.game(), g.game(), h.game())
					}
					built++
				}
			}
		}
		if ordered <= len(trees) || built == 0 {
			t.Errorf("%v: only %d pairs are ordered", u, ordered)
		}
	}
}

// raw returns a tree as a form, unsimplified.
func raw(c *Calculator, t *tree) *Form {
	var options [2][]*Form
	for player := range options {
		for _, option := range t.options[player] {
			options[player] = append(options[player], raw(c, option))
		}
	}
	return c.form(options)
}

func TestCanonicalFormsAreUniqueAndEqual(t *testing.T) {
	for _, u := range universes {
		rng := rand.New(rand.NewPCG(2, uint64(u)))
		c := New(u)
		var forms []*Form
		for i := range 600 {
			g := drawTree(rng, u, 2+i%3)
			f := gametest.Must(c.Of(ctx, g.game()))
			if !c.equal(f, raw(c, g)) || !treeOfForm(f).isIn(u) || c.canonical(f) != f {
				t.Fatalf("%v: %v is not the canonical form of %v", u, treeOfForm(f).game(), g.game())
			}
			text := gametest.Must(game.Text(ctx, gametest.Must(Games(ctx, f))[0]))
			if raw(c, treeOf(gametest.Must(notation.Parse(ctx, text)))) != f {
				t.Fatalf("%s is read as another form", text)
			}
			forms = append(forms, f)
		}
		for i, f := range forms {
			for _, other := range forms[:i] {
				if f != other && c.equal(f, other) {
					t.Fatalf("%v: %v and %v are equal", u, treeOfForm(f).game(), treeOfForm(other).game())
				}
			}
		}
	}
}

func TestSumsAreAddedByTheirParts(t *testing.T) {
	for _, u := range universes {
		rng := rand.New(rand.NewPCG(3, uint64(u)))
		c := New(u)
		for range 60 {
			sum := gametest.Must(game.Add(drawTree(rng, u, 2).game(), drawTree(rng, u, 3).game()))
			if gametest.Must(c.Of(ctx, sum)) != gametest.Must(c.Of(ctx, treeOf(sum).game())) {
				t.Fatalf("%v: %v differs from the same game written out", u, sum)
			}
		}
	}
}

func TestOutsidersAreRefused(t *testing.T) {
	for _, c := range []struct {
		universe   Universe
		text, want string
	}{
		{Dicot, "{*|1}", "is no dicot: at the position 1 Left can move and Right cannot"},
		{DeadEnding, "{|{*|*}}", "Left has no move, but may get one later"},
		{All, "dud", "has a cycle"},
		{All, "20000", "at most 10,000 moves"},
	} {
		_, err := New(c.universe).Of(ctx, gametest.Must(notation.Parse(ctx, c.text)))
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", c.text, err)
		}
	}
}

func TestAnInterruptLeavesNoWrongAnswer(t *testing.T) {
	cancelled, cancel := context.WithCancel(ctx)
	cancel()
	c := New(Dicot)
	_, first := c.Born(cancelled, 3)
	_, second := c.Born(ctx, 3)
	if !errors.Is(first, context.Canceled) || second == nil || !c.Failed() {
		t.Errorf("got %v and then %v", first, second)
	}
}
