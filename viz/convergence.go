package viz

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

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
func Convergence(ctx context.Context, games []Bounds, iterations []Series, o Options) (*Figure, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if len(games)+len(iterations) == 0 {
		return nil, errors.New("there is no graph or iteration to plot")
	}
	if len(games) > maxRows {
		return nil, fmt.Errorf("one figure can show the convergence of %d graphs, not %s", maxRows, job.Count(len(games)))
	}
	var pincers []*pincer
	var headings []string
	var rows [][]*panel
	for _, b := range games {
		pair, err := b.pincers(ctx, o)
		if err != nil {
			return nil, err
		}
		pincers, headings, rows = append(pincers, pair[:]...), append(headings, b.heading()), append(rows, []*panel{&pair[0].panel, &pair[1].panel})
	}
	sizes := newChart(ctx, o, "step", "positions", true)
	if !o.LogY {
		sizes.y.include(0)
	}
	if err := sizes.add(iterations, min(len(games), 1)*2); err != nil { // past the colours of outcomes
		return nil, err
	}

	const rowHeight = 2.1 * vg.Inch
	bands := vg.Length(len(games) + min(len(iterations), 1))
	p := newPage(o, defaultWidth+vg.Length(min(len(games), 1))*0.5*vg.Inch, max(3.25*vg.Inch, bands*rowHeight+0.5*vg.Inch))
	notes := []string{sizes.omissions()}
	if len(games) > 0 && o.LogX {
		notes = append(notes, "Step 0 is off the logarithmic axis.")
	}
	if len(games) > 0 && o.LogY {
		notes = append(notes, "An empty set lies on the floor of its panel.")
	}
	p.footnote(notes...)
	if len(games) > 0 {
		p.legend(pincerKeys())
		bottom := p.room.Min.Y
		p.room.Min.Y = p.room.Max.Y - p.room.Size().Y*vg.Length(len(games))/bands
		if err := p.stack(headings, rows); err != nil {
			return nil, err
		}
		p.room.Min.Y = bottom
	}
	for _, n := range pincers {
		if err := n.draw(); err != nil {
			return nil, err
		}
	}
	description := count(len(games), "graph")
	if len(iterations) > 0 {
		if err := sizes.drawIn(p); err != nil {
			return nil, err
		}
		if description += " and " + count(len(iterations), "iteration"); len(games) == 0 {
			description = count(len(iterations), "iteration")
		}
	}
	return newFigure(p.Sheet, o, "convergence of %s", description), nil
}

func (b Bounds) heading() string {
	win, lose := b.Win[len(b.Win)-1], b.Lose[len(b.Lose)-1]
	s := fmt.Sprintf("%s won, %s lost, %s drawn", job.Count(win), job.Count(lose), job.Count(b.Positions-win-lose))
	if b.Name != "" {
		s = labelFont.Wrap(b.Name, 3*vg.Inch, 1) + ": " + s
	}
	return s
}

// A pincer is the panel of one transformer: its iterates from false and from true.
type pincer struct {
	*chart
	name         string
	below, above Class
}

func (b Bounds) pincers(ctx context.Context, o Options) (pair [2]*pincer, err error) {
	if len(b.Win) == 0 || len(b.Lose) == 0 {
		return pair, errors.New("bounds need at least one iterate of each fixed point")
	}
	steps := max(len(b.Win), len(b.Lose), 2)
	if err := job.Reserve(ctx, steps, 4*8); err != nil {
		return pair, err
	}
	var from [2][2][]float64 // for each transformer, from false and from true
	for i := range 4 {
		from[i/2][i%2] = make([]float64, steps)
	}
	for k := range steps {
		win, lose := b.Win[min(k, len(b.Win)-1)], b.Lose[min(k, len(b.Lose)-1)]
		if win < 0 || lose < 0 || win > b.Positions || lose > b.Positions-win {
			return pair, fmt.Errorf("step %d has %d won and %d lost positions out of %d", k, win, lose, b.Positions)
		}
		from[0][0][k], from[0][1][k] = float64(win), float64(b.Positions-lose)
		from[1][0][k], from[1][1][k] = float64(lose), float64(b.Positions-win)
	}
	pair = [2]*pincer{{name: "Some•All", below: Win, above: Lose}, {name: "All•Some", below: Lose, above: Win}}
	for i, n := range pair {
		n.chart = newChart(ctx, o, "iterations of "+n.name, "positions", true)
		if err := n.add([]Series{{Y: from[i][0]}, {Y: from[i][1]}}, 0); err != nil {
			return pair, err
		}
		n.x.low, n.x.high, n.y.low, n.y.high = 0, 0, 0, 0
		n.y.include(max(float64(b.Positions), 1))
		if o.LogY {
			n.y.include(1)
			n.y.low = 0.04
		} else {
			n.y.include(0)
		}
	}
	pair[1].y.shared = true
	return pair, nil
}

var (
	leastStroke    = stroke{color: ink, width: 1.1}
	greatestStroke = stroke{ink, 1.1, dashed}
)

func lineKey(name string, s stroke) key {
	return key{name, func(p *page, r vg.Rectangle) {
		p.stroke(s, polyline(xy(r.Min.X+3, middle(r).Y), xy(r.Max.X, middle(r).Y)))
	}}
}

func pincerKeys() []key {
	return []key{
		lineKey("μ, from false", leastStroke), lineKey("ν, from true", greatestStroke),
		swatch("win", Win.color()), swatch("lose", Lose.color()), swatch("undecided (in the end, draw)", Draw.color()),
	}
}

func (n *pincer) draw() error {
	var lines [2][]vg.Point
	for i, k := range n.curves {
		if n.y.log { // an empty set lies on the floor
			floor, _ := n.y.reach()
			for j, y := range k.Y {
				k.Y[j] = max(y, floor)
			}
		}
		budget := len(k.Y) // steps only go forwards, so few vertices are left
		pieces, err := n.trace(k.Series, &budget)
		if err != nil {
			return err
		}
		lines[i] = slices.Concat(pieces...)
	}
	n.fill(Draw.color(), n.area.Path())
	n.region(lines[0], n.area.Min.Y, n.below.color(), "μ("+n.name+")")
	n.region(lines[1], n.area.Max.Y, n.above.color(), "¬ν("+n.name+")")
	n.stroke(leastStroke, polyline(lines[0]...))
	n.stroke(greatestStroke, polyline(lines[1]...))
	return nil
}

// region fills between a line and the floor or ceiling, and names the part at the
// right if there is room.
func (n *pincer) region(line []vg.Point, edge vg.Length, c color.RGBA, name string) {
	right := line[len(line)-1].X
	n.fill(c, polygon(append(slices.Clone(line), xy(right, edge), xy(line[0].X, edge))...))
	corner := xy(right-smallFont.Width(name)-8, edge)
	after, _ := slices.BinarySearchFunc(line, corner.X, func(p vg.Point, x vg.Length) int { return int(p.X - x) })
	if after == 0 || after == len(line) {
		return
	}
	a, b := line[after-1], line[after]
	if depth := a.Y + (b.Y-a.Y)*(corner.X-a.X)/max(b.X-a.X, 1) - edge; depth > 16 {
		n.write(name, smallFont, legible(c), xy(right-4, edge+3), text.XRight, text.YBottom)
	} else if depth < -16 {
		n.write(name, smallFont, legible(c), xy(right-4, edge-3), text.XRight, text.YTop)
	}
}
