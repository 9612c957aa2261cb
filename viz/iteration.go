package viz

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"math/rand/v2"
	"strconv"

	"gonum.org/v1/plot/vg"

	"hypergame/games/job"
)

// maxQueries bounds how often one figure asks whether a position holds.
const maxQueries = 1 << 25

// Iteration shows which position holds at which step. Where there are more of
// either than fit, a shade gives the share that holds in a block of them. Past 33
// million pairs the shares are estimated from a fixed random sample.
//
// It calls holds in the order of the steps, and labels, which may be nil, for a few
// positions only.
//
// The last steps, as many as the period, repeat for ever. They are marked if they are more than one.
func Iteration(ctx context.Context, labels func(i int) string, positions, steps, period int, holds func(step, i int) bool, o Options) (*Figure, error) {
	if err := o.checkLinear("a plot of an iteration"); err != nil {
		return nil, err
	}
	if positions < 0 || steps < 0 || max(positions, steps) > 1<<31-1 || period < 1 || period > max(steps, 1) {
		return nil, fmt.Errorf("cannot plot an iteration of %d steps, with the period %d, on %d positions", steps, period, positions)
	}
	description := fmt.Sprintf("an iteration of %s on %s", count(steps, "step"), count(positions, "position"))
	nameAxes := func(n *panel) error {
		n.name("step", "position")
		return nil
	}
	s := scene{Options: o, linear: "a plot of an iteration", layers: []layer{nameAxes}}
	if positions == 0 || steps == 0 {
		return newFigure(ctx, s, "%s", description)
	}
	cols, err := window(0, steps, o.XLim)
	if err != nil {
		return nil, err
	}
	rows, err := window(0, positions, o.YLim)
	if err != nil {
		return nil, err
	}
	const named = 60 // positions that each get a line of text
	s.XLim = Limits{}
	s.YLim = Limits{}
	s.size = xy(min(defaultWidth, max(3.5*vg.Inch, 2*vg.Inch+24*vg.Length(cols.n))), 4.5*vg.Inch)
	if n := vg.Length(rows.n); n <= named {
		s.size.Y = max(1.9*vg.Inch, vg.Inch+n*min(16, max(10.5, 300/n)))
	}
	s.size.Y += titleFont.Height(o.Title)
	if period > 1 {
		s.size.Y += 22 // for the ruler and its key
	}
	width := o.width(s.size.X)
	cols = cols.within(width / 2)
	rows = rows.within(cmp.Or(vg.Length(o.Height)*vg.Inch, s.size.Y) / 2)
	m, sampled, err := shares(job.Start(ctx, "plotting", "positions"), cols, rows, holds)
	if err != nil {
		return nil, err
	}
	if cols.size*rows.size == 1 {
		m.keys = []key{swatch("holds", shareColor(1)), swatch("does not hold", shareColor(0))}
	} else {
		m.bar = &colorBar{axis{label: "share that holds", max: 1}, shareColor}
		m.bar.finalize()
		s.Note += fmt.Sprintf(" Each cell covers %s and %s.", count(rows.size, "position"), count(cols.size, "step"))
		if sampled {
			s.Note += " Its share is estimated from a sample."
		}
	}
	s.hasGrid = true
	s.reservedHues = huesLike(green)
	s.layers = append(s.layers, m.layer, namedRows(rows, labels, width/4))
	if period > 1 {
		name := fmt.Sprintf("a cycle of period %s: step %s is step %s again", job.Count(period), job.Count(steps), job.Count(steps-period))
		cycle := ruler{Period: Period{Preperiod: steps - period, Period: period}, name: name, band: mix(orange, white, 0.3), cuts: vermilion}
		s.layers = append(s.layers, cycle.layer)
	}
	return newFigure(ctx, s, "%s", description)
}

// namedRows returns the layer that names positions. It asks now for the names of all
// that could get a tick.
func namedRows(rows partition, labels func(i int) string, width vg.Length) layer {
	if labels == nil {
		labels = strconv.Itoa
	}
	unit := 1 // only its multiples can get a tick
	names := map[int]string{}
	for rows.n/unit > 300 {
		unit *= 10
	}
	for i := (rows.first + unit - 1) / unit * unit; i < rows.first+rows.n; i += unit {
		names[i] = smallFont.Wrap(labels(i), width, 1)
	}
	return func(n *panel) error {
		n.y.tickUnit = unit
		n.y.tickLabel = func(i int) string { return names[i] }
		return nil
	}
}

// shareColor returns the colour of a block in which the given share of positions holds.
func shareColor(share float64) color.RGBA {
	return mix(mix(white, green, 0.07), NewlyMarked.color(), quantizeShare(share))
}

// shares returns a heat map of the share that holds in each block of steps and positions, and
// whether that was estimated from a sample.
func shares(meter *job.Meter, cols, rows partition, holds func(step, i int) bool) (m *heatMap, sampled bool, err error) {
	perCol, perRow := cols.size, rows.size
	sampled = int64(cols.n)*int64(rows.n) > maxQueries
	if sampled {
		perCell := max(maxQueries/(cols.blocks*rows.blocks), 1)
		perCol = min(cols.size, max(perCell/rows.size, min(perCell, 32)))
		perRow = perCell / perCol
	}
	random := rand.New(rand.NewPCG(1, 2))
	m = newHeatMap(cols, rows, true)
	for col := range cols.blocks {
		held, asked := make([]int, rows.blocks), make([]int, rows.blocks)
		cols.sample(col, perCol, random, func(step int) {
			for row := 0; row < rows.blocks && err == nil; row++ {
				rows.sample(row, perRow, random, func(i int) {
					asked[row]++
					if holds(step, i) {
						held[row]++
					}
				})
				err = meter.Add(min(perRow, rows.size))
			}
		})
		if err != nil {
			return nil, false, err
		}
		for row := range rows.blocks {
			m.set(col, row, shareColor(float64(held[row])/float64(asked[row])))
		}
	}
	return m, sampled, nil
}
