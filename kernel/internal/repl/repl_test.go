package repl_test

import (
	"fmt"
	"strings"
	"testing"

	"hypergame/kernel/internal/repl"
)

func TestRound(t *testing.T) {
	floats := repl.Control{Kind: repl.FloatSlider, Min: -1, Max: 5}
	ints := repl.Control{Kind: repl.IntSlider, Min: 2, Max: 9}
	for _, c := range []struct {
		slider repl.Control
		x      float64
		want   string
	}{
		{floats, 2.3000000000000003, "2.3"},
		{floats, 1.234567890123, "1.234567890123"},
		{floats, -1e-17, "0"},
		{floats, 7, "5"},
		{ints, 3.6, "4"},
		{ints, -3, "2"},
	} {
		if got := fmt.Sprint(c.slider.Round(c.x)); got != c.want {
			t.Errorf("%v: got %s, want %s", c.x, got, c.want)
		}
	}
}

func TestHTMLHidesThePageInACommentAndEscapesTheText(t *testing.T) {
	_, rest, _ := strings.Cut(repl.HTML("<b>page</b>", "x < <i>"), "<!--")
	comment, after, _ := strings.Cut(rest, "-->")
	if !strings.Contains(comment, "<b>page</b>") {
		t.Errorf("the page is not in the comment %q", comment)
	}
	if !strings.Contains(after, "x &lt; &lt;i&gt;") {
		t.Errorf("the escaped text is not in %q", after)
	}
}
