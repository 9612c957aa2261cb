//go:build jupyter

package play

import (
	"fmt"
	"strings"
	"testing"

	"hypergame/internal/browsertest"
)

// gamble is a game in which Left takes 1, or pays 1 for a throw. A quarter of the time that
// wins 12, and otherwise Right takes 2 back or passes.
func gamble() Scored {
	states := []ScoredState{
		{Label: "start", Owner: "L", Lower: 1, Upper: 1, Options: []int{1, 2}, Amounts: []float64{1, -1}},
		{Label: "<b>home</b>", Owner: "end", Options: []int{}},
		{Label: "throw", Owner: "chance", Lower: 1.5, Upper: 1.5, Options: []int{3, 4}, Amounts: []float64{0.25, 0.75}},
		{Label: "prize", Owner: "end", Lower: 12, Upper: 12, Options: []int{}},
		{Label: "blank", Owner: "R", Lower: -2, Upper: -2, Options: []int{1, 3}, Amounts: []float64{-2, 0}},
	}
	return Scored{States: len(states), Discount: 1, State: func(n int) ScoredState { return states[n] }}
}

func TestScoredInBrowser(t *testing.T) {
	b := browser{browsertest.Start(t), t}
	g := gamble()
	whole, err := g.HTML(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	live, err := g.LiveHTML(t.Context(), "service")
	if err != nil {
		t.Fatal(err)
	}
	var answers []string
	for n := range g.States {
		answer, err := g.Answer(fmt.Appendf(nil, `{"State": %d}`, n))
		if err != nil {
			t.Fatal(err)
		}
		answers = append(answers, string(answer))
	}
	kernel := `<script>addEventListener("hypergame-question", (e) => {
		e.preventDefault();
		e.detail.finish({ answer: [` + strings.Join(answers, ",") + `][e.detail.question.State] });
	})</script>`
	for _, page := range []string{whole, kernel + live} {
		b.Show(page, true)
		b.Wait(`document.querySelector(".hg-option")`)
		b.Click(".hg-hints")
		b.expect(".hg-option > *", "<b>home</b>", "pays 1", "1", "throw", "pays −1", "0.5")
		for draw, paid := range map[float64]string{0.24: "11", 0.26: "−3"} {
			browsertest.Eval[float64](b.Tab, fmt.Sprintf("(Math.random = () => %v)()", draw))
			b.Click(".hg-option:last-child")
			b.expect(".hg-status", "The game is over. Left is paid "+paid+".")
			b.Click(".hg-undo")
			b.expect(".hg-position", "start")
		}
	}
	b.Show(live, true)
	b.Click(".hg-option:last-child")
	b.expect(".hg-option", "Try again")
	if thrown := b.Exceptions(); len(thrown) > 0 {
		t.Errorf("the script threw %q", thrown)
	}
}
