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

// Height returns the height of the lines of a text, which is 0 for none.
func (f Font) Height(s string) vg.Length {
	if s == "" {
		return 0
	}
	return f.Leading() * vg.Length(1+strings.Count(s, "\n"))
}

// Width returns the width of the longest line of a text.
func (f Font) Width(s string) (widest vg.Length) {
	for line := range strings.SplitSeq(s, "\n") {
		var w vg.Length
		for _, r := range f.runs(line) {
			w += r.width()
		}
		widest = max(widest, w)
	}
	return widest
}

// Wrap breaks a text into lines of the given width, after a space or a
// separator where it can. What passes the given number of lines gives way to an
// ellipsis, and is never read.
func (f Font) Wrap(s string, width vg.Length, lines int) string {
	var out []string
	for s != "" {
		end := f.fit(s, width)
		switch {
		case end == len(s):
			out, s = append(out, s), ""
		case len(out) == lines-1:
			out, s = append(out, s[:f.fit(s, width-f.Width("…"))]+"…"), ""
		case s[end] == '\n' || s[end] == ' ':
			out, s = append(out, s[:end]), s[end+1:]
		default:
			// A space is worth a shorter line than another separator is.
			if i := strings.LastIndexByte(s[:end], ' '); i > end/3 {
				end = i + 1
			} else if i := strings.LastIndexAny(s[:end], ",;|/_-"); i > end/3 {
				end = i + 1
			}
			out, s = append(out, strings.TrimRight(s[:end], " ")), s[end:]
		}
	}
	return strings.Join(out, "\n")
}

// fit returns how many bytes of the first line of s fit in the width. That is at
// least one character, unless the line is empty.
func (f Font) fit(s string, width vg.Length) int {
	const longest = 2000 // bounds a line of accents, which have no width
	for i, r := range s {
		width -= f.Width(string(r))
		if r == '\n' || i > longest || i > 0 && width < 0 {
			return i
		}
	}
	return len(s)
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
	return fontOf(f).Width(line), fontOf(f).Leading(), 0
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
	y := f.Height(lines)*vg.Length(1+style.YAlign) + 0.25*f.Size // centres a digit in its line
	for line := range strings.SplitSeq(lines, "\n") {
		y -= f.Leading()
		s.write(line, f, vg.Point{Y: y}, -float64(style.XAlign))
	}
}
