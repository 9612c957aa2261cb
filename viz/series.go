package viz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/plot/vg"

	"hypergame/games/job"
)

// A Series is a list of points. Those that are not finite, or not positive on a
// logarithmic axis, are left out and break a line; the figure says how many.
type Series struct {
	Name string    // for the legend; "win", "lose" and "draw" get those colours
	X, Y []float64 // a nil X means 0, 1, 2, …
}

func (s Series) point(i int) (x, y float64) {
	if s.X == nil {
		return float64(i), s.Y[i]
	}
	return s.X[i], s.Y[i]
}

// Lines joins the points of each series, in their order.
func Lines(ctx context.Context, series []Series, o Options) (*Figure, error) {
	return plotSeries(ctx, series, true, o)
}

// Points marks the points of each series.
func Points(ctx context.Context, series []Series, o Options) (*Figure, error) {
	return plotSeries(ctx, series, false, o)
}

func plotSeries(ctx context.Context, series []Series, joined bool, o Options) (*Figure, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	c := newChart(ctx, o, "x", "y", joined)
	if err := c.add(series, 0); err != nil {
		return nil, err
	}
	p := newPage(o, defaultWidth, defaultHeight)
	p.footnote(c.omissions())
	if err := c.drawIn(p); err != nil {
		return nil, err
	}
	return newFigure(p.Sheet, o, "%s, %s", count(len(series), "series"), count(c.shown, "point")), nil
}

// A chart is a panel of series.
type chart struct {
	panel
	meter  *job.Meter
	joined bool
	curves []curve

	shown, notFinite, notPositive int // points
}

// A curve is a series with its look.
type curve struct {
	Series
	stroke
	marker int // a shape, or noMarker
}

const noMarker = -1

func newChart(ctx context.Context, o Options, xLabel, yLabel string, joined bool) *chart {
	return &chart{
		panel: panel{x: newAxis(cmp.Or(o.XLabel, xLabel), o.LogX), y: newAxis(cmp.Or(o.YLabel, yLabel), o.LogY)},
		meter: job.Start(ctx, "plotting", "points"), joined: joined,
	}
}

// add widens the axes to the series, and gives them the looks from the first on.
func (c *chart) add(series []Series, first int) error {
	for i, s := range series {
		if s.X != nil && len(s.X) != len(s.Y) {
			return fmt.Errorf("series %s has %s but %s", cmp.Or(fmt.Sprintf("%.60s", s.Name), fmt.Sprint(i+1)),
				count(len(s.X), "x value"), count(len(s.Y), "y value"))
		}
		rough, err := c.scan(s)
		if err != nil {
			return err
		}
		k := curve{s, stroke{color: hue(first+i, s.Name), width: 1.4}, i}
		switch {
		case !c.joined:
		case rough: // dashes would turn it into noise
			k.marker, k.width = noMarker, 0.9
		case len(s.Y) > 40:
			k.marker, k.dash = noMarker, dashes(i)
		}
		c.curves = append(c.curves, k)
	}
	if c.shown == 0 && c.notPositive > 0 {
		return errors.New("a logarithmic axis needs positive values, and there are none to plot")
	}
	return nil
}

// scan widens the axes to a series, and reports whether it swings across its range
// very often.
func (c *chart) scan(s Series) (rough bool, err error) {
	lo, hi, last, travel := math.Inf(1), math.Inf(-1), math.NaN(), 0.0
	for i := range s.Y {
		switch x, y := s.point(i); {
		case c.x.shows(x) && c.y.shows(y):
			c.x.include(x)
			c.y.include(y)
			c.shown++
			if !math.IsNaN(last) {
				travel += math.Abs(y - last)
			}
			lo, hi, last = min(lo, y), max(hi, y), y
		case math.IsNaN(x) || math.IsNaN(y) || math.IsInf(x, 0) || math.IsInf(y, 0):
			c.notFinite++
		default:
			c.notPositive++
		}
		if err := c.meter.Add(1); err != nil {
			return false, err
		}
	}
	return travel > 40*(hi-lo), nil
}

// omissions says which points have no place.
func (c *chart) omissions() (s string) {
	if c.notFinite > 0 {
		s = fmt.Sprintf("Not shown: %s with no finite value. ", count(c.notFinite, "point"))
	}
	if c.notPositive > 0 {
		s += offLogAxis(count(c.notPositive, "point"))
	}
	return s
}

func offLogAxis(what string) string {
	return "Not shown on the logarithmic axis: " + what + " at or below 0."
}

func (c *chart) keys() (keys []key) {
	for _, k := range c.curves {
		if k.Name == "" {
			continue
		}
		keys = append(keys, key{k.Name, func(p *page, r vg.Rectangle) {
			at := middle(r)
			if c.joined {
				p.stroke(k.stroke, polyline(xy(r.Min.X, at.Y), xy(r.Max.X, at.Y)))
			} else {
				at.X += 6
			}
			if k.marker != noMarker {
				p.fill(k.color, marker(k.marker, at, 2.4))
			}
		}})
	}
	return keys
}

// drawIn fills the rest of the page with the chart and its legend.
func (c *chart) drawIn(p *page) error {
	p.legend(c.keys())
	if err := p.arrange(p.room, &c.panel); err != nil {
		return err
	}
	return c.paint(c.rules)
}

// marker returns one of five shapes of about equal weight.
func marker(shape int, at vg.Point, radius vg.Length) (path vg.Path) {
	if shape%5 == 0 {
		path.Move(at.Add(xy(radius, 0)))
		path.Arc(at, radius, 0, 2*math.Pi)
		return path
	}
	form := [...]struct{ corners, turn, reach float64 }{1: {4, 0.125, 1.25}, {3, 0.25, 1.45}, {4, 0, 1.3}, {3, 0.75, 1.45}}[shape%5]
	var corners []vg.Point
	for i := range int(form.corners) {
		sin, cos := math.Sincos(2 * math.Pi * (form.turn + float64(i)/form.corners))
		corners = append(corners, at.Add(xy(vg.Length(cos*form.reach), vg.Length(sin*form.reach)).Scale(radius)))
	}
	return polygon(corners...)
}

// dashes returns the pattern of the i-th line, which tells it apart in grey.
func dashes(i int) []vg.Length {
	return [][]vg.Length{nil, {5, 2}, {1.4, 1.4}, {6, 1.8, 1.4, 1.8}}[i%4]
}
