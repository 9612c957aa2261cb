package sheet

import (
	"image/color"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Font is a size and weight of the sheet's typeface.
type Font struct {
	Size vg.Length
	Bold bool
}

func fontOf(f font.Font) Font { return Font{f.Size, f.Weight == xfont.WeightBold} }

// Leading returns the height of a line.
func (f Font) Leading() vg.Length { return 1.2 * f.Size }

// extent returns how far a line reaches above its baseline and below, which
// together is the leading unless a formula needs more.
func (f Font) extent(line string) (above, below vg.Length) {
	above, below = 0.95*f.Size, 0.25*f.Size // centres a digit
	if strings.Contains(line, formulaStart) {
		b := f.typeset(line)
		return max(above, b.above), max(below, b.below)
	}
	return above, below
}

// Height returns the height of the lines of a text, which is 0 for none.
func (f Font) Height(s string) (h vg.Length) {
	if s == "" {
		return 0
	}
	for line := range strings.SplitSeq(s, "\n") {
		above, below := f.extent(line)
		h += above + below
	}
	return h
}

// Width returns the width of the longest line of a text.
func (f Font) Width(s string) (widest vg.Length) {
	for line := range strings.SplitSeq(s, "\n") {
		widest = max(widest, f.typeset(line).width)
	}
	return widest
}

// Wrap breaks a text into lines of the given width, after a space or a
// separator where it can, and never within a formula. What passes the given
// number of lines gives way to an ellipsis, and is never read.
func (f Font) Wrap(s string, width vg.Length, lines int) string {
	var out []string
	for s != "" {
		end, lineBreak := f.fit(s, width)
		switch {
		case end == len(s):
			out = append(out, s)
			s = ""
		case len(out) == lines-1:
			end, _ = f.fit(s, width-f.Width("…"))
			out = append(out, s[:end]+"…")
			s = ""
		case s[end] == '\n' || s[end] == ' ':
			out = append(out, s[:end])
			s = s[end+1:]
		default:
			out = append(out, strings.TrimRight(s[:lineBreak], " "))
			s = s[lineBreak:]
		}
	}
	return strings.Join(out, "\n")
}

// fit returns how many bytes of the first line of s fit in the width, and the best place within
// those to break the line. Both are after at least one character or formula, unless the line is empty.
func (f Font) fit(s string, width vg.Length) (end, lineBreak int) {
	const longest = 2000 // bounds a line of accents, which have no width
	var space, separator int
	for end < len(s) && end <= longest {
		unit, _ := cutUnit(s[end:])
		width -= f.Width(unit)
		if unit == "\n" || end > 0 && width < 0 {
			break
		}
		end += len(unit)
		if unit == " " {
			space = end
		} else if len(unit) == 1 && strings.Contains(",;|/_-", unit) {
			separator = end
		}
	}
	// A space is worth a shorter line than another separator is.
	for _, lineBreak := range []int{space, separator} {
		if lineBreak-1 > end/3 {
			return end, lineBreak
		}
	}
	return end, end
}

// Style returns the font as gonum/plot takes it, centred both ways.
func (f Font) Style(c color.Color) text.Style {
	style := text.Style{
		Color: c, Font: font.Font{Size: f.Size}, Handler: handler{},
		XAlign: text.XCenter, YAlign: text.YCenter,
	}
	if f.Bold {
		style.Font.Weight = xfont.WeightBold
	}
	return style
}

// A handler sets text on a [Sheet]. It reports a line as a box with no descent,
// so that gonum's axes align the whole box.
type handler struct{}

func (handler) Cache() *font.Cache      { return font.DefaultCache }
func (handler) Lines(s string) []string { return strings.Split(s, "\n") }

func (handler) Extents(f font.Font) font.Extents {
	return font.Extents{Ascent: fontOf(f).Leading(), Height: fontOf(f).Leading()}
}

func (handler) Box(line string, f font.Font) (width, height, depth vg.Length) {
	above, below := fontOf(f).extent(line)
	return fontOf(f).Width(line), above + below, 0
}

func (h handler) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	switch c := c.(type) {
	case *draw.Canvas:
		h.Draw(c.Canvas, s, style, at)
	case draw.Canvas:
		h.Draw(c.Canvas, s, style, at)
	case *Sheet:
		c.Text(s, style, at)
	}
}

// Text draws a text, which may have several lines, in a [Font.Style].
func (s *Sheet) Text(lines string, style text.Style, at vg.Point) {
	s.Push()
	defer s.Pop()
	s.SetColor(style.Color)
	s.Translate(at)
	s.Rotate(style.Rotation)
	f := fontOf(style.Font)
	y := f.Height(lines) * vg.Length(1+style.YAlign)
	for line := range strings.SplitSeq(lines, "\n") {
		above, below := f.extent(line)
		s.write(line, f, vg.Point{Y: y - above}, -float64(style.XAlign))
		y -= above + below
	}
}
