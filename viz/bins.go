package viz

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"hypergame/games/job"
)

// A Sample is some numbers to count.
type Sample struct {
	Name   string
	Values []float64
	Color  color.Color // nil takes the next of the palette
}

// Bins say how to group numbers. Each bin holds its lower edge, and the last its
// upper edge too. The zero value chooses by the data, and gives whole numbers bins
// that are centred on them.
type Bins struct {
	Count int       // of equal bins from the least value to the greatest
	Edges []float64 // or else these, which must rise
}

const maxBins = 100_000

// Frequencies draws a histogram of each sample, over the same bins. The first on its
// axes is filled, and the others are outlines, so that none hides another.
func Frequencies(ctx context.Context, samples []Sample, bins Bins, o Options) (*Figure, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	x := newAxis("", o.LogX, Limits{})
	sorted := make([][]float64, len(samples))
	var largest []float64
	total := 0
	for i, s := range samples {
		if err := job.Reserve(ctx, len(s.Values), 8); err != nil {
			return nil, err
		}
		sorted[i] = slices.DeleteFunc(slices.Clone(s.Values), func(v float64) bool { return !x.shows(v) })
		slices.Sort(sorted[i])
		for _, v := range sorted[i] {
			x.include(v)
		}
		total += len(s.Values)
		if len(sorted[i]) > len(largest) {
			largest = sorted[i]
		}
	}
	if largest == nil {
		return nil, errors.New("there is no value that the axis can show")
	}
	edges, err := bins.edges(x, largest)
	if err != nil {
		return nil, err
	}
	// gonum's last bin lacks its upper edge.
	dividers := append(slices.Clone(edges[:len(edges)-1]), math.Nextafter(edges[len(edges)-1], math.Inf(1)))
	s := scene{Options: o}
	counted := 0
	for i, values := range sorted {
		from, _ := slices.BinarySearch(values, dividers[0])
		to, _ := slices.BinarySearch(values, dividers[len(dividers)-1])
		h := histogram{samples[i].Name, samples[i].Color, edges, stat.Histogram(nil, dividers, values[from:to], nil), x.whole, len(samples[i].Values) - (to - from)}
		s.reserve(h.color, h.name)
		s.layers = append(s.layers, h.layer)
		counted = counted + to - from
	}
	return newFigure(ctx, s, "%s of %s in %s%s",
		count(len(samples), "histogram"), count(counted, "value"), count(len(edges)-1, "bin"), leftOut(total-counted))
}

// edges returns the edges for values in the range of x. By default the bins are as
// fine as the finer of Sturges's rule and Freedman and Diaconis's makes them for a
// sorted sample, but at most 200.
func (b Bins) edges(x axis, sorted []float64) ([]float64, error) {
	if b.Count < 0 || max(b.Count, len(b.Edges)) > maxBins {
		return nil, fmt.Errorf("there can be from 1 to %s bins", job.Count(maxBins))
	}
	edges := slices.Clone(b.Edges)
	n := float64(b.Count)
	if n == 0 {
		quartile := func(p float64) float64 { return x.scaled(stat.Quantile(p, stat.Empirical, sorted, nil)) }
		n = math.Log2(float64(len(sorted))) + 1
		if spread := quartile(0.75) - quartile(0.25); spread > 0 {
			n = max(n, (x.scaled(x.max)-x.scaled(x.min))/spread/2*math.Cbrt(float64(len(sorted))))
		}
		n = min(math.Ceil(n), 200)
	}
	switch values := x.max - x.min + 1; {
	case edges != nil:
	case b.Count == 0 && x.whole && !x.log && max(-x.min, x.max) < 1e15:
		width := math.Ceil(values / max(n, 50))
		edges = make([]float64, 1+int(math.Ceil(values/width)))
		for i := range edges {
			edges[i] = x.min - 0.5 + width*float64(i)
		}
	default:
		x.settle() // widens the range of a single value
		span := map[bool]func([]float64, float64, float64) []float64{false: floats.Span, true: floats.LogSpan}[x.log]
		edges = span(make([]float64, int(n)+1), x.min, x.max)
		edges[0], edges[int(n)] = x.min, x.max // exactly
		edges = slices.Compact(edges)
	}
	for i, e := range edges {
		if !x.shows(e) || len(edges) < 2 || i > 0 && e <= edges[i-1] {
			return nil, errors.New("the edges of the bins must be at least two numbers that rise, and that the axis can show")
		}
	}
	if len(edges) == 0 {
		return nil, errors.New("the bins have no edges")
	}
	return edges, nil
}

type histogram struct {
	name          string
	color         color.Color
	edges, counts []float64
	whole         bool // whether the values are
	unbinned      int  // how many values are in no bin
}

func (h histogram) layer(n *panel) error {
	n.name("value", "count")
	n.x.whole = n.x.whole && h.whole && h.edges[len(h.counts)]-h.edges[0] >= 1
	n.furnished = true
	bars := make([]bar, len(h.counts))
	outline := Curve{Style: StepStyle}
	for i, count := range h.counts {
		bars[i] = bar{h.edges[i], h.edges[i+1], 0, count}
		if n.x.shows(h.edges[i+1]) {
			n.shown += int(count)
			n.stand(h.edges[i], h.edges[i+1], count)
		} else { // another figure has made the axis logarithmic
			n.notPositive += int(count)
		}
	}
	n.unbinned += h.unbinned
	hue := n.color(h.color, h.name, lineLooks)
	n.histograms++
	if n.histograms == 1 {
		n.fills++
		fill := tint(hue)
		n.keys = append(n.keys, swatch(h.name, fill))
		n.later(func() error { return n.bars(bins, bars, fill, stroke{color: hue, width: 0.5}) })
		return nil
	}
	line := stroke{hue, 1.4, n.dash()}
	n.keys = append(n.keys, lineKey(h.name, line))
	n.later(func() error {
		outline.X, outline.Y = slices.Concat(h.edges[:1], h.edges), slices.Concat([]float64{0}, h.counts, []float64{0})
		n.floor(outline.Y)
		return n.line(&outline, line)
	})
	return nil
}
