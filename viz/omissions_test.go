package viz

import (
	"fmt"
	"math"
	"strings"
	"testing"
)

func TestOmissionsAreStated(t *testing.T) {
	ctx, must := t.Context(), must(t)
	wantText(t, must(Lines(ctx, []Series{{Y: []float64{1, math.NaN(), 0, -1, 5}}}, Options{LogY: true})), "1 point with no finite value", "2 points at or below 0")
	wantText(t, must(Distribution(ctx, []Histogram{{Finite: map[int]int{0: 4, 9: 1}}}, Options{LogX: true})), "4 values at or below 0")
	wantText(t, must(Distribution(ctx, []Histogram{{Infinite: tabulate(500, func(i int) Group { return Group{fmt.Sprint("∞", i), 1 + i} })}}, Options{})), "∞499", "rarest")
	wantText(t, must(Iteration(ctx, nil, 1620, 2, 1, func(_, _ int) bool { return true }, Options{})), "10 positions and 1 step")
	wantText(t, must(Grid(ctx, Cells{Cols: 2000, Rows: 1, Values: noise(2000, 1)}, Options{})), "mean of")
}

func TestHiddenDataIsCounted(t *testing.T) {
	ctx, must := t.Context(), must(t)
	low := Options{YLim: Limits{0, 5}}
	ys := []Series{{Y: []float64{1, 50, 2}}}
	histogram := must(Frequencies(ctx, []Sample{{Values: []float64{-3, 1, 50}}}, Bins{Edges: []float64{-4, -2, 0.5, 2}}, Options{}))
	for _, c := range []struct {
		figure *Figure
		want   string
	}{
		{must(plotPoints(ctx, ys, low)), "1 point outside"},
		{must(Lines(ctx, ys, low)), ""},
		{must(plotPoints(ctx, ys, Options{XLim: Limits{0, 1}})), ""},
		{must(Lines(ctx, ys, Options{XLim: Limits{7, 9}})), "3 points outside"},
		{must(Plot(ctx, styled(ys, BarStyle), Options{YLim: Limits{1.5, 5}})), "1 point outside"},
		{must(Sequence(ctx, []float64{1, math.Inf(1)}, nil, low)), ""},
		{must(Line(ctx, Rule{At: 9}, low)), "1 line outside"},
		{must(Overlay(ctx, must(plotPoints(ctx, ys, Options{})), must(Grid(ctx, wythoff(4), Options{})))), "1 point outside"},
		{must(Overlay(ctx, histogram, histogram)), "2 values in no bin"},
		{must(Overlay(ctx, histogram, must(Line(ctx, Rule{At: 1}, Options{LogX: true})))), "1 point at or below 0"},
	} {
		all := strings.Join(svgTexts(t, c.figure), " ")
		if !strings.Contains(all, c.want) || c.want == "" && strings.Contains(all, "Not shown") {
			t.Errorf("%v says %q, want %q", c.figure, all, c.want)
		}
	}
}
