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
		h := histogram{
			name:     samples[i].Name,
			color:    samples[i].Color,
			edges:    edges,
			counts:   stat.Histogram(nil, dividers, values[from:to], nil),
			integral: x.integral,
			unbinned: len(samples[i].Values) - (to - from),
		}
		s.reserve(h.color, h.name)
		s.layers = append(s.layers, h.layer)
		counted += to - from
	}
	return newFigure(ctx, s, "%s of %s in %s%s",
		count(len(samples), "histogram"), count(counted, "value"), count(len(edges)-1, "bin"), leftOut(total-counted))
}

// defaultBinCount returns the greater number of bins by Sturges's rule and by Freedman and
// Diaconis's, but at most 200, for a sorted sample in the range of x.
func defaultBinCount(x axis, sorted []float64) float64 {
	size := float64(len(sorted))
	quantile := func(p float64) float64 { return x.scaled(stat.Quantile(p, stat.Empirical, sorted, nil)) }
	n := math.Log2(size) + 1
	if interquartile := quantile(0.75) - quantile(0.25); interquartile > 0 {
		n = max(n, (x.scaled(x.max)-x.scaled(x.min))/interquartile/2*math.Cbrt(size))
	}
	return min(math.Ceil(n), 200)
}

// edges returns the edges of the bins for values in the range of x. If their number is not
// given, it is chosen to suit a sorted sample.
func (b Bins) edges(x axis, sorted []float64) ([]float64, error) {
	if b.Count < 0 || max(b.Count, len(b.Edges)) > maxBins {
		return nil, fmt.Errorf("there can be from 1 to %s bins", job.Count(maxBins))
	}
	edges := slices.Clone(b.Edges)
	n := float64(b.Count)
	if n == 0 {
		n = defaultBinCount(x, sorted)
	}
	switch {
	case edges != nil:
	case b.Count == 0 && x.integral && !x.log && max(-x.min, x.max) < 1e15: // each bin holds equally many integers
		integers := x.max - x.min + 1
		width := math.Ceil(integers / max(n, 50))
		edges = make([]float64, 1+int(math.Ceil(integers/width)))
		for i := range edges {
			edges[i] = x.min - 0.5 + width*float64(i)
		}
	default:
		x.finalize() // widens the range of a single value
		edges = make([]float64, int(n)+1)
		if x.log {
			floats.LogSpan(edges, x.min, x.max)
		} else {
			floats.Span(edges, x.min, x.max)
		}
		edges[0] = x.min // which rounding may have moved
		edges[int(n)] = x.max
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
	integral      bool // whether all values are integers
	unbinned      int  // how many values are in no bin
}

func (h histogram) layer(n *panel) error {
	n.name("value", "count")
	n.x.integral = n.x.integral && h.integral && h.edges[len(h.counts)]-h.edges[0] >= 1
	n.hasContent = true
	bars := make([]bar, len(h.counts))
	outline := Curve{Style: StepStyle}
	for i, count := range h.counts {
		bars[i] = bar{h.edges[i], h.edges[i+1], 0, count}
		if n.x.shows(h.edges[i+1]) {
			n.shown += int(count)
			n.includeBar(h.edges[i], h.edges[i+1], count)
		} else { // another figure has made the axis logarithmic
			n.notPositive += int(count)
		}
	}
	n.unbinned += h.unbinned
	hue := n.color(h.color, h.name, lineColors)
	n.histograms++
	if n.histograms == 1 {
		n.fills++
		fill := tint(hue)
		n.keys = append(n.keys, swatch(h.name, fill))
		n.later(func() error { return n.addBars(bins, bars, fill, stroke{color: hue, width: 0.5}) })
		return nil
	}
	line := stroke{color: hue, width: 1.4, dash: n.dash()}
	n.keys = append(n.keys, lineKey(h.name, line))
	n.later(func() error {
		outline.X = slices.Concat(h.edges[:1], h.edges)
		outline.Y = slices.Concat([]float64{0}, h.counts, []float64{0})
		n.raiseZeros(outline.Y)
		return n.line(&outline, line)
	})
	return nil
}
