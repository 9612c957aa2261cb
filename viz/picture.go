package viz

import (
	"context"

	"gonum.org/v1/plot/vg"
)

// A picture is a drawing without axes, such as a graph or a board. It has a natural size,
// and is scaled as a whole, with its text, to fit the page.
type picture struct {
	size     vg.Point
	maxScale vg.Length // how far it grows on a page that is larger than it needs
}

// minPageWidth returns the width that a title and a legend need above a picture.
func minPageWidth(title string, keys []key) vg.Length {
	var legend vg.Length
	for _, k := range keys {
		legend += 35 + smallFont.Width(smallFont.Wrap(k.name, defaultWidth, 1))
	}
	return max(min(titleFont.Width(titleFont.Wrap(title, defaultWidth, 1)), defaultWidth), min(legend, 5*vg.Inch))
}

// pageSize returns the default size of the picture's page, which is at least minWidth wide.
// It calls surround on a trial page, to measure what is written around the picture.
func (pic picture) pageSize(ctx context.Context, o Options, minWidth vg.Length, surround func(*page)) vg.Point {
	const largest = 13 * vg.Inch
	scale := min(1.05, largest/pic.size.X, largest/pic.size.Y)
	if o.Width != 0 || o.Height != 0 {
		scale = min(pic.maxScale, max(1, 6*vg.Inch/pic.size.Y)) // not so large that it fills a page
	}
	if o.Width != 0 {
		scale = min(scale, (vg.Length(o.Width)*vg.Inch-2*margin)/pic.size.X)
	}
	if o.Height != 0 {
		scale = min(scale, vg.Length(o.Height)*vg.Inch/pic.size.Y)
	}
	width := max(minWidth+2, scale*pic.size.X) + 2*margin
	trial := newPage(ctx, o, xy(width, largest))
	trial.heading(o.Title, titleFont)
	trial.footnote(o.Note)
	surround(trial)
	return xy(width, max(vg.Inch, trial.H-trial.room.Size().Y+scale*pic.size.Y))
}

// draw centres the picture in the page's room. It calls paint with the origin at the
// picture's lower left corner, and lengths at their natural size.
func (pic picture) draw(p *page, paint func()) error {
	if cramped(p.room) {
		return errCramped
	}
	scale := min(pic.maxScale, p.room.Size().X/pic.size.X, p.room.Size().Y/pic.size.Y)
	p.Push()
	defer p.Pop()
	p.AllowCollisions() // a larger page would not part these labels
	p.Translate(middle(p.room).Sub(pic.size.Scale(scale / 2)))
	p.Scale(float64(scale), float64(scale))
	paint()
	return nil
}
