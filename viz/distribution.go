package viz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"hypergame/games/job"
	"hypergame/viz/internal/sheet"
)

// A Histogram says how often each nim value occurs in a game.
type Histogram struct {
	Name     string
	Finite   map[int]int // counts by value
	Infinite []Group     // in the order in which to show them
}

// A Group counts the infinite values that have one set.
type Group struct {
	Label string // such as "∞{1,2}"
	Count int
}

// Distribution draws histograms with the infinite values set apart. Their bars
// stand side by side while there is room, and otherwise each histogram has a row.
// If there are more groups than fit, the rarest share one bar.
func Distribution(ctx context.Context, histograms []Histogram, o Options) (*Figure, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if len(histograms) == 0 || len(histograms) > maxRows {
		return nil, fmt.Errorf("one figure can show from 1 to %d distributions, not %s", maxRows, job.Count(len(histograms)))
	}
	d := distribution{meter: job.Start(ctx, "plotting", "values"), histograms: histograms}
	if err := d.survey(o); err != nil {
		return nil, err
	}
	width := cmp.Or(vg.Length(o.Width)*vg.Inch, defaultWidth+vg.Length(min(len(d.groups), 1))*0.5*vg.Inch)
	d.pool(max(2, int((width-60)/11/vg.Length(1+min(d.slots, 1)))))
	perRow := len(histograms)
	if o.LogX || vg.Length(perRow)*vg.Length(d.slots+float64(len(d.groups))) > width/4 || perRow > 7 {
		perRow = 1
	}
	rows := make([][]*panel, len(histograms)/perRow)
	for i := range rows {
		rows[i] = d.panels(width)
	}
	height := max(3.4*vg.Inch, vg.Length(len(rows))*1.9*vg.Inch)
	if last := rows[0][len(rows[0])-1]; last.x.upright {
		height += vg.Length(len(rows)) * 40
	}
	p := newPage(o, width, height)
	p.footnote(d.notes...)
	headings := make([]string, len(rows))
	var keys []key
	for i, h := range histograms {
		if len(rows) > 1 {
			headings[i] = h.Name
		} else if h.Name != "" {
			keys = append(keys, swatch(h.Name, hue(i, h.Name)))
		}
	}
	p.legend(keys)
	if err := p.stack(headings, rows); err != nil {
		return nil, err
	}
	for i := range histograms {
		if err := d.draw(i, rows[i/perRow], i%perRow, perRow); err != nil {
			return nil, err
		}
	}
	return newFigure(p.Sheet, o, "%s of nim values", count(len(histograms), "distribution")), nil
}

type distribution struct {
	meter          *job.Meter
	histograms     []Histogram
	values, counts axis
	slots          float64  // the whole values from the least to the greatest
	groups         []string // the labels of the bars for infinite values
	totals         map[string]int
	pooled         bool // whether the last of those bars holds all other groups
	notes          []string
}

func (d *distribution) survey(o Options) error {
	d.values, d.counts = newAxis(cmp.Or(o.XLabel, "nim value"), o.LogX), newAxis(cmp.Or(o.YLabel, "positions"), o.LogY)
	d.totals = map[string]int{}
	hidden := 0
	for _, h := range d.histograms {
		for v, n := range h.Finite {
			if err := cmp.Or(checkCount(n), d.meter.Add(1)); err != nil {
				return err
			}
			if !d.values.shows(float64(v)) {
				hidden += n
			} else if n > 0 {
				d.values.include(float64(v))
				d.counts.include(float64(n))
			}
		}
		for _, g := range h.Infinite {
			if err := cmp.Or(checkCount(g.Count), d.meter.Add(1)); err != nil {
				return err
			}
			if d.totals[g.Label] == 0 && g.Count > 0 {
				d.groups = append(d.groups, g.Label)
			}
			d.totals[g.Label] += g.Count
		}
	}
	if hidden > 0 {
		d.notes = append(d.notes, offLogAxis(count(hidden, "value")))
	}
	if d.values.min <= d.values.max {
		d.slots = d.values.max - d.values.min + 1
		d.values.min, d.values.max, d.values.low, d.values.high = d.values.min-0.5, d.values.max+0.5, 0.01, 0.01
	}
	return nil
}

func checkCount(n int) error {
	if n < 0 {
		return errors.New("a count cannot be negative")
	}
	return nil
}

// pool keeps the commonest groups, in their order, and settles the scale of counts.
func (d *distribution) pool(most int) {
	if d.pooled = len(d.groups) > most; d.pooled {
		ranked := slices.SortedStableFunc(slices.Values(d.groups), func(a, b string) int { return cmp.Compare(d.totals[b], d.totals[a]) })
		d.groups = append(slices.DeleteFunc(d.groups, func(g string) bool { return !slices.Contains(ranked[:most-1], g) }), "other")
		d.notes = append(d.notes, fmt.Sprintf("The bar “other” holds the %s rarest infinite values.", job.Count(len(ranked)-most+1)))
	}
	for _, h := range d.histograms {
		for _, n := range d.infinite(h) {
			if n > 0 {
				d.counts.include(float64(n))
			}
		}
	}
	d.counts.include(1)
	if d.counts.low = 0; d.counts.log {
		d.counts.min = 0.6 // so that a count of 1 has a bar
	} else {
		d.counts.min = 0
	}
}

// infinite returns the heights of a histogram's bars for infinite values.
func (d *distribution) infinite(h Histogram) map[int]int {
	bars := map[int]int{}
	for _, g := range h.Infinite {
		if i := slices.Index(d.groups, g.Label); i >= 0 {
			bars[i] += g.Count
		} else if d.pooled {
			bars[len(d.groups)-1] += g.Count
		}
	}
	return bars
}

// panels returns a row: one panel for finite values and one for infinite ones, as
// far as there are any.
func (d *distribution) panels(width vg.Length) (row []*panel) {
	share := vg.Length(1)
	if d.slots > 0 || len(d.groups) == 0 {
		groups := float64(len(d.groups))
		share = max(vg.Length(min((groups+1)/(groups+d.slots+2), 0.62)), min(0.5, (40+28*vg.Length(groups))/width))
		row = append(row, &panel{x: d.values, y: d.counts, weight: 1 - share})
	}
	if len(d.groups) > 0 {
		n := &panel{x: cellAxis("infinite value", 0, len(d.groups)), y: d.counts, weight: share}
		n.x.every, n.x.name = true, func(i int) string { return smallFont.Wrap(d.groups[i], 70, 1) }
		for i := range d.groups {
			n.x.upright = n.x.upright || (smallFont.Width(n.x.name(i))+4)*vg.Length(len(d.groups)) > share*(width-55)-15
		}
		if len(row) > 0 {
			n.y.shared = true
		} else if d.values.label != "nim value" {
			n.x.label = d.values.label
		}
		row = append(row, n)
	}
	return row
}

// draw draws the i-th histogram, whose bars take the given place among so many.
func (d *distribution) draw(i int, row []*panel, place, places int) error {
	h := d.histograms[i]
	for j, n := range row {
		bars := h.Finite
		if len(d.groups) > 0 && j == len(row)-1 {
			bars = d.infinite(h)
		}
		if place == 0 {
			n.rules()
		}
		group := min(0.82, 0.12*float64(places)*(n.x.max-n.x.min)) // a lone bar does not fill its panel
		path, err := n.bars(d.meter, bars, group*(float64(place)/float64(places)-0.5), group/float64(places))
		if err != nil {
			return err
		}
		n.fill(hue(i, h.Name), path)
		if d.slots == 0 && len(d.groups) == 0 && place == 0 {
			n.remark("no data")
		}
	}
	return nil
}

// bars returns a bar for each value, from value+offset on. Of those that begin on
// one pixel only the tallest can be seen, and is kept. No bar is too small to see.
func (n *panel) bars(meter *job.Meter, heights map[int]int, offset, width float64) (path vg.Path, err error) {
	tallest := map[int]vg.Rectangle{}
	for v, height := range heights {
		if err := meter.Add(1); err != nil {
			return nil, err
		}
		if height == 0 || !n.x.shows(float64(v)) {
			continue
		}
		x0, x1 := n.atX(float64(v)+offset), n.atX(float64(v)+offset+width)
		if x1-x0 < 2 { // thin gaps would only shimmer
			x1 = max(n.atX(float64(v)+offset+width/0.82), x0+2*sheet.Pixel)
			x1 = vg.Length(math.Ceil(float64(x1/sheet.Pixel))) * sheet.Pixel
		}
		column := int(x0 / sheet.Pixel)
		old := tallest[column]
		top := max(n.atY(float64(height)), n.area.Min.Y+2*sheet.Pixel, old.Max.Y)
		tallest[column] = box(vg.Length(column)*sheet.Pixel, n.area.Min.Y, max(x1, old.Max.X), top)
	}
	for _, column := range slices.Sorted(maps.Keys(tallest)) {
		path = append(path, tallest[column].Path()...)
	}
	return path, nil
}
