package viz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Point is a corner of a thermograph.
type Point struct{ Value, Temperature float64 }

// A Wall is the thermograph of one game. Each side lists its corners from the
// lowest temperature up to the foot of the mast, where the two meet.
type Wall struct {
	Name        string
	Left, Right []Point
}

// Thermograph draws thermographs in the usual way: values grow to the left,
// temperature upwards, and a mast stands on top.
func Thermograph(ctx context.Context, walls []Wall, o Options) (*Figure, error) {
	if err := o.checkLinear("a thermograph"); err != nil {
		return nil, err
	}
	if len(walls) == 0 {
		return nil, errors.New("there is no game to plot")
	}
	s := scene{Options: o, size: xy(5*vg.Inch, 0), linear: "a thermograph"}
	for _, w := range walls {
		if err := cmp.Or(w.check(), context.Cause(ctx)); err != nil {
			return nil, err
		}
		s.layers = append(s.layers, Wall{Name: w.Name, Left: slices.Clone(w.Left), Right: slices.Clone(w.Right)}.layer)
	}
	return newFigure(ctx, s, "%s", count(len(walls), "thermograph"))
}

func (w Wall) check() error {
	if len(w.Left) == 0 || len(w.Right) == 0 || w.Left[len(w.Left)-1] != w.Right[len(w.Right)-1] {
		return errors.New("the two sides of a thermograph must end at the foot of its mast")
	}
	for _, side := range [][]Point{w.Left, w.Right} {
		for i, c := range side {
			if !(max(math.Abs(c.Value), math.Abs(c.Temperature)) <= math.MaxFloat64) {
				return errors.New("the corners of a thermograph must be finite")
			}
			if i > 0 && c.Temperature < side[i-1].Temperature {
				return errors.New("the corners of a thermograph must rise in temperature")
			}
		}
	}
	return nil
}

func (w Wall) layer(n *panel) error {
	n.name("value", "temperature")
	n.x.flip = true
	n.x.dyadic = true
	n.x.padLow = 0.08
	n.x.padHigh = 0.08
	n.y.dyadic = true
	n.y.padLow = 0
	n.y.padHigh = 0.22 // room for the masts
	var sides [2]plotter.XYs
	for i, side := range [][]Point{w.Left, w.Right} {
		for _, c := range side {
			sides[i] = append(sides[i], plotter.XY{X: c.Value, Y: c.Temperature})
			n.x.include(c.Value)
			n.y.include(c.Temperature)
		}
	}
	n.y.include(0)
	if n.y.min == n.y.max {
		n.y.include(1)
	}
	foot := sides[0][len(sides[0])-1]
	line := stroke{color: n.nextColor(), width: 1.5, dash: n.dash()}
	name := fmt.Sprintf("mean %s, temperature %s", typesetFraction(foot.X), typesetFraction(foot.Y))
	if w.Name != "" {
		name = smallFont.Wrap(w.Name, 2*vg.Inch, 1) + ": " + name
	}
	n.keys = append(n.keys, lineKey(name, line))
	n.hasContent = true
	n.later(func() error {
		if n.y.min < 0 { // mark the temperature 0
			n.add(areas, &plotter.Function{F: func(float64) float64 { return 0 }, Samples: 2, LineStyle: stroke{color: slate, width: 0.5}.style()})
		}
		tip := plotter.XY{X: foot.X, Y: max(foot.Y, n.y.value(1-float64(3/n.area.Size().Y)))}
		n.add(lines,
			&plotter.Line{XYs: append(sides[0], tip), LineStyle: line.style()},
			&plotter.Line{XYs: sides[1], LineStyle: line.style()},
			&plotter.Scatter{XYs: plotter.XYs{foot}, GlyphStyle: draw.GlyphStyle{Color: line.color, Radius: markerRadius, Shape: draw.CircleGlyph{}}},
			&plotter.Scatter{XYs: plotter.XYs{tip}, GlyphStyle: draw.GlyphStyle{Color: line.color, Radius: 3.2, Shape: draw.PyramidGlyph{}}})
		return nil
	})
	return nil
}
