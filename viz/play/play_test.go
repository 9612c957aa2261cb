package play

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"hypergame/viz/internal/board"
)

const hostile = "</script><img src=x onerror=\"window.hacked=1\"><!-- ' \u2028 \\ ${x} `$a$`"

// solve builds a game that ends from its rules, by plain minimax. A position is a
// board, with '/' between the rows.
func solve(g Game, start string, moves func(p string, side Side) []string) Game {
	index := map[string]int{}
	var visit func(p string) int
	visit = func(p string) int {
		if i, ok := index[p]; ok {
			return i
		}
		s := State{Label: p, Boards: [][]string{strings.Split(p, "/")}}
		for _, side := range g.sides() {
			t := Turn{Outcome: Lose}
			if len(moves(p, side)) == 0 && g.Misere {
				t.Outcome = Win
			}
			for _, q := range moves(p, side) {
				to := visit(q)
				t.Options = append(t.Options, to)
				switch next := g.turn(to, side.other()); {
				case next.Outcome == Lose && (t.Outcome == Lose || next.Depth+1 < t.Depth):
					t.Outcome = Win
					t.Depth = next.Depth + 1
					t.Best = to
				case t.Outcome == Lose && next.Depth+1 > t.Depth:
					t.Depth, t.Best = next.Depth+1, to
				}
			}
			if side == Left {
				s.Left = t
			} else {
				s.Right = t
			}
		}
		index[p] = len(g.States)
		g.States = append(g.States, s)
		return index[p]
	}
	root := visit(start)
	g.Start = root
	return g
}

func nim(g Game, sizes ...int) Game {
	var rows []string
	for _, n := range sizes {
		rows = append(rows, strings.Repeat("|", n))
	}
	g = solve(g, strings.Join(rows, "/"), func(p string, _ Side) (options []string) {
		heaps := strings.Split(p, "/")
		for i, heap := range heaps {
			for n := range len(heap) {
				options = append(options, strings.Join(slices.Replace(slices.Clone(heaps), i, i+1, heap[:n]), "/"))
			}
		}
		return options
	})
	for i, s := range g.States {
		var sizes []int
		for _, heap := range s.Boards[0] {
			sizes = append(sizes, len(heap))
		}
		g.States[i].Label = fmt.Sprint(sizes)
	}
	return g
}

func domineering(g Game, board string) Game {
	g.Partizan = true
	return solve(g, board, func(p string, side Side) (options []string) {
		step := 1
		if side == Left {
			step = strings.Index(p, "/") + 1
		}
		for i := range len(p) - step {
			if p[i] == '.' && p[i+step] == '.' {
				options = append(options, p[:i]+"#"+p[i+1:i+step]+"#"+p[i+step+1:])
			}
		}
		return options
	})
}

// loopy is drawn: one may stay in a cycle, or move to 2 and lose.
func loopy() Game {
	return Game{States: []State{
		{Label: hostile, Boards: [][]string{{"<b>&", "xo.#"}, {"tt.ff"}}, Left: Turn{Options: []int{1, 2}, Outcome: Draw, Best: 1}},
		{Label: "b" + hostile, Left: Turn{Options: []int{0}, Outcome: Draw}},
		{Label: "c", Left: Turn{Options: []int{3}, Outcome: Win, Depth: 1, Best: 3}},
		{Label: "end", Left: Turn{Outcome: Lose}},
	}}
}

func page(t *testing.T, g Game) string {
	t.Helper()
	s, err := HTML(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestLabelsStayText(t *testing.T) {
	s := page(t, loopy())
	for markup, want := range map[string]int{"<script": 1, "</script": 1, "<img": 0, "<!--": 0, "<b>": 0} {
		if got := strings.Count(s, markup); got != want {
			t.Errorf("%q occurs %d times, want %d", markup, got, want)
		}
	}
	if s != page(t, loopy()) {
		t.Error("the page is not deterministic")
	}
}

func TestStaticPictureGivesVerdicts(t *testing.T) {
	// From (1, 2) only evening the heaps wins, and then two more moves are made.
	static, _, _ := strings.Cut(page(t, nim(Game{}, 1, 2)), "<script>")
	for _, want := range []string{"[1 1]</span></td><td style=\"text-align:left;padding:0.2em 0.8em\">win in 3", "lose in 2"} {
		if !strings.Contains(static, want) {
			t.Errorf("no %q in %s", want, static)
		}
	}
}

func TestBadGames(t *testing.T) {
	for want, spoil := range map[string]func(*Game){
		"the start":             func(g *Game) { g.Start = 4 },
		"0 states":              func(g *Game) { g.States = nil },
		"which is no state":     func(g *Game) { g.States[2].Left.Options[0] = -1 },
		"not among its options": func(g *Game) { g.States[0].Left.Best = 3 },
		"has no outcome":        func(g *Game) { g.Partizan = true },
		"a side must be":        func(g *Game) { g.First = 3 },
		"an impartial game":     func(g *Game) { g.Endless = Left },
		"for no option":         func(g *Game) { g.States[0].Left.Gestures = []Gesture{{Option: 2, Places: []int{0}}} },
		"on no board":           func(g *Game) { g.States[1].Left.Gestures = []Gesture{{Places: []int{0}}} },
		"100,001 positions":     func(g *Game) { g.States = make([]State, MaxStates+1) },
		"moves, and the limit":  func(g *Game) { g.States[3].Left.Options = make([]int, MaxMoves) },
	} {
		g := loopy()
		spoil(&g)
		_, err := HTML(t.Context(), g)
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, ErrTooLarge) != strings.Contains(err.Error(), "limit") {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := HTML(ctx, loopy()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestThousandsOfStatesAreCompact(t *testing.T) {
	g := domineering(Game{}, "..../..../..../....")
	if size := len(page(t, g)); len(g.States) < 5000 || size > 40*len(g.States) {
		t.Errorf("%d states take %d bytes", len(g.States), size)
	}
}

func TestBoards(t *testing.T) {
	s := Boards([][]string{{"x<", "o#"}, {"|||", "", strings.Repeat("|", 5000)}})
	for part, want := range map[string]int{"<table": 2, "<tr": 5, ">+<": 1, "&lt;": 1, newBoardStyle().Stick: 3 + board.MaxSticks, " 0<": 1, "… 5000<": 1} {
		if got := strings.Count(s, part); got != want {
			t.Errorf("%q occurs %d times, want %d", part, got, want)
		}
	}
	if s := Boards([][]string{{strings.Repeat(".", 3000)}}); !strings.Contains(s, "3,000 squares, too large") {
		t.Errorf("a huge board gives %.100s", s)
	}
}

func TestText(t *testing.T) {
	got := Text([][]string{{"x.", "o#"}, {"|||", "", strings.Repeat("|", 5000)}})
	if want := "x .\no #\n+\n||| 3\n 0\n" + strings.Repeat("|", board.MaxSticks) + "… 5000"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func BenchmarkHTML(b *testing.B) {
	g := domineering(Game{}, "...../...../...../.....")
	for b.Loop() {
		s, err := HTML(b.Context(), g)
		if err != nil {
			b.Fatal(err)
		}
		b.ReportMetric(float64(len(s)), "bytes")
		b.ReportMetric(float64(len(g.States)), "states")
	}
}
