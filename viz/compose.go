package viz

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"hypergame/viz/internal/sheet"
)

// Overlay draws two figures on the same axes. Each option is that of the first to
// set it. One of them may have several pairs of axes, and the other is then drawn
// on each.
//
// The result is drawn only when it is rendered, so that adding figures one by one does
// not draw each of them many times. An error that depends on the data or on the room
// comes then.
func Overlay(_ context.Context, f, g *Figure) (*Figure, error) {
	a, b := f.scene, g.scene
	s := scene{
		Options: a.or(b.Options), size: cmp.Or(a.size, b.size), layers: slices.Concat(a.layers, b.layers), added: a.added + b.added + 1,
		linear: cmp.Or(a.linear, b.linear), cells: a.cells || b.cells, chosen: a.chosen | b.chosen, fill: a.fill,
	}
	if b.fill != nil {
		s.fill, s.size = b.fill, b.size
	}
	switch {
	case a.noAxes != "" || b.noAxes != "":
		return nil, fmt.Errorf("%s cannot share axes with another figure", cmp.Or(a.noAxes, b.noAxes))
	case a.cells && b.cells:
		return nil, errors.New("one grid would hide the other: set them side by side as panels")
	case a.fill != nil && b.fill != nil || s.fill != nil && s.cells:
		return nil, errors.New("these two figures each have axes of their own kind: give all their data to one, or set them side by side as panels")
	case s.linear != "" && (s.LogX || s.LogY):
		return nil, errLinear(s.linear)
	case s.cells && (s.XLim != Limits{} || s.YLim != Limits{}):
		return nil, errors.New("a grid keeps its own axes: give the limits to the grid")
	}
	if err := s.check(); err != nil {
		return nil, err
	}
	return undrawn(s, count(s.added+1, "figure")+" on the same axes"), nil
}

func (o Options) or(p Options) Options {
	if !strings.Contains(o.Note, p.Note) {
		o.Note += " " + p.Note
	}
	return Options{
		Title: cmp.Or(o.Title, p.Title), XLabel: cmp.Or(o.XLabel, p.XLabel), YLabel: cmp.Or(o.YLabel, p.YLabel),
		Width: cmp.Or(o.Width, p.Width), Height: cmp.Or(o.Height, p.Height), LogX: o.LogX || p.LogX, LogY: o.LogY || p.LogY,
		XLim: cmp.Or(o.XLim, p.XLim), YLim: cmp.Or(o.YLim, p.YLim), Note: o.Note,
	}
}

const (
	maxPanels     = 26 // one for each letter
	tableOfPanels = "a figure of panels"
)

// Panels sets figures in a table, lettered (a), (b), … along its rows. Each is drawn
// again at the size of its place, with its text as large as before. A nil figure, or
// a short row, leaves a place empty.
func Panels(ctx context.Context, rows [][]*Figure, o Options) (*Figure, error) {
	if err := o.checkLinear(tableOfPanels); err != nil {
		return nil, err
	}
	t := table{scenes: make([][]*scene, len(rows)), heights: make([]vg.Length, len(rows))}
	figures := 0
	for i, row := range rows {
		t.scenes[i], t.columns = make([]*scene, len(row)), max(t.columns, len(row))
		for j, f := range row {
			if f == nil {
				continue
			}
			t.scenes[i][j], figures = &f.scene, figures+1
			if f.scene.noAxes == tableOfPanels {
				return nil, errors.New("a panel cannot hold panels: put all the figures in one table")
			}
		}
	}
	if figures == 0 || figures > maxPanels {
		return nil, fmt.Errorf("there must be from 1 to %d panels, not %d", maxPanels, figures)
	}
	size := xy(o.width(min(max(3.5*vg.Length(t.columns), 5), 9.5)*vg.Inch), titleFont.Height(o.Title))
	for i, row := range t.scenes {
		for _, s := range row {
			t.heights[i] = max(t.heights[i], s.heightAt(size.X/vg.Length(t.columns)))
		}
		t.height += t.heights[i]
	}
	size.Y += t.height
	return newFigure(ctx, scene{Options: o, size: size, noAxes: tableOfPanels, fill: t.fill}, "%s", count(figures, "panel"))
}

// heightAt returns a good height for a panel of the given width.
func (s *scene) heightAt(width vg.Length) vg.Length {
	switch {
	case s == nil:
		return 0
	case s.noAxes != "": // it shrinks in proportion, but for its legend
		return min(1, width/s.size.X)*s.size.Y + 30
	case s.fill != nil:
		return s.size.Y
	}
	return max(chartHeight(width), 2.6*vg.Inch)
}

type table struct {
	scenes  [][]*scene
	columns int
	heights []vg.Length // of the rows, by default
	height  vg.Length   // their sum
}

func (t table) fill(p *page, _ scene) error {
	const gap = 12
	letterFont := sheet.Font{Size: labelFont.Size, Bold: true}
	room := p.room.Size().Add(xy(gap, gap))
	width := room.X / vg.Length(t.columns)
	top := p.room.Max.Y
	letter := 'a'
	panels := make([][]*panel, len(t.scenes))
	for i, row := range t.scenes {
		panels[i] = make([]*panel, len(row))
		height := room.Y * t.heights[i] / t.height
		for j, s := range row {
			if s == nil {
				continue
			}
			left := p.room.Min.X + vg.Length(j)*width
			place := p.part(vg.Rectangle{Min: xy(left, top-height+gap), Max: xy(left+width-gap, top)})
			if cramped(place.room) {
				return errCramped
			}
			const indent = 19
			title := labelFont.Wrap(s.Title, place.room.Size().X-indent, 3)
			place.write(fmt.Sprintf("(%c)", letter), letterFont, ink, xy(left, top), text.XLeft, text.YTop)
			place.write(title, labelFont, ink, xy(left+indent, top), text.XLeft, text.YTop)
			place.room.Max.Y -= max(labelFont.Height(title), letterFont.Leading()) + 3
			n, err := s.begin(place)
			if err != nil {
				return fmt.Errorf("panel (%c): %w", letter, err)
			}
			panels[i][j], letter = n, letter+1
		}
		top -= height
	}
	return p.plot(panels...)
}
