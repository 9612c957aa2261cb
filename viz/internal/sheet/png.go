package sheet

import (
	"bytes"
	"context"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"slices"

	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"

	"hypergame/games/job"
)

// Pixel is the side of a pixel of a PNG, which is half a CSS pixel.
const Pixel = vg.Inch / dpi

const dpi = 192

func pixels(l vg.Length) int { return int(math.Round(float64(l / Pixel))) }

// PNG returns the sheet as an image of at most 256 colours.
func (s *Sheet) PNG(ctx context.Context) ([]byte, error) {
	if err := job.Reserve(ctx, pixels(s.W)*pixels(s.H), 9); err != nil {
		return nil, err
	}
	c := vgimg.NewWith(vgimg.UseWH(s.W, s.H), vgimg.UseDPI(dpi))
	for _, m := range s.marks {
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		switch m := m.(type) {
		case shape:
			m.paint(c)
		case label:
			m.outline().paint(c)
		case raster:
			to := image.Rect(pixels(m.Min.X), pixels(s.H-m.Max.Y), pixels(m.Max.X), pixels(s.H-m.Min.Y))
			xdraw.NearestNeighbor.Scale(c.Image(), to, m.image, m.image.Bounds(), xdraw.Src, nil)
		}
	}
	return encodePNG(ctx, c.Image().(*image.RGBA))
}

func (m shape) paint(c vg.Canvas) {
	c.SetColor(m.color)
	if m.width == 0 {
		c.Fill(m.path)
		return
	}
	c.SetLineWidth(m.width)
	c.SetLineDash(m.dash, 0)
	// The rasteriser is quadratic in how often a path crosses a row, so a solid line
	// goes in short pieces. They overlap, to keep their joins.
	const piece = 48
	path, divisible := m.path, len(m.dash) == 0 && !slices.ContainsFunc(m.path, closes)
	for ; divisible && len(path) > piece; path = path[piece-2:] {
		c.Stroke(restarted(path[:piece]))
	}
	c.Stroke(restarted(path))
}

func closes(c vg.PathComp) bool { return c.Type == vg.CloseComp }

// restarted returns a part of a path as a path of its own.
func restarted(part vg.Path) vg.Path {
	return slices.Concat(vg.Path{{Type: vg.MoveComp, Pos: part[0].Pos}}, part[1:])
}

// enlarged repeats the raster's pixels, since many viewers blur a small image.
func (m raster) enlarged() *image.RGBA {
	size := m.image.Bounds().Size()
	img := image.NewRGBA(image.Rect(0, 0, size.X*max(1, pixels(m.Size().X)/size.X), size.Y*max(1, pixels(m.Size().Y)/size.Y)))
	xdraw.NearestNeighbor.Scale(img, img.Rect, m.image, m.image.Bounds(), xdraw.Src, nil)
	return img
}

func encodePNG(ctx context.Context, img *image.RGBA) ([]byte, error) {
	reduced, err := quantize(ctx, img)
	if err != nil {
		return nil, err
	}
	var b bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	err = encoder.Encode(interruptible{ctx, &b}, reduced)
	return b.Bytes(), err
}

type interruptible struct {
	ctx context.Context
	w   io.Writer
}

func (w interruptible) Write(p []byte) (int, error) {
	if w.ctx.Err() != nil {
		return 0, context.Cause(w.ctx)
	}
	return w.w.Write(p)
}

// A tone is a colour of an image, and its nearest in the palette so far.
type tone struct {
	color           color.RGBA
	count           int
	solid           bool // whether it covers an area, and is no mere edge
	nearest, offset int  // an index, and a squared distance
}

// quantize reduces an image to a palette, which makes its PNG about three times
// smaller. Colours that cover an area stay exact; those at edges may shift.
func quantize(ctx context.Context, img *image.RGBA) (*image.Paletted, error) {
	var tones []tone
	index := map[color.RGBA]int{}
	err := stretches(ctx, img, func(c color.RGBA, from, to int) {
		i, ok := index[c]
		if !ok {
			i, index[c] = len(tones), len(tones)
			tones = append(tones, tone{color: c, offset: 1 << 20})
		}
		tones[i].count += to - from
		if w := img.Rect.Dx(); to-from >= 3 && img.RGBAAt(from%w, from/w+1) == c && img.RGBAAt(from%w+1, from/w+2) == c {
			tones[i].solid = true
		}
	})
	if err != nil {
		return nil, err
	}
	out := image.NewPaletted(img.Rect, choosePalette(tones))
	return out, stretches(ctx, img, func(c color.RGBA, from, to int) {
		nearest := uint8(tones[index[c]].nearest)
		for i := from; i < to; i++ {
			out.Pix[i] = nearest
		}
	})
}

// stretches visits each run of equal pixels within a row.
func stretches(ctx context.Context, img *image.RGBA, visit func(c color.RGBA, from, to int)) error {
	w := img.Rect.Dx()
	for y := range img.Rect.Dy() {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		row := img.Pix[y*img.Stride:]
		for x := 0; x < w; {
			pixel, from := [4]byte(row[4*x:]), x
			for x < w && [4]byte(row[4*x:]) == pixel {
				x++
			}
			visit(img.RGBAAt(from, y), y*w+from, y*w+x)
		}
	}
	return nil
}

// choosePalette keeps adding the tone that is served worst, until none would be
// missed.
func choosePalette(tones []tone) (palette color.Palette) {
	const unnoticed = 3 * 12 * 12 // a squared distance, at an edge
	for len(palette) < 256 {
		worst, harm := -1, 0
		for i, t := range tones {
			if h := t.offset * t.count; h > harm && (t.offset > unnoticed || t.solid) {
				worst, harm = i, h
			}
		}
		if worst < 0 {
			break
		}
		c := tones[worst].color
		for i := range tones {
			t := &tones[i]
			r, g, b := int(t.color.R)-int(c.R), int(t.color.G)-int(c.G), int(t.color.B)-int(c.B)
			if d := r*r + g*g + b*b; d < t.offset {
				t.nearest, t.offset = len(palette), d
			}
		}
		palette = append(palette, c)
	}
	return palette
}
