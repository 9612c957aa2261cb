package sheet

import (
	"context"
	"image"
	"image/color"
)

// A tone is a colour that occurs in an image.
type tone struct {
	color    color.RGBA
	count    int  // of its pixels
	solid    bool // whether it fills an area, and does not only smooth an edge
	nearest  int  // the index of the nearest colour in the palette so far
	distance int  // the squared distance to that colour
}

// quantize reduces an image to a palette, which makes its PNG about three times
// smaller. Colours that cover an area stay exact; those at edges may shift.
func quantize(ctx context.Context, img *image.RGBA) (*image.Paletted, error) {
	var tones []tone
	index := map[color.RGBA]int{}
	err := eachRun(ctx, img, func(c color.RGBA, from, to int) {
		i, ok := index[c]
		if !ok {
			i = len(tones)
			index[c] = i
			tones = append(tones, tone{color: c, distance: 1 << 20})
		}
		tones[i].count += to - from
		x, y := from%img.Rect.Dx(), from/img.Rect.Dx()
		if to-from >= 3 && img.RGBAAt(x, y+1) == c && img.RGBAAt(x+1, y+2) == c { // it reaches three pixels each way
			tones[i].solid = true
		}
	})
	if err != nil {
		return nil, err
	}
	out := image.NewPaletted(img.Rect, choosePalette(tones))
	return out, eachRun(ctx, img, func(c color.RGBA, from, to int) {
		nearest := uint8(tones[index[c]].nearest)
		for i := from; i < to; i++ {
			out.Pix[i] = nearest
		}
	})
}

// eachRun visits each run of equal pixels within a row. Pixels are numbered row by row.
func eachRun(ctx context.Context, img *image.RGBA, visit func(c color.RGBA, from, to int)) error {
	w := img.Rect.Dx()
	for y := range img.Rect.Dy() {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		row := img.Pix[y*img.Stride:]
		for x := 0; x < w; {
			pixel := [4]byte(row[4*x:])
			from := x
			for x < w && [4]byte(row[4*x:]) == pixel {
				x++
			}
			visit(img.RGBAAt(from, y), y*w+from, y*w+x)
		}
	}
	return nil
}

// choosePalette greedily adds the tone with the greatest total error, until the palette is full
// or every solid tone is exact and every other close. It costs O(256 × tones).
func choosePalette(tones []tone) (palette color.Palette) {
	const unnoticed = 3 * 12 * 12 // a squared distance, at an edge
	for len(palette) < 256 {
		worst, harm := -1, 0
		for i, t := range tones {
			if h := t.distance * t.count; h > harm && (t.distance > unnoticed || t.solid) {
				worst, harm = i, h
			}
		}
		if worst < 0 {
			break
		}
		c := tones[worst].color
		for i := range tones {
			t := &tones[i]
			r := int(t.color.R) - int(c.R)
			g := int(t.color.G) - int(c.G)
			b := int(t.color.B) - int(c.B)
			if d := r*r + g*g + b*b; d < t.distance {
				t.nearest = len(palette)
				t.distance = d
			}
		}
		palette = append(palette, c)
	}
	return palette
}
