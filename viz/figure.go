// Package viz draws figures of games from plain data, on gonum/plot.
//
// Each constructor checks its data, reduces it to what the pixels can show, and
// returns an immutable [Figure] that can be written as SVG, PNG, PDF or TeX.
// Whatever was left out or merged is said in a note on the figure itself. In all
// figures a win is dark blue, a loss orange and a draw light grey, which stay
// apart for colour-blind readers and in grey print.
//
// Titles and labels are text in every format, never markup. They are set from
// left to right, in fonts that cover Latin, Greek, Cyrillic and the usual
// mathematical symbols. Another character is shown by its number, as in
// [U+4E2D], except in SVG, which leaves it to the viewer.
package viz

import (
	"context"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"strings"

	"gonum.org/v1/plot/vg"

	"hypergame/internal/atomicfile"
	"hypergame/viz/internal/sheet"
)

// Options adjust a figure. The zero value gives good defaults.
type Options struct {
	Title          string
	XLabel, YLabel string  // for figures with axes
	Width, Height  float64 // in inches, from 1 to 30; 0 leaves the choice to the figure
	LogX, LogY     bool    // an error where a logarithmic axis has no meaning
}

const minInches, maxInches = 1, 30

func (o Options) check() error {
	for _, side := range []struct {
		name   string
		inches float64
	}{{"width", o.Width}, {"height", o.Height}} {
		if side.inches != 0 && !(minInches <= side.inches && side.inches <= maxInches) {
			return fmt.Errorf("a figure's %s must be from %d to %d inches, not %v", side.name, minInches, maxInches, side.inches)
		}
	}
	return nil
}

// checkLinear is check for a kind of figure that has no logarithmic axes.
func (o Options) checkLinear(kind string) error {
	if o.LogX || o.LogY {
		return fmt.Errorf("%s cannot have a logarithmic axis", kind)
	}
	return o.check()
}

// A Figure is a finished picture, or several frames of one size. It keeps no
// reference to the data that it was made from, and is safe for concurrent use.
type Figure struct {
	description string
	last        *sheet.Sheet
	frames      int
	frame       func(i int) *sheet.Sheet // draws a frame before the last
}

func newFigure(s *sheet.Sheet, o Options, format string, args ...any) *Figure {
	description := fmt.Sprintf(format, args...)
	if o.Title != "" {
		description = fmt.Sprintf("%.200q, %s", o.Title, description)
	}
	return &Figure{description: description, last: s, frames: 1}
}

// String describes the figure in one line.
func (f *Figure) String() string { return "<figure: " + f.description + ">" }

// Size returns the size at which to display the figure, in CSS pixels. Its PNG
// has twice as many pixels each way.
func (f *Figure) Size() (width, height int) {
	return int(math.Round(float64(f.last.W / cssPixel))), int(math.Round(float64(f.last.H / cssPixel)))
}

const cssPixel = vg.Inch / 96

// Frames returns the number of frames, which is at least 1.
func (f *Figure) Frames() int { return f.frames }

// Frame returns one frame as a figure, or nil unless 0 ≤ i < [Figure.Frames].
func (f *Figure) Frame(i int) *Figure {
	switch {
	case i < 0 || i >= f.frames:
		return nil
	case f.frames == 1:
		return f
	}
	return &Figure{description: fmt.Sprintf("frame %d of %s", i, f.description), last: f.frame(i), frames: 1}
}

// Render returns the figure's last frame as "svg", "png", "pdf" or "tex". The TeX
// is a picture to \input, which needs only the package pgf.
func (f *Figure) Render(ctx context.Context, format string) ([]byte, error) {
	switch format {
	case "svg":
		return f.last.SVG(ctx)
	case "png":
		return f.last.PNG(ctx)
	case "pdf":
		return f.last.PDF(ctx)
	case "tex":
		return f.last.TeX(ctx)
	}
	return nil, fmt.Errorf("a figure's format must be svg, png, pdf or tex, not %q", format)
}

// Save writes the figure's last frame in the format that the path's extension
// names. A file that is there already is replaced whole or not at all.
func (f *Figure) Save(ctx context.Context, path string) error {
	data, err := f.Render(ctx, strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")))
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", path, err)
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
