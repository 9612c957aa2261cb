package sheet

import (
	"bytes"
	"context"
	"encoding/binary"
	"hash/crc32"
	"image"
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
	chunk := []byte("pHYs")
	chunk = order.AppendUint32(chunk, perMetre) // across
	chunk = order.AppendUint32(chunk, perMetre) // down
	chunk = append(chunk, 1)                    // the unit is the metre
	length := order.AppendUint32(nil, uint32(len(chunk)-len("pHYs")))
	checksum := order.AppendUint32(nil, crc32.ChecksumIEEE(chunk))
	return slices.Concat(data[:header], length, chunk, checksum, data[header:])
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
	divisible := len(m.dash) == 0 && !slices.ContainsFunc(m.path, closes)
	path := m.path
	for divisible && len(path) > piece {
		c.Stroke(restarted(path[:piece]))
		path = path[piece-2:]
	}
	c.Stroke(restarted(path))
}

func closes(c vg.PathComp) bool { return c.Type == vg.CloseComp }

// restarted returns a part of a path as a path of its own.
func restarted(part vg.Path) vg.Path {
	return slices.Concat(vg.Path{{Type: vg.MoveComp, Pos: part[0].Pos}}, part[1:])
}

func encodePNG(ctx context.Context, img *image.Paletted) ([]byte, error) {
	var b bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	err := encoder.Encode(interruptible{ctx, &b}, img)
	return b.Bytes(), err
}

// An interruptible is a writer that fails once its context is cancelled.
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
