package sheet

import (
	"fmt"
	"math/cmplx"
	"slices"
	"sync"
	"unicode"
	"unicode/utf8"

	"codeberg.org/go-fonts/dejavu/dejavumathtexgyre"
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

	glyphs sync.Map // from a rune to its glyph: gonum measures each label many times
}

func newFace(name string, ttf []byte, css string) *face {
	return &face{name: name, ttf: ttf, css: css, font: sync.OnceValue(func() *sfnt.Font {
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
	// For variables, and for Greek: a sans-serif ν cannot be told from a v.
	italic  = newFace("italic", liberationserifitalic.TTF, ` font-family="Liberation Serif,Times New Roman,serif" font-style="italic"`)
	symbols = newFace("symbols", dejavusans.TTF, ` font-family="DejaVu Sans,sans-serif"`)
	// For \mathcal and the like. Few viewers have it, and the PDF writer cannot reach
	// its letters, so they are drawn as shapes.
	alphabets = newFace("alphabets", dejavumathtexgyre.TTF, "")
)

const italicScale = 1.18 // matches the height of its small letters to that of the others

// em is the size at which glyphs are loaded.
const em = fixed.Int26_6(2048)

// A glyph has its measures in ems. Its index is 0 if the face cannot show it.
type glyph struct {
	index                 sfnt.GlyphIndex
	advance, above, below vg.Length
}

func (f *face) glyph(r rune) (g glyph) {
	if known, ok := f.glyphs.Load(r); ok {
		return known.(glyph)
	}
	if !unicode.IsGraphic(r) || r > 0xFFFF && f != alphabets { // the PDF writer knows only the basic plane
		return g
	}
	g.index, _ = f.font().GlyphIndex(nil, r)                                     // 0 on an error
	ink, advance, _ := f.font().GlyphBounds(nil, g.index, em, xfont.HintingNone) // likewise
	const scale = 1 / vg.Length(em)
	g.advance = scale * vg.Length(advance)
	g.above = -scale * vg.Length(ink.Min.Y)
	g.below = scale * vg.Length(ink.Max.Y)
	f.glyphs.Store(r, g)
	return g
}

// A run is a stretch of a line in one face and size.
type run struct {
	*face
	text          string
	size, x, rise vg.Length
	flows         bool // whether it just follows the run before, as it does outside a formula
	standsFor     rune // the character without a glyph that the text names, or 0
}

var (
	superscripts = []rune("⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
	subscripts   = []rune("₀₁₂₃₄₅₆₇₈₉₋")
	scripted     = []rune("0123456789−")
)

// typeset chooses a face for each character of a line, and lays out its formulas. A
// character that no face has is shown by its number, as in [U+4E2D].
func (f Font) typeset(line string) (b box) {
	base := regular
	if f.Bold {
		base = bold
	}
	for line != "" {
		unit, rest := cutUnit(line)
		if formula, _, ok := f.formula(unit); ok {
			b.append(formula)
			line = rest
			continue
		}
		r, n := utf8.DecodeRuneInString(line)
		line = line[n:]
		glyph := run{face: base, text: string(r), size: f.Size, flows: true}
		sup := slices.Index(superscripts, r)
		sub := slices.Index(subscripts, r)
		switch {
		case sup >= 0:
			glyph.text = string(scripted[sup])
			glyph.size = 0.72 * f.Size
			glyph.rise = 0.36 * f.Size
		case sub >= 0:
			glyph.text = string(scripted[sub])
			glyph.size = 0.72 * f.Size
			glyph.rise = -0.15 * f.Size
		case 'α' <= r && r <= 'ω':
			glyph.face, glyph.size = italic, italicScale*f.Size
		case r != '∞' && !unicode.Is(arrows, r) && base.glyph(r).index != 0: // the base face serves
		case symbols.glyph(r).index != 0:
			glyph.face = symbols
		default:
			glyph.text = fmt.Sprintf("[U+%04X]", r)
			glyph.size = 0.8 * f.Size
			glyph.standsFor = r
		}
		b.add(glyph)
	}
	return b
}

// Liberation's arrows, like its ∞, are too slight to read in a label.
var arrows = &unicode.RangeTable{R16: []unicode.Range16{{Lo: '←', Hi: '↕', Stride: 1}}}

// measure returns the run's width, and how far its ink reaches from its baseline.
func (r run) measure() (width, above, below vg.Length) {
	for _, c := range r.text {
		g := r.glyph(c)
		width += r.size * g.advance
		above = max(above, r.size*g.above)
		below = max(below, r.size*g.below)
	}
	return width, above, below
}

// typeset returns the label's box, with coordinates from its anchor.
func (l label) typeset() box {
	b := l.font.typeset(l.text)
	shift := vg.Length(l.anchor) * b.width
	for i := range b.runs {
		b.runs[i].x -= shift
	}
	b.shapes = shifted(b.shapes, vg.Point{X: -shift})
	return b
}

// filled places a path, given in the coordinates of the label's box, on the sheet as a shape.
func (l label) filled(path vg.Path) shape {
	p := pen{origin: complex(float64(l.at.X), float64(l.at.Y)), unit: cmplx.Rect(1, l.angle)}
	return shape{path: p.place(path), color: l.color}
}

// outline returns the label as a shape.
func (l label) outline() shape {
	b := l.typeset()
	path := b.shapes
	for _, r := range b.runs {
		path = r.appendOutline(path)
	}
	return l.filled(path)
}

// appendOutline adds the outlines of the run's glyphs to a path.
func (r run) appendOutline(path vg.Path) vg.Path {
	var buf sfnt.Buffer
	x := r.x
	point := func(p fixed.Point26_6) vg.Point {
		return vg.Point{X: x + r.size*vg.Length(p.X)/vg.Length(em), Y: r.rise - r.size*vg.Length(p.Y)/vg.Length(em)}
	}
	for _, c := range r.text {
		segments, _ := r.font().LoadGlyph(&buf, r.glyph(c).index, em, nil) // none on an error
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
		x += r.size * r.glyph(c).advance
	}
	return path
}
