package sheet

import (
	"fmt"
	"math/cmplx"
	"slices"
	"sync"
	"unicode"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/liberation/liberationsansbold"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	"codeberg.org/go-fonts/liberation/liberationserifitalic"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"
)

// A face is an embedded font, parsed at its first use.
type face struct {
	name string
	ttf  []byte
	css  string // the attributes that select it in SVG
	font func() *sfnt.Font
}

func newFace(name string, ttf []byte, css string) *face {
	return &face{name, ttf, css, sync.OnceValue(func() *sfnt.Font {
		f, err := sfnt.Parse(ttf)
		if err != nil {
			panic(err) // the fonts are part of the program
		}
		return f
	})}
}

var (
	regular = newFace("regular", liberationsansregular.TTF, "")
	bold    = newFace("bold", liberationsansbold.TTF, ` font-weight="bold"`)
	// A sans-serif ν cannot be told from a v.
	greek   = newFace("greek", liberationserifitalic.TTF, ` font-family="Liberation Serif,Times New Roman,serif" font-style="italic"`)
	symbols = newFace("symbols", dejavusans.TTF, ` font-family="DejaVu Sans,sans-serif"`)
)

// em is the size at which glyphs are loaded.
const em = fixed.Int26_6(2048)

// glyph returns 0 if the face cannot show r. The PDF writer knows only the
// basic plane.
func (f *face) glyph(buf *sfnt.Buffer, r rune) sfnt.GlyphIndex {
	if !unicode.IsGraphic(r) || r > 0xFFFF {
		return 0
	}
	g, _ := f.font().GlyphIndex(buf, r) // 0 on an error
	return g
}

// A run is a stretch of a line in one face and size.
type run struct {
	*face
	text       string
	size, rise vg.Length
	standsFor  rune // the character without a glyph that the text names, or 0
}

var (
	superscripts = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
	subscripts   = []rune("₀₁₂₃₄₅₆₇₈₉₋")
	scripted     = []rune("0123456789−")
)

// runs chooses a face for each character. One that no face has is shown by its
// number, as in [U+4E2D].
func (f Font) runs(line string) []run {
	base := regular
	if f.Bold {
		base = bold
	}
	var buf sfnt.Buffer
	var runs []run
	for _, r := range line {
		next := run{face: base, text: string(r), size: f.Size}
		sup, sub := slices.Index(superscripts, r), slices.Index(subscripts, r)
		switch {
		case sup >= 0:
			next.text, next.size, next.rise = string(scripted[sup]), 0.72*f.Size, 0.36*f.Size
		case sub >= 0:
			next.text, next.size, next.rise = string(scripted[sub]), 0.72*f.Size, -0.15*f.Size
		case 'α' <= r && r <= 'ω':
			next.face, next.size = greek, 1.18*f.Size
		case r != '∞' && !unicode.Is(arrows, r) && base.glyph(&buf, r) != 0:
		case symbols.glyph(&buf, r) != 0:
			next.face = symbols
		default:
			next.text, next.size, next.standsFor = fmt.Sprintf("[U+%04X]", r), 0.8*f.Size, r
		}
		if n := len(runs) - 1; n >= 0 && runs[n].face == next.face && runs[n].size == next.size &&
			runs[n].rise == next.rise && next.standsFor == 0 {
			runs[n].text += next.text
		} else {
			runs = append(runs, next)
		}
	}
	return runs
}

// Liberation's arrows, like its ∞, are too slight to read in a label.
var arrows = &unicode.RangeTable{R16: []unicode.Range16{{Lo: '←', Hi: '↕', Stride: 1}}}

func (r run) advance(buf *sfnt.Buffer, c rune) vg.Length {
	a, _ := r.font().GlyphAdvance(buf, r.glyph(buf, c), em, xfont.HintingNone) // 0 on an error
	return r.size * vg.Length(a) / vg.Length(em)
}

func (r run) width() (w vg.Length) {
	var buf sfnt.Buffer
	for _, c := range r.text {
		w += r.advance(&buf, c)
	}
	return w
}

// outline returns the label as a shape.
func (l label) outline() shape {
	var buf sfnt.Buffer
	var path vg.Path
	x := -vg.Length(l.anchor) * l.font.Width(l.text)
	for _, r := range l.font.runs(l.text) {
		for _, c := range r.text {
			point := func(p fixed.Point26_6) vg.Point {
				return vg.Point{X: x + r.size*vg.Length(p.X)/vg.Length(em), Y: r.rise - r.size*vg.Length(p.Y)/vg.Length(em)}
			}
			segments, _ := r.font().LoadGlyph(&buf, r.glyph(&buf, c), em, nil) // none on an error
			for _, s := range segments {
				switch s.Op {
				case sfnt.SegmentOpMoveTo:
					path.Move(point(s.Args[0]))
				case sfnt.SegmentOpLineTo:
					path.Line(point(s.Args[0]))
				case sfnt.SegmentOpQuadTo:
					path.QuadTo(point(s.Args[0]), point(s.Args[1]))
				case sfnt.SegmentOpCubeTo:
					path.CubeTo(point(s.Args[0]), point(s.Args[1]), point(s.Args[2]))
				}
			}
			x += r.advance(&buf, c)
		}
	}
	p := pen{origin: complex(float64(l.at.X), float64(l.at.Y)), unit: cmplx.Rect(1, l.angle)}
	return shape{path: p.place(path), color: l.color}
}
