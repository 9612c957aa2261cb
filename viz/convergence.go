package viz

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"hypergame/games/job"
)

// Bounds are the sizes of the iterates that solve a game. Win[k] belongs to the
// k-th iterate of μ(Some•All), and Lose[k] to that of μ(All•Some). Each list runs
// to its fixed point. The iterates of ν(All•Some) and ν(Some•All) are their
// complements.
type Bounds struct {
	Name      string
	Positions int
	Win, Lose []int
}

const maxRows = 12 // of panels in one figure

// Convergence shows fixed points being reached. Each game gets two panels, one
// for Some•All and one for All•Some, in which the least fixed point grows from
// below and the greatest falls from above; the draws are left between them.
// Iterations, given as their sizes by step, share one more panel.
//
// The periods are nil, or say for each iteration how many of its last steps repeat for ever.
// A cycle is named in the legend and drawn going round again, with a ring wherever it starts.
func Convergence(ctx context.Context, games []Bounds, iterations []Series, periods []int, o Options) (*Figure, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	switch {
	case len(games)+len(iterations) == 0:
		return nil, errors.New("there is no graph or iteration to plot")
	case len(games) > maxRows:
		return nil, fmt.Errorf("one figure can show the convergence of %d graphs, not %s", maxRows, job.Count(len(games)))
	case periods != nil && len(periods) != len(iterations):
		return nil, fmt.Errorf("there are %s but %s", count(len(iterations), "iteration"), count(len(periods), "period"))
	}
	var c convergence
	s := scene{Options: o}
	for _, b := range games {
		pair, err := b.panels(ctx)
		if err != nil {
			return nil, err
		}
		c.headings = append(c.headings, b.heading())
		c.rows = append(c.rows, pair)
	}
	for i, series := range iterations {
		sizes, err := Curve{Series: series}.clone(ctx, i)
		if err != nil {
			return nil, err
		}
		if entry(periods, i) > len(sizes.Y) {
			return nil, fmt.Errorf("an iteration of %s cannot have the period %d", count(len(sizes.Y), "step"), periods[i])
		}
		s.reserve(nil, sizes.Name)
		c.iterations = append(c.iterations, iterationLayer(sizes, entry(periods, i)))
	}
	if slices.ContainsFunc(periods, func(period int) bool { return period > 1 }) {
		c.iterations = append(c.iterations, func(n *panel) error {
			n.keys = append(n.keys, ringKey)
			return nil
		})
	}
	if len(games) == 0 {
		s.layers = c.iterations
		return newFigure(ctx, s, "convergence of %s", count(len(iterations), "iteration"))
	}
	description := count(len(games), "graph")
	if len(iterations) > 0 {
		description += " and " + count(len(iterations), "iteration")
	}
	rows := vg.Length(len(games) + min(len(iterations), 1))
	size := xy(6.5*vg.Inch, max(3.25, 2.1*rows+0.5)*vg.Inch)
	if o.width(size.X) < 5*vg.Inch { // the legend takes more lines
		size.Y += 0.15 * rows * vg.Inch
	}
	s.size, s.fill = size, c.fill
	s.reservedHues |= huesLike(Win.color(), Lose.color(), vermilion, ink) // vermilion is too like the colour of a loss
	return newFigure(ctx, s, "convergence of %s", description)
}

// A convergence is a figure with a row of two panels for each game, and one more panel for
// all the iterations.
type convergence struct {
	headings   []string
	rows       [][2]boundsPanel
	iterations []layer
}

func (c convergence) fill(p *page, s scene) error {
	rows := make([][]*panel, len(c.rows))
	for i, pair := range c.rows {
		for _, half := range pair {
			n := newPanel(p, s)
			if err := n.gather(slices.Concat([]layer{half.layer}, s.layers)...); err != nil {
				return err
			}
			rows[i] = append(rows[i], n)
		}
	}
	first := rows[0][0]
	p.footnote(append(first.notes, first.omissions())...)
	p.legend(first.keys)
	if c.iterations != nil {
		split := p.room.Min.Y + p.room.Size().Y/vg.Length(len(rows)+1)
		foot := p.part(vg.Rectangle{Min: p.room.Min, Max: xy(p.room.Max.X, split-5)})
		n := newPanel(foot, s)
		p.room.Min.Y = split
		if _, err := foot.chart(n, slices.Concat(c.iterations, s.layers)); err != nil {
			return err
		}
		if err := foot.plot([]*panel{n}); err != nil {
			return err
		}
	}
	return p.stack(c.headings, rows, 0.5, 0.5)
}

// A ring marks the step at which a cycle starts.
var (
	ring    = draw.GlyphStyle{Color: ink, Radius: 4.6, Shape: draw.RingGlyph{}}
	ringKey = thumbnail("a cycle starts", &plotter.Scatter{GlyphStyle: ring})
)

// iterationLayer returns the layer of an iteration's sizes. They may be constant in a cycle,
// so that only the rings and the legend tell it from a fixed point.
func iterationLayer(c Curve, period int) layer {
	var starts plotter.XYs // of the cycle
	steps := len(c.Y)
	if period > 1 {
		c.Name = strings.TrimPrefix(fmt.Sprintf("%s: no limit, period %s", c.Name, job.Count(period)), ": ")
		if c.X == nil { // go round once more, and back to the start
			for range period + 1 {
				c.Y = append(c.Y, c.Y[len(c.Y)-period])
			}
		}
		for i := steps - period; i < len(c.Y); i += period {
			x, y := c.point(i)
			starts = append(starts, plotter.XY{X: x, Y: y})
		}
	}
	return func(n *panel) error {
		n.name("step", "positions")
		n.y.include(0)
		n.add(labels, &plotter.Scatter{XYs: starts, GlyphStyle: ring})
		return c.layer(n)
	}
}

func (b Bounds) heading() string {
	win := b.Win[len(b.Win)-1]
	lose := b.Lose[len(b.Lose)-1]
	s := fmt.Sprintf("%s won, %s lost, %s drawn", job.Count(win), job.Count(lose), job.Count(b.Positions-win-lose))
	if b.Name != "" {
		s = labelFont.Wrap(b.Name, 3*vg.Inch, 1) + ": " + s
	}
	return s
}

// A boundsPanel is the panel of one transformer, whose iterates close in from false and from true.
type boundsPanel struct {
	name                string // of the transformer
	below, above        Class  // of the positions under the lower curve, and over the upper
	positions           float64
	fromFalse, fromTrue []float64 // the sizes of the iterates
}

// panels checks the bounds, and returns the panels of Some•All and of All•Some.
func (b Bounds) panels(ctx context.Context) (pair [2]boundsPanel, err error) {
	if len(b.Win) == 0 || len(b.Lose) == 0 {
		return pair, errors.New("bounds need at least one iterate of each fixed point")
	}
	steps := max(len(b.Win), len(b.Lose), 2)
	if err := job.Reserve(ctx, steps, 5*8); err != nil {
		return pair, err
	}
	pair = [2]boundsPanel{{name: "Some•All", below: Win, above: Lose}, {name: "All•Some", below: Lose, above: Win}}
	for i := range pair {
		pair[i].positions = float64(b.Positions)
		pair[i].fromFalse = make([]float64, steps)
		pair[i].fromTrue = make([]float64, steps)
	}
	for k := range steps {
		win := b.Win[min(k, len(b.Win)-1)]
		lose := b.Lose[min(k, len(b.Lose)-1)]
		if win < 0 || lose < 0 || win > b.Positions || lose > b.Positions-win {
			return pair, fmt.Errorf("step %d has %d won and %d lost positions out of %d", k, win, lose, b.Positions)
		}
		pair[0].fromFalse[k] = float64(win)
		pair[0].fromTrue[k] = float64(b.Positions - lose)
		pair[1].fromFalse[k] = float64(lose)
		pair[1].fromTrue[k] = float64(b.Positions - win)
	}
	return pair, nil
}

func (c boundsPanel) layer(n *panel) error {
	if n.x.label != "" {
		n.x.label += " (" + c.name + ")"
	}
	n.name("iterations of "+c.name, "positions")
	n.x.padLow, n.x.padHigh = 0, 0
	n.y.padLow, n.y.padHigh = 0, 0
	n.hasContent = true
	for _, v := range []float64{0, 1, float64(len(c.fromFalse) - 1)} {
		n.x.include(v)
	}
	for _, v := range []float64{0, 1, c.positions} {
		n.y.include(v)
	}
	if n.x.log {
		n.notes = append(n.notes, "Step 0 is off the logarithmic axis.")
	}
	if n.y.log {
		n.y.padLow = 0.04
		n.notes = append(n.notes, "An empty set lies on the floor of its panel.")
	}
	strokes := [2]stroke{{color: ink, width: 1.1}, {ink, 1.1, dashed}}
	n.keys = append(n.keys, lineKey("μ, from false", strokes[0]), lineKey("ν, from true", strokes[1]),
		swatch("win", Win.color()), swatch("lose", Lose.color()), swatch("undecided (in the end, draw)", Draw.color()))
	n.later(func() error {
		var bounds [2]plotter.XYs
		for i, sizes := range [][]float64{c.fromFalse, c.fromTrue} {
			sizes = slices.Clone(sizes)
			n.raiseZeros(sizes)
			pieces, err := n.decimate(&Curve{Series: Series{Y: sizes}}, len(sizes)) // steps only go forwards, so few vertices are left
			if err != nil {
				return err
			}
			bounds[i] = slices.Concat(pieces...)
			n.add(lines, &plotter.Line{XYs: bounds[i], LineStyle: strokes[i].style()})
		}
		n.addRegion(bounds[0], c.positions, Draw.color(), "")
		n.addRegion(bounds[0], 0, c.below.color(), "μ("+c.name+")")
		n.addRegion(bounds[1], c.positions, c.above.color(), "¬ν("+c.name+")")
		return nil
	})
	return nil
}

// addRegion fills between a line and a level, and names the part at the right if there
// is room.
func (n *panel) addRegion(line plotter.XYs, level float64, c color.RGBA, name string) {
	first := line[0]
	last := line[len(line)-1]
	outline := slices.Concat(line, plotter.XYs{{X: last.X, Y: level}, {X: first.X, Y: level}})
	n.add(backdrop, &plotter.Polygon{XYs: []plotter.XYs{outline}, Color: c})

	// The name goes in the right corner, if the region is deep enough where the name begins.
	within := func(y vg.Length) vg.Length { return min(max(y, n.area.Min.Y), n.area.Max.Y) }
	right := min(n.atX(last.X), n.area.Max.X)
	edge := within(n.atY(level))
	left := right - smallFont.Width(name) - 8
	after := slices.IndexFunc(line, func(p plotter.XY) bool { return n.atX(p.X) >= left })
	if after <= 0 || left < n.area.Min.X {
		return
	}
	a := n.at(line[after-1].X, line[after-1].Y)
	b := n.at(line[after].X, line[after].Y)
	depth := within(a.Y+(b.Y-a.Y)*(left-a.X)/max(b.X-a.X, 1)) - edge
	n.add(labels, plotterFunc(func() {
		if depth > 16 {
			n.write(name, smallFont, textColorOn(c), xy(right-4, edge+3), text.XRight, text.YBottom)
		} else if depth < -16 {
			n.write(name, smallFont, textColorOn(c), xy(right-4, edge-3), text.XRight, text.YTop)
		}
	}))
}
