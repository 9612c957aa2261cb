package viz

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"hypergame/games/job"
)

// An Approach is some runs of value iteration on one game.
type Approach struct {
	Heading  string
	Position string  // the one whose values are shown, such as "the start"
	Mu, Nu   float64 // its least and its greatest value
	Near     float64 // the distance from the limit at which a run stops
	Runs     []Run
}

// A Run is one iteration, with an entry in each list for each step.
type Run struct {
	Name   string
	Values []float64 // of the position

	// Above and Below say how far any position lies above its limit, and below it. They are
	// nil if there is no limit.
	Above, Below []float64

	Rate float64 // by which the distance is predicted to shrink at each step; NaN if unknown
}

// Funnels shows value iteration converging, in two panels for each game. The first has the values
// of one position, and any gap between μ and ν. The second has the distances from the limit on
// two logarithmic scales, one upwards and one downwards, so that bounds close like a funnel. Its walls
// are straight where the distance shrinks at a constant rate, and the predicted rate is drawn over them.
//
// The options of the vertical axis, and figures that are laid over this one, apply to the first panel.
func Funnels(ctx context.Context, games []Approach, o Options) (*Figure, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	if len(games) == 0 || len(games) > maxRows {
		return nil, fmt.Errorf("one figure can show the convergence of 1 to %d games, not %s", maxRows, job.Count(len(games)))
	}
	all := make(funnels, len(games))
	runs := 0
	for i, a := range games {
		if !(a.Near > 0) || len(a.Runs) == 0 {
			return nil, fmt.Errorf("game %d needs a run, and a positive distance at which to stop", i+1)
		}
		all[i] = funnel{Approach: a, floor: math.Floor(math.Log10(a.Near) + 1e-9)}
		all[i].Runs = nil
		for _, r := range a.Runs {
			if len(r.Values) == 0 || len(r.Above) != len(r.Below) || r.Above != nil && len(r.Above) != len(r.Values) {
				return nil, fmt.Errorf("the run %q needs a value and two distances for each step", r.Name)
			}
			if err := job.Reserve(ctx, len(r.Values), 6*8); err != nil {
				return nil, err
			}
			all[i].Runs = append(all[i].Runs, Run{r.Name, slices.Clone(r.Values), slices.Clone(r.Above), slices.Clone(r.Below), r.Rate})
		}
		runs += len(a.Runs)
	}
	size := xy(7*vg.Inch, (3.3*vg.Length(len(games))+0.3)*vg.Inch)
	s := scene{Options: o, size: size, fill: all.fill, reservedHues: huesLike(ink)}
	return newFigure(ctx, s, "convergence of %s of %s", count(runs, "iteration"), count(len(games), "game"))
}

type funnels []funnel

// A funnel is the row of one game.
type funnel struct {
	Approach
	floor float64 // the power of ten at which the logarithmic scales begin
}

func (all funnels) fill(p *page, s scene) error {
	const gap = 12
	tiles := draw.Tiles{Rows: len(all), Cols: 1, PadY: gap}
	rows := make([][]*panel, len(all))
	for i, f := range all {
		band := p.part(tiles.At(p.canvas(p.room), 0, i).Rectangle)
		values := newPanel(band, s)
		distances := newPanel(band, scene{Options: Options{XLabel: s.XLabel, LogX: s.LogX, XLim: s.XLim}})
		colors := make([]color.RGBA, len(f.Runs))
		for k := range colors {
			colors[k] = values.nextColor()
		}
		f.drawValues(values, colors)
		f.drawDistances(distances, colors)
		if err := cmp.Or(values.gather(s.layers...), distances.gather()); err != nil {
			return err
		}
		band.heading(f.Heading, labelFont)
		band.legend(slices.Concat(distances.keys, values.keys))
		band.footnote(slices.Concat(distances.notes, values.notes, []string{values.omissions()})...)
		room := band.room
		split := room.Min.X + 0.43*room.Size().X
		values.page = p.part(box(room.Min.X, room.Min.Y, split-gap/2, room.Max.Y))
		distances.page = p.part(box(split+gap/2, room.Min.Y, room.Max.X, room.Max.Y))
		rows[i] = []*panel{values, distances}
	}
	return p.plot(rows...)
}

// coverSteps widens the horizontal axis to all the runs.
func (f funnel) coverSteps(n *panel) {
	n.hasContent = true
	n.x.include(0)
	n.x.include(1)
	for _, r := range f.Runs {
		n.x.include(float64(len(r.Values) - 1))
	}
}

// drawValues gives a panel the values of the position, between the levels of μ and ν.
func (f funnel) drawValues(n *panel, colors []color.RGBA) {
	n.name("step", "value at "+f.Position)
	f.coverSteps(n)
	n.y.include(f.Mu)
	n.y.include(f.Nu)
	for _, r := range f.Runs {
		n.y.include(slices.Min(r.Values))
		n.y.include(slices.Max(r.Values))
	}
	n.y.integral = false
	if n.x.log {
		n.notes = append(n.notes, "Step 0 is off the logarithmic axis.")
	}
	n.later(func() error {
		if f.Mu < f.Nu {
			n.shadeStrip(f.Mu, f.Nu, Draw.color(), "from μ to ν")
		}
		for _, level := range []float64{f.Mu, f.Nu} {
			across := plotter.XYs{{X: n.x.value(0), Y: level}, {X: n.x.value(1), Y: level}}
			n.add(bands, &plotter.Line{XYs: across, LineStyle: stroke{slate, 0.8, dotted}.style()})
		}
		for k, r := range f.Runs {
			if err := n.line(&Curve{Series: Series{Y: r.Values}}, stroke{color: colors[k], width: 1.5}); err != nil {
				return err
			}
		}
		return nil
	})
}

// height returns how far from the middle of the funnel a distance is drawn. Each power of ten
// takes 1, and so does all below the floor.
func (f funnel) height(distance float64) float64 { return 1 + max(0, math.Log10(distance)-f.floor) }

// tickName is the inverse of height, as a label with its sign.
func (f funnel) tickName(height int) string {
	if height == 0 {
		return "0"
	}
	sign := "+"
	if height < 0 {
		sign = "−"
	}
	exponent := max(height, -height) - 1 + int(f.floor)
	if exponent == 0 {
		return sign + "1"
	}
	return sign + formatScientific(1, 0, exponent)
}

// drawDistances gives a panel the walls of the funnel, and the keys with their rates.
func (f funnel) drawDistances(n *panel, colors []color.RGBA) {
	n.name("step", "greatest distance from the limit")
	f.coverSteps(n)
	n.y.tickLabel = f.tickName
	n.y.include(-1)
	n.y.include(1)
	var predictions []string
	for k, r := range f.Runs {
		f.drawWall(n, r.Above, 1, r.Rate, colors[k])
		f.drawWall(n, r.Below, -1, r.Rate, colors[k])
		name := r.Name
		if observed := r.observedRate(); r.Rate != 0 && observed > 0 {
			name += ": observed rate " + rateText(observed)
		}
		n.keys = append(n.keys, lineKey(name, stroke{color: colors[k], width: 1.5}))
		if r.Rate > 0 {
			predictions = append(predictions, rateText(r.Rate))
		}
		if note := f.note(r); !slices.Contains(n.notes, note) {
			n.notes = append(n.notes, note)
		}
	}
	if len(slices.Compact(slices.Clone(predictions))) == 1 {
		predictions = predictions[:1]
	}
	if predictions != nil {
		n.keys = append(n.keys, lineKey("predicted rate "+strings.Join(predictions, " and "), predictedStroke))
	}
	n.later(func() error {
		if f.Mu < f.Nu {
			n.shadeStrip(-1, 1, Draw.color(), "the gap from μ to ν, not to scale")
		} else {
			n.shadeStrip(-1, 1, white, "within "+strings.TrimPrefix(f.tickName(1), "+"))
		}
		return nil
	})
}

var predictedStroke = stroke{ink, 0.9, dashed}

// drawWall draws the distances on one side of the limit, whose sign is given. The line of the
// predicted rate goes through the last of them that is on the scale.
func (f funnel) drawWall(n *panel, distances []float64, sign, rate float64, c color.RGBA) {
	heights := make([]float64, len(distances))
	top := 1.0
	last := -1
	for step, distance := range distances {
		height := f.height(distance)
		heights[step] = sign * height
		top = max(top, height)
		if distance > f.Near {
			last = step
		}
	}
	if last < 0 {
		return
	}
	n.y.include(sign * math.Ceil(top))
	n.later(func() error {
		pieces, err := n.decimate(&Curve{Series: Series{Y: heights}}, 4*len(heights))
		wall := slices.Concat(pieces...)
		if err != nil || len(wall) == 0 {
			return err
		}
		outline := slices.Concat(wall, plotter.XYs{{X: wall[len(wall)-1].X, Y: sign}, {X: wall[0].X, Y: sign}})
		n.add(bands, &plotter.Polygon{XYs: []plotter.XYs{outline}, Color: mix(c, white, 0.85)})
		n.add(lines, &plotter.Line{XYs: wall, LineStyle: stroke{color: c, width: 1.8}.style()})
		if !(rate > 0) {
			return nil
		}
		predicted := make([]float64, last+1)
		for step := range predicted {
			predicted[step] = heights[last] + sign*float64(step-last)*math.Log10(rate)
		}
		return n.line(&Curve{Series: Series{Y: predicted}}, predictedStroke)
	})
}

// shadeStrip fills the panel between two levels, and names that strip if there is room.
func (n *panel) shadeStrip(from, to float64, c color.RGBA, name string) {
	within := func(y float64) vg.Length { return min(max(n.atY(y), n.area.Min.Y), n.area.Max.Y) }
	strip := box(n.area.Min.X, within(from), n.area.Max.X, within(to))
	n.add(bands, plotterFunc(func() { n.fill(c, strip.Path()) }))
	if strip.Size().Y >= smallFont.Size && strip.Size().X > smallFont.Width(name) {
		n.add(labels, plotterFunc(func() { n.write(name, smallFont, slate, middle(strip), text.XCenter, text.YCenter) }))
	}
}

func (r Run) distance(step int) float64 { return max(r.Above[step], r.Below[step]) }

// observedRate returns the mean ratio of the distances over the last quarter of the steps, or
// NaN if they are too few. The last step is left out, as it may have landed on the limit.
func (r Run) observedRate() float64 {
	const period = 12 // a multiple of the lengths of short cycles, which make the distance fall in jumps
	last := len(r.Above) - 2
	if last < period {
		return math.NaN()
	}
	span := max(last/4/period, 1) * period
	return math.Pow(r.distance(last)/r.distance(last-span), 1/float64(span))
}

// note says how a run ends, unless that is by coming near its limit at some rate.
func (f funnel) note(r Run) string {
	last := len(r.Values) - 1
	switch {
	case r.Above == nil:
		return "The iteration " + r.Name + " shows no limit."
	case r.distance(last) <= f.Near && r.Rate == 0:
		return "The limit is reached in a finite number of steps."
	case r.distance(last) <= f.Near:
		return ""
	}
	note := fmt.Sprintf("After %s the distance is still %s.", count(last, "step"), formatNumber(r.distance(last)))
	if 0 < r.Rate && r.Rate < 1 {
		steps := math.Log(f.Near/r.distance(last)) / math.Log(r.Rate)
		exponent := int(math.Log10(max(steps, 1)))
		note += fmt.Sprintf(" At the predicted rate it needs %s more.", formatScientific(steps/math.Pow10(exponent), 1, exponent))
	}
	return note
}

// rateText writes a rate, by its distance from 1 if that is small.
func rateText(rate float64) string {
	if rest := 1 - rate; 0 < rest && rest < 1e-3 {
		return "1 − " + formatNumber(rest)
	}
	return formatFixed(rate, 4)
}
