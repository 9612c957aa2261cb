package viz

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
)

func TestOverlay(t *testing.T) {
	t.Parallel()
	ctx, must := t.Context(), must(t)
	ys := []float64{1, 2, 3}
	points := must(Points(ctx, []Series{{Name: "seen", Y: ys}}, Options{Title: "first"}))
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
	cloud := must(Points(ctx, []Series{{X: noise(9000, 1), Y: noise(9000, 2)}}, Options{XLim: Limits{-4, 12}}))
	bar := must(Plot(ctx, []Curve{{Series: Series{X: []float64{10}, Y: []float64{3}}, Style: BarStyle, Color: green}}, Options{}))
	if f := must(Overlay(ctx, cloud, bar)); colorAt(t, f, decodePNG(t, f), "10", "2") != green {
		t.Error("the cloud hides the bar")
	}

	graph, grid := must(Graph(ctx, partizan(), Options{})), must(Grid(ctx, wythoff(3), Options{}))
	pincers := must(Convergence(ctx, []Bounds{bounds("", 100, 5, 0.4, 0.3)}, nil, Options{}))
	for want, pair := range map[string][2]*Figure{"a graph": {line, graph}, "hide": {grid, grid}, "own kind": {pincers, pincers}, "limits": {grid, cloud}} {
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
		a, b, c := i%5, i/5%5, i/25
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

func TestACoveredBandKeepsItsEdges(t *testing.T) {
	band := func(reach float64) Curve {
		errs := []float64{reach, reach, reach}
		return Curve{Series: Series{Y: []float64{0, 0, 0}}, Style: BandStyle, Below: errs, Above: errs}
	}
	svg := string(render(t, must(t)(Plot(t.Context(), []Curve{band(1), band(3)}, Options{})), "svg"))
	if top := svg[strings.LastIndex(svg, `fill="#F5D7BF"`):]; strings.Count(top, `stroke="#0072B2" stroke-width="0.4"`) != 2 {
		t.Errorf("over the wide band there is only %s", top)
	}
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
		{must(Points(ctx, ys, low)), "1 point outside"},
		{must(Lines(ctx, ys, low)), ""},
		{must(Points(ctx, ys, Options{XLim: Limits{0, 1}})), ""},
		{must(Lines(ctx, ys, Options{XLim: Limits{7, 9}})), "3 points outside"},
		{must(Plot(ctx, styled(ys, BarStyle), Options{YLim: Limits{1.5, 5}})), "1 point outside"},
		{must(Sequence(ctx, []float64{1, math.Inf(1)}, nil, low)), ""},
		{must(Line(ctx, Rule{At: 9}, low)), "1 line outside"},
		{must(Overlay(ctx, must(Points(ctx, ys, Options{})), must(Grid(ctx, wythoff(4), Options{})))), "1 point outside"},
		{must(Overlay(ctx, histogram, histogram)), "2 values in no bin"},
		{must(Overlay(ctx, histogram, must(Line(ctx, Rule{At: 1}, Options{LogX: true})))), "1 point at or below 0"},
	} {
		all := strings.Join(svgTexts(t, c.figure), " ")
		if !strings.Contains(all, c.want) || c.want == "" && strings.Contains(all, "Not shown") {
			t.Errorf("%v says %q, want %q", c.figure, all, c.want)
		}
	}
}

func TestUnknownAndMissingCellsDifferInGrey(t *testing.T) {
	cells := Cells{
		Cols: 5, Rows: 1, Values: []float64{0, 1, 2, 2, math.NaN()}, Unknown: func(i int) bool { return i == 3 },
		Kinds: []Kind{{"lose", color.Black}, {"draw", color.Gray{192}}, {"win", color.White}},
	}
	f := must(t)(Grid(t.Context(), cells, Options{Width: 6, Height: 2}))
	wantText(t, f, "unknown", "no value")
	var y float64
	xs := map[string]float64{}
	for _, p := range svgPlaces(t, f) {
		if p.text == "y" {
			y = p.y
		}
		xs[p.text] = max(xs[p.text], p.x)
	}
	img, ranges := decodePNG(t, f), map[[2]uint8]bool{}
	for i := range 5 { // the range of the greys across each cell
		const perPoint = 192.0 / 72
		greys := tabulate(30, func(dx int) uint8 {
			return grey(opaque(img.At(int(xs[fmt.Sprint(i)]*perPoint)+dx, int(y*perPoint))))
		})
		darkest, lightest := slices.Min(greys), slices.Max(greys)
		if hatched := lightest-darkest > 30; hatched != (i >= 3) || ranges[[2]uint8{darkest / 32, lightest / 32}] {
			t.Errorf("cell %d has the greys %d to %d", i, darkest, lightest)
		}
		ranges[[2]uint8{darkest / 32, lightest / 32}] = true
	}
}

func TestLabelsStayOnThePage(t *testing.T) {
	long := formula("$" + strings.Repeat("x + ", 30) + "1$")
	if _, err := Lines(t.Context(), nil, Options{Title: long, Width: 3}); !errors.Is(err, errCramped) {
		t.Errorf("a title that is wider than the page gives %v", err)
	}
	// The panel for one infinite value is narrower than its label.
	h := Histogram{Finite: map[int]int{0: 1, 300: 1}, Infinite: []Group{{"∞", 1}}}
	wantText(t, must(t)(Distribution(t.Context(), []Histogram{h}, Options{})), "infinite\nvalue")
}

func TestPanelsAreAligned(t *testing.T) {
	ctx, must := t.Context(), must(t)
	chart := func(x, y float64, o Options) *Figure {
		o.XLim, o.YLim = Limits{x, x + 2}, Limits{y, y + 2}
		return must(Points(ctx, []Series{{X: []float64{x}, Y: []float64{y}}}, o))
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

func TestFrequencies(t *testing.T) {
	t.Parallel()
	// A bin has its lower edge, and the last its upper edge too: 2 and 3 values.
	values := []float64{0, 1.5, 2, 3, 4, 4.5, math.NaN()}
	f := must(t)(Frequencies(t.Context(), []Sample{{Values: values}}, Bins{Edges: []float64{0, 2, 4}}, Options{YLim: Limits{0, 4}}))
	wantText(t, f, "2 values in no bin")
	img, fill := decodePNG(t, f), tint(blue)
	for _, c := range []struct {
		x, y   string
		filled bool
	}{{"1.0", "1", true}, {"1.0", "3", false}, {"3.0", "2", true}, {"3.0", "4", false}} {
		if got := colorAt(t, f, img, c.x, c.y); (got == fill) != c.filled {
			t.Errorf("(%s, %s) is %v", c.x, c.y, got)
		}
	}
	dice := must(t)(Frequencies(t.Context(), []Sample{{Values: tabulate(600, func(i int) float64 { return float64(1 + i%6) })}}, Bins{}, Options{}))
	if want := "<figure: 1 histogram of 600 values in 6 bins>"; dice.String() != want {
		t.Errorf("got %v, want %s", dice, want)
	}
}

func TestColumnWidth(t *testing.T) {
	ctx, must, column := t.Context(), must(t), Options{Width: 3.4, XLabel: "k"}
	f := must(Convergence(ctx, []Bounds{bounds("a random game with three moves", 1000000, 9000, 0.2, 0.1)}, nil, column))
	wantText(t, f, "700,000 drawn", "5,000", "k (Some•All)", "k (All•Some)")

	groups := tabulate(9, func(i int) Group { return Group{"∞{0," + string(rune('9'-i)) + "}", 5} })
	f = must(Distribution(ctx, []Histogram{{Infinite: groups[:5]}, {Infinite: append(groups[3:], Group{"∞", 1})}}, column))
	if svg := string(render(t, f, "svg")); strings.Count(svg, "rotate") != 1 {
		t.Error("more than the label of the vertical axis is turned on end")
	}
	wantText(t, f, "∞\n∞\n0\n1\n∞\n0\n2\n")
}

func TestBarsDifferInGrey(t *testing.T) {
	var l looks
	greys := tabulate(4, func(int) int { return int(grey(l.next(barLooks))) })
	slices.Sort(greys)
	for i := 1; i < len(greys); i++ {
		if greys[i]-greys[i-1] < 40 {
			t.Errorf("the greys are %v", greys)
		}
	}
}

func TestCyclesAreMarked(t *testing.T) {
	ctx, must := t.Context(), must(t)
	wantText(t, must(ConvergenceWithCycles(ctx, nil, []Series{{Name: "f", Y: []float64{2, 2}}}, []int{2}, Options{})), "f: no limit, period 2")
	wantText(t, must(IterationWithCycle(ctx, nil, 2, 5, 3, func(_, _ int) bool { return true }, Options{Width: 6})), "step 5 is step 2 again")
}

func TestResolution(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f.png")
	if err := must(t)(Lines(t.Context(), nil, Options{Width: 3.4, Height: 2})).SaveAt(t.Context(), path, 300); err != nil {
		t.Fatal(err)
	}
	data, _ := os.ReadFile(path)
	img, err := png.Decode(bytes.NewReader(data)) // which checks each chunk's sum
	if err != nil {
		t.Fatal(err)
	}
	_, chunk, _ := bytes.Cut(data, []byte("pHYs"))
	if size := img.Bounds().Size(); size.X != 1020 || size.Y != 600 || binary.BigEndian.Uint32(chunk) != 11811 || chunk[8] != 1 {
		t.Errorf("the image is %v, with the resolution % x", size, chunk[:9])
	}
}

func TestMath(t *testing.T) {
	f := must(t)(Lines(t.Context(), nil, Options{Title: formula(`\$5 for $\lambda_c - 1$`), XLabel: `$\lambda_c$`}))
	wantText(t, f, "$5 for λc−1", `$\lambda_c$`)
	if want := `"$5 for $\\lambda_c - 1$"`; !strings.Contains(f.String(), want) {
		t.Errorf("%v lacks %s", f, want)
	}
	for text, want := range map[string]string{
		`$x`: "closing $", `$\input{x}$`: `\input is unknown`, `$\frac{1}$`: "lacks its argument", `${x$`: "} is missing", `$x}$`: "closes nothing",
		`$x^1^2$`: "two ^", `$50%$`: "cannot stand", `$^^5cinput$`: "lacks its argument", `$\text{\x}$`: "plain words", `$中$`: "cannot stand",
		`$\mathcal{g}$`: `\mathcal has no g`, `$a \not$`: "lacks its argument",
		"$" + strings.Repeat("{", 9999) + "$": "500 bytes",
	} {
		if _, err := Math(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s gives %v, want an error with %q", text, err, want)
		}
	}
}
