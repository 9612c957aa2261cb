package viz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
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
	n := &panel{x: newAxis(cmp.Or(o.XLabel, "value"), false), y: newAxis(cmp.Or(o.YLabel, "temperature"), false)}
	var keys []key
	for i, w := range walls {
		if err := cmp.Or(w.check(), context.Cause(ctx)); err != nil {
			return nil, err
		}
		for _, c := range slices.Concat(w.Left, w.Right) {
			n.x.include(c.Value)
			n.y.include(c.Temperature)
		}
		foot := w.Left[len(w.Left)-1]
		name := fmt.Sprintf("mean %s, temperature %s", fraction(foot.Value), fraction(foot.Temperature))
		if w.Name != "" {
			name = smallFont.Wrap(w.Name, 2*vg.Inch, 1) + ": " + name
		}
		keys = append(keys, lineKey(name, wallStroke(i)))
	}
	n.y.include(0)
	if n.y.min == n.y.max {
		n.y.include(1)
	}
	n.x.flip, n.x.dyadic, n.x.low, n.x.high = true, true, 0.08, 0.08
	n.y.dyadic, n.y.low, n.y.high = true, 0, 0.22 // room for the masts
	p := newPage(o, 5*vg.Inch, defaultHeight)
	p.legend(keys)
	if err := p.arrange(p.room, n); err != nil {
		return nil, err
	}
	n.rules()
	if n.y.min < 0 {
		p.stroke(stroke{color: slate, width: 0.5}, n.across(n.atY(0)))
	}
	for i, w := range walls {
		w.draw(n, wallStroke(i))
	}
	return newFigure(p.Sheet, o, "%s", count(len(walls), "thermograph")), nil
}

func wallStroke(i int) stroke { return stroke{hue(i, ""), 1.5, dashes(i)} }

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

func (w Wall) draw(n *panel, s stroke) {
	var sides [2][]vg.Point
	for i, side := range [][]Point{w.Left, w.Right} {
		for _, c := range side {
			sides[i] = append(sides[i], n.at(c.Value, c.Temperature))
		}
	}
	foot := sides[0][len(sides[0])-1]
	top := xy(foot.X, n.area.Max.Y)
	n.stroke(s, polyline(append(sides[0], top.Sub(xy(0, 5)))...))
	n.stroke(s, polyline(sides[1]...))
	n.fill(s.color, polygon(top, top.Add(xy(-3, -8)), top.Add(xy(3, -8))))
	n.fill(s.color, marker(0, foot, 2.4))
}
