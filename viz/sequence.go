package viz

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"hypergame/games/job"
)

// A Period says that values[n+Period] = values[n] for every n ≥ Preperiod.
type Period struct{ Preperiod, Period int }

// Sequence plots values by heap size. An infinite value is +Inf, and stands on a
// row above the rest. A period, if not nil, is marked on a ruler above the values.
func Sequence(ctx context.Context, values []float64, period *Period, o Options) (*Figure, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if period != nil && (period.Preperiod < 0 || period.Period < 1) {
		return nil, fmt.Errorf("a period must be positive and its preperiod not negative; these are %d and %d", period.Period, period.Preperiod)
	}
	c := newChart(ctx, o, "heap size", "nim value", false)
	c.y.infinity = slices.Contains(values, math.Inf(1))
	if err := c.add([]Series{{Y: values}}, 0); err != nil {
		return nil, err
	}
	p := newPage(o, defaultWidth, 3.25*vg.Inch)
	p.footnote(c.omissions())
	description := "a sequence of " + count(len(values), "value")
	if period != nil {
		name := fmt.Sprintf("period %s, preperiod %s", job.Count(period.Period), job.Count(period.Preperiod))
		description += ", " + name
		p.legend([]key{swatch(name, Marked.color())})
		p.room.Max.Y -= rulerHeight + 2
	}
	if err := p.arrange(p.room, &c.panel); err != nil {
		return nil, err
	}
	err := c.paint(func() {
		if period != nil {
			c.fill(mix(white, green, 0.12), period.span(&c.panel, 0, 1, c.area.Min.Y, c.area.Max.Y))
		}
		c.rules()
	})
	if err != nil {
		return nil, err
	}
	if c.y.infinity {
		c.stroke(stroke{slate, 0.5, dotted}, c.across(c.area.Max.Y-0.8*infinityRoom*c.area.Size().Y))
	}
	if period != nil {
		period.ruler(&c.panel)
	}
	return newFigure(p.Sheet, o, "%s", description), nil
}

const rulerHeight = 5

// edge returns where the k-th repetition begins, within the panel.
func (p Period) edge(n *panel, k float64) vg.Length {
	v := float64(p.Preperiod) + k*float64(p.Period) - 0.5
	return min(max(n.atX(min(max(v, n.x.min-0.5), n.x.max+0.5)), n.area.Min.X), n.area.Max.X)
}

// span returns the box over some repetitions, or nil if they lie past the values.
// One that would be too thin to see is widened.
func (p Period) span(n *panel, from, to float64, y0, y1 vg.Length) vg.Path {
	if float64(p.Preperiod)+from*float64(p.Period) > n.x.max {
		return nil
	}
	x := p.edge(n, from)
	return box(x, y0, max(p.edge(n, to), x+0.75), y1).Path()
}

// ruler draws a band over the periodic part, cut into its repetitions while they
// are wide enough to see, and a line where it begins.
func (p Period) ruler(n *panel) {
	y0, y1 := n.area.Max.Y+2, n.area.Max.Y+2+rulerHeight
	band := p.span(n, 0, math.Inf(1), y0, y1)
	if band == nil {
		return
	}
	n.fill(Marked.color(), band)
	var cuts vg.Path
	for k := 1.0; p.edge(n, k)-p.edge(n, k-1) > 2.5 && p.edge(n, k) < p.edge(n, math.Inf(1)); k++ {
		cuts = append(cuts, polyline(xy(p.edge(n, k), y0), xy(p.edge(n, k), y1))...)
	}
	n.stroke(stroke{color: NewlyMarked.color(), width: 0.8}, cuts)
	n.stroke(stroke{NewlyMarked.color(), 0.8, dashed}, polyline(xy(p.edge(n, 0), y1), xy(p.edge(n, 0), n.area.Min.Y)))
}
