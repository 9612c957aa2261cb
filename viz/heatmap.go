package viz

import (
	"cmp"
	"image/color"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"hypergame/viz/internal/sheet"
)

// A heatMap is a colour for each block of a rectangle. It serves gonum's heat map as
// the grid, and as the palette that the grid's values index.
type heatMap struct {
	cols, rows partition
	down       bool // whether rows run down the page
	palette    []color.Color
	known      map[color.RGBA]uint32 // the index of each colour in the palette
	indices    []uint32              // into the palette, for each block, row by row
	hatches    []*hatch              // nil, or that of each block

	xLabel, yLabel string
	square         bool      // whether the blocks must be square
	bar            *colorBar // or nil
	keys           []key
	texts          []string // nil, or what to write on each block
	extras         []string // nil, or what to write instead where it fits
}

func newHeatMap(cols, rows partition, down bool) *heatMap {
	return &heatMap{
		cols: cols, rows: rows, down: down, indices: make([]uint32, cols.blocks*rows.blocks),
		palette: []color.Color{white, ink}, known: map[color.RGBA]uint32{white: 0, ink: 1},
	}
}

func (m *heatMap) set(col, row int, c color.RGBA) {
	i, ok := m.known[c]
	if !ok {
		i = uint32(len(m.palette))
		m.known[c] = i
		m.palette = append(m.palette, c)
	}
	m.indices[row*m.cols.blocks+col] = i
}

func (m *heatMap) setHatch(block int, h *hatch) {
	if m.hatches == nil {
		m.hatches = make([]*hatch, len(m.indices))
	}
	m.hatches[block] = h
}

func (m *heatMap) Colors() []color.Color  { return m.palette }
func (m *heatMap) Dims() (cols, rows int) { return m.cols.blocks, m.rows.blocks }
func (m *heatMap) X(col int) float64      { return float64(col) }
func (m *heatMap) Y(row int) float64      { return float64(row) }

func (m *heatMap) Z(col, row int) float64 {
	if m.down {
		row = m.rows.blocks - 1 - row
	}
	return float64(m.indices[row*m.cols.blocks+col])
}

func (m *heatMap) layer(n *panel) error {
	n.x = cellAxis(cmp.Or(n.x.label, m.xLabel), m.cols.first, m.cols.size*m.cols.blocks)
	n.y = cellAxis(cmp.Or(n.y.label, m.yLabel), m.rows.first, m.rows.size*m.rows.blocks)
	n.y.flip = m.down
	n.hasContent = true
	n.keys = append(n.keys, m.keys...)
	if m.square {
		n.aspect = vg.Length(m.cols.blocks) / vg.Length(m.rows.blocks)
	}
	if m.bar != nil {
		m.bar.addTo(n)
	}
	n.add(backdrop, plotterFunc(func() { m.plot(n) }))
	return nil
}

// plot draws few blocks as squares with a gap between them, and many as an image.
func (m *heatMap) plot(n *panel) {
	const mostSquares = 2500
	cols, rows := m.Dims()
	step := xy(n.area.Size().X/vg.Length(cols), n.area.Size().Y/vg.Length(rows))
	asImage := cols*rows > mostSquares || min(step.X, step.Y) < 4
	heat := plotter.HeatMap{GridXYZ: m, Palette: m, Max: float64(len(m.palette) - 1), Rasterized: asImage}
	// gonum resamples an image on any scale but its own linear one.
	linear := plot.Plot{X: plot.Axis{Scale: plot.LinearScale{}}, Y: plot.Axis{Scale: plot.LinearScale{}}}
	linear.X.Min, linear.X.Max, linear.Y.Min, linear.Y.Max = heat.DataRange()
	c := n.canvas(n.area)
	heat.Plot(c, &linear)
	m.drawHatches(n, step)
	gap := draw.LineStyle{Color: white, Width: 0.6}
	if !asImage {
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

func (m *heatMap) drawHatches(n *panel, step vg.Point) {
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

// minFontSize is the least size that can be read.
const minFontSize = 5

// annotate writes on every block, if the texts fit in type that can be read.
func (m *heatMap) annotate(n *panel, room vg.Point) {
	f := sheet.Font{Size: min(smallFont.Size, room.Y)}
	for _, s := range m.texts {
		f = shrunk(f, s, room.X)
		if f.Size < minFontSize {
			return
		}
	}
	for i, s := range m.texts {
		own := f
		if extra := entry(m.extras, i); extra != "" && shrunk(f, extra, room.X).Size >= minFontSize {
			s, own = extra, shrunk(f, extra, room.X)
		}
		at := n.at(float64(m.cols.first+i%m.cols.blocks), float64(m.rows.first+i/m.cols.blocks))
		n.Text(s, own.Style(textColorOn(m.palette[m.indices[i]].(color.RGBA))), at)
	}
}
