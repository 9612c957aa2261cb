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
	g.listKinds()
	if err := g.scan(); err != nil {
		return nil, err
	}
	s := scene{Options: o, linear: "a grid", hasGrid: true}
	for k, c := range g.colors {
		if g.present[k] {
			s.reservedHues |= huesLike(c)
		}
	}
	s.XLim = Limits{}
	s.YLim = Limits{}
	caption := g.Label
	if !g.numeric {
		s.layers = append(s.layers, func(n *panel) error {
			n.heading(caption, labelFont)
			return nil
		})
	}
	var square bool
	s.size, square = g.size(o)

	finest := vg.Length(1.4)             // the least side of a block
	if !g.numeric && len(g.Kinds) <= 2 { // an image of few colours is small even with blocks of a pixel
		finest = 0.5
	}
	g.cols = cols.within(o.width(s.size.X) / finest)
	g.rows = rows.within(cmp.Or(vg.Length(o.Height)*vg.Inch, s.size.Y) / finest)
	if square {
		size := max(g.cols.size, g.rows.size)
		g.cols, g.rows = cols.by(size), rows.by(size)
	}
	m, err := g.heatMap()
	if err != nil {
		return nil, err
	}
	m.square = square
	if g.cols.size*g.rows.size > 1 {
		s.Note += fmt.Sprintf(" Each square shows the mean of %s × %s cells.", job.Count(g.cols.size), job.Count(g.rows.size))
	} else if vg.Length(cols.n) < o.width(s.size.X)/minFontSize && rows.n < maxInches*int(vg.Inch)/minFontSize {
		g.addTexts(m)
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

// A grid reduces [Cells] to a heat map. Each cell is a finite number, which the colour bar
// explains, or has a kind, which the legend does. Classes count as kinds, and so does +Inf.
type grid struct {
	Cells
	cols, rows partition // of the cells within the limits
	meter      *job.Meter
	numeric    bool      // whether the cells hold numbers
	bar        *colorBar // nil unless one of those is finite

	colors  []color.RGBA // by kind
	present []bool       // by kind
	unknown int          // the kind of undecided cells, which follows the given kinds
	blank   int          // the kind of cells without a value: the last, or missing if they stay white
}

func (g *grid) index(x, y int) int { return (y-g.Y)*g.Cols + x - g.X }

// The results of kind that are not indices.
const missing, finite = -1, -2

// kind returns the index in Kinds of the i-th cell, or else missing or finite.
func (g *grid) kind(i int) int {
	switch {
	case g.Unknown != nil && g.Unknown(i):
		return g.unknown
	case g.Classes != nil && g.Classes[i] != None:
		return int(g.Classes[i]) - 1
	case g.Classes != nil || math.IsNaN(g.Values[i]):
		return g.blank
	case !g.numeric:
		return int(g.Values[i])
	case math.IsInf(g.Values[i], 1):
		return 0
	}
	return finite
}

// listKinds completes Kinds, and gives each its colour.
func (g *grid) listKinds() {
	g.numeric = g.Classes == nil && g.Kinds == nil
	if g.numeric {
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
}

// scan checks the cells within the limits. It finds the range of their numbers, and the
// kinds that need a key.
func (g *grid) scan() error {
	g.present = make([]bool, len(g.Kinds))
	scale := newAxis(cmp.Or(g.Label, "value"), false, Limits{})
	for y := g.rows.first; y < g.rows.first+g.rows.n; y++ {
		for i := g.index(g.cols.first, y); i < g.index(g.cols.first+g.cols.n, y); i++ {
			v, k := entry(g.Values, i), g.kind(i)
			switch {
			case g.Classes != nil && g.Classes[i].check() != nil:
				return g.Classes[i].check()
			case math.IsInf(v, -1):
				return errors.New("a grid cannot show −∞")
			case !g.numeric && (v < 0 || v >= float64(g.unknown) || v > math.Floor(v)):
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
	scale.padLow, scale.padHigh = 0, 0
	if scale.min <= scale.max {
		g.bar = &colorBar{axis: scale, color: viridis}
		reach := max(-scale.min, scale.max)
		if scale.min < 0 && scale.max > 0 {
			g.bar.min = -reach
			g.bar.max = reach
			g.bar.color = diverging
		}
		g.bar.finalize()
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
	around := xy(62, 52+titleFont.Height(o.Title)) // the room for the axes and the title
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

// heatMap gives each block the colour of the mean of its finite numbers, mixed with
// the colours of its other cells by their shares.
func (g *grid) heatMap() (*heatMap, error) {
	m := newHeatMap(g.cols, g.rows, g.Down)
	m.bar = g.bar
	m.keys = g.keys()
	m.xLabel = "x"
	m.yLabel = "y"
	if g.Down {
		m.xLabel, m.yLabel = "column", "row"
	}
	block := blockTally{counts: make([]int, len(g.Kinds)-finite)}
	for b := range m.indices {
		col, row := b%g.cols.blocks, b/g.cols.blocks
		g.count(&block, col, row)
		blend, total := white, 0
		for _, k := range block.kinds {
			n := block.counts[k-finite]
			c := white
			if k == finite {
				c = g.bar.color(block.sum / float64(n))
			} else if k != missing {
				c = g.colors[k]
			}
			total += n
			blend = mix(blend, c, quantizeShare(float64(n)/float64(total)))
		}
		m.set(col, row, blend)
		if h := g.hatch(block.kinds[0]); h != nil && len(block.kinds) == 1 {
			m.setHatch(b, h)
		}
		if err := g.meter.Add(total); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// A blockTally says what the cells of one block hold. It is reused from block to block.
type blockTally struct {
	kinds  []int   // those that occur, in ascending order
	counts []int   // of the cells of kind k, at the index k - finite
	sum    float64 // of the finite numbers, as shares of the colour bar
}

// count replaces a tally by that of the given block.
func (g *grid) count(t *blockTally, col, row int) {
	for _, k := range t.kinds {
		t.counts[k-finite] = 0
	}
	t.kinds = t.kinds[:0]
	t.sum = 0
	x0, x1 := g.cols.block(col)
	y0, y1 := g.rows.block(row)
	for y := y0; y < y1; y++ {
		for i := g.index(x0, y); i < g.index(x1, y); i++ {
			k := g.kind(i)
			if t.counts[k-finite] == 0 {
				t.kinds = append(t.kinds, k)
			}
			t.counts[k-finite]++
			if k == finite {
				t.sum += g.bar.share(g.Values[i])
			}
		}
	}
	slices.Sort(t.kinds)
}

// addTexts gives a heat map of single cells its texts.
func (g *grid) addTexts(m *heatMap) {
	m.texts = make([]string, len(m.indices))
	m.extras = make([]string, len(m.indices))
	for b := range m.indices {
		i := g.index(g.cols.first+b%g.cols.n, g.rows.first+b/g.cols.n)
		if k := g.kind(i); k == finite {
			m.texts[b] = formatNumber(g.Values[i])
		} else if k == 0 && g.numeric {
			m.texts[b] = "∞"
		}
		if g.Text != nil && g.hatch(g.kind(i)) == nil {
			m.extras[b] = smallFont.Wrap(g.Text(i), 2*vg.Inch, 1)
		}
	}
}
