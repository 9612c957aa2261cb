package sheet

import (
	"bytes"
	"compress/zlib"
	"context"
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"
)

// \hgfit sets text in the document's font, at a scale, and narrows it if it is
// wider than the room that the figure left for it.
const texHead = `%% To \input in a LaTeX document. It needs \usepackage{pgf} (or tikz) and nothing else.
%% Dense data is held as a PDF image, which needs pdflatex or lualatex.
\begingroup%%
\def\hgfit#1#2#3{\sbox0{\scalebox{#1}{\normalfont\fontsize{10}{12}\selectfont#3}}%%
\ifdim\wd0>#2\relax\resizebox{#2}{\height}{\usebox0}\else\usebox0\fi}%%
\let\hgM\pgfpathqmoveto\let\hgL\pgfpathqlineto\let\hgC\pgfpathqcurveto%%
\def\hgcolor#1{\definecolor{hg}{HTML}{#1}\pgfsetcolor{hg}}%%
\begin{pgfpicture}
\pgfpathrectangle{\pgfpointorigin}{\pgfqpoint%s}\pgfusepath{use as bounding box}
\pgfsetroundjoin
`

// TeX returns the sheet as a PGF picture in one file.
func (s *Sheet) TeX(ctx context.Context) ([]byte, error) {
	var b bytes.Buffer
	fmt.Fprintf(&b, texHead, texPoint(vg.Point{X: s.W, Y: s.H}))
	for _, m := range s.marks {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		switch m := m.(type) {
		case shape:
			m.tex(&b)
		case label:
			m.tex(&b)
		case raster:
			if err := m.tex(ctx, &b); err != nil {
				return nil, err
			}
		}
	}
	b.WriteString("\\end{pgfpicture}%\n\\endgroup%\n")
	return b.Bytes(), nil
}

func texPoint(p vg.Point) string { return "{" + decimal(p.X) + "bp}{" + decimal(p.Y) + "bp}" }

func (m shape) tex(b *bytes.Buffer) {
	fmt.Fprintf(b, `\hgcolor{%s}`, hex(m.color))
	use := `\pgfusepathqfill`
	if m.width > 0 {
		use = `\pgfusepathqstroke`
		dash := ""
		if len(m.dash) > 0 {
			dash = "{" + m.pattern("bp}{") + "bp}"
		}
		fmt.Fprintf(b, `\pgfsetlinewidth{%sbp}\pgfsetdash{%s}{0bp}`, decimal(m.width), dash)
	}
	for _, c := range m.path {
		switch c.Type {
		case vg.MoveComp:
			b.WriteString("\n\\hgM" + texPoint(c.Pos))
		case vg.LineComp:
			b.WriteString("\n\\hgL" + texPoint(c.Pos))
		case vg.CurveComp:
			b.WriteString("\n\\hgC" + texPoint(c.Control[0]) + texPoint(c.Control[1]) + texPoint(c.Pos))
		case vg.CloseComp:
			b.WriteString(`\pgfpathclose`)
		}
	}
	b.WriteString(use + "\n")
}

// tex sets the label in the document's font if the document has all its characters
// and commands, and else draws its outline.
func (m label) tex(b *bytes.Buffer) {
	line := texSource(m.text)
	switch {
	case line.unprintable:
		m.outline().tex(b)
	case line.needs == nil:
		m.texText(b, line.source)
	default:
		b.WriteString(`\ifnum0`) // followed by a 1 for each command that is missing
		for _, command := range line.needs {
			fmt.Fprintf(b, `\ifdefined%s\else1\fi`, command)
		}
		b.WriteString("=0\n")
		m.texText(b, line.source)
		b.WriteString("\\else\n")
		m.outline().tex(b)
		b.WriteString("\\fi\n")
	}
}

func (m label) texText(b *bytes.Buffer, source string) {
	if m.font.Bold {
		source = `\bfseries\boldmath ` + source
	}
	fmt.Fprintf(b, "\\pgftext[base,%sat=\\pgfqpoint%s,rotate=%s]{\\color[HTML]{%s}\\hgfit{%s}{%sbp}{%s}}\n",
		[...]string{"left,", "", "right,"}[int(2*m.anchor)], texPoint(m.at), decimal(m.angle*180/math.Pi),
		hex(m.color), decimal(m.font.Size/10), decimal(1.02*m.font.Width(m.text)+3), source)
}

// tex writes inline PDF images, so that the picture needs no second file. Those
// cannot be transparent, so a stencil becomes a mask for each of its colours.
func (m raster) tex(ctx context.Context, b *bytes.Buffer) error {
	img, err := m.paletted(ctx)
	if err != nil {
		return err
	}
	if m.stencil() == nil {
		var colors strings.Builder
		for _, c := range img.Palette {
			colors.WriteString(hex(opaque(c)))
		}
		m.inline(b, img.Rect, fmt.Sprintf("/BPC 8 /CS [/I /RGB %d <%s>]", len(img.Palette)-1, &colors), img.Pix)
		return nil
	}
	stride := (img.Rect.Dx() + 7) / 8
	for k := 1; k < len(img.Palette) && ctx.Err() == nil; k++ {
		bits := make([]byte, stride*img.Rect.Dy())
		for i, index := range img.Pix {
			if int(index) == k {
				x, y := i%img.Stride, i/img.Stride
				bits[y*stride+x/8] |= 0x80 >> (x % 8)
			}
		}
		fmt.Fprintf(b, `\hgcolor{%s}`, hex(opaque(img.Palette[k])))
		m.inline(b, img.Rect, "/IM true /D [1 0]", bits)
	}
	return context.Cause(ctx)
}

// inline writes an inline PDF image: its data is compressed, and then spelled in hexadecimal.
func (m raster) inline(b *bytes.Buffer, bounds image.Rectangle, format string, data []byte) {
	fmt.Fprintf(b, "\\csname pgfsys@invoke\\endcsname{q %s 0 0 %s %s %s cm\nBI /W %d /H %d /F [/AHx /Fl] %s ID\n",
		decimal(m.Size().X), decimal(m.Size().Y), decimal(m.Min.X), decimal(m.Min.Y), bounds.Dx(), bounds.Dy(), format)
	var packed bytes.Buffer
	z := zlib.NewWriter(&packed)
	_, _ = z.Write(data) // a buffer takes all
	z.Close()
	for line := range slices.Chunk(packed.Bytes(), 60) {
		fmt.Fprintf(b, "%X\n", line)
	}
	b.WriteString("> EI Q}\n")
}
