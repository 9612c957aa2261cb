package viz

import (
	"image"
	"image/color"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// cells fills the panel with an image whose first row is at the start of the
// vertical axis. Few cells become squares with a gap between them.
func (n *panel) cells(img *image.RGBA) {
	const mostSquares = 2500
	cols, rows := img.Rect.Dx(), img.Rect.Dy()
	if cols*rows > mostSquares || min(n.area.Size().X/vg.Length(cols), n.area.Size().Y/vg.Length(rows)) < 4 {
		upright := image.NewRGBA(img.Rect)
		for y := range rows {
			from := y
			if !n.y.flip {
				from = rows - 1 - y
			}
			copy(upright.Pix[y*img.Stride:], img.Pix[from*img.Stride:][:img.Stride])
		}
		n.DrawImage(n.area, upright)
		return
	}
	var order []color.RGBA
	paths := map[color.RGBA]vg.Path{}
	for i := range cols * rows {
		c, r := img.RGBAAt(i%cols, i/cols), n.cell(img, i%cols, i/cols)
		if paths[c] == nil {
			order = append(order, c)
		}
		paths[c] = append(paths[c], box(r.Min.X+0.3, r.Min.Y+0.3, r.Max.X-0.3, r.Max.Y-0.3).Path()...)
	}
	for _, c := range order {
		n.fill(c, paths[c])
	}
}

// cell returns where [panel.cells] puts a pixel of the image.
func (n *panel) cell(img *image.RGBA, col, row int) vg.Rectangle {
	w, h := n.area.Size().X/vg.Length(img.Rect.Dx()), n.area.Size().Y/vg.Length(img.Rect.Dy())
	if n.y.flip {
		row = img.Rect.Dy() - 1 - row
	}
	x, y := n.area.Min.X+vg.Length(col)*w, n.area.Min.Y+vg.Length(row)*h
	return box(x, y, x+w, y+h)
}

// A colorBar explains a scale of colours, at the right of a panel.
type colorBar struct {
	axis
	color func(share float64) color.RGBA
}

const barGap, barWidth = 10, 10

// width returns the room that the bar needs beside a panel of about that height.
func (b *colorBar) width(height vg.Length) vg.Length {
	var labels vg.Length
	for _, t := range b.ticks(height, false) {
		labels = max(labels, smallFont.Width(t.Label))
	}
	return barGap + barWidth + 5 + labels + 4 + labelFont.Leading()
}

func (b *colorBar) draw(n *panel) {
	const bands = 96
	r := box(n.area.Max.X+barGap, n.area.Min.Y, n.area.Max.X+barGap+barWidth, n.area.Max.Y)
	height := r.Size().Y
	for i := range bands { // each covers the rest, so that no seams show
		n.fill(b.color((float64(i)+0.5)/bands), box(r.Min.X, r.Min.Y+height*vg.Length(i)/bands, r.Max.X, r.Max.Y).Path())
	}
	marks, share := r.Path(), b.mapping()
	for _, t := range b.ticks(height, false) {
		y := r.Min.Y + height*vg.Length(share(t.Value))
		marks = append(marks, polyline(xy(r.Max.X, y), xy(r.Max.X+3, y))...)
		n.write(t.Label, smallFont, ink, xy(r.Max.X+5, y), text.XLeft, text.YCenter)
	}
	n.stroke(stroke{color: ink, width: 0.5}, marks)
	style := labelFont.Style(ink)
	style.Rotation, style.YAlign = quarterTurn, text.YBottom
	n.Text(labelFont.Wrap(b.label, height+40, 1), style, xy(n.area.Max.X+b.width(height), middle(r).Y))
}

// arrangeCells gives a panel the rest of the page, with a bar if there is one.
func (p *page) arrangeCells(n *panel, bar *colorBar) error {
	if bar != nil {
		bar.settle()
		p.room.Max.X -= bar.width(max(p.room.Size().Y, leastArea))
		p.room.Max.Y -= 3 // for the top label
	}
	if err := p.arrange(p.room, n); err != nil {
		return err
	}
	if bar != nil {
		bar.draw(n)
	}
	return nil
}
