package viz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"hypergame/games/job"
)

// Cells are a rectangle of values or of classes, row after row. The cell at
// (X+i, Y+j) has the index j·Cols+i.
type Cells struct {
	X, Y       int // the coordinates of the first cell
	Cols, Rows int
	Down       bool // whether rows run down the page, as in a table, and not up

	// Exactly one of these is set.
	Values  []float64 // NaN for a missing value and +Inf for an infinite one
	Classes []Class   // None for a missing one

	Unknown func(i int) bool // if set, whether a cell is undecided, whatever it holds; such cells are hatched

	Kinds []Kind             // if set, Values are indices into these, and no quantities
	Label string             // of the colour bar, "value" by default; or over the legend of classes or kinds
	Text  func(i int) string // if set, what to write in a cell, such as ∞{1,2}; "" means the default
}

// A Kind is one of the things that a cell can be.
type Kind struct {
	Name  string      // for the legend, where kinds of one name and colour share a key
	Color color.Color // nil takes the next of the palette
}

// Grid draws cells as a heat map, with the values written in when they fit. Values
// of both signs get a scale that diverges from 0. Where there are more cells than
// fit, a square shows the mean of a block of them. Missing cells are white, but
// hatched if other cells are white too, or nearly.
func Grid(ctx context.Context, cells Cells, o Options) (*Figure, error) {
	if err := cmp.Or(o.checkLinear("a grid"), cells.check()); err != nil {
		return nil, err
	}
	cols, err := window(cells.X, cells.Cols, o.XLim)
	if err != nil {
		return nil, err
	}
	rows, err := window(cells.Y, cells.Rows, o.YLim)
	if err != nil {
		return nil, err
	}
	g := grid{Cells: cells, cols: cols, rows: rows, meter: job.Start(ctx, "plotting", "cells")}
	if err := g.survey(); err != nil {
		return nil, err
	}
	s := scene{Options: o, linear: "a grid", cells: true}
	for k, c := range g.colors {
		if g.present[k] {
			s.chosen |= huesLike(c)
		}
	}
	s.XLim = Limits{}
	s.YLim = Limits{}
	caption := g.Label
	if !g.scaled {
		s.layers = append(s.layers, func(n *panel) error { n.heading(caption, labelFont); return nil })
	}
	var square bool
	s.size, square = g.size(o)

	finest := vg.Length(1.4) // an image of few colours is small even at the size of a pixel
	if !g.scaled && len(g.Kinds) <= 2 {
		finest = 0.5
	}
	g.cols, g.rows = cols.within(o.width(s.size.X)/finest), rows.within(cmp.Or(vg.Length(o.Height)*vg.Inch, s.size.Y)/finest)
	if size := max(g.cols.size, g.rows.size); square {
		g.cols, g.rows = cols.by(size), rows.by(size)
	}
	m, err := g.mosaic()
	if err != nil {
		return nil, err
	}
	m.square = square
	if g.cols.size*g.rows.size > 1 {
		s.Note += fmt.Sprintf(" Each square shows the mean of %s × %s cells.", job.Count(g.cols.size), job.Count(g.rows.size))
	} else if vg.Length(cols.n) < o.width(s.size.X)/smallestType && rows.n < maxInches*int(vg.Inch)/smallestType {
		g.inscribe(m)
	}
	s.layers = append(s.layers, m.layer)
	return newFigure(ctx, s, "a grid of %s × %s cells", job.Count(cols.n), job.Count(rows.n))
}

func (c Cells) check() error {
	n := len(c.Values) + len(c.Classes)
	switch {
	case c.Classes != nil && (c.Values != nil || c.Kinds != nil):
		return errors.New("a grid holds values or classes, not both")
	case n == 0:
		return errors.New("the grid has no cells")
	case c.Cols < 1 || n%c.Cols != 0 || n/c.Cols != c.Rows:
		return fmt.Errorf("%s do not make a grid of %d × %d", count(n, "cell"), c.Cols, c.Rows)
	case max(math.Abs(float64(c.X)), math.Abs(float64(c.Y))) > 1e14:
		return errors.New("a grid's coordinates must be below 10¹⁴")
	}
	return nil
}

// A grid treats classes as kinds, and so too the infinite among numbers.
type grid struct {
	Cells
	cols, rows partition
	meter      *job.Meter
	bar        *colorBar // if there is a finite number
	scaled     bool      // whether the cells hold numbers
	colors     []color.RGBA
	present    []bool // by kind
	unknown    int    // the kind of undecided cells, which follows the given ones
	blank      int    // the kind of cells without a value: the last, or else missing
}

func (g *grid) index(x, y int) int { return (y-g.Y)*g.Cols + x - g.X }

// The results of kind that are not indices.
const missing, finite = -1, -2

func (g *grid) kind(i int) int {
	switch {
	case g.Unknown != nil && g.Unknown(i):
		return g.unknown
	case g.Classes != nil && g.Classes[i] != None:
		return int(g.Classes[i]) - 1
	case g.Classes != nil || math.IsNaN(g.Values[i]):
		return g.blank
	case !g.scaled:
		return int(g.Values[i])
	case math.IsInf(g.Values[i], 1):
		return 0
	}
	return finite
}

// survey finds the range of the numbers in sight, and the kinds that need a key.
func (g *grid) survey() error {
	g.scaled = g.Classes == nil && g.Kinds == nil
	if g.scaled {
		g.Kinds = []Kind{{"∞", mix(purple, white, 0.35)}}
	}
	for c := Win; c < classes && g.Classes != nil; c++ {
		g.Kinds = append(g.Kinds, Kind{c.String(), c.color()})
	}
	g.unknown = len(g.Kinds)
	g.blank = len(g.Kinds) + 1
	g.Kinds = slices.Concat(g.Kinds, []Kind{{"unknown", unknownHatch.ground}, {"no value", blankHatch.ground}})
	for i, k := range g.Kinds {
		g.colors = append(g.colors, opaque(cmp.Or[color.Color](k.Color, kindFill(i))))
	}
	g.present = make([]bool, len(g.Kinds))
	scale := newAxis(cmp.Or(g.Label, "value"), false, Limits{})
	for y := g.rows.first; y < g.rows.first+g.rows.n; y++ {
		for i := g.index(g.cols.first, y); i < g.index(g.cols.first+g.cols.n, y); i++ {
			switch v, k := entry(g.Values, i), g.kind(i); {
			case g.Classes != nil && g.Classes[i].check() != nil:
				return g.Classes[i].check()
			case math.IsInf(v, -1):
				return errors.New("a grid cannot show −∞")
			case !g.scaled && (v < 0 || v >= float64(g.unknown) || v > math.Floor(v)):
				return fmt.Errorf("%v is not the index of one of the %s", v, count(g.unknown, "kind"))
			case k == finite:
				scale.include(v)
			default:
				g.present[k] = true
			}
		}
		if err := g.meter.Add(g.cols.n); err != nil {
			return err
		}
	}
	scale.low, scale.high = 0, 0
	if scale.min <= scale.max {
		g.bar = &colorBar{scale, heat}
		reach := max(-scale.min, scale.max)
		if scale.min < 0 && scale.max > 0 {
			g.bar.min = -reach
			g.bar.max = reach
			g.bar.color = diverging
		}
		g.bar.settle()
	}
	if !g.hasPaleCells() {
		g.present[g.blank] = false
		g.blank = missing
	}
	return nil
}

// hasPaleCells reports whether a cell with a value could be taken for the white page.
func (g *grid) hasPaleCells() bool {
	for k, c := range g.colors[:g.unknown] {
		if g.present[k] && grey(c) >= grey(faint) {
			return true
		}
	}
	return g.bar != nil && g.bar.color(0.5) == faint
}

// hatch returns the hatching of a kind, or nil.
func (g *grid) hatch(kind int) *hatch {
	switch {
	case kind == g.unknown:
		return &unknownHatch
	case kind > g.unknown:
		return &blankHatch
	}
	return nil
}

// size returns the figure's default size, and whether its cells are square.
func (g *grid) size(o Options) (size vg.Point, square bool) {
	cols, rows := vg.Length(g.cols.n), vg.Length(g.rows.n)
	around := xy(62, 52+titleFont.Height(o.Title))
	if g.bar != nil {
		around.X += 50
	} else {
		around.Y += labelFont.Height(g.Label)
	}
	area := xy(5*vg.Inch, 3.25*vg.Inch)
	if 0.2 <= cols/rows && cols/rows <= 5 || max(cols, rows) <= 24 {
		side := min(32, 4.9*vg.Inch/cols, 4.4*vg.Inch/rows)
		square = side*min(cols, rows) >= 48
		if o.Width != 0 && square {
			side = min(max(o.width(0)-around.X, 20)/cols, 8*vg.Inch/rows, 48)
		}
		area = xy(cols, rows).Scale(side)
	} else if rows < 10 {
		area.Y = max(24*rows, 60)
	}
	size = xy(max(area.X+around.X, 2.9*vg.Inch), max(area.Y, 60)+around.Y)
	var legend vg.Length
	for _, k := range g.keys()[:min(len(g.keys()), maxKeys)] {
		legend += 35 + min(smallFont.Width(k.name), size.X)
	}
	size.Y += 15 * vg.Length(math.Ceil(float64(legend/(o.width(size.X)-30))))
	return size, square
}

func (g *grid) keys() (keys []key) {
	seen := map[Kind]bool{}
	for i, k := range g.Kinds {
		look := Kind{k.Name, g.colors[i]}
		if !g.present[i] || seen[look] {
			continue
		}
		seen[look] = true
		if h := g.hatch(i); h != nil {
			keys = append(keys, h.key(k.Name))
		} else {
			keys = append(keys, swatch(k.Name, g.colors[i]))
		}
	}
	return keys
}

// mosaic gives each block the colour of the mean of its finite numbers, mixed with
// the colours of its other cells by their shares.
func (g *grid) mosaic() (*mosaic, error) {
	m := newMosaic(g.cols, g.rows, g.Down)
	m.bar, m.keys, m.xLabel, m.yLabel = g.bar, g.keys(), "x", "y"
	if g.Down {
		m.xLabel, m.yLabel = "column", "row"
	}
	counts := make([]int, len(g.Kinds)-finite) // by kind, from finite up
	var met []int
	for b := range m.indices {
		x0, x1 := g.cols.block(b % g.cols.blocks)
		y0, y1 := g.rows.block(b / g.cols.blocks)
		sum := 0.0
		for y := y0; y < y1; y++ {
			for i := g.index(x0, y); i < g.index(x1, y); i++ {
				k := g.kind(i)
				counts[k-finite]++
				if counts[k-finite] == 1 {
					met = append(met, k)
				}
				if k == finite {
					sum += g.bar.share(g.Values[i])
				}
			}
		}
		slices.Sort(met)
		blend, total := white, 0
		for _, k := range met {
			c, n := white, counts[k-finite]
			if k == finite {
				c = g.bar.color(sum / float64(n))
			} else if k != missing {
				c = g.colors[k]
			}
			total, counts[k-finite] = total+n, 0
			blend = mix(blend, c, shade(float64(n)/float64(total)))
		}
		m.set(b%g.cols.blocks, b/g.cols.blocks, blend)
		if h := g.hatch(met[0]); h != nil && len(met) == 1 {
			m.setHatch(b, h)
		}
		met = met[:0]
		if err := g.meter.Add(total); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// inscribe gives a mosaic of single cells its texts.
func (g *grid) inscribe(m *mosaic) {
	m.texts = make([]string, len(m.indices))
	m.extras = make([]string, len(m.indices))
	for b := range m.indices {
		i := g.index(g.cols.first+b%g.cols.n, g.rows.first+b/g.cols.n)
		if k := g.kind(i); k == finite {
			m.texts[b] = number(g.Values[i])
		} else if k == 0 && g.scaled {
			m.texts[b] = "∞"
		}
		if g.Text != nil && g.hatch(g.kind(i)) == nil {
			m.extras[b] = smallFont.Wrap(g.Text(i), 2*vg.Inch, 1)
		}
	}
}
