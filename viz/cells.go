package viz

import (
	"cmp"
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"hypergame/viz/internal/sheet"
)

// A partition cuts the n whole numbers from first on into blocks of one size, but
// for the last.
type partition struct{ first, n, size, blocks int }

// window returns those of n ≥ 1 numbers that lie within some limits, as blocks of one.
func window(first, n int, l Limits) (partition, error) {
	lo, hi := l.sorted()
	lo = max(math.Ceil(lo), float64(first))
	hi = min(math.Floor(hi), float64(first+n-1))
	if lo > hi {
		return partition{}, fmt.Errorf("the limits %v and %v leave none of the cells from %d to %d", l.From, l.To, first, first+n-1)
	}
	return partition{first: int(lo), n: int(hi-lo) + 1}.by(1), nil
}

func (p partition) by(size int) partition { return partition{p.first, p.n, size, ceilDiv(p.n, size)} }

// within returns the partition into at most so many blocks.
func (p partition) within(most vg.Length) partition { return p.by(ceilDiv(p.n, int(most))) }

func (p partition) block(b int) (from, to int) {
	return p.first + b*p.size, p.first + min((b+1)*p.size, p.n)
}

// A mosaic is a colour for each block of a rectangle. It serves gonum's heat map as
// the grid, and as the palette that the grid's values index.
type mosaic struct {
	cols, rows partition
	down       bool // whether rows run down the page
	palette    []color.Color
	known      map[color.RGBA]uint32
	indices    []uint32
	hatches    []*hatch // nil, or that of each block

	xLabel, yLabel string
	square         bool      // whether the blocks must be
	bar            *colorBar // or nil
	keys           []key
	texts          []string // nil, or what to write on each block
	extras         []string // nil, or what to write instead where it fits
}

func newMosaic(cols, rows partition, down bool) *mosaic {
	return &mosaic{
		cols: cols, rows: rows, down: down, indices: make([]uint32, cols.blocks*rows.blocks),
		palette: []color.Color{white, ink}, known: map[color.RGBA]uint32{white: 0, ink: 1},
	}
}

func (m *mosaic) set(col, row int, c color.RGBA) {
	i, ok := m.known[c]
	if !ok {
		i = uint32(len(m.palette))
		m.known[c], m.palette = i, append(m.palette, c)
	}
	m.indices[row*m.cols.blocks+col] = i
}

func (m *mosaic) setHatch(block int, h *hatch) {
	if m.hatches == nil {
		m.hatches = make([]*hatch, len(m.indices))
	}
	m.hatches[block] = h
}

func (m *mosaic) Colors() []color.Color  { return m.palette }
func (m *mosaic) Dims() (cols, rows int) { return m.cols.blocks, m.rows.blocks }
func (m *mosaic) X(col int) float64      { return float64(col) }
func (m *mosaic) Y(row int) float64      { return float64(row) }

func (m *mosaic) Z(col, row int) float64 {
	if m.down {
		row = m.rows.blocks - 1 - row
	}
	return float64(m.indices[row*m.cols.blocks+col])
}

func (m *mosaic) layer(n *panel) error {
	n.x = cellAxis(cmp.Or(n.x.label, m.xLabel), m.cols.first, m.cols.size*m.cols.blocks)
	n.y = cellAxis(cmp.Or(n.y.label, m.yLabel), m.rows.first, m.rows.size*m.rows.blocks)
	n.y.flip = m.down
	n.furnished = true
	n.keys = append(n.keys, m.keys...)
	if m.square {
		n.aspect = vg.Length(m.cols.blocks) / vg.Length(m.rows.blocks)
	}
	if m.bar != nil {
		m.bar.join(n)
	}
	n.add(backdrop, plotterFunc(func() { m.plot(n) }))
	return nil
}

// plot draws few blocks as squares with a gap between them, and many as an image.
func (m *mosaic) plot(n *panel) {
	const mostSquares = 2500
	cols, rows := m.Dims()
	step := xy(n.area.Size().X/vg.Length(cols), n.area.Size().Y/vg.Length(rows))
	heat := plotter.HeatMap{GridXYZ: m, Palette: m, Max: float64(len(m.palette) - 1), Rasterized: cols*rows > mostSquares || min(step.X, step.Y) < 4}
	// gonum resamples an image on any scale but its own linear one.
	linear := plot.Plot{X: plot.Axis{Scale: plot.LinearScale{}}, Y: plot.Axis{Scale: plot.LinearScale{}}}
	linear.X.Min, linear.X.Max, linear.Y.Min, linear.Y.Max = heat.DataRange()
	c := n.canvas(n.area)
	heat.Plot(c, &linear)
	m.drawHatches(n, step)
	gap := (draw.LineStyle{Color: white, Width: 0.6})
	if !heat.Rasterized {
		for i := 1; i < cols; i++ {
			x := c.X(float64(i) / float64(cols))
			c.StrokeLine2(gap, x, c.Min.Y, x, c.Max.Y)
		}
		for j := 1; j < rows; j++ {
			y := c.Y(float64(j) / float64(rows))
			c.StrokeLine2(gap, c.Min.X, y, c.Max.X, y)
		}
	}
	m.annotate(n, step.Sub(xy(2.2, 2.2)))
}

func (m *mosaic) drawHatches(n *panel, step vg.Point) {
	if m.hatches == nil {
		return
	}
	cols, rows := m.Dims()
	for _, h := range []*hatch{&unknownHatch, &blankHatch} {
		h.draw(n.page, n.area, func(at vg.Point) bool {
			col := min(int(at.X/step.X), cols-1)
			row := min(int(at.Y/step.Y), rows-1)
			if m.down {
				row = rows - 1 - row
			}
			return m.hatches[row*cols+col] == h
		})
	}
}

// smallestType is the least size that can be read.
const smallestType = 5

// annotate writes on every block, if the texts fit in type that can be read.
func (m *mosaic) annotate(n *panel, room vg.Point) {
	f := sheet.Font{Size: min(smallFont.Size, room.Y)}
	for _, s := range m.texts {
		f = shrunk(f, s, room.X)
		if f.Size < smallestType {
			return
		}
	}
	for i, s := range m.texts {
		own := f
		if extra := entry(m.extras, i); extra != "" && shrunk(f, extra, room.X).Size >= smallestType {
			s, own = extra, shrunk(f, extra, room.X)
		}
		at := n.at(float64(m.cols.first+i%m.cols.blocks), float64(m.rows.first+i/m.cols.blocks))
		n.Text(s, own.Style(legible(m.palette[m.indices[i]].(color.RGBA))), at)
	}
}

// A colorBar explains a scale of colours, at the right of a panel. gonum's is a plot
// of its own, with the axis on the wrong side.
type colorBar struct {
	axis  // settled
	color func(share float64) color.RGBA
}

func (b *colorBar) join(n *panel) {
	const gap, thickness, shades = 8, 9, 96
	var width vg.Length
	n.insets = append(n.insets, func(room vg.Rectangle) vg.Rectangle {
		for _, t := range b.ticks(max(room.Size().Y, 20), false) {
			width = max(width, smallFont.Width(t.Label))
		}
		width += gap + thickness + 9 + labelFont.Leading()
		room.Max = room.Max.Sub(xy(width, 3)) // the top label stands out
		return room
	})
	n.add(labels, plotterFunc(func() {
		c := n.canvas(box(n.area.Max.X+gap, n.area.Min.Y, n.area.Max.X+gap+thickness, n.area.Max.Y))
		for i := range shades { // each covers the rest, so that no seams show
			n.fill(b.color((float64(i)+0.5)/shades), box(c.Min.X, c.Y(float64(i)/shades), c.Max.X, c.Max.Y).Path())
		}
		frame := stroke{color: ink, width: 0.5}
		n.stroke(frame, c.Path())
		for _, t := range b.ticks(c.Size().Y, false) {
			y := c.Y(b.share(t.Value))
			c.StrokeLine2(frame.style(), c.Max.X, y, c.Max.X+3, y)
			n.write(t.Label, smallFont, ink, xy(c.Max.X+5, y), text.XLeft, text.YCenter)
		}
		style := labelFont.Style(ink)
		style.Rotation = math.Pi / 2
		style.YAlign = text.YBottom
		n.Text(labelFont.Wrap(b.label, c.Size().Y+40, 1), style, xy(n.area.Max.X+width, c.Center().Y))
	}))
}
