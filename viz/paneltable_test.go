package viz

import (
	"math"
	"testing"
)

func TestPanelsAreAligned(t *testing.T) {
	ctx, must := t.Context(), must(t)
	chart := func(x, y float64, o Options) *Figure {
		o.XLim, o.YLim = Limits{x, x + 2}, Limits{y, y + 2}
		return must(plotPoints(ctx, []Series{{X: []float64{x}, Y: []float64{y}}}, o))
	}
	f := must(Panels(ctx, [][]*Figure{
		{chart(10, 20, Options{Title: "a title"}), chart(30, 40, Options{XLabel: "two\nlines"})},
		{chart(50, 1000000, Options{}), nil},
	}, Options{Width: 7}))
	at := map[string]placed{}
	for _, p := range svgPlaces(t, f) {
		at[p.text] = p
	}
	wantText(t, f, "(a)", "(b)", "(c)", "a title")
	for _, pair := range [][2]float64{{at["10"].x, at["50"].x}, {at["12"].x, at["52"].x}, {at["20"].y, at["40"].y}, {at["22"].y, at["42"].y}} {
		if pair[0] == 0 || math.Abs(pair[0]-pair[1]) > 0.1 {
			t.Errorf("ticks that should be in line are at %v", pair)
		}
	}
}
