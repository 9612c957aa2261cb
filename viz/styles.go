package viz

import (
	"cmp"
	"image/color"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var (
	// hues are the colours of series, in the order in which lines and points take them.
	hues = [...]color.RGBA{blue, vermilion, green, purple, ink, sky, orange}

	// barColors are the hues in the order in which bars take them. Some are paler, so that
	// the first four differ in grey.
	barColors = []paleHue{{hue: 0}, {hue: 1, white: 0.4}, {hue: 4}, {hue: 2, white: 0.8}, {hue: 3}, {hue: 5}, {hue: 6}}

	// lineColors are the hues in their own order, at full strength.
	lineColors = []paleHue{{hue: 0}, {hue: 1}, {hue: 2}, {hue: 3}, {hue: 4}, {hue: 5}, {hue: 6}}

	dashPatterns = [...][]vg.Length{nil, {5, 2}, {1.4, 1.4}, {6, 1.8, 1.4, 1.8}, {9, 2.5}}
	longDashes   = []int{1, 4, 3} // the indices of the patterns that read as dashed, and not as dotted
	glyphs       = [...]draw.GlyphDrawer{
		draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}, draw.SquareGlyph{}, draw.TriangleGlyph{}, draw.RingGlyph{},
	}
)

// A paleHue is one of the [hues], mixed with some share of white.
type paleHue struct {
	hue   int
	white float64
}

// A hueSet has a bit for each of the [hues].
type hueSet uint8

// huesLike returns the hues that could be mistaken for one of some colours.
func huesLike(colors ...color.RGBA) (set hueSet) {
	const near = 60 // in the cube of red, green and blue: as far as black is from ink
	square := func(a, b uint8) int { return (int(a) - int(b)) * (int(a) - int(b)) }
	for _, c := range colors {
		for i, h := range hues {
			if square(c.R, h.R)+square(c.G, h.G)+square(c.B, h.B) <= near*near {
				set |= 1 << i
			}
		}
	}
	return set
}

// ownColor returns the colour that a series was given, or that its name implies.
func ownColor(given color.Color, name string) (c color.RGBA, ok bool) {
	if given != nil {
		return opaque(given), true
	}
	c, ok = outcomeColors[name]
	return c, ok
}

// reserve keeps a series's own colour, if it has one, from the scene's other series.
func (s *scene) reserve(given color.Color, name string) {
	if c, ok := ownColor(given, name); ok {
		s.reservedHues |= huesLike(c)
	}
}

// styles counts the colours, dashes and markers that the series of a panel have taken, so that
// the next series can differ from them.
type styles struct {
	hueUses [len(hues)]int
	dashes  [len(dashPatterns)]int

	markers, namedRules, barSeries, histograms int
	fills                                      int // bands, sets of bars and filled histograms
}

func newStyles(reserved hueSet) (st styles) {
	for i := range hues {
		st.hueUses[i] = int(reserved >> i & 1)
	}
	return st
}

// next takes the first of the least used hues in an order. At its second use a hue is darker,
// and at its third paler.
func (st *styles) next(order []paleHue) color.RGBA {
	s := slices.MinFunc(order, func(a, b paleHue) int { return cmp.Compare(st.hueUses[a.hue], st.hueUses[b.hue]) })
	c := mix(hues[s.hue], white, s.white)
	shades := [...]color.RGBA{c, mix(c, ink, 0.5), mix(c, white, 0.65)}
	if c == ink {
		shades[1] = slate
	}
	st.hueUses[s.hue]++
	return shades[(st.hueUses[s.hue]-1)%len(shades)]
}

// nextColor returns a colour for a line or for points.
func (st *styles) nextColor() color.RGBA { return st.next(lineColors) }

// color returns a series's own colour, or else the next in an order.
func (st *styles) color(given color.Color, name string, order []paleHue) color.RGBA {
	if c, ok := ownColor(given, name); ok {
		return c
	}
	return st.next(order)
}

// dash returns the first of the least used patterns, among the given ones or all.
func (st *styles) dash(among ...int) []vg.Length {
	if among == nil {
		among = []int{0, 1, 2, 3, 4}
	}
	i := slices.MinFunc(among, func(i, j int) int { return cmp.Compare(st.dashes[i], st.dashes[j]) })
	st.dashes[i]++
	return dashPatterns[i]
}

// glyph takes the next marker.
func (st *styles) glyph() draw.GlyphDrawer {
	st.markers++
	return glyphs[(st.markers-1)%len(glyphs)]
}
