package viz

import (
	"context"
	"errors"
	"fmt"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"

	"hypergame/viz/internal/sheet"
)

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
	t := panelTable{scenes: make([][]*scene, len(rows)), heights: make([]vg.Length, len(rows))}
	figures := 0
	for i, row := range rows {
		t.scenes[i] = make([]*scene, len(row))
		t.columns = max(t.columns, len(row))
		for j, f := range row {
			if f == nil {
				continue
			}
			t.scenes[i][j] = &f.scene
			figures = figures + 1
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

// A panelTable is the figure that [Panels] makes.
type panelTable struct {
	scenes  [][]*scene // by row and column; nil for an empty place
	columns int
	heights []vg.Length // of the rows, by default
	height  vg.Length   // their sum
}

func (t panelTable) fill(p *page, _ scene) error {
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
			panels[i][j] = n
			letter = letter + 1
		}
		top -= height
	}
	return p.plot(panels...)
}
