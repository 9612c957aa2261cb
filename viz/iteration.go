package viz

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"strconv"

	"gonum.org/v1/plot/vg"

	"hypergame/games/job"
)

// maxLooks bounds how often one figure asks whether a position holds.
const maxLooks = 1 << 25

// Iteration shows which position holds at which step. Where there are more of
// either than fit, a shade gives the share that holds in a block of them. Past 33
// million pairs the shares are estimated from a fixed random sample.
//
// It calls holds in the order of the steps, and labels, which may be nil, for a few
// positions only.
func Iteration(ctx context.Context, labels func(i int) string, positions, steps int, holds func(step, i int) bool, o Options) (*Figure, error) {
	if err := o.checkLinear("a plot of an iteration"); err != nil {
		return nil, err
	}
	if positions < 0 || steps < 0 || max(positions, steps) > 1<<31-1 {
		return nil, fmt.Errorf("cannot plot an iteration of %d steps on %d positions", steps, positions)
	}
	const named = 60 // positions that each get a line of text
	height := 4.5 * vg.Inch
	if positions <= named {
		height = max(1.9*vg.Inch, vg.Inch+vg.Length(positions)*min(16, max(10.5, 300/vg.Length(max(positions, 1)))))
	}
	p := newPage(o, min(defaultWidth, max(3.5*vg.Inch, 2*vg.Inch+24*vg.Length(steps))), height+titleFont.Height(o.Title))
	description := fmt.Sprintf("an iteration of %s on %s", count(steps, "step"), count(positions, "position"))
	cols, rows := split(max(steps, 1), int(p.W/2)), split(max(positions, 1), int(p.H/2))
	n := &panel{x: cellAxis(cmp.Or(o.XLabel, "step"), 0, cols.size*cols.blocks), y: cellAxis(cmp.Or(o.YLabel, "position"), 0, rows.size*rows.blocks)}
	n.y.flip = true
	if labels == nil {
		labels = strconv.Itoa
	}
	n.y.name = func(i int) string {
		if i >= positions {
			return ""
		}
		return smallFont.Wrap(labels(i), p.W/4, 1)
	}
	if positions == 0 || steps == 0 {
		err := p.arrange(p.room, n)
		if err != nil {
			return nil, err
		}
		n.remark("no data")
		return newFigure(p.Sheet, o, "%s", description), nil
	}

	img, sampled, err := shares(job.Start(ctx, "plotting", "positions"), cols, rows, holds)
	if err != nil {
		return nil, err
	}
	var bar *colorBar
	if cols.size*rows.size == 1 {
		p.legend([]key{swatch("holds", holding(1)), swatch("does not hold", holding(0))})
	} else {
		bar = &colorBar{axis{label: "share that holds", max: 1}, holding}
		note := fmt.Sprintf("Each cell covers %s and %s.", count(rows.size, "position"), count(cols.size, "step"))
		if sampled {
			note += " Its share is estimated from a sample."
		}
		p.footnote(note)
	}
	if err := p.arrangeCells(n, bar); err != nil {
		return nil, err
	}
	n.cells(img)
	return newFigure(p.Sheet, o, "%s", description), nil
}

func holding(share float64) color.RGBA {
	return mix(mix(white, green, 0.07), NewlyMarked.color(), shade(share))
}

// A partition cuts 0..n-1 into blocks of one size, but for the last.
type partition struct{ n, size, blocks int }

// split partitions n ≥ 1 items into at most the given blocks.
func split(n, most int) partition {
	size := ceilDiv(n, most)
	return partition{n, size, ceilDiv(n, size)}
}

func (p partition) block(b int) (from, to int) { return b * p.size, min((b+1)*p.size, p.n) }

// sample visits k members of a block, in order, one from each of k equal parts; or
// all of them, if there are no more. Evenly spaced ones could fall in step with a
// cycle.
func (p partition) sample(b, k int, random *rand.Rand, visit func(i int)) {
	from, to := p.block(b)
	if to-from <= k {
		for i := from; i < to; i++ {
			visit(i)
		}
		return
	}
	for j := range k {
		visit(from + int((float64(j)+random.Float64())*float64(to-from)/float64(k)))
	}
}

// shares returns a pixel for each block of steps and block of positions.
func shares(meter *job.Meter, cols, rows partition, holds func(step, i int) bool) (img *image.RGBA, sampled bool, err error) {
	perCol, perRow := cols.size, rows.size
	if sampled = int64(cols.n)*int64(rows.n) > maxLooks; sampled {
		perCell := max(maxLooks/(cols.blocks*rows.blocks), 1)
		perCol = min(cols.size, max(perCell/rows.size, min(perCell, 32)))
		perRow = perCell / perCol
	}
	random := rand.New(rand.NewPCG(1, 2))
	img = image.NewRGBA(image.Rect(0, 0, cols.blocks, rows.blocks))
	for col := range cols.blocks {
		held, asked := make([]int, rows.blocks), make([]int, rows.blocks)
		cols.sample(col, perCol, random, func(step int) {
			for row := 0; row < rows.blocks && err == nil; row++ {
				rows.sample(row, perRow, random, func(i int) {
					if asked[row]++; holds(step, i) {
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
			img.SetRGBA(col, row, holding(float64(held[row])/float64(asked[row])))
		}
	}
	return img, sampled, nil
}
