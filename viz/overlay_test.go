package viz

import (
	"strings"
	"testing"
)

func TestOverlay(t *testing.T) {
	t.Parallel()
	ctx, must := t.Context(), must(t)
	ys := []float64{1, 2, 3}
	points := must(plotPoints(ctx, []Series{{Name: "seen", Y: ys}}, Options{Title: "first"}))
	ys[1] = 99 // the figure has its own copy
	line := must(Lines(ctx, []Series{{"said", []float64{0, 4}, []float64{5, 5}}}, Options{Title: "second", YLabel: "up"}))
	f := must(Overlay(ctx, must(Overlay(ctx, points, line)), must(Line(ctx, Rule{Name: "end", At: 6, Vertical: true}, Options{}))))
	wantText(t, f, "first", "seen", "said", "end", "up")
	if want := `<figure: "first", 3 figures on the same axes>`; f.String() != want {
		t.Errorf("got %v, want %s", f, want)
	}
	if img := decodePNG(t, f); colorAt(t, f, img, "1", "2") != blue || colorAt(t, f, img, "2", "5") != vermilion || colorAt(t, f, img, "5", "3") == vermilion {
		t.Error("the two series do not lie at their ticks, in two colours")
	}

	// A dense cloud is an image, through which what lies beneath must show.
	cloud := must(plotPoints(ctx, []Series{{X: noise(9000, 1), Y: noise(9000, 2)}}, Options{XLim: Limits{-4, 12}}))
	bar := must(Plot(ctx, []Curve{{Series: Series{X: []float64{10}, Y: []float64{3}}, Style: BarStyle, Color: green}}, Options{}))
	if f := must(Overlay(ctx, cloud, bar)); colorAt(t, f, decodePNG(t, f), "10", "2") != green {
		t.Error("the cloud hides the bar")
	}

	graph := must(Graph(ctx, partizan(), Options{}))
	grid := must(Grid(ctx, wythoff(3), Options{}))
	twoPanels := must(Convergence(ctx, []Bounds{bounds("", 100, 5, 0.4, 0.3)}, nil, nil, Options{}))
	for want, pair := range map[string][2]*Figure{"a graph": {line, graph}, "hide": {grid, grid}, "own kind": {twoPanels, twoPanels}, "limits": {grid, cloud}} {
		if _, err := Overlay(ctx, pair[0], pair[1]); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestASumIsDrawnOnce(t *testing.T) {
	ctx, must := t.Context(), must(t)
	visits := 0
	f := undrawn(scene{layers: []layer{func(*panel) error { visits++; return nil }}}, "")
	for range 50 {
		f = must(Overlay(ctx, f, must(Lines(ctx, []Series{{Y: []float64{1, 2}}}, Options{}))))
	}
	render(t, f, "svg")
	render(t, f, "tex")
	if visits != 1 {
		t.Errorf("the first of the figures was drawn %d times", visits)
	}
}
