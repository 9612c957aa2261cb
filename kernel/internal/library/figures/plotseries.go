package figures

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"hypergame/kernel/internal/cell"
	"hypergame/kernel/internal/cell/bind"
	"hypergame/kernel/internal/cell/object"
	"hypergame/kernel/internal/cpython"
	"hypergame/kernel/internal/library/core"
	"hypergame/viz"
)

// lookKeywords name and colour one series.
const lookKeywords = "label=None, color=None"

// A Look is the [lookKeywords].
type Look struct {
	Label label
	Color colorArg
}

type seriesOptions struct {
	Style string
	Look
	YErr object.Value
	AxesOptions
}

func isScalar(v object.Value) bool {
	return !bind.HasItems(v) && !core.IsMapping(v) && !object.IsCallable(v)
}

// namedSeries returns the series in an argument, named by their keys or by the label.
func namedSeries(ctx context.Context, arg object.Value, look Look) ([]subject, error) {
	all, err := subjects(ctx, []object.Value{arg}, isScalar)
	if len(all) > 1 && look != (Look{}) {
		return nil, object.Errorf("TypeError", "label and color are for one series: plot each by itself, and add the figures with +")
	}
	for i := range all {
		all[i].name = cmp.Or(string(look.Label), subjectName(all, i, "series"))
	}
	return all, err
}

func plotSeries(ctx context.Context, xs, ys object.Value, o seriesOptions) (*Figure, error) {
	style, err := core.Choose("style", o.Style, "lines", "points", "dashed", "steps", "bars", "band") // as in viz.Style
	if err != nil {
		return nil, err
	}
	if viz.Style(style) == viz.BandStyle && o.YErr == object.None {
		return nil, object.Errorf("TypeError", "a band needs yerr")
	}
	if ys == object.None { // a series or a frame stands over its index
		labels, err := cpython.Convert(ctx, xs, cpython.Labels)
		if err != nil {
			return nil, err
		}
		if !object.Identical(labels, xs) {
			xs, ys = labels, xs
		}
	}
	var x []float64 // nil stands for 0, 1, 2, …
	if ys == object.None {
		xs, ys = nil, xs
	} else {
		if xs, err = reusable(ctx, xs); err != nil {
			return nil, err
		}
		if x, err = toFloats(ctx, xs); err != nil {
			return nil, fmt.Errorf("xs: %w", err)
		}
		if x == nil {
			x = []float64{} // an empty xs must still match ys
		}
	}
	if o.YErr, err = reusable(ctx, o.YErr); err != nil {
		return nil, err
	}
	all, err := namedSeries(ctx, ys, o.Look)
	if err != nil {
		return nil, err
	}
	interval := false
	if xs != nil && slices.ContainsFunc(all, func(s subject) bool { return object.IsCallable(s.value) }) {
		if interval, err = isInterval(ctx, xs); err != nil {
			return nil, err
		}
	}
	curves := make([]viz.Curve, len(all))
	for i, s := range all {
		c := viz.Curve{Series: viz.Series{Name: s.name, X: x}, Style: viz.Style(style), Color: o.Color.Color}
		at := xs // the arguments for a function
		errs, err := errorsFor(ctx, o.YErr, s)
		if err != nil {
			return nil, err
		}
		joined := c.Style == viz.LineStyle || c.Style == viz.DashedStyle
		_, isFit := s.value.(*polynomial)
		smooth := object.IsCallable(s.value) && interval || isFit && xs != nil
		// Error bars, and errors in a list, belong to the given points.
		canAddPoints := joined && errs == object.None || c.Style == viz.BandStyle && !bind.HasItems(errs)
		if smooth && canAddPoints {
			c.X = densePoints(x)
			at = object.Tuple(core.Map(c.X, func(x float64) object.Value { return object.Float(x) }))
		}
		if c.Y, err = valuesAt(ctx, s.value, at); err != nil {
			return nil, fmt.Errorf("ys: %w", err)
		}
		if c.Below, c.Above, err = toErrors(ctx, errs, at, len(c.Y)); err != nil {
			return nil, fmt.Errorf("yerr: %w", err)
		}
		curves[i] = c
	}
	return figureResult(viz.Plot(ctx, curves, o.options()))
}

// isInterval reports whether xs stands for all the numbers between its extremes: it
// is a pair of ends, or has a float. A function of exact numbers may mean nothing
// between them.
func isInterval(ctx context.Context, xs object.Value) (interval bool, err error) {
	switch xs.(type) {
	case *object.List, object.Tuple:
		if object.KnownLen(xs) == 2 {
			return true, nil
		}
	}
	err = bind.Each(ctx, xs, func(x object.Value) error {
		_, isFloat := x.(object.Float)
		interval = interval || isFloat
		return nil
	})
	return interval, err
}

// densePoints returns many points over the range of xs. They suit a logarithmic axis too,
// which a figure may gain when it is added to another.
func densePoints(xs []float64) []float64 {
	const n = 400
	xs = slices.DeleteFunc(slices.Clone(xs), func(x float64) bool { return !object.IsFinite(x) })
	if len(xs) == 0 {
		return xs
	}
	lo := slices.Min(xs)
	hi := slices.Max(xs)
	points := floats.Span(make([]float64, n), lo, hi)
	if lo > 0 && hi > 10*lo {
		points = append(points, floats.LogSpan(make([]float64, n), lo, hi)[1:n-1]...)
	}
	points[n-1] = hi // which rounding could pass, and so leave the function's domain
	slices.Sort(points)
	return slices.Compact(points)
}

// valuesAt returns a list's numbers, or those that a function gives at xs.
func valuesAt(ctx context.Context, v, xs object.Value) (ys []float64, err error) {
	if !object.IsCallable(v) {
		return toFloats(ctx, v)
	}
	if xs == nil {
		return nil, object.Errorf("TypeError", "a function needs a range, as in plot([0, 5], f)")
	}
	err = bind.Each(ctx, xs, func(x object.Value) error {
		result, err := cell.From(ctx).Call(v, x)
		if err != nil {
			return fmt.Errorf("at %s: %w", object.Brief(x), err)
		}
		y, err := bind.Unpack[coordinate](ctx, result)
		ys = append(ys, float64(y))
		return err
	})
	return ys, err
}

// errorsFor returns the errors of one series: its entry in a dict, or what all share.
func errorsFor(ctx context.Context, yerr object.Value, s subject) (object.Value, error) {
	byName, ok := yerr.(*object.Dict)
	if !ok {
		return yerr, nil
	}
	if s.key != nil {
		if errs, err := object.From(ctx).Get(byName, s.key); errs != nil || err != nil {
			return errs, err
		}
	}
	return nil, object.Errorf("ValueError", "yerr is a dict, so ys must be one with the same keys")
}

// toErrors reads the errors of n points: a number, a list or a function, or a pair of
// lists for below and above.
func toErrors(ctx context.Context, v, xs object.Value, n int) (below, above []float64, err error) {
	if v == object.None {
		return nil, nil, nil
	}
	if isScalar(v) {
		e, err := bind.Unpack[float64](ctx, v)
		below = slices.Repeat([]float64{e}, n)
		return below, below, err
	}
	sides := [2]object.Value{v, v}
	if a, b, err := core.UnpackPair(v, ""); err == nil && !isScalar(a) {
		sides = [2]object.Value{a, b}
	}
	if below, err = valuesAt(ctx, sides[0], xs); err != nil {
		return nil, nil, err
	}
	above = below
	if !object.Identical(sides[0], sides[1]) {
		above, err = valuesAt(ctx, sides[1], xs)
	}
	if err == nil && len(below) != n {
		err = object.Errorf("ValueError", "there are %s but %s", core.Plural(n, "point"), core.Plural(len(below), "error"))
	}
	return below, above, err
}

type lookOptions struct {
	Look
	AxesOptions
}

// plotRule returns the implementation of vline, or of hline.
func plotRule(vertical bool) func(context.Context, float64, lookOptions) (*Figure, error) {
	return func(ctx context.Context, at float64, o lookOptions) (*Figure, error) {
		return figureResult(viz.Line(ctx, viz.Rule{Name: string(o.Label), At: at, Vertical: vertical, Color: o.Color.Color}, o.options()))
	}
}
