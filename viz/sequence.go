package viz

import (
	"context"
	"fmt"
	"math"
	"slices"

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
	c, err := Curve{Series: Series{Y: values}, Style: PointStyle}.clone(ctx, 0)
	if err != nil {
		return nil, err
	}
	infinite := slices.Contains(values, math.Inf(1))
	points := func(n *panel) error {
		n.name("heap size", "nim value")
		n.y.infinity = n.y.infinity || infinite
		if infinite { // a dotted line sets their row apart
			n.add(areas, plotterFunc(func() {
				area := n.canvas(n.area)
				y := area.Y(1 - 0.8*infinityRoom)
				area.StrokeLine2(stroke{color: slate, width: 0.5, dash: dotted}.style(), area.Min.X, y, area.Max.X, y)
			}))
		}
		return c.layer(n)
	}
	s := scene{Options: o, size: xy(defaultWidth, 0.87*chartHeight(o.width(0))), layers: []layer{points}}
	description := "a sequence of " + count(len(values), "value")
	if period != nil {
		name := fmt.Sprintf("period %s, preperiod %s", job.Count(period.Period), job.Count(period.Preperiod))
		description += ", " + name
		s.layers = append(s.layers, ruler{Period: *period, name: name, band: Marked.color(), cuts: NewlyMarked.color()}.layer)
	}
	return newFigure(ctx, s, "%s", description)
}
