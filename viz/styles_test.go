package viz

import (
	"image/color"
	"regexp"
	"slices"
	"testing"

	"gonum.org/v1/plot/vg"
)

// TestSeriesDifferInColor adds figures in every order of three.
func TestSeriesDifferInColor(t *testing.T) {
	ctx, must := t.Context(), must(t)
	curve := func(name string, style Style, c color.Color) *Figure {
		return must(Plot(ctx, []Curve{{Series: Series{Name: name, Y: []float64{1, 2}}, Style: style, Color: c}}, Options{}))
	}
	kinds := []*Figure{
		curve("points", PointStyle, nil), curve("bars", BarStyle, nil), curve("line", LineStyle, nil),
		curve("win", LineStyle, nil), curve("given", BarStyle, vermilion),
	}
	for i := range len(kinds) * len(kinds) * len(kinds) {
		a := i % 5
		b := i / 5 % 5
		c := i / 25
		if a == b || b == c || a == c {
			continue
		}
		f := must(Overlay(ctx, must(Overlay(ctx, kinds[a], kinds[b])), kinds[c]))
		if colors := keyColors(t, f); len(slices.Compact(slices.Sorted(slices.Values(colors)))) != 3 {
			t.Errorf("the kinds %d, %d and %d have the colours %v", a, b, c, colors)
		}
	}
	many := tabulate(21, func(i int) Curve { return Curve{Series: Series{Y: []float64{1}}, Style: Style(i%2) * BarStyle} })
	if colors := keyColors(t, must(Plot(ctx, many, Options{}))); len(slices.Compact(slices.Sorted(slices.Values(colors)))) != len(many) {
		t.Errorf("lines and bars have the colours %v", colors)
	}
}

// keyColors returns the colour with which each key's sample begins.
func keyColors(t *testing.T, f *Figure) (colors []string) {
	t.Helper()
	n := newPanel(newPage(t.Context(), Options{}, vg.Point{}), f.scene)
	if err := n.gather(f.scene.layers...); err != nil {
		t.Fatal(err)
	}
	for _, k := range n.keys {
		p := newPage(t.Context(), Options{}, vg.Point{})
		k.sample(p, box(0, 0, 20, 8))
		svg, _ := p.SVG(t.Context())
		colors = append(colors, regexp.MustCompile(`#[0-9A-F]{6}`).FindString(string(svg)))
	}
	return colors
}

func TestBarsDifferInGrey(t *testing.T) {
	var l styles
	greys := tabulate(4, func(int) int { return int(grey(l.next(barColors))) })
	slices.Sort(greys)
	for i := 1; i < len(greys); i++ {
		if greys[i]-greys[i-1] < 40 {
			t.Errorf("the greys are %v", greys)
		}
	}
}
