package viz

import (
	"context"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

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
		o.XLim = Limits{value(0), value(0)}
		o.YLim = pick(r, Limits{}, Limits{value(0), value(0)})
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
		return pick(r, Lines, plotPoints)(ctx, []Series{{words(0), tabulate(n, value), tabulate(n, value)}}, o)
	case 1:
		return Sequence(ctx, tabulate(n, value), &Period{whole(), whole()}, o)
	case 2:
		return Convergence(ctx, []Bounds{{words(0), whole(), []int{0, r.IntN(2)}, make([]int, n)}}, make([]Series, r.IntN(2)), nil, o)
	case 3:
		return Distribution(ctx, tabulate(n, func(int) Histogram {
			return Histogram{words(0), map[int]int{whole(): whole()}, tabulate(r.IntN(3), func(int) Group { return Group{words(0), whole()} })}
		}), o)
	case 4:
		return Grid(ctx, Cells{X: whole(), Cols: n, Rows: 2, Values: tabulate(2*n, value), Text: words}, o)
	case 5:
		label := words(0)
		return Iteration(ctx, func(int) string { return label }, pick(r, 0, 1, 700), pick(r, 0, 1, 300), 1, func(k, i int) bool { return k < i }, o)
	case 6:
		foot := Point{value(0), value(0)}
		return Thermograph(ctx, []Wall{{words(0), []Point{{value(0), -1}, foot}, []Point{foot}}}, o)
	}
	return Graph(ctx, Drawing{
		Labels: tabulate(n, words), Frames: []Frame{{Caption: words(0), Notes: tabulate(n, words)}},
		Edges: tabulate(n*r.IntN(4), func(int) Edge { return Edge{r.IntN(n), r.IntN(n), Mover(r.IntN(3))} }),
	}, o)
}
