package viz

import (
	"cmp"
	"context"
	"fmt"
	"image/color"

	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
)

// A Rule is a line right across the axes.
type Rule struct {
	Name     string
	At       float64
	Vertical bool        // whether At is an x, and not a y
	Color    color.Color // grey if nil
}

// Line draws a rule, which is meant for [Overlay].
func Line(ctx context.Context, r Rule, o Options) (*Figure, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	r.Color = opaque(cmp.Or[color.Color](r.Color, slate))
	s := scene{Options: o, layers: []layer{r.layer}}
	s.reserve(r.Color, "")
	coordinate := "y"
	if r.Vertical {
		coordinate = "x"
	}
	return newFigure(ctx, s, "a line at %s = %v", coordinate, r.At)
}

// ruleDashes returns the pattern of the i-th rule, which is never solid.
func ruleDashes(i int) []vg.Length { return dashPatterns[1+i%(len(dashPatterns)-1)] }

func (r Rule) layer(n *panel) error {
	across := &n.y
	if r.Vertical {
		across = &n.x
	}
	if !across.shows(r.At) {
		return fmt.Errorf("the axis has no place for a line at %v", r.At)
	}
	whole := across.integral // a rule between integers leaves the ticks on them
	across.include(r.At)
	across.integral = whole && across.max-across.min >= 2
	n.hasContent = true
	line := &plotter.Line{LineStyle: stroke{color: opaque(r.Color), width: 0.8, dash: ruleDashes(n.namedRules)}.style()}
	if r.Name != "" {
		n.namedRules++
	}
	n.afterGather = append(n.afterGather, func() {
		if r.Name == "" { // its pattern must differ from every named rule, also from later ones
			line.Dashes = ruleDashes(n.namedRules)
		}
		if across.side(r.At) != 0 {
			n.rulesOutside++
		}
	})
	n.keys = append(n.keys, thumbnail(r.Name, line))
	n.later(func() error {
		line.XYs = plotter.XYs{{X: n.x.value(0), Y: r.At}, {X: n.x.value(1), Y: r.At}}
		if r.Vertical {
			line.XYs = plotter.XYs{{X: r.At, Y: n.y.value(0)}, {X: r.At, Y: n.y.value(1)}}
		}
		n.add(lines, line)
		return nil
	})
	return nil
}
