package viz

import (
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func must(t testing.TB) func(*Figure, error) *Figure {
	return func(f *Figure, err error) *Figure {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return f
	}
}

func render(t testing.TB, f *Figure, format string) []byte {
	t.Helper()
	data, err := f.Render(t.Context(), format)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func decodePNG(t *testing.T, f *Figure) image.Image {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(render(t, f, "png")))
	if err != nil {
		t.Fatal(err)
	}
	return img
}

// A placed is a line of text in an SVG, in points from the top left.
type placed struct {
	text string
	x, y float64
}

// svgPlaces parses a figure's SVG. It fails on a number that is none, on an element
// that figures do not use, and on text that starts off the page.
func svgPlaces(t *testing.T, f *Figure) (texts []placed) {
	t.Helper()
	data := render(t, f, "svg")
	for d, inText := xml.NewDecoder(bytes.NewReader(data)), false; ; {
		token, err := d.Token()
		if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "rect", "path", "text", "tspan", "image"}, token.Name.Local) {
				t.Fatalf("the SVG has an element %s", token.Name.Local)
			}
			for _, a := range token.Attr {
				if a.Name.Local != "href" && (strings.Contains(a.Value, "NaN") || strings.Contains(a.Value, "Inf")) {
					t.Fatalf("the SVG has %s=%.80q", a.Name.Local, a.Value)
				}
			}
			if token.Name.Local == "text" {
				var p placed
				_, err := fmt.Sscanf(token.Attr[0].Value, "translate(%g %g)", &p.x, &p.y)
				if err != nil || min(p.x, p.y) < 0 || p.x > f.drawn.Load().W.Points() || p.y > f.drawn.Load().H.Points() {
					t.Fatalf("text at %s is off the page of %v", token.Attr[0].Value, f)
				}
				texts, inText = append(texts, p), true
			}
		case xml.CharData:
			if inText {
				texts[len(texts)-1].text += string(token)
			}
		case xml.EndElement:
			inText = inText && token.Name.Local != "text"
			if token.Name.Local == "svg" {
				return texts
			}
		}
	}
}

func svgTexts(t *testing.T, f *Figure) (texts []string) {
	t.Helper()
	for _, p := range svgPlaces(t, f) {
		texts = append(texts, p.text)
	}
	return texts
}

func wantText(t *testing.T, f *Figure, wants ...string) {
	t.Helper()
	all := strings.Join(svgTexts(t, f), "\n")
	for _, want := range wants {
		if !strings.Contains(all, want) {
			t.Errorf("no %q in %q", want, all)
		}
	}
}

// colorAt returns the colour where two ticks meet: the lowest that reads x, and the
// leftmost that reads y.
func colorAt(t *testing.T, f *Figure, img image.Image, x, y string) color.RGBA {
	t.Helper()
	across, up := placed{}, placed{x: math.Inf(1)}
	for _, p := range svgPlaces(t, f) {
		if p.text == x && p.y > across.y {
			across = p
		}
		if p.text == y && p.x < up.x {
			up = p
		}
	}
	if across.text == "" || up.text == "" {
		t.Fatalf("%v has no tick %s or no tick %s", f, x, y)
	}
	const perPoint = 192.0 / 72
	return color.RGBAModel.Convert(img.At(int(across.x*perPoint), int((up.y-3.15)*perPoint))).(color.RGBA)
}

func TestDataLiesAtItsTicks(t *testing.T) {
	t.Parallel()
	ctx, must := t.Context(), must(t)
	small := Options{Width: 3, Height: 2.5}
	log := Options{Width: 3, Height: 2.5, LogX: true, LogY: true}
	classes := Cells{X: 10, Y: 20, Cols: 2, Rows: 2, Classes: []Class{Win, Lose, Draw, Marked}}
	table := classes
	table.Down = true
	// Enough cells to become an image.
	stripes := Cells{Cols: 100, Rows: 60, Classes: tabulate(6000, func(i int) Class { return []Class{Win, Lose}[i/3000] })}
	for i, c := range []struct {
		figure *Figure
		x, y   string
		want   color.RGBA
	}{
		{must(Points(ctx, []Series{{X: []float64{1, 2, 3}, Y: []float64{5, 6, 9}}}, small)), "2", "6", blue},
		{must(Points(ctx, []Series{{X: []float64{1, 10, 1000}, Y: []float64{1, 100, 1000}}}, log)), "10", "100", blue},
		{must(Points(ctx, []Series{{Y: slices.Concat(noise(5000, 1), make([]float64, 1000), []float64{10}, make([]float64, 500))}}, small)), "6,000", "10", blue},
		{must(Sequence(ctx, []float64{5, math.Inf(1), 7}, nil, small)), "1", "∞", blue},
		{must(Grid(ctx, classes, small)), "11", "20", Lose.color()},
		{must(Grid(ctx, table, small)), "10", "21", Draw.color()},
		{must(Grid(ctx, stripes, small)), "50", "40", Lose.color()},
		{must(Iteration(ctx, func(i int) string { return "abc"[i : i+1] }, 3, 4, func(k, i int) bool { return k == 3 && i == 0 }, small)), "3", "a", holding(1)},
		{must(Distribution(ctx, []Histogram{{Finite: map[int]int{7: 1, 8: 3}, Infinite: []Group{{"∞", 3}}}}, small)), "8", "2", blue},
		{must(Distribution(ctx, []Histogram{{Finite: map[int]int{7: 3}, Infinite: []Group{{"∞", 1}, {"∞{1}", 3}}}}, small)), "∞{1}", "2", blue},
		{must(Plot(ctx, []Curve{{Series: Series{X: []float64{1, 3}, Y: []float64{-4, 2}}, Style: BarStyle}}, small)), "1", "−2", blue},
		{must(Plot(ctx, []Curve{{Series: Series{X: []float64{0, 4}, Y: []float64{1, 3}}, Style: StepStyle, Color: green}}, small)), "2", "1", green},
		{must(Plot(ctx, []Curve{{Series{Y: []float64{0, 0, 0}}, BandStyle, nil, []float64{0, 0, 0}, []float64{3, 3, 3}}}, small)), "1", "2", tint(blue)},
		{must(Lines(ctx, []Series{{Y: []float64{0, 1000}}}, Options{XLim: Limits{0, 0.01}, YLim: Limits{10, 0}})), "0.004", "4", blue},
		{must(Grid(ctx, stripes, Options{XLim: Limits{5, 8}, YLim: Limits{28, 31}})), "6", "30", Lose.color()},
		{must(Grid(ctx, Cells{Cols: 2, Rows: 2, Values: []float64{0, 1, 0, 0}, Kinds: []Kind{{}, {"b", sky}}}, small)), "1", "0", sky},
		{must(Thermograph(ctx, []Wall{{"", []Point{{5, 0}, {4, 1}}, []Point{{3, 0}, {4, 1}}}}, small)), "4", "1", blue},
	} {
		if got := colorAt(t, c.figure, decodePNG(t, c.figure), c.x, c.y); got != c.want {
			t.Errorf("case %d, %v: (%s, %s) is %v, want %v", i, c.figure, c.x, c.y, got, c.want)
		}
	}
}

func TestConvergenceColors(t *testing.T) {
	t.Parallel()
	// Of 100 positions 30 are won and 30 lost from step 1 on.
	f := must(t)(Convergence(t.Context(), []Bounds{{"g", 100, []int{0, 30}, []int{0, 30, 30, 30}}}, nil, Options{}))
	wantText(t, f, "g: 30 won, 30 lost, 40 drawn")
	img := decodePNG(t, f)
	for y, want := range map[string]Class{"20": Win, "60": Draw, "80": Lose} {
		if got := colorAt(t, f, img, "1", y); got != want.color() {
			t.Errorf("Some•All at %s is %v, want the colour of %v", y, got, want)
		}
	}
}

func TestOutcomesDifferInGrey(t *testing.T) {
	last := -100
	for _, c := range []Class{Win, Lose, Draw, None} {
		grey := int(color.GrayModel.Convert(c.color()).(color.Gray).Y)
		if grey-last < 30 {
			t.Errorf("%v is grey %d, after %d", c, grey, last)
		}
		last = grey
	}
}

func TestDecimationKeepsASpike(t *testing.T) {
	t.Parallel()
	y := make([]float64, 200_001)
	y[100_000], y[150_000] = 10, -10
	f := must(t)(Lines(t.Context(), []Series{{Y: y}}, Options{}))
	img := decodePNG(t, f)
	for _, at := range [][2]string{{"100,000", "5"}, {"150,000", "−5"}} {
		if got := colorAt(t, f, img, at[0], at[1]); got.R > 100 {
			t.Errorf("the spike at %v is %v", at, got)
		}
	}
	for _, format := range formats {
		if size := len(render(t, f, format)); size > 60_000 {
			t.Errorf("the %s takes %d bytes", format, size)
		}
	}
}

func TestOmissionsAreStated(t *testing.T) {
	ctx, must := t.Context(), must(t)
	wantText(t, must(Lines(ctx, []Series{{Y: []float64{1, math.NaN(), 0, -1, 5}}}, Options{LogY: true})), "1 point with no finite value", "2 points at or below 0")
	wantText(t, must(Distribution(ctx, []Histogram{{Finite: map[int]int{0: 4, 9: 1}}}, Options{LogX: true})), "4 values at or below 0")
	wantText(t, must(Distribution(ctx, []Histogram{{Infinite: tabulate(500, func(i int) Group { return Group{fmt.Sprint("∞", i), 1 + i} })}}, Options{})), "∞499", "rarest")
	wantText(t, must(Iteration(ctx, nil, 1620, 2, func(_, _ int) bool { return true }, Options{})), "10 positions and 1 step")
	wantText(t, must(Grid(ctx, Cells{Cols: 2000, Rows: 1, Values: noise(2000, 1)}, Options{})), "mean of")
}

func TestLabelsStayText(t *testing.T) {
	f := must(t)(Lines(t.Context(), []Series{{Name: hostile, Y: []float64{1}}, {Name: "a\x00\u2028\xff中"}}, Options{XLabel: `\input{x} 5% $_`}))
	wantText(t, f, hostile, "a[U+0000][U+2028]\uFFFD中")
	if tex := string(render(t, f, "tex")); strings.Contains(tex, `\input{`) || !strings.Contains(tex, `\textbackslash{}input\{{}x\}{}\ 5\%{}\ \${}\_{}`) {
		t.Errorf("the TeX does not escape its label:\n%s", tex)
	}
	d := awkwardDrawing()
	page, err := must(t)(Graph(t.Context(), d, Options{Title: hostile, Width: 3, Height: 3})).HTML(t.Context())
	if err != nil || strings.Count(page, "<script") != 1 || strings.Count(page, "</script") != 1 {
		t.Errorf("the page has a script of the user's, or the error %v", err)
	}
}

func TestFormatsAreDeterministic(t *testing.T) {
	draw := func() *Figure {
		return must(t)(Graph(t.Context(), partizan(), Options{Title: symbols, Width: 3, Height: 2}))
	}
	f, g := draw(), draw()
	for _, format := range formats {
		if !bytes.Equal(render(t, f, format), render(t, g, format)) {
			t.Errorf("two runs give different %s", format)
		}
	}
	w, h := f.Size()
	if got := decodePNG(t, f).Bounds().Size(); got != image.Pt(2*w, 2*h) {
		t.Errorf("a figure of %d × %d has a PNG of %v", w, h, got)
	}
}

func TestFrames(t *testing.T) {
	d := Drawing{Labels: []string{"p"}, Frames: tabulate(2000, func(i int) Frame { return Frame{Caption: fmt.Sprint("step ", i), Notes: []string{"n"}} })}
	f := must(t)(Graph(t.Context(), d, Options{}))
	d.Frames[7].Caption, d.Frames[7].Notes[0] = "changed", "changed"
	if got := svgTexts(t, f.Frame(7)); !slices.Equal(got, []string{"step 7", "p", "n"}) {
		t.Errorf("frame 7 shows %q", got)
	}
	wantText(t, f, "step 1999")
	if f.Frames() != 2000 || f.Frame(2000) != nil || f.Frame(-1) != nil {
		t.Errorf("%v has %d frames, or one outside them", f, f.Frames())
	}
	if page, err := f.HTML(t.Context()); err != nil || len(page) > 30_000 {
		t.Errorf("the slider takes %d bytes, or has the error %v", len(page), err)
	}
}

func TestSave(t *testing.T) {
	f, dir := must(t)(Lines(t.Context(), nil, Options{})), t.TempDir()
	path := filepath.Join(dir, "a.SVG")
	if err := f.Save(t.Context(), path); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(path); !bytes.Equal(got, render(t, f, "svg")) {
		t.Error("the file is not the SVG")
	}
	if err := f.Save(t.Context(), filepath.Join(dir, "a.jpg")); err == nil || !strings.Contains(err.Error(), "svg, png, pdf or tex") {
		t.Errorf("saving a JPEG gives %v", err)
	}
}

func TestErrors(t *testing.T) {
	one := []Series{{Y: []float64{0}}}
	for _, s := range []sample{
		with("from 1 to 30 inches, not 1e+09", Lines, one, Options{Width: 1e9}),
		with("not NaN", Lines, one, Options{Height: math.NaN()}),
		with("too small", Lines, one, Options{Width: 1, Height: 1, Title: hostile}),
		with("needs positive values", Lines, one, Options{LogY: true}),
		with("2 x values but 1 y value", Points, []Series{{X: []float64{1, 2}, Y: []float64{1}}}, Options{}),
		with("two different numbers", Lines, one, Options{XLim: Limits{1, 1}}),
		with("must be positive", Lines, one, Options{XLim: Limits{0, 1}, LogX: true}),
		with("1 y value but 0 errors", Plot, []Curve{{Series: one[0], Style: BandStyle}}, Options{}),
		with("negative error", Plot, []Curve{{Series: one[0], Below: []float64{-1}, Above: []float64{1}}}, Options{}),
		with("no place for a line at 0", Line, Rule{}, Options{LogY: true}),
		with("leave none of the cells", Grid, wythoff(3), Options{XLim: Limits{5, 9}}),
		with("not the index", Grid, Cells{Cols: 1, Rows: 1, Values: []float64{1}, Kinds: make([]Kind, 1)}, Options{}),
		with("no cells", Grid, Cells{}, Options{}),
		with("do not make a grid", Grid, Cells{Cols: 2, Rows: 2, Values: []float64{1}}, Options{}),
		with("not a class", Grid, Cells{Cols: 1, Rows: 1, Classes: []Class{99}}, Options{}),
		with("cannot be negative", Distribution, []Histogram{{Finite: map[int]int{0: -1}}}, Options{}),
		with("foot of its mast", Thermograph, []Wall{{}}, Options{}),
		with("cannot have a logarithmic axis", Thermograph, nil, Options{LogX: true}),
		with("301 positions is too large", Graph, Drawing{Labels: make([]string, MaxNodes+1)}, Options{}),
		with("not a move", Graph, Drawing{Labels: []string{"a"}, Edges: []Edge{{To: 1}}}, Options{}),
		with("one entry for each", Graph, Drawing{Labels: []string{"a"}, Frames: []Frame{{Notes: []string{"", ""}}}}, Options{}),
	} {
		if _, err := s.make(t.Context()); err == nil || !strings.Contains(err.Error(), s.name) {
			t.Errorf("got %v, want an error with %q", err, s.name)
		}
	}
}

func TestCancel(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, s := range []sample{with("", Lines, []Series{{Y: noise(10000, 1)}}, Options{}), with("", Graph, partizan(), Options{})} {
		if _, err := s.make(ctx); !errors.Is(err, context.Canceled) {
			t.Errorf("got %v", err)
		}
		for _, format := range formats {
			if _, err := must(t)(s.make(t.Context())).Render(ctx, format); !errors.Is(err, context.Canceled) {
				t.Errorf("%s: got %v", format, err)
			}
		}
	}
}

// FuzzAwkwardData wants an error or a well-formed figure, whatever the numbers.
func FuzzAwkwardData(f *testing.F) {
	for seed := range uint64(120) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		figure, err := awkward(t.Context(), rand.New(rand.NewPCG(seed, 0)), int(seed%10))
		if err == nil {
			_, err = figure.sheet(t.Context()) // which may be the first layout
		}
		if err == nil {
			svgTexts(t, figure)
		} else if strings.Contains(err.Error(), "%!") {
			t.Error(err)
		}
	})
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func awkward(ctx context.Context, r *rand.Rand, kind int) (*Figure, error) {
	value := func(int) float64 {
		return pick(r, 0, 1, -1, 0.1, 0.1+1e-16, 1e15, 1e15+1, 1e22, 1e-300, 5e-324, math.MaxFloat64, -math.MaxFloat64, math.NaN(), math.Inf(1), r.NormFloat64())
	}
	whole := func() int { return pick(r, 0, 1, 2, 3, 1000, 1<<31-1, math.MaxInt, -1) }
	words := func(int) string { return pick(r, "", "", "a", "\n", hostile, symbols, strings.Repeat("long ", 200)) }
	n := r.IntN(4)
	o := Options{Title: words(0), YLabel: words(0), Width: pick(r, 0., 0, 1, 2, 30), Height: pick(r, 0., 0, 1, 2, 30)}
	if kind < 4 {
		o.LogX, o.LogY = r.IntN(3) == 0, r.IntN(3) == 0
	}
	if r.IntN(3) == 0 {
		o.XLim, o.YLim = Limits{value(0), value(0)}, pick(r, Limits{}, Limits{value(0), value(0)})
	}
	switch kind {
	case 8:
		errs := tabulate(n, func(i int) float64 { return math.Abs(value(i)) })
		o.LogX, o.LogY = r.IntN(3) == 0, r.IntN(3) == 0
		return Plot(ctx, []Curve{{Series{words(0), tabulate(n, value), tabulate(n, value)}, Style(r.IntN(6)), nil, errs, errs}}, o)
	case 9:
		o.LogX, o.LogY = r.IntN(3) == 0, r.IntN(3) == 0
		return Frequencies(ctx, []Sample{{Values: tabulate(n, value)}, {Values: tabulate(n, value)}}, Bins{Count: r.IntN(3)}, o)
	case 0:
		return pick(r, Lines, Points)(ctx, []Series{{words(0), tabulate(n, value), tabulate(n, value)}}, o)
	case 1:
		return Sequence(ctx, tabulate(n, value), &Period{whole(), whole()}, o)
	case 2:
		return Convergence(ctx, []Bounds{{words(0), whole(), []int{0, r.IntN(2)}, make([]int, n)}}, make([]Series, r.IntN(2)), o)
	case 3:
		return Distribution(ctx, tabulate(n, func(int) Histogram {
			return Histogram{words(0), map[int]int{whole(): whole()}, tabulate(r.IntN(3), func(int) Group { return Group{words(0), whole()} })}
		}), o)
	case 4:
		return Grid(ctx, Cells{X: whole(), Cols: n, Rows: 2, Values: tabulate(2*n, value), Text: words}, o)
	case 5:
		label := words(0)
		return Iteration(ctx, func(int) string { return label }, pick(r, 0, 1, 700), pick(r, 0, 1, 300), func(k, i int) bool { return k < i }, o)
	case 6:
		foot := Point{value(0), value(0)}
		return Thermograph(ctx, []Wall{{words(0), []Point{{value(0), -1}, foot}, []Point{foot}}}, o)
	}
	return Graph(ctx, Drawing{
		Labels: tabulate(n, words), Frames: []Frame{{Caption: words(0), Notes: tabulate(n, words)}},
		Edges: tabulate(n*r.IntN(4), func(int) Edge { return Edge{r.IntN(n), r.IntN(n), Mover(r.IntN(3))} }),
	}, o)
}
