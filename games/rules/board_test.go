package rules_test

import (
	"context"
	"errors"
	"math"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"hypergame/games/conway"
	"hypergame/games/graph"
	"hypergame/games/job"
	"hypergame/games/rules"
)

func value(t testing.TB, game rules.BoardGame, board string) *conway.Value {
	t.Helper()
	v, ok, err := game.Value(t.Context(), new(conway.Calculator), graph.String(board))
	if !ok || err != nil {
		t.Fatalf("%s: %v, %v", board, ok, err)
	}
	return v
}

// A plainValuer applies the definition of a value to a game's Moves.
type plainValuer struct {
	game  rules.BoardGame
	c     conway.Calculator
	known map[graph.Position]*conway.Value
}

func (pv *plainValuer) value(ctx context.Context, p graph.Position) *conway.Value {
	if pv.known[p] == nil {
		var values [2][]*conway.Value
		for _, player := range graph.Players(false) {
			for _, option := range must(graph.OptionsOf(ctx, pv.game, player, p)) {
				values[player] = append(values[player], pv.value(ctx, option))
			}
		}
		pv.known[p] = must(pv.c.Make(ctx, values[graph.Left], values[graph.Right]))
	}
	return pv.known[p]
}

// checkValuer holds Value against the definition on some boards and on all that
// they can reach.
func checkValuer(t *testing.T, game rules.BoardGame, boards ...string) {
	t.Helper()
	plain := plainValuer{game: game, known: map[graph.Position]*conway.Value{}}
	for _, board := range boards {
		plain.value(t.Context(), graph.String(board))
	}
	c := new(conway.Calculator)
	for p, want := range plain.known {
		if got, _, err := game.Value(t.Context(), c, p); got != want {
			t.Fatalf("%s has value %v, %v; want %v", game.Name(p), got, err, want)
		}
	}
}

func TestValuersFollowTheDefinition(t *testing.T) {
	r := rand.New(rand.NewPCG(7, 8))
	for _, c := range []struct {
		game               rules.BoardGame
		letters            string
		count, rows, total int
	}{
		{rules.Domineering(), "...#", 40, 5, 18},
		{rules.Clobber(), "xxxooo.#", 40, 3, 9},
		{rules.ToadsAndFrogs(false), "tttfff...#", 100, 2, 10},
		{rules.ToadsAndFrogs(false), "tttfff.", 100, 1, 12},
	} {
		var boards []string
		for range c.count {
			rows := make([]string, 1+r.IntN(c.rows))
			for range 1 + r.IntN(c.total/len(rows)) {
				for i := range rows {
					rows[i] += string(c.letters[r.IntN(len(c.letters))])
				}
			}
			boards = append(boards, strings.Join(rows, "|"))
		}
		checkValuer(t, c.game, append(boards, "", "||")...)
	}
}

// The boxes of these regions are just within a bitboard, and just past one.
func TestDomineeringAtTheEdgeOfABitboard(t *testing.T) {
	for _, side := range []int{8, 9} {
		column := strings.Repeat(strings.Repeat("#", side-1)+".|", side-2)
		checkValuer(t, rules.Domineering(), column+strings.Repeat("#", side-2)+"..|"+strings.Repeat(".", side))
	}
}

// The values are those given by Aaron Siegel's CGSuite, and in its tests and those
// of cgt-tools.
func TestPublishedBoards(t *testing.T) {
	empty := func(rows, cols int) string { return must(rules.EmptyBoard(rows, cols)).Label() }
	atom := func(halves, ups, star int64) *conway.Value {
		return must(conway.Atom(big.NewRat(halves, 2), big.NewInt(ups), big.NewInt(star)))
	}
	number := func(x float64) *conway.Value { return atom(int64(2*x), 0, 0) }
	form := func(left *conway.Value, rights ...*conway.Value) *conway.Value {
		return must(new(conway.Calculator).Make(t.Context(), []*conway.Value{left}, rights))
	}
	hot := func(x, y float64) *conway.Value { return form(number(x), number(y)) }
	for _, c := range []struct {
		game  rules.BoardGame
		board string
		want  *conway.Value
	}{
		{rules.Domineering(), empty(2, 1), number(1)},
		{rules.Domineering(), empty(2, 3), hot(2, -0.5)},
		{rules.Domineering(), empty(3, 2), hot(0.5, -2)},
		{rules.Domineering(), empty(2, 5), number(0.5)},
		{rules.Domineering(), empty(2, 9), form(hot(2.5, 0.5), hot(0, -1.5))},
		{rules.Domineering(), empty(3, 6), hot(-1, -3.5)},
		{rules.Domineering(), empty(4, 5), number(1)},
		{rules.Domineering(), ".#.#|.#..", atom(2, 0, 1)},
		{rules.Domineering(), "#...|....|....|....", form(atom(2, 0, 1), atom(-2, 0, 1))},
		{rules.Clobber(), "xox|ox.", form(atom(0, 2, 1), atom(0, 0, 1), atom(0, -1, 0))},
		{rules.ToadsAndFrogs(false), "tft.tff", atom(0, 1, 0)},
		{rules.ToadsAndFrogs(false), "t.tftff", form(number(0), atom(0, 1, 0))},
	} {
		if got := value(t, c.game, c.board); got != c.want {
			t.Errorf("%s has value %v, want %v", c.board, got, c.want)
		}
	}
}

func TestLargeBoards(t *testing.T) {
	for _, c := range []struct {
		game  rules.BoardGame
		board string
		want  int64
	}{
		{rules.Domineering(), strings.Repeat(".", 1000), -500},
		{rules.Domineering(), strings.Repeat(".|", 1000) + ".", 500},
		{rules.Domineering(), strings.Repeat(".....#", 40) + "|" + strings.Repeat(".....#", 40), 20}, // 1/2 each
		{rules.Clobber(), strings.Repeat("xo.", 1000), 0},                                            // * each
		{rules.ToadsAndFrogs(false), strings.Repeat("t", 5000) + strings.Repeat(".", 5000), 5000 * 5000},
	} {
		if got := value(t, c.game, c.board); got != conway.Integer(c.want) {
			t.Errorf("%.20s… has value %v, want %d", c.board, got, c.want)
		}
	}
}

func TestValueLeavesBackslidingAlone(t *testing.T) {
	if v, ok, err := rules.ToadsAndFrogs(true).Value(t.Context(), new(conway.Calculator), graph.String("t.f")); ok || err != nil {
		t.Errorf("got %v, %v, %v", v, ok, err)
	}
}

func TestValueResumesAfterAnInterrupt(t *testing.T) {
	for board, fresh := range map[string]func() rules.BoardGame{"....|....|....|....": rules.Domineering, "xoxo|oxox": rules.Clobber} {
		game, c := fresh(), new(conway.Calculator)
		for interrupts := 0; ; interrupts++ {
			got, _, err := game.Value(after(t, 100+interrupts), c, graph.String(board))
			if errors.Is(err, context.Canceled) {
				continue
			}
			if want := value(t, fresh(), board); err != nil || got != want || interrupts == 0 {
				t.Errorf("%s after %d interrupts: %v, %v; want %v", board, interrupts, got, err, want)
			}
			break
		}
	}
}

func TestBoardLimits(t *testing.T) {
	wantError(t, errorOf(rules.EmptyBoard(-1, 2)), "-1 rows")
	wantError(t, errorOf(rules.EmptyBoard(101, 100)), "limit of 10,000 squares")
	wantError(t, errorOf(rules.EmptyBoard(math.MaxInt/2+1, 4)), "limit of 10,000 squares")

	c := new(conway.Calculator)
	_, _, err := rules.Domineering().Value(job.WithBudget(t.Context(), 1<<20), c, must(rules.EmptyBoard(7, 7)))
	wantError(t, err, "memory budget")
	_, _, err = rules.Domineering().Value(t.Context(), c, must(rules.EmptyBoard(8, 8)))
	wantError(t, err, "8 by 8 holds 49 empty blocks")
	long := strings.Repeat("t", 110) + strings.Repeat(".", 110) + "f"
	_, _, err = rules.ToadsAndFrogs(false).Value(t.Context(), c, graph.String(long))
	wantError(t, err, "more than 10,000 moves")
}

func BenchmarkDomineering5x5(b *testing.B) {
	for b.Loop() {
		if got := value(b, rules.Domineering(), must(rules.EmptyBoard(5, 5)).Label()); got != conway.Integer(0) {
			b.Fatalf("value %v, want 0", got)
		}
	}
}
