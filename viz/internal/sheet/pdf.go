package sheet

import (
	"bytes"
	"context"
	"math"
	"slices"
	"strconv"
	"time"

	"codeberg.org/go-pdf/fpdf"
	"gonum.org/v1/plot/vg"
)

// PDF returns the sheet as a page, with the glyphs that it uses embedded.
func (s *Sheet) PDF(ctx context.Context) ([]byte, error) {
	page := &fpdf.InitType{UnitStr: "pt", Size: fpdf.SizeType{Wd: s.W.Points(), Ht: s.H.Points()}}
	doc := pdf{Fpdf: fpdf.NewCustom(page), height: s.H, embedded: map[*face]bool{}}
	// The same sheet always gives the same bytes.
	doc.SetCatalogSort(true)
	doc.SetCreationDate(time.Unix(0, 0).UTC())
	doc.SetModificationDate(time.Unix(0, 0).UTC())
	doc.AddPage()
	doc.SetLineJoinStyle("round")
	for i, m := range s.marks {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		switch m := m.(type) {
		case shape:
			doc.shape(m)
		case label:
			doc.label(m)
		case raster:
			data, err := m.png(ctx)
			if err != nil {
				return nil, err
			}
			name := strconv.Itoa(i)
			format := fpdf.ImageOptions{ImageType: "png"}
			doc.RegisterImageOptionsReader(name, format, bytes.NewReader(data))
			doc.ImageOptions(name, m.Min.X.Points(), (s.H - m.Max.Y).Points(), m.Size().X.Points(), m.Size().Y.Points(), false, format, 0, "")
		}
	}
	var b bytes.Buffer
	err := doc.Output(&b)
	return b.Bytes(), err
}

type pdf struct {
	*fpdf.Fpdf
	height   vg.Length
	embedded map[*face]bool
}

// xy converts to fpdf's coordinates, in which y grows downwards.
func (doc pdf) xy(p vg.Point) (x, y float64) { return p.X.Points(), (doc.height - p.Y).Points() }

func (doc pdf) shape(m shape) {
	style := "F"
	if m.width == 0 {
		doc.SetFillColor(int(m.color.R), int(m.color.G), int(m.color.B))
	} else {
		style = "D"
		doc.SetDrawColor(int(m.color.R), int(m.color.G), int(m.color.B))
		doc.SetLineWidth(m.width.Points())
		doc.RawWriteStr("[" + m.pattern(" ") + "] 0 d")
	}
	for _, c := range m.path {
		x, y := doc.xy(c.Pos)
		switch c.Type {
		case vg.MoveComp:
			doc.MoveTo(x, y)
		case vg.LineComp:
			doc.LineTo(x, y)
		case vg.CurveComp:
			x1, y1 := doc.xy(c.Control[0])
			x2, y2 := doc.xy(c.Control[1])
			doc.CurveBezierCubicTo(x1, y1, x2, y2, x, y)
		case vg.CloseComp:
			doc.ClosePath()
		}
	}
	doc.DrawPath(style)
}

func (doc pdf) label(m label) {
	doc.SetFillColor(int(m.color.R), int(m.color.G), int(m.color.B))
	doc.SetTextColor(int(m.color.R), int(m.color.G), int(m.color.B))
	x, y := doc.xy(m.at)
	b := m.typeset()
	for _, r := range b.runs {
		if !doc.embedded[r.face] {
			doc.embedded[r.face] = true
			doc.AddUTF8FontFromBytes(r.name, "", slices.Clone(r.ttf)) // fpdf writes to the bytes
		}
		doc.SetFont(r.name, "", r.size.Points())
		doc.TransformBegin()
		doc.TransformRotate(m.angle*180/math.Pi, x, y)
		doc.Text(x+r.x.Points(), y-r.rise.Points(), r.text)
		doc.TransformEnd()
	}
	if b.shapes != nil {
		doc.shape(m.filled(b.shapes))
	}
}
