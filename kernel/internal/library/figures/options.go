package figures

import (
	"context"
	"encoding/hex"
	"image/color"
	"math"
	"strings"

	"golang.org/x/image/colornames"

	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/library/core"
	"hypergame/viz"
)

// The keywords of all figures, and of those with axes.
const (
	FrameKeywords = "title=None, width=None, height=None"
	AxesKeywords  = FrameKeywords + ", xlabel=None, ylabel=None, logx=False, logy=False, xlim=None, ylim=None"
)

// FrameOptions are the [FrameKeywords].
type FrameOptions struct {
	Title         label
	Width, Height *float64
}

func (o FrameOptions) options() viz.Options {
	return viz.Options{Title: string(o.Title), Width: core.OrZero(o.Width), Height: core.OrZero(o.Height)}
}

// AxesOptions are the [AxesKeywords].
type AxesOptions struct {
	FrameOptions
	XLabel, YLabel label
	LogX, LogY     bool
	XLim, YLim     limits
}

func (o AxesOptions) options() viz.Options {
	options := o.FrameOptions.options()
	options.XLabel = string(o.XLabel)
	options.YLabel = string(o.YLabel)
	options.LogX = o.LogX
	options.LogY = o.LogY
	options.XLim, options.YLim = viz.Limits(o.XLim), viz.Limits(o.YLim)
	return options
}

// A label is any value as the text of a figure. Markdown and short games are
// typeset, and None is no text.
type label string

func (l *label) Unpack(ctx context.Context, v object.Value) (err error) {
	text, isText := object.AsString(v)
	switch {
	case isText, v == object.None:
	case v.Type() == core.MarkdownType:
		text, err = viz.Math(core.Text(v))
	default:
		const longest = 40 // a formula cannot be wrapped or cut
		text, err = core.Caption(ctx, v)
		if texer, ok := v.(object.Texer); ok && len(text) <= longest {
			if formula, _ := viz.Math(texer.TeX()); formula != "" {
				text = formula
			}
		}
	}
	*l = label(text)
	return err
}

// limits are a pair of numbers, either of which may be None; or None.
type limits viz.Limits

func (l *limits) Unpack(ctx context.Context, v object.Value) error {
	if v == object.None {
		return nil
	}
	ends, err := bind.Unpack[[]*float64](ctx, v)
	if err != nil || len(ends) != 2 || core.IsMapping(v) {
		return object.Want("a pair of numbers, either of which may be None", v)
	}
	*l = limits{From: math.Inf(-1), To: math.Inf(1)}
	if ends[0] != nil {
		l.From = *ends[0]
	}
	if ends[1] != nil {
		l.To = *ends[1]
	}
	switch {
	case l.From == l.To:
		return object.Errorf("ValueError", "the two limits are the same")
	case ends[0] == nil && ends[1] == nil:
		*l = limits{}
	}
	return nil
}

// A colorArg is a colour by its name or number, or nil for None.
type colorArg struct{ color.Color }

// ownColors name the figures' own palette. Where CSS has the same name, this comes first.
var ownColors = map[string]string{
	"blue": "#0072b2", "vermilion": "#d55e00", "green": "#009e73", "purple": "#cc79a7", "sky": "#56b4e9", "orange": "#e69f00",
}

func (p *colorArg) Unpack(_ context.Context, v object.Value) error {
	if v == object.None {
		return nil
	}
	name, _ := object.AsString(v)
	name = strings.ToLower(name)
	if ownColors[name] != "" {
		name = ownColors[name]
	}
	c, known := colornames.Map[name]
	if !known {
		digits, isHex := strings.CutPrefix(name, "#")
		rgb, err := hex.DecodeString(digits)
		if !isHex || err != nil || len(rgb) != 3 {
			return object.Errorf("ValueError", `want a colour such as "black", "vermilion" or "#0072b2", got %s`, object.Brief(v))
		}
		c = color.RGBA{R: rgb[0], G: rgb[1], B: rgb[2], A: 255}
	}
	p.Color = c
	return nil
}
