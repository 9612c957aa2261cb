package object

import (
	"context"

	"hypergame/kernel/internal/repl"
)

// maxShown is how many bytes of a value are displayed.
const maxShown = 10_000

// richForms are the methods by which a class shows itself in a notebook, as in IPython.
var richForms = map[string]*Selector{
	"text/html":     Select("_repr_html_"),
	"text/latex":    Select("_repr_latex_"),
	"text/markdown": Select("_repr_markdown_"),
	"image/svg+xml": Select("_repr_svg_"),
}

// Display returns the form in which a cell shows v.
func Display(ctx context.Context, v Value) (*repl.Bundle, error) {
	if displayer, ok := v.(Displayer); ok {
		return displayer.Display(ctx)
	}
	if IsForeign(v) {
		return v.Type().Foreign.Display(ctx, v)
	}
	t := From(ctx)
	text, whole, err := t.write(v, maxShown, true)
	if err != nil {
		return nil, err
	}
	if !whole {
		text += cutShort(v)
	}
	bundle := repl.Text(text)
	for mimeType, method := range richForms {
		form, err := t.CallSpecial(v, method)
		if form != nil && form != None && err == nil {
			bundle.Data[mimeType], err = textFrom(method, form)
		}
		if err != nil {
			return nil, err
		}
	}
	return bundle, nil
}

// Repr is [Thread.Repr] for the thread that runs under ctx.
func Repr(ctx context.Context, v Value) (string, error) { return From(ctx).Repr(v) }

// Str is [Thread.Str] for the thread that runs under ctx.
func Str(ctx context.Context, v Value) (string, error) { return From(ctx).Str(v) }
