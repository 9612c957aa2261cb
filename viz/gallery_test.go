package viz

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"hypergame/games/graph"
)

var galleryDir = flag.String("gallery", "", "a `folder` in which to save the sample figures, to look at")

// hostile is text that would be markup in each of the formats.
const hostile = `</text><script>x()</script> & "q" 'r' \input{/x} 50% $a_b^c$ #1 ~ --`

const symbols = "∞ μ ν Φ • ↑ ∞{1,2} 10⁻³ x₁ é Ж ≳ ♔ 中"

func mex(seen map[int]bool) (m int) {
	for seen[m] {
		m++
	}
	return m
}

func kayles(n int) []float64 {
	g := make([]int, n)
	for h := range g {
		seen := map[int]bool{}
		for rest := max(h-2, 0); rest < h; rest++ {
			for a := range rest + 1 {
				seen[g[a]^g[rest-a]] = true
			}
		}
		g[h] = mex(seen)
	}
	return tabulate(n, func(i int) float64 { return float64(g[i]) })
}

func wythoff(n int) Cells {
	c := Cells{Cols: n, Rows: n, Values: make([]float64, n*n), Label: "nim value"}
	for i := range c.Values {
		x := i % n
		y := i / n
		seen := map[int]bool{}
		for k := 1; k <= max(x, y); k++ {
			for _, d := range [][2]int{{k, 0}, {0, k}, {k, k}} {
				if x >= d[0] && y >= d[1] {
					seen[int(c.Values[(y-d[1])*n+x-d[0]])] = true
				}
			}
		}
		c.Values[i] = float64(mex(seen))
	}
	return c
}

func randomDrawing(n, moves int) Drawing {
	r := rand.New(rand.NewPCG(uint64(n), 7))
	return solved(Drawing{
		Labels: tabulate(n, func(i int) string { return fmt.Sprint(i) }),
		Edges:  tabulate(moves, func(int) Edge { return Edge{From: r.IntN(n), To: r.IntN(n)} }),
	})
}

func subtraction(n int, takes ...int) Drawing {
	d := Drawing{Labels: tabulate(n, func(i int) string { return fmt.Sprint(i) }), HasStart: true, Start: n - 1}
	for i := range n {
		for _, k := range takes {
			if i >= k {
				d.Edges = append(d.Edges, Edge{From: i, To: i - k})
			}
		}
	}
	return solved(d)
}

func twoHeaps(a, b int) Drawing {
	d := Drawing{HasStart: true, Start: a*b - 1, Frames: []Frame{{}}}
	for i := range a * b {
		x, y := i%a, i/a
		d.Labels = append(d.Labels, fmt.Sprintf("(%d, %d)", x, y))
		d.Frames[0].Notes = append(d.Frames[0].Notes, fmt.Sprint(x^y))
		for j := range i {
			if j%a == x || j/a == y {
				d.Edges = append(d.Edges, Edge{From: i, To: j})
			}
		}
	}
	return d
}

// solved gives a drawing a frame for each round of backward induction.
func solved(d Drawing) Drawing {
	now := make([]Class, len(d.Labels))
	for changed := true; changed; {
		before := now
		now = tabulate(len(now), func(int) Class { return Lose })
		for _, e := range d.Edges {
			if before[e.To] == Lose {
				now[e.From] = Win
			} else if before[e.To] == None && now[e.From] == Lose {
				now[e.From] = None
			}
		}
		changed = !slices.Equal(now, before)
		d.Frames = append(d.Frames, Frame{Caption: fmt.Sprint("round ", len(d.Frames)), Classes: now})
	}
	for i, c := range now {
		if c == None {
			now[i] = Draw
		}
	}
	return d
}

func partizan() Drawing {
	return Drawing{
		Labels: []string{"a", "b", "c", "0", "on", "dud", "(1, \"L\")"}, HasStart: true,
		Edges: []Edge{{0, 1, Left}, {1, 0, Right}, {0, 2, Right}, {2, 3, Either}, {2, 4, Left}, {4, 4, Left},
			{1, 5, Left}, {5, 5, Left}, {5, 5, Right}, {6, 3, Left}, {6, 3, Right}, {1, 6, Right}},
		Frames: []Frame{{Classes: []Class{Draw, Draw, Win, Lose, Win, Draw, Win}, RightClasses: []Class{Lose, Draw, Win, Lose, Lose, Draw, Win}}},
	}
}

func awkwardDrawing() Drawing {
	return Drawing{
		Labels: []string{hostile, symbols, "", "xo.\n.ox", strings.Repeat("(12, 345), ", 400), "Novi Sad"},
		Edges:  []Edge{{From: 0, To: 1}, {From: 1, To: 0}, {From: 1, To: 2}, {From: 2, To: 3}, {From: 3, To: 3}, {From: 4, To: 3}},
		Legend: map[Class]string{Marked: "holds"},
		Frames: []Frame{{Caption: hostile}, {
			Caption: "step 1 of μ(Some•All)", Classes: []Class{Marked, NewlyMarked, None, Win, Draw, Lose},
			Notes: []string{"", "∞{1,2}", "0", "∞", "", "3"}, Removed: []bool{false, true, false, false, true, false},
		}},
	}
}

func bounds(name string, n, steps int, win, lose float64) Bounds {
	rise := func(share float64) []int {
		return tabulate(steps, func(k int) int { return int(share * float64(n) * (1 - math.Pow(1-float64(k)/float64(steps-1), 3))) })
	}
	return Bounds{name, n, rise(win), rise(lose)}
}

type sample struct {
	name string
	make func(context.Context) (*Figure, error)
}

func with[D any](name string, plot func(context.Context, D, Options) (*Figure, error), data D, o Options) sample {
	return sample{name, func(ctx context.Context) (*Figure, error) { return plot(ctx, data, o) }}
}

// gallery returns a sample of every kind of figure, at a width or at their own.
func gallery(width float64) []sample {
	inf, nan := math.Inf(1), math.NaN()
	sizes := []Series{{Name: "μ(Some•All)", Y: []float64{0, 3, 5, 6, 6}}, {Name: "from {a}", Y: []float64{1, 4, 1, 4, 1, 4}}}
	waves := tabulate(3, func(k int) Series {
		return Series{fmt.Sprint("n = ", k+1), tabulate(200, func(i int) float64 { return float64(i) / 40 }),
			tabulate(200, func(i int) float64 { return math.Sin(float64(i*(k+1)) / 60) })}
	})
	many := Histogram{Name: "many", Finite: map[int]int{}, Infinite: tabulate(300, func(i int) Group {
		return Group{fmt.Sprintf("∞{%d,%d}", i%17, 17+i/17), 1 + 40000/(1+i*i)}
	})}
	for v := range 400 {
		many.Finite[v] = 1 + 90000/(1+v*v)*(v%3)
	}
	few := []Histogram{
		{"sparse", map[int]int{0: 410, 1: 330, 2: 140, 3: 31, 4: 2}, []Group{{"∞", 12}, {"∞{0}", 40}}},
		{"dense", map[int]int{0: 150, 1: 60, 2: 8}, []Group{{"∞", 320}, {"∞{0}", 280}, {"∞{0,1}", 95}}},
	}
	return append(composed(Options{Width: width}), []sample{
		with("lines", Lines, waves, Options{Width: width, Title: "Three waves"}),
		with("lines-text", Lines, []Series{{Name: hostile, Y: []float64{1, nan, 2e7, 3e7, inf, 1e7}}, {Name: symbols, Y: []float64{2}}},
			Options{Width: width, Title: "∞ μ ν Φ • ↑ and Some•All", XLabel: `<b>&amp; \x{} 5% $_^#~ -- ''`, YLabel: "∞{1,2} ≤ 10⁻³"}),
		with("lines-log", Lines, []Series{{Y: tabulate(3000, func(i int) float64 { return float64(i * i) })}}, Options{Width: width, LogX: true, LogY: true}),
		with("lines-noise", Lines, []Series{{Y: noise(20000, 1)}}, Options{Width: width}),
		with("lines-empty", Lines, nil, Options{Width: width}),
		with("points", plotPoints, []Series{{"win", noise(40, 1), noise(40, 2)}, {"lose", noise(40, 3), noise(40, 4)}, {"draw", noise(9, 5), noise(9, 6)}}, Options{Width: width}),
		with("points-dense", plotPoints, []Series{{"a", noise(8000, 1), noise(8000, 2)}, {"b", noise(500, 3), noise(500, 4)}}, Options{Width: width}),
		{"convergence", func(ctx context.Context) (*Figure, error) {
			return Convergence(ctx, []Bounds{bounds("", 1000, 9, 0.45, 0.3)}, nil, nil, Options{Width: width})
		}},
		{"convergence-several", func(ctx context.Context) (*Figure, error) {
			return Convergence(ctx, []Bounds{bounds("shallow", 12, 4, 0.75, 0.25), bounds("deep", 1000000, 5000, 0.2, 0.1)}, sizes, nil, Options{Width: width, Title: "Convergence"})
		}},
		{"sawtooth", func(ctx context.Context) (*Figure, error) { return Sawtooth(ctx, nested(3, 3), Options{Width: width}) }},
		{"sawtooth-dense", func(ctx context.Context) (*Figure, error) { return Sawtooth(ctx, nested(4, 8), Options{Width: width}) }},
		{"convergence-log", func(ctx context.Context) (*Figure, error) {
			return Convergence(ctx, []Bounds{bounds("deep", 100000, 500, 0.2, 0.01)}, nil, nil, Options{Width: width, LogX: true, LogY: true})
		}},
		{"iteration", func(ctx context.Context) (*Figure, error) {
			return Iteration(ctx, func(i int) string { return fmt.Sprintf("(%d, %d)", i/3, i%3) }, 10, 7, 1, func(k, i int) bool { return i < 2*k && i%3 > 0 || (i+k)%2 == 0 }, Options{Width: width})
		}},
		{"iteration-large", func(ctx context.Context) (*Figure, error) {
			return Iteration(ctx, nil, 10000, 40, 1, func(k, i int) bool { return i*7919%10000 < k*i/30 }, Options{Width: width})
		}},
		with("distribution", Distribution, few, Options{Width: width}),
		with("distribution-many", Distribution, []Histogram{many, few[1]}, Options{Width: width, LogY: true}),
		with("distribution-finite", Distribution, []Histogram{{Finite: few[0].Finite}}, Options{Width: width}),
		{"sequence", func(ctx context.Context) (*Figure, error) {
			return Sequence(ctx, kayles(160), &Period{71, 12}, Options{Width: width, Title: "Kayles"})
		}},
		{"sequence-infinite", func(ctx context.Context) (*Figure, error) {
			return Sequence(ctx, []float64{0, 1, 2, inf, 0, inf, inf, 1, 3, inf}, nil, Options{Width: width})
		}},
		with("grid", Grid, wythoff(14), Options{Width: width, Title: "Wythoff's game"}),
		with("grid-large", Grid, wythoff(60), Options{Width: width}),
		with("grid-odd", Grid, Cells{X: -1, Cols: 3, Rows: 2, Down: true, Values: []float64{0.25, nan, inf, -3, 1200, inf},
			Text: func(i int) string { return map[int]string{2: "∞{1,2}"}[i] }}, Options{Width: width}),
		with("grid-classes", Grid, Cells{Cols: 30, Rows: 20, Classes: tabulate(600, func(i int) Class { return Class(1 + i%30*(i/30)%7%3) })}, Options{Width: width}),
		with("thermograph", Thermograph, []Wall{
			{"{3||2|-1}", []Point{{3, -1}, {3, 0}, {1.75, 1.25}}, []Point{{1, -1}, {1, 0.5}, {1.75, 1.25}}},
			{"±1", []Point{{2, -1}, {0, 1}}, []Point{{-2, -1}, {0, 1}}},
		}, Options{Width: width}),
		with("graph-small", Graph, randomDrawing(12, 18), Options{Width: width}),
		with("graph-partizan", Graph, partizan(), Options{Width: width, Title: "A hypergame"}),
		with("graph-awkward", Graph, awkwardDrawing(), Options{Width: width}),
		with("graph-labelled", Graph, Drawing{
			Labels: []string{"idle", "paid", "2", "3", "out of order"}, HasStart: true,
			Shapes: []Shape{Circle, Square, Circle, Square, Circle}, ShapeNames: map[Shape]string{Circle: "Even moves", Square: "Odd moves"},
			Edges:      []Edge{{From: 0, To: 1}, {From: 1, To: 0}, {From: 1, To: 2}, {From: 1, To: 3}, {From: 2, To: 0}, {From: 3, To: 4}, {From: 4, To: 4}},
			EdgeLabels: []string{"coin", "refund", "tea", "coffee", "", "τ", "kick"},
		}, Options{Width: width}),
		{"board", func(ctx context.Context) (*Figure, error) {
			tree := &graph.Diagram{Labels: []string{"0", "a", hostile}, Edges: [][2]int{{0, 1}, {1, 2}, {1, 1}}, Grounded: true}
			return Board(ctx, [][]string{{"xo.#", "tf─♔"}, {"|||"}, {"xo."}}, []*graph.Diagram{nil, nil, tree}, Options{Width: width})
		}},
		with("graph-nim", Graph, twoHeaps(3, 4), Options{Width: width}),
		with("graph-deep", Graph, subtraction(11, 1, 2), Options{Width: width}),
	}...)
}

// composed returns the samples that are made of several figures.
func composed(o Options) []sample {
	xs := tabulate(12, func(i int) float64 { return 2 + float64(i)/6 })
	rise := func(x float64) float64 { return math.Sqrt(max(x-math.E, 0)) * 0.8 }
	fine := tabulate(300, func(i int) float64 { return 2 + float64(i)/160 })
	errs := tabulate(12, func(i int) float64 { return 0.02 + float64(i%4)/50 })
	seen := tabulate(12, func(i int) float64 { return rise(xs[i]) + noise(12, 3)[i]/40 })
	sum := func(parts ...sample) func(context.Context) (*Figure, error) {
		return func(ctx context.Context) (*Figure, error) {
			f, err := parts[0].make(ctx)
			for _, part := range parts[1:] {
				g, failure := part.make(ctx)
				if err = cmp.Or(err, failure); err == nil {
					f, err = Overlay(ctx, f, g)
				}
			}
			return f, err
		}
	}
	curve := func(c Curve) sample { return with("", Plot, []Curve{c}, o) }
	labelled := o
	labelled.XLabel = formula(`mean number of moves $\lambda$`)
	labelled.YLabel = formula(`$\Pr(\text{draw})$`)
	threshold := sum(
		with("", Plot, []Curve{{Series: Series{formula("$n = 10^4$"), xs, seen}, Style: PointStyle, Below: errs, Above: errs}}, labelled),
		curve(Curve{Series: Series{formula(`$\frac{4}{5}\sqrt{\lambda - \lambda_c}$`), fine, tabulate(300, func(i int) float64 { return rise(fine[i]) })}}),
		with("", Line, Rule{Name: formula(`$\lambda_c = e$`), At: math.E, Vertical: true}, o))
	frequencies := sample{"histograms", func(ctx context.Context) (*Figure, error) {
		return Frequencies(ctx, []Sample{{Name: "one", Values: noise(2000, 1)}, {Name: "other", Values: noise(900, 2)}}, Bins{}, o)
	}}
	title := o
	title.Title = formula(`$\{{\uparrow}{\ast} \mid -\frac{1}{2}\}$, $\infty_{\{1,2\}}$, $\hat\beta \approx x_i^{2} \leq \sqrt[3]{\frac{a+1}{\log n}}$`)
	return []sample{
		{"overlay", threshold}, frequencies,
		with("styles", Plot, []Curve{
			{Series: Series{"band", xs, seen}, Style: BandStyle, Below: errs, Above: errs}, {Series: Series{"steps", xs, errs}, Style: StepStyle},
			{Series: Series{"dashed", xs[:2], []float64{0.5, 0.7}}, Style: DashedStyle},
		}, title),
		with("bars", Plot, []Curve{
			{Series: Series{Name: "a", Y: []float64{3, -1, 2}}, Style: BarStyle, Below: errs[:3], Above: []float64{1, 0.5, 0.2}},
			{Series: Series{Name: "b", Y: []float64{1, 2, 0}}, Style: BarStyle}, {Series: Series{Name: "c", Y: []float64{2, 2, 1}}, Style: BarStyle},
		}, o),
		{"overlay-dense", sum(with("", plotPoints, []Series{{"cloud", noise(20000, 1), noise(20000, 2)}}, o),
			curve(Curve{Series: Series{"band", []float64{-4, 4}, []float64{-2, 2}}, Style: BandStyle, Below: []float64{1, 1}, Above: []float64{1, 1}}))},
		{"overlay-grid", sum(with("", Grid, wythoff(40), o), curve(Curve{Series: Series{formula(`$y = \varphi x$`), []float64{0, 40}, []float64{0, 40 * math.Phi}}, Style: DashedStyle, Color: white}))},
		{"cycles", func(ctx context.Context) (*Figure, error) {
			return Convergence(ctx, nil, []Series{{Name: "from false", Y: []float64{0, 2, 3}}, {Name: "from {a}", Y: []float64{1, 4, 4, 4}}}, []int{1, 3}, o)
		}},
		{"iteration-cycle", func(ctx context.Context) (*Figure, error) {
			return Iteration(ctx, nil, 6, 7, 3, func(k, i int) bool { return i == k || k > 3 && i == k%3 }, o)
		}},
		{"panels", func(ctx context.Context) (*Figure, error) {
			var figures []*Figure
			for _, s := range []sample{{"", threshold}, frequencies, with("", Grid, wythoff(9), Options{Title: "Wythoff's game"}), with("", Graph, partizan(), o)} {
				f, err := s.make(ctx)
				if err != nil {
					return nil, err
				}
				figures = append(figures, f)
			}
			return Panels(ctx, [][]*Figure{figures[:2], figures[2:]}, o)
		}},
	}
}

// largeSamples are too slow for every run.
func largeSamples() []sample {
	const n = 1_000_000
	return []sample{
		with("million-lines", Lines, []Series{{Y: noise(n, 1)}}, Options{}),
		with("million-tangle", Lines, []Series{{X: noise(n, 2), Y: noise(n, 1)}}, Options{}),
		with("million-points", plotPoints, []Series{{X: noise(n, 2), Y: noise(n, 1)}}, Options{}),
		with("million-grid", Grid, Cells{Cols: 1000, Rows: 1000, Values: tabulate(n, func(i int) float64 { return float64(i%1000 ^ i/1000) })}, Options{}),
		with("million-grid-noise", Grid, Cells{Cols: 1000, Rows: 1000, Values: noise(n, 1)}, Options{}),
		{"million-sequence", func(ctx context.Context) (*Figure, error) {
			return Sequence(ctx, tabulate(n, func(i int) float64 { return float64(i * i % 1009 % (20 + i/5000)) }), &Period{400000, 34}, Options{})
		}},
		{"million-iteration", func(ctx context.Context) (*Figure, error) {
			return Iteration(ctx, nil, n, 1000, 1, func(k, i int) bool { return i%2 == 0 && i < 1000*k || i > 900*1000 && k%2 == 0 }, Options{})
		}},
		with("million-zigzag", Lines, []Series{{X: tabulate(n, func(i int) float64 { return float64(i % 2) }), Y: noise(n, 1)}}, Options{}),
		with("million-levels", plotPoints, []Series{{Y: tabulate(n, func(i int) float64 { return float64(i % 2) })}}, Options{}),
		with("graph-60", Graph, randomDrawing(60, 110), Options{}),
		with("graph-300", Graph, randomDrawing(300, 440), Options{}),
		with("graph-tangled", Graph, randomDrawing(300, 3000), Options{}),
		with("graph-chain", Graph, subtraction(120, 1, 2), Options{}),
		with("graph-heaps", Graph, twoHeaps(6, 6), Options{}),
	}
}

var formats = []string{"png", "svg", "pdf", "tex"}

// nested returns alternating iterations on some levels, each of so many steps.
func nested(levels, length int) (steps []NestedStep) {
	runs := 0
	var iterate func(level, limit int)
	iterate = func(level, limit int) {
		step := NestedStep{Operator: []string{"ν", "μ"}[level%2], Level: level, Run: runs}
		runs++
		gap := []int{1000, 0}[level%2] - limit
		for range length {
			step.Size, gap = limit+gap, gap/2
			steps = append(steps, step)
			if level+1 < levels {
				iterate(level+1, limit+gap)
			}
		}
	}
	iterate(0, 300)
	return steps
}

// TestGallery draws each sample, and checks that its text lies on the page.
func TestGallery(t *testing.T) {
	var samples []sample
	for _, width := range []float64{0, 3.4, 7} {
		for _, s := range gallery(width) {
			samples = append(samples, sample{fmt.Sprintf("%s@%v", s.name, width), s.make})
		}
	}
	if *galleryDir != "" {
		samples = append(samples, largeSamples()...)
	}
	for _, s := range samples {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			f, err := s.make(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if *galleryDir == "" {
				svgTexts(t, f)
				return
			}
			for _, format := range formats {
				if err := f.Save(t.Context(), filepath.Join(*galleryDir, s.name+"."+format), 192); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkLarge(b *testing.B) {
	for _, s := range largeSamples() {
		for _, format := range formats {
			b.Run(s.name+"/"+format, func(b *testing.B) {
				for b.Loop() {
					f, err := s.make(b.Context())
					if err != nil {
						b.Fatal(err)
					}
					b.ReportMetric(float64(len(render(b, f, format))), "bytes")
				}
			})
		}
	}
}
