package figures

import (
	"context"
	"strings"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/kernel/internal/repl"
	"hypergame/viz"
)

// A Figure is a figure in a cell.
type Figure struct {
	core.Unhashable
	figure *viz.Figure
}

// figureResult wraps what a function of viz returns.
func figureResult(f *viz.Figure, err error) (*Figure, error) {
	return &Figure{figure: f}, err
}

var figureType = object.NewType("figure")

// Type implements [object.Value].
func (*Figure) Type() *object.Type { return figureType }
func (f *Figure) String() string   { return "<" + strings.Trim(f.figure.String(), "<>") + ">" }

// Binary lays one figure over another. 0 adds nothing, so that sum works.
func (f *Figure) Binary(ctx context.Context, op object.Op, other object.Value, side object.Side) (object.Value, error) {
	g, ok := other.(*Figure)
	switch {
	case op == object.Add && side == object.Right && other == object.MakeInt(0):
		return f, nil
	case op != object.Add || !ok:
		return nil, nil
	}
	return figureResult(viz.Overlay(ctx, f.figure, g.figure))
}

// Display gives a PNG, the one form that shows both in a notebook that is not
// trusted and in a sanitised export.
func (f *Figure) Display(ctx context.Context) (*repl.Bundle, error) {
	png, err := f.figure.Render(ctx, "png")
	if err != nil {
		return nil, err
	}
	width, height := f.figure.Size()
	bundle := repl.Text(f.String())
	bundle.Data["image/png"] = string(png)
	bundle.Metadata = map[string]any{"image/png": map[string]int{"width": width, "height": height}}
	if f.figure.Frames() == 1 {
		return bundle, nil
	}
	slider, err := f.figure.Slider(ctx)
	bundle.Controls = repl.Text("")
	bundle.Controls.Data["text/html"] = repl.HTML(slider, "This is the last frame. For the slider, "+core.ExportAdvice)
	return bundle, err
}

// AttrNames implements [object.Attributer].
func (f *Figure) AttrNames() []string { return []string{"frames", "save"} }

// Attr implements [object.Attributer].
func (f *Figure) Attr(_ context.Context, name string) (object.Value, error) {
	switch name {
	case "save":
		return core.Method("save(path, dpi=300)", "Writes the figure as `.svg`, `.png`, `.pdf` or `.tex`. `dpi` is for PNG.",
			func(ctx context.Context, path bind.Path, dpi int) error {
				return f.figure.Save(ctx, string(path), dpi)
			}), nil
	case "frames":
		return core.NewSequence(f.figure.Frames(), func(i int) object.Value { return &Figure{figure: f.figure.Frame(i)} }), nil
	}
	return nil, nil
}

// misereCaption stands in every figure of a misère solution.
const misereCaption = "misère play"
