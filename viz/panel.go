package viz

import (
	"cmp"
	"errors"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A layer is something to draw on a pair of axes. When called, it widens the axes to its data
// and adds its keys and notes. Work that needs the panel's area it hands to [panel.later].
// It may be called for many panels, also concurrently.
type layer func(n *panel) error

// A panel is a pair of axes, with what one drawing of it needs.
type panel struct {
	*page
	x, y   axis
	aspect vg.Length // if set, the width of its data over the height
	keys   []key
	notes  []string
	styles // the colours, dashes and markers in use
	tally  // what is shown, and what left out

	insets       []func(room vg.Rectangle) vg.Rectangle // each takes room beside the axes, and returns the rest
	afterGather  []func()                               // to call once all layers have shaped the axes
	afterPlacing []func() error                         // to call once the area is known
	area         vg.Rectangle                           // of the data
	depths       [depths][]plot.Plotter
	vectorBudget
}

// A depth is a z-order: later ones are drawn over earlier ones.
type depth int

const (
	backdrop depth = iota // heat maps and regions, which replace the grid lines
	guides                // grid lines
	bands                 // of errors
	bins                  // of histograms
	areas                 // bars and other filled shapes
	rasters               // the image of curves that are too dense for vector graphics
	lines                 // lines and markers
	labels                // text and annotations
	depths                // the number of depths
)

func newPanel(p *page, s scene) *panel {
	return &panel{
		page: p, x: newAxis(s.XLabel, s.LogX, s.XLim), y: newAxis(s.YLabel, s.LogY, s.YLim),
		styles: newStyles(s.reservedHues), vectorBudget: fullBudget,
	}
}

// gather applies all the panel's layers.
func (n *panel) gather(layers ...layer) error {
	for _, l := range layers {
		if err := l(n); err != nil {
			return err
		}
	}
	for _, f := range n.afterGather {
		f()
	}
	if n.shown == 0 && n.notPositive > 0 {
		return errors.New("a logarithmic axis needs positive values, and there are none to plot")
	}
	return nil
}

// chart gives a panel its layers, and then the room that its legend and notes leave.
func (p *page) chart(n *panel, layers []layer) (*panel, error) {
	if err := n.gather(layers...); err != nil {
		return nil, err
	}
	n.name("x", "y")
	p.footnote(append(n.notes, n.omissions())...)
	p.legend(n.keys)
	n.page = p.part(p.room)
	return n, nil
}

// name labels the axes that have no label yet.
func (n *panel) name(x, y string) { n.x.label, n.y.label = cmp.Or(n.x.label, x), cmp.Or(n.y.label, y) }

// later has f called once the panel's area is known.
func (n *panel) later(f func() error) { n.afterPlacing = append(n.afterPlacing, f) }

func (n *panel) add(d depth, plotters ...plot.Plotter) {
	n.depths[d] = append(n.depths[d], plotters...)
}

// A plotterFunc draws what gonum has no plotter for.
type plotterFunc func()

func (f plotterFunc) Plot(draw.Canvas, *plot.Plot) { f() }

// Plot implements [plot.Plotter]. The panel stands in for its plotters, since gonum
// would pad the axes for their glyphs, and so undo the alignment.
func (n *panel) Plot(c draw.Canvas, p *plot.Plot) {
	for _, plotter := range slices.Concat(n.depths[:]...) {
		plotter.Plot(c, p)
	}
}

// atX, atY and at map values to their place on the page.
func (n *panel) atX(v float64) vg.Length {
	return n.area.Min.X + vg.Length(n.x.share(v))*(n.area.Max.X-n.area.Min.X)
}

func (n *panel) atY(v float64) vg.Length {
	return n.area.Min.Y + vg.Length(n.y.share(v))*(n.area.Max.Y-n.area.Min.Y)
}

func (n *panel) at(x, y float64) vg.Point { return xy(n.atX(x), n.atY(y)) }

// axes returns gonum's plot for the panel, with ticks and labels that suit its area.
func (n *panel) axes() *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Legend.TextStyle = smallFont.Style(ink)
	n.configure(&p.X, &n.x, n.area.Size().X, true)
	n.configure(&p.Y, &n.y, n.area.Size().Y, false)
	p.Y.Padding += smallFont.Width(" ") // gonum measures this gap in the style of the label
	p.X.Tick.Label.YAlign = text.YTop
	p.Y.Tick.Label.XAlign = text.XRight
	return p
}

// configure gives one of gonum's axes the scale, label and ticks of one of the panel's.
func (n *panel) configure(to *plot.Axis, a *axis, length vg.Length, horizontal bool) {
	to.Min, to.Max = a.visibleRange()
	to.Scale = a
	to.LineStyle = stroke{color: ink, width: 0.6}.style()
	to.Padding = 3

	room := max(length+6, 60)
	if horizontal { // the label is centred, and must stay on the page
		room = min(room, 2*(n.W-middle(n.area).X)-2)
	}
	to.Label.Text = labelFont.Wrap(a.label, room, 3)
	to.Label.Padding = 4
	to.Label.TextStyle = labelFont.Style(ink)
	to.Label.TextStyle.YAlign = text.YBottom
	to.Label.TextStyle.Handler = widthless{to.Label.TextStyle.Handler}

	ticks := a.ticks(length, horizontal)
	for i, t := range ticks {
		if a.shared && !t.IsMinor() {
			to.Label.Text = ""
			ticks[i].Label = " " // gonum takes a tick with an empty label for a minor one
		}
	}
	to.Tick.Marker = plot.ConstantTicks(ticks)
	to.Tick.LineStyle = to.LineStyle
	to.Tick.Length = 3.5
	to.Tick.Label = smallFont.Style(ink)
}

// widthless hides the width of an axis's label from gonum, which pads for it as if
// it stood at the mean of the two ends: far from the middle of a logarithmic axis.
type widthless struct{ text.Handler }

func (h widthless) Box(line string, f font.Font) (width, height, depth vg.Length) {
	_, height, depth = h.Handler.Box(line, f)
	return 0, height, depth
}

// draw draws the axes, and the layers on them, in a frame.
func (n *panel) draw(p *plot.Plot, frame vg.Rectangle) error {
	if n.empty() {
		n.add(labels, plotterFunc(func() { n.Text("no data", labelFont.Style(slate), middle(n.area)) }))
	}
	for _, f := range n.afterPlacing {
		if err := f(); err != nil {
			return err
		}
	}
	if n.depths[backdrop] == nil {
		n.depths[guides] = append(n.depths[guides], &plotter.Grid{Horizontal: stroke{color: faint, width: 0.6}.style()})
	}
	p.Add(n)
	p.Draw(n.canvas(frame))
	return nil
}
