package viz

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A placement is where a panel's axes go.
type placement struct {
	*panel
	plot  *plot.Plot
	frame vg.Rectangle
}

// plot draws a table of panels, each within its own room, with their data aligned in
// rows and in columns. A panel may be nil.
func (p *page) plot(table ...[]*panel) error {
	var all []*placement
	rows := map[int][]*placement{}
	columns := map[int][]*placement{}
	for i, row := range table {
		for j, n := range row {
			if n == nil {
				continue
			}
			n.x.finalize()
			n.y.finalize()
			for _, inset := range n.insets {
				n.room = inset(n.room)
			}
			n.area = n.room
			at := &placement{panel: n}
			all = append(all, at)
			rows[i] = append(rows[i], at)
			columns[j] = append(columns[j], at)
		}
	}
	for range 3 { // ticks depend on the area, and the area on the ticks
		for _, at := range all {
			if cramped(at.area) {
				return errCramped
			}
			at.plot = at.axes()
		}
		for _, row := range rows {
			p.alignRow(row)
		}
		for _, column := range columns {
			p.alignColumn(column)
		}
		for _, at := range all {
			at.measure()
		}
	}
	for _, at := range all {
		if cramped(at.area) {
			return errCramped
		}
		if err := at.draw(at.plot, at.frame); err != nil {
			return err
		}
	}
	return nil
}

// alignRow gives the data of a row one top and one bottom, and alignColumn those of a column
// one left and one right. They are aligned one by one, because [plot.Align] would give all of
// them one size, whatever stands above or beside each.
func (p *page) alignRow(row []*placement) {
	var plots []*plot.Plot
	room := row[0].room
	for _, at := range row {
		plots = append(plots, at.plot)
		room.Min.Y = max(room.Min.Y, at.room.Min.Y)
		room.Max.Y = min(room.Max.Y, at.room.Max.Y)
		room.Max.X = at.room.Max.X
	}
	for j, c := range plot.Align([][]*plot.Plot{plots}, draw.Tiles{Rows: 1, Cols: len(row)}, p.canvas(room))[0] {
		row[j].frame.Min.Y = c.Min.Y
		row[j].frame.Max.Y = c.Max.Y
	}
}

func (p *page) alignColumn(column []*placement) {
	var plots [][]*plot.Plot
	room := column[0].room
	for _, at := range column {
		plots = append(plots, []*plot.Plot{at.plot})
		room.Min.X = max(room.Min.X, at.room.Min.X)
		room.Max.X = min(room.Max.X, at.room.Max.X)
		room.Min.Y = at.room.Min.Y
	}
	for i, c := range plot.Align(plots, draw.Tiles{Rows: len(column), Cols: 1}, p.canvas(room)) {
		column[i].frame.Min.X = c[0].Min.X
		column[i].frame.Max.X = c[0].Max.X
	}
}

// measure finds the area within the frame, after trimming that to the aspect.
func (at *placement) measure() {
	at.area = at.plot.DataCanvas(at.canvas(at.frame)).Rectangle
	size := at.area.Size()
	if at.aspect != 0 && !cramped(at.area) {
		spare := size.Sub(xy(min(size.X, size.Y*at.aspect), min(size.Y, size.X/at.aspect))).Scale(0.5)
		at.frame = vg.Rectangle{Min: at.frame.Min.Add(spare), Max: at.frame.Max.Sub(spare)}
		at.area = at.plot.DataCanvas(at.canvas(at.frame)).Rectangle
	}
}

// stack draws rows of panels down the room, each under its heading. The panels of a
// row have one vertical axis, and share the width in the given proportions.
func (p *page) stack(headings []string, rows [][]*panel, shares ...vg.Length) error {
	const gap = 9
	var side vg.Length // the room for the labels of that axis
	for _, row := range rows {
		probe := *row[0] // a copy, to measure
		probe.x.finalize()
		probe.y.finalize()
		probe.area = box(0, 0, p.room.Size().X, p.room.Size().Y/vg.Length(len(rows))/2)
		if cramped(probe.area) {
			return errCramped
		}
		side = max(side, probe.axes().DataCanvas(p.canvas(p.room)).Min.X-p.room.Min.X-gap)
	}
	tiles := draw.Tiles{Rows: len(rows), Cols: 1, PadY: gap}
	for i, row := range rows {
		band := p.part(tiles.At(p.canvas(p.room), 0, i).Rectangle)
		band.heading(headings[i], labelFont)
		room, free := band.room, band.room.Size().X-side+gap
		room.Max.X = room.Min.X + side - gap
		for j, n := range row {
			room.Max.X += shares[j] * free
			n.page = p.part(room)
			n.y.shared = j > 0
			room.Min.X = room.Max.X + gap
		}
	}
	return p.plot(rows...)
}
