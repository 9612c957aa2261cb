// Package viz draws figures of games from plain data, on gonum/plot.
//
// Each constructor checks its data, reduces it to what the pixels can show, and
// returns an immutable [Figure] that can be written as SVG, PNG, PDF or TeX.
// Whatever was left out or merged is said in a note on the figure itself. In all
// figures a win is dark blue, a loss orange and a draw light grey, which stay
// apart for colour-blind readers and in grey print.
//
// A constructor makes a scene, which says what to show but not at what size. Drawing
// it takes a page, whose free room shrinks as the title, legend and notes are written
// at its edges. The rest goes to a panel, which is a pair of axes, or to a picture,
// such as a graph or a board. All marks are recorded on a sheet, which writes the formats.
//
// A scene with axes is a list of layers, which are drawn in three steps. First each layer
// widens the panel's axes to its data, and adds its keys to the legend. Then the axes
// get their ticks and their place on the page. Last, each layer adds the plotters for what
// that area can show. So [Overlay] only joins two lists, and [Panels] draws each list again
// in less room. For a new kind of figure, thermograph.go is a model.
//
// Labels that would overlap, or pass the edge, are an error: from the constructor if a
// size is given, and else perhaps only when the figure is rendered.
//
// Titles and labels are text in every format, never markup, unless they come
// from [Math]. They are set from left to right, in fonts that cover Latin, Greek,
// Cyrillic and the usual mathematical symbols. Another character is shown by its
// number, as in [U+4E2D], except in SVG, which leaves it to the viewer.
package viz

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"sync/atomic"

	"hypergame/internal/atomicfile"
	"hypergame/viz/internal/sheet"
)

// A Figure is a finished picture, or several frames of one size. It keeps no
// reference to the data that it was made from, and is safe for concurrent use.
type Figure struct {
	description string
	scene       scene                       // of the last frame
	drawn       atomic.Pointer[sheet.Sheet] // that scene, or nil until it is needed
	frames      int
	frame       func(i int) scene
}

// newFigure returns the figure of a scene, described by a format, and checks it by drawing it.
//
// One pair of axes at the default size only has its layers checked. It has room for any usual
// labels, and is often only a part of a sum, which would draw it again.
func newFigure(ctx context.Context, s scene, format string, args ...any) (f *Figure, err error) {
	f = undrawn(s, fmt.Sprintf(format, args...))
	if s.fill == nil && s.Width == 0 && s.Height == 0 {
		err = newPanel(newPage(ctx, s.Options, s.size), s).gather(s.layers...)
	} else {
		_, err = f.sheet(ctx)
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

// undrawn returns a figure that is drawn when it is first rendered.
func undrawn(s scene, description string) *Figure {
	if s.Title != "" {
		description = fmt.Sprintf("%.200q, %s", sheet.Plain(s.Title), description)
	}
	return &Figure{description: description, scene: s, frames: 1}
}

// sheet returns the drawing of the last frame.
func (f *Figure) sheet(ctx context.Context) (*sheet.Sheet, error) {
	if drawn := f.drawn.Load(); drawn != nil {
		return drawn, nil
	}
	drawn, err := f.scene.draw(ctx)
	if err != nil {
		return nil, err
	}
	f.drawn.Store(drawn)
	return drawn, nil
}

// String describes the figure in one line.
func (f *Figure) String() string { return "<figure: " + f.description + ">" }

// Size returns the size at which to display the figure, in CSS pixels. Its PNG
// has twice as many pixels each way.
func (f *Figure) Size() (width, height int) {
	width, height = sheet.New(f.scene.pageSize(f.scene.size)).Pixels(sheet.DPI)
	return width / 2, height / 2
}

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
	return &Figure{description: fmt.Sprintf("frame %d of %s", i, f.description), scene: f.frame(i), frames: 1}
}

// Render returns the figure's last frame as "svg", "png", "pdf" or "tex". The TeX
// is a picture to \input, which needs only the package pgf.
func (f *Figure) Render(ctx context.Context, format string) ([]byte, error) {
	return f.render(ctx, format, sheet.DPI)
}

func (f *Figure) render(ctx context.Context, format string, dpi int) ([]byte, error) {
	drawn, err := f.sheet(ctx)
	if err != nil {
		return nil, err
	}
	switch format {
	case "svg":
		return drawn.SVG(ctx)
	case "png":
		return drawn.PNG(ctx, dpi)
	case "pdf":
		return drawn.PDF(ctx)
	case "tex":
		return drawn.TeX(ctx)
	}
	return nil, fmt.Errorf("a figure's format must be svg, png, pdf or tex, not %q", format)
}

// Save writes the figure's last frame in the format that the path's extension names. The dots
// per inch are for a PNG, and must be from 30 to 2,400. A file that is there already is
// replaced whole or not at all.
func (f *Figure) Save(ctx context.Context, path string, dpi int) error {
	if dpi < 30 || dpi > 2400 {
		return fmt.Errorf("dpi must be from 30 to 2,400, not %d", dpi)
	}
	data, err := f.render(ctx, strings.ToLower(strings.TrimPrefix(filepath.Ext(path), ".")), dpi)
	if err != nil {
		return fmt.Errorf("cannot save %s: %w", path, err)
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
