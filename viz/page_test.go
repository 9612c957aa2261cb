package viz

import (
	"errors"
	"strings"
	"testing"
)

func TestLabelsStayOnThePage(t *testing.T) {
	long := formula("$" + strings.Repeat("x + ", 30) + "1$")
	if _, err := Lines(t.Context(), nil, Options{Title: long, Width: 3}); !errors.Is(err, errCramped) {
		t.Errorf("a title that is wider than the page gives %v", err)
	}
	// The panel for one infinite value is narrower than its label.
	h := Histogram{Finite: map[int]int{0: 1, 300: 1}, Infinite: []Group{{"∞", 1}}}
	wantText(t, must(t)(Distribution(t.Context(), []Histogram{h}, Options{})), "infinite\nvalue")
}

func TestColumnWidth(t *testing.T) {
	ctx := t.Context()
	must := must(t)
	column := Options{Width: 3.4, XLabel: "k"}
	f := must(Convergence(ctx, []Bounds{bounds("a random game with three moves", 1000000, 9000, 0.2, 0.1)}, nil, nil, column))
	wantText(t, f, "700,000 drawn", "5,000", "k (Some•All)", "k (All•Some)")

	groups := tabulate(9, func(i int) Group { return Group{"∞{0," + string(rune('9'-i)) + "}", 5} })
	f = must(Distribution(ctx, []Histogram{{Infinite: groups[:5]}, {Infinite: append(groups[3:], Group{"∞", 1})}}, column))
	if svg := string(render(t, f, "svg")); strings.Count(svg, "rotate") != 1 {
		t.Error("more than the label of the vertical axis is turned on end")
	}
	wantText(t, f, "∞\n∞\n0\n1\n∞\n0\n2\n")
}
