// Package sheet records a drawing once and writes it as SVG, PNG, PDF or TeX.
//
// A [Sheet] is a [vg.Canvas], so gonum/plot draws on it. It keeps a list of marks: opaque
// paths, lines of text and rasters, in points from the lower left corner. Each format has a
// file that writes that list.
//
// Text is kept as the user gave it until a format is chosen, because each format has its own
// way to show a symbol and its own characters to escape. That is also why only PNG goes
// through a back end of gonum's: vgpdf garbles text outside Latin-1, vgtex escapes nothing,
// and vgsvg names no substitute fonts.
//
// To typeset a line is to turn it into a box: runs of glyphs in one face, each with its
// place. glyphs.go does that for plain text, and formula.go for mathematics.
package sheet

import (
	"image"
	"image/color"
	"math"
	"math/cmplx"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// A Sheet is a recorded drawing on a white ground.
type Sheet struct {
	W, H  vg.Length
	marks []mark
	pen
	saved []pen
}

// A pen is the state that [Sheet.Push] saves. Its transformation takes points as complex
// numbers: z is drawn at origin + z·unit, so unit both scales and rotates.
type pen struct {
	color        color.RGBA
	width        vg.Length
	dash         []vg.Length
	origin, unit complex128
	mayCollide   bool
}

// A mark is a shape, a label or a raster.
type mark any

// A shape is a path of lines and cubic curves, filled if its width is 0.
type shape struct {
	path  vg.Path
	color color.RGBA
	width vg.Length
	dash  []vg.Length
}

// A label is one line of text.
type label struct {
	text   string
	font   Font
	color  color.RGBA
	at     vg.Point // on the baseline
	anchor float64  // the share of the line that lies before at: 0, ½ or 1
	angle  float64  // in radians

	mayCollide bool
}

// New returns a blank sheet.
func New(w, h vg.Length) *Sheet {
	return &Sheet{W: w, H: h, pen: pen{color: color.RGBA{A: 255}, width: 1, unit: 1}}
}

// SetLineWidth implements [vg.Canvas].
func (s *Sheet) SetLineWidth(w vg.Length) { s.width = w }

// SetLineDash implements [vg.Canvas]. Patterns always start with a dash.
func (s *Sheet) SetLineDash(pattern []vg.Length, _ vg.Length) { s.dash = pattern }

// SetColor implements [vg.Canvas] for opaque colours.
func (s *Sheet) SetColor(c color.Color) {
	if c == nil {
		c = color.Black
	}
	s.color = opaque(c)
}

func opaque(c color.Color) color.RGBA {
	r, g, b, _ := c.RGBA()
	return color.RGBA{uint8(r >> 8), uint8(g >> 8), uint8(b >> 8), 255}
}

// Rotate implements [vg.Canvas].
func (s *Sheet) Rotate(angle float64) { s.unit *= cmplx.Rect(1, angle) }

// Translate implements [vg.Canvas].
func (s *Sheet) Translate(p vg.Point) { s.origin += s.unit * complex(float64(p.X), float64(p.Y)) }

// Scale implements [vg.Canvas] for scaling that is the same in both directions.
func (s *Sheet) Scale(factor, _ float64) { s.unit *= complex(factor, 0) }

// Push implements [vg.Canvas].
func (s *Sheet) Push() { s.saved = append(s.saved, s.pen) }

// Pop implements [vg.Canvas].
func (s *Sheet) Pop() {
	last := len(s.saved) - 1
	s.pen = s.saved[last]
	s.saved = s.saved[:last]
}

// Stroke implements [vg.Canvas].
func (s *Sheet) Stroke(path vg.Path) {
	if s.width <= 0 || len(path) == 0 {
		return
	}
	var dash []vg.Length
	for _, d := range s.dash {
		dash = append(dash, s.length(d))
	}
	s.marks = append(s.marks, shape{path: s.place(path), color: s.color, width: s.length(s.width), dash: dash})
}

// Fill implements [vg.Canvas].
func (s *Sheet) Fill(path vg.Path) {
	if len(path) > 0 {
		s.marks = append(s.marks, shape{path: s.place(path), color: s.color})
	}
}

// FillString implements [vg.Canvas], in the sheet's own typeface.
func (s *Sheet) FillString(f font.Face, at vg.Point, text string) {
	s.write(text, fontOf(f.Font), at, 0)
}

func (s *Sheet) write(line string, f Font, at vg.Point, anchor float64) {
	if line != "" {
		f.Size = s.length(f.Size)
		s.marks = append(s.marks, label{
			text: line, font: f, color: s.color,
			at: s.point(at), anchor: anchor, angle: cmplx.Phase(s.unit),
			mayCollide: s.mayCollide,
		})
	}
}

// DrawImage implements [vg.Canvas] for upright images, whose pixels stay sharp.
// They must be opaque, or paletted with [color.Transparent] as the first colour.
func (s *Sheet) DrawImage(r vg.Rectangle, img image.Image) {
	s.marks = append(s.marks, raster{vg.Rectangle{Min: s.point(r.Min), Max: s.point(r.Max)}, img})
}

func (p pen) length(l vg.Length) vg.Length { return l * vg.Length(cmplx.Abs(p.unit)) }

func (p pen) point(q vg.Point) vg.Point {
	z := p.origin + p.unit*complex(float64(q.X), float64(q.Y))
	return vg.Point{X: vg.Length(real(z)), Y: vg.Length(imag(z))}
}

// place transforms a path, and turns its arcs and quadratic curves into cubic
// curves, which every format has.
func (p pen) place(path vg.Path) vg.Path {
	out := make(vg.Path, 0, len(path))
	for _, c := range path {
		switch {
		case c.Type == vg.ArcComp:
			out = p.arc(out, c)
		case len(c.Control) == 1: // a quadratic curve, whose degree is raised
			from := out[len(out)-1].Pos
			pull := p.point(c.Control[0]).Scale(2)
			to := p.point(c.Pos)
			out.CubeTo(from.Add(pull).Scale(1.0/3), to.Add(pull).Scale(1.0/3), to)
		case len(c.Control) == 2:
			out.CubeTo(p.point(c.Control[0]), p.point(c.Control[1]), p.point(c.Pos))
		default:
			out = append(out, vg.PathComp{Type: c.Type, Pos: p.point(c.Pos)})
		}
	}
	return out
}

// arc continues a path, which must have begun, with a curve for each quarter turn.
func (p pen) arc(out vg.Path, c vg.PathComp) vg.Path {
	at := func(angle, tangent float64) vg.Point {
		z := cmplx.Rect(float64(c.Radius), angle) * complex(1, tangent)
		return p.point(c.Pos.Add(vg.Point{X: vg.Length(real(z)), Y: vg.Length(imag(z))}))
	}
	if gap := at(c.Start, 0).Sub(out[len(out)-1].Pos); gap.Dot(gap) > 1e-6 {
		out.Line(at(c.Start, 0))
	}
	pieces := math.Ceil(math.Abs(c.Angle) / (math.Pi / 2))
	turn := c.Angle / pieces
	reach := 4.0 / 3 * math.Tan(turn/4) // of the control points along the tangents, in radii
	for i := range int(pieces) {
		from := c.Start + float64(i)*turn
		out.CubeTo(at(from, reach), at(from+turn, -reach), at(from+turn, 0))
	}
	return out
}
