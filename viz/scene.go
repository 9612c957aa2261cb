package viz

import (
	"context"

	"gonum.org/v1/plot/vg"

	"hypergame/viz/internal/sheet"
)

// A scene is what a figure shows, at whatever size.
type scene struct {
	Options
	size         vg.Point // the default; a side that is 0 gets the usual length for a chart
	layers       []layer
	overlays     int    // how many figures have been laid over the first
	reservedHues hueSet // hues that layers have chosen for themselves, which the others avoid

	// These limit what may be laid over the scene. The strings are "" for no limit, and
	// else name the scene for an error, as in "a graph".
	noAxes  string // it has no axes to share
	linear  string // it can have no logarithmic axis
	hasGrid bool   // it has a grid, which fixes its axes

	// fill draws in the page's room. It is nil for one pair of axes.
	fill func(p *page, s scene) error
}

func (s scene) draw(ctx context.Context) (*sheet.Sheet, error) {
	p := newPage(ctx, s.Options, s.size)
	p.heading(s.Title, titleFont)
	n, err := s.begin(p)
	if err != nil {
		return nil, err
	}
	if n != nil {
		if err := p.plot([]*panel{n}); err != nil {
			return nil, err
		}
	}
	return p.Sheet, p.checkLabels()
}

// begin starts to draw the scene. If that is one pair of axes, it returns the panel undrawn,
// so that the caller can align it with others. Any other scene it draws whole, and returns nil.
func (s scene) begin(p *page) (*panel, error) {
	p.footnote(s.Note)
	if s.fill != nil {
		return nil, s.fill(p, s)
	}
	return p.chart(newPanel(p, s), s.layers)
}
