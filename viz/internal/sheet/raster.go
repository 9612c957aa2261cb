package sheet

import (
	"context"
	"image"
	"image/color"

	xdraw "golang.org/x/image/draw"
	"gonum.org/v1/plot/vg"
)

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
	repeatX := max(1, dots(m.Size().X, DPI)/size.X)
	repeatY := max(1, dots(m.Size().Y, DPI)/size.Y)
	img := image.NewRGBA(image.Rect(0, 0, size.X*repeatX, size.Y*repeatY))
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

type raster struct {
	vg.Rectangle
	image image.Image
}
