package viz

import (
	"context"
	"errors"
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
	"hypergame/viz/internal/sheet"
)

// A NestedStep is one step of an iteration that may run within others.
type NestedStep struct {
	Operator string // of its iteration, such as "μ"
	Level    int    // how many iterations are under way around its own
	Run      int    // the number of its iteration, in order of starting
	Size     int
	Period   int // on the last step of an iteration that has no limit, how many of its steps repeat for ever
}

const maxLevels = 12

// Sawtooth shows the steps of nested iterations, in the order in which they were
// reached. An iteration with none inside is a tooth. One with others inside is a
// staircase, since it holds its value while they run. Bars above the axes show how
// long each lasts, in a row for each level. A cycle is named there and in the legend,
// and has a ring where it starts.
func Sawtooth(ctx context.Context, steps []NestedStep, o Options) (*Figure, error) {
	if err := o.checkLinear("a nested iteration"); err != nil {
		return nil, err
	}
	if err := job.Reserve(ctx, len(steps), 200); err != nil {
		return nil, err
	}
	var runs, open []*nestedRun // open has the latest of each level
	var levels sawtooth
	for i, s := range steps {
		switch {
		case s.Level >= maxLevels:
			return nil, fmt.Errorf("one figure can show %d levels of iteration", maxLevels)
		case s.Run < 0 || s.Run > len(runs) || s.Level < 0 || s.Level > len(open):
			return nil, fmt.Errorf("step %d skips a level or an iteration", i)
		case s.Run == len(runs):
			if s.Level == len(levels) {
				levels = append(levels, nil)
			}
			runs = append(runs, &nestedRun{operator: s.Operator})
			levels[s.Level] = append(levels[s.Level], runs[s.Run])
		}
		r := runs[s.Run]
		r.points = append(r.points, plotter.XY{X: float64(i), Y: float64(s.Size)})
		open = append(open[:s.Level], r)
		if s.Period > len(r.points) {
			return nil, fmt.Errorf("an iteration of %s cannot have the period %d", count(len(r.points), "step"), s.Period)
		}
		r.period = s.Period
		for level, r := range open {
			r.end = float64(i)
			r.outer = r.outer || level < s.Level
		}
	}
	if len(runs) == 0 {
		return nil, errors.New("there is no iteration to plot")
	}
	s := scene{Options: o, linear: "a nested iteration", layers: []layer{levels.layer}}
	if len(levels) > 1 {
		s.reservedHues = huesLike(ink) // of the innermost level
	}
	return newFigure(ctx, s,
		"%s of %s on %s", count(len(steps), "step"), count(len(runs), "iteration"), count(len(levels), "level"))
}

// A nestedRun is one iteration, from its start to its limit.
type nestedRun struct {
	operator string
	points   plotter.XYs
	end      float64 // its last step, or the last within it
	outer    bool    // whether others run within it
	period   int     // above 1 if it has no limit
}

// name returns the run's operator, and its period if it has no limit.
func (r *nestedRun) name() string {
	if r.period > 1 {
		return fmt.Sprintf("%s (no limit, period %s)", r.operator, job.Count(r.period))
	}
	return r.operator
}

// A sawtooth has the iterations of each level.
type sawtooth [][]*nestedRun

func (s sawtooth) layer(n *panel) error {
	const row = 13
	n.name("step, of all iterations together", "positions")
	n.x.include(1)
	n.y.include(0)
	n.y.include(1)
	n.hasContent = true
	strokes := make([]stroke, len(s))
	marks := make([]draw.GlyphStyle, len(s))
	var cycleStarts Curve
	innermost := len(s) - 1
	for level, runs := range s {
		var names []string
		for _, r := range runs {
			if !slices.Contains(names, r.name()) {
				names = append(names, r.name())
			}
			if r.period > 1 {
				start := r.points[len(r.points)-r.period]
				cycleStarts.X = append(cycleStarts.X, start.X)
				cycleStarts.Y = append(cycleStarts.Y, start.Y)
			}
			for _, p := range r.points {
				n.x.include(p.X)
				n.y.include(p.Y)
			}
		}
		// The further out, the wider, so that a level shows from under those within it.
		line := stroke{color: n.nextColor(), width: 1.1 + 1.9*vg.Length(innermost-level)/vg.Length(max(innermost, 1))}
		if level == innermost && level > 0 {
			line.color = ink
		} else if level%2 == 1 {
			line.color = mix(line.color, white, 0.3) // for grey print
		}
		mark := draw.GlyphStyle{Color: line.color, Radius: markerRadius, Shape: n.glyph()}
		n.keys = append(n.keys, thumbnail(fmt.Sprintf("level %d: %s", level, strings.Join(names, ", ")),
			&plotter.Line{LineStyle: line.style()}, &plotter.Scatter{GlyphStyle: mark}))
		strokes[level] = line
		marks[level] = mark
		n.add(labels, plotterFunc(func() {
			n.drawExtents(runs, n.area.Max.Y+3+row*vg.Length(innermost-level), row-2, mix(line.color, white, 0.12))
		}))
	}
	if cycleStarts.Y != nil {
		n.keys = append(n.keys, ringKey)
		n.later(func() error { return n.addRings(&cycleStarts) })
	}
	n.later(func() error { return s.addLevels(n, strokes, marks) })
	n.insets = append(n.insets, func(room vg.Rectangle) vg.Rectangle {
		room.Max.Y -= row*vg.Length(len(s)) + 2
		return room
	})
	return nil
}

// addLevels adds the lines of all levels. Those whose iterations run together would hide the
// others, so they are pale and come first.
func (s sawtooth) addLevels(n *panel, strokes []stroke, marks []draw.GlyphStyle) error {
	crowded := func(runs []*nestedRun) bool { return n.area.Size().X < 8*vg.Length(len(runs)) }
	for level, runs := range slices.Backward(s) {
		if !crowded(runs) {
			continue
		}
		pale := mix(strokes[level].color, white, 0.25+0.5*float64(level+1)/float64(len(s)))
		if err := n.addRuns(runs, stroke{color: pale, width: 0.7}, draw.GlyphStyle{}); err != nil {
			return err
		}
	}
	for level, runs := range s {
		if crowded(runs) {
			continue
		}
		if err := n.addRuns(runs, strokes[level], marks[level]); err != nil {
			return err
		}
	}
	return nil
}

// addRings draws a ring at each point. If they are very many, it draws dots.
func (n *panel) addRings(c *Curve) error {
	points, err := n.distinctPoints(c)
	if errors.Is(err, errDense) {
		c.Style = PointStyle
		return n.rasterize(c, ink)
	}
	n.add(labels, &plotter.Scatter{XYs: points, GlyphStyle: ring})
	return err
}

// addRuns draws the iterations of one level.
func (n *panel) addRuns(runs []*nestedRun, line stroke, mark draw.GlyphStyle) error {
	teeth := Curve{}
	stairs := Curve{Style: StepStyle}
	var marked plotter.XYs
	for _, r := range runs {
		c := &teeth
		first := r.points[0]
		if r.outer {
			c = &stairs
		} else if mark.Shape != nil && n.atX(r.end)-n.atX(first.X) > 2 && len(r.points) < 2000 { // a tooth that can be seen is shaded
			tooth := append(slices.Clip(r.points), plotter.XY{X: r.end, Y: first.Y})
			n.add(areas, &plotter.Polygon{XYs: []plotter.XYs{tooth}, Color: mix(line.color, white, 0.85)})
		}
		for _, p := range r.points {
			c.X = append(c.X, p.X)
			c.Y = append(c.Y, p.Y)
		}
		c.X = append(c.X, r.end)
		c.Y = append(c.Y, math.NaN()) // breaks the line, but a stair goes on up to here
		marked = append(marked, r.points...)
	}
	if spacing := n.area.Size().X / vg.Length(len(marked)); spacing > 3 && mark.Shape != nil {
		mark.Radius = min(line.width+0.8, spacing/3)
		n.add(labels, &plotter.Scatter{XYs: marked, GlyphStyle: mark})
	}
	return errors.Join(n.line(&stairs, line), n.line(&teeth, line))
}

// drawExtents draws a row of bars, one for each iteration, named if there is room. Those
// that are too narrow to tell apart run together.
func (n *panel) drawExtents(runs []*nestedRun, bottom, height vg.Length, c color.RGBA) {
	half := min((n.atX(1)-n.atX(0))/2, 6)
	var bars []vg.Rectangle
	var names []string
	for _, r := range runs {
		left := max(n.atX(r.points[0].X)-half, n.area.Min.X)
		right := min(n.atX(r.end)+half, n.area.Max.X)
		narrow := right-left < 3
		if last := len(bars) - 1; last >= 0 {
			overlaps := left < bars[last].Max.X-1
			touchesNarrow := left-bars[last].Max.X < sheet.Pixel && names[last] == ""
			if overlaps || narrow && touchesNarrow {
				bars[last].Max.X = max(bars[last].Max.X, right)
				continue
			}
		}
		if left >= right { // it is outside the limits
			continue
		}
		name := r.name()
		if narrow {
			name = ""
		} else if right-left < smallFont.Width(name)+3 {
			name = r.operator
		}
		bars = append(bars, box(left, bottom, right, bottom+height))
		names = append(names, name)
	}
	for i, bar := range bars {
		bar.Max.X = max(bar.Max.X-0.8, bar.Min.X+0.5)
		n.fill(c, bar.Path())
		if smallFont.Width(names[i])+2 < bar.Size().X {
			n.write(names[i], smallFont, textColorOn(c), middle(bar), text.XCenter, text.YCenter)
		}
	}
}
