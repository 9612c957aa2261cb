package viz

import (
	"image/color"
	"math"
)

// The hues are those of Okabe and Ito's palette for colour-blind readers.
var (
	blue      = color.RGBA{0x00, 0x72, 0xB2, 255}
	orange    = color.RGBA{0xE6, 0x9F, 0x00, 255}
	vermilion = color.RGBA{0xD5, 0x5E, 0x00, 255}
	green     = color.RGBA{0x00, 0x9E, 0x73, 255}
	purple    = color.RGBA{0xCC, 0x79, 0xA7, 255}
	sky       = color.RGBA{0x56, 0xB4, 0xE9, 255}

	ink   = color.RGBA{0x22, 0x22, 0x22, 255}
	slate = color.RGBA{0x66, 0x66, 0x66, 255}
	mist  = color.RGBA{0xDC, 0xDC, 0xDC, 255}
	faint = color.RGBA{0xEC, 0xEC, 0xEC, 255}
	white = color.RGBA{0xFF, 0xFF, 0xFF, 255}

	parchment = color.RGBA{0xFA, 0xF6, 0xEC, 255} // an empty square of a board
	wood      = color.RGBA{0xC9, 0x8A, 0x2B, 255} // a stick of a heap
)

// outcomeColors are those of the series that are named after an outcome.
var outcomeColors = map[string]color.RGBA{
	"win": Win.color(), "lose": Lose.color(),
	"draw": mix(Draw.color(), ink, 0.35), // a thin line needs more weight than an area
}

// kindFill returns the colour of the i-th kind of cell: those of the series, then
// paler, then darker.
func kindFill(i int) color.RGBA {
	fills := [...]color.RGBA{blue, orange, green, purple, sky, vermilion, slate}
	c := fills[i%len(fills)]
	return [...]color.RGBA{c, mix(c, white, 0.65), mix(c, ink, 0.55)}[i/len(fills)%3]
}

// mix returns the colour a share t of the way from a to b.
func mix(a, b color.RGBA, t float64) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8(math.Round(float64(a)*(1-t) + float64(b)*t)) }
	return color.RGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 255}
}

// grey returns how light a colour is in grey print.
func grey(c color.RGBA) uint8 { return color.GrayModel.Convert(c).(color.Gray).Y }

// textColorOn returns the colour for text on a ground.
func textColorOn(ground color.RGBA) color.RGBA {
	if grey(ground) < 125 {
		return white
	}
	return ink
}

// viridis maps [0, 1] to colours whose lightness rises evenly, through five stops of
// van der Walt and Smith's viridis.
func viridis(t float64) color.RGBA {
	stops := [...]color.RGBA{{68, 1, 84, 255}, {59, 82, 139, 255}, {33, 145, 140, 255}, {94, 201, 98, 255}, {253, 231, 37, 255}}
	t = quantize(t, 96) * float64(len(stops)-1)
	i := min(int(t), len(stops)-2)
	return mix(stops[i], stops[i+1], t-float64(i))
}

// diverging maps [0, 1] to colours that deepen both ways from ½: to blue, which is
// Left's, above it. That end is the darker in grey.
func diverging(t float64) color.RGBA {
	t = 2*quantize(t, 96) - 1
	if t < 0 {
		return mix(faint, mix(orange, vermilion, 0.5), -t)
	}
	return mix(faint, mix(blue, ink, 0.3), t)
}

// opaque returns a colour as it looks on white.
func opaque(c color.Color) color.RGBA {
	r, g, b, a := c.RGBA()
	return color.RGBA{uint8((r + 0xFFFF - a) >> 8), uint8((g + 0xFFFF - a) >> 8), uint8((b + 0xFFFF - a) >> 8), 255}
}

// quantize rounds a share to one of n+1 levels, so that images have few colours.
func quantize(t, n float64) float64 { return math.Round(min(max(t, 0), 1)*n) / n }

// quantizeShare rounds a share of positions to one of 25 levels. Only none gives 0 and only all gives 1,
// so that a few exceptions still show.
func quantizeShare(t float64) float64 {
	if t <= 0 || t >= 1 {
		return quantize(t, 1)
	}
	return min(max(quantize(t, 24), 1.0/24), 23.0/24)
}
