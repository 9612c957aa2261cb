package sheet

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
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

// DPI is the resolution for a screen, with two pixels to a CSS pixel.
const DPI = 192

// Pixel is the side of a pixel at that resolution.
const Pixel = vg.Inch / DPI

// Pixels returns the size of the sheet's PNG. For a screen that is even, so that it
// is shown without blurring.
func (s *Sheet) Pixels(dpi int) (w, h int) {
	if dpi == DPI {
		return 2 * dots(s.W, DPI/2), 2 * dots(s.H, DPI/2)
	}
	return dots(s.W, dpi), dots(s.H, dpi)
}

func dots(l vg.Length, dpi int) int { return int(math.Round(l.Dots(float64(dpi)))) }

// PNG returns the sheet as an image of at most 256 colours, which records its
// resolution.
func (s *Sheet) PNG(ctx context.Context, dpi int) ([]byte, error) {
	w, h := s.Pixels(dpi)
	if err := job.Reserve(ctx, w*h, 9); err != nil {
		return nil, err
	}
	dot := vg.Inch / vg.Length(dpi)
	c := vgimg.NewWith(vgimg.UseWH(vg.Length(w)*dot, vg.Length(h)*dot), vgimg.UseDPI(dpi))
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
			to := image.Rect(dots(m.Min.X, dpi), h-dots(m.Max.Y, dpi), dots(m.Max.X, dpi), h-dots(m.Min.Y, dpi))
			xdraw.NearestNeighbor.Scale(c.Image(), to, m.image, m.image.Bounds(), xdraw.Over, nil)
		}
	}
	img, err := quantize(ctx, c.Image().(*image.RGBA))
	if err != nil {
		return nil, err
	}
	data, err := encodePNG(ctx, img)
	if err != nil {
		return nil, err
	}
	return withResolution(data, dpi), nil
}

// withResolution adds the chunk pHYs, which image/png does not write, after a PNG's header.
func withResolution(data []byte, dpi int) []byte {
	const header = 8 + 25 // the signature, and the chunk IHDR
	perMetre := uint32(math.Round(float64(dpi) / 0.0254))
	order := binary.BigEndian
	chunk := append(order.AppendUint32(order.AppendUint32([]byte("pHYs"), perMetre), perMetre), 1)
	return slices.Concat(data[:header], order.AppendUint32(nil, 9), order.AppendUint32(chunk, crc32.ChecksumIEEE(chunk)), data[header:])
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

// stencil returns the raster's image if that is transparent in places, and else nil.
func (m raster) stencil() *image.Paletted {
	if img, ok := m.image.(*image.Paletted); ok && img.Palette[0] == color.Transparent {
		return img
	}
	return nil
}

// paletted returns the image to embed. Its pixels are repeated, since many viewers
// blur a small one.
func (m raster) paletted(ctx context.Context) (*image.Paletted, error) {
	if img := m.stencil(); img != nil {
		return img, nil
	}
	size := m.image.Bounds().Size()
	img := image.NewRGBA(image.Rect(0, 0, size.X*max(1, dots(m.Size().X, DPI)/size.X), size.Y*max(1, dots(m.Size().Y, DPI)/size.Y)))
	xdraw.NearestNeighbor.Scale(img, img.Rect, m.image, m.image.Bounds(), xdraw.Src, nil)
	return quantize(ctx, img)
}

func (m raster) png(ctx context.Context) ([]byte, error) {
	img, err := m.paletted(ctx)
	if err != nil {
		return nil, err
	}
	return encodePNG(ctx, img)
}

func encodePNG(ctx context.Context, img *image.Paletted) ([]byte, error) {
	var b bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	err := encoder.Encode(interruptible{ctx, &b}, img)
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
			r := int(t.color.R) - int(c.R)
			g := int(t.color.G) - int(c.G)
			b := int(t.color.B) - int(c.B)
			if d := r*r + g*g + b*b; d < t.offset {
				t.nearest = len(palette)
				t.offset = d
			}
		}
		palette = append(palette, c)
	}
	return palette
}
