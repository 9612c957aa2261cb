package viz

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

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
		{must(plotPoints(ctx, []Series{{X: []float64{1, 2, 3}, Y: []float64{5, 6, 9}}}, small)), "2", "6", blue},
		{must(plotPoints(ctx, []Series{{X: []float64{1, 10, 1000}, Y: []float64{1, 100, 1000}}}, log)), "10", "100", blue},
		{must(plotPoints(ctx, []Series{{Y: slices.Concat(noise(5000, 1), make([]float64, 1000), []float64{10}, make([]float64, 500))}}, small)), "6,000", "10", blue},
		{must(Sequence(ctx, []float64{5, math.Inf(1), 7}, nil, small)), "1", "∞", blue},
		{must(Grid(ctx, classes, small)), "11", "20", Lose.color()},
		{must(Grid(ctx, table, small)), "10", "21", Draw.color()},
		{must(Grid(ctx, stripes, small)), "50", "40", Lose.color()},
		{must(Iteration(ctx, func(i int) string { return "abc"[i : i+1] }, 3, 4, 1, func(k, i int) bool { return k == 3 && i == 0 }, small)), "3", "a", shareColor(1)},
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

func TestLabelsStayText(t *testing.T) {
	f := must(t)(Lines(t.Context(), []Series{{Name: hostile, Y: []float64{1}}, {Name: "a\x00\u2028\xff中"}}, Options{XLabel: `\input{x} 5% $_`}))
	wantText(t, f, hostile, "a[U+0000][U+2028]\uFFFD中")
	if tex := string(render(t, f, "tex")); strings.Contains(tex, `\input{`) || !strings.Contains(tex, `\textbackslash{}input\{{}x\}{}\ 5\%{}\ \${}\_{}`) {
		t.Errorf("the TeX does not escape its label:\n%s", tex)
	}
	d := awkwardDrawing()
	page, err := sliderPage(t.Context(), must(t)(Graph(t.Context(), d, Options{Title: hostile, Width: 3, Height: 3})))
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
	d.Frames[7].Caption = "changed"
	d.Frames[7].Notes[0] = "changed"
	if got := svgTexts(t, f.Frame(7)); !slices.Equal(got, []string{"step 7", "p", "n"}) {
		t.Errorf("frame 7 shows %q", got)
	}
	wantText(t, f, "step 1999")
	if f.Frames() != 2000 || f.Frame(2000) != nil || f.Frame(-1) != nil {
		t.Errorf("%v has %d frames, or one outside them", f, f.Frames())
	}
	if page, err := sliderPage(t.Context(), f); err != nil || len(page) > 30_000 {
		t.Errorf("the slider takes %d bytes, or has the error %v", len(page), err)
	}
}

func TestSave(t *testing.T) {
	f, dir := must(t)(Lines(t.Context(), nil, Options{})), t.TempDir()
	path := filepath.Join(dir, "a.SVG")
	if err := f.Save(t.Context(), path, 192); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(path); !bytes.Equal(got, render(t, f, "svg")) {
		t.Error("the file is not the SVG")
	}
	if err := f.Save(t.Context(), filepath.Join(dir, "a.jpg"), 192); err == nil || !strings.Contains(err.Error(), "svg, png, pdf or tex") {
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
		with("2 x values but 1 y value", plotPoints, []Series{{X: []float64{1, 2}, Y: []float64{1}}}, Options{}),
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

func TestResolution(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f.png")
	if err := must(t)(Lines(t.Context(), nil, Options{Width: 3.4, Height: 2})).Save(t.Context(), path, 300); err != nil {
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
